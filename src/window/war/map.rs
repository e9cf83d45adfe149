//! The campaign map: click a formation and then a place, or drag it there.

use egui::{CursorIcon, Sense, Ui};

use super::StepCache;
use super::cache::MapErrand;
use crate::app::session::Session;
use crate::engine::board::{Rect, Terrain};
use crate::engine::campaign::{Due, FormationId, Holder, MapDesign, Order, PlaceId, Rank};
use crate::engine::dice::Seed;
use crate::engine::play::Answer;
use crate::engine::text::joined;
use crate::engine::view::View;
use crate::present::draw::Drawing;
use crate::present::draw::war::{Highlight, MapLayout};
use crate::window::canvas::{Canvas, MOST_BUTTONS, fingerprint};
use crate::window::focus::{self, Call};
use crate::window::intent::{Intent, Intents};
use crate::window::theme::palette;
use crate::window::widgets::{beside_map, bold, muted};

/// The seed tells one campaign's battlefields from another's.
pub fn paint_map(ui: &Ui, canvas: &Canvas, layout: &dyn MapLayout, view: &View, seed: Seed, highlight: &Highlight) {
    let palette = palette(ui);
    // The battlefields are drawn only on maps that have few.
    let grounds = &view.grounds()[..view.grounds().len().min(MOST_BUTTONS)];
    let map = (view.design_text(), seed.0, view.rules().board(), grounds, layout.size().x.to_bits());
    let content = fingerprint((map, view.scene().holdings()));
    let layer = |draw: &dyn Fn(&mut Drawing)| layout.layer(draw);
    canvas.paint_backdrop(ui, content, || layer(&|drawing| layout.ground(drawing, palette)));
    canvas.paint(&layer(&|drawing| layout.lit(drawing, highlight, palette)));
    canvas.paint_kept(ui, "fixtures", content, || layer(&|drawing| layout.fixtures(drawing, palette)));
    let forces: Vec<_> = view.formations().map(|(_, one)| (one.status, one.side, one.has_troops())).collect();
    let clashes: Vec<_> = view.unfought().map(|(index, clash)| (index, clash.place, &clash.columns)).collect();
    let operations = fingerprint((
        content,
        forces,
        clashes,
        &view.owners,
        &view.depots,
        &view.sieges,
        &view.relations,
        &view.fog,
        &view.sealed,
        view.viewer() == crate::engine::campaign::Viewer::Umpire,
    ));
    if let Some((scene, layout)) = layout.operations() {
        canvas.paint_kept(ui, "supply", operations, || layer(&|drawing| scene.supply_lines(drawing, layout, palette)));
        canvas.paint(&layer(&|drawing| scene.route(drawing, layout, highlight, palette)));
    }
    let scale = canvas.rounded_scale();
    let counters: Vec<_> = layout.counters().iter().map(|(_, rect)| [rect.left, rect.top].map(f32::to_bits)).collect();
    let garrisons: Vec<_> = view.garrisons().map(|(garrison, place)| (garrison.strength(), place)).collect();
    let in_the_way = (counters, garrisons, &view.owners[..], view.battles, view.battle_due());
    canvas.paint_kept(ui, "names", (operations, in_the_way, scale.to_bits()), || {
        layer(&|drawing| layout.names(drawing, Some(scale), palette))
    });
    canvas.paint(&layer(&|drawing| layout.pieces(drawing, highlight, palette)));
    if let Some((scene, layout)) = layout.operations() {
        let alarms = (operations, view.turn, view.clash_in_hand());
        canvas.paint_kept(ui, "alarms", alarms, || layer(&|drawing| scene.alarms(drawing, layout, palette)));
    }
}

