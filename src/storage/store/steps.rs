//! The rows that hold a step: its documents, its state and its place in the line.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::codec;
use super::error::{StoreError, StoreResult};
use crate::engine::dice::Seed;
use crate::engine::play::{Milestone, StepRecord, TurnEnd};
use crate::engine::view::KeptTexts;
use crate::storage::saved::{Snapshot, write_entry, write_facts};

/// A step with the rows that hold it, so that the next need not write what has not changed.
#[derive(Clone, Debug)]
pub(super) struct Head {
    pub step: i64,
    pub depth: u32,
    pub documents: [i64; 3],
    pub state: i64,
    pub snapshot: Snapshot,
}

impl Head {
    /// Whether the file holds this very step, wherever its head may be by now.
    pub fn is_in(&self, connection: &Connection) -> StoreResult<bool> {
        const STEP: &str = "SELECT states.body, battle FROM steps JOIN states ON states.id = state WHERE steps.id = ?";
        let found = connection.query_row(STEP, [self.step], |row| row.try_into()).optional()?;
        let Some((campaign, battle)): Option<(Vec<u8>, Option<Vec<u8>>)> = found else { return Ok(false) };
        let battle = battle.as_deref().map(codec::unpack).transpose()?;
        Ok(codec::unpack(&campaign)? == self.snapshot.campaign && battle == self.snapshot.battle)
    }
}

pub(super) fn read_seed(connection: &Connection) -> StoreResult<Seed> {
    let seed: String = connection.query_row("SELECT seed FROM campaign", [], |row| row.get(0))?;
    seed.parse().map(Seed).map_err(|_| StoreError::Damaged)
}

pub(super) fn write_step(
    connection: &Connection,
    parent: Option<&Head>,
    answer: &str,
    snapshot: Snapshot,
    record: &StepRecord<String>,
) -> StoreResult<Head> {
    let mut documents = [0; 3];
    for (index, text) in snapshot.texts.all().into_iter().enumerate() {
        documents[index] = match parent.filter(|parent| parent.snapshot.texts.all()[index] == text) {
            Some(parent) => parent.documents[index],
            None => write_document(connection, text)?,
        };
    }
    let state = match parent.filter(|parent| parent.snapshot.campaign == snapshot.campaign) {
        Some(parent) => parent.state,
        None => write_state(connection, &snapshot.campaign)?,
    };
    let depth = parent.map_or(0, |parent| parent.depth + 1);
    let battle = snapshot.battle.as_deref().map(codec::pack).transpose()?;
    let [design, rules, fields] = documents;
    const STEP: &str = "INSERT INTO steps (parent, depth, answer, design, rules, fields, state, battle)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    let parent = parent.map(|parent| parent.step);
    let step = connection
        .prepare_cached(STEP)?
        .insert(params![parent, depth, answer, design, rules, fields, state, battle])?;
    end_line_at(connection, depth, step)?;
    write_record(connection, step, record)?;
    let head = Head { step, depth, documents, state, snapshot };
    record.turn_ends.iter().try_for_each(|turn_end| write_turn_end(connection, &head, turn_end))?;
    Ok(head)
}

pub(super) fn end_line_at(connection: &Connection, depth: u32, step: i64) -> StoreResult<()> {
    connection.prepare_cached("DELETE FROM line WHERE depth >= ?")?.execute([depth])?;
    connection.prepare_cached("INSERT INTO line (depth, step) VALUES (?, ?)")?.execute(params![depth, step])?;
    connection.prepare_cached("UPDATE campaign SET head = ?")?.execute([depth])?;
    Ok(())
}

pub(super) fn write_state(connection: &Connection, campaign: &str) -> StoreResult<i64> {
    Ok(connection.prepare_cached("INSERT INTO states (body) VALUES (?)")?.insert([codec::pack(campaign)?])?)
}

