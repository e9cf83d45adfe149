//! What the umpire's forms are made of. Each field returns its value, or says what is missing.

use egui::{DragValue, Ui};

use crate::engine::army::{Unit, describe_line, parse_line};
use crate::engine::battle::{BattleResult, Remains};
use crate::engine::campaign::{Formation, FormationId, Holder, PlaceId, Report, SideId, Status, UnitId};
use crate::engine::fault::{Fault, Result};
use crate::engine::rules::Strength;
use crate::engine::view::View;
use crate::window::widgets::{bold, labelled, menu_choice, text_field};

#[derive(Default)]
pub struct UmpireForm {
    pub formation: Option<FormationId>,
    pub place: String,
    /// The files of the player's armies.
    pub library: Option<Vec<std::path::PathBuf>>,
    /// The units of the one that was picked, until the line is edited.
    pub(super) picked: Option<Vec<Unit>>,
    pub(super) other: Option<FormationId>,
    pub(super) unit: Option<UnitId>,
    pub(super) side: Option<SideId>,
    pub(super) ally: Option<Option<SideId>>,
    pub(super) units: Vec<(UnitId, Strength)>,
    pub(super) name: String,
    pub(super) line: String,
    pub(super) number: u32,
    pub(super) value: i32,
    pub(super) holder: Option<Holder>,
    /// Those that could be added.
    pub(super) packs: Option<Vec<crate::storage::files::Pack>>,
    /// The place of a choice in its list.
    pub(super) pick: usize,
    pub(super) chosen: Option<usize>,
    pub(super) rules: Option<(usize, crate::storage::files::Rules)>,
    /// A list that is slow to make.
    pub(super) listed: Option<Vec<(usize, String)>>,
    pub(super) correction: Option<(Report, BattleResult, Vec<Remains>)>,
}

pub(super) fn picked<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    options: impl Iterator<Item = (T, String)>,
) -> Result<T> {
    let options: Vec<_> = options.map(|(option, name)| (Some(option), name)).collect();
    value.take_if(|value| options.iter().all(|(option, _)| *option != Some(*value)));
    ui.label(bold(label));
    menu_choice(ui, &format!("Pick: {label}"), value, &options);
    value.ok_or_else(|| Fault::new(format!("Choose something under “{label}” first.")))
}

pub(super) fn typed(ui: &mut Ui, label: &str, hint: &str, text: &mut String) -> String {
    ui.label(bold(label));
    text_field(ui, &format!("Type: {label}"), hint, text, ui.available_width());
    text.clone()
}

pub(super) fn figure(ui: &mut Ui, label: &str, number: &mut u32, most: u32) -> u32 {
    labelled(ui, label, |ui| {
        _ = ui.add(DragValue::new(number).range(0..=most).speed(0.1)).accessible_name(format!("Figure: {label}"))
    });
    *number
}

pub(super) fn formation(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<FormationId>,
    view: &View,
    suits: impl Fn(&Formation) -> bool,
) -> Result<FormationId> {
    let suited = view.formations().filter(|(_, one)| !matches!(one.status, Status::Merged(_)) && suits(one));
    picked(ui, label, value, suited.map(|(id, _)| (id, crate::engine::text::capitalised(&view.named(id).name))))
}

impl UmpireForm {
    /// Only the formation in hand is kept.
    pub fn cleared(&self) -> Self {
        Self { formation: self.formation, ..Self::default() }
    }

    pub(super) fn with_units(&mut self, ui: &mut Ui, view: &View) -> Result<FormationId> {
        formation(ui, "Formation", &mut self.formation, view, |one| !one.members.is_empty())
    }

    pub(super) fn unit(&mut self, ui: &mut Ui, view: &View) -> Result<UnitId> {
        let members = self.with_units(ui, view).map_or(&[][..], |id| &view[id].members);
        picked(ui, "Unit", &mut self.unit, members.iter().map(|member| (member.id, member.unit.name.clone())))
    }

    /// Typed in a line, or picked from the library.
    pub(super) fn recruits(&mut self, ui: &mut Ui, view: &View) -> Result<Vec<Unit>> {
        let before = self.line.clone();
        let mut file = None;
        if typed(ui, "Units", "Such as: 2 infantry, elite cavalry", &mut self.line) != before {
            self.picked = None;
        }
        let shelved = self.library.iter().flatten().map(|path| (Some(path), crate::storage::files::title_of(path)));
        let armies: Vec<_> = [(None, "Or an army from your library…".to_owned())].into_iter().chain(shelved).collect();
        if armies.len() > 1
            && menu_choice(ui, "From the library", &mut file, &armies)
            && let Some(file) = file
        {
            let army = crate::storage::files::find_army(&file.to_string_lossy(), Some(&view.rule_file()))?.army;
            self.line = describe_line(&army, view.rules());
            self.picked = Some(army.units().cloned().collect());
            self.name = Some(self.name.clone()).filter(|name| !name.is_empty()).unwrap_or(army.name);
        }
        self.picked.clone().map_or_else(|| parse_line(&self.line, view.rules()), Ok)
    }

    pub(super) fn side(&mut self, ui: &mut Ui, view: &View) -> Result<SideId> {
        picked(ui, "Side", &mut self.side, view.sides().map(|side| (side, view[side].name.clone())))
    }

    /// `None` if it is left empty, or there is no map.
    pub(super) fn any_place(&mut self, ui: &mut Ui, view: &View) -> Result<Option<PlaceId>> {
        let map = view
            .design()
            .map()
            .filter(|_| !typed(ui, "Place", "Type it, or click the map", &mut self.place).trim().is_empty());
        map.map(|map| map.find(&self.place)).transpose()
    }

    pub(super) fn place(&mut self, ui: &mut Ui, view: &View) -> Result<PlaceId> {
        self.any_place(ui, view)?.ok_or_else(|| Fault::new("Name a place first, or click it on the map."))
    }
}
