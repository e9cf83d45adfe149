//! Drawings, articles and tables as the bytes of a file.

mod error;
mod forms;
mod html;
mod links;
mod markdown;
mod pdf;
mod plain;
mod png;
mod svg;
mod tables;

pub use error::WriteError;
pub use forms::{battle_page, dispatch_page, page_picture};
pub use html::{blog_post, web_page};
pub use markdown::markdown;
pub use pdf::pdf;
pub use plain::plain_text;
pub use png::{Raster, pixels, png};
pub use svg::svg;
pub use tables::csv;
