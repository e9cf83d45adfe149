//! A game on a real table: the player's ticks and answers take the place of the board.

use super::{Battle, BattleState, Choice, Fight, UnitIx};
use crate::combat::Combat;
use crate::game::{Pair, Role};
use crate::rules::{Word, Words};

/// Something that the player can say of one unit in a combat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick<'a> {
    pub word: Word,
    pub id: &'a str,
    pub name: &'a str,
    pub on: bool,
}

impl Battle {
    /// The situations that would make a difference to this combat, for one of its units.
    pub fn ticks(&self, state: &BattleState, fight: &Fight, role: Role) -> Vec<Tick<'_>> {
        let rules = &self.rules;
        let words = fight.combat.fighters[role].words;
        let with = |words: Words| {
            let mut fighters = fight.combat.fighters;
            fighters[role].words = words;
            let combat = Combat::new(rules, fight.combat.attack, fighters);
            Role::BOTH.map(|by| combat.strikes(rules, by).then(|| combat.score(rules, by)))
        };
        let matters = |word: Word| match Words::from(word) {
            flag if flag == rules.senses.general => self.general_with(state, fight.units[role]).is_some(),
            flag => with(words | flag) != with(words.without(flag)),
        };
        let offered =
            rules.situations.iter().filter(|(_, situation)| role == Role::Attacker || !situation.attacker_only);
        offered
            .filter(|(word, _)| matters(*word))
            .map(|(word, situation)| Tick {
                word: *word,
                id: &situation.id,
                name: &situation.name,
                on: words.has_any(*word),
            })
            .collect()
    }

    pub(super) fn remembered_ticks(&self, state: &BattleState, unit: UnitIx, role: Role) -> Words {
        let barred = self.attacker_only_words().when(role == Role::Defender)
            | self.rules.senses.general.when(self.general_with(state, unit).is_none());
        state[unit].ticks.without(barred).when(state.is_engaged(unit))
    }

    /// Engaged units cannot move, so what was ticked for them still holds next round.
    pub(super) fn remember_ticks(&self, state: &mut BattleState, fight: Fight) {
        for role in Role::BOTH {
            let unit = fight.units[role];
            let ticked = fight.combat.fighters[role].words.without(self.troop(unit).words);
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

    pub(super) fn ground_answers(&self) -> [Choice; 4] {
        [(false, false), (true, false), (false, true), (true, true)]
            .map(|(attacker, defender)| Choice::Holding(Pair::new(attacker, defender)))
    }
}
