//! How things stood at the end of each turn.

use rusqlite::OptionalExtension;

use super::steps::read_step;
use super::{Store, codec};
use crate::engine::campaign::Turn;
use crate::engine::fault::Result;
use crate::engine::play::Milestone;
use crate::storage::saved::Snapshot;

impl Store {
    pub fn milestones(&self) -> Result<Vec<Milestone>> {
        const ALL: &str =
            "SELECT turn, date, strengths FROM turns CROSS JOIN played ON played.id = turns.step ORDER BY turn";
        let milestone = |row: rusqlite::Result<(u32, String, String)>| {
            let (turn, date, strengths) = row?;
            Ok(Milestone {
                turn: Turn(turn),
                date: serde_json::from_str(&date)?,
                strengths: serde_json::from_str(&strengths)?,
            })
        };
        self.read(|connection| {
            connection.prepare_cached(ALL)?.query_map([], |row| row.try_into())?.map(milestone).collect()
        })
    }

    /// `None` for a turn that has not ended.
    pub fn end_of(&self, turn: Turn) -> Result<Option<Snapshot>> {
        const END: &str = "SELECT depth, states.body FROM turns CROSS JOIN played ON played.id = turns.step
            JOIN states ON states.id = turns.state WHERE turn = ?";
        self.read(|connection| {
            let snapshot = |(depth, body): (u32, Vec<u8>)| {
                let texts = read_step(connection, depth, Some(&self.head))?.snapshot.texts;
                Ok(Snapshot { texts, campaign: codec::unpack(&body)?, battle: None })
            };
            connection
                .prepare_cached(END)?
                .query_row([turn.0], |row| row.try_into())
                .optional()?
                .map(snapshot)
                .transpose()
        })
    }
}
