//! The sides, their formations and the date.

use std::fmt;
use std::ops::{Index, IndexMut};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Entry, EntryId, Event, Named, PlaceId};
use crate::engine::army::{Banner, Fate, Unit};
use crate::engine::rules::Strength;
use crate::engine::text::possessive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SideId(pub u8);

impl SideId {
    pub fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FormationId(pub u32);

/// A unit's id for the whole war.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnitId(pub u32);

/// From 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Turn(pub u32);

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: UnitId,
    pub unit: Unit,
    /// A general who has fallen stays on the list, beside the one who took over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fate: Option<Fate>,
    /// How many lost battles it has ended under strength.
    #[serde(default)]
    pub defeats: u8,
    /// Those that the umpire has awarded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub honours: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FormationKind {
    Army,
    /// It never leaves this town.
    Garrison(PlaceId),
    /// It carries armies over the sea, and never fights.
    Fleet,
    /// A hare or a hound.
    Piece,
}

/// Replacements that are owed to a formation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replacement {
    pub formation: FormationId,
    pub strength: Strength,
    pub due: Turn,
    /// How much of it has been given out so far.
    pub(super) allotted: Strength,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formation {
    pub name: String,
    pub side: SideId,
    pub status: Status,
    pub kind: FormationKind,
    pub members: Vec<Member>,
    /// It has marched this turn, or on this card.
    pub has_marched: bool,
    /// It has moved or fought this turn, so it cannot rest.
    pub is_tired: bool,
}

impl Formation {
    pub(super) fn new(name: String, side: SideId, kind: FormationKind, status: Status) -> Self {
        Self { name, side, status, kind, members: Vec::new(), has_marched: false, is_tired: false }
    }

    /// Whether it is on the map, or in the field of a campaign with none.
    pub fn is_active(&self) -> bool {
        matches!(self.status, Status::At(_) | Status::Afield)
    }

