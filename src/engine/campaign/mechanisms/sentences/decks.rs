//! Drawing, keeping and playing the cards of a design's own decks.

use super::state::{Performance, Topic};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::{CardUse, Deck, DeckCard, Event, Holder, Order, RuleKey, SideId, Situation, Trigger};
use crate::engine::dice::Face;

impl Situation<'_> {
    fn undealt<'d>(self, deck: &'d Deck, discards: &[RuleKey]) -> Vec<&'d DeckCard> {
        let held = self.state.sentences.hands.iter().map(|held| &held.1);
        let copies_left = |card: &'d DeckCard| {
            let out = held.clone().chain(discards).filter(|&&key| key == card.script).count();
            std::iter::repeat_n(card, card.copies.saturating_sub(out))
        };
        deck.cards.iter().flat_map(copies_left).collect()
    }

    /// Each copy that could be drawn. The discards are shuffled in when there is no other.
    pub fn cards_left(self, deck: &Deck) -> Vec<&DeckCard> {
        Some(self.undealt(deck, &self.state.sentences.discards))
            .filter(|left| !left.is_empty())
            .unwrap_or_else(|| self.undealt(deck, &[]))
    }

    /// Those in a side's hand that are kept for this moment. The topic's subject is the side.
    pub fn plays(self, at: Trigger, topic: Topic) -> Vec<Order> {
        let Holder::Side(side) = topic.subject else { return Vec::new() };
        let book = &self.design().rulebook;
        let mut plays = Vec::new();
        for card in self.state.sentences.hand(side) {
            let is_its_moment = book.card(card).is_some_and(|(_, card)| card.keep == Some(at));
            let may_hold = || book.script(card).is_some_and(|script| self.reckoner(topic).may_hold(&script.conditions));
            if is_its_moment && may_hold() && !plays.contains(&Order::Play { side, card }) {
                plays.push(Order::Play { side, card });
            }
        }
        plays
    }
}

impl Clerk<'_> {
    fn note_card(&mut self, side: Option<SideId>, (deck, card): (&Deck, &DeckCard), used: CardUse) {
        let side = side.map(|side| self.named_side(side));
        self.note(Event::Card {
            side,
            deck: deck.name.clone(),
            card: card.name.clone(),
            text: card.text.clone(),
            used,
        });
    }

    /// The face is the place of a card among those that are left.
    pub(super) fn draw(&mut self, deck: &Deck, face: Face, topic: Topic) {
        let Some(&card) = self.now().cards_left(deck).get(usize::from(face.0).wrapping_sub(1)) else { return };
        let is_of_deck = |key: RuleKey| deck.cards.iter().any(|card| card.script == key);
        if self.now().undealt(deck, &self.state.sentences.discards).is_empty() {
            self.state.sentences.discards.retain(|&key| !is_of_deck(key));
        }
        let side = self.now().reckoner(topic).side();
        let Some(keeper) = side.filter(|_| card.keep.is_some()) else {
            self.state.sentences.discards.push(card.script);
            self.note_card(side, (deck, card), CardUse::Drawn);
            return self.plan(card.keep.is_none().then(|| Performance::of(card.script, topic).into()));
        };
        self.state.sentences.hands.push((keeper, card.script));
        self.note_card(side, (deck, card), CardUse::Kept);
        let held: Vec<RuleKey> = self.state.sentences.hand(keeper).filter(|&key| is_of_deck(key)).collect();
        if deck.hand.is_some_and(|most| held.len() > most) {
            self.discard(keeper, held[0]);
        }
    }

    /// Says whether the side had it.
    pub fn discard(&mut self, side: SideId, card: RuleKey) -> bool {
        let memory = &mut self.state.sentences;
        let Some(index) = memory.hands.iter().position(|&held| held == (side, card)) else { return false };
        memory.hands.remove(index);
        memory.discards.push(card);
        true
    }

    pub(super) fn play(&mut self, side: SideId, card: RuleKey, topic: Topic) {
        if let Some(played) = self.design().rulebook.card(card).filter(|_| self.discard(side, card)) {
            self.note_card(Some(side), played, CardUse::Played);
            self.count_firing(card, topic.subject);
            self.state.sentences.note_firing(RuleKey::PLAYS, Holder::Side(side), self.state.turn);
            self.plan([Performance { is_chosen: true, ..Performance::of(card, topic) }.into()]);
        }
    }
}
