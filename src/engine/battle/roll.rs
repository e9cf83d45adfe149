//! Each side's counters by kind, and the losses that beat it, worked out once because the rules ask so often.

use std::ops::Range;

use super::UnitIx;
use crate::engine::rules::Strength;

#[derive(Clone, Debug, Default)]
pub(super) struct SideUnits {
    /// From its first counter to its last. Where there are blanks, some of the enemy's lie between.
    pub span: Range<usize>,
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
