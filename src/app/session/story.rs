//! The story so far, for a player who has been away.

use serde::Serialize;

use super::Session;
use crate::engine::campaign::{Turn, Viewer};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::text::counted;
use crate::engine::view::View;
use crate::present::prompts::Prompt;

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

/// What the start screen shows of a saved war.
pub struct Glance {
    pub name: String,
    pub dateline: String,
    pub due: String,
    pub lately: Option<String>,
    pub map: Option<(View, Seed)>,
}

impl Session {
    pub fn story(&self) -> Result<Story> {
        let view = &self.view;
        let mut days = self.chronicle(Turn(view.turn.0.saturating_sub(TURNS_READ)))?;
        days.retain(|day| !day.headline.is_empty());
        // Marches give way to battles, but the last day is always told.
        while days.len() > EVENTS_TOLD {
            days.remove(days[..days.len() - 1].iter().position(|day| !day.has_battles()).unwrap_or(0));
        }
        let leaders = self.standings_if_any()?.into_iter().take(3);
        let leaders = leaders
            .map(|row| (row.player, format!("{} from {}.", counted(row.points, "point"), counted(row.played, "game"))));
        Ok(Story {
            events: days.into_iter().map(|day| (view.when(day.date), day.headline)).collect(),
            standing: view.sides().map(|side| (view[side].name.clone(), view.standing(side))).chain(leaders).collect(),
            due: what_is_due(view),
        })
    }

    /// As the player whose turn it is would find it. Where several share a war with secrets, none of them is shown it.
    pub fn glance(self) -> Result<Glance> {
        let viewer = self.next_to_look();
        let session = self.seen_by(viewer);
        let view = &session.view;
        let (name, dateline) = (view.design().name.clone(), view.dateline());
        if viewer != Viewer::Umpire && !view.plays_alone(viewer) {
            let due = "Its players have secrets. Open it to see what is due.".to_owned();
            return Ok(Glance { name, dateline, due, lately: None, map: None });
        }
        let mut days = session.chronicle(Turn(view.turn.0.saturating_sub(1)))?;
        days.retain(|day| !day.headline.is_empty());
        let lately = days.iter().rfind(|day| day.has_battles()).or(days.last()).map(|day| day.headline.clone());
        Ok(Glance { name, dateline, due: what_is_due(view), lately, map: Some((view.clone(), session.seed())) })
    }
}

fn what_is_due(view: &View) -> String {
    let Prompt { title, text, .. } = view.prompt();
    if text.contains(&title) { text } else { format!("{title}{} {text}", if title.ends_with('?') { "" } else { "." }) }
}
