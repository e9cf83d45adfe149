//! A combat or a test, throw by throw. The past tense spares us from knowing whether a unit's name is plural.

use super::{addends, bracketed, modifiers, morale_modifiers, morale_target, needed};
use crate::engine::combat::{Blow, Morale, Nerve, Score, Tested, Volley};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Attack, AttackRule, Occasion, RuleSet};
use crate::engine::text::{capitalised, counted, joined};

/// One line for each throw: the modifiers, the number needed and what happened. A handful of dice is one throw.
pub fn combat_steps<'a>(
    rules: &RuleSet,
    attack: Attack,
    names: &Pair<String>,
    blows: impl IntoIterator<Item = &'a Blow>,
) -> Vec<String> {
    let rule = rules.attack(attack);
    let mut steps = Vec::<String>::new();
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
    let result = match (score.hits_from(rule, &faces), faces.len()) {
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
        Volley::Main if rule.is_die_the_hits() => {
            format!("{name} threw {}{}: {result}.", listed(&faces), bracketed(&modifiers(&rule.modifiers, score)))
        }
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
                let reasons = bracketed(&morale_modifiers(morale, &test));
                let target = morale_target(morale, &test);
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

/// When or why a unit tests, as in "a unit tests …".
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

fn listed(faces: &[crate::engine::dice::Face]) -> String {
    let faces: Vec<String> = faces.iter().map(ToString::to_string).collect();
    if faces.len() > 3 { faces.join(" ") } else { joined(&faces, "and") }
}
