//! Things to cut out: counters, cards and chits, set edge to edge so that one cut parts two.

mod cards;
mod counters;
mod decks;
mod lots;

pub use cards::unit_cards;
pub use counters::{Bases, counters};
pub use decks::own_decks;
pub use lots::{battle_lots, campaign_pack, unit_chits};

use super::sheet::{EDGE, FOOTER, INK, MARGIN, number_pages};
use super::{Document, Length, Paper};
use crate::engine::army::{Banner, Colour};
use crate::engine::board::{Rect, point};
use crate::present::draw::{Drawing, Paint};

const MARK: f32 = 9.0;

/// How pieces are to be printed.
#[derive(Clone, Copy)]
pub struct Stock {
    pub paper: Paper,
    pub is_black_and_white: bool,
}

impl Stock {
    /// A side's paint, and the colour of what is written on it. In black and white, sides differ by shape alone.
    fn livery(self, banner: &Banner) -> (Paint, Colour) {
        match self.is_black_and_white {
            true => (Paint::fill(INK.paper).edged(1.0, INK.ink), INK.ink),
            false => (Paint::fill(banner.colour), Colour::WHITE),
        }
    }

    /// Pieces of one height share a row. Each has a faint edge, and there are cut marks in the margins.
    fn sheets(self, title: String, sizes: &str, pieces: Vec<Drawing>) -> Document {
        let size = self.paper.size();
        let room = Rect::new(
            EDGE + MARK,
            EDGE + MARK,
            size.x - 2.0 * (EDGE + MARK),
            size.y - EDGE - MARGIN - FOOTER - 2.0 * MARK,
        );
        let mut rows: Vec<Vec<Drawing>> = Vec::new();
        for piece in pieces {
            let has_room =
                |row: &&mut Vec<Drawing>| row[0].height == piece.height && width(row) + piece.width <= room.width;
            match rows.last_mut().filter(has_room) {
                Some(row) => row.push(piece),
                None => rows.push(vec![piece]),
            }
        }
        let left = room.centre().x - rows.iter().map(|row| width(row)).fold(0.0, f32::max) / 2.0;
        let mut pages = Vec::new();
        let mut rest = &rows[..];
        while !rest.is_empty() {
            let bottoms = rest.iter().scan(0.0, |bottom, row| {
                *bottom += row[0].height;
                Some(*bottom)
            });
            let (these, later) = rest.split_at(bottoms.take_while(|&bottom| bottom <= room.height).count().max(1));
            pages.push(page(these, Rect { left, width: size.x - 2.0 * left, ..room }, Drawing::new(size.x, size.y)));
            rest = later;
        }
        number_pages(&mut pages, &format!("Print at 100% for {sizes} · {title}"));
        Document { is_true_scale: true, ..Document::new(title, pages) }
    }
}

fn piece(width: Length, height: Length) -> Drawing {
    Drawing::new(width.points(), height.points())
}

fn width(row: &[Drawing]) -> f32 {
    row.iter().map(|piece| piece.width).sum()
}

fn page(rows: &[Vec<Drawing>], room: Rect, mut page: Drawing) -> Drawing {
    let mut top = room.top;
    let bottom = room.top + rows.iter().map(|row| row[0].height).sum::<f32>();
    let (mut across, mut down) = (vec![room.left], vec![room.top]);
    for row in rows {
        let mut left = room.left;
        for piece in row {
            page.place(piece, point(left, top), 1.0);
            page.rect(piece.bounds().moved(left, top), Paint::line(0.3, INK.rule));
            left += piece.width;
            across.extend(across.iter().all(|other| (other - left).abs() > 0.1).then_some(left));
        }
        top += row[0].height;
        down.push(top);
    }
    let right = across.iter().copied().fold(0.0, f32::max);
    for x in across {
        page.line([point(x, room.top - MARK), point(x, room.top - 2.0)], 0.5, INK.ink);
        page.line([point(x, bottom + 2.0), point(x, bottom + MARK)], 0.5, INK.ink);
    }
    for y in down {
        page.rule(room.left - MARK, room.left - 2.0, y, 0.5, INK.ink);
        page.rule(right + 2.0, right + MARK, y, 0.5, INK.ink);
    }
    page
}
