//! A report of a war, a turn or a battle, before it becomes a web page, Markdown or a book. All its text is plain.

use crate::engine::fault::Result;
use crate::engine::picture::Picture;
use crate::present::draw::Misprints;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub heads: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { heads: heads.iter().map(|&head| head.to_owned()).collect(), rows: rows.into_iter().collect() }
    }

    /// Whether a column holds only figures, and so is set to the right.
    pub fn is_figures(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row[column].chars().all(|letter| letter.is_ascii_digit()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArticlePart {
    Chapter {
        above: String,
        title: String,
        is_listed: bool,
    },
    Heading(String),
    Text(String),
    /// In the player's own words.
    Note(String),
    /// Its place among the article's pictures, and its caption.
    Figure(usize, String),
    Table(Table),
}

/// A photograph's number in its campaign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhotographId(pub i64);

/// Fetches a photograph. A war may have hundreds, so each is held only while it is being written.
pub type Album<'a> = &'a dyn Fn(PhotographId) -> Result<Picture>;

#[derive(Clone, Debug, PartialEq)]
pub enum Illustration {
    Drawn(Picture),
    /// With its width and height.
    Photograph(PhotographId, [u32; 2]),
}

impl Illustration {
    pub fn size(&self) -> [u32; 2] {
        match self {
            Illustration::Drawn(picture) => [picture.width, picture.height],
            Illustration::Photograph(_, size) => *size,
        }
    }

    pub fn jpeg(&self, album: Album) -> Result<Vec<u8>> {
        match self {
            Illustration::Drawn(picture) => Ok(picture.jpeg.clone()),
            Illustration::Photograph(id, _) => Ok(album(*id)?.jpeg),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Article {
    pub title: String,
    pub subtitle: String,
    pub credit: String,
    pub pieces: Vec<ArticlePart>,
    /// In the order that they appear.
    pub pictures: Vec<Illustration>,
    pub misprints_in_pictures: Misprints,
}

impl Article {
    /// They sort in order by name.
    pub fn picture_name(&self, index: usize) -> String {
        format!("{:0width$}.jpg", index + 1, width = self.pictures.len().to_string().len().max(2))
    }
}
