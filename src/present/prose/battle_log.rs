//! A battle, blow by blow.

use super::lots::{drawn, news, tried};
use super::{combat_steps, formation_name, morale_step, occasion_in_words, period_name, unit_name, verdict_sentence};
use crate::engine::battle::{Engagement, Fact, Motion, Remains, Tableau, UnitIx, Veil};
use crate::engine::board::{Area, Board};
use crate::engine::combat::Tested;
use crate::engine::dice::Face;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Attack, RuleSet};
use crate::engine::text::{capitalised, possessive, spelt};

/// The kind of a passage, for its picture in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassageKind {
    Turn,
    Die(Face),
    Move,
    Fight,
    /// A heading within the turn.
    Period,
    Flag,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub side: Option<Role>,
    pub kind: PassageKind,
    pub headline: String,
    pub details: Vec<String>,
    /// How many of the battle's facts have been told by the end of it.
    pub facts_told: usize,
}

/// `viewer` is the side that reads it while the battle lasts; the enemy's veiled counters stay nameless.
pub fn battle_log(engagement: &Engagement, rules: &RuleSet, facts: &[Fact], viewer: Option<Role>) -> Vec<Passage> {
    let tableau = Tableau { veiled_side: viewer.map(Role::other), ..Tableau::opening(engagement) };
    let mut teller = BattleTeller { engagement, rules, board: &engagement.ground.board.board(), tableau };
    let mut passages: Vec<Passage> = Vec::new();
    for (index, fact) in facts.iter().enumerate() {
        let passage = teller.tell(fact, facts[..index].last(), &facts[index + 1..]);
        // A period in which nothing happened is not worth its heading.
        let is_heading =
            passage.as_ref().is_some_and(|passage| matches!(passage.kind, PassageKind::Turn | PassageKind::Period));
        passages.pop_if(|last| is_heading && last.kind == PassageKind::Period);
        passages.extend(passage);
        passages.last_mut().into_iter().for_each(|last| last.facts_told = index + 1);
        teller.tableau.take(engagement, fact);
    }
    passages
}

struct BattleTeller<'a> {
    engagement: &'a Engagement,
    rules: &'a RuleSet,
    board: &'a Board,
    /// As things stood before the fact that is being told.
    tableau: Tableau,
}

