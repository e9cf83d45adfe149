//! The whole truth of a campaign at one moment.

use std::ops::Deref;
use std::sync::Arc;

use super::Answer;
use crate::engine::campaign::{SideId, Viewer, War, WarState};
use crate::engine::game::{Game, Need, Pair, Role};
use crate::engine::view::{Fighting, KeptTexts, Seat, View, Waiting};

/// It is the umpire's view, and the only one that can be played on.
#[derive(Clone)]
pub struct Position {
    pub(super) whole: View,
}

impl Position {
    pub fn new(war: Arc<War>, texts: KeptTexts, state: WarState, seats: Vec<Seat>, fighting: Option<Fighting>) -> Self {
        Self { whole: View { viewer: Viewer::Umpire, war, texts, state, seats, fighting, set_aside: Vec::new() } }
    }

    pub fn with_set_aside(mut self, set_aside: Vec<crate::engine::view::SetAside>) -> Self {
        self.whole.set_aside = set_aside;
        self
    }

    /// Who commands in the battle that is due.
    pub fn seats_in_battle(&self) -> Option<Pair<Seat>> {
        let sides = self.sides_in_battle()?;
        let clash = self.clash_in_hand().map(|index| &self.contact.clashes[index]);
        Some(clash.map_or(Pair::each(|role| self.seat(sides[role])), |clash| self.seats_in(clash)))
    }

    pub fn war(&self) -> &Arc<War> {
        &self.whole.war
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let View { war, texts, seats, fighting, set_aside, .. } = &self.whole;
        let state = self.whole.situation().seen_by(viewer);
        View {
            viewer,
            war: war.clone(),
            texts: texts.clone(),
            state,
            seats: seats.clone(),
            fighting: fighting.clone(),
            set_aside: set_aside.clone(),
        }
    }

    /// The attacker and the defender of the battle that is due or being fought.
    pub fn sides_in_battle(&self) -> Option<Pair<SideId>> {
        if let Need::Subgame(sides) = self.war().need(&self.whole.state) { Some(sides) } else { None }
    }

    /// A side may give up or take back its own seat, and otherwise answers only what it is asked.
    pub fn may_answer(&self, viewer: Viewer, answer: Answer) -> bool {
        let Viewer::Side(own) = viewer else { return true };
        let has_role = |role: Role| {
            self.sides_in_battle().is_some_and(|sides| {
                sides[role] == own || self.clash_in_hand().is_some() && self.relations.are_friends(sides[role], own)
            })
        };
        match (answer, self.waiting()) {
            (Answer::ComputerTurn | Answer::UntilContact | Answer::RollAll | Answer::Rematch { .. }, _) => false,
            (Answer::Seat { side, .. }, _) => side == own,
            (Answer::Command { side, .. }, _) => has_role(side),
            (Answer::Order(order), _) if let Some(giver) = self.giver_of(order) => giver == own,
            (_, Waiting::Battle(_, Need::Choice(role) | Need::Throw(role, _))) => has_role(role),
            _ => match self.war().need(&self.whole.state) {
                // The pack is nobody's, so anyone may draw from it.
                Need::Choice(asked) | Need::Throw(asked, _) => asked == viewer || asked == Viewer::Umpire,
                Need::Subgame(_) => Role::BOTH.into_iter().any(has_role),
                Need::Nothing => false,
            },
        }
    }
}

impl Deref for Position {
    type Target = View;

    fn deref(&self) -> &View {
        &self.whole
    }
}
