//! An article as Markdown.

use super::html;
use super::links::{TextRun, runs};
use crate::present::pages::{Article, ArticlePart, Table};

fn escaped(text: &str) -> String {
    escaped_run(text.trim_matches(is_space))
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// As [`escaped`], with each web address made a link. Escapes would break one.
fn linked(text: &str) -> String {
    let markdown = |run| match run {
        TextRun::Plain(text) => escaped_run(text),
        TextRun::Address(address) => format!("<{address}>"),
    };
    runs(text.trim_matches(is_space)).into_iter().map(markdown).collect()
}

fn escaped_run(text: &str) -> String {
    let text = html::escaped(text).replace("&quot;", "\"");
    // Some marks mean something only at the start of a line, or after its first number.
    let start = text.find(|letter: char| !letter.is_ascii_digit()).filter(|&at| {
        if at == 0 { text.starts_with(['-', '+', '=', ':']) } else { text[at..].starts_with(['.', ')']) }
    });
    let letter = |(at, letter): (usize, char)| {
        ("\\`*_[]|#~$".contains(letter) || Some(at) == start).then_some('\\').into_iter().chain([letter])
    };
    text.char_indices().flat_map(letter).collect()
}

/// `folder` holds the pictures, and is named from where the text is.
pub fn markdown(article: &Article, folder: &str) -> String {
    let encoded = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-_./".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    let folder: String = folder.bytes().map(encoded).collect();
    let piece = |piece: &ArticlePart| match piece {
        ArticlePart::Chapter { above, title, .. } => format!("## {}\n\n*{}*", escaped(title), escaped(above)),
        ArticlePart::Heading(title) => format!("### {}", escaped(title)),
        ArticlePart::Text(text) => linked(text),
        ArticlePart::Note(text) => {
            text.lines().map(|line| format!("> {}", linked(line))).collect::<Vec<_>>().join("\n>\n")
        }
        ArticlePart::Figure(index, caption) => {
            format!("![{}]({folder}{})\n\n{}", escaped(caption), article.picture_name(*index), linked(caption))
                .trim_end()
                .to_owned()
        }
        ArticlePart::Table(own) => table(own),
    };
    let head = [format!("# {}", escaped(&article.title)), format!("*{}*", escaped(&article.subtitle))];
    head.into_iter()
        .chain(article.pieces.iter().map(piece))
        .chain([linked(&article.credit) + "\n"])
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rules =
        (0..table.heads.len()).map(|column| if table.is_figures(column) { "---:" } else { "---" }.to_owned()).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| escaped(cell)).collect());
    [table.heads.iter().map(|head| escaped(head)).collect(), rules]
        .into_iter()
        .chain(rows)
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}
