//! The pack, and what a turn of cards has still to do.

use super::PackCard;
use crate::engine::campaign::ids::PerSide;
use crate::engine::campaign::{FormationId, SideId};
use crate::engine::dice::Face;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CardTask {
    NewHand,
    Draw,
    /// With no figure it is an ace, which gives every formation one square.
    Play {
        side: SideId,
        squares: Option<u8>,
    },
    Attack(FormationId),
    EndCard,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CardState {
    /// One bit for each card that is out.
    pub out: u64,
    /// This turn's cards so far, and how many it draws in all.
    pub hand: Vec<PackCard>,
    pub to_draw: u8,
    /// On an ace each formation has a square of its own.
    pub is_one_each: bool,
    /// Those that have attacked on this card. The first attack ends its moves.
    pub attackers: Vec<FormationId>,
    pub to_ignore: PerSide<u8>,
}

impl CardState {
    pub fn new(sides: usize) -> Self {
        let to_ignore = PerSide::alike(sides, 0);
        Self { out: 0, hand: Vec::new(), to_draw: 0, is_one_each: false, attackers: Vec::new(), to_ignore }
    }

    /// Each with its bit.
    fn in_pack(&self) -> impl Iterator<Item = (usize, PackCard)> + use<> {
        let out = self.out;
        PackCard::all().enumerate().filter(move |(bit, _)| out >> bit & 1 == 0)
    }

    pub fn left(&self) -> impl Iterator<Item = PackCard> + use<> {
        self.in_pack().map(|(_, card)| card)
    }

    /// The face that draws it, if it is still in the pack.
    pub fn face_of(&self, card: PackCard) -> Option<Face> {
        self.left().zip(1..=u8::MAX).find(|&(left, _)| left == card).map(|(_, place)| Face(place))
    }

    /// A card that is out, by its place in the whole pack.
    pub fn already_drawn(&self, index: usize) -> Option<PackCard> {
        PackCard::all().nth(index).filter(|&card| self.face_of(card).is_none())
    }

    /// The face is its place among those that are left. After the last card the pack is whole again.
    pub fn draw(&mut self, face: Face) -> Option<PackCard> {
        let (bit, card) = self.in_pack().nth(usize::from(face.0).checked_sub(1)?)?;
        self.out |= 1 << bit;
        self.hand.push(card);
        if self.left().next().is_none() {
            self.out = 0;
        }
        Some(card)
    }
}
