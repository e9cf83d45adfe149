//! A campaign's own rules, read back in English. The designer, the sheet, the cards and the questions all use it.

mod actions;
mod amounts;
mod clauses;
mod conditions;
mod vocabulary;

pub use clauses::Phrasebook;

use self::clauses::{Clause, run_together, without_blanks};
use crate::engine::campaign::{
    Action, Condition, DeckCard, Deed, Design, DiceTable, HolderKind, RuleKey, Script, Sentence, Tally, Trigger,
    rulebook::LARGEST,
};
use crate::engine::dates::long_date;
use crate::engine::rules::RuleSet;
use crate::engine::text::{as_sentence, daggered, joined};

impl<'a> Phrasebook<'a> {
    pub fn of(design: &'a Design, rules: &'a RuleSet) -> Self {
        Self { design, rules, subject: HolderKind::Side }
    }

    pub fn about(self, subject: HolderKind) -> Self {
        Self { subject, ..self }
    }

    /// For a table or a deck: as for whatever first calls for it.
    pub fn using(self, key: RuleKey) -> Self {
        let book = &self.design.rulebook;
        if book.table(key).is_some_and(|table| table.is_shorthand) {
            return self.about(HolderKind::Side);
        }
        let provisions = self.design.provisions();
        let first = book.first_use(key, &provisions).map(|used| used.0);
        self.about(first.or_else(|| book.subject_for(key, &provisions)).unwrap_or(HolderKind::Side))
    }

    fn the_subject(self) -> String {
        format!("the {}", self.subject.noun())
    }

    /// Without its name: `At the end of each turn, each side gains 2 gold for each town.`
    pub fn sentence(self, sentence: &Sentence) -> String {
        let Some(script) = self.design.rulebook.script(sentence.script) else { return String::new() };
        let own = self.about(sentence.each);
        let is_of_turns = matches!(sentence.at, Trigger::TurnStart | Trigger::TurnEnd);
        let first_turn = script.conditions.first().and_then(conditions::first_turn).filter(|_| is_of_turns);
        let tests = script.conditions[usize::from(first_turn.is_some())..].iter().map(|one| own.claim(one));
        let (its_own, others): (Vec<Clause>, Vec<Clause>) =
            tests.partition(|clause| clause.who.is_none() && sentence.each != HolderKind::War);
        let mut lead = vec![sentence.at.phrase().to_owned() + &first_turn.unwrap_or_default()];
        lead.extend(sentence.on.map(|day| format!("on {}", long_date(day))));
        lead.extend(sentence.once.map(|once| once.phrase().to_owned()));
        let mut who = match (sentence.each, sentence.at) {
            (HolderKind::War, _) => own.the_subject(),
            (kind, Trigger::Asked) => format!("a {}", kind.noun()),
            (HolderKind::Formation, Trigger::Entered | Trigger::Regroup) | (HolderKind::Place, Trigger::Taken) => {
                own.the_subject()
            }
            (HolderKind::Side, Trigger::Taken) => "the side that took it".to_owned(),
            (kind, _) => format!("each {}", kind.noun()),
        };
        if !its_own.is_empty() {
            who += &format!(" that {}", joined(&its_own.iter().map(|clause| &clause.rest).collect::<Vec<_>>(), "and"));
        }
        let price = own.price(sentence).map(|price| Clause::about(None, format!("pays {price}")));
        let deeds: Vec<Clause> =
            price.into_iter().chain(script.actions.iter().map(|action| own.deed(action))).collect();
        let is_named_first = sentence.each == HolderKind::War || deeds.first().is_some_and(|first| first.who.is_none());
        lead.extend((!is_named_first).then(|| format!("for {who}")));
        let mut text =
            format!("{}, {}", lead.join(", "), run_together(&deeds, if is_named_first { &who } else { "it" }));
        if !others.is_empty() {
            text += &format!(", if {}", run_together(&others, "the war"));
        }
        daggered(as_sentence(&text), script.is_ours)
    }

    /// `5 gold`, if it costs anything.
    pub fn price(self, sentence: &Sentence) -> Option<String> {
        let prices: Vec<String> =
            sentence.cost.iter().map(|(named, price)| self.quantity(price, &self.noun(named))).collect();
        (!prices.is_empty()).then(|| joined(&prices, "and"))
    }

