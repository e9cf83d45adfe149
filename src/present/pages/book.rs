//! An article as a book: one column, with its pictures and tables.

use super::sheet::{FOOTER, INK, MARGIN, MASTHEAD, Masthead, body, bold, capitals, number_pages, paragraph, small};
use super::{Article, ArticlePart, Bookmark, Document, Illustration, Paper, Plate, Table};
use crate::engine::board::{Point, Rect, point};
use crate::present::draw::{Drawing, Paint, Style, Typeface};

const INDENT: f32 = 26.0;
const TALLEST_FIGURE: f32 = 235.0;
/// A heading needs this much room under it, so that it never ends a page.
const KEEP: f32 = 64.0;

struct BookFlow {
    size: Point,
    book: Document,
    page: Drawing,
    y: f32,
}

/// `kind` stands above its title.
pub fn book(article: &Article, kind: &str, paper: Paper) -> Document {
    let page = Masthead { above: kind, title: &article.title, beside: "" }.page(paper.size());
    let mut flow =
        BookFlow { size: paper.size(), book: Document::new(&article.title, Vec::new()), page, y: MARGIN + MASTHEAD };
    flow.book.misprints_in_plates = article.misprints_in_pictures.clone();
    flow.text(&article.subtitle, Typeface::Italic.style(14.0, INK.ink), 0.0);
    for piece in &article.pieces {
        match piece {
            ArticlePart::Chapter { above, title, .. } => {
                flow.make_room(52.0 + KEEP);
                flow.bookmark(format!("{above}: {title}"), false);
                flow.y += 10.0;
                flow.page.rule(flow.left(), flow.left() + flow.width(), flow.y, 0.5, INK.rule);
                flow.y += 8.0;
                flow.text(&above.to_uppercase(), capitals(), 0.0);
                flow.y -= 8.0;
                flow.text(title, Typeface::Serif.style(20.0, INK.ink), 0.0);
            }
            ArticlePart::Heading(title) => {
                flow.make_room(KEEP);
                flow.bookmark(title.clone(), true);
                flow.text(title, Typeface::Italic.style(15.0, INK.ink), 0.0);
            }
            ArticlePart::Text(text) => flow.text(text, body(), 0.0),
            ArticlePart::Note(text) => {
                text.lines().for_each(|line| flow.text(line, Typeface::Italic.style(12.5, INK.ink), 18.0))
            }
            ArticlePart::Figure(index, caption) => flow.figure(&article.pictures[*index], caption),
            ArticlePart::Table(table) => flow.table(table),
        }
    }
    flow.text(&article.credit, small(), 0.0);
    flow.book.pages.push(flow.page);
    number_pages(&mut flow.book.pages, &article.title);
    flow.book
}

impl BookFlow {
    fn left(&self) -> f32 {
        MARGIN + INDENT
    }

    fn width(&self) -> f32 {
        self.size.x - 2.0 * self.left()
    }

    fn room(&self) -> f32 {
        self.size.y - MARGIN - FOOTER - self.y
    }

    /// Says whether it took a new page.
    fn make_room(&mut self, height: f32) -> bool {
        let is_full = height > self.room() && self.y > MARGIN;
        if is_full {
            self.book.pages.push(std::mem::replace(&mut self.page, Drawing::new(self.size.x, self.size.y)));
            self.y = MARGIN;
        }
        is_full
    }

    fn bookmark(&mut self, title: String, is_subsection: bool) {
        self.book.bookmarks.push(Bookmark { title, page: self.book.pages.len(), is_subsection });
    }

    fn text(&mut self, text: &str, style: Style, indent: f32) {
        for line in style.wrap(text, self.width() - 2.0 * indent) {
            self.make_room(style.size * 1.42);
            self.page.text(point(self.left() + indent, self.y + style.size), line, style);
            self.y += style.size * 1.42;
        }
        self.y += 6.0;
    }

    /// It shrinks a little sooner than leave a gap at the foot of a page.
    fn figure(&mut self, picture: &Illustration, caption: &str) {
        let style = small().centred();
        let [across, down] = picture.size();
        let shape = across as f32 / down as f32;
        // With no caption it is the map that the page is about.
        let tallest = if caption.is_empty() { 1.4 * TALLEST_FIGURE } else { TALLEST_FIGURE }.min(self.width() / shape);
        let foot = 22.0;
        self.make_room(tallest * 0.7 + foot);
        let height = tallest.min(self.room() - foot);
        let rect = Rect::new((self.size.x - height * shape) / 2.0, self.y, height * shape, height);
        self.book.plates.push(Plate { page: self.book.pages.len(), rect, picture: picture.clone() });
        self.y += height + 4.0;
        for line in style.wrap(caption, self.width()) {
            self.make_room(12.0);
            self.page.text(point(self.size.x / 2.0, self.y + 9.0), line, style);
            self.y += 12.0;
        }
        self.y += 8.0;
    }

    /// Its heads are repeated on each page.
    fn table(&mut self, table: &Table) {
        let plain = body().sized(9.0);
        let strong = bold().sized(9.0);
        let natural = |column: usize| {
            table
                .rows
                .iter()
                .map(|row| plain.width(&row[column]))
                .fold(strong.width(&table.heads[column]), f32::max)
                .min(190.0)
                + 12.0
        };
        let natural: Vec<f32> = (0..table.heads.len()).map(natural).collect();
        let fixed: f32 =
            (0..natural.len()).filter(|&column| table.is_figures(column)).map(|column| natural[column]).sum();
        let stretch = (self.width() - fixed) / (natural.iter().sum::<f32>() - fixed).max(1.0);
        let widths: Vec<f32> = natural
            .iter()
            .enumerate()
            .map(|(column, width)| width * if table.is_figures(column) { 1.0 } else { stretch })
            .collect();
        let strip = |cells: Vec<&str>, style: Style| {
            let mut strip = Drawing::new(widths.iter().sum(), 0.0);
            let mut left = 0.0;
            for (column, (cell, width)) in cells.into_iter().zip(&widths).enumerate() {
                let (x, style) = if table.is_figures(column) {
                    (left + width - 5.0, style.flush_right())
                } else {
                    (left + 5.0, style)
                };
                let lines = paragraph(
                    &mut strip,
                    point(x, 11.0),
                    &style.shortened(cell, 20.0 * width),
                    style,
                    width - 9.0,
                    11.5,
                );
                strip.height = strip.height.max(lines as f32 * 11.5 + 4.5);
                left += width;
            }
            strip.rule(0.0, strip.width, strip.height, 0.4, INK.rule);
            strip
        };
        let heads = strip(table.heads.iter().map(String::as_str).collect(), strong);
        for (index, row) in table.rows.iter().enumerate() {
            let row = strip(row.iter().map(String::as_str).collect(), plain);
            if self.make_room(row.height + if index == 0 { 3.0 * heads.height } else { 0.0 }) || index == 0 {
                self.page.rect(heads.bounds().moved(self.left(), self.y), Paint::fill(INK.gold));
                self.put(&heads);
            }
            self.put(&row);
        }
        self.y += 12.0;
    }

    fn put(&mut self, strip: &Drawing) {
        self.page.place(strip, point(self.left(), self.y), 1.0);
        self.y += strip.height;
    }
}
