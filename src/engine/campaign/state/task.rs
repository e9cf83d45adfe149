//! What can stand on a war's agenda.

use crate::engine::campaign::mechanisms::{
    LossTask, MusterTask, ReinforcementTask, ReplacementTask, RetreatTask, SeaTask, SentenceTask, SiegeTask, SupplyTask,
};
use crate::engine::campaign::theatre::{
    ChainTask, ContactTask, ContestTask, LogTask, MarchTask, TrackTask, VictoryTask,
};
use crate::engine::campaign::turn::{CardTask, DiceTask, InTurnTask, PursuitTask};
use crate::engine::campaign::{FogTask, SealedTask};
use crate::engine::campaign::{FormationId, PlaceId, SideId};
use crate::engine::rules::Strength;

/// A point in a war at which its mechanisms may plan tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// The calendar has moved on, past the first day of so many months.
    NewDate {
        months: u32,
    },
    TurnStart,
    /// For the sides to move.
    Moves,
    TurnEnd,
    Joker(SideId),
    /// A formation has its order, and has not yet left.
    SetOut {
        formation: FormationId,
        to: PlaceId,
    },
    /// It has reached a place, or a square of a track.
    Entered {
        formation: FormationId,
        place: Option<PlaceId>,
    },
    BeforeBattle,
    /// A battle's losses have been taken, and nothing else has yet come of it.
    Fought,
    /// Then, for each formation that took part.
    AfterBattle {
        formation: FormationId,
        lost: Strength,
        is_beaten: bool,
    },
    /// An attack has failed, and goes back where it came from.
    Repulsed {
        formation: FormationId,
        place: PlaceId,
        origin: PlaceId,
    },

    Taken {
        side: SideId,
        place: PlaceId,
        from: Option<SideId>,
        by: Option<FormationId>,
    },
    /// A garrison's town is back in its side's hands, and it has all this to make good.
    Regained {
        garrison: FormationId,
        lost: Strength,
    },
    /// A question is about to be put. It comes again after any task that is planned for it.
    Pause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TurnTask {
    Begin,
    Announce(Moment),
    Next,
    Over { winner: Option<SideId> },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Turn(TurnTask),
    Dice(DiceTask),
    InTurn(InTurnTask),
    Cards(CardTask),
    Pursuit(PursuitTask),
    March(MarchTask),
    Contact(ContactTask),
    Victory(VictoryTask),
    Chain(ChainTask),
    Track(TrackTask),
    Log(LogTask),
    Contest(ContestTask),
    Sentences(Box<SentenceTask>),
    Losses(LossTask),
    Musters(Box<MusterTask>),
    Reinforcements(ReinforcementTask),
    Replacements(ReplacementTask),
    Retreats(RetreatTask),
    Sea(SeaTask),
    Sieges(SiegeTask),
    Supply(SupplyTask),
    Fog(FogTask),
    Sealed(SealedTask),
}

impl Task {
    pub fn announce(moment: Moment) -> Self {
        Task::Turn(TurnTask::Announce(moment))
    }
}
