//! A board at true scale, on as many sheets as it takes.

use super::tiles::PageTiling;
use super::{Document, Length, Paper};
use crate::engine::board::{BoardId, Ground, point};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::present::draw::Palette;
use crate::present::draw::true_board::{extent, true_board};

const MOST_SHEETS: usize = 300;

/// The usual size of an area for 15 mm figures.
pub fn usual_area(board: BoardId) -> Length {
    Length::mm(if board.is_square() { 80 } else { 100 })
}

/// `area` is the side of a square, or a hex from flat to flat. With no seed, only the grid is drawn.
pub fn board_sheets(
    ground: &Ground,
    scenery: Option<Seed>,
    area: Length,
    palette: &Palette,
    paper: Paper,
) -> Result<Document> {
    // An open table is printed as the squares that its ground is kept in.
    let id = BoardId { table: None, ..ground.board };
    let ground = &Ground { board: id, ..ground.clone() };
    let across = area.within("An area", Length::mm(15), Length::mm(1000))?;
    let whole = extent(&id.board());
    let tiling = PageTiling::of(point(whole.width, whole.height) * across, paper);
    if tiling.sheets() > MOST_SHEETS {
        refuse!(
            "This board would take {} sheets, and the most is {MOST_SHEETS}. Use smaller areas, or fewer.",
            tiling.sheets()
        );
    }
    let [width, depth] =
        [whole.width, whole.height].map(|areas| (areas * across / Length::CM.points() * 10.0).round() / 10.0);
    let areas = if id.is_square() { "squares" } else { "hexes, from flat to flat" };
    let caption = format!("The {id} board, with {area} {areas} · {width} × {depth} cm in all");
    let pages = tiling.pages(&true_board(ground, scenery, across, palette), &caption, true);
    Ok(Document { is_true_scale: true, ..Document::new(format!("Board {id}"), pages) })
}
