//! A side's counters one after another, which is quicker than looking each one up.

use std::ops::Range;

use super::{Battle, BattleState, Troop, UnitIx, UnitState};
use crate::engine::game::Role;

/// A counter, with what is fixed about it and what changes.
pub type RollEntry<'a> = (UnitIx, &'a Troop, &'a UnitState);

impl Battle {
    /// All of a side's, blanks included.
    #[inline(always)]
    pub fn counters<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = RollEntry<'a>> + 'a {
        self.counters_in(state, self.rolls[side].span.clone()).filter(move |(_, troop, _)| troop.side == side)
    }

    #[inline(always)]
    pub(super) fn counters_in<'a>(
        &'a self,
        state: &'a BattleState,
        span: Range<usize>,
    ) -> impl Iterator<Item = RollEntry<'a>> + 'a {
        let first = span.start;
        let both = self.troops[span.clone()].iter().zip(&state.units[span]);
        both.enumerate().map(move |(index, (troop, own))| (UnitIx((first + index) as u16), troop, own))
    }
}
