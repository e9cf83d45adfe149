//! Each side's formations, unit by unit, and who plays it.

use egui::{Ui, vec2};

use crate::campaign::{Formation, SideId};
use crate::play::{Answer, Position};
use crate::rules::{Arm, Strength};
use crate::text::counted;
use crate::ui::battle::UnitRow;
use crate::ui::intent::Intents;
use crate::ui::theme::{palette, rgb};
use crate::ui::widgets::{self, bold, card, muted, serif, split};

pub fn show(ui: &mut Ui, position: &Position, intents: &mut Intents) {
    let sides: Vec<SideId> = position.ledger().sides().collect();
    widgets::scrolling(ui, "armies", |ui| {
        ui.spacing_mut().item_spacing.x = widgets::GAP;
        for pair in sides.chunks(2) {
            ui.columns(2, |columns| {
                columns
                    .iter_mut()
                    .zip(pair)
                    .for_each(|(ui, &side)| drop(ui.vertical(|ui| army(ui, position, side, intents))))
            });
        }
    });
}

fn army(ui: &mut Ui, position: &Position, side: SideId, intents: &mut Intents) {
    let (ledger, banner) = (position.ledger(), &position.ledger()[side]);
    let own = || ledger.formations().map(|(_, formation)| formation).filter(|formation| formation.side == side);
    card(ui, Some(banner.colour), |ui| {
        let present: Strength = own().filter(|formation| formation.is_active()).map(Formation::strength).sum();
        let towns = position.campaign().war().map(|war| format!("holds {}", counted(war.towns(side), "town")));
        let facts = [Some(format!("{present} SP")), towns, ledger.pool(side).map(|pool| format!("pool {pool}"))];
        let facts: Vec<String> = facts.into_iter().flatten().filter(|_| position.design().has_battles()).collect();
        split(
            ui,
            |ui| drop(muted(ui, facts.join(" · "))),
            |ui| {
                widgets::token(ui, banner, Arm::General, 28.0);
                widgets::line(ui, serif(&banner.name, 27.0).color(rgb(palette(ui).legible(banner.colour))));
            },
        );
        ui.horizontal(|ui| {
            muted(ui, "Played by");
            let mut seat = position.seat(side);
            intents.answer_when(widgets::seat_choice(ui, &banner.name, &mut seat), Answer::Seat { side, seat });
        });
    });
    for (id, formation) in ledger.formations().filter(|(_, formation)| formation.side == side) {
        card(ui, None, |ui| {
            formation_summary(ui, position, formation);
            for draft in ledger.drafts.iter().filter(|draft| draft.formation == id && formation.is_active()) {
                muted(ui, format!("{} SP of replacements on turn {}.", draft.strength, draft.due));
            }
        });
    }
}

pub fn formation_summary(ui: &mut Ui, position: &Position, formation: &Formation) {
    ui.set_min_width(380.0_f32.min(ui.available_width()));
    split(
        ui,
        |ui| {
            _ = formation
                .members
                .first()
                .map(|_| ui.label(bold(format!("{} of {} SP", formation.strength(), formation.full_strength()))))
        },
        |ui| {
            widgets::line(ui, serif(&formation.name, 22.0));
            widgets::line(ui, egui::RichText::new(position.whereabouts(formation)).weak());
        },
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    let (generals, troops): (Vec<_>, Vec<_>) = formation.members.iter().partition(|member| member.unit.is_general());
    for member in generals.into_iter().rev().chain(troops) {
        let remains = crate::battle::Remains { strength: member.unit.strength, fate: member.fate, is_shaken: false };
        let note = [member.unit.distinctions(), member.unit.type_name()].join(" ").trim().to_lowercase();
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 25.0), egui::Sense::hover());
        UnitRow { unit: &member.unit, banner: &position.ledger()[formation.side], remains, note: &note }
            .paint(ui, rect);
    }
}
