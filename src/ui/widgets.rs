//! The parts that every screen is built from.

use egui::{
    Button, Color32, Frame, Label, Margin, Panel, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2,
};

use super::canvas::picture;
use super::theme::{BODY, chosen, font, palette, rgb, side_fill};
use crate::army::{Banner, Colour};
use crate::board::Rect;
use crate::draw::{Paint, Typeface, symbols};
use crate::play::Seat;
use crate::rules::Arm;

pub const GAP: f32 = 12.0;
/// The column that says what happens next.
pub const CARD_COLUMN: f32 = 372.0;

pub fn serif(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(font(Typeface::Serif, size))
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Typeface::Bold, BODY))
}

pub fn muted(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).color(rgb(palette(ui).muted)))
}

/// The small capitals above a heading.
pub fn eyebrow(ui: &mut Ui, text: &str) {
    let text = RichText::new(text.to_uppercase()).font(font(Typeface::Bold, 13.0)).extra_letter_spacing(1.2);
    ui.label(text.color(rgb(palette(ui).accent)));
}

/// Text on one line, cut short if need be.
pub fn line(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// `right` is laid out first, so that `left` has what remains.
pub fn split(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            right(ui);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), left);
        });
    });
}

/// Within the right of a [`split`], lays a row out from left to right, which is the order that Tab takes. Its width
/// is known only once it is drawn, so a frame in which that changes is drawn again.
pub fn flush_right(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let (id, room) = (ui.scope_id().with("flush right"), ui.available_rect_before_wrap());
    let expected: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut row =
        ui.new_child(egui::UiBuilder::new().max_rect(room.with_min_x(room.right() - expected)).layout(layout));
    add(&mut row);
    let width = row.min_rect().width();
    ui.allocate_space(vec2(width, room.height()));
    if (width - expected).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, width));
        ui.ctx().request_discard("a row has changed its width");
        ui.ctx().request_repaint();
    }
}

/// A control at the right, with what it is for at the left.
pub fn labelled(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui)) {
    split(ui, control, |ui| drop(line(ui, label)));
}

/// Something that the player should put right.
pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).color(rgb(palette(ui).accent)));
}

/// One of a list of things to open.
pub fn shelf_item(ui: &mut Ui, title: &str, is_chosen: bool) -> Response {
    let (palette, (rect, response)) = (palette(ui), surface(ui, vec2(ui.available_width(), 28.0), title, is_chosen));
    super::canvas::paint_in(ui, rect, |drawing, rect| {
        drawing.fitted_text(
            rect.at(0.0, 0.0).offset(8.0, 21.0),
            title,
            Typeface::Serif.style(20.0, palette.ink),
            rect.width - 14.0,
        );
    });
    response
}

/// Room of a fixed width in a row.
pub fn cell<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let shown = ui.allocate_ui_with_layout(vec2(width, 28.0), layout, |ui| {
        ui.set_width(width);
        add(ui)
    });
    shown.inner
}

/// Returns whether it changed.
pub fn colour_choice(ui: &mut Ui, about: &str, colour: &mut Colour) -> bool {
    ui.color_edit_button_srgb(&mut colour.0).accessible_name(about).changed()
}

/// A panel as wide as there is room, with a coloured top edge if it is the one to look at.
pub fn card<T>(ui: &mut Ui, edge: Option<Colour>, add: impl FnOnce(&mut Ui) -> T) -> T {
    let palette = palette(ui);
    let frame = Frame::new().fill(rgb(palette.panel)).stroke(Stroke::new(1.0, rgb(palette.rule))).corner_radius(4);
    let shown = frame.inner_margin(Margin::symmetric(14, 11)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(add).inner
    });
    if let Some(colour) = edge {
        let rect = shown.response.rect;
        let band = egui::Rect::from_min_size(rect.min, vec2(rect.width(), 3.0));
        ui.painter().rect_filled(band, 1, rgb(side_fill(palette, colour)));
    }
    shown.inner
}

/// A card that reaches the bottom of its column.
pub fn tall_card(ui: &mut Ui, edge: Option<Colour>, add: impl FnOnce(&mut Ui)) {
    card(ui, edge, |ui| {
        ui.set_min_height(ui.available_height());
        add(ui);
    });
}

pub fn scrolling(ui: &mut Ui, name: impl std::hash::Hash + std::fmt::Debug, add: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0).show(ui, add);
}

/// A fixed strip along one edge of what is left of the screen.
pub fn strip(ui: &mut Ui, panel: Panel, size: f32, gap: Margin, add: impl FnOnce(&mut Ui)) {
    let panel = panel.resizable(false).show_separator_line(false).exact_size(size + GAP);
    panel.frame(Frame::new().inner_margin(gap)).show(ui, add);
}

