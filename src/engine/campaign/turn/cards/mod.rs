//! A turn of cards: each lets one side move so many squares, and then attack.

mod card;
mod state;

pub use card::PackCard;
pub use state::{CardState, CardTask};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::theatre::MarchTask;
use crate::engine::campaign::{CardRules, Due, Event, Input, Mechanism, Moves, Order, Situation};
use crate::engine::dice::Die;
use crate::engine::fault::Result;

pub struct MovesByCards;

impl Mechanism for MovesByCards {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        match moment {
            Moment::Moves => plan.extend([CardTask::NewHand, CardTask::Draw].map(Task::Cards)),
            Moment::SetOut { formation, to } if now.looks_like_attack(formation, to) => {
                plan.push(Task::Cards(CardTask::Attack(formation)))
            }
            _ => {}
        }
    }

    /// An attack is free to a formation that has moved.
    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let Order::March { formation, to } = order else { return Ok(()) };
        let cards = &now.state.cards;
        let has_marched = now.state[formation].has_marched;
        match now.looks_like_attack(formation, to) {
            true if cards.attackers.contains(&formation) => Err(Refusal::HasAttackedOnThisCard(formation)),
            true if has_marched => Ok(()),
            false if !cards.attackers.is_empty() => Err(Refusal::MovesEndedByAttack),
            false if cards.is_one_each && has_marched => Err(Refusal::HasHadItsSquare(formation)),
            _ if now.state.marches.left == 0 => Err(Refusal::NoSquaresLeft),
            _ => Ok(()),
        }
    }
}

impl Work for CardTask {
    fn question(&self, now: Situation) -> Option<Due> {
        (*self == CardTask::Draw).then(|| Due::Draw(Die(now.state.cards.left().count() as u8)))
    }

    /// A player's own pack may have been shuffled, so he can insist on a card that is out. That is never offered.
    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        match (self, order) {
            (CardTask::Draw, Order::Choose(index)) if now.state.cards.already_drawn(index).is_some() => Ok(()),
            _ => Err(Refusal::NotNow),
        }
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let Moves::Cards(rules) = &clerk.map()?.moves else { return self.cannot_use(input) };
        let state = &mut *clerk.state;
        match (*self, input) {
            (CardTask::NewHand, Input::None) => {
                state.cards.hand.clear();
                state.cards.attackers.clear();
                state.cards.to_draw = rules.cards_on(state.date);
            }
            (CardTask::Draw, Input::Die(face)) => match state.cards.draw(face) {
                Some(card) => turn_up(clerk, rules, card),
                None => return self.cannot_use(input),
            },
            (CardTask::Draw, Input::Order(Order::Choose(index))) => {
                let Some(card) = state.cards.already_drawn(index) else { return self.cannot_use(input) };
                state.cards.hand.push(card);
                turn_up(clerk, rules, card)
            }
            (CardTask::Play { side, squares }, Input::None) => {
                let allowance = squares.unwrap_or(state.movers(side).count().min(255) as u8);
                state.marches.left = state.marches.adjusted(side, allowance);
                state.cards.is_one_each = squares.is_none();
                clerk.plan([Task::March(MarchTask::GoOn(side))]);
            }
            (CardTask::Attack(formation), Input::None) => state.cards.attackers.push(formation),
            (CardTask::EndCard, Input::None) => {
                state.cards.attackers.clear();
                for formation in &mut state.formations {
                    formation.has_marched = false;
                }
                if state.cards.hand.len() < state.cards.to_draw.into() {
                    clerk.plan([Task::Cards(CardTask::Draw)]);
                }
            }
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

fn turn_up(clerk: &mut Clerk, rules: &CardRules, card: PackCard) {
    let side = rules.side_of(card);
    let to_ignore = &mut clerk.state.cards.to_ignore[side];
    let is_ignored = *to_ignore > 0;
    *to_ignore = to_ignore.saturating_sub(1);
    clerk.note(Event::Drew { side: clerk.named_side(side), card, is_ignored });
    let use_of_it = match card {
        _ if is_ignored => None,
        PackCard::Joker { .. } => Some(Task::announce(Moment::Joker(side))),
        PackCard::Plain(card) => Some(Task::Cards(CardTask::Play { side, squares: rules.allowance(card) })),
    };
    clerk.plan(use_of_it.into_iter().chain([Task::Cards(CardTask::EndCard)]));
}
