//! Changes made by the player's hand, outside the turn sequence.

use serde::{Deserialize, Serialize};

use super::{Battle, BattleResult, BattleState, Cause, Fact, Fight, Motion, Phase, Remains, UnitIx, Venue};
use crate::board::Area;
use crate::combat::Combat;
use crate::fault::{Result, refuse};
use crate::game::{Pair, Role, Sink};
use crate::rules::{Attack, Word};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Correction {
    /// Ticks or unticks a situation for a unit of the combat that is about to be thrown.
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
    /// Makes that combat fire instead of close combat, or the reverse.
    Switch,
    CallOff,
    Remains {
        unit: UnitIx,
        remains: Remains,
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

impl Battle {
    pub fn correct(&self, state: &mut BattleState, correction: Correction, facts: &mut impl Sink<Fact>) -> Result<()> {
        match (state.phase, correction) {
            (Phase::Over(_), _) => refuse!("The battle is over. Undo to go back into it, or enter another result."),
            (Phase::Fight(fight), _) if fight.combat.has_begun() => {
                refuse!("A die has been thrown in this combat. Finish it first, or undo the die.")
            }
            (_, Correction::Withdraw(sides)) => match BattleResult::when_beaten(sides) {
                Some(result) => self.end(state, result, Cause::Withdrawal, facts),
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
            (_, Correction::Engage { units, engaged }) => self.correct_engagement(state, units, engaged, facts)?,
            (_, Correction::Place { unit, to }) => self.correct_place(state, unit, to, facts)?,
            (Phase::Fight(fight), _) => self.correct_fight(state, fight, correction, facts)?,
            _ => refuse!("No combat is waiting for its dice. Pick an attacker and a target first."),
        }
        Ok(())
    }

    /// Whether the combat that is waiting could be fought the other way.
    pub fn can_switch(&self, state: &BattleState, fight: &Fight) -> bool {
        let unit = fight.units.attacker;
        self.venue == Venue::Table && self.unit_type(unit).can_fire() && !state.is_engaged(unit)
    }

    fn correct_fight(
        &self,
        state: &mut BattleState,
        fight: Fight,
        correction: Correction,
        facts: &mut impl Sink<Fact>,
    ) -> Result<()> {
        let Combat { attack, mut fighters, .. } = fight.combat;
        match correction {
            Correction::Tick { role, word, on } => {
                if self.ticks(state, &fight, role).iter().all(|tick| tick.word != word) {
                    refuse!("That makes no difference to this unit in this combat.");
                }
                fighters[role].words = fighters[role].words.without(word) | crate::rules::Words::from(word).when(on);
            }
            Correction::Extra { role, add } => fighters[role].extra = add.clamp(-9, 9),
            Correction::Switch if self.can_switch(state, &fight) => {
                self.begin_fight(state, attack.other(), fight.units);
                return Ok(());
            }
            Correction::Switch => refuse!("{} cannot fire now.", self.engagement.unit(fight.units.attacker).name),
            _ => {
                state[fight.units.attacker].acted = false;
                match self.rules.uses_ground() {
                    true => self.resume_part(state, facts),
                    false => self.refill_sectors(state, state.sector + 1, facts),
                }
                return Ok(());
            }
        }
        state.phase = Phase::Fight(Fight { combat: Combat::new(&self.rules, attack, fighters), ..fight });
        Ok(())
    }

    fn correct_remains(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        remains: Remains,
        facts: &mut impl Sink<Fact>,
    ) -> Result<()> {
        let remains = self.engagement.reported(unit, remains)?;
        self.set_remains(state, unit, remains);
        facts.note(Fact::Corrected { unit, remains });
        let reserve = self.board.reserve(self.troop(unit).side).filter(|_| self.venue == Venue::Board);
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
        if self.venue != Venue::Table || !Role::BOTH.into_iter().all(fights) {
            refuse!("Only two enemy units on a table can be engaged by hand.");
        }
        let is_these = |fight: Fight| fight.units == units || fight.units == units.swapped();
        state.set_engaged(units.attacker, units.defender, engaged);
        match state.phase {
            Phase::Fight(fight) if is_these(fight) && !engaged => self.resume_part(state, facts),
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
        let Some(from) = known.then(|| state[unit].at).flatten().filter(|_| own && !self.rules.uses_ground()) else {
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
        match state.phase {
            Phase::Deploy { side, .. } => self.deploy_next(state, side, facts),
            Phase::Replace { next, .. } => self.refill_sectors(state, next, facts),
            _ if !self.rules.uses_ground() => self.refill_sectors(state, state.sector, facts),
            Phase::Fight(mut fight) if Role::BOTH.iter().all(|&role| self.is_present(state, fight.units[role])) => {
                for role in Role::BOTH {
                    let (unit, fighter) = (fight.units[role], &mut fight.combat.fighters[role]);
                    fighter.strength = state[unit].remains.strength;
                    fighter.words =
                        fighter.words.without(self.rules.senses.general.when(self.general_with(state, unit).is_none()));
                }
                let cannot_fire = fight.combat.attack == Attack::Fire && state.is_engaged(fight.units.attacker);
                state.phase = Phase::Fight(fight);
                if cannot_fire {
                    self.resume_part(state, facts);
                }
            }
            Phase::Foe { unit } => {
                state[unit].round_due = true;
                self.resume_part(state, facts);
            }
            Phase::Fight(_) | Phase::Act { .. } => self.resume_part(state, facts),
            _ => {}
        }
    }
}
