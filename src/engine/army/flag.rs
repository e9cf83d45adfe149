//! An army's flag: a pattern and three colours, written as `tricolour #1F4E8C #FFFFFF #A8322A`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Colour;
use crate::engine::fault::{Fault, refuse};
use crate::engine::text::advice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Plain,
    Tricolour,
    Bands,
    Cross,
    Saltire,
    Quarters,
    Canton,
    Disc,
}

impl Pattern {
    pub const ALL: [Pattern; 8] = {
        use Pattern::*;
        [Plain, Tricolour, Bands, Cross, Saltire, Quarters, Canton, Disc]
    };

    pub fn id(self) -> &'static str {
        ["plain", "tricolour", "bands", "cross", "saltire", "quarters", "canton", "disc"][self as usize]
    }

    /// How many of a flag's colours it shows.
    pub fn colours(self) -> usize {
        match self {
            Pattern::Plain => 1,
            Pattern::Tricolour | Pattern::Bands => 3,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Flag {
    pub pattern: Pattern,
    pub colours: [Colour; 3],
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pattern.id())?;
        self.colours[..self.pattern.colours()].iter().try_for_each(|colour| write!(f, " {colour}"))
    }
}

impl TryFrom<String> for Flag {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let Some(pattern) = Pattern::ALL.into_iter().find(|pattern| pattern.id().eq_ignore_ascii_case(name)) else {
            refuse!("\"{name}\" is not a pattern of flag. {}", advice(name, Pattern::ALL.map(Pattern::id)))
        };
        let given = words.map(|word| Colour::try_from(word.to_owned())).collect::<Result<Vec<_>, _>>()?;
        if given.len() != pattern.colours() {
            let wanted = crate::engine::text::spelt(pattern.colours(), "colour");
            refuse!("A {name} flag has {wanted}. Write a flag like \"cross #FFFFFF #A8322A\".");
        }
        Ok(Self { pattern, colours: [0, 1, 2].map(|index| given.get(index).copied().unwrap_or(Colour::WHITE)) })
    }
}

impl From<Flag> for String {
    fn from(flag: Flag) -> String {
        flag.to_string()
    }
}
