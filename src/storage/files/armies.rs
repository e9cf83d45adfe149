//! Armies from wherever they are kept, and as TOML to be kept.

use std::path::Path;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::{Column, Corrections, FileKind, Reading, Rules, Source, library};
use crate::engine::army::{Army, ArmyFile, POINTS, Unit, UnitEntry, explicit_count, parse_line};
use crate::engine::fault::Result;
use crate::engine::rules::RuleSet;
use crate::engine::text::tidy;

/// What a list is called that has no file and no title.
const TYPED: &str = "Army";

/// An army, the rules that it was read under, and anything that the player should know of the reading.
pub struct ReadArmy {
    pub army: Army,
    pub rules: Rules,
    pub warnings: Vec<String>,
    /// For a table, the rows and columns that are not units or their figures.
    pub account: Option<String>,
}

impl ReadArmy {
    pub fn new(army: Army, rules: Rules, mut warnings: Vec<String>) -> Self {
        warnings.extend(army.warnings(&rules.set));
        Self { army, rules, warnings, account: None }
    }

    fn under(self, rules: Option<&Rules>) -> Self {
        let Some(rules) = rules else { return self };
        let army = self.army.under(&rules.set);
        let is_converted = self.army.units().map(|unit| &unit.kind).ne(army.units().map(|unit| &unit.kind));
        let note =
            format!("It was raised for {}; each unit is the nearest type in {}.", self.rules.set.name, rules.set.name);
        Self::new(army, rules.clone(), Vec::from_iter(is_converted.then_some(note)))
    }
}

/// A built-in army, a file, or an army in the library of this home folder.
pub fn army_source(wanted: &str, home: &Path) -> Result<Source> {
    Source::find(FileKind::Armies, wanted, None)
        .or_else(|fault| super::Shelf::Armies.find(home, wanted).map_or(Err(fault), |path| Source::open(&path)))
}

/// Units to add to a war: those of any army that can be found, or else a line of them.
pub fn find_units(wanted: &str, rules: &Rules, home: &Path) -> Result<Vec<Unit>> {
    match army_source(wanted, home) {
        Ok(source) => Ok(army(&source, Some(rules), &Corrections::default())?.army.units().cloned().collect()),
        Err(fault) if library::has_extension(wanted) => Err(fault),
        Err(_) => parse_line(wanted, &rules.set),
    }
}

/// Words that are no file's name, and could be a list. A slash may be either, as in "2 pikes/spears".
fn is_typed(wanted: &str) -> bool {
    let is_like_list = wanted.contains([' ', ',', '\n']) || explicit_count(wanted).is_some();
    let folder = Path::new(wanted).parent().filter(|folder| !folder.as_os_str().is_empty());
    let is_like_path = folder.is_some_and(Path::exists) || wanted.starts_with(['/', '.']) || wanted.contains('\\');
    wanted.contains('\n')
        || is_like_list && !is_like_path && !library::has_extension(wanted) && !Path::new(wanted).exists()
}

/// A built-in army, a file, an army in the library, or else the list that has been typed.
pub fn army_or_typed(wanted: &str, home: &Path) -> Result<Source> {
    army_source(wanted, home)
        .or_else(|fault| if is_typed(wanted) { Ok(Source::embedded(TYPED, wanted)) } else { Err(fault) })
}

/// A built-in army, a file, or a typed list. One typed line is read whole or not at all, since it is at hand to put right.
pub fn find_army(wanted: &str, rules: Option<&Rules>) -> Result<ReadArmy> {
    let unchanged = Corrections::default();
    let fault = match Source::find(FileKind::Armies, wanted, None) {
        Ok(source) => return army(&source, rules, &unchanged),
        Err(fault) if is_typed(wanted) => fault,
        Err(fault) => return Err(fault),
    };
    let source = Source::embedded(TYPED, wanted);
    if wanted.trim().contains('\n') {
        return army(&source, rules, &unchanged);
    }
    let own = rules.cloned().map_or_else(|| rules_for_table(&source, &unchanged), Ok)?;
    match parse_line(wanted, &own.set) {
        Ok(_) if rules.is_some() || !own.set.takes_any_type => army(&source, Some(&own), &unchanged),
        Err(cause) if rules.is_some() => Err(cause),
        _ => Err(fault),
    }
}

