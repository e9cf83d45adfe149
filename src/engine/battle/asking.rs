//! A battle as a game that asks: what each phase needs, and where each answer goes.

use std::convert::Infallible;

use super::{Battle, BattleState, Choice, Fact, Motion, Phase};
use crate::engine::combat::Response;
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Game, Need, Role, Sink};

impl Game for Battle {
    type Player = Role;
    type Subgame = Infallible;
    type State = BattleState;
    type Choice = Choice;
    type Fact = Fact;

    #[inline(always)]
    fn need(&self, state: &BattleState) -> Need {
        let owner = |unit| self.troop(unit).side;
        match state.phase {
            Phase::Initiative { side } => Need::Throw(side, self.initiative_die()),
            Phase::Draw { side } => Need::Throw(side, Die(self.lots(state).len() as u8)),
            Phase::Trial { side, trial } => Need::Throw(side, self.trial_die(trial)),
            Phase::OwnThrow(die) => Need::Throw(state.active, die),
            Phase::Morale { unit, .. } => {
                Need::Throw(owner(unit), self.rules.morale.as_ref().map_or(Die::D6, |rule| rule.die))
            }
            Phase::Fight(ref fight) => match self.rules.need(&fight.combat) {
                Need::Choice(role) => Need::Choice(owner(fight.units[role])),
                Need::Throw(role, die) => Need::Throw(owner(fight.units[role]), die),
                Need::Nothing => Need::Nothing,
            },
            Phase::Deploy { side, .. }
            | Phase::Order { side }
            | Phase::Withdrawal { side, .. }
            | Phase::Sector { side }
            | Phase::Replace { side, .. } => Need::Choice(side),
            Phase::Supply | Phase::Ground => Need::Choice(Role::Attacker),
            Phase::Pick => Need::Choice(state.active),
            _ => state.phase.unit_in_hand().map_or(Need::Nothing, |unit| Need::Choice(owner(unit))),
        }
    }

    fn choices(&self, state: &BattleState, choices: &mut Vec<Choice>) {
        let either = |choice: fn(bool) -> Choice| [choice(true), choice(false)];
        match state.phase {
            Phase::Deploy { side, unit } => self.deployment_choices(state, side, unit, choices),
            Phase::Order { .. } => choices.extend(either(Choice::GoFirst)),
            Phase::Pick => {
                self.any_called(state, |(unit, ..)| {
                    choices.extend(self.has_action(state, unit, true).then_some(Choice::Unit(unit)));
                    false
                });
                self.put_in_order_of_line(state, choices);
                choices.push(Choice::Done);
                self.table_throws(state, choices);
            }
            Phase::Act { unit } => self.each_action(state, unit, |action| choices.push(action)),
            Phase::Escort { .. } => choices.extend(either(Choice::Accompany)),
            Phase::FollowUp { unit } => {
                self.each_action(state, unit, |action| choices.push(action));
                choices.push(Choice::Done);
            }
            Phase::Foe { unit } => choices.extend(state.foes(unit).map(Choice::Attack)),
            Phase::Fight(ref fight) if matches!(self.rules.need(&fight.combat), Need::Choice(_)) => {
                choices.extend([Response::Retreat, Response::Stand].map(Choice::Respond));
            }
            Phase::Retreat { unit, from, .. } => {
                choices.extend(self.retreats(state, unit, from).into_iter().map(Choice::Area))
            }
            Phase::Retire { unit, from } => {
                choices.extend(self.ways_out(state, unit, from).into_iter().map(Choice::Area).chain([Choice::Done]))
            }
            Phase::Advance { .. } => choices.extend(either(Choice::Advance)),
            Phase::Supply => self.supply_answers(state, choices),
            Phase::Ground => self.ground_answers(choices),
            Phase::Withdrawal { .. } => choices.extend([Choice::Withdraw(false), Choice::Withdraw(true)]),
            Phase::Sector { side } => choices.extend(self.open_sectors(state, side).map(Choice::Sector)),
            Phase::Outflank { unit } => choices.extend(self.outflanked(state, unit).into_iter().map(Choice::Attack)),
            Phase::Replace { side, .. } => choices.extend(self.reserves(state, side).map(Choice::Unit)),
            _ => {}
        }
    }

