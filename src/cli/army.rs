//! `army`, and how every command finds one.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::reply::{Reply, aligned, aside, seed_or_fresh, warn};
use crate::engine::army::{Army, points};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{Points, Stat};
use crate::engine::text::{advice, slug};
use crate::storage::files::{
    self, Corrections, ReadArmy, Reading, RowUse, Rules, Source, TextEncoding, army_source, home_folder,
};
use crate::storage::output::{keep_army, save_army};

#[derive(clap::Args)]
pub struct ArmyArgs {
    /// An id, a name in your library, a file, a list such as "3 elite archers, armoured spearmen", or - for a list or
    /// cells pasted on standard input
    army: String,
    #[arg(long)]
    rules: Option<String>,
    /// For the army `random`
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Limit the army `random` to the figures that you own, such as "4 infantry, cavalry, general"
    #[arg(long = "box", value_name = "UNITS", default_value = "", hide_default_value = true)]
    owned: String,
    /// Give it this name
    #[arg(long)]
    name: Option<String>,
    /// The most that it may cost
    #[arg(long, value_name = "POINTS", value_parser = points)]
    limit: Option<Points>,
    /// The headings of your own that are columns of its roster; the rest go under each unit
    #[arg(long, value_name = "HEADINGS", value_delimiter = ',')]
    roster_columns: Option<Vec<String>>,
    /// Save it as a .csv or .toml file
    #[arg(short, long, value_name = "FILE", conflicts_with = "preview")]
    output: Option<PathBuf>,
    /// Add it to your library
    #[arg(long, conflicts_with = "preview")]
    keep: bool,
    /// Show how each column, word and row of a table was understood
    #[arg(long, help_heading = "Tables and lists")]
    preview: bool,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME", help_heading = "Tables and lists")]
    sheet: Option<String>,
    /// The header's row, or 0 for none
    #[arg(long, value_name = "ROW", help_heading = "Tables and lists")]
    header: Option<usize>,
    /// What a column is, by its heading or number, such as Class=quality or 5=left-out; may be repeated
    #[arg(long, value_name = "COLUMN=USE", value_parser = pair, help_heading = "Tables and lists")]
    column: Vec<(String, String)>,
    /// The type, quality or trait that a word means, such as Hussars=cavalry; may be repeated
    #[arg(long, value_name = "WORD=MEANING", value_parser = pair, help_heading = "Tables and lists")]
    word: Vec<(String, String)>,
    /// Rows that name a formation
    #[arg(long, value_name = "ROWS", value_delimiter = ',', help_heading = "Tables and lists")]
    headings: Vec<usize>,
    /// Rows to leave out
    #[arg(long, value_name = "ROWS", value_delimiter = ',', help_heading = "Tables and lists")]
    skip: Vec<usize>,
    /// Rows that are units, whatever they were taken for
    #[arg(long, value_name = "ROWS", value_delimiter = ',', help_heading = "Tables and lists")]
    units: Vec<usize>,
    /// New text for a cell, by its row and its column's heading or number, such as 7,Shooting=2; may be repeated
    #[arg(long, value_name = "ROW,COLUMN=TEXT", value_parser = cell, help_heading = "Tables and lists")]
    cell: Vec<((usize, String), String)>,
    /// How the file was saved, if its accents come out wrong
    #[arg(long, help_heading = "Tables and lists")]
    encoding: Option<TextEncoding>,
}

fn cell(text: &str) -> Result<((usize, String), String)> {
    let parts = text.split_once('=').and_then(|(place, new)| Some((place.split_once(',')?, new)));
    match parts.and_then(|((row, column), new)| Some((row.trim().parse().ok()?, column, new))) {
        Some((row, column, new)) => Ok(((row, column.trim().to_owned()), new.to_owned())),
        None => refuse!("It needs a row, a column and the new text, as in 7,Shooting=2."),
    }
}

fn pair(text: &str) -> Result<(String, String)> {
    let Some((left, right)) = text.rsplit_once('=') else { refuse!("It needs an equals sign, as in Class=quality.") };
    Ok((left.trim().to_owned(), right.trim().to_owned()))
}

fn told(read: ReadArmy) -> ReadArmy {
    read.account.iter().for_each(|account| aside(format!("{}: {account}", read.army.name)));
    read.warnings.iter().for_each(|warning| warn(format!("{}: {warning}", read.army.name)));
    read
}