/// With no rules given, an army is read under its own, or under the first built-in ones that know its types.
pub fn army(source: &Source, rules: Option<&Rules>, corrections: &Corrections) -> Result<ReadArmy> {
    if !source.is_toml() {
        let rules = rules.cloned().map_or_else(|| rules_for_table(source, corrections), Ok)?;
        let reading = Reading::of(source, &rules.set, corrections)?;
        return Ok(ReadArmy {
            account: reading.account(),
            ..ReadArmy::new(reading.accepted()?, rules, reading.all_warnings())
        });
    }
    let file = source.parse::<ArmyFile>()?;
    let own = match (&file.rules, rules) {
        (Some(own), _) => Rules::read(source.follow("rules", FileKind::Rules, own)?)?,
        (None, Some(rules)) => rules.clone(),
        (None, None) => first_that_suits(|rules| file.check(&rules.set).is_ok())?,
    };
    Ok(ReadArmy::new(source.checked(file.check(&own.set))?, own, Vec::new()).under(rules))
}

/// Those that the table names, or else the first that suit it best.
pub fn rules_for_table(source: &Source, corrections: &Corrections) -> Result<Rules> {
    let sample = source.sample();
    let corrections = Corrections { cells: Default::default(), ..corrections.clone() };
    let usual = Rules::usual()?;
    let as_usual = Reading::of(&sample, &usual.set, &corrections)?;
    let is_built_in = |id: &&str| library::ids(FileKind::Rules).contains(&id.split('+').next().unwrap_or(id));
    if let Some(id) = as_usual.own_rules().filter(is_built_in) {
        return Rules::find(id);
    }
    let has_notes = as_usual.headings.iter().any(|heading| heading.column == Column::Note && heading.is_used);
    if as_usual.is_exact() && !has_notes {
        return Ok(usual);
    }
    let others =
        built_in_rules().filter_map(|rules| Some((Reading::of(&sample, &rules.set, &corrections).ok()?, rules)));
    // Rules that have figures for its columns suit it better than ones that would keep them as notes.
    let merit = |reading: &Reading| {
        let is_figure = |column: Column| matches!(column, Column::Figure(key) if key != POINTS);
        let figures = reading.headings.iter().filter(|heading| is_figure(heading.column)).count();
        (reading.is_whole(), reading.is_whole() && figures > 1, reading.is_exact())
    };
    let unread = as_usual.faults.len();
    let read = as_usual.lines.iter().filter(|(_, meaning)| matches!(meaning, super::LineMeaning::Units(..))).count();
    // A roster from another program is for a game of its own.
    let is_roster = super::table::is_roster(&source.text);
    let is_foreign = as_usual.is_list && 3 * unread > read || is_roster;
    let best = [(as_usual, usual)].into_iter().chain(others).rev().max_by_key(|(reading, _)| merit(reading));
    match best {
        Some((reading, rules)) if !is_foreign || reading.is_exact() && !is_roster => Ok(rules),
        _ => Rules::find(super::rules::STAND_IN),
    }
}

/// Without those that take any type, which would hide a slip of the pen, or those that are only to be changed.
fn built_in_rules() -> impl DoubleEndedIterator<Item = Rules> {
    library::ids(FileKind::Rules)
        .into_iter()
        .filter_map(|id| Source::find(FileKind::Rules, id, None).and_then(Rules::checked).ok())
        .filter(|rules| !rules.set.takes_any_type && !rules.set.is_starting_point)
}

