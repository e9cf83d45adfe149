//! A table's rows, or a deck's cards, pasted from a spreadsheet or typed a line to each.

use toml::{Table, Value};

use super::values::table;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::{slug, tidy};
use crate::storage::files::Tree;

/// Curly brackets would be taken for blanks.
fn cells(pasted: &str) -> Result<Vec<Vec<String>>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b'\t').has_headers(false).flexible(true).from_reader(pasted.as_bytes());
    let clean = |cell: &str| Some(tidy(&cell.replace('{', "(").replace('}', ")"))).filter(|cell| !cell.is_empty());
    let row = |record: csv::Result<csv::StringRecord>| {
        Ok(record.map_err(|error| Fault::new(error.to_string()))?.iter().filter_map(clean).collect())
    };
    let rows: Vec<Vec<String>> = reader.records().map(row).collect::<Result<_>>()?;
    match rows.into_iter().filter(|cells| !cells.is_empty()).collect::<Vec<_>>() {
        rows if rows.is_empty() => refuse!("Paste some lines into the box first."),
        rows => Ok(rows),
    }
}

/// `2-6 The harvest failed` as its first total, its last, and its words.
fn totals(line: &str) -> Option<(i64, i64, &str)> {
    fn number(text: &str) -> Option<(i64, &str)> {
        let end = text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len());
        Some((text[..end].parse::<i32>().ok()?.into(), text[end..].trim_start()))
    }
    let (from, mut rest) = number(line)?;
    let mut to = from;
    while let Some((later, after)) =
        ["-", "–", "—", ",", "to ", "or "].iter().find_map(|link| number(rest.strip_prefix(link)?.trim_start()))
    {
        (to, rest) = (later, after);
    }
    Some((from, to, rest.trim_start_matches(['+', '.', ':', ')', '-', '–', '—', ',', ' '])))
}

/// They take the place of the table's rows, and its dice are set to suit. Lines with no totals are numbered from 1.
pub fn paste_rows(tree: &mut Tree, own: &str, pasted: &str) -> Result<()> {
    let lines: Vec<String> = cells(pasted)?.into_iter().map(|cells| cells.join(" ")).collect();
    let is_numbered = lines.iter().any(|line| totals(line).is_some());
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(&lines) {
        match totals(line) {
            Some(row) => rows.push(row),
            None if !is_numbered => rows.push((number, number, line)),
            // A heading.
            None if number == 1 => {}
            None => {
                refuse!("Line {number} (“{line}”) does not begin with its total. Put one in front, such as 7 or 2-6.")
            }
        }
    }
    let (least, most) = (rows[0].0, rows[rows.len() - 1].1);
    let dice = match (least, most) {
        (11, 66) => Some("10 * D6 + D6".to_owned()),
        (1, 2..=100) if most != 66 => Some(format!("D{most}")),
        (2..=4, _) if most == 6 * least => Some(format!("{least}D6")),
        _ => None,
    };
    let row = |(index, &(from, to, words)): (usize, &(i64, i64, &str))| {
        let to = rows.get(index + 1).map_or(to, |next| to.max(next.0 - 1));
        let told: Vec<Table> = Vec::from_iter((!slug(words).is_empty()).then(|| table([("tell", words.into())])));
        Value::from(table([("from", from.into()), ("to", to.into()), ("do", told.into())]))
    };
    tree.set(&format!("{own}.rows"), rows.iter().enumerate().map(row).collect::<Vec<_>>());
    dice.into_iter().for_each(|dice| tree.set(&format!("{own}.dice"), dice));
    Ok(())
}

/// Each line is a card's name, and perhaps its words and how many there are. A name that comes again is another copy.
pub fn paste_cards(tree: &mut Tree, deck: &str, pasted: &str) -> Result<()> {
    let list = format!("{deck}.cards");
    for (number, cells) in (1..).zip(cells(pasted)?) {
        let (counts, words): (Vec<String>, Vec<String>) =
            cells.into_iter().partition(|cell| cell.parse::<u8>().is_ok());
        let Some((first, rest)) = words.split_first() else {
            refuse!("Line {number} has no name for its card. Give it one.")
        };
        let (name, text) = first
            .split_once(": ")
            .filter(|_| rest.is_empty())
            .map_or((&**first, rest.join(" ")), |(name, text)| (name, text.to_owned()));
        if number == 1 && ["name", "card", "title"].contains(&slug(name).as_str()) {
            continue;
        }
        let count: f64 = counts.first().and_then(|count| count.parse().ok()).unwrap_or(1.0);
        match tree.find(&list, "name", name).map(|card| format!("{card}.count")) {
            Some(copies) => tree.set_number(&copies, tree.number(&copies).unwrap_or(1.0) + count),
            None => {
                _ = tree
                    .push(&list, table([("name", name.into()), ("text", text.into()), ("count", Tree::figure(count))]))
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pasted(text: &str) -> (String, Vec<(f64, f64, String)>) {
        let mut tree = Tree::from(Table::new());
        paste_rows(&mut tree, "own", text).unwrap();
        let row = |row: String| {
            let [from, to] = ["from", "to"].map(|end| tree.number(&format!("{row}.{end}")).unwrap());
            (from, to, tree.text(&format!("{row}.do.0.tell")).to_owned())
        };
        (tree.text("own.dice").to_owned(), tree.keys_of("own.rows").map(row).collect())
    }

    #[test]
    fn rows_are_read_as_spreadsheets_and_notebooks_give_them() {
        let wanted =
            ("2D6".to_owned(), vec![(2.0, 6.0, "Famine".to_owned()), (7.0, 12.0, "Plenty, at last".to_owned())]);
        assert_eq!(pasted("Throw\tResult\r\n2-6\tFamine\r\n7–12\t\"Plenty, at last\"\r\n"), wanted);
        assert_eq!(pasted("2 to 6: Famine\n\n7 - 12. Plenty, at last"), wanted);
        assert_eq!(pasted("Rain\nSun\nFog").0, "D3");
    }

    #[test]
    fn a_line_with_no_total_is_named() {
        let fault = paste_rows(&mut Tree::from(Table::new()), "own", "1 Rain\nSun\n3 Fog").unwrap_err();
        assert!(fault.to_string().contains("Line 2"), "{fault}");
    }

    #[test]
    fn a_card_that_comes_twice_has_two_copies() {
        let mut tree = Tree::from(Table::new());
        paste_cards(&mut tree, "deck", "Name\tText\nMud\tIt is deep\t2\nFog: Nobody can see\nMud").unwrap();
        assert_eq!(tree.column("deck.cards", "text"), ["It is deep", "Nobody can see"]);
        assert_eq!(tree.number("deck.cards.0.count"), Some(3.0));
    }
}
