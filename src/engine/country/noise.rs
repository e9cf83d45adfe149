//! Smooth chance: neighbouring points get nearly the same number.

use fastnoise_lite::{FastNoiseLite, FractalType};

use crate::engine::board::Point;
use crate::engine::dice::Roller;

pub struct Noise(FastNoiseLite);

impl Noise {
    /// Its largest swells are about `size` across, and it has so many finer ones.
    pub fn new(size: f32, layers: i32, roller: &mut Roller) -> Self {
        let mut noise = FastNoiseLite::with_seed(roller.below(1 << 30) as i32);
        noise.set_frequency(Some(0.5 / size));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(layers));
        noise.set_fractal_gain(Some(0.56));
        Self(noise)
    }

    /// From −1 to 1.
    pub fn at(&self, at: Point) -> f32 {
        self.0.get_noise_2d(at.x, at.y)
    }
}

/// The level that so many hundredths of the numbers are under.
pub fn level(numbers: impl Iterator<Item = f32>, hundredths: f32) -> f32 {
    let mut numbers: Vec<f32> = numbers.collect();
    let index = (numbers.len() as f32 * hundredths / 100.0) as usize;
    if index < numbers.len() { *numbers.select_nth_unstable_by(index, f32::total_cmp).1 } else { f32::MAX }
}
