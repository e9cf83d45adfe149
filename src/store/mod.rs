//! A campaign file: a tree of steps in SQLite. Each step is one transaction, and none is ever replayed.

mod backups;
mod branches;
mod codec;
mod file;
mod history;
mod notes;
mod rescue;
mod trouble;
mod turns;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use self::trouble::{Stored, Trouble};
use crate::battle::Fact;
use crate::campaign::{BattleNumber, Entry};
use crate::dice::Seed;
use crate::fault::Result;

pub use backups::{Backup, Backups};
pub use branches::{Branch, BranchId};
pub use codec::digest;
pub use notes::{Note, NoteId, Subject};
pub use rescue::rescue;
pub use turns::{Closing, Milestone};

/// The texts that a campaign is played by. They are kept in its file, so no later edit can change an old war.
#[derive(Clone, Debug, PartialEq)]
pub struct Papers {
    pub design: Arc<str>,
    pub rules: Arc<str>,
    pub fields: Arc<str>,
}

impl Papers {
    fn all(&self) -> [&Arc<str>; 3] {
        [&self.design, &self.rules, &self.fields]
    }
}

/// Everything as it stands after a step, with the states as JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub papers: Papers,
    pub campaign: String,
    pub battle: Option<String>,
}

/// The facts that followed from a step.
#[derive(Debug, Default)]
pub struct Record {
    pub diary: Vec<Entry>,
    pub blows: Vec<(BattleNumber, Vec<Fact>)>,
    pub closings: Vec<Closing>,
}

impl Record {
    pub fn blows_of(&mut self, battle: BattleNumber) -> &mut Vec<Fact> {
        if self.blows.last().is_none_or(|(number, _)| *number != battle) {
            self.blows.push((battle, Vec::new()));
        }
        let last = self.blows.len() - 1;
        &mut self.blows[last].1
    }
}

/// A step with the rows that hold it, so that the next need not write what has not changed.
#[derive(Clone, Debug)]
struct Head {
    step: i64,
    depth: u32,
    documents: [i64; 3],
    state: i64,
    snapshot: Snapshot,
}

pub struct Store {
    connection: Connection,
    path: PathBuf,
    seed: Seed,
    head: Head,
    /// The depth of the last step that Redo can reach.
    tip: u32,
    branch: BranchId,
    notebook: BranchId,
    /// `None` until the pages have been checked, which is put off until the first write.
    is_sound: std::cell::Cell<Option<bool>>,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.head.snapshot
    }

    /// How many steps can be undone.
    pub fn depth(&self) -> u32 {
        self.head.depth
    }

    /// How many steps can be redone.
    pub fn ahead(&self) -> u32 {
        self.tip - self.head.depth
    }

    /// Saves a step after the head. Steps that had been undone are set aside, as another branch.
    pub fn append(&mut self, answer: &str, snapshot: Snapshot, record: &Record) -> Result<()> {
        let has_undone = self.ahead() > 0;
        self.head = self.change(|connection, parent| {
            if has_undone {
                branches::set_aside(connection)?;
            }
            write_step(connection, Some(parent), answer, snapshot, record)
        })?;
        self.tip = self.head.depth;
        Ok(())
    }

    /// Moves the head along the line, but only if `accept` can make sense of the step there.
    pub fn move_head<T>(&mut self, depth: u32, accept: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        let (head, accepted) = self.change(|connection, current| {
            let head = read_step(connection, depth, Some(current))?;
            let accepted = accept(&head.snapshot).map_err(|_| Trouble::Damaged)?;
            connection.prepare_cached("UPDATE campaign SET head = ?")?.execute([depth])?;
            Ok((head, accepted))
        })?;
        self.head = head;
        Ok(accepted)
    }

    /// One transaction, refused if another program has moved the head since we read it.
    fn change<T>(&mut self, work: impl FnOnce(&Connection, &Head) -> Stored<T>) -> Result<T> {
        self.vouch()?;
        let attempt = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let head = "SELECT step, branch FROM campaign JOIN line ON depth = head";
            if transaction.prepare_cached(head)?.query_row([], |row| <(i64, i64)>::try_from(row))?
                != (self.head.step, self.branch.0)
            {
                return Err(Trouble::ChangedElsewhere);
            }
            let done = work(&transaction, &self.head)?;
            transaction.commit()?;
            Ok(done)
        };
        attempt().map_err(|trouble| trouble.explain(&self.path))
    }
}

