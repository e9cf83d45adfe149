//! The cards of a campaign's pack.

use chrono::{Datelike, NaiveDate};

use crate::engine::campaign::{CardRules, SideId};
use crate::engine::dice::Card;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PackCard {
    Plain(Card),
    Joker { is_red: bool },
}

impl PackCard {
    pub fn all() -> impl Iterator<Item = PackCard> {
        Card::pack().map(PackCard::Plain).chain([true, false].map(|is_red| PackCard::Joker { is_red }))
    }

    pub fn is_red(self) -> bool {
        match self {
            PackCard::Plain(card) => card.suit().is_red(),
            PackCard::Joker { is_red } => is_red,
        }
    }

    /// From `kh`, `king of hearts` or `9 of hearts`.
    pub fn called(typed: &str) -> Option<PackCard> {
        let typed = crate::engine::text::slug(typed);
        let typed = typed.strip_prefix("the-").unwrap_or(&typed);
        Self::all().find(|card| {
            let (id, name) = (card.id(), crate::engine::text::slug(&card.to_string()));
            let in_short = name.split_once("-of-").map(|(_, suit)| format!("{}-of-{suit}", &id[..id.len() - 1]));
            typed == id || typed == name || in_short.is_some_and(|short| short == typed)
        })
    }

    /// `7h` or `red-joker`.
    pub fn id(self) -> String {
        match self {
            PackCard::Plain(card) => card.id(),
            joker => crate::engine::text::slug(&joker.to_string()),
        }
    }
}

impl std::fmt::Display for PackCard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            PackCard::Plain(card) => card.fmt(f),
            PackCard::Joker { is_red } => write!(f, "{} Joker", if *is_red { "red" } else { "black" }),
        }
    }
}

impl CardRules {
    pub fn cards_on(&self, date: NaiveDate) -> u8 {
        self.cards_by_month[date.month0() as usize]
    }

    pub fn side_of(&self, card: PackCard) -> SideId {
        if card.is_red() { self.red } else { self.black }
    }

    /// `None` for an ace, which gives every formation one square.
    pub fn allowance(&self, card: Card) -> Option<u8> {
        (card.value() > 1).then(|| self.squares[usize::from(card.value().saturating_sub(10))])
    }
}
