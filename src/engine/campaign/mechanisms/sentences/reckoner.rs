//! Finds what a sentence's subject belongs to and faces: its side, formation, general, place, battle and enemy.

use super::state::{BattleNote, Topic};
use crate::engine::campaign::state::Member;
use crate::engine::campaign::{
    Formation, FormationId, FormationKind, Holder, HolderKind, PlaceId, Reach, SideId, Situation, UnitId,
};
use crate::engine::game::Role;

/// A war, read from where one subject stands.
#[derive(Clone, Copy)]
pub struct Reckoner<'a> {
    pub now: Situation<'a>,
    pub topic: Topic,
}

impl<'a> Situation<'a> {
    pub fn reckoner(self, topic: Topic) -> Reckoner<'a> {
        Reckoner { now: self, topic }
    }

    pub fn side_of(self, holder: Holder) -> Option<SideId> {
        self.reckoner(Topic::of(holder)).side()
    }
}

impl<'a> Reckoner<'a> {
    fn about(self, subject: Holder, formation: Option<FormationId>) -> Self {
        Self { topic: Topic { subject, formation, ..self.topic }, ..self }
    }

    fn find(self, unit: UnitId) -> Option<(FormationId, &'a Member)> {
        let state = self.now.state;
        let within = |id: FormationId| Some((id, state[id].members.iter().find(|member| member.id == unit)?));
        self.topic.formation.and_then(within).or_else(|| within(state.locate(unit)?.0))
    }

