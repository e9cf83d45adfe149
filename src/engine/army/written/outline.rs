//! Goes down a list's lines, and gives each unit its formation and whatever later lines say of it.

use super::amount::{Lead, Quantity, WrittenAmount, take_amounts};
use super::headings::{UNRANKED, find_headings, find_title};
use super::line::{ListLine, lines};
use super::phrase::Phrase;
use super::statement::{Statement, is_total, special_rule, totalled};
use super::{ItemContent, ListItem, StatedTotal, WrittenList, totals};
use crate::engine::army::vocabulary::FormationRank;
use crate::engine::army::{Lexicon, MOST_UNITS, Troops};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;

const MOST_LINES: usize = 20_000;
const MOST_BYTES: usize = 2 << 20;

impl WrittenList {
    pub fn read(text: &str, lexicon: &Lexicon) -> Result<Self> {
        if text.len() > MOST_BYTES || text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_LINES {
            refuse!(
                "A written list may have {MOST_LINES} lines and {} MB. Keep each army in its own.",
                MOST_BYTES >> 20
            );
        }
        let lines = lines(text);
        let marks: usize = lines.iter().map(|line| 1 + line.text.matches([',', ';', '+']).count()).sum();
        if marks > 5 * MOST_UNITS {
            refuse!("An army may have {MOST_UNITS} units. Split this one in two.");
        }
        let mut statements: Vec<Statement> = lines.iter().map(|line| Statement::read(&line.text, lexicon)).collect();
        find_title(&lines, &mut statements, lexicon);
        find_headings(&lines, &mut statements, lexicon);
        let mut outline = ListOutline::new(lexicon);
        for (index, (line, statement)) in lines.iter().zip(statements).enumerate() {
            outline.take(line, statement, lines.get(index + 1));
        }
        Ok(outline.finish(lines.len() == 1))
    }
}

struct OpenHeading {
    name: String,
    rank: FormationRank,
    depth: usize,
    troops: Troops,
    /// Its units are set further in, or on its own line, so it ends where the list comes back out.
    ends_at_own_depth: bool,
}

enum Found {
    Item(ListItem),
    /// Kept as a phrase until the end, since later lines may say more of it.
    Units {
        line: usize,
        phrase: Box<Phrase>,
        heading: Troops,
    },
}

#[derive(PartialEq)]
enum ListPart {
    Units,
    Glossary,
    Signature,
}

struct ListOutline<'a> {
    lexicon: &'a Lexicon<'a>,
    found: Vec<Found>,
    list: WrittenList,
    headings: Vec<OpenHeading>,
    formation: String,
    /// The place in `found` of the unit that the next line might say more of, and its line's depth.
    last_unit: Option<(usize, usize)>,
    part: ListPart,
    totals: Vec<WrittenAmount>,
    title_points: Option<f64>,
}

impl<'a> ListOutline<'a> {
    fn new(lexicon: &'a Lexicon<'a>) -> Self {
        Self {
            lexicon,
            found: Vec::new(),
            list: WrittenList::default(),
            headings: Vec::new(),
            formation: String::new(),
            last_unit: None,
            part: ListPart::Units,
            totals: Vec::new(),
            title_points: None,
        }
    }

    fn note(&mut self, line: &ListLine, content: ItemContent, doubt: Option<&str>) {
        let doubts = doubt.into_iter().map(str::to_owned).collect();
        self.found.push(Found::Item(ListItem { doubts, ..ListItem::new(line.number, &line.text, content) }));
    }

