//! Before a battle: who stands and who gives way, and who comes to help.

use super::state::{Clash, ClashKind, ContactTask, Contingent, Preparation, Readiness};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    BattleNote, FormationId, FormationKind, Holder, Manoeuvre, RetreatTask, SideId, Situation, Stance, Topic,
};
use crate::engine::dice::Face;
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::rules::Arm;

/// What a neighbour needs to be there from the start. With one less it comes late.
pub const GUNS_NEED: i64 = 6;

impl Situation<'_> {
    fn horse(self, formations: &[FormationId]) -> usize {
        let units = formations.iter().flat_map(|&id| self.state[id].troops());
        units.filter(|(_, unit)| matches!(unit.arm, Arm::Horse | Arm::HorseBows) && !unit.strength.is_none()).count()
    }

    /// Whoever must say what one party to a clash does, and what it may do. `None` if it has no choice.
    pub(super) fn stances(self, index: usize, role: Role) -> Option<(SideId, Vec<Stance>)> {
        let (map, state) = (self.map()?, self.state);
        let clash = state.contact.clashes.get(index)?;
        let parties = state.parties(clash)?;
        let side = state[parties[role][0]].side;
        let has_more_horse = map.contact.declining && self.horse(&parties[role]) > self.horse(&parties[role.other()]);
        let mut armies = parties[role].iter().filter(|&&id| state[id].kind == FormationKind::Army).peekable();
        let others = match (clash.kind, role) {
            (ClashKind::Storm, Role::Attacker)
                if clash.readiness == Readiness::CallingHelp && clash.called.is_empty() =>
            {
                return Some((side, vec![Stance::Besiege, Stance::Storm]));
            }
            (ClashKind::Field, Role::Defender) => {
                let can_get_away = armies.peek().is_some() && armies.all(|&id| !self.lines_of_retreat(id).is_empty());
                [
                    (has_more_horse && can_get_away).then_some(Stance::Decline),
                    self.can_shelter(side, clash.place).then_some(Stance::Shelter),
                ]
            }
            // An attacker thinks again only if others have marched in since.
            (ClashKind::Field, Role::Attacker) => {
                let is_reinforced = map.contact.is_after_marches()
                    && parties.defender.len() > 1
                    && parties.defender.iter().any(|&id| state[id].has_moved);
                [(has_more_horse && is_reinforced).then_some(Stance::Decline), None]
            }
            _ => [None; 2],
        };
        others
            .iter()
            .any(Option::is_some)
            .then(|| (side, [Stance::Stand].into_iter().chain(others.into_iter().flatten()).collect()))
    }

    /// The party that a formation could come to the help of: a neighbour by marching, or one that is shut in by a sally.
    pub(super) fn could_help(self, clash: &Clash, id: FormationId) -> Option<Role> {
        let (map, state) = (self.map()?, self.state);
        let own = &state[id];
        let at = own.place().filter(|_| clash.kind == ClashKind::Field && own.has_troops())?;
        let is_near = match state.is_shut_in(id) {
            true => at == clash.place,
            false => {
                map.contact.guns
                    && own.kind == FormationKind::Army
                    && map.place(at).links.contains(&clash.place)
                    && !map.is_by_sea(at, clash.place)
                    && own.keeps_to.is_none_or(|way| map.has_way(at, clash.place, way))
                    && !self.is_halted(id)
            }
        };
        let parties = state.parties(clash).filter(|_| is_near && !state.is_engaged(id))?;
        Role::BOTH.into_iter().find(|&role| state.relations.are_friends(own.side, state[parties[role][0]].side))
    }

    pub fn guns_bonus(self, id: FormationId) -> i64 {
        let bonus = self.map().and_then(|map| map.contact.guns_bonus());
        bonus.map_or(0, |bonus| self.reckoner(Topic::of(Holder::Formation(id))).figure(bonus))
    }
}

