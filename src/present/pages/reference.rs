//! The quick-reference sheet: the sections of a rule set or a campaign, poured into two columns.

use super::blocks::strips;
use super::rule_words::Block;
use super::rule_words::Section;
use super::sheet::{FOOTER, INK, MARGIN, MASTHEAD, Masthead, number_pages, paragraph, small};
use super::{ArticlePart, Table};
use super::{Document, Paper, campaign_words, rule_words};
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::Design;
use crate::engine::rules::RuleSet;
use crate::engine::view::View;
use crate::present::draw::{Drawing, Typeface};

const GUTTER: f32 = 22.0;
const SECTION_GAP: f32 = 9.0;
const A5: Point = point(419.53, 595.28);
const CARD: Point = point(432.0, 288.0);
/// Type is made smaller, down to the last of these, to save a page.
const SCALES: [f32; 9] = [1.0, 0.96, 0.93, 0.9, 0.87, 0.84, 0.81, 0.78, 0.75];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SheetSize {
    #[default]
    Page,
    A5,
    /// Six inches by four, two to a sheet, with cut marks.
    Card,
}

/// All that a sheet says.
struct Matter<'a> {
    masthead: Masthead<'a>,
    credit: &'a str,
    sections: Vec<Section>,
}

pub fn quick_reference(rules: &RuleSet, size: SheetSize, paper: Paper) -> Document {
    with_rules(rules, |matter| document(matter, size, paper))
}

/// With no footers yet.
pub(super) fn reference_pages(rules: &RuleSet, paper: Paper) -> Vec<Drawing> {
    with_rules(rules, |matter| unnumbered(matter, paper.size()))
}

fn with_rules<T>(rules: &RuleSet, lay_out: impl FnOnce(&Matter) -> T) -> T {
    let above = rules.full_name().replacen(&rules.name, "Quick reference", 1);
    let masthead = Masthead { above: &above, title: &rules.name, beside: &rules.subtitle };
    lay_out(&Matter { masthead, credit: &rules.credit, sections: rule_words::sections(rules) })
}

pub fn campaign_reference(design: &Design, view: &View, rules: &RuleSet, size: SheetSize, paper: Paper) -> Document {
    let beside = if design.title == design.name { "" } else { &design.title };
    let masthead = Masthead { above: "Campaign reference", title: &design.name, beside };
    document(
        &Matter { masthead, credit: &design.credit, sections: campaign_words::sections(design, view, rules) },
        size,
        paper,
    )
}

fn document(matter: &Matter, size: SheetSize, paper: Paper) -> Document {
    let pages = match size {
        SheetSize::Page => pages(matter, paper.size()),
        SheetSize::A5 => pages(matter, A5 * 1.32).iter().map(|page| reduced(page, A5)).collect(),
        SheetSize::Card => cards(matter).chunks(2).map(|pair| with_cut_marks(pair, paper.size())).collect(),
    };
    let title = format!("{}: quick reference", matter.masthead.title);
    Document { is_true_scale: size == SheetSize::Card, ..Document::new(title, pages) }
}

fn small_print(matter: &Matter) -> String {
    format!(
        "† Our own ruling, not the author’s: change it to suit your table. An unofficial play aid. {}",
        matter.credit
    )
}

fn pages(matter: &Matter, size: Point) -> Vec<Drawing> {
    let mut pages = unnumbered(matter, size);
    number_pages(&mut pages, matter.masthead.title);
    pages
}

fn unnumbered(matter: &Matter, size: Point) -> Vec<Drawing> {
    let width = size.x - 2.0 * MARGIN;
    let mut footnote = Drawing::default();
    let footnote_height =
        11.5 * paragraph(&mut footnote, point(0.0, 9.0), &small_print(matter), small(), width, 11.5) as f32;
    let area = Rect::new(MARGIN, MARGIN + MASTHEAD, width, size.y - 2.0 * MARGIN - MASTHEAD - FOOTER - footnote_height);
    let mut pages = pour(&matter.sections, area, 1.0, || matter.masthead.page(size));
    pages.iter_mut().for_each(|page| page.place(&footnote, point(MARGIN, area.bottom() + 4.0), 1.0));
    pages
}

fn cards(matter: &Matter) -> Vec<Drawing> {
    let area = Rect::new(16.0, 36.0, CARD.x - 32.0, CARD.y - 68.0);
    pour(&matter.sections, area, 0.82, || {
        let mut card = Drawing::new(CARD.x, CARD.y);
        card.fitted_text(
            point(area.left, 25.0),
            matter.masthead.title,
            Typeface::Serif.style(16.0, INK.ink),
            area.width,
        );
        card.rule(area.left, area.right(), 30.0, 1.0, INK.ink);
        let style = small().sized(6.5);
        paragraph(
            &mut card,
            point(area.left, area.bottom() + 10.0),
            &style.shortened(&small_print(matter), 1.9 * area.width),
            style,
            area.width,
            8.0,
        );
        card
    })
}

