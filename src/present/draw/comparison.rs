//! The lab's plots: for each variation who wins, how long it takes and how bloody it is, on common scales.

use super::{Drawing, Paint, Palette, Typeface};
use crate::engine::army::{Banner, Colour};
use crate::engine::battle::BattleResult;
use crate::engine::board::{Rect, point};
use crate::engine::game::{Pair, Role};
use crate::engine::opponent::Forecast;
use crate::engine::rules::Strength;
use crate::engine::text::{grouped, percentage};

const HEAD: f32 = 34.0;
const ROW: f32 = 168.0;
const BANDS: usize = 10;

pub struct ComparisonRow<'a> {
    pub name: &'a str,
    pub tally: &'a Forecast,
    pub strengths: Pair<Strength>,
    /// How it differs from the first.
    pub remark: String,
}

impl ComparisonRow<'_> {
    /// The share of its strength that a side loses, on average.
    pub fn toll(&self, side: Role) -> f64 {
        self.tally.losses[side].mean() / f64::from(self.strengths[side].0.max(1))
    }

    /// The share of battles in which a side lost up to each tenth of its strength.
    fn bands(&self, side: Role) -> Vec<f64> {
        let mut bands = vec![0.0; BANDS];
        let whole = self.strengths[side].0.max(1) as usize;
        for (lost, &times) in self.tally.losses[side].counts().iter().enumerate() {
            bands[(lost * BANDS / whole).min(BANDS - 1)] += times as f64 / self.tally.runs().max(1) as f64;
        }
        bands
    }

    /// The share of battles that took each number of turns. The last has all that took longer.
    fn lengths(&self, longest: usize) -> Vec<f64> {
        let mut lengths = vec![0.0; longest];
        for (turns, &times) in self.tally.turns.counts().iter().enumerate() {
            lengths[turns.clamp(1, longest) - 1] += times as f64 / self.tally.runs().max(1) as f64;
        }
        lengths
    }
}

/// Wins, draws and losses as one bar, with the attacker's at the left.
pub fn odds_bar(
    drawing: &mut Drawing,
    rect: Rect,
    chance: impl Fn(BattleResult) -> f64,
    colours: Pair<Colour>,
    palette: &Palette,
) {
    let mut left = rect.left;
    for result in [BattleResult::Attacker, BattleResult::Draw, BattleResult::Defender] {
        let part = Rect::new(left, rect.top, rect.width * chance(result) as f32, rect.height);
        let (fill, ink) = result
            .winner()
            .map_or((palette.rule, palette.ink), |side| (palette.side_fill(colours[side]), Colour::WHITE));
        let label = percentage(chance(result));
        let style = Typeface::Bold.style(14.0, ink).centred();
        if part.width > 0.2 {
            drawing.rect(part, Paint::fill(fill));
        }
        if style.width(&label) + 4.0 < part.width {
            drawing.text(part.centre().offset(0.0, 5.0), label, style);
        }
        left = part.right();
    }
}

pub fn comparison(title: &str, rows: &[ComparisonRow], width: f32, palette: &Palette) -> Drawing {
    let top = if title.is_empty() { HEAD } else { HEAD + 42.0 };
    let mut drawing = Drawing::new(width, top + ROW * rows.len() as f32);
    drawing.rect(drawing.bounds(), Paint::fill(palette.panel));
    drawing.fitted_text(point(16.0, 34.0), title, Typeface::Serif.style(24.0, palette.ink), width - 32.0);
    let pitch = (width - 8.0) / 3.0;
    let panel = |column: usize, top: f32| Rect::new(16.0 + column as f32 * pitch, top, pitch - 24.0, 58.0);
    for (column, head) in ["WHO WINS", "HOW LONG", "HOW BLOODY"].into_iter().enumerate() {
        drawing.text(
            panel(column, top).at(0.0, 0.0).offset(0.0, -10.0),
            head,
            Typeface::Bold.style(13.0, palette.accent).spaced(0.09),
        );
    }
    let longest = rows.iter().map(|row| row.tally.turns.up_to(0.99)).max().unwrap_or(0).max(4);
    let tallest = |shares: &dyn Fn(&ComparisonRow) -> Vec<f64>| rows.iter().flat_map(shares).fold(0.01, f64::max);
    let scales =
        [tallest(&|row| row.lengths(longest)), tallest(&|row| Role::BOTH.map(|side| row.bands(side)).concat())];
    for (index, row) in rows.iter().enumerate() {
        let top = top + ROW * index as f32;
        drawing.rule(16.0, width - 16.0, top, 1.0, palette.rule);
        drawing.fitted_text(point(16.0, top + 24.0), row.name, Typeface::Bold.style(16.0, palette.ink), width - 32.0);
        drawing.fitted_text(
            point(16.0, top + 44.0),
            &row.remark,
            Typeface::Sans.style(14.0, palette.muted),
            width - 32.0,
        );
        let mut plot = Plot { drawing: &mut drawing, palette, row };
        plot.winners(panel(0, top + 58.0));
        plot.lengths(panel(1, top + 58.0), longest, scales[0]);
        plot.tolls(panel(2, top + 58.0), scales[1]);
    }
    drawing
}

