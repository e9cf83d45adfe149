//! The rules that are neither a war's theatre nor its turn. Each is a folder: `state.rs` has its tasks and whatever it
//! must remember, and `mod.rs` what it does.

mod fog;
mod losses;
mod musters;
mod reinforcements;
mod replacements;
mod retreats;
mod sea;
mod sentences;
mod sieges;
mod supply;

pub use fog::{Dummy, Fog, FogState, FogTask, OldOwner, SCOUTS_RIDE, Sighting};
pub use losses::{BattleLosses, LossTask};
pub use musters::{MusterTask, Musters, OwnedFigures};
pub use reinforcements::{ReinforcementTask, Reinforcements};
pub use replacements::{Replacement, ReplacementState, ReplacementTask, Replacements, thirds};
pub use retreats::{RetreatTask, Retreats};
pub use sea::{Sea, SeaTask};
pub use sentences::{
    BattleNote, Boon, OwnRules, Performance, Reckoner, ScriptStep, SentenceState, SentenceTask, Topic,
};
pub use sieges::{Siege, SiegeTask, Sieges};
pub use supply::{Depot, SupplyLines, SupplyTask};
