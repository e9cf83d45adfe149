//! A game of a log, in a sentence.

use crate::engine::campaign::LoggedGame;
use crate::engine::game::Role;

pub fn game_story(game: &LoggedGame) -> String {
    let player = |role: Role| match game.armies[role].as_str() {
        "" => game.players[role].clone(),
        army => format!("{} ({army})", game.players[role]),
    };
    let first = game.result.winner().unwrap_or(Role::Attacker);
    let verb = if game.result.winner().is_some() { "beat" } else { "drew with" };
    let score = game.score.map(|score| format!(" {}–{}", score[first], score[first.other()])).unwrap_or_default();
    let rules = if game.rules.is_empty() { String::new() } else { format!(" at {}", game.rules) };
    format!("{} {verb} {}{score}{rules}. {}", player(first), player(first.other()), game.notes).trim_end().to_owned()
}
