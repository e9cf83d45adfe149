//! The exact odds of a battle in sectors. The battle's own code makes every move; this only says which positions are
//! alike, and throws each kind of combat once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Watch;
use crate::engine::battle::{Battle, BattleState, Choice, Phase, UnitIx};
use crate::engine::board::Area;
use crate::engine::combat::{Combat, Response};
use crate::engine::dice::{Face, Purpose, Roller, Seed};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::game::{Fork, Game, Need, Pair, Puzzle, Role, Unrecorded, as_fraction, endings, solve};

/// How a side makes its choices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PlayStyle {
    /// So that its wins most exceed its losses.
    #[default]
    Best,
    Listed,
    Random,
}

/// Each side's chance of winning, if no more than `most` positions need be looked at.
pub fn exact(battle: &Battle, styles: Pair<PlayStyle>, most: usize, watch: &Watch) -> Result<Pair<f64>> {
    if !battle.rules.has_sectors() {
        refuse!("{} cannot be solved exactly: only battles in sectors can. Use --runs.", battle.rules.name);
    }
    let goes_on = |positions| positions < most && !watch.is_cancelled();
    solve(&mut Sectors::of(battle, styles), &battle.start(&mut Unrecorded), &goes_on)
        .ok_or_else(|| Fault::new("This battle has too many positions to solve exactly. Use --runs, or fewer units."))
}

/// What is being asked, without naming any unit. It implies the rest of the agenda.
#[derive(PartialEq, Eq, Hash)]
enum Question {
    Over(Option<Role>),
    Fight(Pair<Option<Area>>),
    Outflank,
    Sector(Role),
    Replace(Area),
    /// With the first unit of the kind in hand.
    Deploy(Role, Option<UnitIx>),
    /// A house rule's, such as a test of morale.
    Other(Box<BattleState>),
}

#[derive(PartialEq, Eq, Hash)]
struct Juncture {
    question: Question,
    turn: u16,
    sector: u8,
    active: Role,
    weather: Option<u8>,
}

enum Continuation {
    Choose(Choice),
    Throw(Face),
    Conclude(Rc<Combat>),
}

struct Sectors<'a> {
    battle: &'a Battle,
    styles: Pair<PlayStyle>,
    /// For each unit, the first that is just like it.
    kinds: Vec<UnitIx>,
    /// From this turn on, one turn is like another.
    timeless_from: u16,
    /// A position's key is the sum of a mark for its moment and a random one for each unit. The chance that any two
    /// of a million positions have the same is one in thirty million.
    moments: FxHashMap<Juncture, u64>,
    marks: Vec<Vec<u64>>,
    roller: Roller,
    combats: FxHashMap<Combat, Vec<(f64, Rc<Combat>)>>,
    choices: Vec<Choice>,
}

fn mark(roller: &mut Roller) -> u64 {
    (0..4).fold(0, |mark, _| mark << 16 | roller.below(1 << 16) as u64)
}

impl Juncture {
    /// No two ordinals give the same. One turn's moments end nearly alike, because they are looked up together.
    fn mark(&self, ordinal: usize) -> u64 {
        const ODD: u32 = 0x9E37_79B9;
        u64::from((ordinal as u32).wrapping_mul(ODD)) << 32 | u64::from(self.turn) << 8 | u64::from(self.sector)
    }
}

impl<'a> Sectors<'a> {
    fn of(battle: &'a Battle, styles: Pair<PlayStyle>) -> Self {
        let engagement = &battle.engagement;
        let terms = &battle.engagement.terms;
        let first_alike = |unit: UnitIx| {
            let own = battle.troop(unit);
            let is_free =
                styles[own.side] == PlayStyle::Best && terms.sides[own.side].posts.is_empty() && !own.is_general;
            let is_alike = |&other: &UnitIx| is_free && battle.troop(other).fighter == own.fighter;
            engagement.side(own.side).find(is_alike).unwrap_or(unit)
        };
        let arrivals = Role::BOTH.iter().flat_map(|&side| &terms.sides[side].posts).map(|post| post.arrives);
        let timeless_from =
            arrivals.chain(terms.nightfall.or(battle.rules.victory.nightfall)).max().unwrap_or(0).max(1);
        let kinds: Vec<UnitIx> = engagement.all().map(first_alike).collect();
        let (moments, combats, choices) = Default::default();
        let marks = vec![Vec::new(); kinds.len()];
        let roller = Roller::new(Seed(0), Purpose::Computer, 0);
        Self { battle, styles, kinds, timeless_from, moments, marks, roller, combats, choices }
    }

