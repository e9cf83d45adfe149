//! What a side learnt in the fog, and the business of a club.

use super::sentences::DiaryTeller;
use crate::engine::campaign::{ClubNews, Intelligence};
use crate::engine::text::joined;
use crate::present::prose::game_story;

impl DiaryTeller<'_> {
    pub(super) fn intelligence(&mut self, side: &str, news: &Intelligence) -> String {
        let wordings = match news {
            Intelligence::Sighted { formation, at, size } => {
                let (at, size) = (self.spot(at), size.words());
                vec![
                    format!("{side} had word of {formation}, with {size}, at {at}."),
                    format!("Patrols told {side} of {size} at {at}: {formation}."),
                    format!("{side} placed {formation} at {at}, with {size}."),
                ]
            }
            Intelligence::Scouted { at } => vec![format!("{side} sent scouts to {at}.")],
            Intelligence::Feint { formation, at } => {
                vec![format!("False camp fires were lit at {at}, to pass for {formation}.")]
            }
            Intelligence::Unmasked { at } => {
                vec![format!("{side} learnt that the force at {at} was known for a sham.")]
            }
            Intelligence::Rumour { battle, winner: Some(winner) } => {
                vec![format!("{side} heard that {winner} had won the {battle}.")]
            }
            Intelligence::Rumour { battle, winner: None } => {
                vec![format!("{side} heard that the {battle} had settled nothing.")]
            }
        };
        self.one_of(&wordings)
    }

    pub(super) fn club_news(&self, news: &ClubNews) -> String {
        match news {
            ClubNews::Entered(names) => format!("{} entered.", joined(names, "and")),
            ClubNews::Withdrew(name) => format!("{name} withdrew."),
            ClubNews::Paired(round) => {
                let tables: Vec<String> =
                    round.tables.iter().map(|table| format!("{} with {}", table.attacker, table.defender)).collect();
                let bye = round.bye.as_ref().map(|name| format!(" {name} had the bye.")).unwrap_or_default();
                format!("Round {} paired {}.{bye}", round.number, joined(&tables, "and"))
            }
            ClubNews::Amended { corrected, .. } => format!("A game was corrected: {}", game_story(corrected)),
            ClubNews::Merged { from, into } => format!("The games of “{from}” were put down to {into}."),
        }
    }
}
