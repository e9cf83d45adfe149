//! The two lists that a new mechanism joins.

use super::clerk::Work;
use super::design::Theatre;
use super::mechanisms::{BattleLosses, EventTable, Recovering, Reinforcements, Replacements, Retreats, Sea};
use super::state::Task;
use super::theatre::{Chain, Log, Race, Stacking, Victory};
use super::turn::{MovesByCards, MovesByDice, MovesInPursuit, MovesInTurn};
use super::{Design, Mechanism, Moves};

/// Those that a design asks for. At a moment their tasks are done in this order, and an order that breaks two rules is
/// refused for the first.
pub fn mechanisms_of(design: &Design) -> Vec<&'static dyn Mechanism> {
    match &design.theatre {
        Theatre::Map(map) => {
            let who_moves_when: &'static dyn Mechanism = match map.moves {
                Moves::Dice { .. } => &MovesByDice,
                Moves::InTurn { .. } => &MovesInTurn,
                Moves::Cards(_) => &MovesByCards,
                Moves::Pursuit(_) => &MovesInPursuit,
            };
            vec![
                &Sea,
                &Stacking,
                who_moves_when,
                &Retreats,
                &EventTable,
                &BattleLosses,
                &Recovering,
                &Replacements,
                &Victory,
                &Reinforcements,
            ]
        }
        Theatre::Chain(_) => vec![&Chain, &BattleLosses, &Recovering, &Replacements],
        Theatre::Track(_) => vec![&Race, &BattleLosses, &Recovering, &Replacements],
        Theatre::Log(_) => vec![&Log],
    }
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
        Task::Events(work) => work,
        Task::Losses(work) => work,
        Task::Recovery(work) => work,
        Task::Reinforcements(work) => work,
        Task::Replacements(work) => work,
        Task::Retreats(work) => work,
        Task::Sea(work) => work,
    }
}
