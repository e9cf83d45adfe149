//! What a war has to say for itself: its events, the games of a log, and each unit's service.

mod club;
mod events;
mod games;
mod intelligence;
mod manoeuvres;
mod named;
mod service;

pub use club::Club;
pub use events::{CardUse, Consequence, Decree, Ending, Entry, EntryId, Event, FightMode, Report};
pub use games::{ClubNews, LogRules, LoggedGame, Pairing, Round, Scoring, Standing, is_same};
pub use intelligence::Intelligence;
pub use manoeuvres::Manoeuvre;
pub use named::Named;
pub use service::{Service, services};
