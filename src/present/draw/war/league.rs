//! A war of rounds has no map. Its picture is the table of standings, with this turn's pairings.

use super::scene::Scene;
use super::{Highlight, MapLayout};
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::{SideId, pairings};
use crate::engine::text::capitalised;
use crate::present::draw::ornament::frame;
use crate::present::draw::symbols::outline;
use crate::present::draw::{Drawing, Paint, Palette, Typeface};

const WIDTH: f32 = 900.0;
const HEAD: f32 = 190.0;
const ROW: f32 = 48.0;
const EDGE: f32 = 60.0;

pub(super) struct League<'a>(pub Scene<'a>);

impl MapLayout for League<'_> {
    fn size(&self) -> Point {
        point(WIDTH, (HEAD + ROW * self.0.design.sides.len() as f32 + EDGE).max(480.0))
    }

    fn ground(&self, drawing: &mut Drawing, palette: &Palette) {
        drawing.rect(drawing.bounds(), Paint::fill(palette.paper));
    }

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette) {
        self.0.cartouche(
            drawing,
            Rect::around(point(WIDTH / 2.0, 88.0), 420.0, 100.0),
            "The standings of the",
            palette,
        );
        frame(drawing, palette);
    }

    fn pieces(&self, drawing: &mut Drawing, _: &Highlight, palette: &Palette) {
        let view = self.0.view;
        let now = view.situation();
        let pairs =
            if view.is_over() { Vec::new() } else { pairings(&view.sides_at_war().collect::<Vec<_>>(), view.turn) };
        let fixture = |side: SideId| match pairs.iter().find(|pair| pair.attacker == side || pair.defender == side) {
            Some(pair) if pair.attacker == side => format!("attacks {}", view[pair.defender].name),
            Some(pair) => format!("defends against {}", view[pair.attacker].name),
            None if view.gone.contains(&side) => "has left the war".to_owned(),
            None if view.is_over() => String::new(),
            None => "rests".to_owned(),
        };
        let head = Typeface::Bold.style(16.0, palette.muted);
        drawing.text(point(400.0, HEAD - 10.0), if view.is_over() { "" } else { "This turn" }, head);
        drawing.fitted_text(
            point(WIDTH - EDGE, HEAD - 10.0),
            &capitalised(&now.score_name()),
            head.flush_right(),
            130.0,
        );
        let mut sides: Vec<SideId> = view.sides().collect();
        sides.sort_by_key(|&side| std::cmp::Reverse(now.score(side)));
        for (index, side) in sides.into_iter().enumerate() {
            let top = HEAD + ROW * index as f32;
            let at = |x: f32| point(x, top + 33.0);
            let banner = &view[side];
            drawing.rule(EDGE, WIDTH - EDGE, top, 1.0, palette.rule);
            drawing.polygon(
                outline(banner.outline, Rect::new(EDGE, top + 11.0, 36.0, 26.0)),
                Paint::fill(palette.side_fill(banner.colour)),
            );
            drawing.fitted_text(at(EDGE + 50.0), &banner.name, Typeface::Serif.style(26.0, palette.ink), 275.0);
            drawing.fitted_text(at(400.0), &fixture(side), Typeface::Italic.style(21.0, palette.muted), 330.0);
            drawing.fitted_text(
                at(WIDTH - EDGE),
                &now.score(side).to_string(),
                Typeface::Bold.style(23.0, palette.ink).flush_right(),
                100.0,
            );
        }
    }
}
