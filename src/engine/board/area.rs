//! One square, hex or sector of a board.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Area(pub u16);

impl Area {
    pub fn index(self) -> usize {
        self.0.into()
    }
}
