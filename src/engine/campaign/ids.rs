//! The numbers by which a war knows its parts.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideId(pub u8);

impl SideId {
    /// How many sides a war may have.
    pub const MOST: usize = 16;

    pub fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One value for each side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PerSide<T>(pub Vec<T>);

impl<T: Clone> PerSide<T> {
    pub fn alike(sides: usize, value: T) -> Self {
        Self(vec![value; sides])
    }
}

impl<T> Index<SideId> for PerSide<T> {
    type Output = T;

    fn index(&self, side: SideId) -> &T {
        &self.0[side.index()]
    }
}

impl<T> IndexMut<SideId> for PerSide<T> {
    fn index_mut(&mut self, side: SideId) -> &mut T {
        &mut self.0[side.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FormationId(pub u32);

/// A unit's id for the whole war.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct UnitId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct PlaceId(pub u16);

impl PlaceId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Whatever has a tally, or is the subject of a sentence. A general is a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    #[default]
    War,
    Side(SideId),
    Place(PlaceId),
    Formation(FormationId),
    Unit(UnitId),
}

/// From 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Turn(pub u32);

impl Turn {
    pub fn plus(self, turns: u32) -> Self {
        Self(self.0 + turns)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A battle's place in the record, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct BattleNumber(pub u32);
