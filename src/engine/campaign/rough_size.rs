//! As much as can be told of a force from a distance.

/// The middle of a band of numbers of units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoughSize(pub u8);

/// The most that each band holds, its middle, and its name.
const BANDS: [(usize, u8, &str); 6] = [
    (0, 0, "no troops"),
    (2, 2, "one or two units"),
    (5, 4, "three to five units"),
    (10, 8, "six to ten units"),
    (20, 15, "up to twenty units"),
    (usize::MAX, 30, "over twenty units"),
];

impl RoughSize {
    pub fn of(units: usize) -> Self {
        Self(BANDS.iter().find(|band| units <= band.0).map_or(0, |band| band.1))
    }

    pub fn words(self) -> &'static str {
        BANDS.iter().find(|band| self.0 <= band.1).map_or("", |band| band.2)
    }
}
