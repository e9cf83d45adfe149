//! Checks a rule file and compiles it.

mod throws;
mod troops;
mod turn;

use super::ours::Ours;
use super::{RuleFile, RuleSet, Senses, TurnRule, Vocabulary, Words};
use crate::engine::dice::Die;
use crate::engine::fault::Findings;
use crate::engine::text::{advice, slug};

impl RuleFile {
    pub fn read(self) -> (RuleSet, Findings) {
        let mut checker = RuleChecker::default();
        let situations: Vec<_> = self
            .situations
            .iter()
            .map(|situation| (checker.vocabulary.add(&situation.id), situation.clone()))
            .collect();
        checker.ids("situations", self.situations.iter().map(|situation| situation.id.as_str()));
        checker.ids("options", self.options.iter().map(|option| option.id.as_str()));
        let type_words = checker.troops(&self);
        let factors = checker.factors(&self.types);
        checker.turn(&self);
        checker.victory(&self.victory);
        let skirmishers = match &self.turn {
            TurnRule::OpenTable { skirmishers, bold, .. } => {
                (checker.word("turn.skirmishers", skirmishers), checker.word("turn.bold", bold))
            }
            _ => Default::default(),
        };
        let is_one_combat = matches!(self.fire, Some(super::file::AttackFile::AsMelee {}));
        let melee = checker.attack("melee", self.melee, None);
        let fire = self.fire.map(|fire| checker.attack("fire", fire, Some(&melee)));
        let throws_to_hit = fire.iter().chain([&melee]).any(|rule| rule.to_hit().is_some());
        if let Some(risk) = &self.generals {
            checker.general_risk(risk);
        }
        let rules = RuleSet {
            hits: checker.hits(self.hits, &self.qualities, throws_to_hit),
            generals: self.generals,
            morale: self.morale.map(|morale| checker.morale(morale)),
            senses: Senses::of(&checker.vocabulary),
            terrain_words: crate::engine::board::Terrain::ALL.map(|terrain| checker.vocabulary.flag(terrain.id())),
            vocabulary: checker.vocabulary,
            fire,
            melee,
            is_one_combat,
            skirmishers,
            name: self.name,
            subtitle: self.subtitle,
            credit: self.credit,
            based_on: self.based_on,
            measure: self.counts,
            is_stand_in: self.stand_in,
            takes_any_type: self.stand_in || self.any_type,
            is_starting_point: self.starting_point,
            distances: self.distances,
            army: self.army,
            types: self.types.into_iter().map(|kind| kind.in_areas(self.distances)).collect(),
            qualities: self.qualities,
            traits: self.traits,
            situations,
            turn: self.turn,
            grid: self.grid,
            ground: self.ground,
            command: self.command,
            fog: self.fog,
            hiding: self.hiding,
            supply: self.supply,
            weather: self.weather,
            conversion: self.conversion,
            victory: self.victory,
            notes: self.notes,
            options: self.options,
            type_words,
            factors,
        };
        (rules, checker.found)
    }
}

#[derive(Default)]
struct RuleChecker {
    vocabulary: Vocabulary,
    found: Findings,
}

impl RuleChecker {
    fn ids<'a>(&mut self, key: &str, ids: impl Iterator<Item = &'a str> + Clone) {
        self.found.distinct(key, ids.clone());
        for (index, id) in ids.enumerate().filter(|(_, id)| id.is_empty() || slug(id) != *id) {
            let message =
                format!("\"{id}\" cannot be an id. Use small letters and hyphens, as in \"horse-artillery\".");
            self.found.add(format!("{key}.{index}.id"), message);
        }
    }

    fn share(&mut self, key: &str, share: Option<[u8; 2]>) {
        if share.is_some_and(|[part, whole]| part == 0 || part > whole) {
            self.found.add(key, "This is not a share. For a half, write [1, 2].");
        }
    }

    fn word(&mut self, key: &str, id: &Option<String>) -> Words {
        self.words(key, id.as_slice())
    }

    fn die(&mut self, table: &str, die: Die) {
        self.found.within(format!("{table}.die"), die.0, 2..=20);
    }

    fn words(&mut self, key: &str, ids: &[String]) -> Words {
        for id in ids.iter().filter(|id| self.vocabulary.word(id).is_none()) {
            let advice = advice(id, self.vocabulary.ids());
            self.found.add(key, format!("\"{id}\" is not a type, quality, trait or situation. {advice}"));
        }
        ids.iter().fold(Words::NONE, |all, id| all | self.vocabulary.flag(id))
    }

    fn ours(&mut self, table: &str, ours: &Ours, keys: &str) {
        let keys: Vec<&str> = keys.split_whitespace().collect();
        for key in ours.0.iter().filter(|key| !keys.contains(&key.as_str())) {
            let advice = advice(key, keys.iter().copied());
            self.found.add(format!("{table}.ours"), format!("\"{key}\" is not a key of this table. {advice}"));
        }
    }
}
