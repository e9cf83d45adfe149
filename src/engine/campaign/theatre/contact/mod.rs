//! Contact on a map: the battle is fought at once, and its winner has the place.

mod state;

pub use state::ContactTask;

use crate::engine::battle::BattleResult;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Due, Effect, Event, FormationId, Input, PlaceId, SideId, Situation, Status};
use crate::engine::fault::Result;
use crate::engine::game::Pair;

impl Work for ContactTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let ContactTask::Battle { attacker, place } = *self else { return None };
        let state = now.state;
        let side = state[attacker].side;
        let is_beside = now.map()?.place(state[attacker].place()?).links.contains(&place);
        let has_friend_there =
            state.field_force_at(place).is_some_and(|other| state.relations.are_friends(side, state[other].side));
        let (_, enemy) = state.enemies_at(side, place).next().filter(|_| is_beside && !has_friend_there)?;
        Some(Due::Battle(Some(Pair::new(side, enemy.side))))
    }

    fn muster(&self, now: Situation) -> Option<Muster> {
        let ContactTask::Battle { attacker, place } = *self else { return None };
        now.attack(attacker, place)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            // The umpire has parted them.
            (ContactTask::Battle { .. }, Input::None) => {}
            (ContactTask::Battle { attacker, place }, Input::Battle(result)) => {
                let origin = clerk.place_of(attacker)?;
                clerk.state.battles_at[place.index()] += 1;
                clerk.plan([Task::Contact(ContactTask::Aftermath { attacker, origin, place, result })]);
            }
            (ContactTask::Aftermath { attacker, origin, place, result }, Input::None) => {
                let has_survived = clerk.state[attacker].is_active();
                if has_survived && result == BattleResult::Attacker {
                    let enter = ContactTask::Enter { formation: attacker, place };
                    clerk.plan([Task::announce(Moment::Stormed(place)), Task::Contact(enter)]);
                    return Ok(());
                }
                if has_survived {
                    clerk.note(Event::Repulsed { formation: clerk.named(attacker), to: clerk.named_place(origin)? });
                }
                clerk.announce(Moment::Repulsed { formation: attacker, place, origin });
            }
            (ContactTask::Enter { formation, place }, Input::None) => enter(clerk, formation, place)?,
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

impl Situation<'_> {
    /// The battle that a march would bring on, before the mechanisms have shaped it.
    pub fn attack(self, attacker: FormationId, place: PlaceId) -> Option<Muster> {
        let map = self.map()?;
        let defenders = self.state.enemies_at(self.state[attacker].side, place).map(|(id, _)| id).collect();
        let approach = map.approach(self.state[attacker].place()?, place);
        let ground = self.war.battlefields.grounds.get(place.index())?.entered_from(approach);
        let mut muster = Muster::of(self, &self.war.rules, Pair::new(vec![attacker], defenders), ground, None)?;
        muster.set_at(map, self.state, place, Some(approach));
        Some(muster)
    }
}

/// Puts a formation at a place, and takes the town if there is one.
fn enter(clerk: &mut Clerk, formation: FormationId, place: PlaceId) -> Result<()> {
    // A rule may have put an end to it on the way.
    if clerk.state[formation].is_active() {
        clerk.state[formation].status = Status::At(place);
        clerk.take_place(place, clerk.state[formation].side, Some(formation))?;
        clerk.announce(Moment::Entered { formation, place: Some(place) });
    }
    Ok(())
}

impl Clerk<'_> {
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
        if let Some(garrison) = self.state.garrison_of(place).filter(|_| rightful_owner.is_none()) {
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
            self.note(Event::Surrendered { formation: self.named(id), is_garrison: self.state[id].is_garrison() });
        }
        self.state[id].strike_off(Status::Surrendered);
    }
}
