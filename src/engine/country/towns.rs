//! Towns: spread evenly through each nation, and drawn to harbours, crossings and passes.

use super::mesh::{Mesh, MeshNode};
use super::ranges::BREADTH;
use super::realms::Realms;
use super::spacing::{middles, nearest, spread_out};
use crate::engine::board::{Point, Terrain};
use crate::engine::dice::Roller;

/// A nation has so many that are worth taking, with its capital, unless every province has one.
const CHIEF_TOWNS: usize = 4;

#[derive(Clone, Debug)]
pub struct Town {
    pub at: Point,
    pub nation: usize,
    pub is_capital: bool,
    pub is_chief: bool,
    /// What shapes its battlefield.
    pub terrain: Terrain,
    pub(super) node: usize,
}

fn merit(mesh: &Mesh, node: &MeshNode) -> f32 {
    let merits = [(mesh.is_on_shore(node), 0.62), (node.is_river, 0.55), (node.from_pass < 1.1, 0.6)];
    merits.into_iter().filter(|merit| merit.0).map(|merit| merit.1).sum()
}

/// `count` in all, shared as evenly as they can be. `None` if a nation has no room for its share.
pub fn founded(mesh: &Mesh, realms: &Realms, count: usize, roller: &mut Roller) -> Option<Vec<Town>> {
    let mut towns: Vec<Town> = Vec::new();
    for nation in 0..realms.count {
        let share = count / realms.count + usize::from(nation < count % realms.count);
        let mut sites = realms.habitable(mesh, nation);
        let spacing = (sites.len() as f32 / share as f32).sqrt() * mesh.pitch;
        sites.retain(|&site| mesh[site].from_crest > BREADTH * 1.3);
        let mut own: Vec<usize> = Vec::new();
        for middle in middles(mesh, &sites, share, roller)? {
            let gap = |site: usize, other: usize| (mesh[site].at - mesh[other].at).length() / spacing;
            let worth = |site: usize| {
                let others = own.iter().copied().chain(towns.iter().map(|town| town.node));
                let crowding = (0.8 - others.map(|other| gap(site, other)).fold(f32::MAX, f32::min)).max(0.0);
                merit(mesh, &mesh[site]) - 1.15 * gap(site, middle) - 4.0 * crowding
            };
            let near = sites.iter().copied().filter(|&site| gap(site, middle) < 0.7 && !own.contains(&site));
            let (best, _) = near.map(|site| (site, worth(site))).max_by(|one, two| one.1.total_cmp(&two.1))?;
            own.push(best);
        }
        let spots: Vec<Point> = own.iter().map(|&node| mesh[node].at).collect();
        let centre = spots.iter().fold(Point::default(), |sum, &at| sum + at) * (1.0 / share as f32);
        let chief = (count / realms.count).div_ceil(2).min(CHIEF_TOWNS);
        for (order, index) in spread_out(&spots, nearest(&spots, centre)?, share)?.into_iter().enumerate() {
            let node = &mesh[own[index]];
            let terrain = match () {
                _ if node.is_river => Terrain::River,
                _ if node.from_pass < 1.1 => Terrain::Mountain,
                _ => node.cover.terrain().unwrap_or_default(),
            };
            towns.push(Town {
                at: node.at,
                nation,
                is_capital: order == 0,
                is_chief: order < chief,
                terrain,
                node: own[index],
            });
        }
    }
    Some(towns)
}
