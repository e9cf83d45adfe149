//! Applies answers to a position.

use std::sync::Arc;

use chrono::NaiveDate;

use super::{Answer, Position, StepRecord};
use crate::engine::battle::{Battle, Engagement, Fact, Outcome, Venue};
use crate::engine::campaign::{Clerk, Due, FightMode, Input, Order, RuleAsk, SideId, Viewer, War};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::{Fault, Remedy, Result, refuse};
use crate::engine::game::{Game, Need, Pair};
use crate::engine::opponent::{Commander, Luck, Watch};
use crate::engine::view::{Fighting, KeptTexts, Seat, SetAside, View, Waiting};

/// One step in the making. If it fails, the position is dropped with it.
pub struct Step {
    pub position: Position,
    pub record: StepRecord,
    pub luck: Luck,
    pub today: NaiveDate,
    /// Who gives its answers, and is shown its battles.
    pub viewer: Viewer,
    /// People's dice are rolled for them too, except at a real table.
    pub rolls_for_people: bool,
    /// At a real table, a question with one sensible answer is not asked.
    pub skips_plain_questions: bool,
    /// Cancelling it fails the step.
    pub watch: Arc<Watch>,
    /// Is shown a battle on screen, and the step's facts of it so far, before each of the computer's choices.
    pub onlooker: Option<Onlooker>,
    /// For a trial: each side's level on the map, in place of its seat's. Its battles still go by its seat.
    pub levels_on_the_map: Vec<Commander>,
}

type Onlooker = Box<dyn Fn(View, &[Fact]) + Send>;

pub(super) fn out_of_place(complaint: &str) -> Fault {
    Fault::new(complaint).with_remedy(Some(Remedy::AnswerTheQuestion))
}

impl Step {
    pub fn new(position: Position, luck: Luck, today: NaiveDate) -> Self {
        Self {
            position,
            record: StepRecord::default(),
            luck,
            today,
            viewer: Viewer::Umpire,
            rolls_for_people: false,
            skips_plain_questions: false,
            watch: Arc::default(),
            onlooker: None,
            levels_on_the_map: Vec::new(),
        }
    }

    pub fn view(&self) -> View {
        self.position.view(self.viewer)
    }

    pub fn answer(&mut self, answer: Answer) -> Result<()> {
        if !self.position.may_answer(self.viewer, answer) {
            return Err(out_of_place("That is for another side, or for the umpire, to answer."));
        }
        // Otherwise what is taken and what is refused would tell of the unseen.
        if let (Answer::Order(order), Viewer::Side(_), true) =
            (answer, self.viewer, self.position.situation().is_foggy())
        {
            self.view().check_order(order)?;
        }
        self.apply(answer)?;
        // A turn that the computer plays for everyone stops exactly where the next begins.
        if answer == Answer::ComputerTurn { Ok(()) } else { self.reply() }
    }

