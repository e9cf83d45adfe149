//! The rules lab: variations of a battle, each fought many times on the same seeds.

mod odds;
mod rule_trial;
mod single;
mod trial;

use std::path::Path;

pub use odds::odds_of;
pub use single::{Arrangement, SingleBattle};
pub use trial::DesignTrial;

use crate::engine::army::sample_line;
use crate::engine::board::BoardId;
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Pair;
use crate::engine::opponent::{Commander, Forecast, Watch};
use crate::present::draw::comparison::ComparisonRow;
use crate::present::prose::compared;
use crate::storage::files::{self, Corrections, FileKind, Rules, Source, listings};

/// One way of fighting the battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub rules: Rules,
    /// A built-in id or a path. It brings its own armies and board.
    pub scenario: Option<String>,
    /// Each a built-in id or name, a path, a name in the library or a typed line.
    pub armies: Pair<String>,
    pub board: Option<BoardId>,
    pub commanders: Pair<Commander>,
}

/// Two armies to try some rules with: those that ship for them, or for the rules that they were copied from.
pub fn usual_armies(rules: &Rules) -> Pair<String> {
    let id = rules.set.based_on.as_ref().unwrap_or(&rules.source.label);
    let mut own = listings(FileKind::Armies).into_iter().filter(|army| army.rules.as_ref() == Some(id));
    Pair::each(|_| own.next().map_or_else(|| sample_line(&rules.set), |army| army.name))
}

impl Variation {
    pub fn under(rules: Rules) -> Self {
        Self { armies: usual_armies(&rules), rules, scenario: None, board: None, commanders: Pair::default() }
    }

    pub fn battle(&self, home: &Path) -> Result<SingleBattle> {
        if let Some(scenario) = &self.scenario {
            let source = Source::find(FileKind::Scenarios, scenario, None)?;
            return SingleBattle::of(files::scenario_under(&source, &self.rules)?, self.rules.clone());
        }
        let built_in = listings(FileKind::Armies);
        let army = |wanted: &str| match files::army_source(
            built_in.iter().find(|army| army.name == wanted.trim()).map_or(wanted, |army| army.id),
            home,
        ) {
            Ok(source) => files::army(&source, Some(&self.rules), &Corrections::default()),
            Err(_) => files::find_army(wanted, Some(&self.rules)),
        };
        let armies = Pair::new(army(&self.armies.attacker)?.army, army(&self.armies.defender)?.army);
        SingleBattle::between(armies, self.rules.clone(), self.board)
    }

    /// All that could tell it from another.
    fn marks(&self, battle: &SingleBattle) -> [String; 5] {
        let is_typed =
            battle.scenario.armies.attacker.name.starts_with("Army") || battle.scenario.armies.defender.name == "Army";
        let armies = match is_typed && self.scenario.is_none() {
            true => format!("{} against {}", self.armies.attacker, self.armies.defender),
            false => battle.scenario.name.clone(),
        };
        let Pair { attacker, defender } = self.commanders;
        let file = self.rules.source.path().and_then(Path::file_name).unwrap_or_default().display().to_string();
        [
            self.rules.set.full_name(),
            armies,
            battle.scenario.board.to_string(),
            format!("{attacker} against {defender}"),
            file,
        ]
    }
}

#[derive(Clone)]
pub struct Lab {
    trials: Vec<(String, SingleBattle, Pair<Commander>)>,
    /// What they all have in common.
    pub title: String,
    /// For each variation.
    pub runs: u64,
    seed: Seed,
}

impl Lab {
    pub const MOST_VARIATIONS: usize = 12;

    /// Each variation is named by what sets it apart.
    pub fn new(variations: &[Variation], runs: u64, seed: Seed, home: &Path) -> Result<Self> {
        if variations.len() > Self::MOST_VARIATIONS {
            refuse!("That makes {} variations. Compare up to {} at a time.", variations.len(), Self::MOST_VARIATIONS);
        }
        let battles = variations.iter().map(|variation| variation.battle(home)).collect::<Result<Vec<_>>>()?;
        let marks: Vec<[String; 5]> = variations.iter().zip(&battles).map(|(one, battle)| one.marks(battle)).collect();
        let differs = |part: usize| marks.iter().any(|other| other[part] != marks[0][part]);
        // The file's name is told only where the rules' own names are the same.
        let told = |own: &[String; 5], is_wanted: &dyn Fn(usize) -> bool| {
            let parts = (0..5).filter(|&part| is_wanted(part) && !own[part].is_empty());
            parts.map(|part| own[part].as_str()).collect::<Vec<_>>().join(" · ")
        };
        let name = |index: usize| match told(&marks[index], &|part| differs(part) && (part < 4 || !differs(0))) {
            name if name.is_empty() => format!("Variation {}", index + 1),
            name => name,
        };
        let title = marks.first().map(|first| told(first, &|part| !differs(part) && part < 4)).unwrap_or_default();
        let trial = |(index, battle)| (name(index), battle, variations[index].commanders);
        Ok(Self { trials: battles.into_iter().enumerate().map(trial).collect(), title, runs, seed })
    }

    pub fn all_runs(&self) -> u64 {
        self.runs.saturating_mul(self.trials.len() as u64)
    }

    /// The variations are fought in rounds, so that they can be compared at any time. `report` is told of each round.
    pub fn run(&self, watch: &Watch, report: &dyn Fn(&[Forecast])) -> Result<Vec<Forecast>> {
        let mut tallies = vec![Forecast::default(); self.trials.len()];
        let mut done = 0;
        while done < self.runs && !watch.is_cancelled() {
            let end = (done + (done / 2).clamp(4, 4000)).min(self.runs);
            for ((name, battle, commanders), tally) in self.trials.iter().zip(&mut tallies) {
                tally.join(&battle.forecast(done..end, *commanders, self.seed, watch).map_err(|fault| fault.at(name))?);
            }
            report(&tallies);
            done = end;
        }
        Ok(tallies)
    }

    pub fn rows<'a>(&'a self, tallies: &'a [Forecast]) -> Vec<ComparisonRow<'a>> {
        let row = |(index, ((name, battle, _), tally)): (usize, (&'a (String, SingleBattle, _), &'a Forecast))| {
            ComparisonRow {
                name,
                tally,
                strengths: Pair::each(|side| battle.scenario.armies[side].strength()),
                remark: if index == 0 { String::new() } else { compared(&tallies[0], tally) },
            }
        };
        self.trials.iter().zip(tallies).enumerate().map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scenario_goes_by_its_own_name_whatever_its_armies_are_called() {
        let (_, own) = files::scenario(&Source::find(FileKind::Scenarios, "agincourt", None).unwrap()).unwrap();
        let variation = Variation { scenario: Some("agincourt".to_owned()), ..Variation::under(own) };
        let mut battle = variation.battle(Path::new("")).unwrap();
        battle.scenario.armies.attacker.name = "Army of France".to_owned();
        assert_eq!(variation.marks(&battle)[1], "Agincourt");
    }
}
