//! The rules that are neither a war's theatre nor its turn. Each is a folder: `state.rs` has its tasks and whatever it
//! must remember, and `mod.rs` what it does.

mod events;
mod losses;
mod recovery;
mod reinforcements;
mod replacements;
mod retreats;
mod sea;

pub use events::{EventTable, EventTask};
pub use losses::{BattleLosses, LossTask};
pub use recovery::{Recovering, RecoveryTask};
pub use reinforcements::{ReinforcementTask, Reinforcements};
pub use replacements::{Replacement, ReplacementState, ReplacementTask, Replacements, thirds};
pub use retreats::{RetreatTask, Retreats};
pub use sea::{Sea, SeaTask};
