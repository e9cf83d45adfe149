//! The words of a rule set (types, qualities, traits and situations), as bit flags.

use std::ops::{BitAnd, BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words(pub u64);

impl Words {
    pub const NONE: Words = Words(0);

    pub fn has_all(self, others: Words) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn has_any(self, others: impl Into<Words>) -> bool {
        self.0 & others.into().0 != 0
    }

    pub fn without(self, others: impl Into<Words>) -> Words {
        Words(self.0 & !others.into().0)
    }

    pub fn each(self) -> impl Iterator<Item = Word> {
        each_bit(self.0).map(|bit| Word(bit as u8))
    }

    /// These words if the condition holds, and otherwise none.
    pub fn when(self, condition: bool) -> Words {
        if condition { self } else { Words::NONE }
    }
}

/// The places of the bits that are set, from the lowest.
pub(super) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl From<Word> for Words {
    fn from(word: Word) -> Words {
        Words(1_u64.checked_shl(word.0.into()).unwrap_or(0))
    }
}

impl BitOr for Words {
    type Output = Words;

    fn bitor(self, other: Words) -> Words {
        Words(self.0 | other.0)
    }
}

impl BitOrAssign for Words {
    fn bitor_assign(&mut self, other: Words) {
        self.0 |= other.0;
    }
}

impl BitAnd for Words {
    type Output = Words;

    fn bitand(self, other: Words) -> Words {
        Words(self.0 & other.0)
    }
}

/// The ids behind the bits. Saved battles hold bits, so the order depends on the rule file alone.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary(Vec<String>);

impl Vocabulary {
    pub(super) const CAPACITY: usize = 64;

    pub(super) fn add(&mut self, id: &str) -> Word {
        self.word(id).unwrap_or_else(|| {
            self.0.push(id.to_owned());
            Word((self.0.len() - 1).min(u8::MAX.into()) as u8)
        })
    }

    pub fn word(&self, id: &str) -> Option<Word> {
        self.0.iter().position(|known| known == id).map(|index| Word(index as u8))
    }

    /// The flag for an id, or none if these rules lack the word.
    pub fn flag(&self, id: &str) -> Words {
        self.word(id).map(Words::from).unwrap_or_default()
    }

    /// The first of some words, as a player would write it.
    pub fn name(&self, words: Words) -> Option<String> {
        self.ids().find(|id| words.has_any(self.flag(id))).map(|id| id.replace('-', " "))
    }

    /// All of some words, as a player would write them.
    pub fn names(&self, words: Words) -> Option<String> {
        let names = self.ids().filter(|id| words.has_any(self.flag(id))).map(|id| id.replace('-', " "));
        names.reduce(|earlier, next| format!("{earlier}, {next}"))
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}
