//! Rosters and quick-reference sheets, with a preview of the very pages that are saved.

use std::sync::Arc;

use egui::{Sense, Ui, vec2};

use crate::pages::{Document, Paper, SheetSize, quick_reference};
use crate::play::{Session, campaign_rosters};
use crate::text::counted;
use crate::ui::canvas::Canvas;
use crate::ui::chooser::Errand;
use crate::ui::home::Preferences;
use crate::ui::intent::{Intent, Intents};
use crate::ui::theme::{palette, rgb};
use crate::ui::widgets::{self, choice, eyebrow, muted, primary, serif};

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub struct Choices {
    is_reference: bool,
    size: SheetSize,
}

#[derive(Default)]
pub struct Preview(Option<(Choices, Paper, Arc<Document>)>);

pub fn show(
    ui: &mut Ui,
    session: &Session,
    choices: &mut Choices,
    preview: &mut Preview,
    preferences: &Preferences,
    intents: &mut Intents,
) {
    let (position, paper) = (session.position(), preferences.paper);
    preview.0.take_if(|(made_for, made_on, _)| (*made_for, *made_on) != (*choices, paper));
    let (shown, _, document) = preview.0.get_or_insert_with(|| {
        let document = match choices.is_reference {
            true => quick_reference(position.rules(), choices.size, paper),
            false => campaign_rosters(position, position.rules(), paper),
        };
        (*choices, paper, Arc::new(document))
    });
    widgets::right_column(ui, "print", widgets::CARD_COLUMN, |ui| {
        widgets::tall_card(ui, Some(palette(ui).accent), |ui| controls(ui, choices, document, preferences, intents));
    });
    let content = (*shown, paper, session.path(), session.digest());
    widgets::scrolling(ui, ("pages", shown.is_reference), |ui| {
        for (index, page) in document.pages.iter().enumerate() {
            let width = ui.available_width().min(page.width * 1.3);
            let (room, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), width * page.height / page.width), Sense::hover());
            let rect = egui::Rect::from_center_size(room.center(), vec2(width, room.height()));
            if ui.is_rect_visible(rect) {
                ui.painter().rect(
                    rect,
                    0,
                    egui::Color32::WHITE,
                    egui::Stroke::new(1.0, rgb(palette(ui).rule)),
                    egui::StrokeKind::Inside,
                );
                Canvas::fitted(ui, ("page", index % 4), rect, page)
                    .paint_kept(ui, "page", (&content, index), || page.clone());
            }
            ui.add_space(8.0);
        }
    });
}

fn controls(
    ui: &mut Ui,
    choices: &mut Choices,
    document: &Arc<Document>,
    preferences: &Preferences,
    intents: &mut Intents,
) {
    eyebrow(ui, "For the table");
    ui.label(serif("Print", 27.0));
    choice(ui, "Sheet", &mut choices.is_reference, &[(false, "Rosters"), (true, "Quick reference")]);
    if choices.is_reference {
        muted(ui, "Made from the same rule file that the battles are fought by.");
        choice(
            ui,
            "Size",
            &mut choices.size,
            &[(SheetSize::Page, "One page"), (SheetSize::A5, "A5"), (SheetSize::Card, "Cards")],
        );
    } else {
        muted(ui, "A box for each strength point, with today’s losses crossed off.");
    }
    ui.add_space(6.0);
    eyebrow(ui, "Paper");
    let mut paper = preferences.paper;
    if choice(ui, "Paper", &mut paper, &[(Paper::A4, "A4"), (Paper::Letter, "Letter")]) {
        intents.push(Intent::Prefer(Preferences { paper, ..preferences.clone() }));
    }
    ui.add_space(6.0);
    muted(ui, counted(document.pages.len(), "page"));
    intents.when(primary(ui, "Save PDF").clicked(), Intent::Choose(Errand::SavePdf(document.clone())));
}
