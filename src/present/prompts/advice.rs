//! The computer's advice on the map, in words.

use super::Offer;
use crate::engine::campaign::{Order, PlaceId};
use crate::engine::opponent::{Advice, Motive, advice};
use crate::engine::text::{capitalised, spelt};
use crate::engine::view::View;

/// An order, and the reason for it in a sentence.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub offer: Offer,
    pub reason: String,
}

impl View {
    pub fn suggestion(&self) -> Option<Suggestion> {
        let advice = advice(self)?;
        Some(Suggestion { offer: self.order_offer(advice.order, &[]), reason: self.reason_in_words(advice) })
    }

    fn reason_in_words(&self, Advice { order, reason }: Advice) -> String {
        let name = |place: PlaceId| self.design().map().map_or("", |map| map.place(place).name.as_str());
        match reason {
            Motive::Take(place) => {
                format!("Nobody is in sight to defend {}, so it falls without a battle.", name(place))
            }
            Motive::Attack { chance } => {
                let tenths = (10.0 * chance).round().clamp(1.0, 9.0) as u32;
                let stake =
                    if tenths <= 5 { "but there is more to gain than to lose" } else { "and is worth its losses" };
                format!("An attack like this wins about {} in ten, {stake}.", spelt(tenths, "time"))
            }
            Motive::Besiege(place) => {
                format!("The defenders of {} are too few to meet it outside their walls.", name(place))
            }
            Motive::Threaten(place) => {
                format!("It brings {} nearer, and makes the enemy look to its defence.", name(place))
            }
            Motive::Cover { place, against } => {
                format!("It helps to cover {} against {}.", name(place), self.named(against))
            }
            Motive::Escape(enemy) => format!("It keeps clear of {}, which is the stronger.", self.named(enemy)),
            Motive::Hunt(enemy) => format!("It closes on {}, which is the weaker.", self.named(enemy)),
            Motive::Rest(own) => format!(
                "{} will be back at full strength if it rests, and no march gains as much.",
                capitalised(&self[own].name)
            ),
            Motive::NothingToGain => "No march would leave things better than they are.".to_owned(),
            Motive::Ferry => "It brings the fleet to where it can carry an army.".to_owned(),
            Motive::WorthItsPrice => "It does more good than it costs.".to_owned(),
            Motive::BestPlay => "With best play on both sides, no move does better.".to_owned(),
            Motive::Weighed => match order {
                Order::Attack(place) => {
                    format!("{} is the best prize in reach, counting the neighbours that each side holds.", name(place))
                }
                Order::Force(_) => "A forced march could take an undefended town this turn.".to_owned(),
                Order::Depot(_) => "The army is at the end of its line of supply.".to_owned(),
                Order::Assault { .. } => "The odds are good enough not to wait.".to_owned(),
                Order::Merge { .. } => "It is too weak to fight alone.".to_owned(),
                Order::Garrison(_) => "The town is bare, and the army can spare its weakest unit.".to_owned(),
                _ => "It loses the least of those that were weighed.".to_owned(),
            },
        }
    }
}
