//! Actions that bring units and formations into a war, take them out, or send them over to another side.

use super::deeds::{Reason, numbered};
use super::state::Topic;
use crate::engine::army::Unit;
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::rulebook::MOST_RAISED;
use crate::engine::campaign::state::{Member, Task};
use crate::engine::campaign::theatre::ContactTask;
use crate::engine::campaign::{Effect, Formation, FormationId, FormationKind, Holder, PlaceId, SideId, UnitLine};
use crate::engine::fault::Result;
use crate::engine::text::slug;

const MOST_FORMATIONS: usize = 2000;

impl Clerk<'_> {
    /// For a side they join the formation in its capital, or a new one there. In a battle they join those who fight.
    pub(super) fn add_units(&mut self, why: &Reason, topic: Topic, side: SideId, units: Vec<Unit>) -> Result<()> {
        let state = &*self.state;
        let target = self.now().reckoner(topic);
        let is_own_army = |&id: &FormationId| state[id].side == side && state[id].kind == FormationKind::Army;
        let joined = match (topic.subject, self.design().marching_map()) {
            (Holder::Formation(_) | Holder::Unit(_), _) => target.forces().pop(),
            (Holder::Side(_), _) if topic.is_in_battle => target.formation(),
            (_, None) => state.armies_of(side).first().copied(),
            (_, Some(_)) => match target.place_to_muster(side).and_then(|place| state.armies_at(side, place).next()) {
                Some(army) if is_own_army(&army) => Some(army),
                _ if self.room_to_muster(topic, side).is_some() => {
                    return self.raise_formation(why, topic, side, "Reserve", units);
                }
                _ => target.forces().into_iter().find(is_own_army),
            },
        };
        let Some(formation) = joined else { return Ok(()) };
        let members = &state[formation].members;
        let mut units = numbered(units, &members.iter().map(|member| member.unit.name.as_str()).collect::<Vec<_>>());
        units.truncate(MOST_RAISED.saturating_sub(members.len()));
        if units.is_empty() { Ok(()) } else { self.bring(why, Effect::AddUnits { formation, units }) }
    }

    /// The place in hand or the capital, if it is the side's own and is free; otherwise the nearest of its towns that is.
    fn room_to_muster(&self, topic: Topic, side: SideId) -> Option<PlaceId> {
        let map = self.design().marching_map()?;
        let state = &*self.state;
        let is_awaiting = |place| {
            state
                .agenda
                .iter()
                .any(|task| matches!(task, Task::Contact(ContactTask::Enter { place: to, .. }) if *to == place))
        };
        let is_free = |&place: &PlaceId| {
            self.now().holder(place) == Some(side)
                && self.now().has_room(side, place)
                && state.siege_of(place).is_none()
                && !state.contact.is_fought_for(place)
                && state.enemies_at(side, place).next().is_none()
                && !is_awaiting(place)
        };
        // Enemies raised when a formation enters a place appear next to it, if they can.
        let is_open = |&place: &PlaceId| {
            state.field_force_at(place).is_none()
                && state.enemies_at(side, place).next().is_none()
                && !is_awaiting(place)
        };
        let entered =
            topic.place.filter(|_| topic.formation.is_some_and(|by| state.relations.are_enemies(state[by].side, side)));
        let beside = entered
            .into_iter()
            .flat_map(|at| map.place(at).links.iter().copied().filter(move |&next| !map.is_by_sea(at, next)));
        if let Some(ambush) =
            beside.filter(|&next| !map.can_change_hands(next) || state.is_held_for(side, next)).rfind(is_open)
        {
            return Some(ambush);
        }
        let wanted = self.now().reckoner(topic).place_to_muster(side);
        let towns = map.places().filter(|(_, place)| place.rank.is_some()).map(|(id, _)| id).filter(is_free);
        wanted.filter(is_free).or_else(|| towns.min_by_key(|&town| wanted.map(|wanted| map.distance(town, wanted))))
    }

    pub(super) fn raise_formation(
        &mut self,
        why: &Reason,
        topic: Topic,
        side: SideId,
        name: &str,
        units: Vec<Unit>,
    ) -> Result<()> {
        if units.iter().all(Unit::is_general) || self.state.formations.len() >= MOST_FORMATIONS {
            return Ok(());
        }
        let place = self.room_to_muster(topic, side);
        let name = self.free_name(side, name);
        self.bring(why, Effect::AddFormation { side, name, place, units: numbered(units, &[]) })
    }

    pub fn free_name(&self, side: SideId, name: &str) -> String {
        let stem: String = name.chars().take(100).collect();
        let taken: Vec<String> =
            self.state.formations.iter().filter(|one| one.side == side).map(|one| slug(&one.name)).collect();
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| !taken.contains(&slug(name))).unwrap_or_default()
    }

    /// Where nothing marches, the theatre counts on every army being there.
    pub(super) fn can_vanish(&self, formation: &Formation) -> bool {
        self.design().marching_map().is_some() && !formation.is_garrison()
    }

    fn remove(&mut self, why: &Reason, formation: FormationId, member: &Member) -> Result<()> {
        let own = &self.state[formation];
        match member.unit.is_general() || own.troop_strength() > member.unit.strength {
            true => self.bring(why, Effect::RemoveUnit(member.id)),
            false if self.can_vanish(own) && own.is_active() => self.bring(why, Effect::RemoveFormation(formation)),
            false => Ok(()),
        }
    }

    /// The weakest go first.
    pub(super) fn remove_units(&mut self, why: &Reason, topic: Topic, line: &UnitLine, counts: &[usize]) -> Result<()> {
        let rules = &self.war.rules;
        for (part, &count) in line.0.iter().zip(counts) {
            let kinds: Vec<String> = self.war.troops_called(&part.troops).into_iter().map(|unit| unit.kind).collect();
            let is_wanted = |member: &Member| match part.is_any() {
                true => !member.unit.is_general(),
                false => kinds.iter().any(|kind| member.unit.answers_to(kind, rules)),
            };
            for _ in 0..count {
                let forces = self.now().reckoner(topic).forces().into_iter();
                let members = forces.flat_map(|id| self.state[id].members.iter().rev().map(move |member| (id, member)));
                let weakest =
                    members.filter(|(_, one)| one.is_fit() && is_wanted(one)).min_by_key(|(_, one)| one.unit.strength);
                let Some((formation, member)) = weakest else { break };
                self.remove(why, formation, &member.clone())?;
            }
        }
        Ok(())
    }

    pub(super) fn disband(&mut self, why: &Reason, topic: Topic) -> Result<()> {
        let target = self.now().reckoner(topic);
        match (target.formation().filter(|&id| self.state[id].is_active()), target.member()) {
            (Some(formation), Some(member)) => self.remove(why, formation, &member.clone()),
            (Some(formation), None) if self.can_vanish(&self.state[formation]) => {
                self.bring(why, Effect::RemoveFormation(formation))
            }
            _ => Ok(()),
        }
    }

    /// A side joins another's team, so long as that leaves someone to fight. A formation goes over, if it stands alone.
    pub(super) fn change_sides(&mut self, why: &Reason, topic: Topic, side: SideId, ally: SideId) -> Result<()> {
        let state = &*self.state;
        let relations = &state.relations;
        if state.gone.contains(&ally) || relations.are_friends(side, ally) {
            return Ok(());
        }
        match self.now().reckoner(topic).party(side) {
            Holder::Formation(formation) => {
                let is_alone = |place| state.enemies_at(ally, place).all(|(id, _)| id == formation);
                match state[formation].kind == FormationKind::Army && state[formation].place().is_some_and(is_alone) {
                    true if !state.is_engaged(formation)
                        && state[formation].place().is_some_and(|at| {
                            state.siege_of(at).is_none() && state.in_field().filter(|other| other.2 == at).count() == 1
                        }) =>
                    {
                        self.bring(why, Effect::Defect { formation, side: ally })
                    }
                    _ => Ok(()),
                }
            }
            // Allies who share a place cannot fall out there.
            _ if state.shares_a_place(side) => Ok(()),
            _ if state.sides_at_war().any(|other| other != side && relations.are_enemies(other, ally)) => {
                self.bring(why, Effect::Alliance { side, ally: Some(ally) })
            }
            _ => Ok(()),
        }
    }

    /// The weakest gains a unit like its first.
    pub(super) fn strengthen_garrison(&mut self, side: SideId) -> Result<()> {
        let garrisons =
            self.state.formations().filter(|(_, one)| one.side == side && one.is_active() && one.is_garrison());
        let Some((id, garrison)) = garrisons.min_by_key(|(_, one)| one.strength()) else { return Ok(()) };
        let Some((_, pattern)) = garrison.troops().next().filter(|_| garrison.members.len() < MOST_RAISED) else {
            return Ok(());
        };
        let stem = pattern.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        let unit =
            Unit { name: format!("{stem} {}", garrison.members.len() + 1), strength: pattern.full, ..pattern.clone() };
        self.join(id, unit)
    }
}
