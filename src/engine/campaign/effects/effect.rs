//! The one vocabulary of changes to a war. The umpire, sentences, tables, cards and the mechanisms all use it.

use chrono::NaiveDate;

use crate::engine::army::{Fate, Unit};
use crate::engine::board::Ground;
use crate::engine::campaign::{Boon, FormationId, Holder, PlaceId, RuleKey, SideId, Tally, Turn, UnitId};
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
    Depot {
        place: PlaceId,
        side: Option<SideId>,
    },
    /// An army sits down before a town, and shuts in whoever holds it.
    Besiege {
        formation: FormationId,
        place: PlaceId,
    },
    /// The battle that is waiting at a place.
    CallOff(PlaceId),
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
    /// On top of its allowance, or off it: the one in hand if it is marching, and otherwise the next.
    ExtraMarches {
        side: SideId,
        marches: i8,
    },
    MarchAgain(FormationId),
    /// A side or a formation misses its next few turns' moves.
    Halt {
        who: Holder,
        turns: u32,
    },
    NextBattle {
        who: Holder,
        boon: Boon,
    },
    /// `from` is found when it is applied, and is `None` for a tally that is being diced for.
    Tally {
        id: String,
        name: String,
        holder: Holder,
        from: Option<i32>,
        to: i32,
    },
    Quality {
        unit: UnitId,
        quality: String,
    },
    Trait {
        unit: UnitId,
        name: String,
        is_gained: bool,
    },
    Fall {
        general: UnitId,
        fate: Fate,
    },
    Defect {
        formation: FormationId,
        side: SideId,
    },
    /// Its armies lay down their arms, and its places go to the heir or to nobody.
    Leave {
        side: SideId,
        heir: Option<SideId>,
    },
    /// A throw on a table, or a card from a deck, that no sentence has called for.
    Consult {
        key: RuleKey,
        name: String,
        subject: Holder,
    },
    Discard {
        side: SideId,
        card: RuleKey,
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
    /// With no name, the side has no player.
    Player(SideId, String),
    /// The ground of a place or a meeting, by its place in the design's list, with north at the top.
    Battlefield(usize, Ground),
    /// One dotted key of the campaign's design, and its new value.
    Set {
        key: String,
        value: String,
    },
    /// With their name.
    BattleRules(String),
    /// With its name.
    Pack(String),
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

impl From<Holder> for Mention {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::War => Mention::War,
            Holder::Side(side) => Mention::Side(side),
            Holder::Place(place) => Mention::Place(place),
            Holder::Formation(formation) => Mention::Formation(formation),
            Holder::Unit(unit) => Mention::Unit(unit),
        }
    }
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
    pub fn set_tally(tally: &Tally, holder: Holder, to: i32) -> Self {
        Effect::Tally { id: tally.id.clone(), name: tally.name.clone(), holder, from: None, to }
    }

    pub fn mentions(&self) -> Vec<Mention> {
        match *self {
            Effect::CallOff(place) => vec![Mention::Place(place)],
            Effect::Move { formation, to } | Effect::Besiege { formation, place: to } => {
                vec![Mention::Formation(formation), Mention::Place(to)]
            }
            Effect::RenameFormation { formation, .. }
            | Effect::AddUnits { formation, .. }
            | Effect::Reinforce { formation, .. }
            | Effect::Weaken { formation, .. }
            | Effect::MarchAgain(formation)
            | Effect::RemoveFormation(formation) => vec![Mention::Formation(formation)],
            Effect::RenameUnit { unit, .. } => vec![Mention::Unit(unit)],
            Effect::Honour { unit, .. }
            | Effect::Quality { unit, .. }
            | Effect::Trait { unit, .. }
            | Effect::Fall { general: unit, .. }
            | Effect::Tally { holder: Holder::Unit(unit), .. }
            | Effect::RemoveUnit(unit) => vec![Mention::Unit(unit), Mention::FormationOf(unit)],
            Effect::Tally { holder: who, .. }
            | Effect::Halt { who, .. }
            | Effect::NextBattle { who, .. }
            | Effect::Consult { subject: who, .. } => vec![who.into()],
            Effect::Defect { formation, side } => vec![Mention::Formation(formation), Mention::Side(side)],
            Effect::AddFormation { side, .. }
            | Effect::Pool { side, .. }
            | Effect::Storms(side)
            | Effect::Leave { side, .. }
            | Effect::Discard { side, .. }
            | Effect::IgnoreCards { side, .. }
            | Effect::ExtraMarches { side, .. }
            | Effect::Square { side, .. }
            | Effect::Amend(Amendment::RenameSide(side, _) | Amendment::Player(side, _)) => vec![Mention::Side(side)],
            Effect::Split { ref units, .. } => {
                units.iter().flat_map(|&unit| [Mention::Unit(unit), Mention::FormationOf(unit)]).collect()
            }
            Effect::Merge { formation, into } => vec![Mention::Formation(formation), Mention::Formation(into)],
            Effect::Transfer { unit, to } => vec![Mention::Unit(unit), Mention::Formation(to)],
            Effect::Strengths(ref strengths) => {
                strengths.iter().flat_map(|&(unit, _)| [Mention::Unit(unit), Mention::FormationOf(unit)]).collect()
            }
            Effect::Owner { place, side } | Effect::Depot { place, side } => {
                [Mention::Place(place)].into_iter().chain(side.map(Mention::Side)).collect()
            }
            Effect::Alliance { side, ally } => [side].into_iter().chain(ally).map(Mention::Side).collect(),
            Effect::Stage(site) | Effect::Amend(Amendment::Battlefield(site, _)) => vec![Mention::Site(site)],
            Effect::Amend(Amendment::RenameWar(_)) => vec![Mention::War],
            Effect::Amend(Amendment::RenamePlace(place, _)) => vec![Mention::Place(place)],
            Effect::Date { .. }
            | Effect::Amend(
                Amendment::Set { .. } | Amendment::BattleRules(_) | Amendment::Pack(_) | Amendment::Design,
            ) => Vec::new(),
        }
    }
}
