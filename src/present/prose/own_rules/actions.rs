//! What a rule does, in English.

use super::amounts::{is_a_loss, unsigned};
use super::clauses::{Clause, Phrasebook, run_together, without_blanks};
use crate::engine::campaign::{Action, Amount, Deed, HolderKind, PlaceId, Reach, RuleKey, TallyRef};
use crate::engine::text::{signed, uncapitalised};

impl Phrasebook<'_> {
    pub(super) fn deed(self, action: &Action) -> Clause {
        let book = &self.design.rulebook;
        let is_nobodys = self.subject == HolderKind::War && action.on.is_none();
        let table = |key| book.table(key).map_or("a table".to_owned(), |table| format!("“{}”", table.name));
        let deck = |key| book.deck(key).map_or("a deck".to_owned(), |deck| format!("“{}”", deck.name));
        let either =
            |amount: &Amount, more: &'static str, less: &'static str| if is_a_loss(amount) { less } else { more };
        let rest = match &action.deed {
            Deed::Add(amount, named) => return self.change(action.on, amount, named),
            Deed::Set(amount, named) if self.is_the_wars(named) => {
                return Clause::of(format!("the {}", self.noun(named)), format!("becomes {}", self.value(amount)));
            }
            Deed::Set(amount, named) => {
                let rest = format!("has its {} set to {}", self.noun(named), self.value(amount));
                return Clause::about(action.on.or(self.owner(named)), rest);
            }
            Deed::Tell(words) => return Clause::of("the diary", format!("says “{}”", without_blanks(words))),
            Deed::Ask(words) => return Clause::of("play", format!("stops, to ask: “{}”", without_blanks(words))),
            Deed::Days(days) => return Clause::of("the calendar", format!("moves on {}", self.number_of(days, "day"))),
            Deed::Table(key) if is_nobodys => return Clause::of("a throw", format!("is made on {}", table(*key))),
            Deed::Draw(key) if is_nobodys => return Clause::of("a card", format!("is drawn from {}", deck(*key))),
            Deed::Table(key) => format!("throws on {}", table(*key)),
            Deed::Draw(key) => format!("draws a card from {}", deck(*key)),
            Deed::Choose(options) => {
                let each: Vec<String> =
                    options.iter().map(|(name, key)| format!("“{name}” ({})", self.inner(*key))).collect();
                format!("chooses {}", each.join(" or "))
            }
            Deed::Group { script, later } => {
                let when = later
                    .as_ref()
                    .map_or("then".to_owned(), |turns| format!("{} later", self.number_of(turns, "turn")));
                let whom = action.on.map(|reach| format!(", for {},", reach.who())).unwrap_or_default();
                return Clause::of(when + &whom, self.inner(*script));
            }
            Deed::Units(line) => format!("gains {}", self.line(line)),
            Deed::Raise { name, units } => format!("raises “{name}”, of {}", self.line(units)),
            Deed::Remove(line) => format!("loses {}", self.line(line)),
            Deed::Disband => "is disbanded".to_owned(),
            Deed::Weaken(amount) => format!("loses {}", self.quantity(amount, "SP")),
            Deed::Restore(Some(amount)) => format!("regains {}", self.quantity(amount, "SP")),
            Deed::Restore(None) | Deed::Rest => "returns to full strength".to_owned(),
            Deed::Promote(grades) => {
                format!("{} {}", either(grades, "rises", "drops"), self.number_of(&unsigned(grades), "grade"))
            }
            Deed::Trait { id, is_gained } => {
                format!("{} {}", if *is_gained { "becomes" } else { "is no longer" }, self.troops(id))
            }
            Deed::Honour(honour) => format!("wins the honour “{honour}”"),
            Deed::Fall(fate) if self.subject == HolderKind::General || action.on == Some(Reach::General) => {
                format!("is {}", fate.name())
            }
            Deed::Fall(fate) => format!("has its general {}", fate.name()),
            Deed::Marches(marches) => {
                format!("{} {}", either(marches, "gains", "loses"), self.number_of(&unsigned(marches), "march"))
            }
            Deed::Halt(turns) => format!("halts for {}", self.number_of(turns, "turn")),
            Deed::Lend(line) => format!("is lent {} for the next battle", self.line(line)),
            Deed::Withhold(units) => format!("leaves {} out of the next battle", self.number_of(units, "unit")),
            Deed::Modifier(amount) => {
                let figure =
                    amount.constant().map_or_else(|| self.value(amount), |figure| signed(figure.clamp(-9, 9) as i32));
                format!("fights the next battle at {figure}")
            }
            Deed::Late { units, turn } => {
                format!(
                    "has {} come late to the next battle, on turn {}",
                    self.number_of(units, "unit"),
                    self.value(turn)
                )
            }
            Deed::Word(word) => format!("counts as {} in the next battle", word.replace('-', " ")),
            Deed::Give { place, is_surrendered: false } => format!("takes {}", self.place(*place)),
            Deed::Give { place, is_surrendered: true } => format!("surrenders {}", self.place(*place)),
            Deed::Join(side) => {
                format!("goes over to {}", side.map_or("the enemy", |side| &self.design.sides[side.index()].name))
            }
            Deed::Leave => "leaves the war".to_owned(),
            Deed::Win => "wins the war".to_owned(),
            Deed::Sicken(amount) => format!("loses {} from its strongest formation", self.quantity(amount, "SP")),
            Deed::Replacements(amount) => format!("receives {} as replacements", self.quantity(amount, "SP")),
            Deed::Thirds(amount) => {
                format!("gets back a third of {} at once, and a third two turns later", self.value(amount))
            }
            Deed::Garrison => "adds a unit to its weakest garrison".to_owned(),
            Deed::IgnoreCards(cards) => format!("ignores its next {}", self.number_of(cards, "card")),
            Deed::Storms => "has its fleet kept in port for the turn".to_owned(),
        };
        Clause::about(action.on, rest)
    }

    fn change(self, on: Option<Reach>, amount: &Amount, named: &TallyRef) -> Clause {
        let noun = self.noun(named);
        let size = unsigned(amount);
        match (self.is_the_wars(named), is_a_loss(amount)) {
            (true, is_loss) => Clause::of(
                format!("the {noun}"),
                format!("{} by {}", if is_loss { "falls" } else { "rises" }, self.value(&size)),
            ),
            (false, is_loss) => {
                let rest = format!("{} {}", if is_loss { "loses" } else { "gains" }, self.quantity(&size, &noun));
                Clause::about(on.or(self.owner(named)), rest)
            }
        }
    }

    fn place(self, place: Option<PlaceId>) -> String {
        self.design.map().zip(place).map_or("the place".to_owned(), |(map, place)| map.place(place).name.clone())
    }

    /// A script within another, to go in the middle of a sentence.
    fn inner(self, key: RuleKey) -> String {
        match self.design.rulebook.script(key).filter(|script| !script.actions.is_empty()) {
            Some(script) => {
                let deeds: Vec<Clause> = script.actions.iter().map(|action| self.deed(action)).collect();
                uncapitalised(&(run_together(&deeds, "it") + &self.proviso(&script.conditions)))
            }
            None => "nothing happens".to_owned(),
        }
    }
}
