//! The answers that made a step, as they are saved. They are kept for the curious: only sealed orders are read back.

use super::battle::{SavedChoice, SavedFightMode, SavedSeat};
use super::engagement::{SavedRemains, SavedResult, SavedRole};
use super::manoeuvre::SavedStance;
use super::mirror::{SavedPair, saved_enum};
use super::sentences::SavedHolder;
use crate::engine::battle::Correction;
use crate::engine::campaign::{Character, Order};
use crate::engine::play::Answer;

saved_enum!(SavedCharacter for Character { Steady, Bold, Cautious, Erratic });

saved_enum! {
    SavedOrder for Order {
        March { formation: u32, to: u16 },
        Halt,
        Retreat { formation: u32, to: u16 },
        Station { formation: u32, to: u16 },
        Allot { member: usize },
        AllotRest,
        Recruit(index: usize),
        Attack(place: u16),
        Use { sentence: u64, subject: SavedHolder },
        Play { side: u8, card: u64 },
        Choose(index: usize),
        Head { formation: u32, to: Option<u16> },
        Force(formation: u32),
        Depot(formation: u32),
        Detach { unit: u32, to: u16 },
        Transfer { unit: u32, to: u32 },
        Merge { formation: u32, into: u32 },
        Garrison(unit: u32),
        Assault { side: u8, place: u16 },
        Scout { side: u8, to: u16 },
        Dummy { formation: u32, to: Option<u16> },
        Hold(formation: u32),
        Seal(side: u8),
        Unseal(side: u8),
        Stance(stance: SavedStance),
        Battle(number: u32),
        Later,
    }
}

saved_enum! {
    SavedCorrection for Correction {
        Tick { role: SavedRole, word: u8, on: bool },
        Extra { role: SavedRole, add: i8 },
        Need { role: SavedRole, need: Option<u8> },
        Switch,
        CallOff,
        Test(unit: u16),
        Remains { unit: u16, remains: SavedRemains },
        Ammunition { unit: u16, rounds: u8 },
        Engage { units: SavedPair<u16>, engaged: bool },
        Place { unit: u16, to: u16 },
        Turn(turn: u16),
        Withdraw(sides: SavedPair<bool>),
    }
}

saved_enum! {
    SavedAnswer for Answer {
        Die(face: u8),
        Roll,
        RollAll,
        Order(order: SavedOrder),
        Fight(mode: SavedFightMode),
        Choice(choice: SavedChoice),
        Correct(correction: SavedCorrection),
        Report { unit: u16, remains: SavedRemains },
        Score(score: Option<SavedPair<u16>>),
        Result(result: SavedResult),
        Back,
        Accept,
        Seat { side: u8, seat: SavedSeat },
        Character { side: u8, character: SavedCharacter },
        Command { side: SavedRole, seat: SavedSeat },
        ComputerMove,
        ComputerDeploy,
        StandIn(side: u8),
        LesserChoices,
        ComputerTurn,
        UntilContact,
        Rematch { swap: bool },
    }
}
