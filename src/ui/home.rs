//! Where the player's files go, and what the window remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::fault::Result;
use crate::files::{explain, scratch_beside};
use crate::pages::Paper;

pub const CAMPAIGN_ENDING: &str = "adjutant";
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug)]
pub struct Home {
    pub folder: PathBuf,
    preferences: PathBuf,
    /// Whether to try the desktop's own file dialogs first.
    pub has_desktop: bool,
}

/// The folders of the player's own library, which every campaign shares.
#[derive(Clone, Copy, Debug)]
pub enum Shelf {
    Maps,
    Tables,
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
    pub zoom: Option<f32>,
    pub terrain_box: crate::terrain::TerrainBox,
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
    /// `Adjutant` in the user's documents, unless `ADJUTANT_HOME` names another folder.
    pub fn of_user() -> Self {
        if let Some(folder) = std::env::var_os("ADJUTANT_HOME").filter(|folder| !folder.is_empty()) {
            return Self { has_desktop: true, ..Self::inside(Path::new(&folder)) };
        }
        let user = directories::UserDirs::new();
        let documents = user.as_ref().map_or(Path::new("."), |user| user.document_dir().unwrap_or(user.home_dir()));
        let home = Self { has_desktop: true, ..Self::inside(&documents.join("Adjutant")) };
        match directories::ProjectDirs::from("", "", "Adjutant") {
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

    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.folder.join(match shelf {
            Shelf::Maps => "Maps",
            Shelf::Tables => "Terrain tables",
        })
    }

    /// In order of name.
    pub fn files(&self, shelf: Shelf) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(self.shelf(shelf)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            paths.filter(|path| path.extension().is_some_and(|ending| ending == "toml")).collect();
        paths.sort();
        paths
    }

    /// The folder is made if need be.
    pub fn unused_on(&self, shelf: Shelf, title: &str) -> Result<PathBuf> {
        let folder = self.shelf(shelf);
        std::fs::create_dir_all(&folder).map_err(|error| explain(&folder, &error))?;
        Ok(unused(&folder, title, "toml"))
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

fn unused(folder: &Path, title: &str, ending: &str) -> PathBuf {
    let stem = file_stem(title);
    let (first, numbered) =
        (folder.join(format!("{stem}.{ending}")), |number: u32| folder.join(format!("{stem} {number}.{ending}")));
    [first.clone()].into_iter().chain((2..100_000).map(numbered)).find(|path| !path.exists()).unwrap_or(first)
}

/// A title as a file name that is safe on every system.
pub fn file_stem(title: &str) -> String {
    let safe: String =
        title.chars().take(60).map(|c| if c.is_alphanumeric() || "-’'&()".contains(c) { c } else { ' ' }).collect();
    let stem = crate::text::tidy(&safe);
    let lower = stem.to_lowercase();
    let is_device =
        ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&lower.trim_end_matches(|c: char| c.is_ascii_digit()));
    if is_device { format!("Campaign {stem}").trim().to_owned() } else { stem }
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_title_cannot_leave_the_folder_or_name_a_device() {
        assert_eq!(
            ["../../etc/war", "A: <b>War</b>?", "CON", "..."].map(file_stem),
            ["etc war", "A b War b", "Campaign CON", "Campaign"]
        );
    }
}
