//! A pursuit played on a war's map, a move for each side to a turn.

mod game;
mod state;

use smallvec::SmallVec;

pub use game::Bound;
pub use state::PursuitTask;

use self::game::{Chase, Pursuit};
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::theatre::MarchTask;
use crate::engine::campaign::{Due, Ending, Event, Input, Mechanism, Moves, Order, PlaceId, SideId, Situation, Status};
use crate::engine::fault::Result;
use crate::engine::game::{Decisive, Game, Need, Unrecorded};

pub struct MovesInPursuit;

impl<'a> Situation<'a> {
    /// The game that the pieces on the map stand for.
    pub fn pursuit(self, to_move: SideId) -> Option<(Pursuit<'a>, Chase)> {
        let map = self.map()?;
        let Moves::Pursuit(rules) = &map.moves else { return None };
        let places_of = |side| self.state.in_field().filter(move |(_, piece, _)| piece.side == side).map(|(.., at)| at);
        let mut hounds: SmallVec<[PlaceId; 3]> = places_of(rules.hounds).collect();
        hounds.sort_unstable();
        let chase = Chase { hounds, hare: places_of(rules.hare).next()?, stalls: self.state.stalls, to_move };
        Some((Pursuit { map, rules }, chase))
    }
}

impl Mechanism for MovesInPursuit {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Moves
            && let Some((pursuit, _)) = now.pursuit(SideId::default())
        {
            let first = pursuit.rules.first;
            plan.extend([first, pursuit.other(first)].map(|side| Task::Pursuit(PursuitTask::Move(side))));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let Order::March { formation, to } = order else { return Err(Refusal::PieceMustMove) };
        let piece = &now.state[formation];
        match now.pursuit(piece.side).zip(piece.place()) {
            Some(((pursuit, _), from)) if pursuit.is_backwards(piece.side, Bound { from, to }) => {
                Err(Refusal::HoundNeverGoesWest)
            }
            _ => Ok(()),
        }
    }
}

impl Work for PursuitTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let PursuitTask::Move(side) = *self;
        let (pursuit, chase) = now.pursuit(side)?;
        (pursuit.need(&chase) != Need::Nothing).then_some(Due::March { side, moves_left: 1 })
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        let PursuitTask::Move(side) = *self;
        MarchTask::Orders(side).candidates(now, orders);
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let PursuitTask::Move(side) = *self;
        MarchTask::Orders(side).accepts(order, now)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let PursuitTask::Move(side) = *self;
        let before = clerk.state.clone();
        let Some((pursuit, mut chase)) = clerk.war.at(&before).pursuit(side) else { return self.cannot_use(input) };
        if let Input::Order(Order::March { formation, to }) = input {
            let from = clerk.place_of(formation)?;
            pursuit.choose(&mut chase, Bound { from, to }, &mut Unrecorded);
            clerk.state.stalls = chase.stalls;
            clerk.state[formation].status = Status::At(to);
            clerk.state[formation].has_marched = true;
            clerk.note(Event::Marched {
                formation: clerk.named(formation),
                from: clerk.named_place(from)?,
                to: clerk.named_place(to)?,
            });
        }
        let Some(winner) = pursuit.winner(&chase) else { return Ok(()) };
        let story = match input {
            // The umpire has put the pieces so.
            Input::None => format!("That left the game to {}.", clerk.war[winner].name),
            _ if winner == pursuit.rules.hounds => "The hare had nowhere left to run, and the hounds had won.".into(),
            _ if chase.hare == pursuit.rules.goal => "The hare had slipped through the pack, and was home.".into(),
            _ => "The hounds could get no further, and the hare had won.".into(),
        };
        clerk.end(Some(winner), Ending::Told(story));
        Ok(())
    }
}
