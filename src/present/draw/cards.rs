//! Playing cards. They are white in every palette, as real ones are.

use std::f32::consts::TAU;

use super::curves::rounded;
use super::{Drawing, Paint, Palette, Typeface};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::PackCard;
use crate::engine::dice::Suit;

fn ink(is_red: bool) -> Colour {
    if is_red { Colour::hex(0xB02A22) } else { Palette::LIGHT.ink }
}

/// `None` is a card's back.
pub fn playing_card(drawing: &mut Drawing, rect: Rect, card: Option<PackCard>, palette: &Palette) {
    drawing.polygon(rounded(rect, rect.width * 0.1), Paint::fill(Colour::WHITE).edged(1.0, palette.muted));
    let Some(card) = card else {
        let back = Paint::fill(Palette::LIGHT.rule);
        return drawing.polygon(rounded(rect.grown(-rect.width * 0.1), rect.width * 0.05), back);
    };
    let style = Typeface::Bold.style(rect.height * 0.42, ink(card.is_red())).centred();
    let pip = rect.at(0.5, 0.72);
    match card {
        PackCard::Plain(card) => {
            drawing.fitted_text(rect.at(0.5, 0.44), &card.index(), style, rect.width - 3.0);
            suit(drawing, card.suit(), pip, rect.height * 0.17);
        }
        PackCard::Joker { .. } => {
            drawing.fitted_text(rect.at(0.5, 0.44), "Jo", style, rect.width - 3.0);
            let ray = |step: u8| {
                pip + Point::towards((f32::from(step) / 10.0 - 0.25) * TAU)
                    * (rect.height * [0.2, 0.085][usize::from(step % 2)])
            };
            drawing.polygon((0..10).map(ray).collect(), Paint::fill(style.colour));
        }
    }
}

/// One of a campaign's own, too small for more than its initial.
pub fn own_card(drawing: &mut Drawing, rect: Rect, name: &str, palette: &Palette) {
    drawing.polygon(rounded(rect, rect.width * 0.1), Paint::fill(Colour::WHITE).edged(1.2, palette.accent));
    let initial: String = name.chars().take(1).collect();
    drawing.fitted_text(
        rect.at(0.5, 0.72),
        &initial,
        Typeface::Serif.style(rect.height * 0.66, ink(false)).centred(),
        rect.width - 3.0,
    );
}

fn suit(drawing: &mut Drawing, suit: Suit, centre: Point, radius: f32) {
    let paint = Paint::fill(ink(suit.is_red()));
    let at = |(x, y): (f32, f32)| centre + point(x, y) * radius;
    let (corners, lobes): (&[_], &[_]) = match suit {
        Suit::Diamonds => (&[(0.0, -1.1), (0.82, 0.0), (0.0, 1.1), (-0.82, 0.0)], &[]),
        Suit::Hearts => (&[(-0.86, -0.1), (0.0, -0.4), (0.86, -0.1), (0.0, 1.0)], &[(-0.46, -0.42), (0.46, -0.42)]),
        Suit::Spades => (&[(-0.84, -0.08), (0.0, -1.1), (0.84, -0.08), (0.0, 0.3)], &[(-0.46, 0.24), (0.46, 0.24)]),
        Suit::Clubs => (&[], &[(0.0, -0.56), (-0.52, 0.22), (0.52, 0.22)]),
    };
    drawing.polygon(corners.iter().copied().map(at).collect(), paint);
    lobes.iter().for_each(|&lobe| drawing.circle(at(lobe), radius * 0.5, paint));
    if !suit.is_red() {
        drawing.polygon([(0.0, -0.2), (0.34, 1.1), (-0.34, 1.1)].map(at).to_vec(), paint);
    }
}
