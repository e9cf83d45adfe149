//! A campaign's design, once it has been checked.

mod calendar;
mod chain;
mod character;
mod file;
mod formations;
mod losses;
mod map;
mod meeting;
mod musters;
mod names;
pub mod rulebook;
mod sides;
mod track;
mod victory;

pub use calendar::{Calendar, WrittenDate, months_between};
pub use chain::{ChainDesign, Link, Stage};
pub use character::Character;
pub use file::DesignFile;
pub use losses::{Losses, Recovery};
pub use map::{
    Attackers, CardRules, ContestRules, Cover, Feature, GRID_SPAN, GridFile, LONGEST_MARCH, Label, MapDesign, Moves,
    Place, PursuitRules, Rank, Scenery, Targets, Way,
};
pub use meeting::Meeting;
pub use musters::{FreshTroops, MusterRules};
pub use names::checked_name;
pub use track::{Leap, TrackDesign};
pub use victory::{CapitalRule, VictoryTerms};

use self::formations::FormationDesign;
use self::rulebook::{NATURAL_SEASONS, Provision, Rulebook};
use self::sides::Side;
use super::{Formation, FormationKind, LogRules, PerSide, Relations, SideId, Status};
use crate::engine::army::{Banner, Unit, UnitEntry};
use crate::engine::board::Terrain;
use crate::engine::dice::Seed;
use crate::engine::fault::Findings;
use crate::engine::rules::{RuleSet, SheetNote};
use crate::engine::terrain::Surroundings;

/// Battles with no map take so many battlefields in turn.
const FIELDS_FOR_ROUNDS: usize = 12;

/// What a war is fought over.
#[derive(Debug)]
pub enum Theatre {
    Map(Box<MapDesign>),
    Chain(ChainDesign),
    Track(Box<TrackDesign>),
    /// The sides are paired off each turn, with no map. It has the table that throws its battlefields.
    Rounds(String),
    /// The players bring its battles about themselves. With no rules for standings it is a book of single battles.
    Log(Option<LogRules>),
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
    /// What its battlefields are thrown on, in place of the rules' own board.
    pub board: Option<crate::engine::board::BoardId>,
    pub recovery: Recovery,
    pub losses: Losses,
    pub calendar: Option<Calendar>,
    pub sides: Vec<Side>,
    pub theatre: Theatre,
    pub rulebook: Rulebook,
    pub muster: MusterRules,
    pub victory: VictoryTerms,
    pub notes: Vec<SheetNote>,
    pub formations: Vec<FormationDesign>,
}

impl Design {
    pub fn map(&self) -> Option<&MapDesign> {
        if let Theatre::Map(map) = &self.theatre { Some(map) } else { None }
    }

    /// Its map, if formations stand on it.
    pub fn marching_map(&self) -> Option<&MapDesign> {
        self.map().filter(|map| map.contest().is_none())
    }

    /// Whether armies simply meet, for a place or in pairs.
    pub fn is_contest(&self) -> bool {
        matches!(self.theatre, Theatre::Rounds(_)) || self.map().is_some_and(|map| map.contest().is_some())
    }

    /// Whether its sides have orders or forces that the others may not see.
    pub fn has_secrets(&self) -> bool {
        self.map().is_some_and(|map| map.fog.is_some() || map.is_sealed())
    }

    /// What its sentences have to work with.
    pub fn provisions(&self) -> Vec<Provision> {
        let marching = self.marching_map().filter(|_| self.has_battles());
        let has_track = self.track().is_some();
        let all = [
            (Provision::Sides, !self.sides.is_empty()),
            (Provision::Calendar, self.calendar.is_some() && !self.is_book()),
            (Provision::Battles, self.has_battles()),
            (Provision::Armies, self.has_battles() && !self.is_book()),
            (Provision::Regulars, self.has_battles() && !self.is_book() && self.muster.fresh.is_none()),
            (Provision::Map, self.map().is_some()),
            (Provision::Marches, marching.is_some()),
            (Provision::Movement, marching.is_some() || has_track),
            (Provision::Moves, marching.is_some() || has_track || self.is_contest()),
            (Provision::Track, has_track),
            (Provision::Guns, marching.is_some_and(|map| map.contact.guns)),
            (Provision::Supply, marching.is_some_and(|map| map.supply.reach.is_some())),
            (Provision::Sieges, marching.is_some_and(|map| map.contact.sieges)),
            (Provision::Cards, marching.is_some_and(MapDesign::is_by_cards)),
            (Provision::Sea, marching.is_some_and(|map| map.places().any(|(_, place)| !place.sea_links.is_empty()))),
        ];
        all.into_iter().filter(|(_, is_there)| *is_there).map(|(provision, _)| provision).collect()
    }

