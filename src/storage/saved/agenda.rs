//! A war's agenda, as it is saved.

use super::army::SavedFate;
use super::engagement::SavedResult;
use super::engagement::SavedRole;
use super::mirror::{SavedPair, saved_enum};
use super::secrets::{SavedFogTask, SavedSealedTask};
use super::sentences::{SavedMusterTask, SavedSentenceTask};
use crate::engine::campaign::{
    CardTask, ChainTask, ContactTask, ContestTask, DiceTask, InTurnTask, LogTask, LossTask, MarchTask, Moment,
    PursuitTask, ReinforcementTask, ReplacementTask, RetreatTask, SeaTask, SiegeTask, SupplyTask, Task, TrackTask,
    TurnTask, VictoryTask,
};

saved_enum! {
    SavedMoment for Moment {
        NewDate { months: u32 },
        TurnStart,
        Moves,
        TurnEnd,
        Joker(side: u8),
        SetOut { formation: u32, to: u16 },
        AfterBattle { formation: u32, lost: u32, is_beaten: bool },
        Repulsed { formation: u32, place: u16, origin: u16 },

        Entered { formation: u32, place: Option<u16> },
        BeforeBattle,
        Fought,
        Taken { side: u8, place: u16, from: Option<u8>, by: Option<u32> },
        Regained { garrison: u32, lost: u32 },
        Pause,
    }
}

saved_enum!(SavedTurnTask for TurnTask { Begin, Announce(moment: SavedMoment), Next, Over { winner: Option<u8> } });
saved_enum!(SavedDiceTask for DiceTask { ForgetThrows, Initiative(side: u8), Part(side: u8), Allowance(side: u8) });
saved_enum!(SavedInTurnTask for InTurnTask { FirstPart(side: u8), Part(side: u8) });
saved_enum!(SavedPursuitTask for PursuitTask { Move(side: u8) });
saved_enum!(SavedSiegeTask for SiegeTask { Review(place: u16) });
saved_enum!(SavedSupplyTask for SupplyTask { Seize(formation: u32) });
saved_enum!(SavedVictoryTask for VictoryTask { Conquest(side: u8), Survivors, TurnEnd });
saved_enum!(SavedChainTask for ChainTask { Fight, Onward(result: SavedResult) });
saved_enum!(SavedLogTask for LogTask { Wait, Battle });
saved_enum!(SavedReinforcementTask for ReinforcementTask { Summon(formation: u32), Muster(formation: u32) });
saved_enum!(SavedReplacementTask for ReplacementTask { FillPools { months: u32 }, ShareOut });
saved_enum!(SavedRetreatTask for RetreatTask { FallBack(formation: u32) });

saved_enum! {
    SavedCardTask for CardTask { NewHand, Draw, Play { side: u8, squares: Option<u8> }, Attack(formation: u32), EndCard }
}

saved_enum! {
    SavedMarchTask for MarchTask {
        GoOn(side: u8),
        Orders(side: u8),
        Arrive { formation: u32, to: u16 },
        Pace(formation: u32),
        Force(formation: u32),
        Follow(formation: u32),
        End(side: u8),
    }
}

saved_enum! {
    SavedContactTask for ContactTask {
        Meet { attacker: u32, place: u16 },
        Gather,
        Stance(clash: usize, role: SavedRole),
        Call(clash: usize, formation: u32),
        Guns { clash: usize, formation: u32, is_late: bool },
        Prepare(clash: usize),
        KeepPreparation(clash: usize),
        List,
        Fight(clash: usize),
        Aftermath(result: SavedResult),
        Enter { formation: u32, place: u16 },
    }
}

saved_enum! {
    SavedLossTask for LossTask { Reckon { formation: u32, is_beaten: bool }, Succeed { general: u32, fate: SavedFate } }
}

saved_enum! {
    SavedContestTask for ContestTask {
        Choose { attacker: u8, defender: Option<u8> },
        Battle { sides: SavedPair<u8>, place: Option<u16> },
        Aftermath { sides: SavedPair<u8>, place: Option<u16>, result: SavedResult },
    }
}

saved_enum! {
    SavedTrackTask for TrackTask {
        Throw(side: u8),
        Battle { meeting: usize, attacker: u8 },
        Aftermath { meeting: usize, winner: Option<u8> },
        Recruit(side: u8),
        WatchTheTime,
    }
}

saved_enum! {
    SavedSeaTask for SeaTask {
        Calm,
        Sail { fleet: u32, to: u16 },
        Crossing { formation: u32, to: u16 },
        TakeOff { formation: u32, from: u16, to: u16 },
    }
}

saved_enum! {
    SavedTask for Task {
        Turn(task: SavedTurnTask),
        Dice(task: SavedDiceTask),
        InTurn(task: SavedInTurnTask),
        Cards(task: SavedCardTask),
        Pursuit(task: SavedPursuitTask),
        March(task: SavedMarchTask),
        Contact(task: SavedContactTask),
        Victory(task: SavedVictoryTask),
        Chain(task: SavedChainTask),
        Track(task: SavedTrackTask),
        Log(task: SavedLogTask),
        Contest(task: SavedContestTask),
        Sentences(task: Box<SavedSentenceTask>),
        Losses(task: SavedLossTask),
        Musters(task: Box<SavedMusterTask>),
        Reinforcements(task: SavedReinforcementTask),
        Replacements(task: SavedReplacementTask),
        Retreats(task: SavedRetreatTask),
        Sea(task: SavedSeaTask),
        Sieges(task: SavedSiegeTask),
        Supply(task: SavedSupplyTask),
        Fog(task: SavedFogTask),
        Sealed(task: SavedSealedTask),
    }
}
