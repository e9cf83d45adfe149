//! Both sides' rosters: who is left, who is engaged, and how near each side is to breaking.

use egui::{Ui, vec2};

use super::live::Pointed;
use super::plain;
use crate::engine::army::{Banner, Unit};
use crate::engine::battle::{Correction, Engagement, Remains, Tableau, Toll, UnitIx};
use crate::engine::board::Rect;
use crate::engine::game::Role;
use crate::engine::play::Answer;
use crate::engine::rules::{Arm, RuleSet};
use crate::engine::text::joined;
use crate::engine::view::Fighting;
use crate::present::draw::battle_map::Lights;
use crate::present::draw::{Paint, Pips, Typeface, symbols};
use crate::present::prose::unit_name;
use crate::window::canvas::{paint_in, picture};
use crate::window::focus::{Call, invite};
use crate::window::intent::Intents;
use crate::window::shortcuts;
use crate::window::theme::{BODY, CAPTION, SUBHEADING, palette, rgb, side_ink};
use crate::window::widgets::{self, serif, split, surface};

const ROW: f32 = 26.0;
/// A card's heading, losses and margins.
const FURNITURE: f32 = 124.0;

/// A unit on one line: symbol, name, a note if there is room, and strength.
pub struct UnitRow<'a> {
    pub unit: &'a Unit,
    pub banner: &'a Banner,
    pub remains: Remains,
    pub note: &'a str,
}

impl UnitRow<'_> {
    pub fn paint(&self, ui: &Ui, rect: egui::Rect) {
        let palette = palette(ui);
        let unit = self.unit;
        let is_present = self.remains.is_present(unit.is_general());
        let (colour, ink) = if is_present {
            (palette.legible(self.banner.colour), palette.ink)
        } else {
            (palette.muted, palette.muted)
        };
        paint_in(ui, rect, |drawing, rect| {
            let pips = Pips { left: self.remains.strength, full: unit.full };
            let line = rect.at(0.0, 0.5);
            let name = Typeface::Sans.style(BODY, ink);
            let small = Typeface::Sans.style(BODY, palette.muted).flush_right();
            drawing.rule(0.0, rect.width, 0.5, 1.0, palette.panel.mix(palette.rule, 0.55));
            symbols::arm(drawing, unit.arm, Rect::around(line.offset(16.0, 0.5), 23.0, 14.0), colour);
            pips.draw(drawing, line.offset(rect.width - 3.0 - pips.width(11.0) / 2.0, 0.5), 11.0, colour);
            let right = rect.width - 9.0 - pips.width(11.0);
            let name_end = (36.0 + name.width(&unit.name)).min(right);
            drawing.fitted_text(line.offset(36.0, 5.5), &unit.name, name, right - 36.0);
            let note = self.remains.fate.map_or(self.note, |fate| fate.name());
            if right - name_end > small.width(note).min(110.0) * 0.8 + 8.0 {
                drawing.fitted_text(line.offset(right, 5.5), note, small, right - name_end - 8.0);
            }
            if !is_present {
                drawing.rule(35.0, name_end, line.y + 1.0, 1.0, palette.muted);
            }
        });
    }
}

pub struct Rosters<'a> {
    pub engagement: &'a Engagement,
    pub rules: &'a RuleSet,
    pub tableau: &'a Tableau,
    pub lights: Lights,
    /// For each unit, what is special about it just now; or nothing at all.
    pub conditions: &'a [String],
    /// The battle, if its units may be corrected by hand.
    pub editor: Option<&'a Fighting>,
    /// Where units are picked by letter, those that can be just now.
    pub letters: Option<Vec<(UnitIx, char)>>,
    /// Those that the player has marked as within the computer's reach.
    pub in_reach: Vec<UnitIx>,
}

impl<'a> Rosters<'a> {
    /// With nothing lit, and nothing to correct.
    pub fn plain(engagement: &'a Engagement, rules: &'a RuleSet, tableau: &'a Tableau) -> Self {
        Self {
            engagement,
            rules,
            tableau,
            lights: Lights::default(),
            conditions: &[],
            editor: None,
            letters: None,
            in_reach: Vec::new(),
        }
    }

