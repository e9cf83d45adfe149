//! `dispatch`, `orders` and `result`, and the side that a command looks as.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::json;

use super::args::PaperName;
use super::reply::{Reply, stepping, warn};
use crate::app::session::Session;
use crate::engine::campaign::Viewer;
use crate::engine::fault::Result;
use crate::storage::files::{self, Source};

#[derive(Subcommand)]
pub enum PostCommand {
    /// Write a side's private report and order form, to a .html or .pdf file
    Dispatch {
        file: PathBuf,
        side: String,
        #[arg(short, long, value_name = "X.html|X.pdf")]
        output: PathBuf,
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        paper: PaperName,
    },
    /// Take a side's orders from a message; all of them, or none
    Orders {
        file: PathBuf,
        side: String,
        #[arg(value_name = "TEXTFILE|-")]
        message: PathBuf,
        /// Only say what they mean
        #[arg(long)]
        preview: bool,
    },
    /// Take the lines that a battle's page made
    Result {
        file: PathBuf,
        #[arg(value_name = "TEXTFILE|-")]
        message: PathBuf,
        /// Only say what they mean
        #[arg(long)]
        preview: bool,
    },
}

/// A saved campaign, as the umpire or as one side knows it.
pub fn open_as(file: &Path, side: Option<&str>) -> Result<Session> {
    let mut session = Session::open(file)?;
    // A war can be read and played without them.
    match files::own_phrases(&files::home_folder()) {
        Ok(phrases) => session.phrases = phrases,
        Err(fault) => super::reply::warn(fault.to_string()),
    }
    let viewer = side.map(|side| session.view().side_called(side)).transpose()?;
    Ok(session.seen_by(viewer.map_or(Viewer::Umpire, Viewer::Side)))
}

pub fn standard_input(label: &str) -> Result<Source> {
    let mut bytes = Vec::new();
    let mut input = std::io::stdin().take(files::MOST_BYTES + 1);
    input.read_to_end(&mut bytes).map_err(|error| files::explain(Path::new("standard input"), &error))?;
    Source::of_bytes(label, &bytes)
}

pub(super) fn post(command: PostCommand) -> Result<Reply> {
    match command {
        PostCommand::Dispatch { file, side, output, paper } => {
            let session = Session::open(&file)?;
            session
                .write_dispatch(session.view().side_called(&side)?, &output, paper.into())?
                .into_iter()
                .for_each(warn);
            Ok(Reply::saved(&output))
        }
        PostCommand::Orders { file, side, message, preview } => take(&file, Some(&side), &message, preview),
        PostCommand::Result { file, message, preview } => take(&file, None, &message, preview),
    }
}

fn take(file: &Path, side: Option<&str>, message: &Path, is_preview: bool) -> Result<Reply> {
    let mut session = Session::open(file)?;
    let side = side.map(|side| session.view().side_called(side)).transpose()?;
    let message = if message == Path::new("-") { standard_input("the message")? } else { Source::open(message)? };
    let delivery = session.read_post(&message.text, side)?;
    delivery.passed_over.iter().for_each(warn);
    let mut lines = Vec::new();
    for (heading, meaning) in &delivery.meaning {
        lines.extend([heading.clone()].into_iter().chain(meaning.iter().map(|line| format!("  {line}"))));
    }
    let json = json!({ "orders": delivery.meaning.iter().flat_map(|letter| &letter.1).collect::<Vec<_>>(), "taken": !is_preview });
    if !is_preview {
        stepping(&mut session, |session| session.accept(delivery))?;
        session.confirm()?;
    }
    Ok(Reply::new(lines, json))
}
