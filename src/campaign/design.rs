//! A campaign file as it is written, its checks, and the ledger that it starts with.

use chrono::NaiveDate;
use serde::Deserialize;

use super::chain::{ChainDesign, ChainFile};
use super::map_design::MapFile;
use super::track::TrackDesign;
use super::{Calendar, Formation, Kind, Ledger, LogRules, MapDesign, Meeting, Moves, PlaceId, Rank, SideId, Status};
use crate::army::{Banner, Colour, Outline, Unit, UnitEntry, random_units};
use crate::dice::{Purpose, Roller, Seed};
use crate::fault::{Fault, Findings};
use crate::rules::{RandomArmy, RuleSet, Strength};
use crate::terrain::Lie;
use crate::text::{advice, slug, tidy};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignFile {
    title: Option<String>,
    /// Its place in the list of those that ship.
    #[serde(rename = "listed")]
    _listed: Option<u8>,
    name: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    opening: String,
    rules: String,
    recovery: Recovery,
    #[serde(default)]
    losses: Losses,
    calendar: Option<Calendar>,
    #[serde(default)]
    sides: Vec<Side>,
    map: Option<MapFile>,
    chain: Option<ChainFile>,
    track: Option<TrackDesign>,
    log: Option<LogRules>,
    #[serde(default)]
    formations: Vec<FormationFile>,
    /// Rulings of ours that the sheet should state.
    #[serde(default)]
    notes: Vec<crate::rules::Note>,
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
    flag: Option<crate::army::Flag>,
    /// Those who take over from generals who fall.
    #[serde(default)]
    pub spare_generals: Vec<String>,
}

