//! How a side stands, in a line.

use crate::engine::campaign::{FormationKind, SideId};
use crate::engine::text::{counted, joined};
use crate::engine::view::View;

impl View {
    pub fn allies(&self, side: SideId) -> Vec<&str> {
        self.relations.team_of(side).filter(|&ally| ally != side).map(|ally| self[ally].name.as_str()).collect()
    }

    /// `64 SP · holds 5 towns · pool 10`.
    pub fn resources(&self, side: SideId) -> String {
        let towns = self.design().map().map(|_| format!("holds {}", counted(self.towns(side), "town")));
        let allies: Vec<&str> = self.allies(side);
        let facts = [
            Some(format!("{} SP", self.strength_of(side))),
            towns,
            self.pool(side).map(|pool| format!("pool {pool}")),
            (!allies.is_empty()).then(|| format!("allied with {}", joined(&allies, "and"))),
        ];
        facts.into_iter().flatten().filter(|_| self.design().has_battles()).collect::<Vec<_>>().join(" · ")
    }

    pub fn standing(&self, side: SideId) -> String {
        let own = self.formations().filter(|(_, one)| one.side == side && one.is_active() && !one.is_garrison());
        let each = own.map(|(_, one)| match one.kind {
            FormationKind::Army => {
                format!("{} {} ({} of {})", one.name, self.whereabouts(one), one.strength(), one.full_strength())
            }
            _ => format!("{} {}", one.name, self.whereabouts(one)),
        });
        let parts = [self.resources(side), joined(&each.collect::<Vec<_>>(), "and")];
        parts.into_iter().filter(|part| !part.is_empty()).map(|part| part + ".").collect::<Vec<_>>().join(" ")
    }
}
