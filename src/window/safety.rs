//! The ways back when a campaign's file fails, and what is shown if the window itself does.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use egui::{Context, Ui};

use super::home::Home;
use super::intent::{Intent, Intents};
use super::theme::TITLE;
use super::widgets::{self, muted, serif, wide};
use crate::app::clock::now;
use crate::app::session::rescue;
use crate::engine::fault::{Fault, Result};
use crate::storage::files::{is_database, title_of, unused};
use crate::storage::store::{Backup, Backups};

/// A campaign's backups, with what is wrong with it if anything is.
pub struct Restoring {
    campaign: PathBuf,
    backups: Backups,
    list: Vec<Backup>,
    fault: Option<Fault>,
}

impl Restoring {
    /// `None` for a file that is not a campaign and never was.
    pub fn of(campaign: &Path, home: &Home, fault: Option<Fault>) -> Option<Self> {
        let backups = Backups::of(campaign, &home.folder);
        let list = backups.list();
        (!list.is_empty() || is_database(campaign) == Ok(true)).then(|| Self {
            campaign: campaign.to_owned(),
            backups,
            list,
            fault,
        })
    }

    /// Returns whether it is still open.
    pub fn show(&self, context: &Context, intents: &mut Intents) -> bool {
        let mut made: Option<Result<PathBuf>> = None;
        let is_open = widgets::dialog(context, "Backups", 520.0, |ui| {
            match &self.fault {
                Some(fault) => widgets::warning(ui, fault.to_string()),
                None => {
                    drop(ui.label(format!("While you play, {} is copied every ten minutes.", title_of(&self.campaign))))
                }
            }
            muted(ui, "Whichever you choose is saved as a new file beside it. Nothing is replaced.");
            widgets::scrolling_in(egui::ScrollArea::vertical().max_height(280.0), ui, |ui| {
                for backup in &self.list {
                    if wide(ui, &backup.made.format("Restore the backup of %-d %B %Y, %H:%M").to_string()).clicked() {
                        made = Some(self.backups.restore(backup));
                    }
                }
            });
            if self.list.is_empty() {
                ui.label("It has no backups yet.");
            }
            if self.fault.is_some() && wide(ui, "Rescue all that can be read").clicked() {
                made = Some(rescue(&self.backups).map(|rescued| rescued.path));
            }
        });
        let is_done = matches!(made, Some(Ok(_)));
        made.into_iter().for_each(|made| intents.attempt(made.map(Intent::Open)));
        is_open && !is_done
    }
}

/// The last panic's own words, and where it happened.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub fn note_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) =
            format!("{panic}\n\n{}", std::backtrace::Backtrace::force_capture());
        usual(panic);
    }));
}

/// What the player is told after a panic.
pub struct CrashReport(Vec<String>);

impl CrashReport {
    pub fn report(home: &Home, campaign: Option<&Path>) -> Self {
        let path = unused(&home.folder, "Crash report", "txt");
        let panic = LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let text =
            format!("Adjutant {} on {}, {}\n\n{panic}\n", env!("CARGO_PKG_VERSION"), std::env::consts::OS, now());
        let report = match home.make_folder().and_then(|()| crate::storage::output::write_whole(&path, text.as_bytes()))
        {
            Ok(()) => format!("A report of the fault is in {}.", path.display()),
            Err(fault) => format!("No report could be saved. {fault}"),
        };
        let campaign = campaign.map(|path| {
            format!(
                "Your campaign is safe up to its last step, in {}.",
                std::path::absolute(path).unwrap_or(path.to_owned()).display()
            )
        });
        Self(campaign.into_iter().chain([report]).collect())
    }

    /// Returns whether the player wants to start again.
    pub fn show(&self, ui: &mut Ui) -> bool {
        let shown = egui::CentralPanel::default().show(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(120.0);
                ui.label(serif("Adjutant has run into a fault of its own", TITLE));
                self.0.iter().for_each(|line| drop(ui.label(line)));
                ui.add_space(12.0);
                ui.button("Back to the start screen").clicked()
            })
        });
        shown.inner.inner
    }
}
