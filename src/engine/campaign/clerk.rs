//! What a task works with, and what the agenda asks of it.

use std::fmt;

use super::due::Refusal;
use super::mustered::Muster;
use super::state::{Moment, Task, TurnTask};
use super::{
    Design, Due, Ending, Entry, EntryId, Event, FormationId, Input, MapDesign, Named, Order, PlaceId, SideId,
    Situation, War, WarState,
};
use crate::engine::fault::{Fault, Result};
use crate::engine::game::Sink;
use crate::engine::text::as_sentence;

/// What a kind of task does.
pub trait Work: fmt::Debug {
    /// What it must be told before it can be done. It is asked afresh each time, since the umpire may have been at work.
    fn question(&self, _now: Situation) -> Option<Due> {
        None
    }

    /// Adds every order that might answer it.
    fn candidates(&self, _now: Situation, _orders: &mut Vec<Order>) {}

    /// Whether an order answers it. The war's mechanisms may still forbid one that does.
    fn accepts(&self, _order: Order, _now: Situation) -> Result<(), Refusal> {
        Err(Refusal::NotNow)
    }

    /// Whether it need not be asked about its own candidates.
    fn accepts_all_candidates(&self) -> bool {
        false
    }

    /// For one whose `candidates` are exactly its answers.
    fn is_candidate(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let mut candidates = Vec::new();
        self.candidates(now, &mut candidates);
        if candidates.contains(&order) { Ok(()) } else { Err(Refusal::NotNow) }
    }

    /// The sides whose own part of the turn it is, and who may use a sentence or play a card before they answer.
    fn users(&self, _now: Situation) -> Vec<SideId> {
        Vec::new()
    }

    /// The battle that it is waiting for.
    fn muster(&self, _now: Situation) -> Option<Muster> {
        None
    }

    /// It has been taken off the agenda by now.
    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()>;

    fn cannot_use(&self, input: Input) -> Result<()> {
        Err(Fault::broken(format!("{self:?} was given {input:?}")))
    }
}

/// A war that is being changed, and the diary that hears of it.
pub struct Clerk<'a> {
    pub war: &'a War,
    pub state: &'a mut WarState,
    pub diary: &'a mut dyn Sink<Entry>,
}

impl<'a> Clerk<'a> {
    pub fn now(&self) -> Situation<'_> {
        self.war.at(self.state)
    }

    pub fn design(&self) -> &'a Design {
        &self.war.design
    }

    pub fn map(&self) -> Result<&'a MapDesign> {
        self.design().map().ok_or_else(|| Fault::new("This campaign has no places."))
    }

    /// For a formation that the rules have just found to be on the map.
    pub fn place_of(&self, formation: FormationId) -> Result<PlaceId> {
        self.state[formation].place().ok_or_else(|| Fault::broken(format!("{} is nowhere", self.named(formation))))
    }

    pub fn named(&self, formation: FormationId) -> Named<FormationId> {
        self.now().named(formation)
    }

    pub fn named_side(&self, id: SideId) -> Named<SideId> {
        Named { id, name: self.war[id].name.clone() }
    }

    pub fn named_place(&self, id: PlaceId) -> Result<Named<PlaceId>> {
        Ok(Named { id, name: self.map()?.place(id).name.clone() })
    }

    pub fn note(&mut self, event: Event) {
        self.note_for(self.now().audience_of(&event), event);
    }

    fn note_for(&mut self, audience: super::Audience, event: Event) {
        self.diary.note(Entry {
            id: EntryId::default(),
            turn: self.state.turn,
            date: self.state.date,
            audience,
            event,
        });
    }

    pub fn report(&mut self, formation: FormationId, at: PlaceId, deed: super::Manoeuvre) -> Result<()> {
        self.note(Event::Manoeuvred { formation: self.named(formation), at: self.named_place(at)?, deed });
        Ok(())
    }

    /// The design's own words. In fog, those about one side are not for its enemies.
    pub fn tell(&mut self, story: &str, about: Option<SideId>) {
        let enemies =
            about.filter(|_| self.now().has_fog()).into_iter().flat_map(|side| self.state.relations.enemies_of(side));
        self.note_for(super::Audience { left_out: enemies.collect() }, Event::Told { story: as_sentence(story) });
    }

    /// They are done in this order, before whatever was already on the agenda.
    pub fn plan(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.state.agenda.extend(tasks.into_iter().rev());
    }

    /// Lets each mechanism plan for a moment.
    pub fn announce(&mut self, moment: Moment) {
        let mut tasks = Vec::new();
        for mechanism in &self.war.mechanisms {
            mechanism.plan(moment, self.now(), &mut tasks);
        }
        self.plan(tasks);
    }

    /// Nothing else that was planned will happen. The winner's allies win with it.
    pub fn end(&mut self, winner: Option<SideId>, ending: Ending) {
        self.close_battle_list();
        self.state.agenda = vec![Task::Turn(TurnTask::Over { winner })];
        self.state.replacements.owed.clear();
        self.state.freshen();
        self.note(Event::Ended { winner: winner.map(|side| self.now().named_team(side)), ending });
    }
}
