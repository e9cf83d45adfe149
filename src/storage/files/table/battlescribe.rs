//! A roster that was saved by BattleScribe or New Recruit: a `.ros` file, or one packed as `.rosz`.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::xml::attribute;
use crate::engine::army::{
    Figures, ItemContent, Lexicon, ListItem, ListedUnits, SpecialRule, StatedTotal, UnitEntry, WrittenList,
};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::{Measure, Strength};
use crate::engine::text::{slug, tidy};
use crate::storage::files::disk::MOST_BYTES;

const DEEPEST: usize = 100;
const MOST_ELEMENTS: usize = 300_000;

pub fn is_roster(text: &str) -> bool {
    let opening = text.trim_start();
    opening.starts_with('<')
        && opening.split('<').take(5).any(|tag| tag.starts_with("roster ") || tag.starts_with("roster>"))
}

/// The roster in an archive, if it holds one.
pub fn unpacked_roster(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    let is_it = |index: &usize| {
        archive.name_for_index(*index).is_some_and(|name| name.is_ok_and(|name| name.to_lowercase().ends_with(".ros")))
    };
    let Some(index) = (0..archive.len()).find(is_it) else { return Ok(None) };
    let mut text = Vec::new();
    let unpacked = archive.by_index(index).ok().and_then(|part| part.take(MOST_BYTES + 1).read_to_end(&mut text).ok());
    match unpacked {
        Some(length) if length as u64 <= MOST_BYTES => Ok(Some(text)),
        Some(_) => refuse!("this is over {} MB when unpacked, too large to be a roster.", MOST_BYTES >> 20),
        None => refuse!("this roster is damaged. Save it again from the program that made it."),
    }
}

/// An element, with the few attributes that a roster's reader needs.
#[derive(Default)]
struct Element {
    tag: String,
    line: usize,
    name: String,
    own_name: String,
    kind: String,
    /// Its `number`, or its `value`.
    figure: String,
    text: String,
    children: Vec<Element>,
}

impl Element {
    fn of(tag: &BytesStart, line: usize) -> Self {
        let first = |names: &[&str]| {
            names.iter().find_map(|name| attribute(tag, name)).map(|text| tidy(&text)).unwrap_or_default()
        };
        Self {
            tag: tag.local_name().as_ref().to_owned(),
            line,
            name: first(&["name"]),
            own_name: first(&["customName"]),
            kind: first(&["type", "typeName", "profileTypeName"]),
            figure: first(&["number", "value"]),
            ..Self::default()
        }
    }

    /// The `cost`s in its `costs`, and so on.
    fn listed(&self, list: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.tag == list).flat_map(|list| &list.children)
    }

    /// Itself, and every selection within it.
    fn family(&self) -> Vec<&Element> {
        std::iter::once(self).chain(self.listed("selections").flat_map(Element::family)).collect()
    }

    fn number(&self) -> usize {
        self.figure.parse().unwrap_or(1)
    }

    fn points(&self, list: &str) -> Option<f64> {
        let cost = self.listed(list).find(|cost| ["pts", "pt", "points"].contains(&slug(&cost.name).as_str()))?;
        cost.figure.parse().ok().filter(|points: &f64| points.is_finite())
    }

    fn shown_name(&self) -> &str {
        if self.own_name.is_empty() { &self.name } else { &self.own_name }
    }
}

fn parse(text: &str) -> Result<Element> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut open = vec![Element::default()];
    let mut line = 1;
    let mut counted = 0;
    for _ in 0..4 * MOST_ELEMENTS {
        let event = reader.read_event();
        let reached = (reader.buffer_position() as usize).min(text.len());
        line += text.as_bytes()[counted..reached.max(counted)].iter().filter(|&&byte| byte == b'\n').count();
        counted = reached.max(counted);
        let damaged = || {
            Fault::new(format!("this roster is damaged at line {line}. Save it again from the program that made it."))
        };
        let event = event.map_err(|_| damaged())?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            open.push(Element::of(tag, line));
        }
        let depth = open.len();
        let inner = open.last_mut().filter(|_| depth <= DEEPEST).ok_or_else(damaged)?;
        match event {
            Event::Text(words) => inner.text.push_str(&words),
            Event::CData(words) => inner.text.push_str(&words),
            Event::GeneralRef(name) => {
                inner.text.push_str(&quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default())
            }
            Event::End(_) | Event::Empty(_) => {
                let closed = open.pop().ok_or_else(damaged)?;
                open.last_mut().ok_or_else(damaged)?.children.push(closed);
            }
            Event::Eof => {
                return open.pop().filter(|_| depth == 1).and_then(|mut file| file.children.pop()).ok_or_else(damaged);
            }
            _ => {}
        }
    }
    refuse!("this roster has over {MOST_ELEMENTS} entries. Keep each army in a roster of its own.")
}

struct RosterReader<'a> {
    lexicon: &'a Lexicon<'a>,
    list: WrittenList,
    /// For each special rule that has been met.
    known: std::collections::HashSet<String>,
}

pub(super) fn read(text: &str, lexicon: &Lexicon) -> Result<WrittenList> {
    let roster = parse(text)?;
    let limit = roster.points("costLimits").filter(|&limit| limit > 0.0).map(Into::into);
    let mut reader =
        RosterReader { lexicon, list: WrittenList { limit, ..WrittenList::default() }, known: Default::default() };
    if !roster.name.is_empty() {
        reader.push(&roster, ItemContent::Title(roster.name.clone()));
    }
    let is_one_force = roster.listed("forces").count() == 1;
    for force in roster.listed("forces") {
        reader.force(force, if is_one_force { "" } else { force.shown_name() });
    }
    if let Some(points) = roster.points("costs") {
        let total = ItemContent::Total(StatedTotal { strength: None, points: Some(points.into()) });
        reader.list.items.push(ListItem::new(roster.line, "Total", total));
    }
    Ok(reader.list)
}

