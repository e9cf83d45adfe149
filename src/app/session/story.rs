//! The story so far, for a player who has been away.

use serde::Serialize;

use super::Session;
use crate::engine::campaign::Turn;
use crate::engine::fault::Result;
use crate::engine::text::counted;

const TURNS_READ: u32 = 12;
const EVENTS_TOLD: usize = 4;

#[derive(Debug, Serialize)]
pub struct Story {
    /// Each with its date, the latest last.
    pub events: Vec<(String, String)>,
    /// Each side's name, and how it stands. In a log, the leading players.
    pub standing: Vec<(String, String)>,
    pub due: String,
}

impl Session {
    pub fn story(&self) -> Result<Story> {
        let view = &self.view;
        let mut days = self.diary(Turn(view.turn.0.saturating_sub(TURNS_READ)))?;
        days.retain(|day| !day.headline.is_empty());
        // Marches give way to battles, but the last day is always told.
        while days.len() > EVENTS_TOLD {
            days.remove(
                days[..days.len() - 1]
                    .iter()
                    .position(|day| day.paragraphs.iter().all(|paragraph| paragraph.battle.is_none()))
                    .unwrap_or(0),
            );
        }
        let leaders = self.standings_if_any()?.into_iter().take(3);
        let leaders = leaders
            .map(|row| (row.player, format!("{} from {}.", counted(row.points, "point"), counted(row.played, "game"))));
        let prompt = view.prompt();
        Ok(Story {
            events: days.into_iter().map(|day| (view.when(day.date), day.headline)).collect(),
            standing: view.sides().map(|side| (view[side].name.clone(), view.standing(side))).chain(leaders).collect(),
            due: match prompt.text.contains(&prompt.title) {
                true => prompt.text,
                false => {
                    format!("{}{} {}", prompt.title, if prompt.title.ends_with('?') { "" } else { "." }, prompt.text)
                }
            },
        })
    }
}
