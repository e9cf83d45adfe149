//! A battle in progress, and how it looks to those who are playing it.

use std::sync::Arc;

use crate::engine::battle::{Battle, BattleState, Guise, Phase, Remains, UnitIx, Veil};
use crate::engine::campaign::BattleNumber;
use crate::engine::campaign::FightMode;
use crate::engine::game::{Game, Need, Pair, Role};
use crate::engine::rules::RuleSet;

/// Who plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    #[default]
    Person,
    Random,
    /// At its usual level, `quick`.
    Computer,
    Strong,
}

impl Seat {
    pub const ALL: [Seat; 4] = [Seat::Person, Seat::Random, Seat::Computer, Seat::Strong];

    pub fn is_computer(self) -> bool {
        self != Seat::Person
    }
}

#[derive(Clone)]
pub struct Fighting {
    pub battle: Arc<Battle>,
    pub state: BattleState,
    pub mode: FightMode,
    pub seats: Pair<Seat>,
    pub form: Option<ResultForm>,
}

/// A result being entered, unit by unit.
#[derive(Clone)]
pub struct ResultForm {
    pub remains: Vec<Remains>,
    /// The unit to ask about next; past the last, the result.
    pub next: UnitIx,
    pub score: Option<Pair<u16>>,
    pub remark: crate::engine::battle::Remark,
}

impl Fighting {
    /// The side through whose eyes the battle is shown: the one person's, or between two the one who is asked.
    pub fn viewer(&self) -> Option<Role> {
        match (self.seats.attacker.is_computer(), self.seats.defender.is_computer(), self.battle.need(&self.state)) {
            (_, _, Need::Nothing) | (true, true, _) => None,
            (false, true, _) => Some(Role::Attacker),
            (true, false, _) => Some(Role::Defender),
            // A die can be thrown without looking, and the view should not flip for it in the middle of a move.
            (_, _, Need::Throw(..)) => Some(self.state.active),
            (_, _, Need::Choice(side)) => Some(side),
        }
    }

    pub fn has_secrets(&self) -> bool {
        self.battle.engagement.all().any(|unit| self.battle.guise(&self.state, unit).is_some())
    }

    /// All that the viewer may know of a counter, if that is not everything.
    pub fn guise(&self, unit: UnitIx) -> Option<Guise> {
        self.battle.guise(&self.state, unit).filter(|_| self.viewer() == Some(self.battle.troop(unit).side.other()))
    }

    /// What is special about a unit just now, in a word or two each.
    pub fn conditions(&self, unit: UnitIx) -> Vec<String> {
        let battle = &self.battle;
        let state = &self.state;
        let own = &self.state[unit];
        let is_idle = own.idle_until >= state.turn && own.idle_until > 0;
        let is_cut_off = battle.is_cut_off(state, unit);
        let words = [
            (own.is_awaited, "yet to arrive"),
            (own.remains.is_shaken, "shaken"),
            (is_idle, if battle.rules.has_grid() { "jammed" } else { "out of line" }),
            (is_cut_off, "cut off"),
            (!is_cut_off && own.unsupplied > 0 || state.phase == Phase::Supply && own.called, "no supply"),
            (own.veil == Veil::Hidden, "hidden"),
        ];
        let words = words.into_iter().filter(|word| word.0).map(|word| word.1.to_owned());
        let all = words.chain(own.ammunition.map(|rounds| crate::engine::text::counted(rounds, "shot")));
        all.filter(|_| battle.is_present(state, unit) && self.guise(unit).is_none()).collect()
    }
}

/// What is kept of a battle while another is in hand.
#[derive(Clone)]
pub struct SetAside {
    pub number: BattleNumber,
    /// In a book each battle has its own. They are here with their text.
    pub rules: Option<(Arc<str>, Arc<RuleSet>)>,
    pub seats: Vec<Seat>,
    /// If it had begun.
    pub fighting: Option<Fighting>,
}
