//! After a battle: its result waits for the rest, and then its winner has the place.

use std::sync::Arc;

use super::state::{ClashKind, ContactTask, Fought};
use crate::engine::battle::{BattleResult, Outcome};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Effect, Event, FightMode, FormationId, FormationKind, PlaceId, RetreatTask, SideId, Status, UnitId,
};
use crate::engine::fault::Result;
use crate::engine::game::Pair;

impl Clerk<'_> {
    pub fn keep_result(&mut self, index: usize, muster: Muster, outcome: Outcome, mode: FightMode) {
        let unit_from = |&(id, index): &(FormationId, usize)| self.state[id].members[index].id;
        let units = muster.units(self.state);
        let unseen = Pair::each(|role| muster.unseen[role].iter().map(unit_from).collect());
        let Muster { engagement, sides, formations, .. } = muster;
        let fought = Fought { mode, engagement, outcome, sides, formations, units, unseen };
        self.state.contact.clashes[index].fought = Some(Arc::new(fought));
    }

    /// Puts the first result on the record. Whatever an earlier one has struck off has nothing more to lose.
    fn record_first(&mut self) {
        let clash = &mut self.state.contact.clashes[0];
        let (place, preparation) = (clash.place, clash.preparation.take());
        let Some(fought) = clash.fought.take() else { return };
        let Fought { mode, engagement, outcome, sides, formations, units, unseen } = Arc::unwrap_or_clone(fought);
        let state = &*self.state;
        let origin = |unit: &UnitId| state.locate(*unit).filter(|&(formation, _)| state[formation].is_active());
        let muster = Muster {
            origins: units.iter().map(|unit| unit.as_ref().and_then(origin)).collect(),
            unseen: Pair::each(|role| unseen[role].iter().filter_map(origin).collect()),
            place: Some(place),
            engagement,
            sides,
            formations,
            preparation,
        };
        self.state.battles_at[place.index()] += u32::from(!muster.engagement.terms.is_at_sea);
        self.plan([ContactTask::Aftermath(outcome.verdict.result).into()]);
        self.note_report(&muster, &outcome, mode, units);
        self.reckon(&muster, &outcome);
    }

    pub(super) fn settle_first(&mut self) {
        if self.state.contact.clashes.first().is_some_and(|clash| clash.fought.is_some()) {
            self.plan([ContactTask::List.into()]);
            self.record_first();
        } else if !self.state.contact.clashes.is_empty() {
            self.state.contact.clashes.remove(0);
            self.plan([ContactTask::List.into()]);
        }
    }

    /// For a war that is ending: battles that were fought go on the record, though nothing will come of them.
    pub fn close_battle_list(&mut self) {
        while !self.state.contact.clashes.is_empty() {
            self.record_first();
            self.state.contact.clashes.remove(0);
        }
    }

    pub(super) fn aftermath(&mut self, result: BattleResult) -> Result<()> {
        let clash = self.state.contact.clashes.remove(0);
        let place = clash.place;
        let survivors: Vec<_> = clash.attackers().filter(|column| self.state[column.formation].is_active()).collect();
        match (survivors.first().filter(|_| result == BattleResult::Attacker), clash.kind) {
            (Some(_), ClashKind::Storm) => self.capitulate(place)?,
            (Some(leader), _) => {
                let state = &*self.state;
                let side = state[leader.formation].side;
                let is_driven_off = |&id: &FormationId| match clash.kind {
                    ClashKind::Sea => state.is_hostile_fleet(id, side),
                    _ => state.bars_the_way(id, side) && !state[id].is_garrison(),
                };
                let beaten = state.formation_ids().filter(|&id| state[id].place() == Some(place)).filter(is_driven_off);
                let retreats: Vec<Task> = beaten.map(|id| Task::Retreats(RetreatTask::FallBack(id))).collect();
                self.march_in(&clash);
                self.plan(retreats);
            }
            (None, ClashKind::Storm | ClashKind::Sally) => {}
            (None, _) => {
                for column in survivors {
                    let to = self.named_place(self.place_of(column.formation)?)?;
                    self.note(Event::Repulsed { formation: self.named(column.formation), to });
                }
                let armies = clash.attackers().filter(|_| !clash.is_at_sea());
                let repulses =
                    armies.map(|column| Moment::Repulsed { formation: column.formation, place, origin: column.from });
                self.plan(repulses.map(Task::announce).collect::<Vec<_>>());
            }
        }
        Ok(())
    }

    /// Puts a formation at a place if there is room and no army in the way, and takes the town if there is one.
    pub(super) fn enter(&mut self, formation: FormationId, place: PlaceId) -> Result<()> {
        let state = &*self.state;
        let side = state[formation].side;
        let is_fleet = state[formation].kind == FormationKind::Fleet;
        let is_barred =
            !self.now().has_room(side, place) || state.enemies_at(side, place).any(|(_, one)| !one.is_garrison());
        // A rule may have put an end to it on the way.
        if !state[formation].is_active() || is_barred && !is_fleet {
            return Ok(());
        }
        self.state[formation].status = Status::At(place);
        if is_fleet {
            return Ok(());
        } else if self.state.marches.goal_of(formation) == Some(place) {
            self.state.marches.set_goal(formation, None);
        }
        if self.state.siege_of(place).is_none() {
            self.take_place(place, side, Some(formation))?;
        }
        self.announce(Moment::Entered { formation, place: Some(place) });
        Ok(())
    }

    /// An ally's own place goes back to the ally.
    pub fn take_place(&mut self, place: PlaceId, side: SideId, by: Option<FormationId>) -> Result<()> {
        let map = self.map()?;
        if !map.can_change_hands(place) || self.state.is_held_for(side, place) {
            return Ok(());
        }
        let from = self.state.owner(place);
        let is_friend =
            |owner: &SideId| self.state.relations.are_friends(side, *owner) && !self.state.gone.contains(owner);
        let rightful_owner = map.place(place).side.filter(is_friend);
        let holder = rightful_owner.unwrap_or(side);
        if let Some(garrison) = from.and_then(|from| self.state.garrison_for(from, place)) {
            self.surrender(garrison);
        }
        self.plan([Task::announce(Moment::Taken { side, place, from, by })]);
        self.apply(&mut Effect::Owner { place, side: Some(holder) })?;
        self.note(Event::Taken {
            place: self.named_place(place)?,
            side: self.named_side(holder),
            is_recovered: rightful_owner.is_some(),
        });
        Ok(())
    }

    pub fn surrender(&mut self, id: FormationId) {
        if self.state[id].has_troops() {
            let is_garrison = self.state[id].is_garrison() || self.state.is_shut_in(id);
            let strength = Some(self.state[id].strength());
            self.note(Event::Surrendered { formation: self.named(id), is_garrison, strength });
        }
        self.state[id].strike_off(Status::Surrendered);
    }
}
