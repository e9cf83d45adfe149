//! The umpire's hand: effects that no rule has brought about, and corrections to the record. Each is told in the diary.

mod correction;

use super::clerk::Clerk;
use super::effects::{NO_SUCH_THING, NamesOfTheDay};
use super::record::Decree;
use super::state::Task;
use super::{
    Design, Effect, Event, FormationKind, HolderKind, MapDesign, Moves, Provision, RuleKey, Situation, Status, Turn,
    UnitId,
};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::text::advice;

/// Two of the largest formations and a garrison still fit in one battle.
const MOST_MEMBERS: usize = 150;

impl Design {
    /// The kind of subject that a table or a deck needs, when it is called for at will.
    pub fn consulted_by(&self, key: RuleKey) -> HolderKind {
        self.rulebook.subject_for(key, &self.provisions()).unwrap_or(HolderKind::Side)
    }

    /// Whether a side's fortunes can be changed in this way. They cannot where no rule would ever heed it.
    pub fn has_use_for(&self, effect: &Effect) -> bool {
        let map = self.marching_map().filter(|_| self.has_battles());
        match effect {
            Effect::Alliance { .. } => map.is_some() || self.is_contest(),
            Effect::Halt { .. } => self.provisions().contains(&Provision::Moves),
            Effect::Move { .. } => !self.is_contest(),
            Effect::Depot { .. } => self.provisions().contains(&Provision::Supply),
            Effect::Besiege { .. } => self.provisions().contains(&Provision::Sieges),
            Effect::CallOff(_) => map.is_some(),
            Effect::Storms(_) => map.is_some_and(|map| map.places().any(|(_, place)| !place.sea_links.is_empty())),
            Effect::IgnoreCards { .. } => map.is_some_and(MapDesign::is_by_cards),
            Effect::ExtraMarches { .. } => {
                map.is_some_and(|map| matches!(map.moves, Moves::Dice { .. } | Moves::InTurn { marches: Some(_) }))
            }
            _ => true,
        }
    }
}

impl Situation<'_> {
    /// What a quality or a trait would do to a unit. A trait that it has already is taken away.
    pub fn regrading(self, unit: UnitId, grade: &str) -> Result<Effect> {
        let rules = &self.war.rules;
        let has = |id: &String| {
            self.state
                .locate(unit)
                .is_some_and(|(formation, index)| self.state[formation].members[index].unit.traits.contains(id))
        };
        match (rules.find_quality(grade), rules.find_trait(grade)) {
            (Some(quality), _) => Ok(Effect::Quality { unit, quality: quality.id.clone() }),
            (_, Some(own)) => Ok(Effect::Trait { unit, name: own.id.clone(), is_gained: !has(&own.id) }),
            _ => refuse!(
                "\"{grade}\" is not a quality or a trait in {}. {}",
                rules.name,
                advice(grade, rules.grade_ids())
            ),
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
                Effect::Tally { from: Some(from), to, name, .. } if from == to => {
                    refuse!("That leaves {name} at {to}, as it is.")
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
            Effect::Consult { .. } if self.state.is_over() => {
                refuse!("The campaign is over. Undo, or play on from an earlier turn.")
            }
            Effect::Amend(_) | Effect::Tally { .. } | Effect::Consult { .. } | Effect::Discard { .. } => Ok(()),
            _ if design.is_book() => {
                refuse!("There are no armies or turns here to change. A battle can be corrected, or a game struck out.")
            }
            Effect::Date { .. }
            | Effect::Square { .. }
            | Effect::Stage(_)
            | Effect::Alliance { .. }
            | Effect::Leave { .. }
                if self.state.is_over() =>
            {
                refuse!("The campaign is over. Undo, or play on from an earlier turn.")
            }
            Effect::Move { .. } if !design.is_contest() => Ok(()),
            Effect::Date { .. } | Effect::RenameFormation { .. } => Ok(()),
            _ if !design.has_battles() => refuse!("In a pursuit the pieces can only be moved or renamed."),
            _ if !design.has_use_for(effect) => refuse!("{NO_SUCH_THING}"),
            _ => Ok(()),
        }
    }

    /// Makes a change, and lets the war take up from there.
    fn as_umpire(&mut self, change: impl FnOnce(&mut Self) -> Result<Event>) -> Result<()> {
        if matches!(self.state.agenda.last(), Some(Task::Retreats(_) | Task::Sea(_))) {
            refuse!("A retreat or a crossing is half done. Finish it first.");
        }
        let is_half_done = self.state.contact.clashes.iter().any(|clash| clash.fought.is_some());
        if is_half_done {
            refuse!("Some of this turn’s battles have been fought. Finish the rest first, or undo.");
        }
        // A design may begin with more, and its umpire must still be able to work.
        let most_members = self.largest_formation().max(MOST_MEMBERS);
        let was_sound = self.check_forces().is_ok();
        let event = change(self)?;
        if self.largest_formation() > most_members {
            refuse!("A formation holds at most {most_members} units.");
        }
        // A rule may be waiting for a die while a formation that has lost a battle is still to be struck off.
        if was_sound {
            self.check_forces()?;
        }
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
            if let Some((enemy, _)) = army
                .place()
                .filter(|_| !state.is_shut_in(id))
                .and_then(|place| state.enemies_at(army.side, place).next())
            {
                refuse!(
                    "That would put {} in the same place as {}. Move one, or change who holds the town, first.",
                    self.named(id),
                    self.named(enemy)
                );
            }
        }
        let is_racing = self.design().track().is_some() && !state.is_over();
        match state.sides().find(|&side| is_racing && state.strength_of(side).is_none()) {
            Some(side) => refuse!("That would leave {} with no army to race.", self.war[side].name),
            None => Ok(()),
        }
    }
}
