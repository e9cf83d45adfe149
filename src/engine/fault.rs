//! What went wrong, in words for the player: where, what, and what to do.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub type Result<T, Error = Fault> = std::result::Result<T, Error>;

/// A refusal. It has one line for each thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String, Option<Remedy>);

/// What the program can offer to do about a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    SaveACopy,
    /// Whoever has the words for what is being asked should add them.
    AnswerTheQuestion,
    /// For each line, the dotted key of the file that it is about.
    Mend(Vec<String>),
    Restore(std::path::PathBuf),
    /// Nothing can be made in this folder.
    AnotherFolder(std::path::PathBuf),
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into(), None)
    }

    /// Something that the rules should have made impossible. It stops a test, and in play the step is not taken.
    pub fn broken(what: impl Display) -> Self {
        debug_assert!(false, "{what}");
        Self::new(format!("Adjutant has met a fault of its own ({what}). Nothing was changed. Please report it."))
    }

    pub fn with_remedy(self, remedy: Option<Remedy>) -> Self {
        Self(self.0, remedy)
    }

    pub fn remedy(&self) -> Option<&Remedy> {
        self.1.as_ref()
    }

    /// Puts a file, line or row in front of each line.
    pub fn at(self, place: impl Display) -> Self {
        Self(self.0.lines().map(|line| format!("{place}: {line}")).collect::<Vec<_>>().join("\n"), self.1)
    }

    /// Succeeds if there are no faults, and otherwise reports them together.
    pub fn unless_none(faults: Vec<Fault>) -> Result<()> {
        let mut lines: Vec<String> = faults.iter().take(MOST_SHOWN).map(Fault::to_string).collect();
        if faults.len() > MOST_SHOWN {
            lines.push(format!("There are at least {} more faults.", faults.len() - MOST_SHOWN));
        }
        if lines.is_empty() { Ok(()) } else { Err(Self::new(lines.join("\n"))) }
    }
}

/// How many faults one message tells of.
pub const MOST_SHOWN: usize = 50;

/// Returns a [`Fault`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::engine::fault::Fault::new(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// Faults found while checking a design, each under its dotted key, such as `types.2.range`.
/// Whoever read the file turns the keys into line numbers.
#[derive(Debug, Default)]
pub struct Findings(pub Vec<(String, Fault)>);

impl Findings {
    pub fn add(&mut self, key: impl Into<String>, message: impl Into<String>) {
        self.0.push((key.into(), Fault::new(message)));
    }

    /// A long list need be checked no further: each fault is slow to explain, and nobody will see more.
    pub fn is_full(&self) -> bool {
        self.0.len() > 2 * MOST_SHOWN
    }

    /// The value, or `None` with its fault noted.
    pub fn take<T>(&mut self, key: impl Into<String>, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.0.push((key.into(), fault))).ok()
    }

    pub fn within<T: PartialOrd + Display>(&mut self, key: impl Into<String>, value: T, range: RangeInclusive<T>) {
        if !range.contains(&value) {
            let key = key.into();
            let name = key.rsplit('.').find(|part| part.parse::<usize>().is_err()).unwrap_or_default();
            let message = format!("{name} cannot be {value}. Use a number from {} to {}.", range.start(), range.end());
            self.add(key, message);
        }
    }

    /// Notes each entry of the list under `key` whose id an earlier entry has taken.
    pub fn distinct<'a>(&mut self, key: &str, ids: impl IntoIterator<Item = &'a str>) {
        let mut seen = std::collections::BTreeSet::new();
        for (index, id) in ids.into_iter().enumerate() {
            if !seen.insert(id) {
                self.add(format!("{key}.{index}.id"), format!("\"{id}\" is used twice. Give each its own id."));
            }
        }
    }

    pub fn or<T>(self, value: T) -> std::result::Result<T, Findings> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}
