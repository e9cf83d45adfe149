//! All that changes in a battle.

use std::ops::{Index, IndexMut};

use super::task::BattleTask;
use super::veil::Veil;
use super::{Lot, Period, Phase, Remains, UnitIx};
use crate::engine::board::{Area, Facing};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Strength, Words};

/// What a unit has done in its present activation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Activation {
    /// Where it began, and with what strength.
    pub from: Option<Area>,
    pub strength: Strength,
    /// What its move cost.
    pub moved: u8,
    pub has_fought: bool,
    pub has_turned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitState {
    pub remains: Remains,
    /// `None` before it deploys, once it has gone, and on a real table.
    pub at: Option<Area>,
    pub facing: Facing,
    pub veil: Veil,
    /// It has yet to come on.
    pub is_awaited: bool,
    /// It may be activated in this part of the turn.
    pub called: bool,
    /// It has been placed, or has had an activation this turn.
    pub acted: bool,
    pub activation: Activation,
    /// It began this part of the turn engaged, so it may not start another combat.
    pub spent: bool,
    pub round_due: bool,
    /// How many it is engaged with. It follows from the engagements, and is kept because the rules ask so often.
    pub foe_count: u16,
    /// Whom it last fired at, and on which turn.
    pub last_shot: Option<(UnitIx, u16)>,
    pub last_move: Option<u16>,
    /// It can start no combat up to the end of this turn: it is jammed, pursuing or falling back.
    pub idle_until: u16,
    pub ammunition: Option<u8>,
    /// How many turns running it has had no path to its base.
    pub unsupplied: u8,
    pub was_pushed_back: bool,
    /// The turn of its last retreat, where the rules make anything of it.
    pub retreated_on: Option<u16>,
    /// What the player ticked for it, kept while it is engaged and so cannot move.
    pub ticks: Words,
}

impl UnitState {
    pub(super) fn new(remains: Remains) -> Self {
        Self {
            remains,
            at: None,
            facing: Facing::default(),
            veil: Veil::Seen,
            is_awaited: false,
            called: false,
            acted: false,
            activation: Activation::default(),
            spent: false,
            round_due: false,
            foe_count: 0,
            last_shot: None,
            last_move: None,
            idle_until: 0,
            ammunition: None,
            unsupplied: 0,
            was_pushed_back: false,
            retreated_on: None,
            ticks: Words::NONE,
        }
    }

    pub(super) fn begin_activation(&mut self) {
        self.activation = Activation { from: self.at, strength: self.remains.strength, ..Activation::default() };
    }
}

/// How many of a side's counters stand in an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crowd {
    pub units: u16,
    pub generals: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BattleState {
    pub phase: Phase,
    /// From 1; 0 during the set-up.
    pub turn: u16,
    pub period: Period,
    /// Whose part of the turn it is.
    pub active: Role,
    /// What each side threw for initiative, or has left of it.
    pub activations: Pair<u8>,
    /// Whether the active side's activations are counted.
    pub is_counted: bool,
    pub first: Role,
    /// The sector that is fighting, from 0; or the formation whose card is up, in order of cards.
    pub sector: u8,
    /// The cards or chits that are out, in order, each with the side that drew it.
    pub drawn: Vec<(Role, Lot)>,
    /// The card or chit that the active side is acting on.
    pub lot: Option<Lot>,
    /// How many chits each side has yet to draw this turn.
    pub draws: Pair<u8>,
    /// Its row in the rules' table.
    pub weather: Option<u8>,
    /// How many turns running each side has ended on its objective.
    pub held: Pair<u8>,
    pub has_taken_base: Pair<bool>,
    pub is_exhausted: Pair<bool>,
    /// There has been a close combat, in a battle where a side opens with one formation.
    pub have_met: bool,
    /// What is still to be done before the turn goes on; the last is first.
    pub agenda: Vec<BattleTask>,
    /// The guns' targets, named before any fires.
    pub declared: Vec<Pair<UnitIx>>,
    pub units: Vec<UnitState>,
    /// For each area and side. It follows from where the units are, and is kept because the rules ask so often.
    pub crowds: Vec<[Crowd; 2]>,
    /// No strength has changed since the losses were last found not to end the battle.
    pub is_judged: bool,
    /// Sorted, with the lower index first in each pair, so that equal positions are equal states.
    pub engagements: Vec<(UnitIx, UnitIx)>,
}

