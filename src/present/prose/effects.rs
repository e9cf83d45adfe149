//! The umpire's changes, in words.

use crate::engine::campaign::{
    Amendment, Boon, Decree, Effect, FormationId, Holder, Mention, NamesOfTheDay, PlaceId, SideId, UnitId,
};
use crate::engine::dates::long_date;
use crate::engine::rules::Strength;
use crate::engine::text::{joined, owned, possessive, signed, spelt, uncapitalised};

pub fn decree_story(decree: &Decree) -> String {
    match decree {
        Decree::InWords(story) => story.clone(),
        Decree::Effect(effect, names) => format!("The umpire {}.", deed(effect, names)),
    }
}

pub(super) fn deed(effect: &Effect, names: &NamesOfTheDay) -> String {
    let named_side = |&side: &SideId| names.of(Mention::Side(side));
    let named_place = |&place: &PlaceId| names.of(Mention::Place(place));
    let named = |&formation: &FormationId| names.of(Mention::Formation(formation));
    let named_unit = |&unit: &UnitId| names.of(Mention::Unit(unit));
    let formation_of = |&unit: &UnitId| names.of(Mention::FormationOf(unit));
    match effect {
        Effect::Move { formation, to } => format!("moved {} to {}", named(formation), named_place(to)),
        Effect::RenameFormation { formation, name } => format!("renamed {} {name}", named(formation)),
        Effect::RenameUnit { unit, name } => format!("renamed {} {name}", named_unit(unit)),
        Effect::AddFormation { side, name, units, .. } => {
            let strength: Strength = units.iter().map(|unit| unit.strength).sum();
            format!("raised {}, of {strength} SP", owned(named_side(side), name))
        }
        Effect::AddUnits { formation, units } => {
            let added: Vec<&str> = units.iter().map(|unit| unit.name.as_str()).collect();
            format!("added {} to {}", joined(&added, "and"), named(formation))
        }
        Effect::Split { units, name, .. } => {
            let leaving: Vec<&str> = units.iter().map(named_unit).collect();
            format!("split {} from {}, as {name}", joined(&leaving, "and"), units.first().map_or("", formation_of))
        }
        Effect::Merge { formation, into } => format!("merged {} into {}", named(formation), named(into)),
        Effect::Transfer { unit, to } => format!("sent {} to {}", named_unit(unit), named(to)),
        Effect::Reinforce { formation, strength } => format!("reinforced {} by {strength} SP", named(formation)),
        Effect::Weaken { formation, strength } => format!("weakened {} by {strength} SP", named(formation)),
        Effect::Strengths(strengths) => {
            let each: Vec<String> =
                strengths.iter().map(|(unit, strength)| format!("{} at {strength} SP", named_unit(unit))).collect();
            format!("put {}", joined(&each, "and"))
        }
        Effect::RemoveFormation(formation) => format!("took {} out of the war", named(formation)),
        Effect::RemoveUnit(unit) => format!("took {} out of {}", named_unit(unit), formation_of(unit)),
        Effect::Honour { unit, honour } => format!("honoured {}: {honour}", named_unit(unit)),
        Effect::Owner { place, side } => {
            format!("gave {} to {}", named_place(place), side.as_ref().map_or("nobody", named_side))
        }
        Effect::Depot { place, side: Some(side) } => {
            format!("gave {} a depot at {}", named_side(side), named_place(place))
        }
        Effect::Depot { place, side: None } => format!("took away the depot at {}", named_place(place)),
        Effect::Besiege { formation, place } => format!("had {} lay siege to {}", named(formation), named_place(place)),
        Effect::CallOff(place) => format!("called off the battle at {}", named_place(place)),
        Effect::Pool { side, strength } => format!("set {} pool at {strength} SP", possessive(named_side(side))),
        Effect::Alliance { side, ally: Some(ally) } => {
            format!("made {} an ally of {}", named_side(side), named_side(ally))
        }
        Effect::Alliance { side, ally: None } => format!("took {} out of its alliance", named_side(side)),
        Effect::Storms(side) => format!("sent storms, to keep {} ships in port", possessive(named_side(side))),
        Effect::IgnoreCards { side, cards } => format!("had {} lose {}", named_side(side), spelt(*cards, "card")),
        Effect::ExtraMarches { side, marches: marches @ 0.. } => {
            format!("gave {} {}", named_side(side), spelt(*marches, "extra march"))
        }
        Effect::ExtraMarches { side, marches } => {
            format!("took {} from {}", spelt(marches.unsigned_abs(), "march"), named_side(side))
        }
        Effect::MarchAgain(formation) => format!("let {} march again", named(formation)),
        Effect::Halt { who, turns } => format!("halted {} for {}", names.of((*who).into()), spelt(*turns, "turn")),
        Effect::NextBattle { who, boon } => {
            format!("had {} fight its next battle with {}", names.of((*who).into()), boon_in_words(boon))
        }
        Effect::Tally { name, holder: Holder::War, to, .. } => format!("set the {} at {to}", uncapitalised(name)),
        Effect::Tally { name, holder, to, .. } => {
            format!("set {} {} at {to}", possessive(names.of((*holder).into())), uncapitalised(name))
        }
        Effect::Quality { unit, quality } => format!("made {} {}", named_unit(unit), quality.replace('-', " ")),
        Effect::Trait { unit, name, is_gained } => {
            format!(
                "made {} {}{}",
                named_unit(unit),
                if *is_gained { "" } else { "no longer " },
                name.replace('-', " ")
            )
        }
        Effect::Fall { general, fate } => format!("had {} {}", named_unit(general), fate.name()),
        Effect::Defect { formation, side } => format!("sent {} over to {}", named(formation), named_side(side)),
        Effect::Leave { side, .. } => format!("took {} out of the war", named_side(side)),
        Effect::Consult { name, subject: Holder::War, .. } => format!("turned to “{name}”"),
        Effect::Consult { name, subject, .. } => format!("turned to “{name}” for {}", names.of((*subject).into())),
        Effect::Discard { side, .. } => format!("took a card from {} hand", possessive(named_side(side))),
        Effect::Amend(Amendment::Pack(name)) => format!("brought in the rules for “{name}”"),
        Effect::Square { side, square } => format!("put {} on square {square}", named_side(side)),
        Effect::Stage(stage) => format!("chose the next battle: {}", names.of(Mention::Site(*stage))),
        Effect::Date { turn, date } => format!("set the date to {}, turn {turn}", long_date(*date)),
        Effect::Amend(Amendment::RenameWar(name)) => format!("renamed {} {name}", names.of(Mention::War)),
        Effect::Amend(Amendment::RenameSide(side, name)) => format!("renamed {} {name}", named_side(side)),
        Effect::Amend(Amendment::RenamePlace(place, name)) => format!("renamed {} {name}", named_place(place)),
        Effect::Amend(Amendment::Battlefield(site, _)) => {
            format!("laid out new ground for {}", names.of(Mention::Site(*site)))
        }
        Effect::Amend(Amendment::Player(side, name)) if name.is_empty() => {
            format!("left {} without a player", named_side(side))
        }
        Effect::Amend(Amendment::Player(side, name)) => format!("gave {} to {name}", named_side(side)),
        Effect::Amend(Amendment::Set { key, value }) => {
            let rule = key.rsplit_once('.').map_or(key.as_str(), |(_, last)| last).replace('-', " ");
            format!("changed the campaign’s rules: {rule} became {value}")
        }
        Effect::Amend(Amendment::BattleRules(rules)) => format!("had later battles fought under {rules}"),
        Effect::Amend(Amendment::Design) => "brought in new rules for the campaign".to_owned(),
    }
}

/// To follow `fight with`.
pub(super) fn boon_in_words(boon: &Boon) -> String {
    match boon {
        Boon::Lent(units) => spelt(units.len(), "extra unit"),
        Boon::Withheld(units) => format!("{} fewer", spelt(*units, "unit")),
        Boon::Modifier(add) => format!("{} in combat", signed(*add)),
        Boon::Late { units, turn } => format!("{} held up until turn {turn}", spelt(*units, "unit")),
        Boon::Word(word) => format!("its troops {}", word.replace('-', " ")),
    }
}
