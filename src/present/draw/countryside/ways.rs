//! Rivers, roads, and the bridges where they cross.

use super::Countryside;
use crate::engine::board::shapes::within;
use crate::engine::board::{Point, Rect};
use crate::engine::campaign::Feature;
use crate::present::draw::curves::crossing;
use crate::present::draw::scenery::Pen;

const RIVER: f32 = 5.2;
/// An engraved river widens in so many steps.
const REACHES: usize = 8;

/// Wherever a road crosses a river, which is `span` broad.
pub fn bridges(pen: &mut Pen, roads: &[Vec<Point>], river: &[Point], span: f32, scale: f32) {
    let half = span / 2.0 + 2.8 * scale;
    let aside = 3.6 * scale + span * 0.08;
    let valley = Rect::holding(river.iter().copied()).grown(1.0);
    let near = roads.iter().filter(|road| Rect::holding(road.iter().copied()).grown(1.0).overlaps(valley));
    // In a town the bridge is taken for granted.
    let is_in_town = |road: &[Point], at: Point| {
        [road[0], road[road.len() - 1]].iter().any(|&end| (end - at).length() < 22.0 * scale.min(0.6))
    };
    for (at, way) in near.filter_map(|road| crossing(road, river).filter(|&(at, _)| !is_in_town(road, at))) {
        let wing = (half + 4.0 * scale, aside + 3.8 * scale);
        for hand in [-1.0, 1.0] {
            let parapet = [(-wing.0, wing.1), (-half, aside), (half, aside), wing];
            let corners = parapet.map(|(along, aside)| at + way * along + way.across() * (aside * hand));
            pen.drawing.line(corners, (1.2 + span * 0.05) * scale.max(0.7), pen.palette.ink);
        }
    }
}

impl Countryside<'_> {
    pub(super) fn breadth(&self, river: &Feature) -> f32 {
        RIVER * river.width.unwrap_or(1.0) * if self.scenery.engraved { 0.8 * self.grain() } else { 1.0 }
    }

    pub fn roads(&self) -> Vec<Vec<Point>> {
        let shown = self.scenery.roads.iter().filter(|_| !self.scenery.hides_roads);
        shown.map(|road| self.course(&road.line)).collect()
    }

    /// The drawn road that starts at one spot and ends at the other.
    pub fn road_between(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let is_at = |end: Option<&[f32; 2]>, spot: Point| end.is_some_and(|&end| (spot - end.into()).length() < 0.05);
        let runs = |road: &Feature, from, to| is_at(road.line.first(), from) && is_at(road.line.last(), to);
        let road = self.scenery.roads.iter().find(|road| runs(road, from, to) || runs(road, to, from))?;
        Some(self.course(&road.line))
    }

    /// Draws the rivers, and these roads over them. Returns the rivers' lines.
    pub fn ways(&self, pen: &mut Pen, roads: &[Vec<Point>]) -> Vec<Vec<Point>> {
        let rivers: Vec<Vec<Point>> = self.scenery.rivers.iter().map(|river| self.course(&river.line)).collect();
        let broad = || rivers.iter().zip(self.scenery.rivers.iter().map(|river| self.breadth(river)));
        let grain = self.grain();
        if self.scenery.engraved {
            self.engraved_rivers(pen, broad());
            roads.iter().for_each(|road| {
                pen.drawing.line(&road[..], 3.2 * grain, pen.palette.accent.mix(pen.palette.muted, 0.5))
            });
            roads.iter().for_each(|road| pen.drawing.line(&road[..], 1.7 * grain, pen.palette.panel));
        } else {
            broad().for_each(|(course, width)| pen.river(course, width));
            pen.roads(roads, if self.grid.is_some() && self.pitch() < 70.0 { 3.6 } else { 6.4 });
        }
        let scale = if self.scenery.engraved { 0.55 * grain } else { 1.0 };
        broad().for_each(|(course, width)| bridges(pen, roads, course, width, scale));
        rivers
    }

    /// Each is a hair at its spring, and stops at the shore.
    fn engraved_rivers<'a>(&self, pen: &mut Pen, rivers: impl Iterator<Item = (&'a Vec<Point>, f32)>) {
        let land = self.land();
        let mut is_dry = crate::engine::board::shapes::inside(&land);
        let hair = 0.9 * self.grain();
        let mut reaches: Vec<(Vec<Point>, f32)> = Vec::new();
        for (course, width) in rivers {
            for step in 0..REACHES {
                let [from, to] = [step, step + 1].map(|step| course.len() * step / REACHES);
                let reach = course[from.saturating_sub(1)..(to + 1).min(course.len())].to_vec();
                let width = hair + (width - hair) * (step + 1) as f32 / REACHES as f32;
                match reach.last().is_some_and(|&end| is_dry(end)) {
                    true => reaches.push((reach, width)),
                    false => reaches.extend(within(&[reach], &land).into_iter().map(|dry| (dry, width))),
                }
            }
        }
        let bank = pen.palette.water.mix(pen.palette.ink, 0.3);
        reaches.iter().for_each(|(reach, width)| pen.drawing.line(&reach[..], *width, bank));
        for (reach, width) in reaches.iter().filter(|reach| reach.1 > 2.0 * hair) {
            pen.drawing.line(&reach[..], width - 1.5 * hair, pen.palette.water);
        }
    }
}