fn write_step(
    connection: &Connection,
    parent: Option<&Head>,
    answer: &str,
    snapshot: Snapshot,
    record: &Record,
) -> Stored<Head> {
    let mut documents = [0; 3];
    for (index, text) in snapshot.papers.all().into_iter().enumerate() {
        documents[index] = match parent.filter(|parent| parent.snapshot.papers.all()[index] == text) {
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
    let step = connection
        .prepare_cached("INSERT INTO steps (parent, depth, answer, design, rules, fields, state, battle) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
        .insert(params![parent.map(|parent| parent.step), depth, answer, design, rules, fields, state, battle])?;
    end_line_at(connection, depth, step)?;
    history::write(connection, step, record)?;
    let head = Head { step, depth, documents, state, snapshot };
    record.closings.iter().try_for_each(|closing| turns::write(connection, &head, closing))?;
    Ok(head)
}

fn end_line_at(connection: &Connection, depth: u32, step: i64) -> Stored<()> {
    connection.prepare_cached("DELETE FROM line WHERE depth >= ?")?.execute([depth])?;
    connection.prepare_cached("INSERT INTO line (depth, step) VALUES (?, ?)")?.execute(params![depth, step])?;
    connection.prepare_cached("UPDATE campaign SET head = ?")?.execute([depth])?;
    Ok(())
}

fn write_state(connection: &Connection, campaign: &str) -> Stored<i64> {
    Ok(connection.prepare_cached("INSERT INTO states (body) VALUES (?)")?.insert([codec::pack(campaign)?])?)
}

/// The head, the depth of the tip, the branch and its notebook.
fn read_standing(connection: &Connection) -> Stored<(Head, u32, BranchId, BranchId)> {
    const STANDING: &str = "SELECT campaign.head, (SELECT max(depth) FROM line), branch, notebook FROM campaign JOIN branches ON branches.id = branch";
    let (depth, tip, branch, notebook) = connection.query_row(STANDING, [], |row| row.try_into())?;
    Ok((read_step(connection, depth, None)?, tip, BranchId(branch), BranchId(notebook)))
}

fn write_document(connection: &Connection, text: &str) -> Stored<i64> {
    let hash = codec::hash(text);
    match connection.query_row("SELECT id FROM documents WHERE hash = ?", [&hash], |row| row.get(0)).optional()? {
        Some(id) => Ok(id),
        None => {
            Ok(connection.prepare("INSERT INTO documents (hash, body) VALUES (?, ?)")?.insert(params![hash, text])?)
        }
    }
}

fn read_document(connection: &Connection, id: i64) -> Stored<Arc<str>> {
    let (hash, text): (Vec<u8>, String) =
        connection.query_row("SELECT hash, body FROM documents WHERE id = ?", [id], |row| row.try_into())?;
    if codec::hash(&text) == hash { Ok(text.into()) } else { Err(Trouble::Damaged) }
}

/// The step at a depth of the line. Documents that `known` already holds are not read again.
fn read_step(connection: &Connection, depth: u32, known: Option<&Head>) -> Stored<Head> {
    const STEP: &str = "SELECT steps.id, design, rules, fields, state, states.body, battle FROM line
        JOIN steps ON steps.id = line.step JOIN states ON states.id = steps.state WHERE line.depth = ?";
    let (step, design, rules, fields, state, campaign, battle): (_, _, _, _, _, Vec<u8>, Option<Vec<u8>>) =
        connection.prepare_cached(STEP)?.query_row([depth], |row| row.try_into())?;
    let documents = [design, rules, fields];
    let document = |index: usize| match known.filter(|known| known.documents[index] == documents[index]) {
        Some(known) => Ok(known.snapshot.papers.all()[index].clone()),
        None => read_document(connection, documents[index]),
    };
    let snapshot = Snapshot {
        papers: Papers { design: document(0)?, rules: document(1)?, fields: document(2)? },
        campaign: codec::unpack(&campaign)?,
        battle: battle.as_deref().map(codec::unpack).transpose()?,
    };
    Ok(Head { step, depth, documents, state, snapshot })
}
