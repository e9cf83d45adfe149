//! Checks a rule file and compiles it.

use super::file::{AttackFile, HitsFile, ModifierFile};
use super::{
    Arm, Grade, HitRule, Modifier, Ours, RuleFile, RuleSet, Senses, Strength, ToHit, TurnRule, UnitType, Vocabulary,
    Words,
};
use crate::dice::Die;
use crate::fault::Findings;
use crate::text::{advice, slug};

const MOST_POINTS: u32 = 10_000;

impl RuleFile {
    pub fn check(self) -> Result<RuleSet, Findings> {
        let mut checker = Checker::default();
        let situations: Vec<_> = self
            .situations
            .iter()
            .map(|situation| (checker.vocabulary.add(&situation.id), situation.clone()))
            .collect();
        checker.ids("situations", self.situations.iter().map(|situation| situation.id.as_str()));
        checker.grades("qualities", &self.qualities);
        checker.grades("traits", &self.traits);
        let type_words = checker.types(&self.types);
        checker.wholes(&self);
        checker.turn(&self.turn);
        checker.victory(&self);
        let rules = RuleSet {
            fire: self.fire.map(|fire| checker.attack("fire", fire)),
            melee: checker.attack("melee", self.melee),
            hits: checker.hits(self.hits, &self.qualities),
            senses: Senses::of(&checker.vocabulary),
            vocabulary: checker.vocabulary,
            name: self.name,
            subtitle: self.subtitle,
            credit: self.credit,
            army: self.army,
            types: self.types,
            qualities: self.qualities,
            traits: self.traits,
            situations,
            turn: self.turn,
            ground: self.ground,
            generals: self.generals,
            victory: self.victory,
            notes: self.notes,
            type_words,
        };
        checker.found.or(rules)
    }
}

#[derive(Default)]
struct Checker {
    vocabulary: Vocabulary,
    found: Findings,
}

