//! What battles come to, for a search that cannot wait for them to be fought. Each force is taken for so many units of
//! one kind, the real rules fight that battle a number of times, and the results are kept as a table. A table depends on
//! nothing but its rules and its matchup, so keeping it never changes a war.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::matchup::Matchup;
use crate::engine::army::Fate;
use crate::engine::battle::{Battle, BattleResult, Cause, Engagement, Outcome, Remains, Venue, Verdict};
use crate::engine::board::Ground;
use crate::engine::dice::{Die, Face, Seed};
use crate::engine::game::{Pair, Role, Unrecorded};
use crate::engine::opponent::commander::{Luck, fight_out};
use crate::engine::opponent::watch::Watch;
use crate::engine::rules::{RuleSet, Strength};
use crate::engine::view::View;

/// Thrown on a table. Its low faces are the attacker's best days.
pub(super) const BATTLE_DIE: Die = Die(240);
/// Under slow rules a table stops short, once it has the fewest rows and has taken so many decisions and dice.
const MOST_ROWS: usize = 40;
const FEWEST_ROWS: usize = 10;
const ENOUGH_STEPS: u64 = 8000;
/// A short table is easily wrong, so a guess from the strengths counts for as much as a few rows.
const GUESS_ROWS: f32 = 5.0;
/// A battlefield is judged by so many battles, or by as many as take so many decisions and dice.
const GROUND_TRIALS: usize = 100;
const GROUND_STEPS: u64 = 120_000;
/// How many rule sets keep their tables.
const RULE_SETS_KEPT: usize = 16;

/// One battle as it went.
#[derive(Clone, Copy)]
pub(super) struct TableRow {
    pub result: BattleResult,
    /// The share of its troops' strength that each side lost.
    pub losses: Pair<f32>,
    generals: Pair<Option<Fate>>,
}

pub(super) struct ResultTable(Vec<TableRow>);

/// The tables of one war's rules, by land and sea.
pub(super) struct BattleTables {
    texts: [Arc<str>; 2],
    rules: [Arc<RuleSet>; 2],
    known: Memo<Matchup, Arc<ResultTable>>,
    even_chances: Memo<Ground, f32>,
}

/// Each answer is worked out once, and without holding up a thread that wants another.
struct Memo<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: &K, work_out: impl FnOnce() -> V) -> V {
        let place = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default().clone();
        place.get_or_init(work_out).clone()
    }
}

impl BattleTables {
    pub fn for_war(view: &View) -> Arc<Self> {
        static KEPT: Mutex<Vec<Arc<BattleTables>>> = Mutex::new(Vec::new());
        let by_land = &view.texts().rules;
        let by_sea = view.battlefields().sea_rules.as_ref().map_or(by_land, |sea| &sea.text);
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tables) = kept.iter().find(|tables| tables.texts[0] == *by_land && tables.texts[1] == *by_sea) {
            return tables.clone();
        }
        let tables = Arc::new(Self {
            texts: [by_land.clone(), by_sea.clone()],
            rules: [false, true].map(|is_at_sea| view.situation().war.rules_for(is_at_sea).clone()),
            known: Memo::new(),
            even_chances: Memo::new(),
        });
        kept.insert(0, tables.clone());
        kept.truncate(RULE_SETS_KEPT);
        tables
    }

    pub fn table(&self, matchup: Matchup) -> Arc<ResultTable> {
        let rules = &self.rules[usize::from(matchup.is_at_sea)];
        let fought = || {
            let engagement = matchup.engagement(rules, Ground::open(rules.board()));
            ResultTable::fought(rules, engagement, (MOST_ROWS, ENOUGH_STEPS))
        };
        self.known.get(&matchup, || Arc::new(fought().unwrap_or_else(|| ResultTable::guessed(matchup.guess()))))
    }

    /// What a battlefield adds to the attacker's chance in an even fight, beside open ground.
    pub fn favour_of(&self, ground: &Ground) -> f32 {
        let rules = &self.rules[0];
        let even_chance = |ground: &Ground| {
            let engagement = || Matchup::even(rules).engagement(rules, ground.clone());
            let fought = || ResultTable::fought(rules, engagement(), (GROUND_TRIALS, GROUND_STEPS));
            self.even_chances.get(ground, || fought().map_or(0.5, |table| table.chance(0.5)))
        };
        even_chance(ground) - even_chance(&Ground::open(ground.board))
    }
}

impl ResultTable {
    /// `None` if the rules cannot put these forces on their board.
    fn fought(rules: &Arc<RuleSet>, engagement: Engagement, (most_rows, enough_steps): (usize, u64)) -> Option<Self> {
        let battle = Battle::new(rules.clone(), Arc::new(engagement), Venue::Board).ok()?;
        let mut rows = Vec::new();
        let mut steps = 0;
        while rows.len() < FEWEST_ROWS || rows.len() < most_rows && steps < enough_steps {
            let mut state = battle.start(&mut Unrecorded);
            let mut luck = Luck::new(Seed(0), rows.len() as u64);
            steps += fight_out(&battle, &mut state, Pair::default(), &mut luck, &Watch::default(), &mut Unrecorded);
            rows.push(TableRow::of(&battle.engagement, &battle.outcome(&state)?));
        }
        rows.sort_by(|one, two| two.fortune().total_cmp(&one.fortune()));
        Some(Self(rows))
    }

