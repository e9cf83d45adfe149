//! What the rules need to know of each unit, worked out once.

use super::{Battle, UnitIx};
use crate::engine::army::Unit;
use crate::engine::board::BoardLayout;
use crate::engine::combat::Fighter;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::rules::{Arm, Stat, TypeId};

#[derive(Clone, Copy, Debug)]
pub struct Troop {
    pub side: Role,
    pub is_general: bool,
    pub is_blank: bool,
    /// It stands on the board and holds ground: it is no general and no aircraft.
    pub is_soldier: bool,
    /// Its formation's place in [`Battle::formations`].
    pub formation: u16,
    pub fighter: Fighter,
    pub pace: u8,
    /// It is artillery among half-hexes, which fills one and cannot cross an upright edge.
    pub(super) is_unwieldy: bool,
    /// It is of a type that its side's objective can be held by.
    pub(super) suits_objective: bool,
    pub(super) combat_rating: Option<u8>,
}

impl Battle {
    /// In no formation.
    pub(super) fn troop_of(&self, unit: &Unit, kind: TypeId, side: Role) -> Troop {
        let (rules, own) = (&self.rules, self.rules.unit_type(kind));
        let by = self.engagement.terms.sides[side].objective.as_ref().and_then(|objective| objective.by.as_ref());
        Troop {
            side,
            is_general: unit.is_general(),
            is_blank: false,
            is_soldier: !unit.is_general() && !own.off_board,
            formation: u16::MAX,
            fighter: Fighter::of(unit, kind, rules),
            pace: own.pace,
            is_unwieldy: self.board.id.layout == BoardLayout::HalfHex && own.arm == Arm::Guns,
            suits_objective: by.is_none_or(|id| *id == own.id),
            combat_rating: unit.stat(Stat::Combat, rules),
        }
    }

    pub(super) fn enrol(&mut self) -> Result<()> {
        let (rules, engagement) = (&self.rules, &self.engagement);
        for index in engagement.all() {
            let (unit, side) = (engagement.unit(index), engagement.side_of(index));
            let Some(kind) = rules.find_type(&unit.kind) else {
                refuse!("{} is of a type that {} lacks.", unit.name, rules.name);
            };
            let is_with = |&first: &UnitIx| {
                engagement.side_of(first) == side && engagement.unit(first).formation == unit.formation
            };
            let formation = self.formations.iter().position(is_with).unwrap_or(self.formations.len());
            self.formations.extend((formation == self.formations.len()).then_some(index));
            self.troops.push(Troop { formation: formation as u16, ..self.troop_of(unit, kind, side) });
        }
        match Role::BOTH.into_iter().find(|&side| engagement.side(side).all(|unit| !self.troop(unit).is_soldier)) {
            Some(side) => refuse!("{} has no troops. Give it at least one unit.", engagement.forces[side].name),
            None => Ok(()),
        }
    }
}
