//! The cards of a campaign's own decks.

use super::{Stock, piece};
use crate::engine::board::Rect;
use crate::engine::campaign::{Deck, DeckCard};
use crate::present::draw::{Drawing, Paint, Typeface};
use crate::present::pages::sheet::{INK, body, boxed, capitals};
use crate::present::pages::{Document, Length};
use crate::present::prose::Phrasebook;

/// That of a playing card, so that it fits a sleeve.
const SIZE: [Length; 2] = [Length::mm(57), Length::mm(80)];

pub fn own_decks(words: Phrasebook, stock: Stock) -> Document {
    let of_deck = |deck: &Deck| {
        let words = words.using(deck.key);
        deck.cards.iter().flat_map(|card| std::iter::repeat_n(face(deck, card, words), card.copies)).collect::<Vec<_>>()
    };
    let cards = words.design.rulebook.decks.iter().flat_map(of_deck).collect();
    stock.sheets(format!("{}: cards", words.design.name), "57 × 80 mm", cards)
}

fn face(deck: &Deck, card: &DeckCard, words: Phrasebook) -> Drawing {
    let mut face = piece(SIZE[0], SIZE[1]);
    let frame = face.bounds().grown(-7.0);
    let room = frame.grown(-7.0);
    let band = |top: f32, height: f32| Rect { top: room.top + top * room.height, height: height * room.height, ..room };
    if card.keep.is_some() {
        face.rect(Rect { height: band(0.0, 0.29).bottom() - frame.top, ..frame }, Paint::fill(INK.gold));
    }
    face.rect(frame, Paint::line(1.1, INK.ink));
    boxed(&mut face, band(0.0, 0.07), &deck.name.to_uppercase(), capitals().centred());
    boxed(&mut face, band(0.07, 0.21), &card.name, Typeface::Serif.style(18.0, INK.ink).centred());
    face.rule(frame.left, frame.right(), band(0.0, 0.29).bottom(), 0.6, INK.ink);
    let story = if card.text.is_empty() { 0.0 } else { 0.28 };
    boxed(&mut face, band(0.31, story), &card.text, Typeface::Italic.style(12.0, INK.ink).centred());
    boxed(&mut face, band(0.32 + story, 0.68 - story), &words.card(card), body().sized(10.0).centred());
    face
}
