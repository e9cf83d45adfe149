//! A section of a reference sheet, drawn as strips that columns can be filled with.

use super::rule_words::{Block, Section};
use super::sheet::{INK, body, bold, paragraph, small};
use crate::engine::board::{Rect, Terrain, point};
use crate::engine::dice::Die;
use crate::engine::rules::Arm;
use crate::engine::text::capitalised;
use crate::present::draw::{Drawing, Paint, Typeface, field, symbols};

const LEADING: f32 = 13.6;
const ROW: f32 = 17.0;
const FIGURE: f32 = 36.0;

pub(super) fn strips(section: &Section, number: usize, width: f32) -> Vec<Drawing> {
    let mut strips = vec![heading(&section.title, number, width)];
    for block in &section.blocks {
        match block {
            Block::Text(text) => strips.extend(body().wrap(text, width).into_iter().map(|line| text_line(line, width))),
            Block::Entry(lead, text) => strips.extend(entry(lead, text, width)),
            Block::Steps(steps) => {
                strips.extend(steps.iter().zip('a'..).map(|((lead, text), letter)| step(letter, lead, text, width)))
            }
            Block::Table { heads, rows } => {
                let indent = if rows.iter().any(|(arm, _)| arm.is_some()) { 26.0 } else { 5.0 };
                strips.push(table_row(None, heads, indent, width, true));
                strips.extend(rows.iter().map(|(arm, cells)| table_row(*arm, cells, indent, width, false)));
            }
            Block::Terrain(kinds) => strips.push(terrain(kinds, width)),
            Block::HitChart { die, cost, rows } => strips.push(hit_chart(*die, cost, rows, width)),
        }
        strips.last_mut().into_iter().for_each(|last| last.height += 4.0);
    }
    strips
}

fn heading(title: &str, number: usize, width: f32) -> Drawing {
    let mut strip = Drawing::new(width, 26.0);
    strip.circle(point(8.5, 9.5), 8.0, Paint::line(0.9, INK.ink));
    strip.text(point(8.5, 13.0), number.to_string(), bold().sized(9.5).centred());
    strip.fitted_text(point(23.0, 15.0), title, Typeface::Serif.style(17.5, INK.ink), width - 23.0);
    strip.rule(0.0, width, 22.0, 0.7, INK.ink);
    strip
}

fn text_line(line: String, width: f32) -> Drawing {
    let mut strip = Drawing::new(width, LEADING);
    strip.text(point(0.0, 10.5), line, body());
    strip
}

/// A line to a strip, so that a long one can run on into the next column.
fn entry(lead: &str, text: &str, width: f32) -> Vec<Drawing> {
    let mut strips = Vec::new();
    let mut after_lead = 0.0;
    for line in bold().wrap(lead, width) {
        after_lead = bold().width(&line) + 3.5;
        let mut strip = Drawing::new(width, LEADING);
        strip.text(point(0.0, 10.5), line, bold());
        strips.push(strip);
    }
    let breaks = text.match_indices(' ').map(|(end, _)| end).chain([text.len()]);
    let end = breaks.take_while(|&end| body().width(&text[..end]) <= width - after_lead).last().unwrap_or(0);
    strips.last_mut().into_iter().for_each(|strip| strip.text(point(after_lead, 10.5), &text[..end], body()));
    strips.extend(
        body().wrap(&text[end..], width).into_iter().filter(|line| !line.is_empty()).map(|line| text_line(line, width)),
    );
    strips
}

fn step(letter: char, lead: &str, text: &str, width: f32) -> Drawing {
    const INDENT: f32 = 16.0;
    let mut strip = Drawing::new(width, 0.0);
    let after_lead = INDENT + bold().width(lead) + 3.5;
    let first = body().wrap(text, width - after_lead).into_iter().next().unwrap_or_default();
    strip.text(point(3.0, 10.5), letter, Typeface::Italic.style(13.0, INK.ink));
    strip.text(point(INDENT, 10.5), lead, bold());
    strip.text(point(after_lead, 10.5), &first, body());
    let more =
        paragraph(&mut strip, point(INDENT, 10.5 + LEADING), &text[first.len()..], body(), width - INDENT, LEADING);
    strip.height = (more + 1) as f32 * LEADING + 2.0;
    strip
}

