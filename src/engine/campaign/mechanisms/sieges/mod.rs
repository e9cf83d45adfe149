//! Sieges. Besiegers stand in the same place as those that they have shut in, and are all that anyone else meets there.

mod state;

pub use state::{Siege, SiegeTask};

use crate::engine::battle::Engagement;
use crate::engine::board::Terrain;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Clash, ClashKind, ContactTask, Contingent, FormationId, FormationKind, Input, Manoeuvre, Mechanism, Order, PlaceId,
    SideId, Situation, Status, WarState,
};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::rules::RuleSet;

/// True of the defenders in a storm, for battle rules that have a modifier for it.
const BEHIND_WALLS: &str = "behind-walls";

pub struct Sieges;

impl WarState {
    pub fn siege_of(&self, place: PlaceId) -> Option<&Siege> {
        self.sieges.iter().find(|siege| siege.place == place)
    }

    pub fn is_shut_in(&self, id: FormationId) -> bool {
        let siege = self[id].place().filter(|_| self[id].can_fight()).and_then(|place| self.siege_of(place));
        siege.is_some_and(|siege| self.relations.are_friends(siege.holder, self[id].side))
    }

    /// Those that are shut in a place.
    pub fn besieged(&self, place: PlaceId) -> impl Iterator<Item = FormationId> {
        self.formation_ids().filter(move |&id| self[id].place() == Some(place) && self.is_shut_in(id))
    }

    pub fn besiegers(&self, place: PlaceId) -> impl Iterator<Item = FormationId> {
        let outside = self.siege_of(place).into_iter().flat_map(move |siege| self.enemies_at(siege.holder, place));
        outside.map(|(id, _)| id)
    }

    /// 1 in the turn that it began, and 0 if there is none.
    pub fn turns_besieged(&self, place: PlaceId) -> u32 {
        self.siege_of(place).map_or(0, |siege| self.turn.0.saturating_sub(siege.since.0) + 1)
    }

    /// Whether it has ended, now that everyone who was about to march in has done so.
    fn is_spent(&self, siege: &Siege) -> bool {
        let is_coming = |task: &Task| {
            matches!(*task, Task::Contact(ContactTask::Enter { place, .. }) if place == siege.place)
                || matches!(task, Task::Contact(ContactTask::Aftermath(_)) | Task::Sieges(_))
        };
        let is_held = self.besieged(siege.place).any(|id| self[id].has_troops());
        (!is_held || self.besiegers(siege.place).next().is_none()) && !self.agenda.iter().any(is_coming)
    }
}

impl Mechanism for Sieges {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if matches!(moment, Moment::Pause | Moment::TurnEnd | Moment::Entered { .. }) && !now.state.is_over() {
            let spent = now.state.sieges.iter().find(|siege| now.state.is_spent(siege));
            plan.extend(spent.map(|siege| Task::Sieges(SiegeTask::Review(siege.place))));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        match order {
            Order::March { formation, .. } if now.state.is_shut_in(formation) => Err(Refusal::ShutIn(formation)),
            _ => Ok(()),
        }
    }
}

impl Work for SiegeTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        let SiegeTask::Review(place) = *self;
        if clerk.state.besiegers(place).next().is_some() {
            return clerk.capitulate(place);
        }
        let freed = clerk.state.besieged(place).next();
        clerk.state.sieges.retain(|siege| siege.place != place);
        freed.map_or(Ok(()), |formation| clerk.report(formation, place, Manoeuvre::Relieved))
    }
}

