//! What a campaign's own rules have brought about, in the past tense.

use super::effects::{boon_in_words, deed};
use crate::engine::campaign::{Consequence, Effect, Holder, Mention, NamesOfTheDay, UnitId};
use crate::engine::rules::Strength;
use crate::engine::text::{joined, possessive, spelt, uncapitalised, with_article};

/// A rule that falls on every unit is not told of each.
const MOST_TOLD: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strengths {
    Given,
    LeftOut,
}

/// With its cause and its figures.
pub fn consequence_story(consequence: &Consequence) -> String {
    consequences_in_words(&[consequence], false, Strengths::Given)
}

/// They all have one cause, which is named unless it `is_introduced`.
pub(super) fn consequences_in_words(
    consequences: &[&Consequence],
    is_introduced: bool,
    strengths: Strengths,
) -> String {
    let fates = |one: &Consequence| {
        fate_of_unit(&one.effect).map(|(unit, fate)| (one.names.of(Mention::FormationOf(unit)).to_owned(), fate))
    };
    let told = |alike: &[&Consequence]| match fates(alike[0]) {
        Some((formation, fate)) => {
            let units = alike.iter().filter_map(|one| Some(one.names.of(Mention::Unit(fate_of_unit(&one.effect)?.0))));
            format!("{} of {formation} {fate}", joined(&units.collect::<Vec<_>>(), "and"))
        }
        None => change(&alike[0].effect, &alike[0].names, strengths),
    };
    let mut changes =
        said_once(consequences.chunk_by(|one, two| fates(one).is_some() && fates(one) == fates(two)).map(told));
    if changes.len() > MOST_TOLD {
        let rest = changes.split_off(MOST_TOLD - 2).len();
        changes.push(format!("there were {}", spelt(rest, "more such change")));
    }
    let all = if changes.iter().any(|change| change.contains(" and ")) {
        changes.join("; ")
    } else {
        joined(&changes, "and")
    };
    // A tally that is being diced for is its own cause, and a general's fall or a new unit needs none in a story.
    let needs_naming = |first: &&&Consequence| match first.effect {
        Effect::Tally { from: None, .. } => false,
        Effect::Fall { .. } | Effect::AddUnits { .. } if strengths == Strengths::LeftOut => false,
        _ => !is_introduced,
    };
    match consequences.first().filter(needs_naming) {
        Some(first) => format!("{}: {all}.", first.cause.trim_end_matches(['.', '!', '?'])),
        None => format!("{all}."),
    }
}

/// What happened more than once is told where it first did, with how often.
fn said_once(changes: impl Iterator<Item = String>) -> Vec<String> {
    let mut firsts = std::collections::BTreeMap::<String, (usize, usize)>::new();
    for (index, change) in changes.enumerate() {
        firsts.entry(change).or_insert((index, 0)).1 += 1;
    }
    let mut firsts: Vec<_> = firsts.into_iter().collect();
    firsts.sort_by_key(|(_, (index, _))| *index);
    let with_times = |(change, (_, times))| match times {
        1 => change,
        2 => format!("{change} twice"),
        _ => format!("{change} {}", spelt(times, "time")),
    };
    firsts.into_iter().map(with_times).collect()
}

/// In words that do for one unit or for several.
fn fate_of_unit(effect: &Effect) -> Option<(UnitId, String)> {
    Some(match effect {
        Effect::Strengths(strengths) => match strengths[..] {
            [(unit, Strength::NONE)] => (unit, "ceased to exist".to_owned()),
            [(unit, strength)] => (unit, format!("now had {strength} SP")),
            _ => return None,
        },
        Effect::RemoveUnit(unit) => (*unit, "left the colours".to_owned()),
        Effect::Honour { unit, honour } => (*unit, format!("won the honour “{honour}”")),
        Effect::Quality { unit, quality: grade } | Effect::Trait { unit, name: grade, is_gained: true } => {
            (*unit, format!("became {}", grade.replace('-', " ")))
        }
        Effect::Trait { unit, name, .. } => (*unit, format!("ceased to be {}", name.replace('-', " "))),
        _ => return None,
    })
}

