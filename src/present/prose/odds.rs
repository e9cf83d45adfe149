//! Odds and comparisons, in words.

use crate::engine::battle::BattleResult;
use crate::engine::game::{Pair, Role};
use crate::engine::opponent::Forecast;
use crate::engine::rules::Measure;
use crate::engine::text::{grouped, percentage};

/// What is likely to come of a battle.
#[derive(Clone, Debug)]
pub struct Odds {
    /// Each side's chance with best play, where that can be worked out.
    pub exact: Option<Pair<f64>>,
    /// With `quick` on both sides.
    pub tally: Forecast,
    pub names: Pair<String>,
    pub measure: Measure,
    pub is_estimate: bool,
}

impl Odds {
    pub fn chance(&self, result: BattleResult) -> f64 {
        match (self.exact, result.winner()) {
            (Some(wins), Some(side)) => wins[side],
            (Some(wins), None) => (1.0 - wins.attacker - wins.defender).max(0.0),
            (None, _) => self.tally.share(result),
        }
    }

    /// As [`Odds::chance`], but what a forecast never saw fail is not called certain.
    pub fn likelihood(&self, result: BattleResult) -> f64 {
        self.chance(result).min(if self.exact.is_some() { 1.0 } else { 0.999 })
    }

    pub fn margin(&self) -> f64 {
        if self.exact.is_some() { 0.0 } else { self.tally.margin() }
    }

    /// `Blue 55%, draw 5%, Red 40%`.
    pub fn summary(&self) -> String {
        let [attacker, defender, draw] = BattleResult::ALL.map(|result| percentage(self.likelihood(result)));
        format!("{} {attacker}, draw {draw}, {} {defender}", self.names.attacker, self.names.defender)
    }

    /// How far to trust it.
    pub fn basis(&self) -> String {
        let runs = format!("{} battles, ±{:.0}%", grouped(self.tally.runs()), (100.0 * self.margin()).ceil());
        match (self.exact, self.is_estimate) {
            (Some(_), _) => "exact, with best play".to_owned(),
            (None, true) => format!("estimate, {runs}"),
            (None, false) => runs,
        }
    }

    /// What a side lost in the middle half of the runs: `2–5 SP`.
    pub fn likely_loss(&self, side: Role) -> String {
        let [least, most] = [0.25, 0.75].map(|share| self.tally.losses[side].up_to(share) as u32);
        let amount = self.measure.of(crate::engine::rules::Strength(most));
        if least == most { amount } else { format!("{least}–{amount}") }
    }
}

/// What a variation changes from the first, and whether luck alone could have done it.
pub fn compared(first: &Forecast, other: &Forecast) -> String {
    let changes = [(BattleResult::Attacker, "the attacker wins"), (BattleResult::Defender, "the defender wins")];
    let clear = changes.into_iter().filter_map(|(result, who)| {
        let (lead, margin) = other.lead_over(first, result);
        let way = if lead > 0.0 { "more" } else { "less" };
        (lead.abs() > margin)
            .then(|| format!("{who} {:.1} points {way} often (±{:.1})", 100.0 * lead.abs(), 100.0 * margin))
    });
    let clear: Vec<String> = clear.collect();
    let winners =
        if clear.is_empty() { "any change in who wins is within the margin".to_owned() } else { clear.join(", and ") };
    let length = match other.turns.mean() - first.turns.mean() {
        longer if longer.abs() < 0.1 => String::new(),
        longer => {
            format!(" Battles are {:.1} turns {}.", longer.abs(), if longer > 0.0 { "longer" } else { "shorter" })
        }
    };
    format!("{}.{length}", crate::engine::text::capitalised(&winners))
}
