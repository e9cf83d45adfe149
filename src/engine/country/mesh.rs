//! Points scattered over the map and joined into triangles. Rivers, borders and roads all find their way over it.

use pathfinding::prelude::dijkstra_reach;
use smallvec::SmallVec;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use super::coast::Coast;
use super::noise::Noise;
use crate::engine::board::{Lattice, Point, Rect, point};
use crate::engine::campaign::Cover;
use crate::engine::dice::Roller;

const LEAST_NODES: usize = 4000;
const NODES_A_TOWN: usize = 40;
/// Towns keep so far from the frame.
const MARGIN: f32 = 0.75;

#[derive(Clone, Debug)]
pub struct MeshNode {
    pub at: Point,
    pub neighbours: SmallVec<[usize; 8]>,
    pub is_land: bool,
    /// The distance to the sea, and to the nearest range's crest.
    pub inland: f32,
    pub from_crest: f32,
    pub from_pass: f32,
    pub is_river: bool,
    pub cover: Cover,
    /// About 1. It makes ways and borders wander.
    pub roughness: f32,
    /// On the largest piece of land, and on the map.
    pub is_mainland: bool,
    /// On the mainland, and not near the frame or under the title.
    pub is_habitable: bool,
}

pub struct Mesh {
    pub extent: Rect,
    /// Each is somewhere in its own cell.
    pub nodes: Lattice<MeshNode>,
    /// About the distance between neighbours.
    pub pitch: f32,
}

/// How a node was first reached, in a search from several starts.
#[derive(Clone, Copy)]
pub struct Reached {
    /// Which of the starts.
    pub start: usize,
    pub from: Option<usize>,
    pub cost: f32,
}

/// A search needs costs that can be put in order.
pub fn whole(cost: f32) -> u64 {
    (cost * 1000.0) as u64 + 1
}

/// The pairs that are joined when the points are joined into triangles, in order. `None` if two points are one.
pub fn triangulated(points: impl Iterator<Item = Point>) -> Option<Vec<(usize, usize)>> {
    let points: Vec<Point2<f32>> = points.map(|at| Point2::new(at.x, at.y)).collect();
    let count = points.len();
    let triangles = DelaunayTriangulation::<Point2<f32>>::bulk_load_stable(points).ok()?;
    let ends = triangles.undirected_edges().map(|edge| edge.vertices().map(|end| end.fix().index()));
    let mut pairs: Vec<_> = ends.map(|[one, two]| (one.min(two), one.max(two))).collect();
    pairs.sort_unstable();
    (triangles.num_vertices() == count).then_some(pairs)
}

impl Mesh {
    pub fn new(coast: &Coast, towns: usize, roller: &mut Roller) -> Option<Self> {
        let cells = Lattice::over(coast.extent.grown(0.5), LEAST_NODES.max(NODES_A_TOWN * towns));
        let pitch = cells.area.width / cells.columns as f32;
        let roughness = Noise::new(0.9, 2, roller);
        let node = |middle: Point| {
            let at = middle + point(roller.between(-0.38, 0.38), roller.between(-0.38, 0.38)) * pitch;
            MeshNode {
                at,
                neighbours: SmallVec::new(),
                is_land: coast.is_land(at),
                inland: f32::MAX,
                from_crest: f32::MAX,
                from_pass: f32::MAX,
                is_river: false,
                cover: Cover::Open,
                roughness: 1.0 + 0.75 * roughness.at(at),
                is_mainland: false,
                is_habitable: false,
            }
        };
        let mut mesh = Self { extent: coast.extent, nodes: cells.sampling(node), pitch };
        for (one, two) in triangulated(mesh.all().map(|(_, node)| node.at))? {
            let [from, to] = [one, two].map(|end| &mesh[end]);
            let jumps_a_firth = from.is_land && to.is_land && !coast.is_land(from.at.lerp(to.at, 0.5));
            if (from.at - to.at).length() < 2.2 * pitch && !jumps_a_firth {
                mesh[one].neighbours.push(two);
                mesh[two].neighbours.push(one);
            }
        }
        let sea: Vec<_> = mesh.all().filter(|(_, node)| !node.is_land).map(|(index, _)| (index, 0.0)).collect();
        for (index, reached) in mesh.search(&sea, |_, _| Some(1.0)).into_iter().enumerate() {
            mesh[index].inland = reached.map_or(f32::MAX, |reached| reached.cost);
        }
        Some(mesh)
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, &MeshNode)> + Clone {
        self.nodes.cells.iter().enumerate()
    }

