//! An open campaign. The window and the command line both play through here, and hold no rules themselves.

mod answer;
mod battle_prompt;
mod campaign_prompt;
mod fighting;
mod position;
mod prompt;
mod rosters;
mod sequence;
mod session;
mod single;
mod stepping;
mod targets;

pub use answer::{Answer, Seat};
pub use fighting::Fighting;
pub use position::{Position, Waiting};
pub use prompt::{Offer, Prompt, parse_score};
pub use rosters::{army_roster, campaign_rosters};
pub use session::{BattleRecord, Session, today};
pub use single::{Arrangement, SingleBattle};
pub use stepping::Step;
pub use targets::{Aim, Plan};