/// The head, the depth of the tip, the branch and its notebook.
pub(super) fn read_standing(connection: &Connection) -> StoreResult<(Head, u32, BranchId, BranchId)> {
    const STANDING: &str = "SELECT campaign.head, (SELECT max(depth) FROM line), branch, notebook
        FROM campaign JOIN branches ON branches.id = branch";
    let (depth, tip, branch, notebook) = connection.query_row(STANDING, [], |row| row.try_into())?;
    Ok((read_step(connection, depth, None)?, tip, BranchId(branch), BranchId(notebook)))
}

fn write_document(connection: &Connection, text: &str) -> StoreResult<i64> {
    let hash = codec::hash(text);
    match connection.query_row("SELECT id FROM documents WHERE hash = ?", [&hash], |row| row.get(0)).optional()? {
        Some(id) => Ok(id),
        None => {
            Ok(connection.prepare("INSERT INTO documents (hash, body) VALUES (?, ?)")?.insert(params![hash, text])?)
        }
    }
}

pub(super) fn read_document(connection: &Connection, id: i64) -> StoreResult<Arc<str>> {
    let (hash, text): (Vec<u8>, String) =
        connection.query_row("SELECT hash, body FROM documents WHERE id = ?", [id], |row| row.try_into())?;
    if codec::hash(&text) == hash { Ok(text.into()) } else { Err(StoreError::Damaged) }
}

/// The step at a depth of the line. Documents that `known` already holds are not read again.
pub(super) fn read_step(connection: &Connection, depth: u32, known: Option<&Head>) -> StoreResult<Head> {
    const STEP: &str = "SELECT steps.id, design, rules, fields, state, states.body, battle FROM line
        JOIN steps ON steps.id = line.step JOIN states ON states.id = steps.state WHERE line.depth = ?";
    let (step, design, rules, fields, state, campaign, battle): (_, _, _, _, _, Vec<u8>, Option<Vec<u8>>) =
        connection.prepare_cached(STEP)?.query_row([depth], |row| row.try_into())?;
    let documents = [design, rules, fields];
    let document = |index: usize| match known.filter(|known| known.documents[index] == documents[index]) {
        Some(known) => Ok(known.snapshot.texts.all()[index].clone()),
        None => read_document(connection, documents[index]),
    };
    let snapshot = Snapshot {
        texts: KeptTexts { design: document(0)?, rules: document(1)?, battlefields: document(2)? },
        campaign: codec::unpack(&campaign)?,
        battle: battle.as_deref().map(codec::unpack).transpose()?,
    };
    Ok(Head { step, depth, documents, state, snapshot })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct BranchId(pub i64);

/// Keeps the steps beyond the head, if there are any, as a branch.
pub(super) fn set_aside(connection: &Connection) -> StoreResult<()> {
    const ASIDE: &str = "INSERT INTO branches (name, notebook, tip, head)
        SELECT 'Set aside at step ' || campaign.head, notebook, step, depth
        FROM campaign JOIN branches ON branches.id = branch, line
        WHERE depth = (SELECT max(depth) FROM line) AND depth > campaign.head";
    Ok(connection.prepare_cached(ASIDE)?.execute([]).map(drop)?)
}

pub(super) fn write_record(connection: &Connection, step: i64, record: &StepRecord<String>) -> StoreResult<()> {
    for entry in &record.diary {
        connection
            .prepare_cached("INSERT INTO events (step, turn, kind, body) VALUES (?1, ?2, ?3 ->> '$.event.kind', ?3)")?
            .execute(params![step, entry.turn.0, write_entry(entry)?])?;
    }
    for (battle, facts) in record.blows.iter().filter(|(_, facts)| !facts.is_empty()) {
        connection.prepare_cached("INSERT INTO blows (battle, step, body) VALUES (?, ?, ?)")?.execute(params![
            battle.0,
            step,
            codec::pack(&write_facts(facts)?)?
        ])?;
    }
    Ok(())
}

pub(super) fn write_turn_end(connection: &Connection, head: &Head, turn_end: &TurnEnd<String>) -> StoreResult<()> {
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
