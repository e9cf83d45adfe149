//! Where each piece of terrain stands on an open table. It follows from the ground's squares alone, so a table that is
//! painted, turned or read from a file is laid out in the same way.

use super::{Area, Board, Ground, Point, Rect, Terrain, point};
use crate::engine::dice::{Purpose, Roller, Seed};

/// In inches: what is left clear along each baseline for the armies, along each flank, and between one piece
/// and the next.
const DEPLOYMENT: f32 = 6.0;
const EDGE: f32 = 1.5;
const GAP: f32 = 0.5;
/// How far a piece keeps from the middle of a road.
const VERGE: f32 = 2.5;

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedPiece {
    pub terrain: Terrain,
    /// In inches, from the top left.
    pub rect: Rect,
    /// One, or two that have been made a longer piece.
    pub areas: Vec<Area>,
    /// It is at the size of the player's own piece.
    pub is_own: bool,
}

struct TableTop<'a> {
    ground: &'a Ground,
    board: &'a Board,
    whole: Rect,
    /// Between the two strips that the armies deploy in.
    room: Rect,
}

impl Ground {
    /// The whole of an open table, in inches.
    pub fn table(&self) -> Option<Rect> {
        self.board.table.map(|size| Rect::new(0.0, 0.0, size.inches().x, size.inches().y))
    }

    /// The middle of an area of an open table, in inches.
    pub fn on_the_table(&self, area: Area) -> Point {
        let board = self.board.board();
        board.bounds.carried_to(self.table().unwrap_or(board.bounds), board.cell(area).centre)
    }

    /// In reading order, with a piece of river for each of its squares. None on a board with a grid.
    pub fn placements(&self) -> Vec<PlacedPiece> {
        let Some(whole) = self.table() else { return Vec::new() };
        let strip = DEPLOYMENT.min(whole.height / 6.0);
        let room = Rect::new(EDGE, strip, whole.width - 2.0 * EDGE, whole.height - 2.0 * strip);
        TableTop { ground: self, board: &self.board.board(), whole, room }.laid_out()
    }
}

fn common(one: Rect, two: Rect) -> Rect {
    let corner = point(one.left.max(two.left), one.top.max(two.top));
    Rect::holding([corner, point(one.right().min(two.right()), one.bottom().min(two.bottom()))])
}