    pub fn is_on_shore(&self, node: &MeshNode) -> bool {
        node.is_land && node.neighbours.iter().any(|&next| !self[next].is_land)
    }

    /// The nearest node that suits, among those close by.
    pub fn nearest(&self, at: Point, suits: impl Fn(usize, &MeshNode) -> bool) -> Option<usize> {
        let cell = self.nodes.index_at(at)?;
        let around = std::iter::once(cell).chain(self[cell].neighbours.iter().copied());
        let gap = |index: usize| (self[index].at - at).length();
        around.filter(|&index| suits(index, &self[index])).min_by(|&one, &two| gap(one).total_cmp(&gap(two)))
    }

    /// The cheapest way to every node from any of the starts, each of which has a cost to begin with. `going` is the
    /// cost of a unit of distance from one node into another, if that step may be taken.
    pub fn search(&self, starts: &[(usize, f32)], going: impl Fn(usize, usize) -> Option<f32>) -> Vec<Option<Reached>> {
        let root = self.nodes.cells.len();
        let onward = |&node: &usize| -> SmallVec<[(usize, u64); 8]> {
            if node == root {
                return starts.iter().map(|&(start, cost)| (start, whole(cost))).collect();
            }
            let step =
                |&next: &usize| Some((next, whole(going(node, next)? * (self[node].at - self[next].at).length())));
            self[node].neighbours.iter().filter_map(step).collect()
        };
        let mut start_at = vec![0; root];
        starts.iter().enumerate().for_each(|(number, &(node, _))| start_at[node] = number);
        let mut reached: Vec<Option<Reached>> = vec![None; root];
        for item in dijkstra_reach(&root, onward).skip(1) {
            let from = item.parent.filter(|&parent| parent != root);
            let start = from.and_then(|from| reached[from]).map_or(start_at[item.node], |before| before.start);
            reached[item.node] = Some(Reached { start, from, cost: item.total_cost as f32 / 1000.0 });
        }
        reached
    }

    /// Finds where people can live. `None` if there is nowhere.
    pub fn settle(&mut self, cover: &Lattice<Cover>, furniture: &[Rect]) -> Option<()> {
        let extent = self.extent;
        let is_dry = |node: &MeshNode| node.is_land && extent.contains(node.at);
        let dry: Vec<usize> = self.all().filter(|(_, node)| is_dry(node)).map(|(index, _)| index).collect();
        let piece = |&start: &usize| self.search(&[(start, 0.0)], |_, next| is_dry(&self[next]).then_some(1.0));
        let mut pieces = dry.iter().skip(dry.len() / 24).step_by(dry.len() / 12 + 1).map(piece);
        let mainland = pieces.find(|piece| 2 * piece.iter().flatten().count() > dry.len())?;
        for (node, reached) in self.nodes.cells.iter_mut().zip(mainland) {
            node.cover = cover.at(node.at).copied().unwrap_or(Cover::Open);
            node.is_mainland = reached.is_some();
            node.is_habitable = node.is_mainland
                && extent.grown(-MARGIN).contains(node.at)
                && !furniture.iter().any(|rect| rect.grown(0.5).contains(node.at));
        }
        Some(())
    }
}

impl std::ops::Index<usize> for Mesh {
    type Output = MeshNode;

    fn index(&self, index: usize) -> &MeshNode {
        &self.nodes.cells[index]
    }
}

impl std::ops::IndexMut<usize> for Mesh {
    fn index_mut(&mut self, index: usize) -> &mut MeshNode {
        &mut self.nodes.cells[index]
    }
}
