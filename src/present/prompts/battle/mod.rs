//! The questions of a battle and their answers, in words. On the command line a unit goes by its number, from 1.

mod announcements;
mod by_hand;
mod offers;
mod questions;

use super::Offer;
use super::prompt::{Prompt, die_offers, mode_offer, offer, seat_offers};
use crate::engine::battle::{Choice, Correction, Phase, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::campaign::FightMode;
use crate::engine::game::{Game, Need, Pair, Role};
use crate::engine::play::Answer;
use crate::engine::text::slug;
use crate::engine::view::Fighting;
use crate::present::prose::unit_name;

fn number(unit: UnitIx) -> u16 {
    unit.0 + 1
}

impl Fighting {
    pub fn prompt(&self, need: Need) -> Prompt {
        let options = match need {
            Need::Throw(..) if matches!(self.state.phase, Phase::Draw { .. }) => self.lot_offers(),
            Need::Throw(_, die) => die_offers(die),
            Need::Choice(_) => self.choice_offers(),
            Need::Nothing => vec![offer("accept", "Record the result", Answer::Accept)],
        };
        let (title, text) = self.question();
        let mut also = vec![mode_offer(FightMode::Enter)];
        if need != Need::Nothing {
            also.extend(self.exits());
            let is_deploying = matches!(self.state.phase, Phase::Deploy { .. });
            also.extend(is_deploying.then(|| offer("deploy", "Deploy the rest for me", Answer::ComputerDeploy)));
            also.extend(if self.mode.keeps_the_books() { self.corrections() } else { Vec::new() });
            also.extend(self.commands());
        }
        Prompt { also, ..Prompt::new(title, text, options) }
    }

    /// A counter's name, as far as the player who is looking may know it.
    pub fn name(&self, unit: UnitIx) -> String {
        match self.guise(unit).zip(self.state[unit].at) {
            Some((guise, area)) => format!("the {} counter in {}", guise.name().to_lowercase(), self.area_name(area)),
            None => unit_name(&self.battle.engagement, unit),
        }
    }

    pub(super) fn side_name(&self, side: Role) -> &str {
        &self.battle.engagement.forces[side].banner.name
    }

    fn area_name(&self, area: Area) -> String {
        self.battle.engagement.area_name(&self.battle.board, area)
    }

    fn area_id(&self, area: Area) -> String {
        slug(self.area_name(area).rsplit(' ').next().unwrap_or_default())
    }

    /// The ways to end a battle early, other than entering its result.
    fn exits(&self) -> Vec<Offer> {
        let withdraw = |id: &str, label: String, sides| {
            offer(format!("withdraw:{id}"), label, Answer::Correct(Correction::Withdraw(sides)))
        };
        let alone = |side: Role| {
            withdraw(side.id(), format!("Withdraw {}", self.side_name(side)), Pair::each(|role| role == side))
        };
        let withdrawals = [
            alone(Role::Attacker),
            alone(Role::Defender),
            withdraw("both", "Withdraw both".to_owned(), Pair::new(true, true)),
        ];
        let finish = Offer { label: "Let the computer finish it".to_owned(), ..mode_offer(FightMode::Resolve) };
        [finish].into_iter().chain(withdrawals.into_iter().filter(|_| !self.state.phase.is_half_thrown())).collect()
    }

    fn commands(&self) -> Vec<Offer> {
        let changes = |side: Role| {
            seat_offers(side.id(), self.side_name(side), self.seats[side], |seat| Answer::Command { side, seat })
        };
        let step = (!self.mode.keeps_the_books()).then(|| offer("step", "Play one move", Answer::ComputerMove));
        Role::BOTH.into_iter().filter(|&side| self.can_be_commanded(side)).flat_map(changes).chain(step).collect()
    }

    /// `among:5:6`: the computer's pick of those targets, for the unit in hand.
    pub fn pick_among(&self, numbers: &str) -> Option<Choice> {
        let is_named = |target: UnitIx| numbers.split(':').any(|named| named == number(target).to_string());
        let unit = self.unit_in_hand().filter(|_| self.battle.venue() == Venue::Table)?;
        self.plan_among(unit, is_named)?.choices.last().copied()
    }

    fn choice_offers(&self) -> Vec<Offer> {
        let mut offers: Vec<Offer> =
            self.battle.legal(&self.state).into_iter().map(|choice| self.choice_offer(choice)).collect();
        // The enemy's list order would tell a blank from a real unit.
        let is_veiled = |offer: &Offer| match offer.answer {
            Answer::Choice(Choice::Fire(unit) | Choice::Attack(unit)) => self.guise(unit).is_some(),
            _ => false,
        };
        offers.sort_by_cached_key(|offer| is_veiled(offer).then(|| offer.id.clone()));
        offers
    }
}
