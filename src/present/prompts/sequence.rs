//! The steps of a turn, for a player at a real table to follow.

use crate::engine::battle::{Period, Phase};
use crate::engine::game::Role;
use crate::engine::rules::TurnRule;
use crate::engine::view::Fighting;
use crate::present::prose::period_name;

impl Fighting {
    /// Each step's name, and whether the battle is at it.
    pub fn sequence(&self) -> Vec<(String, bool)> {
        let rules = &self.battle.rules;
        let state = &self.state;
        let step = |name: &str, is_now: bool| (name.to_owned(), is_now);
        let period = |period: Period| step(period_name(period), state.period == period);
        let is_opening = matches!(state.phase, Phase::Initiative { .. } | Phase::Order { .. } | Phase::Draw { .. });
        let is_acting = state.period == Period::Action && !is_opening;
        let part = |side: Role, unknown: &str| {
            let count = if state.is_counted { format!(" with {}", state.activations[side]) } else { String::new() };
            let known = format!("{} acts{count}", self.side_name(side));
            step(
                if is_acting || state.period == Period::Close { &known } else { unknown },
                is_acting && state.active == side,
            )
        };
        let main = match rules.turn {
            _ if rules.is_stand_in => return vec![step(&format!("Turn {}, by your own rules", state.turn), true)],
            TurnRule::OpenTable { .. } => vec![period(Period::Shooting), period(Period::Charges)],
            TurnRule::Phases { .. } => {
                vec![step("Command", is_opening), period(Period::Movement), period(Period::Combat)]
            }
            TurnRule::AlternateUnits {} => vec![step("Initiative", is_opening), step("Units act in turn", is_acting)],
            TurnRule::SidesInTurn { attacker_first: true } => {
                vec![part(Role::Attacker, "The attacker"), part(Role::Defender, "The defender")]
            }
            TurnRule::ActivationCards { .. } => {
                vec![step("Turn a card", is_opening), step("That side acts", is_acting)]
            }
            TurnRule::FormationCards {} => vec![step("Deal the cards", is_opening), step("Formations act", is_acting)],
            TurnRule::ChitCup { .. } => vec![step("Draw a chit", is_opening), step("Its units act", is_acting)],
            _ => vec![
                step("Initiative", is_opening),
                part(state.first, "First side"),
                part(state.first.other(), "Second side"),
            ],
        };
        let guns = self.battle.grid_has(|grid| grid.guns_first).then(|| period(Period::Guns));
        let close = if rules.supply.is_some() {
            step("Morale, supply", state.period == Period::Close)
        } else {
            period(Period::Close)
        };
        guns.into_iter().chain(main).chain([close]).collect()
    }
}
