//! A roster's columns, which follow the rules and the army, and a unit's row across them.

use super::Roster;
use super::widths::{BOX, BOX_ROW, GUTTER, LEADING, NOTE_LEADING, ROW, RowNeeds, Widths, boxes_width};
use crate::engine::army::Unit;
use crate::engine::board::{Rect, point};
use crate::engine::rules::{Measure, RuleSet};
use crate::present::draw::{Drawing, Paint, Style, symbols};
use crate::present::pages::figures::{HEADS, figures, grades, is_type, type_name};
use crate::present::pages::sheet::{INK, body, bold, capitals, fate_boxes, paragraph, tick_boxes};

/// The left edge of a unit's name.
pub(super) const NAME: f32 = 33.0;
const LEFT: f32 = 32.0;
/// For the boxes that say what became of a general.
const FATES: f32 = 108.0;
/// A player's own columns leave the first of these for the name, the type and the quality, or at a pinch the second.
const ROOM_FOR_THREE: f32 = 245.0;
const LEAST_ROOM: f32 = 140.0;
const WIDEST_NOTE: f32 = 150.0;
const NARROWEST_NOTE: f32 = 36.0;
/// Notes go on in further strips after so many lines, so that no strip is too tall for a page.
const NOTE_LINES_A_STRIP: usize = 8;
const MOST_LINES_IN_A_COLUMN: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RosterKind {
    /// An army as it stands.
    Standing,
    /// It says only what is needed in one battle, and has a box for what each unit has left after it.
    Battle,
}

impl RosterKind {
    /// A unit's name, type and quality.
    fn words(self, unit: &Unit, rules: &RuleSet) -> [String; 3] {
        let kind = type_name(unit, rules);
        match self {
            RosterKind::Standing => [unit.name.clone(), kind, grades(unit, rules)],
            RosterKind::Battle => {
                let is_plain_from_name = unit.name.to_lowercase().starts_with(&kind.to_lowercase());
                [unit.name.clone(), if is_plain_from_name { String::new() } else { kind }, unit.distinctions()]
            }
        }
    }
}

