//! What belongs to a whole army: its name, rules, colour and flag, and what can be done with it.

use egui::Ui;

use crate::app::editor::ArmyDraft;
use crate::app::printing::Printable;
use crate::engine::army::{Army, Banner, Colour, Flag, Pattern, SpecialRule, sample_line};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::Pair;
use crate::engine::rules::{Arm, Points};
use crate::engine::text::capitalised;
use crate::present::draw::symbols;
use crate::storage::files::Rules;
use crate::window::canvas::picture;
use crate::window::chooser::FilePurpose;
use crate::window::command::ScreenCommand;
use crate::window::home::Preferences;
use crate::window::intent::{Intent, Intents};
use crate::window::theme::palette;
use crate::window::widgets::{self, colour_choice, eyebrow, menu_choice, muted, text_field, wide};

pub fn show(
    ui: &mut Ui,
    draft: &mut ArmyDraft,
    rule_sets: &[(String, String)],
    preferences: &Preferences,
    intents: &mut Intents,
) -> Result<()> {
    eyebrow(ui, "The army");
    text_field(ui, "The army’s name", "Its name", &mut draft.army.name, ui.available_width());
    let rules = crate::window::rule_options::choose(ui, "The army’s rules", &draft.rules, rule_sets);
    colours(ui, &mut draft.army);
    limit(ui, draft);
    let mut drawn = Ok(());
    if draft.rules.set.army.random.is_some() {
        eyebrow(ui, "Leave it to chance");
        let name = &draft.rules.set.name;
        let mut preferred = preferences.clone();
        let owned = preferred.figures.entry(name.clone()).or_default();
        let hint = format!("The figures that I own, if that limits it: {}", sample_line(&draft.rules.set));
        let is_typed = widgets::text_box(ui, "The figures that I own", &hint, owned, 2).changed();
        if wide(ui, "Draw a random army").clicked() {
            drawn = draft.draw_at_random(Seed::fresh(), owned);
        }
        intents.when(is_typed, Intent::Prefer(preferred));
    }
    eyebrow(ui, "Use it");
    ui.add_enabled_ui(draft.army.units().next().is_some(), |ui| {
        if widgets::primary(ui, ScreenCommand::Print.label()).clicked() || ScreenCommand::Print.is_pressed(ui) {
            intents.push(Intent::Print(Box::new(Printable::of_army(&draft.army, draft.rules.set.clone())), None));
        }
        ui.columns(2, |columns| {
            if wide(&mut columns[0], "Fight with it").clicked() {
                intents.push(Intent::FightWith(Box::new(draft.clone())));
            }
            if wide(&mut columns[1], "Export CSV…").clicked() {
                intents.push(Intent::Choose(FilePurpose::SaveArmy(Box::new(draft.clone()))));
            }
        });
    });
    muted(ui, "Each change is saved in your library.");
    roster_columns(ui, draft);
    special_rules(ui, &mut draft.army.special_rules);
    rules.map_or(drawn, |rules: Result<Rules>| rules.map(|rules| draft.change_rules(rules)))
}

pub fn points_field(ui: &mut Ui, about: &str, points: &mut Points) {
    let mut number = f64::from(*points);
    let field = egui::DragValue::new(&mut number)
        .range(0.0..=1e6)
        .speed(0.5)
        .custom_formatter(|number, _| Points::from(number).to_string());
    if ui.add(field.clamp_existing_to_range(false)).accessible_name(about).changed() {
        *points = number.into();
    }
}

fn limit(ui: &mut Ui, draft: &mut ArmyDraft) {
    let Some(spent) = draft.army.points(&draft.rules.set) else { return };
    ui.horizontal(|ui| {
        let mut has_limit = draft.army.limit.is_some();
        if ui.checkbox(&mut has_limit, "A limit of points").changed() {
            draft.army.limit = has_limit.then_some(draft.rules.set.army.points.unwrap_or(spent));
        }
        if let Some(limit) = &mut draft.army.limit {
            points_field(ui, "The most that it may cost", limit);
        }
    });
}

fn roster_columns(ui: &mut Ui, draft: &mut ArmyDraft) {
    let headings: Vec<String> =
        draft.army.note_headings().into_iter().filter(|heading| *heading != "Type").cloned().collect();
    if headings.is_empty() {
        return;
    }
    eyebrow(ui, "Columns on its roster");
    let mut is_chosen = draft.army.columns.is_some();
    if widgets::choice(
        ui,
        "Columns on its roster",
        &mut is_chosen,
        &[(false, "Those that fit"), (true, "I will choose")],
    ) {
        draft.army.columns = is_chosen.then(Vec::new);
    }
    for heading in headings.iter().filter(|_| is_chosen) {
        let mut is_column = draft.army.columns.iter().flatten().any(|column| column == heading);
        if ui.checkbox(&mut is_column, heading).accessible_name(format!("Column: {heading}")).changed() {
            draft.set_column(heading, is_column);
        }
    }
    muted(ui, "The rest are printed under each unit.");
}

fn special_rules(ui: &mut Ui, rules: &mut Vec<SpecialRule>) {
    eyebrow(ui, "Special rules");
    let mut removed = None;
    for (index, rule) in rules.iter_mut().enumerate() {
        let about = format!("Special rule {}", index + 1);
        let remove =
            |ui: &mut Ui| removed = widgets::small_link(ui, "Remove", &about).clicked().then_some(index).or(removed);
        widgets::split(ui, remove, |ui| _ = text_field(ui, &about, "Its name", &mut rule.name, ui.available_width()));
        widgets::text_box(ui, &format!("{about}: its text"), "What it does", &mut rule.text, 2);
    }
    if let Some(index) = removed {
        rules.remove(index);
    }
    if wide(ui, "Add a special rule").on_hover_text("Its text is printed once, at the end of the roster").clicked() {
        rules.push(SpecialRule::default());
    }
}

fn colours(ui: &mut Ui, army: &mut Army) {
    eyebrow(ui, "Colours");
    let banner = Banner::of(Pair::new(army, &Army::default())).attacker;
    let mut colour = army.colour.unwrap_or(banner.colour);
    ui.horizontal(|ui| {
        widgets::token(ui, &banner, Arm::Foot, 28.0);
        if colour_choice(ui, "The counters’ colour", &mut colour) {
            army.colour = Some(colour);
        }
        ui.label("Its counters");
    });
    flag_choice(ui, "Flag", &mut army.flag, colour);
}

/// `colour` is the field of a flag that is new.
pub fn flag_choice(ui: &mut Ui, about: &str, flag: &mut Option<Flag>, colour: Colour) {
    let edge = palette(ui).ink;
    let mut pattern = flag.map(|flag| flag.pattern);
    let patterns = Pattern::ALL.map(|pattern| (Some(pattern), capitalised(pattern.id())));
    let patterns: Vec<_> = [(None, "No flag".to_owned())].into_iter().chain(patterns).collect();
    ui.horizontal(|ui| {
        if let Some(flag) = flag {
            picture(ui, 38.0, 26.0, |drawing, rect| symbols::colours(drawing, *flag, rect, edge));
            for (index, colour) in flag.colours.iter_mut().take(flag.pattern.colours()).enumerate() {
                colour_choice(ui, &format!("{about}: colour {}", index + 1), colour);
            }
        }
        if menu_choice(ui, about, &mut pattern, &patterns) {
            let colours = flag.map_or([colour, Colour::WHITE, Colour::hex(0xA8322A)], |flag| flag.colours);
            *flag = pattern.map(|pattern| Flag { pattern, colours });
        }
    });
}
