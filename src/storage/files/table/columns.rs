//! What each column of an army's table is for: by its heading, by what is in it, or because the player says so.

use super::Corrections;
use super::rows::Row;
use crate::engine::army::{Figures, Lexicon, POINTS, points, whole_number};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{advice, capitalised, folded, nearest, slug};

/// Starts the heading of a note that would otherwise be read as something else.
pub(super) const NOTE_MARK: &str = "Note: ";
/// Titles and notes may stand above the header, but not without end.
pub(super) const MOST_TITLE_ROWS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Formation,
    Name,
    Type,
    Quality,
    Traits,
    Strength,
    Count,
    /// One of a unit's own figures, by its key.
    Figure(&'static str),
    /// A column of the player's own.
    Note,
    LeftOut,
    /// Says something of the whole army: its `name`, `rules`, `colour`, `flag`, `points` or `columns`.
    OfArmy(&'static str),
}

/// Where two headings could mean the same, the one that is listed first does.
const HEADINGS: [(Column, &str); 13] = [
    (Column::Formation, "formation brigade division corps wing command group bde div verband"),
    (Column::Name, "unit-name name unit regiment battalion title units regt nom unite einheit unidad nombre"),
    (Column::Type, "type troop-type unit-type type-of-unit troops arm kind category branch typ tipo arme truppentyp"),
    (
        Column::Quality,
        "unit-quality quality grade class rating troop-quality qual experience training morale qualite qualitat calidad",
    ),
    (Column::Traits, "unit-traits traits trait attributes abilities special special-rules specials"),
    (Column::Strength, "sp sps strength-points strength-point strength str force starke"),
    (Column::Count, "count qty quantity number-of-units no-of-units how-many number anzahl quantite"),
    (Column::OfArmy("name"), "army-name"),
    (Column::OfArmy("rules"), "army-rules"),
    (Column::OfArmy("colour"), "army-colour"),
    (Column::OfArmy("flag"), "army-flag"),
    (Column::OfArmy("points"), "army-points"),
    (Column::OfArmy("columns"), "army-columns"),
];

impl Column {
    /// Those that a player may choose under these rules.
    pub fn all(rules: &RuleSet) -> Vec<Column> {
        use Column::*;
        let figures = Figures::ids(rules).into_iter().map(Figure);
        [Formation, Name, Type, Quality, Traits, Strength, Count]
            .into_iter()
            .chain(figures)
            .chain([Note, LeftOut])
            .collect()
    }

    pub fn id(self) -> &'static str {
        match self {
            Column::Formation => "formation",
            Column::Name => "name",
            Column::Type => "type",
            Column::Quality => "quality",
            Column::Traits => "traits",
            Column::Strength => "strength",
            Column::Count => "count",
            Column::Figure(key) => key,
            Column::Note => "note",
            Column::LeftOut => "left-out",
            Column::OfArmy(_) => "army",
        }
    }

    pub fn name(self) -> String {
        capitalised(&self.id().replace('-', " "))
    }

    fn may_repeat(self) -> bool {
        matches!(self, Column::Formation | Column::Traits | Column::Note | Column::LeftOut)
    }

    /// The same for two columns that would set the same thing.
    fn sets(self, rules: &RuleSet) -> &'static str {
        match self {
            Column::Figure(key) if key == rules.measure.name() => "strength",
            Column::Figure("range") => "inches",
            Column::Figure("rating") => "command",
            Column::OfArmy(key) => {
                ["army-name", "army-rules", "army-colour", "army-flag", "army-points", "army-columns"]
                    .into_iter()
                    .find(|id| id.ends_with(key))
                    .unwrap_or(key)
            }
            other => other.id(),
        }
    }
}

/// What a heading usually means, and how surely: 0 is the surest.
pub(super) fn meaning(heading: &str, rules: &RuleSet) -> Option<(Column, usize)> {
    let bare = slug(&folded(heading.split(['(', '[']).next().unwrap_or_default()));
    let is_letter = |byte: &u8| *byte != b'-';
    let is_same = |name: &str| name.bytes().filter(is_letter).eq(bare.bytes().filter(is_letter));
    let usual = HEADINGS.iter().find_map(|(column, names)| Some((*column, 1 + names.split(' ').position(is_same)?)));
    // The player's own rules may mean anything by a quality or a trait, so those are kept as their own columns.
    let usual = usual.filter(|&(column, rank)| {
        !rules.takes_any_type || rank == 1 || !matches!(column, Column::Quality | Column::Traits)
    });
    // Such as "Unit Name EN".
    let is_a_name = bare.split('-').any(|word| word == "name") && (bare.starts_with("name-") || bare.contains("unit-"));
    let figure = Figures::key_for(&bare, rules).map(|(key, rank)| (Column::Figure(key), rank));
    figure.or(usual).or(is_a_name.then_some((Column::Name, 3))).filter(|_| !heading.starts_with(NOTE_MARK))
}

