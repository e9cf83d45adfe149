//! All that changes in a war.

mod formation;
mod relations;
mod task;

use std::ops::{Index, IndexMut};

use chrono::NaiveDate;

pub use formation::{Formation, FormationKind, Knowledge, Member, Status};
pub use relations::Relations;
pub use task::{Moment, Task, TurnTask};

use super::ids::PerSide;
use super::mechanisms::{Depot, ReplacementState, SentenceState, Siege};
use super::shared::Shared;
use super::theatre::{ChainState, ContactState, LogState, MarchState, MarchTask, TrackState};
use super::turn::CardState;
use super::{BattleNumber, Character, FormationId, Link, PlaceId, SideId, Turn, UnitId};
use super::{FogState, SealedState};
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
    /// Of the sides that are not steady.
    pub characters: Vec<(SideId, Character)>,
    pub formations: Vec<Formation>,
    /// Units that the umpire has removed, with their last formations.
    pub retired: Shared<Vec<(FormationId, Member)>>,
    pub units_raised: u32,
    /// For each place: who holds it, if it can change hands, and how many battles have been fought there.
    pub owners: Shared<Vec<Option<SideId>>>,
    pub battles_at: Shared<Vec<u32>>,

    // The rest belongs to the mechanisms.
    pub marches: MarchState,
    pub contact: ContactState,
    pub sieges: Vec<Siege>,
    /// Oldest first.
    pub depots: Vec<Depot>,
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
    pub fog: FogState,
    pub sealed: SealedState,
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
            characters: Vec::new(),
            formations: Vec::new(),
            retired: Shared::default(),
            units_raised: 0,
            owners: Shared::default(),
            battles_at: Shared::default(),
            marches: MarchState::new(sides),
            contact: ContactState { clashes: Vec::new(), passes_friends: true },
            sieges: Vec::new(),
            depots: Vec::new(),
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
            fog: FogState::default(),
            sealed: SealedState::default(),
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

    pub fn character_of(&self, side: SideId) -> Character {
        self.characters.iter().find(|own| own.0 == side).map(|own| own.1).unwrap_or_default()
    }

    pub fn set_character(&mut self, side: SideId, character: Character) {
        self.characters.retain(|own| own.0 != side);
        self.characters.extend((character != Character::Steady).then_some((side, character)));
        self.characters.sort_by_key(|own| own.0);
    }

    pub fn is_over(&self) -> bool {
        matches!(self.agenda.first(), Some(Task::Turn(TurnTask::Over { .. })))
    }

    /// The side whose part of a turn on a map has begun, and not ended.
    pub fn side_marching(&self) -> Option<SideId> {
        self.agenda.iter().rev().find_map(|task| match task {
            Task::March(MarchTask::GoOn(side) | MarchTask::Orders(side) | MarchTask::End(side)) => Some(*side),
            _ => None,
        })
    }

    /// Where nothing marches, a side's armies all fight together. If none is in the field, its first stands for them.
    pub fn armies_of(&self, side: SideId) -> Vec<FormationId> {
        let armies = || self.formations().filter(|(_, one)| one.side == side && one.kind == FormationKind::Army);
        let afield: Vec<FormationId> = armies().filter(|(_, one)| one.is_active()).map(|(id, _)| id).collect();
        if afield.is_empty() { armies().map(|(id, _)| self.heir(id)).take(1).collect() } else { afield }
    }

    /// Of the battle in hand, or else of the next. Those in a list are numbered in its order.
    pub fn next_battle(&self) -> BattleNumber {
        self.log.resumed.unwrap_or(self.number_in_list(self.clash_in_hand().unwrap_or(0)))
    }

    pub fn is_on_record(&self, number: BattleNumber) -> bool {
        let log = &self.log;
        let is_open = log.resumed == Some(number) || log.set_aside.iter().any(|waiting| waiting.0 == number);
        (1..self.number_in_list(0).0).contains(&number.0) && !is_open
    }

    pub fn number_in_list(&self, index: usize) -> BattleNumber {
        BattleNumber(self.battles.max(self.log.highest_number) + index as u32 + 1)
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
        self.marches.paces.clear();
        self.marches.forced.clear();
        self.contact.clashes.clear();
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
        (0..).map(FormationId).zip(&self.formations).filter(|(_, one)| one.known != Knowledge::Nothing)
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

    /// A side's garrison of a town, whether it still holds it or not.
    pub fn garrison_for(&self, side: SideId, place: PlaceId) -> Option<FormationId> {
        self.formation_ids().find(|&id| self[id].kind == FormationKind::Garrison(place) && self[id].side == side)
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

    /// The first formation at a place that is not a garrison.
    pub fn field_force_at(&self, place: PlaceId) -> Option<FormationId> {
        self.in_field().find(|&(_, _, at)| at == place).map(|(id, ..)| id)
    }

    pub fn armies_at(&self, side: SideId, place: PlaceId) -> impl Iterator<Item = FormationId> {
        self.in_field().filter(move |&(_, one, at)| at == place && one.side == side).map(|(id, ..)| id)
    }

    /// Whether a side that marched on this formation's place would have to fight it.
    pub fn bars_the_way(&self, id: FormationId, side: SideId) -> bool {
        let other = &self[id];
        self.relations.are_enemies(side, other.side) && other.can_fight() && other.has_troops() && !self.is_shut_in(id)
    }

    pub fn is_hostile_fleet(&self, id: FormationId, side: SideId) -> bool {
        let other = &self[id];
        other.kind == FormationKind::Fleet && self.relations.are_enemies(side, other.side) && other.has_troops()
    }

    /// Whether any of a side's troops stand in the same place as another side's.
    pub fn shares_a_place(&self, side: SideId) -> bool {
        let places = |is_own: bool| {
            self.formations
                .iter()
                .filter(move |one| (one.side == side) == is_own && one.can_fight())
                .filter_map(Formation::place)
        };
        places(true).any(|place| places(false).any(|other| other == place))
    }

    /// Whether enemy ships lie at a port.
    pub fn is_blockaded(&self, side: SideId, port: PlaceId) -> bool {
        self.fleets().any(|(id, _, at)| at == port && self.is_hostile_fleet(id, side))
    }

    /// All who would fight a side that marched on this place.
    pub fn enemies_at(&self, side: SideId, place: PlaceId) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.formations().filter(move |&(id, other)| other.status == Status::At(place) && self.bars_the_way(id, side))
    }

    /// Whether a march would bring on a battle.
    pub fn is_attack(&self, formation: FormationId, to: PlaceId) -> bool {
        let own = &self[formation];
        match own.kind {
            FormationKind::Army => self.enemies_at(own.side, to).next().is_some(),
            FormationKind::Fleet => own.has_troops() && self.is_blockaded(own.side, to),
            FormationKind::Garrison(_) | FormationKind::Piece => false,
        }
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
