//! Changes made by the player's hand, outside the turn sequence.

use super::task::BattleTask;
use super::{
    Battle, BattleResult, BattleState, Cause, Fact, Fight, MoraleCall, Motion, Period, Phase, Remains, UnitIx, Venue,
};
use crate::engine::board::Area;
use crate::engine::combat::{Combat, Fighter};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Attack, Word, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    /// Ticks or unticks a situation for a unit of the combat or test that is about to be thrown.
    Tick {
        role: Role,
        word: Word,
        on: bool,
    },
    /// Sets that unit's own extra modifier.
    Extra {
        role: Role,
        add: i8,
    },
    /// Sets the number that it needs, in place of the rules' own.
    Need {
        role: Role,
        need: Option<u8>,
    },
    /// Makes that combat fire instead of close combat, or the reverse.
    Switch,
    CallOff,
    /// Calls for a test of morale that the app could not know of.
    Test(UnitIx),
    Remains {
        unit: UnitIx,
        remains: Remains,
    },
    Ammunition {
        unit: UnitIx,
        rounds: u8,
    },
    Engage {
        units: Pair<UnitIx>,
        engaged: bool,
    },
    /// Puts a unit in a sector or in reserve. Whoever stood there takes its old place.
    Place {
        unit: UnitIx,
        to: Area,
    },
    Turn(u16),
    Withdraw(Pair<bool>),
}

impl Phase {
    /// Whether a die of a combat or a test is down, and more are to come.
    pub fn is_half_thrown(&self) -> bool {
        match self {
            Phase::Fight(fight) => fight.combat.has_begun(),
            Phase::Morale { test, .. } => test.thrown > 0,
            _ => false,
        }
    }
}

impl Battle {
    pub fn correct(&self, state: &mut BattleState, correction: Correction, facts: &mut impl Sink<Fact>) -> Result<()> {
        match (state.phase, correction) {
            (Phase::Over(_), _) => refuse!("The battle is over. Undo to go back into it, or enter another result."),
            (phase, _) if phase.is_half_thrown() => {
                refuse!("A die has been thrown here. Finish the throw first, or undo the die.")
            }
            (_, Correction::Withdraw(sides)) => match BattleResult::when_beaten(sides) {
                Some(result) => _ = self.end(state, result, Cause::Withdrawal, facts),
                None => refuse!("Say which side withdraws."),
            },
            (_, Correction::Turn(turn)) => {
                if state.turn == 0 || !(1..=self.last_turn()).contains(&turn) {
                    refuse!("Once both sides have deployed, the turn can be from 1 to {}.", self.last_turn());
                }
                state.turn = turn;
                facts.note(Fact::Turn(turn));
            }
            (_, Correction::Remains { unit, remains }) => self.correct_remains(state, unit, remains, facts)?,
            (Phase::Pick, Correction::Ammunition { unit, rounds })
                if self.has(state, unit) && state[unit].ammunition.is_some() =>
            {
                state[unit].ammunition = Some(rounds);
                self.proceed(state, facts);
            }
            (Phase::Pick, Correction::Test(unit))
                if self.has(state, unit) && self.troop(unit).is_soldier && self.rules.morale.is_some() =>
            {
                state.plan([BattleTask::Morale(MoraleCall::new(unit, crate::engine::rules::Occasion::Battered, None))]);
                self.proceed(state, facts);
            }
            (_, Correction::Ammunition { .. } | Correction::Test(_)) => {
                refuse!("That cannot be done for this unit just now.")
            }
            (_, Correction::Engage { units, engaged }) => self.correct_engagement(state, units, engaged, facts)?,
            (_, Correction::Place { unit, to }) => self.correct_place(state, unit, to, facts)?,
            (Phase::Fight(_) | Phase::Morale { .. }, Correction::CallOff) => self.call_off(state, facts),
            (Phase::Fight(fight), Correction::Switch) => {
                if !self.can_switch(state, &fight) {
                    refuse!("{} cannot attack in another way now.", self.engagement.unit(fight.units.attacker).name);
                }
                let question = self.begin_fight(state, fight.combat.attack.other(), fight.units, facts);
                self.ask(state, question, facts);
            }
            (Phase::Fight(fight), _) => {
                let mut fighters = fight.combat.fighters;
                self.correct_fighters(state, &mut fighters, correction)?;
                state.phase =
                    Phase::Fight(Fight { combat: Combat::new(&self.rules, fight.combat.attack, fighters), ..fight });
            }
            (
                Phase::Morale { unit, mut test, enemy },
                Correction::Tick { role: Role::Attacker, .. } | Correction::Extra { role: Role::Attacker, .. },
            ) => {
                let mut fighters = Pair::new(test.fighter, test.fighter);
                self.correct_fighters(state, &mut fighters, correction)?;
                test.fighter = fighters.attacker;
                state.phase = Phase::Morale { unit, test, enemy };
            }
            _ => refuse!("No combat is waiting for its dice. Pick an attacker and a target first."),
        }
        Ok(())
    }

