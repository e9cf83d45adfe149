//! What a war has to say for itself: its events, the games of a log, and each unit's service.

mod events;
mod games;
mod manoeuvres;
mod named;
mod service;

pub use events::{CardUse, Consequence, Decree, Ending, Entry, EntryId, Event, FightMode, Report};
pub use games::{LogRules, LoggedGame, Standing};
pub use manoeuvres::Manoeuvre;
pub use named::Named;
pub use service::{Service, services};