    fn guessed(chance: f32) -> Self {
        let row = |index: usize| match (index as f32 + 0.5) / (FEWEST_ROWS as f32) < chance {
            true => TableRow::usual(BattleResult::Attacker),
            false => TableRow::usual(BattleResult::Defender),
        };
        Self((0..FEWEST_ROWS).map(row).collect())
    }

    /// The guess has its share of the faces, at either end. Without it a long shot would never come off. The ground's
    /// `favour` counts for most in the middle of the table, where the issue is in doubt.
    pub fn row(&self, face: Face, guess: f32, favour: f32) -> TableRow {
        let rows = self.0.len() as f32;
        let luck = (f32::from(face.0) - 0.5) / f32::from(BATTLE_DIE.0);
        let place = (luck - favour * 4.0 * luck * (1.0 - luck)) * (rows + GUESS_ROWS) - GUESS_ROWS * guess;
        match self.0.get(place as usize) {
            _ if place < 0.0 => TableRow::usual(BattleResult::Attacker),
            Some(&row) => row,
            None => TableRow::usual(BattleResult::Defender),
        }
    }

    /// The attacker's.
    pub fn chance(&self, guess: f32) -> f32 {
        let wins = self.0.iter().filter(|row| row.result == BattleResult::Attacker).count();
        (wins as f32 + GUESS_ROWS * guess) / (self.0.len() as f32 + GUESS_ROWS)
    }

    /// What each side loses on average, when the attacker wins or when it does not.
    pub fn losses(&self, attacker_wins: bool) -> Pair<f32> {
        let usual = TableRow::usual(if attacker_wins { BattleResult::Attacker } else { BattleResult::Defender });
        let rows =
            || self.0.iter().filter(|row| (row.result == BattleResult::Attacker) == attacker_wins).chain([&usual]);
        Pair::each(|role| rows().map(|row| row.losses[role]).sum::<f32>() / rows().count() as f32)
    }
}

impl TableRow {
    pub fn usual(result: BattleResult) -> Self {
        let losses = Pair::each(|role| if result.winner() == Some(role) { 0.2 } else { 0.45 });
        Self { result, losses, generals: Pair::default() }
    }

    fn of(engagement: &Engagement, outcome: &Outcome) -> Self {
        let losses = Pair::each(|role| {
            let troops = engagement.side(role).filter(|&unit| !engagement.unit(unit).is_general());
            let had: Strength = troops.clone().map(|unit| engagement.unit(unit).strength).sum();
            let left: Strength = troops.map(|unit| outcome.remains[unit.index()].surviving()).sum();
            (had - left).0 as f32 / had.0.max(1) as f32
        });
        let generals = Pair::each(|role| engagement.side(role).find_map(|unit| outcome.remains[unit.index()].fate));
        Self { result: outcome.verdict.result, losses, generals }
    }

    /// How good a day it was for the attacker.
    fn fortune(&self) -> f32 {
        let result = self.result.winner().map_or(0.0, |winner| if winner == Role::Attacker { 2.0 } else { -2.0 });
        result + self.losses.defender - self.losses.attacker
    }

    /// The same result and shares of loss, in a real battle. What will not divide is carried from unit to unit.
    pub fn applied_to(&self, engagement: &Engagement) -> Outcome {
        let mut owed = Pair::new(0.5, 0.5);
        let mut generals = self.generals;
        let remains = |index| {
            let role = engagement.side_of(index);
            let unit = engagement.unit(index);
            if unit.is_general() {
                return generals[role].take().map_or(Remains::left(unit.strength), Remains::fallen);
            }
            owed[role] += self.losses[role] * unit.strength.0 as f32;
            let lost = Strength(owed[role] as u32).min(unit.strength);
            owed[role] -= lost.0 as f32;
            Remains::left(unit.strength - lost)
        };
        let remains: Vec<Remains> = engagement.all().map(remains).collect();
        let result = match engagement.possible_results(&remains).contains(&self.result) {
            true => self.result,
            false => BattleResult::Draw,
        };
        Outcome {
            verdict: Verdict { result, cause: Cause::Losses },
            turns: 1,
            remains,
            score: None,
            remark: Default::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attackers_share(table: &ResultTable, guess: f32, favour: f32) -> f32 {
        let wins = |&face: &u8| table.row(Face(face), guess, favour).result == BattleResult::Attacker;
        (1..=BATTLE_DIE.0).filter(wins).count() as f32 / f32::from(BATTLE_DIE.0)
    }

    #[test]
    fn the_ground_moves_an_even_fight_by_about_its_favour() {
        for favour in [-0.1, 0.0, 0.1] {
            let share = attackers_share(&ResultTable::guessed(0.5), 0.5, favour);
            assert!((share - 0.5 - favour).abs() < 0.01, "{share} with {favour}");
        }
    }

    /// Ten defeats, and five more battles at one chance in five, make one win in fifteen.
    #[test]
    fn a_long_shot_can_come_off_though_it_never_did_in_the_table() {
        assert_eq!(attackers_share(&ResultTable::guessed(0.0), 0.2, 0.0), 1.0 / 15.0);
    }
}