    fn has(&self, state: &BattleState, unit: UnitIx) -> bool {
        !self.engagement.is_blank(unit) && self.is_present(state, unit)
    }

    /// Whether the combat that is waiting could be fought the other way.
    fn can_switch(&self, state: &BattleState, fight: &Fight) -> bool {
        let unit = fight.units.attacker;
        self.venue == Venue::Table && self.may_fire(state, unit, 0) && self.may_charge(state, unit)
    }

    fn correct_fighters(
        &self,
        state: &BattleState,
        fighters: &mut Pair<Fighter>,
        correction: Correction,
    ) -> Result<()> {
        match correction {
            Correction::Tick { role, word, on } => {
                if self.ticks(state, role).iter().all(|tick| tick.word != word) {
                    refuse!("That makes no difference to this unit here.");
                }
                fighters[role].words = fighters[role].words.without(word) | Words::from(word).when(on);
            }
            Correction::Extra { role, add } => fighters[role].extra = add.clamp(-9, 9),
            Correction::Need { role, need } if self.takes_own_need() => fighters[role].need = need,
            _ => refuse!("These rules work that out for themselves. Use another modifier instead."),
        }
        Ok(())
    }

    /// Whether the player may give the number needed, as under rules whose full chart is in the book.
    pub fn takes_own_need(&self) -> bool {
        self.rules.melee.to_hit().is_some_and(|method| method.or_under)
    }

    fn call_off(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        if let Phase::Fight(fight) = state.phase {
            let own = &mut state[fight.units.attacker];
            (own.acted, own.called) = (false, own.called || own.acted);
        }
        self.proceed(state, facts);
    }

    fn correct_remains(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        remains: Remains,
        facts: &mut impl Sink<Fact>,
    ) -> Result<()> {
        let remains = self.engagement.reported(&self.rules, unit, remains)?;
        let was_present = self.is_present(state, unit);
        let side = self.troop(unit).side;
        self.set_remains(state, unit, remains);
        facts.note(Fact::Corrected { unit, remains });
        state[unit].activation.strength = remains.strength;
        state[unit].called = self.is_present(state, unit)
            && (state[unit].called || !was_present && side == state.active && state.phase == Phase::Pick);
        let reserve = self.board.reserve(side).filter(|_| self.venue == Venue::Board);
        if let Some(reserve) = reserve.filter(|_| self.is_present(state, unit) && state[unit].at.is_none()) {
            self.put(state, unit, reserve, Motion::IsPlaced, facts);
        }
        if !self.end_if_beaten(state, facts) {
            self.ask_again(state, facts);
        }
        Ok(())
    }

