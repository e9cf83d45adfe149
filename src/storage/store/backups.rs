//! Copies of a campaign, made as it is played and kept in the player's own folder.

use std::path::{Path, PathBuf};

use chrono::{NaiveDateTime, TimeDelta};

use super::{Store, codec};
use crate::engine::fault::Result;
use crate::storage::files::{CAMPAIGN_ENDING, file_stem, folder_of, make_folder, title_of, unused};

const EVERY: TimeDelta = TimeDelta::minutes(10);
/// So many of the newest are kept, and the last of each of so many days besides.
const NEWEST: usize = 5;
const DAYS: usize = 7;
const STAMP: &str = "%Y-%m-%d %H.%M.%S";

#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    pub made: NaiveDateTime,
    pub path: PathBuf,
}

pub struct Backups {
    campaign: PathBuf,
    folder: PathBuf,
}

impl Backups {
    /// They go by the campaign's place on the disk, since a damaged file can say nothing of itself.
    pub fn of(campaign: &Path, home: &Path) -> Self {
        let place = std::fs::canonicalize(folder_of(campaign))
            .unwrap_or_default()
            .join(campaign.file_name().unwrap_or_default());
        let mark = codec::hex(&codec::hash(place.as_os_str().as_encoded_bytes())[..4]);
        Self {
            campaign: campaign.to_owned(),
            folder: home.join("Backups").join(format!("{} {mark}", file_stem(&title_of(campaign)))),
        }
    }

    pub fn campaign(&self) -> &Path {
        &self.campaign
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Backup> {
        let paths = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let dated = paths.filter_map(|path| {
            Some(Backup { made: NaiveDateTime::parse_from_str(&title_of(&path), STAMP).ok()?, path })
        });
        let mut backups: Vec<Backup> = dated.collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.made));
        backups
    }

    /// Makes one, unless the last is recent. A damaged file gives none, so it cannot crowd out the good ones.
    pub fn keep_up(&self, now: NaiveDateTime) -> Result<()> {
        if self.list().iter().any(|last| (now - last.made).abs() < EVERY) {
            return Ok(());
        }
        let store = Store::open(&self.campaign)?;
        make_folder(&self.folder)?;
        store.save_copy(&self.folder.join(format!("{}.{CAMPAIGN_ENDING}", now.format(STAMP))))?;
        let backups = self.list();
        let older = backups.get(NEWEST..).unwrap_or_default().chunk_by(|one, two| one.made.date() == two.made.date());
        for (index, day) in older.enumerate() {
            day.iter().skip(usize::from(index < DAYS)).for_each(|stale| _ = std::fs::remove_file(&stale.path));
        }
        Ok(())
    }

    /// A name beside the campaign that no file has yet.
    pub fn beside(&self, note: &str) -> PathBuf {
        unused(folder_of(&self.campaign), &format!("{} ({note})", title_of(&self.campaign)), CAMPAIGN_ENDING)
    }

    /// As a new file beside the campaign, which is left as it is.
    pub fn restore(&self, backup: &Backup) -> Result<PathBuf> {
        let path = self.beside("restored");
        Store::open(&backup.path)?.save_copy(&path).map(|()| path)
    }
}
