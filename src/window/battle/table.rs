//! What a game on a real table shows in place of a board.

use egui::Ui;

use crate::engine::battle::Engagement;
use crate::engine::board::Rect;
use crate::engine::dice::Seed;
use crate::engine::view::Fighting;
use crate::present::draw::field::{blank_map, terrain_map};
use crate::present::draw::{Paint, Typeface};
use crate::window::canvas::{Canvas, picture};
use crate::window::theme::{BODY, palette};

/// The steps of the turn, with the present one lit.
pub fn sequence(ui: &mut Ui, fighting: &Fighting) {
    let palette = palette(ui);
    let steps = fighting.sequence();
    picture(ui, ui.available_width(), 38.0, |drawing, rect| {
        for (index, (step, is_now)) in steps.iter().enumerate() {
            let cell = Rect::new(
                index as f32 * (rect.width - 8.0) / steps.len() as f32,
                0.5,
                (rect.width - 8.0) / steps.len() as f32 - 5.0,
                37.0,
            );
            let head = 12.0 / cell.width;
            let tail = if index == 0 { 0.0 } else { 12.0 / cell.width };
            let chevron = [(0.0, 0.0), (1.0, 0.0), (1.0 + head, 0.5), (1.0, 1.0), (0.0, 1.0), (tail, 0.5)]
                .map(|(x, y)| cell.at(x, y));
            let (fill, edge, style) = match is_now {
                true => (palette.panel.mix(palette.gold, 0.4), palette.accent, Typeface::Bold.style(BODY, palette.ink)),
                false => (palette.panel, palette.rule, Typeface::Sans.style(BODY, palette.muted)),
            };
            drawing.polygon(chevron.to_vec(), Paint::fill(fill).edged(1.0, edge));
            drawing.fitted_text(cell.at(0.5, 0.65).offset(6.0, 0.0), step, style.centred(), cell.width - 20.0);
        }
    });
    ui.add_space(6.0);
}

/// The ground to lay out, if the card has left room for it.
pub fn ground(ui: &mut Ui, engagement: &Engagement) {
    let palette = palette(ui);
    let rect = ui.available_rect_before_wrap();
    let ground = &engagement.ground;
    if rect.height() > 150.0 {
        let canvas = Canvas::fitted(ui, "table", rect, &blank_map(ground.board));
        canvas.paint_kept(ui, "ground", ground, || terrain_map(ground, palette, Seed(0)));
    }
}