pub fn left_column(ui: &mut Ui, name: &'static str, width: f32, add: impl FnOnce(&mut Ui)) {
    strip(ui, Panel::left(name), width, Margin { right: GAP as i8, ..Margin::ZERO }, add);
}

pub fn right_column(ui: &mut Ui, name: &'static str, width: f32, add: impl FnOnce(&mut Ui)) {
    strip(ui, Panel::right(name), width, Margin { left: GAP as i8, ..Margin::ZERO }, add);
}

pub fn bottom_row(ui: &mut Ui, name: &'static str, height: f32, add: impl FnOnce(&mut Ui)) {
    strip(ui, Panel::bottom(name), height, Margin { top: GAP as i8, ..Margin::ZERO }, add);
}

/// A column of reading width in the middle of the screen.
pub fn centred_column(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let rect = room.shrink2(vec2(((room.width() - width) / 2.0).max(0.0), 0.0));
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect), add);
}

/// A screen's one filled button.
pub fn primary(ui: &mut Ui, label: &str) -> Response {
    let palette = palette(ui);
    let button = Button::new(bold(label).color(rgb(palette.panel))).fill(rgb(palette.accent)).stroke(Stroke::NONE);
    let response = ui.add_sized([ui.available_width(), 38.0], button);
    if response.has_focus() {
        let ring = Stroke::new(2.0, rgb(palette.panel));
        ui.painter().rect_stroke(response.rect.shrink(3.0), 3, ring, egui::StrokeKind::Inside);
    }
    response
}

pub fn wide(ui: &mut Ui, label: &str) -> Response {
    ui.add_sized([ui.available_width(), 32.0], Button::new(label).wrap())
}

pub fn link(ui: &mut Ui, label: &str) -> Response {
    ui.link(RichText::new(label).underline())
}

/// A button that is laid out by hand. Returns its place, with the wash for hover and focus already down.
pub fn surface(ui: &mut Ui, size: egui::Vec2, label: &str, is_chosen: bool) -> (egui::Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, label));
    if is_chosen || response.hovered() || response.has_focus() {
        let wash = chosen(palette(ui));
        ui.painter().rect_filled(rect, 3, if is_chosen { wash } else { wash.gamma_multiply(0.6) });
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, 3, Stroke::new(1.5, rgb(palette(ui).ink)), egui::StrokeKind::Inside);
    }
    (rect, response.on_hover_cursor(egui::CursorIcon::PointingHand))
}

/// A button with a title and a line under it.
pub fn two_line_button(ui: &mut Ui, title: &str, note: &str, is_filled: bool) -> Response {
    let (palette, (rect, response)) = (palette(ui), surface(ui, vec2(ui.available_width(), 56.0), title, false));
    let fill = if is_filled { rgb(palette.accent) } else { Color32::TRANSPARENT };
    ui.painter().rect(rect, 4, fill, Stroke::new(1.2, rgb(palette.accent)), egui::StrokeKind::Inside);
    let (strong, weak) = if is_filled { (palette.panel, palette.panel) } else { (palette.ink, palette.muted) };
    super::canvas::paint_in(ui, rect, |drawing, rect| {
        drawing.fitted_text(rect.at(0.5, 0.43), title, Typeface::Bold.style(15.5, strong).centred(), rect.width - 10.0);
        drawing.fitted_text(rect.at(0.5, 0.78), note, Typeface::Sans.style(BODY, weak).centred(), rect.width - 10.0);
    });
    response
}

/// A row of buttons of which one is chosen. Returns whether the choice changed.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, about: &str, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = value.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for (option, label) in options {
            let button = Button::new(*label).selected(option == value).wrap_mode(egui::TextWrapMode::Extend);
            let edge = if option == value { palette(ui).accent } else { palette(ui).rule };
            if ui.add(button.stroke(Stroke::new(1.0, rgb(edge)))).accessible_name(format!("{about}: {label}")).clicked()
            {
                *value = option.clone();
            }
        }
    });
    *value != before
}

pub fn seat_choice(ui: &mut Ui, side: &str, seat: &mut Seat) -> bool {
    let (before, mut is_computer) = (*seat, seat.is_computer());
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        if choice(ui, side, &mut is_computer, &[(false, "A person"), (true, "The computer")]) {
            *seat = if is_computer { Seat::Computer } else { Seat::Person };
        }
        if is_computer {
            let levels =
                Seat::ALL[1..].iter().map(|&level| (level, crate::text::capitalised(&level.commander().to_string())));
            cell(ui, 84.0, |ui| menu_choice(ui, &format!("{side}: level"), seat, &levels.collect::<Vec<_>>()));
        }
    });
    *seat != before
}

