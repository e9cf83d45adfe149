//! A terrain table as it is written, and the ground that its dice give.

use serde::Deserialize;

use super::Cup;
use crate::board::{Area, Board, BoardId, Ground, Terrain};
use crate::dice::{Die, Face};
use crate::fault::{Findings, Result, refuse};
use crate::game::Role;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainTable {
    pub name: String,
    #[serde(default)]
    pub credit: String,
    #[serde(default)]
    pub summary: String,
    throws: Throws,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case")]
enum Throws {
    /// A die for each feature gives the number of its square. Features that share a number are left off.
    NumberedSquares { die: Die, features: Vec<Terrain> },
    /// One die says what the defender places.
    OneFeature { die: Die, results: Vec<Feature> },
    /// A die for each square says what stands there.
    EachSquare { die: Die, results: Vec<Feature> },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Feature {
    on: Vec<Face>,
    terrain: Terrain,
    #[serde(default, rename = "where")]
    zone: Zone,
    /// Throw once more. The same result a second time adds nothing.
    #[serde(default)]
    again: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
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
        found.or(self)
    }

    pub fn die(&self) -> Die {
        match self.throws {
            Throws::NumberedSquares { die, .. } | Throws::OneFeature { die, .. } | Throws::EachSquare { die, .. } => {
                die
            }
        }
    }

    /// A table that numbers the squares of a 3x3 board fits no other.
    pub fn suits(&self, board: BoardId) -> bool {
        !matches!(self.throws, Throws::NumberedSquares { .. }) || BoardId { reserves: true, ..board } == BoardId::SMALL
    }

    pub(super) fn lay(&self, board: &Board, town: bool, cup: &mut Cup) -> Result<Ground> {
        if !self.suits(board.id) {
            refuse!("{} is for 3x3 boards only. For {}, use the scatter table.", self.name, board.id);
        }
        let mut ground = Ground::open(board.id);
        match &self.throws {
            Throws::NumberedSquares { die, features } => {
                let faces = features.iter().map(|_| cup.throw(*die)).collect::<Result<Vec<_>>>()?;
                for (face, &terrain) in faces.iter().zip(features) {
                    let alone = faces.iter().filter(|&other| other == face).count() == 1;
                    if let Some(square) = ground.areas.get_mut(usize::from(face.0) - 1).filter(|_| alone) {
                        *square = terrain;
                    }
                }
            }
            Throws::OneFeature { die, results } => {
                let first = result(results, cup.throw(*die)?);
                let second = if first.is_some_and(|one| one.again) { result(results, cup.throw(*die)?) } else { None };
                for feature in first.into_iter().chain(second.filter(|one| !one.again)) {
                    let zone: Vec<Area> = board.field().filter(|&area| feature.zone.holds(board, area)).collect();
                    let areas =
                        if feature.zone == Zone::AcrossMiddle { zone } else { Vec::from_iter(cup.choose(&zone)) };
                    areas.iter().for_each(|area| ground.areas[area.index()] = feature.terrain);
                }
            }
            Throws::EachSquare { die, results } => {
                for area in board.field() {
                    if let Some(feature) = result(results, cup.throw(*die)?).filter(|one| one.zone.holds(board, area)) {
                        ground.areas[area.index()] = feature.terrain;
                    }
                }
            }
        }
        if town {
            ground.town = Some(board.centre());
            ground.areas[board.centre().index()] = Terrain::BuiltUp;
        }
        Ok(ground)
    }
}

fn result(results: &[Feature], face: Face) -> Option<&Feature> {
    results.iter().find(|feature| feature.on.contains(&face))
}
