//! A battle's small choices, joined into what a player does with two clicks: a unit, then where or whom.

use super::Fighting;
use crate::battle::{Choice, Phase, UnitIx, Venue};
use crate::board::Area;
use crate::game::{Game, Need, Unrecorded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Area(Area),
    Fire(UnitIx),
    Attack(UnitIx),
}

impl Aim {
    pub fn target(self) -> Option<UnitIx> {
        match self {
            Aim::Area(_) => None,
            Aim::Fire(unit) | Aim::Attack(unit) => Some(unit),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub unit: UnitIx,
    pub aim: Aim,
    pub choices: Vec<Choice>,
}

fn aim(choice: Choice) -> Option<Aim> {
    match choice {
        Choice::Area(area) => Some(Aim::Area(area)),
        Choice::Fire(target) => Some(Aim::Fire(target)),
        Choice::Attack(target) => Some(Aim::Attack(target)),
        _ => None,
    }
}

impl Fighting {
    /// The unit that the battle is already asking about, if there is one.
    pub fn unit_in_hand(&self) -> Option<UnitIx> {
        match self.state.phase {
            Phase::Deploy { unit, .. } => unit,
            Phase::Act { unit }
            | Phase::Escort { unit, .. }
            | Phase::FollowUp { unit }
            | Phase::Foe { unit }
            | Phase::Retreat { unit, .. }
            | Phase::Advance { unit, .. }
            | Phase::Outflank { unit } => Some(unit),
            _ => None,
        }
    }

    /// Everything that can be done by pointing. Fire comes before close combat, where a unit could do either.
    pub fn plans(&self) -> Vec<Plan> {
        let (battle, mut plans) = (&self.battle, Vec::new());
        for choice in battle.legal(&self.state) {
            match (self.state.phase, choice) {
                (Phase::Replace { to, .. }, Choice::Unit(unit))
                | (Phase::Advance { unit, to }, Choice::Advance(true)) => {
                    plans.push(Plan { unit, aim: Aim::Area(to), choices: vec![choice] });
                }
                (_, Choice::Unit(unit)) => {
                    let mut picked = self.state.clone();
                    battle.choose(&mut picked, choice, &mut Unrecorded);
                    let plan = |then| Some(Plan { unit, aim: aim(then)?, choices: vec![choice, then] });
                    plans.extend(battle.legal(&picked).into_iter().filter_map(plan));
                }
                _ => plans.extend(self.unit_in_hand().zip(aim(choice)).map(|(unit, aim)| Plan {
                    unit,
                    aim,
                    choices: vec![choice],
                })),
            }
        }
        plans.sort_by_key(|plan| !matches!(plan.aim, Aim::Fire(_)));
        plans
    }

    /// Why a unit that has no plans cannot be picked.
    pub fn why_idle(&self, unit: UnitIx) -> String {
        let (engagement, state) = (&self.battle.engagement, &self.state);
        let name = &engagement.unit(unit).name;
        match (self.battle.need(state), state.phase) {
            (Need::Nothing, _) => "The battle is over.".to_owned(),
            (Need::Throw(..), _) => "The dice come first.".to_owned(),
            _ if !self.battle.is_present(state, unit) => format!("{name}: out of the battle."),
            (Need::Choice(side), _) if side != engagement.side_of(unit) => {
                format!("It is {}’s move. Pick one of its units first.", engagement.forces[side].banner.name)
            }
            (_, Phase::Deploy { .. }) if state[unit].acted => {
                format!("{name}: already placed. Undo to place it again.")
            }
            (_, Phase::Pick) if self.battle.venue() == Venue::Table => {
                "A general does not fight. Tick him on his unit.".to_owned()
            }
            (_, Phase::Pick) if state.is_engaged(unit) => format!("{name}: engaged, and so unable to move or fire."),
            (_, Phase::Pick) if state[unit].acted => format!("{name}: already activated this turn."),
            (_, Phase::Pick | Phase::Deploy { .. }) => format!("{name}: nowhere to go and nobody to attack."),
            _ => "Answer the question on the card first.".to_owned(),
        }
    }

    /// Why a unit that can act cannot go to an area, or attack what stands there.
    pub fn why_not(&self, unit: UnitIx, area: Area) -> String {
        let (battle, state) = (&self.battle, &self.state);
        let (side, kind) = (battle.troop(unit).side, battle.unit_type(unit));
        let reason = match state.phase {
            Phase::Deploy { .. } => {
                "a unit deploys on its own baseline, or in a town that it defends, where there is room".to_owned()
            }
            Phase::Retreat { .. } => "a retreat goes one square further from the enemy, where there is room".to_owned(),
            _ if !battle.board.is_field(area) => "a reserve cannot be entered or attacked".to_owned(),
            _ if battle.going(area).impassable => "that ground cannot be entered".to_owned(),
            _ if !battle.is_held(state, side.other(), area) => match state.phase {
                Phase::Pick | Phase::Act { .. } => {
                    format!("that square is full, cut off, or beyond a move of {}", kind.pace)
                }
                _ => "it cannot move there now".to_owned(),
            },
            _ if state.turn == 0 => "nobody fights before the first turn".to_owned(),
            _ if !battle.may_start_combat(state, unit) => "it has fought this turn, and may only move".to_owned(),
            _ if kind.can_fire() => format!("that enemy is out of sight, or beyond a range of {}", kind.range),
            _ => "move next to an enemy first, and then attack".to_owned(),
        };
        format!("{}: {reason}.", battle.engagement.unit(unit).name)
    }
}
