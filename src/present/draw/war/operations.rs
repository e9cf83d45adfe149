//! What is drawn over any map in a war of manoeuvre: supply lines, depots, sieges, attacks and the way of a march.

use super::lines::light_up;
use super::scene::{Highlight, MapLayout, Scene};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::PlaceId;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, curves::rounded, symbols};

/// A word or a number on a small plate.
struct MapTag {
    at: Point,
    text: String,
    size: f32,
    fill: Colour,
}

impl MapTag {
    fn rect(&self) -> Rect {
        let width = Typeface::Bold.style(self.size, Colour::WHITE).width(&self.text) + self.size * 0.7;
        Rect::around(self.at, width.max(self.size * 1.4), self.size * 1.4)
    }

    fn draw(&self, drawing: &mut Drawing, palette: &Palette) {
        let style = Typeface::Bold.style(self.size, Colour::WHITE).centred();
        drawing.polygon(rounded(self.rect(), self.size * 0.35), Paint::fill(self.fill).edged(1.2, palette.panel));
        drawing.fitted_text(self.at.offset(0.0, self.size * 0.35), &self.text, style, self.rect().width);
    }
}

struct AttackArrow {
    tail: Point,
    tip: Point,
    width: f32,
    colour: Colour,
}

impl AttackArrow {
    fn head(&self) -> Rect {
        Rect::around(self.tip + (self.tail - self.tip).unit() * self.width, 1.6 * self.width, 1.6 * self.width)
    }
}