    fn correct_engagement(
        &self,
        state: &mut BattleState,
        units: Pair<UnitIx>,
        engaged: bool,
        facts: &mut impl Sink<Fact>,
    ) -> Result<()> {
        let fights = |side| self.fighting(state, side).any(|unit| unit == units.attacker || unit == units.defender);
        let engages = self.rules.grid.as_ref().is_none_or(|grid| grid.engages) && !self.rules.is_stand_in;
        if self.venue != Venue::Table || !engages || !Role::BOTH.into_iter().all(fights) {
            refuse!("Only two enemy units on a table can be engaged by hand, under rules that keep them so.");
        }
        let is_these = |fight: Fight| fight.units == units || fight.units == units.swapped();
        state.set_engaged(units.attacker, units.defender, engaged);
        match state.phase {
            Phase::Fight(fight) if is_these(fight) && !engaged => self.proceed(state, facts),
            _ => self.ask_again(state, facts),
        }
        Ok(())
    }

    fn correct_place(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        to: Area,
        facts: &mut impl Sink<Fact>,
    ) -> Result<()> {
        let side = self.engagement.side_of(unit);
        let own = self.board.baseline(side).contains(&to) || self.board.reserve(side) == Some(to);
        let known = self.fighting(state, side).any(|other| other == unit);
        let Some(from) = known.then(|| state[unit].at).flatten().filter(|_| own && self.rules.has_sectors()) else {
            refuse!("A unit that is still in the battle can be put in one of its own sectors, or in reserve.");
        };
        let displaced = self.units_in(state, side, to).next().filter(|_| self.board.is_field(to));
        for (unit, to) in displaced.map(|other| (other, from)).into_iter().chain([(unit, to)]) {
            self.put(state, unit, to, Motion::IsPlaced, facts);
            state[unit].acted = self.board.is_field(to);
        }
        self.ask_again(state, facts);
        Ok(())
    }

    /// Puts the waiting question afresh, since a correction may have removed a unit that it was about.
    fn ask_again(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        let question = match state.phase {
            Phase::Deploy { side, .. } => self.deploy_next(state, side, facts),
            Phase::Fight(_) | Phase::Outflank { .. } if self.rules.has_sectors() => {
                state.plan([BattleTask::Refill, BattleTask::SameRound]);
                None
            }
            Phase::Sector { side } if self.open_sectors(state, side).next().is_none() => self.begin_turn(state, facts),
            Phase::Fight(fight) => self.refreshed(state, fight).map(Phase::Fight),
            Phase::Foe { unit } => {
                state[unit].round_due = true;
                None
            }
            Phase::Morale { unit, mut test, enemy } if self.is_present(state, unit) => {
                test.fighter = test.fighter.at_strength(state[unit].remains.strength, &self.rules);
                Some(Phase::Morale { unit, test, enemy })
            }
            Phase::Draw { .. } if self.lots(state).is_empty() => self.finish_dealing(state, facts),
            Phase::Replace { .. } | Phase::Morale { .. } | Phase::Act { .. } | Phase::Pick => None,
            waiting => Some(waiting),
        };
        self.ask(state, question, facts);
    }

    /// The waiting combat with its units as they now are, and the player's ticks kept. `None` if it cannot go on.
    fn refreshed(&self, state: &BattleState, fight: Fight) -> Option<Fight> {
        let attack = fight.combat.attack;
        let mut fighters = fight.combat.fighters;
        for role in Role::BOTH {
            let unit = fight.units[role];
            let senses = &self.rules.senses;
            let is_firing_anyway = role == Role::Attacker && state.period == Period::Shooting;
            if !self.is_present(state, unit) {
                return None;
            } else if !is_firing_anyway {
                let stale = senses.general.when(self.general_near(state, unit).is_none())
                    | senses.half_strength
                    | senses.shaken;
                fighters[role].words =
                    fighters[role].words.without(stale) | senses.shaken.when(state[unit].remains.is_shaken);
                fighters[role] = fighters[role].at_strength(state[unit].remains.strength, &self.rules);
            }
        }
        let cannot_fire = attack == Attack::Fire && state.is_engaged(fight.units.attacker);
        (!cannot_fire).then(|| Fight { combat: Combat::new(&self.rules, attack, fighters), ..fight })
    }
}
