//! `record` and `standings`.

use serde_json::json;

use super::args::RecordArgs;
use super::reply::{Reply, aligned, stepping};
use crate::app::clock::today;
use crate::app::session::Session;
use crate::engine::battle::BattleResult;
use crate::engine::campaign::{LoggedGame, Standing, WrittenDate};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::text::tidy;
use crate::present::prompts::parse_score;

pub(super) fn record(record: RecordArgs) -> Result<Reply> {
    let players = Pair::new(record.first, record.second);
    let score = parse_score(&record.score.unwrap_or_default())?;
    let named = |name: &String| match Role::BOTH
        .into_iter()
        .find(|&role| tidy(&players[role]).to_lowercase() == tidy(name).to_lowercase())
    {
        Some(Role::Attacker) => Ok(BattleResult::Attacker),
        Some(Role::Defender) => Ok(BattleResult::Defender),
        None => refuse!("\"{name}\" did not play in this game. Name {} or {}.", players.attacker, players.defender),
    };
    let result = record.winner.as_ref().map(named).transpose()?.or(record.draw.then_some(BattleResult::Draw));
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
