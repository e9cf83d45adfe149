//! An army's formations and units, a row for each.

use egui::{DragValue, Ui, vec2};

use crate::app::editor::{ArmyDraft, UnitSlot};
use crate::engine::army::{Army, Figures, Unit, sample_line};
use crate::engine::fault::Result;
use crate::engine::rules::{Points, RuleSet, Stat, Strength};
use crate::engine::text::{capitalised, tidy};
use crate::window::theme::SUBHEADING;
use crate::window::widgets::{self, card, cell, entered, menu_choice, muted, small_link, text_field};

const ROW: f32 = 28.0;

#[derive(Default)]
pub struct List {
    /// The unit whose particulars are showing.
    open: Option<UnitSlot>,
    /// The formation being recruited for, and the line so far.
    line: (usize, String),
    /// The heading of a column that the player is adding.
    heading: String,
    is_costed: bool,
}

/// What would move the rows is done once they have all been drawn.
enum RowChange {
    Recruit(usize, String),
    Copy(UnitSlot),
    Remove(UnitSlot),
    Transfer(UnitSlot, UnitSlot),
    AddFormation,
    Disband(usize),
}

impl List {
    pub fn show(&mut self, ui: &mut Ui, draft: &mut ArmyDraft) -> Result<()> {
        self.is_costed = draft.army.points(&draft.rules.set).is_some();
        let mut change = None;
        let mut done = Ok(());
        widgets::scrolling(ui, "units", |ui| {
            for formation in 0..draft.army.formations.len() {
                let shown =
                    ui.push_id(formation, |ui| card(ui, None, |ui| self.formation(ui, draft, formation, &mut change)));
                done = done.clone().and(shown.inner);
            }
            change = ui.button("Add a formation").clicked().then_some(RowChange::AddFormation).or(change.take());
        });
        let Some(change) = change else { return done };
        self.open = None;
        match change {
            RowChange::Recruit(formation, line) => draft.recruit(formation, &line).map(|()| self.line.1.clear())?,
            RowChange::Copy(post) => draft.copy(post)?,
            RowChange::Remove(post) => _ = draft.remove(post),
            RowChange::Transfer(from, to) => self.open = Some(draft.transfer(from, to)),
            RowChange::AddFormation => draft.add_formation(),
            RowChange::Disband(formation) => _ = draft.army.formations.remove(formation),
        }
        done
    }

    fn formation(
        &mut self,
        ui: &mut Ui,
        draft: &mut ArmyDraft,
        index: usize,
        change: &mut Option<RowChange>,
    ) -> Result<()> {
        let rules = draft.rules.set.clone();
        let about = format!("Formation {}", index + 1);
        let mut done = Ok(());
        let formation = &mut draft.army.formations[index];
        let summary = Army::of("", formation.units.clone()).summary(&rules);
        let right = |ui: &mut Ui| {
            *change =
                small_link(ui, "Disband", &about).clicked().then_some(RowChange::Disband(index)).or(change.take());
            muted(ui, summary);
        };
        widgets::split(ui, right, |ui| {
            let field =
                egui::TextEdit::singleline(&mut formation.name).hint_text("In no formation").frame(egui::Frame::NONE);
            ui.add(
                field
                    .font(crate::window::theme::font(crate::present::draw::Typeface::Serif, SUBHEADING))
                    .desired_width(f32::INFINITY),
            )
            .accessible_name(&about);
        });
        for unit in 0..formation.units.len() {
            let post = UnitSlot { formation: index, unit };
            let is_open = self.open == Some(post);
            let room = egui::Rect::from_min_size(ui.cursor().min, vec2(1.0, ROW));
            // Rows near the edge are drawn too, so that the keyboard can reach them.
            if !is_open && !ui.is_rect_visible(room.expand(300.0)) {
                ui.allocate_space(room.size());
                continue;
            }
            done = done.and(ui.push_id(unit, |ui| ui.horizontal(|ui| self.row(ui, draft, post)).inner).inner);
            if is_open {
                done = done.and(ui.indent(unit, |ui| particulars(ui, draft, post, &mut self.heading, change)).inner);
            }
        }
        let mut line = if self.line.0 == index { self.line.1.clone() } else { String::new() };
        ui.horizontal(|ui| {
            let menu = ui.menu_button("Add a unit", |ui| {
                for kind in rules.types.iter().filter(|kind| ui.button(&kind.name).clicked()) {
                    *change =
                        Some(RowChange::Recruit(index, format!("{}: {}", kind.name.replace([',', '+'], " "), kind.id)));
                }
            });
            menu.response.accessible_name(format!("{about}: add a unit"));
            let hint = format!("Or type some, then Enter: {}", sample_line(&rules));
            let field = text_field(ui, &format!("{about}: type units"), &hint, &mut line, ui.available_width());
            if entered(&field) {
                *change = Some(RowChange::Recruit(index, line));
                field.request_focus();
            } else if field.changed() {
                self.line = (index, line);
            }
        });
        done
    }