impl BattleTeller<'_> {
    /// `None` for a fact that an earlier passage has told, or that is not worth telling.
    fn tell(&self, fact: &Fact, before: Option<&Fact>, following: &[Fact]) -> Option<Passage> {
        let engagement = self.engagement;
        let rules = self.rules;
        let side_name = |side: Role| &engagement.forces[side].banner.name;
        let side_of = |unit| Some(engagement.side_of(unit));
        let name = |unit| unit_name(engagement, unit);
        let (side, kind, headline) = match *fact {
            Fact::SetUp => (None, PassageKind::Turn, "Deployment".to_owned()),
            Fact::LinedUp => (None, PassageKind::Flag, super::estimate_note(rules)?),
            Fact::Turn(turn) => (None, PassageKind::Turn, format!("Turn {turn}")),
            Fact::Period(period) => (None, PassageKind::Period, period_name(period).to_owned()),
            Fact::Formation(first) => (side_of(first), PassageKind::Period, formation_name(engagement, first)),
            Fact::Initiative(faces) => {
                let [attacker, defender] = Role::BOTH.map(|side| format!("{} threw {}", side_name(side), faces[side]));
                (None, PassageKind::Die(faces.attacker.max(faces.defender)), format!("{attacker} and {defender}."))
            }
            Fact::Drew { side, lot } => (Some(side), PassageKind::Flag, drawn(engagement, side, lot)),
            Fact::Part { .. } if matches!(before, Some(Fact::Drew { .. })) => return None,
            Fact::Part { side, .. } if self.tableau.turn == 0 => {
                (Some(side), PassageKind::Flag, format!("{} could move one unit before the battle.", side_name(side)))
            }
            Fact::Part { side, activations: Some(count) } => {
                (Some(side), PassageKind::Flag, format!("{} could activate {}.", side_name(side), spelt(count, "unit")))
            }
            Fact::Part { side, activations: None } => {
                (Some(side), PassageKind::Flag, format!("It was {} move.", possessive(side_name(side))))
            }
            Fact::Moved { unit, to, how } => (side_of(unit), PassageKind::Move, self.movement(unit, to, how)),
            Fact::Faced { unit, facing, is_deliberate: true } => {
                (side_of(unit), PassageKind::Move, format!("{} turned to face {}.", name(unit), facing.name()))
            }
            Fact::Veiled { unit, veil: Veil::Seen } => {
                (side_of(unit), PassageKind::Flag, self.unveiling(unit, following)?)
            }
            Fact::Fight { attack, units, was_engaged } => {
                return Some(self.fight(attack, units, was_engaged, following));
            }
            Fact::Morale { .. } if matches!(before, Some(Fact::Morale { tested: Tested::Die(_), .. })) => return None,
            Fact::Morale { unit, tested } => return Some(self.morale(unit, tested, following)),
            Fact::Tried { side, trial, face, need } => {
                (Some(side), PassageKind::Die(face), tried(engagement, rules, (side, trial), face, need))
            }
            Fact::Threw { die, face } => (None, PassageKind::Die(face), format!("A {die} showed {face}.")),
            Fact::News { unit, news: what } => (side_of(unit), PassageKind::Flag, news(&name(unit), what)),
            Fact::Exhausted(side) => {
                (Some(side), PassageKind::Flag, format!("{} was exhausted, and could attack no more.", side_name(side)))
            }
            Fact::Reduced { unit, remains } if remains.fate.is_some() || matches!(before, Some(Fact::News { .. })) => {
                (side_of(unit), PassageKind::Flag, self.left(unit, remains))
            }
            Fact::Corrected { unit, remains } => {
                (side_of(unit), PassageKind::Flag, format!("By hand: {}", self.left(unit, remains)))
            }
            Fact::Ended(verdict) => (verdict.result.winner(), PassageKind::Flag, verdict_sentence(engagement, verdict)),
            Fact::Blow(_) | Fact::Reduced { .. } | Fact::Faced { .. } | Fact::Veiled { .. } => return None,
        };
        Some(Passage { side, kind, headline: capitalised(&headline), details: Vec::new(), facts_told: 0 })
    }

    fn fight(&self, attack: Attack, units: Pair<UnitIx>, was_engaged: bool, following: &[Fact]) -> Passage {
        let names = Pair::each(|role| unit_name(self.engagement, units[role]));
        let verb = match (attack, was_engaged) {
            (Attack::Fire, _) if !self.rules.is_one_combat => "fired on",
            (Attack::Melee, true) => "fought on against",
            _ if self.rules.has_sectors() => "met",
            _ => "attacked",
        };
        let blows = following.iter().map_while(|fact| if let Fact::Blow(blow) = fact { Some(blow) } else { None });
        Passage {
            side: Some(self.engagement.side_of(units.attacker)),
            kind: PassageKind::Fight,
            headline: format!("{} {verb} {}.", names.attacker, names.defender),
            details: combat_steps(self.rules, attack, &names, blows),
            facts_told: 0,
        }
    }

    fn morale(&self, unit: UnitIx, first: Tested, following: &[Fact]) -> Passage {
        let rest =
            following.iter().map_while(|fact| if let Fact::Morale { tested, .. } = fact { Some(tested) } else { None });
        let name = unit_name(self.engagement, unit);
        let throws = [&first].into_iter().chain(rest);
        let occasion = throws
            .clone()
            .find_map(|tested| if let Tested::Result { test, .. } = tested { Some(test.occasion) } else { None });
        Passage {
            side: Some(self.engagement.side_of(unit)),
            kind: PassageKind::Flag,
            headline: format!(
                "{name} tested {}.",
                occasion.map_or("morale", occasion_in_words).replace("its ", "the ")
            ),
            details: vec![morale_step(self.rules, &name, throws)],
            facts_told: 0,
        }
    }

    /// A unit that gives itself away by moving needs no announcement.
    fn unveiling(&self, unit: UnitIx, following: &[Fact]) -> Option<String> {
        let place = self.place(self.tableau.places.get(unit.index()).copied()??);
        match following.first() {
            _ if self.engagement.is_blank(unit) => Some(format!("The counter in {place} proved to be a blank.")),
            Some(Fact::Moved { unit: mover, .. }) if *mover == unit => None,
            _ => Some(format!("The counter in {place} proved to be {}.", unit_name(self.engagement, unit))),
        }
    }

    fn movement(&self, unit: UnitIx, to: Area, how: Motion) -> String {
        let verb = match how {
            Motion::Deploys => "deployed in",
            Motion::Moves => "moved to",
            Motion::Accompanies => "went with them to",
            Motion::Retreats => "fell back to",
            Motion::Retires => "retired to",
            Motion::Advances => "advanced into",
            Motion::ComesUp => "came up into",
            Motion::Arrives => "came on in",
            Motion::IsPlaced => "moved by hand to",
        };
        match self.tableau.guise(self.engagement, unit) {
            Some(_) => format!("A counter was placed in {}.", self.place(to)),
            None => format!("{} {verb} {}.", unit_name(self.engagement, unit), self.place(to)),
        }
    }

    fn place(&self, area: Area) -> String {
        let ground = &self.engagement.ground;
        let name = self.engagement.area_name(self.board, area);
        match ground.describe(area) {
            _ if ground.town == Some(area) => "the town".to_owned(),
            terrain if terrain == crate::engine::board::Terrain::Open.name() => name,
            terrain => format!("{name} ({terrain})"),
        }
    }

    fn left(&self, unit: UnitIx, remains: Remains) -> String {
        let name = unit_name(self.engagement, unit);
        match remains.fate {
            Some(fate) => format!("{name} was {}.", fate.name()),
            None if remains.is_shaken => {
                format!("{name} stood shaken, with {} left.", self.rules.measure.of(remains.strength))
            }
            None if remains.strength.is_none() && self.engagement.unit(unit).is_general() => {
                format!("{name} was unhurt.")
            }
            None if remains.strength.is_none() => format!("{name} had been destroyed."),
            None => format!("{name} had {} left.", self.rules.measure.of(remains.strength)),
        }
    }
}