    /// Whether an army that loses every unit is gone. Where nothing marches home, one that starts each battle afresh is not.
    pub fn has_mortal_armies(&self) -> bool {
        self.marching_map().is_some() || self.recovery != Recovery::Full && self.muster.fresh.is_none()
    }

    pub fn chain(&self) -> Option<&ChainDesign> {
        if let Theatre::Chain(chain) = &self.theatre { Some(chain) } else { None }
    }

    pub fn track(&self) -> Option<&TrackDesign> {
        if let Theatre::Track(track) = &self.theatre { Some(track) } else { None }
    }

    pub fn log(&self) -> Option<LogRules> {
        if let Theatre::Log(rules) = self.theatre { rules } else { None }
    }

    /// Whether the players bring its battles about themselves.
    pub fn is_book(&self) -> bool {
        matches!(self.theatre, Theatre::Log(_))
    }

    /// Whether a war begun under the other could go on under this.
    pub fn has_frame_of(&self, other: &Design) -> bool {
        let frame = |design: &Design| {
            let map = design.map().map(|map| {
                let places: Vec<_> = map.places().map(|(_, place)| (place.id.clone(), place.rank)).collect();
                (places, std::mem::discriminant(&map.moves))
            });
            let chain = design.chain().map(|chain| (chain.stages.len(), chain.endings.len()));
            let track = design.track().map(|track| (track.squares, track.battles.len()));
            let formations: Vec<_> = design.formations.iter().map(|one| (one.side, one.kind)).collect();
            (
                design.sides.len(),
                formations,
                design.sea_rules().map(str::to_owned),
                map,
                chain,
                track,
                design.log().is_some(),
                design.is_contest(),
            )
        };
        frame(self) == frame(other)
    }

    /// Whether it is fought with battles at all.
    pub fn has_battles(&self) -> bool {
        !self.map().is_some_and(|map| matches!(map.moves, Moves::Pursuit(_)))
    }

    /// The key that names the table for its battlefields, and that table.
    pub fn terrain(&self) -> Option<(&'static str, &str)> {
        match &self.theatre {
            Theatre::Map(map) => Some(("map.terrain", map.terrain.as_deref()?)),
            Theatre::Chain(chain) => Some(("chain.terrain", &chain.terrain)),
            Theatre::Track(track) => Some(("track.terrain", &track.terrain)),
            Theatre::Rounds(terrain) => Some(("pairs.terrain", terrain)),
            Theatre::Log(_) => None,
        }
    }

    /// The battles of a chain or a track, each with its key in the file.
    pub fn meetings(&self) -> Vec<(String, &Meeting)> {
        match &self.theatre {
            Theatre::Chain(chain) => {
                let stages = chain.stages.iter().enumerate();
                stages.map(|(index, stage)| (format!("chain.stages.{index}.battle"), &stage.meeting)).collect()
            }
            Theatre::Track(track) => track.meetings().collect(),
            Theatre::Map(_) | Theatre::Rounds(_) | Theatre::Log(_) => Vec::new(),
        }
    }

    /// The name of each place or meeting.
    pub fn site_names(&self) -> Vec<&str> {
        match self.map() {
            Some(map) => map.places().map(|(_, place)| place.name.as_str()).collect(),
            None => self.meetings().into_iter().map(|(_, meeting)| meeting.name.as_str()).collect(),
        }
    }

