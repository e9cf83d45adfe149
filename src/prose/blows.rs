//! A combat or a test, throw by throw. The past tense spares us from knowing whether a unit's name is plural.

use crate::combat::{Blow, Morale, MoraleTest, Nerve, Score, Tested, Volley};
use crate::game::{Pair, Role};
use crate::rules::{Addend, Attack, AttackRule, Modifier, Occasion, RuleSet};
use crate::text::{capitalised, counted, daggered, joined, signed};

/// One line for each throw: the modifiers, the number needed and what happened. A handful of dice is one throw.
pub fn combat_steps<'a>(
    rules: &RuleSet,
    attack: Attack,
    names: &Pair<String>,
    blows: impl IntoIterator<Item = &'a Blow>,
) -> Vec<String> {
    let (rule, mut steps) = (rules.attack(attack), Vec::<String>::new());
    let blows: Vec<&Blow> = blows.into_iter().collect();
    for handful in blows.chunk_by(|one, two| is_same_handful(one, two)) {
        let (is_throw, text) = match *handful[0] {
            Blow::Strike { by, score, volley, .. } => (true, strikes(rule, &names[by], score, volley, handful)),
            Blow::Save { on, needs, .. } => (true, saves(&names[on], needs, handful)),
            Blow::Total { by, face, score } => {
                let total = i16::from(face.0) + score.added();
                (true, format!("{} threw {face}{}: {total}.", names[by], bracketed(&addends(rules, rule, by, score))))
            }
            Blow::Compared { totals } if totals.attacker == totals.defender => {
                (false, "The totals were level.".to_owned())
            }
            Blow::Compared { totals } => {
                let winner = if totals.attacker > totals.defender { Role::Attacker } else { Role::Defender };
                (
                    true,
                    format!(
                        "{} had the better of it, {} to {}.",
                        names[winner],
                        totals[winner],
                        totals[winner.other()]
                    ),
                )
            }
            Blow::ThrowOff { faces } => {
                (true, format!("They threw again: {} against {}.", faces.attacker, faces.defender))
            }
            Blow::Settle { on, face, loses_up_to } => {
                (true, format!("{} threw {face} for the hit, needing over {loses_up_to} to give ground.", names[on]))
            }
            Blow::GeneralRisked { on, ref faces, killed } => {
                let result = if killed { "killed" } else { "unhurt" };
                (true, format!("The general with {} threw {}: {result}.", names[on], listed(faces)))
            }
            Blow::Jams { .. } => (false, "It jammed.".to_owned()),
            Blow::Stands { had_no_way_back: true, .. } => (false, "There was no way back.".to_owned()),
            Blow::Stands { on, .. } => (false, format!("{} stood fast.", names[on])),
            Blow::Retreats { on } => (false, format!("{} retreated.", names[on])),
            Blow::Loses { on, lost, left } if rules.has_stamina() => {
                let shaken = if left.is_none() { ", and stood shaken" } else { "" };
                (false, format!("{} took {}{shaken}.", names[on], counted(lost.0, "casualty")))
            }
            Blow::Loses { on, left, .. } if left.is_none() => (false, format!("That was the end of {}.", names[on])),
            Blow::Loses { on, lost, left } => {
                (false, format!("{} lost {}, leaving {left}.", names[on], rules.measure.of(lost)))
            }
        };
        match steps.last_mut().filter(|_| !is_throw) {
            Some(step) => *step = format!("{step} {}", capitalised(&text)),
            None => steps.push(capitalised(&text)),
        }
    }
    steps
}

fn is_same_handful(one: &Blow, two: &Blow) -> bool {
    match (one, two) {
        (Blow::Strike { by, volley, .. }, Blow::Strike { by: next, volley: same, .. }) => (by, volley) == (next, same),
        // A failed save is followed by its casualty.
        (Blow::Save { on, .. }, Blow::Save { on: next, .. } | Blow::Loses { on: next, .. })
        | (Blow::Loses { on, .. }, Blow::Save { on: next, .. }) => on == next,
        _ => false,
    }
}

fn strikes(rule: &AttackRule, name: &str, score: Score, volley: Volley, handful: &[&Blow]) -> String {
    let faces: Vec<_> = handful
        .iter()
        .filter_map(|blow| if let Blow::Strike { face, .. } = blow { Some(*face) } else { None })
        .collect();
    let result = match (faces.iter().filter(|&&face| score.hits(face)).count(), faces.len()) {
        (0, 1) => "a miss".to_owned(),
        (1, 1) => "a hit".to_owned(),
        (0, _) => "no hits".to_owned(),
        (hits, _) => counted(hits, "hit"),
    };
    match volley {
        Volley::Opening => {
            format!("{name} threw their volley, needing {}: {}, for {result}.", needed(score), listed(&faces))
        }
        Volley::Again => format!("The general had {name} throw again: {}, for {result}.", listed(&faces)),
        Volley::Main => {
            let reasons = bracketed(&modifiers(&rule.modifiers, score));
            format!("{name} needed {}{reasons} and threw {}: {result}.", needed(score), listed(&faces))
        }
    }
}

fn saves(name: &str, needs: u8, handful: &[&Blow]) -> String {
    let faces: Vec<_> =
        handful.iter().filter_map(|blow| if let Blow::Save { face, .. } = blow { Some(*face) } else { None }).collect();
    let is_shaken = handful.iter().any(|blow| matches!(blow, Blow::Loses { left, .. } if left.is_none()));
    let casualties = match faces.iter().filter(|face| face.0 < needs).count() {
        0 => "no casualties".to_owned(),
        failed => counted(failed, "casualty"),
    };
    format!(
        "{name} needed {needs}+ to save and threw {}: {casualties}{}.",
        listed(&faces),
        if is_shaken { ", and shaken" } else { "" }
    )
}

