//! Getting back as much of a damaged campaign as there is to be had.

use std::cell::RefCell;
use std::path::PathBuf;

use chrono::NaiveDateTime;

use super::Session;
use crate::engine::fault::{Result, refuse};
use crate::storage::store::{Backups, Salvage};

pub struct Rescued {
    pub path: PathBuf,
    pub steps: u32,
    /// When the backup was made, if that had more than could be read from the file.
    pub backup: Option<NaiveDateTime>,
}

/// Saves the history up to the damage, or the latest backup if that goes further, as a new file beside the campaign.
pub fn rescue(backups: &Backups) -> Result<Rescued> {
    let damaged = backups.campaign();
    let path = backups.beside("rescued");
    let known = RefCell::new(None);
    let salvage = Salvage::of(damaged, &path, |snapshot| {
        let position = snapshot.restore(known.borrow().as_ref())?;
        known.replace(Some(position));
        Ok(())
    })?;
    let latest = backups.list().into_iter().find_map(|backup| Some((backup.made, Session::open(&backup.path).ok()?)));
    // A backup goes by the campaign's path, so it may be of an earlier war of the same name.
    let has_more = |backup: &Session, salvage: &Salvage| {
        salvage.seed.is_none_or(|seed| seed == backup.seed()) && backup.undoable() > salvage.steps
    };
    match (latest, salvage) {
        (Some((made, backup)), salvage) if salvage.as_ref().is_none_or(|salvage| has_more(&backup, salvage)) => {
            backup.save_copy(&path)?;
            Ok(Rescued { path, steps: backup.undoable(), backup: Some(made) })
        }
        (_, Some(salvage)) => {
            salvage.save(&path)?;
            Ok(Rescued { path, steps: salvage.steps, backup: None })
        }
        (_, None) => refuse!(
            "{}: none of its history can be read, and it has no backup here. Look for a copy on another computer or drive.",
            damaged.display()
        ),
    }
}
