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

pub(super) fn guess(view: &View, attacker: FormationId, place: PlaceId) -> f32 {
    let cubed = |weight: f32| weight * weight * weight;
    let own = cubed(weight(&view[attacker]));
    own / (own + cubed(view.enemies_at(view[attacker].side, place).map(|(_, enemy)| weight(enemy)).sum()))
}

fn key(view: &View, attacker: FormationId, place: PlaceId) -> (FormationId, PlaceId, [Strength; 2]) {
    let defenders = view.enemies_at(view[attacker].side, place).map(|(_, enemy)| enemy.strength());
    (attacker, place, [view[attacker].strength(), defenders.sum()])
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
        if key.2[1].is_none() || self.0.contains_key(&key) {
            return false;
        }
        let engagement = view.attack(attacker, place).map(Arc::new);
        if let Some(battle) = engagement.and_then(|one| Battle::new(view.rules().clone(), one, Venue::Board).ok()) {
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