    fn choose(&self, state: &mut BattleState, choice: Choice, facts: &mut impl Sink<Fact>) {
        match (&state.phase, choice) {
            (&Phase::Deploy { side, unit }, _) => self.deploy(state, side, unit, choice, facts),
            (&Phase::Order { side }, Choice::GoFirst(first)) => {
                self.begin_parts(state, if first { side } else { side.other() }, facts)
            }
            (_, Choice::Try(side, trial)) => state.phase = Phase::Trial { side, trial },
            (_, Choice::Throw(die)) => state.phase = Phase::OwnThrow(die),
            (&Phase::Pick, Choice::Unit(unit)) => state.phase = Phase::Act { unit },
            (&Phase::Pick, Choice::Done) => self.pass(state, facts),
            (&Phase::Act { unit }, _) => {
                self.spend_activation(state, unit);
                self.act(state, unit, choice, facts);
            }
            (&Phase::Escort { unit, companion }, Choice::Accompany(goes)) => {
                self.escort(state, unit, goes.then_some(companion), facts)
            }
            (&(Phase::FollowUp { .. } | Phase::Retire { .. }), Choice::Done) => self.proceed(state, facts),
            (&Phase::FollowUp { unit }, _) => self.act(state, unit, choice, facts),
            (&(Phase::Foe { unit } | Phase::Outflank { unit }), Choice::Attack(target)) => {
                self.close_with(state, unit, target, facts)
            }
            (&Phase::Fight(_), Choice::Respond(response)) => {
                self.step_fight(state, facts, |combat, blows| self.rules.choose(combat, response, blows));
            }
            (&Phase::Retreat { unit, from, until_clear }, Choice::Area(to)) => {
                self.fall_back(state, unit, [from, to], until_clear, facts);
                self.proceed(state, facts);
            }
            (&Phase::Retire { unit, .. }, Choice::Area(to)) => {
                self.shift(state, unit, to, Motion::Retires, facts);
                self.proceed(state, facts);
            }
            (&Phase::Advance { unit, to }, Choice::Advance(advances)) => {
                if advances {
                    self.shift(state, unit, to, Motion::Advances, facts);
                }
                self.proceed(state, facts);
            }
            (&Phase::Supply, _) => self.answer_supply(state, choice, facts),
            (&Phase::Ground, Choice::Holding(holding)) => self.judge_ground(state, holding, facts),
            (&Phase::Withdrawal { side, attacker_withdraws }, Choice::Withdraw(withdraws)) => {
                self.answer_withdrawal(state, side, attacker_withdraws, withdraws, facts);
            }
            (&Phase::Sector { side }, Choice::Sector(sector)) => {
                state.active = side;
                self.begin_round(state, sector, facts);
            }
            (&Phase::Replace { to, .. }, Choice::Unit(unit)) => {
                self.put(state, unit, to, Motion::ComesUp, facts);
                self.proceed(state, facts);
            }
            _ => {}
        }
    }

    fn throw(&self, state: &mut BattleState, face: Face, facts: &mut impl Sink<Fact>) {
        match state.phase {
            Phase::Initiative { side } => self.throw_initiative(state, side, face, facts),
            Phase::Draw { side } => self.draw(state, side, face, facts),
            Phase::Trial { side, trial } => self.settle_trial(state, side, trial, face, facts),
            Phase::Morale { unit, test, enemy } => self.throw_morale(state, (unit, enemy), test, face, facts),
            Phase::OwnThrow(die) => {
                facts.note(Fact::Threw { die, face });
                state.phase = Phase::Pick;
            }
            Phase::Fight(_) => self.step_fight(state, facts, |combat, blows| self.rules.throw(combat, face, blows)),
            _ => {}
        }
    }
}
