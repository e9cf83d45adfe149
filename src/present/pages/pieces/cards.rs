//! A card for each unit, with its figures and its boxes.

use super::{Stock, piece};
use crate::engine::army::{Banner, Unit};
use crate::engine::board::{Rect, point};
use crate::engine::rules::RuleSet;
use crate::present::draw::{Drawing, Paint, Typeface, symbols};
use crate::present::pages::figures::{HEADS, figures, grades, is_type, type_name};
use crate::present::pages::sheet::{INK, body, bold, boxed, small, tick_boxes};
use crate::present::pages::{Document, Length, Roster};

const WIDTH: Length = Length::mm(88);
const HEIGHT: Length = Length::mm(58);
const NOTE_SIZE: f32 = 8.5;
const NOTE_LEADING: f32 = 10.2;
const SEQUEL_HEADING: f32 = 24.0;

pub fn unit_cards(name: &str, armies: &[Roster], rules: &RuleSet, stock: Stock) -> Document {
    let of_army = |army: &Roster| {
        let whose = |formation: &str| {
            if formation == army.banner.name {
                formation.to_owned()
            } else {
                format!("{formation} · {}", army.banner.name)
            }
        };
        army.units()
            .flat_map(|(formation, unit)| cards(unit, &whose(formation), &army.banner, rules, stock))
            .collect::<Vec<_>>()
    };
    stock.sheets(format!("{name}: unit cards"), "88 × 58 mm", armies.iter().flat_map(of_army).collect())
}

/// Its own card, and as many more as its notes need.
fn cards(unit: &Unit, whose: &str, banner: &Banner, rules: &RuleSet, stock: Stock) -> Vec<Drawing> {
    let mut card = piece(WIDTH, HEIGHT);
    let (paint, ink) = stock.livery(banner);
    let room = card.bounds().grown(-10.0);
    let band = |top: f32, height: f32| Rect::new(room.left, room.top + top, room.width, height);
    let token = Rect::new(room.left, room.top + 2.0, 42.0, 31.0);
    card.polygon(symbols::outline(banner.outline, token), paint);
    symbols::arm(&mut card, unit.arm, Rect::around(token.centre(), 25.0, 16.0), ink);
    let beside =
        |top: f32, height: f32| Rect { left: token.right() + 8.0, width: room.width - 50.0, ..band(top, height) };
    boxed(&mut card, beside(-3.0, 27.0), &unit.name, Typeface::Serif.style(18.0, INK.ink));
    let words = [type_name(unit, rules), grades(unit, rules)];
    boxed(&mut card, beside(24.0, 14.0), words.join(" · ").trim_end_matches(" · "), body().sized(9.5));
    card.rule(room.left, room.right(), room.top + 41.0, 0.8, INK.ink);

    let own: Vec<(&str, String)> =
        HEADS.into_iter().zip(figures(unit, rules)).filter_map(|(head, figure)| Some((head, figure?))).collect();
    let pitch = room.width / own.len().max(4) as f32;
    for (index, (head, figure)) in own.iter().enumerate() {
        let cell = Rect { left: room.left + index as f32 * pitch, width: pitch - 2.0, ..band(45.0, 30.0) };
        card.rect(cell, Paint::fill(INK.gold));
        card.fitted_text(cell.at(0.5, 0.53), figure, bold().sized(14.0).centred(), cell.width);
        card.fitted_text(cell.at(0.5, 0.87), head, small().sized(7.5).centred(), cell.width);
    }

    let top = if own.is_empty() { 47.0 } else { 81.0 };
    let (side, a_row) = if unit.full.0 <= 26 { (13.0, 13) } else { (8.6, 20) };
    tick_boxes(&mut card, point(room.left + 0.5, room.top + top), unit, side, a_row);
    let top = top + unit.full.0.div_ceil(a_row) as f32 * side * 1.23 + 1.0;
    let notes = unit
        .notes
        .iter()
        .filter(|(heading, _)| !is_type(heading, rules))
        .map(|(heading, text)| format!("{heading}: {text}"));
    let notes = notes.collect::<Vec<_>>().join(" · ");
    let space = band(top, room.height - 15.0 - top);
    let lines = body().sized(NOTE_SIZE).wrap(&notes, room.width);
    let (here, later) = lines.split_at(lines.len().min((space.height / NOTE_LEADING) as usize));
    write(&mut card, here, space);
    if notes.is_empty() {
        (1..=(space.height / 15.0) as usize)
            .for_each(|line| card.rule(room.left, room.right(), space.top + line as f32 * 15.0 - 1.0, 0.4, INK.rule));
    }

    let foot = band(room.height - 13.0, 14.0);
    if let Some(flag) = banner.flag {
        symbols::colours(&mut card, flag, Rect::new(foot.right() - 18.0, foot.top + 1.0, 18.0, 12.0), INK.ink);
    }
    boxed(&mut card, Rect { width: foot.width - 24.0, ..foot }, whose, Typeface::Italic.style(11.0, INK.muted));
    let a_card = ((room.height - SEQUEL_HEADING) / NOTE_LEADING) as usize;
    let sequels = later.chunks(a_card).zip(2..).map(|(lines, number)| sequel(&unit.name, number, lines));
    [card].into_iter().chain(sequels).collect()
}

fn sequel(name: &str, number: usize, lines: &[String]) -> Drawing {
    let mut card = piece(WIDTH, HEIGHT);
    let room = card.bounds().grown(-10.0);
    let heading = Rect { height: SEQUEL_HEADING - 4.0, ..room };
    boxed(&mut card, heading, &format!("{name}, card {number}"), Typeface::Serif.style(14.0, INK.ink));
    card.rule(room.left, room.right(), heading.bottom(), 0.8, INK.ink);
    write(&mut card, lines, room.moved(0.0, SEQUEL_HEADING));
    card
}

fn write(card: &mut Drawing, lines: &[String], space: Rect) {
    for (index, line) in lines.iter().enumerate() {
        card.text(point(space.left, space.top + (index as f32 + 0.8) * NOTE_LEADING), line, body().sized(NOTE_SIZE));
    }
}
