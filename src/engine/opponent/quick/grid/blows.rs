//! What a shot or a charge is worth.

use super::Outlook;
use crate::engine::battle::UnitIx;
use crate::engine::board::{Area, Facing};
use crate::engine::game::Pair;
use crate::engine::rules::{Attack, HitMethod, Strength};

/// An even fight is worth starting: nightfall wins nothing.
const EAGERNESS: Pair<f32> = Pair { attacker: 0.12, defender: 0.06 };

impl Outlook<'_> {
    /// Harm expected for the enemy, less harm expected in return.
    pub(super) fn blow(&self, attack: Attack, unit: UnitIx, from: Option<Area>, target: UnitIx) -> f32 {
        let (battle, Some(to)) = (self.battle, self.state[target].at) else { return 0.0 };
        let harm = battle.expected_harm(self.state, attack, Pair::new(unit, target), Pair::new(from, Some(to)));
        let dealt = harm.defender * (1.0 + self.frailty(target) + self.urgency(target, to));
        if harm.attacker == 0.0 {
            return dealt;
        }
        let is_silenced = battle.troop(unit).fighter.reach() > 1 && battle.grid_has(|grid| grid.engages);
        dealt - harm.attacker * (1.0 + self.frailty(unit)) + self.eagerness() - if is_silenced { 0.2 } else { 0.0 }
    }

    /// A side that the night would save need take no risks. For any other, patience wears thin.
    fn eagerness(&self) -> f32 {
        match self.terms.wins_at_nightfall {
            true => 0.0,
            false => EAGERNESS[self.side] * (1.0 + 0.6 * f32::from(self.state.turn.saturating_sub(4))),
        }
    }

    /// The best shot from an area after a move of so much, within the arc of a facing if one is given.
    pub(super) fn best_shot(&self, unit: UnitIx, from: Option<Area>, moved: u8, facing: Option<Facing>) -> f32 {
        let battle = self.battle;
        let state = self.state;
        let is_placed = from.map_or(battle.unit_type(unit).off_board, |area| battle.board.is_field(area));
        if !is_placed || !battle.is_able_to_fire(state, unit, moved) {
            return 0.0;
        }
        let mut best: f32 = 0.0;
        battle.any_in_range(state, unit, from, facing, |target| {
            best = best.max(self.blow(Attack::Fire, unit, from, target));
            false
        });
        best
    }

    fn frailty(&self, unit: UnitIx) -> f32 {
        let is_one_hit_off = self.state[unit].remains.strength <= Strength::ONE;
        if is_one_hit_off && !matches!(self.battle.rules.hits.method, HitMethod::Remove) { 0.25 } else { 0.0 }
    }

    /// How much it matters to hit this enemy, where it stands.
    fn urgency(&self, target: UnitIx, area: Area) -> f32 {
        let battle = self.battle;
        let enemy = self.side.other();
        let counts_for = battle.going(area).counts_for;
        let wounds = || battle.troop(target).fighter.started - self.state[target].remains.strength;
        let ground = match (counts_for[enemy], counts_for[self.side]) {
            (true, _) if self.shortfall(enemy, None) == 0 => 3.0,
            (true, _) => 0.8,
            (_, true) if self.terms.objective.is_some() => 1.2,
            (_, true) => 0.4,
            _ => 0.0,
        };
        ground + if self.terms.destroys.is_some() { 0.5 + 0.4 * wounds().0 as f32 } else { 0.0 }
    }
}
