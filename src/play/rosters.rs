//! Rosters to print, from a campaign or from an army.

use super::Position;
use crate::army::{Army, Unit};
use crate::campaign::{Formation, Status};
use crate::dates::{long_date, short_date, year_name};
use crate::game::Role;
use crate::pages::{Document, Paper, Roster, RosterGroup, rosters};
use crate::rules::RuleSet;

pub fn army_roster(army: &Army, rules: &RuleSet, paper: Paper) -> Document {
    let groups = army.formations.iter().map(|formation| {
        group(if formation.name.is_empty() { &army.name } else { &formation.name }, formation.units.clone())
    });
    let roster = Roster { context: rules.name.clone(), title: army.name.clone(), groups: groups.collect() };
    rosters(&format!("{}: roster", army.name), &[roster], rules, &rules.name, paper)
}

/// Every side's roster with its losses so far, in the terms of `rules`. In the battle book, the last battle's armies.
pub fn campaign_rosters(position: &Position, rules: &RuleSet, paper: Paper) -> Document {
    let (ledger, name) = (position.ledger(), &position.design().name);
    let mut armies: Vec<Roster> = Vec::new();
    for side in ledger.sides() {
        let own = || {
            ledger
                .formations()
                .map(|(_, formation)| formation)
                .filter(|formation| formation.side == side && !formation.members.is_empty())
        };
        let field_forces = own().filter(|formation| !formation.is_garrison());
        let groups =
            field_forces.chain(own().filter(|formation| formation.is_garrison())).map(|formation| RosterGroup {
                whereabouts: position.whereabouts(formation),
                is_counted: !matches!(formation.status, Status::Awaited { .. }),
                ..group(&formation.name, formation.units().filter_map(|unit| unit.under(rules)).collect())
            });
        armies.push(Roster {
            context: name.clone(),
            title: format!("Army of {}", ledger[side].name),
            groups: groups.collect(),
        });
    }
    if let Some(engagement) = position.campaign().last_arranged() {
        let remains = position
            .fighting()
            .map_or_else(|| engagement.untouched(), |fighting| fighting.battle.remains(&fighting.state));
        armies.extend(Role::BOTH.map(|side| {
            let now = |unit: crate::battle::UnitIx| {
                Unit { strength: remains[unit.index()].surviving(), ..engagement.unit(unit).clone() }.under(rules)
            };
            let force = &engagement.forces[side];
            let groups = vec![group(&force.name, engagement.side(side).filter_map(now).collect())];
            Roster { context: engagement.name.clone(), title: force.name.clone(), groups }
        }));
    }
    rosters(&format!("{name}: rosters"), &armies, rules, &position.dateline(), paper)
}

fn group(name: &str, units: Vec<Unit>) -> RosterGroup {
    RosterGroup { name: name.to_owned(), whereabouts: String::new(), units, is_counted: true }
}

impl Position {
    /// `Turn 4 · Thursday 4 May 1882`. Single battles have no turns.
    pub fn dateline(&self) -> String {
        let (turn, date) = (self.ledger().turn, self.when(self.ledger().date));
        if self.design().calendar.is_some() { format!("Turn {turn} · {date}") } else { date }
    }

    /// A date in full, or where a turn is years, only its year.
    pub fn when(&self, date: chrono::NaiveDate) -> String {
        if self.counts_years() { year_name(date) } else { long_date(date) }
    }

    /// `1 May` or `431 BC`.
    pub fn briefly(&self, date: chrono::NaiveDate) -> String {
        if self.counts_years() { year_name(date) } else { short_date(date) }
    }

    fn counts_years(&self) -> bool {
        self.design().calendar.is_some_and(|calendar| calendar.years_a_turn > 0)
    }

    /// `at Raven Pass`, `expected 7 May` or what became of it.
    pub fn whereabouts(&self, formation: &Formation) -> String {
        let design = self.design();
        match (formation.status, &design.map, design.calendar) {
            (Status::At(place), Some(map), _) => format!("at {}", map.place(place).name),
            (Status::Awaited { due: Some(due) }, ..) if due <= self.ledger().turn => {
                "waiting for room to muster".to_owned()
            }
            (Status::Awaited { due: Some(due) }, _, Some(calendar)) => {
                format!("expected {}", self.briefly(calendar.date(due)))
            }
            (Status::Afield, ..) => self
                .campaign()
                .track()
                .map_or("in the field".to_owned(), |track| format!("on square {}", track.square(formation.side))),
            (Status::Destroyed, ..) => "destroyed".to_owned(),
            (Status::Removed, ..) => "taken out of the war".to_owned(),
            (Status::Merged(into), ..) => format!("merged into {}", self.ledger()[into].name),
            (Status::Surrendered, ..) => "surrendered".to_owned(),
            _ => "not yet called up".to_owned(),
        }
    }
}
