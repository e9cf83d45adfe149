//! Which sides are friends, and which are enemies.

use crate::engine::campaign::SideId;
use crate::engine::campaign::ids::PerSide;

/// Each side's team goes by the first side in it, so that the same teams are the same state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relations {
    pub teams: PerSide<SideId>,
}

impl Relations {
    pub fn all_against_all(sides: usize) -> Self {
        Self { teams: PerSide((0..sides).map(SideId::at).collect()) }
    }

    pub fn sides(&self) -> impl DoubleEndedIterator<Item = SideId> + Clone + use<> {
        (0..self.teams.0.len()).map(SideId::at)
    }

    /// A side is its own friend.
    pub fn are_friends(&self, one: SideId, two: SideId) -> bool {
        self.teams[one] == self.teams[two]
    }

    pub fn are_enemies(&self, one: SideId, two: SideId) -> bool {
        !self.are_friends(one, two)
    }

    /// A side and its allies.
    pub fn team_of(&self, side: SideId) -> impl Iterator<Item = SideId> {
        self.sides().filter(move |&other| self.are_friends(side, other))
    }

    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = SideId> {
        self.sides().filter(move |&other| self.are_enemies(side, other))
    }

    /// A side leaves its team, to join another side's or to stand alone.
    pub fn change_team(&mut self, side: SideId, ally: Option<SideId>) {
        let team = |one: SideId| if one == side { ally.map(|ally| self.teams[ally]) } else { Some(self.teams[one]) };
        let first_of_team = |one: SideId| self.sides().find(|&other| team(other) == team(one)).unwrap_or(one);
        self.teams = PerSide(self.sides().map(first_of_team).collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_outlives_the_side_that_it_went_by_and_is_the_same_however_it_was_made() {
        let [first, second, third] = [0, 1, 2].map(SideId::at);
        let mut long_way = Relations::all_against_all(4);
        long_way.change_team(second, Some(first));
        long_way.change_team(third, Some(second));
        assert_eq!(long_way.team_of(first).collect::<Vec<_>>(), [first, second, third]);
        long_way.change_team(first, None);
        let mut short_way = Relations::all_against_all(4);
        short_way.change_team(second, Some(third));
        assert_eq!(long_way, short_way);
        assert!(long_way.are_friends(second, third) && long_way.are_enemies(first, second));
    }
}