impl Checker {
    fn ids<'a>(&mut self, key: &str, ids: impl Iterator<Item = &'a str> + Clone) {
        self.found.distinct(key, ids.clone());
        for (index, id) in ids.enumerate().filter(|(_, id)| id.is_empty() || slug(id) != *id) {
            let message =
                format!("\"{id}\" cannot be an id. Use small letters and hyphens, as in \"horse-artillery\".");
            self.found.add(format!("{key}.{index}.id"), message);
        }
    }

    fn grades(&mut self, key: &str, grades: &[Grade]) {
        self.ids(key, grades.iter().map(|grade| grade.id.as_str()));
        for (index, grade) in grades.iter().enumerate() {
            self.vocabulary.add(&grade.id);
            self.found.within(format!("{key}.{index}.points"), grade.points.0, 0..=MOST_POINTS);
        }
    }

    fn types(&mut self, types: &[UnitType]) -> Vec<Words> {
        self.ids("types", types.iter().map(|kind| kind.id.as_str()));
        let each = types.iter().enumerate().map(|(index, kind)| {
            let key = |name: &str| format!("types.{index}.{name}");
            let least = u32::from(kind.arm != Arm::General);
            self.found.within(key("strength"), kind.strength.0, least..=Strength::MOST.0);
            self.found.within(key("move"), kind.pace, 0..=12);
            self.found.within(key("range"), kind.range, 0..=80);
            self.found.within(key("fire-dice"), kind.fire_dice, u8::from(kind.range > 0)..=8);
            self.found.within(key("points"), kind.points.unwrap_or_default().0, 0..=MOST_POINTS);
            let keys = ["strength", "move", "range", "fire-dice", "sees-over-units", "points"];
            self.ours(&format!("types.{index}"), &kind.ours, &keys);
            let words = std::iter::once(&kind.id).chain(&kind.classes);
            words.fold(Words::NONE, |all, id| all | self.vocabulary.add(id).into())
        });
        each.collect()
    }

    /// What can only be seen in the file as a whole.
    fn wholes(&mut self, file: &RuleFile) {
        if file.types.iter().all(|kind| kind.arm == Arm::General) {
            self.found.add("types", "There are no troops. Add a [[types]] table that is not a general.");
        }
        if file.qualities.is_empty() {
            self.found.add("qualities", "There are no qualities. Add a [[qualities]] table, such as \"average\".");
        }
        if self.vocabulary.ids().count() > Vocabulary::CAPACITY {
            let most = Vocabulary::CAPACITY;
            self.found
                .add("types", format!("Types, qualities, traits and situations may come to {most}. Remove some."));
        }
        if let Some(index) = file.types.iter().position(UnitType::can_fire).filter(|_| file.fire.is_none()) {
            self.found.add(format!("types.{index}.range"), "This type has a range. Add a [fire] table, or remove it.");
        }
        let troops = file.types.iter().filter(|kind| kind.arm != Arm::General).map(|kind| kind.id.as_str());
        if let Some(levy) = file.army.levy.as_deref().filter(|&levy| troops.clone().all(|id| id != levy)) {
            self.found.add("army.levy", format!("\"{levy}\" is not a type of troops. {}", advice(levy, troops)));
        }
        self.found.within("army.fewest-units", file.army.fewest_units.unwrap_or(1), 1..=100);
        self.ours("army", &file.army.ours, &["fewest-units", "most-units", "most-generals", "points", "levy"]);
        self.ours("ground", &file.ground.ours, &["cover", "high", "halts", "blocks-sight", "impassable"]);
        if let Some(risk) = &file.generals {
            self.found.within("generals.dice", risk.dice, 1..=4);
            self.die("generals", risk.die);
            self.ours("generals", &risk.ours, &["dice", "die", "killed-on"]);
        }
    }

    fn turn(&mut self, turn: &TurnRule) {
        match turn {
            TurnRule::ActivationDice { die, stacking, ours, .. } => {
                self.die("turn", *die);
                self.found.within("turn.stacking", *stacking, 1..=4);
                self.ours("turn", ours, &["board", "die", "stacking"]);
            }
            TurnRule::Sectors { sectors, ours } => {
                self.found.within("turn.sectors", *sectors, 2..=9);
                self.ours("turn", ours, &["sectors"]);
            }
        }
    }

    fn victory(&mut self, file: &RuleFile) {
        let victory = &file.victory;
        if victory.lost_share.is_some_and(|[part, whole]| part == 0 || part > whole) {
            self.found.add("victory.lost-share", "This is not a share of the army. For a half, write [1, 2].");
        }
        self.found.within("victory.nightfall", victory.nightfall.unwrap_or(1), 1..=200);
        self.found.within("victory.baseline-squares", victory.baseline_squares.unwrap_or(1), 1..=40);
        let keys = ["lost-share", "lost-at-least", "units-left", "baseline-squares", "town-garrison", "nightfall"];
        self.ours("victory", &victory.ours, &keys);
    }

    fn attack(&mut self, key: &str, attack: AttackFile) -> ToHit {
        let AttackFile::ToHit { die, need, needs, always_misses, strikes_first, unanswered, modifiers, ours } = attack;
        self.die(key, die);
        self.found.within(format!("{key}.need"), need, 1..=40);
        self.found.within(format!("{key}.always-misses"), always_misses, 0..=die.0.saturating_sub(1));
        if modifiers.len() > ToHit::MOST_MODIFIERS {
            let message = format!("There may be {} modifiers. Remove some.", ToHit::MOST_MODIFIERS);
            self.found.add(format!("{key}.modifiers"), message);
        }
        self.ours(key, &ours, &["die", "need", "needs", "always-misses", "strikes-first", "unanswered"]);
        let needs = needs.into_iter().map(|(id, score)| {
            self.found.within(format!("{key}.needs.{id}"), score, 1..=40);
            let words = self.words(&format!("{key}.needs"), std::slice::from_ref(&id));
            (id, words, score)
        });
        let needs = needs.collect();
        let modifiers = modifiers.into_iter().enumerate();
        ToHit {
            die,
            need,
            needs,
            always_misses,
            strikes_first: self.words(&format!("{key}.strikes-first"), strikes_first.as_slice()),
            unanswered: self.words(&format!("{key}.unanswered"), unanswered.as_slice()),
            modifiers: modifiers.map(|(index, one)| self.modifier(&format!("{key}.modifiers.{index}"), one)).collect(),
            ours,
        }
    }

    fn modifier(&mut self, key: &str, modifier: ModifierFile) -> Modifier {
        self.found.within(format!("{key}.add"), modifier.add, -20..=20);
        Modifier {
            own: self.words(&format!("{key}.own"), &modifier.own),
            own_not: self.words(&format!("{key}.own-not"), &modifier.own_not),
            enemy: self.words(&format!("{key}.enemy"), &modifier.enemy),
            enemy_not: self.words(&format!("{key}.enemy-not"), &modifier.enemy_not),
            name: modifier.name,
            add: modifier.add,
            ours: modifier.ours,
        }
    }

    fn hits(&mut self, hits: HitsFile, qualities: &[Grade]) -> HitRule {
        match hits {
            HitsFile::Remove { ours } => {
                self.ours("hits", &ours, &["method"]);
                HitRule::Remove { ours }
            }
            HitsFile::Settle { die, loses_up_to, ours } => {
                const KEY: &str = "hits.loses-up-to";
                self.die("hits", die);
                self.ours("hits", &ours, &["die", "loses-up-to"]);
                let ids = qualities.iter().map(|quality| quality.id.as_str());
                for (id, &face) in &loses_up_to {
                    self.found.within(format!("{KEY}.{id}"), face, 0..=die.0);
                    if ids.clone().all(|known| known != id) {
                        self.found.add(KEY, format!("\"{id}\" is not a quality. {}", advice(id, ids.clone())));
                    }
                }
                let each = ids.map(|id| {
                    if !loses_up_to.contains_key(id) {
                        self.found.add(KEY, format!("There is no number for \"{id}\". Add one, such as {id} = 3."));
                    }
                    (self.vocabulary.flag(id), loses_up_to.get(id).copied().unwrap_or_default())
                });
                HitRule::Settle { die, loses_up_to: each.collect(), ours }
            }
        }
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

    fn ours(&mut self, table: &str, ours: &Ours, keys: &[&str]) {
        for key in ours.0.iter().filter(|key| !keys.contains(&key.as_str())) {
            let advice = advice(key, keys.iter().copied());
            self.found.add(format!("{table}.ours"), format!("\"{key}\" is not a key of this table. {advice}"));
        }
    }
}
