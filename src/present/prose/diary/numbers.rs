//! Small numbers, as prose has them.

use crate::engine::text::{ordinal, spelt};

/// `three`.
pub(super) fn number(count: usize) -> String {
    spelt(count, "time").split(' ').next().unwrap_or_default().to_owned()
}

/// `twice` or `three times`.
pub(super) fn times(count: usize) -> String {
    if count == 2 { "twice".to_owned() } else { spelt(count, "time") }
}

/// `third`.
pub(super) fn nth(count: usize) -> String {
    ordinal(count as u32).to_lowercase()
}
