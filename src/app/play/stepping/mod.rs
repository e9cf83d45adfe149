//! Applies answers to a position.

mod computer;

use std::sync::Arc;

use chrono::NaiveDate;

use super::{Answer, Arrangement, Fighting, Position, Seat, Waiting};
use crate::engine::battle::{Battle, Engagement, Fact, Outcome, Venue};
use crate::engine::campaign::{Due, FightMode, LoggedGame, SideId};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Game, Need, Pair};
use crate::engine::opponent::{Luck, Prospects, Watch};
use crate::storage::store::StepRecord;

/// One step in the making. If it fails, the position is dropped with it.
pub struct Step {
    pub position: Position,
    pub record: StepRecord,
    pub luck: Luck,
    pub today: NaiveDate,
    /// People's dice are rolled for them too, except at a real table.
    pub rolls_for_people: bool,
    /// Cancelling it fails the step.
    pub watch: Arc<Watch>,
    /// Is shown a battle on screen, and the step's facts of it so far, before each of the computer's choices.
    pub onlooker: Option<Onlooker>,
    prospects: Prospects,
}

type Onlooker = Box<dyn Fn(&Position, &[Fact]) + Send>;

impl Step {
    pub fn new(position: Position, luck: Luck, today: NaiveDate) -> Self {
        let (record, watch, prospects) = Default::default();
        Self { position, record, luck, today, rolls_for_people: false, watch, onlooker: None, prospects }
    }

    pub fn answer(&mut self, answer: Answer) -> Result<()> {
        self.apply(answer)?;
        // A turn that the computer plays for everyone stops exactly where the next begins.
        if answer == Answer::ComputerTurn { Ok(()) } else { self.reply() }
    }

    pub fn arrange(&mut self, arrangement: Arrangement) -> Result<()> {
        if self.position.fighting.is_some() {
            refuse!("A battle is still being fought here. Finish it, or enter its result, before the next.");
        }
        let Arrangement { engagement, rules, seats } = arrangement;
        Battle::new(rules.set.clone(), engagement.clone().into(), Venue::Board)?;
        self.position.war.campaign.arrange(engagement, self.today)?;
        (self.position.setting.rules, self.position.setting.texts.rules) = (rules.set, rules.source.text);
        self.position.war.seats = vec![seats.attacker, seats.defender];
        Ok(())
    }

    pub fn log_game(&mut self, game: LoggedGame) -> Result<()> {
        self.position.war.campaign.log_game(game, &mut self.record.diary)
    }

    fn apply(&mut self, answer: Answer) -> Result<()> {
        self.watching_the_turn(|step| step.carry_out(answer))
    }

    /// Keeps the state at the end of a turn, which may come in the middle of a step.
    pub(super) fn watching_the_turn(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (turn, date, closed) =
            (self.position.ledger().turn, self.position.ledger().date, self.record.turn_ends.len());
        work(self)?;
        if self.position.ledger().turn != turn
            && self.record.turn_ends.len() == closed
            && !self.position.design().is_book()
        {
            self.record.turn_ends.push(self.position.turn_end(turn, date, self.record.diary.len())?);
        }
        Ok(())
    }

    fn carry_out(&mut self, answer: Answer) -> Result<()> {
        match answer {
            Answer::Die(face) => self.throw(self.die_wanted()?.showing(face)?),
            Answer::Roll => self.roll(),
            Answer::Order(order) => {
                let Position { setting, war, .. } = &mut self.position;
                war.campaign.order(setting.theatre(), order, &mut self.record.diary)
            }
            Answer::Fight(mode) => self.fight(mode),
            Answer::Choice(choice) => self.in_battle(|fighting, facts, _| fighting.choose(choice, facts)),
            Answer::Correct(correction) => self.in_battle(|fighting, facts, _| fighting.correct(correction, facts)),
            Answer::Report { unit, remains } => self.with_fighting(|fighting, _, _| fighting.report(unit, remains)),
            Answer::Result(result) => {
                let outcome = self.with_fighting(|fighting, facts, _| fighting.entered(result, facts))?;
                self.settle(outcome)
            }
            Answer::Score(score) => self.with_fighting(|fighting, _, _| fighting.score(score)),
            Answer::Back => self.go_back(),
            Answer::Accept => self.accept(),
            Answer::Seat { side, seat } => self.change_seat(side, seat),
            Answer::Command { side, seat } => self.in_battle(|fighting, _, _| {
                if fighting.mode != FightMode::Screen {
                    refuse!("The computer can command only in a battle on screen.");
                }
                fighting.seats[side] = seat;
                Ok(())
            }),
            Answer::ComputerMove => self.computer_move(),
            Answer::ComputerDeploy => self.computer_deploy(),
            Answer::ComputerTurn => self.computer_turn(),
            Answer::UntilContact => self.until_contact(),
            Answer::Rematch { swap } => self.rematch(swap),
        }
    }

    fn with_fighting<T>(
        &mut self,
        work: impl FnOnce(&mut Fighting, &mut Vec<Fact>, &mut Luck) -> Result<T>,
    ) -> Result<T> {
        let facts = self.record.blows_of(self.position.war.campaign.next_battle());
        match &mut self.position.fighting {
            Some(fighting) => work(fighting, facts, &mut self.luck),
            None => refuse!("No battle is being fought."),
        }
    }