    /// `It pays for Recruit foot (20 gold).`, if a tally buys anything.
    pub fn prices_in(self, tally: &Tally) -> Option<String> {
        let book = &self.design.rulebook;
        let paid = book.sentences.iter().filter(|sentence| sentence.cost.iter().any(|price| price.0.key == tally.key));
        let priced = |sentence: &Sentence| {
            Some(format!("{} ({})", book.script(sentence.script)?.cause, self.about(sentence.each).price(sentence)?))
        };
        let things: Vec<String> = paid.filter_map(priced).collect();
        (!things.is_empty()).then(|| format!("It pays for {}.", joined(&things, "and")))
    }

    /// A row, a card or an option: its own words, and then what it does.
    pub fn script(self, key: RuleKey) -> String {
        let Some(script) = self.design.rulebook.script(key) else { return String::new() };
        let told = script.actions.iter().filter_map(|action| match &action.deed {
            Deed::Tell(words) => Some(without_blanks(words)),
            _ => None,
        });
        let parts: Vec<String> = told.chain(self.outcome(script, &script.conditions, &self.the_subject())).collect();
        daggered(if parts.is_empty() { "Nothing happens.".to_owned() } else { parts.join(" ") }, script.is_ours)
    }

    /// What a script does to someone, besides its words for the diary.
    pub fn outcome(self, script: &Script, conditions: &[Condition], who: &str) -> Option<String> {
        let does = |action: &&Action| !matches!(action.deed, Deed::Tell(_));
        let deeds: Vec<Clause> = script.actions.iter().filter(does).map(|action| self.deed(action)).collect();
        (!deeds.is_empty()).then(|| as_sentence(&(run_together(&deeds, who) + &self.proviso(conditions))))
    }

    /// `, if it has won`, or nothing.
    fn proviso(self, conditions: &[Condition]) -> String {
        let tests: Vec<Clause> = conditions.iter().map(|condition| self.claim(condition)).collect();
        if tests.is_empty() { String::new() } else { format!(", if {}", run_together(&tests, "it")) }
    }

    pub fn action(self, action: &Action, who: &str) -> String {
        as_sentence(&run_together(&[self.deed(action)], who))
    }

    pub fn condition(self, condition: &Condition, who: &str) -> String {
        run_together(&[self.claim(condition)], who)
    }

    /// Without its name and its own text.
    pub fn card(self, card: &DeckCard) -> String {
        match card.keep {
            Some(at) => {
                format!("Keep it, to play {}. {}", at.for_a_card(), self.about(HolderKind::Side).script(card.script))
            }
            None => self.script(card.script),
        }
    }

    /// Each row's totals, such as `7–9`, and what it does.
    pub fn rows(self, table: &DiceTable) -> Vec<(String, String)> {
        let own = self.using(table.key);
        let row = |(totals, script): &(std::ops::RangeInclusive<i32>, RuleKey)| {
            let span = match (totals.start(), totals.end()) {
                (from, to) if from == to => from.to_string(),
                (from, to) if *from < 0 => format!("{from} to {to}"),
                (from, to) => format!("{from}–{to}"),
            };
            (span, own.script(*script))
        };
        table.rows.iter().map(row).collect()
    }

    /// Without its name.
    pub fn tally(self, tally: &Tally) -> String {
        let own = self.about(tally.of);
        let holder = if tally.of == HolderKind::War {
            "There is one for the whole war".to_owned()
        } else {
            format!("Each {} has its own", tally.of.noun())
        };
        let limits = match (*tally.range.start(), *tally.range.end()) {
            (least, LARGEST) if least == -LARGEST => String::new(),
            (least, LARGEST) => format!(", and never falls under {least}"),
            (least, most) if least == -LARGEST => format!(", and never passes {most}"),
            (least, most) => format!(", and stays from {least} to {most}"),
        };
        let secrecy = if tally.is_secret { " It is kept secret." } else { "" };
        format!("{holder}. It starts at {}{limits}.{secrecy}", own.value(&tally.start))
    }
}
