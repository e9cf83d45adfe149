//! A written list laid out as a table, so that it is previewed, corrected and read as any other.

use super::columns::NOTE_MARK;
use super::rows::{ListExtras, ListOrigin, MOST_COLUMNS, RowKind};
use super::{Row, Worksheet};
use crate::engine::army::{Figures, ItemContent, ListItem, WrittenList};
use crate::engine::rules::RuleSet;
use crate::engine::text::{capitalised, slug};

/// Each is there even if it is empty, for the player to type in.
const HEADINGS: [&str; 6] = ["Unit", "Type", "Count", "Unit quality", "Strength", "Points"];

pub(super) fn worksheet(list: WrittenList, rules: &RuleSet) -> Worksheet {
    let mut headings: Vec<String> = HEADINGS.map(str::to_owned).into();
    let mut rows = vec![Row::default()];
    for (item, number) in list.items.into_iter().zip(1..) {
        let (pairs, origin) = cells(item, rules);
        let mut cells = Vec::new();
        for (mut heading, mut text) in pairs.into_iter().filter(|(_, text)| !text.is_empty()) {
            if headings.len() >= MOST_COLUMNS - 2 && !headings.contains(&heading) {
                text = format!("{}: {text}", heading.trim_start_matches(NOTE_MARK));
                heading = format!("{NOTE_MARK}Notes");
            }
            let index = headings.iter().position(|known| *known == heading).unwrap_or(headings.len());
            headings.extend((index == headings.len()).then_some(heading));
            cells.resize(cells.len().max(index + 1), String::new());
            cells[index] = if cells[index].is_empty() { text } else { format!("{}, {text}", cells[index]) };
        }
        rows.push(Row { number, cells, origin: Some(Box::new(origin)), ..Row::default() });
    }
    rows[0].cells = headings;
    if rows.len() == 1 {
        rows.clear();
    }
    let listing = ListExtras { limit: list.limit, special_rules: list.special_rules };
    Worksheet { name: String::new(), rows, list: Some(listing) }
}

/// Each heading with its text.
fn cells(item: ListItem, rules: &RuleSet) -> (Vec<(String, String)>, ListOrigin) {
    let ListItem { line, written, content, doubts } = item;
    let mut origin = ListOrigin { line, written, doubts, kind: RowKind::Remark, is_nearest: false, fault: None };
    let mut own: [String; HEADINGS.len()] = Default::default();
    let mut others = Vec::new();
    let [name, kind, count, quality, strength, points] = &mut own;
    name.clone_from(&origin.written);
    let figure = |number: Option<String>| number.unwrap_or_default();
    origin.kind = match content {
        ItemContent::Title(title) => {
            *name = title;
            RowKind::Title
        }
        ItemContent::Heading(formation) => {
            *name = formation;
            RowKind::Heading
        }
        ItemContent::Total(total) => {
            *strength = figure(total.strength.map(|strength| strength.to_string()));
            *points = figure(total.points.map(|points| points.to_string()));
            RowKind::Total
        }
        ItemContent::Detail => RowKind::Detail,
        ItemContent::SpecialRule => RowKind::SpecialRule,
        ItemContent::Remark => RowKind::Remark,
        ItemContent::Units(listed) => {
            let entry = listed.entry;
            origin.is_nearest = listed.is_nearest && !rules.takes_any_type;
            origin.fault = listed.fault;
            *name = entry.name.unwrap_or_default();
            *kind = rules
                .types
                .iter()
                .find(|own| own.id == entry.kind)
                .map_or(entry.kind, |own| capitalised(&own.id.replace('-', " ")));
            *count = figure(entry.count.map(|count| count.to_string()));
            *quality = entry.traits.join(", ");
            *strength = figure(entry.strength.map(|strength| strength.to_string()));
            let heading = |key: String| match Figures::key_for(&slug(&key), rules) {
                Some((key, _)) => capitalised(key),
                None => format!("{NOTE_MARK}{key}"),
            };
            others.extend(entry.figures.0.into_iter().map(|(key, figure)| (heading(key), figure)));
            others.extend(entry.notes.0.into_iter().map(|(heading, text)| (format!("{NOTE_MARK}{heading}"), text)));
            RowKind::Units
        }
    };
    (HEADINGS.map(str::to_owned).into_iter().zip(own).chain(others).collect(), origin)
}
