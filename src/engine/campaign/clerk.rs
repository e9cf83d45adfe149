//! The book-keeping that every driver shares: the date, a battle's losses, and new generals.

use chrono::NaiveDate;

use super::calendar::months_between;
use super::muster::Muster;
use super::{Ending, Entry, Event, Fixture, FormationId, Ledger, Recovery, SideId, Status, Turn};
use crate::engine::army::{Fate, Unit};
use crate::engine::battle::Outcome;
use crate::engine::game::Role;
use crate::engine::rules::Strength;
use crate::engine::text::ordinal;

/// The quality that defeats bring a unit down to.
const POOR: &str = "poor";

/// All that applying an answer needs, borrowed together.
pub(super) struct Clerk<'a> {
    pub ledger: &'a mut Ledger,
    pub theatre: Fixture<'a>,
    pub diary: &'a mut Vec<Entry>,
}

impl Clerk<'_> {
    pub fn note(&mut self, event: Event) {
        self.diary.push(self.ledger.entry(event));
    }

    /// `{side}` in the design's words is this side.
    pub fn tell(&mut self, story: &str, side: SideId) {
        if !story.is_empty() {
            self.note(Event::Told { story: story.replace("{side}", &self.ledger[side].name) });
        }
    }

    pub fn end(&mut self, winner: Option<SideId>, ending: Ending) {
        self.ledger.drafts.clear();
        self.note(Event::Ended { winner: winner.map(|side| self.ledger.named_side(side)), ending });
    }

    pub fn date_of(&self, turn: Turn) -> NaiveDate {
        self.theatre.design.calendar.map_or(self.ledger.date, |calendar| calendar.date(turn))
    }

    pub fn is_last_turn(&self) -> bool {
        self.theatre.design.calendar.is_none_or(|calendar| self.ledger.turn >= calendar.last_turn)
    }

    /// Those who have neither moved nor fought may rest.
    pub fn close_turn(&mut self) {
        for id in self.ledger.formation_ids() {
            let formation = &mut self.ledger[id];
            let rests = self.theatre.design.recovery == Recovery::Rest && formation.is_active() && !formation.is_tired;
            (formation.has_marched, formation.is_tired) = (false, false);
            if let Some(regained) = rests.then(|| formation.restore()).filter(|regained| !regained.is_none()) {
                self.note(Event::Rested { formation: self.ledger.named(id), regained });
            }
        }
    }

    /// On the calendar's date, unless another is given. The pools gain for each month that has begun.
    pub fn next_turn(&mut self, date: Option<NaiveDate>) {
        self.ledger.turn.0 += 1;
        let date = date.unwrap_or(self.date_of(self.ledger.turn)).max(self.ledger.date);
        let (monthly, months) = (self.theatre.design.losses.pool_gains_a_month, months_between(self.ledger.date, date));
        let gain = Strength(monthly.0.saturating_mul(months).min(100_000));
        self.ledger.pools.iter_mut().for_each(|pool| *pool = (*pool + gain).min(Ledger::MOST_IN_POOL));
        self.ledger.date = date;
    }

    pub fn take_losses(&mut self, muster: &Muster, outcome: &Outcome) {
        let present = Role::BOTH.into_iter().flat_map(|role| muster.formations[role].iter().map(move |&id| (role, id)));
        let before: Vec<_> = present.map(|(role, id)| (role, id, self.ledger[id].troop_strength())).collect();
        let mut fallen = Vec::new();
        for ((unit, origin), remains) in muster.engagement.all().zip(&muster.origins).zip(&outcome.remains) {
            let Some((id, index)) = *origin else { continue };
            let member = &mut self.ledger[id].members[index];
            member.unit.suffer(muster.engagement.unit(unit), remains.surviving());
            let is_beaten = outcome.verdict.result.winner() == Some(muster.engagement.side_of(unit).other());
            member.defeats =
                member.defeats.saturating_add(u8::from(is_beaten && member.unit.strength < member.unit.full));
            fallen.extend(remains.fate.map(|fate| (id, index, fate)));
        }
        for (id, index, fate) in fallen {
            self.replace_general(id, index, fate);
        }
        for (role, id, before) in before {
            let lost = before - self.ledger[id].troop_strength();
            self.after_battle(id, lost, outcome.verdict.result.winner() == Some(role.other()));
        }
    }

    fn after_battle(&mut self, id: FormationId, lost: Strength, is_beaten: bool) {
        let (design, named) = (self.theatre.design, self.ledger.named(id));
        let formation = &mut self.ledger[id];
        formation.is_tired = true;
        let is_spent = |[part, whole]: [u8; 2]| {
            formation.strength().0 * u32::from(whole) <= formation.full_strength().0 * u32::from(part)
        };
        // Off a map nothing marches home, so an army that starts every battle afresh cannot be destroyed.
        let is_mortal = !formation.is_garrison() && (design.map.is_some() || design.recovery != Recovery::Full);
        if is_mortal && (!formation.has_troops() || is_beaten && design.losses.struck_off_at.is_some_and(is_spent)) {
            let event = if formation.has_troops() {
                Event::Disbanded { formation: named }
            } else {
                Event::Destroyed { formation: named }
            };
            formation.strike_off(Status::Destroyed);
            return self.note(event);
        }
        let is_due = |defeats: u8| design.losses.poor_after.is_some_and(|most| defeats >= most);
        let worn = formation
            .members
            .iter_mut()
            .filter(|member| is_due(member.defeats) && !member.unit.is_general() && member.unit.quality != POOR);
        let mut units = Vec::new();
        for member in worn {
            POOR.clone_into(&mut member.unit.quality);
            units.push(member.unit.name.clone());
        }
        match design.recovery {
            Recovery::Full => _ = formation.restore(),
            Recovery::Thirds => self.order_drafts(id, lost),
            Recovery::None | Recovery::Rest => {}
        }
        if !units.is_empty() {
            self.note(Event::Demoralised { formation: named, units });
        }
    }

    pub fn replace_general(&mut self, id: FormationId, index: usize, fate: Fate) {
        let side = self.ledger[id].side;
        let of_side = self.ledger.formations().filter(|(_, formation)| formation.side == side);
        let members: Vec<_> = of_side.flat_map(|(_, formation)| &formation.members).collect();
        let fallen_before = members.iter().filter(|member| member.fate.is_some()).count();
        let spares = &self.theatre.design.sides[side.index()].spare_generals;
        let deputies = (1..).map(|rank| format!("{} Deputy", ordinal(rank)));
        // The umpire may have struck off some of the fallen, whose successors still serve.
        let is_unused = |name: &String| members.iter().all(|member| member.unit.name != *name);
        let name = spares.iter().cloned().chain(deputies).skip(fallen_before).find(is_unused).unwrap_or_default();
        let member = &mut self.ledger[id].members[index];
        member.fate = Some(fate);
        let fallen = member.unit.clone();
        if self.ledger[id].has_troops() || self.theatre.design.map.is_none() {
            let successor = self.ledger.member(Unit { name: name.clone(), strength: fallen.full, ..fallen.clone() });
            self.ledger[id].members.push(successor);
            self.note(Event::Succeeded {
                formation: self.ledger.named(id),
                fallen: fallen.name,
                fate,
                successor: name,
            });
        }
    }
}
