//! Units, formations and what they cost.

mod banner;
mod colour;
mod entry;
mod figures;
mod flag;
mod lexicon;
mod line;
mod random;
mod unit;
mod vocabulary;
mod written;

pub use banner::{Banner, Outline};
pub use colour::Colour;
pub use entry::{ArmyFile, UnitEntry};
pub use figures::{Figures, POINTS, points, whole_number};
pub use flag::{Flag, Pattern};
pub use lexicon::{Lexicon, Troops};
pub use line::{describe_line, parse_line, parse_parts, sample_line};
pub use random::{drawn_units, owned_units, random_units};
pub use unit::{Fate, Unit, number_namesakes};
pub use vocabulary::EVERYDAY;
pub use written::{ItemContent, ListItem, ListedUnits, StatedTotal, WrittenList, explicit_count, special_rule};

use crate::engine::rules::{Points, RuleSet, Strength};
use crate::engine::text::counted;

/// The most units that one army may list.
pub const MOST_UNITS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Army {
    pub name: String,
    /// Of its counters.
    pub colour: Option<Colour>,
    pub flag: Option<Flag>,
    pub formations: Vec<ArmyFormation>,
    /// The most that it may cost, in place of the rules' own limit.
    pub limit: Option<Points>,
    /// The headings of the notes that are columns of its roster. Without these, they are those that fit.
    pub columns: Option<Vec<String>>,
    pub special_rules: Vec<SpecialRule>,
}

/// A rule that units name in their notes, and what it says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpecialRule {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArmyFormation {
    /// Empty for units that belong to none.
    pub name: String,
    pub units: Vec<Unit>,
}

impl Army {
    /// An army that is not divided into formations.
    pub fn of(name: impl Into<String>, units: Vec<Unit>) -> Self {
        Self { name: name.into(), formations: vec![ArmyFormation { name: String::new(), units }], ..Self::default() }
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.formations.iter().flat_map(|formation| &formation.units)
    }

    /// Its units for a battle, each knowing its formation.
    pub fn mustered(&self) -> Vec<Unit> {
        let each =
            self.formations.iter().flat_map(|formation| formation.units.iter().map(move |unit| (formation, unit)));
        let member = |(formation, unit): (&ArmyFormation, &Unit)| match formation.name.is_empty() {
            true => unit.clone(),
            false => Unit { formation: formation.name.clone(), ..unit.clone() },
        };
        each.map(member).collect()
    }

    pub fn strength(&self) -> Strength {
        self.units().map(|unit| unit.strength).sum()
    }

    /// `None` where neither the rules nor the list have points.
    pub fn points(&self, rules: &RuleSet) -> Option<Points> {
        let costed = rules.types.iter().any(|kind| kind.is_costed()) || self.units().any(|unit| unit.cost.is_some());
        costed.then(|| self.units().filter_map(|unit| unit.points(rules)).sum())
    }

    pub fn most_points(&self, rules: &RuleSet) -> Option<Points> {
        self.limit.or(rules.army.points)
    }

    /// `579 of 600 points`.
    pub fn cost_in_words(&self, rules: &RuleSet) -> Option<String> {
        let spent = self.points(rules)?;
        Some(self.limit.map_or(spent.in_words(), |limit| format!("{spent} of {}", limit.in_words())))
    }

    /// The headings of its units' notes, in the order that they are first met.
    pub fn note_headings(&self) -> Vec<&String> {
        let mut seen = std::collections::BTreeSet::new();
        self.units()
            .flat_map(|unit| &unit.notes)
            .map(|(heading, _)| heading)
            .filter(|heading| seen.insert(*heading))
            .collect()
    }

    /// `6 units · 12 SP`, with points where the rules have them.
    pub fn summary(&self, rules: &RuleSet) -> String {
        let units = counted(self.units().filter(|unit| !unit.is_general()).count(), "unit");
        let is_counted = rules.types.iter().any(|kind| kind.strength > Strength::ONE);
        let parts = [Some(units), is_counted.then(|| rules.measure.of(self.strength())), self.cost_in_words(rules)];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// The same army with each unit as the nearest type of other rules.
    pub fn under(&self, rules: &RuleSet) -> Army {
        let convert = |formation: &ArmyFormation| ArmyFormation {
            name: formation.name.clone(),
            units: formation.units.iter().filter_map(|unit| unit.under(rules)).collect(),
        };
        Army {
            name: self.name.clone(),
            formations: self.formations.iter().map(convert).collect(),
            columns: self.columns.clone(),
            special_rules: self.special_rules.clone(),
            ..*self
        }
    }

    /// The limits of the rules that this army breaks. It can be used all the same.
    pub fn warnings(&self, rules: &RuleSet) -> Vec<String> {
        let limits = &rules.army;
        let generals = self.units().filter(|unit| unit.is_general()).count();
        let units = self.units().count() - generals;
        let has = |count: usize, noun: &str, limit: String| {
            format!("It has {}; {} {limit}.", counted(count, noun), rules.name)
        };
        let overspent = self.points(rules).zip(self.most_points(rules)).filter(|(spent, most)| spent > most);
        let limiter = if self.limit.is_some() { "its limit" } else { &rules.name };
        [
            limits.fewest_units.filter(|&fewest| units < fewest).map(|n| has(units, "unit", format!("needs {n}"))),
            limits.most_units.filter(|&most| units > most).map(|n| has(units, "unit", format!("allows {n}"))),
            limits
                .most_generals
                .filter(|&most| generals > most)
                .map(|n| has(generals, "general", format!("allows {n}"))),
            overspent.map(|(spent, most)| format!("It has {}; {limiter} allows {most}.", spent.in_words())),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
