//! Rivers. A place's height is the cost of the easiest way up to it from the sea, so every way down is downhill, goes
//! round the ranges, and joins others as it goes.

use std::f32::consts::TAU;

use super::mesh::{Mesh, MeshNode, Reached};
use super::noise::Noise;
use super::ranges::BREADTH;
use crate::engine::board::Point;
use crate::engine::board::shapes::dotted;
use crate::engine::dice::Roller;

/// The land that drains into a spring, into the smallest tributary, and into the smallest river that reaches the sea.
const SPRING: f32 = 0.35;
const TRIBUTARY: f32 = 4.0;
const RIVER: f32 = 6.5;
const SHORTEST: f32 = 2.2;
/// Further from the sea than this, a river may run off the map instead.
const FURTHEST_INLAND: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct River {
    /// From its spring to the sea, the edge of the map or another river.
    pub course: Vec<Point>,
    /// How many times as broad as usual it ends.
    pub width: f32,
}

pub fn thrown(mesh: &Mesh, roller: &mut Roller) -> Vec<River> {
    let ways = ways_down(mesh, roller);
    let below = |node: usize| ways[node]?.from;
    let mut from_the_top: Vec<usize> = (0..ways.len()).filter(|&node| mesh[node].is_land).collect();
    from_the_top.sort_by_key(|&node| std::cmp::Reverse(ways[node].map(|way| way.cost.to_bits())));
    let mut drained = vec![mesh.pitch * mesh.pitch; ways.len()];
    let mut feeders: Vec<Vec<usize>> = vec![Vec::new(); ways.len()];
    for (node, next) in from_the_top.into_iter().filter_map(|node| Some((node, below(node)?))) {
        drained[next] += drained[node];
        feeders[next].push(node);
    }
    feeders.iter_mut().for_each(|own| own.sort_by(|&one, &two| drained[two].total_cmp(&drained[one])));
    let eased = |node: usize| match (feeders[node].first(), below(node)) {
        (Some(&above), Some(next)) => mesh[node].at.lerp(mesh[above].at.lerp(mesh[next].at, 0.5), 0.45),
        _ => mesh[node].at,
    };
    let mouths = (0..ways.len()).filter(|&node| below(node).is_none()).filter_map(|mouth| feeders[mouth].first());
    let mut last_reaches: Vec<usize> = mouths.copied().filter(|&node| drained[node] >= RIVER).collect();
    let mut rivers = Vec::new();
    while let Some(last) = last_reaches.pop() {
        let is_wet = |&node: &usize| drained[node] >= SPRING && mesh[node].from_crest > BREADTH;
        let upstream = |&node: &usize| feeders[node].first().copied().filter(is_wet);
        let stem: Vec<usize> = std::iter::successors(Some(last).filter(is_wet), upstream).collect();
        if stem.len() as f32 * mesh.pitch >= SHORTEST {
            let branches = stem.iter().flat_map(|&node| feeders[node].iter().skip(1));
            last_reaches.extend(branches.filter(|&&node| drained[node] >= TRIBUTARY));
            let course = stem.iter().rev().copied().chain(below(last)).map(eased).collect();
            rivers.push(River { course, width: (0.3 + drained[last].sqrt() / 8.0).clamp(0.5, 1.3) });
        }
    }
    rivers
}

fn ways_down(mesh: &Mesh, roller: &mut Roller) -> Vec<Option<Reached>> {
    let downhill = Point::towards(roller.between(0.0, TAU));
    let [valleys, estuaries] = [1.5, 2.0].map(|size| Noise::new(size, 2, roller));
    let has_sea = mesh.all().any(|(_, node)| !node.is_land);
    let is_outlet = |node: &MeshNode| {
        let is_low =
            if has_sea { node.inland > FURTHEST_INLAND } else { (node.at - mesh.extent.centre()).dot(downhill) > 0.0 };
        !node.is_land || is_low && !mesh.extent.grown(0.2).contains(node.at)
    };
    // Few mouths are cheap, so that the rivers are few and long.
    let toll = |node: &MeshNode| 9.0 * (1.0 + estuaries.at(node.at));
    let outlets: Vec<_> =
        mesh.all().filter(|(_, node)| is_outlet(node)).map(|(index, node)| (index, toll(node))).collect();
    let slope = |node: &MeshNode| {
        let valley = valleys.at(node.at).abs();
        let by_the_edge = if node.inland < 0.7 || !mesh.extent.grown(-0.5).contains(node.at) { 5.0 } else { 0.0 };
        let on_a_range = 14.0 * (1.3 - node.from_crest).max(0.0);
        (0.25 + 4.0 * valley) * node.roughness + by_the_edge + on_a_range
    };
    let slopes: Vec<Option<f32>> = mesh.all().map(|(_, node)| (!is_outlet(node)).then(|| slope(node))).collect();
    mesh.search(&outlets, |_, next| slopes[next])
}

pub fn mark(mesh: &mut Mesh, rivers: &[River]) {
    let pitch = mesh.pitch;
    for at in rivers.iter().flat_map(|river| dotted(&river.course, pitch / 2.0)) {
        if let Some(node) = mesh.nearest(at, |_, _| true) {
            mesh[node].is_river = true;
        }
    }
}
