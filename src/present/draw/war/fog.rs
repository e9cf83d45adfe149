//! What is drawn over a map in fog: where the enemy was last seen, dummies, scouts and sealed orders.

use super::scene::{MapLayout, Scene};
use crate::engine::board::Rect;
use crate::engine::campaign::{PlaceId, SideId, Viewer};
use crate::present::draw::{Drawing, Paint, Palette, Typeface, symbols};

/// A counter for something that may not be there.
pub struct Ghost {
    pub rect: Rect,
    pub place: PlaceId,
    side: SideId,
    mark: &'static str,
    caption: String,
    pub story: String,
}

impl Scene<'_> {
    pub fn ghosts(self, layout: &dyn MapLayout) -> Vec<Ghost> {
        let view = self.view;
        let mut all: Vec<(PlaceId, SideId, &'static str, String, String)> = Vec::new();
        let is_old = |seen: &&crate::engine::campaign::Sighting| {
            view.viewer() == Viewer::Side(seen.by) && !seen.is_current && !view[seen.formation].is_garrison()
        };
        for seen in view.fog.sightings.iter().filter(is_old).filter(|_| view.situation().is_foggy()) {
            let date = view.briefly(view.situation().date_of(seen.turn));
            let story = format!("{} was seen here on {date}, with {}.", seen.name, seen.size.words());
            all.push((
                seen.place,
                view[seen.formation].side,
                "?",
                if date.chars().count() <= 6 { date } else { format!("Turn {}", seen.turn) },
                story,
            ));
        }
        for dummy in &view.fog.dummies {
            let real = &view[dummy.passes_for];
            all.push((
                dummy.place,
                real.side,
                "D",
                "Dummy".to_owned(),
                format!("A dummy, which passes for {}.", real.name),
            ));
        }
        for &(side, place) in &view.fog.scouts {
            all.push((
                place,
                side,
                "S",
                "Scouts".to_owned(),
                format!("Scouts of {}, until the turn ends.", view[side].name),
            ));
        }
        let mut taken: Vec<Rect> = layout.counters().into_iter().map(|(_, rect)| rect).collect();
        let ghost = |(place, side, mark, caption, story)| {
            let site = layout.site_of(place)?;
            let spots = [
                (0.0, 0.0),
                (-1.0, 0.0),
                (1.0, 0.0),
                (0.0, -1.0),
                (-1.0, -1.0),
                (1.0, -1.0),
                (0.0, 1.0),
                (-2.0, 0.0),
                (2.0, 0.0),
            ];
            let mut spots = spots
                .into_iter()
                .map(|(across, down)| Rect::around(site.centre().offset(across * 48.0, down * 44.0), 46.0, 40.0));
            let rect = spots.find(|spot| taken.iter().all(|other| !other.overlaps(*spot)))?;
            taken.push(rect);
            Some(Ghost { rect, place, side, mark, caption, story })
        };
        all.into_iter().filter_map(ghost).collect()
    }

    pub(super) fn draw_ghosts(self, drawing: &mut Drawing, layout: &dyn MapLayout, palette: &Palette) {
        for Ghost { rect, side, mark, caption, .. } in self.ghosts(layout) {
            let banner = &self.view[side];
            let colour = palette.legible(banner.colour);
            let mut edge = symbols::outline(banner.outline, rect);
            drawing.polygon(edge.clone(), Paint::fill(palette.panel));
            edge.extend(edge.first().copied());
            drawing.dashed(&edge, 4.0, 2.0, colour);
            drawing.text(rect.at(0.5, 0.46), mark, Typeface::Bold.style(18.0, colour).centred());
            drawing.fitted_text(
                rect.at(0.5, 0.78),
                &caption,
                Typeface::Bold.style(11.5, palette.ink).centred(),
                rect.width - 5.0,
            );
        }
    }

    /// An arrow for each march of the side that is giving its orders.
    pub(super) fn sealed_marches(self, drawing: &mut Drawing, layout: &dyn MapLayout, palette: &Palette) {
        let view = self.view;
        let side = view.sealed.at_desk.or(view.due().orderer());
        let own = view.sealed.orders.iter().filter(|given| Some(given.0) == side);
        for (formation, to) in own.filter_map(|given| given.1.movement()) {
            let Some((from, to)) = view[formation].place().and_then(|at| layout.site_of(at)).zip(layout.site_of(to))
            else {
                continue;
            };
            let short = (to.centre() - from.centre()).unit() * 10.0;
            let paint = Paint::fill(palette.gold).edged(1.6, palette.legible(view[view[formation].side].colour));
            symbols::arrow(drawing, from.centre(), to.centre() - short, 13.0, paint);
        }
    }
}
