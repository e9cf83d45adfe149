//! A rule set: mechanisms and their numbers, checked once and never again.

mod attack;
mod check;
mod file;
mod troops;
mod words;

pub use attack::{Attack, HitRule, Modifier, ToHit};
pub use file::{ArmyLimits, GeneralRisk, GroundRules, Note, Ours, RuleFile, Situation, TurnRule, VictoryRule};
pub use troops::{Arm, Grade, Points, Strength, TypeId, UnitType};
pub use words::{Senses, Vocabulary, Word, Words};

use crate::board::BoardId;
use crate::text::slug;

#[derive(Clone, Debug)]
pub struct RuleSet {
    pub name: String,
    pub subtitle: String,
    pub credit: String,
    pub army: ArmyLimits,
    pub types: Vec<UnitType>,
    /// Never empty; the first is the usual one.
    pub qualities: Vec<Grade>,
    pub traits: Vec<Grade>,
    pub situations: Vec<(Word, Situation)>,
    pub vocabulary: Vocabulary,
    pub senses: Senses,
    pub turn: TurnRule,
    pub ground: GroundRules,
    pub fire: Option<ToHit>,
    pub melee: ToHit,
    pub hits: HitRule,
    pub generals: Option<GeneralRisk>,
    pub victory: VictoryRule,
    pub notes: Vec<Note>,
    type_words: Vec<Words>,
}

impl RuleSet {
    pub fn unit_type(&self, id: TypeId) -> &UnitType {
        &self.types[usize::from(id.0)]
    }

    /// The words that every unit of a type carries: its id and its classes.
    pub fn type_words(&self, id: TypeId) -> Words {
        self.type_words[usize::from(id.0)]
    }

    /// The type with this id, name or other name, singular or plural.
    pub fn find_type(&self, name: &str) -> Option<TypeId> {
        let wanted = slug(name);
        let by_id = self.types.iter().position(|kind| kind.id == wanted);
        by_id.or_else(|| self.types.iter().position(|kind| kind.answers_to(&wanted))).map(|index| TypeId(index as u8))
    }

    /// The type that best stands for a unit raised under other rules. A general has none where there are no generals.
    pub fn nearest_type(&self, id: &str, arm: Arm) -> Option<TypeId> {
        let first_of = |wanted: &dyn Fn(Arm) -> bool| self.types.iter().position(|kind| wanted(kind.arm));
        let alike = arm.likeness().iter().find_map(|&like| first_of(&|other| other == like));
        let any_troops = || first_of(&|other| arm != Arm::General && other != Arm::General);
        self.find_type(id).or_else(|| alike.or_else(any_troops).map(|index| TypeId(index as u8)))
    }

    pub fn find_quality(&self, name: &str) -> Option<&Grade> {
        self.qualities.iter().find(|quality| quality.answers_to(name))
    }

    pub fn find_trait(&self, name: &str) -> Option<&Grade> {
        self.traits.iter().find(|grade| grade.answers_to(name))
    }

    pub fn usual_quality(&self) -> &Grade {
        &self.qualities[0]
    }

    pub fn attack(&self, attack: Attack) -> Option<&ToHit> {
        match attack {
            Attack::Fire => self.fire.as_ref(),
            Attack::Melee => Some(&self.melee),
        }
    }

    /// The board that the rules are written for.
    pub fn board(&self) -> BoardId {
        match self.turn {
            TurnRule::ActivationDice { board, .. } => board,
            TurnRule::Sectors { sectors, .. } => BoardId::sectors(sectors),
        }
    }

    /// Whether units move over terrain, so that a battle needs a map.
    pub fn uses_ground(&self) -> bool {
        matches!(self.turn, TurnRule::ActivationDice { .. })
    }
}