impl Clerk<'_> {
    /// Every clash has its stances before any has its help, so that nobody marches to a battle that is declined.
    pub(super) fn gather(&mut self) {
        let state = &*self.state;
        let clashes = &state.contact.clashes;
        if let Some(index) = clashes.iter().position(|clash| state.parties(clash).is_none()) {
            let clash = self.state.contact.clashes.remove(index);
            self.plan([ContactTask::Gather.into()]);
            return self.march_in(&clash);
        }
        let Some((index, clash)) = clashes.iter().enumerate().min_by_key(|(_, clash)| clash.readiness) else { return };
        let has_tried = |id: &FormationId| clashes.iter().any(|clash| clash.called.contains(id));
        let neighbour =
            || state.formation_ids().find(|&id| self.now().could_help(clash, id).is_some() && !has_tried(&id));
        match clash.readiness {
            Readiness::Met => {
                let stances = [Role::Defender, Role::Attacker].map(|role| ContactTask::Stance(index, role));
                // A storm that was ordered needs no second thought.
                let stances = stances.into_iter().filter(|_| clash.kind == ClashKind::Field).collect::<Vec<_>>();
                self.state.contact.clashes[index].readiness = Readiness::CallingHelp;
                self.plan(stances.into_iter().chain([ContactTask::Gather]).map(Task::from));
            }
            Readiness::CallingHelp if let Some(formation) = neighbour() => {
                self.state.contact.clashes[index].called.push(formation);
                self.plan([ContactTask::Call(index, formation), ContactTask::Gather].map(Task::from));
            }
            Readiness::CallingHelp => {
                self.state.contact.clashes[index].readiness = Readiness::Ready;
                self.plan([ContactTask::Gather.into()]);
            }
            // Battles in a list are prepared in its order, whatever order they are fought in.
            Readiness::Ready if self.now().has_battle_list() => {
                let preparations = (0..clashes.len()).map(ContactTask::Prepare);
                self.plan(preparations.chain([ContactTask::List]).map(Task::from));
            }
            Readiness::Ready => self.plan([ContactTask::Fight(index), ContactTask::List].map(Task::from)),
        }
    }

    /// The attackers take the place, as far as there is room.
    pub(super) fn march_in(&mut self, clash: &Clash) {
        let outside = |column: &&Contingent| self.state[column.formation].place().is_some_and(|at| at != clash.place);
        let entries = clash
            .attackers()
            .filter(outside)
            .map(|column| ContactTask::Enter { formation: column.formation, place: clash.place });
        self.plan(entries.map(Task::from).collect::<Vec<_>>());
    }

    pub(super) fn take_stance(&mut self, index: usize, role: Role, stance: Stance) -> Result<()> {
        let clash = self.state.contact.clashes[index].clone();
        let Some(parties) = self.state.parties(&clash) else { return Ok(()) };
        let (place, leader) = (clash.place, parties[role][0]);
        match (stance, role) {
            (Stance::Decline, Role::Attacker) => {
                self.report(leader, place, Manoeuvre::Declined)?;
                self.state.contact.clashes[index].columns.clear();
            }
            (Stance::Decline, Role::Defender) => {
                self.report(leader, place, Manoeuvre::Declined)?;
                let armies = parties.defender.iter().filter(|&&id| !self.state[id].is_garrison());
                let retreats: Vec<Task> = armies.map(|&id| Task::Retreats(RetreatTask::FallBack(id))).collect();
                // A garrison that is left behind may still shut its gates.
                self.plan(retreats.into_iter().chain([ContactTask::Stance(index, role).into()]));
            }
            (Stance::Shelter, _) => {
                self.report(leader, place, Manoeuvre::Sheltered)?;
                self.lay_siege(place, self.state[leader].side);
                self.state.contact.clashes[index].kind = ClashKind::Storm;
                self.march_in(&clash);
            }
            (Stance::Besiege, _) => {
                self.report(leader, place, Manoeuvre::Besieged)?;
                self.state.contact.clashes[index].columns.clear();
            }
            (Stance::Storm, _) => self.report(leader, place, Manoeuvre::Stormed)?,
            (Stance::Stand | Stance::Help, _) => {}
        }
        Ok(())
    }

    /// A sally needs no die.
    pub(super) fn answer_call(&mut self, clash: usize, formation: FormationId) -> Result<()> {
        if self.state.is_shut_in(formation) {
            return self.bring_help(clash, formation, 0, Manoeuvre::Sallied);
        }
        self.plan([ContactTask::Guns { clash, formation, is_late: false }.into()]);
        Ok(())
    }

    pub(super) fn throw_for_guns(
        &mut self,
        clash: usize,
        formation: FormationId,
        is_late: bool,
        face: Face,
    ) -> Result<()> {
        let place = self.state.contact.clashes[clash].place;
        self.state[formation].is_tired = true;
        match i64::from(face.0) + self.now().guns_bonus(formation) - GUNS_NEED {
            _ if is_late => {
                self.bring_help(clash, formation, face.0.into(), Manoeuvre::Guns { turn: Some(face.0.into()) })
            }
            0.. => self.bring_help(clash, formation, 0, Manoeuvre::Guns { turn: Some(1) }),
            -1 => {
                self.plan([ContactTask::Guns { clash, formation, is_late: true }.into()]);
                Ok(())
            }
            _ => self.report(formation, place, Manoeuvre::Guns { turn: None }),
        }
    }

    fn bring_help(&mut self, index: usize, formation: FormationId, arrives: u16, deed: Manoeuvre) -> Result<()> {
        let clash = &self.state.contact.clashes[index];
        let Some(role) = self.now().could_help(clash, formation) else { return Ok(()) };
        let column = Contingent { formation, from: self.place_of(formation)?, role, is_helping: true, arrives };
        self.report(formation, clash.place, deed)?;
        self.state.contact.clashes[index].columns.push(column);
        Ok(())
    }

    pub(super) fn prepare_clash(&mut self, index: usize) {
        let muster = self.now().muster_for(&self.state.contact.clashes[index]);
        if let Some(muster) = muster.filter(|muster| self.now().notes_battles() && !muster.engagement.terms.is_at_sea) {
            let (sides, formations, place) = (muster.sides, muster.formations, muster.place);
            self.note_battle(BattleNote { sides, formations, place, ..BattleNote::default() });
            self.plan([Task::announce(Moment::BeforeBattle), ContactTask::KeepPreparation(index).into()]);
        }
    }

    pub(super) fn keep_preparation(&mut self, index: usize) {
        let muster = self.now().muster_for(&self.state.contact.clashes[index]);
        let memory = &mut self.state.sentences;
        let is_for_it =
            |who: Holder| muster.iter().any(|muster| Role::BOTH.into_iter().any(|role| muster.has(role, who)));
        let boons = memory.boons.extract_if(.., |waiting| is_for_it(waiting.0)).collect();
        let benched = memory.battles.pop_if(|note| note.result.is_none()).map(|note| note.benched).unwrap_or_default();
        self.state.contact.clashes[index].preparation = Some(Preparation { boons, benched });
    }
}
