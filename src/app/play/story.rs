//! The story so far, for a player who has been away.

use serde::Serialize;

use super::Session;
use crate::engine::campaign::{FormationKind, SideId, Turn};
use crate::engine::fault::Result;
use crate::engine::text::{counted, joined};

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
        let (position, ledger) = (&self.position, self.position.ledger());
        let mut days = self.diary(Turn(ledger.turn.0.saturating_sub(TURNS_READ)))?;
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
        let leaders = self.standings().unwrap_or_default().into_iter().take(3);
        let leaders = leaders
            .map(|row| (row.player, format!("{} from {}.", counted(row.points, "point"), counted(row.played, "game"))));
        let prompt = position.prompt();
        Ok(Story {
            events: days.into_iter().map(|day| (position.when(day.date), day.headline)).collect(),
            standing: ledger
                .sides()
                .map(|side| (ledger[side].name.clone(), position.standing(side)))
                .chain(leaders)
                .collect(),
            due: match prompt.text.contains(&prompt.title) {
                true => prompt.text,
                false => {
                    format!("{}{} {}", prompt.title, if prompt.title.ends_with('?') { "" } else { "." }, prompt.text)
                }
            },
        })
    }
}

impl super::Position {
    /// `64 SP · holds 5 towns · pool 10`.
    pub fn resources(&self, side: SideId) -> String {
        let towns = self.campaign().war().map(|war| format!("holds {}", counted(war.towns(side), "town")));
        let facts = [
            Some(format!("{} SP", self.ledger().strength_of(side))),
            towns,
            self.ledger().pool(side).map(|pool| format!("pool {pool}")),
        ];
        facts.into_iter().flatten().filter(|_| self.design().has_battles()).collect::<Vec<_>>().join(" · ")
    }

    pub(super) fn standing(&self, side: SideId) -> String {
        let own =
            self.ledger().formations().filter(|(_, one)| one.side == side && one.is_active() && !one.is_garrison());
        let each = own.map(|(_, one)| match one.kind {
            FormationKind::Army => {
                format!("{} {} ({} of {})", one.name, self.whereabouts(one), one.strength(), one.full_strength())
            }
            _ => format!("{} {}", one.name, self.whereabouts(one)),
        });
        let parts = [self.resources(side), joined(&each.collect::<Vec<_>>(), "and")];
        parts.into_iter().filter(|part| !part.is_empty()).map(|part| part + ".").collect::<Vec<_>>().join(" ")
    }
}
