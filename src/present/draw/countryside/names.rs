//! The names of countries, seas, rivers and ranges.

use super::{Countryside, USUAL_WIDTH, sea_lane};
use crate::engine::army::Colour;
use crate::engine::board::Rect;
use crate::engine::campaign::{Cover, Label};
use crate::present::draw::lettering::Lettering;
use crate::present::draw::room::Room;
use crate::present::draw::{Drawing, Palette, Shape, Text, Typeface};

impl Countryside<'_> {
    /// Knows where the lines, woods and mountains are, and keeps off what is `taken`.
    pub fn lettering(&self, taken: Room) -> Lettering {
        let scenery = self.scenery;
        let mut lettering = Lettering::new(self.sheet.grown(-2.0), taken);
        for feature in [&scenery.lands, &scenery.lakes, &scenery.rivers, &scenery.roads].into_iter().flatten() {
            lettering.lines.take_line(&self.spots(&feature.line), 3.0);
        }
        for range in scenery.ranges.iter().filter(|_| self.grid.is_none()) {
            lettering.lines.take_line(&self.spots(&range.line), 44.0 * self.grain());
        }
        if let Some(cover) = self.cover() {
            let cell = self.cell_of(&cover);
            let dense = cover
                .numbers_where(|own| matches!(own, Cover::Forest | Cover::Marsh | Cover::Mountains | Cover::Peaks));
            lettering
                .lines
                .extend(dense.into_iter().map(|index| Rect::around(self.spot(cover.middle(index)), cell.x, cell.y)));
        }
        lettering
    }

    /// The design's labels where it wants them. Capitals are for countries, and are spaced out; the rest is italic.
    /// `size` is how large the lettering is now.
    pub fn labels(&self, size: f32, colour_of: impl Fn(&str) -> Option<Colour>, palette: &Palette) -> Vec<Text> {
        let scale = if self.scenery.engraved { self.sheet.width / USUAL_WIDTH } else { 1.0 };
        let text = |label: &Label| {
            let size = (label.size * scale).max(15.0 * size);
            let colour =
                label.side.as_deref().and_then(&colour_of).map(|colour| palette.wash(palette.legible(colour), 0.78));
            let style = match label.text.chars().any(char::is_lowercase) {
                true => Typeface::Italic.style(size, colour.unwrap_or(sea_lane(palette))).spaced(0.05),
                false => Typeface::Serif.style(size, colour.unwrap_or(palette.wash(palette.muted, 0.85))).spaced(0.3),
            };
            Text {
                at: self.spot(label.at),
                text: label.text.clone(),
                style: style.centred(),
                angle: label.angle.to_radians(),
            }
        };
        self.scenery.labels.iter().filter(|_| !self.scenery.hides_names).map(text).collect()
    }

    /// The room that the labels would like.
    pub fn label_boxes(&self) -> impl Iterator<Item = Rect> {
        self.labels(1.0, |_| None, &Palette::LIGHT).into_iter().map(|label| Shape::Text(label).bounds().grown(3.0))
    }

    pub fn name_rivers_and_ranges(
        &self,
        drawing: &mut Drawing,
        lettering: &mut Lettering,
        size: f32,
        palette: &Palette,
    ) {
        if self.scenery.hides_names {
            return;
        }
        let italic = |colour| Typeface::Italic.style(14.5 * size, colour).centred();
        for river in self.scenery.rivers.iter().filter(|river| !river.name.is_empty()) {
            let style = italic(sea_lane(palette).mix(palette.ink, 0.15));
            lettering.along(drawing, &river.name, &self.course(&river.line), 3.0 + self.breadth(river) / 2.0, style);
        }
        for range in self.scenery.ranges.iter().filter(|range| !range.name.is_empty()) {
            let style = italic(palette.accent.mix(palette.ink, 0.35)).spaced(0.08);
            lettering.along(drawing, &range.name, &self.course(&range.line), 32.0 * self.grain(), style);
        }
    }
}
