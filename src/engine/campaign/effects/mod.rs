//! Carries out effects. Whoever causes one tells the diary, in its own way.

mod effect;
mod forces;
mod fortunes;

use chrono::NaiveDate;

pub use effect::{Amendment, Effect, Mention, NamesOfTheDay};

use super::clerk::Clerk;
use super::mechanisms::ReplacementState;
use super::state::{Moment, Task, TurnTask};
use super::{
    Event, FormationId, FormationKind, Link, Performance, PlaceId, Rulebook, SideId, Situation, Status, Topic, Turn,
    checked_name,
};
use crate::engine::army::Unit;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;

pub const NO_SUCH_THING: &str = "This kind of campaign has no such thing to change.";
/// Of cards to ignore, or of marches to add.
const MOST_LUCK: u8 = 30;

impl Situation<'_> {
    /// `None` if it is not there.
    pub fn name_of(self, mention: Mention) -> Option<String> {
        Some(match mention {
            Mention::War => self.design().name.clone(),
            Mention::Side(side) => self.war[side].name.clone(),
            Mention::Place(place) => self.map()?.place(place).name.clone(),
            Mention::Site(site) => self.design().site_names().get(site)?.to_string(),
            Mention::Formation(formation) => self.named(formation).name,
            Mention::Unit(unit) => {
                let (formation, index) = self.state.locate(unit)?;
                self.state[formation].members[index].unit.name.clone()
            }
            Mention::FormationOf(unit) => self.named(self.state.locate(unit)?.0).name,
        })
    }

    pub fn names_in(self, effect: &Effect) -> NamesOfTheDay {
        // An effect on something that is not there is refused, and never worded.
        NamesOfTheDay(
            effect.mentions().into_iter().filter_map(|mention| Some((mention, self.name_of(mention)?))).collect(),
        )
    }
}

