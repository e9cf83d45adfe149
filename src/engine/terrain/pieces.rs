//! The pieces that a map needs on the table. On a grid, a piece fills one area.

use crate::engine::board::{Area, Ground, Terrain};
use crate::engine::text::{counted, joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TerrainPiece {
    Of(Terrain),
    Road,
    Bridge,
}

impl TerrainPiece {
    /// A wooded hill is a hill with a wood on it.
    pub fn all() -> impl Iterator<Item = TerrainPiece> {
        let kinds = Terrain::ALL.into_iter().filter(|terrain| !matches!(terrain, Terrain::Open | Terrain::WoodedHill));
        kinds.map(TerrainPiece::Of).chain([TerrainPiece::Road, TerrainPiece::Bridge])
    }

    pub fn name(self) -> &'static str {
        match self {
            TerrainPiece::Of(Terrain::River) => "river section",
            TerrainPiece::Of(Terrain::Scrub) => "scrub area",
            TerrainPiece::Of(terrain) => terrain.name(),
            TerrainPiece::Road => "road section",
            TerrainPiece::Bridge => "bridge",
        }
    }

    pub(super) fn other_names(self) -> &'static [&'static str] {
        match self {
            TerrainPiece::Of(Terrain::Wood) => &["forest", "tree", "copse"],
            TerrainPiece::Of(Terrain::BuiltUp) => &["built-up", "town", "village", "building", "house", "bua"],
            TerrainPiece::Of(Terrain::Lake) => &["pond"],
            TerrainPiece::Of(Terrain::River) => &["river", "stream"],
            TerrainPiece::Of(Terrain::Scrub) => &["scrub"],
            TerrainPiece::Road => &["road", "track"],
            _ => &[],
        }
    }

    /// Rivers and roads are laid in lengths of one square, about a foot.
    pub fn has_a_size(self) -> bool {
        matches!(self, TerrainPiece::Of(terrain) if terrain != Terrain::River)
    }

    /// How many a map needs. On an open table one long piece may stand for two areas.
    pub fn count(self, ground: &Ground) -> usize {
        let areas = self.areas(ground);
        let is_paired = |own: &[Area]| matches!(self, TerrainPiece::Of(_)) && own.len() > 1 && areas.contains(&own[0]);
        areas.len() - ground.placements().iter().filter(|placed| is_paired(&placed.areas)).count()
    }

    pub fn areas(self, ground: &Ground) -> Vec<Area> {
        let is_on_river = |area: &Area| ground.terrain(*area) == Terrain::River;
        match self {
            TerrainPiece::Of(terrain @ (Terrain::Hill | Terrain::Wood)) => {
                ground.all_of(terrain).chain(ground.all_of(Terrain::WoodedHill)).collect()
            }
            TerrainPiece::Of(terrain) => ground.all_of(terrain).collect(),
            TerrainPiece::Road => ground.roads.iter().copied().filter(|area| !is_on_river(area)).collect(),
            TerrainPiece::Bridge => {
                ground.roads.iter().copied().filter(|area| is_on_river(area) && !ground.fords.contains(area)).collect()
            }
        }
    }
}

/// `2 hills, 3 woods and 1 bridge`.
pub fn pieces_in_words(ground: &Ground) -> String {
    let needed = TerrainPiece::all().map(|piece| (piece, piece.count(ground))).filter(|&(_, count)| count > 0);
    let needed: Vec<String> = needed.map(|(piece, count)| counted(count, piece.name())).collect();
    if needed.is_empty() { "no pieces".to_owned() } else { joined(&needed, "and") }
}
