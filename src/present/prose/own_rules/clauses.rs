//! The parts that a rule in English is made of, and how they are joined.

use crate::engine::campaign::rulebook::blanks_in;
use crate::engine::campaign::{Design, HolderKind, Reach};
use crate::engine::rules::RuleSet;
use crate::engine::text::{as_sentence, joined};

/// Words for the rules of one design, as they bear on one kind of subject.
#[derive(Clone, Copy)]
pub struct Phrasebook<'a> {
    pub design: &'a Design,
    pub rules: &'a RuleSet,
    pub subject: HolderKind,
}

/// A verb and what follows it.
pub struct Clause {
    /// `None` is the subject of the sentence.
    pub who: Option<String>,
    pub rest: String,
}

impl Clause {
    pub fn of(who: impl Into<String>, rest: impl Into<String>) -> Self {
        Self { who: Some(who.into()), rest: rest.into() }
    }

    pub fn about(reach: Option<Reach>, rest: impl Into<String>) -> Self {
        Self { who: reach.map(|reach| reach.who().to_owned()), rest: rest.into() }
    }
}

/// Those about one person share its name. The subject is named once, and is then `it`.
pub fn run_together(clauses: &[Clause], subject: &str) -> String {
    let mut own_name = subject;
    let mut runs = Vec::new();
    for run in clauses.chunk_by(|one, two| one.who == two.who) {
        let who = run[0].who.as_deref().unwrap_or_else(|| std::mem::replace(&mut own_name, "it"));
        runs.push(format!("{who} {}", joined(&run.iter().map(|clause| &clause.rest).collect::<Vec<_>>(), "and")));
    }
    if let [one, two] = &runs[..] { format!("{one}, and {two}") } else { joined(&runs, "and") }
}

/// `{side} was late` as `The side was late`.
pub fn without_blanks(words: &str) -> String {
    let plain = |text: String, blank: &str| {
        text.replace(&format!("{{{blank}}}"), &format!("the {}", blank.replace(['.', '_'], " ")))
    };
    as_sentence(&blanks_in(words).fold(words.to_owned(), plain))
}
