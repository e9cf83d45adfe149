//! A design with every file that it names, as one file to share. Such a file can name nothing outside itself.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use toml::Value;

use super::source::Enclosure;
use super::{FileKind, SHARED_ENDING, Source, Tree, file_stem, library, photograph};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::picture::Picture;
use crate::present::draw::{of_design, of_shared_design};

const KEY: &str = "enclosed";
/// Where a campaign design names the picture under its map.
pub const PICTURE_KEY: &str = "map.scenery.picture";

/// A file that a design names.
pub enum Enclosed {
    Text { kind: FileKind, name: String, text: String },
    Picture(Picture),
}

impl Source {
    /// It can name nothing but the built-ins.
    pub fn sealed(mut self) -> Self {
        self.enclosure = Some(Arc::default());
        self
    }

    pub(super) fn sealed_if_shared(self) -> Result<Self> {
        let is_shared =
            self.path().and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case(SHARED_ENDING));
        let encloses = self.text.contains(KEY) && self.table().is_ok_and(|table| table.get_ref().contains_key(KEY));
        if !is_shared && !encloses {
            return Ok(self);
        }
        let mut tree = self.tree()?;
        let enclosure = tree.remove(KEY).map(Value::try_into::<Enclosure>).transpose();
        let enclosure = enclosure
            .map_err(|_| self.at_key(KEY, Fault::new("Each enclosed file must be text. Ask for another copy.")))?;
        let mut sealed = self.rewritten(&tree)?;
        sealed.enclosure = Some(Arc::new(enclosure.unwrap_or_default()));
        Ok(sealed)
    }

    pub(super) fn enclosed(&self, kind: FileKind, wanted: &str) -> Result<Self> {
        let mut parts = wanted.split('+');
        let name = parts.next().unwrap_or_default();
        let mut source = match self.enclosure.as_ref().and_then(|files| files.get(name)) {
            _ if library::ids(kind).contains(&name) => Self::find(kind, name, None)?,
            Some(text) => Self::embedded(&format!("{}: {name}", self.label), text.as_str()),
            None => refuse!(
                "\"{wanted}\" is not built in or enclosed, and a shared file can use nothing else. Ask for it to be shared again."
            ),
        };
        source.enclosure.clone_from(&self.enclosure);
        parts.try_fold(source, |source, option| source.with_option(option, true))
    }

    pub fn picture(&self, name: &str) -> Result<Picture> {
        let bytes = match &self.enclosure {
            Some(files) => files
                .get(name)
                .and_then(|text| BASE64_STANDARD.decode(text.replace(['\n', ' '], "")).ok())
                .ok_or_else(|| {
                    Fault::new(format!(
                        "The picture \"{name}\" is not enclosed, or is damaged. Ask for it to be shared again."
                    ))
                }),
            None => photograph::read(&self.path().and_then(Path::parent).unwrap_or(Path::new("")).join(name)),
        };
        let picture = if self.enclosure.is_some() { of_shared_design } else { of_design };
        bytes.and_then(|bytes| picture(bytes, name)).map_err(|fault| self.at_key(PICTURE_KEY, fault))
    }

    /// Its text, after every file that it names has been handed to `keep`, which says what to call it from now on.
    pub fn relinked(&self, keep: &mut dyn FnMut(Enclosed) -> Result<String>) -> Result<Self> {
        let mut tree = self.tree()?;
        let mut kept = BTreeMap::<String, String>::new();
        for (key, kind) in references(self.kind()?, &tree) {
            let wanted = tree.text(&key).to_owned();
            if library::ids(kind).contains(&wanted.split('+').next().unwrap_or_default()) {
                continue;
            } else if !kept.contains_key(&wanted) {
                let source = self.follow(&key, kind, &wanted)?;
                // Each kind names only simpler kinds, so this cannot go round in a circle.
                if source.kind()? != Some(kind) {
                    return Err(self.at_key(
                        &key,
                        Fault::new(format!("\"{wanted}\" is not a {}. Name another file.", kind.noun())),
                    ));
                }
                let name = source.tree()?.text("name").to_owned();
                let text = source.relinked(keep)?.text.to_string();
                kept.insert(wanted.clone(), keep(Enclosed::Text { kind, name, text })?);
            }
            tree.set(&key, kept[&wanted].as_str());
        }
        if tree.has(PICTURE_KEY) {
            tree.set(PICTURE_KEY, keep(Enclosed::Picture(self.picture(tree.text(PICTURE_KEY))?))?);
        }
        self.rewritten(&tree)
    }

    /// The text of the one file that a friend needs.
    pub fn shared(&self) -> Result<String> {
        let mut files = toml_edit::Table::new();
        let own = self.relinked(&mut |enclosed| {
            let (stem, ending, text) = match enclosed {
                Enclosed::Text { name, text, .. } => (file_stem(&name), "toml", text),
                Enclosed::Picture(picture) => {
                    let lines = picture.jpeg.chunks(90).map(|line| BASE64_STANDARD.encode(line) + "\n");
                    ("Map".to_owned(), "jpg", lines.collect())
                }
            };
            let mut names = std::iter::once(format!("{stem}.{ending}"))
                .chain((2..).map(|number| format!("{stem} {number}.{ending}")));
            let name = names
                .find(|name| files.get(name).is_none_or(|other| other.as_str() == Some(&text)))
                .unwrap_or_default();
            files.insert(&name, toml_edit::value(text));
            Ok(name)
        })?;
        Ok(format!("{}\n\n[{KEY}]\n{files}", own.text.trim_end()))
    }
}

