//! The questions and the orders of a war of manoeuvre, in words.

use super::prompt::{Offer, Prompt, offer};
use crate::engine::campaign::{FormationId, Fought, GUNS_NEED, Mention, Order, PlaceId, SideId, Stance, UnitId};
use crate::engine::play::Answer;
use crate::engine::text::{capitalised, slug};
use crate::engine::view::View;
use crate::present::prose::result_headline;

impl View {
    pub(super) fn place_name(&self, place: PlaceId) -> &str {
        self.design().map().map_or("", |map| &map.place(place).name)
    }

    /// The id and the label of any order that is not a plain march.
    pub(super) fn manoeuvre_offer(&self, order: Order) -> Option<Offer> {
        let place_id = |place: PlaceId| self.design().map().map(|map| slug(&map.place(place).id)).unwrap_or_default();
        let unit_name = |unit: UnitId| self.situation().name_of(Mention::Unit(unit)).unwrap_or_default();
        let own = order.formation(self).map(|id| &self[id]);
        let name = own.map_or("", |own| &own.name);
        let (id, label) = match order {
            Order::Head { to: Some(to), .. } => {
                (format!("head:{}:{}", slug(name), place_id(to)), format!("{name} heads for {}", self.place_name(to)))
            }
            Order::Head { to: None, .. } => {
                (format!("stop:{}", slug(name)), format!("Cancel {name}’s standing orders"))
            }
            Order::Force(_) => (format!("force:{}", slug(name)), format!("{name} tries a forced march")),
            Order::Depot(_) => (format!("depot:{}", slug(name)), format!("{name} stays, and makes a depot")),
            Order::Merge { into, .. } => (
                format!("merge:{}:{}", slug(name), slug(&self[into].name)),
                format!("Merge {name} into {}", self[into].name),
            ),
            Order::Detach { unit, to } => {
                let whither =
                    if own?.place() == Some(to) { String::new() } else { format!(" to {}", self.place_name(to)) };
                (format!("detach:{}:{}", unit.0, place_id(to)), format!("Detach {}{whither}", unit_name(unit)))
            }
            Order::Transfer { unit, to } => (
                format!("transfer:{}:{}", unit.0, slug(&self[to].name)),
                format!("Send {} to {}", unit_name(unit), self[to].name),
            ),
            Order::Garrison(unit) => {
                (format!("garrison:{}", unit.0), format!("Leave {} as a garrison", unit_name(unit)))
            }
            Order::Assault { side, place } => match self.is_held_for(side, place) {
                true => (format!("sally:{}", place_id(place)), format!("Sally from {}", self.place_name(place))),
                false => (format!("storm:{}", place_id(place)), format!("Storm {}", self.place_name(place))),
            },
            Order::Stance(stance) => {
                let (id, label) = self.stance_words(stance);
                (id.to_owned(), label.to_owned())
            }
            Order::Battle(listed) => {
                let battle = self.waiting_battles().into_iter().find(|battle| battle.listed == listed)?;
                let begun = if battle.has_begun { " (begun)" } else { "" };
                (format!("battle:{listed}"), format!("{listed}. {}{begun}", battle.engagement.name))
            }
            Order::Later => ("later".to_owned(), "Set it aside for now".to_owned()),
            _ => return self.secret_offer(order),
        };
        Some(offer(id, label, Answer::Order(order)))
    }

    fn stance_words(&self, stance: Stance) -> (&'static str, &'static str) {
        let is_neighbour = self.orders().contains(&Order::Stance(Stance::Help));
        let is_shut_in =
            matches!(self.due(), crate::engine::campaign::Due::Stance { formation, .. } if self.is_shut_in(formation));
        match stance {
            Stance::Stand if is_neighbour => ("stay", "Stay where it is"),
            Stance::Stand => ("stand", "Stand and fight"),
            Stance::Decline => ("decline", "Decline battle, and fall back"),
            Stance::Shelter => ("shelter", "Shut the gates"),
            Stance::Storm => ("storm", "Storm the walls"),
            Stance::Besiege => ("besiege", "Lay siege"),
            Stance::Help if is_shut_in => ("sally", "Sally out"),
            Stance::Help => ("guns", "March to the guns"),
        }
    }

