//! An article as HTML. Every style is inline, since blog editors throw style sheets away.

use super::links::{TextRun, runs};
use crate::present::pages::{Article, ArticlePart, Table};

const CAPITALS: &str = "font:600 13px/1.4 sans-serif;letter-spacing:.1em;text-transform:uppercase;color:#8a5a1e";
const SMALL: &str = "font:14px/1.45 sans-serif;color:#6b6253";

pub(super) fn escaped(text: &str) -> String {
    let marks = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let plain = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    marks.into_iter().fold(plain, |text, (mark, entity)| text.replace(mark, entity))
}

/// As [`escaped`], with each web address made a link.
fn linked(text: &str) -> String {
    let html = |run| match run {
        TextRun::Plain(text) => escaped(text),
        TextRun::Address(address) => format!(r#"<a href="{0}">{0}</a>"#, escaped(address)),
    };
    runs(text).into_iter().map(html).collect()
}

/// A whole page, with its pictures beside it in the same folder.
pub fn web_page(article: &Article) -> String {
    let picture = |index: usize, caption: &str| {
        let [width, height] = article.pictures[index].size();
        let name = article.picture_name(index);
        format!(
            r#"<a href="{name}"><img src="{name}" alt="{caption}" width="{width}" height="{height}" loading="lazy" style="width:auto;max-width:100%;height:auto;max-height:560px"></a>"#
        )
    };
    let listed = article.pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
        ArticlePart::Chapter { title, is_listed: true, .. } => {
            Some(format!(r##"<a href="#part-{index}" style="color:#8a5a1e">{}</a>"##, escaped(title)))
        }
        _ => None,
    });
    let listed: Vec<String> = listed.collect();
    let contents = if listed.len() > 3 {
        format!(r#"<nav style="{SMALL};line-height:1.8;margin:20px 0">{}</nav>"#, listed.join(" · "))
    } else {
        String::new()
    };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title></head>
<body style="margin:0;background:#f4eddc;color:#2b2620;font:18px/1.6 Georgia,serif;overflow-wrap:break-word">
<main style="max-width:760px;margin:0 auto;padding:32px min(6%,48px) 48px;background:#fbf8f0;border-top:6px solid #8a5a1e">
<h1 style="font-size:44px;line-height:1.15;font-weight:normal;margin:16px 0 4px">{title}</h1>
<p style="margin:0;font-style:italic;color:#6b6253">{}</p>
{contents}
{}</main>
</body>
</html>
"#,
        escaped(&article.subtitle),
        body(article, &picture),
        title = escaped(&article.title),
    )
}

/// For pasting. A blog cannot fetch pictures from the player's disk, so each has a line that names its file.
pub fn blog_post(article: &Article) -> String {
    let placeholder =
        |index: usize, _: &str| format!(r#"<span style="{SMALL}">[Picture {}]</span>"#, article.picture_name(index));
    format!(
        "<meta charset=\"utf-8\">\n<p><em>{}: {}</em></p>\n{}",
        escaped(&article.title),
        escaped(&article.subtitle),
        body(article, &placeholder)
    )
}

fn body(article: &Article, picture: &dyn Fn(usize, &str) -> String) -> String {
    format!("{}<p style=\"{SMALL};margin-top:36px\">{}</p>\n", parts(&article.pieces, picture), linked(&article.credit))
}

pub(super) fn parts(pieces: &[ArticlePart], picture: &dyn Fn(usize, &str) -> String) -> String {
    let html = |(index, piece): (usize, &ArticlePart)| match piece {
        ArticlePart::Chapter { above, title, .. } => format!(
            r#"<p id="part-{index}" style="{CAPITALS};margin:40px 0 0;padding-top:20px;border-top:1px solid #cdbf9f">{}</p>
<h2 style="font-size:30px;line-height:1.2;font-weight:normal;margin:4px 0 12px">{}</h2>"#,
            escaped(above),
            escaped(title)
        ),
        ArticlePart::Heading(title) => format!(
            r#"<h3 style="font-size:22px;font-weight:normal;font-style:italic;margin:24px 0 6px">{}</h3>"#,
            escaped(title)
        ),
        ArticlePart::Text(text) => format!(r#"<p style="margin:0 0 14px">{}</p>"#, linked(text)),
        ArticlePart::Note(text) => format!(
            r#"<blockquote style="margin:16px 0;padding:2px 18px;border-left:4px solid #e9c878;font-style:italic">{}</blockquote>"#,
            text.lines().map(linked).collect::<Vec<_>>().join("<br>")
        ),
        ArticlePart::Figure(picture_index, caption) => format!(
            r#"<p style="margin:18px 0;text-align:center">{}<br><span style="{SMALL}">{}</span></p>"#,
            picture(*picture_index, &escaped(caption)),
            linked(caption)
        ),
        ArticlePart::Table(own) => table(own),
    };
    pieces.iter().enumerate().map(|piece| html(piece) + "\n").collect()
}

fn table(table: &Table) -> String {
    let aligns: Vec<&str> =
        (0..table.heads.len()).map(|column| if table.is_figures(column) { "right" } else { "left" }).collect();
    let row = |tag: &str, more: &str, cells: Vec<&str>| {
        let cell = |(text, align): (&str, &&str)| {
            format!(
                r#"<{tag} style="padding:5px 9px;border-bottom:1px solid #cdbf9f;text-align:{align};vertical-align:top{more}">{}</{tag}>"#,
                escaped(text)
            )
        };
        format!("<tr>{}</tr>\n", cells.into_iter().zip(&aligns).map(cell).collect::<String>())
    };
    let rows: String =
        table.rows.iter().map(|cells| row("td", "", cells.iter().map(String::as_str).collect())).collect();
    format!(
        r#"<table style="width:100%;border-collapse:collapse;margin:16px 0;font:15px/1.4 sans-serif"><thead>{}</thead><tbody>{rows}</tbody></table>"#,
        row("th", ";background:#efe4c8;color:#2b2620", table.heads.iter().map(String::as_str).collect())
    )
}
