//! `backups`, `rescue`, `copy` and `folder`, and what is offered when a file fails.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::json;

use super::reply::{Reply, warn};
use crate::app::clock::now;
use crate::app::session::{Session, rescue};
use crate::engine::fault::{Fault, Remedy, Result, refuse};
use crate::engine::text::counted;
use crate::storage::files::{furnish_home, home_folder, is_database, remember_home, settings_folder};
use crate::storage::store::Backups;

#[derive(Subcommand)]
pub enum SafetyCommand {
    /// List a campaign's backups, newest first, or restore one as a new file beside it
    Backups {
        file: PathBuf,
        #[arg(long, value_name = "N")]
        restore: Option<usize>,
    },
    /// Save a damaged campaign's history, up to the damage, or a backup that goes further, as a new file beside it
    Rescue { file: PathBuf },
    /// Save a copy of a campaign; never overwrites
    Copy { file: PathBuf, to: PathBuf },
    /// Show the folder that holds your library, backups and the window's campaigns, or choose another
    Folder { new: Option<PathBuf> },
}

pub(super) fn safety(command: SafetyCommand) -> Result<Reply> {
    match command {
        SafetyCommand::Copy { file, to } => Session::open(&file)?.save_copy(&to).map(|()| Reply::saved(&to)),
        SafetyCommand::Folder { new } => {
            if let Some(new) = new {
                remember_home(&settings_folder(), &furnish_home(&home_folder(), &new)?)?;
            }
            let folder = home_folder().display().to_string();
            Ok(Reply::new([folder.clone()], json!({ "folder": folder })))
        }
        SafetyCommand::Rescue { file } => {
            let rescued = rescue(&Backups::of(&file, &home_folder()))?;
            let file = rescued.path.display().to_string();
            let origin = rescued.backup.map(|made| format!(", from the backup of {made}")).unwrap_or_default();
            let line = format!("Saved {file}, with {}{origin}.", counted(rescued.steps, "step"));
            Ok(Reply::new([line], json!({ "file": file, "steps": rescued.steps, "backup": rescued.backup })))
        }
        SafetyCommand::Backups { file, restore } => {
            let backups = Backups::of(&file, &home_folder());
            let all = backups.list();
            if let Some(number) = restore {
                let Some(backup) = all.get(number.wrapping_sub(1)) else {
                    refuse!("There is no backup {number}: {} has {}.", file.display(), counted(all.len(), "backup"))
                };
                return backups.restore(backup).map(|path| Reply::saved(&path));
            }
            let lines = (1..).zip(&all).map(|(number, backup)| format!("{number}  {}", backup.made));
            let json =
                all.iter().map(|backup| json!({ "made": backup.made, "file": backup.path.display().to_string() }));
            Ok(Reply::new(
                lines.chain(all.is_empty().then(|| "There are no backups of this file.".to_owned())),
                json.collect(),
            ))
        }
    }
}

/// A backup that cannot be made is no reason to fail a step that has been saved.
pub(super) fn back_up(campaign: &Path) {
    if let Err(fault) = Backups::of(campaign, &home_folder()).keep_up(now()) {
        warn(format!("no backup was made. {fault}"));
    }
}

pub(super) fn remedies(fault: &Fault) -> Vec<String> {
    match fault.remedy() {
        Some(Remedy::AnotherFolder(folder)) if folder.starts_with(home_folder()) => {
            vec!["`adjutant folder FOLDER` keeps your files in another.".to_owned()]
        }
        None | Some(Remedy::AnotherFolder(_) | Remedy::AnswerTheQuestion | Remedy::Mend(_)) => Vec::new(),
        Some(Remedy::SaveACopy) => vec!["`adjutant copy FILE TO` saves a copy.".to_owned()],
        Some(Remedy::Restore(file)) => {
            let latest = Backups::of(file, &home_folder()).list().into_iter().next();
            let backup = latest
                .map(|backup| format!("`adjutant backups FILE --restore 1` restores the backup of {}.", backup.made));
            backup
                .into_iter()
                .chain(
                    (is_database(file) == Ok(true))
                        .then(|| "`adjutant rescue FILE` saves its history up to the damage.".to_owned()),
                )
                .collect()
        }
    }
}
