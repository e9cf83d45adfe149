//! A tournament: who has entered, who meets whom, and how they stand. It is all read from the record.

use super::{ClubNews, Entry, Event, LogRules, LoggedGame, Pairing, Round, Standing, is_same};
use crate::engine::campaign::{Turn, pairings};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::text::spelt;

/// A search for pairings with no return match gives up after so many tries.
const MOST_TRIES: u32 = 200_000;

#[derive(Clone, Debug)]
pub struct Club {
    pub rules: LogRules,
    /// Those who have not withdrawn.
    pub entrants: Vec<String>,
    /// Each with how many games had been played before it.
    pub rounds: Vec<(Round, usize)>,
    /// With the number of each that was written down, and so can be corrected.
    pub games: Vec<(Option<Turn>, LoggedGame)>,
}

impl Club {
    pub fn of(rules: LogRules, entries: &[Entry]) -> Self {
        let mut club = Self { rules, entrants: Vec::new(), rounds: Vec::new(), games: Vec::new() };
        for entry in entries {
            match &entry.event {
                Event::Club { news: ClubNews::Entered(names) } => {
                    for name in names {
                        club.entrants.retain(|other| !is_same(other, name));
                        club.entrants.push(name.clone());
                    }
                }
                Event::Club { news: ClubNews::Withdrew(name) } => club.entrants.retain(|other| !is_same(other, name)),
                Event::Club { news: ClubNews::Paired(round) } => club.rounds.push((round.clone(), club.games.len())),
                event => {
                    let number = matches!(event, Event::Game(_)).then_some(entry.turn);
                    club.games.extend(LoggedGame::of(entry).map(|game| (number, game)));
                }
            }
        }
        club
    }

    pub fn standings(&self) -> Vec<Standing> {
        let games: Vec<LoggedGame> = self.games.iter().map(|game| game.1.clone()).collect();
        let byes: Vec<&str> = self.rounds.iter().filter_map(|round| round.0.bye.as_deref()).collect();
        self.rules.standings(&self.entrants, &games, &byes)
    }

    /// The tables of the latest round, each with its game once that has been played.
    pub fn tables(&self) -> Vec<(&Pair<String>, Option<&LoggedGame>)> {
        let Some((round, before)) = self.rounds.last() else { return Vec::new() };
        let since = || self.games[*before..].iter().map(|game| &game.1);
        round
            .tables
            .iter()
            .map(|table| (table, since().find(|game| is_between(&game.players, &table.attacker, &table.defender))))
            .collect()
    }

    /// Unless the design says, enough to find one winner, or for each to meet every other.
    pub fn rounds_to_play(&self) -> usize {
        let players = self.entrants.len().max(2);
        self.rules.rounds.unwrap_or(match self.rules.pairings {
            Some(Pairing::RoundRobin) => players.next_multiple_of(2) - 1,
            _ => players.next_power_of_two().ilog2() as usize,
        })
    }

    fn have_met(&self, one: &str, two: &str) -> bool {
        self.games.iter().any(|game| is_between(&game.1.players, one, two))
    }

    pub fn next_round(&self) -> Result<Round> {
        let number = self.rounds.len() + 1;
        let unplayed = self.tables().into_iter().filter(|(players, game)| {
            game.is_none()
                && Role::BOTH.iter().all(|&role| self.entrants.iter().any(|name| is_same(name, &players[role])))
        });
        if self.entrants.len() < 2 {
            refuse!("A round needs at least two players. Enter their names first.");
        } else if let count @ 1.. = unplayed.count() {
            refuse!(
                "Round {} still lacks {}. Write down every game, or withdraw whoever has left.",
                number - 1,
                spelt(count, "result")
            );
        } else if self.rules.rounds.is_some_and(|rounds| number > rounds) {
            refuse!("All the rounds have been played.");
        }
        let ranked = self.standings().into_iter().map(|row| row.player);
        let ranked: Vec<String> =
            ranked.filter(|player| self.entrants.iter().any(|name| is_same(name, player))).collect();
        let circle = pairings(&self.entrants.iter().collect::<Vec<_>>(), Turn(number as u32));
        let is_fresh = circle.iter().all(|table| !self.have_met(table.attacker, table.defender));
        let tables = match self.rules.pairings {
            Some(Pairing::RoundRobin) if is_fresh => {
                circle.into_iter().map(|table| Pair::each(|role| table[role].clone())).collect()
            }
            _ => self.by_rank(&ranked),
        };
        let is_seated = |name: &String| {
            tables.iter().any(|table: &Pair<String>| is_same(&table.attacker, name) || is_same(&table.defender, name))
        };
        Ok(Round { number, bye: ranked.iter().find(|name| !is_seated(name)).cloned(), tables })
    }

    /// Neighbours in the standings meet, with as few return matches as can be found. The bye goes to the lowest with fewest.
    fn by_rank(&self, ranked: &[String]) -> Vec<Pair<String>> {
        let met: Vec<Vec<bool>> =
            ranked.iter().map(|one| ranked.iter().map(|two| self.have_met(one, two)).collect()).collect();
        let byes_of = |&index: &usize| {
            self.rounds
                .iter()
                .filter(|round| round.0.bye.as_ref().is_some_and(|bye| is_same(bye, &ranked[index])))
                .count()
        };
        let fewest = (0..ranked.len()).map(|index| byes_of(&index)).min();
        let resters: Vec<Option<usize>> = match ranked.len() % 2 {
            0 => vec![None],
            _ => (0..ranked.len()).rev().filter(|index| Some(byes_of(index)) == fewest).map(Some).collect(),
        };
        let with_repeats = |repeats: usize| {
            let mut tries = if repeats == ranked.len() / 2 { u32::MAX } else { MOST_TRIES };
            resters.iter().find_map(|&rester| {
                let players: Vec<usize> = (0..ranked.len()).filter(|&index| Some(index) != rester).collect();
                matched(&players, &met, repeats, &mut tries)
            })
        };
        let pairs = (0..=ranked.len() / 2).find_map(with_repeats).unwrap_or_default();
        pairs.into_iter().rev().map(|(one, two)| Pair::new(ranked[one].clone(), ranked[two].clone())).collect()
    }
}

fn is_between(players: &Pair<String>, one: &str, two: &str) -> bool {
    Role::BOTH.into_iter().any(|role| is_same(&players[role], one) && is_same(&players[role.other()], two))
}

/// The last pair is first.
fn matched(players: &[usize], met: &[Vec<bool>], repeats: usize, tries: &mut u32) -> Option<Vec<(usize, usize)>> {
    let Some((&first, rest)) = players.split_first() else { return Some(Vec::new()) };
    rest.iter().find_map(|&second| {
        let repeats = repeats.checked_sub(met[first][second].into())?;
        *tries = tries.checked_sub(1)?;
        let others: Vec<usize> = rest.iter().copied().filter(|&other| other != second).collect();
        let mut pairs = matched(&others, met, repeats, tries)?;
        pairs.push((first, second));
        Some(pairs)
    })
}
