//! When a battle is over.

use super::{Battle, BattleResult, BattleState, Cause, Fact, Phase, Verdict};
use crate::board::Area;
use crate::game::{Pair, Role, Sink};
use crate::rules::Strength;

/// Rules with no nightfall still end, should a house rule leave neither side able to hit.
const STALEMATE: u16 = 200;

impl Battle {
    pub fn last_turn(&self) -> u16 {
        self.rules.victory.nightfall.unwrap_or(STALEMATE)
    }

    pub fn lost(&self, state: &BattleState, side: Role) -> Strength {
        self.starting[side] - self.engagement.side(side).map(|unit| state[unit].remains.strength).sum()
    }

    /// The lost strength at which a side is beaten, by whichever rule counts its losses.
    pub fn break_point(&self, side: Role) -> Strength {
        self.rules.victory.beaten_after(self.starting[side])
    }

    /// How much more a side can lose before it is beaten.
    pub fn endurance(&self, state: &BattleState, side: Role) -> Strength {
        self.break_point(side) - self.lost(state, side)
    }

    fn is_beaten(&self, state: &BattleState, side: Role) -> bool {
        let victory = &self.rules.victory;
        victory.break_point(self.starting[side]).is_some_and(|point| self.lost(state, side) >= point)
            || self.fighting(state, side).count() <= victory.units_left
    }

    /// Ends the battle if losses have beaten a side, and says whether they have.
    pub(super) fn end_if_beaten(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> bool {
        let result = BattleResult::when_beaten(Pair::each(|side| self.is_beaten(state, side)));
        result.inspect(|&result| self.end(state, result, Cause::Losses, facts)).is_some()
    }

    /// The town, if it is so thinly held that the attacker must take it instead of the baseline.
    pub fn town_to_take(&self) -> Option<Area> {
        let thin = self.engagement.forces.defender.troop_count() <= self.rules.victory.town_garrison;
        self.engagement.ground.town.filter(|_| thin)
    }

    /// The areas that a side fights for, and how many of them it must stand in at the end of a turn.
    pub fn objective(&self, side: Role) -> Option<(&[Area], usize)> {
        let squares = self.rules.victory.baseline_squares?;
        Some(match (side, self.town_to_take()) {
            (Role::Attacker, Some(_)) => (self.engagement.ground.town.as_slice(), 1),
            _ => (self.board.baseline(side.other()), squares),
        })
    }

    pub(super) fn holds_winning_ground(&self, state: &BattleState, side: Role) -> bool {
        self.objective(side).is_some_and(|(areas, needed)| {
            areas.iter().filter(|&&area| self.is_held(state, side, area)).count() >= needed
        })
    }

    pub(super) fn end(&self, state: &mut BattleState, result: BattleResult, cause: Cause, facts: &mut impl Sink<Fact>) {
        let verdict = Verdict { result, cause };
        state.phase = Phase::Over(verdict);
        facts.note(Fact::Ended(verdict));
    }
}