/// A whole test in one line.
pub fn morale_step<'a>(rules: &RuleSet, name: &str, throws: impl IntoIterator<Item = &'a Tested>) -> String {
    let mut faces = Vec::new();
    for tested in throws {
        match (*tested, Morale::of(rules)) {
            (Tested::Die(face), _) => faces.push(face),
            (Tested::Result { test, total, nerve }, Some(morale)) => {
                let dropped = test.dropped().map(|face| format!(", dropping the {face}")).unwrap_or_default();
                let (reasons, target) = (bracketed(&morale_modifiers(morale, &test)), morale_target(morale, &test));
                let result = nerve_in_words(nerve, test.occasion);
                return capitalised(&format!(
                    "{name} needed {target} and threw {}{dropped}{reasons}: {total}, and {result}.",
                    listed(&faces)
                ));
            }
            _ => {}
        }
    }
    capitalised(&format!("{name} threw {} so far.", listed(&faces)))
}

/// `8+`, `under 4` or `10 or less`.
pub fn morale_target(morale: Morale, test: &MoraleTest) -> String {
    match morale.head_count(test) {
        Some(_) => format!("under {}", test.fighter.strength),
        None if test.occasion == Occasion::Pursuit => format!("{} or less", morale.0.holds_back_up_to),
        None => format!("{}+", morale.steady(test)),
    }
}

fn nerve_in_words(nerve: Nerve, occasion: Occasion) -> &'static str {
    match (nerve, occasion) {
        (Nerve::Steady, Occasion::Pursuit) => "held back",
        (Nerve::Steady, Occasion::Charging) => "charged",
        (Nerve::Steady, _) => "held",
        (Nerve::Shaken, Occasion::Charging) => "hung back, shaken",
        (Nerve::Shaken, _) => "stood shaken",
        (Nerve::Retreat, _) => "retreated",
        (Nerve::Rout, _) => "routed",
        (Nerve::Pursues, _) => "went off in pursuit",
    }
}

/// Why a unit tests, as in "a test for …".
pub fn occasion_in_words(occasion: Occasion) -> &'static str {
    match occasion {
        Occasion::LastPoint => "on falling to its last SP",
        Occasion::Battered => "for its losses",
        Occasion::LostMelee => "on losing a melee",
        Occasion::Overwhelmed => "on being shot beyond its stamina",
        Occasion::Shot => "after losses from shooting",
        Occasion::Charging => "to charge",
        Occasion::Charged => "to receive a charge",
        Occasion::Pursuit => "to hold back from pursuit",
    }
}

/// Each thing that is added to a throw: its name, and how much.
pub type Reasons = Vec<(String, i16)>;

pub fn modifiers(all: &[Modifier], score: Score) -> Reasons {
    let named = score.modifiers(all).map(|one| (daggered(&one.name, one.ours), i16::from(one.add)));
    named.chain((score.extra != 0).then(|| ("Other".to_owned(), score.extra))).collect()
}

pub fn morale_modifiers(morale: Morale, test: &MoraleTest) -> Reasons {
    let [lost_by, excess] = morale.penalties(test);
    let penalties = [
        (daggered(format!("Lost {}:1", test.lost_by), morale.0.ours.has("lost-by")), lost_by),
        (daggered("Casualties over stamina", morale.0.ours.has("less-excess")), excess),
    ];
    modifiers(&morale.0.modifiers, morale.score(test))
        .into_iter()
        .chain(penalties.into_iter().filter(|one| one.1 != 0))
        .collect()
}

/// All that a unit adds to its die in an opposed throw.
pub fn addends(rules: &RuleSet, rule: &AttackRule, role: Role, score: Score) -> Reasons {
    let own = match (rule.opposed().map(|method| method.adds), role) {
        (Some(Addend::AttackAndDefence), Role::Attacker) => "Attack".to_owned(),
        (Some(Addend::AttackAndDefence), Role::Defender) => "Defence".to_owned(),
        (Some(Addend::LeadInStrength), _) => format!("More {}", rules.measure.name()),
        _ => capitalised(rules.measure.name()),
    };
    let figures = [(own, i16::from(score.basic)), ("General".to_owned(), score.general.into())];
    figures.into_iter().filter(|figure| figure.1 != 0).chain(modifiers(&rule.modifiers, score)).collect()
}

pub fn bracketed(reasons: &Reasons) -> String {
    let each: Vec<String> =
        reasons.iter().map(|(name, add)| format!("{} {}", lower_first(name), signed(*add))).collect();
    if each.is_empty() { String::new() } else { format!(" ({})", each.join(", ")) }
}

fn lower_first(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_lowercase().chain(letters).collect()).unwrap_or_default()
}

fn listed(faces: &[crate::dice::Face]) -> String {
    let faces: Vec<String> = faces.iter().map(ToString::to_string).collect();
    if faces.len() > 3 { faces.join(" ") } else { joined(&faces, "and") }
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
    let (count, out_of) = (count.into(), out_of.into());
    let percent = format!("{:.1}", count as f32 * 100.0 / out_of as f32);
    format!("{count} in {out_of} · {}%", percent.trim_end_matches(".0"))
}
