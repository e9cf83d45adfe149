//! The library in the player's own folder, which every campaign shares.

use std::path::{Path, PathBuf};

use super::library::{FileKind, listings};
use super::{make_folder, title_of, unused};
use crate::engine::fault::Result;

pub const CAMPAIGN_ENDING: &str = "adjutant";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    Armies,
    Maps,
    Tables,
    Rules,
    Scenarios,
    Campaigns,
}

impl Shelf {
    pub const ALL: [Shelf; 6] =
        [Shelf::Armies, Shelf::Maps, Shelf::Tables, Shelf::Rules, Shelf::Scenarios, Shelf::Campaigns];

    pub fn of(kind: FileKind) -> Self {
        Self::ALL.into_iter().find(|shelf| shelf.kind() == kind).unwrap_or(Shelf::Campaigns)
    }

    pub fn folder(self, home: &Path) -> PathBuf {
        home.join(self.name())
    }

    /// How one file of the library names another, so that the whole folder can be moved.
    pub fn reference(self, file: &Path) -> String {
        format!("../{}/{}", self.name(), file.file_name().unwrap_or_default().display())
    }

    fn name(self) -> &'static str {
        match self {
            Shelf::Armies => "Armies",
            Shelf::Maps => "Maps",
            Shelf::Tables => "Terrain tables",
            Shelf::Rules => "House rules",
            Shelf::Scenarios => "Scenarios",
            Shelf::Campaigns => "Campaign designs",
        }
    }

    /// In order of name.
    pub fn files(self, home: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(self.folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            paths.filter(|path| path.extension().is_some_and(|ending| ending == "toml")).collect();
        paths.sort_by_key(|path| crate::engine::text::folded(&path.with_extension("").to_string_lossy()));
        paths
    }

    pub fn kind(self) -> FileKind {
        match self {
            Shelf::Armies => FileKind::Armies,
            Shelf::Maps => FileKind::Maps,
            Shelf::Tables => FileKind::Terrain,
            Shelf::Rules => FileKind::Rules,
            Shelf::Scenarios => FileKind::Scenarios,
            Shelf::Campaigns => FileKind::Campaigns,
        }
    }

    /// Each file with the name that it gives itself.
    pub fn named(self, home: &Path) -> Vec<(PathBuf, String)> {
        let name = |path: &Path| {
            Some(crate::engine::text::tidy(super::Source::open(path).ok()?.tree().ok()?.text("name")))
                .filter(|name| !name.is_empty())
        };
        self.files(home)
            .into_iter()
            .map(|path| (path.clone(), name(&path).unwrap_or_else(|| title_of(&path))))
            .collect()
    }

    /// The path and name of each file, and then the id and name of each built-in.
    pub fn with_built_ins(self, home: &Path) -> Vec<(String, String)> {
        let own = self.named(home).into_iter().map(|(path, name)| (path.display().to_string(), name));
        own.chain(listings(self.kind()).into_iter().map(|listed| (listed.id.to_owned(), listed.name))).collect()
    }

    /// The file that is called this, in whatever case.
    pub fn find(self, home: &Path, title: &str) -> Option<PathBuf> {
        let wanted = crate::engine::text::slug(title);
        self.files(home).into_iter().find(|path| crate::engine::text::slug(&title_of(path)) == wanted)
    }

    /// The folder is made if need be.
    pub fn unused(self, home: &Path, title: &str) -> Result<PathBuf> {
        let folder = self.folder(home);
        make_folder(&folder)?;
        Ok(unused(&folder, title, "toml"))
    }
}
