//! A formation and its units.

use std::sync::Arc;

use crate::engine::army::{Fate, Unit};
use crate::engine::campaign::shared::Shared;
use crate::engine::campaign::{FormationId, PlaceId, SideId, Turn, UnitId, Way};
use crate::engine::rules::Strength;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub id: UnitId,
    pub unit: Unit,
    /// A general who has fallen stays on the list, beside the one who took over.
    pub fate: Option<Fate>,
    /// How many lost battles it has ended under strength.
    pub defeats: u8,
    /// Those that the umpire or a rule has awarded.
    pub honours: Vec<String>,
    /// It stays when its formation is mustered afresh.
    pub is_standing: bool,
}

impl Member {
    /// Whether it could take part in a battle.
    pub fn is_fit(&self) -> bool {
        self.fate.is_none() && (self.unit.is_general() || !self.unit.strength.is_none())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormationKind {
    Army,
    /// It never leaves this town.
    Garrison(PlaceId),
    /// It carries armies over the sea. If it has ships, it fights other fleets that have.
    Fleet,
    /// A hare or a hound.
    Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Not yet in the field. It has a turn once its die is thrown.
    Awaited {
        due: Option<Turn>,
    },
    At(PlaceId),
    /// In the field, in a campaign that has no map.
    Afield,
    Destroyed,
    Surrendered,
    /// By the umpire.
    Removed,
    Merged(FormationId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formation {
    pub name: Arc<str>,
    pub side: SideId,
    pub status: Status,
    pub kind: FormationKind,
    pub members: Shared<Vec<Member>>,
    /// The only kind of link that it can take.
    pub keeps_to: Option<Way>,
    /// It has marched this turn, or on this card.
    pub has_marched: bool,
    /// It has set out or retreated in this turn, on whatever card.
    pub has_moved: bool,
    /// It has moved or fought this turn, so it cannot rest.
    pub is_tired: bool,
    /// Less than wholly, only in a side’s copy of the state.
    pub known: Knowledge,
}

impl Formation {
    pub fn new(name: &str, side: SideId, kind: FormationKind, status: Status) -> Self {
        Self {
            name: name.into(),
            side,
            status,
            kind,
            members: Shared::default(),
            keeps_to: None,
            has_marched: false,
            has_moved: false,
            is_tired: false,
            known: Knowledge::Wholly,
        }
    }

    /// Whether it is on the map, or in the field of a campaign with none.
    pub fn is_active(&self) -> bool {
        matches!(self.status, Status::At(_) | Status::Afield)
    }

    /// Its units that are not generals, with their places in its list.
    pub fn troops(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.members.iter().map(|member| &member.unit).enumerate().filter(|(_, unit)| !unit.is_general())
    }

    /// On land.
    pub fn can_fight(&self) -> bool {
        matches!(self.kind, FormationKind::Army | FormationKind::Garrison(_))
    }

    pub fn is_garrison(&self) -> bool {
        matches!(self.kind, FormationKind::Garrison(_))
    }

    pub fn place(&self) -> Option<PlaceId> {
        match self.status {
            Status::At(place) => Some(place),
            _ => None,
        }
    }

    /// Its units and its living general.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.members.iter().filter(|member| member.fate.is_none()).map(|member| &member.unit)
    }

    pub fn strength(&self) -> Strength {
        self.units().map(|unit| unit.strength).sum()
    }

    /// Without its generals.
    pub fn troop_strength(&self) -> Strength {
        self.troops().map(|(_, unit)| unit.strength).sum()
    }

    pub fn full_strength(&self) -> Strength {
        self.units().map(|unit| unit.full).sum()
    }

    pub fn has_troops(&self) -> bool {
        self.units().any(|unit| !unit.is_general() && !unit.strength.is_none())
    }

    /// Its troops that are under strength, with their places in its list.
    pub fn depleted(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.troops().filter(|(_, unit)| unit.strength < unit.full)
    }

    /// What its troops lack of their full strength.
    pub fn shortfall(&self) -> Strength {
        self.troops().map(|(_, unit)| unit.full - unit.strength).sum()
    }

    /// A point at a time, each to the weakest unit. Says how much there was room for.
    pub fn reinforce(&mut self, strength: Strength) -> Strength {
        let gained = strength.min(self.shortfall());
        for _ in 0..gained.0 {
            if let Some((index, unit)) = self.depleted().min_by_key(|(_, unit)| unit.strength) {
                self.members[index].unit.strength = unit.strength + Strength::ONE;
            }
        }
        gained
    }

    /// A point at a time, each from the strongest unit, and never its last man. Says how much it lost.
    pub fn weaken(&mut self, strength: Strength) -> Strength {
        let lost = strength.min(self.troop_strength() - Strength::ONE);
        for _ in 0..lost.0 {
            if let Some((index, unit)) = self.troops().max_by_key(|(_, unit)| unit.strength) {
                self.members[index].unit.strength = unit.strength - Strength::ONE;
            }
        }
        lost
    }

    /// Returns every unit to full strength, lost ones included, and says how much came back.
    pub fn restore(&mut self) -> Strength {
        let regained = self.full_strength() - self.strength();
        if !regained.is_none() {
            for member in self.members.iter_mut().filter(|member| member.fate.is_none()) {
                member.unit.strength = member.unit.full;
            }
        }
        regained
    }

    pub fn strike_off(&mut self, status: Status) {
        self.status = status;
        for member in self.members.iter_mut() {
            member.unit.strength = Strength::NONE;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Knowledge {
    Wholly,
    /// Its units are stand-ins.
    Roughly(crate::engine::campaign::RoughSize),
    /// It only keeps the others' ids as they are, and is in no list.
    Nothing,
}
