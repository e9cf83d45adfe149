//! The whole record as JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::app::play::Session;
use crate::engine::campaign::Turn;
use crate::engine::fault::Result;
use crate::present::prose::Paragraph;
use crate::storage::saved::{Frozen, SavedEngagement, SavedEntry, SavedFact, SavedOutcome};
use crate::storage::store::Note;

/// The version of the JSON's shape.
const FORMAT: u8 = 1;

impl Session {
    pub(super) fn whole_record(&self) -> Result<Value> {
        let (position, ledger, entries) = (&self.position, self.position.ledger(), self.store.entries(Turn(0))?);
        let note = |note: Note| {
            let mut value = json!(note);
            value["jpeg"] = json!(
                note.photograph
                    .map(|_| self.photograph(note.id))
                    .transpose()?
                    .map(|picture| BASE64_STANDARD.encode(picture.jpeg))
            );
            Ok(value)
        };
        let formations = ledger.formations().map(|(id, one)| {
            let units: Vec<_> = one.members.iter().map(|member| member.id).collect();
            json!({ "id": id, "name": one.name, "side": ledger[one.side].name, "whereabouts": position.whereabouts(one), "strength": one.strength(), "full_strength": one.full_strength(), "units": units })
        });
        let days = self.told(&entries)?.into_iter().map(|day| {
            json!({ "turn": day.turn, "date": day.date, "title": day.title, "paragraphs": day.paragraphs.iter().map(Paragraph::text).collect::<Vec<_>>() })
        });
        let battles = entries.iter().filter_map(|entry| Some((entry, entry.report()?))).map(|(entry, report)| {
            Ok(json!({
                "number": report.number, "turn": entry.turn, "date": entry.date, "name": report.engagement.name, "result": report.outcome.verdict.result,
                "engagement": SavedEngagement::freeze(&report.engagement), "outcome": SavedOutcome::freeze(&report.outcome), "units": report.units, "facts": Vec::<SavedFact>::freeze(&self.store.blows(report.number)?),
            }))
        });
        Ok(json!({
            "format": FORMAT, "name": position.design().name, "seed": self.seed(), "turn": ledger.turn, "date": ledger.date, "over": position.is_over(),
            "sides": position.design().banners(), "formations": formations.collect::<Vec<_>>(), "units": self.services()?,
            "battles": battles.collect::<Result<Vec<_>>>()?, "events": entries.iter().filter(|entry| entry.report().is_none()).map(SavedEntry::freeze).collect::<Vec<_>>(),
            "diary": days.collect::<Vec<_>>(), "timeline": self.timeline()?, "notes": self.notes()?.into_iter().map(note).collect::<Result<Vec<_>>>()?,
            "branches": self.branches()?, "design": position.design_text(), "rules": *position.setting.texts.rules,
        }))
    }
}
