//! Woods on the slopes, hills under the ranges, and marsh by the lower rivers.

use super::Nature;
use super::mesh::{Mesh, MeshNode};
use super::noise::{Noise, level};
use super::ranges::{BREADTH, FOOTHILLS};
use crate::engine::board::{Lattice, Point};
use crate::engine::campaign::Cover;
use crate::engine::dice::Roller;

const CELLS: usize = 3000;

pub fn thrown(mesh: &Mesh, nature: Nature, roller: &mut Roller) -> Lattice<Cover> {
    let [trees, downs, damp] = [1.7, 1.6, 1.3].map(|size| Noise::new(size, 2, roller));
    let is_by_river = |node: &MeshNode| node.is_river || node.neighbours.iter().any(|&next| mesh[next].is_river);
    let wooded = |node: &MeshNode, at: Point| {
        let on_slopes = 0.16 * (2.6 - node.from_crest).clamp(0.0, 1.5);
        trees.at(at) + on_slopes - 0.5 * (1.0 - node.inland).max(0.0)
    };
    let land = || mesh.all().filter(|(_, node)| node.is_land).map(|(_, node)| node);
    let wood_level = level(land().map(|node| wooded(node, node.at)), 100.0 - 0.44 * f32::from(nature.woods));
    let hill_level = level(land().map(|node| downs.at(node.at)), 97.0 - 0.14 * f32::from(nature.mountains));
    Lattice::over(mesh.extent, CELLS).sampling(|at| match mesh.nearest(at, |_, _| true).map(|node| &mesh[node]) {
        Some(node) if !node.is_land || node.from_crest < BREADTH => Cover::Open,
        Some(node) if node.from_crest < FOOTHILLS + 0.5 * downs.at(at) => Cover::Hills,
        Some(node) if is_by_river(node) && node.from_crest > 2.2 && damp.at(at) > 0.2 + 0.07 * node.inland.min(4.0) => {
            Cover::Marsh
        }
        Some(node) if wooded(node, at) > wood_level => Cover::Forest,
        Some(node) if downs.at(at) > hill_level && !is_by_river(node) => Cover::Hills,
        _ => Cover::Open,
    })
}
