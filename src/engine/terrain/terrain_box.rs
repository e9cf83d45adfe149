//! The pieces that a player owns, and how a map is made to fit them.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::TerrainPiece;
use super::passage::{is_passable, is_settled};
use crate::engine::board::{Area, Ground, RealSize, RealUnit, Terrain};
use crate::engine::dice::Roller;
use crate::engine::fault::{Fault, refuse};
use crate::engine::text::{advice, capitalised, counted, joined, number_in, slug};

/// What a player adds to say that his pieces fit together.
const JOINING: [&str; 5] = ["they join", "joined", "they-join", "which join", "that join"];
/// No table has room for more of one kind.
const MOST_SIZED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TerrainBox {
    /// There is no limit on a kind that it does not mention.
    pub counts: BTreeMap<TerrainPiece, usize>,
    /// For an open table: those of the counted pieces whose size he has given.
    pub sizes: Vec<(Terrain, RealSize)>,
    /// His hills make ridges, and his woods forests.
    pub joins: bool,
}

impl TerrainBox {
    /// How many more of a piece the map may have.
    pub(super) fn spare(&self, piece: TerrainPiece, ground: &Ground) -> usize {
        self.counts.get(&piece).map_or(usize::MAX, |owned| owned.saturating_sub(piece.areas(ground).len()))
    }

    pub fn shortfall(&self, ground: &Ground) -> Option<String> {
        let lacking = self.counts.iter().map(|(piece, owned)| (piece, piece.count(ground).saturating_sub(*owned)));
        let lacking: Vec<String> =
            lacking.filter(|&(_, count)| count > 0).map(|(piece, count)| counted(count, piece.name())).collect();
        (!lacking.is_empty()).then(|| capitalised(&format!("your box is short of {}.", joined(&lacking, "and"))))
    }

    /// Whether each of a kind is a piece by itself. Lengths of river and road always join.
    pub(super) fn keeps_apart(&self, terrain: Terrain) -> bool {
        let has_sizes = self.sizes.iter().any(|own| own.0 == terrain);
        terrain != Terrain::River && self.counts.contains_key(&TerrainPiece::Of(terrain)) && (!self.joins || has_sizes)
    }

    /// Gives each area a piece of the player's own. On an open table, one with no room for any that is left is cleared,
    /// and the piece goes elsewhere if it can.
    pub(super) fn hand_out(&self, ground: &mut Ground, kept: &[Area], roller: &mut Roller) {
        for terrain in Terrain::ALL.into_iter().filter(|&terrain| self.keeps_apart(terrain)) {
            let piece = TerrainPiece::Of(terrain);
            let sizes = self.sizes.iter().filter(|own| own.0 == terrain && ground.board.table.is_some());
            let mut left: Vec<Option<RealSize>> = sizes.map(|own| Some(own.1)).collect();
            let sized = left.len();
            let areas: Vec<Area> = piece.areas(ground).into_iter().filter(|&area| !ground.stands_alone(area)).collect();
            for (_, size) in ground.own_pieces.iter().filter(|own| piece.areas(ground).contains(&own.0)) {
                left.iter().position(|own| own == size).into_iter().for_each(|in_use| _ = left.remove(in_use));
            }
            left.extend(std::iter::repeat_n(None, self.counts[&piece].saturating_sub(sized).min(areas.len())));
            ground.own_pieces.extend(areas.iter().map(|&area| (area, None)));
            for area in areas {
                let first = if sized > 0 { roller.below(left.len()) } else { 0 };
                left.rotate_left(first);
                let is_fixed = kept.contains(&area) || ground.town == Some(area);
                match (0..left.len()).find(|&index| try_on(ground, area, left[index])) {
                    Some(index) => _ = left.remove(index),
                    None if is_fixed => _ = try_on(ground, area, None),
                    None => _ = shift(ground, area, kept, left.pop().flatten()),
                }
            }
        }
    }

