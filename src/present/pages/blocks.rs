//! A section of a reference sheet, drawn as runs of lines that columns can be filled with.

use super::rule_words::{Block, Section};
use super::sheet::{INK, body, bold, paragraph, small};
use crate::engine::board::{Rect, Terrain, point};
use crate::engine::dice::Die;
use crate::engine::rules::Arm;
use crate::engine::text::capitalised;
use crate::present::draw::{Drawing, Paint, Typeface, field, symbols};

/// A longer table may be split between columns.
const TALLEST_TABLE: f32 = 160.0;
const LEADING: f32 = 12.9;
const ROW: f32 = 15.3;

/// A column may end only between two of these.
pub(super) fn runs(section: &Section, number: usize, width: f32) -> Vec<Drawing> {
    let mut runs = vec![heading(&section.title, number, width)];
    for block in &section.blocks {
        match block {
            Block::Text(text) => {
                runs.extend(in_runs(body().wrap(text, width).into_iter().map(|line| text_line(line, width)).collect()))
            }
            Block::Entry(lead, text) => runs.extend(in_runs(entry(lead, text, width))),
            Block::Steps(steps) => {
                runs.extend(steps.iter().zip('a'..).map(|((lead, text), letter)| step(letter, lead, text, width)))
            }
            Block::Table { heads, rows } => {
                let indent = if rows.iter().any(|(arm, _)| arm.is_some()) { 24.0 } else { 5.0 };
                let pitches = pitches(heads, rows, width - indent);
                let row = |arm, cells: &[String], is_head| table_row(arm, cells, &pitches, indent, width, is_head);
                let mut part = vec![row(None, heads, true)];
                for (index, (arm, cells)) in rows.iter().enumerate() {
                    let next = row(*arm, cells, false);
                    if index > 0 && part.iter().chain([&next]).map(|row| row.height).sum::<f32>() > TALLEST_TABLE {
                        runs.push(stacked(part.drain(..)));
                    }
                    part.push(next);
                }
                runs.push(stacked(part.into_iter()));
            }
            Block::Terrain(kinds) => runs.push(terrain(kinds, width)),
            Block::HitChart { die, cost, rows } => runs.push(hit_chart(*die, cost, rows, width)),
        }
        if let Some(last) = runs.last_mut() {
            last.height += if matches!(block, Block::Entry(..)) { 2.0 } else { 4.0 };
        }
    }
    let with_heading = stacked(runs.drain(..runs.len().min(2)));
    runs.insert(0, with_heading);
    runs
}

fn stacked(strips: impl Iterator<Item = Drawing>) -> Drawing {
    let mut run = Drawing::default();
    for strip in strips {
        run.place(&strip, point(0.0, run.height), 1.0);
        run.height += strip.height;
    }
    run
}

/// A paragraph's lines, so that neither its first nor its last is left alone in a column.
fn in_runs(mut lines: Vec<Drawing>) -> Vec<Drawing> {
    let mut runs = Vec::new();
    while !lines.is_empty() {
        runs.push(stacked(lines.drain(..if lines.len() <= 3 { lines.len() } else { 2 })));
    }
    runs
}

fn heading(title: &str, number: usize, width: f32) -> Drawing {
    let mut strip = Drawing::new(width, 23.0);
    strip.circle(point(8.0, 8.5), 7.5, Paint::line(0.9, INK.ink));
    strip.text(point(8.0, 11.8), number.to_string(), bold().sized(9.0).centred());
    strip.fitted_text(point(21.0, 13.5), title, Typeface::Serif.style(16.5, INK.ink), width - 21.0);
    strip.rule(0.0, width, 19.5, 0.7, INK.ink);
    strip
}

pub(super) fn continued(title: &str, width: f32) -> Drawing {
    let mut strip = Drawing::new(width, 15.0);
    strip.fitted_text(point(0.0, 10.0), &format!("{title}, continued"), bold().sized(9.5), width);
    strip
}

/// Each column after the first is as wide as what is in it, and a little more if there is room.
fn pitches(heads: &[String], rows: &[(Option<Arm>, Vec<String>)], width: f32) -> Vec<f32> {
    let widest = |column: usize| {
        let cells = rows.iter().map(|(_, cells)| bold().width(&cells[column]));
        cells.fold(bold().sized(9.0).width(&heads[column]), f32::max) + 5.0
    };
    let needed: Vec<f32> = (1..heads.len()).map(widest).collect();
    let total: f32 = needed.iter().sum();
    let spare = (width - widest(0) - total).clamp(0.0, 8.0 * needed.len() as f32) / needed.len().max(1) as f32;
    let squeeze = ((width - 64.0) / total.max(1.0)).min(1.0);
    needed.into_iter().map(|pitch| pitch * squeeze + spare).collect()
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
    strip.height = (more + 1) as f32 * LEADING + 1.5;
    strip
}

fn table_row(arm: Option<Arm>, cells: &[String], pitches: &[f32], indent: f32, width: f32, is_head: bool) -> Drawing {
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
        symbols::arm(&mut strip, arm, Rect::new(3.0, 2.5, 17.0, 10.6), INK.ink);
    }
    let mut left = width - pitches.iter().sum::<f32>();
    let lines = paragraph(&mut strip, point(indent, 11.5), &cells[0], first, left - indent, LEADING - 1.0);
    for (cell, pitch) in cells[1..].iter().zip(pitches) {
        strip.fitted_text(point(left + pitch / 2.0, 11.5), cell, others.centred(), pitch - 1.5);
        left += pitch;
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
        field::sample(&mut strip, *kind, Rect::around(point(centre, 15.0), 40.0, 30.0), INK);
        strip.text(point(centre, 41.0), capitalised(kind.name().trim_end_matches(" area")), bold().centred());
        let lines =
            paragraph(&mut strip, point(centre, 52.0), effects, small().coloured(INK.ink).centred(), pitch - 2.0, 10.5);
        strip.height = strip.height.max(44.0 + lines as f32 * 10.5);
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