    fn row(&mut self, ui: &mut Ui, draft: &mut ArmyDraft, post: UnitSlot) -> Result<()> {
        let rules = draft.rules.set.clone();
        let Unit { name, mut kind, mut quality, mut full, .. } = draft.unit(post).clone();
        let points = draft.unit(post).points(&rules);
        let room = ui.available_width() - 128.0;
        // In a narrow window the points are under More.
        let is_costed = self.is_costed && room > 480.0;
        let room = room - if is_costed { 62.0 } else { 0.0 };
        let about = |what: &str| format!("{name}: {what}");
        ui.spacing_mut().item_spacing.x = 5.0;
        // The lists keep room for their words, and the name makes do with the rest.
        let grade = if rules.qualities.len() > 1 { (room * 0.24).max(88.0) } else { 0.0 };
        let type_room = (room * 0.34).max(104.0);
        let widths = [(room - grade - type_room).max(40.0), type_room, grade];
        cell(ui, widths[0], |ui| {
            let field = egui::TextEdit::singleline(&mut draft.unit(post).name)
                .desired_width(f32::INFINITY)
                .margin(vec2(7.0, 4.0));
            ui.add(field).accessible_name(about("name"));
        });
        let types: Vec<_> = rules.types.iter().map(|kind| (kind.id.clone(), kind.name.clone())).collect();
        let is_retyped = cell(ui, widths[1], |ui| menu_choice(ui, &about("type"), &mut kind, &types));
        let qualities: Vec<_> =
            rules.qualities.iter().map(|grade| (grade.id.clone(), capitalised(&grade.name))).collect();
        let is_regraded = cell(ui, widths[2], |ui| {
            qualities.len() > 1 && menu_choice(ui, &about("quality"), &mut quality, &qualities)
        });
        let least = u32::from(!draft.unit(post).is_general());
        let is_resized = cell(ui, 56.0, |ui| {
            let figure =
                DragValue::new(&mut full.0).range(least..=Strength::MOST.0).clamp_existing_to_range(false).speed(0.05);
            ui.add(figure).accessible_name(about("strength")).on_hover_text(capitalised(rules.measure.name())).changed()
        });
        if is_costed {
            cell(ui, 57.0, |ui| muted(ui, points.map(|points| format!("{points} pts")).unwrap_or_default()));
        }
        let is_open = self.open == Some(post);
        let particulars = [draft.unit(post).grade_names(), draft.unit(post).particulars(&rules)].join("\n");
        if small_link(ui, if is_open { "Less" } else { "More" }, &name).on_hover_text(particulars.trim()).clicked() {
            self.open = (!is_open).then_some(post);
        }
        match () {
            _ if is_retyped => draft.set_type(post, &kind),
            _ if is_regraded => draft.set_quality(post, &quality),
            _ if is_resized => draft.set_strength(post, full),
            _ => Ok(()),
        }
    }
}

