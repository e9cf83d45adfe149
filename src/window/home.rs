//! Where the player's files go, and what the window remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::placement::WindowSize;
use crate::engine::fault::{Result, refuse};
use crate::present::pages::Paper;
use crate::storage::files::{self, unused};

pub use crate::storage::files::CAMPAIGN_ENDING;
const MOST_RECENT: usize = 8;
const PREFERENCES_FILE: &str = "preferences.json";

#[derive(Clone, Debug)]
pub struct Home {
    pub folder: PathBuf,
    settings: PathBuf,
    /// The desktop's file dialog, which belongs to our window. With none, the desktop is left alone: no other
    /// program is started, and the clipboard is not touched.
    pub desktop: Option<rfd::FileDialog>,
    /// Whether files can be dropped on the window.
    pub takes_drops: bool,
    /// For a player who has no preferences yet.
    usual_paper: Paper,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Preferences {
    pub recent: Vec<PathBuf>,
    pub theme: Theme,
    pub paper: Paper,
    pub rolls_for_me: bool,
    pub hides_odds: bool,
    pub blog_pictures: crate::app::publish::Pictures,
    pub zoom: Option<f32>,
    pub window: Option<WindowSize>,
    pub terrain_box: crate::engine::terrain::TerrainBox,
    /// For each rule set, by name, the units that the player has figures for, as a line.
    pub figures: std::collections::BTreeMap<String, String>,
}

impl Preferences {
    pub fn remember(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}

impl Home {
    pub fn of_user() -> Self {
        // winit uses Wayland wherever it is offered, and takes no drops there.
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_wayland = cfg!(target_os = "linux") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"));
        let home = Self::new(&files::usual_home(), &files::settings_folder());
        Self { takes_drops: !is_wayland, usual_paper: crate::storage::output::local_paper(), ..home }
    }

    /// Keeps everything in one folder.
    pub fn inside(folder: &Path) -> Self {
        Self::new(folder, folder)
    }

    /// The player's files go in `usual`, unless the settings name another folder.
    pub fn new(usual: &Path, settings: &Path) -> Self {
        let folder = files::chosen_home(settings).unwrap_or_else(|| usual.to_owned());
        Self { folder, settings: settings.to_owned(), desktop: None, takes_drops: true, usual_paper: Paper::A4 }
    }

    pub fn make_folder(&self) -> Result<()> {
        files::make_folder(&self.folder)
    }

    /// Returns what to tell the player.
    pub fn move_to(&mut self, folder: &Path) -> Result<String> {
        self.folder = files::furnish_home(&self.folder, folder)?;
        let folder = self.folder.display();
        Ok(match files::remember_home(&self.settings, &self.folder) {
            Ok(()) => format!("From now on your files are kept in {folder}."),
            Err(fault) => format!("Your files are kept in {folder}, but only until you close Adjutant. {fault}"),
        })
    }

    pub fn open_outside(&self, path: &Path) -> Result<()> {
        if self.desktop.is_none() || open::that_detached(path).is_err() {
            refuse!("No program here opens that kind of file.");
        }
        Ok(())
    }

    pub fn battle_book(&self) -> PathBuf {
        self.folder.join(format!("Battle book.{CAMPAIGN_ENDING}"))
    }

    /// A name in the folder that no file has yet.
    pub fn unused_path(&self, title: &str) -> PathBuf {
        unused(&self.folder, title, CAMPAIGN_ENDING)
    }

    /// Preferences are conveniences: if they cannot be read, the usual ones will do.
    pub fn preferences(&self) -> Preferences {
        let bytes = std::fs::read(self.settings.join(PREFERENCES_FILE)).ok();
        let kept = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        kept.unwrap_or(Preferences { paper: self.usual_paper, ..Preferences::default() })
    }

    /// A failure to keep them is not worth interrupting a game for.
    pub fn keep(&self, preferences: &Preferences) {
        _ = files::keep_setting(&self.settings.join(PREFERENCES_FILE), preferences);
    }
}
