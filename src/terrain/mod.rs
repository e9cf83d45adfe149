//! Battlefields thrown from terrain tables, by a seed or by the player's own dice.

mod table;

pub use table::TerrainTable;

use crate::board::{Area, Board, Ground, Terrain};
use crate::dice::{Die, Face, Purpose, Roller, Seed};
use crate::fault::{Result, refuse};
use crate::game::Role;
use crate::text::counted;

/// A table that almost never leaves a way across is faulty; without a limit it would hang.
const MOST_TRIES: usize = 1000;

/// A map with the dice that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Thrown {
    pub ground: Ground,
    pub dice: Vec<Face>,
    pub seed: Option<Seed>,
    pub warning: Option<String>,
}

impl TerrainTable {
    pub fn seeded(&self, board: &Board, town: bool, seed: Seed) -> Result<Thrown> {
        let thrown = self.rolled(board, town, &mut Roller::new(seed, Purpose::Terrain, 0))?;
        Ok(Thrown { seed: Some(seed), ..thrown })
    }

    /// A map that cannot be fought over is thrown again.
    pub fn rolled(&self, board: &Board, town: bool, roller: &mut Roller) -> Result<Thrown> {
        for _ in 0..MOST_TRIES {
            let mut cup = Cup { source: Source::Seeded(roller), used: Vec::new() };
            let ground = self.lay(board, town, &mut cup)?;
            if can_be_crossed(board, &ground) {
                return Ok(Thrown { ground, dice: cup.used, seed: None, warning: None });
            }
        }
        refuse!("{} never leaves a way across a {} board. Give lakes and mountains fewer faces.", self.name, board.id)
    }

    pub fn typed(&self, board: &Board, town: bool, dice: &[Face]) -> Result<Thrown> {
        let mut cup = Cup { source: Source::Typed(dice), used: Vec::new() };
        let ground = self.lay(board, town, &mut cup)?;
        if cup.used.len() != dice.len() {
            let wanted = counted(cup.used.len(), "die");
            refuse!("{} wanted {wanted} here, not {}. Give one {} for each throw.", self.name, dice.len(), self.die());
        }
        let warning = "These dice leave no way on foot between the baselines. You may want to throw again.";
        let warning = (!can_be_crossed(board, &ground)).then(|| warning.to_owned());
        Ok(Thrown { ground, dice: cup.used, seed: None, warning })
    }
}

/// Gives a north-up battlefield the character of the country that it lies in. A river runs down the middle, since
/// armies mostly meet from east and west. What cannot be entered goes only in a corner, so the field stays open.
pub fn shape(ground: &mut Ground, country: Terrain, roller: &mut Roller) {
    let board = ground.board.board();
    let free =
        |ground: &Ground| board.field().filter(|&area| ground.terrain(area) == Terrain::Open).collect::<Vec<_>>();
    let (scattered, corner) = match country {
        Terrain::Open | Terrain::BuiltUp => return,
        Terrain::River => {
            let column = board.cell(board.centre()).column;
            let course = board.field().filter(|&area| board.cell(area).column == column && Some(area) != ground.town);
            for area in course.collect::<Vec<_>>() {
                ground.areas[area.index()] = Terrain::River;
                ground.fords.extend(board.cell(area).row.is_multiple_of(2).then_some(area));
            }
            return;
        }
        Terrain::Mountain => (Terrain::Hill, Some(Terrain::Mountain)),
        Terrain::Lake => (Terrain::Scrub, Some(Terrain::Lake)),
        other => (other, None),
    };
    let ends =
        Role::BOTH.into_iter().flat_map(|side| [board.baseline(side).first(), board.baseline(side).last()]).flatten();
    if let Some((area, terrain)) = roller.pick(&ends.copied().collect::<Vec<_>>()).zip(corner) {
        let before = std::mem::replace(&mut ground.areas[area.index()], terrain);
        ground.areas[area.index()] = if can_be_crossed(&board, ground) { terrain } else { before };
    }
    for _ in 0..board.field().len() / 4 {
        roller.pick(&free(ground)).inspect(|area| ground.areas[area.index()] = scattered);
    }
}

fn can_be_crossed(board: &Board, ground: &Ground) -> bool {
    let open = |area| !matches!(ground.terrain(area), Terrain::Lake | Terrain::Mountain);
    let distances = board.distances(board.baseline(Role::Attacker), open);
    board.baseline(Role::Defender).iter().any(|area| distances[area.index()] != u8::MAX)
}

enum Source<'a> {
    Seeded(&'a mut Roller),
    Typed(&'a [Face]),
}

struct Cup<'a> {
    source: Source<'a>,
    used: Vec<Face>,
}

impl Cup<'_> {
    /// Missing dice count as 1s, so that the table finishes and can say how many it wanted.
    fn throw(&mut self, die: Die) -> Result<Face> {
        let face = match &mut self.source {
            Source::Seeded(roller) => roller.throw(die),
            Source::Typed(dice) => die.showing(dice.get(self.used.len()).copied().unwrap_or(Face(1)))?,
        };
        self.used.push(face);
        Ok(face)
    }

    /// The defender's choice of square. With typed dice it is the middle one, or the left of two.
    fn choose(&mut self, areas: &[Area]) -> Option<Area> {
        match &mut self.source {
            Source::Seeded(roller) => roller.pick(areas),
            Source::Typed(_) => areas.get(areas.len().saturating_sub(1) / 2).copied(),
        }
    }
}
