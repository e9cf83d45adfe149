//! What a step leaves to be kept.

use chrono::NaiveDate;
use serde::Serialize;

use super::Position;
use crate::engine::battle::Fact;
use crate::engine::campaign::{BattleNumber, Entry, Turn, WarState};
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

/// A turn that has been played, with each side's strength at its end. Turn 0 is the start.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Milestone {
    pub turn: Turn,
    pub date: NaiveDate,
    pub strengths: Vec<Strength>,
}

impl Milestone {
    pub fn of(state: &WarState, turn: Turn, date: NaiveDate) -> Self {
        Self { turn, date, strengths: state.sides().map(|side| state.strength_of(side)).collect() }
    }
}

/// The end of a turn, caught in the course of a step.
pub struct TurnEnd<Kept = Position> {
    pub milestone: Milestone,
    pub position: Kept,
    /// How many of the step's entries, and how many of the war's battles, had gone before.
    pub told: usize,
    pub battles: u32,
}

/// The facts that followed from a step. `Kept` is how a position is held: as itself, or as it is saved.
pub struct StepRecord<Kept = Position> {
    pub diary: Vec<Entry>,
    pub blows: Vec<(BattleNumber, Vec<Fact>)>,
    pub turn_ends: Vec<TurnEnd<Kept>>,
}

impl<Kept> Default for StepRecord<Kept> {
    fn default() -> Self {
        Self { diary: Vec::new(), blows: Vec::new(), turn_ends: Vec::new() }
    }
}

impl StepRecord {
    pub fn blows_of(&mut self, battle: BattleNumber) -> &mut Vec<Fact> {
        if self.blows.last().is_none_or(|(number, _)| *number != battle) {
            self.blows.push((battle, Vec::new()));
        }
        let last = self.blows.len() - 1;
        &mut self.blows[last].1
    }

    pub fn end_turn(&mut self, position: &Position, turn: Turn, date: NaiveDate) {
        self.turn_ends.push(TurnEnd {
            milestone: Milestone::of(position, turn, date),
            position: position.clone(),
            told: self.diary.len(),
            battles: position.battles,
        });
    }

    pub fn kept_as<Kept>(self, keep: impl Fn(&Position) -> Result<Kept>) -> Result<StepRecord<Kept>> {
        let kept = |TurnEnd { milestone, position, told, battles }| {
            Ok(TurnEnd { milestone, position: keep(&position)?, told, battles })
        };
        let turn_ends = self.turn_ends.into_iter().map(kept).collect::<Result<_>>()?;
        Ok(StepRecord { diary: self.diary, blows: self.blows, turn_ends })
    }
}
