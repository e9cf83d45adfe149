//! A campaign file as it is written, its checks, and the ledger that it starts with.

use chrono::NaiveDate;
use serde::Deserialize;

use super::map_design::{MapFile, find_side};
use super::{Formation, Ledger, MapDesign, PlaceId, Rank, SideId, Status, Turn};
use crate::army::{Banner, Colour, Outline, Unit, UnitEntry};
use crate::fault::Findings;
use crate::rules::RuleSet;
use crate::text::{slug, tidy};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignFile {
    title: Option<String>,
    name: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    opening: String,
    rules: String,
    recovery: Recovery,
    calendar: Option<Calendar>,
    #[serde(default)]
    sides: Vec<Side>,
    map: Option<MapFile>,
    #[serde(default)]
    formations: Vec<FormationFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recovery {
    /// Losses are permanent.
    None,
    /// Every battle starts at full strength.
    Full,
    /// A whole turn without moving or fighting restores everything.
    Rest,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Calendar {
    pub start: NaiveDate,
    pub days_a_turn: u16,
    pub last_turn: Turn,
}

impl Calendar {
    /// The first day of a turn.
    pub fn date(self, turn: Turn) -> NaiveDate {
        let days = u64::from(turn.0.saturating_sub(1)) * u64::from(self.days_a_turn);
        self.start.checked_add_days(chrono::Days::new(days)).unwrap_or(NaiveDate::MAX)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Side {
    pub id: String,
    pub name: String,
    colour: Colour,
    outline: Outline,
    /// Those who take over from generals who fall.
    #[serde(default)]
    pub spare_generals: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FormationFile {
    name: String,
    side: String,
    place: Option<String>,
    units: Vec<UnitEntry>,
}

#[derive(Debug)]
struct Recruits {
    name: String,
    side: SideId,
    place: Option<PlaceId>,
    units: Vec<UnitEntry>,
}

#[derive(Debug)]
pub struct Design {
    /// The kind of campaign, as the start screen lists it.
    pub title: String,
    /// The war's own name.
    pub name: String,
    pub summary: String,
    pub credit: String,
    pub opening: String,
    pub rules: String,
    pub recovery: Recovery,
    pub calendar: Option<Calendar>,
    pub sides: Vec<Side>,
    pub map: Option<MapDesign>,
    formations: Vec<Recruits>,
}

impl DesignFile {
    pub fn check(self) -> Result<Design, Findings> {
        let mut found = Findings::default();
        found.distinct("sides", self.sides.iter().map(|side| side.id.as_str()));
        if let Some(calendar) = self.calendar {
            found.within("calendar.days-a-turn", calendar.days_a_turn, 1..=3660);
            found.within("calendar.last-turn", calendar.last_turn.0, 1..=100_000);
        }
        if self.map.is_some() {
            if !(2..=6).contains(&self.sides.len()) {
                found.add("sides", "A campaign on a map needs two to six [[sides]].");
            }
            if self.calendar.is_none() {
                found.add("map", "A campaign on a map needs a [calendar], with start, days-a-turn and last-turn.");
            }
        } else if !self.formations.is_empty() {
            found.add("formations", "Formations need a [map] to stand on.");
        }
        let map = self.map.map(|map| map.check(&self.sides, &mut found));
        let mut formations: Vec<Recruits> = Vec::new();
        for (index, formation) in self.formations.into_iter().enumerate() {
            let key = |name: &str| format!("formations.{index}.{name}");
            let side = found.take(key("side"), find_side(&self.sides, &formation.side)).unwrap_or_default();
            let place = formation.place.zip(map.as_ref()).and_then(|(id, map)| found.take(key("place"), map.find(&id)));
            if let Some(other) = formations.iter().find(|other| place.is_some() && other.place == place) {
                found.add(key("place"), format!("{} already starts there. A place holds one formation.", other.name));
            }
            if formations.iter().any(|other| other.side == side && slug(&other.name) == slug(&formation.name)) {
                found.add(key("name"), "This side already has a formation of that name. Give each its own.");
            }
            let owner = place.zip(map.as_ref()).and_then(|(place, map)| map.place(place).side);
            if owner.is_some_and(|owner| owner != side) {
                found.add(key("place"), "That place belongs to another side. Start the formation on its own ground.");
            }
            formations.push(Recruits { name: tidy(&formation.name), side, place, units: formation.units });
        }
        found.or(Design {
            title: tidy(self.title.as_ref().unwrap_or(&self.name)),
            name: tidy(&self.name),
            summary: self.summary,
            credit: self.credit,
            opening: self.opening,
            rules: self.rules,
            recovery: self.recovery,
            calendar: self.calendar,
            sides: self.sides,
            map,
            formations,
        })
    }
}

impl Design {
    /// The faults in its units, which can be seen only with its rules to hand.
    pub fn check_units(&self, rules: &RuleSet) -> Result<(), Findings> {
        let mut found = Findings::default();
        self.raise(rules, NaiveDate::default(), &mut found);
        found.0.dedup();
        found.or(())
    }

    pub fn banners(&self) -> Vec<Banner> {
        self.sides
            .iter()
            .map(|side| Banner { name: tidy(&side.name), colour: side.colour, outline: side.outline })
            .collect()
    }

    pub(super) fn raise(&self, rules: &RuleSet, today: NaiveDate, found: &mut Findings) -> Ledger {
        let mut ledger = Ledger::new(self.banners(), self.calendar.map_or(today, |calendar| calendar.start));
        for (index, recruits) in self.formations.iter().enumerate() {
            let key = format!("formations.{index}.units");
            let faults = found.0.len();
            let units = UnitEntry::enlist_all(&recruits.units, rules, &key, found);
            if units.iter().all(Unit::is_general) && found.0.len() == faults {
                found.add(key, "This formation has no troops. Add at least one unit that is not a general.");
            }
            let status = recruits.place.map_or(Status::Awaited { due: None }, Status::At);
            ledger.enrol(Formation::new(recruits.name.clone(), recruits.side, status), units);
        }
        for (id, place) in self.map.iter().flat_map(MapDesign::places) {
            let Some(((side, rank), map)) = place.side.zip(place.rank).zip(self.map.as_ref()) else { continue };
            let (entries, key) = match rank {
                Rank::Capital => (&map.garrisons.capital, "map.garrisons.capital"),
                Rank::Town => (&map.garrisons.town, "map.garrisons.town"),
            };
            let garrison = Formation::new(format!("{} garrison", place.name), side, Status::At(id)).garrison_of(id);
            if !entries.is_empty() {
                ledger.enrol(garrison, UnitEntry::enlist_all(entries, rules, key, found));
            }
        }
        ledger
    }
}
