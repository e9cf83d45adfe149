//! Armies from wherever they are kept, and as TOML to be kept.

use std::path::Path;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::{Corrections, FileKind, Reading, Rules, Source, library};
use crate::engine::army::{Army, ArmyFile, Unit, UnitEntry, parse_line};
use crate::engine::fault::Result;
use crate::engine::rules::RuleSet;
use crate::engine::text::tidy;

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

/// A built-in army, a file, or an army typed in one line.
pub fn find_army(wanted: &str, rules: Option<&Rules>) -> Result<ReadArmy> {
    let is_typed = wanted.contains([' ', ',']) && !wanted.contains(['/', '\\']) && !library::has_extension(wanted);
    match (Source::find(FileKind::Armies, wanted, None), rules) {
        (Ok(source), _) => army(&source, rules, &Corrections::default()),
        (Err(_), Some(rules)) if is_typed && !Path::new(wanted).exists() => {
            Ok(ReadArmy::new(Army::of("Army", parse_line(wanted, &rules.set)?), rules.clone(), Vec::new()))
        }
        (Err(fault), None) if is_typed && !Path::new(wanted).exists() => {
            let rules = first_that_suits(|rules| parse_line(wanted, &rules.set).is_ok())?;
            find_army(wanted, Some(&rules)).map_err(|_| fault)
        }
        (Err(fault), _) => Err(fault),
    }
}

/// With no rules given, an army is read under its own, or under the first built-in ones that know its types.
pub fn army(source: &Source, rules: Option<&Rules>, corrections: &Corrections) -> Result<ReadArmy> {
    if !source.is_toml() {
        let rules = rules.cloned().map_or_else(|| rules_for_table(source, corrections), Ok)?;
        let reading = Reading::of(source, &rules.set, corrections)?;
        return Ok(ReadArmy { account: reading.account(), ..ReadArmy::new(reading.army?, rules, reading.warnings) });
    }
    let file = source.parse::<ArmyFile>()?;
    let own = match (&file.rules, rules) {
        (Some(own), _) => Rules::read(source.follow("rules", FileKind::Rules, own)?)?,
        (None, Some(rules)) => rules.clone(),
        (None, None) => first_that_suits(|rules| file.check(&rules.set).is_ok())?,
    };
    Ok(ReadArmy::new(source.checked(file.check(&own.set))?, own, Vec::new()).under(rules))
}

/// Those that the table names, or else the first that can read it.
pub fn rules_for_table(source: &Source, corrections: &Corrections) -> Result<Rules> {
    let usual = Reading::of(source, &Rules::usual()?.set, corrections)?;
    let is_units = |line: &&(_, _)| matches!(line.1, super::LineMeaning::Units(..));
    match usual.own_rules().filter(|id| library::ids(FileKind::Rules).contains(&id.split('+').next().unwrap_or(id))) {
        Some(id) => Rules::find(id),
        // No other rules would have room for more, and trying them all takes seconds.
        None if usual.army.is_err()
            && usual.lines.iter().filter(is_units).count() >= crate::engine::army::MOST_UNITS =>
        {
            Rules::usual()
        }
        None => {
            // Rules that have figures for its columns suit it better than ones that would keep them as notes.
            let figures = |rules: &Rules| {
                let reading =
                    Reading::of(source, &rules.set, corrections).ok().filter(|reading| reading.army.is_ok())?;
                Some(
                    reading
                        .headings
                        .iter()
                        .filter(|heading| matches!(heading.column, super::Column::Figure(_)))
                        .count(),
                )
            };
            let has_notes =
                usual.headings.iter().any(|heading| heading.column == super::Column::Note && heading.is_used);
            let by_figures = built_in_rules().filter(|_| has_notes).find(|rules| figures(rules) > Some(1));
            by_figures.map_or_else(|| first_that_suits(|rules| figures(rules).is_some()), Ok)
        }
    }
}

/// Without those that take any type, which would hide a slip of the pen.
fn built_in_rules() -> impl Iterator<Item = Rules> {
    library::ids(FileKind::Rules)
        .into_iter()
        .filter_map(|id| Rules::find(id).ok())
        .filter(|rules| !rules.set.takes_any_type)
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
