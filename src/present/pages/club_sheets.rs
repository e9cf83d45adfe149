//! A tournament's paper: the pairings and standings to pin up, and a score slip for each table.

use super::sheet::{EDGE, INK, MARGIN, body, bold, boxed, capitals};
use super::{Article, ArticlePart, Document, Paper, Table, book};
use crate::engine::board::{Rect, point};
use crate::engine::campaign::{Club, Standing};
use crate::engine::game::Role;
use crate::present::draw::{Drawing, Paint, Typeface};
use crate::present::prose::game_story;

const SLIPS_A_PAGE: usize = 5;

fn notice(kind: &str, name: &str, subtitle: String, pieces: Vec<ArticlePart>, paper: Paper) -> Document {
    let (pictures, misprints_in_pictures, credit) = Default::default();
    let document = book(
        &Article { title: name.to_owned(), subtitle, credit, pieces, pictures, misprints_in_pictures },
        kind,
        paper,
    );
    Document { title: format!("{name}: {}", kind.to_lowercase()), ..document }
}

pub fn pairings_sheet(name: &str, club: &Club, paper: Paper) -> Document {
    let tables = (1..).zip(club.tables()).map(|(number, (players, game)): (u32, _)| {
        vec![
            number.to_string(),
            players.attacker.clone(),
            players.defender.clone(),
            game.map_or("to play".to_owned(), game_story),
        ]
    });
    let mut pieces = vec![ArticlePart::Table(Table::new(&["Table", "Player", "Against", "Result"], tables))];
    pieces.extend(
        club.rounds
            .last()
            .and_then(|round| round.0.bye.as_ref())
            .map(|bye| ArticlePart::Text(format!("{bye} has the bye."))),
    );
    notice("Pairings", name, format!("Round {}", club.rounds.len()), pieces, paper)
}

pub fn standings_sheet(name: &str, club: &Club, paper: Paper) -> Document {
    let row = |(place, row): (u32, Standing)| {
        [place.to_string(), row.player.clone()]
            .into_iter()
            .chain(row.figures().map(|figure| figure.to_string()))
            .collect()
    };
    let heads: Vec<&str> = ["Place", "Player"].into_iter().chain(Standing::HEADS).collect();
    let [first, second] = club.rules.tie_breaks().map(|tie_break| tie_break.words());
    let pieces = vec![
        ArticlePart::Table(Table::new(&heads, (1..).zip(club.standings()).map(row))),
        ArticlePart::Text(format!("Ties go to the {first}, and then to the {second}.")),
    ];
    notice("Standings", name, format!("After {}", crate::engine::text::spelt(club.games.len(), "game")), pieces, paper)
}

pub fn score_slips(name: &str, club: &Club, paper: Paper) -> Document {
    let size = paper.size();
    let height = (size.y - 2.0 * MARGIN) / SLIPS_A_PAGE as f32;
    let mut pages: Vec<Drawing> = Vec::new();
    for (index, (players, _)) in club.tables().into_iter().enumerate() {
        pages.extend((index % SLIPS_A_PAGE == 0).then(|| Drawing::new(size.x, size.y)));
        let Some(page) = pages.last_mut() else { continue };
        let slip = Rect::new(MARGIN, MARGIN + (index % SLIPS_A_PAGE) as f32 * height, size.x - 2.0 * MARGIN, height);
        page.dashed(&[point(EDGE, slip.bottom()), point(size.x - EDGE, slip.bottom())], 4.0, 0.5, INK.muted);
        let heading = format!("Round {} · Table {}", club.rounds.len(), index + 1);
        page.text(slip.at(0.0, 0.2), heading, Typeface::Serif.style(19.0, INK.ink));
        page.fitted_text(slip.at(1.0, 0.2), name, body().flush_right(), slip.width / 2.0);
        let columns = [(0.48, 0.07, "WON"), (0.58, 0.14, "SCORE"), (0.75, 0.25, "SIGNED")];
        columns.iter().for_each(|&(left, _, head)| page.text(slip.at(left, 0.35), head, capitals()));
        for (role, top) in Role::BOTH.into_iter().zip([0.39, 0.64]) {
            let cell = |left: f32, width: f32| {
                Rect::new(slip.at(left, top).x, slip.at(left, top).y, slip.width * width, height * 0.21)
            };
            boxed(page, cell(0.0, 0.46), &players[role], bold().sized(13.0));
            columns.iter().for_each(|&(left, width, _)| page.rect(cell(left, width), Paint::line(0.7, INK.ink)));
        }
    }
    Document::new(format!("{name}: score slips"), pages)
}