fn first_that_suits(suits: impl Fn(&Rules) -> bool) -> Result<Rules> {
    let usual = Rules::usual()?;
    Ok(if suits(&usual) { usual } else { built_in_rules().find(suits).unwrap_or(usual) })
}

/// An army that is being worked on, which may have no units yet.
pub fn army_draft(source: &Source) -> Result<(Army, Rules)> {
    let file = source.parse::<ArmyFile>()?;
    match &file.rules {
        Some(own) => {
            let rules = Rules::read(source.follow("rules", FileKind::Rules, own)?)?;
            Ok((source.checked(file.draft(&rules.set))?, rules))
        }
        None => army(source, None, &Corrections::default()).map(|read| (read.army, read.rules)),
    }
}

/// With a line for each unit, as the armies that ship are written.
pub fn army_text(army: &Army, rules: &Rules) -> String {
    let mut document = DocumentMut::new();
    document["format"] = value(1);
    document["name"] = value(tidy(&army.name));
    document["rules"] = value(rules.reference());
    for (key, text) in [("colour", army.colour.map(String::from)), ("flag", army.flag.map(String::from))] {
        if let Some(text) = &text {
            document[key] = value(text);
        }
    }
    if let Some(limit) = army.limit {
        document["points"] = value(limit.to_string().parse::<Value>().unwrap_or(0.into()));
    }
    if let Some(columns) = &army.columns {
        document["columns"] = value(Array::from_iter(columns));
    }
    let mut formations = ArrayOfTables::new();
    for (index, formation) in army.formations.iter().enumerate() {
        let name = tidy(&formation.name);
        let units = value(unit_list(&formation.units, &rules.set));
        if index == 0 && name.is_empty() {
            document["units"] = units;
        } else {
            formations.push(Table::from_iter([("name", value(name)), ("units", units)]));
        }
    }
    document["formations"] = Item::ArrayOfTables(formations);
    let named = army.special_rules.iter().filter(|rule| !tidy(&rule.name).is_empty());
    let special_rules = Table::from_iter(named.map(|rule| (tidy(&rule.name), tidy(&rule.text))));
    if !special_rules.is_empty() {
        document["special-rules"] = Item::Table(special_rules);
    }
    document.to_string()
}

/// As [`army_text`], but written into the text of an earlier file, so that a player's comments stay.
pub fn army_text_over(army: &Army, rules: &Rules, earlier: &Path) -> String {
    let afresh = Source::embedded("army", army_text(army, rules));
    let merged = afresh.tree().ok().and_then(|wanted| {
        let merged = Source::open(earlier).ok().filter(|old| old.text.contains('#'))?.rewritten(&wanted).ok()?;
        (merged.tree().ok()? == wanted).then_some(merged)
    });
    merged.unwrap_or(afresh).text.to_string()
}

pub fn unit_list(units: &[Unit], rules: &RuleSet) -> Array {
    let mut list = Array::new();
    for unit in units {
        let entry = UnitEntry::of(unit, rules);
        let mut table = InlineTable::from_iter([("name", entry.name.unwrap_or_default()), ("type", entry.kind)]);
        table.extend(entry.quality.map(|quality| ("quality", quality)));
        table.extend((!entry.traits.is_empty()).then(|| ("traits", Array::from_iter(entry.traits))));
        table.extend(entry.strength.map(|strength| ("strength", i64::from(strength))));
        table.extend(
            entry
                .figures
                .0
                .into_iter()
                .map(|(key, figure)| (key, figure.parse().unwrap_or_else(|_| Value::from(figure)))),
        );
        table.extend((!entry.notes.0.is_empty()).then(|| ("notes", InlineTable::from_iter(entry.notes.0))));
        list.push_formatted(Value::from(table).decorated("\n  ", ""));
    }
    list.set_trailing_comma(true);
    list.set_trailing(if units.is_empty() { "" } else { "\n" });
    list
}
