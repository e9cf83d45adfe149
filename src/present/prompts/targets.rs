//! A battle's small choices, joined into what a player does with two clicks: a unit, then where or whom.

use crate::engine::battle::{BattleState, Choice, Period, Phase, UnitIx, Veil, Venue};
use crate::engine::board::{Area, Facing};
use crate::engine::game::{Game, Need, Unrecorded};
use crate::engine::text::possessive;
use crate::engine::view::Fighting;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Area(Area),
    Face(Facing),
    /// Pointing at the unit is the whole answer.
    Itself,
    Fire(UnitIx),
    Attack(UnitIx),
}

impl Aim {
    pub fn target(self) -> Option<UnitIx> {
        match self {
            Aim::Area(_) | Aim::Face(_) | Aim::Itself => None,
            Aim::Fire(unit) | Aim::Attack(unit) => Some(unit),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TargetPlan {
    pub unit: UnitIx,
    pub aim: Aim,
    pub choices: Vec<Choice>,
}

impl TargetPlan {
    /// Whether it begins by ending a side's part.
    pub fn passes_first(&self) -> bool {
        matches!(self.choices[..], [Choice::Done, _, _])
    }
}

fn aim(choice: Choice) -> Option<Aim> {
    match choice {
        Choice::Area(area) => Some(Aim::Area(area)),
        Choice::Face(facing) => Some(Aim::Face(facing)),
        Choice::Fire(target) => Some(Aim::Fire(target)),
        Choice::Attack(target) => Some(Aim::Attack(target)),
        _ => None,
    }
}

impl Fighting {
    /// The unit that the battle is already asking about, if there is one.
    pub fn unit_in_hand(&self) -> Option<UnitIx> {
        self.state.phase.unit_in_hand()
    }

    /// Everything that can be done by pointing. Fire comes before close combat, where a unit could do either.
    pub fn plans(&self) -> Vec<TargetPlan> {
        let mut plans = self.plans_in(&self.state, &[]);
        for (answer, next) in self.implied_answers() {
            let others = self.plans_in(&next, &[answer]).into_iter();
            let others: Vec<_> = others.filter(|plan| plans.iter().all(|own| own.unit != plan.unit)).collect();
            plans.extend(others.into_iter().filter(|plan| Some(plan.unit) != self.unit_in_hand()));
        }
        plans.sort_by_key(|plan| !matches!(plan.aim, Aim::Fire(_)));
        plans
    }

    /// Answers that pointing at a unit gives without a click of their own, each with what it leads to: that the last unit has
    /// finished; and at a real table, who goes first, or that a side's part is over.
    fn implied_answers(&self) -> Vec<(Choice, BattleState)> {
        let state = &self.state;
        let is_table = self.battle.venue() == Venue::Table;
        let answers: &[Choice] = match state.phase {
            Phase::FollowUp { .. } => &[Choice::Done],
            Phase::Order { .. } if is_table => &[Choice::GoFirst(true), Choice::GoFirst(false)],
            Phase::Pick if is_table && !self.battle.is_free_for_all(state) => &[Choice::Done],
            _ => &[],
        };
        let leads_to_a_pick = |&answer: &Choice| {
            let mut next = state.clone();
            self.battle.choose(&mut next, answer, &mut Unrecorded);
            let is_same_part = (next.period, next.active) == (state.period, state.active);
            (next.phase == Phase::Pick && next.turn == state.turn && (is_same_part || is_table))
                .then_some((answer, next))
        };
        answers.iter().filter_map(leads_to_a_pick).collect()
    }

    /// The computer's pick among a unit's targets. Each is fought as it would be if it were pointed at.
    pub fn plan_among(&self, unit: UnitIx, is_in_reach: impl Fn(UnitIx) -> bool) -> Option<TargetPlan> {
        let mut plans: Vec<TargetPlan> = Vec::new();
        for plan in
            self.plans().into_iter().filter(|plan| plan.unit == unit && plan.aim.target().is_some_and(&is_in_reach))
        {
            if plans.iter().all(|other| other.aim.target() != plan.aim.target()) {
                plans.push(plan);
            }
        }
        let best = self.best_of(unit, plans.iter().filter_map(|plan| plan.choices.last().copied()).collect());
        plans.into_iter().find(|plan| plan.choices.last().copied() == best)
    }

    fn plans_in(&self, state: &BattleState, before: &[Choice]) -> Vec<TargetPlan> {
        let battle = &self.battle;
        let mut plans = Vec::new();
        let plan = |unit, aim, choices: &[Choice]| TargetPlan { unit, aim, choices: [before, choices].concat() };
        for choice in battle.legal(state) {
            match (state.phase, choice) {
                (Phase::Replace { to, .. }, Choice::Unit(unit))
                | (Phase::Advance { unit, to }, Choice::Advance(true)) => {
                    plans.push(plan(unit, Aim::Area(to), &[choice]));
                }
                (Phase::Supply, Choice::Unit(unit)) => plans.push(plan(unit, Aim::Itself, &[choice])),
                (_, Choice::Unit(unit)) => {
                    let mut picked = state.clone();
                    battle.choose(&mut picked, choice, &mut Unrecorded);
                    plans.extend(
                        battle
                            .legal(&picked)
                            .into_iter()
                            .filter_map(|then| Some(plan(unit, aim(then)?, &[choice, then]))),
                    );
                }
                _ => plans.extend(self.unit_in_hand().zip(aim(choice)).map(|(unit, aim)| plan(unit, aim, &[choice]))),
            }
        }
        plans
    }

    /// Why a unit that has no plans cannot be picked.
    pub fn why_idle(&self, unit: UnitIx) -> String {
        let battle = &self.battle;
        let state = &self.state;
        let own = &self.state[unit];
        let reason = match (battle.need(state), state.phase) {
            (Need::Nothing, _) => return "The battle is over.".to_owned(),
            (Need::Throw(..), _) => return "The dice come first.".to_owned(),
            _ if !battle.is_present(state, unit) => "out of the battle",
            (_, Phase::Order { .. }) => return "Say first who goes first.".to_owned(),
            (Need::Choice(side), Phase::Pick | Phase::Deploy { .. })
                if side != battle.troop(unit).side && !battle.is_free_for_all(state) =>
            {
                return format!("It is {} move. Pick one of its units first.", possessive(self.side_name(side)));
            }
            _ if own.is_awaited => "yet to arrive",
            (_, Phase::Deploy { .. }) if own.acted => "already placed. Undo to place it again",
            (_, Phase::Deploy { .. }) => "there is no place for it just now",
            _ if battle.troop(unit).is_blank => "a blank does nothing until the enemy finds it out",
            (_, Phase::Pick) if battle.venue() == Venue::Table && battle.troop(unit).is_general => {
                "a general does not fight. Tick him on his unit"
            }
            (_, Phase::Pick) if state.is_engaged(unit) => "engaged, and so unable to move or fire",
            (_, Phase::Pick) if own.acted && !own.called => "already activated",
            (_, Phase::Pick) if !own.called => "not among the units that may act now",
            (_, Phase::Pick) if own.ammunition == Some(0) => "out of ammunition",
            (_, Phase::Pick) if own.idle_until >= state.turn && state.turn > 0 => "unable to fight this turn",
            (_, Phase::Pick) => "nothing that it can do in this part of the turn",
            _ => return "Answer the question on the card first.".to_owned(),
        };
        format!("{}: {reason}.", self.name(unit))
    }

    /// Why a unit that can act cannot go to an area, or attack what stands there.
    pub fn why_not(&self, unit: UnitIx, area: Area) -> String {
        let battle = &self.battle;
        let state = &self.state;
        let noun = self.battle.board.id.noun();
        let troop = battle.troop(unit);
        let allowance = battle.allowance(state, unit);
        let enemy = battle.units_in(state, troop.side.other(), area).next();
        let reason = match (state.phase, enemy) {
            (Phase::Deploy { .. }, _) => {
                "a unit deploys on its own baseline or where else is lit, if there is room".to_owned()
            }
            (Phase::Retreat { .. } | Phase::Retire { .. }, _) => {
                format!("a retreat goes one {noun} further from the enemy, where there is room")
            }
            _ if !battle.board.is_field(area) => "a reserve cannot be entered or attacked".to_owned(),
            _ if battle.going(area).impassable => "that ground cannot be entered".to_owned(),
            (_, None) if allowance == 0 => "it cannot move now".to_owned(),
            (_, None) if battle.is_exhausted(state, troop.side) => {
                "an exhausted army may not move towards the enemy".to_owned()
            }
            (_, None) => format!("that {noun} is full, cut off, or beyond a move of {allowance}"),
            _ if matches!(state.period, Period::SetUp | Period::Movement) => {
                "nobody fights in this part of the turn".to_owned()
            }
            (_, Some(enemy)) if state[enemy].veil == Veil::Hidden => {
                "a hidden counter must be spotted first".to_owned()
            }
            _ if !battle.may_start_combat(state, unit) => "it may not start another combat now".to_owned(),
            _ if battle.may_fire(state, unit, state[unit].activation.moved) => {
                let arc = if battle.grid_has(|grid| grid.facing) { " out of its arc," } else { "" };
                format!("that enemy is{arc} out of sight, or beyond a range of {}", troop.fighter.reach())
            }
            _ if battle.may_charge(state, unit) => "move next to an enemy first, and then attack".to_owned(),
            _ => "it can neither fire nor charge now".to_owned(),
        };
        format!("{}: {reason}.", self.name(unit))
    }
}
