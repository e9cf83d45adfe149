//! Arrows for the moves of a turn.

use super::MapLayout;
use super::scene::{Scene, Stop};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect};
use crate::engine::campaign::{Entry, Event, FormationId, SideId};
use crate::engine::view::View;
use crate::present::draw::curves::smooth;
use crate::present::draw::{Drawing, Paint, Palette};

#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    formation: Option<FormationId>,
    pub side: SideId,
    pub stops: Vec<Stop>,
    pub is_retreat: bool,
}

impl Trail {
    /// A formation's moves that follow on from each other make one arrow.
    pub fn of(entries: &[Entry], view: &View) -> Vec<Trail> {
        let mut trails: Vec<Trail> = Vec::new();
        for entry in entries {
            let trail = match &entry.event {
                Event::Marched { formation, from, to }
                | Event::Attacked { formation, from, to }
                | Event::Sailed { formation, from, to }
                | Event::Retreated { formation, from, to } => {
                    let stops = vec![Stop::Place(from.id), Stop::Place(to.id)];
                    let is_retreat = matches!(entry.event, Event::Retreated { .. });
                    Trail { formation: Some(formation.id), side: view[formation.id].side, stops, is_retreat }
                }
                Event::Advanced { side, from, square, .. } if from < square => Trail {
                    formation: None,
                    side: side.id,
                    stops: (*from..=*square).map(Stop::Square).collect(),
                    is_retreat: false,
                },
                _ => continue,
            };
            let leads_here = |other: &&mut Trail| {
                (other.formation, other.side, other.is_retreat, other.stops.last())
                    == (trail.formation, trail.side, trail.is_retreat, trail.stops.first())
            };
            match trails
                .iter_mut()
                .find(leads_here)
                .filter(|other| trail.stops.last().is_some_and(|end| !other.stops.contains(end)))
            {
                Some(earlier) => earlier.stops.extend(&trail.stops[1..]),
                None => trails.push(trail),
            }
        }
        trails
    }
}

impl Scene<'_> {
    /// A retreat is dashed.
    pub fn trails(self, drawing: &mut Drawing, layout: &dyn MapLayout, trails: &[Trail], palette: &Palette) {
        for trail in trails {
            let sites: Vec<Rect> = trail.stops.iter().filter_map(|&stop| layout.stop(stop)).collect();
            let mut points: Vec<Point> = sites.iter().map(|site| site.centre()).collect();
            let (&[.., before, end], Some(site)) = (&points[..], sites.last()) else { continue };
            let way = (end - before).unit();
            let size = (site.width / 8.0).clamp(6.0, 10.0);
            // An arrow keeps to its own right, so that one coming back does not hide it.
            let tip = end - way * (site.width * 0.3);
            let aside = way.across() * (size * 0.7);
            let neck = tip - way * (size * 2.3);
            points.pop();
            let start = points[0].lerp(points.get(1).copied().unwrap_or(neck), 0.18);
            points[0] = start;
            let shaft: Vec<Point> =
                smooth(&[points, vec![neck]].concat(), 6).into_iter().map(|spot| spot + aside).collect();
            let colour = palette.legible(self.view[trail.side].colour);
            let head = [neck + way.across() * size * 1.45, tip, neck - way.across() * size * 1.45];
            let edge = if palette.is_dark { palette.paper } else { Colour::WHITE };
            drawing.line(shaft.clone(), size + 3.0, edge);
            drawing.polygon(head.map(|corner| corner + aside).to_vec(), Paint::fill(colour).edged(1.5, edge));
            if trail.is_retreat {
                drawing.dashed(&shaft, size * 0.6, size, colour);
            } else {
                drawing.line([shaft, vec![neck + aside + way * 2.0]].concat(), size, colour);
            }
        }
    }
}