    /// How the land lies at each place or meeting.
    pub fn sites(&self) -> Vec<Surroundings> {
        let of_meeting = |(_, meeting): (String, &Meeting)| Surroundings {
            country: meeting.terrain,
            has_town: meeting.town,
            ..Surroundings::default()
        };
        match &self.theatre {
            Theatre::Map(map) => map.surroundings(),
            Theatre::Rounds(_) => (0..FIELDS_FOR_ROUNDS).map(|_| Surroundings::default()).collect(),
            _ => self.meetings().into_iter().map(of_meeting).collect(),
        }
    }

    /// The faults in its units, which can be seen only with its rules to hand.
    pub fn check_units(&self, rules: &RuleSet) -> Result<(), Findings> {
        let mut found = Findings::default();
        self.raise(rules, None, Seed(0), &mut found);
        self.recruits(rules, &mut found);
        self.muster.check_troops(rules, &mut found);
        let places = self.map().into_iter().flat_map(MapDesign::places).map(|(_, place)| place.id.as_str());
        let seasons = self.rulebook.seasons.iter().map(|season| season.id.as_str()).chain(NATURAL_SEASONS);
        let words = self.sides.iter().map(|side| side.id.as_str()).chain(seasons).chain(Terrain::ALL.map(Terrain::id));
        self.rulebook.check_troops(rules, &words.chain(places).collect::<Vec<_>>(), &mut found);
        found.0.dedup();
        found.or(())
    }

    pub fn sea_rules(&self) -> Option<&str> {
        self.map()?.contact.sea_rules.as_deref()
    }

    pub fn check_ships(&self, rules: &RuleSet, sea: &RuleSet) -> Result<(), Findings> {
        let mut found = Findings::default();
        self.raise(rules, Some(sea), Seed(0), &mut found);
        found.or(())
    }

    pub fn relations(&self) -> Relations {
        let first_of_team = |(index, side): (usize, &Side)| {
            let is_fellow = |other: &Side| side.team().is_some() && other.team() == side.team();
            SideId::at(self.sides.iter().position(is_fellow).unwrap_or(index))
        };
        Relations { teams: PerSide(self.sides.iter().enumerate().map(first_of_team).collect()) }
    }

    pub fn banners(&self) -> Vec<Banner> {
        self.sides.iter().map(Side::banner).collect()
    }

    /// The units that the first to the end of a track may choose from.
    pub fn recruits(&self, rules: &RuleSet, found: &mut Findings) -> Vec<Unit> {
        let entries = self.track().map_or(&[][..], |track| &track.recruits);
        UnitEntry::enlist_all(entries, rules, "track.recruits", found)
    }

    /// Each formation and then each garrison, with its units. Ships that have rules of their own need those to hand.
    pub fn raise(
        &self,
        rules: &RuleSet,
        sea: Option<&RuleSet>,
        seed: Seed,
        found: &mut Findings,
    ) -> Vec<(Formation, Vec<Unit>)> {
        let mut all = Vec::new();
        for (index, planned) in self.formations.iter().enumerate() {
            let status = match (planned.place, self.marching_map()) {
                (Some(place), Some(_)) => Status::At(place),
                (None, Some(_)) => Status::Awaited { due: planned.arrives },
                (_, None) => Status::Afield,
            };
            let formation = Formation {
                keeps_to: planned.keeps_to,
                ..Formation::new(&planned.name, planned.side, planned.kind, status)
            };
            let own_rules =
                if planned.kind == FormationKind::Fleet && self.sea_rules().is_some() { sea } else { Some(rules) };
            let units = own_rules.map(|rules| planned.raise(index, rules, &self.muster, seed, found));
            all.push((formation, units.unwrap_or_default()));
        }
        let Some(map) = self.map() else { return all };
        for (id, place) in map.places() {
            let Some((side, rank)) = place.side.zip(place.rank) else { continue };
            let (entries, key) = match rank {
                Rank::Capital => (&map.garrisons.capital, "map.garrisons.capital"),
                Rank::Town => (&map.garrisons.town, "map.garrisons.town"),
            };
            if !entries.is_empty() {
                let garrison =
                    Formation::new(&place.garrison_name(), side, FormationKind::Garrison(id), Status::At(id));
                all.push((garrison, UnitEntry::enlist_all(entries, rules, key, found)));
            }
        }
        all
    }
}
