//! Battlefields thrown from terrain tables, by a seed or by the player's own dice.

mod dice_source;
mod kept;
mod landscape;
mod locks;
mod numbers;
mod passage;
mod pieces;
mod surroundings;
mod table;
mod terrain_box;
mod ways;
pub mod written;

pub use kept::{KeptFile, KeptMap};
pub use locks::Locks;
pub use passage::{can_be_crossed, put_town_in_centre};
pub use pieces::{TerrainPiece, pieces_in_words};
pub use surroundings::Surroundings;
pub use table::TerrainTable;
pub use terrain_box::TerrainBox;

use self::dice_source::{DiceOrigin, DiceSource};
use crate::engine::board::{Board, Ground, Terrain};
use crate::engine::dice::{Face, Purpose, Roller, Seed};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::counted;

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
        self.seeded_around(&Locks::none(board), town, seed)
    }

    pub fn seeded_around(&self, locks: &Locks, town: bool, seed: Seed) -> Result<Thrown> {
        let thrown =
            self.rolled_around(&locks.ground.board.board(), locks, town, &mut Roller::new(seed, Purpose::Terrain, 0))?;
        Ok(Thrown { seed: Some(seed), ..thrown })
    }

    pub fn rolled(&self, board: &Board, town: bool, roller: &mut Roller) -> Result<Thrown> {
        self.rolled_around(board, &Locks::none(board), town, roller)
    }

    /// A map that cannot be fought over is thrown again.
    fn rolled_around(&self, board: &Board, locks: &Locks, town: bool, roller: &mut Roller) -> Result<Thrown> {
        for _ in 0..MOST_TRIES {
            let before = roller.clone();
            let mut dice_source = DiceSource { source: DiceOrigin::Seeded(roller), used: Vec::new() };
            let Some(mut ground) = self.lay(board, town, locks, &mut dice_source)? else { continue };
            let dice = dice_source.used;
            self.owned.trim(&mut ground, &locks.areas, |areas| roller.pick(areas));
            if can_be_crossed(board, &ground) {
                self.owned.hand_out(&mut ground, &locks.areas, roller);
                let left_off = [TerrainPiece::Of(Terrain::River), TerrainPiece::Road]
                    .map(|piece| self.why_left_off(piece, &ground, (locks, town), &before));
                let warnings: Vec<String> =
                    [self.owned.shortfall(&ground)].into_iter().chain(left_off).flatten().collect();
                return Ok(Thrown {
                    warning: (!warnings.is_empty()).then(|| warnings.join(" ")),
                    ground,
                    dice,
                    seed: None,
                });
            }
        }
        let cure = if locks.areas.is_empty() {
            "Give lakes and mountains fewer faces."
        } else {
            "Unlock a lake or a mountain."
        };
        refuse!("{} never leaves a way across a {} board. {cure}", self.name, board.id)
    }

    /// Found by making the same throw with no limit on that piece.
    fn why_left_off(
        &self,
        piece: TerrainPiece,
        ground: &Ground,
        (locks, town): (&Locks, bool),
        roller: &Roller,
    ) -> Option<String> {
        let owned = *self.owned.counts.get(&piece).filter(|_| piece.areas(ground).is_empty())?;
        let mut unlimited = self.clone();
        unlimited.owned.counts.remove(&piece);
        let mut dice_source = DiceSource { source: DiceOrigin::Seeded(&mut roller.clone()), used: Vec::new() };
        let whole = unlimited.lay(&ground.board.board(), town, locks, &mut dice_source).ok()??;
        let needed = Some(piece.areas(&whole).len()).filter(|&needed| needed > owned)?;
        let what = if piece == TerrainPiece::Road {
            "The roads are left off: they need"
        } else {
            "The river is left off: it needs"
        };
        let owned = if owned == 0 { "none".to_owned() } else { owned.to_string() };
        Some(format!("{what} {}, and your box has {owned}.", counted(needed, piece.name())))
    }

    pub fn typed(&self, board: &Board, town: bool, dice: &[Face]) -> Result<Thrown> {
        if self.presets().next().is_some() {
            let faces = dice.iter().map(|&face| self.die().showing(face)).collect::<Result<Vec<_>>>()?;
            let seed = faces
                .iter()
                .fold(0_u64, |seed, face| seed.wrapping_mul(u64::from(self.die().0) + 1).wrapping_add(face.0.into()));
            return Ok(Thrown { dice: faces, ..self.seeded(board, town, Seed(seed))? });
        }
        let mut dice_source = DiceSource { source: DiceOrigin::Typed(dice), used: Vec::new() };
        let mut ground =
            self.lay(board, town, &Locks::none(board), &mut dice_source)?.unwrap_or_else(|| Ground::open(board.id));
        if dice_source.used.len() != dice.len() {
            let wanted = counted(dice_source.used.len(), "die");
            refuse!("{} wanted {wanted} here, not {}. Give one {} for each throw.", self.name, dice.len(), self.die());
        }
        let short = self.owned.shortfall(&ground).map(|shortfall| format!("{shortfall} The rest have been left off."));
        self.owned.trim(&mut ground, &[], |areas| areas.last().copied());
        self.owned.hand_out(&mut ground, &[], &mut Roller::new(Seed(0), Purpose::Terrain, 0));
        let barred = (!can_be_crossed(board, &ground))
            .then(|| "These dice leave no way on foot between the baselines. You may want to throw again.".to_owned());
        Ok(Thrown { ground, dice: dice_source.used, seed: None, warning: barred.or(short) })
    }
}
