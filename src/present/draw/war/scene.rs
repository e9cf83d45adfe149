//! What every picture of a campaign is drawn from, and the layers that it is drawn in.

use crate::engine::board::point;
use crate::engine::board::{Ground, Point, Rect};
use crate::engine::campaign::{Design, FormationId, MapDesign, PlaceId, SideId};
use crate::engine::dates::season;
use crate::engine::dice::Seed;
use crate::engine::view::View;
use crate::present::draw::{Drawing, Paint, Palette, field, ornament};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub design: &'a Design,
    pub view: &'a View,
}

impl View {
    pub fn scene(&self) -> Scene<'_> {
        Scene { design: self.design(), view: self }
    }
}

/// What the player is about to move, and where it may go.
#[derive(Clone, Debug, Default)]
pub struct Highlight {
    pub movable: Vec<FormationId>,
    pub selected: Option<FormationId>,
    pub targets: Vec<PlaceId>,
    /// From where it stands to the place that is pointed at.
    pub route: Vec<PlaceId>,
}

/// Words for a part of the picture that is pointed at.
pub struct MapNote {
    pub rect: Rect,
    pub title: String,
    pub text: String,
}

/// A picture's layers, from back to front. `ground` and `fixtures` change only with [`Scene::holdings`].
pub trait MapLayout {
    fn size(&self) -> Point;

    fn ground(&self, drawing: &mut Drawing, palette: &Palette);

    /// Legal moves, or the path that has been taken.
    fn lit(&self, _: &mut Drawing, _: &Highlight, _: &Palette) {}

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette);

    /// Those that keep out of the pieces' way. `scale` is that of the screen, or `None` for paper.
    fn names(&self, _: &mut Drawing, _scale: Option<f32>, _: &Palette) {}

    fn pieces(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette);

    fn places(&self) -> Vec<(PlaceId, Rect)> {
        Vec::new()
    }

    /// The scene, if formations march on it.
    fn operations(&self) -> Option<(Scene<'_>, &dyn MapLayout)> {
        None
    }

    fn site_of(&self, _: PlaceId) -> Option<Rect> {
        None
    }

    fn province_at(&self, _: Point) -> Option<PlaceId> {
        None
    }

    fn stop(&self, stop: Stop) -> Option<Rect> {
        if let Stop::Place(place) = stop { self.site_of(place) } else { None }
    }

    fn counters(&self) -> Vec<(FormationId, Rect)> {
        Vec::new()
    }

    fn notes(&self) -> Vec<MapNote> {
        Vec::new()
    }

    fn blank(&self) -> Drawing {
        Drawing::new(self.size().x, self.size().y)
    }

    /// One layer by itself.
    fn layer(&self, draw: &dyn Fn(&mut Drawing)) -> Drawing {
        let mut drawing = self.blank();
        draw(&mut drawing);
        drawing
    }

    fn whole(&self, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        let highlight = Highlight::default();
        self.ground(&mut drawing, palette);
        self.lit(&mut drawing, &highlight, palette);
        self.fixtures(&mut drawing, palette);
        self.operations().into_iter().for_each(|(scene, layout)| scene.supply_lines(&mut drawing, layout, palette));
        self.names(&mut drawing, None, palette);
        self.pieces(&mut drawing, &highlight, palette);
        self.operations().into_iter().for_each(|(scene, layout)| scene.alarms(&mut drawing, layout, palette));
        drawing
    }
}

