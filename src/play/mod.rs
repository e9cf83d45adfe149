//! An open campaign. The window and the command line both play through here, and hold no rules themselves.

mod answer;
mod battle_prompt;
mod campaign_prompt;
mod fighting;
mod intervention;
mod journal;
mod past;
mod position;
mod printing;
mod prompt;
mod publish;
mod rosters;
mod sequence;
mod session;
mod single;
mod stepping;
mod story;
mod targets;
mod whereabouts;

pub use answer::{Answer, Seat};
pub use fighting::Fighting;
pub use intervention::Intervention;
pub use journal::read_photographs;
pub use past::Past;
pub use position::{Position, Waiting};
pub use printing::{PrintOptions, Printable, Sheet};
pub use prompt::{Offer, Prompt, parse_score};
pub use publish::{Edition, Progress, Published, Scope, TABLES};
pub use session::{BattleRecord, Session, today};
pub use single::{Arrangement, SingleBattle};
pub use stepping::Step;
pub use story::Story;
pub use targets::{Aim, Plan};
