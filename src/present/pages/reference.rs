//! The quick-reference sheet: the sections of a rule set or a campaign, poured into two columns.

use std::ops::RangeInclusive;

use super::blocks::{continued, runs};
use super::rule_words::{Block, Section};
use super::sheet::{INK, LOW_MASTHEAD, Masthead, matter_area, number_pages, paragraph, small};
use super::{ArticlePart, Document, Paper, Table, campaign_words, rule_words};
use crate::engine::battle::Engagement;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::Design;
use crate::engine::rules::RuleSet;
use crate::engine::view::View;
use crate::present::draw::{Drawing, Typeface};

const GUTTER: f32 = 18.0;
const SECTION_GAP: f32 = 6.0;
const A5: Point = point(419.53, 595.28);
/// An A5 sheet is laid out this much larger, and reduced.
const A5_REDUCTION: f32 = 1.32;
const CARD: Point = point(432.0, 288.0);
/// Type is made smaller to save a page, but on paper never less than 8 points.
const SMALLEST: f32 = 0.765;
/// The most of a column that is left empty to keep a section whole: if there is room to spare, and if not.
const MOST_WASTED: [f32; 2] = [0.35, 0.06];
const DAGGER: &str = "† Our own ruling, not the author’s; on a heading, all that is under it.";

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

impl<'a> Matter<'a> {
    fn of(rules: &'a RuleSet, above: &'a str, sections: Vec<Section>) -> Self {
        let masthead = Masthead { above, title: &rules.name, beside: &rules.subtitle };
        Self { masthead, credit: &rules.credit, sections }
    }
}

pub fn quick_reference(rules: &RuleSet, size: SheetSize, paper: Paper) -> Document {
    document(&Matter::of(rules, &above_the_title(rules), rule_words::sections(rules)), size, paper)
}

/// Only what is needed once the armies are chosen, as it applies to this battle. It has no footers yet.
pub(super) fn battle_rules(rules: &RuleSet, engagement: &Engagement, paper: Paper) -> Vec<Drawing> {
    let (board, terms) = (engagement.ground.board, &engagement.terms);
    let mut rules = rules.clone();
    if let Some(grid) = rules.grid.as_mut().filter(|_| board.table.is_none()) {
        grid.board = board;
    }
    let is_night_a_draw = !terms.sides.attacker.wins_at_nightfall && !terms.sides.defender.wins_at_nightfall;
    rules.victory.nightfall = terms.nightfall.or(rules.victory.nightfall).filter(|_| is_night_a_draw);
    let caveat = if terms.binds_sides() { " · where the briefing differs, follow that" } else { "" };
    let above = above_the_title(&rules) + caveat;
    unnumbered(&Matter::of(&rules, &above, rule_words::sections_of_play(&rules)), paper.size(), SMALLEST..=1.0)
}

fn above_the_title(rules: &RuleSet) -> String {
    rules.full_name().replacen(&rules.name, "Quick reference", 1)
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
        SheetSize::Page => pages(matter, paper.size(), SMALLEST..=1.0),
        SheetSize::A5 => {
            let scales = SMALLEST * A5_REDUCTION..=0.95 * A5_REDUCTION;
            pages(matter, A5 * A5_REDUCTION, scales).iter().map(|page| reduced(page, A5)).collect()
        }
        SheetSize::Card => cards(matter).chunks(2).map(|pair| with_cut_marks(pair, paper.size())).collect(),
    };
    let title = format!("{}: quick reference", matter.masthead.title);
    Document { is_true_scale: size == SheetSize::Card, ..Document::new(title, pages) }
}

fn credit(matter: &Matter) -> String {
    format!("An unofficial play aid. {}", matter.credit)
}

fn pages(matter: &Matter, size: Point, scales: RangeInclusive<f32>) -> Vec<Drawing> {
    let mut pages = unnumbered(matter, size, scales);
    number_pages(&mut pages, matter.masthead.title);
    pages
}

fn unnumbered(matter: &Matter, size: Point, scales: RangeInclusive<f32>) -> Vec<Drawing> {
    let mut area = matter_area(size, LOW_MASTHEAD);
    let mut footnote = Drawing::default();
    let small_print = format!("{DAGGER} {}", credit(matter));
    area.height -=
        10.5 * paragraph(&mut footnote, point(0.0, 9.0), &small_print, small().sized(8.5), area.width, 10.5) as f32;
    let mut pages = pour(&matter.sections, area, scales, &matter.masthead.low_page(size));
    pages.iter_mut().for_each(|page| page.place(&footnote, point(area.left, area.bottom() + 4.0), 1.0));
    pages
}

