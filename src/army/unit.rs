use serde::{Deserialize, Serialize};

use crate::rules::{Arm, Grade, Points, RuleSet, Strength, TypeId, Words};
use crate::text::capitalised;

/// A unit keeps its own type and strength, whatever rules its next battle is fought under.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub arm: Arm,
    pub quality: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<String>,
    pub strength: Strength,
    pub full: Strength,
    /// Its type's strength in the rules that raised it: the scale of `strength` and `full`.
    pub usual: Strength,
}

/// How a general was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Killed,
    Captured,
}

impl Fate {
    pub fn name(self) -> &'static str {
        match self {
            Fate::Killed => "killed",
            Fate::Captured => "captured",
        }
    }
}

impl Unit {
    /// A fresh unit of the usual quality, named after its type.
    pub fn plain(kind: TypeId, rules: &RuleSet) -> Unit {
        let kind = rules.unit_type(kind);
        Unit {
            name: kind.name.clone(),
            kind: kind.id.clone(),
            arm: kind.arm,
            quality: rules.usual_quality().id.clone(),
            traits: Vec::new(),
            strength: kind.strength,
            full: kind.strength,
            usual: kind.strength,
        }
    }

    pub fn is_general(&self) -> bool {
        self.arm == Arm::General
    }

    /// This unit as the nearest type of some rules, with its strength to their scale.
    pub fn under(&self, rules: &RuleSet) -> Option<Unit> {
        let plain = Unit::plain(rules.nearest_type(&self.kind, self.arm)?, rules);
        let full = if self.usual.is_none() { plain.full } else { self.full.share(plain.usual.0, self.usual.0) };
        let full = if self.usual == plain.usual { self.full } else { full };
        Some(Unit {
            name: self.name.clone(),
            quality: self.quality_in(rules).id.clone(),
            traits: self.traits_in(rules).map(|grade| grade.id.clone()).collect(),
            strength: if self.full.is_none() { full } else { self.strength.share(full.0, self.full.0) },
            full,
            ..plain
        })
    }

    /// Takes the losses of the unit that stood for it in a battle, which ended with `left`.
    pub fn suffer(&mut self, stand_in: &Unit, left: Strength) {
        if left < stand_in.strength {
            let scaled = left.share(self.full.0, stand_in.full.0);
            let at_most = (self.strength - Strength::ONE).max(left.min(Strength::ONE));
            self.strength = scaled.min(at_most);
        }
    }

    pub fn quality_in<'a>(&self, rules: &'a RuleSet) -> &'a Grade {
        rules.find_quality(&self.quality).unwrap_or(rules.usual_quality())
    }

    fn traits_in<'a>(&self, rules: &'a RuleSet) -> impl Iterator<Item = &'a Grade> {
        self.traits.iter().filter_map(|name| rules.find_trait(name))
    }

    /// Its quality and traits, as flags.
    pub fn grades(&self, rules: &RuleSet) -> Words {
        let quality = rules.vocabulary.flag(&self.quality_in(rules).id);
        self.traits_in(rules).fold(quality, |words, grade| words | rules.vocabulary.flag(&grade.id))
    }

    pub fn points(&self, rules: &RuleSet) -> Option<Points> {
        let base = rules.unit_type(rules.find_type(&self.kind)?).points?;
        Some([base, self.quality_in(rules).points].into_iter().chain(self.traits_in(rules).map(|t| t.points)).sum())
    }

    /// `Machine gun`.
    pub fn type_name(&self) -> String {
        capitalised(&self.kind.replace('-', " "))
    }

    /// As [`Unit::grade_names`], without the word "average", which tells nothing.
    pub fn distinctions(&self) -> String {
        let ids = [&self.quality].into_iter().filter(|quality| *quality != "average").chain(&self.traits);
        capitalised(&ids.map(|id| id.replace('-', " ")).collect::<Vec<_>>().join(", "))
    }

    /// `Elite, armoured`. A general has no quality worth showing.
    pub fn grade_names(&self) -> String {
        let ids = [&self.quality].into_iter().filter(|_| !self.is_general()).chain(&self.traits);
        capitalised(&ids.map(|id| id.replace('-', " ")).collect::<Vec<_>>().join(", "))
    }
}
