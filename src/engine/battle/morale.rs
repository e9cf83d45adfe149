//! When a battle calls for a test of morale, and what it does with the result.

use super::task::{BattleTask, MoraleCall};
use super::{Battle, BattleState, Fact, Fight, News, Phase, Remains, UnitIx};
use crate::engine::board::Area;
use crate::engine::combat::{Morale, MoraleTest, Nerve, Tested};
use crate::engine::dice::Face;
use crate::engine::game::{Game, Role, Sink};
use crate::engine::rules::{Attack, Occasion, Strength};

struct Reports<'a, S>(UnitIx, &'a mut S);

impl<S: Sink<Fact>> Sink<Tested> for Reports<'_, S> {
    fn note(&mut self, tested: Tested) {
        self.1.note(Fact::Morale { unit: self.0, tested });
    }
}

impl Battle {
    pub(super) fn call_tests_after(&self, state: &mut BattleState, fight: &Fight) {
        let Some(combat) = self.rules.morale.as_ref().map(|_| &fight.combat) else { return };
        let test = |role: Role| {
            let lost = combat.effects[role].lost;
            let dealt = combat.effects[role.other()].lost;
            let excess = lost - combat.fighters[role].strength;
            let occasions = [
                (Occasion::LastPoint, !lost.is_none() && combat.strength_left(role) == Strength::ONE),
                (Occasion::LostMelee, combat.attack == Attack::Melee && lost > dealt),
                (Occasion::Overwhelmed, combat.attack == Attack::Fire && !excess.is_none()),
                (Occasion::Shot, combat.attack == Attack::Fire && !lost.is_none() && !state.period.is_simultaneous()),
            ];
            let (occasion, _) =
                occasions.into_iter().find(|&(occasion, is_so)| is_so && self.rules.tests_on(occasion))?;
            let lost_by = if occasion == Occasion::LostMelee { (lost.0 / dealt.0.max(1)).min(9) as u8 } else { 0 };
            Some(BattleTask::Morale(MoraleCall {
                lost_by,
                excess,
                ..MoraleCall::new(fight.units[role], occasion, Some(fight.units[role.other()]))
            }))
        };
        let tests = [Role::Defender, Role::Attacker].map(test);
        state.plan(tests.into_iter().flatten());
    }

    /// Calls a test for each unit that these rules test on this occasion and that `is_due` picks.
    pub(super) fn call_tests(
        &self,
        state: &mut BattleState,
        occasion: Occasion,
        is_due: impl Fn(&BattleState, UnitIx) -> bool,
    ) {
        if self.rules.tests_on(occasion) {
            let due: Vec<UnitIx> =
                self.all_real().filter(|&unit| self.troop(unit).is_soldier && is_due(state, unit)).collect();
            state.plan(due.into_iter().map(|unit| BattleTask::Morale(MoraleCall::new(unit, occasion, None))));
        }
    }

    pub(super) fn call_test(&self, state: &mut BattleState, summons: MoraleCall) -> Option<Phase> {
        let MoraleCall { unit, occasion, .. } = summons;
        let is_in_reserve = state[unit].at.is_some_and(|area| !self.board.is_field(area));
        let is_busy = matches!(occasion, Occasion::Charged | Occasion::Pursuit) && state.is_engaged(unit);
        if !self.is_present(state, unit) || !self.troop(unit).is_soldier || is_in_reserve || is_busy {
            return None;
        }
        let mut test = MoraleTest::new(self.fighter(state, unit, state[unit].at), occasion);
        test.lost_by = summons.lost_by;
        test.excess = summons.excess;
        Some(Phase::Morale { unit, test, enemy: summons.enemy.and_then(|enemy| state[enemy].at) })
    }

    pub(super) fn throw_morale(
        &self,
        state: &mut BattleState,
        (unit, enemy): (UnitIx, Option<Area>),
        mut test: MoraleTest,
        face: Face,
        facts: &mut impl Sink<Fact>,
    ) {
        let Some(morale) = Morale::of(&self.rules) else { return };
        morale.throw(&mut test, face, &mut Reports(unit, facts));
        let Some(nerve) = morale.result(&test) else { return state.phase = Phase::Morale { unit, test, enemy } };
        let has_fled = matches!(nerve, Nerve::Retreat | Nerve::Rout);
        match test.occasion {
            Occasion::Charging if nerve != Nerve::Steady => self.call_off_charge(state),
            Occasion::Charged if has_fled => self.call_off_charge(state),
            Occasion::LostMelee if has_fled && self.rules.tests_on(Occasion::Pursuit) => {
                let winners: Vec<UnitIx> = state.foes(unit).collect();
                state.plan(
                    winners
                        .into_iter()
                        .map(|winner| BattleTask::Morale(MoraleCall::new(winner, Occasion::Pursuit, None))),
                );
            }
            Occasion::LostMelee if !has_fled && !self.rules.has_board() => {
                state[unit].was_pushed_back = true;
                facts.note(Fact::News { unit, news: News::PushedBack });
            }
            _ => {}
        }
        let can_be_shaken = morale.0.shaken.is_some() && test.occasion != Occasion::Pursuit;
        let remains = match nerve {
            Nerve::Rout => Remains::left(Strength::NONE),
            _ if can_be_shaken => Remains { is_shaken: nerve != Nerve::Steady, ..state[unit].remains },
            _ => state[unit].remains,
        };
        if remains != state[unit].remains {
            self.reduce(state, unit, remains, facts);
        }
        if matches!(nerve, Nerve::Retreat | Nerve::Pursues) && !self.rules.has_board() {
            state[unit].idle_until = state.turn + 1;
        }
        if nerve == Nerve::Retreat {
            state.plan([BattleTask::Retreat { unit, from: enemy, until_clear: false }]);
        }
        self.proceed(state, facts);
    }
}
