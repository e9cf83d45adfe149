//! What a war is fought over. A map has marches, contact and victory; a contest, a chain, a track and a log are a folder each.

mod chain;
mod contact;
mod contest;
mod log;
mod marches;
mod track;
mod victory;

pub use chain::{Chain, ChainState, ChainTask};
pub use contact::{
    Clash, ClashKind, Contact, ContactState, ContactTask, Contingent, FLANK_TURN, Fought, GUNS_NEED, Preparation,
    Readiness,
};
pub use contest::{Contest, ContestTask, pairings};
pub use log::{Log, LogState, LogTask};
pub use marches::{MarchState, MarchTask, Marching, Presence, Ways, one_march_each};
pub use track::{Race, TrackState, TrackTask};
pub use victory::{Victory, VictoryTask};