/// Fills `area` of as few blank pages as it can, in the largest type that allows.
fn pour(sections: &[Section], area: Rect, largest: f32, blank: impl Fn() -> Drawing) -> Vec<Drawing> {
    let width = (area.width - GUTTER) / 2.0;
    let at_scale = |scale: f32| {
        let drawn: Vec<_> =
            sections.iter().enumerate().map(|(index, one)| strips(one, index + 1, width / scale)).collect();
        (columns(&drawn, area.height / scale).len().div_ceil(2), scale, drawn)
    };
    let Some((pages, scale, drawn)) =
        SCALES.into_iter().map(|scale| at_scale(scale * largest)).min_by_key(|tried| tried.0)
    else {
        return Vec::new();
    };
    // The shortest columns that need no more pages come out level.
    let tallest = drawn.iter().map(|strips| height(strips)).fold(0.0, f32::max).min(area.height / scale);
    let heights = (0..=40).map(|step| tallest + (area.height / scale - tallest) * step as f32 / 40.0);
    let level =
        heights.map(|height| columns(&drawn, height)).find(|columns| columns.len() <= 2 * pages).unwrap_or_default();
    let page = |pair: &[Drawing]| {
        let mut page = blank();
        for (index, column) in pair.iter().enumerate() {
            page.place(column, point(area.left + index as f32 * (width + GUTTER), area.top), scale);
        }
        let length = pair.iter().map(|column| column.height * scale - SECTION_GAP).fold(0.0, f32::max);
        page.line([area.at(0.5, 0.0), area.at(0.5, 0.0).offset(0.0, length)], 0.4, INK.rule);
        page
    };
    level.chunks(2).map(page).collect()
}

fn height(strips: &[Drawing]) -> f32 {
    strips.iter().map(|strip| strip.height).sum()
}

/// A section is split only if it is taller than a whole column.
fn columns(sections: &[Vec<Drawing>], most: f32) -> Vec<Drawing> {
    let mut columns = Vec::new();
    let mut column = Drawing::default();
    for strips in sections {
        for (index, strip) in strips.iter().enumerate() {
            let needed = match index {
                0 if height(strips) <= most => height(strips),
                0 => height(&strips[..strips.len().min(3)]),
                _ => strip.height,
            };
            if column.height > 0.0 && column.height + needed > most + 0.01 {
                columns.push(std::mem::take(&mut column));
            }
            column.place(strip, point(0.0, column.height), 1.0);
            column.height += strip.height;
        }
        column.height += SECTION_GAP;
    }
    columns.push(column);
    columns
}

fn reduced(page: &Drawing, size: Point) -> Drawing {
    let mut small = Drawing::new(size.x, size.y);
    small.place(page, Point::default(), size.x / page.width);
    small
}

fn with_cut_marks(cards: &[Drawing], size: Point) -> Drawing {
    let mut sheet = Drawing::new(size.x, size.y);
    for (index, card) in cards.iter().enumerate() {
        let rect =
            Rect::around(point(size.x / 2.0, size.y / 2.0 + (index as f32 - 0.5) * (CARD.y + 44.0)), CARD.x, CARD.y);
        sheet.place(card, rect.at(0.0, 0.0), 1.0);
        for corner in rect.corners() {
            let out = corner - rect.centre();
            for way in [point(out.x.signum(), 0.0), point(0.0, out.y.signum())] {
                sheet.line([corner + way * 3.0, corner + way * 16.0], 0.5, INK.ink);
            }
        }
    }
    sheet
}

/// The same words as the sheet, for a page that lays itself out.
pub fn rules_in_parts(rules: &RuleSet) -> Vec<ArticlePart> {
    let parts = |block: Block| match block {
        Block::Text(text) => vec![ArticlePart::Text(text)],
        Block::Entry(lead, text) => vec![ArticlePart::Text(format!("{lead} {text}"))],
        Block::Steps(steps) => {
            steps.into_iter().map(|(lead, text)| ArticlePart::Text(format!("{lead} {text}"))).collect()
        }
        Block::Table { heads, rows } => vec![ArticlePart::Table(Table::new(&heads, rows.into_iter().map(|row| row.1)))],
        Block::Terrain(kinds) => {
            vec![ArticlePart::Table(Table::new(
                &["Ground", "Effect"],
                kinds.into_iter().map(|(kind, effect)| vec![kind.name().to_owned(), effect]),
            ))]
        }
        Block::HitChart { cost, rows, .. } => {
            let rows = rows
                .into_iter()
                .map(|(quality, highest)| vec![quality, format!("{highest} or less; otherwise it may retreat")]);
            vec![ArticlePart::Table(Table::new(&["Quality", &cost], rows))]
        }
    };
    let sections = super::rule_words::sections(rules).into_iter();
    let all = sections.flat_map(|section| {
        [ArticlePart::Heading(section.title)].into_iter().chain(section.blocks.into_iter().flat_map(parts))
    });
    all.chain([ArticlePart::Note(format!("† Our own ruling. An unofficial play aid. {}", rules.credit))]).collect()
}
