//! Scouts, dummies and sealed orders, in words.

use super::prompt::{Offer, Prompt, offer};
use crate::engine::campaign::{Order, SideId, Viewer};
use crate::engine::play::Answer;
use crate::engine::text::{joined, possessive, slug};
use crate::engine::view::View;

impl View {
    pub(super) fn secret_offer(&self, order: Order) -> Option<Offer> {
        let map = self.design().map()?;
        let name = order.formation(self).map_or("", |id| &self[id].name);
        let (id, label) = match order {
            Order::Scout { to, .. } => {
                (format!("scout:{}", slug(&map.place(to).id)), format!("Send scouts to {}", map.place(to).name))
            }
            Order::Dummy { to: Some(to), .. } => (
                format!("dummy:{}:{}", slug(name), slug(&map.place(to).id)),
                format!("Show a false {name} at {}", map.place(to).name),
            ),
            Order::Dummy { to: None, .. } => (format!("recall:{}", slug(name)), format!("Call in the false {name}")),
            Order::Hold(_) => (format!("hold:{}", slug(name)), format!("{name} stays after all")),
            Order::Seal(_) => ("halt".to_owned(), "Seal the orders".to_owned()),
            Order::Unseal(_) => ("unseal".to_owned(), "Open the orders again".to_owned()),
            _ => return None,
        };
        Some(offer(id, label, Answer::Order(order)))
    }

    /// On a grid, only those for places with names. Any other can be typed or pointed at.
    pub(super) fn scouting_offers(&self, side: SideId) -> Vec<Offer> {
        let is_listed =
            |&to: &_| self.design().map().is_some_and(|map| map.squares.is_none() || map.place(to).is_named());
        let grounds = self.situation().scouting_grounds(side).into_iter().filter(is_listed);
        grounds.filter_map(|to| self.secret_offer(Order::Scout { side, to })).collect()
    }

    /// For the umpire, with anyone whose answer is awaited.
    pub(super) fn stand_in_offers(&self) -> Vec<Offer> {
        let due = self.due();
        let is_awaited =
            |&side: &SideId| self.situation().is_taking_orders(side) || due.orderer().or(due.thrower()) == Some(side);
        let mut offers = Vec::new();
        for side in
            self.sides().filter(is_awaited).filter(|_| self.viewer() == Viewer::Umpire && self.design().has_secrets())
        {
            let name = &self[side].name;
            offers.push(offer(
                format!("stand-in:{}", slug(name)),
                format!("The computer stands in for {name}"),
                Answer::StandIn(side),
            ));
            let standing = format!("{name} keeps to its standing orders");
            offers.extend(
                self.is_at_the_desk()
                    .then(|| offer(format!("seal:{}", slug(name)), standing, Answer::Order(Order::Seal(side)))),
            );
        }
        if self.viewer() == Viewer::Umpire && self.design().has_secrets() && self.has_lesser_choice_due() {
            offers.push(offer("lesser", "Let the computer settle every such question", Answer::LesserChoices));
        }
        offers
    }

    /// What a side has ordered so far.
    pub fn sealed_orders(&self, side: SideId) -> Vec<String> {
        let own = self.sealed.orders.iter().filter(|given| given.0 == side);
        own.map(|given| self.order_offer(given.1, &[]).label).collect()
    }

    pub(super) fn waiting_prompt(&self, side: Option<SideId>, options: Vec<Offer>) -> Prompt {
        let awaited: Vec<&str> = self.unsealed().map(|side| &*self[side].name).collect();
        match side {
            _ if self.is_at_the_desk() => Prompt::new(
                "Orders are sealed",
                format!("Orders are still awaited from {}.", joined(&awaited, "and")),
                options,
            ),
            Some(side) => Prompt::new("Waiting", format!("It is {} turn.", possessive(&self[side].name)), options),
            None => Prompt::new("Waiting", "Others have a battle to fight.", options),
        }
    }
}