impl Scene<'_> {
    fn through(layout: &dyn MapLayout, places: &[PlaceId]) -> Vec<Point> {
        places.iter().filter_map(|&place| layout.site_of(place)).map(|site| site.centre()).collect()
    }

    /// Under the counters: a dashed line from each army to where it is fed from, attacks, and trenches about a town.
    pub fn supply_lines(self, drawing: &mut Drawing, layout: &dyn MapLayout, palette: &Palette) {
        let (view, now) = (self.view, self.view.situation());
        for (id, army, _) in view.in_field().filter(|(_, army, _)| now.has_supply() && !view.is_in_fog(army.side)) {
            let line = Self::through(layout, &now.supply_line(id).unwrap_or_default());
            if line.len() > 1 {
                drawing.line(line.clone(), 6.0, palette.panel);
                drawing.dashed(&line, 6.0, 3.6, palette.legible(view[army.side].colour));
            }
        }
        self.attacks(drawing, layout, palette);
        self.sealed_marches(drawing, layout, palette);
        for depot in &view.depots {
            let Some(site) = layout.site_of(depot.place) else { continue };
            let tent = Rect::around(site.at(0.0, 0.0).offset(2.0, 2.0), 24.0, 22.0);
            let corners = vec![tent.at(0.5, 0.0), tent.at(1.0, 1.0), tent.at(0.0, 1.0)];
            drawing.polygon(corners, Paint::fill(view[depot.side].colour).edged(1.5, palette.panel));
            drawing.fitted_text(
                tent.at(0.5, 0.9),
                "D",
                Typeface::Bold.style(13.0, Colour::WHITE).centred(),
                tent.width,
            );
        }
        for siege in &view.sieges {
            let Some((site, besieger)) = layout.site_of(siege.place).zip(view.besiegers(siege.place).next()) else {
                continue;
            };
            let radius = site.width.max(site.height) * 0.56 + 20.0;
            let salient = |corner: usize| {
                let angle = corner as f32 * std::f32::consts::TAU / 32.0;
                site.centre()
                    + point(angle.cos(), angle.sin()) * (radius + if corner.is_multiple_of(2) { 0.0 } else { 7.0 })
            };
            let trench: Vec<Point> = (0..32).map(salient).collect();
            drawing.polygon(trench.clone(), Paint::line(5.5, palette.panel));
            drawing.polygon(trench, Paint::line(3.0, palette.legible(view[view[besieger].side].colour)));
        }
    }

    fn attack_arrows(self, layout: &dyn MapLayout) -> Vec<AttackArrow> {
        let view = self.view;
        let mut arrows = Vec::new();
        for (_, clash) in view.unfought().filter(|_| view.situation().has_battle_list()) {
            let Some(site) = layout.site_of(clash.place) else { continue };
            for column in view.columns(clash).filter(|column| column.from != clash.place) {
                let Some(from) = layout.site_of(column.from) else { continue };
                let way = (site.centre() - from.centre()).unit();
                let tip = site.centre() - way * (site.width * 0.42);
                let tail = from.centre() + way * (from.width * 0.42).min((tip - from.centre()).length() - 26.0);
                let colour = view[view[column.formation].side].colour;
                arrows.push(AttackArrow { tail, tip, width: if column.is_helping { 9.0 } else { 14.0 }, colour });
            }
        }
        arrows
    }

    fn attacks(self, drawing: &mut Drawing, layout: &dyn MapLayout, palette: &Palette) {
        for AttackArrow { tail, tip, width, colour } in self.attack_arrows(layout) {
            symbols::arrow(drawing, tail, tip, width, Paint::fill(palette.legible(colour)).edged(1.4, palette.panel));
        }
    }

    /// Who is cut off, how long each siege has lasted, and the number of each waiting battle.
    fn tags(self, layout: &dyn MapLayout) -> Vec<MapTag> {
        let view = self.view;
        let now = view.situation();
        let dark = |at, text| MapTag { at, text, size: 14.0, fill: Palette::LIGHT.ink };
        let counters = layout.counters();
        // A stack of counters may spread beyond the place that it stands on.
        let crowd_at = |place: PlaceId| {
            let here = counters.iter().filter(|(id, _)| view[*id].place() == Some(place)).map(|&(_, rect)| rect);
            layout.site_of(place).map(|site| Rect::holding(here.chain([site]).flat_map(Rect::corners)))
        };
        let mut tags = Vec::new();
        for &(id, rect) in counters.iter().filter(|_| now.has_supply()) {
            if !view.is_in_fog(view[id].side) && !now.is_supplied(id) && !view.is_shut_in(id) {
                tags.push(dark(rect.at(0.5, 1.0).offset(0.0, 8.0), "Cut off".to_owned()));
            }
        }
        for siege in &view.sieges {
            let words = format!("Siege, turn {}", view.turns_besieged(siege.place));
            tags.extend(crowd_at(siege.place).map(|crowd| dark(crowd.at(0.5, 0.0).offset(0.0, -14.0), words)));
        }
        for (index, clash) in view.unfought().filter(|_| now.has_battle_list()) {
            let Some(crowd) = crowd_at(clash.place) else { continue };
            let at = crowd.at(1.0, 0.0).offset(4.0, -4.0);
            let mut number = MapTag { at, text: (index + 1).to_string(), size: 19.0, fill: Palette::LIGHT.accent };
            if let Some(covered) = tags.iter().map(MapTag::rect).find(|other| other.overlaps(number.rect())) {
                number.at = covered.at(1.0, 0.5).offset(number.rect().width / 2.0 + 2.0, 0.0);
            }
            tags.push(number);
        }
        tags
    }

    /// Where no name may go.
    pub fn room_of_tags(self, layout: &dyn MapLayout) -> Vec<Rect> {
        let mut room: Vec<Rect> = self.tags(layout).iter().map(MapTag::rect).collect();
        room.extend(self.ghosts(layout).iter().map(|ghost| ghost.rect));
        room.extend(self.attack_arrows(layout).iter().map(AttackArrow::head));
        room
    }

    /// Over the counters.
    pub fn alarms(self, drawing: &mut Drawing, layout: &dyn MapLayout, palette: &Palette) {
        self.draw_ghosts(drawing, layout, palette);
        self.tags(layout).iter().for_each(|tag| tag.draw(drawing, palette));
    }

    /// The march that a click would order.
    pub fn route(self, drawing: &mut Drawing, layout: &dyn MapLayout, highlight: &Highlight, palette: &Palette) {
        let line = Self::through(layout, &highlight.route);
        if line.len() > 1 {
            light_up(drawing, &line, palette);
            line[1..]
                .iter()
                .for_each(|&stop| drawing.circle(stop, 6.5, Paint::fill(palette.accent).edged(1.5, palette.panel)));
        }
    }
}
