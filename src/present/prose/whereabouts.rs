//! Dates and places in a campaign's own words.

use crate::engine::campaign::{Formation, Status};
use crate::engine::dates::{long_date, short_date, year_name};
use crate::engine::view::View;

impl View {
    /// `Turn 4 · Thursday 4 May 1882`. Single battles have no turns.
    pub fn dateline(&self) -> String {
        let turn = self.turn;
        let seasons: Vec<&str> =
            self.design().rulebook.seasons_of(turn, self.date).map(|season| season.name.as_str()).collect();
        let date = [&seasons[..], &[&self.when(self.date)]].concat().join(" · ");
        if self.design().calendar.is_some() { format!("Turn {turn} · {date}") } else { date }
    }

    /// The same for a narrow place.
    pub fn brief_dateline(&self) -> String {
        match self.design().calendar {
            Some(_) => format!("Turn {} · {}", self.turn, self.briefly(self.date)),
            None => self.dateline(),
        }
    }

    /// A date in full, or where a turn is months or years, no more than that.
    pub fn when(&self, date: chrono::NaiveDate) -> String {
        match self.design().calendar {
            Some(calendar) if calendar.years_a_turn > 0 => year_name(date),
            Some(calendar) if calendar.months_a_turn > 0 => format!("{} {}", date.format("%B"), year_name(date)),
            _ => long_date(date),
        }
    }

    /// `1 May` or `431 BC`.
    pub fn briefly(&self, date: chrono::NaiveDate) -> String {
        match self.design().calendar {
            Some(calendar) if calendar.years_a_turn > 0 => year_name(date),
            Some(calendar) if calendar.months_a_turn > 0 => format!("{} {}", date.format("%b"), year_name(date)),
            _ => short_date(date),
        }
    }

    /// Where it is, with any siege, want of supply or standing orders.
    pub fn whereabouts(&self, formation: &Formation) -> String {
        if let crate::engine::campaign::Knowledge::Roughly(size) = formation.known {
            return format!("{}, with {}", self.posting(formation), size.words());
        }
        let own = self.formations().find(|(_, other)| std::ptr::eq(*other, formation)).map(|(id, _)| id);
        let Some(((id, at), map)) = own.zip(formation.place()).zip(self.design().map()) else {
            return self.posting(formation);
        };
        let plight = match () {
            _ if self.is_shut_in(id) => Some("besieged".to_owned()),
            _ if !self.situation().is_supplied(id) => Some("out of supply".to_owned()),
            _ => None,
        };
        let task = match self.marches.goal_of(id) {
            _ if self.besiegers(at).any(|besieger| besieger == id) => Some("besieging it".to_owned()),
            goal => goal.map(|goal| format!("heading for {}", map.place(goal).name)),
        };
        [Some(self.posting(formation)), task, plight].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// `at Raven Pass`, `expected 7 May` or what became of it.
    pub fn posting(&self, formation: &Formation) -> String {
        let design = self.design();
        match (formation.status, design.map(), design.calendar) {
            (Status::At(place), Some(map), _) => format!("at {}", map.place(place).name),
            (Status::Awaited { due: Some(due) }, ..) if due <= self.turn => "waiting for room to muster".to_owned(),
            (Status::Awaited { due: Some(due) }, _, Some(calendar)) => {
                format!("expected {}", self.briefly(calendar.date(due)))
            }
            (Status::Afield, ..) if design.track().is_some() => {
                format!("on square {}", self.track.square(formation.side))
            }
            (Status::Afield, ..) => "in the field".to_owned(),
            (Status::Destroyed, ..) => "destroyed".to_owned(),
            (Status::Removed, ..) => "taken out of the war".to_owned(),
            (Status::Merged(into), ..) => format!("merged into {}", self[into].name),
            (Status::Surrendered, ..) => "surrendered".to_owned(),
            _ => "not yet called up".to_owned(),
        }
    }
}
