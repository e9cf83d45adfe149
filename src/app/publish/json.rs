//! The whole record as JSON.

use std::io::Write;

use serde::Serialize;
use serde_json::{Value, json};

use crate::app::session::Session;
use crate::engine::campaign::{Entry, Turn, Viewer};
use crate::engine::fault::Result;
use crate::present::export::WriteError;
use crate::present::prose::Paragraph;
use crate::storage::saved::{Frozen, SavedEngagement, SavedEntry, SavedFact, SavedOutcome};
use crate::storage::store::Note;

/// The version of the JSON's shape.
const FORMAT: u8 = 1;

#[derive(Serialize)]
struct WholeRecord<'a> {
    #[serde(flatten)]
    rest: Value,
    notes: Vec<NoteWithPhotograph<'a>>,
}

/// Its photograph is fetched only as it is written.
struct NoteWithPhotograph<'a>(Note, &'a Session);

impl Serialize for NoteWithPhotograph<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(note, session) = self;
        let photograph = note.photograph.map(|_| session.photograph(note.id)).transpose();
        let mut value = json!(note);
        value["jpeg"] = json!(photograph.map_err(serde::ser::Error::custom)?.map(|picture| picture.base64()));
        value.serialize(serializer)
    }
}

impl Session {
    pub(super) fn write_record(&self, file: &mut dyn Write) -> Result<(), WriteError> {
        let notes = self.notes()?.into_iter().map(|note| NoteWithPhotograph(note, self)).collect();
        serde_json::to_writer_pretty(&mut *file, &WholeRecord { rest: self.all_but_the_notes()?, notes })?;
        Ok(writeln!(file)?)
    }

    fn all_but_the_notes(&self) -> Result<Value> {
        let view = self.view();
        let entries = self.entries()?;
        // Who else heard of something would tell a side where they were.
        let without_audience = |entry: &Entry| match view.viewer() {
            Viewer::Umpire => entry.clone(),
            Viewer::Side(_) => Entry { audience: Default::default(), ..entry.clone() },
        };
        let formations = view.formations().map(|(id, one)| {
            let units: Vec<_> = one.members.iter().map(|member| member.id).filter(|_| !view.is_in_fog(one.side)).collect();
            json!({ "id": id, "name": one.name, "side": view[one.side].name, "whereabouts": view.whereabouts(one), "strength": one.strength(), "full_strength": one.full_strength(), "units": units })
        });
        let days = self.diary(Turn(0))?.into_iter().map(|day| {
            json!({ "turn": day.turn, "date": day.date, "title": day.title, "paragraphs": day.paragraphs.iter().map(Paragraph::text).collect::<Vec<_>>() })
        });
        let battles = entries.iter().filter_map(|entry| Some((entry, entry.report()?))).map(|(entry, report)| {
            Ok(json!({
                "number": report.number, "turn": entry.turn, "date": entry.date, "name": report.engagement.name, "result": report.outcome.verdict.result,
                "engagement": SavedEngagement::freeze(&report.engagement), "outcome": SavedOutcome::freeze(&report.outcome), "units": report.units, "facts": Vec::<SavedFact>::freeze(&self.facts_of(report)?),
            }))
        });
        Ok(json!({
            "format": FORMAT, "name": view.design().name, "seed": self.seed(), "turn": view.turn, "date": view.date, "over": view.is_over(),
            "sides": view.design().banners(), "formations": formations.collect::<Vec<_>>(), "units": self.services()?,
            "battles": battles.collect::<Result<Vec<_>>>()?, "events": entries.iter().filter(|entry| entry.report().is_none()).map(|entry| SavedEntry::freeze(&without_audience(entry))).collect::<Vec<_>>(),
            "diary": days.collect::<Vec<_>>(), "timeline": self.timeline()?,
            "branches": if self.is_a_guest() { Vec::new() } else { self.branches()? }, "design": (!view.sides().any(|side| view.is_in_fog(side))).then(|| view.design_text()), "rules": *view.texts().rules,
        }))
    }
}
