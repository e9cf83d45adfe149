//! Answers applied to a battle in progress.

use std::sync::Arc;

use crate::engine::battle::{
    Battle, BattleResult, Cause, Choice, Correction, Engagement, Fact, Outcome, Phase, Remains, UnitIx, Venue, Verdict,
};
use crate::engine::campaign::FightMode;
use crate::engine::combat::{CombatStage, Morale};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Game, Need, Pair, Role, Unrecorded};
use crate::engine::opponent::{Luck, Watch, fight_out, table_choice};
use crate::engine::rules::RuleSet;
use crate::engine::view::{Fighting, ResultForm, Seat};

impl Fighting {
    pub fn begin(
        rules: &Arc<RuleSet>,
        engagement: Arc<Engagement>,
        mode: FightMode,
        seats: Pair<Seat>,
        facts: &mut Vec<Fact>,
    ) -> Result<Self> {
        if matches!(mode, FightMode::Screen | FightMode::Opponent) && !rules.has_board() {
            refuse!("{} has no board to play on. Assist it, enter its result, or have it estimated.", rules.name);
        }
        let has_one_computer = seats.attacker.is_computer() != seats.defender.is_computer();
        let seats = match mode {
            FightMode::Screen => seats,
            FightMode::Assist | FightMode::Opponent if has_one_computer => seats,
            FightMode::Opponent => refuse!("Hand one side to the computer first, and keep the other."),
            _ => Pair::default(),
        };
        let battle = Battle::new(rules.clone(), engagement.clone(), mode.venue()).map(|battle| mode.adapt(battle));
        let (battle, state) = match (mode, battle) {
            (FightMode::Enter, Ok(battle)) => {
                let state = battle.start(&mut Unrecorded);
                (battle, state)
            }
            (FightMode::Enter, Err(_)) => {
                let battle = Battle::of_any_size(rules.clone(), engagement, Venue::Table)?;
                let state = battle.unstarted();
                (battle, state)
            }
            (_, Ok(battle)) => {
                let state = battle.start(facts);
                (battle, state)
            }
            (_, Err(fault)) => refuse!("{fault} You can still fight it on your table, and enter the result."),
        };
        let battle = Arc::new(battle);
        Ok(Self { battle, state, mode, seats, form: None })
    }

    /// Whether the die that is wanted is one of a handful, and not its last.
    pub fn has_more_in_hand(&self) -> bool {
        match self.state.phase {
            Phase::Fight(fight) => match fight.combat.stage {
                CombatStage::Strike { dice_left, .. } => dice_left > 1,
                CombatStage::Save { on } => fight.combat.hits_on(on) > 0,
                _ => false,
            },
            Phase::Morale { test, .. } => {
                Morale::of(&self.battle.rules).is_some_and(|morale| test.thrown + 1 < morale.dice(&test))
            }
            _ => false,
        }
    }

    pub fn choose(&mut self, choice: Choice, facts: &mut Vec<Fact>) -> Result<()> {
        if !self.battle.legal(&self.state).contains(&choice) {
            refuse!("That is not a legal choice just now.");
        }
        self.battle.choose(&mut self.state, choice, facts);
        Ok(())
    }

    pub fn correct(&mut self, correction: Correction, facts: &mut Vec<Fact>) -> Result<()> {
        if !self.mode.keeps_the_books() && !matches!(correction, Correction::Withdraw(_)) {
            refuse!("Only a game on a real table is corrected by hand. Undo, or enter the result.");
        }
        self.battle.correct(&mut self.state, correction, facts)
    }

    /// What the computer would choose now. At a table that it cannot see, there are few questions that it can answer.
    pub fn computer_choice(&self, roller: &mut Roller) -> Option<Choice> {
        let Need::Choice(side) = self.battle.need(&self.state) else { return None };
        if self.battle.venue() != Venue::Board {
            return table_choice(&self.battle, &self.state);
        }
        Some(self.seats[side].commander().choose(&self.battle, &self.state, &self.battle.legal(&self.state), roller))
    }

    /// Whether the computer answers the question that is due. It throws dice only on screen.
    pub fn is_computers_go(&self) -> bool {
        match self.battle.need(&self.state) {
            Need::Throw(side, _) => self.seats[side].is_computer() && self.mode == FightMode::Screen,
            Need::Choice(side) if self.seats[side].is_computer() => {
                self.battle.venue() == Venue::Board || table_choice(&self.battle, &self.state).is_some()
            }
            _ => false,
        }
    }

