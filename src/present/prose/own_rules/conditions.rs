//! A condition in English.

use super::clauses::{Clause, Phrasebook};
use crate::engine::campaign::rulebook::Comparison;
use crate::engine::campaign::{
    Amount, Claim, Condition, Count, Factor, HolderKind, Meaning, PlainWord, Reach, Reckoner,
};
use crate::engine::dice::Face;
use crate::engine::text::{joined, ordinal, percentage};

/// ` from the second`, if that is all that it says.
pub(super) fn first_turn(condition: &Condition) -> Option<String> {
    let Claim::Compare(left, Comparison::AtLeast, right) = &condition.claim else { return None };
    let turn = u32::try_from(right.constant()?).ok().filter(|&turn| turn > 0 && !condition.is_negated)?;
    matches!(alone(left), Some(Factor::Count(_, Count::Turn)))
        .then(|| format!(" from the {}", ordinal(turn).to_lowercase()))
}

/// Its one term, if that is neither multiplied nor divided.
fn alone(amount: &Amount) -> Option<&Factor> {
    match &amount.terms[..] {
        [term] if *term == term.factor.clone().into() => Some(&term.factor),
        _ => None,
    }
}

/// With its `not` taken into the sign, where it can be.
fn turned(sign: Comparison, is_negated: bool) -> Option<Comparison> {
    match sign {
        _ if !is_negated => Some(sign),
        Comparison::AtLeast => Some(Comparison::Less),
        Comparison::AtMost => Some(Comparison::More),
        Comparison::More => Some(Comparison::AtMost),
        Comparison::Less => Some(Comparison::AtLeast),
        Comparison::Equal => None,
    }
}

/// `3 or more`.
fn bound(sign: Option<Comparison>, figure: impl std::fmt::Display) -> String {
    match sign {
        Some(Comparison::AtLeast) => format!("{figure} or more"),
        Some(Comparison::AtMost) => format!("{figure} or less"),
        Some(Comparison::Equal) => format!("exactly {figure}"),
        Some(Comparison::More) => format!("more than {figure}"),
        Some(Comparison::Less) => format!("less than {figure}"),
        None => format!("anything but {figure}"),
    }
}

impl Phrasebook<'_> {
    pub(super) fn claim(self, condition: &Condition) -> Clause {
        match &condition.claim {
            Claim::Compare(left, sign, right) => self.comparison(left, turned(*sign, condition.is_negated), right),
            Claim::Word { reach, id, meaning } => self.word(*reach, id, *meaning, condition.is_negated),
        }
    }

    fn comparison(self, left: &Amount, sign: Option<Comparison>, right: &Amount) -> Clause {
        let limit = bound(sign, self.value(right));
        let is_diced = left.dice().next().is_some();
        match (alone(left), right.constant()) {
            _ if is_diced && self.subject == HolderKind::War => {
                Clause::of(self.value(left), format!("comes to {limit}"))
            }
            _ if is_diced => Clause::about(None, format!("throws {limit} on {}", self.value(left))),
            (Some(Factor::Tally(named)), Some(figure)) if !self.is_the_wars(named) => {
                let limit = if (sign, figure) == (Some(Comparison::Equal), 0) { "no".to_owned() } else { limit };
                Clause::about(self.owner(named), format!("has {limit} {}", self.noun(named)))
            }
            (Some(Factor::Count(reach, count)), Some(_)) if !count.words().verb.is_empty() => {
                Clause::about(*reach, format!("{} {limit} {}", count.words().verb, count.words().many))
            }
            _ => Clause::of(
                self.value(left),
                format!("{} {}", sign.map_or("is not", Comparison::phrase), self.value(right)),
            ),
        }
    }

    fn word(self, reach: Option<Reach>, id: &str, meaning: Meaning, is_negated: bool) -> Clause {
        let is = if is_negated { "is not" } else { "is" };
        let is_about = |kind, own| reach.map_or(self.subject == kind, |reach| reach == own);
        let is_a_place = is_about(HolderKind::Place, Reach::Place);
        let at = if is_a_place { "" } else { "at " };
        let rest = match meaning {
            Meaning::Plain(word @ (PlainWord::Town | PlainWord::Capital)) => {
                word.phrases()[usize::from(is_negated)].replace("at ", at)
            }
            Meaning::Plain(word) => word.phrases()[usize::from(is_negated)].to_owned(),
            Meaning::Side(side) if is_about(HolderKind::Side, Reach::Side) => {
                format!("{is} {}", self.design.sides[side.index()].name)
            }
            Meaning::Side(side) => format!("{is} on the side of {}", self.design.sides[side.index()].name),
            Meaning::Place(place) => format!("{is} {at}{}", self.design.map().map_or(id, |map| &map.place(place).name)),
            Meaning::Terrain(terrain) => format!("{is} in {} country", terrain.name().trim_end_matches(" area")),
            Meaning::Season => {
                let own = self.design.rulebook.seasons.iter().find(|season| season.id == id);
                return Clause::of(
                    "the season",
                    format!("{is} {}", own.map_or(id, |season| &season.name).to_lowercase()),
                );
            }
            Meaning::Troops
                if is_about(HolderKind::Unit, Reach::Unit) || is_about(HolderKind::General, Reach::General) =>
            {
                format!("{is} {}", self.troops(id))
            }
            Meaning::Troops => format!("has {} {}", if is_negated { "no" } else { "any" }, self.troops(id)),
        };
        Clause::about(reach, rest)
    }

    /// A type, a quality or a trait.
    pub(super) fn troops(self, id: &str) -> String {
        let grade = || self.rules.find_quality(id).or(self.rules.find_trait(id)).map(|grade| &grade.name);
        self.rules
            .find_type(id)
            .map(|kind| &self.rules.unit_type(kind).name)
            .or_else(grade)
            .map_or(id.replace('-', " "), |name| name.to_lowercase())
    }

    /// `3 or more on a D6 (67%)`: the number to throw, with all that is known worked in.
    pub fn number_needed(self, condition: &Condition, own: Reckoner) -> Option<String> {
        let Claim::Compare(left, sign, right) = &condition.claim else { return None };
        let (dice, known): (Vec<_>, Vec<_>) =
            left.terms.iter().cloned().partition(|term| matches!(term.factor, Factor::Dice { .. }));
        if right.dice().next().is_some() || dice.iter().any(|term| *term != term.factor.clone().into()) {
            return None;
        }
        let needed = own.figure(right).saturating_sub(own.figure(&Amount { terms: known }));
        let thrown: Vec<String> = dice.iter().map(|term| self.factor(&term.factor)).collect();
        let chance = chance(condition, own).map(|chance| format!(" ({})", percentage(chance))).unwrap_or_default();
        Some(format!("{} on {}{chance}", bound(turned(*sign, condition.is_negated), needed), joined(&thrown, "and")))
    }
}

/// `None` if there are too many throws to count.
fn chance(condition: &Condition, own: Reckoner) -> Option<f64> {
    const MOST_THROWS: u32 = 1296;
    let throws =
        condition.dice().try_fold(1, |all: u32, die| Some(all * u32::from(die.0)).filter(|&all| all <= MOST_THROWS))?;
    let passes = |&throw: &u32| {
        let mut rest = throw;
        let face = |die: crate::engine::dice::Die| {
            let face = Face((rest % u32::from(die.0)) as u8 + 1);
            rest /= u32::from(die.0);
            face
        };
        own.holds(condition, &condition.dice().map(face).collect::<Vec<_>>())
    };
    Some((0..throws).filter(passes).count() as f64 / f64::from(throws))
}
