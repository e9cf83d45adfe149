//! The battle's question, with its answers and the ways out.

use egui::Ui;

use super::{Live, combat, step};
use crate::battle::{Choice, Correction, Phase, Venue};
use crate::campaign::Way;
use crate::game::{Game, Need};
use crate::play::{Aim, Answer, Fighting, Offer, Position, Prompt};
use crate::text::joined;
use crate::ui::dice;
use crate::ui::intent::{Intent, Intents};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, bold, card, eyebrow, link, muted, primary, serif, split, wide};

/// What is kept free below the card for the log.
const LEAST_BELOW: f32 = 130.0;

pub fn show(
    ui: &mut Ui,
    position: &Position,
    fighting: &Fighting,
    prompt: &Prompt,
    live: &mut Live,
    intents: &mut Intents,
) {
    let (state, need) = (&fighting.state, fighting.battle.need(&fighting.state));
    let is_assisted_combat = fighting.way == Way::Assist && matches!(state.phase, Phase::Fight(_));
    let most = ui.available_height() - 24.0 - if is_assisted_combat { 0.0 } else { LEAST_BELOW };
    card(ui, Some(palette(ui).accent), |ui| {
        egui::ScrollArea::vertical().id_salt("question").max_height(most).min_scrolled_height(most).show(ui, |ui| {
            let when = if state.turn == 0 { "Set-up".to_owned() } else { format!("Turn {}", state.turn) };
            let sector = (!fighting.battle.rules.uses_ground() && state.turn > 0)
                .then(|| format!(" · sector {}", state.sector + 1));
            split(
                ui,
                |ui| {
                    drop(
                        ui.menu_button("More…", |ui| exits(ui, prompt, intents))
                            .response
                            .accessible_name("Battle menu"),
                    )
                },
                |ui| {
                    eyebrow(ui, &(when + &sector.unwrap_or_default()));
                },
            );
            ui.add_space(-8.0);
            ui.label(serif(&prompt.title, 27.0));
            match (state.phase, need) {
                _ if position.is_unattended() && need != Need::Nothing => unattended(ui, prompt, intents),
                (Phase::Fight(fight), _) => combat::show(ui, fighting, &fight, prompt, intents),
                (_, Need::Throw(_, die)) => {
                    ui.label(&prompt.text);
                    dice::ask(ui, die, None, intents);
                }
                _ => {
                    ui.label(&prompt.text);
                    choices(ui, fighting, prompt, live, intents);
                }
            }
            if fighting.battle.venue() == Venue::Board && matches!(need, Need::Choice(_)) && !position.is_unattended() {
                suggestion(ui, fighting, live, intents);
            }
        });
    });
    ui.add_space(widgets::GAP - ui.spacing().item_spacing.y);
}

fn exits(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    let is_exit = |offer: &&Offer| {
        matches!(
            offer.answer,
            Answer::Fight(_) | Answer::Command { .. } | Answer::Correct(Correction::Withdraw(_) | Correction::Turn(_))
        )
    };
    for offer in prompt.also.iter().filter(is_exit) {
        intents.answer_when(ui.button(&offer.label).clicked(), offer.answer);
    }
    ui.separator();
    intents.when(ui.button("Earlier battles").clicked(), Intent::ListBattles);
}

fn unattended(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    ui.label("The computer has both sides.");
    intents.answer_when(primary(ui, "Play one move").clicked(), Answer::ComputerMove);
    for offer in
        prompt.also.iter().filter(|offer| matches!(offer.answer, Answer::Command { .. } | Answer::Fight(Way::Resolve)))
    {
        intents.answer_when(wide(ui, &offer.label).clicked(), offer.answer);
    }
}

fn choices(ui: &mut Ui, fighting: &Fighting, prompt: &Prompt, live: &Live, intents: &mut Intents) {
    // Pointing at an enemy means fire where a unit could do either, so close combat needs a button.
    let own = || live.plans.iter().filter(|plan| Some(plan.unit) == live.selected);
    let could_fire =
        |target| fighting.battle.venue() == Venue::Board && own().any(|plan| plan.aim == Aim::Fire(target));
    for plan in own().filter(|plan| matches!(plan.aim, Aim::Attack(target) if could_fire(target))) {
        let label = plan.choices.last().map(|&choice| fighting.choice_offer(choice).label).unwrap_or_default();
        intents.when(wide(ui, &format!("{label} instead of firing")).clicked(), step(&plan.choices));
    }
    if let Some(unit) = live.selected.filter(|_| fighting.unit_in_hand().is_none()) {
        let next = match (fighting.battle.venue(), fighting.state.turn) {
            (Venue::Table, _) => "now pick its target",
            (Venue::Board, 0) => "now pick a lit place",
            (Venue::Board, _) => "now pick a lit square or enemy",
        };
        ui.label(bold(format!("{}: {next}.", fighting.battle.engagement.unit(unit).name)));
    }
    let is_pointed = |offer: &&Offer| {
        matches!(offer.answer, Answer::Choice(Choice::Unit(_)))
            && !matches!(fighting.state.phase, Phase::Replace { .. })
    };
    let deploy = prompt.also.iter().filter(|offer| offer.answer == Answer::ComputerDeploy);
    buttons(ui, &deploy.chain(prompt.options.iter().filter(|offer| !is_pointed(offer))).collect::<Vec<_>>(), intents);
}

/// The first is the usual answer.
pub fn buttons(ui: &mut Ui, offers: &[&Offer], intents: &mut Intents) {
    for (index, offer) in offers.iter().enumerate() {
        let button = if index == 0 { primary(ui, &offer.label) } else { wide(ui, &offer.label) };
        intents.answer_when(button.clicked(), offer.answer);
    }
}

fn suggestion(ui: &mut Ui, fighting: &Fighting, live: &mut Live, intents: &mut Intents) {
    if live.suggestion.is_empty() {
        if link(ui, "Suggest a move").clicked() {
            live.suggestion = fighting.suggestion();
            live.selected = live
                .plans
                .iter()
                .find(|plan| plan.choices == live.suggestion)
                .map(|plan| plan.unit)
                .or(fighting.unit_in_hand());
        }
        return;
    }
    let labels: Vec<String> = live.suggestion.iter().map(|&choice| fighting.choice_offer(choice).label).collect();
    let advice = format!("Suggested: {}.", joined(&labels, "·"));
    split(
        ui,
        |ui| intents.when(ui.button("Do it").clicked(), step(&live.suggestion)),
        |ui| drop(ui.vertical(|ui| muted(ui, advice))),
    );
}