impl<'a> Scene<'a> {
    /// Who holds each place, on a map whose ground shows that.
    pub fn holdings(self) -> &'a [Option<SideId>] {
        let is_shown = self.design.map().is_some_and(|map| map.territory.is_some() || map.scenery.engraved);
        if is_shown { &self.view.owners } else { &[] }
    }

    /// A counter for each formation in the field. `spot` gives the room for one at a place, and several fan out over it.
    pub(super) fn stacks(
        self,
        shown_at: impl Fn(FormationId, PlaceId) -> PlaceId,
        spot: impl Fn(FormationId, PlaceId) -> Rect,
    ) -> Vec<(FormationId, Rect)> {
        let mut stacks = std::collections::BTreeMap::<PlaceId, Vec<FormationId>>::new();
        let shown: Vec<(FormationId, PlaceId)> =
            self.view.in_field().map(|(id, _, at)| (id, shown_at(id, at))).collect();
        shown.iter().for_each(|&(id, place)| stacks.entry(place).or_default().push(id));
        // Whoever comes from the west stands on the left.
        let easting = |id: &FormationId| {
            self.design.map().zip(self.view[*id].place()).map_or(0.0, |(map, at)| map.place(at).at.x)
        };
        stacks.values_mut().for_each(|stack| stack.sort_by(|one, two| easting(one).total_cmp(&easting(two))));
        let counter = |(id, place): (FormationId, PlaceId)| {
            let index = stacks[&place].iter().position(|&other| other == id).unwrap_or(0);
            (id, fanned(spot(id, place), index, stacks[&place].len()))
        };
        shown.into_iter().map(counter).collect()
    }

    /// Where the selected formation stands, if a link leads from there to a target.
    pub fn road_start(self, map: &MapDesign, highlight: &Highlight, to: PlaceId) -> Option<PlaceId> {
        self.view[highlight.selected?].place().filter(|&from| map.place(from).links.contains(&to))
    }

    pub fn cartouche(self, drawing: &mut Drawing, rect: Rect, lead: &str, palette: &Palette) {
        let title =
            self.design.map().map(|map| &map.title).filter(|title| !title.is_empty()).unwrap_or(&self.design.name);
        let start = self.design.calendar.map_or(self.view.date, |calendar| calendar.start());
        ornament::cartouche(drawing, rect, [lead, title.trim_start_matches("The "), &season(start)], palette);
    }

    /// The ground of a place or a meeting.
    pub fn ground(self, index: usize) -> Option<&'a Ground> {
        let staged =
            self.view.battlefields().scenarios.get(index).and_then(Option::as_ref).map(|scenario| &scenario.ground);
        staged.or(self.view.battlefields().grounds.get(index))
    }

    /// A battlefield in small. It is drawn at a size that suits its terrain's symbols, and then reduced.
    pub fn miniature(self, drawing: &mut Drawing, index: usize, rect: Rect, palette: &Palette) {
        let Some(ground) = self.ground(index) else { return };
        let width = rect.width.max(36.0 * f32::from(ground.board.columns));
        let mut large = Drawing::new(width, width * rect.height / rect.width);
        let bounds = large.bounds();
        large.rect(bounds, Paint::fill(palette.paper.mix(palette.panel, 0.55)));
        field::grid(&mut large, ground, bounds, |drawing, ends| drawing.line(ends, 0.9, palette.rule));
        field::terrain(&mut large, ground, bounds, palette, Seed(index as u64), |square| square.grown(-1.0));
        drawing.place(&large, rect.at(0.0, 0.0), rect.width / width);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Place(PlaceId),
    /// Of a track.
    Square(u16),
}

/// One of several counters that stand where a single one would fill `rect`.
fn fanned(rect: Rect, index: usize, count: usize) -> Rect {
    let is_roomy = rect.width >= 80.0;
    let columns = if count <= 3 && is_roomy { count } else { (count as f32).sqrt().ceil() as usize };
    let scale = match count {
        1 => return rect,
        2 if is_roomy => 1.0,
        _ => (1.6 / columns as f32).min(0.8),
    };
    let size = point(rect.width, rect.height) * scale;
    let in_this_row = columns.min(count - index / columns * columns);
    let across = (index % columns) as f32 - (in_this_row - 1) as f32 / 2.0;
    let down = (index / columns) as f32 - (count.div_ceil(columns) - 1) as f32 / 2.0;
    Rect::around(rect.centre().offset(across * (size.x + 4.0), down * (size.y + 3.0)), size.x, size.y)
}
