//! Rosters, quick-reference sheets and the map, with a preview of the very pages that are saved.

use std::sync::Arc;

use egui::{Sense, Ui, vec2};

use crate::export::Format;
use crate::pages::{Document, Paper, SheetSize, campaign_reference, map_picture, map_poster, quick_reference};
use crate::play::{Position, Session, campaign_rosters};
use crate::text::counted;
use crate::ui::canvas::Canvas;
use crate::ui::chooser::Errand;
use crate::ui::home::Preferences;
use crate::ui::intent::{Intent, Intents};
use crate::ui::theme::{palette, rgb};
use crate::ui::widgets::{self, choice, eyebrow, muted, primary, serif};

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub struct Choices {
    /// `None` is the first that the campaign has.
    sheet: Option<Sheet>,
    size: SheetSize,
    is_poster: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Sheet {
    Rosters,
    Rules,
    Campaign,
    Map,
}

fn sheets(position: &Position) -> Vec<(Option<Sheet>, &'static str)> {
    let design = position.design();
    let all = [
        (
            Sheet::Rosters,
            "Rosters",
            design.has_battles() && (design.log.is_none() || position.campaign().last_arranged().is_some()),
        ),
        (
            Sheet::Rules,
            "Battle rules",
            design.has_battles() && (design.log.is_none() || position.campaign().last_arranged().is_some()),
        ),
        (Sheet::Campaign, "Campaign rules", !design.is_book() || design.log.is_some()),
        (Sheet::Map, "Map", !design.is_book()),
    ];
    all.into_iter().filter(|sheet| sheet.2).map(|(sheet, name, _)| (Some(sheet), name)).collect()
}

fn document(position: &Position, choices: Choices, paper: Paper) -> Document {
    match choices.sheet {
        Some(Sheet::Rules) => quick_reference(position.rules(), choices.size, paper),
        Some(Sheet::Campaign) => {
            campaign_reference(position.design(), position.ledger(), position.rules(), choices.size, paper)
        }
        Some(Sheet::Map) => {
            map_poster(position.scene(), &[], &position.dateline(), choices.is_poster, paper).unwrap_or_default()
        }
        _ => campaign_rosters(position, position.rules(), paper),
    }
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
    choices.sheet = choices.sheet.or_else(|| sheets(position).first()?.0);
    preview.0.take_if(|(made_for, made_on, _)| (*made_for, *made_on) != (*choices, paper));
    let (shown, _, document) =
        preview.0.get_or_insert_with(|| (*choices, paper, Arc::new(document(position, *choices, paper))));
    widgets::right_column(ui, "print", widgets::CARD_COLUMN, |ui| {
        widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
            controls(ui, position, choices, document, preferences, intents)
        });
    });
    let content = (*shown, paper, session.path(), session.digest());
    widgets::scrolling(ui, ("pages", shown.sheet), |ui| {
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
    position: &Position,
    choices: &mut Choices,
    document: &Arc<Document>,
    preferences: &Preferences,
    intents: &mut Intents,
) {
    eyebrow(ui, "For the table");
    ui.label(serif("Print", 27.0));
    choice(ui, "Sheet", &mut choices.sheet, &sheets(position));
    if choices.sheet == Some(Sheet::Map) {
        muted(ui, "As things stand today.");
        choice(ui, "Size", &mut choices.is_poster, &[(false, "One sheet"), (true, "A poster of four")]);
    } else if choices.sheet != Some(Sheet::Rosters) {
        muted(ui, "A quick reference, made from the same file that is played by.");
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
    for (format, label) in [(Format::Png, "Save PNG"), (Format::Svg, "Save SVG")] {
        if choices.sheet == Some(Sheet::Map) && widgets::wide(ui, label).clicked() {
            let errand =
                |picture| Intent::Choose(Errand::SavePicture(Arc::new((document.title.clone(), picture)), format));
            intents.push(
                map_picture(position.scene(), &[]).map_or_else(|fault| Intent::Refuse(fault.to_string()), errand),
            );
        }
    }
}
