//! What a player has said about a table, where the reader guessed wrongly.

use std::collections::BTreeMap;

use crate::storage::files::TextEncoding;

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
    /// New text for a cell, by its row and by its column's heading or number.
    pub cells: BTreeMap<(usize, String), String>,
    pub encoding: Option<TextEncoding>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowUse {
    Units,
    Heading,
    LeftOut,
}