    /// Its units that are not generals, with their places in its list.
    pub fn troops(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.members.iter().map(|member| &member.unit).enumerate().filter(|(_, unit)| !unit.is_general())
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
    pub(super) fn troop_strength(&self) -> Strength {
        self.troops().map(|(_, unit)| unit.strength).sum()
    }

    pub fn full_strength(&self) -> Strength {
        self.units().map(|unit| unit.full).sum()
    }

    pub fn has_troops(&self) -> bool {
        self.units().any(|unit| !unit.is_general() && !unit.strength.is_none())
    }

    /// Returns every unit to full strength, lost ones included, and says how much came back.
    pub(super) fn restore(&mut self) -> Strength {
        let regained = self.full_strength() - self.strength();
        self.members.iter_mut().filter(|member| member.fate.is_none()).for_each(|m| m.unit.strength = m.unit.full);
        regained
    }

    pub(super) fn strike_off(&mut self, status: Status) {
        self.status = status;
        self.members.iter_mut().for_each(|member| member.unit.strength = Strength::NONE);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub turn: Turn,
    /// The turn's first day.
    pub date: NaiveDate,
    /// How many battles have been fought.
    pub battles: u32,
    /// What each side has left to draw replacements from; empty if there is no limit.
    pub(super) pools: Vec<Strength>,
    pub drafts: Vec<Replacement>,
    /// Units that the umpire has removed, with their last formations.
    pub retired: Vec<(FormationId, Member)>,
    pub(super) sides: Vec<Banner>,
    formations: Vec<Formation>,
    units_raised: u32,
}

impl Ledger {
    pub(super) const MOST_IN_POOL: Strength = Strength(1_000_000);

    pub(super) fn new(sides: Vec<Banner>, date: NaiveDate, pool: Option<Strength>) -> Self {
        let pools = pool.map_or(Vec::new(), |pool| vec![pool; sides.len()]);
        Self {
            turn: Turn(1),
            date,
            battles: 0,
            pools,
            drafts: Vec::new(),
            retired: Vec::new(),
            sides,
            formations: Vec::new(),
            units_raised: 0,
        }
    }

    pub(super) fn enrol(&mut self, mut formation: Formation, units: Vec<Unit>) -> FormationId {
        formation.members = units.into_iter().map(|unit| self.member(unit)).collect();
        self.formations.push(formation);
        FormationId(self.formations.len() as u32 - 1)
    }

    pub(super) fn member(&mut self, unit: Unit) -> Member {
        self.units_raised += 1;
        Member { id: UnitId(self.units_raised), unit, fate: None, defeats: 0, honours: Vec::new() }
    }

    /// A unit's formation, and its place in that formation's list.
    pub fn locate(&self, unit: UnitId) -> Option<(FormationId, usize)> {
        self.formations().find_map(|(id, one)| Some((id, one.members.iter().position(|member| member.id == unit)?)))
    }

    /// The formation that now holds this one's units.
    pub(super) fn heir(&self, id: FormationId) -> FormationId {
        if let Status::Merged(into) = self[id].status { self.heir(into) } else { id }
    }

    pub fn strength_of(&self, side: SideId) -> Strength {
        self.formations.iter().filter(|one| one.side == side && one.is_active()).map(Formation::strength).sum()
    }

    pub fn pool(&self, side: SideId) -> Option<Strength> {
        self.pools.get(side.index()).copied()
    }

    pub fn fleets(&self) -> impl Iterator<Item = (FormationId, &Formation, PlaceId)> {
        self.formations()
            .filter_map(|(id, one)| Some((id, one, one.place().filter(|_| one.kind == FormationKind::Fleet)?)))
    }

    /// Those that still hold their towns.
    pub fn garrisons(&self) -> impl Iterator<Item = (&Formation, PlaceId)> {
        self.formations.iter().filter_map(|one| Some((one, one.place().filter(|_| one.is_garrison())?)))
    }

    /// Whether it still holds the town or not.
    pub(super) fn garrison_of(&self, place: PlaceId) -> Option<FormationId> {
        self.formation_ids().find(|&id| self[id].kind == FormationKind::Garrison(place))
    }

    pub fn sides(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.sides.len()).map(SideId::at)
    }

    pub fn formations(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.formations.iter().enumerate().map(|(index, formation)| (FormationId(index as u32), formation))
    }

    pub fn formation_ids(&self) -> impl Iterator<Item = FormationId> + use<> {
        (0..self.formations.len() as u32).map(FormationId)
    }

    /// The formations on the map that can march, with their places.
    pub fn in_field(&self) -> impl Iterator<Item = (FormationId, &Formation, PlaceId)> {
        let mobile = self
            .formations()
            .filter(|(_, formation)| matches!(formation.kind, FormationKind::Army | FormationKind::Piece));
        mobile.filter_map(|(id, formation)| Some((id, formation, formation.place()?)))
    }

    /// A side's formations that can march, and then its fleets.
    pub(super) fn movers(&self, side: SideId) -> impl Iterator<Item = (FormationId, &Formation, PlaceId)> {
        self.in_field().chain(self.fleets()).filter(move |(_, one, _)| one.side == side)
    }

    /// The one formation at a place that is not its garrison.
    pub fn field_force_at(&self, place: PlaceId) -> Option<FormationId> {
        self.in_field().find(|&(_, _, at)| at == place).map(|(id, ..)| id)
    }

    /// All who would fight a side that marched on this place.
    pub fn enemies_at(&self, side: SideId, place: PlaceId) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.formations()
            .filter(move |(_, other)| other.side != side && other.place() == Some(place) && other.has_troops())
    }

    pub(super) fn entry(&self, event: Event) -> Entry {
        Entry { id: EntryId::default(), turn: self.turn, date: self.date, event }
    }

    /// `Valmont’s I Corps` or `the Ashcombe garrison`.
    pub fn named(&self, id: FormationId) -> Named<FormationId> {
        let formation = &self[id];
        let name = match formation.kind {
            FormationKind::Garrison(_) => format!("the {}", formation.name),
            FormationKind::Piece => formation.name.clone(),
            FormationKind::Army | FormationKind::Fleet => {
                format!("{} {}", possessive(&self[formation.side].name), formation.name)
            }
        };
        Named { id, name }
    }

    pub(super) fn named_side(&self, id: SideId) -> Named<SideId> {
        Named { id, name: self[id].name.clone() }
    }
}

impl Index<SideId> for Ledger {
    type Output = Banner;

    fn index(&self, side: SideId) -> &Banner {
        &self.sides[side.index()]
    }
}

impl Index<FormationId> for Ledger {
    type Output = Formation;

    fn index(&self, id: FormationId) -> &Formation {
        &self.formations[id.0 as usize]
    }
}

impl IndexMut<FormationId> for Ledger {
    fn index_mut(&mut self, id: FormationId) -> &mut Formation {
        &mut self.formations[id.0 as usize]
    }
}
