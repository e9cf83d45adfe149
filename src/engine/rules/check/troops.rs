//! Checks the types, qualities and traits, and the limits of an army.

use super::RuleChecker;
use crate::engine::rules::{Arm, Distances, Grade, Points, RuleFile, Stat, Strength, UnitType, Vocabulary, Words};
use crate::engine::text::advice;

const TYPE_KEYS: &str = "id strength strengths move move-and-fire range fire-dice attack defence factor factors sees-over-units \
    fires-unseen never-charges retires moves-after-attack evades-on jams-on-ones ammunition ammunition-die off-board \
    never-at bogs fights brigadier hits-per-base stats points tariff";

impl RuleChecker {
    /// Returns the words of each type.
    pub(super) fn troops(&mut self, file: &RuleFile) -> Vec<Words> {
        self.grades("qualities", &file.qualities, file);
        self.grades("traits", &file.traits, file);
        if let Some(ruler) = file.distances {
            self.found.within("distances.square", ruler.square, 1..=100);
        }
        self.ids("types", file.types.iter().map(|kind| kind.id.as_str()));
        let words = file.types.iter().enumerate().map(|(index, kind)| self.unit_type(file, index, kind)).collect();
        if file.types.iter().all(|kind| kind.arm == Arm::General || kind.off_board) {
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
        self.army(file);
        words
    }

    fn grades(&mut self, key: &str, grades: &[Grade], file: &RuleFile) {
        self.ids(key, grades.iter().map(|grade| grade.id.as_str()));
        for (index, grade) in grades.iter().enumerate() {
            self.vocabulary.add(&grade.id);
            self.found.within(format!("{key}.{index}.points"), grade.points, Points::NONE..=Points::MOST);
            self.found.within(format!("{key}.{index}.range"), grade.range.unwrap_or(0), 0..=longest(file, 80));
        }
    }

    fn unit_type(&mut self, file: &RuleFile, index: usize, kind: &UnitType) -> Words {
        let key = |name: &str| format!("types.{index}.{name}");
        let least = kind.least_strength().0;
        self.found.within(key("strength"), kind.strength.0, least..=Strength::MOST.0);
        for (quality, strength) in &kind.strengths {
            self.found.within(key(&format!("strengths.{quality}")), strength.0, least..=Strength::MOST.0);
            self.quality(&key("strengths"), quality, &file.qualities);
        }
        let figures = [
            ("move", Some(kind.pace), 0..=longest(file, 12)),
            ("move-and-fire", Some(kind.move_and_fire), 0..=longest(file, 12)),
            ("range", Some(kind.range), 0..=longest(file, 80)),
            ("fire-dice", Some(kind.fire_dice), 0..=8),
            ("attack", Some(kind.attack), 0..=20),
            ("defence", Some(kind.defence), 0..=20),
            ("factor", Some(kind.factor), 0..=20),
            ("evades-on", kind.evades_on, 1..=6),
            ("jams-on-ones", kind.jams_on_ones, 1..=8),
            ("ammunition-die", kind.ammunition_die.map(|die| die.0), 2..=20),
            ("bogs.need", kind.bogs.as_ref().map(|bogs| bogs.need), 1..=6),
            ("hits-per-base", kind.hits_per_base, 1..=4),
            ("tariff.flat-range.inches", kind.tariff.and_then(|tariff| Some(tariff.flat_range?.inches)), 1..=240),
        ];
        for (name, figure, bounds) in figures {
            if let Some(figure) = figure {
                self.found.within(key(name), figure, bounds);
            }
        }
        for (stat, &figure) in &kind.stats {
            self.found.within(key(&format!("stats.{}", stat.id())), figure, stat.bounds());
        }
        self.found.within(key("points"), kind.points.unwrap_or_default(), Points::NONE..=Points::MOST);
        if file.fire.is_none() && (kind.range > 0 || kind.stats.contains_key(&Stat::Shoot)) {
            self.found.add(key("range"), "This type has a range. Add a [fire] table, or remove it.");
        }
        if file.conversion.is_none() && (kind.tariff.is_some() || kind.stats.contains_key(&Stat::Inches)) {
            self.found.add(key("stats"), "This type has a tariff or inches of range. Add a [conversion] table.");
        }
        self.ours(&format!("types.{index}"), &kind.ours, TYPE_KEYS);
        std::iter::once(&kind.id).chain(&kind.classes).fold(Words::NONE, |all, id| all | self.vocabulary.add(id).into())
    }

    /// A factor against one type comes before a factor against its class.
    pub(super) fn factors(&mut self, types: &[UnitType]) -> Vec<Vec<(Words, u8)>> {
        let mut all = Vec::new();
        for (index, kind) in types.iter().enumerate() {
            let mut written: Vec<_> = kind.factors.iter().collect();
            written.sort_by_key(|(enemy, _)| types.iter().any(|other| other.classes.contains(enemy)));
            let key = format!("types.{index}.factors");
            let compiled = written.into_iter().map(|(enemy, &factor)| {
                self.found.within(format!("{key}.{enemy}"), factor, 0..=20);
                (self.words(&key, std::slice::from_ref(enemy)), factor)
            });
            all.push(compiled.collect());
        }
        all
    }

    pub(super) fn quality(&mut self, key: &str, id: &str, qualities: &[Grade]) {
        let ids = qualities.iter().map(|quality| quality.id.as_str());
        if ids.clone().all(|known| known != id) {
            self.found.add(key, format!("\"{id}\" is not a quality. {}", advice(id, ids)));
        }
    }

    fn army(&mut self, file: &RuleFile) {
        let troops = file.types.iter().filter(|kind| kind.arm != Arm::General).map(|kind| kind.id.as_str());
        if let Some(levy) = file.army.levy.as_deref().filter(|&levy| troops.clone().all(|id| id != levy)) {
            self.found.add("army.levy", format!("\"{levy}\" is not a type of troops. {}", advice(levy, troops)));
        }
        self.found.within("army.fewest-units", file.army.fewest_units.unwrap_or(1), 1..=100);
        self.found.within("army.random.draw", file.army.random.as_ref().map_or(1, |table| table.draw), 1..=100);
        self.ours("army", &file.army.ours, "fewest-units most-units most-generals points levy random");
        if let Some(conversion) = &file.conversion {
            self.found.within("conversion.step", conversion.step, 1..=240);
            self.ours("conversion", &conversion.ours, "squares-from longest step shooting-die");
        }
    }
}

/// The longest that a distance may be written, if it may come to so many areas.
fn longest(file: &RuleFile, areas: u8) -> u8 {
    file.distances.map_or(areas, |ruler| areas.saturating_mul(ruler.square).min(Distances::LONGEST))
}
