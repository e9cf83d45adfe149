//! The last few days of the diary beside the map, and the story so far for a player who comes back.

use chrono::NaiveDate;
use egui::Ui;

use crate::app::session::Story;
use crate::engine::view::View;
use crate::present::draw::Typeface;
use crate::present::prose::Day;
use crate::window::canvas::picture;
use crate::window::intent::{Intents, Show};
use crate::window::tab::Tab;
use crate::window::theme::{SUBHEADING, TITLE, palette, rgb};
use crate::window::widgets::{self, bold, eyebrow, link, muted, primary, serif, split};

/// Returns whether it is still open.
pub fn greeting(ui: &Ui, view: &View, story: &Story) -> bool {
    let context = ui.ctx();
    let palette = palette(ui);
    let banners = view.design().banners();
    let shown = widgets::modal(context, "story", 22).show(context, |ui| {
        ui.set_width(widgets::dialog_width(context, 820.0));
        eyebrow(ui, "The story so far");
        split(
            ui,
            |ui| drop(muted(ui, view.dateline())),
            |ui| drop(widgets::line(ui, serif(&view.design().name, TITLE))),
        );
        ui.separator();
        let height = (context.content_rect().height() - 320.0).max(80.0);
        let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        widgets::scrolling_in(area, ui, |ui| {
            ui.spacing_mut().item_spacing.x = 28.0;
            ui.columns(2, |columns| {
                columns[0].vertical(|ui| {
                    ui.label(serif("Lately", SUBHEADING));
                    story.events.iter().for_each(|(date, text)| drop((muted(ui, date), ui.label(text))));
                });
                columns[1].vertical(|ui| {
                    ui.label(serif("Where everyone stands", SUBHEADING));
                    for (index, (name, text)) in story.standing.iter().enumerate() {
                        ui.label(bold(name).color(rgb(
                            banners.get(index).map_or(palette.ink, |banner| palette.legible(banner.colour)),
                        )));
                        ui.label(text);
                    }
                });
            });
        });
        ui.separator();
        ui.label(serif("What is due", SUBHEADING));
        ui.label(&story.due);
        primary(ui, "Carry on").clicked() || ui.input(|input| input.key_pressed(egui::Key::Enter))
    });
    !(shown.should_close() || shown.inner)
}

/// The story so far, the newest day first. The last day is told in full, since it holds the computer's replies.
pub fn recent_card(ui: &mut Ui, view: &View, days: &[Day], intents: &mut Intents) {
    if !widgets::has_room_for_a_card(ui) {
        return;
    }
    widgets::tall_card(ui, None, |ui| {
        split(
            ui,
            |ui| intents.when(link(ui, "Open diary").clicked(), Show::Tab(Tab::Diary)),
            |ui| drop(ui.label(serif("The story so far", SUBHEADING))),
        );
        widgets::scrolling(ui, ("recent", days.last().map(|day| day.turn)), |ui| {
            for (index, day) in days.iter().rev().enumerate() {
                ui.separator();
                let row = ui.horizontal_top(|ui| {
                    date_block(ui, view, day.date);
                    ui.vertical(|ui| match index {
                        0 | 1 => day.paragraphs.iter().for_each(|paragraph| drop(ui.label(paragraph.text()))),
                        _ => drop(ui.label(&day.headline)),
                    });
                });
                if index == 0 {
                    follow_the_end(ui, row.response.rect);
                }
            }
        });
    });
}

/// A long day outgrows the card, and its news is at its end.
fn follow_the_end(ui: &Ui, day: egui::Rect) {
    let id = egui::Id::unique("height of the last day");
    let before: Option<f32> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, day.height()));
    if before.is_some_and(|before| day.height() > before + 1.0) {
        let end = day.with_min_y(day.bottom() - 1.0).expand2(egui::vec2(0.0, 20.0));
        ui.scroll_to_rect_animation(end, None, egui::style::ScrollAnimation::none());
    }
}

fn date_block(ui: &mut Ui, view: &View, date: NaiveDate) {
    let palette = palette(ui);
    let text = view.briefly(date);
    let (above, below) = text.split_once(' ').unwrap_or((&text, ""));
    picture(ui, 36.0, 40.0, |drawing, rect| {
        drawing.fitted_text(
            rect.at(0.5, 0.44),
            above,
            Typeface::Bold.style(20.0, palette.accent).centred(),
            rect.width,
        );
        let style = Typeface::Sans.style(14.0, palette.muted).centred();
        drawing.text(rect.at(0.5, 0.9), below, style.sized(14.0 * (rect.width / style.width(below).max(1.0)).min(1.0)));
    });
}
