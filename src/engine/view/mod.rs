//! A campaign as one viewer knows it. It is all that screens, maps, prose, pages, exports and the computer are given.

mod battles;
mod fighting;
mod lookup;
mod refusals;

use std::ops::{Deref, Index};
use std::sync::Arc;

pub use battles::WaitingBattle;
pub use fighting::{Fighting, ResultForm, Seat, SetAside};

use crate::engine::army::Banner;
use crate::engine::battle::Engagement;
use crate::engine::board::Ground;
use crate::engine::campaign::{
    Battlefields, ContactTask, ContestTask, Design, Due, Formation, FormationId, Named, Order, PlaceId, RuleAsk,
    SideId, Situation, Task, Viewer, War, WarState, can_be_rearranged,
};
use crate::engine::game::{Game, Need, Pair, Role};
use crate::engine::rules::RuleSet;

/// The texts that a campaign is played by. They are kept in its file, so no later edit can change an old war.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptTexts {
    pub design: Arc<str>,
    pub rules: Arc<str>,
    pub battlefields: Arc<str>,
}

impl KeptTexts {
    pub fn all(&self) -> [&Arc<str>; 3] {
        [&self.design, &self.rules, &self.battlefields]
    }
}

/// Only a `Position` can make one, and it first takes out whatever the viewer may not know.
#[derive(Clone)]
pub struct View {
    pub(super) viewer: Viewer,
    pub(super) war: Arc<War>,
    pub(super) texts: KeptTexts,
    pub(super) state: WarState,
    /// One for each side; in the battle book, the attacker's and the defender's.
    pub(super) seats: Vec<Seat>,
    pub(super) fighting: Option<Fighting>,
    pub(super) set_aside: Vec<SetAside>,
    /// In fog, the side's own battles as they truly are, each with its place in the list. What it knows would not make them.
    pub(super) own_battles: Vec<(Option<usize>, Arc<Engagement>)>,
}

