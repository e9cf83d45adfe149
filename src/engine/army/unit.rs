//! A unit, what it costs, and what it becomes under other rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::rules::{Arm, Grade, Points, RuleSet, Stat, Strength, TypeId, Words};
use crate::engine::text::capitalised;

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
    /// Its own figures, where they are not its type's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stats: BTreeMap<Stat, u8>,
    /// Paid for its special rules.
    #[serde(default, skip_serializing_if = "Points::is_none")]
    pub extra: Points,
    /// What the player's list says that it costs, in place of the rules' price.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Points>,
    /// The player's own columns: each heading and its text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<(String, String)>,
    /// Its brigade or division, once it is mustered for a battle.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub formation: String,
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
            strength: kind.strength,
            full: kind.strength,
            usual: kind.strength,
            ..Unit::blank()
        }
    }

    /// The plainest foot that some rules have.
    pub fn rank_and_file(rules: &RuleSet) -> Option<Unit> {
        rules.nearest_type("", Arm::Foot).map(|kind| Unit::plain(kind, rules))
    }

    /// Whether it is of this type or quality, or has this trait.
    pub fn answers_to(&self, word: &str, rules: &RuleSet) -> bool {
        let is_type = |kind| rules.nearest_type(&self.kind, self.arm) == Some(kind);
        self.kind == word
            || rules.find_type(word).is_some_and(is_type)
            || rules.find_quality(word).is_some_and(|grade| grade.id == self.quality_in(rules).id)
            || rules.find_trait(word).is_some_and(|grade| self.traits_in(rules).any(|own| own.id == grade.id))
    }

    /// Its quality so many grades higher, or lower, as far as the rules go.
    pub fn promoted<'a>(&self, grades: i64, rules: &'a RuleSet) -> &'a Grade {
        let ladder = rules.ladder();
        let now = ladder.iter().position(|grade| grade.id == self.quality_in(rules).id).unwrap_or(0);
        ladder[(now as i64).saturating_add(grades).clamp(0, ladder.len() as i64 - 1) as usize]
    }

    /// A counter that stands for nothing.
    pub fn blank() -> Unit {
        Unit {
            name: "Blank".to_owned(),
            kind: "blank".to_owned(),
            arm: Arm::Foot,
            quality: "average".to_owned(),
            traits: Vec::new(),
            strength: Strength::ONE,
            full: Strength::ONE,
            usual: Strength::ONE,
            stats: BTreeMap::new(),
            extra: Points::NONE,
            cost: None,
            notes: Vec::new(),
            formation: String::new(),
        }
    }

    pub fn is_general(&self) -> bool {
        self.arm == Arm::General
    }

    pub fn holds_ground(&self) -> bool {
        !matches!(self.arm, Arm::General | Arm::Air)
    }

    /// This unit as the nearest type of some rules, with its strength to their scale.
    pub fn under(&self, rules: &RuleSet) -> Option<Unit> {
        let id = rules.nearest_type(&self.kind, self.arm)?;
        let kind = rules.unit_type(id);
        let quality = &self.quality_in(rules).id;
        let usual = kind.strength_at(quality);
        let stats = self.stats.iter().map(|(&stat, &figure)| (stat, figure));
        let full = match self.usual {
            own if own == usual => self.full,
            Strength::NONE => usual,
            own => self.full.share(usual.0, own.0).min(Strength::MOST),
        };
        Some(Unit {
            name: self.name.clone(),
            kind: kind.id.clone(),
            arm: kind.arm,
            quality: quality.clone(),
            stats: stats.filter(|&(stat, _)| kind.has_stat(stat)).collect(),
            extra: self.extra,
            cost: self.cost,
            notes: self.notes.clone(),
            formation: self.formation.clone(),
            traits: self.traits_in(rules).map(|grade| grade.id.clone()).collect(),
            strength: if self.full.is_none() { full } else { self.strength.share(full.0, self.full.0) },
            full,
            usual,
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

    fn quality_in<'a>(&self, rules: &'a RuleSet) -> &'a Grade {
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
        self.cost.or_else(|| self.price_by_rules(rules))
    }

    fn price_by_rules(&self, rules: &RuleSet) -> Option<Points> {
        let kind = rules.unit_type(rules.find_type(&self.kind)?);
        let parts = [kind.points.unwrap_or_default(), self.priced(rules), self.extra, self.quality_in(rules).points];
        kind.is_costed().then(|| parts.into_iter().chain(self.traits_in(rules).map(|grade| grade.points)).sum())
    }

    /// What its own figures cost by its type's tariff.
    fn priced(&self, rules: &RuleSet) -> Points {
        let tariff = rules.find_type(&self.kind).and_then(|id| rules.unit_type(id).tariff);
        let Some((tariff, conversion)) = tariff.zip(rules.conversion.as_ref()) else { return Points::NONE };
        let [melee, shoot, inches, save] =
            [Stat::Melee, Stat::Shoot, Stat::Inches, Stat::Save].map(|stat| self.stat(stat, rules).unwrap_or(0));
        let shooting = match tariff.flat_range {
            Some(flat) if shoot > 0 => flat.points.times(inches.div_ceil(flat.inches)).min(flat.most),
            _ => conversion.die_price(inches).times(shoot),
        };
        let save_pips = if save == 0 { 0 } else { 7 - save };
        [tariff.melee.times(melee), shooting, tariff.save.times(save_pips), tariff.stamina.times(self.full.0)]
            .into_iter()
            .sum()
    }

    /// One of its figures: its own, or else its type's.
    pub fn stat(&self, stat: Stat, rules: &RuleSet) -> Option<u8> {
        self.stats.get(&stat).or_else(|| rules.unit_type(rules.find_type(&self.kind)?).stats.get(&stat)).copied()
    }

    /// How many areas it can shoot, by its inches, its weapons or its type. `None` if it cannot shoot at all;
    /// 0 for a weapon that is used only in contact.
    pub fn range(&self, rules: &RuleSet) -> Option<u8> {
        if let Some((inches, conversion)) = self.stat(Stat::Inches, rules).zip(rules.conversion.as_ref()) {
            return (self.stat(Stat::Shoot, rules) != Some(0)).then(|| conversion.squares(inches));
        }
        let weapons = self.traits_in(rules).filter_map(|grade| grade.range).max().map(|range| rules.areas(range));
        weapons.or_else(|| Some(rules.unit_type(rules.find_type(&self.kind)?).range)).filter(|&range| range > 0)
    }

    /// `Melee 6, shoot 3, 18 in (range 2), save 4+`, with the player's own columns.
    pub fn particulars(&self, rules: &RuleSet) -> String {
        let shoots = self.stat(Stat::Shoot, rules) != Some(0);
        let figure = |stat: Stat| match (stat, self.stat(stat, rules)?) {
            (Stat::Shoot | Stat::Inches, _) if !shoots => None,
            (Stat::Save, 0) => Some("no save".to_owned()),
            (Stat::Save, save) => Some(format!("save {save}+")),
            (Stat::Inches, inches) => Some(format!("{inches} in (range {})", self.range(rules).unwrap_or(0))),
            (Stat::Bases, bases) => Some(crate::engine::text::counted(bases, "base")),
            (stat, figure) => Some(format!("{} {figure}", stat.id())),
        };
        let notes = self.notes.iter().map(|(heading, text)| format!("{heading}: {text}"));
        capitalised(&Stat::ALL.into_iter().filter_map(figure).chain(notes).collect::<Vec<_>>().join(", "))
    }

    /// `Machine gun`.
    pub fn type_name(&self) -> String {
        capitalised(&self.kind.replace('-', " "))
    }

    /// `Elite, armoured`. The quality is left out if it tells nothing.
    pub fn distinctions(&self) -> String {
        self.grades_in_words(!["average", "regular"].contains(&self.quality.as_str()))
    }

    /// `elite, armoured cavalry`.
    pub fn description(&self) -> String {
        [self.distinctions(), self.type_name()].join(" ").trim().to_lowercase()
    }

    /// `Average, armoured`. A general has no quality worth showing.
    pub fn grade_names(&self) -> String {
        self.grades_in_words(!self.is_general())
    }

    fn grades_in_words(&self, with_quality: bool) -> String {
        let ids = with_quality.then_some(&self.quality).into_iter().chain(&self.traits);
        capitalised(&ids.map(|id| id.replace('-', " ")).collect::<Vec<_>>().join(", "))
    }
}

pub fn number_namesakes<'a>(units: impl Iterator<Item = &'a mut Unit>) {
    let mut namesakes = rustc_hash::FxHashMap::<String, Vec<&mut Unit>>::default();
    for unit in units {
        namesakes.entry(unit.name.clone()).or_default().push(unit);
    }
    for (name, units) in namesakes.into_iter().filter(|(_, units)| units.len() > 1) {
        for (unit, number) in units.into_iter().zip(1..) {
            unit.name = format!("{name} {number}");
        }
    }
}