/// Reads an army, and passes on its warnings. `luck` gives the seed and the index for a random one.
pub(super) fn read_army(army: &str, rules: Option<&Rules>, luck: impl FnOnce() -> (Seed, u64)) -> Result<ReadArmy> {
    if army == "random" {
        return random(rules, luck(), "");
    }
    army_source(army, &home_folder())
        .map_or_else(|_| files::find_army(army, rules), |source| files::army(&source, rules, &Corrections::default()))
        .map(told)
}

fn random(rules: Option<&Rules>, (seed, index): (Seed, u64), owned: &str) -> Result<ReadArmy> {
    let rules = rules.cloned().map_or_else(Rules::usual, Ok)?;
    Ok(told(ReadArmy::new(rules.random_army(seed, index, owned)?, rules, Vec::new())))
}

impl ArmyArgs {
    fn corrections(&self) -> Corrections {
        let rows = self
            .headings
            .iter()
            .map(|&row| (row, RowUse::Heading))
            .chain(self.skip.iter().map(|&row| (row, RowUse::LeftOut)))
            .chain(self.units.iter().map(|&row| (row, RowUse::Units)));
        Corrections {
            sheet: self.sheet.clone(),
            header: self.header,
            columns: self.column.clone(),
            words: self.word.clone(),
            rows: rows.collect(),
            cells: self.cell.iter().cloned().collect(),
            encoding: self.encoding,
        }
    }

    fn table(&self) -> Result<Source> {
        let source = if self.army == "-" {
            super::post::standard_input("pasted cells")?
        } else {
            files::army_or_typed(&self.army, &home_folder())?
        };
        if source.is_toml() && self.army != "-" {
            refuse!("{}: this is not a table, so it has no rows or columns to preview or correct.", source.label);
        }
        Ok(source)
    }
}

pub(super) fn army(args: ArmyArgs) -> Result<Reply> {
    let rules = args.rules.as_deref().map(Rules::find).transpose()?;
    let corrections = args.corrections();
    let mut read = match args.army.as_str() {
        "random" => random(rules.as_ref(), (seed_or_fresh(args.seed), 0), &args.owned)?,
        _ if !args.owned.is_empty() => refuse!("--box limits only the army `random`."),
        _ if args.preview => return preview(&args.table()?, rules, &corrections),
        army if army == "-" || corrections != Corrections::default() => {
            told(files::army(&args.table()?, rules.as_ref(), &corrections)?)
        }
        army => read_army(army, rules.as_ref(), || (Seed(0), 0))?,
    };
    read.army.name = args.name.unwrap_or(read.army.name);
    if args.limit.is_some() {
        let before = read.army.warnings(&read.rules.set);
        read.army.limit = args.limit;
        read.warnings.retain(|warning| !before.contains(warning));
        let now = read.army.warnings(&read.rules.set);
        now.iter().filter(|warning| !before.contains(warning)).for_each(warn);
        read.warnings.extend(now);
    }
    if let Some(wanted) = &args.roster_columns {
        read.army.columns = Some(own_headings(&read.army, wanted)?);
    }
    if let Some(path) = &args.output {
        save_converted(&read, Path::new(&args.army), path)?;
        aside(format!("Saved {}.", path.display()));
    }
    if args.keep {
        aside(format!("Kept in your library, as {}.", keep_army(&read.army, &read.rules, &home_folder())?.display()));
    }
    costed(read)
}

fn own_headings(army: &Army, wanted: &[String]) -> Result<Vec<String>> {
    let headings = army.note_headings();
    let find = |wanted: &String| match headings.iter().find(|heading| slug(heading) == slug(wanted)) {
        Some(heading) => Ok(heading.to_string()),
        None => refuse!(
            "No column of your own is headed \"{wanted}\". {}",
            advice(wanted, headings.iter().map(|heading| heading.as_str()))
        ),
    };
    wanted.iter().filter(|wanted| !wanted.is_empty()).map(find).collect()
}

/// Never over the file that it came from, whose layout and comments would be lost.
pub(super) fn save_converted(read: &ReadArmy, from: &Path, to: &Path) -> Result<()> {
    if std::fs::canonicalize(to).is_ok_and(|to| std::fs::canonicalize(from).is_ok_and(|from| from == to)) {
        refuse!("{}: this is the file being read, and has been left as it is. Choose another name.", to.display());
    }
    save_army(&read.army, &read.rules, to)
}