    /// All that a side could order in its part, besides its marches.
    pub(super) fn manoeuvre_offers(&self, side: SideId) -> Vec<Offer> {
        let own = self.formations().filter(|(_, one)| one.side == side && one.is_active());
        let orders = own.flat_map(|(id, _)| self.situation().manoeuvres(id));
        let may_give = self.viewer() == crate::engine::campaign::Viewer::Umpire
            || self.viewer() == crate::engine::campaign::Viewer::Side(side);
        orders
            .filter_map(|order| self.manoeuvre_offer(order))
            .chain(self.scouting_offers(side))
            .filter(|_| may_give)
            .collect()
    }

    pub(super) fn stance_prompt(&self, formation: FormationId, place: PlaceId, options: Vec<Offer>) -> Prompt {
        let town = self.place_name(place);
        let who = capitalised(&self.named(formation).name);
        let clash = self.contact.find(place, false).map(|index| &self.contact.clashes[index]);
        let parties = clash.and_then(|clash| self.parties(clash)).unwrap_or_default();
        let [attackers, defenders] = [&parties.attacker, &parties.defender].map(|party| {
            let strength: crate::engine::rules::Strength = party.iter().map(|&id| self[id].strength()).sum();
            format!("{} ({strength} SP)", self.situation().named_together(party))
        });
        let forces = capitalised(&format!("{attackers} against {defenders}."));
        let offers = |stance| options.iter().any(|offer| offer.answer == Answer::Order(Order::Stance(stance)));
        let (title, advice) = match () {
            _ if offers(Stance::Help) && self.is_shut_in(formation) => {
                (format!("Relief for {town}"), format!("{who} may come out to join the battle."))
            }
            _ if offers(Stance::Help) => {
                (format!("Guns at {town}"), format!("{who} may try to get there. {}", self.guns_odds(formation)))
            }
            _ if offers(Stance::Storm) => {
                (format!("{town} has shut its gates"), "A storm is a battle against forts. A siege waits.".to_owned())
            }
            _ if offers(Stance::Shelter) => (
                format!("The enemy is before {town}"),
                "Whoever is shut in must be stormed or starved out, and is lost if the town falls.".to_owned(),
            ),
            _ => (format!("Battle is offered at {town}"), format!("{who} has more horse, and need not fight.")),
        };
        Prompt::new(title, format!("{forces} {advice}"), options)
    }

    pub(super) fn guns_odds(&self, formation: FormationId) -> String {
        match GUNS_NEED - self.situation().guns_bonus(formation) {
            ..=1 => "It is sure to be in time.".to_owned(),
            need @ 2..=6 => format!("It is in time on {need} or more, and late on {}.", need - 1),
            7 => "It can only be late, on a 6.".to_owned(),
            _ => "It has no chance.".to_owned(),
        }
    }

    /// Who won each listed battle that is not yet settled, and so not yet in the diary. Each ends with a space.
    pub(super) fn results_in(&self) -> String {
        let fought = self.contact.clashes.iter().filter_map(|clash| clash.fought.as_deref());
        let result = |fought: &Fought| result_headline(&fought.engagement, fought.outcome.verdict.result);
        fought.map(|fought| format!("{}: {}. ", fought.engagement.name, result(fought))).collect()
    }

    pub(super) fn battles_prompt(&self, options: Vec<Offer>) -> Prompt {
        let text = match options.len() {
            1 => "All have marched, and the war goes on when it has been fought.",
            _ => "Fight them in any order, and set any aside. What follows from each is settled when all are in.",
        };
        Prompt::new(
            capitalised(&format!("{} to fight", crate::engine::text::spelt(options.len(), "battle"))),
            self.results_in() + text,
            options,
        )
    }

    /// `allowance 3` and `by river only`, as far as the war has such things.
    pub fn marching_state(&self, id: FormationId) -> Vec<String> {
        let now = self.situation();
        let is_thrown = self
            .design()
            .map()
            .and_then(|map| map.marches.allowance())
            .is_none_or(|amount| amount.dice().count() <= self.marches.dice_of(id).len());
        let allowance = now.allowance(id).filter(|_| is_thrown && !self[id].has_marched);
        let parts = [
            allowance.map(|allowance| format!("allowance {allowance}")),
            self[id].keeps_to.map(|way| format!("by {} only", way.id())),
        ];
        parts.into_iter().flatten().collect()
    }
}
