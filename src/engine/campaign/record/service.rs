//! Each unit's and each general's record of service, from the battles that it was in.

use std::collections::HashMap;

use chrono::NaiveDate;
use serde::Serialize;

use super::Entry;
use crate::engine::army::Unit;
use crate::engine::battle::Remains;
use crate::engine::campaign::state::Member;
use crate::engine::campaign::{BattleNumber, FormationId, SideId, Status, UnitId, WarState};
use crate::engine::rules::Strength;

#[derive(Clone, Debug, Serialize)]
pub struct BattleFought {
    pub number: BattleNumber,
    pub name: String,
    pub date: NaiveDate,
    /// `won`, `lost` or `drawn`.
    pub result: &'static str,
    pub before: Strength,
    pub after: Remains,
}

#[derive(Clone, Debug, Serialize)]
pub struct Service {
    pub id: UnitId,
    #[serde(skip)]
    pub side: SideId,
    pub formation: String,
    #[serde(flatten)]
    pub unit: Unit,
    pub battles: Vec<BattleFought>,
    pub lost: Strength,
    /// Each victory that it saw out, and then the umpire's awards.
    pub honours: Vec<String>,
    pub fate: String,
}

/// In the order of the formations, with removed units last.
pub fn services(state: &WarState, battles: &[Entry]) -> Vec<Service> {
    let mut actions: HashMap<UnitId, Vec<BattleFought>> = HashMap::new();
    for (entry, report) in battles.iter().filter_map(|entry| Some((entry, entry.report()?))) {
        let engagement = &report.engagement;
        for (unit, id) in engagement.all().zip(&report.units).filter_map(|(unit, id)| Some((unit, (*id)?))) {
            let result = report
                .outcome
                .verdict
                .result
                .winner()
                .map_or("drawn", |winner| if winner == engagement.side_of(unit) { "won" } else { "lost" });
            let before = engagement.unit(unit).strength;
            let after = report.outcome.remains[unit.index()];
            actions.entry(id).or_default().push(BattleFought {
                number: report.number,
                name: engagement.name.clone(),
                date: entry.date,
                result,
                before,
                after,
            });
        }
    }
    let known = state.formations().filter(|(_, one)| one.known == crate::engine::campaign::Knowledge::Wholly);
    let serving = known.flat_map(|(id, one)| one.members.iter().map(move |member| (id, member, one.status)));
    let all = serving.chain(state.retired.iter().map(|(id, member)| (*id, member, Status::Removed)));
    all.map(|(id, member, status)| service(state, id, member, status, actions.remove(&member.id).unwrap_or_default()))
        .collect()
}

fn service(state: &WarState, id: FormationId, member: &Member, status: Status, battles: Vec<BattleFought>) -> Service {
    let is_general = member.unit.is_general();
    let victories = battles.iter().filter(|action| action.result == "won" && action.after.is_present(is_general));
    let honours = victories
        .map(|action| action.name.replacen("Battle of ", "", 1))
        .chain(member.honours.iter().cloned())
        .collect();
    let fell_at = battles
        .last()
        .filter(|action| !action.after.is_present(is_general))
        .map(|action| format!(": {}", action.name))
        .unwrap_or_default();
    let fate = match (member.fate, status) {
        (Some(fate), _) => format!("{}{fell_at}", crate::engine::text::capitalised(fate.name())),
        (_, Status::Removed) => "Taken out of the war".to_owned(),
        _ if !fell_at.is_empty() && member.unit.strength.is_none() => format!("Destroyed{fell_at}"),
        (_, Status::Surrendered) => "Surrendered".to_owned(),
        (_, Status::Destroyed) => "Struck off with the formation".to_owned(),
        (_, Status::Awaited { .. }) => "Not yet in the field".to_owned(),
        _ if !is_general && member.unit.strength.is_none() => "Waiting to be rebuilt".to_owned(),
        _ => "Serving".to_owned(),
    };
    let lost = battles.iter().map(|action| action.before - action.after.strength).sum();
    Service {
        id: member.id,
        side: state[id].side,
        formation: state[id].name.to_string(),
        unit: member.unit.clone(),
        battles,
        lost,
        honours,
        fate,
    }
}
