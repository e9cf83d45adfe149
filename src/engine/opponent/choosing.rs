//! Picks the best of some options.

use crate::engine::dice::Roller;

/// The option of highest value. A little noise breaks ties, so that list order never decides.
pub fn best<T: Copy>(options: &[T], noise: f32, roller: &mut Roller, mut value: impl FnMut(T) -> f32) -> Option<T> {
    let mut best = (None, f32::NEG_INFINITY);
    for &option in options {
        let worth = value(option) + roller.between(0.0, noise);
        if worth >= best.1 {
            best = (Some(option), worth);
        }
    }
    best.0
}