fn preview(source: &Source, rules: Option<Rules>, corrections: &Corrections) -> Result<Reply> {
    let rules = rules.map_or_else(|| files::rules_for_table(source, corrections), Ok)?;
    let reading = Reading::of(source, &rules.set, corrections)?;
    let used = || reading.headings.iter().filter(|heading| heading.is_used);
    let columns: Vec<_> = used().map(|heading| vec![heading.text.clone(), heading.column.id().to_owned()]).collect();
    let words: Vec<_> = reading
        .terms
        .iter()
        .map(|term| vec![term.written.clone(), term.meant.clone().unwrap_or("not known".to_owned())])
        .collect();
    let rows: Vec<_> = reading
        .lines
        .iter()
        .map(|(row, meaning)| {
            let cells = || row.filled().take(2).collect::<Vec<_>>().join(" | ");
            let text = row.origin.as_ref().map_or_else(cells, |origin| format!("{}: {}", row.place(), origin.written));
            vec![row.number.to_string(), text, meaning.in_words()]
        })
        .collect();
    reading.warnings.iter().for_each(warn);
    let json = json!({
        "rules": rules.set.name, "sheets": reading.sheets, "sheet": reading.sheet, "warnings": reading.warnings,
        "columns": columns.iter().map(|cells| json!({ "heading": cells[0], "use": cells[1] })).collect::<Vec<_>>(),
        "words": reading.terms.iter().map(|term| json!({ "written": term.written, "meaning": term.meant })).collect::<Vec<_>>(),
        "rows": reading.lines.iter().map(|(row, meaning)| json!({ "row": row.number, "line": row.shown_number(), "cells": row.cells, "meaning": meaning.in_words() })).collect::<Vec<_>>(),
        "fault": reading.accepted().err().map(|fault| fault.to_string()),
    });
    let parts = [("Columns", columns), ("Words", words), ("Rows", rows)];
    let lines = parts.into_iter().flat_map(|(title, rows)| [title.to_owned()].into_iter().chain(aligned(&rows)));
    let verdict = reading.accepted().map_or_else(
        |fault| fault.to_string(),
        |army| format!("{} under {}.", army.summary(&rules.set), rules.set.name),
    );
    Ok(Reply::new(lines.chain([verdict]), json))
}

fn costed(ReadArmy { army, rules, warnings, .. }: ReadArmy) -> Result<Reply> {
    let mut rows = Vec::new();
    let mut units = Vec::new();
    for formation in &army.formations {
        for unit in &formation.units {
            let points = unit.points(&rules.set);
            let cost = points.map(Points::in_words).unwrap_or_default();
            rows.push(vec![
                unit.name.clone(),
                unit.type_name(),
                unit.grade_names(),
                rules.set.measure.of(unit.strength),
                cost,
                formation.name.clone(),
                unit.particulars(&rules.set),
            ]);
            let mut json = json!({
                "name": unit.name, "type": unit.kind, "quality": unit.quality, "traits": unit.traits,
                "strength": unit.strength, "points": points, "formation": formation.name,
            });
            for (stat, figure) in Stat::ALL.into_iter().filter_map(|stat| Some((stat, unit.stat(stat, &rules.set)?))) {
                json[stat.id()] = json!(Some(figure).filter(|&figure| stat != Stat::Save || figure > 0));
            }
            if rules.set.conversion.is_some() {
                json["range"] = json!(unit.range(&rules.set).unwrap_or(0));
            }
            if !unit.notes.is_empty() {
                json["notes"] = unit.notes.iter().map(|(heading, text)| (heading.clone(), json!(text))).collect();
            }
            units.push(json);
        }
    }
    let points = army.points(&rules.set);
    let cost = army.cost_in_words(&rules.set).map(|cost| format!(", {cost}")).unwrap_or_default();
    let heading = format!("{} ({}): {}{cost}", army.name, rules.set.name, rules.set.measure.of(army.strength()));
    let mut json = json!({ "name": army.name, "strength": army.strength(), "points": points, "warnings": warnings, "units": units });
    if let Some(limit) = army.limit {
        json["limit"] = json!(limit);
    }
    if !army.special_rules.is_empty() {
        json["special_rules"] = army.special_rules.iter().map(|rule| (rule.name.clone(), json!(rule.text))).collect();
    }
    Ok(Reply::new([heading].into_iter().chain(aligned(&rows)), json))
}
