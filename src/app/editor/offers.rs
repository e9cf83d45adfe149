//! The choices that a field offers, which depend on the design and on the player's library.

use std::path::Path;

use super::Field;
use crate::engine::board::{NAMED_BOARDS, Terrain};
use crate::engine::rules::{Grade, Senses};
use crate::engine::text::capitalised;
use crate::storage::files::{Rules, Shelf, Tree, listings};

/// Each choice as a file has it, and as a player reads it.
pub type Choices = Vec<(String, String)>;

#[derive(Default)]
pub struct Offers {
    rules: Choices,
    tables: Choices,
    scenarios: Choices,
    /// By id or whole path, since a design copies an army and does not name it.
    pub armies: Choices,
}

fn spoken(id: &str) -> (String, String) {
    (id.to_owned(), capitalised(&id.replace('-', " ")))
}

fn named(tree: &Tree, list: &str) -> Choices {
    let or_unnamed = |name: String| if name.trim().is_empty() { "Not yet named".to_owned() } else { name };
    tree.column(list, "id").into_iter().zip(tree.column(list, "name").into_iter().map(or_unnamed)).collect()
}

/// The words that a rule file declares.
pub(super) fn words(tree: &Tree) -> Choices {
    let classes =
        tree.keys_of("types").flat_map(|kind| tree.texts(&format!("{kind}.classes"))).map(|class| spoken(&class));
    let mut words: Choices = Vec::new();
    for word in
        ["situations", "types", "qualities", "traits"].into_iter().flat_map(|list| named(tree, list)).chain(classes)
    {
        words.extend(words.iter().all(|(id, _)| *id != word.0).then_some(word));
    }
    words
}

impl Offers {
    pub fn of(home: &Path) -> Self {
        let shelved = |shelf: Shelf| {
            let own = shelf.named(home).into_iter().map(|(path, name)| (shelf.reference(&path), name));
            own.chain(listings(shelf.kind()).into_iter().map(|listed| (listed.id.to_owned(), listed.name))).collect()
        };
        let armies = Shelf::Armies.with_built_ins(home);
        Self {
            rules: shelved(Shelf::Rules),
            tables: shelved(Shelf::Tables),
            scenarios: shelved(Shelf::Scenarios),
            armies,
        }
    }

    pub fn choices(&self, field: &Field, tree: &Tree, rules: Option<&Rules>) -> Choices {
        let grades = |grades: &[Grade]| grades.iter().map(|grade| (grade.id.clone(), grade.name.clone())).collect();
        match (field.from.as_str(), rules.map(|rules| &*rules.set)) {
            ("rules" | "sea-rules", _) => self.rules.clone(),
            ("tables", _) => self.tables.clone(),
            ("scenarios", _) => self.scenarios.clone(),
            ("sides", _) => named(tree, "sides"),
            ("places", _) => named(tree, "map.places"),
            ("stages", _) => {
                let stages =
                    tree.column("chain.stages", "id").into_iter().zip(tree.column("chain.stages", "battle.name"));
                stages.chain(named(tree, "chain.endings")).collect()
            }
            ("terrain", _) => {
                Terrain::ALL.map(|terrain| (terrain.id().to_owned(), capitalised(terrain.name()))).to_vec()
            }
            ("boards", _) => NAMED_BOARDS.map(|(id, name)| (id.to_owned(), name.to_owned())).to_vec(),
            ("types", Some(rules)) => rules.types.iter().map(|kind| (kind.id.clone(), kind.name.clone())).collect(),
            ("qualities", Some(rules)) => grades(&rules.qualities),
            ("traits", Some(rules)) => grades(&rules.traits),
            ("words", Some(rules)) => rules.vocabulary.ids().map(spoken).collect(),
            ("types" | "qualities" | "traits", None) => named(tree, &field.from),
            ("words", None) => words(tree),
            ("conditions", _) => {
                let words = words(tree);
                let unused = senses().filter(|sense| words.iter().all(|(id, _)| id != sense)).map(spoken);
                words.iter().cloned().chain(unused).collect()
            }
            _ => {
                let choice = |written: &String| {
                    written
                        .split_once(": ")
                        .map_or_else(|| spoken(written), |(id, words)| (id.to_owned(), words.to_owned()))
                };
                field.choices.iter().map(choice).collect()
            }
        }
    }
}

/// All that a board can see for itself.
pub fn senses() -> impl Iterator<Item = &'static str> {
    Senses::IDS.into_iter().chain(Terrain::ALL.into_iter().skip(1).map(Terrain::id))
}
