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
    #[serde(default)]
    pub scoring: Scoring,
    /// With none, players find their own opponents.
    pub pairings: Option<Pairing>,
    pub rounds: Option<usize>,
    pub first_tie_break: Option<TieBreak>,
    pub second_tie_break: Option<TieBreak>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Scoring {
    /// Each player has his own score.
    #[default]
    #[serde(rename = "split")]
    Split,
    #[serde(rename = "3-1-0")]
    ThreeOneNil,
    #[serde(rename = "2-1-0")]
    TwoOneNil,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairing {
    Swiss,
    RoundRobin,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TieBreak {
    Wins,
    Against,
    Difference,
    Opponents,
}

impl TieBreak {
    pub fn words(self) -> &'static str {
        match self {
            TieBreak::Wins => "most wins",
            TieBreak::Against => "least scored against",
            TieBreak::Difference => "best difference in scores",
            TieBreak::Opponents => "most points of opponents",
        }
    }

    fn figure(self, row: &Standing) -> i64 {
        match self {
            TieBreak::Wins => row.won.into(),
            TieBreak::Against => -i64::from(row.against),
            TieBreak::Difference => i64::from(row.scored) - i64::from(row.against),
            TieBreak::Opponents => row.opponents.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub number: usize,
    pub tables: Vec<Pair<String>>,
    pub bye: Option<String>,
}

/// What is written in a log, besides its games.
#[derive(Clone, Debug, PartialEq)]
pub enum ClubNews {
    Entered(Vec<String>),
    Withdrew(String),
    Paired(Round),
    /// A game goes by the turn that it was written down in.
    Amended {
        game: crate::engine::campaign::Turn,
        corrected: Box<LoggedGame>,
    },
    /// Two spellings are one player.
    Merged {
        from: String,
        into: String,
    },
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

pub fn is_same(one: &str, two: &str) -> bool {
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
    /// The sum of his scores, which under split scoring are his points.
    #[serde(skip)]
    pub scored: u32,
    /// The sum of his opponents’ points.
    #[serde(skip)]
    pub opponents: u32,
}

impl Standing {
    pub const HEADS: [&str; 6] = ["Played", "Won", "Drawn", "Lost", "Points", "Against"];

    pub fn figures(&self) -> [u32; 6] {
        [self.played, self.won, self.drawn, self.lost, self.points, self.against]
    }
}

impl LogRules {
    pub fn tie_breaks(self) -> [TieBreak; 2] {
        [self.first_tie_break.unwrap_or(TieBreak::Wins), self.second_tie_break.unwrap_or(TieBreak::Against)]
    }

    /// For a win and for a draw, unless each player has his own score.
    pub fn points_by_result(self) -> Option<[u32; 2]> {
        match self.scoring {
            Scoring::Split => None,
            Scoring::ThreeOneNil => Some([3, 1]),
            Scoring::TwoOneNil => Some([2, 1]),
        }
    }

    /// By points, and then by the tie-breaks. A bye counts as a win with no score.
    pub fn standings(self, entrants: &[String], games: &[LoggedGame], byes: &[&str]) -> Vec<Standing> {
        let mut table: Vec<Standing> = Vec::new();
        let row_of = |table: &mut Vec<Standing>, player: &str| {
            table.iter().position(|row| is_same(&row.player, player)).unwrap_or_else(|| {
                table.push(Standing { player: player.to_owned(), ..Standing::default() });
                table.len() - 1
            })
        };
        entrants.iter().for_each(|player| _ = row_of(&mut table, player));
        let whole = u32::from(self.points_a_game);
        let [for_a_win, for_a_draw] = self.points_by_result().unwrap_or([whole, whole / 2]);
        let mut meetings = Vec::new();
        for game in games {
            let rows = Role::BOTH.map(|role| row_of(&mut table, &game.players[role]));
            meetings.extend([(rows[0], rows[1]), (rows[1], rows[0])]);
            let by_result = Pair::each(|role| {
                game.result.winner().map_or(for_a_draw, |winner| if winner == role { for_a_win } else { 0 })
            });
            let score = game.score.map_or(by_result, |score| Pair::each(|role| score[role].into()));
            for (role, index) in Role::BOTH.into_iter().zip(rows) {
                let row = &mut table[index];
                match game.result.winner() {
                    None => row.drawn += 1,
                    Some(winner) if winner == role => row.won += 1,
                    Some(_) => row.lost += 1,
                }
                row.played += 1;
                row.points += if self.scoring == Scoring::Split { score[role] } else { by_result[role] };
                row.scored += score[role];
                row.against += score[role.other()];
            }
        }
        for player in byes {
            let index = row_of(&mut table, player);
            table[index].played += 1;
            table[index].won += 1;
            table[index].points += for_a_win;
        }
        for (own, other) in meetings {
            table[own].opponents += table[other].points;
        }
        table.sort_by_key(|row| {
            std::cmp::Reverse((row.points, self.tie_breaks().map(|tie_break| tie_break.figure(row))))
        });
        table
    }
}