    /// The war's clerk, writing in this step's diary.
    pub fn clerk(&mut self) -> Clerk<'_> {
        let View { war, state, .. } = &mut self.position.whole;
        war.clerk(state, &mut self.record.diary)
    }

    /// Takes back a side's sealed orders, so that it can give them afresh.
    pub fn reopen_orders(&mut self, side: SideId) -> Result<()> {
        if self.position.sealed.sealed.contains(&side) {
            self.order(Order::Unseal(side))?;
        }
        self.position.whole.state.sealed.orders.retain(|given| given.0 != side);
        Ok(())
    }

    /// From here on it is played by other texts.
    pub fn amend(&mut self, war: War, texts: KeptTexts) {
        self.position.whole.war = Arc::new(war);
        self.position.whole.texts = texts;
    }

    /// Makes a single battle due, under the rules that are in force.
    pub fn arrange(&mut self, engagement: Engagement, seats: Pair<Seat>) -> Result<()> {
        if self.position.fighting().is_some() {
            refuse!("A battle is still being fought here. Finish it, or set it aside, before the next.");
        }
        Battle::new(self.position.rules().clone(), engagement.clone().into(), Venue::Board)?;
        let today = self.today;
        self.clerk().arrange(engagement, today)?;
        self.position.whole.seats = vec![seats.attacker, seats.defender];
        Ok(())
    }

    pub(super) fn apply(&mut self, answer: Answer) -> Result<()> {
        self.watching_the_turn(|step| step.carry_out(answer))
    }

    /// Keeps the state at the end of a turn, which may come in the middle of a step.
    pub fn watching_the_turn(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let turn = self.position.turn;
        let date = self.position.date;
        let ended = self.record.turn_ends.len();
        work(self)?;
        if self.position.turn != turn && self.record.turn_ends.len() == ended && !self.position.design().is_book() {
            self.record.end_turn(&self.position, turn, date);
        }
        Ok(())
    }

    fn carry_out(&mut self, answer: Answer) -> Result<()> {
        match answer {
            Answer::Die(face) => self.throw(self.die_wanted()?.showing(face)?),
            Answer::Roll => self.roll(),
            Answer::RollAll => self.roll_all(),
            Answer::Order(order) => self.order(order),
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
            Answer::Character { side, character } => {
                if self.position.design().is_book() || self.position.sides().all(|other| other != side) {
                    refuse!("Only a side in a campaign has a character.");
                }
                self.position.whole.state.set_character(side, character);
                Ok(())
            }
            Answer::Command { side, seat } => self.in_battle(|fighting, _, _| fighting.command(side, seat)),
            Answer::ComputerMove => self.computer_move(),
            Answer::ComputerDeploy => self.computer_deploy(),
            Answer::ComputerTurn => self.computer_turn(),
            Answer::StandIn(side) => self.stand_in(side),
            Answer::LesserChoices => self.lesser_choices(),
            Answer::UntilContact => self.until_contact(),
            Answer::Rematch { swap } => self.rematch(swap),
        }
    }

    fn with_fighting<T>(
        &mut self,
        work: impl FnOnce(&mut Fighting, &mut Vec<Fact>, &mut Luck) -> Result<T>,
    ) -> Result<T> {
        let facts = self.record.blows_of(self.position.next_battle());
        match &mut self.position.whole.fighting {
            Some(fighting) => work(fighting, facts, &mut self.luck),
            None => refuse!("No battle is being fought."),
        }
    }

    pub(super) fn in_battle<T>(
        &mut self,
        work: impl FnOnce(&mut Fighting, &mut Vec<Fact>, &mut Luck) -> Result<T>,
    ) -> Result<T> {
        if let Waiting::Form(_) = self.position.waiting() {
            refuse!("A result is being entered. Finish it, or go back to the battle.");
        }
        self.with_fighting(work)
    }

    fn die_wanted(&self) -> Result<Die> {
        match self.position.waiting() {
            Waiting::Campaign(due) if let Some(die) = due.die() => Ok(die),
            Waiting::Battle(_, Need::Throw(_, die)) => Ok(die),
            _ => Err(out_of_place("No die is wanted there.")),
        }
    }

    /// A handful of dice is rolled at once.
    fn roll(&mut self) -> Result<()> {
        loop {
            let has_more = match &self.position.fighting {
                Some(fighting) => fighting.has_more_in_hand(),
                None => matches!(self.position.due(), Due::Rule { asks: RuleAsk::Die { has_more: true, .. }, .. }),
            };
            let die = self.die_wanted()?;
            let face = self.luck.dice.throw(die);
            self.throw(face)?;
            if !has_more {
                return Ok(());
            }
        }
    }

    fn roll_all(&mut self) -> Result<()> {
        self.apply(Answer::Roll)?;
        while matches!(self.position.waiting(), Waiting::Campaign(due @ Due::Rule { .. }) if due.die().is_some()) {
            self.apply(Answer::Roll)?;
        }
        Ok(())
    }

    fn order(&mut self, order: Order) -> Result<()> {
        if self.position.fighting.is_some() && order.is_use() {
            refuse!("The battle has begun. That must wait until it is over.");
        } else if self.position.situation().allows(order).is_err() {
            self.view().check_order(order)?;
            // The reason is one that this viewer may not know.
            refuse!("That order cannot be obeyed.");
        }
        if order == Order::Later {
            self.set_aside();
        }
        self.clerk().answer(Input::Order(order))?;
        if let Order::Battle(_) = order {
            self.take_up();
        }
        Ok(())
    }

    fn set_aside(&mut self) {
        let whole = &mut self.position.whole;
        let rules = whole.design().is_book().then(|| (whole.texts.rules.clone(), whole.war.rules.clone()));
        let aside = SetAside {
            number: whole.next_battle(),
            rules,
            seats: whole.seats.clone(),
            fighting: whole.fighting.take(),
        };
        if aside.rules.is_some() || aside.fighting.is_some() {
            whole.set_aside.push(aside);
        }
    }

    /// The battle in hand goes on from where it was set aside, under its own rules.
    fn take_up(&mut self) {
        let whole = &mut self.position.whole;
        let number = whole.next_battle();
        let Some(SetAside { rules, seats, fighting, .. }) =
            whole.set_aside.extract_if(.., |aside| aside.number == number).next()
        else {
            return;
        };
        whole.fighting = fighting;
        if let Some((text, rules)) = rules {
            whole.seats = seats;
            whole.texts.rules = text;
            whole.war = Arc::new(War { rules, ..War::clone(&whole.war) });
        }
    }

    fn throw(&mut self, face: Face) -> Result<()> {
        let number = self.position.next_battle();
        match &mut self.position.whole.fighting {
            Some(Fighting { battle, state, .. }) => battle.throw(state, face, self.record.blows_of(number)),
            None => self.clerk().answer(Input::Die(face))?,
        }
        Ok(())
    }

    pub(super) fn fight(&mut self, mode: FightMode) -> Result<()> {
        let Some((engagement, seats)) = self.position.engagement().zip(self.position.seats_in_battle()) else {
            refuse!("No battle is due.")
        };

        if self.position.fighting().is_none() {
            let facts = self.record.blows_of(self.position.next_battle());
            self.position.whole.fighting =
                Some(Fighting::begin(self.position.rules_in_hand(), engagement, mode, seats, facts)?);
        } else if !matches!(mode, FightMode::Enter | FightMode::Resolve) {
            refuse!("This battle has begun. Undo to fight it another way.");
        }
        match mode {
            FightMode::Enter => self.position.whole.fighting.iter_mut().for_each(Fighting::open_form),
            FightMode::Resolve => {
                let watch = self.watch.clone();
                self.with_fighting(|fighting, facts, luck| fighting.finish(seats, luck, &watch, facts))?;
                self.accept()?;
            }
            FightMode::Rosters | FightMode::Assist | FightMode::Opponent | FightMode::Screen => {}
        }
        Ok(())
    }

    fn accept(&mut self) -> Result<()> {
        match self.position.fighting().and_then(|fighting| fighting.battle.outcome(&fighting.state)) {
            Some(outcome) => self.settle(outcome),
            None => refuse!("There is no finished battle to record."),
        }
    }

    fn settle(&mut self, outcome: Outcome) -> Result<()> {
        let mode = self.position.whole.fighting.take().map_or(FightMode::Enter, |fighting| fighting.mode);
        self.clerk().settle(outcome, mode)
    }

    fn go_back(&mut self) -> Result<()> {
        let is_resumed = self.position.log.resumed.is_some();
        let is_single_battle = self.position.due() == Due::Battle(None);
        match &mut self.position.whole.fighting {
            entered @ Some(Fighting { mode: FightMode::Enter, form: Some(_), .. }) => *entered = None,
            Some(Fighting { form: form @ Some(_), .. }) => *form = None,
            None if is_resumed => return self.order(Order::Later),
            None if is_single_battle => self.clerk().call_off_battle(),
            _ => refuse!("There is nothing to go back from. Use Undo."),
        }
        Ok(())
    }

    fn change_seat(&mut self, side: SideId, seat: Seat) -> Result<()> {
        match self.position.whole.seats.get_mut(side.index()) {
            Some(own) => *own = seat,
            None => refuse!("There is no such side."),
        }
        Ok(())
    }

    fn rematch(&mut self, swap: bool) -> Result<()> {
        let is_finished = self.position.fighting().is_none() && self.position.log.resumed.is_none();
        let last = self.position.log.battle.as_deref().filter(|_| is_finished);
        let Some(mut engagement) = last.cloned() else { refuse!("There is no finished single battle to fight again.") };
        // Where a scenario ties each army to its own end, it is the players who change places.
        if swap && engagement.terms.binds_sides() {
            self.position.whole.seats.reverse();
        } else if swap {
            engagement.forces = engagement.forces.swapped();
        }
        let today = self.today;
        self.clerk().arrange(engagement, today)
    }
}
