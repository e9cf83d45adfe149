//! What many runs of a battle came to.

use crate::engine::battle::BattleResult;
use crate::engine::game::{Pair, Role};

/// The standard errors in a 95% margin.
const Z: f64 = 1.96;

/// How often each whole number came up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    pub fn count(&mut self, number: usize, times: u64) {
        self.0.resize(self.0.len().max(number + 1), 0);
        self.0[number] += times;
    }

    fn join(&mut self, other: &Histogram) {
        other.0.iter().enumerate().for_each(|(number, &times)| self.count(number, times));
    }

    /// For each number from 0.
    pub fn counts(&self) -> &[u64] {
        &self.0
    }

    pub fn mean(&self) -> f64 {
        let sum: u64 = self.0.iter().zip(0..).map(|(times, number)| times * number).sum();
        sum as f64 / self.0.iter().sum::<u64>().max(1) as f64
    }

    /// The least number that this share of the runs did not exceed.
    pub fn up_to(&self, share: f64) -> usize {
        let wanted = share * self.0.iter().sum::<u64>() as f64;
        let mut seen = 0;
        let is_enough = |times: &u64| {
            seen += times;
            seen as f64 >= wanted
        };
        self.0.iter().position(is_enough).unwrap_or(0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    pub attacker: u64,
    pub defender: u64,
    pub draw: u64,
    pub turns: Histogram,
    /// Strength lost.
    pub losses: Pair<Histogram>,
    /// Decisions and dice.
    pub steps: u64,
}

impl Forecast {
    pub fn runs(&self) -> u64 {
        self.attacker + self.defender + self.draw
    }

    pub fn share(&self, result: BattleResult) -> f64 {
        let count = match result {
            BattleResult::Attacker => self.attacker,
            BattleResult::Defender => self.defender,
            BattleResult::Draw => self.draw,
        };
        count as f64 / self.runs().max(1) as f64
    }

    /// The 95% margin of a share, by Wilson's interval, which holds near 0 and 1 as well.
    pub fn margin_of(&self, result: BattleResult) -> f64 {
        let runs = self.runs().max(1) as f64;
        let share = self.share(result);
        Z * (runs * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (runs + Z * Z)
    }

    /// The widest of the three.
    pub fn margin(&self) -> f64 {
        BattleResult::ALL.map(|result| self.margin_of(result)).into_iter().fold(0.0, f64::max)
    }

    /// How much oftener a result came here than in another tally, and the 95% margin of that.
    pub fn lead_over(&self, other: &Forecast, result: BattleResult) -> (f64, f64) {
        let (one, two) = (self.margin_of(result), other.margin_of(result));
        (self.share(result) - other.share(result), (one * one + two * two).sqrt())
    }

    pub fn join(&mut self, other: &Forecast) {
        self.attacker += other.attacker;
        self.defender += other.defender;
        self.draw += other.draw;
        self.steps += other.steps;
        self.turns.join(&other.turns);
        Role::BOTH.into_iter().for_each(|side| self.losses[side].join(&other.losses[side]));
    }
}