fn particulars(
    ui: &mut Ui,
    draft: &mut ArmyDraft,
    post: UnitSlot,
    new_heading: &mut String,
    change: &mut Option<RowChange>,
) -> Result<()> {
    let rules = draft.rules.set.clone();
    let mut done = Ok(());
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for grade in &rules.traits {
            let mut has_it = draft.unit(post).traits.contains(&grade.id);
            if ui.checkbox(&mut has_it, capitalised(&grade.name)).changed() {
                done = draft.set_trait(post, &grade.id, has_it);
            }
        }
        done = done.clone().and(figures(ui, draft, post, &rules));
    });
    notes(ui, draft, post, new_heading);
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let to = |unit| RowChange::Transfer(post, UnitSlot { unit, ..post });
        let buttons = [
            ("Move up", to(post.unit.saturating_sub(1))),
            ("Move down", to(post.unit + 1)),
            ("Copy", RowChange::Copy(post)),
            ("Remove", RowChange::Remove(post)),
        ];
        *change = buttons
            .into_iter()
            .filter(|(label, _)| ui.button(*label).clicked())
            .last()
            .map(|(_, change)| change)
            .or(change.take());
        let name = |name: &String| if name.is_empty() { "In no formation".to_owned() } else { name.clone() };
        let (mut formation, all): (_, Vec<_>) =
            (post.formation, draft.army.formations.iter().map(|one| name(&one.name)).enumerate().collect());
        if all.len() > 1 && cell(ui, 190.0, |ui| menu_choice(ui, "Its formation", &mut formation, &all)) {
            *change = Some(RowChange::Transfer(post, UnitSlot { formation, unit: usize::MAX }));
        }
    });
    done
}

/// A field for each of the army's own columns, so that one made for one unit is there for them all.
fn notes(ui: &mut Ui, draft: &mut ArmyDraft, post: UnitSlot, new_heading: &mut String) {
    let mut headings: Vec<String> = draft.army.note_headings().into_iter().cloned().collect();
    headings.retain(|heading| heading != "Notes");
    headings.push("Notes".to_owned());
    let notes = &mut draft.unit(post).notes;
    for heading in &headings {
        let place = notes.iter().position(|(own, _)| own == heading);
        let mut text = place.map(|place| notes[place].1.clone()).unwrap_or_default();
        let row = ui.horizontal(|ui| {
            cell(ui, 110.0, |ui| widgets::line(ui, heading));
            text_field(ui, &format!("Note: {heading}"), "", &mut text, ui.available_width()).changed()
        });
        match place {
            _ if !row.inner => {}
            Some(place) => notes[place].1 = text,
            None => notes.push((heading.clone(), text)),
        }
    }
    ui.horizontal(|ui| {
        let width = ui.available_width().min(400.0) - 150.0;
        let field = text_field(ui, "A new column’s heading", "Such as Morale, or Special rules", new_heading, width);
        let heading = tidy(new_heading);
        let is_new = !heading.is_empty() && !headings.contains(&heading);
        if (ui.add_enabled(is_new, egui::Button::new("Add a column")).clicked() || entered(&field)) && is_new {
            notes.push((heading, String::new()));
            new_heading.clear();
        }
    });
}

fn figures(ui: &mut Ui, draft: &mut ArmyDraft, post: UnitSlot, rules: &RuleSet) -> Result<()> {
    let unit = draft.unit(post).clone();
    let mut done = Ok(());
    let bases = rules
        .find_type(&unit.kind)
        .and_then(|kind| rules.unit_type(kind).hits_per_base)
        .map(|hits| unit.full.0.div_ceil(hits.into()) as u8);
    for stat in Stat::ALL {
        let Some(mut figure) = unit.stat(stat, rules).or(bases.filter(|_| stat == Stat::Bases)) else { continue };
        let field =
            DragValue::new(&mut figure).range(stat.bounds()).speed(0.05).prefix(format!("{} ", capitalised(stat.id())));
        if ui.add(field).accessible_name(capitalised(stat.id())).changed() {
            done = draft.set_stat(post, stat, figure);
        }
    }
    let mut has_own_cost = unit.cost.is_some();
    if ui.checkbox(&mut has_own_cost, "Its own points").changed() {
        draft.unit(post).cost = has_own_cost.then(|| unit.points(rules).unwrap_or_default());
    }
    if let Some(cost) = &mut draft.unit(post).cost {
        super::details::points_field(ui, "Its cost in points", cost);
        return done;
    }
    let mut extra = f64::from(unit.extra);
    let field = DragValue::new(&mut extra)
        .range(-999.0..=999.0)
        .speed(0.1)
        .min_decimals(0)
        .max_decimals(2)
        .prefix("Extra points ");
    if Figures::ids(rules).contains(&"extra") && ui.add(field).accessible_name("Extra points").changed() {
        draft.unit(post).extra = Points::from(extra);
    }
    done
}