    /// Takes off what there are no pieces for, except from `kept` areas and the town. A river or the roads go whole.
    pub(super) fn trim(&self, ground: &mut Ground, kept: &[Area], mut pick: impl FnMut(&[Area]) -> Option<Area>) {
        for (&piece, &owned) in &self.counts {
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

/// Says whether every piece that has a size still has room, with this one in an area.
fn try_on(ground: &mut Ground, area: Area, size: Option<RealSize>) -> bool {
    ground.own_pieces.iter_mut().filter(|own| own.0 == area).for_each(|own| own.1 = size);
    let sized = ground.own_pieces.iter().filter(|own| own.1.is_some()).count();
    size.is_none() || ground.placements().iter().filter(|placed| placed.is_own).count() == sized
}

/// Moves what is in an area to the nearest open one where a piece of this size has room, or else takes it off.
fn shift(ground: &mut Ground, from: Area, kept: &[Area], size: Option<RealSize>) -> Option<()> {
    let terrain = std::mem::take(&mut ground.areas[from.index()]);
    ground.own_pieces.retain(|own| own.0 != from);
    let board = ground.board.board();
    let is_free = |area: &Area| !ground.roads.contains(area) && !kept.contains(area);
    let mut open: Vec<Area> = ground.all_of(Terrain::Open).filter(is_free).collect();
    open.sort_by_key(|&area| board.distance(from, area));
    let size = size.filter(|_| is_passable(terrain) && !is_settled(terrain))?;
    *ground = open.into_iter().find_map(|area| {
        let mut moved = ground.clone();
        moved.areas[area.index()] = terrain;
        moved.own_pieces.push((area, None));
        try_on(&mut moved, area, Some(size)).then_some(moved)
    })?;
    Some(())
}

/// A piece's words, and the size that follows them or stands in brackets.
fn without_size(words: &str) -> (&str, Option<RealSize>) {
    let start = words.find(|letter: char| letter.is_ascii_digit()).unwrap_or(words.len());
    match RealSize::parse(words[start..].trim_end_matches([')', ' ', '.']), Some(RealUnit::Inches)) {
        Some(size) => (words[..start].trim_end_matches(['(', ' ']).trim_end_matches(" of"), Some(size)),
        None => (words, None),
    }
}

/// As a player says it: `two hills 12x8in, 3 woods and no river`.
impl FromStr for TerrainBox {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut owned = Self::default();
        for part in text
            .split([',', ';', '\n'])
            .flat_map(|part| part.split(" and "))
            .map(str::trim)
            .filter(|part| !part.is_empty())
        {
            let joining = JOINING.iter().find(|words| part.to_lowercase().ends_with(*words));
            let part = part.get(..part.len() - joining.map_or(0, |words| words.len())).unwrap_or(part).trim_end();
            owned.joins |= joining.is_some();
            if part.is_empty() {
                continue;
            }
            let (count, rest) =
                part.split_once([' ', '=']).map_or((None, ""), |(count, rest)| (number_in(count), rest));
            let (name, size) = without_size(rest);
            let name = slug(name);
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
                let had: &mut usize = owned.counts.entry(piece).or_default();
                *had = had.saturating_add(count);
                if let Some((TerrainPiece::Of(terrain), size)) =
                    size.map(|size| (piece, size)).filter(|_| piece.has_a_size())
                {
                    owned.sizes.extend(std::iter::repeat_n((terrain, size), count.min(MOST_SIZED)));
                }
            }
        }
        Ok(owned)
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
        let mut parts = Vec::new();
        for (&piece, &count) in &owned.counts {
            let sizes: Vec<_> = owned.sizes.iter().filter(|own| TerrainPiece::Of(own.0) == piece).collect();
            parts.extend(
                sizes
                    .chunk_by(PartialEq::eq)
                    .map(|same| format!("{} {}", counted(same.len(), piece.name()), same[0].1)),
            );
            parts.extend((sizes.is_empty() || count > sizes.len()).then(|| counted(count - sizes.len(), piece.name())));
        }
        parts.extend(owned.joins.then(|| JOINING[0].to_owned()));
        parts.join(", ")
    }
}
