//! The guide for players, read from the little Markdown that `docs/guide` is written in.

use include_dir::{Dir, include_dir};

static GUIDE: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/guide");
/// Its links are the chapters, in order.
const CONTENTS: &str = "README.md";

#[derive(Clone, Debug, PartialEq)]
pub enum GuidePart {
    Heading(String),
    Paragraph(String),
    /// An item of a list, after its number or its bullet.
    Item {
        mark: String,
        text: String,
    },
    Picture {
        caption: String,
        file: String,
    },
    /// To a chapter. It has a line to itself.
    Link {
        label: String,
        file: String,
    },
}

#[derive(Clone, Debug)]
pub struct GuideChapter {
    pub file: String,
    pub title: String,
    pub parts: Vec<GuidePart>,
}

pub fn guide() -> Vec<GuideChapter> {
    let read = |file: &str| parts(GUIDE.get_file(file).and_then(|file| file.contents_utf8()).unwrap_or_default());
    let chapter = |part: GuidePart| match part {
        GuidePart::Link { label, file } => Some(GuideChapter { title: label, parts: read(&file), file }),
        _ => None,
    };
    read(CONTENTS).into_iter().filter_map(chapter).collect()
}

/// Its width and height, and three bytes for each pixel.
pub fn guide_picture(file: &str) -> Option<([usize; 2], Vec<u8>)> {
    let picture = image::load_from_memory(GUIDE.get_file(file)?.contents()).ok()?.into_rgb8();
    Some(([picture.width() as usize, picture.height() as usize], picture.into_raw()))
}

/// The pieces of a text, each with whether it is in bold.
pub fn emphasised(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split("**").zip([false, true].into_iter().cycle())
}

/// The title is left out, since the contents give it.
fn parts(markdown: &str) -> Vec<GuidePart> {
    let mut parts = Vec::new();
    let mut runs_on = false;
    for line in markdown.lines().map(str::trim).filter(|line| !line.starts_with("# ")) {
        match (opening(line), parts.last_mut()) {
            _ if line.is_empty() => {}
            (GuidePart::Paragraph(more), Some(GuidePart::Paragraph(text) | GuidePart::Item { text, .. }))
                if runs_on =>
            {
                *text = format!("{text} {more}");
            }
            (part, _) => parts.push(part),
        }
        runs_on = !line.is_empty();
    }
    parts
}

/// What a line is, if it does not go on from the one before.
fn opening(line: &str) -> GuidePart {
    let linked = |text: &str| {
        let (words, file) = text.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?;
        Some((words.to_owned(), file.to_owned()))
    };
    let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_numbered = mark.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok());
    if let Some((caption, file)) = line.strip_prefix('!').and_then(linked) {
        GuidePart::Picture { caption, file }
    } else if let Some((label, file)) = linked(if mark == "-" { rest } else { line }) {
        GuidePart::Link { label, file }
    } else if mark == "##" {
        GuidePart::Heading(rest.to_owned())
    } else if mark == "-" || is_numbered {
        GuidePart::Item { mark: mark.replace('-', "•"), text: rest.to_owned() }
    } else {
        GuidePart::Paragraph(line.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_runs_on_until_a_blank_or_a_mark() {
        let read =
            parts("# Title\r\n\r\n1. One\r\n   more.\r\n2. Two.\r\n\r\nAfter.\r\n![A map](a.png)\r\n- [Next](b.md)");
        let item = |mark: &str, text: &str| GuidePart::Item { mark: mark.into(), text: text.into() };
        let wanted = [
            item("1.", "One more."),
            item("2.", "Two."),
            GuidePart::Paragraph("After.".into()),
            GuidePart::Picture { caption: "A map".into(), file: "a.png".into() },
            GuidePart::Link { label: "Next".into(), file: "b.md".into() },
        ];
        assert_eq!(read, wanted);
    }
}
