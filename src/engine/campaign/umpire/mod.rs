//! The umpire's hand: effects that no rule has brought about, and corrections to the record. Each is told in the diary.

mod correction;

use super::clerk::Clerk;
use super::effects::{NO_SUCH_THING, NamesOfTheDay};
use super::record::Decree;
use super::state::{Task, TurnTask};
use super::{Design, Effect, Event, FormationKind, MapDesign, Moves, Status, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;

/// Two of the largest formations and a garrison still fit in one battle.
const MOST_MEMBERS: usize = 150;

impl Design {
    /// Whether a side's fortunes can be changed in this way. They cannot where no rule would ever heed it.
    pub fn has_use_for(&self, effect: &Effect) -> bool {
        let map = self.map().filter(|_| self.has_battles());
        match effect {
            Effect::Alliance { .. } => map.is_some(),
            Effect::Storms(_) => map.is_some_and(|map| map.places().any(|(_, place)| !place.sea_links.is_empty())),
            Effect::IgnoreCards { .. } => map.is_some_and(MapDesign::is_by_cards),
            Effect::ExtraMarches { .. } => {
                map.is_some_and(|map| matches!(map.moves, Moves::Dice { .. } | Moves::InTurn { marches: Some(_) }))
            }
            _ => true,
        }
    }
}

impl Clerk<'_> {
    /// `names` are those of before the change.
    pub fn decree(&mut self, mut effect: Effect, names: NamesOfTheDay) -> Result<()> {
        self.as_umpire(|clerk| {
            clerk.admit(&effect)?;
            clerk.apply(&mut effect)?;
            match &effect {
                Effect::Reinforce { strength: Strength::NONE, .. } => {
                    refuse!("That adds nothing. Give it new units, if it is at full strength.")
                }
                Effect::Weaken { strength: Strength::NONE, .. } => {
                    refuse!("That takes nothing. A formation keeps its last point: remove it, if it is to go.")
                }
                Effect::Strengths(changed) if changed.is_empty() => refuse!("That changes nothing."),
                _ => Ok(Event::Decreed(Box::new(Decree::Effect(effect, names)))),
            }
        })
    }

    /// A game of a log goes by the turn that it was written down in.
    pub fn strike_out(&mut self, game: Turn, summary: &str) -> Result<()> {
        self.as_umpire(|_| {
            Ok(Event::StruckOut { game, story: format!("A game was struck from the record: {summary}") })
        })
    }

    fn admit(&self, effect: &Effect) -> Result<()> {
        let design = self.design();
        match effect {
            Effect::Amend(_) => Ok(()),
            _ if design.is_book() => {
                refuse!("There are no armies or turns here to change. A battle can be corrected, or a game struck out.")
            }
            Effect::Date { .. } | Effect::Square { .. } | Effect::Stage(_) | Effect::Alliance { .. }
                if self.is_over() =>
            {
                refuse!("The campaign is over. Undo, or play on from an earlier turn.")
            }
            Effect::Date { .. } | Effect::Move { .. } | Effect::RenameFormation { .. } => Ok(()),
            _ if !design.has_battles() => refuse!("In a pursuit the pieces can only be moved or renamed."),
            _ if !design.has_use_for(effect) => refuse!("{NO_SUCH_THING}"),
            _ => Ok(()),
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.state.agenda.last(), Some(Task::Turn(TurnTask::Over { .. })))
    }

    /// Makes a change, and lets the war take up from there.
    fn as_umpire(&mut self, change: impl FnOnce(&mut Self) -> Result<Event>) -> Result<()> {
        if matches!(self.state.agenda.last(), Some(Task::Retreats(_) | Task::Sea(_))) {
            refuse!("A retreat or a crossing is half done. Finish it first.");
        }
        // A design may begin with more, and its umpire must still be able to work.
        let most_members = self.largest_formation().max(MOST_MEMBERS);
        let event = change(self)?;
        if self.largest_formation() > most_members {
            refuse!("A formation holds at most {most_members} units.");
        }
        self.check_forces()?;
        self.note(event);
        self.proceed()
    }

    fn largest_formation(&self) -> usize {
        self.state.formations.iter().map(|formation| formation.members.len()).max().unwrap_or(0)
    }

    /// What the theatres rely on.
    fn check_forces(&self) -> Result<()> {
        let state = &*self.state;
        for (id, army) in state.formations().filter(|(_, one)| one.kind == FormationKind::Army) {
            let is_serving = army.is_active() || matches!(army.status, Status::Awaited { .. });
            if is_serving && !army.has_troops() {
                refuse!("That would leave {} with no troops. Remove or merge the formation instead.", self.named(id));
            }
            if let Some((enemy, _)) = army.place().and_then(|place| state.enemies_at(army.side, place).next()) {
                refuse!(
                    "That would put {} in the same place as {}. Move one, or change who holds the town, first.",
                    self.named(id),
                    self.named(enemy)
                );
            }
        }
        let is_racing = self.design().track().is_some() && !self.is_over();
        match state.sides().find(|&side| is_racing && state.strength_of(side).is_none()) {
            Some(side) => refuse!("That would leave {} with no army to race.", self.war[side].name),
            None => Ok(()),
        }
    }
}
