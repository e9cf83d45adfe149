//! The computer in a war. One guide ranks the orders, and a search plays the likeliest out through the war's own rules.

mod advice;
mod balance;
mod guide;
mod manoeuvres;
mod marches;
mod matchup;
mod planning;
mod quartermaster;
mod rehearsal;
mod rush;
mod sketch;
mod tables;
mod weights;

pub use advice::{Advice, Motive, advice};
pub use planning::campaign_order;
pub use quartermaster::best_use;
