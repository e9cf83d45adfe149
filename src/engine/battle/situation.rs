//! What the battle knows of two units that are about to fight, put into the words that combat understands.

use super::{Battle, BattleState, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::combat::{Combat, Fighter, range_words};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Attack, Words};

impl Battle {
    /// The combat that these units would fight, if they stood in these areas.
    #[inline(always)]
    pub fn combat(
        &self,
        state: &BattleState,
        attack: Attack,
        units: Pair<UnitIx>,
        areas: Pair<Option<Area>>,
    ) -> Combat {
        let mut combat = self.unsituated(attack, units);
        self.situate_both(state, attack, units, areas, &mut combat.fighters);
        combat.begin(&self.rules);
        combat
    }

    /// What each would lose in that combat, on average.
    #[inline(always)]
    pub fn expected_harm(
        &self,
        state: &BattleState,
        attack: Attack,
        units: Pair<UnitIx>,
        areas: Pair<Option<Area>>,
    ) -> Pair<f32> {
        let mut combat = self.unsituated(attack, units);
        self.situate_both(state, attack, units, areas, &mut combat.fighters);
        combat.expected_harm(&self.rules)
    }

    #[inline(always)]
    fn unsituated(&self, attack: Attack, units: Pair<UnitIx>) -> Combat {
        Combat::supposed(attack, Pair::new(self.troop(units.attacker).fighter, self.troop(units.defender).fighter))
    }

    #[inline(never)]
    fn situate_both(
        &self,
        state: &BattleState,
        attack: Attack,
        units: Pair<UnitIx>,
        areas: Pair<Option<Area>>,
        fighters: &mut Pair<Fighter>,
    ) {
        // The same call twice, so that the usual case is compiled without the tests that only the others need.
        match (self.venue, areas.attacker, areas.defender) {
            (Venue::Board, Some(from), Some(to)) => {
                self.situate_at(Venue::Board, state, (attack, units), Pair::new(Some(from), Some(to)), fighters)
            }
            _ => self.situate_anywhere(state, (attack, units), areas, fighters),
        }
    }

    #[inline(never)]
    fn situate_anywhere(
        &self,
        state: &BattleState,
        (attack, units): (Attack, Pair<UnitIx>),
        areas: Pair<Option<Area>>,
        fighters: &mut Pair<Fighter>,
    ) {
        self.situate_at(self.venue, state, (attack, units), areas, fighters);
    }

    #[inline(always)]
    fn situate_at(
        &self,
        venue: Venue,
        state: &BattleState,
        (attack, units): (Attack, Pair<UnitIx>),
        areas: Pair<Option<Area>>,
        fighters: &mut Pair<Fighter>,
    ) {
        self.situate(venue, state, units.attacker, areas.attacker, &mut fighters.attacker);
        self.situate(venue, state, units.defender, areas.defender, &mut fighters.defender);
        if state.period.is_simultaneous() {
            fighters.attacker.strength = state[units.attacker].activation.strength;
        }
        fighters.attacker.words |= self.approach(state, attack, units, areas);
        match (venue, areas.attacker, areas.defender) {
            (Venue::Board, Some(from), Some(to)) => {
                let words = self.between(state, attack, units, Pair::new(from, to));
                fighters.attacker.words |= words.attacker;
                fighters.defender.words |= words.defender;
                if self.rules.senses.has_ranges() {
                    fighters.attacker.words |= range_words(&self.rules, fighters, self.board.distance(from, to));
                }
            }
            (Venue::Board, ..) => {}
            (Venue::Line, ..) => fighters.attacker.words |= range_words(&self.rules, fighters, self.gap_in_line(state)),
            (Venue::Table, ..) => *fighters = self.with_usual_ticks(state, units, *fighters),
        }
        if let Some(bonus) = &self.engagement.terms.sides[self.troop(units.defender).side].defence_bonus {
            let (words, always) = (self.words_for(&bonus.when), fighters.defender.bonus.1);
            if always == 0 {
                fighters.defender.bonus = (words, bonus.add);
            } else if fighters.defender.words.has_all(words) {
                fighters.defender.bonus.1 = always.saturating_add(bonus.add);
            }
        }
    }

