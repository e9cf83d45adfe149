//! All that changes in a battle, and the choices that change it.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::grid::Aftermath;
use super::{Outcome, Remains, UnitIx, Verdict};
use crate::board::Area;
use crate::combat::{Combat, Response};
use crate::game::{Pair, Role};
use crate::rules::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Unit(UnitIx),
    Area(Area),
    Fire(UnitIx),
    Attack(UnitIx),
    /// No more deploying, no more activations, or no attack after this move.
    Done,
    GoFirst(bool),
    TakeGeneral(bool),
    Respond(Response),
    Advance(bool),
    /// Which sides hold the ground that wins, on a table that the app cannot see.
    Holding(Pair<bool>),
    Withdraw(bool),
}

/// A combat in progress. Its attacker may belong to either side of the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fight {
    pub units: Pair<UnitIx>,
    pub combat: Combat,
}

/// What the battle is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// A unit to place, then its area.
    Deploy {
        side: Role,
        unit: Option<UnitIx>,
    },
    Initiative {
        side: Role,
    },
    /// The higher throw chooses who goes first.
    Order {
        side: Role,
    },
    /// A unit to activate.
    Pick,
    Act {
        unit: UnitIx,
    },
    /// Whether the general goes with the unit that has just left his square.
    Escort {
        unit: UnitIx,
        general: UnitIx,
    },
    /// Whether a unit attacks after its move.
    FollowUp {
        unit: UnitIx,
    },
    /// Which of its enemies an engaged unit fights.
    Foe {
        unit: UnitIx,
    },
    Fight(Fight),
    Retreat {
        unit: UnitIx,
        after: Aftermath,
    },
    Advance {
        unit: UnitIx,
        to: Area,
    },
    /// Who holds what, on a real table.
    Ground,
    Withdrawal {
        side: Role,
        attacker_withdraws: bool,
    },
    /// Which of two equally near enemies a unit outflanks.
    Outflank {
        unit: UnitIx,
    },
    /// Which reserve fills an emptied sector.
    Replace {
        side: Role,
        to: Area,
        next: u8,
    },
    Over(Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Standing {
    pub remains: Remains,
    /// `None` before it deploys, once it has gone, and on a real table.
    pub at: Option<Area>,
    /// It has been placed, or has had its activation this turn.
    pub acted: bool,
    /// It began this part of the turn engaged, so it may not start another combat.
    pub(super) spent: bool,
    pub(super) round_due: bool,
    /// Whom it last fired at, and on which turn.
    pub(super) last_shot: Option<(UnitIx, u16)>,
    /// What the player ticked for it, kept while it is engaged and so cannot move.
    pub(super) ticks: Words,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BattleState {
    pub phase: Phase,
    /// From 1; 0 during the set-up.
    pub turn: u16,
    /// Whose part of the turn it is.
    pub active: Role,
    pub activations: Pair<u8>,
    pub first: Role,
    /// The sector that is fighting, from 0.
    pub sector: u8,
    units: SmallVec<[Standing; 16]>,
    /// Sorted, with the lower index first in each pair, so that equal positions are equal states.
    engagements: SmallVec<[(UnitIx, UnitIx); 6]>,
}

impl BattleState {
    pub(super) fn new(remains: &[Remains]) -> Self {
        let standing = |&remains| Standing {
            remains,
            at: None,
            acted: false,
            spent: false,
            round_due: false,
            last_shot: None,
            ticks: Words::NONE,
        };
        Self {
            phase: Phase::Pick,
            turn: 0,
            active: Role::Defender,
            activations: Pair::default(),
            first: Role::Attacker,
            sector: 0,
            units: remains.iter().map(standing).collect(),
            engagements: SmallVec::new(),
        }
    }

    pub fn remains(&self) -> Vec<Remains> {
        self.units.iter().map(|unit| unit.remains).collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(verdict) => Some(Outcome { verdict, turns: self.turn, remains: self.remains() }),
            _ => None,
        }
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
        self.foes(unit).next().is_some()
    }

    pub(super) fn set_engaged(&mut self, one: UnitIx, two: UnitIx, engaged: bool) {
        let pair = (one.min(two), one.max(two));
        match (self.engagements.binary_search(&pair), engaged) {
            (Err(index), true) => self.engagements.insert(index, pair),
            (Ok(index), false) => drop(self.engagements.remove(index)),
            _ => {}
        }
    }

    pub(super) fn disengage(&mut self, unit: UnitIx) {
        self.engagements.retain(|&mut (one, two)| one != unit && two != unit);
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Standing> {
        self.units.iter_mut()
    }
}

impl Index<UnitIx> for BattleState {
    type Output = Standing;

    fn index(&self, unit: UnitIx) -> &Standing {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitIx> for BattleState {
    fn index_mut(&mut self, unit: UnitIx) -> &mut Standing {
        &mut self.units[unit.index()]
    }
}
