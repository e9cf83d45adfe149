//! What a player has said about a table, where the reader guessed wrongly.

use std::collections::BTreeMap;

/// Where the player has overruled the reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corrections {
    pub sheet: Option<String>,
    /// The header's row, or 0 for none.
    pub header: Option<usize>,
    /// A column's heading or number, and the id of its use. A later one overrules an earlier.
    pub columns: Vec<(String, String)>,
    /// A word as it is written, and the type, quality or trait that it means.
    pub words: Vec<(String, String)>,
    pub rows: BTreeMap<usize, RowUse>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowUse {
    Heading,
    LeftOut,
}
