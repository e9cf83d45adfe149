//! What a player's words for troops come to under one rule set.

use rustc_hash::FxHashMap;

use super::vocabulary::{EVERYDAY, FormationRank, Sense, Signs, keys, singular_in};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::{Arm, Grade, RuleSet, TypeId};

pub struct Lexicon<'a> {
    pub rules: &'a RuleSet,
    types: FxHashMap<String, TypeId>,
    grades: FxHashMap<String, &'a Grade>,
    /// The rules' nearest type for each everyday kind of troops.
    nearest: Vec<Option<TypeId>>,
}

/// What some words were taken for.
#[derive(Clone, Debug, Default)]
pub struct Troops {
    pub kind: Option<TypeId>,
    /// The words name troops of this arm, though the rules may have none like them.
    pub arm: Option<Arm>,
    /// The words are the rules' own for that type, with or without its grades.
    pub is_exact: bool,
    /// The ids of a quality and any traits.
    pub grades: Vec<String>,
    /// The words name a formation, and not troops in one: "Artillery Reserve", but not "Reserve Artillery".
    pub formation: Option<FormationRank>,
    /// One of the words looks like a slip of the pen.
    pub slip: Option<Fault>,
}

impl Troops {
    pub fn is_general(&self) -> bool {
        self.arm == Some(Arm::General)
    }

    pub fn is_known(&self) -> bool {
        self.arm.is_some()
    }
}

impl<'a> Lexicon<'a> {
    pub fn of(rules: &'a RuleSet) -> Self {
        let key = |name: &String| keys(name).join("-");
        let mut types = FxHashMap::default();
        // An id comes before another type's other names, as it does in a file.
        let ids = rules.types.iter().zip(0..=u8::MAX).map(|(kind, index)| (&kind.id, index));
        let names = rules.types.iter().zip(0..=u8::MAX);
        let names = names.flat_map(|(kind, index)| kind.also.iter().chain([&kind.name]).map(move |name| (name, index)));
        for (name, index) in ids.chain(names) {
            types.entry(key(name)).or_insert(TypeId(index));
        }
        for (plural, kind) in types.clone() {
            if let Some(singular) = plural.strip_suffix('s') {
                types.entry(singular.to_owned()).or_insert(kind);
            }
        }
        let mut grades = FxHashMap::default();
        for grade in rules.qualities.iter().chain(&rules.traits) {
            for name in [&grade.id, &grade.name].into_iter().chain(&grade.also) {
                grades.entry(key(name)).or_insert(grade);
            }
        }
        let nearest = EVERYDAY.kinds.iter().map(|kind| {
            let alike = kind.like.iter().find_map(|name| singular_in(&types, &key(name)).copied());
            let own = rules.types.iter().zip(0..=u8::MAX).filter(|(own, _)| own.arm == kind.arm);
            let otherwise = kind.otherwise.as_ref().and_then(|name| types.get(name).copied());
            alike
                .or(own.map(|(_, index)| TypeId(index)).next())
                .or(otherwise)
                .or_else(|| rules.nearest_type("", kind.arm))
        });
        Self { rules, nearest: nearest.collect(), types, grades }
    }

    fn own_type(&self, keys: &[String]) -> Option<TypeId> {
        singular_in(&self.types, &keys.join("-")).copied()
    }

