//! The two lists that a new mechanism joins.

use super::clerk::Work;
use super::design::Theatre;
use super::mechanisms::Fog;
use super::mechanisms::{
    BattleLosses, Musters, OwnRules, OwnedFigures, Reinforcements, Replacements, Retreats, Sea, Sieges, SupplyLines,
};
use super::state::Task;
use super::theatre::{Chain, Contact, Contest, Log, Marching, Race, Victory};
use super::turn::MovesSealed;
use super::turn::{MovesByCards, MovesByDice, MovesInPursuit, MovesInTurn};
use super::{Design, Mechanism, Moves};

/// Those that a design asks for. At a moment their tasks are done in this order, and an order that breaks two rules is
/// refused for the first.
pub fn mechanisms_of(design: &Design) -> Vec<&'static dyn Mechanism> {
    let marching = |who_moves_when| -> Vec<&'static dyn Mechanism> {
        vec![&Sea, &Sieges, &Marching, who_moves_when, &Contact, &Retreats, &SupplyLines]
    };
    let mut all: Vec<&'static dyn Mechanism> = match &design.theatre {
        Theatre::Map(map) => match map.moves {
            Moves::Dice { .. } => marching(&MovesByDice),
            Moves::InTurn { .. } => marching(&MovesInTurn),
            Moves::Sealed => marching(&MovesSealed),
            Moves::Cards(_) => marching(&MovesByCards),
            Moves::Pursuit(_) => marching(&MovesInPursuit),
            Moves::Contest(_) => vec![&Contest],
        },
        Theatre::Rounds(_) => vec![&Contest],
        Theatre::Chain(_) => vec![&Chain],
        Theatre::Track(_) => vec![&Race],
        Theatre::Log(_) => return vec![&Log, &OwnRules],
    };
    all.extend_from_slice(&[&BattleLosses, &Musters, &OwnRules, &OwnedFigures, &Replacements, &Victory]);
    if design.marching_map().is_some() {
        all.push(&Reinforcements);
    }
    if design.map().is_some_and(|map| map.fog.is_some()) {
        all.push(&Fog);
    }
    all
}

pub fn work_of(task: &Task) -> &dyn Work {
    match task {
        Task::Turn(work) => work,
        Task::Dice(work) => work,
        Task::InTurn(work) => work,
        Task::Cards(work) => work,
        Task::Pursuit(work) => work,
        Task::March(work) => work,
        Task::Contact(work) => work,
        Task::Victory(work) => work,
        Task::Chain(work) => work,
        Task::Track(work) => work,
        Task::Log(work) => work,
        Task::Contest(work) => work,
        Task::Sentences(work) => &**work,
        Task::Losses(work) => work,
        Task::Musters(work) => &**work,
        Task::Reinforcements(work) => work,
        Task::Replacements(work) => work,
        Task::Retreats(work) => work,
        Task::Sea(work) => work,
        Task::Sieges(work) => work,
        Task::Supply(work) => work,
        Task::Fog(work) => work,
        Task::Sealed(work) => work,
    }
}
