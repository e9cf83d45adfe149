//! An order of battle as people write it: in a blog, an e-mail or one typed line.
//!
//! `line` takes off bullets and other marks, `pieces` cuts a line at its commas and brackets, `phrase` reads one unit,
//! `statement` says what a line is by itself, `headings` what it is among the others, and `outline` puts them together.

mod amount;
mod headings;
mod line;
mod list;
mod outline;
mod phrase;
mod pieces;
mod statement;
mod totals;

pub use amount::explicit_count;
pub use list::{ItemContent, ListItem, ListedUnits, StatedTotal, WrittenList};
pub use statement::special_rule;
