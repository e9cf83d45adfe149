//! A map that a player has kept. Its file holds its areas as well as its seed, so no later table can change it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Thrown, written};
use crate::engine::board::{BoardId, Compass};
use crate::engine::dice::Seed;
use crate::engine::fault::Findings;
use crate::engine::text::tidy;

#[derive(Clone, Debug, PartialEq)]
pub struct KeptMap {
    pub name: String,
    /// The name of the table that first threw it.
    pub table: String,
    pub map: Thrown,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptFile {
    name: String,
    #[serde(default)]
    table: String,
    /// As text, since a TOML number cannot hold every seed.
    seed: Option<String>,
    board: BoardId,
    town: Option<String>,
    ground: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exits: Vec<(String, Compass)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    names: BTreeMap<String, String>,
    /// The areas whose pieces stand alone, each with its size or with nothing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pieces: BTreeMap<String, String>,
}

impl From<&KeptMap> for KeptFile {
    fn from(kept: &KeptMap) -> Self {
        let ground = &kept.map.ground;
        let board = kept.map.ground.board.board();
        Self {
            name: kept.name.clone(),
            table: kept.table.clone(),
            seed: kept.map.seed.map(|seed| seed.to_string()),
            board: ground.board,
            town: ground.town.map(|town| board.name(town)),
            ground: written::rows(ground),
            exits: ground.exits.iter().map(|&(area, side)| (board.name(area), side)).collect(),
            names: ground.names.iter().map(|(area, name)| (board.name(*area), name.clone())).collect(),
            pieces: ground
                .own_pieces
                .iter()
                .map(|&(area, size)| (board.name(area), size.map(String::from).unwrap_or_default()))
                .collect(),
        }
    }
}

impl KeptFile {
    pub fn check(self) -> Result<KeptMap, Findings> {
        let board = self.board.board();
        let mut found = Findings::default();
        let mut ground = written::ground(&board, &self.ground, &mut found);
        ground.town = self.town.and_then(|name| found.take("town", written::area(&board, &name)));
        ground.exits = self
            .exits
            .iter()
            .filter_map(|(name, side)| Some((found.take("exits", written::area(&board, name))?, *side)))
            .collect();
        let named = |(area, name): (&String, &String)| {
            Some((found.take(format!("names.{area}"), written::area(&board, area))?, tidy(name)))
        };
        ground.names = self.names.iter().filter_map(named).collect();
        let piece = |(area, size): (&String, &String)| {
            let key = format!("pieces.{area}");
            let size = found.take(&key, (!size.is_empty()).then(|| size.parse()).transpose())?;
            Some((found.take(&key, written::area(&board, area))?, size))
        };
        ground.own_pieces = self.pieces.iter().filter_map(piece).collect();
        let seed = self.seed.and_then(|seed| seed.parse().ok()).map(Seed);
        found.or(KeptMap {
            name: tidy(&self.name),
            table: self.table,
            map: Thrown { ground, dice: Vec::new(), seed, warning: None },
        })
    }
}
