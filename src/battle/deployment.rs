//! The defender deploys, then the attacker.

use super::{Battle, BattleState, Choice, Fact, Motion, Phase, UnitIx};
use crate::board::Area;
use crate::fault::{Result, refuse};
use crate::game::{Role, Sink};

impl Battle {
    /// The baseline and a defender's town. With no reserve, as many more rows of its own half as the army needs.
    pub(super) fn deployment_zone(&self, side: Role) -> Result<Vec<Area>> {
        let force = &self.engagement.forces[side];
        let generals = force.units.len() - force.troop_count();
        let town = self.engagement.ground.town;
        for rows in 1..=i16::from(self.board.id.rows / 2) {
            let own = |area: Area| match town {
                Some(town) if town == area => side == Role::Defender,
                _ => self.board.depth(side, area) < rows,
            };
            let zone: Vec<Area> =
                self.board.field().filter(|&area| own(area) && !self.going(area).impassable).collect();
            let fits = zone.len() * self.stacking() >= force.troop_count() && zone.len() >= generals;
            if fits || self.board.id.reserves {
                return Ok(zone);
            }
        }
        refuse!(
            "A {} board has no room for {} to deploy. Use a larger board, or one with reserves.",
            self.board.id,
            force.name
        )
    }

    pub(super) fn begin_deployment(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        facts.note(Fact::SetUp);
        for unit in self.engagement.all() {
            state[unit].at = self.board.reserve(self.troop(unit).side).filter(|_| self.is_present(state, unit));
        }
        self.deploy_next(state, Role::Defender, facts);
    }

    pub(super) fn deployment_choices(
        &self,
        state: &BattleState,
        side: Role,
        unit: Option<UnitIx>,
        choices: &mut Vec<Choice>,
    ) {
        match unit {
            Some(unit) => choices.extend(self.places_for(state, unit).map(Choice::Area)),
            None => {
                choices.extend(self.to_place(state, side).map(Choice::Unit));
                // Sectors must be filled, and without a reserve there is nowhere else to stand.
                if self.rules.uses_ground() && self.board.id.reserves {
                    choices.push(Choice::Done);
                }
            }
        }
    }

    pub(super) fn deploy(
        &self,
        state: &mut BattleState,
        side: Role,
        unit: Option<UnitIx>,
        choice: Choice,
        facts: &mut impl Sink<Fact>,
    ) {
        match (unit, choice) {
            (None, Choice::Unit(unit)) => state.phase = Phase::Deploy { side, unit: Some(unit) },
            (Some(unit), Choice::Area(to)) => {
                state[unit].acted = true;
                self.put(state, unit, to, Motion::Deploys, facts);
                self.deploy_next(state, side, facts);
            }
            _ => self.end_deployment(state, side, facts),
        }
    }

    fn to_place<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.present(state, side).filter(|&unit| !state[unit].acted && self.places_for(state, unit).next().is_some())
    }

    fn places_for<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Area> + 'a {
        self.deployment[self.troop(unit).side].iter().copied().filter(move |&area| self.has_room(state, unit, area))
    }

    pub(super) fn deploy_next(&self, state: &mut BattleState, side: Role, facts: &mut impl Sink<Fact>) {
        state.active = side;
        if self.to_place(state, side).next().is_some() {
            state.phase = Phase::Deploy { side, unit: None };
        } else {
            self.end_deployment(state, side, facts);
        }
    }

    fn end_deployment(&self, state: &mut BattleState, side: Role, facts: &mut impl Sink<Fact>) {
        match side {
            Role::Defender => self.deploy_next(state, Role::Attacker, facts),
            Role::Attacker if self.rules.uses_ground() => {
                // The defender's one move before the first turn is a part with a single activation.
                state.activations.defender = 1;
                self.begin_part(state, Role::Defender, facts);
            }
            Role::Attacker => self.begin_turn(state, facts),
        }
    }
}
