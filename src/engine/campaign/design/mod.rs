//! A campaign's design, once it has been checked, and the ledger that it starts with.

mod file;

use chrono::NaiveDate;
use serde::Deserialize;

pub use file::DesignFile;

use super::{
    Calendar, ChainDesign, Formation, FormationKind, Ledger, LogRules, MapDesign, Meeting, Moves, PlaceId, Rank,
    SideId, Status, TrackDesign, Turn,
};
use crate::engine::army::{Banner, Colour, Flag, Outline, Unit, UnitEntry, random_units};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Fault, Findings};
use crate::engine::rules::{RandomArmy, RuleSet, SheetNote, Strength};
use crate::engine::terrain::Surroundings;
use crate::engine::text::{advice, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recovery {
    /// Losses are permanent.
    None,
    /// Every battle starts at full strength.
    Full,
    /// A whole turn without moving or fighting restores everything.
    Rest,
    /// A third of a battle's loss returns at once, and another two turns later.
    Thirds,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Losses {
    /// What each side has to draw replacements from. With none there is no limit.
    pub pool: Option<Strength>,
    pub pool_gains_a_month: Strength,
    /// A unit that ends so many lost battles under strength turns poor.
    pub poor_after: Option<u8>,
    /// A beaten formation with this share of its full strength, or less, is struck off.
    pub struck_off_at: Option<[u8; 2]>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Side {
    pub id: String,
    pub name: String,
    colour: Colour,
    outline: Outline,
    flag: Option<Flag>,
    /// Those who take over from generals who fall.
    #[serde(default)]
    pub spare_generals: Vec<String>,
}

pub(super) fn find_side(sides: &[Side], id: &str) -> crate::engine::fault::Result<SideId> {
    let found = sides.iter().position(|side| side.id == id).map(SideId::at);
    found.ok_or_else(|| {
        Fault::new(format!("\"{id}\" is not a side. {}", advice(id, sides.iter().map(|side| side.id.as_str()))))
    })
}

/// A formation as the war begins. Its units are raised only then, by the rules and the seed.
#[derive(Debug)]
pub(super) struct FormationDesign {
    pub name: String,
    pub side: SideId,
    pub place: Option<PlaceId>,
    arrives: Option<Turn>,
    pub kind: FormationKind,
    units: Vec<UnitEntry>,
    diced: Option<RandomArmy>,
}

/// At most one of `map`, `chain`, `track` and `log` is given. With none it is a book of single battles.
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
    pub losses: Losses,
    pub calendar: Option<Calendar>,
    pub sides: Vec<Side>,
    pub map: Option<MapDesign>,
    pub chain: Option<ChainDesign>,
    pub track: Option<TrackDesign>,
    pub log: Option<LogRules>,
    pub notes: Vec<SheetNote>,
    formations: Vec<FormationDesign>,
}

impl Design {
    /// Whether the players bring its battles about themselves.
    pub fn is_book(&self) -> bool {
        self.map.is_none() && self.chain.is_none() && self.track.is_none()
    }

    /// Whether a war begun under the other could go on under this.
    pub fn has_frame_of(&self, other: &Design) -> bool {
        let frame = |design: &Design| {
            let map = design.map.as_ref().map(|map| {
                let places: Vec<_> = map.places().map(|(_, place)| (place.id.clone(), place.rank)).collect();
                (places, std::mem::discriminant(&map.moves), map.events.is_empty())
            });
            let chain = design.chain.as_ref().map(|chain| (chain.stages.len(), chain.endings.len()));
            let track = design.track.as_ref().map(|track| (track.squares, track.battles.len()));
            let formations: Vec<_> = design.formations.iter().map(|one| (one.side, one.kind)).collect();
            (design.sides.len(), formations, map, chain, track, design.log.is_some())
        };
        frame(self) == frame(other)
    }

    /// Whether it is fought with battles at all.
    pub fn has_battles(&self) -> bool {
        !self.map.as_ref().is_some_and(|map| matches!(map.moves, Moves::Pursuit(_)))
    }

    /// The key that names the table for its battlefields, and that table.
    pub fn terrain(&self) -> Option<(&'static str, &str)> {
        let map = self.map.as_ref().and_then(|map| Some(("map.terrain", map.terrain.as_deref()?)));
        let chain = self.chain.as_ref().map(|chain| ("chain.terrain", chain.terrain.as_str()));
        map.or(chain).or(self.track.as_ref().map(|track| ("track.terrain", track.terrain.as_str())))
    }

    /// The battles of a chain or a track, each with its key in the file.
    pub fn meetings(&self) -> Vec<(String, &Meeting)> {
        let stages = self.chain.iter().flat_map(|chain| &chain.stages).enumerate();
        let stages = stages.map(|(index, stage)| (format!("chain.stages.{index}.battle"), &stage.meeting));
        stages.chain(self.track.iter().flat_map(TrackDesign::meetings)).collect()
    }

    /// The name of each place or meeting.
    pub fn site_names(&self) -> Vec<&str> {
        let places = self.map.iter().flat_map(MapDesign::places).map(|(_, place)| place.name.as_str());
        places.chain(self.meetings().into_iter().map(|(_, meeting)| meeting.name.as_str())).collect()
    }

    /// How the land lies at each place or meeting.
    pub fn sites(&self) -> Vec<Surroundings> {
        let meetings = self.meetings().into_iter().map(|(_, meeting)| Surroundings {
            country: meeting.terrain,
            has_town: meeting.town,
            ..Surroundings::default()
        });
        self.map.iter().flat_map(MapDesign::surroundings).chain(meetings).collect()
    }

    /// The faults in its units, which can be seen only with its rules to hand.
    pub fn check_units(&self, rules: &RuleSet) -> Result<(), Findings> {
        let mut found = Findings::default();
        self.raise(rules, NaiveDate::default(), Seed(0), &mut found);
        self.track
            .as_ref()
            .inspect(|track| _ = UnitEntry::enlist_all(&track.recruits, rules, "track.recruits", &mut found));
        found.0.dedup();
        found.or(())
    }

    pub fn banners(&self) -> Vec<Banner> {
        self.sides
            .iter()
            .map(|side| Banner { name: tidy(&side.name), colour: side.colour, outline: side.outline, flag: side.flag })
            .collect()
    }

    pub(super) fn raise(&self, rules: &RuleSet, today: NaiveDate, seed: Seed, found: &mut Findings) -> Ledger {
        let mut ledger = Ledger::new(self.banners(), self.calendar.map_or(today, Calendar::start), self.losses.pool);
        for (index, planned) in self.formations.iter().enumerate() {
            let (key, faults) = (format!("formations.{index}.units"), found.0.len());
            let mut units = UnitEntry::enlist_all(&planned.units, rules, &key, found);
            if let Some(table) = &planned.diced {
                let drawn = random_units(rules, table, None, &mut Roller::new(seed, Purpose::Army, index as u64));
                units.extend(found.take(format!("formations.{index}.diced"), drawn).unwrap_or_default());
            }
            if planned.kind == FormationKind::Army && units.iter().all(Unit::is_general) && found.0.len() == faults {
                found.add(key, "This formation has no troops. Add at least one unit that is not a general.");
            }
            let elsewhere = if self.map.is_some() { Status::Awaited { due: planned.arrives } } else { Status::Afield };
            ledger.enrol(
                Formation::new(
                    planned.name.clone(),
                    planned.side,
                    planned.kind,
                    planned.place.map_or(elsewhere, Status::At),
                ),
                units,
            );
        }
        for (id, place) in self.map.iter().flat_map(MapDesign::places) {
            let Some(((side, rank), map)) = place.side.zip(place.rank).zip(self.map.as_ref()) else { continue };
            let (entries, key) = match rank {
                Rank::Capital => (&map.garrisons.capital, "map.garrisons.capital"),
                Rank::Town => (&map.garrisons.town, "map.garrisons.town"),
            };
            if !entries.is_empty() {
                let garrison = Formation::new(place.garrison_name(), side, FormationKind::Garrison(id), Status::At(id));
                ledger.enrol(garrison, UnitEntry::enlist_all(entries, rules, key, found));
            }
        }
        ledger
    }
}
