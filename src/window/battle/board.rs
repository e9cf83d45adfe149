//! The board, with every area and counter a named button.

use egui::Ui;

use super::live::Pointed;
use crate::engine::battle::{Engagement, Fact, Tableau, UnitIx};
use crate::engine::rules::RuleSet;
use crate::engine::text::capitalised;
use crate::present::draw::battle_map::{BattleLayout, Lights};
use crate::present::prose::unit_name;
use crate::window::canvas::Canvas;
use crate::window::focus::{self, Call};
use crate::window::theme::palette;
use crate::window::widgets::{beside_map, bold, muted};

pub fn show(
    ui: &mut Ui,
    engagement: &Engagement,
    rules: &RuleSet,
    tableau: &Tableau,
    lights: &Lights,
) -> Option<Pointed> {
    let palette = palette(ui);
    let layout = BattleLayout::new(engagement, rules, ui.available_rect_before_wrap().aspect_ratio());
    let (canvas, _) = Canvas::zoomable(ui, "Battlefield", &layout.blank());
    let mut counters = layout.counters(tableau);
    let mut pointed = None;
    for area in layout.areas() {
        let name = capitalised(&engagement.area_name(&layout.board, area));
        let owner = &engagement.forces[layout.half(area)].banner.name;
        let label = if engagement.is_in_sectors() || !layout.board.is_field(area) {
            format!("{name} of {owner}")
        } else {
            format!("{} {name}", capitalised(layout.board.id.noun()))
        };
        let call = lights.areas.contains(&area).then_some(Call::Aim);
        let response = canvas.spot(ui, area, layout.area(area), &label, focus::sense(call));
        focus::invite(&response, call);
        pointed = response.clicked().then_some(Pointed::Area(area)).or(pointed);
        beside_map(&response, |ui| _ = ui.label(format!("{name}: {}", engagement.ground.describe(area))));
    }
    let label = |unit: UnitIx| match tableau.guise(engagement, unit).zip(tableau.places[unit.index()]) {
        Some((guise, area)) => format!("{} counter in {}", guise.name(), layout.board.name(area)),
        None => format!("Counter of {}", unit_name(engagement, unit)),
    };
    let mut carried = None;
    for &(unit, rect) in &counters {
        let call = lights.ready.contains(&unit).then_some(Call::Piece);
        let call = call.or(lights.targets.contains(&unit).then_some(Call::Aim));
        let response = canvas.spot(ui, unit, rect, &label(unit), focus::sense(call));
        focus::invite(&response, call);
        match canvas.pointer(ui) {
            Some(at) if response.dragged() => {
                carried = Some((unit, at));
                pointed = Some(Pointed::Lifted(unit));
            }
            Some(at) if response.drag_stopped() => {
                let target = counters.iter().find(|(_, other)| other.contains(at)).map(|&(target, _)| target);
                pointed = layout
                    .areas()
                    .rfind(|&area| layout.area(area).contains(at))
                    .map(|area| Pointed::Carried(unit, target, area));
            }
            _ if response.clicked() => pointed = Some(Pointed::Unit(unit)),
            _ => {}
        }
        beside_map(&response, |ui| {
            let data = engagement.unit(unit);
            if tableau.guise(engagement, unit).is_some() || engagement.is_blank(unit) {
                return drop(ui.label(label(unit)));
            }
            ui.label(bold(&data.name));
            [data.formation.clone(), data.particulars(rules)]
                .into_iter()
                .filter(|line| !line.is_empty())
                .for_each(|line| drop(muted(ui, line)));
            if !data.is_general() {
                muted(ui, format!("{} {}", data.grade_names(), data.type_name().to_lowercase()));
                ui.label(format!("{} of {}", tableau.remains[unit.index()].strength, rules.measure.of(data.full)));
            }
        });
    }
    if let Some((unit, at)) = carried {
        counters.sort_by_key(|&(other, _)| other == unit);
        counters
            .last_mut()
            .into_iter()
            .for_each(|(_, rect)| *rect = crate::engine::board::Rect::around(at, rect.width, rect.height));
    }
    paint_ground(ui, &canvas, &layout, engagement, rules);
    canvas.paint(&layout.pieces(&counters, tableau, lights, palette));
    pointed
}

/// A battle as it will be set up. Nothing in it can be pointed at.
pub fn preview(ui: &Ui, engagement: &Engagement, rules: &RuleSet) {
    let rect = ui.available_rect_before_wrap();
    let layout = BattleLayout::new(engagement, rules, rect.aspect_ratio());
    let canvas = Canvas::fitted(ui, "single preview", rect, &layout.blank());
    paint_ground(ui, &canvas, &layout, engagement, rules);
    let tableau = Tableau::after(engagement, &[Fact::SetUp]);
    canvas.paint(&layout.pieces(&layout.counters(&tableau), &tableau, &Lights::default(), palette(ui)));
}

fn paint_ground(ui: &Ui, canvas: &Canvas, layout: &BattleLayout, engagement: &Engagement, rules: &RuleSet) {
    let banners = crate::engine::game::Pair::each(|side| &engagement.forces[side].banner);
    canvas.paint_kept(
        ui,
        "ground",
        (&engagement.ground, &engagement.name, &rules.name, banners, layout.blank().width.to_bits()),
        || layout.ground(palette(ui)),
    );
}