fn change(effect: &Effect, names: &NamesOfTheDay, strengths: Strengths) -> String {
    let name = |holder: Holder| names.of(holder.into());
    let formation = |&formation: &_| name(Holder::Formation(formation));
    let side = |&side: &_| name(Holder::Side(side));
    match effect {
        Effect::AddFormation { side: id, name, .. } if strengths == Strengths::LeftOut => {
            format!("{} raised {}", side(id), with_article(name))
        }
        Effect::Weaken { formation: id, .. } if strengths == Strengths::LeftOut => {
            format!("{} lost men", formation(id))
        }
        Effect::Tally { name: tally, holder, from, to, .. } => {
            let noun = uncapitalised(tally);
            match (holder, from.map(|from| i64::from(*to) - i64::from(from))) {
                (Holder::War, Some(gain)) => format!("the {noun} {} to {to}", if gain > 0 { "rose" } else { "fell" }),
                (Holder::War, None) => format!("the {noun} stood at {to}"),
                (_, Some(gain)) => {
                    format!("{} {} {} {noun}", name(*holder), if gain > 0 { "gained" } else { "lost" }, gain.abs())
                }
                (_, None) => format!("{} {noun} was {to}", possessive(name(*holder))),
            }
        }
        Effect::AddUnits { formation: id, units } if units.len() > 3 => {
            format!("{} joined {}", spelt(units.len(), "unit"), formation(id))
        }
        Effect::AddUnits { formation: id, units } => {
            format!(
                "{} joined {}",
                joined(&units.iter().map(|unit| &unit.name).collect::<Vec<_>>(), "and"),
                formation(id)
            )
        }
        Effect::AddFormation { side: id, name, units, .. } => {
            format!(
                "{} raised the {name}, of {} SP",
                side(id),
                units.iter().map(|unit| unit.strength).sum::<Strength>()
            )
        }
        Effect::Reinforce { formation: id, strength } => format!("{} regained {strength} SP", formation(id)),
        Effect::Weaken { formation: id, strength } => format!("{} lost {strength} SP", formation(id)),
        Effect::RemoveFormation(id) => format!("{} was disbanded", formation(id)),
        Effect::Fall { general, fate } => format!("{} was {}", name(Holder::Unit(*general)), fate.name()),
        Effect::ExtraMarches { side: id, marches } => {
            format!(
                "{} {} {}",
                side(id),
                if *marches > 0 { "gained" } else { "lost" },
                spelt(marches.unsigned_abs(), "march")
            )
        }
        Effect::MarchAgain(id) => format!("{} was able to march again", formation(id)),
        Effect::Halt { who, turns } => format!("{} was halted for {}", name(*who), spelt(*turns, "turn")),
        Effect::NextBattle { who, boon } => format!("{} was to fight with {}", name(*who), boon_in_words(boon)),
        Effect::Defect { formation: id, side: new } => format!("{} went over to {}", formation(id), side(new)),
        Effect::Alliance { side: id, ally: Some(ally) } => format!("{} went over to {}", side(id), side(ally)),
        Effect::Leave { side: id, .. } => format!("{} left the war", side(id)),
        Effect::IgnoreCards { side: id, cards } => format!("{} was to lose {}", side(id), spelt(*cards, "card")),
        Effect::Storms(id) => format!("storms kept {} ships in port", possessive(side(id))),
        _ => format!("fortune {}", deed(effect, names)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_repeated_change_is_told_once_with_how_often() {
        let changes = ["Red lost 8 gold", "A rested", "Red lost 8 gold", "A rested", "Red lost 8 gold", "B rested"];
        let told = super::said_once(changes.into_iter().map(str::to_owned));
        assert_eq!(told, ["Red lost 8 gold three times", "A rested twice", "B rested"]);
    }
}
