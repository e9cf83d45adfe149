//! A chart's towns and their names. The names are placed afresh as the counters move, so that none is ever covered.

use super::MapLayout;
use super::chart::Chart;
use super::key::garrison_figure;
use crate::engine::army::Colour;
use crate::engine::board::{Rect, Terrain, point};
use crate::engine::campaign::{PlaceId, Rank, SideId};
use crate::engine::dice::Seed;
use crate::present::draw::countryside::{USUAL_WIDTH, tint};
use crate::present::draw::curves::rounded;
use crate::present::draw::lettering::Lettering;
use crate::present::draw::scenery::Pen;
use crate::present::draw::{Drawing, Paint, Palette, Style, Typeface, field};

/// At this scale of screen to sheet, lettering of the usual size is easily read.
const READABLE: f32 = 0.8;

impl Chart<'_> {
    /// How much larger than usual names are at a scale of screen to sheet. They hardly grow as the map is brought closer,
    /// which makes room for the lesser ones.
    fn lettering_at(&self, scale: f32) -> f32 {
        let size = READABLE / scale;
        let largest = 1.9 * (self.size().x / USUAL_WIDTH).max(1.0);
        if size > 1.0 { size.min(largest) } else { libm::powf(size, 0.7) }
    }

    /// What a place's symbol covers.
    fn symbol(&self, id: PlaceId) -> Rect {
        let rank = self.map.place(id).rank;
        let site = self.site(id);
        let side = match rank {
            _ if self.map.scenery.hides_towns => 6.0,
            Some(Rank::Capital) if self.map.scenery.engraved => 29.0 * self.land.grain(),
            Some(Rank::Town) if self.map.scenery.engraved => 13.0 * self.land.grain(),
            None if self.map.scenery.engraved => 9.0 * self.land.grain(),
            _ if self.map.squares.is_some() && self.site_is_large() => site.width * 0.5,
            None if self.map.squares.is_some() => 10.0,
            _ => site.width * 0.96,
        };
        Rect::around(site.centre(), side, side)
    }

    /// What scenery keeps out of, so that a place and its name can be seen.
    pub(super) fn surrounds(&self, id: PlaceId) -> [Rect; 2] {
        let name = self.usual_label(id, self.lettering.min(self.land.grain()).max(1.0));
        [self.symbol(id).grown(2.0), name]
    }

    /// A name as it is written, and its style.
    fn lettered(&self, id: PlaceId, size: f32, ink: Colour) -> (String, Style) {
        let place = self.map.place(id);
        let is_small = self.map.squares.is_some() || self.map.scenery.engraved;
        let size = size * if self.site_is_large() { 1.12 } else { 1.0 };
        let (name, style) = match place.rank {
            Some(Rank::Capital) => (place.name.to_uppercase(), Typeface::Serif.style(16.0 * size, ink).spaced(0.04)),
            Some(Rank::Town) => (
                place.name.clone(),
                Typeface::Serif.style(if self.map.scenery.engraved { 16.0 } else { 18.0 } * size, ink),
            ),
            None => (place.name.clone(), Typeface::Italic.style(if is_small { 15.5 } else { 18.5 } * size, ink)),
        };
        (style.shortened(&name, 240.0 * size), style.centred())
    }

    /// A town's name is on a plaque in its holder's colour, unless the land shows that.
    fn has_plaque(&self, id: PlaceId) -> bool {
        self.map.place(id).rank.is_some() && !(self.map.scenery.engraved && self.map.territory.is_some())
    }

    /// Under a place, or in the foot of a large square.
    fn usual_label(&self, id: PlaceId, size: f32) -> Rect {
        let (name, style) = self.lettered(id, size, Colour::BLACK);
        let margin = if self.has_plaque(id) { point(12.0, 3.0) } else { point(4.0, 0.0) };
        let (width, height) = (style.width(&name) + margin.x * size, style.size * 1.05 + margin.y * size);
        let top = match self.map.squares.is_some() && self.site_is_large() && !self.map.scenery.engraved {
            true => self.site(id).bottom() - height,
            false => self.symbol(id).bottom() + 1.0,
        };
        Rect::new(self.centre(id).x - width / 2.0, top, width, height)
    }

    /// `scale` is that of the screen, or `None` for paper.
    pub(super) fn all_names(&self, drawing: &mut Drawing, scale: Option<f32>, palette: &Palette) {
        let size = scale.map_or(self.lettering, |scale| self.lettering_at(scale));
        let view = self.scene.view;
        let counters: Vec<Rect> = self.counters().into_iter().map(|(_, rect)| rect).collect();
        let marks = self.battle_marks().into_iter().map(|(at, radius, _)| Rect::around(at, 2.0 * radius, 2.0 * radius));
        let symbols = self.named().map(|(id, _)| self.symbol(id)).chain(self.scene.room_of_tags(self));
        let taken = counters.iter().copied().chain(marks).chain(symbols).chain(self.furniture().into_iter().flatten());
        let mut lettering = self.land.lettering(taken.chain(self.coordinate_strips()).collect());
        let name_all = |drawing: &mut Drawing, lettering: &mut Lettering, rank: Option<Rank>| {
            for (id, _) in self.named().filter(|(_, place)| place.rank == rank) {
                self.name(drawing, lettering, id, (size, &counters), palette);
            }
        };
        let colour_of =
            |id: &str| Some(view[SideId::at(self.scene.design.sides.iter().position(|side| side.id == id)?)].colour);
        name_all(drawing, &mut lettering, Some(Rank::Capital));
        if !self.map.has_provinces {
            name_all(drawing, &mut lettering, Some(Rank::Town));
        }
        self.land.labels(size, colour_of, palette).iter().for_each(|label| lettering.near(drawing, label));
        name_all(drawing, &mut lettering, self.map.has_provinces.then_some(Rank::Town));
        if self.map.has_provinces {
            name_all(drawing, &mut lettering, None);
        }
        self.land.name_rivers_and_ranges(drawing, &mut lettering, size, palette);
    }

    /// Where a grid's letters and numbers are.
    fn coordinate_strips(&self) -> Vec<Rect> {
        let Some(grid) = self.land.grid.map(|grid| self.land.rect(grid.area)) else { return Vec::new() };
        let across = [grid.top - 22.0, grid.bottom() + 2.0].map(|top| Rect { top, height: 20.0, ..grid });
        let down = [grid.left - 26.0, grid.right() + 2.0].map(|left| Rect { left, width: 24.0, ..grid });
        [across, down].concat()
    }

    /// With its garrison's strength after it.
    fn name(
        &self,
        drawing: &mut Drawing,
        lettering: &mut Lettering,
        id: PlaceId,
        (size, counters): (f32, &[Rect]),
        palette: &Palette,
    ) {
        let view = self.scene.view;
        let place = self.map.place(id);
        let garrison =
            place.rank.and_then(|_| view.garrisons().find(|&(_, at)| at == id)).map(|(garrison, _)| garrison);
        let is_named = !self.map.scenery.hides_names;
        let symbol = self.symbol(id);
        let on_it = counters.iter().copied().filter(|counter| counter.contains(symbol.centre()));
        let anchor = Rect::holding(on_it.chain([symbol]).flat_map(Rect::corners));
        let room = |size: f32| {
            let name = self.usual_label(id, size);
            let figure = if garrison.is_some() { name.height.max(19.0 * size) } else { 0.0 };
            let extent = point(if is_named { name.width } else { 0.0 } + figure, name.height.max(figure));
            let usual = Rect::new(name.left, name.top, extent.x, extent.y);
            let usual = Some(usual).filter(|_| is_named && !self.map.scenery.engraved);
            let further = |lettering: &mut Lettering| lettering.beside(anchor.grown(extent.y * 0.6), extent, None);
            let rect = lettering.beside(anchor, extent, usual).or_else(|| further(lettering))?;
            Some((rect, figure, size))
        };
        let sizes = [size, size * 0.82].into_iter().filter(|_| is_named || garrison.is_some());
        let Some((rect, figure, size)) = sizes.take(if place.rank.is_some() { 2 } else { 1 }).find_map(room) else {
            return;
        };
        let words = Rect { width: rect.width - figure, ..rect };
        if is_named {
            let ink = self.plate(drawing, id, words, palette);
            let (name, style) = self.lettered(id, size, ink);
            drawing.text(words.centre().offset(0.0, style.size * 0.29), name, style);
        }
        if let Some(garrison) = garrison {
            let middle = rect.at(1.0, 0.5).offset(-figure / 2.0, 0.0);
            garrison_figure(drawing, middle, figure * 0.46, garrison.strength(), view[garrison.side].colour);
        }
    }

    /// Draws what a name is written on, and returns the colour to write it in.
    fn plate(&self, drawing: &mut Drawing, id: PlaceId, rect: Rect, palette: &Palette) -> Colour {
        let view = self.scene.view;
        if self.has_plaque(id) {
            let owner = view.owner(id).map(|side| view[side].colour);
            let is_capital = self.map.place(id).rank == Some(Rank::Capital);
            let (width, edge) = if is_capital { (2.0, palette.gold) } else { (1.0, palette.muted) };
            drawing.polygon(rounded(rect, 3.0), Paint::fill(owner.unwrap_or(palette.panel)).edged(width, edge));
            return if owner.is_some() { Colour::WHITE } else { palette.ink };
        }
        let country =
            view.holder(id).filter(|_| self.map.territory.is_some()).map(|side| tint(view[side].colour, palette));
        let paper = country.unwrap_or(palette.paper.mix(palette.panel, 0.5));
        // An engraver breaks the lines behind a name, and no more.
        let plate = if self.map.scenery.engraved {
            Rect::around(rect.centre(), rect.width - 2.0, rect.height * 0.72)
        } else {
            rect
        };
        if !self.map.scenery.engraved || self.land.is_ashore(plate) {
            drawing.polygon(rounded(plate, plate.height * 0.25), Paint::fill(paper));
        }
        palette.ink
    }

    pub(super) fn settlement(&self, drawing: &mut Drawing, id: PlaceId, palette: &Palette) {
        let place = self.map.place(id);
        let is_in_square = self.map.squares.is_some();
        let is_in_large_square = is_in_square && self.site_is_large();
        let site = if is_in_large_square { self.site(id).grown(-11.0).moved(0.0, -9.0) } else { self.site(id) };
        let mut pen = Pen::new(drawing, palette, Seed(id.index() as u64), 0);
        let disc = |width: f32| Paint::fill(palette.panel).edged(width, palette.muted);
        match place.rank {
            _ if self.map.scenery.hides_towns => {}
            _ if self.map.scenery.engraved => self.engraved_town(&mut pen, id),
            Some(Rank::Capital) => {
                pen.ramparts(site.centre(), site.width * 0.56);
                pen.village(site.grown(-site.width * 0.2));
            }
            Some(Rank::Town) => {
                pen.drawing.circle(site.centre(), site.width * 0.46, disc(1.2));
                pen.village(site.grown(-site.width * 0.12));
            }
            None if is_in_large_square && place.terrain == Terrain::Open => pen.village(site.grown(-site.width * 0.14)),
            None if is_in_large_square => {}
            None if is_in_square => {
                pen.drawing.circle(site.centre(), 4.2, Paint::fill(palette.panel).edged(1.6, palette.ink))
            }
            None => {
                pen.drawing.circle(site.centre(), site.width * 0.5, disc(1.3));
                pen.drawing.circle(site.centre(), site.width * 0.44, Paint::line(0.8, palette.rule));
                field::sample(pen.drawing, place.terrain, site.grown(-site.width * 0.16), palette);
            }
        }
    }

    /// A ring, with its holder's colour in the middle if it is worth taking. A capital has bastions.
    fn engraved_town(&self, pen: &mut Pen, id: PlaceId) {
        let palette = pen.palette;
        let symbol = self.symbol(id);
        let grain = self.land.grain();
        let rank = self.map.place(id).rank;
        if rank == Some(Rank::Capital) {
            pen.ramparts(symbol.centre(), symbol.width * 0.52);
        }
        let radius = if rank.is_some() { 5.8 } else { 3.7 } * grain;
        pen.drawing.circle(symbol.centre(), radius, Paint::fill(palette.panel).edged(1.2 * grain, palette.ink));
        if let Some(side) = self.scene.view.owner(id) {
            pen.drawing.circle(
                symbol.centre(),
                radius * 0.62,
                Paint::fill(palette.side_fill(self.scene.view[side].colour)),
            );
        }
    }
}
