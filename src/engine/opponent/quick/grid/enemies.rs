//! Where the enemy stands, listed once for a decision. Every move is weighed against all of them, and in a large battle
//! going through the whole state each time would take most of the work.

use super::Outlook;
use crate::engine::board::Area;

impl Outlook<'_> {
    pub(super) fn enemies(&self) -> &[Area] {
        self.enemies.get_or_init(|| self.battle.placed(self.state, self.side.other()).map(|(_, area)| area).collect())
    }

    /// The least of some distances, one for each area of the field, to where an enemy stands.
    pub(super) fn least_to_enemy(&self, distances: &[u8]) -> Option<u8> {
        self.enemies().iter().map(|area| distances[area.index()]).min()
    }
}