    fn take(&mut self, line: &ListLine, statement: Statement, next: Option<&ListLine>) {
        let is_plainly_units = matches!(&statement, Statement::Units(units) if units.iter().any(|unit| unit.count.is_some() && unit.name.is_none() && unit.troops.is_known()));
        let rule = special_rule(&line.text).filter(|_| self.part == ListPart::Glossary && !is_plainly_units);
        match statement {
            _ if self.part == ListPart::Signature && !is_plainly_units => self.note(line, ItemContent::Remark, None),
            Statement::Total(amounts) => self.total(line, &line.text, amounts),
            _ if rule.is_some() => {
                self.note(line, ItemContent::SpecialRule, None);
            }
            Statement::Glossary | Statement::Farewell => {
                self.part =
                    if matches!(statement, Statement::Glossary) { ListPart::Glossary } else { ListPart::Signature };
                self.note(line, ItemContent::Remark, None);
            }
            Statement::Title(title) => self.title(line, &title),
            Statement::Limit(points) => {
                self.list.limit = Some(points.into());
                self.note(line, ItemContent::Remark, None);
            }
            Statement::Detail { heading, text } => self.detail(line, &heading, &text),
            Statement::Remark { units, tells_of_troops } => {
                let doubt = tells_of_troops.then_some("it tells of troops, but was read as a remark");
                let doubt = doubt.or((!units.is_empty()).then_some("only the units that its sentence lists were read"));
                self.note(line, ItemContent::Remark, doubt);
                self.units(line, units);
            }
            Statement::Heading { name, phrase, units } => self.heading(line, name, &phrase, units, next),
            Statement::Units(units) if self.is_about_last_unit(line, &units) => {
                self.detail(line, "Equipment", &line.text)
            }
            Statement::Units(units) => {
                self.close_headings(|open| open.ends_at_own_depth && line.depth <= open.depth);
                self.units(line, units);
            }
        }
    }

    fn title(&mut self, line: &ListLine, title: &str) {
        let (amounts, name) = take_amounts(&title.replace(['(', ')', '[', ']'], ""), Lead::Equals);
        self.title_points =
            amounts.iter().find(|amount| amount.quantity == Quantity::Points).map(|amount| amount.number);
        let name = if amounts.is_empty() { title } else { name.trim_matches([' ', '-', '–', ',', ':']) };
        self.note(line, ItemContent::Title(name.to_owned()), None);
    }

    fn total(&mut self, line: &ListLine, written: &str, amounts: Vec<WrittenAmount>) {
        let of =
            |quantity| amounts.iter().filter(move |amount| amount.quantity == quantity).map(|amount| amount.number);
        let strength = of(Quantity::Strength).next().map(|number| Strength(number as u32));
        let total = StatedTotal { strength, points: of(Quantity::Points).next().map(Into::into) };
        self.list.limit = of(Quantity::Points).nth(1).map(Into::into).or(self.list.limit);
        self.totals.extend(
            [Quantity::Strength, Quantity::Points]
                .iter()
                .filter_map(|&quantity| amounts.iter().find(|amount| amount.quantity == quantity)),
        );
        self.found.push(Found::Item(ListItem::new(line.number, written, ItemContent::Total(total))));
        self.last_unit = None;
    }

    fn last_phrase(&mut self) -> Option<&mut Phrase> {
        match self.found.get_mut(self.last_unit?.0)? {
            Found::Units { phrase, .. } => Some(phrase),
            Found::Item(_) => None,
        }
    }

    fn is_about_last_unit(&mut self, line: &ListLine, units: &[Phrase]) -> bool {
        let lexicon = self.lexicon;
        let is_deeper = self.last_unit.is_some_and(|(_, depth)| line.depth > depth);
        if units.iter().all(|unit| unit.is_detail(lexicon)) {
            return self.last_unit.is_some() || units.iter().all(|unit| unit.words.is_empty());
        }
        let Some(above) = self.last_phrase() else { return false };
        let is_gear = |unit: &Phrase| unit.is_equipment() || unit.is_detail(lexicon);
        let is_priced = |unit: &Phrase| unit.amount(Quantity::Points).is_some();
        let is_only_gear = |unit: &Phrase| is_gear(unit) && (!unit.troops.is_known() || unit.written.contains(','));
        let is_unit = |unit: &Phrase| match above.troops.is_general() {
            true => {
                !is_only_gear(unit)
                    && (unit.count.is_some() || unit.troops.is_known() && !is_gear(unit) || !is_priced(above))
            }
            false => unit.count.is_some() && !is_gear(unit),
        };
        match is_deeper {
            true => is_priced(above) && !units.iter().any(is_priced) || !units.iter().any(is_unit),
            false => {
                !line.follows_gap
                    && units.iter().all(|unit| unit.count.is_none() && is_gear(unit))
                    && units.iter().any(is_only_gear)
            }
        }
    }

