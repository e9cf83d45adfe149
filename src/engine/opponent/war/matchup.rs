//! A battle reduced to what matters most, so that many battles can share one table of results.

use crate::engine::army::{Banner, Colour, Outline, Unit};
use crate::engine::battle::{Engagement, Force, Terms};
use crate::engine::board::Ground;
use crate::engine::campaign::{FormationId, PlaceId, Situation, levies};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Arm, RuleSet, TypeId};
use crate::engine::terrain::put_town_in_centre;

/// Larger forces are scaled down, in proportion.
const MOST_UNITS: f32 = 7.0;
/// What a unit that comes late counts for.
const LATE: f32 = 0.7;

/// So many fresh units of one kind.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Likeness {
    units: u8,
    kind: Option<TypeId>,
    quality: String,
    is_led: bool,
    modifier: i8,
    words: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Matchup {
    forces: Pair<Likeness>,
    is_at_a_town: bool,
    is_at_walls: bool,
    pub is_at_sea: bool,
}

/// The chance that a force beats another, from their strengths alone.
pub(super) fn guess(own: f32, enemy: f32) -> f32 {
    let own = own * own * own;
    own / (own + enemy * enemy * enemy + f32::MIN_POSITIVE)
}

/// The first of the commonest.
fn commonest<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|count| count.0 == item) {
            Some(count) => count.1 += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|count| count.1).map(|count| count.0)
}

impl Matchup {
    pub fn of_battle(engagement: &Engagement, rules: &RuleSet) -> Self {
        let forces = Pair::each(|role| {
            let posts = &engagement.terms.sides[role].posts;
            let share = |index: usize| if posts.get(index).is_some_and(|post| post.arrives > 1) { LATE } else { 1.0 };
            engagement.forces[role].units.iter().enumerate().map(|(index, unit)| (unit, share(index))).collect()
        });
        let mut matchup = Self::of_units(&forces, rules);
        for role in Role::BOTH {
            matchup.forces[role].modifier = engagement.terms.sides[role].modifier;
            matchup.forces[role].words.clone_from(&engagement.terms.sides[role].words);
            matchup.forces[role].words.retain(|word| rules.vocabulary.word(word).is_some());
        }
        Self {
            is_at_a_town: engagement.ground.town.is_some(),
            is_at_walls: engagement.has_manned_walls(),
            is_at_sea: engagement.terms.is_at_sea,
            ..matchup
        }
    }

    /// For a battle that has not been mustered, and so has nothing from the war's own rules.
    pub fn of_parties(now: Situation, parties: &Pair<Vec<FormationId>>, place: PlaceId) -> Self {
        let is_at_sea = parties.attacker.first().is_some_and(|&leader| !now.state[leader].can_fight());
        let forces = Pair::each(|role| {
            parties[role].iter().flat_map(|&id| now.state[id].units()).map(|unit| (unit, 1.0)).collect()
        });
        let has_town = now.war.battlefields.grounds.get(place.index()).is_some_and(|ground| ground.town.is_some());
        Self {
            is_at_a_town: has_town && !is_at_sea,
            is_at_sea,
            ..Self::of_units(&forces, now.war.rules_for(is_at_sea))
        }
    }

    fn of_units(forces: &Pair<Vec<(&Unit, f32)>>, rules: &RuleSet) -> Self {
        let troops =
            |role: Role| forces[role].iter().filter(|(unit, _)| !unit.is_general() && !unit.strength.is_none());
        let sizes: Pair<f32> = Pair::each(|role| {
            troops(role).map(|(unit, share)| share * unit.strength.0 as f32 / unit.usual.0.max(1) as f32).sum()
        });
        let scale = (MOST_UNITS / sizes.attacker.max(sizes.defender)).min(1.0);
        let likeness = |role: Role| {
            let kinds = || troops(role).map(|(unit, _)| (&unit.kind, unit.arm));
            // A mixed force fights more like its foot than like its horse or its guns alone.
            let kind = commonest(kinds().filter(|kind| kind.1 == Arm::Foot)).or_else(|| commonest(kinds()));
            Likeness {
                units: (sizes[role] * scale).round().max(1.0) as u8,
                kind: kind.and_then(|(id, arm)| rules.nearest_type(id, arm)),
                quality: commonest(troops(role).map(|(unit, _)| &unit.quality)).cloned().unwrap_or_default(),
                is_led: forces[role].iter().any(|(unit, _)| unit.is_general()),
                modifier: 0,
                words: Vec::new(),
            }
        };
        Self { forces: Pair::each(likeness), is_at_a_town: false, is_at_walls: false, is_at_sea: false }
    }

    /// Two full forces of plain foot.
    pub fn even(rules: &RuleSet) -> Self {
        let likeness = |_| Likeness {
            units: MOST_UNITS as u8,
            kind: rules.nearest_type("", Arm::Foot),
            quality: String::new(),
            is_led: true,
            modifier: 0,
            words: Vec::new(),
        };
        Self { forces: Pair::each(likeness), is_at_a_town: false, is_at_walls: false, is_at_sea: false }
    }

    pub fn guess(&self) -> f32 {
        guess(self.forces.attacker.units.into(), self.forces.defender.units.into())
    }

    pub fn engagement(&self, rules: &RuleSet, mut ground: Ground) -> Engagement {
        if self.is_at_a_town && rules.has_grid() {
            put_town_in_centre(&ground.board.board(), &mut ground);
        }
        let mut terms = Terms::default();
        for role in Role::BOTH {
            terms.sides[role].modifier = self.forces[role].modifier;
            terms.sides[role].words.clone_from(&self.forces[role].words);
        }
        let forces = Pair::each(|role| self.forces[role].force(rules));
        let mut engagement =
            Engagement { name: String::new(), place: String::new(), ground, approach: None, forces, terms };
        if self.is_at_walls {
            engagement.man_the_walls(rules);
        }
        engagement
    }
}

impl Likeness {
    fn force(&self, rules: &RuleSet) -> Force {
        let soldier =
            self.kind.and_then(|kind| Unit { quality: self.quality.clone(), ..Unit::plain(kind, rules) }.under(rules));
        let general = rules.nearest_type("", Arm::General).filter(|_| self.is_led).map(|kind| Unit::plain(kind, rules));
        let mut units: Vec<Unit> = std::iter::repeat_n(soldier, self.units.into()).flatten().chain(general).collect();
        units.extend(levies(&units, rules));
        let banner = Banner { name: String::new(), colour: Colour::WHITE, outline: Outline::Square, flag: None };
        // Only a garrison has neither a general nor anywhere to go.
        Force { name: String::new(), title: String::new(), banner, units, has_way_back: self.is_led }
    }
}