fn cards(matter: &Matter) -> Vec<Drawing> {
    let area = Rect::new(16.0, 36.0, CARD.x - 32.0, CARD.y - 58.0);
    let mut blank = Drawing::new(CARD.x, CARD.y);
    let title = Typeface::Serif.style(16.0, INK.ink);
    blank.fitted_text(point(area.left, 25.0), matter.masthead.title, title, area.width - 70.0);
    blank.rule(area.left, area.right(), 30.0, 1.0, INK.ink);
    blank.text(point(area.left, area.bottom() + 10.0), DAGGER, small().sized(8.0));
    // A card has no room for the credit at its foot, so that is said once, at the end.
    let mut sections = matter.sections.clone();
    sections.push(Section { title: "Credit".to_owned(), blocks: vec![Block::Text(credit(matter))] });
    let mut cards = pour(&sections, area, 0.81..=0.95, &blank);
    let count = cards.len();
    for (card, number) in cards.iter_mut().zip(1..) {
        card.text(point(area.right(), 25.0), format!("Card {number} of {count}"), small().flush_right());
    }
    cards
}

/// A section as it is drawn, and the line that heads the rest of it in another column.
struct DrawnSection {
    runs: Vec<Drawing>,
    continued: Drawing,
}

/// Fills `area` of as few blank pages as it can, in the largest type that allows.
fn pour(sections: &[Section], area: Rect, scales: RangeInclusive<f32>, blank: &Drawing) -> Vec<Drawing> {
    const STEPS: usize = 10;
    /// Type is made this many steps smaller to keep every section whole.
    const STEPS_FOR_WHOLENESS: usize = 4;
    let width = (area.width - GUTTER) / 2.0;
    let scale_at = |step: usize| scales.end() - (scales.end() - scales.start()) * step as f32 / STEPS as f32;
    let drawn_at = |step: usize| {
        let width = width / scale_at(step);
        let draw = |(section, number): (&Section, usize)| DrawnSection {
            runs: runs(section, number, width),
            continued: continued(&section.title, width),
        };
        sections.iter().zip(1..).map(draw).collect::<Vec<_>>()
    };
    let pages_at = |step: usize, most_wasted: f32| {
        columns(&drawn_at(step), area.height / scale_at(step), most_wasted).len().div_ceil(2)
    };
    let [whole, split] = MOST_WASTED;
    let pages = pages_at(STEPS, split);
    let first = (0..STEPS).find(|&step| pages_at(step, split) <= pages).unwrap_or(STEPS);
    let unbroken = (first..=STEPS.min(first + STEPS_FOR_WHOLENESS)).find(|&step| pages_at(step, whole) <= pages);
    let (step, most_wasted) = unbroken.map_or((first, split), |step| (step, whole));
    let (scale, drawn) = (scale_at(step), drawn_at(step));
    // The shortest columns that need no more pages come out level. A longer set is better filled from the front.
    let tallest = area.height / scale;
    let mut heights = (0..=if pages > 2 { 0 } else { 60 }).rev().map(|step| tallest * (1.0 - step as f32 / 80.0));
    let level = heights.find(|&height| columns(&drawn, height, most_wasted).len() <= 2 * pages).unwrap_or(tallest);
    let page = |pair: &[Vec<(f32, &Drawing)>]| {
        let mut page = blank.clone();
        let mut length = 0.0f32;
        for (index, column) in pair.iter().enumerate() {
            for &(top, run) in column {
                page.place(run, point(area.left + index as f32 * (width + GUTTER), area.top + top * scale), scale);
                length = length.max((top + run.height) * scale);
            }
        }
        page.line([area.at(0.5, 0.0), area.at(0.5, 0.0).offset(0.0, length)], 0.4, INK.rule);
        page
    };
    columns(&drawn, level, most_wasted).chunks(2).map(page).collect()
}

/// The runs of each column, with their tops.
fn columns(sections: &[DrawnSection], most: f32, most_wasted: f32) -> Vec<Vec<(f32, &Drawing)>> {
    let mut columns = Vec::new();
    let mut column = Vec::new();
    let mut top = 0.0;
    for DrawnSection { runs, continued } in sections {
        for (index, run) in runs.iter().enumerate() {
            let is_kept_whole = index == 0 && most - top < most_wasted * most;
            let needed = if is_kept_whole { runs.iter().map(|run| run.height).sum() } else { run.height };
            if top > 0.0 && top + needed > most + 0.01 {
                columns.push(std::mem::take(&mut column));
                top = 0.0;
                if index > 0 {
                    column.push((top, continued));
                    top += continued.height;
                }
            }
            column.push((top, run));
            top += run.height;
        }
        top += SECTION_GAP;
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
        Block::Table { heads, rows } => {
            vec![ArticlePart::Table(Table { heads, rows: rows.into_iter().map(|row| row.1).collect() })]
        }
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
    all.chain([ArticlePart::Note(format!("{DAGGER} An unofficial play aid. {}", rules.credit))]).collect()
}