/// What a campaign wants next.
#[derive(Clone, Copy)]
pub enum Waiting<'a> {
    Campaign(Due),
    /// A choice or a die in the battle, or `Need::Nothing` once it is over and only waits to be recorded.
    Battle(&'a Fighting, Need),
    Form(&'a Fighting),
}

impl View {
    pub fn holder(&self, place: PlaceId) -> Option<SideId> {
        self.situation().holder(place)
    }

    pub fn towns(&self, side: SideId) -> usize {
        self.situation().towns(side)
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    pub fn situation(&self) -> Situation<'_> {
        self.war.at(&self.state)
    }

    pub fn design(&self) -> &Design {
        &self.war.design
    }

    pub fn rules(&self) -> &Arc<RuleSet> {
        &self.war.rules
    }

    pub fn battlefields(&self) -> &Battlefields {
        &self.war.battlefields
    }

    pub fn texts(&self) -> &KeptTexts {
        &self.texts
    }

    /// The campaign's file, as the campaign keeps it, with the umpire's changes.
    pub fn design_text(&self) -> &str {
        &self.texts.design
    }

    /// Each place's battlefield, north up.
    pub fn grounds(&self) -> &[Ground] {
        &self.battlefields().grounds
    }

    pub fn fighting(&self) -> Option<&Fighting> {
        self.fighting.as_ref()
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seat(&self, side: SideId) -> Seat {
        self.seats.get(side.index()).copied().unwrap_or(Seat::Person)
    }

    pub fn named(&self, formation: FormationId) -> Named<FormationId> {
        self.situation().named(formation)
    }

    pub fn due(&self) -> Due {
        self.situation().due()
    }

    /// Those that this viewer may give.
    pub fn orders(&self) -> Vec<Order> {
        let mut orders = self.situation().orders();
        if let Viewer::Side(side) = self.viewer {
            orders.retain(|&order| self.giver_of(order).is_none_or(|giver| giver == side));
        }
        if self.is_at_the_desk() {
            let side = self.due().orderer();
            orders.retain(|&order| !order.is_use() || self.giver_of(order) == side);
        }
        if self.fighting.is_some() {
            orders.retain(|&order| order == Order::Later);
        }
        orders
    }

    /// The side whose order it would be. `None` if it is anyone's.
    pub fn giver_of(&self, order: Order) -> Option<SideId> {
        match (order, order.formation(self)) {
            (_, Some(formation)) => Some(self[formation].side),
            (Order::Use { subject, .. }, _) => self.situation().side_of(subject),
            (
                Order::Play { side, .. }
                | Order::Scout { side, .. }
                | Order::Assault { side, .. }
                | Order::Seal(side)
                | Order::Unseal(side),
                _,
            ) => Some(side),
            _ => self.due().orderer(),
        }
    }

    /// The order that moving a formation to a place would be just now, legal or not.
    pub fn order_to_move(&self, formation: FormationId, to: PlaceId) -> Order {
        match self.due() {
            Due::Retreat { .. } => Order::Retreat { formation, to },
            _ if can_be_rearranged(self.situation()) => Order::Station { formation, to },
            _ => Order::March { formation, to },
        }
    }

    /// Whether this viewer knows a side only through the fog.
    pub fn is_in_fog(&self, side: SideId) -> bool {
        matches!(self.viewer, Viewer::Side(own) if self.relations.are_enemies(own, side)) && self.situation().is_foggy()
    }

    /// A side's pool of replacements, if it has one that this viewer knows.
    pub fn pool(&self, side: SideId) -> Option<crate::engine::rules::Strength> {
        self.state.pool(side).filter(|_| !self.is_in_fog(side))
    }

    pub fn people(&self) -> impl Iterator<Item = SideId> {
        self.sides().filter(|&side| !self.seat(side).is_computer())
    }

    /// Whether no person but this viewer's friends has a side.
    pub fn plays_alone(&self, viewer: Viewer) -> bool {
        matches!(viewer, Viewer::Side(own) if self.people().all(|side| self.relations.are_friends(own, side)) && !self.seat(own).is_computer())
    }

    /// Whether what is due is a die, a stance or a retreat, which a host may not think worth a message.
    pub fn has_lesser_choice_due(&self) -> bool {
        let due = self.due();
        self.fighting.is_none()
            && (due.die().is_some() || matches!(due, Due::Stance { .. } | Due::Retreat { .. } | Due::Allot { .. }))
    }

    /// Whether the computer could play on from here.
    pub fn has_more_to_play(&self) -> bool {
        !matches!(self.due(), Due::Over { .. } | Due::Arrangement)
    }

    /// The attacker and the place, on a map.
    pub fn battle_due(&self) -> Option<(FormationId, PlaceId)> {
        match self.state.agenda.last() {
            Some(&Task::Contact(ContactTask::Fight(index))) => {
                let clash = &self.contact.clashes[index];
                clash.columns.first().map(|leader| (leader.formation, clash.place))
            }
            Some(&Task::Contest(ContestTask::Battle { sides, place })) => {
                self.armies_of(sides.attacker).first().copied().zip(place)
            }
            _ => None,
        }
    }

    /// Who commands in the battle that is due.
    pub fn seats_in_battle(&self) -> Option<Pair<Seat>> {
        let sides = self.sides_in_battle()?;
        let clash = self.clash_in_hand().map(|index| &self.contact.clashes[index]);
        Some(clash.map_or(Pair::each(|role| self.seat(sides[role])), |clash| self.seats_in(clash)))
    }

    /// The attacker and the defender of the battle that is due or being fought.
    pub fn sides_in_battle(&self) -> Option<Pair<SideId>> {
        if let Need::Subgame(sides) = self.war.need(&self.state) { Some(sides) } else { None }
    }

    fn own_battle(&self, index: Option<usize>) -> Option<Arc<Engagement>> {
        self.own_battles.iter().find(|own| own.0 == index).map(|own| own.1.clone())
    }

    /// The battle that is due or being fought.
    pub fn engagement(&self) -> Option<Arc<Engagement>> {
        match &self.fighting {
            Some(fighting) => Some(fighting.battle.engagement.clone()),
            None if !matches!(self.due(), Due::Battle(_)) => None,
            None => self
                .own_battle(self.clash_in_hand())
                .or_else(|| self.situation().muster().map(|muster| Arc::new(muster.engagement))),
        }
    }

    pub fn waiting(&self) -> Waiting<'_> {
        match &self.fighting {
            Some(fighting) if fighting.form.is_some() => Waiting::Form(fighting),
            Some(fighting) => Waiting::Battle(fighting, fighting.battle.need(&fighting.state)),
            None => Waiting::Campaign(self.due()),
        }
    }

    /// Whether nothing is due that a player would mind the computer deciding: no battle, and no chance to start one.
    pub fn is_quiet(&self) -> bool {
        let is_attack = |(id, to): (FormationId, PlaceId)| self.situation().looks_like_attack(id, to);
        match self.due() {
            _ if self.fighting.is_some() || !self.design().has_battles() => false,
            Due::Others(_) | Due::Battle(_) | Due::Battles | Due::Arrangement | Due::Over { .. } => false,
            Due::Rule { side: None, asks: RuleAsk::Choice | RuleAsk::Notice } => false,
            _ if self.design().is_book() => false,
            due if due.orderer().is_none_or(|side| self.seat(side).is_computer()) => true,
            Due::March { .. } => !self.orders().into_iter().filter_map(Order::movement).any(is_attack),
            _ => false,
        }
    }

    /// Whether the computer may take a while over its answers.
    pub fn has_a_thinker(&self) -> bool {
        let in_battle = self.fighting.iter().flat_map(|fighting| Role::BOTH.map(|side| fighting.seats[side]));
        self.seats.iter().copied().chain(in_battle).any(|seat| seat == Seat::Strong)
    }

    /// The computer has every side. It then plays only when told to, so that a side can be taken back.
    pub fn is_unattended(&self) -> bool {
        match &self.fighting {
            Some(fighting) => fighting.seats.attacker.is_computer() && fighting.seats.defender.is_computer(),
            None => !self.design().is_book() && !self.seats.contains(&Seat::Person),
        }
    }
}

impl Deref for View {
    type Target = WarState;

    fn deref(&self) -> &WarState {
        &self.state
    }
}

impl Index<SideId> for View {
    type Output = Banner;

    fn index(&self, side: SideId) -> &Banner {
        &self.war[side]
    }
}

impl Index<FormationId> for View {
    type Output = Formation;

    fn index(&self, id: FormationId) -> &Formation {
        &self.state[id]
    }
}
