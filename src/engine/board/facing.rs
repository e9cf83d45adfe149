//! Which way a unit faces.

use super::{Area, Board, BoardLayout, Point, point};
use crate::engine::game::Role;

/// A direction as the hour of a clock whose twelve, written 0, is the defender's baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facing(pub u8);

impl Facing {
    pub fn vector(self) -> Point {
        const SINES: [f32; 12] =
            [0.0, 0.5, 0.866_025_4, 1.0, 0.866_025_4, 0.5, 0.0, -0.5, -0.866_025_4, -1.0, -0.866_025_4, -0.5];
        point(SINES[usize::from(self.0 % 12)], -SINES[usize::from(self.0 % 12 + 3) % 12])
    }

    /// As it looks on the map.
    pub fn name(self) -> &'static str {
        match self.0 {
            0 => "north",
            1 | 2 => "north-east",
            3 => "east",
            4 | 5 => "south-east",
            6 => "south",
            7 | 8 => "south-west",
            9 => "west",
            _ => "north-west",
        }
    }
}

impl Board {
    /// One for each edge of an area.
    pub fn facings(&self) -> impl Iterator<Item = Facing> + use<> {
        let hours: &[u8] = match self.id.layout {
            BoardLayout::Squares | BoardLayout::Sectors => &[0, 6, 3, 9],
            BoardLayout::Hexes | BoardLayout::HexFlat | BoardLayout::HexNine => &[0, 6, 2, 10, 4, 8],
            BoardLayout::HexPointy => &[1, 7, 11, 5, 3, 9],
            BoardLayout::HalfHex => &[0, 6, 1, 7, 11, 5, 3, 9],
        };
        hours.iter().copied().map(Facing)
    }

    /// Towards the enemy's baseline.
    pub fn forward(&self, side: Role) -> Facing {
        self.facings().nth(side as usize).unwrap_or_default()
    }

    /// The facing that looks most nearly from one area to another. Of two as good, it is the one up or down the board.
    pub fn bearing(&self, from: Area, to: Area) -> Facing {
        let nearer = |best: Facing, next| {
            if self.alignment(from, next, to) > self.alignment(from, best, to) + 0.001 { next } else { best }
        };
        self.facings().reduce(nearer).unwrap_or_default()
    }

    /// Whether an area lies in the 90° ahead, edges included.
    pub fn is_in_arc(&self, from: Area, facing: Facing, to: Area) -> bool {
        self.alignment(from, facing, to) > 0.706
    }

    /// Whether an area is level with a unit or behind it.
    pub fn is_on_flank(&self, from: Area, facing: Facing, to: Area) -> bool {
        self.alignment(from, facing, to) < 0.01
    }

    fn alignment(&self, from: Area, facing: Facing, to: Area) -> f32 {
        (self.cell(to).centre - self.cell(from).centre).unit().dot(facing.vector())
    }
}