fn table_row(arm: Option<Arm>, cells: &[impl AsRef<str>], indent: f32, width: f32, is_head: bool) -> Drawing {
    let mut strip = Drawing::new(width, ROW);
    let figures = cells.len() - 1;
    let (first, others) = match (is_head, figures) {
        (true, _) => (bold().sized(9.0), bold().sized(9.0)),
        (false, 1) => (body(), bold()),
        (false, _) => (body(), body()),
    };
    if is_head {
        strip.rect(strip.bounds(), Paint::fill(INK.gold));
    }
    if let Some(arm) = arm {
        symbols::arm(&mut strip, arm, Rect::new(3.0, 3.2, 17.0, 10.6), INK.ink);
    }
    let pitch = FIGURE.min((width - indent - 72.0) / figures.max(1) as f32);
    let room = width - indent - figures as f32 * pitch;
    let lines = paragraph(&mut strip, point(indent, 12.2), cells[0].as_ref(), first, room, LEADING - 1.0);
    for (index, cell) in cells.iter().enumerate().skip(1) {
        strip.fitted_text(
            point(width - ((figures - index) as f32 + 0.5) * pitch, 12.2),
            cell.as_ref(),
            others.centred(),
            pitch - 1.5,
        );
    }
    strip.height += lines.saturating_sub(1) as f32 * (LEADING - 1.0);
    strip.rule(0.0, width, strip.height, 0.4, INK.rule);
    strip
}

fn terrain(kinds: &[(Terrain, String)], width: f32) -> Drawing {
    let mut strip = Drawing::new(width, 0.0);
    let pitch = width / kinds.len() as f32;
    for (index, (kind, effects)) in kinds.iter().enumerate() {
        let centre = (index as f32 + 0.5) * pitch;
        field::sample(&mut strip, *kind, Rect::around(point(centre, 19.0), 50.0, 38.0), INK);
        strip.text(point(centre, 49.0), capitalised(kind.name().trim_end_matches(" area")), bold().centred());
        let lines = paragraph(&mut strip, point(centre, 60.0), effects, small().centred(), pitch - 2.0, 10.5);
        strip.height = strip.height.max(52.0 + lines as f32 * 10.5);
    }
    strip
}

fn hit_chart(die: Die, cost: &str, rows: &[(String, u8)], width: f32) -> Drawing {
    const LABEL: f32 = 66.0;
    const PITCH: f32 = 20.0;
    let mut strip = Drawing::new(width, PITCH * (rows.len() + 1) as f32 + 1.0);
    let face_width = (width - LABEL) / f32::from(die.0);
    strip.rect(Rect::new(0.0, 0.0, width, PITCH), Paint::fill(INK.gold));
    strip.text(point(5.0, 13.5), "Quality", bold().sized(9.0));
    for face in die.faces() {
        let centre = point(LABEL + (f32::from(face.0) - 0.5) * face_width, PITCH / 2.0);
        let size = face_width.min(16.0) - 1.0;
        symbols::die(
            &mut strip,
            Rect::around(centre, size, size),
            face,
            Paint::fill(INK.paper).edged(0.7, INK.ink),
            INK.ink,
        );
    }
    for (index, (quality, loses_up_to)) in rows.iter().enumerate() {
        let top = PITCH * (index + 1) as f32 + 3.0;
        let split = f32::from(*loses_up_to) * face_width;
        strip.fitted_text(point(5.0, top + 11.5), quality, body(), LABEL - 8.0);
        let lose = Rect::new(LABEL, top, split - 1.5, 15.5);
        let retreat = Rect::new(LABEL + split + 1.5, top, width - LABEL - split - 2.0, 15.5);
        if lose.width > 0.0 {
            strip.rect(lose, Paint::line(1.1, INK.ink));
            strip.fitted_text(lose.at(0.5, 0.72), cost, bold().sized(9.0).centred(), lose.width - 2.0);
        }
        if retreat.width > 0.0 {
            strip.dashed(&[retreat.corners(), vec![retreat.at(0.0, 0.0)]].concat(), 2.0, 0.6, INK.muted);
            strip.fitted_text(retreat.at(0.5, 0.72), "May retreat", body().sized(9.0).centred(), retreat.width - 2.0);
        }
    }
    strip
}