fn word_styles() -> [Style; 3] {
    [bold(), body(), body()].map(|style| style.sized(10.0))
}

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
    kind: RosterKind,
    width: f32,
    widths: Widths,
    narrow: Vec<Narrow>,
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
    pub fn new(army: &Roster, rules: &RuleSet, kind: RosterKind, width: f32) -> Self {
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
        let is_wanted = |index: usize| kind == RosterKind::Standing || HEADS[index] != "Pts";
        let used = widest.into_iter().enumerate().filter(|&(index, widest)| widest > 0.0 && is_wanted(index));
        let mut narrow: Vec<Narrow> = used.map(|(index, widest)| column(ColumnSource::Figure(index), widest)).collect();
        let strongest = units().map(|unit| unit.full.0).max().unwrap_or(0);
        let for_boxes = boxes_width(strongest.min(6));
        let mut words = width - NAME - LEFT - GUTTER - for_boxes - narrow.iter().map(|one| one.width).sum::<f32>();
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
        let needs = |unit: &Unit| {
            let (words, styles) = (kind.words(unit, rules), word_styles());
            RowNeeds { words: [0, 1, 2].map(|index| styles[index].width(&words[index])), boxes: unit.full.0 }
        };
        let widths = Widths::best(&units().map(needs).collect::<Vec<_>>(), words + for_boxes);
        Self { kind, width, widths, narrow }
    }

    pub fn is_cramped(&self) -> bool {
        self.widths.is_cramped
    }

    /// The left edge and the width of the name, and of the type and the quality if they have columns of their own.
    fn word_columns(&self) -> [Option<(f32, f32)>; 3] {
        let mut right = NAME;
        self.widths.words.map(|width| {
            right += width;
            (width > 0.0).then_some((right - width, width - GUTTER + 0.1))
        })
    }

    /// Each with its middle.
    fn narrow(&self) -> impl Iterator<Item = (&Narrow, f32)> {
        self.narrow.iter().scan(NAME + self.widths.words.iter().sum::<f32>(), |left, column| {
            *left += column.width;
            Some((column, *left - column.width / 2.0))
        })
    }

    fn boxes(&self) -> f32 {
        self.width - LEFT - boxes_width(self.widths.boxes_a_row)
    }

    pub fn heads(&self, rules: &RuleSet) -> Drawing {
        const BASELINE: f32 = 9.0;
        let mut strip = Drawing::new(self.width, 13.0);
        let style = head_style();
        for (column, head) in self.word_columns().into_iter().zip(["UNIT", "TYPE", "QUALITY"]) {
            if let Some((left, room)) = column {
                strip.fitted_text(point(left, BASELINE), head, style, room + GUTTER - 1.0);
            }
        }
        self.narrow().for_each(|(column, middle)| {
            strip.fitted_text(point(middle, BASELINE), &column.source.head(), style.centred(), column.width - 2.0)
        });
        let measure = if rules.measure == Measure::Sp { "strength" } else { rules.measure.name() };
        strip.text(point(self.boxes(), BASELINE), measure.to_uppercase(), style);
        strip.text(point(self.width - 9.0, BASELINE), "LEFT", style.flush_right());
        strip
    }

    /// A unit's row, and then as many strips as its notes need.
    pub fn rows(&self, unit: &Unit, rules: &RuleSet) -> Vec<Drawing> {
        let mut strip = Drawing::new(self.width, ROW);
        let colour = if unit.strength.is_none() && !unit.is_general() { INK.accent } else { INK.ink };
        let words = self.kind.words(unit, rules);
        let cells = self.word_columns().into_iter().zip(&words).zip(word_styles());
        let lines = cells.filter_map(|((column, text), style)| {
            let (left, room) = column?;
            Some(paragraph(&mut strip, point(left, 13.5), text, style.coloured(colour), room, LEADING))
        });
        let mut words_end = ROW + (lines.fold(1, usize::max) - 1) as f32 * LEADING;
        let is_in_column = |heading: &str, text: &str| {
            is_type(heading, rules) || self.narrow.iter().any(|one| one.is_note(heading) && one.lines(text).is_some())
        };
        let notes = unit.notes.iter().filter(|(heading, text)| !text.is_empty() && !is_in_column(heading, text));
        let notes =
            notes.map(|(heading, text)| if heading == "Notes" { text.clone() } else { format!("{heading}: {text}") });
        let displaced = words.into_iter().skip(1).filter(|words| self.widths.has_only_names() && !words.is_empty());
        let under: Vec<String> = displaced.chain(notes).collect();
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
        let boxes_end = ROW + unit.full.0.div_ceil(self.widths.boxes_a_row).saturating_sub(1) as f32 * BOX_ROW;
        let right = if boxes_end > words_end { self.boxes() - 8.0 } else { self.width - 9.0 };
        let lines = note_style.wrap(&under.join(" · "), right - NAME);
        let mut chunks = lines.chunks(NOTE_LINES_A_STRIP).map(|lines| {
            let mut notes = Drawing::new(self.width, lines.len() as f32 * NOTE_LEADING);
            for (index, line) in lines.iter().enumerate() {
                notes.text(point(NAME, 6.5 + index as f32 * NOTE_LEADING), line, note_style);
            }
            notes
        });
        if let Some(first) = chunks.next() {
            strip.place(&first, point(0.0, words_end), 1.0);
            words_end += first.height;
        }
        symbols::arm(&mut strip, unit.arm, Rect::new(7.0, 3.5, 20.0, 12.5), colour);
        tick_boxes(&mut strip, point(self.boxes(), 3.25), unit, BOX, self.widths.boxes_a_row);
        strip.height = words_end.max(boxes_end);
        match self.kind {
            RosterKind::Standing if unit.full.is_none() => {}
            RosterKind::Standing => {
                strip.text(point(self.width - 9.0, 13.5), unit.strength.to_string(), body().flush_right());
            }
            RosterKind::Battle if unit.is_general() => {
                // They go after his name or after the line under it, if either leaves them room.
                let words_right = NAME + self.widths.words.iter().sum::<f32>();
                let is_clear = |right: f32| right + FATES < words_right;
                let ends = strip.texts().filter(|text| text.at.y < ROW && text.at.x < words_right);
                let end = if ends.map(|text| text.at.x + text.style.width(&text.text)).all(is_clear) {
                    point(words_right - GUTTER, 13.5)
                } else {
                    let is_short = |line: &String| NAME + note_style.width(line) + FATES < self.width;
                    let has_room = boxes_end < words_end && matches!(&lines[..], [line] if is_short(line));
                    strip.height += if has_room { 0.0 } else { NOTE_LEADING };
                    point(self.width - 7.0, strip.height - 5.0)
                };
                fate_boxes(&mut strip, end);
            }
            RosterKind::Battle => strip.rect(Rect::new(self.width - 28.0, 2.25, 23.0, 15.0), Paint::line(1.2, INK.ink)),
        }
        strip.rule(0.0, self.width, 0.0, 0.4, INK.rule);
        [strip].into_iter().chain(chunks).collect()
    }
}
