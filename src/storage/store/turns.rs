//! How things stood at the end of each turn.

use rusqlite::{Connection, OptionalExtension, params};

use super::error::StoreResult;
use super::steps::{Head, read_step, write_state};
use super::{Store, codec};
use crate::engine::campaign::Turn;
use crate::engine::fault::Result;
use crate::engine::play::{Milestone, TurnEnd};
use crate::storage::saved::Snapshot;

pub(super) fn write(connection: &Connection, head: &Head, turn_end: &TurnEnd<String>) -> StoreResult<()> {
    let TurnEnd { milestone: Milestone { turn, date, strengths }, position: campaign, told, battles } = turn_end;
    let state = if *campaign == head.snapshot.campaign { head.state } else { write_state(connection, campaign)? };
    connection
        .prepare_cached(
            "INSERT INTO turns (step, turn, date, state, strengths, told, battles) VALUES (?, ?, ?, ?, ?, ?, ?)",
        )?
        .execute(params![
            head.step,
            turn.0,
            serde_json::to_string(date)?,
            state,
            serde_json::to_string(strengths)?,
            *told as u32,
            battles
        ])?;
    Ok(())
}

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
