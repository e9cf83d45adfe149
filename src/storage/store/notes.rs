//! The player's own words and photographs.

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::error::StoreResult;
use super::format::SaveFormat;
use super::{Store, codec};
use crate::engine::campaign::{BattleNumber, EntryId, PlaceId, Turn, UnitId};
use crate::engine::fault::{Result, refuse};
use crate::engine::picture::Picture;
use crate::present::prose::{Rewrite, Rewrites};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Turn(Turn),
    Battle(BattleNumber),
    Unit(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct NoteId(pub i64);

/// When and where a battle was, which tells it from another that takes its number after an undo.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleOccasion(String);

impl BattleOccasion {
    /// A place goes by its number where it has one, since it may be renamed.
    pub fn new(turn: Turn, place: Option<PlaceId>, battle: &str) -> Self {
        Self(format!("{turn} {}", place.map_or_else(|| battle.to_owned(), |place| place.index().to_string())))
    }
}

/// With a photograph, its text is the caption.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Note {
    pub id: NoteId,
    #[serde(flatten)]
    pub subject: Subject,
    pub text: String,
    /// Its width and height.
    pub photograph: Option<[u32; 2]>,
    /// Only a note on a battle has one, and not if an older program wrote it.
    #[serde(skip)]
    pub occasion: Option<BattleOccasion>,
}

fn keep(connection: &Connection, picture: &Picture) -> StoreResult<i64> {
    const KEEP: &str = "INSERT INTO pictures (hash, width, height, body) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET hash = hash RETURNING id";
    Ok(connection.query_row(
        KEEP,
        params![codec::hash(&picture.jpeg), picture.width, picture.height, picture.jpeg],
        |row| row.get(0),
    )?)
}

impl Store {
    pub fn notes(&self) -> Result<Vec<Note>> {
        let all = format!(
            "SELECT notes.id, kind, subject, text, width, height, {}
            FROM notes LEFT JOIN pictures ON pictures.id = picture WHERE notebook = ? ORDER BY notes.id",
            if self.format >= SaveFormat::SEALED { "occasion" } else { "NULL" }
        );
        let note = |row: &rusqlite::Row| {
            let (id, kind, number, text, width, height, occasion): (
                _,
                String,
                _,
                _,
                Option<u32>,
                Option<u32>,
                Option<_>,
            ) = row.try_into()?;
            let subject = match kind.as_str() {
                "turn" => Subject::Turn(Turn(number)),
                "battle" => Subject::Battle(BattleNumber(number)),
                _ => Subject::Unit(UnitId(number)),
            };
            Ok(Note {
                id: NoteId(id),
                subject,
                text,
                photograph: width.zip(height).map(Into::into),
                occasion: occasion.map(BattleOccasion),
            })
        };
        self.read(|connection| {
            Ok(connection.prepare_cached(&all)?.query_map([self.notebook.0], note)?.collect::<rusqlite::Result<_>>()?)
        })
    }

    /// All of them or none.
    pub fn add_notes(
        &mut self,
        subject: Subject,
        occasion: Option<BattleOccasion>,
        notes: &[(String, Option<Picture>)],
    ) -> Result<()> {
        let notebook = self.notebook.0;
        let occasion = occasion.map(|occasion| occasion.0);
        let (kind, number) = match subject {
            Subject::Turn(turn) => ("turn", turn.0),
            Subject::Battle(battle) => ("battle", battle.0),
            Subject::Unit(unit) => ("unit", unit.0),
        };
        self.change(|connection, _| {
            notes.iter().try_for_each(|(text, picture)| {
                let picture = picture.as_ref().map(|picture| keep(connection, picture)).transpose()?;
                Ok(connection
                    .execute(
                        "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                        params![notebook, kind, number, text, picture, occasion],
                    )
                    .map(drop)?)
            })
        })
    }

    pub fn give_occasions(&mut self, notes: &[(NoteId, BattleOccasion)]) -> Result<()> {
        self.change(|connection, _| {
            for (note, occasion) in notes {
                connection.execute("UPDATE notes SET occasion = ? WHERE id = ?", params![occasion.0, note.0])?;
            }
            Ok(())
        })
    }

    /// With no text, the note is deleted.
    pub fn change_note(&mut self, note: NoteId, text: Option<&str>) -> Result<()> {
        self.change(|connection, _| {
            match text {
                Some(text) => connection.execute("UPDATE notes SET text = ? WHERE id = ?", params![text, note.0])?,
                None => connection.execute("DELETE FROM notes WHERE id = ?", [note.0])?,
            };
            Ok(connection
                .execute("DELETE FROM pictures WHERE id NOT IN (SELECT picture FROM notes WHERE picture NOTNULL)", [])
                .map(drop)?)
        })
    }

    pub fn photograph(&self, note: NoteId) -> Result<Picture> {
        const PICTURE: &str =
            "SELECT body, width, height, hash FROM notes JOIN pictures ON pictures.id = picture WHERE notes.id = ?";
        // A missing row is no sign of damage: another program may have deleted the note.
        let found =
            self.read(|connection| Ok(connection.query_row(PICTURE, [note.0], |row| row.try_into()).optional()?))?;
        let Some((jpeg, width, height, hash)): Option<(Vec<u8>, _, _, Vec<u8>)> = found else {
            refuse!("That photograph is no longer in the campaign.")
        };
        if codec::hash(&jpeg) != hash {
            return Err(self.damaged());
        }
        Ok(Picture { jpeg, width, height })
    }

    pub fn rewrites(&self) -> Result<Rewrites> {
        let rewrite =
            |row: &rusqlite::Row| Ok((EntryId(row.get(0)?), Rewrite { covers: row.get(1)?, text: row.get(2)? }));
        self.read(|connection| {
            Ok(connection
                .prepare_cached("SELECT * FROM rewrites")?
                .query_map([], rewrite)?
                .collect::<rusqlite::Result<_>>()?)
        })
    }

    /// `None` brings back the diary's own sentence.
    pub fn rewrite(&mut self, sentences: &[(EntryId, Option<Rewrite>)]) -> Result<()> {
        self.change(|connection, _| {
            sentences.iter().try_for_each(|(mark, rewrite)| {
                match rewrite {
                    Some(Rewrite { covers, text }) => {
                        connection.execute("REPLACE INTO rewrites VALUES (?, ?, ?)", params![mark.0, covers, text])?
                    }
                    None => connection.execute("DELETE FROM rewrites WHERE mark = ?", [mark.0])?,
                };
                Ok(())
            })
        })
    }
}