    #[cold]
    pub(super) fn words_for(&self, ids: &[String]) -> Words {
        ids.iter().fold(Words::NONE, |all, id| all | self.rules.vocabulary.flag(id))
    }

    /// A unit with all that can be said of it alone.
    pub(super) fn fighter(&self, state: &BattleState, unit: UnitIx, at: Option<Area>) -> Fighter {
        let mut fighter = self.troop(unit).fighter;
        self.situate(self.venue, state, unit, at, &mut fighter);
        fighter
    }

    #[inline(always)]
    fn situate(&self, venue: Venue, state: &BattleState, unit: UnitIx, at: Option<Area>, fighter: &mut Fighter) {
        let senses = &self.rules.senses;
        let troop = self.troop(unit);
        fighter.strength = state[unit].remains.strength;
        fighter.can_retreat = venue != Venue::Board;
        let general = match (venue, at) {
            (Venue::Board, Some(area)) => {
                self.general_around(state, troop.side, area).filter(|&general| general != unit)
            }
            _ => self.general_near(state, unit),
        };
        if let Some(general) = general {
            fighter.general = self.rating(state, general);
            fighter.words |= senses.general.when(venue != Venue::Table);
        }
        if let Some(area) = at {
            fighter.words |= self.going(area).words;
        }
        if self.minds_condition {
            fighter.words |= self.condition(state, unit, at);
        }
    }

    /// What its losses, its friends, its supply and the weather say of a unit.
    #[inline(never)]
    fn condition(&self, state: &BattleState, unit: UnitIx, at: Option<Area>) -> Words {
        let senses = &self.rules.senses;
        let own = &state[unit];
        let troop = self.troop(unit);
        let is_supported = match at {
            _ if senses.supported == Words::NONE => false,
            Some(area) => {
                self.units_in(state, troop.side, area).any(|other| other != unit && !self.troop(other).is_blank)
            }
            None => !self.rules.has_grid() && !own.was_pushed_back,
        };
        let weather = state.weather.and_then(|row| self.rules.weather.get(usize::from(row)));
        troop.fighter.at_strength(own.remains.strength, &self.rules).words
            | senses.supported.when(is_supported)
            | senses.shaken.when(own.remains.is_shaken)
            | senses.cut_off.when(self.is_cut_off(state, unit))
            | weather.map_or(Words::NONE, |weather| self.rules.vocabulary.flag(&weather.id))
    }

    fn rating(&self, state: &BattleState, general: UnitIx) -> u8 {
        Fighter::rating(self.troop(general).combat_rating, state[general].remains.strength)
    }

    /// How the attacker comes to the combat.
    #[inline(always)]
    fn approach(&self, state: &BattleState, attack: Attack, units: Pair<UnitIx>, areas: Pair<Option<Area>>) -> Words {
        let senses = &self.rules.senses;
        let own = &state[units.attacker];
        if attack == Attack::Fire {
            let has_moved = own.activation.moved > 0 || areas.attacker != own.at;
            let again = own.last_shot == Some((units.defender, state.turn.wrapping_sub(1)));
            return senses.stationary.when(!has_moved) | senses.same_target.when(again);
        }
        if senses.charging | senses.first_round | senses.run_up == Words::NONE && self.venue != Venue::Line {
            return Words::NONE;
        }
        let is_first_round = state.foes(units.attacker).all(|foe| foe != units.defender);
        let start = own.activation.from.filter(|&from| self.board.is_field(from) && Some(from) != areas.attacker);
        let has_run_up = start.zip(areas.defender).is_some_and(|(from, to)| self.board.distance(from, to) == 2);
        let is_piling_on = self.venue == Venue::Line && is_first_round && state.is_engaged(units.defender);
        (senses.charging | senses.first_round | senses.run_up.when(has_run_up)).when(is_first_round)
            | senses.flanking.when(is_piling_on)
    }

