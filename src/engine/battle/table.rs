//! A game on a real table: the player's ticks and answers take the place of the board.

use super::phase::Trial;
use super::{Battle, BattleState, Choice, Fight, Period, Phase, UnitIx, Venue};
use crate::engine::combat::{Combat, Fighter, Morale, range_words};
use crate::engine::dice::Die;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Word, Words};

/// Something that the player can say of one unit in a combat or a test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick<'a> {
    pub word: Word,
    pub id: &'a str,
    pub name: &'a str,
    pub on: bool,
}

impl Battle {
    /// The situations that would make a difference to the combat or the test that is waiting, for one of its units.
    /// A unit that tests counts as the attacker.
    pub fn ticks(&self, state: &BattleState, role: Role) -> Vec<Tick<'_>> {
        let rules = &self.rules;
        let (unit, fighter) = match state.phase {
            Phase::Fight(fight) => (fight.units[role], fight.combat.fighters[role]),
            Phase::Morale { unit, test, .. } if role == Role::Attacker => (unit, test.fighter),
            _ => return Vec::new(),
        };
        let with = |words: Words| match (state.phase, Morale::of(rules)) {
            (Phase::Fight(Fight { mut combat, .. }), _) => {
                combat.fighters[role].words = words;
                let combat = Combat::new(rules, combat.attack, combat.fighters);
                let decisive = rules.attack(combat.attack).opposed().map_or(Words::NONE, |method| {
                    method.results.iter().fold(method.unharmed, |all, row| all | row.loser | row.winner)
                });
                let throw = |by| (combat.score(rules, by), combat.has_opening_volley(rules, by), words & decisive);
                Role::BOTH.map(|by| combat.strikes(rules, by).then(|| throw(by)))
            }
            (Phase::Morale { mut test, .. }, Some(morale)) => {
                test.fighter.words = words;
                [Some((morale.score(&test), false, Words::NONE)), None]
            }
            _ => [None, None],
        };
        let is_for_general = matches!(state.phase, Phase::Fight(_))
            && (rules.generals.is_some() || rules.melee.to_hit().is_some_and(|method| method.general_rerolls));
        let weather = rules.weather.iter().fold(Words::NONE, |all, one| all | rules.vocabulary.flag(&one.id));
        let matters = |flag: Words| match flag {
            _ if flag.has_any(weather | rules.senses.cut_off | rules.senses.half_strength) => false,
            _ if flag == rules.senses.general && self.general_near(state, unit).is_none() => false,
            _ => {
                flag == rules.senses.general && is_for_general
                    || with(fighter.words | flag) != with(fighter.words.without(flag))
            }
        };
        let offered =
            rules.situations.iter().filter(|(_, situation)| role == Role::Attacker || !situation.attacker_only);
        offered
            .filter(|(word, _)| matters((*word).into()))
            .map(|(word, situation)| Tick {
                word: *word,
                id: &situation.id,
                name: &situation.name,
                on: fighter.words.has_any(*word),
            })
            .collect()
    }

    /// What was ticked for engaged units, and what a weapon's only possible range implies.
    pub(super) fn with_usual_ticks(
        &self,
        state: &BattleState,
        units: Pair<UnitIx>,
        mut fighters: Pair<Fighter>,
    ) -> Pair<Fighter> {
        let senses = &self.rules.senses;
        for role in Role::BOTH {
            let barred = self.attacker_only_words().when(role == Role::Defender)
                | senses.general.when(self.general_near(state, units[role]).is_none());
            fighters[role].words |= state[units[role]].ticks.without(barred).when(state.is_engaged(units[role]));
        }
        if fighters.attacker.reach() == 1 {
            fighters.attacker.words |= range_words(&self.rules, &fighters, 1);
        }
        fighters
    }

    /// Engaged units cannot move, so what was ticked for them still holds next round. A charge is over by then.
    pub(super) fn remember_ticks(&self, state: &mut BattleState, fight: &Fight) {
        let senses = &self.rules.senses;
        let passing = senses.charging
            | senses.first_round
            | senses.run_up
            | senses.shaken
            | senses.supported.when(!self.rules.has_grid());
        for role in Role::BOTH {
            let unit = fight.units[role];
            let ticked = fight.combat.fighters[role].words.without(self.troop(unit).fighter.words | passing);
            let kept = (state[unit].ticks & self.attacker_only_words()).when(role == Role::Defender);
            state[unit].ticks = ticked | kept;
        }
        for unit in self.engagement.all() {
            state[unit].ticks = state[unit].ticks.when(state.is_engaged(unit));
        }
    }

    fn attacker_only_words(&self) -> Words {
        let only = self.rules.situations.iter().filter(|(_, situation)| situation.attacker_only);
        only.fold(Words::NONE, |all, (word, _)| all | Words::from(*word))
    }

    /// The throws that a move on the table may call for, or under the player's own rules any die.
    pub(super) fn table_throws(&self, state: &BattleState, choices: &mut Vec<Choice>) {
        if self.venue == Venue::Table && self.rules.is_stand_in {
            choices.extend([4, 6, 8, 10, 12, 20].map(|faces| Choice::Throw(Die(faces))));
        } else if self.venue == Venue::Table && matches!(state.period, Period::Action | Period::Movement) {
            let trials = [Trial::Orders(None), Trial::Going(None), Trial::Spot(None)];
            choices.extend(
                trials
                    .into_iter()
                    .filter(|&trial| self.trial_need(trial).is_some())
                    .map(|trial| Choice::Try(state.active, trial)),
            );
        }
    }

    pub(super) fn ground_answers(&self, choices: &mut Vec<Choice>) {
        let all = [(false, false), (true, false), (false, true), (true, true)]
            .map(|(attacker, defender)| Pair::new(attacker, defender));
        let is_possible =
            |holding: &Pair<bool>| Role::BOTH.iter().all(|&side| !holding[side] || self.objective(side).is_some());
        choices.extend(all.into_iter().filter(is_possible).map(Choice::Holding));
    }
}