impl BattleState {
    pub(super) fn new(remains: impl Iterator<Item = Remains>) -> Self {
        Self {
            phase: Phase::Pick,
            turn: 0,
            period: Period::SetUp,
            active: Role::Defender,
            activations: Pair::default(),
            is_counted: false,
            first: Role::Attacker,
            sector: 0,
            drawn: Vec::new(),
            lot: None,
            draws: Pair::default(),
            weather: None,
            held: Pair::default(),
            has_taken_base: Pair::default(),
            is_exhausted: Pair::default(),
            have_met: false,
            agenda: Vec::with_capacity(8),
            declared: Vec::new(),
            units: remains.map(UnitState::new).collect(),
            engagements: Vec::new(),
            crowds: Vec::new(),
            is_judged: false,
        }
    }

    /// As `clone_from`, without giving up any of its memory.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            phase,
            turn,
            period,
            active,
            activations,
            is_counted,
            first,
            sector,
            lot,
            draws,
            weather,
            held,
            has_taken_base,
            is_exhausted,
            have_met,
            is_judged,
            ref drawn,
            ref agenda,
            ref declared,
            ref units,
            ref crowds,
            ref engagements,
        } = *other;
        self.phase = phase;
        self.turn = turn;
        self.period = period;
        self.active = active;
        self.activations = activations;
        self.is_counted = is_counted;
        self.first = first;
        self.sector = sector;
        self.lot = lot;
        self.draws = draws;
        self.weather = weather;
        self.held = held;
        self.has_taken_base = has_taken_base;
        self.is_exhausted = is_exhausted;
        self.have_met = have_met;
        self.is_judged = is_judged;
        refill(&mut self.drawn, drawn);
        refill(&mut self.agenda, agenda);
        refill(&mut self.declared, declared);
        refill(&mut self.units, units);
        refill(&mut self.crowds, crowds);
        refill(&mut self.engagements, engagements);
    }

    pub(super) fn crowd(&self, side: Role, area: Area) -> Crowd {
        self.crowds[area.index()][side as usize]
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// Every counter, blanks included.
    pub fn all(&self) -> impl Iterator<Item = &UnitState> {
        self.units.iter()
    }

    pub fn engagements(&self) -> &[(UnitIx, UnitIx)] {
        &self.engagements
    }

    /// The enemies that a unit is engaged with.
    pub fn foes(&self, unit: UnitIx) -> impl Iterator<Item = UnitIx> + '_ {
        let other = move |&(one, two): &(UnitIx, UnitIx)| (one == unit).then_some(two).or((two == unit).then_some(one));
        self.engagements.iter().filter_map(other)
    }

    pub fn is_engaged(&self, unit: UnitIx) -> bool {
        self[unit].foe_count > 0
    }

    pub(super) fn set_engaged(&mut self, one: UnitIx, two: UnitIx, engaged: bool) {
        let pair = (one.min(two), one.max(two));
        match (self.engagements.binary_search(&pair), engaged) {
            (Err(index), true) => self.engagements.insert(index, pair),
            (Ok(index), false) => _ = self.engagements.remove(index),
            _ => return,
        }
        for unit in [one, two] {
            self[unit].foe_count = self[unit].foe_count.saturating_add_signed(if engaged { 1 } else { -1 });
        }
    }

    #[inline(always)]
    pub(super) fn disengage(&mut self, unit: UnitIx) {
        while self.is_engaged(unit) {
            let Some(foe) = self.foes(unit).next() else { break };
            self.set_engaged(unit, foe, false);
        }
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut UnitState> {
        self.units.iter_mut()
    }
}

fn refill<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    list.clear();
    if !items.is_empty() {
        list.extend_from_slice(items);
    }
}

impl Index<UnitIx> for BattleState {
    type Output = UnitState;

    fn index(&self, unit: UnitIx) -> &UnitState {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitIx> for BattleState {
    fn index_mut(&mut self, unit: UnitIx) -> &mut UnitState {
        &mut self.units[unit.index()]
    }
}
