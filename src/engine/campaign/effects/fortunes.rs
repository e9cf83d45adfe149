//! Effects on tallies, halts, generals and whole sides.

use crate::engine::army::Fate;
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Holder, SideId, Status, UnitId, VictoryTask};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;

impl Clerk<'_> {
    /// Holds the value between the tally's least and most. Returns what it was, unless it had yet to be diced for.
    pub(super) fn set_tally(&mut self, id: &str, holder: Holder, value: &mut i32) -> Result<Option<i32>> {
        let Some(tally) = self.design().rulebook.tallies.iter().find(|tally| tally.id == id) else {
            refuse!("This campaign has no tally called {id}.")
        };
        let before = self.now().tally(tally, holder);
        *value = tally.held((*value).into());
        let was_kept = self.state.sentences.tallies.insert((tally.key, holder), *value).is_some();
        Ok((was_kept || tally.start.constant().is_some()).then_some(before))
    }

    /// This turn is the first of them, if its moves have not begun.
    pub(super) fn halt(&mut self, who: Holder, turns: u32) -> Result<()> {
        if !(1..=100_000).contains(&turns) {
            refuse!("A halt cannot be {turns} turns. Use 1 or more.");
        }
        let is_early = self.state.agenda.contains(&Task::announce(Moment::Moves));
        let until = self.state.turn.plus(turns - u32::from(is_early));
        // Where nothing marches, a side's formations move as one.
        let side = self.now().side_of(who).filter(|_| self.design().marching_map().is_none());
        let who = side.map_or(who, Holder::Side);
        let halted = &mut self.state.sentences.halted;
        match halted.iter_mut().find(|halt| halt.0 == who) {
            Some(halt) => halt.1 = halt.1.max(until),
            None => halted.push((who, until)),
        }
        Ok(())
    }

    pub(super) fn fell(&mut self, general: UnitId, fate: Fate) -> Result<()> {
        let (formation, index) = self.find(general)?;
        let member = &mut self.state[formation].members[index];
        if !member.unit.is_general() || member.fate.is_some() {
            refuse!("{} is not a general in the field.", member.unit.name);
        }
        member.unit.strength = Strength::NONE;
        self.plan([Task::Losses(crate::engine::campaign::LossTask::Succeed { general, fate })]);
        Ok(())
    }

    pub(super) fn leave(&mut self, side: SideId, heir: Option<SideId>) -> Result<()> {
        if self.state.gone.contains(&side) {
            refuse!("{} has already left the war.", self.war[side].name);
        }
        self.state.gone.push(side);
        let is_serving = |status: Status| matches!(status, Status::At(_) | Status::Afield | Status::Awaited { .. });
        for formation in self.state.formations.iter_mut().filter(|one| one.side == side && is_serving(one.status)) {
            formation.strike_off(Status::Surrendered);
        }
        for owner in self.state.owners.iter_mut().filter(|owner| **owner == Some(side)) {
            *owner = heir;
        }
        self.plan([Task::Victory(VictoryTask::Survivors)]);
        Ok(())
    }
}
