//! What ships inside the program.

use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

pub(super) static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static CAMPAIGNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/campaigns");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Rules,
    Campaigns,
    Scenarios,
    Armies,
    Terrain,
    /// None is built in.
    Maps,
}

impl FileKind {
    /// Those that have built-ins.
    pub const ALL: [FileKind; 5] =
        [FileKind::Rules, FileKind::Campaigns, FileKind::Scenarios, FileKind::Armies, FileKind::Terrain];

    pub fn noun(self) -> &'static str {
        match self {
            FileKind::Rules => "rule set",
            FileKind::Campaigns => "campaign design",
            FileKind::Scenarios => "scenario",
            FileKind::Armies => "army",
            FileKind::Terrain => "terrain table",
            FileKind::Maps => "kept map",
        }
    }

    fn folder(self) -> Option<&'static Dir<'static>> {
        match self {
            FileKind::Campaigns => Some(&CAMPAIGNS),
            FileKind::Rules => TEMPLATES.get_dir("rules"),
            FileKind::Scenarios => TEMPLATES.get_dir("scenarios"),
            FileKind::Armies => TEMPLATES.get_dir("armies"),
            FileKind::Terrain => TEMPLATES.get_dir("terrain"),
            FileKind::Maps => None,
        }
    }
}

/// A built-in file, as a list shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    pub id: &'static str,
    pub name: String,
    /// The rules that an army or a scenario is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    #[serde(skip)]
    pub is_starting_point: bool,
}

/// Each built-in's id and text, in order of id.
pub(super) fn texts(kind: FileKind) -> Vec<(&'static str, &'static str)> {
    let files = kind.folder().into_iter().flat_map(Dir::files);
    let mut texts: Vec<_> =
        files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?))).collect();
    texts.sort_unstable();
    texts
}

pub(super) fn ids(kind: FileKind) -> Vec<&'static str> {
    texts(kind).into_iter().map(|(id, _)| id).collect()
}

pub fn listings(kind: FileKind) -> Vec<Listing> {
    static READ: [OnceLock<Vec<Listing>>; FileKind::ALL.len()] = [const { OnceLock::new() }; FileKind::ALL.len()];
    READ.get(kind as usize).map(|read| read.get_or_init(|| read_listings(kind)).clone()).unwrap_or_default()
}

fn read_listings(kind: FileKind) -> Vec<Listing> {
    #[derive(Deserialize)]
    struct Heading {
        title: Option<String>,
        listed: Option<u8>,
        rules: Option<String>,
        name: String,
        #[serde(default, rename = "starting-point")]
        is_starting_point: bool,
    }
    let listing = |(id, text)| {
        let heading: Heading = toml::from_str(text).ok()?;
        Some((
            heading.listed,
            Listing {
                id,
                name: heading.title.unwrap_or(heading.name),
                rules: heading.rules,
                is_starting_point: heading.is_starting_point,
            },
        ))
    };
    let mut listed: Vec<_> = texts(kind).into_iter().filter_map(listing).collect();
    listed.sort_by_key(|(place, _)| *place);
    listed.into_iter().map(|(_, listing)| listing).collect()
}

pub(super) fn has_extension(name: &str) -> bool {
    let extension = Path::new(name).extension().and_then(|extension| extension.to_str());
    extension.is_some_and(|extension| (2..=8).contains(&extension.len()) && extension.chars().all(char::is_alphabetic))
}
