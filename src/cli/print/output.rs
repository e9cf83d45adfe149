//! Where a sheet goes, and on what paper.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;

use crate::cli::args;
use crate::cli::reply::{Reply, warn};
use crate::engine::fault::Result;
use crate::engine::text::counted;
use crate::present::pages::Document;
use crate::storage::output::save_pdf;

#[derive(clap::Args)]
pub struct Output {
    #[arg(short, long, value_name = "X.pdf")]
    pub output: PathBuf,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub paper: args::PaperName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Size {
    #[default]
    Page,
    A5,
    Card,
}

impl Output {
    pub fn save(&self, document: &Document) -> Result<Reply> {
        save_pdf(document, &self.output)?.into_iter().for_each(warn);
        Ok(self.saved(document.pages.len()))
    }

    pub fn saved(&self, pages: usize) -> Reply {
        let file = self.output.display().to_string();
        Reply::new([format!("Saved {file} ({}).", counted(pages, "page"))], json!({ "file": file, "pages": pages }))
    }
}
