//! The player's terrain box: how many of each piece he owns, and for an open table their sizes.

use egui::{DragValue, Ui};

use crate::engine::board::{RealSize, RealUnit, Terrain};
use crate::engine::terrain::{TerrainBox, TerrainPiece};
use crate::engine::text::capitalised;
use crate::window::widgets::{link, muted, small_link, split};

/// A width and a depth to change.
pub fn size_fields(ui: &mut Ui, about: &str, size: RealSize) -> RealSize {
    let mut spans = size.spans();
    ui.horizontal(|ui| {
        for ((name, after), span) in [("width", "by"), ("depth", size.unit.id())].into_iter().zip(&mut spans) {
            let field = DragValue::new(span)
                .range(1.0..=900.0)
                .speed(0.05)
                .custom_formatter(|span, _| format!("{}", (span * 10.0).round() / 10.0));
            ui.add(field.update_while_editing(false)).accessible_name(format!("{about}: {name}"));
            muted(ui, after);
        }
    });
    RealSize::new(spans, size.unit)
}

/// `unit` is that of an open table's tape. Returns whether anything changed.
pub fn terrain_box(ui: &mut Ui, owned: &mut TerrainBox, unit: Option<RealUnit>) -> bool {
    let before = owned.clone();
    let note =
        if unit.is_some() { "Rivers and roads are in lengths of about a foot." } else { "A piece fills one area." };
    muted(ui, format!("Tick what you are short of, and say how many you own. {note}"));
    for piece in TerrainPiece::all() {
        let name = capitalised(piece.name()) + "s";
        let mut is_limited = owned.counts.contains_key(&piece);
        let mut count = owned.counts.get(&piece).copied().unwrap_or(0);
        let figure = |ui: &mut Ui| {
            let field = DragValue::new(&mut count).range(0..=999).speed(0.05);
            ui.add_enabled(before.counts.contains_key(&piece), field).accessible_name(format!("{name} owned"));
        };
        split(ui, figure, |ui| drop(ui.checkbox(&mut is_limited, &name)));
        owned.counts.remove(&piece);
        owned.counts.extend(is_limited.then_some((piece, count)));
        if let TerrainPiece::Of(terrain) = piece {
            let mut within = 0..if is_limited { count } else { 0 };
            owned.sizes.retain(|own| own.0 != terrain || within.next().is_some());
            if let Some(unit) = unit.filter(|_| is_limited && piece.has_a_size()) {
                sizes(ui, owned, (terrain, within.len()), unit);
            }
        }
    }
    ui.checkbox(&mut owned.joins, "My pieces fit together")
        .on_hover_text("Hills may then make ridges, and woods forests");
    *owned != before
}

/// `unmeasured` is how many of them have no size yet.
fn sizes(ui: &mut Ui, owned: &mut TerrainBox, (terrain, unmeasured): (Terrain, usize), unit: RealUnit) {
    let mut removed = None;
    let own = owned.sizes.iter_mut().enumerate().filter(|(_, own)| own.0 == terrain);
    for (number, (index, (_, size))) in own.enumerate() {
        let about = format!("{} {}", capitalised(terrain.name()), number + 1);
        let remove = |ui: &mut Ui| removed = small_link(ui, "Remove", &about).clicked().then_some(index).or(removed);
        ui.push_id(&about, |ui| split(ui, remove, |ui| *size = size_fields(ui, &about, *size)));
    }
    removed.into_iter().for_each(|index| _ = owned.sizes.remove(index));
    if unmeasured > 0 && link(ui, &format!("Give the size of one {}", terrain.name())).clicked() {
        let spans = if unit == RealUnit::Inches { [12.0, 8.0] } else { [30.0, 20.0] };
        owned.sizes.push((terrain, RealSize::new(spans, unit)));
    }
}