    /// One of the rules' own, or the one that an everyday word for quality comes to.
    fn grade(&self, key: &str) -> Option<&'a Grade> {
        let everyday = || {
            let names = &EVERYDAY.qualities[EVERYDAY.sense(key)?.quality?];
            names.iter().find_map(|name| self.grades.get(name))
        };
        self.grades.get(key).or_else(everyday).copied()
    }

    /// The grades that these words name, if they name nothing else.
    pub fn grades_only(&self, text: &str) -> Option<Vec<String>> {
        let keys = keys(text);
        if let Some(grade) = self.grade(&keys.join("-")) {
            return Some(vec![grade.id.clone()]);
        }
        let words = keys.iter().filter(|key| !["and", "quality", "troops"].contains(&key.as_str()));
        let grades: Option<Vec<String>> = words.map(|key| Some(self.grade(key)?.id.clone())).collect();
        grades.filter(|grades| !grades.is_empty())
    }

    /// Whether a word is a quality or a trait by the rules' own name for it.
    pub fn is_own_grade(&self, word: &str) -> bool {
        self.grades.contains_key(&keys(word).join("-"))
    }

    /// The grades among some words, and the words that are left.
    fn part_grades(&self, keys: &[String]) -> (Vec<&'a Grade>, Vec<String>) {
        let mut grades = Vec::new();
        let mut others = Vec::new();
        let mut rest = keys;
        while let Some(first) = rest.first() {
            // "Regular" is a quality in "regular cavalry", but part of the type in "regular infantry".
            if rest.len() > 1 && self.own_type(rest).is_some() {
                others.extend_from_slice(rest);
                break;
            }
            let mut lengths = (1..=rest.len().min(3)).rev();
            let found = lengths.find_map(|length| Some((length, self.grade(&rest[..length].join("-"))?)));
            match found {
                Some((_, grade)) => grades.push(grade),
                None => others.push(first.clone()),
            }
            rest = &rest[found.map_or(1, |(length, _)| length)..];
        }
        (grades, others)
    }

    pub fn troops(&self, text: &str) -> Troops {
        let all = keys(text);
        let exactly = |kind: TypeId, grades: &[&Grade]| Troops {
            kind: Some(kind),
            arm: Some(self.rules.unit_type(kind).arm),
            is_exact: true,
            grades: grades.iter().map(|grade| grade.id.clone()).collect(),
            ..Troops::default()
        };
        if let Some(kind) = self.own_type(&all) {
            return exactly(kind, &[]);
        }
        let (grades, others) = self.part_grades(&all);
        match self.own_type(&others) {
            Some(kind) => exactly(kind, &grades),
            None => {
                let slip = self.check_spelling(text, &others).err();
                Troops { grades: self.at_most_one_quality(&grades), slip, ..self.everyday(&all) }
            }
        }
    }

    /// In a name such as "Guard Militia" the words are not meant to disagree.
    fn at_most_one_quality(&self, grades: &[&Grade]) -> Vec<String> {
        let is_quality = |grade: &Grade| self.rules.qualities.iter().any(|quality| quality.id == grade.id);
        let quality = grades.iter().find(|grade| is_quality(grade) && grade.id != self.rules.usual_quality().id);
        quality
            .into_iter()
            .chain(grades.iter().filter(|grade| !is_quality(grade)))
            .map(|grade| grade.id.clone())
            .collect()
    }

    fn everyday(&self, keys: &[String]) -> Troops {
        let is_telling = |sense: &Sense| sense.signs != 0 || sense.formation.is_some();
        let senses_of = |keys: &[String]| EVERYDAY.senses(keys, is_telling).into_iter().flatten().filter(is_telling);
        // In "Colonel Smith's Rifles" the colonel only owns them.
        let owned = keys.iter().rposition(|key| key == "s").map(|mark| &keys[mark + 1..]);
        let keys = owned.filter(|owned| senses_of(owned).next().is_some()).unwrap_or(keys);
        let senses: Vec<Sense> = senses_of(keys).collect();
        let signs = senses.iter().fold(0, |signs, sense| signs | sense.signs);
        let everyday = EVERYDAY.kind(signs);
        let is_owner = |index: usize| EVERYDAY.kinds[index].arm == Arm::General && keys.iter().any(|key| key == "s");
        if everyday.is_some_and(is_owner) {
            return Troops::default();
        }
        let kind = self.own_type_within(keys, signs).or(everyday.and_then(|index| self.nearest[index]));
        let arm = everyday.map(|index| EVERYDAY.kinds[index].arm).or(kind.map(|kind| self.rules.unit_type(kind).arm));
        Troops { kind, arm, formation: senses.last().and_then(|last| last.formation), ..Troops::default() }
    }

    /// A type of the rules' own that is named among other words, which do not make something else of it.
    fn own_type_within(&self, keys: &[String], signs: Signs) -> Option<TypeId> {
        let whole = EVERYDAY.kind(signs);
        let arm = whole.map(|index| EVERYDAY.kinds[index].arm);
        let phrases = (1..=keys.len().min(3)).rev().flat_map(|length| keys.windows(length).rev());
        let fitting = phrases.filter_map(|phrase| {
            let kind = self.own_type(phrase)?;
            let own = EVERYDAY.senses(phrase, |sense| sense.signs != 0).into_iter().flatten();
            let alone = EVERYDAY.kind(own.fold(0, |signs, sense| signs | sense.signs));
            let is_same_arm = arm.is_none_or(|arm| arm.is_like(self.rules.unit_type(kind).arm));
            (alone == whole || alone.is_none() && is_same_arm).then_some((alone.is_none(), phrase.len(), kind))
        });
        // A word that only these rules have says more than one that everybody uses.
        fitting.rev().max_by_key(|&(is_special, length, _)| (is_special, length)).map(|(.., kind)| kind)
    }

    /// "Light Cavlary" must not pass for light infantry, nor "elit archers" for ordinary ones.
    fn check_spelling(&self, text: &str, keys: &[String]) -> Result<()> {
        let rules = self.rules;
        let is_strange =
            |key: &String| key.len() >= 4 && EVERYDAY.sense(key).is_none() && singular_in(&self.types, key).is_none();
        for (index, key) in keys.iter().enumerate().filter(|(_, key)| is_strange(key) && !rules.takes_any_type) {
            if let Some(meant) = ["infantry", "cavalry", "artillery"].into_iter().find(|word| is_slip_for(key, word)) {
                let written = text.split_whitespace().find(|word| word.eq_ignore_ascii_case(key)).unwrap_or(key);
                refuse!("\"{written}\" is not a unit type in {}. Did you mean \"{meant}\"?", rules.name);
            }
            let is_before_type =
                || text.contains(key) && self.own_type(&[&keys[..index], &keys[index + 1..]].concat()).is_some();
            if let Some(meant) = rules.grade_ids().find(|id| is_slip_for(key, id)).filter(|_| is_before_type()) {
                refuse!("\"{key}\" is not a quality or trait in {}. Did you mean \"{meant}\"?", rules.name);
            }
        }
        Ok(())
    }
}

fn is_slip_for(key: &str, word: &str) -> bool {
    let allowed = if word.len() >= 7 { 2 } else { 1 };
    key.as_bytes().first() == word.as_bytes().first()
        && key.len().abs_diff(word.len()) <= 1
        && strsim::damerau_levenshtein(key, word) <= allowed
}
