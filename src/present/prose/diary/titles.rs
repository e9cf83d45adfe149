//! The few words that head a day.

use super::phrases::in_mid_sentence;
use super::teller::DiaryTeller;
use crate::engine::campaign::{CardUse, Event, Manoeuvre, Report};
use crate::engine::text::{capitalised, joined, spelt};

/// How much an event matters, beside the others of its day.
pub(super) fn weight(event: &Event) -> u8 {
    use Event::*;
    match event {
        Ended { .. } => 9,
        Battle(_) | Game(_) | Conceded { .. } => 8,
        Taken { .. } => 7,
        Opened { .. } => 6,
        Manoeuvred { deed: Manoeuvre::Besieged | Manoeuvre::Relieved, .. } | Decreed(_) | Corrected { .. } => 5,
        Card { used: CardUse::Drawn | CardUse::Played, .. } | Attacked { .. } | Arrived { .. } => 4,
        Marched { .. } | Advanced { .. } | Sailed { .. } | Weatherbound { .. } => 3,
        Told { .. } | Sickened { .. } | Brought(_) => 2,
        _ => 1,
    }
}

impl DiaryTeller<'_> {
    /// `chief` is the weightiest event that was told.
    pub(super) fn title(&self, chief: &Event) -> String {
        let title = match chief {
            Event::Ended { winner: Some(winner), .. } => format!("Victory for {}", in_mid_sentence(&winner.name)),
            Event::Ended { .. } => "Peace".to_owned(),
            Event::Opened { .. } => "The war begins".to_owned(),
            Event::Battle(_) => self.battles_title(),
            Event::Taken { place, is_recovered: true, .. } => format!("{place} regained"),
            Event::Taken { place, .. } => format!("The fall of {}", in_mid_sentence(&place.name)),
            Event::Game(game) => format!("{} against {}", game.players.attacker, game.players.defender),
            Event::Marched { formation, to, .. }
            | Event::Attacked { formation, to, .. }
            | Event::Sailed { formation, to, .. }
            | Event::Arrived { formation, to } => {
                let link = if self.landmark(to.id).is_some() { "near" } else { "at" };
                let place = in_mid_sentence(&self.nearest_name(Some(to.id), &to.name));
                format!("{} {link} {place}", self.in_full(&formation.name))
            }
            Event::Manoeuvred { at, deed: Manoeuvre::Besieged, .. } => format!("The siege of {at}"),
            Event::Manoeuvred { at, deed: Manoeuvre::Relieved, .. } => format!("{at} relieved"),
            Event::Told { .. } => "The fortunes of war".to_owned(),
            Event::Brought(consequence) => consequence.cause.clone(),
            Event::Card { card, used: CardUse::Drawn | CardUse::Played, .. } => card.clone(),
            Event::Decreed { .. } | Event::Corrected { .. } => "The umpire’s hand".to_owned(),
            Event::Advanced { .. } => "On the road".to_owned(),
            _ => "A lull".to_owned(),
        };
        capitalised(&title)
    }

    /// A day of several battles is named for them all.
    fn battles_title(&self) -> String {
        let reports: Vec<&Report> = self.today.iter().filter_map(|entry| entry.report()).collect();
        let mut places: Vec<String> = Vec::new();
        for report in &reports {
            let place = in_mid_sentence(&self.nearest_name(report.place, &report.engagement.place));
            places.extend((!places.contains(&place)).then_some(place));
        }
        let count = spelt(reports.len(), "battle");
        match &reports[..] {
            [only] => only.engagement.name.clone(),
            _ if places.len() > 3 || places.iter().any(String::is_empty) => count,
            _ if places.len() == 1 => format!("{count} at {}", places[0]),
            _ => format!("Battles at {}", joined(&places, "and")),
        }
    }
}