    /// The subject, if it is a unit or a general.
    pub fn member(self) -> Option<&'a Member> {
        if let Holder::Unit(unit) = self.topic.subject { Some(self.find(unit)?.1) } else { None }
    }

    pub fn side(self) -> Option<SideId> {
        match self.topic.subject {
            Holder::War => None,
            Holder::Side(side) => Some(side),
            Holder::Place(place) => self.now.holder(place),
            Holder::Formation(_) | Holder::Unit(_) => Some(self.now.state[self.formation()?].side),
        }
    }

    /// A side's is the one in hand, or its leader in the battle, or else its strongest army.
    pub fn formation(self) -> Option<FormationId> {
        let state = self.now.state;
        match self.topic.subject {
            Holder::Formation(formation) => Some(formation),
            Holder::Unit(unit) => Some(self.find(unit)?.0),
            Holder::War => self.topic.formation,
            Holder::Side(_) if self.topic.is_in_battle => self.forces().first().copied(),
            Holder::Side(_) => self.forces().into_iter().rev().max_by_key(|&id| state[id].strength()),
            Holder::Place(place) => self.topic.formation.or(state.field_force_at(place)).or(self.forces().pop()),
        }
    }

    /// The formations that an effect on the subject falls on.
    pub fn forces(self) -> Vec<FormationId> {
        let state = self.now.state;
        let those = |is_wanted: &dyn Fn(&Formation) -> bool| {
            state.formations().filter(|(_, one)| one.is_active() && is_wanted(one)).map(|(id, _)| id).collect()
        };
        let mut forces = match (self.topic.subject, self.topic.formation) {
            (Holder::Formation(_) | Holder::Unit(_), _) => Vec::from_iter(self.formation()),
            (Holder::Side(_), _) if self.topic.is_in_battle => {
                self.battle().map(|(note, role)| note.formations[role].clone()).unwrap_or_default()
            }
            (Holder::Side(side), Some(formation)) if state[formation].side == side => vec![formation],
            (Holder::Side(side), _) => those(&|one| one.side == side && one.kind == FormationKind::Army),
            (Holder::Place(place), _) => those(&|one| one.place() == Some(place)),
            (Holder::War, _) => those(&|one| one.kind == FormationKind::Army),
        };
        forces.retain(|&id| state[id].is_active() && state[id].can_fight());
        forces
    }

    /// The one that is fought over, entered or taken; otherwise where the subject stands, or a side's capital.
    pub fn place(self) -> Option<PlaceId> {
        match self.topic.subject {
            Holder::Place(place) => Some(place),
            _ if self.topic.place.is_some() => self.topic.place,
            Holder::Side(side) => self.now.map()?.capital(side),
            _ => self.now.state[self.formation()?].place(),
        }
    }

    pub fn general(self) -> Option<Self> {
        if self.member().is_some_and(|member| member.unit.is_general()) {
            return Some(self);
        }
        let formation = self.formation()?;
        let mut members = self.now.state[formation].members.iter();
        let general = members.find(|member| member.unit.is_general() && member.fate.is_none())?;
        Some(self.about(Holder::Unit(general.id), Some(formation)))
    }

    /// A formation's is its strongest.
    fn unit(self) -> Option<Self> {
        if self.member().is_some_and(|member| !member.unit.is_general()) {
            return Some(self);
        }
        let formation = self.formation()?;
        let own = &self.now.state[formation];
        let (index, _) = own.troops().min_by_key(|(_, unit)| std::cmp::Reverse(unit.strength))?;
        Some(self.about(Holder::Unit(own.members[index].id), Some(formation)))
    }

    /// The last of this turn that the subject had a part in.
    pub fn battle(self) -> Option<(&'a BattleNote, Role)> {
        let has_part = |note: &BattleNote, role: Role| match self.topic.subject {
            Holder::War => true,
            Holder::Side(side) => note.sides[role] == Some(side),
            Holder::Place(place) => {
                note.place == Some(place) && (note.sides[role] == self.side() || role == Role::Defender)
            }
            Holder::Formation(_) | Holder::Unit(_) => {
                self.formation().is_some_and(|own| note.formations[role].contains(&own))
            }
        };
        let mut notes = self.now.state.sentences.battles.iter().rev();
        notes.find_map(|note| Some((note, Role::BOTH.into_iter().find(|&role| has_part(note, role))?)))
    }

    /// Whoever it has just taken a place from, or has fought this turn; otherwise the first side that is against it.
    pub fn enemy_side(self) -> Option<SideId> {
        let state = self.now.state;
        let side = self.side()?;
        let fought = self.battle().and_then(|(note, role)| note.sides[role.other()]);
        let rivals = self.topic.rival.into_iter().chain(fought).chain(state.sides_at_war());
        rivals.into_iter().find(|&other| state.relations.are_enemies(side, other))
    }

    fn enemy(self) -> Option<Self> {
        let is_of_a_formation = matches!(self.topic.subject, Holder::Formation(_) | Holder::Unit(_));
        let leader = self.battle().and_then(|(note, role)| note.formations[role.other()].first());
        let enemy = match leader.filter(|_| is_of_a_formation && self.topic.is_in_battle) {
            Some(&leader) => Holder::Formation(leader),
            None => Holder::Side(self.enemy_side()?),
        };
        Some(Self {
            topic: Topic { subject: enemy, formation: None, rival: self.side(), lost: None, ..self.topic },
            ..self
        })
    }

    /// `None` if there is nobody there.
    pub fn reach(self, reach: Option<Reach>) -> Option<Self> {
        match reach {
            None => Some(self),
            Some(Reach::Enemy) => self.enemy(),
            Some(Reach::General) => self.general(),
            Some(Reach::Unit) => self.unit(),
            Some(Reach::Side) => {
                let is_passing = self.topic.place.is_some() || self.topic.lost.is_some();
                Some(self.about(Holder::Side(self.side()?), self.topic.formation.filter(|_| is_passing)))
            }
            Some(Reach::Formation) => self.formation().map(|own| self.about(Holder::Formation(own), Some(own))),
            Some(Reach::Place) => Some(self.about(Holder::Place(self.place()?), self.topic.formation)),
        }
    }

    /// Who is halted, or has its next battle changed: a formation for itself and its units, and otherwise the side.
    pub fn party(self, side: SideId) -> Holder {
        let is_of_a_formation = matches!(self.topic.subject, Holder::Formation(_) | Holder::Unit(_));
        self.formation().filter(|_| is_of_a_formation).map_or(Holder::Side(side), Holder::Formation)
    }

    /// Where new troops would gather: the place that is the subject, or else the capital.
    pub fn place_to_muster(self, side: SideId) -> Option<PlaceId> {
        if let Holder::Place(place) = self.topic.subject { Some(place) } else { self.now.map()?.capital(side) }
    }

    /// The subject, or whatever of this kind it belongs to.
    pub fn holder(self, kind: HolderKind) -> Option<Holder> {
        match kind {
            HolderKind::War => Some(Holder::War),
            HolderKind::Side => self.side().map(Holder::Side),
            HolderKind::Place => self.place().map(Holder::Place),
            HolderKind::Formation => self.formation().map(Holder::Formation),
            HolderKind::General => Some(self.general()?.topic.subject),
            HolderKind::Unit => Some(self.unit()?.topic.subject),
        }
    }
}
