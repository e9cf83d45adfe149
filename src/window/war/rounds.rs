//! A tournament's entrants and tables, beside its standings.

use egui::Ui;

use crate::app::session::{ClubChange, UmpireChange};
use crate::engine::campaign::{Amendment, Club, Pairing, Scoring};
use crate::engine::game::Pair;
use crate::present::prose::game_story;
use crate::window::intent::{Intents, PlayIntent};
use crate::window::theme::HEADING;
use crate::window::widgets::{self, bold, muted, serif};

#[derive(Default)]
pub struct RoundsPanel {
    entering: String,
    /// A player, and the name that he should have had.
    misspelt: Option<(String, String)>,
}

fn change(change: ClubChange) -> PlayIntent {
    PlayIntent::Club(Box::new(change))
}

impl RoundsPanel {
    /// Returns the players of a table whose result is to be written down.
    pub fn show(&mut self, ui: &mut Ui, club: &Club, intents: &mut Intents) -> Option<Pair<String>> {
        let mut picked = None;
        let played = club.rounds.len();
        let title = if played == 0 {
            "Entrants".to_owned()
        } else {
            format!("Round {played} of {}", club.rounds_to_play().max(played))
        };
        ui.label(serif(title, HEADING));
        for (number, (players, game)) in (1..).zip(club.tables()) {
            ui.horizontal_wrapped(|ui| {
                ui.label(bold(format!("Table {number}")));
                match game {
                    Some(game) => drop(ui.label(game_story(game))),
                    None if widgets::link(ui, &format!("{} against {}", players.attacker, players.defender))
                        .clicked() =>
                    {
                        picked = Some(players.clone())
                    }
                    None => {}
                }
            });
        }
        if let Some(bye) = club.rounds.last().and_then(|round| round.0.bye.as_ref()) {
            muted(ui, format!("{bye} has the bye."));
        }
        if played == 0 {
            terms(ui, club, intents);
        }
        ui.horizontal_wrapped(|ui| {
            let field =
                widgets::text_field(ui, "Names to enter", "Names, with commas between", &mut self.entering, 260.0);
            intents.when(
                ui.button("Enter").clicked() || widgets::entered(&field),
                change(ClubChange::Enter(self.entering.clone())),
            );
            let names: Vec<_> = club.entrants.iter().map(|name| (name.clone(), name.clone())).collect();
            if !names.is_empty()
                && let Some(name) = widgets::pick(ui, "Withdraw…", "a player", &names)
            {
                intents.push(change(ClubChange::Withdraw(name)));
            }
            if club.entrants.len() > 1 {
                intents.when(ui.button(format!("Pair round {}", played + 1)).clicked(), change(ClubChange::Pair));
            }
        });
        ui.add_space(widgets::GAP);
        picked
    }

    pub fn spelling(&mut self, ui: &mut Ui, players: &[String], intents: &mut Intents) {
        let names: Vec<_> = players.iter().map(|name| (name.clone(), name.clone())).collect();
        ui.horizontal_wrapped(|ui| {
            if let Some(name) = widgets::pick(ui, "Put a name right…", "a player", &names) {
                self.misspelt = Some((name.clone(), name));
            }
            if let Some((from, into)) = &mut self.misspelt {
                widgets::text_field(ui, "The right name", "", into, 180.0);
                intents.when(
                    ui.button("Change it in every game").clicked(),
                    change(ClubChange::Merge { from: from.clone(), into: into.clone() }),
                );
            }
        });
    }
}

/// They can be changed until the first round is paired.
fn terms(ui: &mut Ui, club: &Club, intents: &mut Intents) {
    let mut set = |key: &str, value: &str| {
        let amendment = Amendment::Set { key: format!("log.{key}"), value: format!("\"{value}\"") };
        intents.push(PlayIntent::Umpire(Box::new(UmpireChange::from(amendment))));
    };
    let mut pairing = if club.rules.pairings == Some(Pairing::RoundRobin) { "round-robin" } else { "swiss" };
    if widgets::choice(
        ui,
        "Pairings",
        &mut pairing,
        &[("swiss", "Swiss: leaders meet"), ("round-robin", "All play all")],
    ) {
        set("pairings", pairing);
    }
    let mut scoring = match club.rules.scoring {
        Scoring::Split => "split",
        Scoring::ThreeOneNil => "3-1-0",
        Scoring::TwoOneNil => "2-1-0",
    };
    if widgets::choice(
        ui,
        "Scoring",
        &mut scoring,
        &[("3-1-0", "3 for a win"), ("2-1-0", "2 for a win"), ("split", "Scores, such as 20–12")],
    ) {
        set("scoring", scoring);
    }
}
