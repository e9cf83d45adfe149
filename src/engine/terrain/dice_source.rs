//! Where a table's dice come from: a seed, or the player's own throws.

use crate::engine::board::Area;
use crate::engine::dice::{Die, Face, Roller};
use crate::engine::fault::Result;

pub(super) enum DiceOrigin<'a> {
    Seeded(&'a mut Roller),
    Typed(&'a [Face]),
}

pub(super) struct DiceSource<'a> {
    pub source: DiceOrigin<'a>,
    pub used: Vec<Face>,
}

impl DiceSource<'_> {
    /// Missing dice count as 1s, so that the table finishes and can say how many it wanted.
    pub fn throw(&mut self, die: Die) -> Result<Face> {
        let face = match &mut self.source {
            DiceOrigin::Seeded(roller) => roller.throw(die),
            DiceOrigin::Typed(dice) => die.showing(dice.get(self.used.len()).copied().unwrap_or(Face(1)))?,
        };
        self.used.push(face);
        Ok(face)
    }

    /// Whether the player has typed more dice than have been used, and so many besides.
    pub fn has_more_than(&self, count: usize) -> bool {
        matches!(self.source, DiceOrigin::Typed(dice) if dice.len() > self.used.len() + count)
    }

    /// The defender's choice of square. With typed dice it is the middle one, or the left of two.
    pub fn choose(&mut self, areas: &[Area]) -> Option<Area> {
        match &mut self.source {
            DiceOrigin::Seeded(roller) => roller.pick(areas),
            DiceOrigin::Typed(_) => areas.get(areas.len().saturating_sub(1) / 2).copied(),
        }
    }
}
