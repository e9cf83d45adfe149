//! `terrain` and `print`.

use std::path::Path;

use serde_json::{Value, json};

use super::args::{self, Print, Size, Terrain};
use super::library::read_army;
use super::{Reply, aligned, seed_or_fresh, warn};
use crate::board::{Board, BoardId};
use crate::campaign::Turn;
use crate::dice::{Seed, parse_faces};
use crate::export::{Format, save_maps, save_pdf, save_picture};
use crate::fault::Result;
use crate::files::{self, Kind, Rules, Source, Template, is_database};
use crate::pages::{Paper, SheetSize, campaign_reference, map_picture, map_poster, quick_reference};
use crate::play::{Edition, Position, Session, army_roster, campaign_rosters};
use crate::terrain::Thrown;
use crate::text::counted;

impl From<args::Paper> for Paper {
    fn from(paper: args::Paper) -> Self {
        match paper {
            args::Paper::A4 => Paper::A4,
            args::Paper::Letter => Paper::Letter,
        }
    }
}

pub(super) fn terrain(args: Terrain) -> Result<Reply> {
    let table = files::terrain_table(&Source::find(Kind::Terrain, &args.table, None)?)?;
    let board = args.board.parse::<BoardId>()?.board();
    let maps = match &args.dice {
        Some(dice) => vec![table.typed(&board, args.town, &parse_faces(dice)?)?],
        None => {
            let first = seed_or_fresh(args.seed);
            (0..args.count.unwrap_or(1))
                .map(|index| table.seeded(&board, args.town, first.plus(index)))
                .collect::<Result<_>>()?
        }
    };
    maps.iter().filter_map(|map| map.warning.as_ref()).for_each(warn);
    let saved = args.output.map(|path| save_maps(&table, &maps, args.paper.into(), &path)).transpose()?;
    let lines = maps.iter().flat_map(|map| map_lines(&board, map));
    let lines = lines.chain(saved.into_iter().flatten().map(|path| format!("Saved {}", path.display())));
    Ok(Reply::new(lines, maps.iter().map(|map| map_json(&board, map)).collect()))
}

fn map_lines(board: &Board, map: &Thrown) -> Vec<String> {
    let dice: Vec<String> = map.dice.iter().map(ToString::to_string).collect();
    let heading =
        format!("{}{}", map.seed.map_or("Dice ".to_owned(), |seed| format!("Seed {seed}: dice ")), dice.join(" "));
    let areas: Vec<_> = board.field().collect();
    let rows = areas.chunk_by(|&one, &two| board.cell(one).row == board.cell(two).row);
    let rows = rows.map(|row| row.iter().map(|&area| map.ground.describe(area).replace("open ground", "·")).collect());
    [heading].into_iter().chain(aligned(&rows.collect::<Vec<_>>())).collect()
}

fn map_json(board: &Board, map: &Thrown) -> Value {
    let area = |area| {
        let cell = board.cell(area);
        json!({ "row": cell.row + 1, "column": cell.column + 1, "terrain": map.ground.terrain(area), "road": map.ground.roads.contains(&area) })
    };
    json!({ "seed": map.seed, "dice": map.dice, "areas": board.field().map(area).collect::<Vec<_>>() })
}

fn is_saved_campaign(path: &Path) -> bool {
    is_database(path) || path.extension().is_some_and(|ending| ending == "adjutant")
}

/// A saved campaign as it stands, or a design as it begins.
fn campaign(source: &str) -> Result<Position> {
    match is_saved_campaign(Path::new(source)) {
        true => Ok(Session::open(Path::new(source))?.position().clone()),
        false => Position::unplayed(Template::find(source)?, None, Seed(1)),
    }
}

fn is_campaign(source: &str) -> bool {
    let is_design = |found: Source| found.kind().is_ok_and(|kind| kind == Some(Kind::Campaigns));
    is_saved_campaign(Path::new(source)) || Source::find(Kind::Campaigns, source, None).is_ok_and(is_design)
}

pub(super) fn print(print: Print) -> Result<Reply> {
    let (document, to) = match print {
        Print::Roster { source, rules, to } => {
            let (rules, path) = (rules.as_deref().map(Rules::find).transpose()?, Path::new(&source));
            if is_saved_campaign(path) {
                let session = Session::open(path)?;
                let rules = rules.map_or_else(|| session.position().rules().clone(), |rules| rules.set);
                (campaign_rosters(session.position(), &rules, to.paper.into()), to)
            } else {
                let read = read_army(&source, rules.as_ref(), || (seed_or_fresh(None), 0))?;
                (army_roster(&read.army, &read.rules.set, to.paper.into()), to)
            }
        }
        Print::Diary { file, part, to } => {
            return super::publish::publish(&file, part, Edition::Book(to.paper.into()), &to.output);
        }
        Print::Map { source, turn, poster, to } => {
            let past = turn.map(|turn| Session::open(Path::new(&source))?.past(Turn(turn))).transpose()?;
            let (position, trails) = past.map_or_else(
                || Ok((campaign(&source)?, Vec::new())),
                |past| Ok::<_, crate::fault::Fault>((past.position, past.trails)),
            )?;
            let dateline = turn.map_or(position.dateline(), |turn| format!("The end of turn {turn}"));
            if Format::of(&to.output)? != Format::Pdf {
                save_picture(&map_picture(position.scene(), &trails)?, &to.output)?;
                let file = to.output.display().to_string();
                return Ok(Reply::new([format!("Saved {file}.")], json!({ "file": file, "pages": 1 })));
            }
            (map_poster(position.scene(), &trails, &dateline, poster, to.paper.into())?, to)
        }
        Print::Qrs { source, size, to } => {
            let size = match size {
                Size::Page => SheetSize::Page,
                Size::A5 => SheetSize::A5,
                Size::Card => SheetSize::Card,
            };
            match is_campaign(&source).then(|| campaign(&source)).transpose()? {
                Some(war) => (campaign_reference(war.design(), war.ledger(), war.rules(), size, to.paper.into()), to),
                None => (quick_reference(&Rules::find(&source)?.set, size, to.paper.into()), to),
            }
        }
    };
    save_pdf(&document, &to.output)?.into_iter().for_each(warn);
    let (file, pages) = (to.output.display().to_string(), document.pages.len());
    Ok(Reply::new([format!("Saved {file} ({}).", counted(pages, "page"))], json!({ "file": file, "pages": pages })))
}
