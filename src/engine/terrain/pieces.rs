//! The pieces that a map needs on the table, and the box of those that a player owns. A piece fills one area.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::board::{Area, Ground, Terrain};
use crate::engine::fault::{Fault, refuse};
use crate::engine::text::{advice, capitalised, counted, joined, number_in, slug};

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

    fn other_names(self) -> &'static [&'static str] {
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
    let needed = TerrainPiece::all().map(|piece| (piece, piece.areas(ground).len())).filter(|&(_, count)| count > 0);
    let needed: Vec<String> = needed.map(|(piece, count)| counted(count, piece.name())).collect();
    if needed.is_empty() { "no pieces".to_owned() } else { joined(&needed, "and") }
}

/// There is no limit on a kind that it does not mention.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TerrainBox(pub BTreeMap<TerrainPiece, usize>);

impl TerrainBox {
    /// How many more of a piece the map may have.
    pub(super) fn spare(&self, piece: TerrainPiece, ground: &Ground) -> usize {
        self.0.get(&piece).map_or(usize::MAX, |owned| owned.saturating_sub(piece.areas(ground).len()))
    }

    pub fn shortfall(&self, ground: &Ground) -> Option<String> {
        let lacking = self.0.iter().map(|(piece, owned)| (piece, piece.areas(ground).len().saturating_sub(*owned)));
        let lacking: Vec<String> =
            lacking.filter(|&(_, count)| count > 0).map(|(piece, count)| counted(count, piece.name())).collect();
        (!lacking.is_empty()).then(|| capitalised(&format!("your box is short of {}.", joined(&lacking, "and"))))
    }

    /// Takes off what there are no pieces for, except from `kept` areas and the town. A river or the roads go whole.
    pub(super) fn trim(&self, ground: &mut Ground, kept: &[Area], mut pick: impl FnMut(&[Area]) -> Option<Area>) {
        for (&piece, &owned) in &self.0 {
            loop {
                let mut areas = piece.areas(ground);
                let is_over = areas.len() > owned;
                areas.retain(|area| !kept.contains(area) && ground.town != Some(*area));
                let Some(area) = is_over.then(|| pick(&areas)).flatten() else { break };
                match (piece, ground.terrain(area)) {
                    (TerrainPiece::Bridge, _) => ground.fords.push(area),
                    (TerrainPiece::Road, _) => (ground.roads, ground.exits) = Default::default(),
                    (_, Terrain::River) => {
                        areas.iter().for_each(|area| ground.areas[area.index()] = Terrain::Open);
                        ground.fords.retain(|ford| !areas.contains(ford));
                    }
                    (TerrainPiece::Of(Terrain::Hill), Terrain::WoodedHill) => {
                        ground.areas[area.index()] = Terrain::Wood
                    }
                    (_, Terrain::WoodedHill) => ground.areas[area.index()] = Terrain::Hill,
                    _ => ground.areas[area.index()] = Terrain::Open,
                }
            }
        }
    }
}

/// As a player says it: `two hills, 3 woods and no river`.
impl FromStr for TerrainBox {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut owned = BTreeMap::new();
        for part in text
            .split([',', ';', '\n'])
            .flat_map(|part| part.split(" and "))
            .map(str::trim)
            .filter(|part| !part.is_empty())
        {
            let (count, name) = part
                .split_once([' ', '='])
                .map_or((None, String::new()), |(count, name)| (number_in(count), slug(name)));
            let Some(count) = count else {
                refuse!("\"{part}\" does not say how many. Write it like \"2 hills, three woods, no river\".")
            };
            let is_called = |word: &&str| [slug(word), slug(word) + "s"].contains(&name);
            let pieces = match TerrainPiece::all()
                .find(|piece| piece.other_names().iter().chain([&piece.name()]).any(is_called))
            {
                Some(piece) => vec![piece],
                None if is_called(&Terrain::WoodedHill.name()) => {
                    vec![TerrainPiece::Of(Terrain::Hill), TerrainPiece::Of(Terrain::Wood)]
                }
                None => refuse!(
                    "\"{name}\" is not a kind of piece. {}",
                    advice(&name, TerrainPiece::all().map(TerrainPiece::name))
                ),
            };
            for piece in pieces {
                let had: &mut usize = owned.entry(piece).or_default();
                *had = had.saturating_add(count);
            }
        }
        Ok(Self(owned))
    }
}

impl TryFrom<String> for TerrainBox {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        text.parse()
    }
}

impl From<TerrainBox> for String {
    fn from(owned: TerrainBox) -> String {
        owned.0.iter().map(|(piece, &count)| counted(count, piece.name())).collect::<Vec<_>>().join(", ")
    }
}
