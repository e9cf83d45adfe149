//! An article as plain text, with no marks of any kind, for an editor that takes nothing else.

use crate::present::pages::{Article, ArticlePart, Table};

pub fn plain_text(article: &Article) -> String {
    let piece = |piece: &ArticlePart| match piece {
        ArticlePart::Chapter { above, title, .. } => format!("{title}\n{above}"),
        ArticlePart::Heading(text) | ArticlePart::Text(text) | ArticlePart::Note(text) => text.clone(),
        ArticlePart::Figure(index, caption) => {
            format!("[Picture {}] {caption}", article.picture_name(*index)).trim_end().to_owned()
        }
        ArticlePart::Table(own) => table(own),
    };
    let head = format!("{}: {}", article.title, article.subtitle);
    let pieces: Vec<String> = article.pieces.iter().map(piece).collect();
    format!("{head}\n\n{}\n\n{}\n", pieces.join("\n\n"), article.credit)
}

/// A line for each row, since columns would not stay straight in a blog's type.
fn table(table: &Table) -> String {
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| match table.is_figures(column) {
            true => format!("{} {text}", table.heads[column]),
            false => text.clone(),
        };
        row.iter().enumerate().filter(|(_, text)| !text.is_empty()).map(cell).collect::<Vec<_>>().join(" · ")
    };
    table.rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
