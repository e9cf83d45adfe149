//! A terrain table as it is written, and the ground that its dice give.

use serde::{Deserialize, Serialize};

use super::dice_source::{DiceOrigin, DiceSource};
use super::landscape::Preset;
use super::passage::put_town_in_centre;
use super::{Locks, TerrainBox, landscape};
use crate::engine::board::{Area, Board, BoardId, Ground, Terrain};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::game::Role;
use crate::engine::text::{advice, slug};

/// A landscape's density, as a percentage of its preset's own.
const DENSITIES: std::ops::RangeInclusive<u16> = 0..=200;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TerrainTable {
    pub name: String,
    #[serde(default)]
    pub credit: String,
    #[serde(default)]
    pub summary: String,
    /// On a campaign board, a link that ends on a mountain is removed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mountains_cut_links: bool,
    pub(super) throws: Throws,
    /// Its maps use no more pieces than these.
    #[serde(skip)]
    pub owned: TerrainBox,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub(super) enum Throws {
    /// A die for each feature gives the number of its square. Features that share a number are left off.
    NumberedSquares {
        die: Die,
        features: Vec<Terrain>,
        /// The faces of a further die on which a hill becomes a mountain.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        mountain_on: Vec<Face>,
        /// Where there is no town, a last die places this, unless its square is taken.
        without_town: Option<Terrain>,
    },
    /// One die says what the defender places.
    OneFeature { die: Die, results: Vec<TerrainFeature> },
    /// A die for each square says what stands there.
    EachSquare { die: Die, results: Vec<TerrainFeature> },
    /// Ridges, clumps, a river and roads, by the first of its presets.
    Landscape { density: u16, presets: Vec<Preset> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TerrainFeature {
    pub on: Vec<Face>,
    pub terrain: Terrain,
    #[serde(default, rename = "where")]
    zone: Zone,
    /// Throw once more. The same result a second time adds nothing.
    #[serde(default)]
    again: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Zone {
    #[default]
    Anywhere,
    Baseline,
    BaselineEnd,
    /// Every square of the middle row.
    AcrossMiddle,
    MiddleRows,
    Centre,
}

impl Zone {
    fn holds(self, board: &Board, area: Area) -> bool {
        let baseline = board.baseline(Role::Defender);
        let lead = board.depth(Role::Attacker, area) - board.depth(Role::Defender, area);
        let is_central = (board.cell(area).centre.x - board.bounds.centre().x).abs() < 0.55;
        match self {
            Zone::Anywhere => true,
            Zone::Baseline => baseline.contains(&area),
            Zone::BaselineEnd => [baseline.first(), baseline.last()].contains(&Some(&area)),
            Zone::AcrossMiddle => matches!(lead, 0 | 1),
            Zone::MiddleRows => lead.abs() <= 1,
            Zone::Centre => lead.abs() <= 1 && is_central,
        }
    }
}

impl TerrainTable {
    pub fn check(self) -> std::result::Result<Self, Findings> {
        let mut found = Findings::default();
        found.within("throws.die", self.die().0, 2..=100);
        if let Throws::OneFeature { die, results } | Throws::EachSquare { die, results } = &self.throws {
            let mut taken = std::collections::BTreeSet::new();
            for (index, feature) in results.iter().enumerate() {
                let key = format!("throws.results.{index}.on");
                for face in &feature.on {
                    found.within(&key, face.0, 1..=die.0);
                    if !taken.insert(face) {
                        found.add(&key, format!("A {face} already gives something else. Give each face one result."));
                    }
                }
            }
        }
        match &self.throws {
            Throws::NumberedSquares { die, mountain_on, .. } => {
                mountain_on.iter().for_each(|face| found.within("throws.mountain-on", face.0, 1..=die.0))
            }
            Throws::Landscape { density, presets } => {
                found.within("throws.density", *density, DENSITIES);
                found.within("throws.presets", presets.len(), 1..=100);
                presets
                    .iter()
                    .enumerate()
                    .for_each(|(index, preset)| preset.check(&format!("throws.presets.{index}"), &mut found));
            }
            _ => {}
        }
        found.or(self)
    }

    pub fn die(&self) -> Die {
        match self.throws {
            Throws::NumberedSquares { die, .. } | Throws::OneFeature { die, .. } | Throws::EachSquare { die, .. } => {
                die
            }
            Throws::Landscape { .. } => Die::D6,
        }
    }

    /// A landscape's presets, the one in use first.
    pub fn presets(&self) -> impl Iterator<Item = &str> {
        let presets = if let Throws::Landscape { presets, .. } = &self.throws { &presets[..] } else { &[] };
        presets.iter().map(|preset| preset.id.as_str())
    }

    pub fn density(&self) -> Option<u16> {
        if let Throws::Landscape { density, .. } = self.throws { Some(density) } else { None }
    }

    pub fn tune(&mut self, preset: Option<&str>, new_density: Option<u16>) -> Result<()> {
        match &mut self.throws {
            Throws::Landscape { .. } if new_density.is_some_and(|density| !DENSITIES.contains(&density)) => {
                refuse!("A density is a percentage from {} to {}.", DENSITIES.start(), DENSITIES.end())
            }
            Throws::Landscape { density, presets } => {
                let wanted = preset.unwrap_or(&presets[0].id);
                let Some(index) = presets.iter().position(|own| slug(&own.id) == slug(wanted)) else {
                    refuse!(
                        "\"{wanted}\" is not a preset of {}. {}",
                        self.name,
                        advice(wanted, presets.iter().map(|own| own.id.as_str()))
                    );
                };
                presets.rotate_left(index);
                *density = new_density.unwrap_or(*density);
            }
            _ if preset.is_some() || new_density.is_some() => {
                refuse!("{} has no presets and no density. The landscape table has.", self.name)
            }
            _ => {}
        }
        Ok(())
    }

    /// A table that numbers the squares of a 3x3 board fits no other.
    pub fn suits(&self, board: BoardId) -> bool {
        !matches!(self.throws, Throws::NumberedSquares { .. }) || BoardId { reserves: true, ..board } == BoardId::SMALL
    }

    /// `None` for a landscape that has not come out well.
    pub(super) fn lay(
        &self,
        board: &Board,
        town: bool,
        locks: &Locks,
        dice_source: &mut DiceSource,
    ) -> Result<Option<Ground>> {
        if !self.suits(board.id) {
            refuse!("{} is for 3x3 boards only. For {}, use scatter or landscape.", self.name, board.id);
        }
        let mut ground = Ground::open_areas(board.id, board.field().len());
        match &self.throws {
            Throws::Landscape { density, presets } => {
                let DiceOrigin::Seeded(roller) = &mut dice_source.source else { return Ok(None) };
                return Ok(landscape::lay(board, town, locks, (&presets[0], *density), &self.owned, roller));
            }
            Throws::NumberedSquares { die, features, mountain_on, without_town } => {
                let faces = features.iter().map(|_| dice_source.throw(*die)).collect::<Result<Vec<_>>>()?;
                for (face, &terrain) in faces.iter().zip(features) {
                    let alone = faces.iter().filter(|&other| other == face).count() == 1;
                    if let Some(square) = ground.areas.get_mut(usize::from(face.0) - 1).filter(|_| alone) {
                        *square = terrain;
                    }
                }
                let hill = ground.all_of(Terrain::Hill).find(|&area| !town || area != board.centre());
                // A player who throws all the dice together has one for the mountain even with no hill.
                let last = without_town.filter(|_| !town);
                if !mountain_on.is_empty()
                    && (hill.is_some() || dice_source.has_more_than(last.iter().count()))
                    && mountain_on.contains(&dice_source.throw(*die)?)
                    && let Some(hill) = &hill
                {
                    ground.areas[hill.index()] = Terrain::Mountain;
                }
                if let Some(terrain) = last {
                    let square = ground.areas.get_mut(usize::from(dice_source.throw(*die)?.0) - 1);
                    square.filter(|square| **square == Terrain::Open).into_iter().for_each(|square| *square = terrain);
                }
            }
            Throws::OneFeature { die, results } => {
                let first = result(results, dice_source.throw(*die)?);
                let second =
                    if first.is_some_and(|one| one.again) { result(results, dice_source.throw(*die)?) } else { None };
                for feature in first.into_iter().chain(second.filter(|one| !one.again)) {
                    let zone: Vec<Area> = board.field().filter(|&area| feature.zone.holds(board, area)).collect();
                    let areas = if feature.zone == Zone::AcrossMiddle {
                        zone
                    } else {
                        Vec::from_iter(dice_source.choose(&zone))
                    };
                    areas.iter().for_each(|area| ground.areas[area.index()] = feature.terrain);
                }
            }
            Throws::EachSquare { die, results } => {
                for area in board.field() {
                    if let Some(feature) =
                        result(results, dice_source.throw(*die)?).filter(|one| one.zone.holds(board, area))
                    {
                        ground.areas[area.index()] = feature.terrain;
                    }
                }
            }
        }
        if town {
            put_town_in_centre(board, &mut ground);
        }
        locks.lay_over(&mut ground);
        Ok(Some(ground))
    }
}

fn result(results: &[TerrainFeature], face: Face) -> Option<&TerrainFeature> {
    results.iter().find(|feature| feature.on.contains(&face))
}
