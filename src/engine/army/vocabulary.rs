//! The everyday words of army lists, from `templates/vocabulary.toml`. They belong to no rule set.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::engine::rules::Arm;
use crate::engine::text::{folded, slug};

pub static EVERYDAY: LazyLock<Everyday> = LazyLock::new(|| {
    let file = toml::from_str(include_str!("../../../templates/vocabulary.toml"));
    debug_assert!(file.is_ok(), "the vocabulary is faulty: {:?}", file.err());
    Everyday::of(file.unwrap_or_default())
});

const LONGEST_PHRASE: usize = 4;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct VocabularyFile {
    formations: Vec<String>,
    collectives: String,
    calibres: String,
    equipment: String,
    fillers: String,
    vague: String,
    signs: BTreeMap<String, String>,
    kinds: Vec<KindFile>,
    qualities: Vec<QualityFile>,
    inches: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct KindFile {
    signs: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
    arm: Arm,
    #[serde(default)]
    like: Vec<String>,
    otherwise: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct QualityFile {
    words: String,
    like: Vec<String>,
}

/// A bit for each thing that words say of troops.
pub type Signs = u32;

/// 0 is an army, and each greater number a smaller formation.
pub type FormationRank = u8;

/// All that a word or a phrase can mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sense {
    pub signs: Signs,
    pub formation: Option<FormationRank>,
    pub quality: Option<usize>,
    pub inches: Option<u8>,
    pub is_collective: bool,
    pub is_calibre: bool,
    pub is_equipment: bool,
    pub is_filler: bool,
    pub is_vague: bool,
}

pub struct TroopKind {
    /// One sign of each of these must be there.
    wanted: Vec<Signs>,
    unless: Signs,
    pub arm: Arm,
    pub like: Vec<String>,
    pub otherwise: Option<String>,
}

pub struct Everyday {
    senses: FxHashMap<String, Sense>,
    pub kinds: Vec<TroopKind>,
    /// For each everyday quality, what rule sets call it.
    pub qualities: Vec<Vec<String>>,
}

impl Everyday {
    fn of(file: VocabularyFile) -> Self {
        let mut senses = FxHashMap::<String, Sense>::default();
        let mut mark = |words: &str, set: &dyn Fn(&mut Sense)| {
            words.split_whitespace().for_each(|word| set(senses.entry(word.to_owned()).or_default()));
        };
        mark(&file.collectives, &|sense| sense.is_collective = true);
        mark(&file.calibres, &|sense| sense.is_calibre = true);
        mark(&file.equipment, &|sense| sense.is_equipment = true);
        mark(&file.fillers, &|sense| sense.is_filler = true);
        mark(&file.vague, &|sense| sense.is_vague = true);
        for (words, rank) in file.formations.iter().zip(0..) {
            mark(words, &|sense| sense.formation = Some(rank));
        }
        for (bit, words) in file.signs.values().enumerate() {
            mark(words, &|sense| sense.signs |= 1 << bit);
        }
        for (index, quality) in file.qualities.iter().enumerate() {
            mark(&quality.words, &|sense| sense.quality = Some(index));
        }
        for (inches, words) in &file.inches {
            mark(words, &|sense| sense.inches = inches.parse().ok());
        }
        let any_of = |names: &str| {
            let named = file.signs.keys().enumerate().filter(|(_, sign)| names.split('|').any(|name| name == *sign));
            named.fold(0, |signs, (bit, _)| signs | 1 << bit)
        };
        let kind = |kind: &KindFile| TroopKind {
            wanted: kind.signs.iter().map(|names| any_of(names)).collect(),
            unless: any_of(&kind.unless.join("|")),
            arm: kind.arm,
            like: kind.like.clone(),
            otherwise: kind.otherwise.clone(),
        };
        let kinds = file.kinds.iter().map(kind).collect();
        Self { senses, kinds, qualities: file.qualities.into_iter().map(|quality| quality.like).collect() }
    }

    /// A number may be joined to its front, as in `9pdr` or `4Bd`.
    pub fn sense(&self, key: &str) -> Option<Sense> {
        let bare = key.trim_start_matches(|letter: char| letter.is_ascii_digit());
        singular_in(&self.senses, bare).copied()
    }

    /// What a word means as it is written.
    pub fn sense_of(&self, word: &str) -> Sense {
        self.sense(&keys(word).join("-")).unwrap_or_default()
    }

    /// The sense of each phrase in turn, or `None` for a word that is not known. Only phrases that `count` are joined.
    pub fn senses(&self, keys: &[String], counts: impl Fn(&Sense) -> bool) -> Vec<Option<Sense>> {
        let mut senses = Vec::with_capacity(keys.len());
        let mut rest = keys;
        while let Some(first) = rest.first() {
            let mut lengths = (2..=LONGEST_PHRASE.min(rest.len())).rev();
            let phrase =
                lengths.find_map(|length| Some((length, self.sense(&rest[..length].join("-")).filter(&counts)?)));
            senses.push(phrase.map(|(_, sense)| sense).or_else(|| self.sense(first)));
            rest = &rest[phrase.map_or(1, |(length, _)| length)..];
        }
        senses
    }

    /// Its place among the kinds.
    pub fn kind(&self, signs: Signs) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.wanted.iter().all(|any| signs & any != 0) && signs & kind.unless == 0)
    }

    /// Whether the words name equipment and nothing else.
    pub fn is_equipment(&self, text: &str) -> bool {
        let mut keys = keys(text);
        keys.retain(|key| key.trim_matches('x').parse::<u32>().is_err());
        let senses = self.senses(&keys, |sense| sense.is_equipment);
        let is_gear = |sense: &Option<Sense>| sense.is_some_and(|sense| sense.is_equipment);
        let is_filler = |sense: &Option<Sense>| sense.is_some_and(|sense| sense.is_filler);
        // "Banner of Wrath" and "Enchanted shield" are equipment, but "Sword Brethren" and "Spear infantry" are not.
        let ends_as_gear = senses.last().is_some_and(|last| is_gear(last) && last.is_some_and(|last| last.signs == 0));
        let is_gear_of = senses.first().is_some_and(is_gear) && keys.get(1).is_some_and(|key| key == "of");
        let has_troops = senses
            .iter()
            .any(|sense| !is_gear(sense) && !is_filler(sense) && sense.is_some_and(|sense| sense.signs != 0));
        let is_all_gear = senses.iter().any(is_gear) && senses.iter().all(|sense| is_gear(sense) || is_filler(sense));
        is_all_gear || (ends_as_gear || is_gear_of) && !has_troops
    }

    /// Whether the words would do for troops of any arm.
    pub fn is_vague(&self, text: &str) -> bool {
        let senses = self.senses(&keys(text), |sense| sense.signs != 0);
        senses.into_iter().flatten().all(|sense| sense.signs == 0 || sense.is_vague)
    }

    /// The range of the first weapon that the words name.
    pub fn inches(&self, text: &str) -> Option<u8> {
        self.senses(&keys(text), |sense| sense.inches.is_some()).into_iter().find_map(|sense| sense?.inches)
    }
}

/// Each word in the form that vocabularies are looked up by.
pub fn keys(text: &str) -> Vec<String> {
    let plain = if text.is_ascii() { slug(text) } else { slug(&folded(text).replace('ß', "ss")) };
    plain.split('-').filter(|key| !key.is_empty()).map(str::to_owned).collect()
}

/// The entry for a word, or for what it is the plural of.
pub fn singular_in<'a, T>(words: &'a FxHashMap<String, T>, key: &str) -> Option<&'a T> {
    let changed = |ending: &str, singular: &str| words.get(&format!("{}{singular}", key.strip_suffix(ending)?));
    words
        .get(key)
        .or_else(|| words.get(key.strip_suffix('s').filter(|stem| stem.len() > 1)?))
        .or_else(|| changed("ies", "y"))
        .or_else(|| changed("men", "man"))
        .or_else(|| changed("ores", "or"))
}
