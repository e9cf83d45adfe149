//! A roster's columns, which follow the rules and the army, and a unit's row across them.

use super::Roster;
use crate::engine::army::Unit;
use crate::engine::board::{Rect, point};
use crate::engine::rules::{Measure, RuleSet};
use crate::present::draw::{Drawing, Style, symbols};
use crate::present::pages::figures::{HEADS, figures, grades, is_type, type_name};
use crate::present::pages::sheet::{INK, body, bold, capitals, paragraph, tick_boxes};

pub(super) const ROW: f32 = 19.5;
/// The left edge of a unit's name.
pub(super) const NAME: f32 = 40.0;
const LEADING: f32 = 13.0;
const BOX: f32 = 13.0;
const MOST_BOXES_A_ROW: u32 = 6;
const LEFT: f32 = 36.0;
/// With less room than the first for words, the type and quality go under the name. They never have less than the second.
const ROOM_FOR_THREE: f32 = 245.0;
const LEAST_ROOM: f32 = 140.0;
const WIDEST_NOTE: f32 = 150.0;
const NARROWEST_NOTE: f32 = 36.0;
/// Notes go on in further strips after so many lines, so that no strip is too tall for a page.
const NOTE_LINES_A_STRIP: usize = 8;
const MOST_LINES_IN_A_COLUMN: usize = 12;

enum ColumnSource {
    Figure(usize),
    Note(String),
}

struct Narrow {
    source: ColumnSource,
    width: f32,
}

impl Narrow {
    fn is_note(&self, heading: &str) -> bool {
        matches!(&self.source, ColumnSource::Note(own) if own == heading)
    }

    /// `None` for text that is too long for it, and goes under the name.
    fn lines(&self, text: &str) -> Option<Vec<String>> {
        Some(body().sized(10.0).wrap(text, self.width - 5.0)).filter(|lines| lines.len() <= MOST_LINES_IN_A_COLUMN)
    }
}

pub(super) struct Columns {
    width: f32,
    /// For the name, the type and the quality.
    words: f32,
    narrow: Vec<Narrow>,
    boxes_a_row: u32,
}

fn head_style() -> Style {
    capitals().sized(7.0).spaced(0.03)
}

impl ColumnSource {
    fn head(&self) -> String {
        match self {
            ColumnSource::Figure(index) => HEADS[*index].to_uppercase(),
            ColumnSource::Note(heading) => heading.to_uppercase(),
        }
    }
}

fn note<'a>(unit: &'a Unit, heading: &str) -> Option<&'a String> {
    unit.notes.iter().find(|(own, _)| own == heading).map(|(_, text)| text)
}

impl Columns {
    pub fn new(army: &Roster, rules: &RuleSet, width: f32) -> Self {
        let units = || army.units().map(|(_, unit)| unit);
        let mut widest = [0.0f32; HEADS.len()];
        let figure = body().sized(10.0);
        for unit in units() {
            for (widest, text) in widest.iter_mut().zip(figures(unit, rules)) {
                *widest = widest.max(text.map_or(0.0, |text| figure.width(&text)));
            }
        }
        let column = |source, widest: f32| {
            let head = head_style().width(&ColumnSource::head(&source));
            Narrow { source, width: widest.max(head) + 6.0 }
        };
        let used = widest.into_iter().enumerate().filter(|(_, widest)| *widest > 0.0);
        let mut narrow: Vec<Narrow> = used.map(|(index, widest)| column(ColumnSource::Figure(index), widest)).collect();
        let boxes_a_row = match units().map(|unit| unit.full.0).max().unwrap_or(0) {
            strongest if strongest > 0 && strongest.is_multiple_of(5) => 5,
            strongest => strongest.clamp(3, MOST_BOXES_A_ROW),
        };
        let mut words = width
            - NAME
            - LEFT
            - 10.0
            - boxes_a_row as f32 * BOX * 1.3
            - narrow.iter().map(|one| one.width).sum::<f32>();
        // The player's own columns are columns here too, while they are short and there is room. The rest go under the name.
        let least = if rules.takes_any_type || words < ROOM_FOR_THREE { LEAST_ROOM + 30.0 } else { ROOM_FOR_THREE };
        let mut seen = std::collections::BTreeSet::new();
        for (heading, _) in
            units().flat_map(|unit| &unit.notes).filter(|(heading, _)| !is_type(heading, rules) && seen.insert(heading))
        {
            let widest =
                units().filter_map(|unit| note(unit, heading)).map(|text| figure.width(text)).fold(0.0, f32::max);
            let mut own = column(ColumnSource::Note(heading.clone()), widest);
            let fits = match &army.columns {
                // A column that is asked for wraps its words, and shares what room there is with the others.
                Some(wanted) => {
                    let to_come = wanted.iter().filter(|other| !narrow.iter().any(|one| one.is_note(other))).count();
                    let share = (words - LEAST_ROOM + 30.0) / to_come.max(1) as f32;
                    own.width = own.width.min(WIDEST_NOTE).min(share.max(NARROWEST_NOTE));
                    wanted.contains(heading) && words - own.width >= LEAST_ROOM - 40.0
                }
                None => own.width < 80.0 && words - own.width >= least,
            };
            if fits {
                words -= own.width;
                narrow.push(own);
            }
        }
        Self { width, words, narrow, boxes_a_row }
    }

