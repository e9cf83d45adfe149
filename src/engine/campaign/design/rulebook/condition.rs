//! A condition: two amounts compared, or a word that is true of the subject.

use std::fmt;

use super::amount::{Amount, reached, with_reach};
use super::keywords::{Comparison, Keyword, PlainWord, Reach};
use crate::engine::board::Terrain;
use crate::engine::campaign::{PlaceId, SideId};
use crate::engine::dice::Die;
use crate::engine::fault::{Result, refuse};

/// What a word turns out to mean in one design.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Plain(PlainWord),
    Side(SideId),
    Place(PlaceId),
    Terrain(Terrain),
    Season,
    /// A unit type, a quality or a trait. The battle rules can change in mid-war, so it is looked up when it is tested.
    Troops,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Compare(Amount, Comparison, Amount),
    Word { reach: Option<Reach>, id: String, meaning: Meaning },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub is_negated: bool,
    pub claim: Claim,
}

impl Condition {
    /// A word that is not a plain one is taken for troops, until the design has been asked.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase().replace('≥', ">=").replace('≤', "<=").replace("==", "=");
        let (is_negated, text) = text.strip_prefix("not ").map_or((false, text.as_str()), |rest| (true, rest.trim()));
        if ["!=", "<>", "≠"].iter().any(|sign| text.contains(sign)) {
            refuse!("\"{text}\" has a sign that is not known. Write it with not, as in \"not gold = 0\".");
        } else if text.contains(" and ") || text.contains(" or ") {
            refuse!(
                "\"{text}\" is two conditions. List each by itself for both to hold, or write a sentence for each."
            );
        }
        let compared = Comparison::ALL.iter().find_map(|&sign| Some((sign, text.split_once(sign.id())?)));
        let claim = match compared {
            Some((sign, (left, right))) => {
                Claim::Compare(Amount::parse(left.trim())?, sign, Amount::parse(right.trim())?)
            }
            None if text.is_empty() => refuse!("A condition is empty. Write one such as \"gold >= 5\" or \"won\"."),
            None => {
                let (reach, id) = reached(text)?;
                Claim::Word {
                    reach,
                    id: id.to_owned(),
                    meaning: PlainWord::find(id).map_or(Meaning::Troops, Meaning::Plain),
                }
            }
        };
        Ok(Self { is_negated, claim })
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Amount> + Clone {
        let both = if let Claim::Compare(left, _, right) = &self.claim { Some([left, right]) } else { None };
        both.into_iter().flatten()
    }

    pub fn dice(&self) -> impl Iterator<Item = Die> + Clone {
        self.amounts().flat_map(Amount::dice)
    }

    pub fn is_diced(&self) -> bool {
        self.dice().next().is_some()
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_negated { "not " } else { "" })?;
        match &self.claim {
            Claim::Compare(left, sign, right) => write!(f, "{left} {} {right}", sign.id()),
            Claim::Word { reach, id, .. } => with_reach(*reach, id).fmt(f),
        }
    }
}
