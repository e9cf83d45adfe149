//! What a player asks of a new campaign, and what cannot be done.

use std::ops::RangeInclusive;

use crate::engine::board::Tiling;
use crate::engine::campaign::{GRID_SPAN, SideId};
use crate::engine::country::Nature;
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum CampaignShape {
    HareAndHounds,
    /// An inland country of columns times rows linked places
    Places,
    /// An inland country, all of whose squares can be entered
    Squares,
    /// The same in hexes
    Hexes,
    Chain,
    Track,
    Blank,
    /// A country with its coast, rivers, ranges and roads
    Country,
    /// No map: the sides are paired off in each turn
    Rounds,
}

/// What a country is played as.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum MapKind {
    Provinces,
    Places,
    Hexes,
    Squares,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub shape: CampaignShape,
    pub kind: MapKind,
    pub columns: usize,
    pub rows: usize,
    /// Of a country. Without it, as many as suit its sides.
    pub places: Option<usize>,
    pub sides: usize,
    /// Its sides attack its places, and do not march.
    pub is_contest: bool,
    pub nature: Nature,
    pub seed: Seed,
}

impl CampaignShape {
    /// The rest are kinds of country.
    pub const IN_THE_WINDOW: [CampaignShape; 6] =
        [Self::Country, Self::HareAndHounds, Self::Chain, Self::Track, Self::Rounds, Self::Blank];

    pub fn name(self) -> &'static str {
        match self {
            Self::HareAndHounds => "Hare & Hounds board",
            Self::Chain => "Chain of battles",
            Self::Track => "Track",
            Self::Rounds => "Rounds of pairs",
            Self::Blank => "Blank map",
            Self::Country | Self::Places | Self::Squares | Self::Hexes => "A country",
        }
    }

    pub fn is_map(self) -> bool {
        !matches!(self, Self::Chain | Self::Track | Self::Rounds)
    }

    pub fn is_country(self) -> bool {
        matches!(self, Self::Country | Self::Places | Self::Squares | Self::Hexes)
    }
}

impl MapKind {
    pub const ALL: [MapKind; 4] = [Self::Provinces, Self::Places, Self::Hexes, Self::Squares];

    pub fn name(self) -> &'static str {
        ["Provinces", "Linked places", "Hexes", "Squares"][self as usize]
    }

    pub fn tiling(self) -> Option<Tiling> {
        match self {
            Self::Hexes => Some(Tiling::Hexes),
            Self::Squares => Some(Tiling::Squares),
            Self::Provinces | Self::Places => None,
        }
    }
}

/// A nation needs so many cells of a country's grid, since some are sea.
const CELLS_A_NATION: usize = 12;
const MOST_PLACES: usize = 26 * 26;

impl Recipe {
    pub const SIDES: RangeInclusive<usize> = 2..=SideId::MOST;

    /// At its usual size. Only a country and a blank map have a choice of kind.
    pub fn of(shape: CampaignShape, kind: Option<MapKind>, sides: usize, seed: Seed) -> Self {
        let kind = match shape {
            CampaignShape::Country => kind.unwrap_or(MapKind::Provinces),
            CampaignShape::Blank => kind.filter(|kind| kind.tiling().is_some()).unwrap_or(MapKind::Places),
            CampaignShape::Squares => MapKind::Squares,
            CampaignShape::Hexes => MapKind::Hexes,
            _ => MapKind::Places,
        };
        let halves = if sides > 6 { 3 } else { 2 };
        let (columns, rows) = match (shape, kind) {
            (CampaignShape::HareAndHounds, _) => (3, 3),
            (CampaignShape::Country, MapKind::Hexes) => (14 * halves, 8 * halves),
            (CampaignShape::Country, MapKind::Squares) => (12 * halves, 8 * halves),
            (_, MapKind::Squares | MapKind::Hexes) => (12, 8),
            _ => (5, 4),
        };
        let sea = (shape != CampaignShape::Country).then_some(0);
        Self {
            shape,
            kind,
            columns,
            rows,
            places: None,
            sides,
            is_contest: false,
            nature: Nature { sea, ..Nature::USUAL },
            seed,
        }
    }

    /// How many columns, and how many rows, it may have.
    pub fn spans(self) -> RangeInclusive<usize> {
        if self.kind.tiling().is_some() { GRID_SPAN } else { 2..=26 }
    }

    pub fn place_counts(self) -> RangeInclusive<usize> {
        let most = if self.kind.tiling().is_some() { self.columns * self.rows / 2 } else { MOST_PLACES };
        self.sides..=most.clamp(self.sides, MOST_PLACES.max(self.sides))
    }

    pub fn towns(self) -> usize {
        let most = *self.place_counts().end();
        let roomy = (48 / self.sides).clamp(5, 15);
        let usual = match self.shape {
            CampaignShape::Places | CampaignShape::HareAndHounds | CampaignShape::Blank => {
                return self.columns * self.rows;
            }
            CampaignShape::Country if self.is_contest => 5,
            CampaignShape::Country if self.kind.tiling().is_none() => roomy,
            CampaignShape::Country => roomy.min(self.columns * self.rows / self.sides / 4),
            _ => (self.columns * self.rows / self.sides / 8).clamp(3, 15),
        };
        self.places.unwrap_or(usual.min(most / self.sides) * self.sides)
    }

    pub(super) fn check(self) -> Result<()> {
        let Self { shape, columns, rows, sides, nature, .. } = self;
        let spans = self.spans();
        let is_country_grid = shape == CampaignShape::Country && self.kind.tiling().is_some();
        if !spans.contains(&columns) || !spans.contains(&rows) {
            refuse!("A new map is from {} to {} across and down.", spans.start(), spans.end());
        } else if !Self::SIDES.contains(&sides)
            || matches!(shape, CampaignShape::Chain | CampaignShape::Track) && sides != 2
        {
            refuse!("A map may have two to sixteen sides. A new chain or track has two.");
        } else if self.is_contest && (!shape.is_map() || self.kind.tiling().is_some()) {
            refuse!("A contest is for provinces or linked places. Choose a map of those.");
        } else if is_country_grid && (columns * rows < CELLS_A_NATION * sides || columns.min(rows) < 4) {
            let cells = CELLS_A_NATION * sides;
            refuse!(
                "This map is too small for {sides} nations. Give it {cells} cells or more, and at least 4 each way."
            );
        } else if shape.is_map() && shape != CampaignShape::Country && columns * rows < 2 * sides {
            refuse!("This map is too small for {sides} sides. Make it wider.");
        } else if self.places.is_some_and(|places| !self.place_counts().contains(&places)) {
            refuse!("This country can have from {sides} to {} places.", self.place_counts().end());
        } else if nature.sea.is_some_and(|sea| sea > Nature::MOST_SEA) || nature.mountains.max(nature.woods) > 100 {
            refuse!(
                "The sea is from 0 to {} per cent of the map. Mountains and woods are from 0 to 100.",
                Nature::MOST_SEA
            );
        }
        Ok(())
    }
}
