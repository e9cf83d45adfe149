//! Contact on a map. Forces that meet are a clash, which is fought at once or waits in a list until all have marched.

mod battles;
mod gathering;
mod settling;
mod state;

pub use battles::FLANK_TURN;
pub use gathering::GUNS_NEED;
pub use state::{Clash, ClashKind, ContactState, ContactTask, Contingent, Fought, Preparation, Readiness};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Due, FormationId, FormationKind, Input, Mechanism, Order, PlaceId, Situation, Stance, Throw, WarState,
};
use crate::engine::dice::Die;
use crate::engine::fault::Result;
use crate::engine::game::Pair;

impl From<ContactTask> for Task {
    fn from(task: ContactTask) -> Self {
        Task::Contact(task)
    }
}

pub struct Contact;

impl Mechanism for Contact {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        plan.extend((moment == Moment::Moves).then(|| ContactTask::Gather.into()));
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let state = now.state;
        let Order::March { formation, to } = order else { return Ok(()) };
        if state.contact.clashes.is_empty() {
            return Ok(());
        } else if state.contact.is_committed(formation) {
            return Err(Refusal::HasMarched(formation));
        } else if state.is_engaged(formation) {
            return Err(Refusal::Pinned(formation));
        } else if !state.is_attack(formation, to) || !now.looks_like_attack(formation, to) {
            return Ok(());
        }
        let clash = clash_of(state, formation, to);
        let can_join = match state.contact.find(to, clash.is_at_sea()).map(|index| &state.contact.clashes[index]) {
            Some(begun) => {
                let is_friend = |side| state.relations.are_friends(side, state[formation].side);
                begun.kind == clash.kind && state.attacking_side(begun).is_none_or(is_friend)
            }
            None => !state.defenders(&clash).is_empty(),
        };
        if can_join { Ok(()) } else { Err(Refusal::Contested(to)) }
    }
}

/// Of one formation that attacks from where it is.
fn clash_of(state: &WarState, attacker: FormationId, place: PlaceId) -> Clash {
    let kind = if state[attacker].kind == FormationKind::Fleet { ClashKind::Sea } else { ClashKind::Field };
    Clash::new(place, kind, Vec::from_iter(state[attacker].place().map(|from| Contingent::attacking(attacker, from))))
}

impl WarState {
    /// The place in the list of the battle that is due or being fought.
    pub fn clash_in_hand(&self) -> Option<usize> {
        self.agenda.iter().rev().find_map(|task| match task {
            Task::Contact(ContactTask::Fight(index)) => Some(*index),
            _ => None,
        })
    }

    /// The clashes that have still to be fought, with their places in the list.
    pub fn unfought(&self) -> impl Iterator<Item = (usize, &Clash)> {
        // The first may have been fought, and be half settled.
        let settled =
            self.agenda.iter().filter(|task| matches!(task, Task::Contact(ContactTask::Aftermath(_)))).count();
        let clashes = self.contact.clashes.iter().enumerate().skip(settled);
        clashes.filter(|(_, clash)| clash.fought.is_none() && self.parties(clash).is_some())
    }
}

impl Situation<'_> {
    pub fn has_battle_list(self) -> bool {
        self.map().is_some_and(|map| map.contact.is_after_marches())
    }
}

impl Clerk<'_> {
    /// It joins any attack that is already being made there.
    pub fn begin_clash(&mut self, mut clash: Clash) {
        let contact = &mut self.state.contact;
        match contact.find(clash.place, clash.is_at_sea()) {
            Some(index) => contact.clashes[index].columns.append(&mut clash.columns),
            None => contact.clashes.push(clash),
        }
        if !self.now().has_battle_list() {
            self.plan([ContactTask::Gather.into()]);
        }
    }
}

impl Work for ContactTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let state = now.state;
        let clashes = &state.contact.clashes;
        match *self {
            ContactTask::Stance(index, role) => {
                let (side, _) = now.stances(index, role)?;
                let formation = state.parties(&clashes[index])?[role][0];
                Some(Due::Stance { side, formation, place: clashes[index].place })
            }
            ContactTask::Call(index, formation) => {
                now.could_help(&clashes[index], formation)?;
                Some(Due::Stance { side: state[formation].side, formation, place: clashes[index].place })
            }
            ContactTask::Guns { clash, formation, is_late } => {
                now.could_help(&clashes[clash], formation)?;
                let purpose = Throw::Guns { formation, to: clashes[clash].place, is_late };
                Some(Due::Throw { side: state[formation].side, die: Die::D6, purpose })
            }
            ContactTask::List => state.unfought().next().map(|_| Due::Battles),
            ContactTask::Fight(index) => {
                let parties = state.parties(&clashes[index])?;
                Some(Due::Battle(Some(Pair::each(|role| state[parties[role][0]].side))))
            }
            _ => None,
        }
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        match *self {
            ContactTask::Stance(index, role) => {
                orders.extend(now.stances(index, role).into_iter().flat_map(|(_, all)| all).map(Order::Stance))
            }
            ContactTask::Call(..) => orders.extend([Stance::Help, Stance::Stand].map(Order::Stance)),
            ContactTask::List => orders.extend(now.state.unfought().map(|(index, _)| Order::Battle(index as u32 + 1))),
            ContactTask::Fight(_) if now.has_battle_list() => orders.push(Order::Later),
            _ => {}
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        self.is_candidate(order, now)
    }

    fn muster(&self, now: Situation) -> Option<Muster> {
        let ContactTask::Fight(index) = *self else { return None };
        now.muster_for(&now.state.contact.clashes[index])
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            (ContactTask::Meet { attacker, place }, _) => clerk.begin_clash(clash_of(clerk.state, attacker, place)),
            (ContactTask::Gather, _) => clerk.gather(),
            (ContactTask::Stance(index, role), Input::Order(Order::Stance(stance))) => {
                clerk.take_stance(index, role, stance)?
            }
            (ContactTask::Call(index, formation), Input::Order(Order::Stance(Stance::Help))) => {
                clerk.answer_call(index, formation)?
            }
            (ContactTask::Guns { clash, formation, is_late }, Input::Die(face)) => {
                clerk.throw_for_guns(clash, formation, is_late, face)?
            }
            (ContactTask::Prepare(index), _) => clerk.prepare_clash(index),
            (ContactTask::KeepPreparation(index), _) => clerk.keep_preparation(index),
            (ContactTask::List, Input::Order(Order::Battle(number))) => {
                clerk.plan([ContactTask::Fight(number as usize - 1), ContactTask::List].map(Task::from))
            }
            (ContactTask::List, _) => clerk.settle_first(),
            (ContactTask::Aftermath(result), _) => clerk.aftermath(result)?,
            (ContactTask::Enter { formation, place }, _) => clerk.enter(formation, place)?,
            // There was no choice, or nothing was chosen; or the umpire has parted them.
            (ContactTask::Stance(..) | ContactTask::Call(..) | ContactTask::Guns { .. } | ContactTask::Fight(_), _) => {
            }
        }
        Ok(())
    }
}