impl Clerk<'_> {
    /// Leaves the effect as it turned out: with its names tidied, and its amounts cut to what there was room for.
    pub fn apply(&mut self, effect: &mut Effect) -> Result<()> {
        match effect {
            Effect::Move { formation, to } => self.station(*formation, Some(*to))?,
            Effect::RenameFormation { formation, name } => self.rename_formation(*formation, name)?,
            Effect::RenameUnit { unit, name } => {
                *name = checked_name(name)?;
                self.member(*unit)?.unit.name.clone_from(name);
            }
            Effect::AddFormation { side, name, place, units } => {
                let id = self.raise(*side, name)?;
                self.enlist(id, units);
                self.station(id, *place)?;
            }
            Effect::AddUnits { formation, units } => {
                self.troops_of(*formation)?;
                self.enlist(*formation, units);
                self.revive(*formation);
            }
            Effect::Split { units, name, place } => self.split(units, name, *place)?,
            Effect::Merge { formation, into } => self.merge(*formation, *into)?,
            Effect::Transfer { unit, to } => self.transfer(*unit, *to)?,
            Effect::Reinforce { formation, strength } => {
                *strength = self.troops_of(*formation)?.reinforce(*strength);
                self.revive(*formation);
            }
            Effect::Weaken { formation, strength } => *strength = self.troops_of(*formation)?.weaken(*strength),
            Effect::Strengths(strengths) => self.set_strengths(strengths)?,
            Effect::RemoveFormation(formation) => self.remove_formation(*formation)?,
            Effect::RemoveUnit(unit) => self.remove_unit(*unit)?,
            Effect::Honour { unit, honour } => {
                *honour = checked_name(honour)?;
                self.member(*unit)?.honours.push(honour.clone());
            }
            Effect::Owner { place, side } => self.hand_over(*place, *side)?,
            Effect::Depot { place, side } => self.state.set_depot(*place, *side),
            Effect::Besiege { formation, place } => self.besiege(*formation, *place)?,
            Effect::CallOff(place) => {
                let mut clashes = self.state.contact.clashes.iter_mut();
                match clashes.find(|clash| clash.place == *place && !clash.columns.is_empty()) {
                    Some(clash) => clash.columns.clear(),
                    None => refuse!("No battle is waiting at {}.", self.named_place(*place)?),
                }
            }
            Effect::Pool { side, strength } => self.set_pool(*side, *strength)?,
            Effect::Alliance { side, ally } => self.change_team(*side, *ally)?,
            Effect::Storms(side) => self.state.is_storm_bound[*side] = true,
            Effect::IgnoreCards { side, cards } => self.state.cards.to_ignore[*side] = within_luck(*cards)?,
            Effect::ExtraMarches { side, marches } => self.add_marches(*side, *marches)?,
            Effect::MarchAgain(formation) => {
                self.state[*formation].has_marched = false;
                self.state.marches.left = self.state.marches.left.saturating_add(1);
            }
            Effect::Halt { who, turns } => self.halt(*who, *turns)?,
            Effect::NextBattle { who, boon } => self.state.sentences.boons.push((*who, boon.clone())),
            Effect::Tally { id, holder, from, to, .. } => *from = self.set_tally(id, *holder, to)?,
            Effect::Quality { unit, quality } => self.member(*unit)?.unit.quality.clone_from(quality),
            Effect::Trait { unit, name, is_gained } => {
                let traits = &mut self.member(*unit)?.unit.traits;
                traits.retain(|own| own != name);
                traits.extend(is_gained.then(|| name.clone()));
            }
            Effect::Fall { general, fate } => self.fell(*general, *fate)?,
            Effect::Defect { formation, side } => {
                self.state[*formation].name = self.free_name(*side, &self.state[*formation].name).into();
                self.state[*formation].side = *side;
            }
            Effect::Leave { side, heir } => self.leave(*side, *heir)?,
            Effect::Consult { key, subject, .. } => {
                self.plan([Performance::of(Rulebook::at_will(*key), Topic::of(*subject)).into()])
            }
            Effect::Discard { side, card } if self.discard(*side, *card) => {}
            Effect::Discard { side, .. } => refuse!("{} does not hold that card.", self.war[*side].name),
            Effect::Square { side, square } => self.put_on_square(*side, *square)?,
            Effect::Stage(index) => match self.design().chain() {
                Some(chain) if *index < chain.stages.len() => self.state.chain.now = Some(Link::Stage(*index)),
                _ => refuse!("The chain has no such battle."),
            },
            Effect::Date { turn, date } => self.set_date(*turn, *date),
            Effect::Amend(_) => self.follow_design(),
        }
        Ok(())
    }

    /// A unit that the rules bring, and the diary tells of.
    pub fn join(&mut self, formation: FormationId, unit: Unit) -> Result<()> {
        let name = unit.name.clone();
        self.apply(&mut Effect::AddUnits { formation, units: vec![unit] })?;
        self.note(Event::Joined { formation: self.named(formation), unit: name });
        Ok(())
    }

    /// A garrison whose town is back in its side's hands starts from nothing, and fills up by the rule of recovery.
    fn hand_over(&mut self, place: PlaceId, side: Option<SideId>) -> Result<()> {
        if !self.map()?.can_change_hands(place) {
            refuse!("Only a town or a capital has an owner.");
        }
        self.remember_owner(place);
        self.state.owners[place.index()] = side;
        let is_its_own = side.is_some() && side == self.map()?.place(place).side;
        for id in self
            .state
            .formation_ids()
            .filter(|&id| self.state[id].kind == FormationKind::Garrison(place))
            .collect::<Vec<_>>()
        {
            let garrison = &mut self.state[id];
            if side != Some(garrison.side) {
                garrison.strike_off(Status::Surrendered);
            } else if !garrison.is_active() && is_its_own {
                garrison.status = Status::At(place);
                garrison.is_tired = true;
                let lost = garrison.full_strength();
                self.announce(Moment::Regained { garrison: id, lost });
            }
        }
        Ok(())
    }

    fn set_pool(&mut self, side: SideId, strength: Strength) -> Result<()> {
        match self.state.replacements.pools.get_mut(side.index()) {
            None => refuse!("This campaign has no pools of replacements."),
            Some(_) if strength > ReplacementState::MOST_IN_POOL => {
                refuse!("A pool holds at most {} SP.", ReplacementState::MOST_IN_POOL)
            }
            Some(pool) => *pool = strength,
        }
        Ok(())
    }

    fn change_team(&mut self, side: SideId, ally: Option<SideId>) -> Result<()> {
        let relations = &mut self.state.relations;
        let name = &self.war[side].name;
        match ally {
            Some(ally) if ally == side => refuse!("{name} cannot be its own ally. Name another side."),
            Some(ally) if relations.are_friends(side, ally) => {
                refuse!("{name} and {} are allies already.", self.war[ally].name)
            }
            None if relations.team_of(side).count() == 1 => refuse!("{name} has no allies to leave."),
            _ => relations.change_team(side, ally),
        }
        if relations.enemies_of(side).next().is_none() {
            refuse!("That would leave nobody to fight. At least one side must stay out of an alliance.");
        }
        Ok(())
    }

    fn put_on_square(&mut self, side: SideId, square: u16) -> Result<()> {
        let Some(last) = self.design().track().map(|track| track.squares - 1) else { refuse!("{NO_SUCH_THING}") };
        if !(1..=last).contains(&square) {
            refuse!("There is no square {square} to stand on. Use one from 1 to {last}.");
        }
        self.state.track.squares[side] = square;
        Ok(())
    }

    /// On a map another turn begins afresh. Elsewhere the throw or the battle in hand goes on.
    fn set_date(&mut self, turn: Turn, date: NaiveDate) {
        if turn != self.state.turn {
            self.state.freshen();
            self.state.sentences.begin_turn(turn);
            if self.design().map().is_some() {
                self.state.agenda = vec![Task::Turn(TurnTask::Begin)];
            }
        }
        self.state.turn = turn;
        self.state.date = date;
    }

    /// Takes the pools and the towns' names of a design that has been changed.
    fn follow_design(&mut self) {
        let design = self.design();
        self.state.replacements.follow(design.losses.pool, design.sides.len());
        self.state.sentences.caught_up = None;
        self.state.sentences.hands.retain(|held| design.rulebook.card(held.1).is_some());
        for formation in &mut self.state.formations {
            if let (FormationKind::Garrison(place), Some(map)) = (formation.kind, design.map())
                && formation.name.ends_with(" garrison")
            {
                formation.name = map.place(place).garrison_name().into();
            }
        }
    }
}

impl Clerk<'_> {
    fn add_marches(&mut self, side: SideId, marches: i8) -> Result<()> {
        within_luck(marches.unsigned_abs())?;
        let is_marching = self.state.side_marching() == Some(side);
        let own = &mut self.state.marches;
        match is_marching {
            true => own.left = own.left.saturating_add_signed(marches),
            false => own.extra[side] = (own.extra[side] + marches).clamp(-(MOST_LUCK as i8), MOST_LUCK as i8),
        }
        Ok(())
    }
}

fn within_luck(count: u8) -> Result<u8> {
    if !(1..=MOST_LUCK).contains(&count) {
        refuse!("That cannot be {count}. Use a number from 1 to {MOST_LUCK}.");
    }
    Ok(count)
}
