//! A record of games under any rules, and the standings that they add up to.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::engine::battle::BattleResult;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::text::tidy;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LogRules {
    /// A game with no score is worth so many points: all to its winner, or half each.
    pub points_a_game: u16,
}

/// The first player counts as the attacker.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LoggedGame {
    pub date: NaiveDate,
    pub players: Pair<String>,
    pub armies: Pair<String>,
    pub rules: String,
    pub result: BattleResult,
    pub score: Option<Pair<u16>>,
    pub notes: String,
}

impl LoggedGame {
    /// With no result given, the score decides.
    pub fn result_of(result: Option<BattleResult>, score: Option<Pair<u16>>) -> Result<BattleResult> {
        let by_score =
            score.and_then(|score| BattleResult::when_beaten(Pair::each(|role| score[role] <= score[role.other()])));
        match result.or(by_score) {
            Some(result) => Ok(result),
            None => refuse!("Give a score, such as 20-12, or say who won."),
        }
    }

    pub fn tidied(self) -> Result<Self> {
        let players = Pair::each(|role| tidy(&self.players[role]));
        if players.attacker.is_empty() || players.defender.is_empty() || is_same(&players.attacker, &players.defender) {
            refuse!("A game needs two players with different names.");
        }
        Ok(Self {
            players,
            armies: Pair::each(|role| tidy(&self.armies[role])),
            rules: tidy(&self.rules),
            notes: self.notes.trim().to_owned(),
            ..self
        })
    }
}

fn is_same(one: &str, two: &str) -> bool {
    one.to_lowercase() == two.to_lowercase()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    pub player: String,
    pub played: u32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub points: u32,
    pub against: u32,
}

impl Standing {
    pub const HEADS: [&str; 6] = ["Played", "Won", "Drawn", "Lost", "Points", "Against"];

    pub fn figures(&self) -> [u32; 6] {
        [self.played, self.won, self.drawn, self.lost, self.points, self.against]
    }
}

impl LogRules {
    /// By points, then wins, then fewest points against.
    pub fn standings(self, games: &[LoggedGame]) -> Vec<Standing> {
        let mut table: Vec<Standing> = Vec::new();
        for (game, role) in games.iter().flat_map(|game| Role::BOTH.map(|role| (game, role))) {
            let share = |role| {
                game.result
                    .winner()
                    .map_or(self.points_a_game / 2, |winner| if winner == role { self.points_a_game } else { 0 })
            };
            let score = game.score.unwrap_or(Pair::each(share));
            let index = table.iter().position(|row| is_same(&row.player, &game.players[role])).unwrap_or(table.len());
            table.extend(
                (index == table.len()).then(|| Standing { player: game.players[role].clone(), ..Standing::default() }),
            );
            let row = &mut table[index];
            match game.result.winner() {
                None => row.drawn += 1,
                Some(winner) if winner == role => row.won += 1,
                Some(_) => row.lost += 1,
            }
            row.played += 1;
            row.points += u32::from(score[role]);
            row.against += u32::from(score[role.other()]);
        }
        table.sort_by_key(|row| (std::cmp::Reverse((row.points, row.won)), row.against));
        table
    }
}