    /// Hands a side to the computer, or takes it back.
    pub fn command(&mut self, side: Role, seat: Seat) -> Result<()> {
        if !self.can_be_commanded(side) && seat.is_computer() {
            refuse!("At a real table the computer can have one side, and none if you are only keeping the rosters.");
        }
        self.seats[side] = seat;
        Ok(())
    }

    pub fn can_be_commanded(&self, side: Role) -> bool {
        match self.mode {
            FightMode::Screen => true,
            FightMode::Assist | FightMode::Opponent => !self.seats[side.other()].is_computer(),
            FightMode::Enter | FightMode::Rosters | FightMode::Resolve => false,
        }
    }

    /// The computer's next move: a choice, or a unit and what it does. It is the same each time it is asked for.
    pub fn suggestion(&self) -> Vec<Choice> {
        let mut roller = Roller::new(Seed(0), Purpose::Computer, self.state.turn.into());
        let mut ahead = Self { seats: Pair::default(), ..self.clone() };
        let Some(first) = ahead.computer_choice(&mut roller) else { return Vec::new() };
        let names_a_unit = matches!((self.state.phase, first), (Phase::Pick | Phase::Deploy { .. }, Choice::Unit(_)));
        ahead.battle.choose(&mut ahead.state, first, &mut Unrecorded);
        [first].into_iter().chain(ahead.computer_choice(&mut roller).filter(|_| names_a_unit)).collect()
    }

    /// The computer fights what is left. A game begun on a table is set up afresh, with its losses so far.
    pub fn finish(&mut self, seats: Pair<Seat>, luck: &mut Luck, watch: &Watch, facts: &mut Vec<Fact>) -> Result<()> {
        if self.battle.venue() == Venue::Table && !self.state.is_over() || self.mode == FightMode::Enter {
            let remains = self.battle.remains(&self.state);
            self.battle =
                Arc::new(Battle::new(self.battle.rules.clone(), self.battle.engagement.clone(), Venue::Board)?);
            self.state = self.battle.start_with(&remains, facts);
            self.mode = FightMode::Resolve;
        }
        let seats = if matches!(self.mode, FightMode::Screen | FightMode::Opponent) { self.seats } else { seats };
        fight_out(&self.battle, &mut self.state, Pair::each(|side| seats[side].commander()), luck, watch, facts);
        Ok(())
    }

    pub fn open_form(&mut self) {
        let remains = self.battle.remains(&self.state);
        self.form = Some(ResultForm { remains, next: UnitIx(0), score: None, remark: Default::default() });
    }

    pub fn report(&mut self, unit: UnitIx, remains: Remains) -> Result<()> {
        let Some(form) = &mut self.form else { refuse!("No result is being entered.") };
        let remains = self.battle.engagement.reported(&self.battle.rules, unit, remains)?;
        form.remains[unit.index()] = remains;
        form.next = UnitIx(unit.0 + 1);
        Ok(())
    }

    pub fn score(&mut self, score: Option<Pair<u16>>) -> Result<()> {
        let Some(form) = &mut self.form else { refuse!("A score goes with a result that is being entered.") };
        form.score = score;
        Ok(())
    }

    pub fn entered(&self, result: BattleResult, facts: &mut Vec<Fact>) -> Result<Outcome> {
        let Some(form) = &self.form else { refuse!("No result is being entered.") };
        let engagement = &self.battle.engagement;
        if !engagement.possible_results(&form.remains).contains(&result) {
            refuse!("A side with no units left cannot have won. Check its losses, or choose another result.");
        }
        let changed =
            engagement.all().zip(&form.remains).filter(|(unit, remains)| self.state[*unit].remains != **remains);
        facts.extend(changed.map(|(unit, &remains)| Fact::Corrected { unit, remains }));
        let verdict = Verdict { result, cause: Cause::Reported };
        facts.push(Fact::Ended(verdict));
        Ok(Outcome {
            verdict,
            turns: if self.mode == FightMode::Enter { 0 } else { self.state.turn },
            remains: form.remains.clone(),
            score: form.score,
            remark: form.remark.clone(),
        })
    }
}
