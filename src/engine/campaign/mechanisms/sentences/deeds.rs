//! Turns an action into effects. One that cannot be done to its subject is passed over, so that no rule can stop a war.

use super::state::{Boon, Performance, Topic};
use crate::engine::army::Unit;
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::rulebook::MOST_RAISED;
use crate::engine::campaign::state::Task;
use crate::engine::campaign::turn::CardTask;
use crate::engine::campaign::{
    Action, Consequence, Deed, Effect, Ending, Event, Holder, MapDesign, PlaceId, Script, SideId, Tally, UnitLine,
};
use crate::engine::dice::Face;
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

/// The longest that anything is put off or halted for, in turns, and the most days that one effect can pass.
const LONGEST_WAIT: i64 = 100_000;
/// Each rule that is waiting is kept in every saved step.
const MOST_DELAYED: usize = 10_000;

/// Why something is being done.
pub struct Reason<'a> {
    pub cause: &'a str,
    pub dice: Vec<Face>,
    pub is_quiet: bool,
    pub has_own_words: bool,
}

fn within(figure: i64, most: usize) -> usize {
    figure.clamp(0, most as i64) as usize
}

impl Clerk<'_> {
    /// Carries out an effect, and tells the diary why. A tally's changes are kept even when they are not told.
    pub(super) fn bring(&mut self, why: &Reason, mut effect: Effect) -> Result<()> {
        if why.is_quiet && !matches!(effect, Effect::Tally { .. }) {
            return self.apply(&mut effect);
        }
        let names = self.now().names_in(&effect);
        self.apply(&mut effect)?;
        let &Reason { cause, ref dice, is_quiet, has_own_words } = why;
        let consequence =
            Consequence { cause: cause.to_owned(), dice: dice.clone(), is_quiet, has_own_words, effect, names };
        self.note(Event::Brought(Box::new(consequence)));
        Ok(())
    }

    pub(super) fn change_tally(&mut self, why: &Reason, tally: &Tally, holder: Holder, value: i64) -> Result<()> {
        if tally.held(value) == self.now().tally(tally, holder) {
            return Ok(());
        }
        let why =
            Reason { is_quiet: why.is_quiet || tally.is_quiet || tally.is_secret, dice: why.dice.clone(), ..*why };
        self.bring(&why, Effect::set_tally(tally, holder, tally.held(value)))
    }

    pub(super) fn act(&mut self, run: &Performance, script: &Script, action: &Action) -> Result<()> {
        let Some(topic) = run.target(self.now()) else { return Ok(()) };
        let has_own_words = script.actions.iter().any(|action| matches!(action.deed, Deed::Tell(_)));
        let dice = [&run.earlier_faces[..], &run.faces].concat();
        let why = &Reason { cause: &script.cause, dice, is_quiet: script.is_quiet, has_own_words };
        let book = &self.design().rulebook;
        let target = self.now().reckoner(topic);
        let mut faces = run.faces.iter();
        let figures: Vec<i64> =
            action.deed.amounts().map(|amount| self.now().reckoner(run.topic).total(amount, &mut faces)).collect();
        let figure = figures.first().copied().unwrap_or(0);
        let strength = Strength(within(figure, 100_000) as u32);
        let counts: Vec<usize> = figures.iter().map(|&count| within(count, MOST_RAISED)).collect();
        let units = |line: &UnitLine| line.units(&counts, |words| self.war.troops_called(words));
        let side = target.side().filter(|side| !self.state.gone.contains(side));
        match (&action.deed, side) {
            (Deed::Add(_, named) | Deed::Set(_, named), _) => {
                let Some((tally, (_, holder))) = book.tally(named.key).zip(target.tally(named)) else { return Ok(()) };
                let base = if let Deed::Add(..) = action.deed { self.now().tally(tally, holder) } else { 0 };
                self.change_tally(why, tally, holder, figure.saturating_add(base.into()))?
            }
            (Deed::Tell(words) | Deed::Ask(words), _) => self.tell(&target.filled(words), target.side()),
            (Deed::Table(key), _) => {
                let row =
                    book.table(*key).and_then(|table| table.row(target.total(&table.dice, &mut run.faces.iter())));
                self.plan(
                    row.map(|row| {
                        Performance { earlier_faces: run.faces.clone(), ..Performance::of(row, topic) }.into()
                    }),
                );
            }
            (Deed::Draw(key), _) => {
                if let Some((deck, &face)) = book.deck(*key).zip(run.faces.first()) {
                    self.draw(deck, face, topic);
                }
            }
            (Deed::Group { script, later: None }, _) => self.plan([Performance::of(*script, topic).into()]),
            (Deed::Group { script: later, .. }, _) => {
                let due = (
                    self.state.turn.plus(figure.clamp(1, LONGEST_WAIT) as u32),
                    Performance::of(*later, target.afterwards()),
                );
                self.put_off(due, script)?
            }
            (Deed::Days(_), _) => {
                let days = &mut self.state.sentences.extra_days;
                *days = days.saturating_add(figure.clamp(0, LONGEST_WAIT) as u32).min(1_000_000);
            }
            (Deed::Choose(_), _) | (_, None) => {}
            (Deed::Units(line), Some(side)) => self.add_units(why, topic, side, units(line))?,
            (Deed::Raise { name, units: line }, Some(side)) => {
                self.raise_formation(why, topic, side, name, units(line))?
            }
            (Deed::Remove(line), _) => self.remove_units(why, topic, line, &counts)?,
            (Deed::Disband, _) => self.disband(why, topic)?,
            (Deed::Weaken(_), _) => self.weaken(why, topic, strength)?,
            (Deed::Restore(amount), _) => self.restore(why, topic, amount.as_ref().map(|_| strength))?,
            (Deed::Promote(_) | Deed::Trait { .. } | Deed::Honour(_), _) => {
                self.distinguish(why, topic, &action.deed, figure)?
            }
            (Deed::Fall(fate), _) => {
                let general =
                    target.general().and_then(|general| general.member()).filter(|general| general.fate.is_none());
                general
                    .map(|general| general.id)
                    .map_or(Ok(()), |general| self.bring(why, Effect::Fall { general, fate: *fate }))?
            }
            (Deed::Marches(_), Some(side)) => self.change_marches(why, topic, side, figure.clamp(-30, 30) as i8)?,
            (Deed::Halt(_), Some(side)) if figure > 0 => {
                let who = target.party(side);
                self.bring(why, Effect::Halt { who, turns: figure.min(LONGEST_WAIT) as u32 })?
            }
            (Deed::Halt(_), _) => {}
            (Deed::Lend(line), Some(side)) => self.grant(why, topic, side, Boon::Lent(numbered(units(line), &[])))?,
            (Deed::Withhold(_), Some(side)) => self.grant(why, topic, side, Boon::Withheld(counts[0] as u8))?,
            (Deed::Modifier(_), Some(side)) => {
                self.grant(why, topic, side, Boon::Modifier(figure.clamp(-9, 9) as i8))?
            }
            (Deed::Late { .. }, Some(side)) => {
                self.grant(why, topic, side, Boon::Late { units: counts[0] as u8, turn: counts[1].max(2) as u16 })?
            }
            (Deed::Word(word), Some(side)) => self.grant(why, topic, side, Boon::Word(word.clone()))?,
            (Deed::Give { place, is_surrendered: true }, _)
                if let Some(place) = place.or(target.place())
                    && self.state.siege_of(place).is_some() =>
            {
                self.capitulate(place)?
            }
            (Deed::Give { place, is_surrendered }, _) => {
                let taker = if *is_surrendered { target.enemy_side() } else { side };
                place.or(target.place()).zip(taker).map_or(Ok(()), |(place, taker)| self.give(place, taker))?
            }
            (Deed::Join(ally), Some(side)) => {
                ally.or(target.enemy_side()).map_or(Ok(()), |ally| self.change_sides(why, topic, side, ally))?
            }
            (Deed::Leave | Deed::Win, _) if self.state.is_over() => {}
            (Deed::Leave, Some(side)) => self.bring(why, Effect::Leave { side, heir: None })?,
            (Deed::Win, Some(side)) => self.end(Some(side), Ending::ByRule(script.cause.clone())),
            (Deed::Sicken(_), _) => self.sicken(topic, strength)?,
            (Deed::Replacements(_), Some(side)) => self.send_replacements(side, strength)?,
            (Deed::Thirds(_), _) => {
                target.forces().into_iter().for_each(|id| self.state.replacements.order(id, strength, self.state.turn))
            }
            (Deed::Rest, _) => self.rest(topic),
            (Deed::Garrison, Some(side)) => self.strengthen_garrison(side)?,
            (Deed::IgnoreCards(_), Some(side)) if figure > 0 => {
                self.bring(why, Effect::IgnoreCards { side, cards: figure.min(30) as u8 })?
            }
            (Deed::IgnoreCards(_), _) => {}
            (Deed::Storms, Some(side)) => self.bring(why, Effect::Storms(side))?,
        }
        Ok(())
    }

    fn put_off(&mut self, due: (crate::engine::campaign::Turn, Performance), script: &Script) -> Result<()> {
        if self.state.sentences.delayed.len() >= MOST_DELAYED {
            crate::engine::fault::refuse!(
                "“{}” is caught in a loop: {MOST_DELAYED} things have been put off until later. Nothing was changed. Change the \
                 rule so that it puts off less.",
                script.cause
            );
        }
        self.state.sentences.delayed.push(due);
        Ok(())
    }

    fn grant(&mut self, why: &Reason, topic: Topic, side: SideId, boon: Boon) -> Result<()> {
        let is_nothing = match &boon {
            Boon::Lent(units) => units.is_empty(),
            Boon::Withheld(units) | Boon::Late { units, .. } => *units == 0,
            Boon::Modifier(add) => *add == 0,
            Boon::Word(_) => false,
        };
        let who = self.now().reckoner(topic).party(side);
        let is_glutted = self.state.sentences.boons.iter().filter(|waiting| waiting.0 == who).count() >= MOST_RAISED;
        if is_nothing || is_glutted { Ok(()) } else { self.bring(why, Effect::NextBattle { who, boon }) }
    }

    /// In its own part of the turn a formation may march again. A Joker's squares are used at once.
    fn change_marches(&mut self, why: &Reason, topic: Topic, side: SideId, marches: i8) -> Result<()> {
        let moving = self.state.side_marching();
        let is_between_cards = moving.is_none() && self.state.agenda.contains(&Task::Cards(CardTask::EndCard));
        match self.now().reckoner(topic).party(side) {
            _ if marches == 0 => Ok(()),
            Holder::Formation(id) if marches > 0 && moving == Some(side) && self.state[id].has_marched => {
                self.bring(why, Effect::MarchAgain(id))
            }
            _ if marches > 0 && is_between_cards && self.design().map().is_some_and(MapDesign::is_by_cards) => {
                self.plan([Task::Cards(CardTask::Play { side, squares: Some(marches as u8) })]);
                Ok(())
            }
            _ => self.bring(why, Effect::ExtraMarches { side, marches }),
        }
    }

    /// Not while an army that is against its new owner stands in it.
    fn give(&mut self, place: PlaceId, side: SideId) -> Result<()> {
        let state = &*self.state;
        let is_occupied =
            state.in_field().any(|(_, army, at)| at == place && state.relations.are_enemies(side, army.side));
        if is_occupied || state.contact.is_fought_for(place) || state.gone.contains(&side) || state.is_over() {
            Ok(())
        } else {
            self.take_place(place, side, None)
        }
    }
}

/// Names that are already taken, or that come twice, are given the next free number.
pub fn numbered(mut units: Vec<Unit>, taken: &[&str]) -> Vec<Unit> {
    let stem = |name: &str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end().to_owned();
    let mut names: Vec<String> = taken.iter().map(|&name| name.to_owned()).collect();
    let stems: Vec<String> = names.iter().chain(units.iter().map(|unit| &unit.name)).map(|name| stem(name)).collect();
    for unit in &mut units {
        let own = stem(&unit.name);
        if stems.iter().filter(|other| **other == own).count() > 1 {
            let first = 1 + usize::from(names.contains(&own));
            unit.name =
                (first..).map(|number| format!("{own} {number}")).find(|name| !names.contains(name)).unwrap_or(own);
        }
        names.push(unit.name.clone());
    }
    units
}
