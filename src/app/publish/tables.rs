//! The record as tables.

use crate::app::session::Session;
use crate::engine::campaign::{Entry, Event, Turn, WrittenDate};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::text::advice;
use crate::present::pages::Table;

pub const TABLES: [&str; 6] = ["battles", "units", "moves", "strengths", "diary", "games"];

macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}

fn battle(entry: &Entry) -> Option<Vec<String>> {
    let (report, engagement) = entry.report().map(|report| (report, &report.engagement))?;
    let sides = Role::BOTH.map(|side| {
        cells![
            engagement.forces[side].banner.name,
            engagement.forces[side].name,
            engagement.forces[side].strength(),
            report.lost(side)
        ]
    });
    Some(
        [
            cells![
                report.number.0,
                entry.turn,
                WrittenDate(entry.date),
                engagement.name,
                engagement.place,
                report.outcome.verdict.result.id()
            ],
            sides.concat(),
        ]
        .concat(),
    )
}

fn movement(entry: &Entry) -> Option<Vec<String>> {
    let (kind, formation, from, to) = match &entry.event {
        Event::Marched { formation, from, to } => ("march", formation, from, to),
        Event::Attacked { formation, from, to } => ("attack", formation, from, to),
        Event::Retreated { formation, from, to } => ("retreat", formation, from, to),
        Event::Sailed { formation, from, to } => ("voyage", formation, from, to),
        _ => return None,
    };
    Some(cells![entry.turn, WrittenDate(entry.date), kind, formation, from, to])
}

impl Session {
    pub(super) fn table(&self, name: &str) -> Result<Table> {
        let view = self.view();
        Ok(match name {
            "battles" => Table::new(
                &[
                    "number",
                    "turn",
                    "date",
                    "name",
                    "place",
                    "result",
                    "attacker_side",
                    "attacker",
                    "attacker_strength",
                    "attacker_lost",
                    "defender_side",
                    "defender",
                    "defender_strength",
                    "defender_lost",
                ],
                self.battles(Turn(0))?.iter().filter_map(battle),
            ),
            "units" => Table::new(
                &[
                    "id",
                    "side",
                    "formation",
                    "name",
                    "type",
                    "quality",
                    "strength",
                    "full_strength",
                    "battles",
                    "lost",
                    "honours",
                    "fate",
                ],
                self.services()?.into_iter().map(|one| {
                    let unit = &one.unit;
                    cells![
                        one.id.0,
                        view[one.side].name,
                        one.formation,
                        unit.name,
                        unit.kind,
                        unit.quality,
                        unit.strength,
                        unit.full,
                        one.battles.len(),
                        one.lost,
                        one.honours.join("; "),
                        one.fate
                    ]
                }),
            ),
            "moves" => Table::new(
                &["turn", "date", "kind", "formation", "from", "to"],
                self.entries()?.iter().filter_map(movement),
            ),
            "strengths" => Table::new(
                &["turn", "date", "side", "strength"],
                self.timeline()?.iter().flat_map(|at| {
                    view.sides()
                        .zip(&at.strengths)
                        .map(move |(side, strength)| cells![at.turn, WrittenDate(at.date), view[side].name, strength])
                }),
            ),
            "diary" => Table::new(
                &["turn", "date", "text"],
                self.diary(Turn(0))?.iter().flat_map(|day| {
                    day.paragraphs.iter().map(|paragraph| cells![day.turn, WrittenDate(day.date), paragraph.text()])
                }),
            ),
            "games" => Table::new(
                &[
                    "date",
                    "first",
                    "first_army",
                    "first_score",
                    "second",
                    "second_army",
                    "second_score",
                    "winner",
                    "rules",
                    "notes",
                ],
                self.games()?.into_iter().filter(|_| self.view().design().is_book()).map(|game| {
                    let players = Role::BOTH.map(|side| {
                        cells![
                            game.players[side],
                            game.armies[side],
                            game.score.map(|score| score[side].to_string()).unwrap_or_default()
                        ]
                    });
                    [
                        cells![WrittenDate(game.date)],
                        players.concat(),
                        cells![game.result.winner().map_or("", |side| &game.players[side]), game.rules, game.notes],
                    ]
                    .concat()
                }),
            ),
            _ => refuse!("\"{name}\" is not a table. {}", advice(name, TABLES)),
        })
    }
}
