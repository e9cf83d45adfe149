//! The computer's part in a step: its replies, and whatever it is told to play for people.

use super::step::out_of_place;
use super::{Answer, Position, Step};
use crate::engine::battle::{BattleState, Choice, Phase};
use crate::engine::campaign::{Due, FightMode, Order, RuleAsk, SideId, Viewer};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Need;
use crate::engine::opponent::{best_use, campaign_order};
use crate::engine::view::{Fighting, Seat, Waiting};

fn is_between_computers(seats: crate::engine::game::Pair<Seat>) -> bool {
    seats.attacker.is_computer() && seats.defender.is_computer()
}

impl Step {
    /// Lets the computer play until a person is needed.
    pub fn reply(&mut self) -> Result<()> {
        while self.owes_reply() {
            match self.wanted_use(Seat::is_computer) {
                Some(order) => self.apply(Answer::Order(order))?,
                None => self.answer_what_is_asked()?,
            }
        }
        Ok(())
    }

    pub fn owes_reply(&self) -> bool {
        !self.position.is_unattended() && (self.is_computers_go() || self.wanted_use(Seat::is_computer).is_some())
    }

    /// Something that one of some sides would buy or play while another question is due. It judges by what it knows.
    fn wanted_use(&self, is_played: impl Fn(Seat) -> bool) -> Option<Order> {
        let position = &self.position;
        let now = position.situation();
        let users = if position.fighting.is_none() && now.notes_battles() { now.users() } else { Vec::new() };
        let is_unasked = |side| now.due().orderer() != Some(side);
        let mut users =
            users.into_iter().filter(|&side| is_played(position.seat(side)) && is_unasked(side) && now.can_use(side));
        users.find_map(|side| best_use(position.view(Viewer::Side(side)).situation(), side, now.uses(side)))
    }

    /// The place in the list of a waiting battle that no person has a part in.
    fn computers_own_battle(&self) -> Option<usize> {
        let mut waiting = self.position.unfought();
        waiting.find(|(_, clash)| is_between_computers(self.position.seats_in(clash))).map(|(index, _)| index)
    }

    fn plain_choice(&self) -> Option<Choice> {
        self.position.fighting().filter(|_| self.skips_plain_questions)?.plain_choice()
    }

    fn is_computers_go(&self) -> bool {
        let is_computer = |side: SideId| self.position.seat(side).is_computer();
        match self.position.waiting() {
            Waiting::Campaign(due) if due.die().is_some() => {
                self.rolls_for_people || due.thrower().is_some_and(is_computer)
            }
            Waiting::Campaign(due) if due.orderer().is_some_and(is_computer) => true,
            Waiting::Campaign(Due::Battle(Some(_))) => {
                self.position.seats_in_battle().is_some_and(is_between_computers)
            }
            Waiting::Campaign(Due::Battles) => self.computers_own_battle().is_some(),
            Waiting::Battle(fighting, Need::Throw(..))
                if self.rolls_for_people && fighting.mode == FightMode::Screen =>
            {
                true
            }
            Waiting::Battle(fighting, _) => fighting.is_computers_go() || self.plain_choice().is_some(),
            _ => false,
        }
    }

    pub fn lesser_choices(&mut self) -> Result<()> {
        if !self.position.has_lesser_choice_due() {
            return Err(out_of_place("That is not for the computer to settle."));
        }
        while self.position.has_lesser_choice_due() {
            self.answer_what_is_asked()?;
        }
        Ok(())
    }

    pub fn stand_in(&mut self, side: SideId) -> Result<()> {
        let turn = self.position.turn;
        let is_asked = |position: &Position| {
            let due = position.due();
            position.fighting.is_none()
                && (position.situation().is_taking_orders(side) || due.orderer().or(due.thrower()) == Some(side))
        };
        if !is_asked(&self.position) {
            refuse!("Nothing is awaited from {} just now.", self.position[side].name);
        }
        while self.position.turn == turn && is_asked(&self.position) {
            if self.position.is_at_the_desk() {
                let order = self.order_of(side).unwrap_or(Order::Seal(side));
                self.apply(Answer::Order(order))?;
            } else {
                self.answer_what_is_asked()?;
            }
        }
        Ok(())
    }

    /// What the computer would order for a side. If something unseen forbids that, it does the least that it can.
    fn order_of(&mut self, side: SideId) -> Option<Order> {
        let view = self.position.view(Viewer::Side(side));
        let now = self.position.situation();
        let level = self.levels_on_the_map.get(side.index()).copied().unwrap_or(self.position.seat(side).commander());
        let wanted = campaign_order(&view, side, level, &self.watch, &mut self.luck.computer);
        let others = || {
            view.orders()
                .into_iter()
                .rev()
                .chain(now.orders())
                .find(|&order| !order.is_use() && now.allows(order).is_ok())
        };
        wanted.filter(|&order| now.allows(order).is_ok()).or_else(others)
    }

