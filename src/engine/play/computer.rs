//! The computer's part in a step: its replies, and whatever it is told to play for people.

use super::step::out_of_place;
use super::{Answer, Position, Step};
use crate::engine::battle::{BattleState, Phase};
use crate::engine::campaign::{Due, FightMode, SideId, Viewer};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Need, Role};
use crate::engine::opponent::campaign_order;
use crate::engine::view::{Fighting, Waiting};

impl Step {
    /// Lets the computer play until a person is needed.
    pub fn reply(&mut self) -> Result<()> {
        while self.owes_reply() {
            self.computer_answer()?;
        }
        Ok(())
    }

    pub fn owes_reply(&self) -> bool {
        !self.position.is_unattended() && self.is_computers_go()
    }

    fn is_computers_go(&self) -> bool {
        let is_computer = |side: SideId| self.position.seat(side).is_computer();
        match self.position.waiting() {
            Waiting::Campaign(Due::Throw { side, .. }) => self.rolls_for_people || is_computer(side),
            Waiting::Campaign(Due::Draw(_)) => self.rolls_for_people,
            Waiting::Campaign(due) if due.orderer().is_some_and(is_computer) => true,
            Waiting::Campaign(Due::Battle(Some(sides))) => Role::BOTH.iter().all(|&role| is_computer(sides[role])),
            Waiting::Battle(fighting, Need::Throw(..))
                if self.rolls_for_people && fighting.mode == FightMode::Screen =>
            {
                true
            }
            Waiting::Battle(fighting, Need::Throw(side, _) | Need::Choice(side)) => fighting.seats[side].is_computer(),
            _ => false,
        }
    }

    /// Answers whatever is waiting, as the computer would.
    fn computer_answer(&mut self) -> Result<()> {
        if self.watch.is_cancelled() {
            refuse!("The computer was stopped. Nothing was changed.");
        }
        let answer = match self.position.waiting() {
            Waiting::Campaign(Due::Throw { .. } | Due::Draw(_)) | Waiting::Battle(_, Need::Throw(..)) => {
                Some(Answer::Roll)
            }
            Waiting::Campaign(Due::Battle(_)) | Waiting::Form(_) => Some(Answer::Fight(FightMode::Resolve)),
            Waiting::Campaign(
                Due::March { side, .. } | Due::Retreat { side, .. } | Due::Allot { side, .. } | Due::Recruit { side },
            ) => {
                let view = self.position.view(Viewer::Side(side));
                campaign_order(&view, &mut self.prospects, &mut self.luck.computer).map(Answer::Order)
            }
            Waiting::Battle(_, Need::Nothing) => Some(Answer::Accept),
            Waiting::Battle(fighting, _) => {
                if let Some(onlooker) = &self.onlooker {
                    onlooker(self.position.view(self.viewer), self.record.blows_of(self.position.next_battle()));
                }
                fighting.computer_choice(&mut self.luck.computer).map(Answer::Choice)
            }
            Waiting::Campaign(Due::Arrangement | Due::Over { .. }) => None,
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
