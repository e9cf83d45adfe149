//! Choosing points that are spread evenly over a piece of land.

use super::mesh::Mesh;
use crate::engine::board::Point;
use crate::engine::dice::Roller;

/// So many of the nodes, each in the middle of an even share of them.
pub fn middles(mesh: &Mesh, nodes: &[usize], count: usize, roller: &mut Roller) -> Option<Vec<usize>> {
    let spots: Vec<Point> = nodes.iter().map(|&node| mesh[node].at).collect();
    let first = roller.below(spots.len());
    let mut middles: Vec<Point> = spread_out(&spots, first, count)?.into_iter().map(|index| spots[index]).collect();
    for _ in 0..5 {
        let mut sums = vec![(Point::default(), 0.0); count];
        for &at in &spots {
            let (sum, weight) = &mut sums[nearest(&middles, at)?];
            *sum = *sum + at;
            *weight += 1.0;
        }
        for (middle, (sum, weight)) in middles.iter_mut().zip(sums).filter(|(_, (_, weight))| *weight > 0.0) {
            *middle = sum * (1.0 / weight);
        }
    }
    middles.into_iter().map(|middle| Some(nodes[nearest(&spots, middle)?])).collect()
}

pub fn nearest(spots: &[Point], to: Point) -> Option<usize> {
    (0..spots.len()).min_by_key(|&index| (spots[index] - to).dot(spots[index] - to).to_bits())
}

/// The first, and then each time the furthest from those that have been taken.
pub fn spread_out(spots: &[Point], first: usize, count: usize) -> Option<Vec<usize>> {
    let mut taken = vec![first];
    let mut room = vec![f32::MAX; spots.len()];
    while taken.len() < count {
        let last = *spots.get(taken[taken.len() - 1])?;
        room.iter_mut().zip(spots).for_each(|(room, &at)| *room = room.min((at - last).length()));
        taken.push((0..spots.len()).max_by_key(|&index| room[index].to_bits())?);
    }
    (count <= spots.len()).then_some(taken)
}
