//! Contact on a map: the battle is fought at once, and its winner has the place.

mod state;

pub use state::ContactTask;

use crate::engine::battle::BattleResult;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::muster::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Due, Effect, Event, FormationId, Input, MapDesign, PlaceId, Situation, Status, WarState,
};
use crate::engine::fault::Result;
use crate::engine::game::Pair;
use crate::engine::text::ordinal;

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
        muster.place = Some(place);
        muster.engagement.name = battle_name(map, self.state, place);
        muster.engagement.place = map.place(place).name.clone();
        muster.engagement.approach = Some(approach);
        Some(muster)
    }
}

/// `Second Battle of Mainz`, for any square that is nearer to Mainz than to another town.
fn battle_name(map: &MapDesign, state: &WarState, place: PlaceId) -> String {
    let landmark = map.landmark(place);
    let fought_over = map.places().map(|(other, _)| other).filter(|&other| state.battles_at(other) > 0);
    let before: u32 =
        fought_over.filter(|&other| map.landmark(other) == landmark).map(|other| state.battles_at(other)).sum();
    let name = &map.place(landmark).name;
    if before == 0 { format!("Battle of {name}") } else { format!("{} Battle of {name}", ordinal(before + 1)) }
}

/// Puts a formation at a place, and takes the town if there is one. An ally's own town goes back to the ally.
fn enter(clerk: &mut Clerk, id: FormationId, place: PlaceId) -> Result<()> {
    let side = clerk.state[id].side;
    let town = clerk.map()?.place(place);
    clerk.state[id].status = Status::At(place);
    if town.rank.is_none() || clerk.state.is_held_for(side, place) {
        return Ok(());
    }
    let rightful_owner = town.side.filter(|&owner| clerk.state.relations.are_friends(side, owner));
    let holder = rightful_owner.unwrap_or(side);
    if let Some(garrison) = clerk.state.garrison_of(place).filter(|_| rightful_owner.is_none()) {
        clerk.surrender(garrison);
    }
    clerk.apply(&mut Effect::Owner { place, side: Some(holder) })?;
    clerk.note(Event::Taken {
        place: clerk.named_place(place)?,
        side: clerk.named_side(holder),
        is_recovered: rightful_owner.is_some(),
    });
    clerk.announce(Moment::Taken(side));
    Ok(())
}

impl Clerk<'_> {
    pub fn surrender(&mut self, id: FormationId) {
        if self.state[id].has_troops() {
            self.note(Event::Surrendered { formation: self.named(id), is_garrison: self.state[id].is_garrison() });
        }
        self.state[id].strike_off(Status::Surrendered);
    }
}
