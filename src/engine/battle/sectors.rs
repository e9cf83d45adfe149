//! Sectors fight one at a time, and reserves fill the gaps. A sector is a column of a two-row board.

use smallvec::SmallVec;

use super::task::BattleTask;
use super::{Battle, BattleState, Fact, Motion, Phase, UnitIx};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Attack, TurnRule};

impl Battle {
    pub fn in_sector(&self, state: &BattleState, side: Role, sector: u8) -> Option<UnitIx> {
        self.units_in(state, side, *self.board.baseline(side).get(usize::from(sector))?).next()
    }

    pub(super) fn reserves<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.fighting(state, side).filter(move |&unit| state[unit].at == self.board.reserve(side))
    }

    fn has_anyone(&self, state: &BattleState, sector: u8) -> bool {
        Role::BOTH.iter().any(|&side| self.in_sector(state, side, sector).is_some())
    }

    /// The sectors that a side may pick to fight. The defender's must differ from the attacker's.
    pub(super) fn open_sectors<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = u8> + 'a {
        (0..self.board.id.columns)
            .filter(move |&sector| self.has_anyone(state, sector) && (side == Role::Attacker || sector != state.sector))
    }

    fn sectors_are_chosen(&self) -> bool {
        matches!(self.rules.turn, TurnRule::Sectors { chosen: true, .. })
    }

    pub(super) fn open_sector_turn(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        match self.sectors_are_chosen() {
            true => Some(Phase::Sector { side: Role::Attacker }),
            false => self.round(state, 0, facts),
        }
    }

    pub(super) fn next_round(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        let is_defenders =
            || state.active == Role::Attacker && self.open_sectors(state, Role::Defender).next().is_some();
        match self.sectors_are_chosen() {
            true if is_defenders() => Some(Phase::Sector { side: Role::Defender }),
            false if state.sector + 1 < self.board.id.columns => self.round(state, state.sector + 1, facts),
            _ => self.begin_turn(state, facts),
        }
    }

    pub(super) fn begin_round(&self, state: &mut BattleState, sector: u8, facts: &mut impl Sink<Fact>) {
        let question = self.round(state, sector, facts);
        self.ask(state, question, facts);
    }

    fn round(&self, state: &mut BattleState, sector: u8, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        state.sector = sector;
        state.plan([BattleTask::Refill, BattleTask::NextRound]);
        self.sector_fight(state, facts)
    }

    /// The fight in the present sector, if it has one.
    pub(super) fn sector_fight(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        let units = match Role::BOTH.map(|side| self.in_sector(state, side, state.sector)) {
            [Some(attacker), Some(defender)] => Pair::new(attacker, defender),
            [Some(unit), None] | [None, Some(unit)] => match self.outflanked(state, unit)[..] {
                [] => return None,
                [target] => Pair::new(unit, target),
                _ => return Some(Phase::Outflank { unit }),
            },
            [None, None] => return None,
        };
        self.begin_fight(state, Attack::Melee, units, facts)
    }

    /// The enemies in the nearest occupied sectors, lower-numbered first.
    pub(super) fn outflanked(&self, state: &BattleState, unit: UnitIx) -> SmallVec<[UnitIx; 2]> {
        let enemy = self.troop(unit).side.other();
        let at_distance = |distance: u8| -> SmallVec<[UnitIx; 2]> {
            let sectors = [state.sector.checked_sub(distance), Some(state.sector + distance)];
            sectors.into_iter().flatten().filter_map(|sector| self.in_sector(state, enemy, sector)).collect()
        };
        (1..self.board.id.columns).map(at_distance).find(|targets| !targets.is_empty()).unwrap_or_default()
    }

    /// An emptied sector is filled at once, the attacker's first.
    pub(super) fn refill_sectors(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        for side in Role::BOTH {
            for &to in self.board.baseline(side) {
                if self.is_held(state, side, to)
                    || self.board.reserve(side).is_none_or(|reserve| !self.is_held(state, side, reserve))
                {
                    continue;
                }
                let waiting: SmallVec<[UnitIx; 2]> = self.reserves(state, side).take(2).collect();
                match waiting[..] {
                    [] => {}
                    [only] => self.put(state, only, to, Motion::ComesUp, facts),
                    _ => {
                        state.plan([BattleTask::Refill]);
                        return Some(Phase::Replace { side, to });
                    }
                }
            }
        }
        None
    }
}
