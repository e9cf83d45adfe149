//! Who is looking at a war, and who may hear of an event.

use super::SideId;

/// Someone who sees a war, and answers for his part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// Sees everything, and may answer for anyone.
    Umpire,
    Side(SideId),
}

/// The umpire, and every side that has not been left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audience {
    pub left_out: Vec<SideId>,
}

impl Audience {
    pub fn includes(&self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Umpire => true,
            Viewer::Side(side) => !self.left_out.contains(&side),
        }
    }
}
