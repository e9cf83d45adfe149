//! The fixed part of a war, and the four points at which a mechanism meets it.

use std::cell::RefCell;
use std::ops::Index;
use std::sync::{Arc, Weak};

use chrono::{Days, NaiveDate};
use rustc_hash::FxHashMap;

use super::due::Refusal;
use super::ids::PerSide;
use super::mustered::Muster;
use super::state::{Moment, Task};
use super::viewer::Audience;
use super::{
    Design, Event, FormationId, FormationKind, MapDesign, Named, Order, PlaceId, SideId, Turn, Viewer, WarState,
};
use crate::engine::army::{Banner, Unit, parse_parts};
use crate::engine::battle::Engagement;
use crate::engine::board::Ground;
use crate::engine::picture::Picture;
use crate::engine::rules::RuleSet;
use crate::engine::text::{joined, owned};

/// What is thrown or read once, when a campaign begins, and kept in its file.
#[derive(Clone, Debug, Default)]
pub struct Battlefields {
    /// The battlefield of each place or meeting, north up.
    pub grounds: Vec<Ground>,
    /// Each meeting's scenario, if it has one.
    pub scenarios: Vec<Option<Engagement>>,
    /// What lies under the map.
    pub picture: Option<Arc<Picture>>,
    pub sea_rules: Option<SeaRules>,
}

/// What fleets fight under, with the text that it was read from.
#[derive(Clone, Debug)]
pub struct SeaRules {
    pub text: Arc<str>,
    pub set: Arc<RuleSet>,
}

#[derive(Clone)]
pub struct War {
    pub design: Arc<Design>,
    /// The rules that its battles are fought under.
    pub rules: Arc<RuleSet>,
    pub battlefields: Arc<Battlefields>,
    pub banners: PerSide<Banner>,
    /// In the order that they are consulted.
    pub mechanisms: Vec<&'static dyn Mechanism>,
}

/// One of a war's rules. It keeps nothing of its own: its figures are in the design, and the rest in the state.
pub trait Mechanism: Sync {
    /// Adds tasks to `plan`. They are done in order, before whatever was already on the agenda.
    fn plan(&self, _moment: Moment, _now: Situation, _plan: &mut Vec<Task>) {}

    /// Asked of each order that would answer what is due.
    fn forbid(&self, _order: Order, _now: Situation) -> Result<(), Refusal> {
        Ok(())
    }

    /// Changes a battle before it is fought.
    fn shape(&self, _muster: &mut Muster, _now: Situation) {}

    /// Takes out of a side's copy of the state whatever it may not know.
    fn hide(&self, _side: SideId, _seen: &mut WarState, _now: Situation) {}

    /// Whether a side is kept from hearing of an event.
    fn hides_event(&self, _side: SideId, _event: &Event, _now: Situation) -> bool {
        false
    }
}

impl War {
    pub fn rules_for(&self, is_at_sea: bool) -> &Arc<RuleSet> {
        self.battlefields.sea_rules.as_ref().filter(|_| is_at_sea).map_or(&self.rules, |sea| &sea.set)
    }

    /// Nothing, if its rules have none like them: the design was checked against its own. Reading words is slow, and a
    /// search raises the same troops thousands of times, so the answers for the last rules are kept.
    pub fn troops_called(&self, words: &str) -> Vec<Unit> {
        type TroopsByWords = FxHashMap<String, Vec<Unit>>;
        thread_local! {
            static READ: RefCell<(Weak<RuleSet>, TroopsByWords)> = RefCell::default();
        }
        READ.with_borrow_mut(|(rules, known)| {
            if rules.as_ptr() != Arc::as_ptr(&self.rules) {
                *rules = Arc::downgrade(&self.rules);
                known.clear();
            }
            known.entry(words.to_owned()).or_insert_with(|| parse_parts(words, &self.rules).unwrap_or_default()).clone()
        })
    }

    pub fn at<'a>(&'a self, state: &'a WarState) -> Situation<'a> {
        Situation { war: self, state }
    }
}

