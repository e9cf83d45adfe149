//! Ranges of mountains, each a crest that winds across the land.

use std::f32::consts::TAU;

use super::mesh::Mesh;
use crate::engine::board::Point;
use crate::engine::board::shapes::{gap, length};
use crate::engine::dice::Roller;

/// Mountains stand this far either side of a crest, and foothills that far.
pub const BREADTH: f32 = 0.45;
pub const FOOTHILLS: f32 = 0.95;
const STEP: f32 = 0.6;
const APART: f32 = 2.7;
/// Anything shorter is easily gone round, and has no pass.
const SHORTEST_WITH_A_PASS: f32 = 4.0;

/// `amount` is in hundredths of the most that there can be.
pub fn thrown(mesh: &Mesh, amount: u8, roller: &mut Roller) -> Vec<Vec<Point>> {
    let land: Vec<Point> = mesh.all().filter(|(_, node)| node.inland > 1.4).map(|(_, node)| node.at).collect();
    let mut wanted = (land.len() as f32 * mesh.pitch * mesh.pitch + 60.0) * f32::from(amount) / 680.0;
    let grain = roller.between(0.0, TAU);
    let mut ranges: Vec<Vec<Point>> = Vec::new();
    for _ in 0..60 {
        let has_room = |at: Point| {
            let is_inland = mesh.nodes.at(at).is_some_and(|node| node.inland > 0.75);
            is_inland && ranges.iter().all(|other| gap(other, at) > APART)
        };
        let Some(start) = roller.pick(&land).filter(|&at| wanted > 1.5 && has_room(at)) else { continue };
        let heading = grain + roller.between(-0.9, 0.9);
        let reach = (roller.between(4.5, 10.0).min(wanted + 1.0) / 2.0 / STEP) as usize;
        let bend = roller.between(-0.16, 0.16);
        let mut arm = |heading: f32, bend: f32| -> Vec<Point> {
            let onward = |(at, heading): &mut (Point, f32), _| {
                *heading += bend + roller.between(-0.24, 0.24);
                *at = *at + Point::towards(*heading) * STEP;
                has_room(*at).then_some(*at)
            };
            (0..reach).scan((start, heading), onward).collect()
        };
        let back = arm(heading + TAU / 2.0, -bend);
        let crest: Vec<Point> = back.into_iter().rev().chain([start]).chain(arm(heading, bend)).collect();
        if crest.len() >= 5 {
            wanted -= length(&crest);
            ranges.push(crest);
        }
    }
    ranges
}

pub fn raise(mesh: &mut Mesh, ranges: &[Vec<Point>]) {
    let long = ranges.iter().filter(|crest| length(crest) >= SHORTEST_WITH_A_PASS);
    let passes: Vec<Point> = long.map(|crest| crest[crest.len() / 2]).collect();
    for node in &mut mesh.nodes.cells {
        node.from_crest = from_crest(ranges, node.at);
        node.from_pass = passes.iter().map(|&pass| (pass - node.at).length()).fold(f32::MAX, f32::min);
    }
}

pub fn from_crest(ranges: &[Vec<Point>], at: Point) -> f32 {
    ranges.iter().map(|crest| gap(crest, at)).fold(f32::MAX, f32::min)
}
