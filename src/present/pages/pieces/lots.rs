//! What is drawn to see who acts: chits for a cup, a battle's cards, and a campaign's pack.

use super::{Stock, piece};
use crate::engine::army::Banner;
use crate::engine::battle::{Engagement, Lot};
use crate::engine::board::Rect;
use crate::engine::campaign::{CardRules, PackCard};
use crate::engine::game::Role;
use crate::engine::rules::Arm;
use crate::engine::text::spelt;
use crate::engine::view::View;
use crate::present::draw::cards::playing_card;
use crate::present::draw::{Drawing, Paint, Typeface, symbols};
use crate::present::pages::campaign_words::card_effect;
use crate::present::pages::sheet::{INK, body, bold, boxed};
use crate::present::pages::{Document, Length, Roster};
use crate::present::prose::lot_name;

const CHIT: Length = Length::mm(25);
const CARD: [Length; 2] = [Length::mm(44), Length::mm(58)];
const CHIT_SIZE: &str = "25 mm chits";
const CARD_SIZE: &str = "44 × 58 mm";

/// A formation's chit has no arm, and is marked as a brigade is on a map.
fn chit(name: &str, arm: Option<Arm>, banner: &Banner, stock: Stock) -> Drawing {
    let mut chit = piece(CHIT, CHIT);
    let (paint, ink) = stock.livery(banner);
    let face = chit.bounds().grown(-3.5);
    chit.polygon(symbols::outline(banner.outline, face), paint);
    let sign = Rect::around(face.at(0.5, 0.24), 22.0, 14.0);
    match arm {
        Some(arm) => symbols::arm(&mut chit, arm, sign, ink),
        None => boxed(&mut chit, sign, "X", bold().sized(13.0).coloured(ink).centred()),
    }
    boxed(
        &mut chit,
        Rect::around(face.at(0.5, 0.64), face.width - 9.0, 29.0),
        name,
        bold().sized(9.5).coloured(ink).centred(),
    );
    chit
}

/// `sign` draws in the middle of it.
fn card(banner: Option<&Banner>, words: &str, stock: Stock, sign: impl FnOnce(&mut Drawing, Rect)) -> Drawing {
    let mut card = piece(CARD[0], CARD[1]);
    let room = card.bounds().grown(-8.0);
    let head = Rect { height: 30.0, ..room };
    match banner.map(|banner| (banner, stock.livery(banner))) {
        Some((banner, (paint, ink))) => {
            card.polygon(symbols::outline(banner.outline, head), paint);
            boxed(
                &mut card,
                Rect::around(head.centre(), head.width - 14.0, 24.0),
                &banner.name,
                bold().sized(12.0).coloured(ink).centred(),
            );
        }
        None => card.rect(head, Paint::fill(INK.gold)),
    }
    sign(&mut card, Rect::around(room.at(0.5, 0.47), room.width, 60.0));
    boxed(&mut card, Rect::around(room.at(0.5, 0.85), room.width, 44.0), words, body().sized(10.0).centred());
    card
}

fn large(text: String) -> impl FnOnce(&mut Drawing, Rect) {
    move |card, rect| boxed(card, rect, &text, Typeface::Serif.style(52.0, INK.ink).centred())
}

fn pictured(face: PackCard) -> impl FnOnce(&mut Drawing, Rect) {
    move |card, rect| playing_card(card, Rect::around(rect.centre(), 44.0, rect.height), Some(face), INK)
}

/// `lots` are those that the rules draw from, each with its side.
pub fn battle_lots(name: &str, engagement: &Engagement, lots: &[(Role, Lot)], stock: Stock) -> Document {
    let has_cards = lots.iter().any(|(_, lot)| matches!(lot, Lot::Activations(..) | Lot::Dealt(..)));
    let piece = |&(side, lot): &(Role, Lot)| {
        let banner = &engagement.forces[side].banner;
        let name = lot_name(engagement, lot);
        match lot {
            Lot::Activations(_, count) => {
                card(Some(banner), &format!("Act with {}", spelt(count, "unit")), stock, large(count.to_string()))
            }
            Lot::Joker => card(None, "The turn ends. Shuffle all the cards", stock, large(name)),
            Lot::Dealt(_, dealt) => card(
                None,
                "Deal one to each formation. The lowest acts first †",
                stock,
                pictured(PackCard::Plain(dealt)),
            ),
            Lot::Unit(unit) | Lot::Brigadier(unit) | Lot::Leadership(unit) => {
                chit(&engagement.unit(unit).name, Some(engagement.unit(unit).arm), banner, stock)
            }
            Lot::Brigade(_) => chit(&name, None, banner, stock),
            Lot::Commander => chit(&name, Some(Arm::General), banner, stock),
        }
    };
    let (kind, size) = if has_cards { ("cards", CARD_SIZE) } else { ("chits", CHIT_SIZE) };
    stock.sheets(format!("{name}: {kind}"), size, lots.iter().map(piece).collect())
}

/// For rules that draw nothing: a chit for each unit and each formation, to mark a map or to pick one by chance.
pub fn unit_chits(name: &str, armies: &[Roster], stock: Stock) -> Document {
    let of_army = |army: &Roster| {
        let formations = army
            .groups
            .iter()
            .filter(|_| army.groups.len() > 1)
            .map(|group| chit(&group.name, None, &army.banner, stock));
        army.units()
            .map(|(_, unit)| chit(&unit.name, Some(unit.arm), &army.banner, stock))
            .chain(formations)
            .collect::<Vec<_>>()
    };
    stock.sheets(format!("{name}: chits"), CHIT_SIZE, armies.iter().flat_map(of_army).collect())
}

/// Each card says whose it is and what it allows. `step` is what the map's moves are counted in.
pub fn campaign_pack(name: &str, rules: &CardRules, view: &View, step: &str, stock: Stock) -> Document {
    let piece = |drawn: PackCard| {
        card(Some(&view[rules.side_of(drawn)]), &card_effect(rules, drawn, step), stock, pictured(drawn))
    };
    stock.sheets(format!("{name}: the pack"), CARD_SIZE, PackCard::all().map(piece).collect())
}
