//! The whole truth of a campaign at one moment.

use std::ops::Deref;
use std::sync::Arc;

use super::Answer;
use crate::engine::campaign::{SideId, Viewer, War, WarState};
use crate::engine::game::{Game, Need, Role};
use crate::engine::view::{Fighting, KeptTexts, Seat, View, Waiting};

/// It is the umpire's view, and the only one that can be played on.
#[derive(Clone)]
pub struct Position {
    pub(super) whole: View,
}

impl Position {
    pub fn new(war: Arc<War>, texts: KeptTexts, state: WarState, seats: Vec<Seat>, fighting: Option<Fighting>) -> Self {
        Self {
            whole: View {
                viewer: Viewer::Umpire,
                war,
                texts,
                state,
                seats,
                fighting,
                set_aside: Vec::new(),
                own_battles: Vec::new(),
            },
        }
    }

    pub fn with_set_aside(mut self, set_aside: Vec<crate::engine::view::SetAside>) -> Self {
        self.whole.set_aside = set_aside;
        self
    }

    pub fn war(&self) -> &Arc<War> {
        &self.whole.war
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let View { war, texts, seats, fighting, set_aside, .. } = &self.whole;
        let state = self.whole.situation().seen_by(viewer);
        let now = self.whole.situation();
        let outsider = if let Viewer::Side(side) = viewer { Some(side).filter(|_| now.is_foggy()) } else { None };
        let is_known = |aside: &&crate::engine::view::SetAside| {
            let mut clashes = self.contact.clashes.iter().enumerate();
            outsider.is_none_or(|side| {
                clashes.any(|(index, clash)| self.number_in_list(index) == aside.number && now.has_part_in(side, clash))
            })
        };
        View {
            viewer,
            war: war.clone(),
            texts: texts.clone(),
            state,
            seats: seats.clone(),
            fighting: fighting.clone().filter(|_| outsider.is_none_or(|side| now.concerns(side, now.due()))),
            own_battles: outsider.map(|side| self.battles_of(side)).unwrap_or_default(),
            set_aside: set_aside.iter().filter(is_known).cloned().collect(),
        }
    }

    /// Those that a side has joined, or that are due for it.
    fn battles_of(&self, side: SideId) -> Vec<(Option<usize>, Arc<crate::engine::battle::Engagement>)> {
        let now = self.situation();
        let is_joined = |clash: &crate::engine::campaign::Clash| {
            clash.readiness != crate::engine::campaign::Readiness::Met && now.has_part_in(side, clash)
        };
        let joined = self.unfought().filter(|(_, clash)| is_joined(clash));
        let joined = joined.filter_map(|(index, clash)| Some((Some(index), now.shaped(now.muster_for(clash)?))));
        let off_the_map =
            (self.clash_in_hand().is_none() && now.concerns(side, now.due())).then(|| now.muster()).flatten();
        joined
            .chain(off_the_map.map(|muster| (None, muster)))
            .map(|(index, muster)| (index, Arc::new(muster.engagement)))
            .collect()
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
            (Answer::LesserChoices | Answer::ComputerTurn | Answer::UntilContact | Answer::RollAll, _) => {
                self.plays_alone(viewer)
            }
            (Answer::Rematch { .. }, _) => false,
            (Answer::Seat { side, .. } | Answer::Character { side, .. } | Answer::StandIn(side), _) => {
                side == own || self.plays_alone(viewer)
            }
            (Answer::Command { side, .. }, _) => has_role(side),
            (Answer::Order(order), _) if let Some(giver) = self.giver_of(order) => giver == own,
            // At a real table a player moves and throws for the computer as well.
            (_, Waiting::Battle(fighting, Need::Choice(role) | Need::Throw(role, _))) => {
                has_role(role)
                    || has_role(role.other()) && (fighting.seats[role].is_computer() || self.plays_alone(viewer))
            }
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
