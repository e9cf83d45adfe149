//! One combat between two units, or one unit's test of morale.
//! It never sees a board: the situation arrives as words on each fighter.

mod asking;
mod description;
mod fighter;
mod hits;
mod lone;
mod morale;
mod opposed;
mod prospects;
mod score;
mod scoring;
mod to_hit;

use serde::{Deserialize, Serialize};

pub use description::{described, described_test};
pub use fighter::{Fighter, range_words};
pub use lone::{morale_odds, odds, with_dice};
pub use morale::{Morale, MoraleTest, Nerve, Tested};
pub use score::Score;

use crate::engine::dice::Face;
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Attack, Method, Retreat, RuleSet, Strength, Words};

/// What a combat did to one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CombatEffect {
    pub lost: Strength,
    pub retreats: bool,
    pub removed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub general_killed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub jammed: bool,
}

impl CombatEffect {
    /// Whether the unit is no longer where it stood.
    pub fn gone(self) -> bool {
        self.retreats || self.removed
    }
}

/// An owner's answer to a hit that leaves a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Response {
    Retreat,
    Stand,
}

/// One thing that happened in a combat. The role is the unit's role in that combat.
#[derive(Clone, Debug, PartialEq)]
pub enum Blow {
    Strike { by: Role, face: Face, score: Score, volley: Volley },
    Jams { by: Role },
    Total { by: Role, face: Face, score: Score },
    Compared { totals: Pair<i16> },
    ThrowOff { faces: Pair<Face> },
    Settle { on: Role, face: Face, loses_up_to: u8 },
    Save { on: Role, face: Face, needs: u8 },
    Stands { on: Role, had_no_way_back: bool },
    Loses { on: Role, lost: Strength, left: Strength },
    Retreats { on: Role },
    GeneralRisked { on: Role, faces: Vec<Face>, killed: bool },
}

/// What a combat is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum CombatStage {
    Strike {
        by: Role,
        dice_left: u8,
        volley: Volley,
    },
    /// An opposed throw. `earlier` is the attacker's total, once it is known.
    Total {
        by: Role,
        earlier: i16,
    },
    ThrowOff {
        earlier: Option<Face>,
    },
    Settle {
        on: Role,
    },
    Save {
        on: Role,
    },
    Respond {
        on: Role,
        price: Strength,
    },
    RiskGeneral {
        on: Role,
        faces: [Option<Face>; 3],
    },
    Over,
}

#[derive(Clone, Copy, Debug)]
enum CombatTask {
    Strike(Role),
    Compare,
    Suffer(Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Combat {
    pub attack: Attack,
    /// As they were when it began.
    pub fighters: Pair<Fighter>,
    pub effects: Pair<CombatEffect>,
    pub stage: CombatStage,
    pub hits: Pair<u8>,
    pub harms: Pair<Harm>,
    /// Counted only where they matter, so that equal positions stay equal states.
    pub misses: u8,
    pub ones: u8,
    pub task: u8,
    pub begun: bool,
}

impl Combat {
    pub fn new(rules: &RuleSet, attack: Attack, fighters: Pair<Fighter>) -> Self {
        let mut combat = Self::supposed(attack, fighters);
        combat.begin(rules);
        combat
    }

    /// Has one that was only supposed ask for its first die.
    pub fn begin(&mut self, rules: &RuleSet) {
        self.go_on(rules, &mut crate::engine::game::Unrecorded);
    }

    /// One that is only to be weighed, and not fought.
    pub fn supposed(attack: Attack, fighters: Pair<Fighter>) -> Self {
        let (effects, hits, harms) = Default::default();
        Self {
            attack,
            fighters,
            effects,
            stage: CombatStage::Over,
            hits,
            harms,
            misses: 0,
            ones: 0,
            task: 0,
            begun: false,
        }
    }

    /// Whether a die has been thrown, after which the situation cannot be changed.
    pub fn has_begun(&self) -> bool {
        self.begun
    }

    /// Whether this unit throws at all, if it lives to.
    #[inline(always)]
    pub fn strikes(&self, rules: &RuleSet, role: Role) -> bool {
        // Only an unanswered blow is a list of two.
        !matches!(self.tasks(rules), [CombatTask::Strike(by), _] if *by != role)
    }

    /// Whether this unit's hits take effect before the other can answer.
    pub fn strikes_first(&self, rules: &RuleSet, role: Role) -> bool {
        matches!(self.tasks(rules), [CombatTask::Strike(by), CombatTask::Suffer(_), ..] if *by == role)
    }

    /// Who strikes and who suffers, in order.
    #[inline(always)]
    fn tasks(&self, rules: &RuleSet) -> &'static [CombatTask] {
        use CombatTask::{Compare, Strike, Suffer};
        use Role::{Attacker as A, Defender as D};
        let Method::ToHit(method) = &rules.attack(self.attack).method else { return &[Compare, Suffer(D), Suffer(A)] };
        if method.one_sided || self.attack == Attack::Fire {
            return &[Strike(A), Suffer(D)];
        }
        let Pair { attacker, defender } = &self.fighters;
        let has = |words: Words| [attacker.words.has_any(words), defender.words.has_any(words)];
        match (has(method.unanswered), has(method.strikes_first)) {
            ([true, false], _) => &[Strike(A), Suffer(D)],
            ([false, true], _) => &[Strike(D), Suffer(A)],
            (_, [true, false]) => &[Strike(A), Suffer(D), Strike(D), Suffer(A)],
            (_, [false, true]) => &[Strike(D), Suffer(A), Strike(A), Suffer(D)],
            _ => &[Strike(A), Strike(D), Suffer(D), Suffer(A)],
        }
    }

    fn next_task(&mut self, rules: &RuleSet, facts: &mut impl Sink<Blow>) {
        self.task += 1;
        self.go_on(rules, facts);
    }

    /// Runs on to the next thing that must be asked.
    fn go_on(&mut self, rules: &RuleSet, facts: &mut impl Sink<Blow>) {
        let tasks = self.tasks(rules);
        while let Some(&task) = tasks.get(usize::from(self.task)) {
            let stage = match task {
                CombatTask::Strike(_) if self.effects.attacker.gone() || self.effects.defender.gone() => None,
                CombatTask::Strike(by) => self.first_volley(rules, by),
                CombatTask::Compare => Some(CombatStage::Total { by: Role::Attacker, earlier: 0 }),
                CombatTask::Suffer(on) if self.is_unscathed(on) => None,
                CombatTask::Suffer(on) => self.suffer(rules, on, facts),
            };
            if let Some(stage) = stage {
                self.stage = stage;
                return;
            }
            self.task += 1;
        }
        self.stage = CombatStage::Over;
    }
}

/// What is about to befall a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Harm {
    pub lose: Strength,
    pub retreat: Retreat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Volley {
    /// Thrown weapons, before the first round.
    Opening,
    Main,
    /// Misses that a general lets it throw again.
    Again,
}
