//! Sectors fight in order, and reserves fill the gaps. A sector is a column of a two-row board.

use super::{Battle, BattleState, Fact, Motion, Phase, UnitIx};
use crate::board::Area;
use crate::game::{Pair, Role, Sink};

impl Battle {
    pub fn in_sector(&self, state: &BattleState, side: Role, sector: u8) -> Option<UnitIx> {
        self.units_in(state, side, *self.board.baseline(side).get(usize::from(sector))?).next()
    }

    pub(super) fn is_outflanking(&self, areas: Pair<Area>) -> bool {
        self.board.cell(areas.attacker).column != self.board.cell(areas.defender).column
    }

    pub(super) fn reserves<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.fighting(state, side).filter(move |&unit| state[unit].at == self.board.reserve(side))
    }

    /// Starts the first round that there is to fight, from this sector on.
    pub(super) fn begin_round(&self, state: &mut BattleState, from: u8, facts: &mut impl Sink<Fact>) {
        for sector in from..self.board.id.columns {
            state.sector = sector;
            match Role::BOTH.map(|side| self.in_sector(state, side, sector)) {
                [Some(attacker), Some(defender)] => return self.close_with(state, attacker, defender),
                [Some(unit), None] | [None, Some(unit)] => match self.outflanked(state, unit)[..] {
                    [] => {}
                    [target] => return self.close_with(state, unit, target),
                    _ => return state.phase = Phase::Outflank { unit },
                },
                [None, None] => {}
            }
        }
        self.begin_turn(state, facts);
    }

    /// The enemies in the nearest occupied sectors, lower-numbered first.
    pub(super) fn outflanked(&self, state: &BattleState, unit: UnitIx) -> Vec<UnitIx> {
        let enemy = self.troop(unit).side.other();
        let at_distance = |distance: u8| -> Vec<UnitIx> {
            let sectors = [state.sector.checked_sub(distance), Some(state.sector + distance)];
            sectors.into_iter().flatten().filter_map(|sector| self.in_sector(state, enemy, sector)).collect()
        };
        (1..self.board.id.columns).map(at_distance).find(|targets| !targets.is_empty()).unwrap_or_default()
    }

    /// An emptied sector is filled at once, the attacker's first. Then the fighting goes on from sector `next`.
    pub(super) fn refill_sectors(&self, state: &mut BattleState, next: u8, facts: &mut impl Sink<Fact>) {
        for side in Role::BOTH {
            for &to in self.board.baseline(side) {
                if self.is_held(state, side, to) {
                    continue;
                }
                let waiting: smallvec::SmallVec<[UnitIx; 2]> = self.reserves(state, side).take(2).collect();
                match waiting[..] {
                    [] => {}
                    [only] => self.put(state, only, to, Motion::ComesUp, facts),
                    _ => return state.phase = Phase::Replace { side, to, next },
                }
            }
        }
        self.begin_round(state, next, facts);
    }
}
