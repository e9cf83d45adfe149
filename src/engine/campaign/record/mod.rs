//! What a war has to say for itself: its events, the games of a log, and each unit's service.

mod events;
mod games;
mod service;

pub use events::{CardUse, Consequence, Decree, Ending, Entry, EntryId, Event, FightMode, Named, Report};
pub use games::{LogRules, LoggedGame, Standing};
pub use service::{Service, services};
