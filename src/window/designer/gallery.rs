//! What a new campaign is to be, and six countries to pick from.

use egui::{DragValue, Slider, Ui, vec2};

use crate::app::countries::{NewCountry, ON_A_SHEET, candidates};
use crate::app::editor::{CampaignShape, MapKind, Names, Recipe};
use crate::engine::country::Nature;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::storage::files::Source;
use crate::window::background::Background;
use crate::window::canvas::Canvas;
use crate::window::theme::{HEADING, palette};
use crate::window::widgets::{self, labelled, menu_choice, muted, serif};

/// Returns whether anything changed.
pub fn nature_controls(ui: &mut Ui, nature: &mut Nature) -> bool {
    let before = *nature;
    let seas = [
        (None, "As it falls"),
        (Some(0), "None: inland"),
        (Some(18), "A little: a coast"),
        (Some(34), "A third: a coast"),
        (Some(48), "Half: a peninsula"),
        (Some(60), "Most: an island"),
    ];
    labelled(ui, "Sea", |ui| {
        widgets::cell(ui, 180.0, |ui| {
            menu_choice(ui, "Sea", &mut nature.sea, &seas.map(|(sea, name)| (sea, name.to_owned())))
        });
    });
    for (label, amount) in [("Mountains", &mut nature.mountains), ("Woods", &mut nature.woods)] {
        labelled(ui, label, |ui| {
            drop(ui.add(Slider::new(amount, 0..=100).step_by(10.0).show_value(false)).accessible_name(label))
        });
    }
    *nature != before
}

/// The kind and size of a map, and its sides. Returns whether anything changed.
pub fn size_controls(ui: &mut Ui, recipe: &mut Recipe) -> bool {
    let before = *recipe;
    let kinds = match recipe.shape {
        CampaignShape::Country => &MapKind::ALL[..],
        CampaignShape::Blank => &MapKind::ALL[1..],
        _ => &[],
    };
    let kinds: Vec<_> = kinds.iter().map(|&kind| (kind, kind.name().to_owned())).collect();
    if !kinds.is_empty() {
        labelled(ui, "Played as", |ui| {
            _ = widgets::cell(ui, 140.0, |ui| menu_choice(ui, "Played as", &mut recipe.kind, &kinds))
        });
    }
    let mut figure = |label: &str, figure: &mut usize, range| {
        let field = DragValue::new(figure).range(range).speed(0.06);
        labelled(ui, label, |ui| drop(ui.add_sized([58.0, 26.0], field).accessible_name(label)));
    };
    figure("Sides", &mut recipe.sides, Recipe::SIDES);
    let is_country = recipe.shape == CampaignShape::Country;
    if recipe.kind != before.kind || is_country && recipe.sides != before.sides {
        *recipe = Recipe {
            nature: recipe.nature,
            is_contest: recipe.is_contest && recipe.kind.tiling().is_none(),
            ..Recipe::of(recipe.shape, Some(recipe.kind), recipe.sides, recipe.seed)
        };
    }
    if !recipe.shape.is_map() {
        return *recipe != before;
    }
    let spans = recipe.spans();
    if is_country && recipe.kind.tiling().is_none() {
        let mut places = recipe.towns();
        figure(
            if recipe.kind == MapKind::Provinces { "Provinces" } else { "Places" },
            &mut places,
            recipe.place_counts(),
        );
        recipe.places = Some(places).filter(|&places| places != recipe.towns()).or(recipe.places);
    } else {
        figure("Across", &mut recipe.columns, spans.clone());
        figure("Down", &mut recipe.rows, spans);
    }
    if recipe.kind.tiling().is_none() {
        ui.checkbox(&mut recipe.is_contest, "A contest, with no marches")
            .on_hover_text("Pick a place, dice two armies, fight, and colour it in");
    }
    *recipe != before
}

#[derive(Default)]
pub struct CountryGallery {
    work: Option<Background<Vec<NewCountry>>>,
    sheet: Option<Result<Vec<NewCountry>>>,
    /// What the sheet is of, or is being made of.
    shown: Option<(Recipe, bool)>,
}

pub enum GalleryChoice {
    Picked(Source),
    Left,
}

impl CountryGallery {
    pub fn show(&mut self, ui: &mut Ui, recipe: &mut Recipe, names: &Names) -> Option<GalleryChoice> {
        let mut choice = None;
        widgets::left_column(ui, "countries", 310.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                if widgets::primary(ui, "Throw another six").clicked() {
                    recipe.seed = Seed::fresh();
                }
                widgets::scrolling(ui, "countries", |ui| {
                    size_controls(ui, recipe);
                    nature_controls(ui, &mut recipe.nature);
                    muted(ui, "Click the one that you like. You can change anything in it afterwards.");
                });
            });
        });
        let back = |ui: &mut Ui| choice = ui.button("All designs").clicked().then_some(GalleryChoice::Left);
        widgets::split(ui, back, |ui| drop(widgets::line(ui, serif("Pick a country", HEADING))));
        self.follow(ui, *recipe, names);
        match &self.sheet {
            Some(Ok(sheet)) => thumbnails(ui, sheet).map(GalleryChoice::Picked).or(choice),
            Some(Err(fault)) => (widgets::empty(ui, "That cannot be made", &fault.to_string()), choice).1,
            None => (widgets::empty(ui, "Surveying…", "Six countries are on their way."), choice).1,
        }
    }

    /// One sheet is made at a time, so dragging a slider does not pile them up.
    fn follow(&mut self, ui: &Ui, recipe: Recipe, names: &Names) {
        if let Some(sheet) = self.work.as_ref().and_then(Background::latest) {
            self.sheet = Some(sheet);
            self.work = None;
        }
        let palette = *palette(ui);
        let wanted = Some((recipe, palette.is_dark));
        if self.work.is_none() && self.shown != wanted {
            self.shown = wanted;
            let names = names.clone();
            self.work = Some(Background::start(ui.ctx(), move |_, _| candidates(recipe, &names, Some(0.5), &palette)));
        }
    }
}

fn thumbnails(ui: &mut Ui, sheet: &[NewCountry]) -> Option<Source> {
    let mut picked = None;
    let room = ui.available_size();
    let across = if (room.x / 3.0).min(room.y / 2.0 * 1.5) > (room.x / 2.0).min(room.y / 3.0 * 1.5) { 3 } else { 2 };
    let height = (room.y / (ON_A_SHEET / across) as f32 - 36.0).min(room.x / across as f32 / 1.45);
    ui.spacing_mut().item_spacing.x = 0.0;
    for (row, candidates) in sheet.chunks(across).enumerate() {
        ui.columns(across, |columns| {
            for (column, (ui, candidate)) in columns.iter_mut().zip(candidates).enumerate() {
                let slot = across * row + column;
                let label = format!("Country {} of the six", slot + 1);
                let (rect, response) = widgets::surface(ui, vec2(ui.available_width(), height), &label, false);
                let canvas = Canvas::fitted(ui, ("country", slot), rect.shrink(4.0), &candidate.picture);
                canvas.paint_backdrop(ui, candidate.number, || candidate.picture.clone());
                ui.vertical_centered(|ui| widgets::line(ui, &candidate.name));
                if response.clicked() {
                    picked = Some(candidate.design.clone());
                }
            }
        });
    }
    picked
}
