//! A battle of a war, with where each of its units came from.

use super::{FormationId, PlaceId, SideId};
use crate::engine::army::Unit;
use crate::engine::battle::{Engagement, Post};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;

/// A unit's formation, and its place in that formation's list.
pub type Origin = Option<(FormationId, usize)>;

/// No more are lent to a force of so many.
const LARGEST_FORCE: usize = 200;

pub struct Muster {
    pub engagement: Engagement,
    /// A battle in a log may be between strangers.
    pub sides: Pair<Option<SideId>>,
    pub formations: Pair<Vec<FormationId>>,
    /// One for each unit of the battle. Levies, and units that are lent, have none.
    pub origins: Vec<Origin>,
    /// Those that are there, but for want of figures not on the table. They lose as much in proportion as the rest.
    pub unseen: Pair<Vec<(FormationId, usize)>>,
    /// Where it is, if the war has a map.
    pub place: Option<PlaceId>,
    /// If it has waited in a list.
    pub preparation: Option<super::Preparation>,
}

impl Muster {
    /// A unit's place in the battle, from its place in its force.
    fn place_of(&self, role: Role, index: usize) -> usize {
        if role == Role::Attacker { index } else { self.engagement.forces.attacker.units.len() + index }
    }

    pub fn origin(&self, role: Role, index: usize) -> Origin {
        self.origins[self.place_of(role, index)]
    }

    /// The war's id for each of its units that has one.
    pub fn units(&self, state: &super::WarState) -> Vec<Option<super::UnitId>> {
        self.origins.iter().map(|origin| origin.map(|(id, index)| state[id].members[index].id)).collect()
    }

    /// The places in a force of those that are not generals.
    pub fn troops(&self, role: Role) -> Vec<usize> {
        let units = self.engagement.forces[role].units.iter().enumerate();
        units.filter(|(_, unit)| !unit.is_general()).map(|(index, _)| index).collect()
    }

    /// How many a force could do without, and still fight.
    pub fn spare_troops(&self, role: Role, rules: &RuleSet) -> usize {
        self.troops(role).len().saturating_sub(rules.army.fewest_units.unwrap_or(1).max(1))
    }

    /// Whether a side has anyone who could hold ground.
    pub fn has_troops(&self, role: Role) -> bool {
        self.engagement.forces[role].units.iter().any(Unit::holds_ground)
    }

    pub fn stand_down(&mut self, role: Role, index: usize) -> Origin {
        let origin = self.origins.remove(self.place_of(role, index));
        self.engagement.forces[role].units.remove(index);
        let posts = &mut self.engagement.terms.sides[role].posts;
        if index < posts.len() {
            posts.remove(index);
        }
        origin
    }

    pub fn lend(&mut self, role: Role, mut unit: Unit) {
        let units = &self.engagement.forces[role].units;
        if units.len() >= LARGEST_FORCE || self.engagement.unit_count() >= 2 * LARGEST_FORCE {
            return;
        }
        let names = [format!("Extra {}", unit.name)]
            .into_iter()
            .chain((2..).map(|number| format!("Extra {} ({number})", unit.name)));
        unit.name = names.into_iter().find(|name| units.iter().all(|other| other.name != *name)).unwrap_or_default();
        unit.formation = units.first().map(|first| first.formation.clone()).unwrap_or_default();
        self.origins.insert(self.place_of(role, units.len()), None);
        self.engagement.forces[role].units.push(unit);
        let posts = &mut self.engagement.terms.sides[role].posts;
        if !posts.is_empty() {
            posts.push(Post::default());
        }
    }
}
