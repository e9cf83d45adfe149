//! A side's token, and who plays it.

use egui::Ui;

use super::{cell, choice, menu_choice, muted};
use crate::engine::army::{Banner, Colour};
use crate::engine::board::Rect;
use crate::engine::campaign::{Character, Keyword};
use crate::engine::rules::Arm;
use crate::engine::text::capitalised;
use crate::engine::view::Seat;
use crate::present::draw::{Paint, symbols};
use crate::window::canvas::picture;
use crate::window::theme::palette;

/// A side's counter in small.
pub fn token(ui: &mut Ui, banner: &Banner, arm: Arm, height: f32) {
    let fill = palette(ui).side_fill(banner.colour);
    picture(ui, height * 1.36, height, |drawing, rect| {
        drawing.polygon(symbols::outline(banner.outline, rect), Paint::fill(fill));
        symbols::arm(drawing, arm, Rect::around(rect.centre(), height * 0.76, height * 0.5), Colour::WHITE);
    });
}

pub fn seat_choice(ui: &mut Ui, side: &str, seat: &mut Seat) -> bool {
    let before = *seat;
    let mut is_computer = seat.is_computer();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        if choice(ui, side, &mut is_computer, &[(false, "A person"), (true, "The computer")]) {
            *seat = if is_computer { Seat::Computer } else { Seat::Person };
        }
        if is_computer {
            let levels = Seat::ALL[1..].iter().map(|&level| (level, capitalised(&level.commander().to_string())));
            cell(ui, 84.0, |ui| menu_choice(ui, &format!("{side}: level"), seat, &levels.collect::<Vec<_>>()));
        }
    });
    *seat != before
}

/// How the computer is inclined to play a side on the map.
pub fn character_choice(ui: &mut Ui, side: &str, character: &mut Character) -> bool {
    let before = *character;
    let all: Vec<_> = Character::ALL.iter().map(|&one| (one, capitalised(one.id()))).collect();
    ui.horizontal(|ui| {
        muted(ui, "Its character")
            .on_hover_text("Bold attacks at poor odds, cautious only at good ones, and erratic is hard to foresee");
        cell(ui, 110.0, |ui| menu_choice(ui, &format!("{side}: character"), character, &all));
    });
    *character != before
}
