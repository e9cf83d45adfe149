//! The diary's phrases: those in `templates/diary.toml`, and any that the player has added.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::engine::fault::{Result, refuse};
use crate::engine::text::{advice, as_sentence, capitalised, joined, possessive, tidy};

const LONGEST_PHRASE: usize = 300;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PhraseFile {
    ranks: Vec<String>,
    blanks: BTreeMap<String, String>,
    groups: Vec<PhraseGroup>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhraseGroup {
    pub name: String,
    pub sets: Vec<PhraseSet>,
}

/// The ways of saying one kind of thing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhraseSet {
    pub id: String,
    pub when: String,
    pub phrases: Vec<String>,
}

static SHIPPED: LazyLock<PhraseFile> = LazyLock::new(|| {
    let file = toml::from_str(include_str!("../../../../templates/diary.toml"));
    debug_assert!(file.is_ok(), "{:?}", file.as_ref().err());
    file.unwrap_or_default()
});

pub(super) fn is_rank(word: &str) -> bool {
    SHIPPED.ranks.iter().any(|rank| rank == word)
}

fn blanks_in(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0))
}

impl PhraseGroup {
    pub fn all() -> &'static [PhraseGroup] {
        &SHIPPED.groups
    }
}

impl PhraseSet {
    pub fn all() -> impl Iterator<Item = &'static PhraseSet> {
        SHIPPED.groups.iter().flat_map(|group| &group.sets)
    }

    pub fn find(id: &str) -> Result<&'static PhraseSet> {
        match Self::all().find(|set| set.id == id) {
            Some(set) => Ok(set),
            None => refuse!("\"{id}\" is not a set of phrases. {}", advice(id, Self::all().map(|set| set.id.as_str()))),
        }
    }

    /// Those that its phrases may have, each with what it stands for.
    pub fn blanks(&self) -> Vec<(&'static str, &'static str)> {
        let is_used = |name: &str| self.phrases.iter().flat_map(|phrase| blanks_in(phrase)).any(|used| used == name);
        SHIPPED.blanks.iter().map(|(name, about)| (&**name, &**about)).filter(|(name, _)| is_used(name)).collect()
    }

    /// Otherwise they are clauses or names, to go inside a sentence.
    fn is_of_sentences(&self) -> bool {
        self.phrases.iter().all(|phrase| phrase.ends_with('.'))
    }

    /// A phrase as it will be kept, if it can be one of these.
    fn accept(&self, typed: &str) -> Result<String> {
        let phrase = tidy(typed);
        let known: Vec<&str> = self.blanks().into_iter().map(|(name, _)| name).collect();
        if phrase.is_empty() {
            refuse!("A phrase needs some words.");
        } else if phrase.chars().count() > LONGEST_PHRASE {
            refuse!("A phrase has at most {LONGEST_PHRASE} letters. Shorten this one.");
        } else if ['[', ']'].iter().any(|&bracket| phrase.matches(bracket).count() != blanks_in(&phrase).count()) {
            refuse!("A square bracket has lost its partner. Write a blank whole, like [place].");
        } else if let Some(unknown) = blanks_in(&phrase).find(|blank| !known.contains(blank)) {
            let known: Vec<String> = known.iter().map(|name| format!("[{name}]")).collect();
            let others = if known.is_empty() { "no blanks".to_owned() } else { joined(&known, "or") };
            refuse!("The diary cannot fill in [{unknown}] here. Use {others}.");
        }
        Ok(if self.is_of_sentences() { as_sentence(&phrase) } else { phrase.trim_end_matches('.').to_owned() })
    }
}

/// The player's own, by the id of their set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnPhrases(BTreeMap<String, Vec<String>>);

impl OwnPhrases {
    pub fn of(&self, set: &PhraseSet) -> &[String] {
        self.0.get(&set.id).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, set: &PhraseSet, typed: &str) -> Result<()> {
        let phrase = set.accept(typed)?;
        if self.of(set).contains(&phrase) || set.phrases.contains(&phrase) {
            refuse!("The diary has that phrase already.");
        }
        self.0.entry(set.id.clone()).or_default().push(phrase);
        Ok(())
    }

