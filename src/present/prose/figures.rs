//! The figures of a throw in words: what is added to it, what it needs, and its chance.

use crate::engine::combat::{Morale, MoraleTest, Score};
use crate::engine::dice::Face;
use crate::engine::game::Role;
use crate::engine::rules::{Addend, AttackRule, Modifier, Occasion, RuleSet};
use crate::engine::text::{capitalised, counted, daggered, signed};

/// Each thing that changes a throw: its name, and what it does, such as `+1` or `halved`.
pub type Reasons = Vec<(String, String)>;

pub fn modifier_effect(modifier: &Modifier) -> String {
    match (modifier.add, modifier.scale) {
        (add, None) => signed(add),
        (0, Some(scale)) => scale.name().to_owned(),
        (add, Some(scale)) => format!("{}, {}", signed(add), scale.name()),
    }
}

fn those_that_count(figures: [(String, i16); 2]) -> impl Iterator<Item = (String, String)> {
    figures.into_iter().filter(|(_, add)| *add != 0).map(|(name, add)| (name, signed(add)))
}

pub fn modifiers(all: &[Modifier], score: Score) -> Reasons {
    let named = score.modifiers(all).map(|one| (daggered(&one.name, one.ours), modifier_effect(one)));
    named.chain((score.extra != 0).then(|| ("Other".to_owned(), signed(score.extra)))).collect()
}

/// `0 to 4 hits`, from one die whose score is the hits.
pub fn range_of_hits(rule: &AttackRule, score: Score) -> String {
    let [least, most] = [1, score.die.0].map(|face| score.hits_from(rule, &[Face(face)]));
    if least == most { counted(most, "hit") } else { format!("{least} to {most} hits") }
}

pub fn morale_modifiers(morale: Morale, test: &MoraleTest) -> Reasons {
    let [lost_by, excess] = morale.penalties(test);
    let penalties = [
        (daggered(format!("Lost {}:1", test.lost_by), morale.0.ours.has("lost-by")), lost_by),
        (daggered("Casualties over stamina", morale.0.ours.has("less-excess")), excess),
    ];
    modifiers(&morale.0.modifiers, morale.score(test)).into_iter().chain(those_that_count(penalties)).collect()
}

/// All that a unit adds to its die in an opposed throw.
pub fn addends(rules: &RuleSet, rule: &AttackRule, role: Role, score: Score) -> Reasons {
    let own = match (rule.opposed().map(|method| method.adds), role) {
        (Some(Addend::AttackAndDefence), Role::Attacker) => "Attack".to_owned(),
        (Some(Addend::AttackAndDefence), Role::Defender) => "Defence".to_owned(),
        (Some(Addend::LeadInStrength), _) => format!("More {}", rules.measure.name()),
        (Some(Addend::Factor), _) => "Factor".to_owned(),
        _ => capitalised(rules.measure.name()),
    };
    let figures = [(own, i16::from(score.basic)), ("General".to_owned(), score.general.into())];
    those_that_count(figures).chain(modifiers(&rule.modifiers, score)).collect()
}

pub fn bracketed(reasons: &Reasons) -> String {
    let each: Vec<String> = reasons.iter().map(|(name, effect)| format!("{} {effect}", lower_first(name))).collect();
    if each.is_empty() { String::new() } else { format!(" ({})", each.join(", ")) }
}

fn lower_first(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_lowercase().chain(letters).collect()).unwrap_or_default()
}

/// `4+`, `3 or less`, or `7` where no face of the die is enough.
pub fn needed(score: Score) -> String {
    match score.or_under {
        true => format!("{} or less", score.needs),
        false if score.needs < score.die.0 => format!("{}+", score.needs),
        false => score.needs.to_string(),
    }
}

/// `2 in 6 · 33.3%`.
pub fn chance_in_words(count: impl Into<u32>, out_of: impl Into<u32>) -> String {
    let count = count.into();
    let out_of = out_of.into();
    let percent = format!("{:.1}", count as f32 * 100.0 / out_of as f32);
    format!("{count} in {out_of} · {}%", percent.trim_end_matches(".0"))
}

/// `8+`, `under 4` or `10 or less`.
pub fn morale_target(morale: Morale, test: &MoraleTest) -> String {
    match morale.head_count(test) {
        Some(_) => format!("under {}", test.fighter.strength),
        None if test.occasion == Occasion::Pursuit => format!("{} or less", morale.0.holds_back_up_to),
        None => format!("{}+", morale.steady(test)),
    }
}
