//! Rows, columns, cards and dialogs.

use egui::{Frame, Margin, Panel, ScrollArea, Stroke, Ui, Vec2, vec2};

use super::{line, serif};
use crate::engine::army::Colour;
use crate::window::focus;
use crate::window::theme::{HEADING, palette, rgb};

pub const GAP: f32 = 12.0;
/// The column that says what happens next.
pub const CARD_COLUMN: f32 = 372.0;
/// Every screen is laid out to fit this: 1366 × 768 at 125%, three zoom steps up, inside its frame and a taskbar.
const LEAST_SCREEN: Vec2 = vec2(840.0, 360.0);
/// In a window narrower than this, the columns at the sides give up some of their width.
const ROOMY_WIDTH: f32 = 1090.0;
/// A card lower than this could show little but its heading.
const LEAST_CARD: f32 = 110.0;

/// In a window too small for it, the screen keeps its least size and scrolls.
pub fn whole_screen(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let room = ui.available_size();
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, rgb(palette(ui).paper));
    let scrolls = [room.x < LEAST_SCREEN.x, room.y < LEAST_SCREEN.y];
    scrolling_in(ScrollArea::new(scrolls).id_salt("screen").auto_shrink(false), ui, |ui| {
        let size = ui.available_size().max(LEAST_SCREEN);
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            add(ui);
        });
    });
}

/// Whether height is short, so that what matters less should give way.
pub fn is_low(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < 620.0
}

fn column_width(ui: &Ui, usual: f32) -> f32 {
    let window = ui.ctx().content_rect().width().max(LEAST_SCREEN.x);
    (usual * (window / ROOMY_WIDTH).clamp(0.82, 1.0)).round()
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
    let id = ui.scope_id().with("flush right");
    let room = ui.available_rect_before_wrap();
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

/// Room of a fixed width in a row.
pub fn cell<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let shown = ui.allocate_ui_with_layout(vec2(width, 28.0), layout, |ui| {
        ui.set_width(width);
        add(ui)
    });
    shown.inner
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
        ui.painter().rect_filled(band, 1, rgb(palette.side_fill(colour)));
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

/// A tall card, all of which scrolls.
pub fn scrolling_card(ui: &mut Ui, edge: Option<Colour>, name: &str, add: impl FnOnce(&mut Ui)) {
    tall_card(ui, edge, |ui| scrolling(ui, name, add));
}

/// The card at the head of a column, which says what to do. It scrolls rather than leave less than `spare` below it.
pub fn lead_card(ui: &mut Ui, name: &str, spare: f32, add: impl FnOnce(&mut Ui)) {
    let most = ui.available_height() - 24.0 - spare;
    card(ui, Some(palette(ui).accent), |ui| {
        scrolling_in(ScrollArea::vertical().id_salt(name).max_height(most).min_scrolled_height(most), ui, add);
    });
    ui.add_space(GAP - ui.spacing().item_spacing.y);
}

/// Whether what is left of a column is worth a card.
pub fn has_room_for_a_card(ui: &Ui) -> bool {
    ui.available_height() >= LEAST_CARD
}

pub fn scrolling(ui: &mut Ui, name: impl std::hash::Hash + std::fmt::Debug, add: impl FnOnce(&mut Ui)) {
    // With an id of their own, its fields keep the focus when a warning comes or goes above them.
    let contents = egui::UiBuilder::new().scope_id(ui.scope_id().with(("contents", &name)));
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    scrolling_in(area, ui, |ui| _ = ui.scope_builder(contents, add));
}

pub fn scrolling_in(area: ScrollArea, ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    area.show(ui, |ui| {
        add(ui);
        focus::follow(ui);
    });
}

/// Only the rows that are in view are laid out.
pub fn scrolling_rows(area: ScrollArea, ui: &mut Ui, height: f32, count: usize, mut add: impl FnMut(&mut Ui, usize)) {
    area.show_viewport(ui, |ui, view| {
        // A row beyond each edge lets the focus move on to it.
        let first = ((view.top() / height) as usize).saturating_sub(1).min(count);
        let end = ((view.bottom() / height) as usize + 2).min(count);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(first as f32 * height);
        for index in first..end {
            ui.scope_builder(egui::UiBuilder::new().scope_id(ui.scope_id().with(index)), |ui| add(ui, index));
        }
        ui.add_space((count - end) as f32 * height);
        focus::follow(ui);
    });
}

/// A fixed strip along one edge of what is left of the screen.
fn strip(ui: &mut Ui, panel: Panel, size: f32, gap: Margin, add: impl FnOnce(&mut Ui)) {
    let panel = panel.resizable(false).show_separator_line(false).exact_size(size + GAP);
    panel.frame(Frame::new().inner_margin(gap)).show(ui, add);
}

pub fn left_column(ui: &mut Ui, name: &'static str, width: f32, add: impl FnOnce(&mut Ui)) {
    strip(ui, Panel::left(name), column_width(ui, width), Margin { right: GAP as i8, ..Margin::ZERO }, add);
}

pub fn right_column(ui: &mut Ui, name: &'static str, width: f32, add: impl FnOnce(&mut Ui)) {
    strip(ui, Panel::right(name), column_width(ui, width), Margin { left: GAP as i8, ..Margin::ZERO }, add);
}

/// The left of two equal columns.
pub fn left_half(ui: &mut Ui, name: &'static str, add: impl FnOnce(&mut Ui)) {
    let width = (ui.available_width() - GAP) / 2.0;
    strip(ui, Panel::left(name), width, Margin { right: GAP as i8, ..Margin::ZERO }, add);
}

pub fn top_row(ui: &mut Ui, name: &'static str, height: f32, add: impl FnOnce(&mut Ui)) {
    strip(ui, Panel::top(name), height, Margin { bottom: GAP as i8, ..Margin::ZERO }, add);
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

/// A box over the screen, which takes all input.
pub fn modal(context: &egui::Context, name: &str, margin: i8) -> egui::Modal {
    egui::Modal::new(egui::Id::unique(name)).frame(Frame::window(&context.global_style()).inner_margin(margin))
}

/// As wide as is wanted, if the window allows.
pub fn dialog_width(context: &egui::Context, wanted: f32) -> f32 {
    wanted.min(context.content_rect().width() - 70.0)
}

/// A box over the screen, with a button to close it. Returns whether it is still open.
pub fn dialog(context: &egui::Context, title: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
    let shown = modal(context, title, 18).show(context, |ui| {
        ui.set_width(dialog_width(context, width));
        let mut is_closed = false;
        split(ui, |ui| is_closed = ui.button("Close").clicked(), |ui| drop(line(ui, serif(title, HEADING))));
        let most = context.content_rect().height() - 110.0;
        scrolling_in(ScrollArea::vertical().max_height(most).min_scrolled_height(most), ui, add);
        is_closed
    });
    !(shown.should_close() || shown.inner)
}

/// Explains what is pointed at on a map. It stands over the foot of the cards, where it hides nothing of the map itself.
pub fn beside_map(pointed_at: &egui::Response, add: impl FnOnce(&mut Ui)) {
    if !pointed_at.hovered() && !pointed_at.dragged() {
        return;
    }
    let area = egui::Area::new(egui::Id::unique("beside the map")).order(egui::Order::Tooltip).interactable(false);
    area.fade_in(false).anchor(egui::Align2::RIGHT_BOTTOM, [-GAP, -GAP]).show(&pointed_at.ctx, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width((CARD_COLUMN - 2.0 * GAP).min(ui.ctx().content_rect().width() / 3.0));
            add(ui);
        });
    });
}
