//! What a saved war knows its tallies, sentences, tables and cards by.

/// It is made from a name and not from a place in a list, so the umpire may add to the rules, or reorder them, in mid-war.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleKey(pub u64);

impl RuleKey {
    /// The sentence that `[[map.events]]` stands for.
    pub const EVENTS: RuleKey = RuleKey::of("shorthand", "events");
    /// Under which the cards that a side plays in a turn are counted.
    pub const PLAYS: RuleKey = RuleKey::of("shorthand", "plays");
    /// Stands for a card in another side's hand.
    pub const UNSEEN: RuleKey = RuleKey(0);

    pub const fn of(list: &str, name: &str) -> Self {
        RuleKey(0xcbf2_9ce4_8422_2325).part(list).part(name)
    }

    /// FNV-1a. Saved wars hold its results, so it can never change.
    pub const fn part(self, name: &str) -> Self {
        let mut hash = self.0;
        let mut index = 0;
        while index <= name.len() {
            let byte = if index < name.len() { name.as_bytes()[index] } else { b'/' };
            hash = (hash ^ byte as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        RuleKey(hash)
    }
}