/// The row that has most known headings, and its score. Of two as good, the first.
pub(super) fn find_header(rows: &[Row], rules: &RuleSet) -> Option<(usize, usize)> {
    let opening = rows.iter().take(MOST_TITLE_ROWS).enumerate();
    opening.filter_map(|(index, row)| Some((index, header_score(row, rules)?))).rev().max_by_key(|&(_, score)| score)
}

/// How many of a row's cells are known headings, if it could be the header.
fn header_score(row: &Row, rules: &RuleSet) -> Option<usize> {
    let known: Vec<Column> = row.filled().filter_map(|cell| meaning(cell, rules)).map(|(column, _)| column).collect();
    let is_enough =
        known.len() > 1 || known.contains(&Column::Type) || rules.takes_any_type && known.contains(&Column::Name);
    // "Brigade, Infantry" is a unit, and so is one whose name happens to be a heading.
    let is_unit = !known.contains(&Column::Type)
        && !rules.takes_any_type
        && row.filled().any(|cell| rules.find_type(cell).is_some());
    (is_enough && !is_unit).then_some(known.len())
}

#[derive(Clone, Debug)]
pub struct Heading {
    /// As written, or `Column 4`. No two are the same.
    pub text: String,
    pub column: Column,
    /// There is something under it.
    pub is_used: bool,
    rank: usize,
    is_chosen: bool,
}

pub(super) struct ColumnLayout<'a> {
    pub headings: Vec<Heading>,
    pub warnings: Vec<String>,
    rows: &'a [Row],
    rules: &'a RuleSet,
    lexicon: &'a Lexicon<'a>,
}

impl<'a> ColumnLayout<'a> {
    /// `rows` are those under the header.
    pub fn new(header: Option<&Row>, rows: &'a [Row], lexicon: &'a Lexicon<'a>) -> Self {
        let rules = lexicon.rules;
        let width =
            header.map_or_else(|| rows.iter().map(|row| row.cells.len()).max().unwrap_or(0), |row| row.cells.len());
        let mut headings: Vec<Heading> = Vec::new();
        for index in 0..width {
            let written = header.map_or("", |header| header.cell(index));
            let (column, rank) = meaning(written, rules).unwrap_or((Column::Note, 0));
            let text = match written.strip_prefix(NOTE_MARK).unwrap_or(written) {
                "" => format!("Column {}", index + 1),
                text if headings.iter().any(|other| other.text == text && other.column == column) => {
                    format!("{text} ({})", index + 1)
                }
                text => text.to_owned(),
            };
            let is_used = rows.iter().any(|row| !row.cell(index).is_empty());
            headings.push(Heading { text, column, is_used, rank, is_chosen: false });
        }
        Self { headings, warnings: Vec::new(), rows, rules, lexicon }
    }

    pub fn settle(&mut self, corrections: &Corrections, has_header: bool, is_list: bool) -> Result<()> {
        corrections.columns.iter().try_for_each(|(which, id)| self.correct(which, id))?;
        if !is_list {
            self.doubt_headings();
            self.guess(has_header);
        }
        self.settle_rivals()
    }

