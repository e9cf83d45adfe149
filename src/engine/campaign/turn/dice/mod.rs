//! A turn of dice: a throw for who goes first, and each side's throw for its marches.

mod state;

pub use state::DiceTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::theatre::{MarchTask, one_march_each};
use crate::engine::campaign::{
    Due, Event, FormationId, FormationKind, Input, Mechanism, Moves, Order, PlaceId, SideId, Situation, Status, Throw,
    Turn,
};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::Result;

pub struct MovesByDice;

impl Mechanism for MovesByDice {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::TurnStart {
            plan.push(Task::Dice(DiceTask::ForgetThrows));
        } else if moment == Moment::Moves {
            plan.extend(now.state.sides_at_war().next().map(|first| Task::Dice(DiceTask::Initiative(first))));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        one_march_each(order, now)
    }
}

impl Work for DiceTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let (side, purpose) = match *self {
            DiceTask::Initiative(side) => (side, Throw::Initiative { again: !now.state.initiative[side].is_empty() }),
            DiceTask::Allowance(side) => (side, Throw::Moves { halved: halves_moves(now, side) }),
            DiceTask::ForgetThrows | DiceTask::Part(_) => return None,
        };
        Some(Due::Throw { side, die: Die::D6, purpose })
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        let Some(map) = now.map().filter(|_| can_be_rearranged(now)) else { return };
        for (formation, ..) in now.state.in_field() {
            orders.extend(map.places().map(|(to, _)| Order::Station { formation, to }));
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let (Order::Station { formation, to }, Some(map), true) = (order, now.map(), can_be_rearranged(now)) else {
            return Err(Refusal::NotNow);
        };
        match now.state[formation].kind {
            FormationKind::Army if map.place(to).side == Some(now.state[formation].side) => Ok(()),
            FormationKind::Army => Err(Refusal::StartsOnItsOwnGround(formation)),
            _ => Err(Refusal::StartsWhereItIs(formation)),
        }
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            (DiceTask::ForgetThrows, Input::None) => clerk.state.initiative.0.iter_mut().for_each(Vec::clear),
            (DiceTask::Initiative(side), Input::Die(face)) => throw_initiative(clerk, side, face),
            (DiceTask::Initiative(_), Input::Order(Order::Station { formation, to })) => {
                station(clerk, formation, to)?;
                clerk.plan([Task::Dice(*self)]);
            }
            (DiceTask::Part(side), Input::None) => {
                if clerk.state.count_in_field(side) > 0 {
                    clerk.plan([Task::Dice(DiceTask::Allowance(side))]);
                } else if clerk.now().can_use(side) {
                    clerk.plan([Task::March(MarchTask::GoOn(side))]);
                }
            }
            (DiceTask::Allowance(side), Input::Die(face)) => throw_allowance(clerk, side, face),
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

/// Formations on linked places may be rearranged until every side has thrown its first die.
pub fn can_be_rearranged(now: Situation) -> bool {
    let state = now.state;
    state.turn == Turn(1)
        && matches!(state.agenda.last(), Some(Task::Dice(DiceTask::Initiative(_))))
        && state.initiative.0.iter().any(Vec::is_empty)
        && now.map().is_some_and(|map| map.squares.is_none())
}

/// If there is no room, a friend changes places with it.
fn station(clerk: &mut Clerk, formation: FormationId, to: PlaceId) -> Result<()> {
    let from = clerk.place_of(formation)?;
    let side = clerk.state[formation].side;
    let displaced =
        clerk.state.armies_at(side, to).next().filter(|_| !clerk.now().has_room(side, to)).map(|friend| (friend, from));
    for (id, place) in [(formation, to)].into_iter().chain(displaced) {
        clerk.state[id].status = Status::At(place);
        clerk.note(Event::Stationed { formation: clerk.named(id), to: clerk.named_place(place)? });
    }
    Ok(())
}

fn throw_initiative(clerk: &mut Clerk, side: SideId, face: Face) {
    clerk.state.initiative[side].push(face);
    let throws = &clerk.state.initiative;
    let at_war: Vec<SideId> = clerk.state.sides_at_war().collect();
    let sides = at_war.iter().copied();
    // A side throws while its dice so far could not be told from another's.
    let is_tied = |&side: &SideId| sides.clone().any(|other| other != side && throws[other].starts_with(&throws[side]));
    if let Some(next) = sides.clone().filter(is_tied).min_by_key(|&side| throws[side].len()) {
        clerk.plan([Task::Dice(DiceTask::Initiative(next))]);
        return;
    }
    let mut order: Vec<SideId> = sides.collect();
    order.sort_by_key(|&side| std::cmp::Reverse(&throws[side]));
    let faces = order.iter().filter_map(|&side| throws[side].last().copied()).collect();
    clerk.note(Event::Initiative { first: clerk.named_side(order[0]), faces });
    match clerk.design().is_contest() {
        true => clerk.plan([clerk.now().attack_by(Some(order[0]))]),
        false => clerk.plan(order.into_iter().map(|side| Task::Dice(DiceTask::Part(side)))),
    }
}

fn halves_moves(now: Situation, side: SideId) -> bool {
    let formations = now.state.count_in_field(side);
    now.map().is_some_and(|map| matches!(map.moves, Moves::Dice { halve_up_to } if formations <= halve_up_to))
}

fn throw_allowance(clerk: &mut Clerk, side: SideId, face: Face) {
    let thrown = if halves_moves(clerk.now(), side) { face.0 / 2 } else { face.0 };
    let moves = clerk.state.marches.adjusted(side, thrown);
    clerk.state.marches.left = moves;
    clerk.note(Event::Allowance { side: clerk.named_side(side), face, moves });
    clerk.plan([Task::March(MarchTask::GoOn(side))]);
}