impl TableTop<'_> {
    fn square(&self, area: Area) -> Rect {
        let corners = self.board.cell(area).polygon.iter();
        Rect::holding(corners.map(|&corner| self.board.bounds.carried_to(self.whole, corner)))
    }

    fn squares(&self, areas: &[Area]) -> Rect {
        Rect::holding(areas.iter().flat_map(|&area| self.square(area).corners()))
    }

    /// The part of a piece's squares that no other piece may stand on, so that it always has somewhere to go.
    fn core(&self, areas: &[Area]) -> Rect {
        let own = common(self.squares(areas), self.room);
        Rect::around(own.centre(), own.width * 0.55, own.height * 0.55)
    }

    /// A lane down the middle of each road's squares, and out to the edge where it leaves the table.
    fn roads(&self) -> Vec<Rect> {
        let ground = self.ground;
        let lane = |ends: [Point; 2]| Rect::holding(ends).grown(VERGE);
        let mut lanes = Vec::new();
        for &road in &ground.roads {
            let square = self.square(road);
            let onward = self.board.neighbours(road).iter().filter(|next| ground.roads.contains(next));
            lanes.extend(onward.map(|&next| lane([square.centre(), self.square(next).centre()])));
            let is_at_edge = !self.whole.grown(-0.1).holds(square);
            lanes.push(square.grown(if is_at_edge { -1.0 } else { -VERGE }));
        }
        lanes
    }

    /// Neighbouring hills, woods or lakes are paired, unless they are the player's separate pieces.
    fn pieces(&self) -> Vec<Vec<Area>> {
        let ground = self.ground;
        let mut left: Vec<Area> = self.board.field().filter(|&area| ground.terrain(area) != Terrain::Open).collect();
        let mut pieces = Vec::new();
        while !left.is_empty() {
            let area = left.remove(0);
            let can_join = |area: Area| {
                let is_single = matches!(ground.terrain(area), Terrain::River | Terrain::BuiltUp | Terrain::Fort);
                !is_single && !ground.stands_alone(area) && !ground.roads.contains(&area)
            };
            let joins = |&other: &Area| {
                ground.terrain(other) == ground.terrain(area)
                    && self.board.neighbours(area).contains(&other)
                    && can_join(other)
            };
            let second = left.iter().position(joins).filter(|_| can_join(area)).map(|index| left.remove(index));
            pieces.push([area].into_iter().chain(second).collect());
        }
        pieces
    }

    fn laid_out(&self) -> Vec<PlacedPiece> {
        let ground = self.ground;
        let unplaced = |areas: Vec<Area>| {
            let terrain = ground.terrain(areas[0]);
            let rect = if terrain == Terrain::River { self.square(areas[0]) } else { self.core(&areas) };
            PlacedPiece { terrain, rect, areas, is_own: false }
        };
        let mut placements: Vec<PlacedPiece> = self.pieces().into_iter().map(unplaced).collect();
        let own_size = |piece: &PlacedPiece| ground.own_pieces.iter().find(|own| own.0 == piece.areas[0])?.1;
        let mut order: Vec<usize> =
            (0..placements.len()).filter(|&index| placements[index].terrain != Terrain::River).collect();
        order.sort_by_key(|&index| own_size(&placements[index]).is_none());
        for index in order {
            let piece = &placements[index];
            let others =
                placements.iter().filter(|other| other.areas != piece.areas).map(|other| other.rect.grown(GAP));
            let is_on_road = ground.roads.contains(&piece.areas[0]);
            let roads = self.roads().into_iter().filter(|_| !is_on_road);
            let taken: Vec<Rect> = others.chain(roads).collect();
            let mut roller = Roller::new(Seed(piece.terrain as u64), Purpose::Drawing, u64::from(piece.areas[0].0));
            let squares = self.squares(&piece.areas);
            let stray = point(roller.between(-1.5, 1.5), roller.between(-1.5, 1.5)) * f32::from(u8::from(!is_on_road));
            let place = |size: Point| self.spot_for(size, squares.centre() + stray, squares, &taken);
            let own = own_size(piece)
                .map(|size| size.inches())
                .and_then(|size| place(size).or_else(|| place(point(size.y, size.x))));
            let stock = point(squares.width * roller.between(0.8, 1.0), squares.height * roller.between(0.66, 0.86));
            let shallow = point(stock.x, stock.y.min(common(squares, self.room).height - 1.0));
            let sizes = [stock, stock * 0.85, shallow, shallow * 0.8].map(|size| point(size.x.round(), size.y.round()));
            let rect = own.or_else(|| sizes.into_iter().find_map(place)).unwrap_or(piece.rect);
            (placements[index].rect, placements[index].is_own) = (rect, own.is_some());
        }
        placements
    }

    /// As near as it can be to where it is wanted, with its middle on whole inches and some of it over its own squares.
    fn spot_for(&self, size: Point, wanted: Point, squares: Rect, taken: &[Rect]) -> Option<Rect> {
        let reach = (size.x.max(size.y) / 2.0).min(24.0) as i32 + 3;
        let shifts = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (across, down)));
        let at = |(across, down): (i32, i32)| {
            Rect::around(point(wanted.x.round() + across as f32, wanted.y.round() + down as f32), size.x, size.y)
        };
        let heart = squares.grown(-squares.width.min(squares.height) * 0.35);
        let fits = |rect: Rect| {
            self.room.holds(rect) && rect.overlaps(heart) && !taken.iter().any(|other| other.overlaps(rect))
        };
        shifts.filter(|&shift| fits(at(shift))).min_by_key(|&(across, down)| across * across + down * down).map(at)
    }
}
