//! The facts of the steps up to the head.

use std::sync::Arc;

use rusqlite::Params;

use super::error::StoreResult;
use super::steps::read_document;
use super::{Store, codec};
use crate::engine::battle::Fact;
use crate::engine::campaign::{BattleNumber, Entry, EntryId, Turn};
use crate::engine::fault::Result;
use crate::storage::saved::{read_entry, read_facts};

impl Store {
    /// The diary from a turn on.
    pub fn entries(&self, from: Turn) -> Result<Vec<Entry>> {
        if from <= Turn(1) {
            self.make_sure()?;
        }
        self.query_entries("SELECT mark, body FROM history WHERE turn >= ? ORDER BY turn, id", [from.0])
    }

    /// One turn's diary, as later turns have corrected it.
    pub fn entries_of(&self, turn: Turn) -> Result<Vec<Entry>> {
        // The kinds are spelt as in the index `battle_events`, or SQLite could not use it.
        const TURN: &str = "SELECT mark, body FROM history WHERE turn = ?1
            UNION ALL SELECT mark, body FROM history
            WHERE kind IN ('battle', 'corrected') AND kind != 'battle' AND turn > ?1";
        Ok(self.query_entries(TURN, [turn.0])?.into_iter().filter(|entry| entry.turn == turn).collect())
    }

    /// The entries of the diary that are battles, from a turn on.
    pub fn battles(&self, from: Turn) -> Result<Vec<Entry>> {
        const BATTLES: &str =
            "SELECT mark, body FROM history WHERE kind IN ('battle', 'corrected') AND turn >= ? ORDER BY id";
        Ok(self.query_entries(BATTLES, [from.0])?.into_iter().filter(|entry| entry.report().is_some()).collect())
    }

    fn query_entries(&self, query: &str, params: impl Params) -> Result<Vec<Entry>> {
        self.read(|connection| {
            let mut statement = connection.prepare_cached(query)?;
            let entry = |row: rusqlite::Result<(i64, String)>| {
                let (id, body) = row?;
                Ok(Entry { id: EntryId(id), ..read_entry(&body)? })
            };
            Ok(Entry::as_corrected(
                statement.query_map(params, |row| row.try_into())?.map(entry).collect::<StoreResult<_>>()?,
            ))
        })
    }

    /// A finished battle's entry, and the rule file that it was fought under.
    pub fn battle(&self, number: BattleNumber) -> Result<(Entry, Arc<str>)> {
        const BATTLE: &str =
            "FROM history WHERE kind IN ('battle', 'corrected') AND body ->> '$.event.number' = ? ORDER BY id";
        let entry = self.query_entries(&format!("SELECT mark, body {BATTLE}"), [number.0])?.into_iter().next();
        let rules = self.read(|connection| {
            read_document(
                connection,
                connection.query_row(&format!("SELECT rules {BATTLE}"), [number.0], |row| row.get(0))?,
            )
        })?;
        Ok((entry.ok_or_else(|| self.damaged())?, rules))
    }

    /// All that has happened in a battle, finished or not.
    pub fn blows(&self, battle: BattleNumber) -> Result<Vec<Fact>> {
        Ok(self.blows_by_step(battle)?.concat())
    }

    pub fn blows_by_step(&self, battle: BattleNumber) -> Result<Vec<Vec<Fact>>> {
        const BLOWS: &str =
            "SELECT body FROM blows CROSS JOIN played ON played.id = blows.step WHERE blows.battle = ? ORDER BY step";
        self.read(|connection| {
            let mut facts = Vec::new();
            for body in connection.prepare_cached(BLOWS)?.query_map([battle.0], |row| row.get::<_, Vec<u8>>(0))? {
                facts.push(read_facts(&codec::unpack(&body?)?)?);
            }
            Ok(facts)
        })
    }
}
