//! The turn of a game with no grid: both sides shoot, and then charge and fight. To estimate such a battle, the app
//! lines the units up, each against its opposite number, and closes the range by a band each turn.

use std::cmp::Reverse;

use crate::engine::battle::task::BattleTask;
use crate::engine::battle::{Battle, BattleState, Choice, Fact, Period, UnitIx, Venue};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Attack, TurnRule};

impl Battle {
    fn is_line_by_type(&self) -> bool {
        self.venue == Venue::Line && matches!(self.rules.turn, TurnRule::OpenTable { line_by_type: true, .. })
    }

    /// Puts each side in an order that depends on what its units are, and not on how they were listed.
    pub(in crate::engine::battle) fn dress_the_line(&mut self) {
        if !self.is_line_by_type() {
            return;
        }
        let mut counters = self.counters.clone();
        for side in Role::BOTH {
            counters[side].sort_by_key(|&index| {
                let fighter = self.troop(index).fighter;
                let unit = self.engagement.unit(index);
                (fighter.kind.0, Reverse(fighter.strength), Reverse(fighter.words.0), &unit.stats, &unit.formation)
            });
        }
        self.counters = counters;
    }

    /// Some units to pick from, as they stand in such a line.
    pub(in crate::engine::battle) fn put_in_order_of_line(&self, state: &BattleState, choices: &mut [Choice]) {
        if self.is_line_by_type() {
            choices.sort_by_cached_key(|&choice| self.real(state.active).position(|unit| Choice::Unit(unit) == choice));
        }
    }

    /// The first unit of a general's formation, or in a line that stands as it is listed, the next after him.
    pub(in crate::engine::battle) fn led_in_line(&self, state: &BattleState, general: UnitIx) -> Option<UnitIx> {
        let mut line = self.fighting(state, self.troop(general).side);
        if !self.is_line_by_type() {
            return line.find(|&next| next > general);
        }
        line.min_by_key(|&unit| self.troop(unit).formation != self.troop(general).formation)
    }

    pub(super) fn begin_shooting(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        match (self.rules.is_stand_in, self.venue) {
            (true, Venue::Table) => {
                state.period = Period::Action;
                self.call_side(state, Role::Attacker);
            }
            _ if self.rules.fire.is_none() => self.begin_charges(state, facts),
            _ => self.begin_period(state, Period::Shooting, Role::Attacker, facts),
        }
    }

    /// Every pair that is already engaged fights a round first. The sides take turns to declare first.
    pub(super) fn begin_charges(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        self.refresh(state);
        let first = if state.turn.is_multiple_of(2) { Role::Defender } else { Role::Attacker };
        self.begin_period(state, Period::Charges, first, facts);
        let mut pairs: Vec<_> = state.engagements().iter().map(|&(one, two)| Pair::new(one, two)).collect();
        if self.is_line_by_type() {
            let place = |unit: UnitIx| self.all_real().position(|other| other == unit);
            pairs.sort_by_cached_key(|units| (place(units.attacker), place(units.defender)));
        }
        for units in &pairs {
            state[units.attacker].spent = true;
            state[units.defender].spent = true;
        }
        state.plan(pairs.into_iter().map(BattleTask::Round));
    }

    pub(in crate::engine::battle) fn round_if_engaged(&self, state: &mut BattleState, units: Pair<UnitIx>) {
        let is_still_on = state.foes(units.attacker).any(|foe| foe == units.defender);
        state.plan(is_still_on.then_some(BattleTask::Fight(Attack::Melee, units)));
    }

    /// A unit at half strength cannot advance, nor one that is falling back or pursuing.
    pub(in crate::engine::battle) fn is_fit_to_charge(&self, state: &BattleState, unit: UnitIx) -> bool {
        let is_halved = self.fighter(state, unit, None).words.has_any(self.rules.senses.half_strength);
        !is_halved && state[unit].idle_until < state.turn
    }

    /// How many bands lie between the lines: the longest weapon's range on the first turn, and one less on each after.
    pub(in crate::engine::battle) fn gap_in_line(&self, state: &BattleState) -> u8 {
        let longest = self.troops.iter().map(|troop| troop.fighter.reach()).max().unwrap_or(1);
        u16::from(longest).saturating_sub(state.turn.saturating_sub(1)).max(1) as u8
    }

    /// The enemy that stands as far along its line as a unit does along its own.
    fn opposite(&self, state: &BattleState, unit: UnitIx, is_fit: impl Fn(UnitIx) -> bool) -> Option<UnitIx> {
        let side = self.troop(unit).side;
        let own = self.fighting(state, side);
        let enemies = self.fighting(state, side.other()).filter(|&enemy| is_fit(enemy));
        let place = own.clone().position(|other| other == unit).unwrap_or(0);
        enemies.clone().nth((2 * place + 1) * enemies.count() / (2 * own.count().max(1)))
    }

    pub(in crate::engine::battle) fn can_shoot_in_line(
        &self,
        state: &BattleState,
        unit: UnitIx,
        enemy: UnitIx,
    ) -> bool {
        self.troop(unit).fighter.reach() >= self.gap_in_line(state)
            && self.opposite(state, unit, |other| !state.is_engaged(other)) == Some(enemy)
    }

    /// Light troops charge only their own kind, or an enemy that is already held in front.
    pub(in crate::engine::battle) fn can_charge_in_line(
        &self,
        state: &BattleState,
        unit: UnitIx,
        enemy: UnitIx,
    ) -> bool {
        let (light, bold) = self.rules.skirmishers;
        let has = |unit: UnitIx, words| self.troop(unit).fighter.words.has_any(words);
        let dares = |other| !has(unit, light) || has(unit, bold) || has(other, light) || state.is_engaged(other);
        self.gap_in_line(state) == 1 && self.opposite(state, unit, dares) == Some(enemy)
    }
}
