//! Rosters to print, from an army, a battle or a campaign.

use super::army::RosterGroup;
use crate::engine::army::{Army, Banner, Unit, parse_line};
use crate::engine::battle::{Engagement, Remains, UnitIx};
use crate::engine::campaign::{Holder, Member, Status};
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Arm, RuleSet, UnitType};
use crate::engine::view::View;
use crate::present::pages::Roster;

pub fn army_roster(army: &Army, rules: &RuleSet) -> Roster {
    let formations = army.formations.iter().filter(|formation| !formation.units.is_empty());
    let groups = formations.map(|formation| {
        group(if formation.name.is_empty() { &army.name } else { &formation.name }, formation.units.clone())
    });
    let banner = Banner::of(Pair::new(army, &Army::default())).attacker;
    Roster {
        limit: army.most_points(rules),
        columns: army.columns.clone(),
        special_rules: army.special_rules.clone(),
        ..Roster::new(&rules.name, army.name.clone(), banner, groups.collect())
    }
}

/// A blue army and a red, each with the units that the rules draw armies from, or else a few of each type.
pub fn spare_rosters(rules: &RuleSet) -> Result<Vec<Roster>> {
    let of_a_type = |kind: &UnitType| format!("{} {}", if kind.arm == Arm::General { 1 } else { 4 }, kind.id);
    let list = match &rules.army.random {
        Some(table) => [table.always.clone(), table.from.clone()].into_iter().filter(|part| !part.is_empty()).collect(),
        None => rules.types.iter().map(of_a_type).collect::<Vec<_>>(),
    };
    let units = parse_line(&list.join(", "), rules)?;
    let armies = Pair::new(Army::of("Blue", units.clone()), Army::of("Red", units));
    let banners = Banner::of(Pair::new(&armies.attacker, &armies.defender));
    Ok(Role::BOTH.map(|side| Roster { banner: banners[side].clone(), ..army_roster(&armies[side], rules) }).into())
}

pub fn battle_rosters(engagement: &Engagement, remains: &[Remains], rules: &RuleSet) -> Vec<Roster> {
    let of_side = |side: Role| {
        let force = &engagement.forces[side];
        let mut groups = Vec::<RosterGroup>::new();
        let now = |unit: UnitIx| {
            Unit { strength: remains[unit.index()].surviving(), ..engagement.unit(unit).clone() }.under(rules)
        };
        for unit in engagement.side(side).filter_map(now) {
            let name = if unit.formation.is_empty() { force.name.clone() } else { unit.formation.clone() };
            match groups.iter_mut().find(|group| group.name == name) {
                Some(group) => group.units.push(unit),
                None => groups.push(group(&name, vec![unit])),
            }
        }
        Roster::new(&engagement.name, force.heading(), force.banner.clone(), groups)
    };
    Role::BOTH.map(of_side).into()
}

/// Every side's, with its losses so far, in the terms of `rules`.
pub fn campaign_rosters(view: &View, rules: &RuleSet) -> Vec<Roster> {
    rosters_by_side(view, rules, false)
}

/// For each side that has ships.
pub fn fleet_rosters(view: &View, rules: &RuleSet) -> Vec<Roster> {
    rosters_by_side(view, rules, true).into_iter().filter(|roster| !roster.groups.is_empty()).collect()
}

fn rosters_by_side(view: &View, rules: &RuleSet, is_at_sea: bool) -> Vec<Roster> {
    let rated = |member: &Member| {
        let mut unit = member.unit.under(rules)?;
        let ratings = view.tallies_of(Holder::Unit(member.id)).into_iter();
        unit.notes.extend(ratings.map(|(tally, value)| (tally.name.clone(), value.to_string())));
        Some(unit)
    };
    let of_side = |side| {
        let own = || {
            view.formations().map(|(_, formation)| formation).filter(|formation| {
                formation.side == side
                    && !view.is_in_fog(side)
                    && !formation.members.is_empty()
                    && formation.can_fight() != is_at_sea
            })
        };
        let field_forces = own().filter(|formation| !formation.is_garrison());
        let groups =
            field_forces.chain(own().filter(|formation| formation.is_garrison())).map(|formation| RosterGroup {
                whereabouts: view.whereabouts(formation),
                is_counted: !matches!(formation.status, Status::Awaited { .. }),
                ..group(
                    &formation.name,
                    formation.members.iter().filter(|member| member.fate.is_none()).filter_map(rated).collect(),
                )
            });
        let banner = view[side].clone();
        Roster::new(
            &view.design().name,
            format!("{} of {}", if is_at_sea { "Navy" } else { "Army" }, banner.name),
            banner,
            groups.collect(),
        )
    };
    view.sides().map(of_side).collect()
}

fn group(name: &str, units: Vec<Unit>) -> RosterGroup {
    RosterGroup { name: name.to_owned(), whereabouts: String::new(), units, is_counted: true }
}
