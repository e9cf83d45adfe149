//! All that changes in a war.

mod formation;
mod relations;
mod task;

use std::ops::{Index, IndexMut};

use chrono::NaiveDate;

pub use formation::{Formation, FormationKind, Member, Status};
pub use relations::Relations;
pub use task::{Moment, Task, TurnTask};

use super::ids::PerSide;
use super::mechanisms::{ReplacementState, SentenceState};
use super::shared::Shared;
use super::theatre::{ChainState, LogState, MarchState, MarchTask, TrackState};
use super::turn::CardState;
use super::{BattleNumber, FormationId, Link, PlaceId, SideId, Turn, UnitId};
use crate::engine::army::Unit;
use crate::engine::dice::Face;
use crate::engine::rules::Strength;

/// Ids and numbers. Formations and units can be raised and renamed, so their names are here too, shared between copies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WarState {
    pub turn: Turn,
    /// The turn's first day.
    pub date: NaiveDate,
    /// How many battles have been fought.
    pub battles: u32,
    /// What is still to be done; the last is first. Between steps that one is a question.
    pub agenda: Vec<Task>,
    pub relations: Relations,
    /// The sides that have left the war.
    pub gone: Vec<SideId>,
    pub wins: PerSide<u32>,
    pub formations: Vec<Formation>,
    /// Units that the umpire has removed, with their last formations.
    pub retired: Shared<Vec<(FormationId, Member)>>,
    pub units_raised: u32,
    /// For each place: who holds it, if it can change hands, and how many battles have been fought there.
    pub owners: Shared<Vec<Option<SideId>>>,
    pub battles_at: Shared<Vec<u32>>,

    // The rest belongs to the mechanisms.
    pub marches: MarchState,
    /// Each side's dice this turn; sides that tie throw again.
    pub initiative: PerSide<Vec<Face>>,
    pub cards: CardState,
    /// In a pursuit, how many moves running the hounds have made with no advance.
    pub stalls: u8,
    pub is_storm_bound: PerSide<bool>,
    pub replacements: ReplacementState,
    pub chain: ChainState,
    pub track: TrackState,
    pub log: LogState,
    /// In a contest. It may be one beyond the last side.
    pub next_attacker: SideId,
    pub sentences: SentenceState,
}

impl WarState {
    /// Turn 1, with no places and no formations.
    pub fn new(sides: usize, date: NaiveDate) -> Self {
        Self {
            turn: Turn(1),
            date,
            battles: 0,
            agenda: vec![Task::Turn(TurnTask::Begin)],
            relations: Relations::all_against_all(sides),
            gone: Vec::new(),
            wins: PerSide::alike(sides, 0),
            formations: Vec::new(),
            retired: Shared::default(),
            units_raised: 0,
            owners: Shared::default(),
            battles_at: Shared::default(),
            marches: MarchState { left: 0, extra: PerSide::alike(sides, 0) },
            initiative: PerSide::alike(sides, Vec::new()),
            cards: CardState::new(sides),
            stalls: 0,
            is_storm_bound: PerSide::alike(sides, false),
            replacements: ReplacementState::default(),
            chain: ChainState { path: Vec::new(), now: Some(Link::Stage(0)) },
            track: TrackState { squares: PerSide::alike(sides, 1), fought: Vec::new(), recruits: Shared::default() },
            log: LogState::default(),
            next_attacker: SideId::default(),
            sentences: SentenceState::default(),
        }
    }

    pub fn sides(&self) -> impl DoubleEndedIterator<Item = SideId> + Clone + use<> {
        self.relations.sides()
    }

    pub fn sides_at_war(&self) -> impl DoubleEndedIterator<Item = SideId> + Clone {
        self.sides().filter(|side| !self.gone.contains(side))
    }