/// The keys at which a file of this kind names another.
fn references(own: Option<FileKind>, tree: &Tree) -> Vec<(String, FileKind)> {
    let in_each = |list: &str, key: &str| tree.keys_of(list).map(|item| format!("{item}.{key}")).collect::<Vec<_>>();
    let of = |kind: FileKind, keys: Vec<String>| keys.into_iter().map(move |key| (key, kind));
    let named = |keys: &[&str]| keys.iter().map(|&key| key.to_owned()).collect::<Vec<_>>();
    let all: Vec<(String, FileKind)> = match own {
        Some(FileKind::Terrain) => Vec::new(),
        Some(FileKind::Rules) => {
            let keys = [
                named(&["grid.terrain", "turn.terrain"]),
                in_each("options", "changes.grid.terrain"),
                in_each("options", "changes.turn.terrain"),
            ];
            of(FileKind::Terrain, keys.concat()).collect()
        }
        Some(FileKind::Campaigns) => {
            let scenarios = [
                in_each("chain.stages", "battle.scenario"),
                in_each("track.battles", "battle.scenario"),
                named(&["track.last-battle.scenario"]),
            ];
            let tables =
                of(FileKind::Terrain, named(&["map.terrain", "chain.terrain", "track.terrain", "pairs.terrain"]));
            of(FileKind::Rules, named(&["rules", "map.contact.sea-rules"]))
                .chain(tables)
                .chain(of(FileKind::Scenarios, scenarios.concat()))
                .collect()
        }
        _ => of(FileKind::Rules, named(&["rules"])).collect(),
    };
    all.into_iter().filter(|(key, _)| tree.has(key)).collect()
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn rules_and_a_table_that_name_each_other_are_followed_once() {
        let folder = tempfile::tempdir().unwrap();
        let rules = folder.path().join("rules.toml");
        std::fs::write(&rules, "types = []\ngrid.terrain = 'table.toml'").unwrap();
        std::fs::write(folder.path().join("table.toml"), "throws = []\nrules = 'rules.toml'").unwrap();
        let mut kept = 0;
        let mut keep = |_| {
            kept += 1;
            Ok("kept.toml".to_owned())
        };
        Source::open(&rules).unwrap().relinked(&mut keep).unwrap();
        assert_eq!(kept, 1);
    }
}
