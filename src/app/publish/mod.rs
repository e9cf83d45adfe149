//! The record, made ready for other people and other programs.

mod article;
mod json;
mod pictures;
mod tables;

use std::path::Path;

pub use tables::TABLES;

use crate::app::session::{Progress, Session};
use crate::engine::campaign::{BattleNumber, Turn};
use crate::engine::fault::{Result, refuse};
use crate::present::export;
use crate::present::pages::{Album, Article, Paper, book};
use crate::storage::files::is_database;
use crate::storage::output::{save_book, write_folder, write_whole, write_with};
use crate::storage::store::NoteId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scope {
    #[default]
    War,
    Turn(Turn),
    Battle(BattleNumber),
}

/// Each picture of a blog's post has to be put in by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pictures {
    /// The player's photographs, the last map, and the field of the greatest battle.
    #[default]
    Few,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edition {
    Html,
    Markdown,
    Book(Paper),
    /// Numbered pictures, and the post that is to be pasted.
    Blog(Pictures),
    /// The table that goes in a single file; a folder gets them all.
    Csv(&'static str),
    Json,
}

#[derive(Debug, Default)]
pub struct Published {
    pub warning: Option<String>,
    /// For the clipboard: HTML, and the same as plain text.
    pub post: Option<(String, String)>,
}

/// The files of an article's folder: its text, if that goes there, and then each picture as it is wanted.
fn with_pictures(
    article: &Article,
    text: Option<(&str, &str)>,
    album: Album,
) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
    let text = text.map(|(name, text)| Ok((name.to_owned(), text.into())));
    let pictures = article.pictures.iter().enumerate();
    text.into_iter()
        .chain(pictures.map(move |(index, picture)| Ok((article.picture_name(index), picture.jpeg(album)?))))
}

impl Session {
    /// A name for a report's files.
    pub fn title_of(&self, scope: Scope) -> String {
        let name = &self.view().design().name;
        match scope {
            Scope::War => name.clone(),
            Scope::Turn(turn) => format!("Turn {turn} of {name}"),
            Scope::Battle(battle) => format!("Battle {} of {name}", battle.0),
        }
    }

    /// Markdown and CSV go to one file if the name has an ending, and otherwise to a folder.
    pub fn publish(&self, scope: Scope, edition: Edition, path: &Path, progress: Progress) -> Result<Published> {
        let is_file = path.extension().is_some() && !path.is_dir();
        let mut published = Published::default();
        if is_database(path)? {
            refuse!("{}: this is a saved campaign, and has been left as it is. Choose another name.", path.display());
        } else if scope != Scope::War && matches!(edition, Edition::Csv(_) | Edition::Json) {
            refuse!("CSV and JSON hold the whole war. For one turn or battle, use HTML, Markdown or PDF.");
        }
        let album: Album = &|id| self.photograph(NoteId(id.0));
        let mut article = || -> Result<Article> {
            let pictures = if let Edition::Blog(pictures) = edition { pictures } else { Pictures::All };
            let article = self.article(scope, pictures, progress)?;
            published.warning = article.misprints_in_pictures.warning();
            Ok(article)
        };
        match edition {
            Edition::Json => write_with(path, |file| self.write_record(file))?,
            Edition::Csv(name) if is_file => write_whole(path, &export::csv(&self.table(name)?)?)?,
            Edition::Csv(_) => write_folder(
                path,
                TABLES.iter().map(|name| Ok((format!("{name}.csv"), export::csv(&self.table(name)?)?))),
            )?,
            Edition::Book(paper) => {
                published.warning = save_book(&book(&article()?, "Campaign diary", paper), album, path)?
            }
            Edition::Html => {
                let article = article()?;
                write_folder(path, with_pictures(&article, Some(("index.html", &export::web_page(&article))), album))?
            }
            Edition::Blog(_) => {
                let article = article()?;
                let post = export::blog_post(&article);
                write_folder(path, with_pictures(&article, Some(("post.html", &post)), album))?;
                published.post = Some((post, export::plain_text(&article)));
            }
            Edition::Markdown if is_file => {
                let article = article()?;
                let folder = format!("{}-pictures", path.file_stem().unwrap_or_default().to_string_lossy());
                if !article.pictures.is_empty() {
                    write_folder(&path.with_file_name(&folder), with_pictures(&article, None, album))?;
                }
                write_whole(path, export::markdown(&article, &format!("{folder}/")).as_bytes())?
            }
            Edition::Markdown => {
                let article = article()?;
                write_folder(path, with_pictures(&article, Some(("index.md", &export::markdown(&article, ""))), album))?
            }
        }
        Ok(published)
    }
}