    /// This side if it is still at war, and otherwise the next that is.
    pub fn in_turn_from(&self, first: SideId) -> Option<SideId> {
        self.sides_at_war().find(|&side| side >= first).or(self.sides_at_war().next())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.agenda.first(), Some(Task::Turn(TurnTask::Over { .. })))
    }

    /// The side whose part of a turn on a map has begun, and not ended.
    pub fn side_marching(&self) -> Option<SideId> {
        self.agenda.iter().rev().find_map(|task| match task {
            Task::March(MarchTask::GoOn(side) | MarchTask::Orders(side)) => Some(*side),
            _ => None,
        })
    }

    /// Where nothing marches, a side's armies all fight together. If none is in the field, its first stands for them.
    pub fn armies_of(&self, side: SideId) -> Vec<FormationId> {
        let armies = || self.formations().filter(|(_, one)| one.side == side && one.kind == FormationKind::Army);
        let afield: Vec<FormationId> = armies().filter(|(_, one)| one.is_active()).map(|(id, _)| id).collect();
        if afield.is_empty() { armies().map(|(id, _)| self.heir(id)).take(1).collect() } else { afield }
    }

    pub fn next_battle(&self) -> BattleNumber {
        BattleNumber(self.battles + 1)
    }

    pub fn owner(&self, place: PlaceId) -> Option<SideId> {
        self.owners[place.index()]
    }

    /// Whether a side or one of its allies holds a town.
    pub fn is_held_for(&self, side: SideId, place: PlaceId) -> bool {
        self.owner(place).is_some_and(|owner| self.relations.are_friends(owner, side))
    }

    pub fn battles_at(&self, place: PlaceId) -> u32 {
        self.battles_at[place.index()]
    }

    pub fn enrol(&mut self, formation: Formation, units: Vec<Unit>) -> FormationId {
        let id = FormationId(self.formations.len() as u32);
        self.formations.push(formation);
        for unit in units {
            self.enlist(id, unit);
        }
        id
    }

    pub fn enlist(&mut self, formation: FormationId, unit: Unit) {
        self.units_raised += 1;
        let id = UnitId(self.units_raised);
        let member = Member { id, unit, fate: None, defeats: 0, honours: Vec::new(), is_standing: false };
        self[formation].members.push(member);
    }

    /// Nobody has marched or fought yet.
    pub fn freshen(&mut self) {
        for formation in &mut self.formations {
            formation.has_marched = false;
            formation.has_moved = false;
            formation.is_tired = false;
        }
    }

    /// A unit's formation, and its place in that formation's list.
    pub fn locate(&self, unit: UnitId) -> Option<(FormationId, usize)> {
        self.formations().find_map(|(id, one)| Some((id, one.members.iter().position(|member| member.id == unit)?)))
    }

    /// The formation that now holds this one's units.
    pub fn heir(&self, id: FormationId) -> FormationId {
        if let Status::Merged(into) = self[id].status { self.heir(into) } else { id }
    }

    pub fn strength_of(&self, side: SideId) -> Strength {
        self.formations.iter().filter(|one| one.side == side && one.is_active()).map(Formation::strength).sum()
    }

    pub fn formations(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        (0..).map(FormationId).zip(&self.formations)
    }

    pub fn formation_ids(&self) -> impl Iterator<Item = FormationId> + use<> {
        (0..self.formations.len() as u32).map(FormationId)
    }

    pub fn fleets(&self) -> impl Iterator<Item = (FormationId, &Formation, PlaceId)> {
        let fleets = self.formations().filter(|(_, one)| one.kind == FormationKind::Fleet);
        fleets.filter_map(|(id, one)| Some((id, one, one.place()?)))
    }

    /// Those that still hold their towns.
    pub fn garrisons(&self) -> impl Iterator<Item = (&Formation, PlaceId)> {
        self.formations.iter().filter(|one| one.is_garrison()).filter_map(|one| Some((one, one.place()?)))
    }

    /// Whether it still holds the town or not.
    pub fn garrison_of(&self, place: PlaceId) -> Option<FormationId> {
        self.formation_ids().find(|&id| self[id].kind == FormationKind::Garrison(place))
    }

    /// The formations on the map that can march, with their places.
    pub fn in_field(&self) -> impl Iterator<Item = (FormationId, &Formation, PlaceId)> {
        let mobile =
            self.formations().filter(|(_, one)| matches!(one.kind, FormationKind::Army | FormationKind::Piece));
        mobile.filter_map(|(id, one)| Some((id, one, one.place()?)))
    }

    pub fn count_in_field(&self, side: SideId) -> usize {
        self.in_field().filter(|(_, one, _)| one.side == side).count()
    }

    /// A side's formations that can march, and then its fleets.
    pub fn movers(&self, side: SideId) -> impl Iterator<Item = (FormationId, &Formation, PlaceId)> {
        self.in_field().chain(self.fleets()).filter(move |(_, one, _)| one.side == side)
    }

    /// The one formation at a place that is not its garrison.
    pub fn field_force_at(&self, place: PlaceId) -> Option<FormationId> {
        self.in_field().find(|&(_, _, at)| at == place).map(|(id, ..)| id)
    }

    /// All who would fight a side that marched on this place.
    pub fn enemies_at(&self, side: SideId, place: PlaceId) -> impl Iterator<Item = (FormationId, &Formation)> {
        let present = self.formations().filter(move |(_, other)| other.status == Status::At(place));
        present.filter(move |(_, other)| self.relations.are_enemies(side, other.side) && other.has_troops())
    }

    /// Whether a march would bring on a battle.
    pub fn is_attack(&self, formation: FormationId, to: PlaceId) -> bool {
        self[formation].kind == FormationKind::Army && self.enemies_at(self[formation].side, to).next().is_some()
    }
}

impl Index<FormationId> for WarState {
    type Output = Formation;

    fn index(&self, id: FormationId) -> &Formation {
        &self.formations[id.0 as usize]
    }
}

impl IndexMut<FormationId> for WarState {
    fn index_mut(&mut self, id: FormationId) -> &mut Formation {
        &mut self.formations[id.0 as usize]
    }
}
