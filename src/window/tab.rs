//! The tabs of an open campaign.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Map,
    Standings,
    Orders,
    Armies,
    Battles,
    Diary,
    Timeline,
    Umpire,
    Print,
}

impl Tab {
    pub fn name(self) -> &'static str {
        match self {
            Tab::Map => "Map",
            Tab::Standings => "Standings",
            Tab::Orders => "Orders",
            Tab::Armies => "Armies",
            Tab::Battles => "Battles",
            Tab::Diary => "Diary",
            Tab::Timeline => "Timeline",
            Tab::Umpire => "Umpire",
            Tab::Print => "Print",
        }
    }
}
