//! A battle as it looks at one moment. A replay builds it from facts, so no rule is run again.

use super::{BattleState, Engagement, Fact, Remains, UnitIx};
use crate::board::Area;
use crate::game::Pair;

#[derive(Clone, Debug, PartialEq)]
pub struct Tableau {
    pub turn: u16,
    pub remains: Vec<Remains>,
    pub places: Vec<Option<Area>>,
    pub engaged: Vec<(UnitIx, UnitIx)>,
    /// The combat being fought.
    pub fight: Option<Pair<UnitIx>>,
}

impl Tableau {
    /// Before anyone has deployed.
    pub fn opening(engagement: &Engagement) -> Self {
        let (remains, places) = (engagement.untouched(), vec![None; engagement.unit_count()]);
        Self { turn: 0, remains, places, engaged: Vec::new(), fight: None }
    }

    pub fn of(engagement: &Engagement, state: &BattleState) -> Self {
        Self {
            turn: state.turn,
            remains: state.remains(),
            places: engagement.all().map(|unit| state[unit].at).collect(),
            engaged: state.engagements().to_vec(),
            fight: match state.phase {
                super::Phase::Fight(fight) => Some(fight.units),
                _ => None,
            },
        }
    }

    pub fn after(engagement: &Engagement, facts: &[Fact]) -> Self {
        let mut tableau = Self::opening(engagement);
        let board = engagement.ground.board.board();
        for fact in facts {
            match *fact {
                Fact::SetUp => {
                    for unit in engagement.all() {
                        let reserve = board.reserve(engagement.side_of(unit));
                        tableau.places[unit.index()] = reserve.filter(|_| tableau.is_present(engagement, unit));
                    }
                }
                Fact::Turn(turn) => (tableau.turn, tableau.fight) = (turn, None),
                Fact::Moved { unit, to, .. } => (tableau.places[unit.index()], tableau.fight) = (Some(to), None),
                Fact::Fight { units, .. } => tableau.fight = Some(units),
                Fact::Reduced { unit, remains } | Fact::Corrected { unit, remains } => {
                    tableau.remains[unit.index()] = remains;
                    if !tableau.is_present(engagement, unit) {
                        tableau.places[unit.index()] = None;
                    }
                }
                Fact::Initiative(_) | Fact::Part { .. } | Fact::Ended(_) => tableau.fight = None,
                Fact::Blow(_) => {}
            }
        }
        tableau
    }

    pub fn is_present(&self, engagement: &Engagement, unit: UnitIx) -> bool {
        self.remains[unit.index()].is_present(engagement.unit(unit).is_general())
    }
}
