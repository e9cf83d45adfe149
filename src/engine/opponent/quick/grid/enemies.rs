//! Where the enemy stands, listed once for a decision. Every move is weighed against all of them, and in a large battle
//! going through the whole state each time would take most of the work.

use super::{Enemies, Outlook};
use crate::engine::battle::UnitIx;
use crate::engine::board::Area;

impl Outlook<'_> {
    pub(super) fn enemies(&self) -> &Enemies {
        self.enemies.get_or_init(|| {
            let (battle, state, enemy) = (self.battle, self.state, self.side.other());
            let mut enemies = Enemies::default();
            for unit in battle.present(state, enemy) {
                let Some(area) = battle.on_field(state, unit) else { continue };
                if battle.troop(unit).is_soldier {
                    enemies.areas.push(area);
                }
                if battle.is_target(state, unit) {
                    enemies.targets.push((unit, area));
                }
            }
            enemies
        })
    }

    /// The least of some distances, one for each area of the field, to where an enemy stands.
    pub(super) fn least_to_enemy(&self, distances: &[u8]) -> Option<u8> {
        self.enemies().areas.iter().map(|area| distances[area.index()]).min()
    }

    /// The enemies that a unit could shoot from an area, or from off the board, whichever way it faced.
    pub(super) fn in_range(&self, unit: UnitIx, from: Option<Area>) -> impl Iterator<Item = (UnitIx, Area)> {
        let battle = self.battle;
        let reach = battle.troop(unit).fighter.reach();
        let gaps = from.map(|from| battle.board.distances_from(from));
        let near = self
            .enemies()
            .targets
            .iter()
            .copied()
            .filter(move |(_, at)| gaps.is_none_or(|gaps| gaps[at.index()] <= reach));
        near.filter(move |&(_, at)| battle.can_shoot(self.state, unit, from.unwrap_or(at), at))
    }
}