impl RosterReader<'_> {
    fn push(&mut self, element: &Element, content: ItemContent) {
        self.list.items.push(ListItem::new(element.line, element.shown_name(), content));
    }

    fn force(&mut self, force: &Element, name: &str) {
        let within = |inner: &Element| {
            if name.is_empty() { inner.shown_name().to_owned() } else { format!("{name}, {}", inner.shown_name()) }
        };
        let is_formation = |selection: &&Element| selection.listed("selections").any(|inner| inner.kind == "unit");
        self.special_rules(force);
        if !name.is_empty() {
            self.push(force, ItemContent::Heading(name.to_owned()));
        }
        for selection in force.listed("selections").filter(|selection| !is_formation(selection)) {
            self.selection(selection);
        }
        for inner in force.listed("selections").filter(is_formation).chain(force.listed("forces")) {
            self.force(inner, &within(inner));
        }
    }

    /// Keeps the text of each, and returns their names.
    fn special_rules(&mut self, owner: &Element) -> Vec<String> {
        let rules =
            owner.listed("rules").map(|rule| (rule, rule.children.iter().find(|child| child.tag == "description")));
        let is_ability = |profile: &&Element| profile.listed("characteristics").count() == 1;
        let abilities = owner
            .listed("profiles")
            .filter(is_ability)
            .map(|ability| (ability, ability.listed("characteristics").next()));
        let mut names = Vec::new();
        for (rule, description) in rules.chain(abilities) {
            let text = description
                .map(|description| tidy(&format!("{} {}", description.figure, description.text)))
                .unwrap_or_default();
            if !text.is_empty() && self.known.insert(rule.name.clone()) {
                self.list.special_rules.push(SpecialRule { name: rule.name.clone(), text });
            }
            names.push(rule.name.clone());
        }
        names
    }

    fn selection(&mut self, selection: &Element) {
        let rules = self.lexicon.rules;
        let family = selection.family();
        let mut special: Vec<String> = family.iter().flat_map(|member| self.special_rules(member)).collect();
        special.sort();
        special.dedup();
        let cost = family.iter().filter_map(|member| member.points("costs")).reduce(|one, two| one + two);
        let is_troops = |member: &&Element| ["unit", "model"].contains(&member.kind.as_str());
        if !family.iter().any(is_troops) && cost.is_none_or(|cost| cost == 0.0) {
            return self.push(selection, ItemContent::Remark);
        }
        let count = selection.number();
        let mut entry = UnitEntry {
            name: Some(selection.shown_name().to_owned()),
            count: Some(count).filter(|&count| count != 1),
            ..UnitEntry::default()
        };
        entry.figures.0.extend(cost.map(|cost| Figures::price(cost.into(), count > 1)));
        let models = family[1..]
            .iter()
            .filter(|member| member.kind == "model")
            .fold(0_usize, |all, model| all.saturating_add(model.number()));
        let figures = Some(models / count.max(1)).filter(|&figures| figures > 0);
        let is_in_figures = rules.is_stand_in || rules.measure == Measure::Figures;
        entry.strength = figures
            .or((selection.kind == "model").then_some(1))
            .and_then(|figures| u32::try_from(figures).ok())
            .filter(|&figures| is_in_figures && figures <= Strength::MOST.0);
        let equipment =
            family[1..].iter().filter(|member| member.kind == "upgrade").map(|member| match member.number() {
                1 => member.name.clone(),
                number => format!("{number} × {}", member.name),
            });
        let notes = [
            ("Figures", figures.map(|figures| figures.to_string()).unwrap_or_default()),
            ("Entry", if selection.own_name.is_empty() { String::new() } else { selection.name.clone() }),
            ("Equipment", equipment.collect::<Vec<_>>().join(", ")),
            ("Special rules", special.join(", ")),
        ];
        let profiles =
            family.iter().filter(|member| member.kind != "upgrade").flat_map(|member| member.listed("profiles"));
        let profile = profiles
            .into_iter()
            .find(|profile| profile.listed("characteristics").count() > 1 && !slug(&profile.kind).contains("weapon"));
        let mut hints = vec![selection.name.clone()];
        for figure in profile.iter().flat_map(|profile| profile.listed("characteristics")) {
            let text = tidy(&format!("{} {}", figure.figure, figure.text));
            if slug(&figure.name).ends_with("type") {
                hints.insert(0, text.clone());
            }
            entry.figures.0.push((figure.name.clone(), text));
        }
        entry.notes.0.extend(notes.map(|(heading, text)| (heading.to_owned(), text)));
        hints.extend(selection.listed("categories").map(|category| category.name.clone()));
        let troops = hints.iter().map(|hint| self.lexicon.troops(hint)).find(|troops| troops.kind.is_some());
        let kind = troops.as_ref().and_then(|troops| troops.kind).map(|kind| rules.unit_type(kind).id.clone());
        let fault = (kind.is_none() && !rules.takes_any_type).then(|| UnitEntry::unknown_type(&selection.name, rules));
        entry.kind = kind.or(fault.as_ref().map(|_| selection.name.clone())).unwrap_or_default();
        let is_nearest = troops.is_some_and(|troops| !troops.is_exact);
        self.push(selection, ItemContent::Units(Box::new(ListedUnits { entry, is_nearest, fault })));
    }
}
