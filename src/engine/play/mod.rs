//! A campaign in play, with no file behind it: its position, and the steps that lead from one to the next.

mod answer;
mod at_table;
mod computer;
mod fighting;
mod position;
mod record;
mod remark;
mod step;

pub use answer::Answer;
pub use position::Position;
pub use record::{Milestone, StepRecord, TurnEnd};
pub use step::Step;