/// A drop-down list. Returns whether the choice changed.
pub fn menu_choice<T: PartialEq + Clone>(ui: &mut Ui, about: &str, value: &mut T, options: &[(T, String)]) -> bool {
    let before = value.clone();
    let current = options.iter().find(|(option, _)| option == value).map_or("", |(_, label)| label);
    let list =
        egui::ComboBox::from_id_salt(about).selected_text(current).width(ui.available_width().min(300.0)).truncate();
    let shown = list.show_ui(ui, |ui| {
        options.iter().for_each(|(option, label)| drop(ui.selectable_value(value, option.clone(), label)))
    });
    shown.response.accessible_name(about);
    *value != before
}

/// A button that opens a list of things to take one of.
pub fn pick(ui: &mut Ui, label: &str, about: &str, options: &[(String, String)]) -> Option<String> {
    let mut picked = None;
    let menu = ui.menu_button(label, |ui| {
        egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for (id, name) in options {
                picked = ui.button(name).clicked().then(|| id.clone()).or(picked.take());
            }
        })
    });
    menu.response.accessible_name(format!("{label}: {about}"));
    picked
}

/// The heading of something that opens and shuts.
pub fn fold(ui: &mut Ui, title: &str, is_open: bool) -> Response {
    let (palette, (rect, response)) = (palette(ui), surface(ui, vec2(ui.available_width(), 26.0), title, is_open));
    super::canvas::paint_in(ui, rect, |drawing, rect| {
        let arrow =
            if is_open { [(-5.0, -3.0), (5.0, -3.0), (0.0, 4.0)] } else { [(-3.0, -5.0), (4.0, 0.0), (-3.0, 5.0)] };
        drawing
            .polygon(arrow.map(|(x, y)| rect.at(0.0, 0.5).offset(11.0 + x, y)).to_vec(), Paint::fill(palette.accent));
        let style = Typeface::Sans.style(BODY, palette.ink);
        drawing.text(
            rect.at(0.0, 0.0).offset(23.0, 18.5),
            style.shortened(&crate::text::tidy(title), rect.width - 28.0),
            style,
        );
    });
    response
}

pub fn text_field(ui: &mut Ui, about: &str, hint: &str, text: &mut String, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text)
        .id_salt(about)
        .hint_text(hint)
        .desired_width(width - 14.0)
        .margin(vec2(7.0, 4.0));
    ui.add(field).accessible_name(about)
}

pub fn text_box(ui: &mut Ui, about: &str, hint: &str, text: &mut String, rows: usize) -> Response {
    let field = egui::TextEdit::multiline(text)
        .id_salt(about)
        .hint_text(hint)
        .desired_rows(rows)
        .desired_width(f32::INFINITY)
        .margin(vec2(7.0, 4.0));
    ui.add(field).accessible_name(about)
}

/// A link that is one of many alike, so that a screen reader must be told which.
pub fn small_link(ui: &mut Ui, label: &str, about: &str) -> Response {
    let text = RichText::new(label).font(font(Typeface::Sans, 14.0)).color(rgb(palette(ui).accent));
    ui.link(text).accessible_name(format!("{label}: {about}"))
}

/// Whether Enter was pressed in a text field.
pub fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A side's counter in small.
pub fn token(ui: &mut Ui, banner: &Banner, arm: Arm, height: f32) {
    let fill = side_fill(palette(ui), banner.colour);
    picture(ui, height * 1.36, height, |drawing, rect| {
        drawing.polygon(symbols::outline(banner.outline, rect), Paint::fill(fill));
        symbols::arm(drawing, arm, Rect::around(rect.centre(), height * 0.76, height * 0.5), Colour::WHITE);
    });
}

/// A box over the screen, which takes all input.
pub fn modal(context: &egui::Context, name: &str, margin: i8) -> egui::Modal {
    egui::Modal::new(egui::Id::unique(name)).frame(Frame::window(&context.global_style()).inner_margin(margin))
}

/// A box over the screen, with a button to close it. Returns whether it is still open.
pub fn dialog(context: &egui::Context, title: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
    let shown = modal(context, title, 18).show(context, |ui| {
        ui.set_width(width);
        let mut is_closed = false;
        split(ui, |ui| is_closed = ui.button("Close").clicked(), |ui| drop(line(ui, serif(title, 28.0))));
        add(ui);
        is_closed
    });
    !(shown.should_close() || shown.inner)
}

/// What to say where there is nothing yet.
pub fn empty(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(70.0);
        ui.label(serif(title, 28.0));
        muted(ui, advice);
    });
}
