//! A race along one track, with ladders, snakes and battles on the way.

mod state;

pub use state::{TrackState, TrackTask};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::design::Leap;
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Due, Ending, Event, FormationId, Input, Mechanism, Order, SentenceTask, SideId, Situation, Throw, TrackDesign,
    WarState,
};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::Result;
use crate::engine::game::Pair;
use crate::engine::text::as_sentence;

pub struct Race;

impl Mechanism for Race {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Moves {
            let part = |side| {
                if now.must_wait(side) {
                    SentenceTask::Wait(Some(side)).into()
                } else {
                    Task::Track(TrackTask::Throw(side))
                }
            };
            plan.extend(now.state.sides().map(part));
            plan.push(Task::Track(TrackTask::WatchTheTime));
        }
    }
}

fn army(state: &WarState, side: SideId) -> Vec<FormationId> {
    state.formations().filter(|(_, one)| one.side == side && one.is_active()).map(|(id, _)| id).collect()
}

fn sides_meeting(state: &WarState, attacker: SideId) -> Option<Pair<SideId>> {
    Some(Pair::new(attacker, state.relations.enemies_of(attacker).next()?))
}

impl Work for TrackTask {
    fn question(&self, now: Situation) -> Option<Due> {
        match *self {
            TrackTask::Throw(side) => Some(Due::Throw { side, die: Die::D6, purpose: Throw::Race }),
            TrackTask::Battle { attacker, .. } => Some(Due::Battle(Some(sides_meeting(now.state, attacker)?))),
            TrackTask::Recruit(side) => Some(Due::Recruit { side }),
            TrackTask::Aftermath { .. } | TrackTask::WatchTheTime => None,
        }
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        orders.extend((0..now.state.track.recruits.len()).map(Order::Recruit));
    }

    fn users(&self, now: Situation) -> Vec<SideId> {
        match *self {
            TrackTask::Throw(side) => vec![side],
            TrackTask::Battle { attacker, .. } => {
                sides_meeting(now.state, attacker).map(|sides| vec![sides.attacker, sides.defender]).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        match (self, order) {
            (TrackTask::Recruit(_), Order::Recruit(index)) if index < now.state.track.recruits.len() => Ok(()),
            _ => Err(Refusal::NotNow),
        }
    }

    fn muster(&self, now: Situation) -> Option<Muster> {
        let TrackTask::Battle { meeting, attacker } = *self else { return None };
        let sides = sides_meeting(now.state, attacker)?;
        let (_, design) = now.design().track()?.meetings().nth(meeting)?;
        Muster::at_meeting(now, meeting, design, Pair::each(|role| army(now.state, sides[role])))
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let Some(track) = clerk.design().track() else { return self.cannot_use(input) };
        let last_battle = |attacker| Task::Track(TrackTask::Battle { meeting: track.battles.len(), attacker });
        match (*self, input) {
            (TrackTask::Throw(side), Input::Die(face)) => advance(clerk, track, side, Some(face)),
            (TrackTask::Battle { meeting, attacker }, Input::Battle(result)) => {
                let winner = result.winner().zip(sides_meeting(clerk.state, attacker)).map(|(role, sides)| sides[role]);
                clerk.plan([Task::Track(TrackTask::Aftermath { meeting, winner })]);
            }
            (TrackTask::Aftermath { meeting, winner }, Input::None) => after_battle(clerk, track, meeting, winner),
            (TrackTask::Recruit(side), Input::Order(Order::Recruit(index))) => {
                let Some(&formation) = army(clerk.state, side).first() else { return self.cannot_use(input) };
                clerk.join(formation, clerk.state.track.recruits[index].clone())?;
                clerk.plan([last_battle(side)]);
            }
            (TrackTask::WatchTheTime, Input::None) => {
                let leader = clerk.state.sides().rev().max_by_key(|&side| clerk.state.track.square(side));
                let is_time = clerk.now().is_last_turn() && clerk.design().victory.most.is_none();
                clerk.plan(leader.filter(|_| is_time).map(last_battle));
            }
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

/// With no die it is the move of a battle's winner. A move stops at the first battle square not yet fought over.
fn advance(clerk: &mut Clerk, track: &TrackDesign, side: SideId, face: Option<Face>) {
    let from = clerk.state.track.square(side);
    let squares = face.map_or(track.winner_goes_on, |face| clerk.state.marches.adjusted(side, face.0));
    let furthest = (from + u16::from(squares)).min(track.squares);
    let is_fought_over = |square: u16| clerk.state.track.fought.iter().any(|(fought, _)| *fought == square);
    let is_in_the_way = |square: u16| square > from && square <= furthest && !is_fought_over(square);
    let in_the_way = track.battles.iter().enumerate().filter(|(_, one)| is_in_the_way(one.square));
    let battle = in_the_way.min_by_key(|(_, one)| one.square);
    let square = battle.map_or(furthest, |(_, one)| one.square);
    clerk.note(Event::Advanced { side: clerk.named_side(side), face, from, square });
    let leap = track.leaps.iter().find(|leap| leap.from == square);
    clerk.state.track.squares[side] = leap.map_or(square, |leap| leap.to);
    if let Some(Leap { story, to, .. }) = leap {
        let way = if *to > square { "on" } else { "back" };
        let story = if story.trim().is_empty() {
            String::new()
        } else {
            as_sentence(&story.replace("{side}", &clerk.war[side].name))
        };
        clerk.tell(&format!("{story} It went {way} to square {to}."), None);
    }
    if let Some((meeting, _)) = battle {
        clerk.plan([Task::Track(TrackTask::Battle { meeting, attacker: side })]);
    } else if square == track.squares {
        clerk.plan([Task::Track(TrackTask::Recruit(side))]);
    }
    if let Some(&formation) = army(clerk.state, side).first().filter(|_| square != from) {
        clerk.announce(Moment::Entered { formation, place: None });
    }
}

fn after_battle(clerk: &mut Clerk, track: &TrackDesign, meeting: usize, winner: Option<SideId>) {
    let is_anyone_gone = clerk.state.sides().any(|side| army(clerk.state, side).is_empty());
    let Some(battle) = track.battles.get(meeting).filter(|_| !is_anyone_gone) else {
        let story = match winner {
            Some(side) => format!("That battle decided it: {} had won the war.", clerk.war[side].name),
            None => "The last battle settled nothing, and the war was drawn.".to_owned(),
        };
        clerk.end(winner, Ending::Told(story));
        return;
    };
    clerk.state.track.fought.push((battle.square, winner));
    if let Some(side) = winner.filter(|_| track.winner_goes_on > 0) {
        advance(clerk, track, side, None);
    }
}
