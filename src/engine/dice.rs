//! Dice, typed or thrown from a seed.

use std::cell::Cell;
use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::engine::fault::{Result, refuse};

/// A die, by its number of faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Die(pub u8);

/// What a die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Face(pub u8);

impl Die {
    pub const D6: Die = Die(6);

    pub fn faces(self) -> impl Iterator<Item = Face> {
        (1..=self.0).map(Face)
    }

    /// Whether these are its faces, each once, in any order.
    pub fn has_just(self, faces: impl Iterator<Item = Face>) -> bool {
        let mut faces: Vec<Face> = faces.collect();
        faces.sort_unstable();
        faces.into_iter().eq(self.faces())
    }

    /// `6 3 2`; or `632`, where no face has two figures.
    pub fn read_handful(self, typed: &str) -> Result<Vec<Face>> {
        let is_run = self.0 < 10 && typed.trim().chars().all(|figure| figure.is_ascii_digit());
        parse_faces(&if is_run { typed.chars().flat_map(|figure| [figure, ' ']).collect() } else { typed.to_owned() })
    }

    /// Checks a typed face. The 0 on a D10 is its ten.
    pub fn showing(self, typed: Face) -> Result<Face> {
        match typed.0 {
            0 if self.0 == 10 => Ok(Face(10)),
            number if (1..=self.0).contains(&number) => Ok(typed),
            number => refuse!("A {self} has no {number}. Give a number from 1 to {}.", self.0),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "D{}", self.0)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }

    pub fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }
}

/// A playing card, in order from the ace of clubs, diamonds, hearts and spades up to the king of spades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(pub u8);

impl Card {
    pub const IN_PACK: u8 = 52;

    pub fn pack() -> impl Iterator<Item = Card> {
        (0..Self::IN_PACK).map(Card)
    }

    fn rank(self) -> (&'static str, &'static str) {
        const RANKS: [(&str, &str); 13] = [
            ("a", "ace"),
            ("2", "two"),
            ("3", "three"),
            ("4", "four"),
            ("5", "five"),
            ("6", "six"),
            ("7", "seven"),
            ("8", "eight"),
            ("9", "nine"),
            ("10", "ten"),
            ("j", "jack"),
            ("q", "queen"),
            ("k", "king"),
        ];
        RANKS[usize::from(self.0 / 4) % RANKS.len()]
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 % 4)]
    }

    /// From 1 for an ace to 13 for a king.
    pub fn value(self) -> u8 {
        self.0 / 4 + 1
    }

    /// What is printed in its corner.
    pub fn index(self) -> String {
        self.rank().0.to_uppercase()
    }

    /// `7h` or `qs`.
    pub fn id(self) -> String {
        format!("{}{}", self.rank().0, &self.suit().name()[..1])
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.rank().1, self.suit().name())
    }
}

/// Reads dice as a player types them: `6 3 2` or `6,3,2`.
pub fn parse_faces(typed: &str) -> Result<Vec<Face>> {
    let parts = typed.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|part| !part.is_empty());
    parts
        .map(|part| match part.parse() {
            Ok(number) => Ok(Face(number)),
            Err(_) => refuse!("\"{part}\" is not a face of a die. Type the dice as numbers, such as 6 3 2."),
        })
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

thread_local! {
    static NEXT_FRESH: Cell<Option<Seed>> = const { Cell::new(None) };
}

impl Seed {
    /// A new seed, short enough to copy by hand.
    pub fn fresh() -> Self {
        let foretold = NEXT_FRESH.replace(NEXT_FRESH.get().map(|seed| seed.plus(1)));
        foretold.unwrap_or_else(|| Self(rand::random_range(1..1_000_000)))
    }

    /// Has this thread's fresh seeds count up from this one, so that a test of the window repeats.
    pub fn foretell(self) {
        NEXT_FRESH.set(Some(self));
    }

    /// The seed that comes `steps` after this one.
    pub fn plus(self, steps: u64) -> Self {
        Self(self.0.wrapping_add(steps))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Each purpose has its own stream, so a computer player that thinks longer does not change the dice.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Dice = 1,
    Computer = 2,
    Terrain = 3,
    Prose = 4,
    Drawing = 5,
    Army = 6,
}

/// Random numbers that are the same on every machine and in every version.
#[derive(Clone, Debug)]
pub struct Roller(ChaCha8Rng);

impl Roller {
    /// The stream for one step, run or area.
    pub fn new(seed: Seed, purpose: Purpose, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        key[8] = purpose as u8;
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index);
        Self(generator)
    }

    /// A number under `count`, each as likely. `rand` does not promise that its own ranges stay the same.
    pub fn below(&mut self, count: usize) -> usize {
        let count = count.max(1) as u32;
        loop {
            let number = self.0.next_u32();
            // The first test spares nearly every number a division.
            if number <= u32::MAX - count || number < u32::MAX - u32::MAX % count {
                return (number % count) as usize;
            }
        }
    }

    pub fn throw(&mut self, die: Die) -> Face {
        Face(self.below(die.0.into()) as u8 + 1)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The published ChaCha8 keystream for an all-zero key starts 3e00ef2f 895f40d6.
    #[test]
    fn dice_come_from_the_published_chacha8_stream() {
        let mut roller = Roller(ChaCha8Rng::from_seed([0; 32]));
        let expected = [0x2fef_003e_u32, 0xd640_5f89].map(|word| Face((word % 6) as u8 + 1));
        assert_eq!([roller.throw(Die::D6), roller.throw(Die::D6)], expected);
    }

    #[test]
    fn a_seed_and_purpose_make_the_key_and_the_index_picks_the_stream() {
        let mut key = [0; 32];
        key[0] = 0x34;
        key[1] = 0x12;
        key[8] = 1;
        let mut expected = ChaCha8Rng::from_seed(key);
        expected.set_stream(7);
        assert_eq!(Roller::new(Seed(0x1234), Purpose::Dice, 7).0.next_u32(), expected.next_u32());
    }

    #[test]
    fn typed_dice_are_checked() {
        assert_eq!(parse_faces(" 6,3  2"), Ok(vec![Face(6), Face(3), Face(2)]));
        assert!(parse_faces("6 x").is_err());
        assert_eq!(Die::D6.read_handful("632"), parse_faces("6 3 2"));
        assert_eq!(Die(12).read_handful("11"), Ok(vec![Face(11)]));
        assert_eq!(Die(10).showing(Face(0)), Ok(Face(10)));
        assert!(Die::D6.showing(Face(0)).is_err() && Die::D6.showing(Face(7)).is_err());
    }
}
