//! A campaign design played many times by the computer, with no file, to see whether it is fair.

use rayon::prelude::*;

use super::rule_trial::RuleTrial;
use crate::app::preview::begin;
use crate::engine::campaign::Due;
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::opponent::{Commander, Histogram, Watch};
use crate::engine::play::{Answer, StepRecord};
use crate::engine::text::{counted, percentage};
use crate::storage::files::{Source, Template};

#[derive(Clone, Debug, Default)]
pub struct DesignTrial {
    /// Each side's name and its wins.
    pub wins: Vec<(String, u64)>,
    pub draws: u64,
    /// The wars that lasted to the last turn.
    timed_out: u64,
    pub turns: Histogram,
    pub battles: Histogram,
    pub rules: RuleTrial,
}

impl DesignTrial {
    pub const USUAL_WARS: u64 = 100;

    /// `players` has a level for each side, or none for `quick` throughout. A cancelled trial has the wars that finished.
    pub fn of(design: &Source, players: &[Commander], wars: u64, seed: Seed, watch: &Watch) -> Result<Self> {
        let first = Template::read(design.clone())?.design;
        if first.is_book() {
            refuse!("{} has no map, chain or track for the computer to play.", first.name);
        } else if !players.is_empty() && players.len() != first.sides.len() {
            refuse!(
                "{} has {}. Give a level for each, with commas between.",
                first.name,
                counted(first.sides.len(), "side")
            );
        }
        let war = |index: u64| -> Result<Option<_>> {
            let mut step = begin(Template::read(design.clone())?, None, &[], seed.plus(index))?;
            step.levels_on_the_map = players.to_vec();
            let mut rules = RuleTrial::of(&first);
            while step.position.has_more_to_play() && !watch.is_cancelled() {
                step.answer(Answer::ComputerTurn)?;
                rules.watch(&step.position);
                step.record = StepRecord::default();
            }
            watch.count();
            Ok(if let Due::Over { winner } = step.position.due() {
                Some((winner, step.position.turn, step.position.battles, rules.ended(&step.position)))
            } else {
                None
            })
        };
        let ends =
            (0..wars).into_par_iter().take_any_while(|_| !watch.is_cancelled()).map(war).collect::<Result<Vec<_>>>()?;
        let mut trial = Self {
            wins: first.banners().into_iter().map(|banner| (banner.name, 0)).collect(),
            rules: RuleTrial::of(&first),
            ..Self::default()
        };
        for (winner, turn, battles, rules) in ends.into_iter().flatten() {
            trial.rules.add(&rules);
            *winner.map_or(&mut trial.draws, |side| &mut trial.wins[side.index()].1) += 1;
            trial.timed_out += u64::from(first.calendar.is_some_and(|calendar| turn >= calendar.last_turn));
            trial.turns.count(turn.0 as usize, 1);
            trial.battles.count(battles as usize, 1);
        }
        Ok(trial)
    }

    pub fn wars(&self) -> u64 {
        self.draws + self.wins.iter().map(|(_, wins)| wins).sum::<u64>()
    }

    pub fn report(&self) -> Vec<String> {
        let share = |count: u64| percentage(count as f64 / self.wars().max(1) as f64);
        let wins: Vec<String> = self.wins.iter().map(|(name, wins)| format!("{name} won {}", share(*wins))).collect();
        let spread = |counts: &Histogram| {
            format!("{:.0} on average, and mostly {} to {}", counts.mean(), counts.up_to(0.1), counts.up_to(0.9))
        };
        let decided = (self.wars() - self.draws) as f64;
        let even = 1.0 / self.wins.len() as f64;
        let luck = 2.5 * (decided * even * (1.0 - even)).sqrt();
        let balance = match self.wins.iter().max_by_key(|(_, wins)| *wins) {
            _ if decided == 0.0 => "No war was won.".to_owned(),
            Some((name, wins)) if *wins as f64 > decided * even + luck => {
                format!("It favours {name}, by more than luck would.")
            }
            _ => "No side leads by more than luck would give it.".to_owned(),
        };
        let mut lines = vec![
            format!("Of {}, {}, and {} were drawn.", counted(self.wars(), "war"), wins.join(", "), share(self.draws)),
            balance,
            format!("Turns: {}; {} of the wars went to the last turn.", spread(&self.turns), share(self.timed_out)),
            format!("Battles: {}.", spread(&self.battles)),
        ];
        lines.extend(self.rules.report(self.wars()));
        lines
    }
}
