//! Each side's formations, unit by unit, and who plays it.

use egui::{Ui, vec2};

use super::tallies;
use crate::engine::campaign::{FormationId, Holder, SideId, UnitId};
use crate::engine::play::Answer;
use crate::engine::rules::Arm;
use crate::engine::view::View;
use crate::window::battle::UnitRow;
use crate::window::intent::{Intents, Show};
use crate::window::theme::{HEADING, SUBHEADING, side_ink};
use crate::window::widgets::{self, bold, card, muted, serif, split};

pub fn show(ui: &mut Ui, view: &View, intents: &mut Intents) {
    let sides: Vec<SideId> = view.sides().collect();
    widgets::scrolling(ui, "armies", |ui| {
        ui.spacing_mut().item_spacing.x = widgets::GAP;
        for pair in sides.chunks(2) {
            ui.columns(2, |columns| {
                columns
                    .iter_mut()
                    .zip(pair)
                    .for_each(|(ui, &side)| drop(ui.vertical(|ui| army(ui, view, side, intents))))
            });
        }
    });
}

fn army(ui: &mut Ui, view: &View, side: SideId, intents: &mut Intents) {
    let banner = &view[side];
    card(ui, Some(banner.colour), |ui| {
        split(
            ui,
            |ui| drop(muted(ui, view.resources(side))),
            |ui| {
                widgets::token(ui, banner, Arm::General, 28.0);
                widgets::line(ui, serif(&banner.name, HEADING).color(side_ink(ui, banner.colour)));
            },
        );
        if !view.tallies_of(Holder::Side(side)).is_empty() || !view.hand_of(side).is_empty() {
            ui.horizontal_wrapped(|ui| {
                tallies::chips(ui, view, Holder::Side(side), intents);
                tallies::hand(ui, view, side);
            });
        }
        ui.horizontal(|ui| {
            muted(ui, "Played by");
            let mut seat = view.seat(side);
            intents.answer_when(widgets::seat_choice(ui, &banner.name, &mut seat), Answer::Seat { side, seat });
        });
        if view.seat(side).is_computer() && view.design().map().is_some() {
            let mut character = view.character_of(side);
            intents.answer_when(
                widgets::character_choice(ui, &banner.name, &mut character),
                Answer::Character { side, character },
            );
        }
    });
    for (id, formation) in view.formations().filter(|(_, formation)| formation.side == side) {
        card(ui, None, |ui| {
            if let Some(unit) = formation_summary(ui, view, id) {
                intents.push(Show::Unit(unit));
            }
            let character = view.situation().character_of(id);
            if view.seat(side).is_computer() && character != view.character_of(side) {
                muted(ui, format!("Its general is {}.", crate::engine::campaign::Keyword::id(character)));
            }
            if !view.tallies_of(Holder::Formation(id)).is_empty() {
                ui.horizontal_wrapped(|ui| tallies::chips(ui, view, Holder::Formation(id), intents));
            }
            for (_, member) in view.retired.iter().filter(|(last, _)| *last == id) {
                intents.when(
                    widgets::small_link(ui, &member.unit.name, "taken out of the war")
                        .on_hover_text("Taken out of the war")
                        .clicked(),
                    Show::Unit(member.id),
                );
            }
            for draft in view.replacements.owed.iter().filter(|draft| draft.formation == id && formation.is_active()) {
                muted(ui, format!("{} SP of replacements on turn {}.", draft.strength, draft.due));
            }
        });
    }
}

/// Returns the unit that was clicked.
pub fn formation_summary(ui: &mut Ui, view: &View, id: FormationId) -> Option<UnitId> {
    let formation = &view[id];
    let mut clicked = None;
    let is_known = formation.known == crate::engine::campaign::Knowledge::Wholly;
    ui.set_min_width(380.0_f32.min(ui.available_width()));
    split(
        ui,
        |ui| {
            _ = formation
                .members
                .first()
                .filter(|_| is_known)
                .map(|_| ui.label(bold(format!("{} of {} SP", formation.strength(), formation.full_strength()))))
        },
        |ui| {
            widgets::line(ui, serif(&*formation.name, SUBHEADING));
            widgets::line(ui, egui::RichText::new(view.whereabouts(formation)).weak());
        },
    );
    let tallies = view.tally_line(Holder::Formation(id));
    if ui.layer_id().order == egui::Order::Tooltip && !tallies.is_empty() {
        ui.label(tallies);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let (generals, troops): (Vec<_>, Vec<_>) =
        formation.members.iter().filter(|_| is_known).partition(|member| member.unit.is_general());
    for member in generals.into_iter().rev().chain(troops) {
        let remains =
            crate::engine::battle::Remains { strength: member.unit.strength, fate: member.fate, is_shaken: false };
        let ratings = view.tally_line(Holder::Unit(member.id));
        let note = match member.unit.description() {
            kind if ratings.is_empty() => kind,
            _ if member.unit.is_general() => ratings,
            kind => format!("{kind} · {ratings}"),
        };
        let size = vec2(ui.available_width(), 25.0);
        // A tooltip with buttons in it would take the keyboard's focus, and stay open.
        let rect = if ui.layer_id().order == egui::Order::Tooltip {
            ui.allocate_space(size).1
        } else {
            let (rect, response) = widgets::surface(ui, size, &format!("Record of {}", member.unit.name), false);
            clicked = response.on_hover_text("See its record of service").clicked().then_some(member.id).or(clicked);
            rect
        };
        UnitRow { unit: &member.unit, banner: &view[formation.side], remains, note: &note }.paint(ui, rect);
    }
    clicked
}
