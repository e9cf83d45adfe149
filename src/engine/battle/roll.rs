//! Each side's counters by kind, and the losses that beat it, worked out once because the rules ask so often.

use super::{Battle, UnitIx};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Strength;

#[derive(Clone, Debug, Default)]
pub(super) struct SideUnits {
    /// All but the blanks.
    pub real: Vec<UnitIx>,
    pub generals: Vec<UnitIx>,
    /// All but the generals.
    pub units: Vec<UnitIx>,
    /// Those that hold ground, or seem to.
    pub soldiers: Vec<UnitIx>,
    pub break_point: Option<Strength>,
    pub exhaustion_point: Option<Strength>,
    pub units_to_lose: usize,
}

impl Battle {
    pub(super) fn call_the_roll(&mut self) {
        self.rolls = Pair::each(|side| {
            let those = |is_wanted: fn(&super::Troop) -> bool| -> Vec<UnitIx> {
                self.counters[side].iter().copied().filter(|&unit| is_wanted(self.troop(unit))).collect()
            };
            SideUnits {
                real: those(|troop| !troop.is_blank),
                generals: those(|troop| troop.is_general),
                units: those(|troop| !troop.is_general),
                soldiers: those(|troop| troop.is_soldier),
                break_point: self.engagement.break_point(&self.rules, side, self.starting[side]),
                exhaustion_point: self.rules.victory.exhaustion_point(self.starting[side]),
                units_to_lose: self
                    .rules
                    .victory
                    .units_to_lose(those(|troop| troop.is_soldier && !troop.is_blank).len()),
            }
        });
        self.everyone = self.real(Role::Attacker).chain(self.real(Role::Defender)).collect();
    }

    /// A side's units and generals. In the battle as its enemy sees it, a veiled blank is among them.
    pub(super) fn real(&self, side: Role) -> impl Iterator<Item = UnitIx> + Clone {
        self.rolls[side].real.iter().copied()
    }

    pub(super) fn all_real(&self) -> impl Iterator<Item = UnitIx> {
        self.everyone.iter().copied()
    }
}
