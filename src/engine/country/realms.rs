//! Nations and provinces. Each grows from its heart until it meets another, and is slow to cross a river or a ridge, so
//! that is where borders come to lie.

use super::mesh::{Mesh, MeshNode};
use super::ranges::BREADTH;
use super::spacing::middles;
use crate::engine::board::Lattice;
use crate::engine::dice::Roller;

/// The largest nation's land over the smallest's: what is aimed at, and the most that will do.
const EVEN: f32 = 1.2;
const EVEN_ENOUGH: f32 = 1.5;
const MOST_ROUNDS: usize = 16;
const CELLS: usize = 17_000;

pub struct Realms {
    pub count: usize,
    /// For each node.
    pub nations: Vec<Option<usize>>,
}

impl Realms {
    pub fn habitable(&self, mesh: &Mesh, nation: usize) -> Vec<usize> {
        mesh.all()
            .filter(|&(index, node)| node.is_habitable && self.nations[index] == Some(nation))
            .map(|own| own.0)
            .collect()
    }
}

fn resistance(node: &MeshNode) -> f32 {
    match () {
        _ if node.is_river => 8.0,
        _ if node.from_crest < BREADTH / 2.0 => 7.0,
        _ => node.roughness,
    }
}

/// `None` if they do not come out at about one size.
pub fn divided(mesh: &Mesh, count: usize, roller: &mut Roller) -> Option<Realms> {
    let habitable: Vec<usize> = mesh.all().filter(|(_, node)| node.is_habitable).map(|(index, _)| index).collect();
    let lowland: Vec<usize> = habitable.iter().copied().filter(|&node| resistance(&mesh[node]) < 2.0).collect();
    let mut hearts: Vec<(usize, f32)> =
        middles(mesh, &lowland, count, roller)?.into_iter().map(|node| (node, 50.0)).collect();
    let fair = habitable.len() as f32 / count as f32;
    let mut best: Option<(f32, Vec<Option<usize>>)> = None;
    for round in 0..MOST_ROUNDS {
        let reached = mesh.search(&hearts, |_, next| mesh[next].is_mainland.then(|| resistance(&mesh[next])));
        let nations: Vec<Option<usize>> = reached.iter().map(|way| way.map(|way| way.start)).collect();
        let mut sizes = vec![0.0_f32; count];
        habitable.iter().filter_map(|&node| nations[node]).for_each(|nation| sizes[nation] += 1.0);
        let spread =
            sizes.iter().copied().fold(0.0, f32::max) / sizes.iter().copied().fold(f32::MAX, f32::min).max(0.1);
        if best.as_ref().is_none_or(|(least, _)| spread < *least) {
            best = Some((spread, nations));
        }
        if spread <= EVEN {
            break;
        }
        // A nation that has too much sets out later next time.
        let stride = fair.sqrt() * mesh.pitch * 0.55 / (1.0 + round as f32 / 8.0);
        for ((_, delay), size) in hearts.iter_mut().zip(sizes) {
            *delay += stride * (size / fair - 1.0).clamp(-0.7, 0.7);
        }
    }
    best.filter(|(spread, _)| *spread <= EVEN_ENOUGH).map(|(_, nations)| Realms { count, nations })
}

/// `towns` are the nodes that they stand on.
pub fn provinces(mesh: &Mesh, realms: &Realms, towns: &[usize]) -> Lattice<Option<usize>> {
    let seats: Vec<(usize, f32)> = towns.iter().map(|&town| (town, 0.0)).collect();
    let is_same = |one: usize, two: usize| realms.nations[one] == realms.nations[two];
    let reached = mesh.search(&seats, |node, next| is_same(node, next).then(|| resistance(&mesh[next]).min(4.0)));
    // A river belongs to neither bank, so that a border along it runs down its middle.
    let is_bank = |index: usize, node: &MeshNode| reached[index].is_some() && !node.is_river;
    let cells = Lattice::over(mesh.extent, CELLS.max(60 * towns.len()));
    let mut territory = cells.sampling(|at| Some(reached[mesh.nearest(at, is_bank)?]?.start));
    let mut hearts = Vec::new();
    for (number, heart) in
        towns.iter().enumerate().filter_map(|(number, town)| Some((number, cells.index_at(mesh[*town].at)?)))
    {
        let near = cells.neighbours(heart).flat_map(|next| cells.neighbours(next).chain([next]));
        near.for_each(|cell| territory.cells[cell] = Some(number));
        hearts.push(heart);
    }
    territory.joined_to(&hearts).filled(|_| true)
}
