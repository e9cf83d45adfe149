//! The battles that are waiting, who is in them, and the rules that each is fought under.

use super::SetAside;
use std::sync::Arc;

use super::{Seat, View};
use crate::engine::battle::Engagement;
use crate::engine::campaign::{Clash, PlaceId};
use crate::engine::game::Pair;
use crate::engine::rules::RuleSet;

#[derive(Clone)]
pub struct WaitingBattle {
    /// What it is picked by.
    pub listed: u32,
    pub place: Option<PlaceId>,
    pub engagement: Arc<Engagement>,
    pub has_begun: bool,
}

impl View {
    pub fn set_aside(&self) -> &[SetAside] {
        &self.set_aside
    }

    pub fn rules_for(&self, engagement: &Engagement) -> &Arc<RuleSet> {
        self.war.rules_for(engagement.terms.is_at_sea)
    }

    /// Those of the battle that is due or being fought; with none, the war's own.
    pub fn rules_in_hand(&self) -> &Arc<RuleSet> {
        self.war.rules_for(self.clash_in_hand().is_some_and(|index| self.contact.clashes[index].is_at_sea()))
    }

    /// Those of a list or a book that have yet to be fought. On a map, the one in hand is among them.
    pub fn waiting_battles(&self) -> Vec<WaitingBattle> {
        let now = self.situation();
        let has_begun = |number| self.set_aside.iter().any(|aside| aside.number == number && aside.fighting.is_some());
        let in_list = self.unfought().filter(|_| now.has_battle_list()).filter_map(|(index, clash)| {
            let engagement = self
                .own_battle(Some(index))
                .or_else(|| Some(Arc::new(now.shaped(now.muster_for(clash)?).engagement)))?;
            let has_begun = has_begun(self.number_in_list(index));
            Some(WaitingBattle { listed: index as u32 + 1, place: Some(clash.place), engagement, has_begun })
        });
        let in_book = self.log.set_aside.iter().map(|(number, engagement)| WaitingBattle {
            listed: number.0,
            place: None,
            engagement: engagement.clone(),
            has_begun: has_begun(*number),
        });
        in_list.chain(in_book).collect()
    }

    /// A person commands wherever any of a person's formations fights.
    pub fn seats_in(&self, clash: &Clash) -> Pair<Seat> {
        let parties = self.parties(clash).unwrap_or_default();
        Pair::each(|role| {
            let seats = parties[role].iter().map(|&id| self.seat(self[id].side));
            seats.min_by_key(|seat| seat.is_computer()).unwrap_or(Seat::Person)
        })
    }
}