    pub fn remove(&mut self, set: &PhraseSet, phrase: &str) -> Result<()> {
        if !self.of(set).iter().any(|own| own == phrase) {
            refuse!("\"{phrase}\" is not one of your own phrases for this.");
        }
        self.0.entry(set.id.clone()).or_default().retain(|own| own != phrase);
        self.0.retain(|_, phrases| !phrases.is_empty());
        Ok(())
    }
}

/// What is known of one thing that is to be told, by the names of the blanks.
#[derive(Clone, Default)]
pub(super) struct Blanks {
    known: Vec<(&'static str, String)>,
    favoured: &'static [&'static [&'static str]],
}

pub(super) fn blank(name: &'static str, words: impl ToString) -> Blanks {
    Blanks::default().with(name, words)
}

impl Blanks {
    pub fn with(mut self, name: &'static str, words: impl ToString) -> Self {
        self.known.push((name, words.to_string()));
        self
    }

    pub fn with_any(self, name: &'static str, words: Option<impl ToString>) -> Self {
        match words {
            Some(words) => self.with(name, words),
            None => self,
        }
    }

    pub fn and(mut self, more: Blanks) -> Self {
        self.known.extend(more.known);
        self
    }

    /// A phrase should have one blank from each of these lists, as far as that leaves a choice.
    pub fn favouring(self, favoured: &'static [&'static [&'static str]]) -> Self {
        Self { favoured, ..self }
    }

    /// The fullest of those that can be filled in.
    pub fn best_of<'a>(&self, phrases: &'a [String]) -> Vec<&'a String> {
        let mut best: Vec<&String> = phrases.iter().filter(|phrase| self.can_fill(phrase)).collect();
        for names in self.favoured {
            let has_one = |phrase: &&String| blanks_in(phrase).any(|name| names.contains(&name));
            if best.iter().copied().filter(has_one).count() > 1 {
                best.retain(has_one);
            }
        }
        best
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.known.iter().rfind(|(own, _)| *own == name).map(|(_, words)| words.as_str())
    }

    pub fn can_fill(&self, phrase: &str) -> bool {
        blanks_in(phrase).all(|name| self.get(name).is_some())
    }

    /// The words that go in are never read for blanks, so a name may have brackets of its own.
    pub fn fill(&self, phrase: &str) -> String {
        let is_sentence = !phrase.ends_with(|last: char| last.is_alphanumeric() || last == ']');
        let mut text = String::new();
        let mut rest = phrase;
        while let Some((before, (name, after))) =
            rest.split_once('[').and_then(|(before, inside)| Some((before, inside.split_once(']')?)))
        {
            text.push_str(before);
            let mut words = in_mid_sentence(self.get(name).unwrap_or(name));
            rest = after;
            if let Some(after) = after.strip_prefix("’s").or(after.strip_prefix("'s")) {
                words = possessive(&words);
                rest = after;
            }
            let begins_sentence = text.is_empty() && is_sentence || before.ends_with(". ");
            text.push_str(&if begins_sentence { capitalised(&words) } else { words });
        }
        text + rest
    }
}

/// `The Huns` gives `the Huns`.
pub(super) fn in_mid_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_bent_to_their_place_in_the_sentence() {
        let blanks = blank("winner", "The Huns").with("loser", "[winner]").with("unit", "the Guard");
        assert_eq!(
            blanks.fill("[unit] broke. [unit] left [loser] to [winner]’s mercy."),
            "The Guard broke. The Guard left [winner] to the Huns’ mercy."
        );
    }

    #[test]
    fn every_blank_is_explained_and_no_name_that_may_be_plural_has_a_singular_verb() {
        for phrase in PhraseSet::all().flat_map(|set| &set.phrases) {
            assert!(blanks_in(phrase).all(|name| SHIPPED.blanks.contains_key(name)), "{phrase}");
            for name in ["side", "winner", "loser", "force", "attacker", "defender", "unit", "enemy"] {
                for verb in ["was", "is", "has"] {
                    assert!(!phrase.starts_with(&format!("[{name}] {verb} ")), "{phrase}");
                    assert!(!phrase.contains(&format!("and [{name}] {verb} ")), "{phrase}");
                }
            }
        }
    }
}
