//! The rows of a list that is being imported. Every cell can be typed in.

use egui::{RichText, Ui};

use crate::engine::rules::RuleSet;
use crate::engine::text::capitalised;
use crate::present::draw::Typeface;
use crate::storage::files::{Column, Corrections, LineMeaning, Reading, Row, RowUse};
use crate::window::theme::{BODY, palette, rgb};
use crate::window::widgets::{self, cell, menu_choice, muted};

const NUMBER: f32 = 34.0;
const MEANING: f32 = 196.0;
/// What a menu needs beside its words.
const MENU_TRIM: f32 = 46.0;
const WIDEST: f32 = 210.0;
/// So many rows are enough to judge a column's width by.
const MEASURED: usize = 60;

struct ShownColumn {
    index: usize,
    heading: String,
    column: Column,
    width: f32,
}

pub fn show(ui: &mut Ui, reading: &Reading, corrections: &mut Corrections, rules: &RuleSet) {
    let columns = shown_columns(ui, reading);
    widgets::scrolling_in(egui::ScrollArea::horizontal().auto_shrink(false), ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            cell(ui, NUMBER, |ui| muted(ui, if reading.is_list { "Line" } else { "Row" }));
            cell(ui, MEANING, |ui| muted(ui, "Read as (click to change)"));
            for shown in &columns {
                cell(ui, shown.width, |ui| match reading.is_list {
                    true => drop(widgets::line(ui, widgets::bold(&shown.heading))),
                    false => column_use(ui, shown, corrections, rules),
                });
            }
        });
        let area = egui::ScrollArea::vertical().auto_shrink([true, false]);
        widgets::scrolling_rows(area, ui, 28.0, reading.lines.len(), |ui, index| {
            let (row, meaning) = &reading.lines[index];
            ui.push_id(row.number, |ui| ui.horizontal(|ui| cells(ui, (row, meaning), &columns, corrections)));
        });
    });
}

fn shown_columns(ui: &Ui, reading: &Reading) -> Vec<ShownColumn> {
    let style = Typeface::Sans.style(BODY, palette(ui).ink);
    let is_across = |meaning: &LineMeaning| {
        matches!(meaning, LineMeaning::Units(..) | LineMeaning::Faulty(_) | LineMeaning::Header)
    };
    let used = reading.headings.iter().enumerate().filter(|(_, heading)| heading.is_used || reading.is_list);
    let shown = used.map(|(index, heading)| {
        let rows = reading.lines.iter().filter(|(_, meaning)| is_across(meaning)).take(MEASURED);
        let widest = rows.map(|(row, _)| style.width(row.cell(index))).fold(0.0, f32::max) + 18.0;
        let name = if heading.column == Column::Quality && reading.is_list {
            heading.column.name()
        } else {
            heading.text.clone()
        };
        let least =
            if reading.is_list { style.width(&name) + 14.0 } else { style.width(&heading.column.name()) + MENU_TRIM };
        ShownColumn { index, heading: name, column: heading.column, width: widest.min(WIDEST).max(least.min(WIDEST)) }
    });
    shown.collect()
}

fn column_use(ui: &mut Ui, shown: &ShownColumn, corrections: &mut Corrections, rules: &RuleSet) {
    let own = matches!(shown.column, Column::OfArmy(_)).then_some(shown.column);
    let uses: Vec<_> = Column::all(rules).into_iter().chain(own).map(|column| (column, column.name())).collect();
    let mut column = shown.column;
    if menu_choice(ui, &format!("Column “{}”", shown.heading), &mut column, &uses) {
        corrections.columns.push(((shown.index + 1).to_string(), column.id().to_owned()));
    }
}

fn cells(ui: &mut Ui, (row, meaning): (&Row, &LineMeaning), columns: &[ShownColumn], corrections: &mut Corrections) {
    let colour = rgb(match meaning {
        LineMeaning::Units(..) | LineMeaning::Heading | LineMeaning::Header => palette(ui).ink,
        LineMeaning::Faulty(_) => palette(ui).accent,
        _ => palette(ui).muted,
    });
    cell(ui, NUMBER, |ui| muted(ui, row.shown_number().to_string()));
    let words = if matches!(meaning, LineMeaning::Faulty(_)) {
        "Not understood".to_owned()
    } else {
        capitalised(&meaning.in_words())
    };
    let button = egui::Button::new(RichText::new(words).color(colour)).frame(false).truncate();
    let written = row.origin.as_ref().map(|origin| format!("“{}”\n", origin.written)).unwrap_or_default();
    let button = cell(ui, MEANING, |ui| ui.add(button)).on_hover_text(written + &capitalised(&meaning.in_words()));
    egui::Popup::menu(&button.accessible_name(format!("Row {}: {}", row.number, meaning.in_words()))).show(|ui| {
        let mut used = corrections.rows.remove(&row.number);
        let ways = [
            (None, "As it reads"),
            (Some(RowUse::Units), "A unit"),
            (Some(RowUse::Heading), "A formation’s heading"),
            (Some(RowUse::LeftOut), "Leave it out"),
        ];
        for (way, label) in ways {
            ui.selectable_value(&mut used, way, label);
        }
        corrections.rows.extend(used.map(|used| (row.number, used)));
    });
    let is_across = !matches!(meaning, LineMeaning::Units(..) | LineMeaning::Faulty(_) | LineMeaning::Header);
    let is_typed_in = corrections.cells.keys().any(|(number, column)| *number == row.number && column != "1");
    let is_spread = is_across && !is_typed_in && row.cells.iter().skip(1).all(String::is_empty);
    for shown in columns.iter().take(if is_spread { 1 } else { usize::MAX }) {
        let place = (row.number, (shown.index + 1).to_string());
        let mut text = corrections.cells.get(&place).cloned().unwrap_or_else(|| row.cell(shown.index).to_owned());
        let width =
            if is_spread { columns.iter().map(|column| column.width + 4.0).sum::<f32>() - 4.0 } else { shown.width };
        let field = egui::TextEdit::singleline(&mut text)
            .id_salt(shown.index)
            .text_color(colour)
            .margin(egui::vec2(5.0, 2.0))
            .desired_width(f32::INFINITY);
        let about = format!("Row {}, column {}", row.number, shown.index + 1);
        if cell(ui, width, |ui| ui.add(field)).accessible_name(about).changed() {
            corrections.cells.insert(place, text);
        }
    }
}
