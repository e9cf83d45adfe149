//! How the computer is inclined to play a side, or one commander.

use serde::Deserialize;

use crate::engine::campaign::Keyword;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Character {
    #[default]
    Steady,
    /// Attacks at poor odds, and leaves home thinly covered.
    Bold,
    /// Attacks only at good odds, and keeps clear of stronger armies.
    Cautious,
    /// Often misjudges what a march is worth.
    Erratic,
}

impl Keyword for Character {
    const ALL: &'static [Self] = &[Self::Steady, Self::Bold, Self::Cautious, Self::Erratic];

    fn id(self) -> &'static str {
        ["steady", "bold", "cautious", "erratic"][self as usize]
    }
}
