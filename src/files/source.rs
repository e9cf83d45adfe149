//! A file's text, and how a fault in it is given its line.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table::{self, Sheet};
use super::{Kind, disk, library, options};
use crate::fault::{Fault, Findings, MOST_SHOWN, Result, refuse};
use crate::text::{advice, capitalised, slug};

/// The version of the TOML formats that this program reads.
const FORMAT: &str = "1";
/// TOML takes many times its own size to read.
const MOST_TOML: usize = 3 << 20;
/// Each mark may open a value or a table. A map of ten thousand places has about 250,000.
const MOST_MARKS: usize = 350_000;

#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in a message.
    pub label: String,
    pub text: Arc<str>,
    path: Option<PathBuf>,
    /// In a shared file, all that it may refer to besides the built-ins.
    pub(super) enclosure: Option<Arc<super::enclosure::Enclosure>>,
    /// A spreadsheet has these, and no text.
    workbook: Option<Arc<[Sheet]>>,
}

impl Source {
    pub fn embedded(label: &str, text: impl Into<Arc<str>>) -> Self {
        Self { label: label.to_owned(), text: text.into(), path: None, enclosure: None, workbook: None }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let source = Self::of_bytes(&path.display().to_string(), &disk::read_bytes(path)?)?;
        Self { path: Some(path.to_owned()), ..source }.sealed_if_shared()
    }

    pub fn of_bytes(label: &str, bytes: &[u8]) -> Result<Self> {
        let read = match table::is_workbook(bytes) {
            _ if bytes.len() as u64 > disk::MOST_BYTES => Err(disk::too_large()),
            true => {
                table::sheets(bytes).map(|sheets| Self { workbook: Some(sheets.into()), ..Self::embedded(label, "") })
            }
            false => disk::decoded_text(bytes).map(|text| Self::embedded(label, text)),
        };
        read.map_err(|fault| fault.at(label))
    }

