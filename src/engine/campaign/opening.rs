//! A war as it begins.

use std::sync::Arc;

use chrono::NaiveDate;

use super::clerk::Clerk;
use super::design::Calendar;
use super::ids::PerSide;
use super::registry::mechanisms_of;
use super::{Battlefields, Design, Event, War, WarState};
use crate::engine::dice::Seed;
use crate::engine::fault::{Findings, Result};
use crate::engine::rules::RuleSet;

impl War {
    pub fn new(design: Arc<Design>, rules: Arc<RuleSet>, battlefields: Arc<Battlefields>) -> Self {
        Self { banners: PerSide(design.banners()), mechanisms: mechanisms_of(&design), design, rules, battlefields }
    }

    /// Before anything has happened. `raised_under` is the design's own rule set, to which its units' types belong.
    pub fn mobilise(&self, raised_under: &RuleSet, today: NaiveDate, seed: Seed) -> WarState {
        let design = &*self.design;
        let mut state = WarState::new(design.sides.len(), design.calendar.map_or(today, Calendar::start));
        state.relations = design.relations();
        for (side, planned) in state.sides().zip(&design.sides) {
            state.set_character(side, planned.character);
        }
        // The design has been checked, and any faults in its units told already.
        let mut known_faults = Findings::default();
        for (formation, units) in design.raise(
            raised_under,
            self.battlefields.sea_rules.as_ref().map(|sea| &*sea.set),
            seed,
            &mut known_faults,
        ) {
            state.enrol(formation, units);
        }
        state.track.recruits = design.recruits(raised_under, &mut known_faults).into();
        state.replacements.follow(design.losses.pool, design.sides.len());
        if let Some(map) = design.map() {
            state.owners.extend(map.places().map(|(id, place)| place.side.filter(|_| map.can_change_hands(id))));
            state.battles_at.resize(state.owners.len(), 0);
        }
        state
    }
}

impl Clerk<'_> {
    /// Takes a war that has been mobilised up to its first question.
    pub fn declare_war(&mut self) -> Result<()> {
        let story = &self.design().opening;
        if !story.is_empty() {
            self.note(Event::Opened { story: story.clone() });
        }
        self.proceed()
    }
}
