//! The plainest way to fight: large rosters with boxes to cross off, a turn track, and the sheet.

use egui::{Ui, vec2};

use crate::engine::army::Colour;
use crate::engine::battle::{Correction, Remains, UnitIx};
use crate::engine::board::Rect;
use crate::engine::play::Answer;
use crate::engine::rules::Strength;
use crate::engine::view::Fighting;
use crate::present::draw::{Paint, Typeface, symbols};
use crate::present::pages::ArticlePart;
use crate::window::canvas::paint_in;
use crate::window::intent::Intents;
use crate::window::theme::{CAPTION, SUBHEADING, palette};
use crate::window::widgets::{self, bold, muted, serif, surface};

pub const LARGE_ROW: f32 = 42.0;
const BOX: f32 = 30.0;
/// A stronger unit has a figure with a button on each side, in the room of four boxes.
const MOST_BOXES: u32 = 6;
const MOST_TURNS_SHOWN: u16 = 15;

pub fn turn_track(ui: &mut Ui, fighting: &Fighting, intents: &mut Intents) {
    let palette = palette(ui);
    let now = fighting.state.turn;
    let shown = (((ui.available_width() - 60.0) / 42.0) as u16).clamp(3, MOST_TURNS_SHOWN);
    let last = fighting.battle.last_turn().min(shown.max(now + 2));
    ui.horizontal(|ui| {
        ui.set_height(38.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(serif("Turn", SUBHEADING));
        for turn in last.saturating_sub(shown) + 1..=last {
            let (rect, response) = surface(ui, vec2(36.0, 36.0), &format!("Turn {turn}"), turn == now);
            paint_in(ui, rect, |drawing, rect| {
                let (width, edge) = if turn == now { (2.5, palette.accent) } else { (1.0, palette.rule) };
                drawing.rect(rect.grown(-1.0), Paint::line(width, edge));
                let ink = if turn < now { palette.muted } else { palette.ink };
                drawing.text(rect.at(0.5, 0.68), turn.to_string(), Typeface::Bold.style(CAPTION, ink).centred());
            });
            intents.answer_when(response.clicked() && turn != now, Answer::Correct(Correction::Turn(turn)));
        }
    });
    ui.add_space(6.0);
}

/// What a unit's boxes take of its row. A general who cannot be wounded has none.
pub fn width_of_boxes(fighting: &Fighting, unit: UnitIx) -> f32 {
    let start = fighting.battle.engagement.unit(unit).strength.0;
    let has_boxes = fighting.remains_at(unit, Strength::NONE).is_some();
    (BOX + 2.0)
        * if !has_boxes {
            0
        } else if start > MOST_BOXES {
            4
        } else {
            start
        } as f32
}

pub fn name(ui: &Ui, rect: egui::Rect, fighting: &Fighting, unit: UnitIx, note: &str) {
    let palette = palette(ui);
    let engagement = &fighting.battle.engagement;
    let data = engagement.unit(unit);
    let is_present = fighting.battle.is_present(&fighting.state, unit);
    let ink = if is_present { palette.ink } else { palette.muted };
    let colour =
        if is_present { palette.legible(engagement.forces[engagement.side_of(unit)].banner.colour) } else { ink };
    let note = fighting.state[unit].remains.fate.map_or(note, |fate| fate.name());
    paint_in(ui, rect, |drawing, rect| {
        let line = rect.at(0.0, 0.5);
        let style = Typeface::Bold.style(CAPTION + 1.0, ink);
        let small = Typeface::Sans.style(CAPTION - 2.0, palette.muted).flush_right();
        let name_end = (44.0 + style.width(&data.name)).min(rect.width - 4.0);
        symbols::arm(drawing, data.arm, Rect::around(line.offset(20.0, 0.0), 29.0, 18.0), colour);
        drawing.fitted_text(line.offset(44.0, 6.5), &data.name, style, rect.width - 48.0);
        if rect.width - name_end > small.width(note) + 14.0 {
            drawing.text(line.offset(rect.width - 6.0, 6.0), note, small);
        }
        if !is_present {
            drawing.rule(42.0, name_end, line.y, 1.5, palette.muted);
        }
    });
}

/// They are crossed off from the left, as with a pencil. A click loses or restores one point, and never more.
pub fn boxes(ui: &mut Ui, fighting: &Fighting, unit: UnitIx, colour: Colour, intents: &mut Intents) {
    if width_of_boxes(fighting, unit) == 0.0 {
        return;
    }
    let palette = palette(ui);
    let start = fighting.battle.engagement.unit(unit).strength.0;
    let left = fighting.state[unit].remains.strength.0;
    let name = fighting.name(unit);
    let size = vec2(BOX, BOX.min(ui.spacing().interact_size.y - 2.0));
    let mut button = |ui: &mut Ui, label: String, mark: &str, wanted: Option<u32>| {
        let (rect, response) = surface(ui, size, &format!("{name}: {label}"), false);
        paint_in(ui, rect, |drawing, rect| {
            drawing.rect(rect.grown(-2.0), Paint::line(1.6, palette.legible(colour)));
            if mark == CROSS {
                drawing.line([rect.at(0.2, 0.2), rect.at(0.8, 0.8)], 2.5, palette.ink);
                drawing.line([rect.at(0.8, 0.2), rect.at(0.2, 0.8)], 2.5, palette.ink);
            } else {
                drawing.text(
                    rect.at(0.5, 0.5).offset(0.0, 7.0),
                    mark,
                    Typeface::Bold.style(20.0, palette.ink).centred(),
                );
            }
        });
        let remains: Option<Remains> = wanted.and_then(|left| fighting.remains_at(unit, Strength(left)));
        if let Some(remains) = remains.filter(|_| response.clicked()) {
            intents.answer(Answer::Correct(Correction::Remains { unit, remains }));
        }
    };
    if start > MOST_BOXES {
        button(ui, "lose one".to_owned(), "−", left.checked_sub(1));
        ui.add_sized(vec2(2.0 * BOX + 2.0, size.y), egui::Label::new(bold(format!("{left} / {start}"))));
        return button(ui, "restore one".to_owned(), "+", Some(left + 1));
    }
    for number in 1..=start {
        match number + left > start {
            true => button(ui, format!("cross off box {number}"), "", left.checked_sub(1)),
            false => button(ui, format!("clear box {number}"), CROSS, Some(left + 1)),
        }
    }
}

const CROSS: &str = "×";

/// The rules in the same words as the printed sheet.
pub fn sheet(ui: &mut Ui, parts: &[ArticlePart]) {
    if !widgets::has_room_for_a_card(ui) {
        return;
    }
    widgets::scrolling_card(ui, None, "sheet", |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for part in parts {
            match part {
                ArticlePart::Heading(title) | ArticlePart::Chapter { title, .. } => {
                    _ = ui.label(serif(title, SUBHEADING))
                }
                ArticlePart::Text(text) => _ = ui.label(text),
                ArticlePart::Note(text) => _ = muted(ui, text),
                ArticlePart::Table(table) => {
                    table.rows.iter().for_each(|row| _ = ui.label(row_in_words(&table.heads, row)))
                }
                ArticlePart::Figure(..) => {}
            }
        }
    });
}

/// A table would not fit the column: `Infantry: move 1, range 2`.
fn row_in_words(heads: &[String], row: &[String]) -> String {
    let cells = heads.iter().zip(row).skip(1).filter(|(_, cell)| cell.chars().any(char::is_alphanumeric));
    let cells: Vec<String> = match heads.len() {
        2 => cells.map(|(_, cell)| cell.clone()).collect(),
        _ => cells.map(|(head, cell)| format!("{head} {cell}")).collect(),
    };
    format!("{}: {}", row.first().map_or("", String::as_str), cells.join(", "))
}
