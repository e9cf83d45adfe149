//! A battle log's table of standings, its games, and the form for writing one down.

use egui::{Grid, Ui};

use super::{StepCache, next_card, own_rules, tallies};
use crate::app::clock::today;
use crate::app::session::ClubChange;
use crate::app::session::Session;
use crate::engine::battle::BattleResult;
use crate::engine::campaign::Turn;
use crate::engine::campaign::{Due, LoggedGame, Standing, WrittenDate};
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role};
use crate::engine::text::counted;
use crate::present::draw::Typeface;
use crate::present::prompts::parse_score;
use crate::present::prose::game_story;
use crate::window::intent::{Intents, PlayIntent};
use crate::window::theme::{BODY, HEADING, SUBHEADING, palette};
use crate::window::widgets::{self, bold, choice, eyebrow, muted, primary, serif, text_field};

/// The diary has the rest.
const RECENT_GAMES: usize = 50;

#[derive(Default)]
pub struct GameForm {
    players: Pair<String>,
    armies: Pair<String>,
    score: String,
    result: Option<BattleResult>,
    date: String,
    rules: String,
    notes: String,
    /// The game that is being put right.
    correcting: Option<Turn>,
    rounds: super::rounds::RoundsPanel,
}

impl GameForm {
    /// The date and the rules stay, since a day's games share them.
    pub fn clear(&mut self) {
        *self =
            Self { date: std::mem::take(&mut self.date), rules: std::mem::take(&mut self.rules), ..Self::default() };
    }

    fn game(&self) -> Result<LoggedGame> {
        let score = parse_score(&self.score)?;
        Ok(LoggedGame {
            date: if self.date.trim().is_empty() { today() } else { WrittenDate::try_from(self.date.clone())?.0 },
            players: self.players.clone(),
            armies: self.armies.clone(),
            rules: self.rules.clone(),
            result: LoggedGame::result_of(self.result, score)?,
            notes: self.notes.clone(),
            score,
        })
    }

    fn show(&mut self, ui: &mut Ui, table: &[Standing], intents: &mut Intents) {
        eyebrow(ui, "What happens next");
        ui.label(serif(if self.correcting.is_some() { "Correct a game" } else { "Write down a game" }, HEADING));
        let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for (role, name) in Role::BOTH.into_iter().zip(["First player", "Second player"]) {
            let known = |ui: &mut Ui| {
                ui.add_enabled_ui(!table.is_empty(), |ui| {
                    ui.menu_button("Pick…", |ui| {
                        widgets::scrolling(ui, name, |ui| {
                            table.iter().for_each(|row| {
                                _ = ui.selectable_value(&mut self.players[role], row.player.clone(), &row.player)
                            })
                        })
                    })
                });
            };
            widgets::split(ui, known, |ui| drop(ui.label(bold(name))));
            ui.horizontal(|ui| {
                text_field(ui, &format!("{name}’s name"), "Name", &mut self.players[role], half);
                text_field(ui, &format!("{name}’s army"), "Army", &mut self.armies[role], half);
            });
        }
        ui.label(bold("Score and date"));
        ui.horizontal(|ui| {
            text_field(ui, "Score", "Such as 20-12", &mut self.score, half);
            text_field(ui, "Date", &today().to_string(), &mut self.date, half);
        });
        ui.label(bold("Winner"));
        let results = [
            (None, "By score"),
            (Some(BattleResult::Attacker), "First"),
            (Some(BattleResult::Defender), "Second"),
            (Some(BattleResult::Draw), "Draw"),
        ];
        choice(ui, "Winner", &mut self.result, &results);
        text_field(ui, "Rules", "Rules", &mut self.rules, ui.available_width());
        widgets::text_box(ui, "Notes", "Notes", &mut self.notes, 3);
        if primary(ui, if self.correcting.is_some() { "Correct it" } else { "Add the game" }).clicked() {
            let intent = |game| match self.correcting {
                Some(number) => PlayIntent::Club(Box::new(ClubChange::Correct(number, game))),
                None => PlayIntent::LogGame(game),
            };
            intents.attempt(self.game().map(|game| intent(Box::new(game)).into()));
        }
        if self.correcting.is_some() && widgets::link(ui, "Leave it as it is").clicked() {
            self.clear();
        }
    }