pub(super) fn find_side(sides: &[Side], id: &str) -> crate::fault::Result<SideId> {
    let found = sides.iter().position(|side| side.id == id).map(SideId::at);
    found.ok_or_else(|| {
        Fault::new(format!("\"{id}\" is not a side. {}", advice(id, sides.iter().map(|side| side.id.as_str()))))
    })
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FormationFile {
    name: String,
    side: String,
    place: Option<String>,
    /// The turn on which a formation with no place comes, in place of a throw.
    arrives: Option<super::Turn>,
    #[serde(default)]
    fleet: bool,
    #[serde(default)]
    units: Vec<UnitEntry>,
    /// More units, drawn when the campaign begins.
    diced: Option<RandomArmy>,
}

#[derive(Debug)]
pub(super) struct Recruits {
    pub name: String,
    pub side: SideId,
    pub place: Option<PlaceId>,
    arrives: Option<super::Turn>,
    kind: Kind,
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
    pub notes: Vec<crate::rules::Note>,
    formations: Vec<Recruits>,
}

impl DesignFile {
    pub fn check(self) -> Result<Design, Findings> {
        let mut found = Findings::default();
        self.check_frame(&mut found);
        let map = self.map.map(|map| map.check(&self.sides, &mut found));
        let formations = recruits(self.formations, &self.sides, map.as_ref(), &mut found);
        if let Some((map, Moves::Pursuit(rules))) = map.as_ref().map(|map| (map, &map.moves)) {
            rules.check_pieces(map, &formations, &mut found);
        }
        let chain = self.chain.map(|chain| chain.check(&self.sides, &formations, &mut found));
        self.track.as_ref().inspect(|track| track.check(&self.sides, &formations, &mut found));
        found.or(Design {
            title: tidy(self.title.as_ref().unwrap_or(&self.name)),
            name: tidy(&self.name),
            summary: self.summary,
            credit: self.credit,
            opening: self.opening,
            rules: self.rules,
            recovery: self.recovery,
            losses: self.losses,
            calendar: self.calendar,
            sides: self.sides,
            track: self.track,
            log: self.log,
            notes: self.notes,
            map,
            chain,
            formations,
        })
    }

    fn check_frame(&self, found: &mut Findings) {
        found.distinct("sides", self.sides.iter().map(|side| side.id.as_str()));
        self.calendar.inspect(|calendar| calendar.check(found));
        let drivers = [
            ("map", self.map.is_some()),
            ("chain", self.chain.is_some()),
            ("track", self.track.is_some()),
            ("log", self.log.is_some()),
        ];
        let given: Vec<&str> = drivers.into_iter().filter(|driver| driver.1).map(|driver| driver.0).collect();
        match given[..] {
            [first, second, ..] => {
                found.add(second, format!("A campaign has a [{first}] or a [{second}], not both. Remove one."))
            }
            [] | ["log"] if !self.formations.is_empty() => {
                found.add("formations", "Formations need a [map], a [chain] or a [track].")
            }
            [] | ["log"] => {}
            [driver] => {
                let most = if driver == "track" { 2 } else { 6 };
                if !(2..=most).contains(&self.sides.len()) {
                    found.add(
                        "sides",
                        format!(
                            "A campaign with a [{driver}] needs {} [[sides]].",
                            if most == 2 { "two" } else { "two to six" }
                        ),
                    );
                }
                if self.calendar.is_none() {
                    found.add(driver, "This campaign needs a [calendar], with start, days-a-turn and last-turn.");
                }
            }
        }
        if self.losses.struck_off_at.is_some_and(|[part, whole]| part >= whole) {
            found.add("losses.struck-off-at", "This is not a share. For a third, write [1, 3].");
        }
        found.within("losses.pool", self.losses.pool.unwrap_or_default().0, 0..=100_000);
        found.within("losses.pool-gains-a-month", self.losses.pool_gains_a_month.0, 0..=10_000);
        if self.losses.pool.is_some() && self.recovery != Recovery::Thirds {
            found.add(
                "losses.pool",
                "Only the recovery \"thirds\" draws on a pool. Remove this, or change the recovery.",
            );
        }
    }
}

fn recruits(files: Vec<FormationFile>, sides: &[Side], map: Option<&MapDesign>, found: &mut Findings) -> Vec<Recruits> {
    let mut all: Vec<Recruits> = Vec::new();
    for (index, file) in files.into_iter().enumerate() {
        let key = |name: &str| format!("formations.{index}.{name}");
        let side = found.take(key("side"), find_side(sides, &file.side)).unwrap_or_default();
        let kind = match map.map(|map| &map.moves) {
            _ if file.fleet => Kind::Fleet,
            Some(Moves::Pursuit(_)) => Kind::Piece,
            _ => Kind::Army,
        };
        if map.is_none() && file.place.is_some() || kind == Kind::Fleet && (file.place.is_none() || map.is_none()) {
            found.add(key("place"), "Only a [map] has places, and a fleet must start at one.");
        }
        found.within(key("arrives"), file.arrives.map_or(2, |turn| turn.0), 2..=100_000);
        let place = file.place.zip(map).and_then(|(id, map)| found.take(key("place"), map.find(&id)));
        if let Some(other) = all
            .iter()
            .find(|other| place.is_some() && other.place == place && other.kind == kind && kind != Kind::Fleet)
        {
            found.add(key("place"), format!("{} already starts there. A place holds one formation.", other.name));
        }
        if all.iter().any(|other| other.side == side && slug(&other.name) == slug(&file.name)) {
            found.add(key("name"), "This side already has a formation of that name. Give each its own.");
        }
        if place.zip(map).and_then(|(place, map)| map.place(place).side).is_some_and(|owner| owner != side) {
            found.add(key("place"), "That place belongs to another side. Start the formation on its own ground.");
        }
        if kind != Kind::Army && (!file.units.is_empty() || file.diced.is_some()) {
            found.add(key("units"), "A fleet, or a piece in a pursuit, never fights. Remove its units.");
        }
        all.push(Recruits {
            name: tidy(&file.name),
            side,
            place,
            arrives: file.arrives,
            kind,
            units: file.units,
            diced: file.diced,
        });
    }
    all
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
    pub fn sites(&self) -> Vec<Lie> {
        let meetings = self.meetings().into_iter().map(|(_, meeting)| Lie {
            country: meeting.terrain,
            has_town: meeting.town,
            ..Lie::default()
        });
        self.map.iter().flat_map(MapDesign::lies).chain(meetings).collect()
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
        for (index, recruits) in self.formations.iter().enumerate() {
            let (key, faults) = (format!("formations.{index}.units"), found.0.len());
            let mut units = UnitEntry::enlist_all(&recruits.units, rules, &key, found);
            if let Some(table) = &recruits.diced {
                let drawn = random_units(rules, table, None, &mut Roller::new(seed, Purpose::Army, index as u64));
                units.extend(found.take(format!("formations.{index}.diced"), drawn).unwrap_or_default());
            }
            if recruits.kind == Kind::Army && units.iter().all(Unit::is_general) && found.0.len() == faults {
                found.add(key, "This formation has no troops. Add at least one unit that is not a general.");
            }
            let elsewhere = if self.map.is_some() { Status::Awaited { due: recruits.arrives } } else { Status::Afield };
            ledger.enrol(
                Formation::new(
                    recruits.name.clone(),
                    recruits.side,
                    recruits.kind,
                    recruits.place.map_or(elsewhere, Status::At),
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
                let garrison =
                    Formation::new(format!("{} garrison", place.name), side, Kind::Garrison(id), Status::At(id));
                ledger.enrol(garrison, UnitEntry::enlist_all(entries, rules, key, found));
            }
        }
        ledger
    }
}