    /// The battle, if the rosters are all that is kept of it. They are then large, with boxes to cross off.
    fn plain_battle(&self) -> Option<&'a Fighting> {
        self.editor.filter(|fighting| !fighting.battle.keeps_sequence())
    }

    /// What the longer roster needs.
    pub fn height(&self) -> f32 {
        FURNITURE
            + ROW
                * Role::BOTH.map(|side| self.engagement.forces[side].units.len()).into_iter().fold(0, usize::max) as f32
    }

    /// The defender above the attacker, as on the board.
    pub fn stacked(&self, ui: &mut Ui, intents: &mut Intents) -> Option<Pointed> {
        let room = ui.available_height() - widgets::GAP;
        if room < 2.0 * (FURNITURE + 3.0 * ROW) {
            return self.scrolling_together(ui, intents);
        }
        let row = (room - 2.0 * FURNITURE).max(1.0) / self.engagement.unit_count() as f32;
        let needs = |side: Role| FURNITURE + row * self.engagement.forces[side].units.len() as f32;
        let share = (needs(Role::Attacker) / (needs(Role::Attacker) + needs(Role::Defender))).clamp(0.3, 0.7);
        let mut pointed = None;
        widgets::bottom_row(ui, "attacker", room * share, |ui| pointed = self.card(ui, Role::Attacker, intents));
        self.card(ui, Role::Defender, intents).or(pointed)
    }

    /// Where height is short, two lists that each scroll would show nothing.
    fn scrolling_together(&self, ui: &mut Ui, intents: &mut Intents) -> Option<Pointed> {
        let mut pointed = None;
        widgets::scrolling(ui, "both rosters", |ui| {
            for side in [Role::Defender, Role::Attacker] {
                let height = FURNITURE + ROW * self.engagement.forces[side].units.len() as f32;
                let shown = ui.allocate_ui(vec2(ui.available_width(), height), |ui| self.card(ui, side, intents));
                pointed = pointed.or(shown.inner);
            }
        });
        pointed
    }

    pub fn abreast(&self, ui: &mut Ui, intents: &mut Intents) -> Option<Pointed> {
        let mut pointed = None;
        widgets::left_half(ui, "attacker", |ui| pointed = self.card(ui, Role::Attacker, intents));
        self.card(ui, Role::Defender, intents).or(pointed)
    }

    fn card(&self, ui: &mut Ui, side: Role, intents: &mut Intents) -> Option<Pointed> {
        let force = &self.engagement.forces[side];
        let mut pointed = None;
        widgets::tall_card(ui, Some(force.banner.colour), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let colour = side_ink(ui, force.banner.colour);
            split(
                ui,
                |ui| widgets::token(ui, &force.banner, Arm::General, 24.0),
                |ui| {
                    let room = ui.available_width()
                        / Typeface::Serif.style(SUBHEADING, force.banner.colour).width(&force.name);
                    widgets::line(
                        ui,
                        serif(&force.name, (SUBHEADING * room).clamp(CAPTION, SUBHEADING).floor()).color(colour),
                    );
                },
            );
            let doing = if side == Role::Attacker { "attacking" } else { "defending" };
            let doing = if force.name == force.banner.name {
                doing.to_owned()
            } else {
                format!("{} · {doing}", force.banner.name)
            };
            widgets::line(ui, egui::RichText::new(doing).weak());
            ui.add_space(5.0);
            let room = (ui.available_height() - 42.0).max(ROW);
            let (least, most) = if self.plain_battle().is_some() { (ROW + 4.0, plain::LARGE_ROW) } else { (20.0, ROW) };
            ui.spacing_mut().interact_size.y = (room / force.units.len() as f32).floor().clamp(least, most);
            ui.allocate_ui(vec2(ui.available_width(), room), |ui| {
                widgets::scrolling(ui, side.id(), |ui| {
                    self.engagement.side(side).for_each(|unit| pointed = self.row(ui, unit, intents).or(pointed))
                });
            });
            self.losses(ui, side);
        });
        pointed
    }

    fn row(&self, ui: &mut Ui, unit: UnitIx, intents: &mut Intents) -> Option<Pointed> {
        let engagement = self.engagement;
        let lights = &self.lights;
        let data = engagement.unit(unit);
        let name = unit_name(engagement, unit);
        let is_fighting = self.tableau.fight.is_some_and(|units| units.attacker == unit || units.defender == unit);
        let foes = self
            .tableau
            .engaged
            .iter()
            .filter_map(|&(one, two)| (one == unit).then_some(two).or((two == unit).then_some(one)));
        let foes: Vec<&str> = foes.map(|foe| engagement.unit(foe).name.as_str()).collect();
        // A row must not light up with its counter while the enemy has yet to learn which counter that is.
        let is_veiled = self.tableau.guise(engagement, unit).is_some();
        let condition = self.conditions.get(unit.index()).map_or("", String::as_str);
        let note = match foes.as_slice() {
            _ if self.in_reach.contains(&unit) => "in reach".to_owned(),
            [] if !condition.is_empty() => condition.to_owned(),
            _ if !condition.is_empty() => format!("engaged, {condition}"),
            _ if self.tableau.remains[unit.index()].is_shaken => "shaken".to_owned(),
            [] if lights.spent.contains(&unit) && self.editor.is_some() => "has fought".to_owned(),
            [] => data.distinctions().to_lowercase(),
            _ if ui.available_width() < 330.0 => "engaged".to_owned(),
            foes => format!("engaged: {}", joined(foes, "and")),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut is_typed = false;
            if let Some(letters) = &self.letters {
                let (place, _) = ui.allocate_exact_size(
                    vec2(shortcuts::KEY_CAP - 2.0, ui.spacing().interact_size.y),
                    egui::Sense::hover(),
                );
                is_typed = letters.iter().any(|&(own, letter)| own == unit && shortcuts::show(ui, letter, place));
            }
            let boxes = self.plain_battle().map_or(0.0, |fighting| plain::width_of_boxes(fighting, unit));
            let width = (ui.available_width() - boxes - if self.editor.is_some() { 30.0 } else { 0.0 }).max(50.0);
            let (rect, response) = surface(
                ui,
                vec2(width, ui.spacing().interact_size.y),
                &format!("{name} in the roster"),
                is_fighting || lights.selected == Some(unit) || self.in_reach.contains(&unit),
            );
            let call = match lights.targets.contains(&unit) && !is_veiled {
                true => Some(Call::Aim),
                false => (lights.selected.is_none() && lights.ready.contains(&unit)).then_some(Call::Piece),
            };
            // A unit that is on the board is reached by its counter.
            invite(&response, call.filter(|_| self.tableau.places[unit.index()].is_none()));
            if call.is_some() && (self.plain_battle().is_none() || call == Some(Call::Aim)) {
                ui.painter().rect_filled(
                    egui::Rect::from_min_size(rect.min + vec2(0.0, 3.0), vec2(3.0, rect.height() - 5.0)),
                    1,
                    rgb(palette(ui).gold),
                );
            }
            let banner = &engagement.forces[engagement.side_of(unit)].banner;
            match self.plain_battle() {
                Some(fighting) => {
                    plain::name(ui, rect, fighting, unit, &note);
                    plain::boxes(ui, fighting, unit, banner.colour, intents);
                }
                None => UnitRow { unit: data, banner, remains: self.tableau.remains[unit.index()], note: &note }
                    .paint(ui, rect),
            }
            if let Some(fighting) = self.editor {
                ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.min(ROW);
                ui.spacing_mut().button_padding = vec2(7.0, 0.0);
                let menu = ui.menu_button("…", |ui| {
                    let area = egui::ScrollArea::vertical().max_height(480.0);
                    widgets::scrolling_in(area, ui, |ui| corrections(ui, fighting, unit, intents));
                });
                menu.response.accessible_name(format!("Correct {name}")).on_hover_text("Correct by hand");
            }
            let about = [
                format!("{} {}", data.grade_names(), data.type_name().to_lowercase()),
                data.formation.clone(),
                data.particulars(self.rules),
                note,
            ];
            let about: Vec<&str> = about.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
            ((response.on_hover_text(about.join("\n")).clicked() || is_typed) && !is_veiled)
                .then_some(Pointed::Unit(unit))
        })
        .inner
    }

    fn losses(&self, ui: &mut Ui, side: Role) {
        let palette = palette(ui);
        let force = &self.engagement.forces[side];
        let Toll { lost, limit, in_units, exhausted_at } =
            self.engagement.toll(self.rules, &self.tableau.remains, side);
        let (limit, figures) = match exhausted_at {
            _ if self.rules.is_stand_in => (force.strength().0.max(1), format!("{lost} of {}", force.strength())),
            Some(point) if lost < point => (limit, format!("{lost} · exhausted at {point}")),
            _ => (limit, format!("{lost} · beaten at {limit}")),
        };
        picture(ui, ui.available_width(), 41.0, |drawing, rect| {
            drawing.text(
                rect.at(0.0, 0.5),
                if in_units { "Units out" } else { "Losses" },
                Typeface::Bold.style(BODY, palette.ink),
            );
            drawing.text(rect.at(1.0, 0.5), figures, Typeface::Sans.style(BODY, palette.ink).flush_right());
            let boxes = limit.clamp(1, 30);
            let lost_fill = palette.side_fill(force.banner.colour);
            let pitch = (rect.width + 2.0) / boxes as f32;
            for index in 0..boxes {
                let fill = if index * limit < lost * boxes { lost_fill } else { palette.paper };
                drawing.rect(
                    Rect::new(index as f32 * pitch + 0.5, 28.5, pitch - 3.0, 11.0),
                    Paint::fill(fill).edged(1.0, palette.rule),
                );
            }
        });
    }
}

fn corrections(ui: &mut Ui, fighting: &Fighting, unit: UnitIx, intents: &mut Intents) {
    widgets::eyebrow(ui, "Correct by hand");
    for (_, label, remains) in fighting.possible_remains(unit) {
        let is_so = remains == fighting.state[unit].remains;
        let clicked = ui.selectable_label(is_so, crate::engine::text::capitalised(&label)).clicked();
        intents.answer_when(clicked && !is_so, Answer::Correct(Correction::Remains { unit, remains }));
    }
    ui.separator();
    for offer in fighting.rearrangements(unit) {
        let change = offer.label.strip_prefix(&format!("{}: ", fighting.name(unit))).unwrap_or(&offer.label);
        intents.answer_when(ui.button(crate::engine::text::capitalised(change)).clicked(), offer.answer);
    }
}
