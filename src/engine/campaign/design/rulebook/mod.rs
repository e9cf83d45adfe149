//! A campaign's own rules, as sentences: how they are written, and what makes sense. `mechanisms/sentences` plays them.

mod action;
mod amount;
mod check;
mod condition;
mod file;
mod key;
mod keys;
mod keywords;
mod parts;
mod script_file;
mod setting;
mod shorthand;
mod unit_line;

pub use action::{Action, Deed};
pub use amount::{Amount, AmountTerm, Factor, LARGEST, TallyRef};
pub use check::{BLANKS, blanks_in};
pub use condition::{Claim, Condition, Meaning};
pub use file::RulebookFile;
pub use key::RuleKey;
pub use keys::amount_of;
pub use keywords::{Comparison, Count, HolderKind, Keyword, Once, PlainWord, Provision, Reach, Trigger, Verb};
pub use parts::{Deck, DeckCard, DiceTable, NATURAL_SEASONS, Rulebook, Script, Season, Sentence, Tally};
pub use setting::Setting;
pub use unit_line::{MOST_RAISED, UnitLine};
