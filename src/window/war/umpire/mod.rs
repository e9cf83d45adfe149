//! The Umpire tab: what can be changed, the map to point at, and a form.

mod fields;
mod forms;
mod own_rules;
mod task;

use egui::{Sense, Ui, vec2};

pub use fields::UmpireForm;
pub use task::UmpireTask;

use self::forms::kinds_of_luck;
use super::paint_map;
use crate::app::session::Session;
use crate::engine::campaign::{Design, Provision, SideId};
use crate::engine::view::View;
use crate::present::draw::Typeface;
use crate::present::draw::war::Highlight;
use crate::window::canvas::{Canvas, paint_in};
use crate::window::intent::{Intents, PlayIntent};
use crate::window::theme::{BODY, HEADING, palette};
use crate::window::widgets::{self, eyebrow, muted, primary, serif};

const TAKING_OVER: &str = "To take over a war that you have run on paper: set its date, hand over its towns, \
                           then move each formation and set its strengths.";

/// Those that this campaign has a use for.
fn tasks(design: &Design) -> Vec<(UmpireTask, &'static str)> {
    let is_war = !design.is_book();
    let has_armies = !design.is_book() && design.has_battles();
    let book = &design.rulebook;
    let all = [
        (UmpireTask::Tally, "Change a tally", !book.tallies.is_empty()),
        (UmpireTask::Consult, "Throw or draw", book.tables_and_decks().next().is_some()),
        (UmpireTask::Move, "Move", is_war && design.chain().is_none() && !design.is_contest()),
        (UmpireTask::Stage, "Choose the next battle", design.chain().is_some()),
        (UmpireTask::Strengths, "Set strengths", has_armies),
        (UmpireTask::Reinforce, "Reinforce", has_armies),
        (UmpireTask::Weaken, "Weaken", has_armies),
        (UmpireTask::Raise, "Raise a formation", has_armies),
        (UmpireTask::AddUnits, "Add units", has_armies),
        (UmpireTask::Split, "Split", has_armies),
        (UmpireTask::Merge, "Merge", has_armies),
        (UmpireTask::Transfer, "Transfer a unit", has_armies),
        (UmpireTask::Remove, "Remove", has_armies),
        (UmpireTask::Honour, "Award an honour", has_armies),
        (UmpireTask::Grade, "Change a unit’s grade", has_armies),
        (UmpireTask::Owner, "Hand over a town", has_armies && design.map().is_some()),
        (UmpireTask::Depot, "Place or remove a depot", design.provisions().contains(&Provision::Supply)),
        (UmpireTask::Besiege, "Lay a siege", design.provisions().contains(&Provision::Sieges)),
        (UmpireTask::CallOff, "Call off a battle", design.provisions().contains(&Provision::Marches)),
        (UmpireTask::Pool, "Set a pool", design.losses.pool.is_some()),
        (UmpireTask::Ally, "Make or break an alliance", has_armies && design.map().is_some() && design.sides.len() > 2),
        (UmpireTask::Luck, "Change a side’s luck", !kinds_of_luck(design, SideId::default(), 1).is_empty()),
        (UmpireTask::Halt, "Call a halt", design.provisions().contains(&Provision::Moves)),
        (UmpireTask::Modifier, "Tilt the next battle", has_armies),
        (UmpireTask::Discard, "Take away a card", book.cards().any(|(_, card)| card.keep.is_some())),
        (UmpireTask::Leave, "Retire a side", has_armies && design.sides.len() > 2),
        (UmpireTask::Date, "Set the date", is_war),
        (UmpireTask::Correct, "Correct a battle", design.has_battles()),
        (UmpireTask::Strike, "Strike out a game", design.log().is_some()),
        (UmpireTask::Rename, "Rename", true),
        (UmpireTask::BattleRules, "Change battle rules", has_armies),
        (UmpireTask::Pack, "Add a pack of rules", is_war || design.log().is_some()),
        (UmpireTask::CampaignRules, "Change campaign rules", is_war),
    ];
    all.into_iter().filter(|task| task.2).map(|(task, name, _)| (task, name)).collect()
}

pub fn show(
    ui: &mut Ui,
    session: &Session,
    chosen: &mut Option<UmpireTask>,
    form: &mut UmpireForm,
    intents: &mut Intents,
) {
    let view = session.view();
    let tasks = tasks(session.view().design());
    let (task, title) = *tasks.iter().find(|(task, _)| Some(*task) == *chosen).unwrap_or(&tasks[0]);
    widgets::left_column(ui, "tasks", 214.0, |ui| {
        widgets::tall_card(ui, None, |ui| {
            eyebrow(ui, "The umpire’s hand");
            widgets::scrolling(ui, "tasks", |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for &(other, name) in &tasks {
                    let palette = palette(ui);
                    let (rect, response) = widgets::surface(ui, vec2(ui.available_width(), 30.0), name, other == task);
                    paint_in(ui, rect, |drawing, rect| {
                        drawing.fitted_text(
                            rect.at(0.0, 0.68).offset(6.0, 0.0),
                            name,
                            Typeface::Sans.style(BODY, palette.ink),
                            rect.width - 8.0,
                        )
                    });
                    if response.clicked() {
                        *chosen = Some(other);
                        *form = form.cleared();
                    }
                }
            });
        });
    });
    widgets::right_column(ui, "next", 340.0, |ui| {
        widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
            ui.label(serif(title, HEADING));
            widgets::scrolling(ui, "form", |ui| {
                let change = form.show(ui, task, session, intents);
                ui.add_space(4.0);
                if primary(ui, "Make it so").clicked() {
                    intents.attempt(change.map(|change| PlayIntent::Umpire(Box::new(change)).into()));
                }
                muted(ui, "The diary will say so, and Undo takes it back.");
                if !view.design().is_book() {
                    ui.separator();
                    muted(ui, TAKING_OVER);
                }
            });
        });
    });
    map(ui, view, session, form);
}

/// A click on it fills in the form.
fn map(ui: &mut Ui, view: &View, session: &Session, form: &mut UmpireForm) {
    let Some(layout) = view.scene().layout(ui.available_rect_before_wrap().aspect_ratio()) else {
        return widgets::empty(ui, "Putting the record right", "Pick what to change on the left.");
    };
    let (canvas, _) = Canvas::zoomable(ui, "The umpire’s map", &layout.blank());
    let map = view.design().map();
    let places = layout.places();
    let is_button = canvas.buttons_among(ui, places.len());
    for (place, (id, rect)) in places.into_iter().filter_map(|site| Some((map?.place(site.0), site))) {
        if is_button(rect) && canvas.spot(ui, id, rect, &place.name, Sense::CLICK).clicked() {
            form.place.clone_from(&place.name);
        }
    }
    for (id, rect) in layout.counters() {
        if canvas.spot(ui, id, rect, &format!("Counter of {}", view.named(id)), Sense::click()).clicked() {
            form.formation = Some(id);
        }
    }
    let highlight = Highlight {
        selected: form.formation,
        targets: map.and_then(|map| map.find(&form.place).ok()).into_iter().collect(),
        ..Highlight::default()
    };
    paint_map(ui, &canvas, &*layout, view, session.seed(), &highlight);
}