pub fn show(ui: &mut Ui, session: &Session, cache: &mut StepCache, intents: &mut Intents) {
    let view = session.view();
    let Some(layout) = view.scene().layout(ui.available_rect_before_wrap().aspect_ratio()) else { return };
    let (canvas, ground) = Canvas::zoomable(ui, "Campaign map", &layout.blank());
    for (index, note) in layout.notes().into_iter().enumerate() {
        canvas.spot(ui, index, note.rect, &note.title, Sense::hover()).on_hover_ui(|ui| {
            ui.label(bold(&note.title));
            ui.label(&note.text);
        });
    }
    let Some(map) = view.design().map() else {
        return paint_map(ui, &canvas, &*layout, view, session.seed(), &Highlight::default());
    };
    let moves: Vec<(FormationId, PlaceId)> = cache.orders.iter().filter_map(|order| order.movement()).collect();
    let target = |order: &Order| if let Order::Attack(place) = *order { Some(place) } else { None };
    let scouts = if let Some(MapErrand::Scouts(side)) = cache.errand { Some(side) } else { None };
    let targets: Vec<PlaceId> = match scouts {
        Some(side) => view.situation().scouting_grounds(side),
        None => cache.orders.iter().filter_map(target).collect(),
    };
    let mut attacked = None;
    let is_heading = cache.errand == Some(MapErrand::StandingOrders);
    let mut send = |formation, to| {
        let order =
            if is_heading { Order::Head { formation, to: Some(to) } } else { view.order_to_move(formation, to) };
        intents.answer(Answer::Order(order))
    };
    let mut route = None;
    let places = layout.places();
    let is_button = canvas.buttons_among(ui, places.len());
    for &(id, rect) in &places {
        let is_offered =
            targets.contains(&id) || moves.iter().any(|&(mover, to)| to == id && Some(mover) == cache.selected);
        if !is_offered && !is_button(rect) {
            continue;
        }
        let response = canvas.spot(ui, id, rect, &map.place(id).name, focus::sense(is_offered.then_some(Call::Aim)));
        if let Some(formation) = cache.selected.filter(|_| response.clicked()) {
            send(formation, id);
        }
        attacked = attacked.or(response.clicked().then_some(id));
        let way = response.hovered().then(|| super::marching::preview(view, cache, id)).flatten();
        beside_map(&response, |ui| {
            describe_place(ui, view, map, id);
            way.iter().for_each(|(_, cost)| drop(ui.label(bold(cost))));
        });
        route = way.or(route);
    }
    let mut carried = None;
    let mut refusal = None;
    let is_throw = matches!(view.due(), Due::Throw { .. });
    for (id, rect) in layout.counters() {
        let formation = &view[id];
        let can_move = moves.iter().any(|&(mover, _)| mover == id);
        let call = can_move.then_some(Call::Piece);
        let response = canvas.spot(ui, id, rect, &view.named(id).name, focus::sense(call));
        focus::invite(&response, call.filter(|_| !is_throw));
        let has_manoeuvres = || !view.situation().manoeuvres(id).is_empty();
        let under_pointer = || {
            let at = canvas.pointer(ui)?;
            let near = places.iter().filter(|(_, rect)| rect.grown(24.0).contains(at));
            near.min_by_key(|(_, rect)| (rect.centre() - at).length() as u32)
                .map(|&(id, _)| id)
                .or(layout.province_at(at))
        };
        match (cache.selected, formation.place()) {
            _ if response.dragged() => {
                (cache.selected, carried) =
                    (Some(id), canvas.pointer(ui).map(|at| (id, Rect::around(at, rect.width, rect.height))))
            }
            (_, from) if response.drag_stopped() => {
                under_pointer().filter(|&to| Some(to) != from).into_iter().for_each(|to| send(id, to))
            }
            _ if !response.clicked() => {}
            (_, place) if scouts.is_some() => attacked = place,
            (Some(mover), Some(place)) if mover != id && (is_heading || moves.contains(&(mover, place))) => {
                send(mover, place)
            }
            _ if can_move || has_manoeuvres() => (cache.selected, cache.errand) = (Some(id), None),
            (Some(mover), Some(place)) => send(mover, place),
            _ => refusal = Some(view.why_halted(id)),
        }
        let response = if can_move { response.on_hover_cursor(CursorIcon::Grab) } else { response };
        let aim = if response.dragged() { under_pointer() } else { formation.place().filter(|_| response.hovered()) };
        let way = aim.and_then(|place| super::marching::preview(view, cache, place));
        beside_map(&response, |ui| {
            super::armies::formation_summary(ui, view, id);
            way.iter().for_each(|(_, cost)| drop(ui.label(bold(cost))));
        });
        route = way.or(route);
    }
    let province = canvas.pointer(ui).filter(|_| ground.clicked()).and_then(|at| layout.province_at(at));
    cache.selected.zip(province).filter(|march| moves.contains(march)).into_iter().for_each(|(id, to)| send(id, to));
    if let Some(place) = attacked.or(province).filter(|_| !targets.is_empty()) {
        intents.answer(Answer::Order(scouts.map_or(Order::Attack(place), |side| Order::Scout { side, to: place })));
    }
    intents.0.extend(refusal.map(Intent::refuse));
    let is_retreat = matches!(view.due(), Due::Retreat { .. });
    if !is_retreat && (ground.clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape))) {
        (cache.selected, cache.errand) = (None, None);
    }
    let highlight = Highlight {
        movable: moves.iter().map(|&(id, _)| id).filter(|_| !is_throw).collect(),
        targets: moves
            .iter()
            .filter(|&&(id, _)| Some(id) == cache.selected)
            .map(|&(_, to)| to)
            .chain(targets)
            .collect(),
        selected: cache.selected,
        route: route.map(|(places, _)| places).unwrap_or_default(),
    };
    paint_map(ui, &canvas, &*layout, view, session.seed(), &highlight);
    if let Some((id, rect)) = carried {
        let mut drawing = layout.blank();
        view.scene().marker(&mut drawing, id, rect, &Highlight::default(), palette(ui));
        canvas.paint(&drawing);
    }
}

