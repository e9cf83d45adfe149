//! What a campaign can be waiting for, and the orders that answer it.

use super::{FormationId, Holder, PlaceId, RuleKey, SideId, UnitId};
use crate::engine::battle::BattleResult;
use crate::engine::dice::{Die, Face};
use crate::engine::game::Pair;
use crate::engine::rules::Strength;

/// Why a side throws a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Throw {
    Initiative {
        again: bool,
    },
    Moves {
        halved: bool,
    },
    Summons(FormationId),
    /// For a formation's allowance.
    Pace(FormationId),
    Forced {
        formation: FormationId,
        need: u8,
    },
    /// To reach a battle; or, for one that will be late, for the turn on which it does.
    Guns {
        formation: FormationId,
        to: PlaceId,
        is_late: bool,
    },
    /// For the place to attack in a contest, with the side that it is paired with.
    Target(Option<SideId>),
    Crossing {
        formation: FormationId,
        to: PlaceId,
        need: u8,
    },
    /// For how far it goes along a track.
    Race,
}

/// What one of the design's own rules needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleAsk {
    /// It may be one of a handful.
    Die {
        die: Die,
        has_more: bool,
    },
    /// A card of one of its decks, as a die with a face for each that is left.
    Card(Die),
    Choice,
    /// Only to be read.
    Notice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Due {
    /// With no side, anyone may answer.
    Rule {
        side: Option<SideId>,
        asks: RuleAsk,
    },
    /// A side picks the place that a contest is next fought for.
    Attack {
        side: SideId,
    },
    Throw {
        side: SideId,
        die: Die,
        purpose: Throw,
    },
    /// A card, as a die with a face for each that is left in the pack.
    Draw(Die),
    March {
        side: SideId,
        moves_left: u8,
    },
    Retreat {
        side: SideId,
        formation: FormationId,
    },
    /// Replacements are to be shared out among a formation's units.
    Allot {
        side: SideId,
        formation: FormationId,
        left: Strength,
    },
    /// A side picks a unit to add.
    Recruit {
        side: SideId,
    },
    /// The sides that meet; `None` outside a war.
    Battle(Option<Pair<SideId>>),
    /// Battles wait in a list, and anyone may pick one.
    Battles,
    /// A formation must say what it does about a battle at a place.
    Stance {
        side: SideId,
        formation: FormationId,
        place: PlaceId,
    },
    /// In a side’s own view: something is due from another side, or from several.
    Others(Option<SideId>),
    /// The player may set up a battle.
    Arrangement,
    Over {
        winner: Option<SideId>,
    },
}

impl Due {
    /// The side that must give an order.
    pub fn orderer(self) -> Option<SideId> {
        match self {
            Due::March { side, .. }
            | Due::Retreat { side, .. }
            | Due::Allot { side, .. }
            | Due::Recruit { side }
            | Due::Stance { side, .. }
            | Due::Attack { side } => Some(side),
            Due::Rule { side, asks: RuleAsk::Choice | RuleAsk::Notice } => side,
            _ => None,
        }
    }

    /// The side that must throw or draw.
    pub fn thrower(self) -> Option<SideId> {
        match self {
            Due::Throw { side, .. } => Some(side),
            Due::Rule { side, asks: RuleAsk::Die { .. } | RuleAsk::Card(_) } => side,
            _ => None,
        }
    }

    pub fn die(self) -> Option<Die> {
        match self {
            Due::Throw { die, .. } | Due::Draw(die) => Some(die),
            Due::Rule { asks: RuleAsk::Die { die, .. } | RuleAsk::Card(die), .. } => Some(die),
            _ => None,
        }
    }
}