    fn moment(&self, state: &BattleState) -> Juncture {
        let turn = state.turn.min(self.timeless_from);
        let question = match state.phase {
            Phase::Over(verdict) => Question::Over(verdict.result.winner()),
            Phase::Fight(ref fight) if !fight.combat.has_begun() => Question::Fight(fight.areas),
            Phase::Outflank { .. } => Question::Outflank,
            Phase::Sector { side } => Question::Sector(side),
            Phase::Replace { to, .. } => Question::Replace(to),
            Phase::Deploy { side, unit } => Question::Deploy(side, unit.map(|unit| self.kinds[unit.index()])),
            _ => {
                let mut timeless = Box::new(state.clone());
                timeless.turn = turn;
                Question::Other(timeless)
            }
        };
        Juncture { question, turn, sector: state.sector, active: state.active, weather: state.weather }
    }

    /// The choices that differ, in `self.choices`.
    fn list(&mut self, state: &BattleState, side: Role) {
        self.choices.clear();
        self.battle.choices(state, &mut self.choices);
        if self.styles[side] == PlayStyle::Listed {
            return self.choices.truncate(1);
        }
        for index in (1..self.choices.len()).rev() {
            let is_twin = |earlier: &Choice| match (*earlier, self.choices[index]) {
                (Choice::Unit(one), Choice::Unit(two)) => {
                    self.kinds[one.index()] == self.kinds[two.index()] && state[one].remains == state[two].remains
                }
                _ => false,
            };
            if self.choices[..index].iter().any(is_twin) {
                self.choices.remove(index);
            }
        }
    }
}

fn conclusions(rules: &crate::engine::rules::RuleSet, combat: Combat) -> Vec<(f64, Rc<Combat>)> {
    let mut distinct: Vec<(f64, Rc<Combat>)> = Vec::new();
    for (end, chance) in endings(rules, combat, |_| Response::Stand) {
        match distinct.iter_mut().find(|known| known.1.effects == end.effects) {
            Some(known) => known.0 += as_fraction(&chance),
            None => distinct.push((as_fraction(&chance), Rc::new(end))),
        }
    }
    distinct
}

impl Puzzle for Sectors<'_> {
    type State = BattleState;
    type Continuation = Continuation;

    fn key(&mut self, state: &BattleState) -> u64 {
        let moment = self.moment(state);
        let places = self.battle.board.field().len() + 4;
        let ordinal = self.moments.len();
        let mut key = *self.moments.entry(moment).or_insert_with_key(|moment| moment.mark(ordinal));
        if state.is_over() {
            return key;
        }
        for (unit, kind) in state.all().zip(&self.kinds) {
            let place = unit.at.map_or(usize::from(unit.is_awaited), |area| area.index() + 2);
            let health = unit.remains.strength.0 as usize * 2 + usize::from(unit.remains.is_shaken);
            let marks = &mut self.marks[kind.index()];
            let index = health * places + place;
            if marks.len() <= index {
                marks.resize_with(index + 1, || mark(&mut self.roller));
            }
            key = key.wrapping_add(marks[index]);
        }
        key
    }

    fn fork(&mut self, state: &BattleState, ways: &mut Vec<(f64, Continuation)>) -> Fork {
        match (&state.phase, self.battle.need(state)) {
            (Phase::Over(verdict), _) => return Fork::End(verdict.result.winner()),
            (_, Need::Nothing) => return Fork::End(None),
            (Phase::Fight(fight), _) => {
                let ends =
                    self.combats.entry(fight.combat).or_insert_with(|| conclusions(&self.battle.rules, fight.combat));
                ways.extend(ends.iter().map(|(chance, end)| (*chance, Continuation::Conclude(end.clone()))));
            }
            (_, Need::Throw(_, die)) => {
                ways.extend(die.faces().map(|face| (1.0 / f64::from(die.0), Continuation::Throw(face))))
            }
            (_, Need::Choice(side)) => {
                self.list(state, side);
                ways.extend(
                    self.choices.iter().map(|&choice| (1.0 / self.choices.len() as f64, Continuation::Choose(choice))),
                );
                if self.styles[side] == PlayStyle::Best {
                    return Fork::Choice(side);
                }
            }
        }
        Fork::Chance
    }

    fn follow(&mut self, from: &BattleState, way: Continuation, state: &mut BattleState) {
        state.copy_from(from);
        match way {
            Continuation::Choose(choice) => self.battle.choose(state, choice, &mut Unrecorded),
            Continuation::Throw(face) => self.battle.throw(state, face, &mut Unrecorded),
            Continuation::Conclude(combat) => self.battle.conclude_fight(state, &combat),
        }
    }
}
