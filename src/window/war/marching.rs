//! The orders of a side's part, for the formation that is picked, and the list of battles that wait.

use egui::Ui;

use super::StepCache;
use super::cache::MapErrand;
use crate::engine::campaign::{Due, FormationId, FormationKind, Order, PlaceId};
use crate::engine::play::Answer;
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::present::prompts::{Offer, Prompt};
use crate::window::focus::{Call, invite};
use crate::window::intent::Intents;
use crate::window::widgets::{bold, link, menu_choice, muted, wide};

/// Beyond so many places within reach, only those with names or enemies have buttons.
const MOST_PLACES: usize = 10;

fn order_of(offer: &Offer) -> Option<Order> {
    if let Answer::Order(order) = offer.answer { Some(order) } else { None }
}

/// The way that a click on a place would send the picked formation, and what it costs.
pub fn preview(view: &View, cache: &StepCache, to: PlaceId) -> Option<(Vec<PlaceId>, String)> {
    let now = view.situation();
    let formation = cache.selected?;
    let is_heading = cache.errand == Some(MapErrand::StandingOrders);
    let way = match is_heading {
        true => now.long_way(formation, to)?,
        false => cache.orders.contains(&Order::March { formation, to }).then(|| now.route(formation, to))?,
    };
    let cost = way.last()?.cost;
    let words = match now.allowance(formation) {
        Some(allowance) if is_heading => format!("It costs {cost} in all, at {allowance} a turn."),
        Some(allowance) if cost > allowance => format!("It costs {cost}, but one step can always be taken."),
        Some(allowance) => format!("It costs {cost} of {allowance}."),
        None if is_heading => format!("{} marches away.", way.len()),
        None => return None,
    };
    Some(([way[0].from].into_iter().chain(way.iter().map(|leg| leg.to)).collect(), words))
}

/// The picked formation's moves are buttons too, for those who would rather not point at the map.
pub fn orders(ui: &mut Ui, view: &View, cache: &mut StepCache, intents: &mut Intents) {
    match cache.selected {
        Some(formation) => {
            let state = view.marching_state(formation);
            if !state.is_empty() {
                ui.label(bold(format!("{}: {}", view[formation].name, state.join(", "))));
            }
            moves(ui, view, cache, formation, intents);
            manoeuvres(ui, view, cache, formation, intents);
        }
        None if cache.orders.iter().any(|order| order.movement().is_some()) => {
            muted(ui, "Click a counter with a gold edge, then a place. Or drag it, or press Tab.");
        }
        None => {}
    }
    if let Some(side) = view.due().orderer().filter(|&side| view.situation().is_taking_orders(side)) {
        view.sealed_orders(side).into_iter().for_each(|order| drop(ui.label(bold(order))));
        if cache.errand == Some(MapErrand::Scouts(side)) {
            muted(ui, "Click a lit place. The scouts will see it and its neighbours.");
        } else if view.situation().has_scouts_left(side) && link(ui, "Send scouts…").clicked() {
            (cache.errand, cache.selected) = (Some(MapErrand::Scouts(side)), None);
        }
    }
    let is_the_sides = |offer: &&Offer| {
        matches!(order_of(offer), Some(Order::Assault { .. } | Order::Halt | Order::Seal(_) | Order::Unseal(_)))
    };
    for offer in cache.prompt.options.iter().filter(is_the_sides) {
        intents.answer_when(wide(ui, &offer.label).clicked(), offer.answer);
    }
}

fn moves(ui: &mut Ui, view: &View, cache: &StepCache, formation: FormationId, intents: &mut Intents) {
    let Some(map) = view.design().map() else { return };
    let own = |offer: &Offer| order_of(offer)?.movement().filter(|&(id, _)| id == formation).map(|(_, to)| to);
    let mut offers: Vec<(&Offer, PlaceId)> =
        cache.prompt.options.iter().filter_map(|offer| Some((offer, own(offer)?))).collect();
    if offers.len() > MOST_PLACES && map.squares.is_some() {
        offers.retain(|&(_, to)| map.place(to).is_named() || view.is_attack(formation, to));
    }
    ui.horizontal_wrapped(|ui| {
        for (offer, to) in offers {
            let verb = if view.is_attack(formation, to) { "Attack" } else { "To" };
            let button =
                egui::Button::new(format!("{verb} {}", map.place(to).name)).wrap_mode(egui::TextWrapMode::Extend);
            let response = ui.add(button).on_hover_text(&offer.label);
            invite(&response, Some(Call::Aim));
            intents.answer_when(response.clicked(), offer.answer);
        }
    });
}

fn manoeuvres(ui: &mut Ui, view: &View, cache: &mut StepCache, formation: FormationId, intents: &mut Intents) {
    let is_own = |offer: &&Offer| order_of(offer).is_some_and(|order| order.formation(view) == Some(formation));
    let is_plain = |offer: &&Offer| {
        matches!(order_of(offer), Some(Order::Force(_) | Order::Depot(_) | Order::Hold(_) | Order::Head { .. }))
    };
    let (plain, changes): (Vec<&Offer>, Vec<&Offer>) = cache.prompt.also.iter().filter(is_own).partition(is_plain);
    for offer in plain {
        intents.answer_when(link(ui, &offer.label).clicked(), offer.answer);
    }
    if cache.errand == Some(MapErrand::StandingOrders) {
        muted(ui, "Click any place. It will make for there turn after turn, and never attack unbidden.");
    } else if view[formation].kind == FormationKind::Army && matches!(view.due(), Due::March { .. }) {
        cache.errand =
            link(ui, "Give standing orders…").clicked().then_some(MapErrand::StandingOrders).or(cache.errand);
    }
    if !changes.is_empty() {
        let labels = changes.iter().map(|offer| (Some(offer.answer), offer.label.clone()));
        let options: Vec<_> = [(
            None,
            if view.situation().has_fog() { "Dummies and other orders…" } else { "Split, merge or garrison…" }
                .to_owned(),
        )]
        .into_iter()
        .chain(labels)
        .collect();
        let mut chosen = None;
        menu_choice(ui, "Reorganise", &mut chosen, &options);
        chosen.into_iter().for_each(|answer| intents.answer(answer));
    }
}

/// A button for each battle that waits, with who is in it.
pub fn waiting_battles(ui: &mut Ui, cache: &StepCache, intents: &mut Intents) {
    for battle in &cache.waiting {
        let answer = Answer::Order(Order::Battle(battle.listed));
        let Some(offer) = cache.prompt.options.iter().find(|offer| offer.answer == answer) else { continue };
        intents.answer_when(wide(ui, &offer.label).clicked(), answer);
        let [attacker, defender] = [&battle.engagement.forces.attacker, &battle.engagement.forces.defender]
            .map(|force| format!("{} ({} SP)", force.title, force.strength()));
        muted(ui, capitalised(&format!("{attacker} against {defender}.")));
    }
    intents.when(link(ui, "Paste a result…").clicked(), crate::window::intent::Show::Inbox);
}

pub fn set_aside(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    if let Some(offer) = prompt.also.iter().find(|offer| offer.answer == Answer::Order(Order::Later)) {
        intents.answer_when(link(ui, &offer.label).clicked(), offer.answer);
    }
}