impl Situation<'_> {
    pub fn can_shelter(self, side: SideId, place: PlaceId) -> bool {
        let has_walls = self.map().is_some_and(|map| map.contact.sieges && map.place(place).has_walls);
        has_walls && self.state.is_held_for(side, place) && self.state.siege_of(place).is_none()
    }

    /// A side's formations at a siege that could attack the other party now.
    fn stormers(self, side: SideId, place: PlaceId) -> impl Iterator<Item = FormationId> {
        let state = self.state;
        let is_there = move |&id: &FormationId| {
            state[id].side == side
                && state[id].place() == Some(place)
                && state[id].can_fight()
                && state[id].has_troops()
        };
        state.formation_ids().filter(is_there).filter(move |&id| self.is_free(id))
    }

    /// The storm or the sally that a side could make.
    pub fn assault_on(self, side: SideId, place: PlaceId) -> Option<Clash> {
        let stormers: Vec<Contingent> = self.stormers(side, place).map(|id| Contingent::attacking(id, place)).collect();
        let kind = if self.state.is_shut_in(stormers.first()?.formation) { ClashKind::Sally } else { ClashKind::Storm };
        let clash = Clash::new(place, kind, stormers);
        (!self.state.contact.is_fought_for(place) && !self.state.defenders(&clash).is_empty()).then_some(clash)
    }

    pub fn assaults(self, side: SideId) -> Vec<Order> {
        let places = self.state.sieges.iter().map(|siege| siege.place);
        places
            .filter(|&place| self.assault_on(side, place).is_some())
            .map(|place| Order::Assault { side, place })
            .collect()
    }
}

impl Clerk<'_> {
    pub fn lay_siege(&mut self, place: PlaceId, holder: SideId) {
        self.state.sieges.push(Siege { place, holder, since: self.state.turn });
    }

    /// It is one march, however many take part.
    pub fn assault(&mut self, side: SideId, place: PlaceId) -> Result<()> {
        let Some(clash) = self.now().assault_on(side, place) else { return Ok(()) };
        let left = self.state.marches.left;
        clash.columns.iter().for_each(|column| self.spend_march(column.formation));
        self.state.marches.left = left - 1;
        let deed = if clash.kind == ClashKind::Storm { Manoeuvre::Stormed } else { Manoeuvre::Sallied };
        self.report(clash.columns[0].formation, place, deed)?;
        self.begin_clash(clash);
        Ok(())
    }

    /// All who are shut in lay down their arms, and the besiegers have the town.
    pub fn capitulate(&mut self, place: PlaceId) -> Result<()> {
        let Some(victor) = self.state.besiegers(place).next() else { return Ok(()) };
        self.state.besieged(place).collect::<Vec<_>>().into_iter().for_each(|id| self.surrender(id));
        self.state.sieges.retain(|siege| siege.place != place);
        self.take_place(place, self.state[victor].side, Some(victor))
    }

    /// By the umpire's hand.
    pub fn besiege(&mut self, formation: FormationId, place: PlaceId) -> Result<()> {
        let side = self.state[formation].side;
        let name = &self.map()?.place(place).name;
        let holder = self.state.enemies_at(side, place).next().map(|(_, enemy)| enemy.side);
        let Some(holder) = holder.filter(|&holder| self.now().can_shelter(holder, place)) else {
            refuse!("{name} cannot be besieged. It needs walls, and an enemy to hold them who is not shut in already.")
        };
        if self.state[formation].kind != FormationKind::Army || !self.state[formation].is_active() {
            refuse!("Only an army in the field can lay a siege.");
        }
        self.lay_siege(place, holder);
        self.state[formation].status = Status::At(place);
        Ok(())
    }
}

impl Engagement {
    pub fn has_manned_walls(&self) -> bool {
        self.terms.sides.defender.words.iter().any(|word| word == BEHIND_WALLS)
    }

    /// Forts stand along the defender's own edge, wherever the ground is clear.
    pub fn man_the_walls(&mut self, rules: &RuleSet) {
        let ground = &mut self.ground;
        let board = ground.board.board();
        for area in board.baseline(Role::Defender).iter().filter(|_| rules.has_grid()) {
            if let Some(terrain @ (Terrain::Open | Terrain::Scrub)) = ground.areas.get_mut(area.index()) {
                *terrain = Terrain::Fort;
            }
        }
        self.terms.sides.defender.words.push(BEHIND_WALLS.to_owned());
        for unit in &mut self.forces.defender.units {
            unit.notes.push(("Post".to_owned(), "on the walls".to_owned()));
        }
    }
}
