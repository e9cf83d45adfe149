//! Takes out of a side's copy of the state all that lies in the fog.

use crate::engine::army::Unit;
use crate::engine::campaign::{
    Clash, ContestTask, Due, Formation, FormationId, FormationKind, Holder, Knowledge, Member, Readiness, RoughSize,
    SideId, Situation, Status, Task, TurnTask, UnitId, WarState,
};
use crate::engine::game::Role;
use crate::engine::rules::Strength;

impl Situation<'_> {
    /// The formations that a side has met face to face, and knows unit by unit.
    fn met_by(self, side: SideId) -> Vec<FormationId> {
        let state = self.state;
        let mut met = Vec::new();
        let is_joined = |clash: &&Clash| clash.readiness != Readiness::Met && self.has_part_in(side, clash);
        for clash in state.contact.clashes.iter().filter(is_joined) {
            met.extend(state.defenders(clash).into_iter().chain(clash.columns.iter().map(|column| column.formation)));
        }
        for task in &state.agenda {
            if let Task::Contest(ContestTask::Battle { sides, place }) = *task
                && Role::BOTH.into_iter().any(|role| state.relations.are_friends(side, sides[role]))
            {
                met.extend(Role::BOTH.into_iter().flat_map(|role| state.armies_of(sides[role])));
                met.extend(state.formation_ids().filter(|&id| place.is_some() && state[id].place() == place));
            }
        }
        met
    }

    /// Plain foot of about the right number, so that the odds can be guessed.
    pub fn stand_ins(self, kind: FormationKind, size: RoughSize) -> Vec<Member> {
        let rules = self.war.rules_for(kind == FormationKind::Fleet);
        let plain =
            rules.types.iter().filter_map(|kind| rules.find_type(&kind.id)).map(|kind| Unit::plain(kind, rules));
        let unit = plain.into_iter().find(|unit| !unit.is_general() && !unit.strength.is_none());
        let member = unit.map(|unit| Member {
            id: UnitId(0),
            unit,
            fate: None,
            defeats: 0,
            honours: Vec::new(),
            is_standing: false,
        });
        std::iter::repeat_n(member, size.0.into()).flatten().collect()
    }

    fn glimpse(self, side: SideId, id: FormationId) -> Formation {
        let real = &self.state[id];
        let (status, size) = match self.state.fog.in_sight_of(side).find(|seen| seen.formation == id) {
            Some(seen) => (Status::At(seen.place), seen.size),
            None if real.status == Status::Afield => (Status::Afield, self.rough_size(id)),
            None => {
                return Formation {
                    known: Knowledge::Nothing,
                    ..Formation::new("", real.side, real.kind, Status::Removed)
                };
            }
        };
        let members = self.stand_ins(real.kind, size).into();
        Formation {
            known: Knowledge::Roughly(size),
            members,
            ..Formation::new(&real.name, real.side, real.kind, status)
        }
    }

    /// Whether what is due is any business of a side's.
    pub fn concerns(self, side: SideId, due: Due) -> bool {
        let state = self.state;
        let is_friend = |other| state.relations.are_friends(side, other);
        match (due, state.clash_in_hand()) {
            (Due::Battle(_), Some(index)) => self.has_part_in(side, &state.contact.clashes[index]),
            (Due::Battle(Some(sides)), None) => is_friend(sides.attacker) || is_friend(sides.defender),
            (Due::Battles, _) => state.unfought().any(|(_, clash)| self.has_part_in(side, clash)),
            _ => due.orderer().or(due.thrower()).is_none_or(is_friend),
        }
    }

    pub(super) fn veil(self, side: SideId, seen: &mut WarState) {
        let state = self.state;
        let is_friend = |other| state.relations.are_friends(side, other);
        let is_ours = |id: FormationId| is_friend(state[id].side);
        let is_open = |holder: Holder| {
            !matches!(holder, Holder::Formation(_) | Holder::Unit(_)) || self.side_of(holder).is_some_and(is_friend)
        };
        let is_own = |holder: Holder| self.side_of(holder).is_none_or(is_friend);
        let lookouts = self.lookouts(side);
        let met = self.met_by(side);
        for id in state.formation_ids().filter(|&id| !is_ours(id) && !met.contains(&id)) {
            seen[id] = self.glimpse(side, id);
        }
        seen.retired.retain(|retired| is_ours(retired.0));
        for old in state.fog.old_owners.iter().filter(|old| old.believed_by == side) {
            seen.owners[old.place.index()] = old.owner;
        }
        seen.fog.old_owners.clear();
        seen.fog.sightings.retain(|sighting| sighting.by == side);
        seen.fog.scouts.retain(|party| is_friend(party.0));
        seen.fog.dummies.retain(|dummy| is_ours(dummy.passes_for));
        seen.sieges.retain(|siege| self.is_watched(&lookouts, siege.place));
        seen.depots.retain(|depot| is_friend(depot.side) || self.is_watched(&lookouts, depot.place));

        // Once all have marched, the list of battles is common knowledge, but not who is in them.
        seen.contact.clashes.retain(|clash| clash.readiness != Readiness::Met || self.knows_of(side, clash));
        for clash in seen.contact.clashes.iter_mut().filter(|clash| !self.has_part_in(side, clash)) {
            *clash = Clash { readiness: clash.readiness, ..Clash::new(clash.place, clash.kind, Vec::new()) };
        }
        seen.marches.paces.retain(|pace| is_ours(pace.0));
        seen.marches.forced.retain(|tried| is_ours(tried.0));
        seen.marches.goals.retain(|goal| is_ours(goal.0));
        seen.cards.attackers.retain(|&id| is_ours(id));
        seen.replacements.owed.retain(|owed| is_ours(owed.formation));
        for enemy in state.relations.enemies_of(side) {
            seen.marches.extra[enemy] = 0;
            seen.is_storm_bound[enemy] = false;
            seen.replacements.pools.iter_mut().skip(enemy.index()).take(1).for_each(|pool| *pool = Strength::NONE);
        }
        let memory = &mut seen.sentences;
        memory.tallies.retain(|&(_, holder), _| is_open(holder));
        memory.last_fired.retain(|&(_, holder), _| is_own(holder));
        memory.times_fired.clear();
        memory.delayed.retain(|waiting| is_own(waiting.1.topic.subject));
        memory.halted.retain(|halted| is_own(halted.0));
        memory.boons.retain(|boon| is_own(boon.0) || !met.is_empty());

        let due = self.due();
        // At the desk each side has a question of its own.
        if state.is_at_the_desk() {
            return;
        }
        if self.concerns(side, due) {
            seen.fog.due = Some(due);
        } else {
            seen.fog.due = Some(Due::Others(due.orderer().or(due.thrower())));
            seen.agenda = vec![Task::Turn(TurnTask::Next)];
            seen.marches.left = 0;
        }
    }
}
