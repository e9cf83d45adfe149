//! Paths to a side's base, and what taking the enemy's brings.

use super::phase::Trial;
use super::task::BattleTask;
use super::{Battle, BattleState, Choice, Engagement, Fact, Motion, News, Phase, Remains, UnitIx, Venue};
use crate::engine::board::{Area, Board};
use crate::engine::dice::Face;
use crate::engine::game::{Role, Sink};
use crate::engine::rules::RuleSet;

impl Engagement {
    /// The scenario's, or else the middle of the side's baseline. `None` under rules with no supply.
    pub fn base(&self, rules: &RuleSet, board: &Board, side: Role) -> Option<Area> {
        rules.supply?;
        let open = || {
            board
                .baseline(side)
                .iter()
                .copied()
                .filter(|&area| !rules.ground.impassable.contains(&self.ground.terrain(area)))
        };
        self.terms.sides[side].base.or_else(|| open().nth(open().count() / 2))
    }
}

impl Battle {
    pub fn base(&self, side: Role) -> Option<Area> {
        self.engagement.base(&self.rules, &self.board, side)
    }

    pub fn is_cut_off(&self, state: &BattleState, unit: UnitIx) -> bool {
        self.rules.supply.is_some_and(|supply| state[unit].unsupplied >= supply.cut_off_after)
    }

    fn is_really_held(&self, state: &BattleState, side: Role, area: Area) -> bool {
        self.units_in(state, side, area).any(|unit| !self.troop(unit).is_blank)
    }

    /// At a table the player marks the units that have no path. Those that had none last turn start marked.
    pub(super) fn trace_supply(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        if self.venue == Venue::Table {
            state.all_mut().for_each(|unit| unit.called = unit.unsupplied > 0);
            return Some(Phase::Supply);
        }
        for side in Role::BOTH {
            let is_open = |area| !self.going(area).impassable && !self.is_really_held(state, side.other(), area);
            let paths = self.board.distances(self.base(side).as_slice(), is_open);
            for unit in self.engagement.side(side).filter(|&unit| self.troop(unit).is_soldier) {
                let has_none = self.on_field(state, unit).is_some_and(|area| paths[area.index()] == u8::MAX);
                self.note_supply(state, unit, has_none, facts);
            }
            let holds_enemys = self.base(side.other()).is_some_and(|base| self.is_really_held(state, side, base));
            if holds_enemys && !state.has_taken_base[side] {
                state.plan([BattleTask::Try(side, Trial::Return)]);
            }
        }
        None
    }

    fn note_supply(&self, state: &mut BattleState, unit: UnitIx, has_none: bool, facts: &mut impl Sink<Fact>) {
        let before = state[unit].unsupplied;
        let was_cut_off = self.is_cut_off(state, unit);
        state[unit].unsupplied = if has_none { before.saturating_add(1) } else { 0 };
        let news = match (before, has_none) {
            _ if self.is_cut_off(state, unit) && !was_cut_off => News::CutOff,
            (0, true) => News::Unsupplied,
            (1.., false) if self.is_present(state, unit) => News::Resupplied,
            _ => return,
        };
        facts.note(Fact::News { unit, news });
    }

    pub(super) fn supply_answers(&self, state: &BattleState, choices: &mut Vec<Choice>) {
        choices.push(Choice::Done);
        choices.extend(
            Role::BOTH
                .into_iter()
                .filter(|&side| !state.has_taken_base[side])
                .map(|side| Choice::Try(side, Trial::Return)),
        );
        choices.extend(Role::BOTH.into_iter().flat_map(|side| self.fighting(state, side)).map(Choice::Unit));
    }

    pub(super) fn answer_supply(&self, state: &mut BattleState, choice: Choice, facts: &mut impl Sink<Fact>) {
        if let Choice::Unit(unit) = choice {
            return state[unit].called = !state[unit].called;
        }
        for unit in self.engagement.all() {
            let has_none = state[unit].called && self.is_present(state, unit);
            self.note_supply(state, unit, has_none, facts);
        }
        self.proceed(state, facts);
    }

    /// Lost units come back whole, in list order, at their own end of the field. It happens once a battle.
    pub(super) fn bring_back(&self, state: &mut BattleState, side: Role, face: Face, facts: &mut impl Sink<Fact>) {
        state.has_taken_base[side] = true;
        let count = self.rules.supply.map_or(0, |supply| face.0 / supply.returns_divided_by);
        let lost: Vec<UnitIx> = self
            .engagement
            .side(side)
            .filter(|&unit| self.troop(unit).is_soldier && !self.is_present(state, unit))
            .collect();
        for unit in lost.into_iter().take(count.into()) {
            let entry = self.entry(state, unit);
            if entry.is_some() || self.venue == Venue::Table {
                facts.note(Fact::News { unit, news: News::Returned });
                self.reduce(state, unit, Remains::left(self.engagement.unit(unit).strength), facts);
                if let Some(to) = entry {
                    self.put(state, unit, to, Motion::Arrives, facts);
                }
            }
        }
        if self.venue == Venue::Table {
            state.plan([BattleTask::Supply]);
        }
    }
}