    fn correct(&mut self, number: Turn, game: &LoggedGame) {
        let is_by_score = LoggedGame::result_of(None, game.score) == Ok(game.result);
        *self = Self {
            players: game.players.clone(),
            armies: game.armies.clone(),
            score: game.score.map(|score| format!("{}-{}", score.attacker, score.defender)).unwrap_or_default(),
            result: Some(game.result).filter(|_| !is_by_score),
            date: WrittenDate(game.date).to_string(),
            rules: game.rules.clone(),
            notes: game.notes.clone(),
            correcting: Some(number),
            rounds: Default::default(),
        };
    }
}

pub fn show(ui: &mut Ui, session: &Session, cache: &mut StepCache, form: &mut GameForm, intents: &mut Intents) {
    let view = session.view();
    let is_asked = matches!(view.due(), Due::Rule { .. } | Due::Over { .. });
    if is_asked {
        widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| next_card::show(ui, view, cache, intents));
    }
    let club = match cache.club.get_or_init(|| session.club()) {
        Ok(club) => club,
        Err(fault) => return widgets::empty(ui, "The games cannot be read", &fault.to_string()),
    };
    let (games, table) = (&club.games, club.standings());
    if !is_asked {
        widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
            widgets::scrolling_card(ui, Some(palette(ui).accent), "game", |ui| {
                form.show(ui, &table, intents);
                own_rules::uses(ui, view, &cache.prompt, intents);
            })
        });
    }
    tallies::strip(ui, view, intents);
    if games.is_empty() && club.rules.pairings.is_none() {
        return widgets::empty(ui, "No games yet", "Write one down, and the standings will follow.");
    }
    widgets::tall_card(ui, None, |ui| {
        widgets::scrolling(ui, "standings", |ui| {
            if club.rules.pairings.is_some()
                && let Some(players) = form.rounds.show(ui, club, intents)
            {
                form.clear();
                form.players = players;
            }
            if table.is_empty() {
                return;
            }
            ui.label(serif("Standings", HEADING));
            standings(ui, &table);
            form.rounds.spelling(ui, &table.iter().map(|row| row.player.clone()).collect::<Vec<_>>(), intents);
            ui.add_space(widgets::GAP);
            if !games.is_empty() {
                ui.label(serif(counted(games.len(), "game"), HEADING));
            }
            for (number, game) in games.iter().rev().take(RECENT_GAMES) {
                ui.separator();
                ui.horizontal(|ui| {
                    muted(ui, view.when(game.date));
                    if let Some(number) = *number
                        && widgets::small_link(ui, "Correct", &format!("game {number}")).clicked()
                    {
                        form.correct(number, game);
                    }
                });
                ui.label(game_story(game));
            }
        })
    });
}

fn standings(ui: &mut Ui, table: &[Standing]) {
    // Where room is short, a column of figures is no wider than its head.
    let figure: f32 = if ui.available_width() > 800.0 { 70.0 } else { 36.0 };
    let style = Typeface::Sans.style(BODY, palette(ui).muted);
    let figures: f32 =
        ["Place"].into_iter().chain(Standing::HEADS).map(|head| style.width(head).max(figure) + 9.0).sum();
    let name_width = (ui.available_width() - figures).max(60.0);
    Grid::new("table").striped(true).min_col_width(figure).min_row_height(30.0).spacing([8.0, 2.0]).show(ui, |ui| {
        ["Place", "Player"].into_iter().chain(Standing::HEADS).for_each(|head| drop(muted(ui, head)));
        ui.end_row();
        for (index, row) in table.iter().enumerate() {
            ui.label(bold((index + 1).to_string()));
            ui.scope(|ui| {
                ui.set_width(name_width - 8.0);
                widgets::line(ui, serif(&row.player, SUBHEADING));
            });
            for (head, figure) in Standing::HEADS.into_iter().zip(row.figures()) {
                ui.label(if head == "Points" { bold(figure.to_string()) } else { figure.to_string().into() });
            }
            ui.end_row();
        }
    });
}
