//! Roads between neighbouring towns, each by the easy way.

use std::collections::BTreeSet;

use pathfinding::prelude::{astar, kruskal_indices};
use smallvec::SmallVec;

use super::mesh::{Mesh, MeshNode, whole};
use super::ranges::BREADTH;
use super::towns::Town;
use crate::engine::board::Point;
use crate::engine::board::shapes::{eased, length};
use crate::engine::campaign::Cover;

/// A road that is not needed is left unbuilt if it would be so many times as long as the straight line.
const LONGEST_WAY_ROUND: f32 = 1.5;

#[derive(Clone, Debug)]
pub struct Road {
    pub towns: (usize, usize),
    pub line: Vec<Point>,
}

/// `None` unless every nation is in one piece and can reach the others.
pub fn built(mesh: &Mesh, towns: &[Town], touching: &BTreeSet<(usize, usize)>) -> Option<Vec<Road>> {
    let straight = |(one, two): (usize, usize)| (towns[one].at - towns[two].at).length();
    let is_foreign = |(one, two): (usize, usize)| towns[one].nation != towns[two].nation;
    let by_length: Vec<_> =
        touching.iter().map(|&pair| (pair.0, pair.1, (is_foreign(pair), whole(straight(pair))))).collect();
    let needed: BTreeSet<_> = kruskal_indices(towns.len(), &by_length).map(|(one, two, _)| (one, two)).collect();
    let crossings = needed.iter().filter(|&&pair| is_foreign(pair)).count();
    if needed.len() + 1 != towns.len() || crossings != towns.last()?.nation {
        return None;
    }
    let has_town_between = |(one, two): (usize, usize)| {
        towns.iter().any(|other| (towns[one].at - other.at).unit().dot((towns[two].at - other.at).unit()) < 0.16)
    };
    let mut outskirts = vec![None; mesh.nodes.cells.len()];
    for (number, town) in towns.iter().enumerate() {
        mesh[town.node].neighbours.iter().chain([&town.node]).for_each(|&node| outskirts[node] = Some(number));
    }
    let mut roads = Vec::new();
    for &pair in touching.iter().filter(|&pair| needed.contains(pair) || !has_town_between(*pair)) {
        let is_in_another = |node: usize| outskirts[node].is_some_and(|town| town != pair.0 && town != pair.1);
        let line = easy_way(mesh, [pair.0, pair.1].map(|town| towns[town].node), is_in_another)?;
        if needed.contains(&pair) || length(&line) < LONGEST_WAY_ROUND * straight(pair) {
            roads.push(Road { towns: pair, line });
        }
    }
    Some(roads)
}

/// At least 1.
fn going(mesh: &Mesh, node: &MeshNode) -> f32 {
    let ground = match node.cover {
        _ if node.from_crest < BREADTH && node.from_pass < BREADTH * 1.2 => 0.6,
        _ if node.from_crest < BREADTH => 6.0,
        _ if node.is_river => 2.0,
        Cover::Marsh => 2.0,
        Cover::Forest | Cover::Hills => 0.5,
        _ => 0.0,
    };
    let out_of_the_way = if !node.is_habitable {
        6.0
    } else if mesh.is_on_shore(node) {
        0.8
    } else {
        0.0
    };
    1.0 + 0.3 * node.roughness + ground + out_of_the_way
}

fn easy_way(mesh: &Mesh, [from, to]: [usize; 2], is_shunned: impl Fn(usize) -> bool) -> Option<Vec<Point>> {
    let gap = |one: usize, two: usize| (mesh[one].at - mesh[two].at).length();
    let onward = |&node: &usize| -> SmallVec<[(usize, u64); 8]> {
        let cost =
            |next: usize| gap(node, next) * (going(mesh, &mesh[next]) + if is_shunned(next) { 8.0 } else { 0.0 });
        mesh[node]
            .neighbours
            .iter()
            .filter(|&&next| mesh[next].is_mainland)
            .map(|&next| (next, whole(cost(next))))
            .collect()
    };
    let (nodes, _) = astar(&from, onward, |&node| whole(gap(node, to)) - 1, |&node| node == to)?;
    Some(eased(&eased(&nodes.into_iter().map(|node| mesh[node].at).collect::<Vec<_>>())))
}
