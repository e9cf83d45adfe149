//! The one vocabulary of changes to a war. The umpire, the table of events and the rules themselves all use it.

use chrono::NaiveDate;

use crate::engine::army::Unit;
use crate::engine::board::Ground;
use crate::engine::campaign::{FormationId, PlaceId, SideId, Turn, UnitId};
use crate::engine::rules::Strength;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Move {
        formation: FormationId,
        to: PlaceId,
    },
    RenameFormation {
        formation: FormationId,
        name: String,
    },
    RenameUnit {
        unit: UnitId,
        name: String,
    },
    /// With no place, on a map, it comes to its capital next turn.
    AddFormation {
        side: SideId,
        name: String,
        place: Option<PlaceId>,
        units: Vec<Unit>,
    },
    AddUnits {
        formation: FormationId,
        units: Vec<Unit>,
    },
    Split {
        units: Vec<UnitId>,
        name: String,
        place: Option<PlaceId>,
    },
    Merge {
        formation: FormationId,
        into: FormationId,
    },
    Transfer {
        unit: UnitId,
        to: FormationId,
    },
    /// Weakest first.
    Reinforce {
        formation: FormationId,
        strength: Strength,
    },
    /// Strongest first, and never the last man.
    Weaken {
        formation: FormationId,
        strength: Strength,
    },
    /// A strength above a unit's full one raises that too.
    Strengths(Vec<(UnitId, Strength)>),
    RemoveFormation(FormationId),
    RemoveUnit(UnitId),
    Honour {
        unit: UnitId,
        honour: String,
    },
    Owner {
        place: PlaceId,
        side: Option<SideId>,
    },
    Pool {
        side: SideId,
        strength: Strength,
    },
    /// A side leaves its team, to join an ally's or to stand alone.
    Alliance {
        side: SideId,
        ally: Option<SideId>,
    },
    /// Its fleets cannot sail for the rest of the turn.
    Storms(SideId),
    IgnoreCards {
        side: SideId,
        cards: u8,
    },
    /// On top of its next allowance.
    ExtraMarches {
        side: SideId,
        marches: u8,
    },
    Square {
        side: SideId,
        square: u16,
    },
    Stage(usize),
    Date {
        turn: Turn,
        date: NaiveDate,
    },
    Amend(Amendment),
}

/// A change to the fixed part of a war. Whoever keeps its texts makes the new `War`, and the state then follows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    RenameWar(String),
    RenameSide(SideId, String),
    RenamePlace(PlaceId, String),
    /// The ground of a place or a meeting, by its place in the design's list, with north at the top.
    Battlefield(usize, Ground),
    /// One dotted key of the campaign's design, and its new value.
    Set {
        key: String,
        value: String,
    },
    /// With their name.
    BattleRules(String),
    Design,
}

/// Something that an effect names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mention {
    War,
    Side(SideId),
    Place(PlaceId),
    /// A place or a meeting, by its place in the design's list.
    Site(usize),
    Formation(FormationId),
    Unit(UnitId),
    FormationOf(UnitId),
}

/// What things were called just before an effect, so that it can be worded whatever they are called later.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamesOfTheDay(pub Vec<(Mention, String)>);

impl NamesOfTheDay {
    pub fn of(&self, wanted: Mention) -> &str {
        let found = self.0.iter().find(|(mention, _)| *mention == wanted);
        debug_assert!(found.is_some(), "{wanted:?} was not named");
        found.map_or("", |(_, name)| name)
    }
}

impl Effect {
    pub fn mentions(&self) -> Vec<Mention> {
        match *self {
            Effect::Move { formation, to } => vec![Mention::Formation(formation), Mention::Place(to)],
            Effect::RenameFormation { formation, .. }
            | Effect::AddUnits { formation, .. }
            | Effect::Reinforce { formation, .. }
            | Effect::Weaken { formation, .. }
            | Effect::RemoveFormation(formation) => vec![Mention::Formation(formation)],
            Effect::RenameUnit { unit, .. } | Effect::Honour { unit, .. } => vec![Mention::Unit(unit)],
            Effect::AddFormation { side, .. }
            | Effect::Pool { side, .. }
            | Effect::Storms(side)
            | Effect::IgnoreCards { side, .. }
            | Effect::ExtraMarches { side, .. }
            | Effect::Square { side, .. }
            | Effect::Amend(Amendment::RenameSide(side, _)) => vec![Mention::Side(side)],
            Effect::Split { ref units, .. } => {
                units.iter().flat_map(|&unit| [Mention::Unit(unit), Mention::FormationOf(unit)]).collect()
            }
            Effect::Merge { formation, into } => vec![Mention::Formation(formation), Mention::Formation(into)],
            Effect::Transfer { unit, to } => vec![Mention::Unit(unit), Mention::Formation(to)],
            Effect::Strengths(ref strengths) => strengths.iter().map(|&(unit, _)| Mention::Unit(unit)).collect(),
            Effect::RemoveUnit(unit) => vec![Mention::Unit(unit), Mention::FormationOf(unit)],
            Effect::Owner { place, side } => {
                [Mention::Place(place)].into_iter().chain(side.map(Mention::Side)).collect()
            }
            Effect::Alliance { side, ally } => [side].into_iter().chain(ally).map(Mention::Side).collect(),
            Effect::Stage(site) | Effect::Amend(Amendment::Battlefield(site, _)) => vec![Mention::Site(site)],
            Effect::Amend(Amendment::RenameWar(_)) => vec![Mention::War],
            Effect::Amend(Amendment::RenamePlace(place, _)) => vec![Mention::Place(place)],
            Effect::Date { .. }
            | Effect::Amend(Amendment::Set { .. } | Amendment::BattleRules(_) | Amendment::Design) => Vec::new(),
        }
    }
}
