//! What a sentence, a row or a card does. In play each becomes `Effect`s, once its dice are thrown.

use super::amount::{Amount, TallyRef};
use super::key::RuleKey;
use super::keywords::{Reach, Verb};
use super::unit_line::UnitLine;
use crate::engine::army::Fate;
use crate::engine::campaign::{PlaceId, SideId};

#[derive(Clone, Debug)]
pub struct Action {
    pub verb: Verb,
    /// Who it is done to, if not the subject. Its amounts are the subject's all the same.
    pub on: Option<Reach>,
    pub deed: Deed,
}

#[derive(Clone, Debug)]
pub enum Deed {
    Add(Amount, TallyRef),
    Set(Amount, TallyRef),
    Tell(String),
    Ask(String),
    Table(RuleKey),
    Draw(RuleKey),
    /// Each option's name and script.
    Choose(Vec<(String, RuleKey)>),
    /// A script with conditions of its own, now or so many turns on.
    Group {
        script: RuleKey,
        later: Option<Amount>,
    },
    Units(UnitLine),
    Raise {
        name: String,
        units: UnitLine,
    },
    Remove(UnitLine),
    Disband,
    Weaken(Amount),
    /// With no amount, all.
    Restore(Option<Amount>),
    Promote(Amount),
    Trait {
        id: String,
        is_gained: bool,
    },
    Honour(String),
    Fall(Fate),
    Marches(Amount),
    Halt(Amount),
    Lend(UnitLine),
    Withhold(Amount),
    Modifier(Amount),
    Late {
        units: Amount,
        turn: Amount,
    },
    Word(String),
    /// With no place, the one in hand. It goes to the subject's side, or if it is surrendered to the enemy.
    Give {
        place: Option<PlaceId>,
        is_surrendered: bool,
    },
    /// With no side, the enemy.
    Join(Option<SideId>),
    Leave,
    Win,
    Days(Amount),
    Sicken(Amount),
    Replacements(Amount),
    Thirds(Amount),
    Rest,
    Garrison,
    IgnoreCards(Amount),
    Storms,
}

impl Deed {
    pub fn line(&self) -> Option<&UnitLine> {
        match self {
            Deed::Units(line) | Deed::Raise { units: line, .. } | Deed::Remove(line) | Deed::Lend(line) => Some(line),
            _ => None,
        }
    }

    /// In the order that their dice are thrown.
    pub fn amounts(&self) -> impl Iterator<Item = &Amount> + Clone {
        let own = match self {
            Deed::Add(amount, _)
            | Deed::Set(amount, _)
            | Deed::Weaken(amount)
            | Deed::Promote(amount)
            | Deed::Marches(amount)
            | Deed::Halt(amount)
            | Deed::Withhold(amount)
            | Deed::Modifier(amount)
            | Deed::Days(amount)
            | Deed::Sicken(amount)
            | Deed::Replacements(amount)
            | Deed::Thirds(amount)
            | Deed::IgnoreCards(amount) => [Some(amount), None],
            Deed::Restore(amount) | Deed::Group { later: amount, .. } => [amount.as_ref(), None],
            Deed::Late { units, turn } => [Some(units), Some(turn)],
            _ => [None, None],
        };
        own.into_iter().flatten().chain(self.line().into_iter().flat_map(UnitLine::amounts))
    }
}
