//! Where each piece goes on an open table, in words.

use crate::engine::board::{Area, Compass, Ground, PlacedPiece, Point, Terrain};
use crate::engine::text::{capitalised, joined};

/// A sentence for each piece, with its number on the map, and for each river and road. None for a board with a grid.
pub fn laying_out(ground: &Ground) -> Vec<String> {
    let Some(unit) = ground.board.table.map(|size| size.unit.on_a_tape()) else { return Vec::new() };
    let measured = |inches: f32| (inches / unit.in_inches()).round();
    let spot = |at: Point| format!("{} across and {} down", measured(at.x), measured(at.y));
    let piece = |(index, placed): (usize, PlacedPiece)| {
        let name = placed.areas.iter().find_map(|&area| ground.name_of(area)).map(|name| format!(" ({name})"));
        let size = format!("{} × {}", measured(placed.rect.width), measured(placed.rect.height));
        let what = capitalised(placed.terrain.name()) + &name.unwrap_or_default();
        format!("{}. {what}, {size}: {}.", index + 1, spot(placed.rect.centre()))
    };
    let pieces = ground.placements().into_iter().filter(|placed| placed.terrain != Terrain::River);
    let rivers =
        courses(ground, &ground.all_of(Terrain::River).collect::<Vec<_>>()).into_iter().map(|course| ("River", course));
    let roads = courses(ground, &ground.roads).into_iter().map(|course| ("Road", course));
    let way = |(what, course): (&str, Vec<Point>)| {
        let bends: Vec<String> = course.iter().map(|&at| format!("{}/{}", measured(at.x), measured(at.y))).collect();
        format!("{what}, by way of {} (across/down).", joined(&bends, "and"))
    };
    let crossings =
        ground.all_of(Terrain::River).filter(|area| ground.roads.contains(area) || ground.fords.contains(area));
    let crossing =
        |area: Area| format!("{}: {}.", capitalised(&ground.describe(area)), spot(ground.on_the_table(area)));
    let items: Vec<String> =
        pieces.enumerate().map(piece).chain(rivers.chain(roads).map(way)).chain(crossings.map(crossing)).collect();
    let unit = if unit.in_inches() == 1.0 { "inches" } else { "centimetres" };
    let lead = match items.is_empty() {
        true => "Open ground throughout.".to_owned(),
        false => {
            format!("In {unit}, to the middle of each piece, from the top left corner of the map.")
        }
    };
    [lead].into_iter().chain(items).collect()
}

/// The ends and bends of each run of a river or a road. A branch starts where it leaves an earlier run.
fn courses(ground: &Ground, areas: &[Area]) -> Vec<Vec<Point>> {
    let board = ground.board.board();
    let beside = |area: Area, among: &[Area]| {
        board.neighbours(area).iter().copied().filter(|next| among.contains(next)).collect::<Vec<_>>()
    };
    let mut left = areas.to_vec();
    let mut runs = Vec::new();
    while let Some(start) =
        left.iter().copied().min_by_key(|&area| (beside(area, areas).len(), beside(area, &left).len(), area))
    {
        let mut run = vec![start];
        left.retain(|&area| area != start);
        while let Some(&next) = beside(run[run.len() - 1], &left).first() {
            left.retain(|&area| area != next);
            run.push(next);
        }
        let junction = beside(run[run.len() - 1], areas).into_iter().find(|next| !run.contains(next));
        run.extend(junction);
        let mut points: Vec<Point> = run.iter().map(|&area| ground.on_the_table(area)).collect();
        points.splice(..0, run_off(ground, run[0], areas));
        points.extend(
            run_off(ground, run[run.len() - 1], areas).filter(|end| run.len() > 1 && Some(end) != points.first()),
        );
        let is_bend = |&index: &usize| match (index.checked_sub(1), points.get(index + 1)) {
            (Some(before), Some(&after)) => {
                (points[index] - points[before]).across().dot(after - points[index]).abs() > 0.1
            }
            _ => true,
        };
        runs.push((0..points.len()).filter(is_bend).map(|index| points[index]).collect());
    }
    runs
}

/// Where a way that ends in an area leaves the table, if it does.
fn run_off(ground: &Ground, area: Area, among: &[Area]) -> Option<Point> {
    let board = ground.board.board();
    let table = ground.table()?;
    let at = ground.on_the_table(area);
    let joins: Vec<Area> = board.neighbours(area).iter().copied().filter(|next| among.contains(next)).collect();
    let heading = joins.first().map_or(Point::default(), |&before| at - ground.on_the_table(before));
    let marked = ground.exits.iter().find(|exit| exit.0 == area && among == ground.roads).map(|exit| exit.1);
    let edges = Compass::ALL.into_iter().filter(|&side| joins.len() < 2 && board.rim(side).contains(&area));
    let side = marked.or(edges.max_by_key(|side| side.way().dot(heading) as i32))?;
    let far = at + side.way() * (table.width + table.height);
    Some([far.x.clamp(0.0, table.width), far.y.clamp(0.0, table.height)].into())
}
