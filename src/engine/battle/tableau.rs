//! A battle as it looks at one moment. A replay builds it from facts, so no rule is run again.

use super::veil::Veil;
use super::{BattleState, Engagement, Fact, Guise, Phase, Remains, UnitIx};
use crate::engine::board::{Area, Facing};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Arm, Strength};

/// Each list has an entry for every counter, with the blanks last.
#[derive(Clone, Debug, PartialEq)]
pub struct Tableau {
    pub turn: u16,
    pub remains: Vec<Remains>,
    pub places: Vec<Option<Area>>,
    /// `None` until it has turned, and so faces the enemy's baseline.
    pub facings: Vec<Option<Facing>>,
    pub veils: Vec<Veil>,
    pub engaged: Vec<(UnitIx, UnitIx)>,
    /// The combat being fought.
    pub fight: Option<Pair<UnitIx>>,
    /// The side whose veiled counters are not to be shown for what they are.
    pub veiled_side: Option<Role>,
}

impl Tableau {
    /// Before anyone has deployed.
    pub fn opening(engagement: &Engagement) -> Self {
        let count = engagement.unit_count();
        Self {
            turn: 0,
            remains: engagement.untouched(),
            places: vec![None; count],
            facings: vec![None; count],
            veils: vec![Veil::Seen; count],
            engaged: Vec::new(),
            fight: None,
            veiled_side: None,
        }
    }

    /// As `viewer` sees it; with none, as an umpire does.
    pub fn of(state: &BattleState, viewer: Option<Role>) -> Self {
        Self {
            turn: state.turn,
            remains: state.all().map(|unit| unit.remains).collect(),
            places: state.all().map(|unit| unit.at).collect(),
            facings: state.all().map(|unit| Some(unit.facing)).collect(),
            veils: state.all().map(|unit| unit.veil).collect(),
            engaged: state.engagements().to_vec(),
            fight: if let Phase::Fight(fight) = state.phase { Some(fight.units) } else { None },
            veiled_side: viewer.map(Role::other),
        }
    }

    pub fn after(engagement: &Engagement, facts: &[Fact]) -> Self {
        let mut tableau = Self::opening(engagement);
        facts.iter().for_each(|fact| tableau.take(engagement, fact));
        tableau
    }

    pub fn take(&mut self, engagement: &Engagement, fact: &Fact) {
        match *fact {
            Fact::SetUp => {
                let board = engagement.ground.board.board();
                for (side, (place, unit)) in Role::BOTH
                    .into_iter()
                    .flat_map(|side| engagement.side(side).enumerate().map(move |each| (side, each)))
                {
                    let is_late = engagement.terms.sides[side].posts.get(place).is_some_and(|post| post.arrives > 1);
                    let is_there =
                        self.is_present(engagement, unit) && !is_late && engagement.unit(unit).arm != Arm::Air;
                    self.places[unit.index()] = board.reserve(side).filter(|_| is_there);
                }
            }
            Fact::Turn(turn) => {
                self.turn = turn;
                self.fight = None;
            }
            Fact::Moved { unit, to, .. } => {
                self.make_room_for(unit);
                self.places[unit.index()] = Some(to);
                self.fight = None;
            }
            Fact::Faced { unit, facing, .. } => self.facings[unit.index()] = Some(facing),
            Fact::Veiled { unit, veil } => {
                self.make_room_for(unit);
                self.veils[unit.index()] = veil;
                if veil == Veil::Seen && engagement.is_blank(unit) {
                    self.places[unit.index()] = None;
                    self.remains[unit.index()] = Remains::left(Strength::NONE);
                }
            }
            Fact::Fight { units, .. } => self.fight = Some(units),
            Fact::Reduced { unit, remains } | Fact::Corrected { unit, remains } => {
                self.remains[unit.index()] = remains;
                if !self.is_present(engagement, unit) {
                    self.places[unit.index()] = None;
                }
            }
            Fact::Blow(_) | Fact::News { .. } | Fact::Exhausted(_) => {}
            _ => self.fight = None,
        }
    }

    fn make_room_for(&mut self, unit: UnitIx) {
        let count = self.places.len().max(unit.index() + 1);
        self.remains.resize(count, Remains::left(Strength::ONE));
        self.places.resize(count, None);
        self.facings.resize(count, None);
        self.veils.resize(count, Veil::Seen);
    }

    pub fn counters(&self) -> impl Iterator<Item = UnitIx> + use<> {
        (0..self.places.len() as u16).map(UnitIx)
    }

    pub fn is_present(&self, engagement: &Engagement, unit: UnitIx) -> bool {
        self.remains[unit.index()].is_present(engagement.unit(unit).is_general())
    }

    /// All that the viewer may know of a counter, if that is not everything.
    pub fn guise(&self, engagement: &Engagement, unit: UnitIx) -> Option<Guise> {
        let veil = self.veils.get(unit.index()).filter(|_| self.veiled_side == Some(engagement.side_of(unit)))?;
        Guise::of(*veil, engagement.unit(unit))
    }
}
