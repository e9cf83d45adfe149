//! What can be said to a campaign.

use crate::engine::battle::{BattleResult, Choice, Correction, Remains, UnitIx};
use crate::engine::campaign::{Character, FightMode, Order, SideId};
use crate::engine::dice::Face;
use crate::engine::game::{Pair, Role};
use crate::engine::opponent::Commander;
use crate::engine::view::Seat;

impl Seat {
    /// Who commands the side when the computer must.
    pub fn commander(self) -> Commander {
        match self {
            Seat::Random => Commander::Random,
            Seat::Person | Seat::Computer => Commander::Quick,
            Seat::Strong => Commander::STRONG,
        }
    }
}

/// Everything that a player can say to a campaign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Die(Face),
    Roll,
    /// Every die and card that the design's own rules ask for, until they ask for something else.
    RollAll,
    Order(Order),
    /// Begins the battle that is due. `Enter` and `Resolve` also finish one that has begun.
    Fight(FightMode),
    Choice(Choice),
    Correct(Correction),
    /// A line of the result form.
    Report {
        unit: UnitIx,
        remains: Remains,
    },
    /// The attacker's score and the defender's, on the result form.
    Score(Option<Pair<u16>>),
    /// The last line of the result form.
    Result(BattleResult),
    /// Leaves the result form, or drops a single battle that has not begun.
    Back,
    /// Records a battle that has been fought to its end.
    Accept,
    Seat {
        side: SideId,
        seat: Seat,
    },
    /// How the computer is inclined to play a side on the map.
    Character {
        side: SideId,
        character: Character,
    },
    /// Hands one side of a battle on screen to the computer, or takes it back.
    Command {
        side: Role,
        seat: Seat,
    },
    /// The computer plays one activation or one combat of a battle.
    ComputerMove,
    /// The computer places the rest of the side that is deploying.
    ComputerDeploy,
    /// The computer gives one side’s orders, and answers for it until it is another’s go.
    StandIn(SideId),
    /// The computer makes every side’s lesser choices, until orders or a battle are due.
    LesserChoices,
    /// The computer plays every side to the end of the campaign turn.
    ComputerTurn,
    /// The computer plays every side until a battle is due, or a person could bring one on.
    UntilContact,
    /// The last single battle again; with `swap`, the armies change ends.
    Rematch {
        swap: bool,
    },
}
