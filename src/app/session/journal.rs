//! The player's own part of the record: notes, photographs and rewritten sentences. None of it is a step.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Progress, Session};
use crate::engine::campaign::{EntryId, Service, Turn, services};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::picture::Picture;
use crate::present::prose::{Day, Rewrite};
use crate::storage::files::photograph;
use crate::storage::store::{BattleOccasion, Note, NoteId, Subject};

/// In the order of their names, which is the order that a camera took them in. Those that cannot be read are
/// reported, and do not hold up the rest.
pub fn read_photographs(mut paths: Vec<PathBuf>, progress: Progress) -> (Vec<Picture>, Result<()>) {
    paths.sort();
    let done = AtomicUsize::new(0);
    let read = |path: &PathBuf| (photograph(path), progress(done.fetch_add(1, Ordering::Relaxed) + 1, paths.len())).0;
    let (pictures, faults): (Vec<_>, Vec<_>) = paths.par_iter().map(read).partition(Result::is_ok);
    (pictures.into_iter().flatten().collect(), Fault::unless_none(faults.into_iter().filter_map(Result::err).collect()))
}

impl Session {
    /// A note on a battle that was undone is out of sight while another battle has its number.
    pub fn notes(&self) -> Result<Vec<Note>> {
        let mut notes = if self.is_a_guest() { Vec::new() } else { self.store.notes()? };
        if notes.iter().any(|note| note.occasion.is_some()) {
            let occasions = self.occasions()?;
            notes.retain(|note| match (&note.occasion, occasions.get(&note.subject)) {
                (Some(own), Some(now)) => own == now,
                _ => true,
            });
        }
        Ok(notes)
    }

    /// Those of the battles that have been fought, and of the one that is due.
    fn occasions(&self) -> Result<HashMap<Subject, BattleOccasion>> {
        let mut occasions = HashMap::new();
        for entry in self.battles(Turn(0))? {
            if let Some(report) = entry.report() {
                let occasion = BattleOccasion::new(entry.turn, report.place, &report.engagement.name);
                occasions.insert(Subject::Battle(report.number), occasion);
            }
        }
        if let Some(engagement) = self.view.engagement() {
            let place = self.view.battle_due().map(|(_, place)| place);
            let occasion = BattleOccasion::new(self.view.turn, place, &engagement.name);
            occasions.insert(Subject::Battle(self.view.next_battle()), occasion);
        }
        Ok(occasions)
    }

    /// For the notes that an older program wrote, before their battles can be undone.
    pub fn pin_notes_to_their_battles(&mut self) -> Result<()> {
        let mut loose = self.store.notes()?;
        loose.retain(|note| matches!(note.subject, Subject::Battle(_)) && note.occasion.is_none());
        if loose.is_empty() {
            return Ok(());
        }
        let occasions = self.occasions()?;
        let pinned = loose.iter().filter_map(|note| Some((note.id, occasions.get(&note.subject)?.clone())));
        self.store.give_occasions(&pinned.collect::<Vec<_>>())
    }

    pub fn photograph(&self, note: NoteId) -> Result<Picture> {
        self.store.photograph(note)
    }

    /// With photographs, the text is the first one's caption.
    pub fn add_note(&mut self, subject: Subject, text: &str, photographs: Vec<Picture>) -> Result<()> {
        let view = &self.view;
        let mut text = text.trim().to_owned();
        match subject {
            _ if text.is_empty() && photographs.is_empty() => refuse!("A note needs some words or a photograph."),
            Subject::Turn(turn) if !(Turn(1)..=view.turn).contains(&turn) => {
                refuse!("There is no turn {turn}: this is turn {}.", view.turn)
            }
            Subject::Battle(battle) if battle != self.view.next_battle() || self.view.engagement().is_none() => {
                _ = self.battle_record(battle)?
            }
            _ => {}
        }
        let pictures: Vec<Option<Picture>> =
            if photographs.is_empty() { vec![None] } else { photographs.into_iter().map(Some).collect() };
        let occasion = self.occasions()?.remove(&subject);
        self.store.add_notes(
            subject,
            occasion,
            &pictures.into_iter().map(|picture| (std::mem::take(&mut text), picture)).collect::<Vec<_>>(),
        )
    }

    /// With no text, the note is deleted.
    pub fn change_note(&mut self, id: NoteId, text: Option<&str>) -> Result<()> {
        match self.notes()?.iter().find(|note| note.id == id) {
            None => refuse!("There is no note {}. `notes` lists them.", id.0),
            Some(note) if note.photograph.is_none() && text.is_some_and(|text| text.trim().is_empty()) => {
                refuse!("A note needs some words. Delete it, if it is not wanted.")
            }
            Some(_) => self.store.change_note(id, text.map(str::trim)),
        }
    }

    pub fn rewrite(&mut self, sentences: &[(EntryId, Option<Rewrite>)]) -> Result<()> {
        self.store.rewrite(sentences)
    }

    pub fn services(&self) -> Result<Vec<Service>> {
        Ok(services(&self.view, &self.battles(Turn(0))?))
    }

    /// Whether all the words are in a day's story, its date, or the notes on it and its battles.
    pub fn is_found_in(&self, day: &Day, notes: &[Note], words: &str) -> bool {
        let battles = day.paragraphs.iter().filter_map(|paragraph| Some(Subject::Battle(paragraph.battle.as_ref()?.0)));
        let subjects: Vec<Subject> = battles.chain([Subject::Turn(day.turn)]).collect();
        let own = notes.iter().filter(|note| subjects.contains(&note.subject)).map(|note| note.text.clone());
        day.mentions(words, &own.chain([self.view.when(day.date)]).collect::<Vec<_>>().join(" "))
    }
}
