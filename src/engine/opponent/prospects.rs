//! What the computer thinks of an attack on the campaign map: a guess from the strengths, and then a short forecast.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Forecast, Luck, Watch};
use crate::engine::battle::{Battle, Venue};
use crate::engine::campaign::{Formation, FormationId, PlaceId};
use crate::engine::dice::Seed;
use crate::engine::game::Pair;
use crate::engine::rules::Strength;
use crate::engine::view::View;

/// A forecast stops at this many battles, or sooner at this many decisions and dice.
const RUNS: u64 = 24;
const STEPS: u64 = 3000;
/// The guess counts for as much as this many battles.
const GUESS: f32 = 4.0;
/// What is added to a guess, so that a doubtful attack gets its forecast.
const HOPE: f32 = 0.12;

/// The forecasts made so far, by attacker, place and both strengths.
#[derive(Default)]
pub struct Prospects(BTreeMap<(FormationId, PlaceId, [Strength; 2]), f32>);

pub(super) fn weight(formation: &Formation) -> f32 {
    formation.strength().0 as f32 * if formation.is_garrison() { 0.75 } else { 1.0 }
}

/// An attacker, and those of its side that could still join it before the battle.
fn with_supports(view: &View, attacker: FormationId, place: PlaceId) -> Vec<FormationId> {
    let now = view.situation();
    let can_join = |&(id, other, at): &(FormationId, &Formation, PlaceId)| {
        let is_near = now.map().is_some_and(|map| map.place(at).links.contains(&place) && !map.is_by_sea(at, place));
        id != attacker
            && other.side == view[attacker].side
            && is_near
            && now.is_free(id)
            && !view.is_shut_in(id)
            && view.siege_of(at).is_none()
    };
    let may_follow =
        if now.has_battle_list() && view[attacker].can_fight() { view.marches.left.saturating_sub(1) } else { 0 };
    [attacker].into_iter().chain(view.in_field().filter(can_join).map(|(id, ..)| id).take(may_follow.into())).collect()
}

/// Who would fight, with any that have set out already.
fn parties(view: &View, attacker: FormationId, place: PlaceId) -> [Vec<FormationId>; 2] {
    let side = view[attacker].side;
    let is_at_sea = !view[attacker].can_fight();
    let begun = view.contact.find(place, is_at_sea).into_iter().flat_map(|index| &view.contact.clashes[index].columns);
    let attackers = with_supports(view, attacker, place).into_iter().chain(begun.map(|column| column.formation));
    let resists = |&id: &FormationId| {
        view[id].place() == Some(place)
            && if is_at_sea { view.is_hostile_fleet(id, side) } else { view.bars_the_way(id, side) }
    };
    [attackers.collect(), view.formation_ids().filter(resists).collect()]
}

pub(super) fn guess(view: &View, attacker: FormationId, place: PlaceId) -> f32 {
    let cubed = |party: Vec<FormationId>| {
        let weight: f32 = party.into_iter().map(|id| weight(&view[id])).sum();
        weight * weight * weight
    };
    let [own, enemy] = parties(view, attacker, place).map(cubed);
    own / (own + enemy)
}

fn key(view: &View, attacker: FormationId, place: PlaceId) -> (FormationId, PlaceId, [Strength; 2]) {
    (attacker, place, parties(view, attacker, place).map(|party| party.into_iter().map(|id| view[id].strength()).sum()))
}

impl Prospects {
    /// The chance of taking a place: hopeful, until it has been weighed.
    pub(super) fn chance(&self, view: &View, attacker: FormationId, place: PlaceId) -> f32 {
        let known = self.0.get(&key(view, attacker, place)).copied();
        known.unwrap_or_else(|| (guess(view, attacker, place) + HOPE).min(1.0))
    }

    /// Fights the battle that a march would bring on. Says whether that is news.
    pub(super) fn weigh(&mut self, view: &View, attacker: FormationId, place: PlaceId) -> bool {
        let mut tally = Forecast::default();
        let key = key(view, attacker, place);
        if !view.is_attack(attacker, place) || self.0.contains_key(&key) {
            return false;
        }
        let engagement = view.attack(&with_supports(view, attacker, place), place).map(Arc::new);
        if let Some(battle) =
            engagement.and_then(|one| Battle::new(view.rules_for(&one).clone(), one.clone(), Venue::Board).ok())
        {
            while tally.runs() < RUNS && tally.steps < STEPS {
                let mut luck = Luck::new(Seed(view.turn.0.into()), tally.runs());
                tally.join_run(&battle, Pair::default(), &mut luck, &Watch::default());
            }
        }
        // An attacker who only draws must go back, but has not been beaten.
        let wins = tally.attacker as f32 + 0.3 * tally.draw as f32 + GUESS * guess(view, attacker, place);
        self.0.insert(key, wins / (tally.runs() as f32 + GUESS));
        true
    }
}