    /// What the board says of where two units stand to each other.
    #[inline(always)]
    fn between(&self, state: &BattleState, attack: Attack, units: Pair<UnitIx>, areas: Pair<Area>) -> Pair<Words> {
        let senses = &self.rules.senses;
        let Pair { attacker: from, defender: to } = areas;
        let is_beside = || self.board.distance(from, to) <= 1;
        let is_flanking = match self.rules.grid.as_ref().map(|grid| grid.facing) {
            None => self.board.cell(from).column != self.board.cell(to).column,
            Some(_) if attack == Attack::Fire && !self.rules.is_one_combat => false,
            Some(true) => is_beside() && self.board.is_on_flank(to, state[units.defender].facing, from),
            // Every unit faces the enemy's baseline, so an attacker that is level with it or past it is on its flank.
            Some(false) => {
                let ahead = self.board.cell(from).centre.y - self.board.cell(to).centre.y;
                ahead * if self.troop(units.attacker).side == Role::Attacker { 1.0 } else { -1.0 } < 0.01 && is_beside()
            }
        };
        let is_unseen = senses.unseen != Words::NONE
            && self.unit_type(units.attacker).fires_unseen
            && !self.can_see(state, units.attacker, from, to);
        let uphill = |own: Area, enemy: Area| senses.uphill.when(self.going(own).high && !self.going(enemy).high);
        let overlapped = |role: Role| {
            let is_asked = senses.overlapped != Words::NONE && attack == Attack::Melee;
            senses.overlapped.when(is_asked && self.is_overlapped(state, units[role], areas[role], areas[role.other()]))
        };
        let approach = senses.flanking.when(is_flanking) | senses.unseen.when(is_unseen);
        Pair::new(
            uphill(from, to) | approach | overlapped(Role::Attacker),
            uphill(to, from) | overlapped(Role::Defender),
        )
    }

    /// Whether it has an enemy beside it other than in the area that it fights.
    #[inline(never)]
    fn is_overlapped(&self, state: &BattleState, unit: UnitIx, at: Area, fought: Area) -> bool {
        let enemy = self.troop(unit).side.other();
        self.board.neighbours(at).iter().any(|&next| next != fought && self.is_held(state, enemy, next))
    }

    /// The general who helps a unit. On a table, where the app cannot see him, it is the one who would if he is near.
    pub(super) fn general_near(&self, state: &BattleState, unit: UnitIx) -> Option<UnitIx> {
        let troop = self.troop(unit);
        let generals = self.present(state, troop.side).filter(|&other| other != unit && self.troop(other).is_general);
        match self.venue {
            Venue::Board => self.general_around(state, troop.side, state[unit].at?).filter(|&general| general != unit),
            Venue::Table => generals.min_by_key(|&general| self.troop(general).formation != troop.formation),
            Venue::Line => generals.into_iter().find(|&general| self.led_in_line(state, general) == Some(unit)),
        }
    }

    /// The best general in an area, or as near to it as the rules allow.
    #[inline(always)]
    pub fn general_around(&self, state: &BattleState, side: Role, area: Area) -> Option<UnitIx> {
        match self.rules.grid.as_ref().map_or(0, |grid| grid.general_reach) {
            0 if state.crowd(side, area).generals <= 1 => self.general_in(state, side, area),
            reach => self.best_general_within(state, side, area, reach),
        }
    }

    #[inline(never)]
    fn best_general_within(&self, state: &BattleState, side: Role, area: Area, reach: u8) -> Option<UnitIx> {
        let is_near = |at: Area| {
            at == area || self.board.is_field(area) && self.board.is_field(at) && self.board.distance(at, area) <= reach
        };
        let near = self.rolls[side].generals.iter().copied().filter(|&one| state[one].at.is_some_and(is_near));
        near.max_by_key(|&general| state[general].remains.strength)
    }
}
