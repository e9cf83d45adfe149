//! What the diary remembers of the war so far, so that it can tell a revenge or a run of victories.

use std::collections::HashMap;

use chrono::NaiveDate;

use crate::engine::campaign::{Effect, Entry, Event, FormationId, Intelligence, PlaceId, Report};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Strength;

/// Fewer battles than this are too few for one to be called the bloodiest.
const BATTLES_TO_COMPARE: usize = 4;
/// The lengths at which a run is remarked on.
const NOTABLE_RUNS: [usize; 6] = [2, 3, 5, 7, 10, 20];

pub(super) struct PastBattle {
    date: NaiveDate,
    place: Option<PlaceId>,
    /// `at Raven Pass`.
    pub whereabouts: String,
    sides: Pair<String>,
    /// Each side's, with its leader first.
    generals: Pair<Vec<String>>,
    winner: Option<Role>,
    lost: Strength,
}

impl PastBattle {
    pub fn of(report: &Report, date: NaiveDate, whereabouts: String) -> Self {
        let forces = &report.engagement.forces;
        let generals = |role: Role| forces[role].units.iter().filter(|unit| unit.is_general());
        Self {
            date,
            place: report.place,
            whereabouts,
            sides: Pair::each(|role| forces[role].banner.name.clone()),
            generals: Pair::each(|role| generals(role).map(|general| general.name.clone()).collect()),
            winner: report.outcome.verdict.result.winner(),
            lost: report.lost(Role::Attacker) + report.lost(Role::Defender),
        }
    }

    /// Where a side stood in it, or one of that side's generals.
    fn role_of(&self, side: &str, general: Option<&String>) -> Option<Role> {
        let is_there = |role: Role| general.is_none_or(|general| self.generals[role].contains(general));
        Role::BOTH.into_iter().find(|&role| self.sides[role] == side && is_there(role))
    }
}

/// What a battle meant in the war.
pub(super) enum Significance<'a> {
    First,
    Revenge(&'a PastBattle),
    RevengeOnTheSpot,
    GeneralInForm { victories: usize, days: i64 },
    SideInForm { victories: usize },
    LuckTurns { defeats: usize },
    Bloodiest,
}

#[derive(Default)]
pub(super) struct WarMemory {
    battles: Vec<PastBattle>,
    changes_of_hands: HashMap<PlaceId, usize>,
    /// Where each dummy last was.
    feints: HashMap<FormationId, PlaceId>,
    plans: Vec<String>,
    heading: String,
}

impl WarMemory {
    /// Before a day is told.
    pub fn look_over(&mut self, day: &[Entry]) {
        for entry in day {
            match (&entry.event, entry.event.effect()) {
                (Event::Reported { news: Intelligence::Feint { formation, at }, .. }, _) => {
                    self.feints.insert(formation.id, at.id);
                }
                (_, Some(Effect::Owner { place, .. })) => {
                    self.change_hands(*place);
                }
                _ => {}
            }
        }
    }

    /// Returns how many times it has done so.
    pub fn change_hands(&mut self, place: PlaceId) -> usize {
        let times = self.changes_of_hands.entry(place).or_default();
        *times += 1;
        *times
    }

    pub fn is_feint(&self, formation: FormationId, place: PlaceId) -> bool {
        self.feints.get(&formation) == Some(&place)
    }

    /// And remembers it.
    pub fn is_new_plan(&mut self, plan: &str) -> bool {
        let is_new = self.plans.iter().all(|told| told != plan);
        self.plans.extend(is_new.then(|| plan.to_owned()));
        is_new
    }

    /// Whether a day begins otherwise than the last one did. And remembers it.
    pub fn is_new_heading(&mut self, story: &str) -> bool {
        std::mem::replace(&mut self.heading, story.to_owned()) != story
    }

    pub fn remember(&mut self, battle: PastBattle) {
        self.battles.push(battle);
    }

    /// The battles of a side or of one of its generals, latest first, each with its part in it.
    fn career(&self, side: &str, general: Option<&String>) -> impl Iterator<Item = (&PastBattle, Role)> {
        self.battles.iter().rev().filter_map(move |battle| Some((battle, battle.role_of(side, general)?)))
    }

    /// The most telling thing that is true of a new battle. Where the record `has_gaps`, nothing is counted.
    /// A side's generals are left out of it unless they `have_names`.
    pub fn significance(&self, battle: &PastBattle, have_names: bool, has_gaps: bool) -> Option<Significance<'_>> {
        let winner = battle.winner?;
        let side = &battle.sides[winner];
        let enemy = &battle.sides[winner.other()];
        let general = battle.generals[winner].first().filter(|_| have_names);
        let rival = battle.generals[winner.other()].first();
        let is_won = |&(past, role): &(&PastBattle, Role)| past.winner == Some(role);
        let is_lost = |&(past, role): &(&PastBattle, Role)| past.winner == Some(role.other());

        let last_defeat = general.and_then(|_| self.career(side, general).next()).filter(is_lost);
        if let Some((past, _)) = last_defeat.filter(|(past, _)| rival.is_some() && past.role_of(enemy, rival).is_some())
        {
            return Some(Significance::Revenge(past));
        } else if has_gaps {
            return None;
        } else if self.battles.is_empty() {
            return Some(Significance::First);
        }
        let defeats = self.career(side, None).take_while(is_lost).count();
        let last_here = self.battles.iter().rfind(|past| past.place.is_some() && past.place == battle.place);
        let run: Vec<_> = self.career(side, general).take_while(is_won).collect();
        let victories = self.career(side, None).take_while(is_won).count() + 1;
        let is_bloodiest = self.battles.iter().all(|past| past.lost < battle.lost);
        if defeats >= 2 {
            Some(Significance::LuckTurns { defeats })
        } else if last_here.and_then(|past| Some((past, past.role_of(side, None)?))).as_ref().is_some_and(is_lost) {
            Some(Significance::RevengeOnTheSpot)
        } else if general.is_some() && NOTABLE_RUNS.contains(&(run.len() + 1)) {
            let days = (battle.date - run.last()?.0.date).num_days() + 1;
            Some(Significance::GeneralInForm { victories: run.len() + 1, days })
        } else if is_bloodiest && self.battles.len() >= BATTLES_TO_COMPARE {
            Some(Significance::Bloodiest)
        } else {
            (victories > 2 && NOTABLE_RUNS.contains(&victories)).then_some(Significance::SideInForm { victories })
        }
    }
}