/// What a formation does about a battle that is coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    /// It fights, or if it is only a neighbour it stays where it is.
    Stand,
    Decline,
    Shelter,
    Storm,
    Besiege,
    /// It marches to the guns, or sallies to meet a relief.
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// On a place that the enemy holds, it is an attack.
    March {
        formation: FormationId,
        to: PlaceId,
    },
    /// No more marches for this side this turn, or on this card; or no more of whatever a rule has offered.
    Halt,
    Retreat {
        formation: FormationId,
        to: PlaceId,
    },
    /// Before the first die: start somewhere else on its own side. A friend there changes places with it.
    Station {
        formation: FormationId,
        to: PlaceId,
    },
    /// One point of the waiting replacements, for the unit at this place in its formation's list.
    Allot {
        member: usize,
    },
    /// The rest of them, weakest first.
    AllotRest,
    Recruit(usize),
    Attack(PlaceId),
    /// A sentence that is asked for.
    Use {
        sentence: RuleKey,
        subject: Holder,
    },
    Play {
        side: SideId,
        card: RuleKey,
    },
    /// An option of a rule's, or a unit of a roster, by its place in the list.
    Choose(usize),
    /// Standing orders for a far place, or none.
    Head {
        formation: FormationId,
        to: Option<PlaceId>,
    },
    Force(FormationId),
    Depot(FormationId),
    /// A unit becomes a formation of its own.
    Detach {
        unit: UnitId,
        to: PlaceId,
    },
    Transfer {
        unit: UnitId,
        to: FormationId,
    },
    Merge {
        formation: FormationId,
        into: FormationId,
    },
    /// A unit stays in the town where it is.
    Garrison(UnitId),
    /// A storm by a side that besieges a place, or a sally by one that is shut in it.
    Assault {
        side: SideId,
        place: PlaceId,
    },
    Scout {
        side: SideId,
        to: PlaceId,
    },
    /// Sends out, moves or recalls the dummy that passes for an army.
    Dummy {
        formation: FormationId,
        to: Option<PlaceId>,
    },
    /// Takes back a formation's sealed order.
    Hold(FormationId),
    Seal(SideId),
    Unseal(SideId),
    Stance(Stance),
    /// One of the battles that are waiting, by its number in their list.
    Battle(u32),
    /// The battle in hand goes back to wait, as it stands.
    Later,
}

impl Order {
    pub fn is_use(self) -> bool {
        matches!(self, Order::Use { .. } | Order::Play { .. })
    }

    pub fn movement(self) -> Option<(FormationId, PlaceId)> {
        match self {
            Order::March { formation, to } | Order::Retreat { formation, to } | Order::Station { formation, to } => {
                Some((formation, to))
            }
            _ => None,
        }
    }
}

/// What a task is given to go on with.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// It asked for nothing.
    None,
    Die(Face),
    Order(Order),
    Battle(BattleResult),
}

/// Why an order cannot be obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// It does not answer what is due.
    NotNow,
    NotInTheField(FormationId),
    AlreadyThere(FormationId, PlaceId),
    OtherSidesMove(SideId),
    NotLinked {
        from: PlaceId,
        to: PlaceId,
    },
    Occupied {
        by: FormationId,
        place: PlaceId,
    },
    TooFar {
        formation: FormationId,
        to: PlaceId,
        cost: u32,
        allowance: u32,
    },
    NoWay(FormationId, PlaceId),
    Pinned(FormationId),
    ShutIn(FormationId),
    /// Those who are there are bound for another battle, or are being attacked by someone else.
    Contested(PlaceId),
    Blockaded(PlaceId),
    NoAssault(PlaceId),
    CannotManoeuvre(FormationId),
    HasMarched(FormationId),
    NoMarchesLeft,
    Sealed(SideId),
    CannotScout(PlaceId),
    Halted(FormationId),
    AlreadyHeld(PlaceId),
    OutOfReach(PlaceId),
    StartsOnItsOwnGround(FormationId),
    StartsWhereItIs(FormationId),
    NoLineOfRetreat(FormationId),
    FleetNeedsSea(FormationId),
    NeedsFleet {
        formation: FormationId,
        port: PlaceId,
    },
    StormBound(SideId),
    HasAttackedOnThisCard(FormationId),
    MovesEndedByAttack,
    HasHadItsSquare(FormationId),
    NoSquaresLeft,
    PieceMustMove,
    HoundNeverGoesWest,
}
