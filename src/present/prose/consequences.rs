//! What a campaign's own rules have brought about, in the past tense.

use super::effects::{boon_in_words, deed};
use crate::engine::campaign::{Consequence, Effect, Holder, Mention, NamesOfTheDay};
use crate::engine::rules::Strength;
use crate::engine::text::{joined, possessive, spelt, uncapitalised};

/// A rule that falls on every unit is not told of each.
const MOST_TOLD: usize = 6;

/// They all have one cause, which is named unless it `is_introduced`.
pub fn consequence_story(consequences: &[&Consequence], is_introduced: bool) -> String {
    let mut changes: Vec<String> = consequences.iter().map(|one| change(&one.effect, &one.names)).collect();
    if changes.len() > MOST_TOLD {
        let rest = changes.split_off(MOST_TOLD - 2).len();
        changes.push(format!("there were {}", spelt(rest, "more such change")));
    }
    match consequences.first().filter(|_| !is_introduced) {
        Some(first) => format!("{}: {}.", first.cause.trim_end_matches(['.', '!', '?']), joined(&changes, "and")),
        None => format!("{}.", joined(&changes, "and")),
    }
}

fn change(effect: &Effect, names: &NamesOfTheDay) -> String {
    let name = |holder: Holder| names.of(holder.into());
    let unit = |&unit: &_| format!("{} of {}", names.of(Mention::Unit(unit)), names.of(Mention::FormationOf(unit)));
    let formation = |&formation: &_| name(Holder::Formation(formation));
    let side = |&side: &_| name(Holder::Side(side));
    match effect {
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
        Effect::Strengths(strengths) => joined(
            &strengths.iter().map(|(id, strength)| format!("{} stood at {strength} SP", unit(id))).collect::<Vec<_>>(),
            "and",
        ),
        Effect::RemoveFormation(id) => format!("{} was disbanded", formation(id)),
        Effect::RemoveUnit(id) => format!("{} left the colours", unit(id)),
        Effect::Honour { unit: id, honour } => format!("{} won the honour “{honour}”", unit(id)),
        Effect::Quality { unit: id, quality } => format!("{} became {}", unit(id), quality.replace('-', " ")),
        Effect::Trait { unit: id, name, is_gained } => {
            format!("{} {} {}", unit(id), if *is_gained { "became" } else { "was no longer" }, name.replace('-', " "))
        }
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