    /// A text that will be kept at `path`, and names other files from there.
    pub fn bound_for(path: &Path, text: Arc<str>) -> Self {
        Self { path: Some(path.to_owned()), ..Self::embedded(&path.display().to_string(), text) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn workbook(&self) -> Option<&[Sheet]> {
        self.workbook.as_deref()
    }

    /// The built-in with this id, or else the file at this path, taken from `folder` if one is given.
    pub fn find(kind: Kind, id_or_path: &str, folder: Option<&Path>) -> Result<Self> {
        if let Some((id, text)) = library::texts(kind).into_iter().find(|(id, _)| *id == id_or_path) {
            return Ok(Self::embedded(id, text));
        }
        let path = folder.map_or_else(|| id_or_path.into(), |folder| folder.join(id_or_path));
        let is_option = |(_, option): &(&str, &str)| kind == Kind::Rules && !path.exists() && slug(option) == *option;
        if let Some((rules, option)) = id_or_path.rsplit_once('+').filter(is_option) {
            return Self::find(kind, rules, folder)?.with_option(option, true);
        } else if path.exists() || id_or_path.contains(['/', '\\']) || library::has_extension(id_or_path) {
            return Self::open(&path);
        }
        refuse!(
            "\"{id_or_path}\" is not a built-in {} or a file. {}",
            kind.noun(),
            advice(id_or_path, library::ids(kind))
        )
    }

    /// The same rule file with one of its options switched.
    pub fn with_option(&self, option: &str, on: bool) -> Result<Self> {
        let switches = options::switches(self.table()?.get_ref());
        let Some((_, span)) = switches.iter().find(|(id, _)| id == option) else {
            refuse!(
                "\"{option}\" is not an option of {}. {}",
                self.label,
                advice(option, switches.iter().map(|(id, _)| id.as_str()))
            );
        };
        let text = format!("{}{on}{}", &self.text[..span.start], &self.text[span.end..]);
        Ok(Self { text: text.into(), ..self.clone() })
    }

    /// The file that this one names under `key`.
    pub fn follow(&self, key: &str, kind: Kind, id_or_path: &str) -> Result<Self> {
        let found = match &self.enclosure {
            Some(_) => self.enclosed(kind, id_or_path),
            None => Self::find(kind, id_or_path, self.path.as_deref().and_then(Path::parent)),
        };
        found.map_err(|fault| self.at_key(key, fault))
    }

    /// The file's name without its folder or ending, as a title.
    pub(super) fn title(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        capitalised(&stem.as_deref().unwrap_or(&self.label).replace(['-', '_'], " "))
    }

    /// Otherwise it is a table.
    pub fn is_toml(&self) -> bool {
        let extension = self.path.as_deref().and_then(Path::extension).map(|ending| ending.to_ascii_lowercase());
        match extension.as_deref().and_then(|ending| ending.to_str()) {
            _ if self.workbook.is_some() => false,
            Some("toml" | super::SHARED_ENDING) => true,
            Some("csv" | "tsv") => false,
            _ => !self.is_too_large_for_toml() && DeTable::parse(&self.text).is_ok(),
        }
    }

    fn is_too_large_for_toml(&self) -> bool {
        self.text.len() > MOST_TOML || self.text.bytes().filter(|byte| b",=[{.\n".contains(byte)).count() > MOST_MARKS
    }

    /// What kind of file it is, going by its keys.
    pub fn kind(&self) -> Result<Option<Kind>> {
        if !self.is_toml() {
            return Ok(Some(Kind::Armies));
        }
        let table = self.table()?;
        let marks: [(Kind, &[&str]); 6] = [
            (Kind::Rules, &["types", "melee", "hits"]),
            (Kind::Campaigns, &["map", "sides", "recovery", "chain", "track", "log"]),
            (Kind::Scenarios, &["attacker", "defender"]),
            (Kind::Terrain, &["throws"]),
            (Kind::Maps, &["ground"]),
            (Kind::Armies, &["units", "formations"]),
        ];
        let has = |key: &&str| table.get_ref().contains_key(*key);
        Ok(marks.into_iter().find(|(_, keys)| keys.iter().any(has)).map(|(kind, _)| kind))
    }

    pub(super) fn table(&self) -> Result<Spanned<DeTable<'_>>> {
        if self.workbook.is_some() {
            refuse!("{}: this is a spreadsheet, which can hold only an army. Name a TOML file.", self.label);
        }
        if self.is_too_large_for_toml() {
            refuse!(
                "{}: this is over {} MB or has too many entries to be a design, a rule set or an army. Split it up.",
                self.label,
                MOST_TOML >> 20
            );
        }
        let mut table = DeTable::parse(&self.text).map_err(|error| {
            let hint = if self.text.contains(['“', '”']) {
                "Use straight quotes (\")."
            } else {
                "Check its quotes, commas and brackets."
            };
            self.at_offset(
                error.span(),
                Fault::new(format!("This line cannot be read: {}. {hint}", error.message().trim().replace('\n', "; "))),
            )
        })?;
        options::apply(table.get_mut());
        Ok(table)
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let mut table = self.table()?;
        if let Some(format) = table.get_mut().remove("format").filter(|format| self.text[format.span()] != *FORMAT) {
            let message =
                format!("This is not format {FORMAT}, so it may be from a newer Adjutant. Update Adjutant to read it.");
            return Err(self.at_offset(Some(format.span()), Fault::new(message)));
        }
        table.get_mut().iter_mut().for_each(|(_, value)| dates_as_text(value.get_mut()));
        T::deserialize(toml::de::Deserializer::from(table)).map_err(|error| self.misfit(&error))
    }

    /// Puts serde's complaint into the player's words.
    fn misfit(&self, error: &toml::de::Error) -> Fault {
        let message = error.message().trim();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let word = quoted.next().unwrap_or_default();
        let start = error.span().map_or(0, |span| span.start);
        // Inside a table that picks a mechanism, serde knows only where the table starts.
        let span = self.table().ok().and_then(|table| find_word(table.get_ref(), word, start));
        let (span, text) = match message.split_once(' ') {
            Some(("unknown", rest)) if rest.starts_with("field") => {
                (span, format!("\"{word}\" is not a key that belongs here. {}", advice(word, quoted)))
            }
            Some(("unknown", _)) => {
                (span, format!("\"{word}\" is not one of the choices here. {}", advice(word, quoted)))
            }
            Some(("missing", _)) => (None, format!("The key \"{word}\" is missing from this table. Add it.")),
            Some(("invalid", _)) => (None, wrong_sort(message)),
            _ => (None, capitalised(&format!("{}.", message.trim_end_matches('.')))),
        };
        self.at_offset(span.or(error.span()), Fault::new(text))
    }

    /// The value, or its findings as one fault with a line for each.
    pub(super) fn checked<T>(&self, result: std::result::Result<T, Findings>) -> Result<T> {
        result.or_else(|findings| {
            let table = self.table()?;
            let locate = |(index, (key, fault)): (usize, (String, Fault))| {
                if index < MOST_SHOWN { self.at_offset(find_key(table.get_ref(), &key), fault) } else { fault }
            };
            Fault::unless_none(findings.0.into_iter().enumerate().map(locate).collect())?;
            refuse!("{} is faulty.", self.label)
        })
    }

    pub(super) fn at_key(&self, key: &str, fault: Fault) -> Fault {
        self.at_offset(self.table().ok().and_then(|table| find_key(table.get_ref(), key)), fault)
    }

    fn at_offset(&self, span: Option<Range<usize>>, fault: Fault) -> Fault {
        let before = self.text.bytes().take(span.map_or(0, |span| span.start));
        fault.at(format!("{}, line {}", self.label, before.filter(|&byte| byte == b'\n').count() + 1))
    }
}

fn wrong_sort(message: &str) -> String {
    let (found, wanted) = message.split_once(", expected ").unwrap_or((message, ""));
    let found = found.split_once(": ").map_or(found, |(_, found)| found).replace('`', "").replace("string", "the text");
    let wanted = match wanted {
        "u8" | "u16" | "u32" | "usize" => "a small whole number, 0 or more, with no quotes",
        "i8" => "a small whole number with no quotes",
        "f32" | "f64" => "a number",
        "a string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" => "a list in square brackets",
        other if slug(other).contains("struct") => "a table of keys",
        other => other,
    };
    format!("This has {found}, where it needs {wanted}.")
}

/// A date may be written with or without quotes.
fn dates_as_text(value: &mut DeValue) {
    match value {
        DeValue::Datetime(date) => *value = DeValue::String(date.to_string().into()),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, inner)| dates_as_text(inner.get_mut())),
        DeValue::Array(array) => array.iter_mut().for_each(|inner| dates_as_text(inner.get_mut())),
        _ => {}
    }
}

/// Where a dotted key stands, or failing that the nearest table that should have held it.
fn find_key(table: &DeTable, key: &str) -> Option<Range<usize>> {
    let mut parts = key.split('.');
    let mut value = table.get(parts.next()?)?;
    for part in parts {
        let inner = match value.get_ref() {
            DeValue::Table(table) => table.get(part),
            DeValue::Array(array) => part.parse().ok().and_then(|index: usize| array.get(index)),
            _ => None,
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    Some(value.span())
}

/// The first key or text from `start` on that is this word.
fn find_word(table: &DeTable, word: &str, start: usize) -> Option<Range<usize>> {
    fn in_value(value: &Spanned<DeValue>, word: &str, start: usize) -> Option<Range<usize>> {
        match value.get_ref() {
            DeValue::String(text) => (text == word && value.span().start >= start).then(|| value.span()),
            DeValue::Table(table) => find_word(table, word, start),
            DeValue::Array(array) => array.iter().find_map(|item| in_value(item, word, start)),
            _ => None,
        }
    }
    let each = table.iter().filter_map(|(key, value)| {
        (key.get_ref() == word && key.span().start >= start)
            .then(|| key.span())
            .or_else(|| in_value(value, word, start))
    });
    each.min_by_key(|span| span.start)
}
