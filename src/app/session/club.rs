//! A log's players, rounds and corrections, each as one step.

use super::Session;
use crate::engine::campaign::{Club, ClubNews, LoggedGame, Turn, checked_name};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::{advice, tidy};

const MOST_ENTRANTS: usize = 256;

pub enum ClubChange {
    /// Names with commas or new lines between.
    Enter(String),
    Withdraw(String),
    Pair,
    Correct(Turn, Box<LoggedGame>),
    Merge {
        from: String,
        into: String,
    },
}

impl Session {
    pub fn club(&self) -> Result<Club> {
        match self.view.design().log() {
            Some(rules) => Ok(Club::of(rules, &self.entries()?)),
            None => refuse!("{} has no standings. They are kept in a battle log.", self.view.design().name),
        }
    }

    pub fn change_club(&mut self, change: ClubChange) -> Result<()> {
        let club = self.club()?;
        let is_same = |one: &str, two: &str| tidy(one).to_lowercase() == tidy(two).to_lowercase();
        let among = |name: &str, all: Vec<String>| match all.iter().find(|own| is_same(own, name)) {
            Some(own) => Ok(own.clone()),
            None => refuse!("\"{name}\" is not a player here. {}", advice(name, all.iter().map(String::as_str))),
        };
        let news = match change {
            ClubChange::Enter(typed) => {
                let typed = typed.split([',', '\n']).filter(|name| !name.trim().is_empty());
                let names = typed.take(MOST_ENTRANTS + 1).map(checked_name).collect::<Result<Vec<_>>>()?;
                let is_repeated = |&(index, name): &(usize, &String)| {
                    club.entrants.iter().chain(&names[..index]).any(|other| is_same(other, name))
                };
                if names.is_empty() {
                    refuse!("Type at least one name, with commas between.");
                } else if names.len() + club.entrants.len() > MOST_ENTRANTS {
                    refuse!("A tournament has at most {MOST_ENTRANTS} players.");
                } else if let Some((_, name)) = names.iter().enumerate().find(is_repeated) {
                    refuse!("{name} has entered already. Add an initial, if there are two.");
                }
                ClubNews::Entered(names)
            }
            ClubChange::Withdraw(name) => ClubNews::Withdrew(among(&name, club.entrants)?),
            ClubChange::Pair => ClubNews::Paired(club.next_round()?),
            ClubChange::Correct(game, _) if club.games.iter().all(|own| own.0 != Some(game)) => {
                refuse!("There is no game {game} to correct. The diary gives each game's number.")
            }
            ClubChange::Correct(game, corrected) => {
                ClubNews::Amended { game, corrected: Box::new(corrected.tidied()?) }
            }
            ClubChange::Merge { from, into } => {
                let from = among(&from, club.standings().into_iter().map(|row| row.player).collect())?;
                let into = checked_name(&into)?;
                let is_between = |game: &LoggedGame| {
                    [(&from, &into), (&into, &from)]
                        .iter()
                        .any(|(one, two)| is_same(&game.players.attacker, one) && is_same(&game.players.defender, two))
                };
                if from == into {
                    refuse!("That is the same name. Type the right spelling.");
                } else if club.games.iter().any(|game| is_between(&game.1)) {
                    refuse!("{from} and {into} have played each other, so they cannot be one player.");
                }
                ClubNews::Merged { from, into }
            }
        };
        self.step(|step, _| {
            step.clerk().log_news(news);
            Ok(())
        })
    }
}