    /// Does the next thing for whichever side's go it is, as the computer would.
    fn computer_answer(&mut self) -> Result<()> {
        match self.wanted_use(|_| true) {
            Some(order) => self.apply(Answer::Order(order)),
            None => self.answer_what_is_asked(),
        }
    }

    fn answer_what_is_asked(&mut self) -> Result<()> {
        if self.watch.is_cancelled() {
            refuse!("The computer was stopped. Nothing was changed.");
        }
        let answer = match self.position.waiting() {
            Waiting::Campaign(
                Due::Throw { .. } | Due::Draw(_) | Due::Rule { asks: RuleAsk::Die { .. } | RuleAsk::Card(_), .. },
            )
            | Waiting::Battle(_, Need::Throw(..)) => Some(Answer::Roll),
            // It is nobody's to weigh.
            Waiting::Campaign(Due::Rule { side: None, .. }) => {
                let orders = self.position.orders();
                let halt = orders.iter().copied().find(|&order| order == Order::Halt);
                halt.or_else(|| self.luck.computer.pick(&orders)).map(Answer::Order)
            }
            Waiting::Campaign(Due::Battles) => {
                let index = self.computers_own_battle().or(self.position.unfought().next().map(|(index, _)| index));
                self.apply(Answer::Order(Order::Battle(index.unwrap_or(0) as u32 + 1)))?;
                Some(Answer::Fight(FightMode::Resolve))
            }
            Waiting::Campaign(Due::Battle(_)) | Waiting::Form(_) => Some(Answer::Fight(FightMode::Resolve)),
            Waiting::Campaign(
                Due::March { side, .. }
                | Due::Rule { side: Some(side), .. }
                | Due::Retreat { side, .. }
                | Due::Allot { side, .. }
                | Due::Recruit { side }
                | Due::Stance { side, .. }
                | Due::Attack { side },
            ) => self.order_of(side).map(Answer::Order),
            Waiting::Battle(_, Need::Nothing) => Some(Answer::Accept),
            Waiting::Battle(fighting, _)
                if !fighting.is_computers_go()
                    && let Some(plain) = self.plain_choice() =>
            {
                Some(Answer::Choice(plain))
            }
            Waiting::Battle(fighting, _) => {
                if let Some(onlooker) = &self.onlooker {
                    onlooker(self.position.view(self.viewer), self.record.blows_of(self.position.next_battle()));
                }
                fighting.computer_choice(&mut self.luck.computer).map(Answer::Choice)
            }
            Waiting::Campaign(Due::Others(_) | Due::Arrangement | Due::Over { .. }) => None,
        };
        match answer {
            Some(answer) => self.apply(answer),
            None => Err(out_of_place("There is nothing here for the computer to play.")),
        }
    }

    pub fn computer_move(&mut self) -> Result<()> {
        self.in_battle(|_, _, _| Ok(()))?;
        loop {
            self.computer_answer()?;
            let Some(Fighting { state, .. }) = &self.position.fighting else { return Ok(()) };
            let is_between_moves = match state.phase {
                Phase::Fight(fight) => {
                    !fight.combat.has_begun() && self.record.blows.iter().any(|(_, facts)| !facts.is_empty())
                }
                Phase::Deploy { unit, .. } => unit.is_none(),
                Phase::Pick | Phase::Over(_) => true,
                _ => false,
            };
            if is_between_moves {
                return Ok(());
            }
        }
    }

    pub fn computer_deploy(&mut self) -> Result<()> {
        let deploying = |position: &Position| match position.waiting() {
            Waiting::Battle(Fighting { state: BattleState { phase: Phase::Deploy { side, .. }, .. }, .. }, _) => {
                Some(*side)
            }
            _ => None,
        };
        let Some(side) = deploying(&self.position) else { refuse!("Nobody is deploying just now.") };
        while deploying(&self.position) == Some(side) {
            self.computer_answer()?;
        }
        Ok(())
    }

    pub fn until_contact(&mut self) -> Result<()> {
        if !self.position.is_quiet() {
            return Err(out_of_place("The quiet turns are over."));
        }
        while self.position.is_quiet() {
            self.computer_answer()?;
        }
        Ok(())
    }

    pub fn computer_turn(&mut self) -> Result<()> {
        let turn = self.position.turn;
        if self.position.fighting.is_some() {
            self.fight(FightMode::Resolve)?;
        } else {
            self.computer_answer()?;
        }
        while self.position.turn == turn && self.position.has_more_to_play() {
            self.computer_answer()?;
        }
        Ok(())
    }
}