    /// An amount with no unit to belong to is a total, or before any unit, the army's size.
    fn detail(&mut self, line: &ListLine, heading: &str, text: &str) {
        let lexicon = self.lexicon;
        let (amounts, left) = take_amounts(text.trim_matches(['(', ')', '[', ']', '=', ' ']), Lead::Equals);
        let is_amounts_only = !amounts.is_empty() && left.is_empty();
        let is_deeper = self.last_unit.is_some_and(|(_, depth)| line.depth > depth);
        let has_units = self.found.iter().rev().any(|found| matches!(found, Found::Units { .. }));
        let is_its_own = |above: &&mut Phrase| {
            let is_new = amounts.iter().all(|amount| above.amount(amount.quantity).is_none());
            !is_amounts_only || is_new && (is_deeper || !line.follows_gap)
        };
        match self.last_phrase().filter(is_its_own) {
            Some(above) => {
                above.add_under(heading, text, Lead::Comma, lexicon);
                self.note(line, ItemContent::Detail, None);
            }
            None if is_amounts_only && has_units => self.total(line, &line.text, amounts),
            None => {
                let points = amounts.iter().find(|amount| amount.quantity == Quantity::Points);
                self.title_points = points.map(|amount| amount.number).or(self.title_points);
                self.note(line, ItemContent::Remark, None);
            }
        }
    }

    fn close_headings(&mut self, is_over: impl Fn(&OpenHeading) -> bool) {
        let kept = self.headings.iter().position(is_over).unwrap_or(self.headings.len());
        self.headings.truncate(kept);
    }

    fn heading(&mut self, line: &ListLine, name: String, phrase: &Phrase, units: Vec<Phrase>, next: Option<&ListLine>) {
        let rank = phrase.troops.formation.unwrap_or(UNRANKED);
        self.close_headings(|open| {
            line.depth < open.depth || line.depth == open.depth && (rank <= open.rank || open.ends_at_own_depth)
        });
        let has_troops = units.iter().any(|unit| !unit.troops.is_general());
        let ends_at_own_depth = has_troops || next.is_some_and(|next| next.depth > line.depth);
        let troops = Statement::troops_under(phrase, self.lexicon);
        self.headings.push(OpenHeading { name, rank, depth: line.depth, troops, ends_at_own_depth });
        self.part = ListPart::Units;
        self.last_unit = None;
        self.formation = self.formation_name();
        self.note(line, ItemContent::Heading(self.formation.clone()), None);
        self.units(line, units);
        self.last_unit = None;
    }

    fn formation_name(&self) -> String {
        self.headings.iter().map(|open| open.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn units(&mut self, line: &ListLine, units: Vec<Phrase>) {
        let formation = self.formation_name();
        if !units.is_empty() && formation != self.formation {
            self.found.push(Found::Item(ListItem::new(line.number, "", ItemContent::Heading(formation.clone()))));
            self.formation = formation;
        }
        let heading = self.headings.last().map(|open| open.troops.clone()).unwrap_or_default();
        for phrase in units {
            if is_total(&phrase) {
                self.total(line, &phrase.written, totalled(&phrase.written));
            } else if phrase.count == Some(0) && !phrase.written.starts_with('0') {
                self.found.push(Found::Item(ListItem::new(line.number, phrase.written, ItemContent::Remark)));
            } else {
                self.part = ListPart::Units;
                self.last_unit = Some((self.found.len(), line.depth));
                self.found.push(Found::Units { line: line.number, phrase: Box::new(phrase), heading: heading.clone() });
            }
        }
    }

    fn finish(mut self, is_typed_line: bool) -> WrittenList {
        let lexicon = self.lexicon;
        let mut units: Vec<&mut Phrase> = Vec::new();
        for found in &mut self.found {
            if let Found::Units { phrase, .. } = found {
                units.push(phrase);
            }
        }
        for quantity in [Quantity::Strength, Quantity::Points] {
            let stated = self.totals.iter().filter(|total| total.quantity == quantity).map(|total| total.number);
            let [largest, together] = [stated.clone().fold(0.0, f64::max), stated.sum()];
            let titled = self.title_points.filter(|_| quantity == Quantity::Points);
            _ = [largest, together]
                .into_iter()
                .chain(titled)
                .any(|total| totals::settle(&mut units, quantity, total, lexicon));
        }
        let item = |found| match found {
            Found::Item(item) => item,
            Found::Units { line, phrase, heading } => {
                let written = phrase.written.clone();
                let (units, doubts) = phrase.into_units(&heading, is_typed_line, lexicon);
                ListItem { line, written, content: ItemContent::Units(Box::new(units)), doubts }
            }
        };
        let limit = self.list.limit.or(self.title_points.map(Into::into));
        WrittenList { items: self.found.into_iter().map(item).collect(), limit, ..self.list }
    }
}
