//! Turns the formations that meet into the forces of a battle.

use super::{FormationId, Ledger, MapWar, Theatre};
use crate::army::Unit;
use crate::battle::{Engagement, Force};
use crate::board::Ground;
use crate::game::{Pair, Role};
use crate::rules::RuleSet;
use crate::text::{joined, ordinal};

pub(super) struct Muster {
    pub engagement: Engagement,
    pub formations: Pair<Vec<FormationId>>,
    /// For each unit of the battle, its formation and its place in that formation's list. Levies have none.
    pub origins: Vec<Option<(FormationId, usize)>>,
}

pub(super) fn muster(war: &MapWar, ledger: &Ledger, theatre: Theatre) -> Option<Muster> {
    let (map, rules) = (theatre.design.map.as_ref()?, theatre.rules);
    let (attacker, place) = war.battle_due()?;
    let from = ledger[attacker].place()?;
    let defenders = ledger.enemies_at(ledger[attacker].side, place).map(|(id, _)| id).collect();
    let formations: Pair<Vec<FormationId>> = Pair::new(vec![attacker], defenders);
    let leaders = Pair::new(attacker, *formations.defender.first()?);
    let mut origins = Vec::new();
    let forces = Pair::each(|role| {
        let mut units = Vec::new();
        for &id in &formations[role] {
            for (index, member) in ledger[id].members.iter().enumerate() {
                let fit = member.fate.is_none() && (member.unit.is_general() || !member.unit.strength.is_none());
                if let Some(unit) = member.unit.under(rules).filter(|_| fit) {
                    units.push(Unit { formation: ledger[id].name.clone(), ..unit });
                    origins.push(Some((id, index)));
                }
            }
        }
        for levy in levies(&units, rules) {
            units.push(levy);
            origins.push(None);
        }
        let leader = &ledger[leaders[role]];
        // A garrison that leaves the field gives up its town, so it has nothing to gain by it.
        let can_retire = || {
            formations[role].iter().all(|&id| !ledger[id].is_garrison())
                && !war.retreats(map, ledger, leaders[role]).is_empty()
        };
        let names: Vec<&str> = formations[role]
            .iter()
            .map(|&id| if ledger[id].is_garrison() && id != leaders[role] { "garrison" } else { &ledger[id].name })
            .collect();
        let (banner, has_way_back) = (ledger[leader.side].clone(), role == Role::Attacker || can_retire());
        let titles: Vec<String> = formations[role].iter().map(|&id| ledger.named(id).name).collect();
        Force { name: joined(&names, "and"), title: joined(&titles, "and"), banner, units, has_way_back }
    });
    let (place_name, approach) = (map.place(place).name.clone(), map.approach(from, place));
    let name = match war.battles_at(place) {
        0 => format!("Battle of {place_name}"),
        before => format!("{} Battle of {place_name}", ordinal(before + 1)),
    };
    let ground = match theatre.fields.get(place.index()).map(|field| field.entered_from(approach)) {
        Some(field) if !rules.has_sectors() => field,
        Some(field) if rules.terrain_table().is_some() => field.in_sectors(rules.board().columns),
        _ => Ground::open(rules.board()),
    };
    let engagement =
        Engagement { name, place: place_name, ground, approach: Some(approach), forces, terms: Default::default() };
    Some(Muster { engagement, formations, origins })
}

/// The local troops who make a force up to the fewest units that the rules can fight with.
fn levies(units: &[Unit], rules: &RuleSet) -> Vec<Unit> {
    let Some(kind) = rules.army.levy.as_deref().and_then(|id| rules.find_type(id)) else { return Vec::new() };
    let troops = units.iter().filter(|unit| !unit.is_general()).count();
    let wanted = rules.army.fewest_units.unwrap_or(0).saturating_sub(troops);
    (1..=wanted).map(|number| Unit { name: format!("Levy {number}"), ..Unit::plain(kind, rules) }).collect()
}
