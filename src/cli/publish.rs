//! `export` and `print diary`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use super::args::{PaperName, is_saved_campaign};
use super::army::{read_army, save_converted};
use super::progress::with_progress;
use super::reply::{Reply, seed_or_fresh, warn};
use crate::app::publish::{Edition, Pictures, Scope, TABLES};
use crate::app::session::Session;
use crate::engine::campaign::{BattleNumber, Turn};
use crate::engine::fault::Result;

#[derive(Clone, Copy, ValueEnum)]
enum EditionName {
    /// A folder with index.html and its pictures
    Html,
    /// A file with a folder of pictures beside it, or a folder
    Markdown,
    /// One table to a .csv file, or all of them to a folder
    Csv,
    Json,
    Pdf,
    /// A folder with numbered pictures, and post.html to paste
    Blog,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum PictureCount {
    /// Your photographs, the last map and the greatest battle
    #[default]
    Few,
    /// A map for every turn and every battle as well
    All,
}

#[derive(clap::Args)]
pub struct ScopeArgs {
    /// Only this turn
    #[arg(long, value_name = "N", conflicts_with = "battle")]
    turn: Option<u32>,
    /// Only this battle, with its rosters and blow by blow
    #[arg(long, value_name = "N")]
    battle: Option<u32>,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    file: PathBuf,
    #[arg(long, value_enum, ignore_case = true)]
    format: EditionName,
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    part: ScopeArgs,
    /// The table for a single .csv file
    #[arg(long, default_value = TABLES[0], value_parser = PossibleValuesParser::new(TABLES))]
    table: String,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    paper: PaperName,
    /// For a blog
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pictures: PictureCount,
}

pub(super) fn export(export: ExportArgs, side: Option<&str>) -> Result<Reply> {
    if matches!(export.format, EditionName::Csv) && !is_saved_campaign(&export.file) {
        let read = read_army(&export.file.to_string_lossy(), None, || (seed_or_fresh(None), 0))?;
        save_converted(&read, &export.file, &export.output)?;
        return Ok(Reply::saved(&export.output));
    }
    let edition = match export.format {
        EditionName::Html => Edition::Html,
        EditionName::Markdown => Edition::Markdown,
        EditionName::Csv => Edition::Csv(TABLES.into_iter().find(|name| *name == export.table).unwrap_or_default()),
        EditionName::Json => Edition::Json,
        EditionName::Pdf => Edition::Book(export.paper.into()),
        EditionName::Blog => Edition::Blog(match export.pictures {
            PictureCount::Few => Pictures::Few,
            PictureCount::All => Pictures::All,
        }),
    };
    publish(&super::post::open_as(&export.file, side)?, export.part, edition, &export.output)
}

pub(super) fn publish(session: &Session, part: ScopeArgs, edition: Edition, output: &Path) -> Result<Reply> {
    let scope =
        part.turn.map(|turn| Scope::Turn(Turn(turn))).or(part.battle.map(|battle| Scope::Battle(BattleNumber(battle))));

    with_progress(|progress| session.publish(scope.unwrap_or_default(), edition, output, progress))?
        .warning
        .into_iter()
        .for_each(warn);
    Ok(Reply::saved(output))
}