    fn in_battle<T>(&mut self, work: impl FnOnce(&mut Fighting, &mut Vec<Fact>, &mut Luck) -> Result<T>) -> Result<T> {
        if let Waiting::Form(_) = self.position.waiting() {
            refuse!("A result is being entered. Finish it, or go back to the battle.");
        }
        self.with_fighting(work)
    }

    fn die_wanted(&self) -> Result<Die> {
        match self.position.waiting() {
            Waiting::Campaign(Due::Throw { die, .. } | Due::Draw(die)) | Waiting::Battle(_, Need::Throw(_, die)) => {
                Ok(die)
            }
            _ => refuse!("No die is wanted there. {}", self.position.prompt().text),
        }
    }

    /// A handful of dice is rolled at once.
    fn roll(&mut self) -> Result<()> {
        loop {
            let has_more = self.position.fighting.as_ref().is_some_and(Fighting::has_more_in_hand);
            let die = self.die_wanted()?;
            let face = self.luck.dice.throw(die);
            self.throw(face)?;
            if !has_more {
                return Ok(());
            }
        }
    }

    fn throw(&mut self, face: Face) -> Result<()> {
        let Position { setting, war, fighting } = &mut self.position;
        match fighting {
            Some(Fighting { battle, state, .. }) => {
                battle.throw(state, face, self.record.blows_of(war.campaign.next_battle()))
            }
            None => war.campaign.throw(setting.theatre(), face, &mut self.record.diary),
        }
        Ok(())
    }

    fn battle_seats(&self) -> Pair<Seat> {
        let sides = match self.position.due() {
            Due::Battle(Some(sides)) => sides,
            _ => Pair::new(SideId::at(0), SideId::at(1)),
        };
        Pair::each(|role| self.position.seat(sides[role]))
    }

    fn fight(&mut self, mode: FightMode) -> Result<()> {
        match (self.position.engagement(), &self.position.fighting, mode) {
            (None, ..) => refuse!("No battle is due."),
            (Some(engagement), None, _) => {
                let (seats, facts) =
                    (self.battle_seats(), self.record.blows_of(self.position.war.campaign.next_battle()));
                self.position.fighting = Some(Fighting::begin(self.position.rules(), engagement, mode, seats, facts)?);
            }
            (_, Some(_), FightMode::Assist | FightMode::Screen) => {
                refuse!("This battle has begun. Undo to fight it another way.")
            }
            (_, Some(_), FightMode::Enter | FightMode::Resolve) => {}
        }
        match mode {
            FightMode::Enter => self.position.fighting.iter_mut().for_each(Fighting::open_form),
            FightMode::Resolve => {
                let (seats, watch) = (self.battle_seats(), self.watch.clone());
                self.with_fighting(|fighting, facts, luck| fighting.finish(seats, luck, &watch, facts))?;
                self.accept()?;
            }
            FightMode::Assist | FightMode::Screen => {}
        }
        Ok(())
    }

    fn accept(&mut self) -> Result<()> {
        match self.position.fighting.as_ref().and_then(|fighting| fighting.battle.outcome(&fighting.state)) {
            Some(outcome) => self.settle(outcome),
            None => refuse!("There is no finished battle to record."),
        }
    }

    fn settle(&mut self, outcome: Outcome) -> Result<()> {
        let Position { setting, war, fighting } = &mut self.position;
        let mode = fighting.take().map_or(FightMode::Enter, |fighting| fighting.mode);
        war.campaign.settle(setting.theatre(), outcome, mode, &mut self.record.diary)
    }

    fn go_back(&mut self) -> Result<()> {
        match self.position.waiting() {
            Waiting::Form(fighting) if fighting.mode == FightMode::Enter => self.position.fighting = None,
            Waiting::Form(_) => self.position.fighting.iter_mut().for_each(|fighting| fighting.form = None),
            Waiting::Campaign(Due::Battle(None)) => self.position.war.campaign.call_off(),
            _ => refuse!("There is nothing to go back from. Use Undo."),
        }
        Ok(())
    }

    fn change_seat(&mut self, side: SideId, seat: Seat) -> Result<()> {
        match self.position.war.seats.get_mut(side.index()) {
            Some(own) => *own = seat,
            None => refuse!("There is no such side."),
        }
        Ok(())
    }

    fn rematch(&mut self, swap: bool) -> Result<()> {
        let campaign = &mut self.position.war.campaign;
        let Some(last) = campaign.last_arranged().filter(|_| self.position.fighting.is_none()).cloned() else {
            refuse!("There is no finished single battle to fight again.");
        };
        // Where a scenario ties each army to its own end, it is the players who change places.
        if swap && last.terms.binds_sides() {
            self.position.war.seats.reverse();
            return campaign.arrange(last, self.today);
        }
        let engagement = if swap { Engagement { forces: last.forces.swapped(), ..last } } else { last };
        campaign.arrange(engagement, self.today)
    }
}
