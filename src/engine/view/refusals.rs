//! Why an order cannot be obeyed, in words that say no more than the viewer knows.

use super::View;
use crate::engine::campaign::{Due, FormationId, Order, PlaceId, Refusal};
use crate::engine::fault::{Fault, Result};
use crate::engine::text::{possessive, spelt};

impl View {
    pub fn check_order(&self, order: Order) -> Result<()> {
        self.situation().allows(order).map_err(|refusal| Fault::new(self.explain(refusal, order)))
    }

    fn explain(&self, refusal: Refusal, order: Order) -> String {
        let Some(map) = self.design().map() else { return self.why_not_now(order).to_owned() };
        let name = |formation: FormationId| &self[formation].name;
        let place = |place: PlaceId| &map.place(place).name;
        match refusal {
            Refusal::NotNow => self.why_not_now(order).to_owned(),
            Refusal::NotInTheField(id) => format!("{} cannot march: it is not a formation in the field.", name(id)),
            Refusal::AlreadyThere(id, at) => format!("{} is already at {}.", name(id), place(at)),
            Refusal::OtherSidesMove(side) => format!("It is {} move.", possessive(&self[side].name)),
            Refusal::NotLinked { from, to } if map.squares.is_some() => {
                format!("{} is not next to {}. A move is one {}, across an edge.", place(to), place(from), map.step())
            }
            Refusal::NotLinked { from, to } => {
                format!("No road runs from {} to {}. A march is one link.", place(from), place(to))
            }
            Refusal::Occupied { by, place: at } => {
                format!(
                    "{} is at {}, and a place holds {}.",
                    name(by),
                    place(at),
                    spelt(map.marches.stacking, "formation")
                )
            }
            Refusal::TooFar { formation, to, cost, allowance } => format!(
                "The way to {} costs {cost}, and {} has an allowance of {allowance}.",
                place(to),
                name(formation)
            ),
            Refusal::NoWay(id, to) => match self[id].keeps_to {
                Some(way) => {
                    format!("{} goes only by {}, and has no such way open to {}.", name(id), way.id(), place(to))
                }
                None => format!("{} has no way by land to {} that is clear of the enemy.", name(id), place(to)),
            },
            Refusal::Pinned(id) => format!("{} is under attack, and cannot leave until its battle is over.", name(id)),
            Refusal::ShutIn(id) => format!("{} is besieged. It can sally, or wait for relief.", name(id)),
            Refusal::Contested(at) => format!(
                "The enemy at {} is bound for another battle, and cannot be attacked until that is over.",
                place(at)
            ),
            Refusal::Blockaded(at) => {
                format!("An enemy fleet lies at {}. Only a fleet with ships can attack it.", place(at))
            }
            Refusal::NoAssault(at) => format!("Nobody can storm {}, or sally from it, just now.", place(at)),
            Refusal::CannotManoeuvre(id) => format!("{} cannot do that just now.", name(id)),
            Refusal::HasMarched(id) => format!("{} has already marched this turn.", name(id)),
            Refusal::Halted(id) => format!("{} is halted, and cannot march this turn.", name(id)),
            Refusal::AlreadyHeld(at) => format!("{} is already in friendly hands.", place(at)),
            Refusal::OutOfReach(at) => {
                format!("{} cannot be attacked now. Pick one of the places that are offered.", place(at))
            }
            Refusal::Sealed(side) => {
                format!("{} orders are sealed. Open them again to change them.", possessive(&self[side].name))
            }
            Refusal::CannotScout(at) => {
                format!("No scouts can be sent to {}: it is too far or already held, or all are out.", place(at))
            }
            Refusal::NoMarchesLeft => "No marches are left this turn.".to_owned(),
            Refusal::StartsOnItsOwnGround(id) => format!("{} must start on its own side of the frontier.", name(id)),
            Refusal::StartsWhereItIs(id) => format!("{} starts where it is.", name(id)),
            Refusal::NoLineOfRetreat(id) => {
                format!("{} must retreat to the nearest place that has room, off the attacker’s road.", name(id))
            }
            Refusal::FleetNeedsSea(id) => format!("{} can sail only by a sea link.", name(id)),
            Refusal::NeedsFleet { formation, port } => {
                format!(
                    "{} needs a fleet at {}, that has not yet sailed, to cross the sea.",
                    name(formation),
                    place(port)
                )
            }
            Refusal::StormBound(side) => {
                format!("Storms keep {} fleet in port this turn.", possessive(&self[side].name))
            }
            Refusal::HasAttackedOnThisCard(id) => format!("{} has already attacked on this card.", name(id)),
            Refusal::MovesEndedByAttack => "The card’s moves ended with its first attack.".to_owned(),
            Refusal::HasHadItsSquare(id) => {
                format!("An ace moves each formation one square, and {} has had its own.", name(id))
            }
            Refusal::NoSquaresLeft => {
                "This card has no squares left. Only a formation that has moved may attack.".to_owned()
            }
            Refusal::PieceMustMove => "A piece must move.".to_owned(),
            Refusal::HoundNeverGoesWest => "A hound never moves west.".to_owned(),
        }
    }

    fn why_not_now(&self, order: Order) -> &'static str {
        match self.due() {
            Due::Allot { .. } => "Replacements are waiting. Give them to a unit that is under strength first.",
            Due::Over { .. } => "The campaign is over. Undo to go back into it.",
            Due::Others(_) => "It is for another side to answer just now.",
            _ if order.movement().is_none() => "There is nothing to give that order to just now.",
            Due::Battle(_) | Due::Stance { .. } => "Nobody can march until the battle has been fought.",
            Due::Battles => "Nobody can march until the waiting battles have been fought.",
            Due::Retreat { .. } => "Nobody can march until the retreat has been made.",
            Due::Draw(_) => "Nobody can march until a card has been drawn.",
            Due::Throw { .. } => "Nobody can march until the dice have been thrown.",
            Due::Rule { .. } => "Nobody can march until the campaign’s own rule has had its answer.",
            Due::Attack { .. } | Due::March { .. } | Due::Recruit { .. } | Due::Arrangement => {
                "That move cannot be made just now."
            }
        }
    }
}