    fn correct(&mut self, which: &str, id: &str) -> Result<()> {
        let all = Column::all(self.rules);
        let texts = || self.headings.iter().map(|heading| heading.text.as_str());
        let Some(&column) = all.iter().find(|column| column.id() == slug(id)) else {
            refuse!("\"{id}\" is not a use for a column. {}", advice(id, all.iter().map(|column| column.id())))
        };
        let by_number = which
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&index| index < self.headings.len());
        let Some(index) = by_number.or(texts().position(|text| slug(text) == slug(which))) else {
            refuse!("No column is headed \"{which}\". {}", advice(which, texts()))
        };
        self.headings[index].column = column;
        self.headings[index].is_chosen = true;
        Ok(())
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rows
            .iter()
            .filter(|row| row.filled().count() > 1)
            .map(move |row| row.cell(index))
            .filter(|cell| !slug(cell).is_empty())
    }

    fn is_mostly(&self, index: usize, test: impl Fn(&str) -> bool) -> bool {
        let sample = self.cells(index).take(200);
        2 * sample.clone().filter(|cell| test(cell)).count() > sample.count()
    }

    fn has(&self, column: Column) -> bool {
        self.headings.iter().any(|heading| heading.column == column)
    }

    /// Some headings have other meanings too, which what is under them gives away.
    fn doubt_headings(&mut self) {
        let rules = self.rules;
        let is_grade = |cell: &str| {
            cell.split([',', ';', '/', '+']).any(|part| rules.find_quality(part).or(rules.find_trait(part)).is_some())
        };
        for index in 0..self.headings.len() {
            let Heading { text, column, rank, is_used, is_chosen } = self.headings[index].clone();
            let is_serial = || {
                self.cells(index).count() > 2
                    && self.cells(index).zip(1..).all(|(cell, place)| whole_number(cell) == Ok(place))
            };
            let meant = || {
                nearest(
                    &text,
                    Column::all(rules).into_iter().map(Column::id).chain(["unit"]).filter(|id| *id != "note"),
                )
            };
            let (is_note, warning) = match column {
                _ if is_chosen || !is_used => continue,
                Column::Count if slug(&text) == "number" && is_serial() => {
                    (true, "numbers the rows, and is kept as a note".to_owned())
                }
                Column::Count if slug(&text) == "number" => {
                    (false, "was read as how many there are of each unit".to_owned())
                }
                Column::Formation if rank > 5 && self.is_mostly(index, |cell| whole_number(cell).is_ok()) => {
                    (true, "has numbers, and is kept as a note".to_owned())
                }
                Column::Figure(POINTS) if self.is_mostly(index, |cell| points(cell).is_err()) => {
                    (true, "has no numbers of points, and is kept as a note".to_owned())
                }
                Column::Quality | Column::Traits if rank > 3 && !self.cells(index).any(is_grade) => {
                    (true, format!("has no quality or trait of {}, and is kept as a note", rules.name))
                }
                Column::Note
                    if !rules.takes_any_type
                        && let Some(meant) = meant().filter(|meant| *meant != slug(&text)) =>
                {
                    (true, format!("is kept as a note (did you mean \"{meant}\"?)"))
                }
                _ => continue,
            };
            self.warnings.push(format!("The column \"{text}\" {warning}."));
            self.headings[index].column = if is_note { Column::Note } else { column };
        }
    }

    /// What no heading names is looked for in the cells.
    fn guess(&mut self, has_header: bool) {
        let rules = self.rules;
        let types = (!rules.takes_any_type)
            .then(|| {
                let lexicon = self.lexicon;
                let own = self.find(Column::Type, true, |cell| rules.find_type(cell).is_some());
                own.or_else(|| self.find(Column::Type, false, |cell| lexicon.troops(cell).is_known()))
            })
            .flatten();
        if !has_header && types.is_some() {
            self.find(Column::Quality, false, |cell| rules.find_quality(cell).is_some());
            self.find(Column::Traits, false, |cell| rules.find_trait(cell).is_some());
            self.find(Column::Strength, false, |cell| whole_number(cell).is_ok());
        }
        let before = self.headings.iter().position(|heading| heading.column == Column::Type).unwrap_or(0);
        for column in [Column::Name, Column::Formation].into_iter().take(if has_header { 1 } else { 2 }) {
            let is_words =
                |&index: &usize| self.is_free(index) && self.is_mostly(index, |cell| whole_number(cell).is_err());
            if let Some(index) = (0..before).rev().find(is_words).filter(|_| !self.has(column)) {
                self.take(index, column);
            }
        }
    }

    fn is_free(&self, index: usize) -> bool {
        self.headings[index].column == Column::Note && !self.headings[index].is_chosen
    }

    /// With `may_displace`, a column that its heading gave another use will do.
    fn find(&mut self, column: Column, may_displace: bool, test: impl Fn(&str) -> bool) -> Option<usize> {
        let mut fitting = (0..self.headings.len())
            .filter(|&index| !self.headings[index].is_chosen && !self.has(column) && self.is_mostly(index, &test));
        let index =
            fitting.clone().rfind(|&index| self.is_free(index)).or(fitting.next_back().filter(|_| may_displace))?;
        self.take(index, column);
        Some(index)
    }

    fn take(&mut self, index: usize, column: Column) {
        self.headings[index].column = column;
        self.warnings.push(format!(
            "Going by what is in it, \"{}\" was read as each unit’s {}.",
            self.headings[index].text,
            column.id()
        ));
    }

    /// Of two columns for one thing, the surer is used. If neither is, the player must say.
    fn settle_rivals(&mut self) -> Result<()> {
        let standing = |heading: &Heading| (!heading.is_chosen, !heading.is_used, heading.rank);
        for index in 0..self.headings.len() {
            let own = self.headings[index].clone();
            let is_rival = |(place, other): &(usize, &Heading)| {
                *place != index
                    && !other.column.may_repeat()
                    && other.column.sets(self.rules) == own.column.sets(self.rules)
            };
            let Some((_, best)) =
                self.headings.iter().enumerate().filter(is_rival).min_by_key(|(_, other)| standing(other))
            else {
                continue;
            };
            if standing(best) == standing(&own) && own.is_used {
                refuse!("\"{}\" and \"{}\" head the same column. Rename or remove one.", own.text, best.text);
            } else if standing(best) <= standing(&own) {
                let warning =
                    format!("\"{}\" gives the {}, so \"{}\" is kept as a note.", best.text, own.column.id(), own.text);
                self.warnings.extend((own.is_used && !best.is_chosen).then_some(warning));
                self.headings[index].column = Column::Note;
            }
        }
        Ok(())
    }
}
