//! Picks the best of some options.

use crate::engine::dice::Roller;

/// The best option so far. A little noise breaks ties, so that list order never decides.
pub struct Favourite<T> {
    pub option: Option<T>,
    /// The most that any has been worth, without the noise.
    pub most: f32,
    noisy_worth: f32,
    noise: f32,
}

impl<T> Favourite<T> {
    pub fn with_noise(noise: f32) -> Self {
        Self { option: None, most: f32::NEG_INFINITY, noisy_worth: f32::NEG_INFINITY, noise }
    }

    #[inline(always)]
    pub fn weigh(&mut self, option: T, worth: f32, roller: &mut Roller) {
        if worth + self.noise < self.noisy_worth {
            return;
        }
        self.most = self.most.max(worth);
        let noisy_worth = worth + roller.between(0.0, self.noise);
        if noisy_worth >= self.noisy_worth {
            self.option = Some(option);
            self.noisy_worth = noisy_worth;
        }
    }
}

pub fn best<T: Copy>(
    options: impl IntoIterator<Item = T>,
    noise: f32,
    roller: &mut Roller,
    mut value: impl FnMut(T) -> f32,
) -> Option<T> {
    let mut favourite = Favourite::with_noise(noise);
    for option in options {
        favourite.weigh(option, value(option), roller);
    }
    favourite.option
}