fn describe_place(ui: &mut Ui, view: &View, map: &MapDesign, id: PlaceId) {
    let place = map.place(id);
    ui.label(bold(if map.squares.is_some() && place.is_named() {
        format!("{}, {}", place.name, place.id)
    } else {
        place.name.clone()
    }));
    if let Some((rank, owner)) = place.rank.zip(view.owner(id)) {
        ui.label(format!(
            "{}, held by {}.",
            if rank == Rank::Capital { "A capital" } else { "A town" },
            view[owner].name
        ));
    }
    if let Some(owner) = view.owner(id).filter(|_| place.rank.is_none()) {
        ui.label(format!("Held by {}.", view[owner].name));
    }
    Some(view.tally_line(Holder::Place(id)))
        .filter(|line| !line.is_empty())
        .into_iter()
        .for_each(|line| drop(ui.label(line)));
    for (_, garrison) in view.formations().filter(|(_, one)| one.is_garrison() && one.place() == Some(id)) {
        ui.label(format!("Garrison: {} of {} SP.", garrison.strength(), garrison.full_strength()));
    }
    view.depot_at(id).into_iter().for_each(|side| drop(ui.label(format!("A depot of {}.", view[side].name))));
    if view.siege_of(id).is_some() {
        ui.label(format!("Besieged for {}.", crate::engine::text::spelt(view.turns_besieged(id), "turn")));
    } else if map.contact.sieges && place.rank.is_some() {
        ui.label(if place.has_walls { "It has walls." } else { "It has no walls." });
    }
    for ghost in view
        .scene()
        .layout(1.5)
        .iter()
        .filter(|_| view.situation().has_fog())
        .flat_map(|layout| view.scene().ghosts(&**layout))
    {
        if ghost.place == id {
            ui.label(ghost.story);
        }
    }
    if matches!(view.viewer(), crate::engine::campaign::Viewer::Side(side) if !view.situation().sees(side, id)) {
        ui.label("It is out of your sight.");
    }
    if let Some(ground) = view.grounds().get(id.index()) {
        let features = Terrain::ALL.into_iter().filter(|&kind| kind != Terrain::Open && ground.areas.contains(&kind));
        let names: Vec<&str> = features.map(Terrain::name).collect();
        muted(
            ui,
            format!(
                "Its battlefield: {}.",
                if names.is_empty() { Terrain::Open.name().to_owned() } else { joined(&names, "and") }
            ),
        );
    }
}