impl Index<SideId> for War {
    type Output = Banner;

    fn index(&self, side: SideId) -> &Banner {
        &self.banners[side]
    }
}

/// A war at one moment, to be read.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub war: &'a War,
    pub state: &'a WarState,
}

impl<'a> Situation<'a> {
    pub fn design(self) -> &'a Design {
        &self.war.design
    }

    pub fn map(self) -> Option<&'a MapDesign> {
        self.design().map()
    }

    pub fn is_halted(self, id: FormationId) -> bool {
        let holders = [super::Holder::Formation(id), super::Holder::Side(self.state[id].side)];
        holders.into_iter().any(|who| self.state.sentences.is_halted(who, self.state.turn))
    }

    pub fn is_last_turn(self) -> bool {
        self.design().calendar.is_none_or(|calendar| self.state.turn >= calendar.last_turn)
    }

    pub fn date_of(self, turn: Turn) -> NaiveDate {
        let Some(calendar) = self.design().calendar else { return self.state.date };
        calendar
            .date(turn)
            .checked_add_days(Days::new(self.state.sentences.extra_days.into()))
            .unwrap_or(NaiveDate::MAX)
    }

    /// Who holds a place: its owner if it can have one, and otherwise the owner of the town that it is ruled from.
    pub fn holder(self, place: PlaceId) -> Option<SideId> {
        let map = self.map()?;
        match map.can_change_hands(place) {
            true => self.state.owner(place),
            false => map.seat(place).map_or(map.place(place).side, |seat| self.state.owner(seat)),
        }
    }

    pub fn places_held(self, side: SideId) -> usize {
        self.map().into_iter().flat_map(MapDesign::places).filter(|&(id, _)| self.holder(id) == Some(side)).count()
    }

    /// With its capital.
    pub fn towns(self, side: SideId) -> usize {
        let places = self.map().into_iter().flat_map(MapDesign::places).zip(self.state.owners.iter());
        places.filter(|((_, place), owner)| **owner == Some(side) && place.rank.is_some()).count()
    }

    /// `Valmont’s I Corps` or `the Ashcombe garrison`.
    pub fn named(self, id: FormationId) -> Named<FormationId> {
        let formation = &self.state[id];
        let name = match formation.kind {
            FormationKind::Garrison(_) => format!("the {}", formation.name),
            FormationKind::Piece => formation.name.to_string(),
            FormationKind::Army | FormationKind::Fleet => owned(&self.war[formation.side].name, &formation.name),
        };
        Named { id, name }
    }

    /// `Valmont’s I Corps, II Corps and the Ashcombe garrison`: a side is not named twice running.
    pub fn named_together(self, formations: &[FormationId]) -> String {
        let owner = |id: FormationId| Some(self.state[id].side).filter(|_| !self.state[id].is_garrison());
        let name = |(index, &id): (usize, &FormationId)| match index > 0
            && owner(id).is_some()
            && owner(id) == owner(formations[index - 1])
        {
            true => self.state[id].name.to_string(),
            false => self.named(id).name,
        };
        joined(&formations.iter().enumerate().map(name).collect::<Vec<_>>(), "and")
    }

    /// A side with its allies: `Norland and Sudmark`.
    pub fn named_team(self, id: SideId) -> Named<SideId> {
        let names: Vec<&str> = self.state.relations.team_of(id).map(|side| self.war[side].name.as_str()).collect();
        Named { id, name: joined(&names, "and") }
    }

    pub fn seen_by(self, viewer: Viewer) -> WarState {
        let mut seen = self.state.clone();
        if let Viewer::Side(side) = viewer {
            for mechanism in &self.war.mechanisms {
                mechanism.hide(side, &mut seen, self);
            }
        }
        seen
    }

    pub fn audience_of(self, event: &Event) -> Audience {
        let is_left_out = |&side: &SideId| self.war.mechanisms.iter().any(|one| one.hides_event(side, event, self));
        Audience { left_out: self.state.sides().filter(is_left_out).collect() }
    }
}
