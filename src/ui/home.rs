//! Where the player's files go, and what the window remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::fault::Result;
use crate::files::{explain, home_folder, scratch_beside, unused};
use crate::pages::Paper;

pub use crate::files::CAMPAIGN_ENDING;
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug)]
pub struct Home {
    pub folder: PathBuf,
    preferences: PathBuf,
    /// Whether to try the desktop's own file dialogs first.
    pub has_desktop: bool,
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
    pub zoom: Option<f32>,
    pub terrain_box: crate::terrain::TerrainBox,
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
    /// Preferences go where the system keeps them, unless the player has named a folder for everything.
    pub fn of_user() -> Self {
        let home = Self { has_desktop: true, ..Self::inside(&home_folder()) };
        match directories::ProjectDirs::from("", "", "Adjutant").filter(|_| std::env::var_os("ADJUTANT_HOME").is_none())
        {
            Some(own) => Self { preferences: own.config_dir().join("preferences.json"), ..home },
            None => home,
        }
    }

    /// Keeps everything in one folder.
    pub fn inside(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), preferences: folder.join("preferences.json"), has_desktop: false }
    }

    pub fn make_folder(&self) -> Result<()> {
        std::fs::create_dir_all(&self.folder).map_err(|error| explain(&self.folder, &error))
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
        std::fs::read(&self.preferences).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// `None` if they could not be kept, which is not worth interrupting a game for.
    pub fn keep(&self, preferences: &Preferences) -> Option<()> {
        std::fs::create_dir_all(self.preferences.parent()?).ok()?;
        let mut scratch = scratch_beside(&self.preferences).ok()?;
        serde_json::to_writer_pretty(&mut scratch, preferences).ok()?;
        scratch.persist(&self.preferences).ok().map(drop)
    }
}
