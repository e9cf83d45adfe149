//! Sight runs from centre to centre.

use std::sync::OnceLock;

use super::{Area, Board, Line, Point, Rect};

const HAIR: f32 = 0.002;

impl Board {
    /// A line along an edge or through a corner is blocked only if both sides block.
    pub fn in_sight(&self, from: Area, to: Area, blocks: impl Fn(Area) -> bool) -> bool {
        let lines = self.cell(from).sight_lines.get_or_init(|| self.field().map(|_| OnceLock::new()).collect());
        let line = lines[to.index()].get_or_init(|| self.trace(from, to));
        line.iter().any(|crossed| !crossed.iter().any(|&area| blocks(area)))
    }

    fn trace(&self, from: Area, to: Area) -> Line {
        let start = self.cell(from).centre;
        let end = self.cell(to).centre;
        // No area is wider than this.
        let near = Rect::holding([start, end]).grown(1.5);
        [-HAIR, HAIR].map(|shift| {
            let aside = (end - start).unit().across() * shift;
            let between =
                self.field().filter(|&area| area != from && area != to && near.contains(self.cell(area).centre));
            between.filter(|&area| crosses(start + aside, end + aside, &self.cell(area).polygon)).collect()
        })
    }
}

/// Whether a segment enters a convex, clockwise polygon.
fn crosses(start: Point, end: Point, polygon: &[Point]) -> bool {
    let mut enters = 0.0_f32;
    let mut leaves = 1.0_f32;
    for (&corner, &next) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let inward = (next - corner).across();
        let first = (start - corner).dot(inward);
        let last = (end - corner).dot(inward);
        match (first < 0.0, last < 0.0) {
            (true, true) => return false,
            (true, false) => enters = enters.max(first / (first - last)),
            (false, true) => leaves = leaves.min(first / (first - last)),
            (false, false) => {}
        }
    }
    enters < leaves
}

#[cfg(test)]
mod tests {
    use super::super::BoardId;
    use super::*;

    #[test]
    fn sight_is_blocked_by_what_lies_between() {
        let board = BoardId::SMALL.board();
        let cases: [(u16, u16, &[u16], bool); 7] = [
            (0, 2, &[1], false),
            (0, 2, &[0, 2, 3, 4, 5], true),
            (0, 4, &[1], true),
            (0, 4, &[1, 3], false),
            (0, 8, &[4], false),
            (0, 5, &[4], false),
            (0, 5, &[2, 3], true),
        ];
        for (from, to, blocking, seen) in cases {
            let blocks = |area: Area| blocking.contains(&area.0);
            assert_eq!(board.in_sight(Area(from), Area(to), blocks), seen, "{from} to {to} past {blocking:?}");
            assert_eq!(board.in_sight(Area(to), Area(from), blocks), seen, "{to} to {from} past {blocking:?}");
        }
    }
}
