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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tongues {
    tongues: Vec<Names>,
}

fn shipped() -> Source {
    Source::embedded("names", include_str!("../../../templates/names.toml"))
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
        if path(home).exists() { Source::open(&path(home)) } else { Ok(shipped()) }
    }

    /// The styles that a country's nations take their names from. Lists that the player has changed come before ours.
    pub(super) fn tongues(&self, roller: &mut Roller) -> Result<Vec<Names>> {
        let ours: Names = shipped().parse()?;
        let mut left =
            Source::embedded("tongues", include_str!("../../../templates/tongues.toml")).parse::<Tongues>()?.tongues;
        let mut tongues = Vec::new();
        while !left.is_empty() {
            tongues.push(left.swap_remove(roller.below(left.len())));
        }
        if self.nations != ours.nations {
            tongues.iter_mut().for_each(|tongue| tongue.nations.clone_from(&self.nations));
        }
        if let Some(first) =
            tongues.first_mut().filter(|_| self.beginnings != ours.beginnings || self.endings != ours.endings)
        {
            *first = Names { nations: first.nations.clone(), ..self.clone() };
        }
        Ok(tongues)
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
        let mut drawn =
            (0..30).map(|_| capitalised(&draw())).filter(|name| !crate::engine::text::slug(name).is_empty());
        let first = drawn.next();
        let free = first.clone().into_iter().chain(drawn).find(|name| !taken.contains(name));
        let name = super::values::unused(free.or(first).as_deref().unwrap_or(usual), " ", taken);
        taken.push(name.clone());
        name
    }

    /// One from a list, or when that runs out, a place's name.
    pub(super) fn short_word(&self, list: &str, taken: &mut Vec<String>, roller: &mut Roller) -> String {
        let mut draws = 0..20;
        Self::fresh(taken, "Smith", || match draws.next() {
            Some(_) => pick(list, roller),
            None => pick(&self.beginnings, roller) + &pick(&self.endings, roller),
        })
    }

    pub(super) fn place(&self, taken: &mut Vec<String>, roller: &mut Roller) -> String {
        Self::fresh(taken, "Place", || pick(&self.beginnings, roller) + &pick(&self.endings, roller))
    }
}
