//! A battle, blow by blow.

use super::{combat_steps, verdict_sentence};
use crate::battle::{Engagement, Fact, Motion, Remains, UnitIx};
use crate::board::{Area, Board, Terrain};
use crate::dice::Face;
use crate::game::{Pair, Role};
use crate::rules::{Attack, RuleSet};
use crate::text::spelt;

/// The kind of a passage, for its picture in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Turn,
    Die(Face),
    Move,
    Fight,
    Flag,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub side: Option<Role>,
    pub mark: Mark,
    pub headline: String,
    pub details: Vec<String>,
    /// How many of the battle's facts have been told by the end of it.
    pub facts_told: usize,
}

/// A unit's name, with its side's in front if the enemy has a unit of the same name.
pub fn unit_name(engagement: &Engagement, unit: UnitIx) -> String {
    let (name, side) = (&engagement.unit(unit).name, engagement.side_of(unit));
    match engagement.forces[side.other()].units.iter().any(|enemy| enemy.name == *name) {
        true => format!("{}’s {name}", engagement.forces[side].banner.name),
        false => name.clone(),
    }
}

pub fn battle_log(engagement: &Engagement, rules: &RuleSet, facts: &[Fact]) -> Vec<Passage> {
    let teller = Teller { engagement, rules, board: engagement.ground.board.board() };
    let mut passages: Vec<Passage> = Vec::new();
    for (index, fact) in facts.iter().enumerate() {
        match teller.tell(fact, &facts[index + 1..]) {
            Some(passage) => passages.push(Passage { facts_told: index + 1, ..passage }),
            None => passages.last_mut().into_iter().for_each(|last| last.facts_told = index + 1),
        }
    }
    passages
}

struct Teller<'a> {
    engagement: &'a Engagement,
    rules: &'a RuleSet,
    board: Board,
}

impl Teller<'_> {
    /// `None` for a fact that an earlier passage has told.
    fn tell(&self, fact: &Fact, following: &[Fact]) -> Option<Passage> {
        let side_name = |side: Role| &self.engagement.forces[side].banner.name;
        let side_of = |unit| Some(self.engagement.side_of(unit));
        let (side, mark, headline) = match *fact {
            Fact::SetUp => (None, Mark::Turn, "Deployment".to_owned()),
            Fact::Turn(turn) => (None, Mark::Turn, format!("Turn {turn}")),
            Fact::Initiative(faces) => {
                let [attacker, defender] = Role::BOTH.map(|side| format!("{} threw {}", side_name(side), faces[side]));
                (None, Mark::Die(faces.attacker.max(faces.defender)), format!("{attacker} and {defender}."))
            }
            Fact::Part { side, activations } => {
                (Some(side), Mark::Flag, format!("{} could activate {}.", side_name(side), spelt(activations, "unit")))
            }
            Fact::Moved { unit, to, how } => (side_of(unit), Mark::Move, self.movement(unit, to, how)),
            Fact::Fight { attack, units, was_engaged } => {
                return Some(self.fight(attack, units, was_engaged, following));
            }
            Fact::Reduced { unit, remains } if remains.fate.is_some() => {
                (side_of(unit), Mark::Flag, self.left(unit, remains))
            }
            Fact::Corrected { unit, remains } => {
                (side_of(unit), Mark::Flag, format!("By hand: {}", self.left(unit, remains)))
            }
            Fact::Ended(verdict) => (verdict.result.winner(), Mark::Flag, verdict_sentence(self.engagement, verdict)),
            Fact::Blow(_) | Fact::Reduced { .. } => return None,
        };
        Some(Passage { side, mark, headline, details: Vec::new(), facts_told: 0 })
    }

    fn fight(&self, attack: Attack, units: Pair<UnitIx>, was_engaged: bool, following: &[Fact]) -> Passage {
        let names = Pair::each(|role| unit_name(self.engagement, units[role]));
        let verb = match (attack, was_engaged) {
            (Attack::Fire, _) => "fired on",
            (Attack::Melee, true) => "fought on against",
            (Attack::Melee, false) if self.rules.uses_ground() => "attacked",
            (Attack::Melee, false) => "met",
        };
        let blows = following.iter().map_while(|fact| if let Fact::Blow(blow) = fact { Some(blow) } else { None });
        Passage {
            side: Some(self.engagement.side_of(units.attacker)),
            mark: Mark::Fight,
            headline: format!("{} {verb} {}.", names.attacker, names.defender),
            details: combat_steps(self.rules, attack, &names, blows),
            facts_told: 0,
        }
    }

    fn movement(&self, unit: UnitIx, to: Area, how: Motion) -> String {
        let verb = match how {
            Motion::Deploys => "deployed in",
            Motion::Moves => "moved to",
            Motion::Accompanies => "rode with them to",
            Motion::Retreats => "fell back to",
            Motion::Advances => "advanced into",
            Motion::ComesUp => "came up into",
            Motion::IsPlaced => "moved by hand to",
        };
        let name = self.engagement.area_name(&self.board, to);
        let place = match self.engagement.ground.terrain(to) {
            Terrain::Open => name,
            _ if self.engagement.ground.town == Some(to) => "the town".to_owned(),
            terrain => format!("{name} ({})", terrain.name()),
        };
        format!("{} {verb} {place}.", unit_name(self.engagement, unit))
    }

    fn left(&self, unit: UnitIx, remains: Remains) -> String {
        let name = unit_name(self.engagement, unit);
        match remains.fate {
            Some(fate) => format!("{name} was {}.", fate.name()),
            None if self.engagement.unit(unit).is_general() => format!("{name} was unhurt."),
            None if remains.strength.is_none() => format!("{name} had been destroyed."),
            None => format!("{name} had {} SP left.", remains.strength),
        }
    }
}
