//! `record` and `standings`.

use serde_json::json;

use super::args::RecordArgs;
use super::reply::{Reply, aligned, stepping};
use crate::app::clock::today;
use crate::app::session::ClubChange;
use crate::app::session::Session;
use crate::engine::battle::BattleResult;
use crate::engine::campaign::Turn;
use crate::engine::campaign::{LoggedGame, Standing, WrittenDate};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::text::tidy;
use crate::present::prompts::parse_score;

pub(super) fn record(record: RecordArgs) -> Result<Reply> {
    let players = Pair::new(record.first, record.second);
    let score = parse_score(&record.score.unwrap_or_default())?;
    let result = named_result(&players, record.winner.as_deref(), record.draw)?;
    let mut armies = record.armies.into_iter();
    let game = LoggedGame {
        date: record.date.map(WrittenDate::try_from).transpose()?.map_or_else(today, |date| date.0),
        armies: Pair::new(armies.next().unwrap_or_default(), armies.next().unwrap_or_default()),
        result: LoggedGame::result_of(result, score)?,
        rules: record.rules,
        notes: record.notes,
        players,
        score,
    };
    let mut session = Session::open(&record.file)?;
    stepping(&mut session, |session| session.log_game(game))?;
    standings(&session)
}

pub(super) fn standings(session: &Session) -> Result<Reply> {
    let table = session.standings()?;
    let row = |row: &Standing| {
        [row.player.clone()].into_iter().chain(row.figures().map(|figure| figure.to_string())).collect()
    };
    let heads = ["Player"].into_iter().chain(Standing::HEADS).map(str::to_owned).collect();
    let lines = match table.is_empty() {
        true => vec!["No games yet. `record` writes one down.".to_owned()],
        false => aligned(&[heads].into_iter().chain(table.iter().map(row)).collect::<Vec<_>>()),
    };
    Ok(Reply::new(lines, json!(table)))
}

#[derive(clap::Subcommand)]
pub enum ClubCommand {
    /// Add players
    Enter {
        #[arg(required = true, value_name = "PLAYER")]
        players: Vec<String>,
    },
    /// Leave a player out of later rounds
    Withdraw { player: String },
    /// Pair the next round
    Pair,
    /// Put all the games of a misspelt name down to the right one
    Merge { misspelt: String, player: String },
    /// Change a game's score or its players; `diary --numbered` gives its turn
    Correct {
        game: u32,
        /// The first player's and the second's, such as 20-12
        #[arg(long)]
        score: Option<String>,
        #[arg(long, value_name = "PLAYER", conflicts_with = "draw")]
        winner: Option<String>,
        #[arg(long)]
        draw: bool,
        #[arg(long, value_name = "PLAYER", num_args = 2)]
        players: Vec<String>,
    },
}

pub(super) fn club(file: &std::path::Path, command: ClubCommand) -> Result<Reply> {
    let mut session = Session::open(file)?;
    let change = match command {
        ClubCommand::Enter { players } => ClubChange::Enter(players.join("\n")),
        ClubCommand::Withdraw { player } => ClubChange::Withdraw(player),
        ClubCommand::Pair => ClubChange::Pair,
        ClubCommand::Merge { misspelt, player } => ClubChange::Merge { from: misspelt, into: player },
        ClubCommand::Correct { game, score, winner, draw, players } => {
            let Some((_, mut old)) = session.club()?.games.into_iter().find(|own| own.0 == Some(Turn(game))) else {
                refuse!("There is no game {game} to correct. `diary --numbered` gives each game's turn.")
            };
            if let [first, second] = &players[..] {
                old.players = Pair::new(first.clone(), second.clone());
            }
            let result = named_result(&old.players, winner.as_deref(), draw)?;
            old.score = score.as_deref().map_or(Ok(old.score), parse_score)?;
            old.result = LoggedGame::result_of(result.or(score.is_none().then_some(old.result)), old.score)?;
            ClubChange::Correct(Turn(game), Box::new(old))
        }
    };
    let is_pairing = matches!(change, ClubChange::Pair);
    stepping(&mut session, |session| session.change_club(change))?;
    let Some((round, _)) = session.club()?.rounds.pop().filter(|_| is_pairing) else { return standings(&session) };
    let tables: Vec<[&String; 2]> = round.tables.iter().map(|table| [&table.attacker, &table.defender]).collect();
    let lines = (1..)
        .zip(&tables)
        .map(|(number, [first, second]): (u32, _)| format!("Table {number}: {first} against {second}"));
    let lines = lines.chain(round.bye.iter().map(|bye| format!("Bye: {bye}")));
    Ok(Reply::new(lines, json!({ "round": round.number, "tables": tables, "bye": round.bye })))
}

fn named_result(players: &Pair<String>, winner: Option<&str>, is_drawn: bool) -> Result<Option<BattleResult>> {
    let Some(name) = winner else { return Ok(is_drawn.then_some(BattleResult::Draw)) };
    match Role::BOTH.into_iter().find(|&role| tidy(&players[role]).to_lowercase() == tidy(name).to_lowercase()) {
        Some(Role::Attacker) => Ok(Some(BattleResult::Attacker)),
        Some(Role::Defender) => Ok(Some(BattleResult::Defender)),
        None => refuse!("\"{name}\" did not play in this game. Name {} or {}.", players.attacker, players.defender),
    }
}
