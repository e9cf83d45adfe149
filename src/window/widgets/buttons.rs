//! Things to click.

use egui::{Button, Color32, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::bold;
use crate::present::draw::{Paint, Typeface};
use crate::window::canvas::paint_in;
use crate::window::focus::{Call, invite};
use crate::window::theme::{BODY, SUBHEADING, chosen, font, palette, rgb};

/// A screen's one filled button.
pub fn primary(ui: &mut Ui, label: &str) -> Response {
    let palette = palette(ui);
    let button = Button::new(bold(label).color(rgb(palette.panel))).fill(rgb(palette.accent)).stroke(Stroke::NONE);
    let response = ui.add_sized([ui.available_width(), 38.0], button);
    invite(&response, Some(Call::Usual));
    response
}

pub fn wide(ui: &mut Ui, label: &str) -> Response {
    ui.add_sized([ui.available_width(), 32.0], Button::new(label).wrap())
}

pub fn link(ui: &mut Ui, label: &str) -> Response {
    ui.link(RichText::new(label).underline())
}

/// A link that is one of many alike, so that a screen reader must be told which.
pub fn small_link(ui: &mut Ui, label: &str, about: &str) -> Response {
    let text = RichText::new(label).font(font(Typeface::Sans, 14.0)).color(rgb(palette(ui).accent));
    ui.link(text).accessible_name(format!("{label}: {about}"))
}

/// A button that is laid out by hand. Returns its place, with the wash for hover and focus already down.
pub fn surface(ui: &mut Ui, size: egui::Vec2, label: &str, is_chosen: bool) -> (egui::Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, label));
    if is_chosen || response.hovered() || response.has_focus() {
        let wash = chosen(palette(ui));
        ui.painter().rect_filled(rect, 3, if is_chosen { wash } else { wash.gamma_multiply(0.6) });
    }
    (rect, response.on_hover_cursor(egui::CursorIcon::PointingHand))
}

/// A button with a title and a line under it.
pub fn two_line_button(ui: &mut Ui, title: &str, note: &str, is_filled: bool) -> Response {
    let palette = palette(ui);
    let (rect, response) = surface(ui, vec2(ui.available_width(), 56.0), title, false);
    invite(&response, is_filled.then_some(Call::Usual));
    let fill = if is_filled { rgb(palette.accent) } else { Color32::TRANSPARENT };
    ui.painter().rect(rect, 4, fill, Stroke::new(1.2, rgb(palette.accent)), egui::StrokeKind::Inside);
    let (strong, weak) = if is_filled { (palette.panel, palette.panel) } else { (palette.ink, palette.muted) };
    paint_in(ui, rect, |drawing, rect| {
        let room = rect.width - 10.0;
        let title_style = Typeface::Bold.style(15.5, strong).centred();
        let note_style = Typeface::Sans.style(BODY, weak).centred();
        // In a narrow button the title takes both lines, and the note is left to the tooltip.
        let lines = match title_style.wrap(title, room * 1.1).as_slice() {
            [_] if note_style.width(note) <= room * 1.25 => {
                vec![(title.to_owned(), title_style), (note.into(), note_style)]
            }
            [first, rest @ ..] if !rest.is_empty() => vec![(first.clone(), title_style), (rest.join(" "), title_style)],
            _ => vec![(title.to_owned(), title_style)],
        };
        let baselines: &[f32] = if lines.len() == 1 { &[0.6] } else { &[0.43, 0.78] };
        for ((text, style), &down) in lines.iter().zip(baselines) {
            drawing.fitted_text(rect.at(0.5, down), text, *style, room);
        }
    });
    if rect.width() < 150.0 { response.on_hover_text(note) } else { response }
}

/// One of a list of things to open.
pub fn shelf_item(ui: &mut Ui, title: &str, is_chosen: bool) -> Response {
    let palette = palette(ui);
    let (rect, response) = surface(ui, vec2(ui.available_width(), 28.0), title, is_chosen);
    paint_in(ui, rect, |drawing, rect| {
        drawing.fitted_text(
            rect.at(0.0, 0.0).offset(8.0, 21.0),
            title,
            Typeface::Serif.style(SUBHEADING, palette.ink),
            rect.width - 14.0,
        );
    });
    response
}

/// The heading of something that opens and shuts.
pub fn fold(ui: &mut Ui, title: &str, is_open: bool) -> Response {
    let palette = palette(ui);
    let (rect, response) = surface(ui, vec2(ui.available_width(), 26.0), title, is_open);
    paint_in(ui, rect, |drawing, rect| {
        let arrow =
            if is_open { [(-5.0, -3.0), (5.0, -3.0), (0.0, 4.0)] } else { [(-3.0, -5.0), (4.0, 0.0), (-3.0, 5.0)] };
        drawing
            .polygon(arrow.map(|(x, y)| rect.at(0.0, 0.5).offset(11.0 + x, y)).to_vec(), Paint::fill(palette.accent));
        let style = Typeface::Sans.style(BODY, palette.ink);
        drawing.text(
            rect.at(0.0, 0.0).offset(23.0, 18.5),
            style.shortened(&crate::engine::text::tidy(title), rect.width - 28.0),
            style,
        );
    });
    response
}
