//! Cards, chits, trials and the parts of a turn, in words.

use super::unit_name;
use crate::engine::battle::{Engagement, Lot, News, Period, Trial, UnitIx};
use crate::engine::dice::Face;
use crate::engine::game::Role;
use crate::engine::rules::RuleSet;
use crate::engine::text::{counted, possessive, spelt};

/// A unit's formation, or its whole force if it has none.
pub fn formation_name(engagement: &Engagement, unit: UnitIx) -> String {
    let force = &engagement.forces[engagement.side_of(unit)];
    match engagement.unit(unit).formation.as_str() {
        "" if force.units.iter().all(|other| other.formation.is_empty()) => force.name.clone(),
        "" => format!("{} headquarters", possessive(&force.banner.name)),
        name if engagement.forces[engagement.side_of(unit).other()]
            .units
            .iter()
            .any(|enemy| enemy.formation == name) =>
        {
            format!("{} {name}", possessive(&force.banner.name))
        }
        name => name.to_owned(),
    }
}

/// What is written on a card or a chit.
pub fn lot_name(engagement: &Engagement, lot: Lot) -> String {
    match lot {
        Lot::Activations(side, count) => format!("{} {count}", engagement.forces[side].banner.name),
        Lot::Joker => "Joker".to_owned(),
        Lot::Dealt(_, card) => crate::engine::text::capitalised(&card.to_string()),
        Lot::Unit(unit) | Lot::Brigadier(unit) | Lot::Leadership(unit) => unit_name(engagement, unit),
        Lot::Brigade(first) => match formation_name(engagement, first) {
            name if name.to_lowercase().ends_with("brigade") => name,
            name => format!("{name} (brigade)"),
        },
        Lot::Commander => "Army commander".to_owned(),
    }
}

pub(super) fn drawn(engagement: &Engagement, side: Role, lot: Lot) -> String {
    let side = &engagement.forces[side].banner.name;
    match lot {
        Lot::Activations(_, count) => format!("The card was {} {count}.", possessive(side)),
        Lot::Joker => "The Joker ended the turn.".to_owned(),
        Lot::Dealt(first, card) => format!("{} was dealt the {card}.", formation_name(engagement, first)),
        Lot::Commander => format!("{side} drew the army commander’s chit."),
        _ => format!("{side} drew the chit of {}.", lot_name(engagement, lot)),
    }
}

pub fn period_name(period: Period) -> &'static str {
    match period {
        Period::SetUp => "Set-up",
        Period::Guns => "Artillery fire",
        Period::Action => "Action",
        Period::Movement => "Movement",
        Period::Combat => "Combat",
        Period::Shooting => "Shooting",
        Period::Charges => "Charges and melee",
        Period::Close => "End of turn",
    }
}

pub(super) fn tried(
    engagement: &Engagement,
    rules: &RuleSet,
    (side, trial): (Role, Trial),
    face: Face,
    need: Option<u8>,
) -> String {
    let side = &engagement.forces[side].banner.name;
    let who =
        |unit: Option<UnitIx>| unit.map_or_else(|| format!("A unit of {side}"), |unit| unit_name(engagement, unit));
    let tested = |unit, aim: &str, [passed, failed]: [&str; 2]| {
        let need = need.unwrap_or(0);
        format!(
            "{} needed {need}+ to {aim} and threw {face}: {}.",
            who(unit),
            if face.0 >= need { passed } else { failed }
        )
    };
    match trial {
        Trial::Weather => {
            let weather = rules.weather.iter().find(|row| row.on.contains(&face)).map_or("", |row| &row.name);
            format!("The weather die showed {face}: {}.", weather.to_lowercase())
        }
        Trial::Ammunition(unit) => format!("{} had ammunition for {}.", who(Some(unit)), spelt(face.0, "shot")),
        Trial::Orders(unit) => tested(unit, "act", ["the order got through", "no order came"]),
        Trial::Going(unit) => tested(unit, "move", ["the way was cut", "it could not get on"]),
        Trial::Spot(units) => {
            tested(units.map(|units| units.attacker), "spot a hidden counter", ["spotted", "nothing seen"])
        }
        Trial::Evade(units) => tested(Some(units.defender), "evade the charge", ["away in time", "caught"]),
        Trial::Return => {
            let count = rules.supply.map_or(0, |supply| face.0 / supply.returns_divided_by);
            format!(
                "{side} had taken the enemy’s base, and threw {face}: up to {} could return.",
                counted(count, "lost unit")
            )
        }
    }
}

pub(super) fn news(name: &str, news: News) -> String {
    match news {
        News::Arrived => format!("{name} came on to the field."),
        News::Ambushed => format!("{name} walked into an ambush."),
        News::Cornered => format!("{name} had no way back, and paid for it."),
        News::PushedBack => format!("{name} gave ground, still fighting."),
        News::OutOfAmmunition => format!("{name} had no ammunition left."),
        News::Unsupplied => format!("{name} had no path to the base."),
        News::CutOff => format!("{name} had been too long without supply: cut off."),
        News::Resupplied => format!("{name} had a path to the base again."),
        News::Returned => format!("{name} returned to the battle."),
    }
}
