//! Invented names, from lists that the player can change.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::engine::dice::Roller;
use crate::engine::fault::Result;
use crate::engine::text::{capitalised, tidy};
use crate::storage::files::{self, Source};
use crate::storage::output::write_whole;

/// Each list is one text, with commas between its names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub nations: String,
    pub generals: String,
    /// A place's name is one of each of these two.
    pub beginnings: String,
    pub endings: String,
}

fn path(home: &Path) -> PathBuf {
    home.join(files::NAMES_FILE)
}

pub(super) fn pick(list: &str, roller: &mut Roller) -> String {
    let names: Vec<&str> = list.split([',', '\n']).filter(|name| !name.trim().is_empty()).collect();
    tidy(roller.pick(&names).unwrap_or_default())
}

impl Names {
    fn source(home: &Path) -> Result<Source> {
        if path(home).exists() {
            Source::open(&path(home))
        } else {
            Ok(Source::embedded("names", include_str!("../../../templates/names.toml")))
        }
    }

    pub fn read(home: &Path) -> Result<Self> {
        Self::source(home)?.parse()
    }

    pub fn keep(&self, home: &Path) -> Result<()> {
        let tree = Source::embedded("names", files::written(self)?).tree()?;
        files::make_folder(home)?;
        write_whole(&path(home), Self::source(home)?.rewritten(&tree)?.text.as_bytes())
    }

    /// One that is not yet taken: by another draw if that will do, and otherwise by a number.
    pub(super) fn fresh(taken: &mut Vec<String>, usual: &str, mut draw: impl FnMut() -> String) -> String {
        let drawn: Vec<String> =
            (0..30).map(|_| capitalised(&draw())).filter(|name| !crate::engine::text::slug(name).is_empty()).collect();
        let name = drawn.iter().find(|name| !taken.contains(name)).or(drawn.first()).map_or(usual, String::as_str);
        let name = super::values::unused(name, " ", taken);
        taken.push(name.clone());
        name
    }

    pub(super) fn place(&self, taken: &mut Vec<String>, roller: &mut Roller) -> String {
        Self::fresh(taken, "Place", || pick(&self.beginnings, roller) + &pick(&self.endings, roller))
    }
}
