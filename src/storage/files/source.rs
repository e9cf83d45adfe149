//! A file's text: where it is found, and how it is read as TOML.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table::Worksheet;
use super::{FileKind, TextEncoding, disk, library, options, table};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::{advice, capitalised, slug};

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
    pub(super) enclosure: Option<Arc<Enclosure>>,
    /// A spreadsheet has these, and no text.
    workbook: Option<Arc<[Worksheet]>>,
    /// The bytes of a text that was not saved as Unicode, and the name of the encoding that they were taken for.
    guessed: Option<(Arc<[u8]>, &'static str)>,
    /// A war holds it, so no limit on size applies.
    is_kept: bool,
}

impl Source {
    /// Line ends are made plain, so that no digest depends on the system that saved a file or built the program.
    pub fn embedded(label: &str, text: impl Into<Arc<str>>) -> Self {
        let mut text: Arc<str> = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        Self {
            label: label.to_owned(),
            text,
            path: None,
            enclosure: None,
            workbook: None,
            guessed: None,
            is_kept: false,
        }
    }

    /// A text from a war's own file.
    pub fn kept(label: &str, text: impl Into<Arc<str>>) -> Self {
        Self { is_kept: true, ..Self::embedded(label, text) }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let source = Self::of_bytes(&path.display().to_string(), &disk::read_bytes(path)?)?;
        Self { path: Some(path.to_owned()), ..source }.sealed_if_shared()
    }

    pub fn of_bytes(label: &str, bytes: &[u8]) -> Result<Self> {
        Self::decoded(label, bytes).map_err(|fault| fault.at(label))
    }

    fn decoded(label: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() as u64 > disk::MOST_BYTES {
            return Err(disk::too_large());
        }
        let roster = table::unpacked_roster(bytes)?;
        if roster.is_none() && table::is_workbook(bytes) {
            return Ok(Self { workbook: Some(table::sheets(bytes)?.into()), ..Self::embedded(label, "") });
        }
        let bytes = roster.as_deref().unwrap_or(bytes);
        let (text, encoding) = disk::decoded_text(bytes)?;
        let guessed = encoding.is_single_byte().then(|| (bytes.into(), encoding.name()));
        Ok(Self { guessed, ..Self::embedded(label, text) })
    }

    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.guessed.as_ref().map(|(_, name)| *name)
    }

    /// Its text, read again if the player has said how it was saved.
    pub(super) fn text_in(&self, encoding: Option<TextEncoding>) -> Arc<str> {
        match encoding.zip(self.guessed.as_ref()) {
            Some((encoding, (bytes, _))) => Self::embedded("", encoding.decode(bytes)).text,
            None => self.text.clone(),
        }
    }

    /// Its first lines, which are enough to tell what rules it suits.
    pub(super) fn sample(&self) -> Self {
        let end = self.text.match_indices('\n').nth(table::SAMPLE).filter(|_| !table::is_roster(&self.text));
        Self {
            text: end.map_or(self.text.clone(), |(end, _)| self.text[..end].into()),
            workbook: self.workbook.as_ref().map(|sheets| sheets.iter().map(Worksheet::sample).collect()),
            guessed: None,
            ..self.clone()
        }
    }

    fn extension(&self) -> Option<String> {
        Some(self.path.as_deref()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    pub(super) fn is_named_as_table(&self) -> bool {
        matches!(self.extension().as_deref(), Some("csv" | "tsv"))
    }

    /// A text that will be kept at `path`, and names other files from there.
    pub fn bound_for(path: &Path, text: Arc<str>) -> Self {
        Self { path: Some(path.to_owned()), ..Self::embedded(&path.display().to_string(), text) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn workbook(&self) -> Option<&[Worksheet]> {
        self.workbook.as_deref()
    }

    /// The built-in with this id, or else the file at this path, taken from `folder` if one is given.
    pub fn find(kind: FileKind, id_or_path: &str, folder: Option<&Path>) -> Result<Self> {
        if let Some((id, text)) = library::texts(kind).into_iter().find(|(id, _)| *id == id_or_path) {
            return Ok(Self::embedded(id, text));
        }
        let path = folder.map_or_else(|| id_or_path.into(), |folder| folder.join(id_or_path));
        let is_option =
            |(_, option): &(&str, &str)| kind == FileKind::Rules && !path.exists() && slug(option) == *option;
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
    pub fn follow(&self, key: &str, kind: FileKind, id_or_path: &str) -> Result<Self> {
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

    /// Otherwise it is a table or a list.
    pub fn is_toml(&self) -> bool {
        match self.extension().as_deref() {
            _ if self.workbook.is_some() => false,
            Some("toml" | SHARED_ENDING) => true,
            Some("csv" | "tsv") => false,
            // "Infantry = 4" would pass for TOML, but a file of ours has a name or a format.
            _ if self.is_too_large_for_toml() => false,
            _ => DeTable::parse(&self.text)
                .is_ok_and(|table| ["name", "format"].iter().any(|key| table.get_ref().contains_key(*key))),
        }
    }

    fn is_too_large_for_toml(&self) -> bool {
        let marks = || self.text.bytes().filter(|byte| b",=[{.\n".contains(byte)).count();
        self.text.len() > MOST_TOML || self.text.len() > MOST_MARKS && marks() > MOST_MARKS
    }

    /// What kind of file it is, going by its keys.
    pub fn kind(&self) -> Result<Option<FileKind>> {
        if !self.is_toml() {
            return Ok(Some(FileKind::Armies));
        }
        let table = self.table()?;
        let marks: [(FileKind, &[&str]); 6] = [
            (FileKind::Rules, &["types", "melee", "hits"]),
            (FileKind::Campaigns, &["map", "sides", "recovery", "chain", "track", "log"]),
            (FileKind::Scenarios, &["attacker", "defender"]),
            (FileKind::Terrain, &["throws"]),
            (FileKind::Maps, &["ground"]),
            (FileKind::Armies, &["units", "formations"]),
        ];
        let has = |key: &&str| table.get_ref().contains_key(*key);
        Ok(marks.into_iter().find(|(_, keys)| keys.iter().any(has)).map(|(kind, _)| kind))
    }

    pub(super) fn table(&self) -> Result<Spanned<DeTable<'_>>> {
        if self.workbook.is_some() {
            refuse!("{}: this is a spreadsheet, which can hold only an army. Name a TOML file.", self.label);
        }
        if !self.is_kept && self.is_too_large_for_toml() {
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
            let message = match self.text[format.span()].parse::<u32>() {
                Ok(2..) => format!(
                    "This is not format {FORMAT}, so it may be from a newer Adjutant. Update Adjutant to read it."
                ),
                _ => format!("The format is a plain number, with no quotes. Write format = {FORMAT}."),
            };
            return Err(self.at_offset(Some(format.span()), Fault::new(message)));
        }
        table.get_mut().iter_mut().for_each(|(_, value)| dates_as_text(value.get_mut()));
        T::deserialize(toml::de::Deserializer::from(table)).map_err(|error| self.misfit(&error))
    }
}

/// A file of ours, with its format version.
pub fn written(value: &impl serde::Serialize) -> Result<String> {
    let text =
        toml::to_string_pretty(value).map_err(|error| Fault::new(format!("This could not be written: {error}.")))?;
    Ok(format!("format = {FORMAT}\n{text}"))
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

pub const SHARED_ENDING: &str = "adjutant-design";

/// Each file's text by its name. A picture is in base64.
pub(super) type Enclosure = BTreeMap<String, String>;
