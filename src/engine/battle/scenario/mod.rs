//! A battle ready to fight: two armies and, if they matter, their ground and a scenario's own terms.

mod file;

pub use file::ScenarioFile;

use super::{Engagement, Force, Terms};
use crate::engine::army::{Army, Banner};
use crate::engine::board::{BoardId, Ground};
use crate::engine::game::Pair;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub place: String,
    pub credit: String,
    pub board: BoardId,
    /// `None` where the terrain is thrown for.
    pub ground: Option<Ground>,
    pub armies: Pair<Army>,
    pub terms: Terms,
}

impl Scenario {
    /// Any two armies, on ground that is yet to be thrown.
    pub fn between(mut armies: Pair<Army>, board: BoardId) -> Self {
        if armies.attacker.name == armies.defender.name {
            armies.attacker.name.push_str(" (blue)");
            armies.defender.name.push_str(" (red)");
        }
        let name = format!("{} against {}", armies.attacker.name, armies.defender.name);
        Self { name, place: String::new(), credit: String::new(), board, ground: None, armies, terms: Terms::default() }
    }

    pub fn engagement(&self, ground: Ground) -> Engagement {
        let banners = Banner::of(Pair::each(|side| &self.armies[side]));
        let forces = Pair::each(|side| Force::lone(&self.armies[side], banners[side].clone()));
        Engagement {
            name: self.name.clone(),
            place: self.place.clone(),
            ground,
            approach: None,
            forces,
            terms: self.terms.clone(),
        }
    }
}
