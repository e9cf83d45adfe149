//! A card of a campaign's pack, as a player names it.

use crate::engine::campaign::{Order, PackCard};
use crate::engine::fault::{Result, refuse};
use crate::engine::play::Answer;
use crate::engine::view::View;

pub fn already_drawn(card: PackCard) -> String {
    format!("The {card} has already been drawn.")
}

pub fn card_called(typed: &str) -> Result<PackCard> {
    match PackCard::called(typed) {
        Some(card) => Ok(card),
        None => refuse!("\"{typed}\" is not a card. Write it like 9s, 10h, king of hearts or red joker."),
    }
}

impl View {
    /// The answer that turns up a card, even one that is out.
    pub fn turning_up(&self, card: PackCard) -> Answer {
        let again = || Answer::Order(Order::Choose(PackCard::all().take_while(|&other| other != card).count()));
        self.cards.face_of(card).map_or_else(again, Answer::Die)
    }

    /// `again:9h` insists on a card that is out.
    pub(super) fn understand_card(&self, typed: &str) -> Result<Answer> {
        let insisted = typed.strip_prefix("again:");
        let card = card_called(insisted.unwrap_or(typed))?;
        if insisted.is_none() && self.cards.face_of(card).is_none() {
            refuse!("{} To take it all the same, answer again:{}.", already_drawn(card), card.id());
        }
        Ok(self.turning_up(card))
    }
}