    /// The left edge and the width of the name, and of the type and the quality if they have columns of their own.
    fn word_columns(&self) -> Vec<(f32, f32)> {
        let shares: &[f32] = if self.words < ROOM_FOR_THREE { &[0.0, 1.0] } else { &[0.0, 0.42, 0.74, 1.0] };
        shares.windows(2).map(|pair| (NAME + pair[0] * self.words, (pair[1] - pair[0]) * self.words - 6.0)).collect()
    }

    /// Each with its middle.
    fn narrow(&self) -> impl Iterator<Item = (&Narrow, f32)> {
        self.narrow.iter().scan(NAME + self.words, |left, column| {
            *left += column.width;
            Some((column, *left - column.width / 2.0))
        })
    }

    fn boxes(&self) -> f32 {
        self.width - LEFT - self.boxes_a_row as f32 * BOX * 1.3
    }

    /// On a baseline at 0.
    pub fn heads(&self, rules: &RuleSet) -> Drawing {
        let mut strip = Drawing::new(self.width, 0.0);
        let style = head_style();
        for ((left, _), head) in self.word_columns().into_iter().zip(["UNIT", "TYPE", "QUALITY"]) {
            strip.text(point(left, 0.0), head, style);
        }
        self.narrow().for_each(|(column, middle)| {
            strip.fitted_text(point(middle, 0.0), &column.source.head(), style.centred(), column.width - 2.0)
        });
        let measure = if rules.measure == Measure::Sp { "strength" } else { rules.measure.name() };
        strip.text(point(self.boxes(), 0.0), measure.to_uppercase(), style);
        strip.text(point(self.width - 9.0, 0.0), "LEFT", style.flush_right());
        strip
    }

    /// A unit's row, and then as many strips as its notes need.
    pub fn rows(&self, unit: &Unit, rules: &RuleSet) -> Vec<Drawing> {
        let mut strip = Drawing::new(self.width, ROW);
        let columns = self.word_columns();
        let colour = if unit.strength.is_none() && !unit.is_general() { INK.accent } else { INK.ink };
        let kind = type_name(unit, rules);
        let grades = grades(unit, rules);
        let cells = columns.iter().zip([(&unit.name, bold()), (&kind, body()), (&grades, body())]);
        let lines = cells.map(|(&(left, room), (text, style))| {
            let style = style.sized(10.0).coloured(colour);
            paragraph(&mut strip, point(left, 13.5), &style.shortened(text, 12.0 * room), style, room, LEADING)
        });
        let mut words_end = ROW + (lines.fold(1, usize::max) - 1) as f32 * LEADING;
        let is_in_column = |heading: &str, text: &str| {
            is_type(heading, rules) || self.narrow.iter().any(|one| one.is_note(heading) && one.lines(text).is_some())
        };
        let notes = unit.notes.iter().filter(|(heading, text)| !text.is_empty() && !is_in_column(heading, text));
        let notes =
            notes.map(|(heading, text)| if heading == "Notes" { text.clone() } else { format!("{heading}: {text}") });
        let under: Vec<String> =
            [kind, grades].into_iter().filter(|words| columns.len() == 1 && !words.is_empty()).chain(notes).collect();
        let own = figures(unit, rules);
        for (column, middle) in self.narrow() {
            let text = match &column.source {
                ColumnSource::Figure(index) => own[*index].as_ref(),
                ColumnSource::Note(heading) => note(unit, heading),
            };
            let style = body().sized(10.0).centred().coloured(text.map_or(INK.rule, |_| colour));
            let lines = text.and_then(|text| column.lines(text)).unwrap_or(vec!["–".to_owned()]);
            words_end = words_end.max(ROW + lines.len().saturating_sub(1) as f32 * LEADING);
            for (index, line) in lines.into_iter().enumerate() {
                strip.text(point(middle, 13.5 + index as f32 * LEADING), line, style);
            }
        }
        let note_style = body().sized(9.0);
        let boxes_end = ROW + unit.full.0.div_ceil(self.boxes_a_row).saturating_sub(1) as f32 * BOX * 1.23;
        let right = if boxes_end > words_end { self.boxes() - 8.0 } else { self.width - 9.0 };
        let lines = note_style.wrap(&under.join(" · "), right - NAME);
        let mut chunks = lines.chunks(NOTE_LINES_A_STRIP).map(|lines| {
            let mut notes = Drawing::new(self.width, lines.len() as f32 * 11.5);
            for (index, line) in lines.iter().enumerate() {
                notes.text(point(NAME, 6.5 + index as f32 * 11.5), line, note_style);
            }
            notes
        });
        if let Some(first) = chunks.next() {
            strip.place(&first, point(0.0, words_end), 1.0);
            words_end += first.height;
        }
        symbols::arm(&mut strip, unit.arm, Rect::new(10.0, 3.5, 20.0, 12.5), colour);
        tick_boxes(&mut strip, point(self.boxes(), 3.25), unit, BOX, self.boxes_a_row);
        strip.text(
            point(self.width - 9.0, 13.5),
            if unit.full.is_none() { String::new() } else { unit.strength.to_string() },
            body().flush_right(),
        );
        strip.rule(0.0, self.width, 0.0, 0.4, INK.rule);
        strip.height = words_end.max(boxes_end);
        [strip].into_iter().chain(chunks).collect()
    }
}
