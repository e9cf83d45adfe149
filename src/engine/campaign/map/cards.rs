//! A turn of cards: each lets one side move so many squares, and then attack.

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{MapClerk, MapWar, Phase};
use crate::engine::campaign::{CardRules, Event, Formation, FormationId, SideId};
use crate::engine::dice::{Card, Face};
use crate::engine::fault::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pack {
    /// One bit for each card that is out.
    out: u64,
    /// This turn's cards so far, and how many it draws in all.
    hand: Vec<PackCard>,
    to_draw: u8,
    /// On an ace each formation has a square of its own.
    is_one_each: bool,
    /// Those that have attacked on this card. The first attack ends its moves.
    attackers: Vec<FormationId>,
}

impl Pack {
    pub(super) fn new_turn(&mut self, to_draw: u8) {
        (self.hand, self.to_draw) = (Vec::new(), to_draw);
    }

    pub(super) fn end_card(&mut self) {
        self.attackers.clear();
    }

    /// An attack is free to a formation that has moved.
    pub(super) fn allows(
        &self,
        formation: &Formation,
        id: FormationId,
        squares_left: u8,
        is_attack: bool,
    ) -> Result<()> {
        let name = &formation.name;
        match is_attack {
            true if self.attackers.contains(&id) => refuse!("{name} has already attacked on this card."),
            true if formation.has_marched => Ok(()),
            false if !self.attackers.is_empty() => refuse!("The card’s moves ended with its first attack."),
            false if self.is_one_each && formation.has_marched => {
                refuse!("An ace moves each formation one square, and {name} has had its own.")
            }
            _ if squares_left == 0 => {
                refuse!("This card has no squares left. Only a formation that has moved may attack.")
            }
            _ => Ok(()),
        }
    }

    /// What a legal march costs of the allowance.
    pub(super) fn pay(&mut self, formation: &Formation, id: FormationId, is_attack: bool) -> u8 {
        self.attackers.extend(is_attack.then_some(id));
        u8::from(!is_attack || !formation.has_marched)
    }
}

impl MapWar {
    pub fn cards_left(&self) -> impl Iterator<Item = PackCard> + use<> {
        let out = self.pack.out;
        PackCard::all().enumerate().filter(move |(bit, _)| out >> bit & 1 == 0).map(|(_, card)| card)
    }

    /// This turn's cards so far, and how many it draws in all.
    pub fn hand(&self) -> (&[PackCard], u8) {
        (&self.pack.hand, self.pack.to_draw)
    }

    /// Whether each formation has one square of its own, and whether the card's moves are done.
    pub fn card_state(&self) -> (bool, bool) {
        (self.pack.is_one_each, !self.pack.attackers.is_empty() || self.moves_left == 0)
    }
}

impl MapClerk<'_> {
    pub(super) fn draw(&mut self, rules: &CardRules, face: Face) {
        let Some(card) = self.war.cards_left().nth(usize::from(face.0) - 1) else { return };
        let (side, pack) = (rules.side_of(card), &mut self.war.pack);
        pack.out |= PackCard::all().position(|other| other == card).map_or(0, |bit| 1 << bit);
        pack.hand.push(card);
        if self.war.cards_left().next().is_none() {
            self.war.pack.out = 0;
        }
        let to_ignore = &mut self.war.fortunes[side.index()].cards_to_ignore;
        let is_ignored = *to_ignore > 0;
        *to_ignore = to_ignore.saturating_sub(1);
        self.clerk.note(Event::Drew { side: self.clerk.ledger.named_side(side), card, is_ignored });
        match card {
            PackCard::Joker { .. } if !is_ignored && !self.map.events.is_empty() => self.war.phase = Phase::Event(side),
            PackCard::Plain(card) if !is_ignored => self.play_card(side, rules.allowance(card)),
            _ => self.next_card(),
        }
    }

    pub(super) fn play_card(&mut self, side: SideId, squares: Option<u8>) {
        let formations = self.clerk.ledger.movers(side).count().min(255) as u8;
        (self.war.moves_left, self.war.pack.is_one_each) = (squares.unwrap_or(formations), squares.is_none());
        self.go_on_marching(side);
    }

    pub(super) fn next_card(&mut self) {
        self.war.pack.end_card();
        self.clerk.ledger.formation_ids().for_each(|id| self.clerk.ledger[id].has_marched = false);
        match self.war.pack.hand.len() < self.war.pack.to_draw.into() {
            true => self.war.phase = Phase::Draw,
            false => self.end_turn(),
        }
    }
}