struct Plot<'a> {
    drawing: &'a mut Drawing,
    palette: &'a Palette,
    row: &'a ComparisonRow<'a>,
}

fn colours() -> Pair<Colour> {
    let banners = Banner::usual(Pair::new("", ""));
    Pair::each(|side| banners[side].colour)
}

impl Plot<'_> {
    fn caption(&mut self, rect: Rect, ends: [&str; 2], text: &str) {
        let style = Typeface::Sans.style(14.0, self.palette.muted);
        self.drawing.text(rect.at(0.0, 1.0).offset(0.0, 16.0), ends[0], style);
        self.drawing.text(rect.at(1.0, 1.0).offset(0.0, 16.0), ends[1], style.flush_right());
        self.drawing.fitted_text(
            rect.at(0.0, 1.0).offset(0.0, 38.0),
            text,
            style.coloured(self.palette.ink),
            rect.width,
        );
    }

    fn winners(&mut self, rect: Rect) {
        let tally = self.row.tally;
        let bar = Rect::new(rect.left, rect.bottom() - 38.0, rect.width, 38.0);
        odds_bar(self.drawing, bar, |result| tally.share(result), colours(), self.palette);
        let draws = percentage(tally.share(BattleResult::Draw));
        self.drawing.text(
            bar.at(0.5, 0.0).offset(0.0, -6.0),
            format!("{draws} drawn"),
            Typeface::Sans.style(14.0, self.palette.muted).centred(),
        );
        self.caption(
            rect,
            ["attacker", "defender"],
            &format!("{} battles, ±{:.1} points", grouped(tally.runs()), 100.0 * tally.margin()),
        );
    }

    /// `slot` is the part of each bar's room that this series fills.
    fn bars(&mut self, rect: Rect, shares: &[f64], tallest: f64, slot: [f32; 2], colour: Colour) {
        let pitch = rect.width / shares.len() as f32;
        for (index, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let left = rect.left + pitch * (index as f32 + slot[0]);
            let height = rect.height * (share / tallest) as f32;
            self.drawing.rect(
                Rect::new(left, rect.bottom() - height, pitch * (slot[1] - slot[0]), height),
                Paint::fill(colour),
            );
        }
        self.drawing.rule(rect.left, rect.right(), rect.bottom(), 1.0, self.palette.muted);
    }

    fn lengths(&mut self, rect: Rect, longest: usize, tallest: f64) {
        let turns = &self.row.tally.turns;
        self.bars(rect, &self.row.lengths(longest), tallest, [0.08, 0.92], self.palette.hill);
        let text = format!("{:.1} turns; mostly {}–{}", turns.mean(), turns.up_to(0.1), turns.up_to(0.9));
        self.caption(rect, ["1 turn", &format!("{longest} or more")], &text);
    }

    fn tolls(&mut self, rect: Rect, tallest: f64) {
        for (side, slot) in Role::BOTH.into_iter().zip([[0.08, 0.5], [0.5, 0.92]]) {
            self.bars(rect, &self.row.bands(side), tallest, slot, self.palette.legible(colours()[side]));
        }
        let [attacker, defender] = Role::BOTH.map(|side| percentage(self.row.toll(side)));
        self.caption(rect, ["none lost", "all lost"], &format!("Attacker {attacker}, defender {defender}"));
    }
}
