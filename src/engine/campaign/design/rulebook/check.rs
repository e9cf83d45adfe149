//! Follows every sentence into its tables and cards, to find what makes no sense there, and what would never end.

use rustc_hash::FxHashSet;

use super::action::{Action, Deed};
use super::amount::Amount;
use super::condition::{Claim, Condition, Meaning};
use super::key::RuleKey;
use super::keys::in_rule;
use super::keywords::{HolderKind, Keyword, PlainWord, Provision, Trigger};
use super::parts::{Rulebook, Script};
use super::setting::Setting;
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{advice, nearest};

/// What may stand in curly brackets in words for the diary, beside the id of a tally or a count.
pub const BLANKS: [&str; 8] = ["side", "enemy", "formation", "general", "unit", "place", "war", "season"];

/// The names that stand in curly brackets.
pub fn blanks_in(words: &str) -> impl Iterator<Item = &str> {
    words.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

struct RuleWalk<'a> {
    to_visit: Vec<(RuleKey, Setting<'a>)>,
    visited: FxHashSet<(RuleKey, HolderKind, Option<Trigger>)>,
    found: Findings,
}

impl<'a> RuleWalk<'a> {
    /// Every script that these lead to, each with a setting that it is met in.
    fn from(starts: impl IntoIterator<Item = (RuleKey, Setting<'a>)>) -> Self {
        let mut walk = RuleWalk {
            to_visit: starts.into_iter().collect(),
            visited: FxHashSet::default(),
            found: Findings::default(),
        };
        walk.to_visit.reverse();
        while let Some((key, setting)) = walk.to_visit.pop() {
            if walk.visited.insert((key, setting.subject, setting.at)) && !walk.found.is_full() {
                walk.visit(key, setting);
            }
        }
        walk
    }

    fn note(&mut self, key: String, owner: &str, result: Result<()>) {
        if let Err(fault) = result
            && self.found.0.iter().all(|(known, _)| *known != key)
        {
            self.found.add(key, in_rule(owner, fault));
        }
    }

    fn visit(&mut self, key: RuleKey, setting: Setting<'a>) {
        let book = setting.book;
        if let Some(index) = book.own_tables().position(|table| table.key == key).zip(book.table(key)) {
            let (index, table) = index;
            self.note(format!("tables.{index}.dice"), &table.name, setting.amount(&table.dice));
            self.to_visit.extend(table.rows.iter().rev().map(|row| (row.1, setting)));
        } else if let Some(deck) = book.deck(key) {
            for card in deck.cards.iter().rev() {
                let kept = card.keep.map(|at| Setting { subject: HolderKind::Side, at: Some(at), ..setting });
                self.to_visit.push((card.script, kept.unwrap_or(setting)));
            }
        } else if let Some(script) = book.script(key) {
            for (index, condition) in script.conditions.iter().enumerate() {
                self.note(format!("{}.if.{index}", script.source), &script.cause, setting.condition(condition));
            }
            for (index, action) in script.actions.iter().enumerate() {
                let result = self.action(action, setting);
                self.note(format!("{}.do.{index}", script.source), &script.cause, result);
            }
        }
    }

    fn action(&mut self, action: &Action, setting: Setting<'a>) -> Result<()> {
        let target = setting.reached(action.on)?;
        target.verb(action.verb)?;
        action.deed.amounts().try_for_each(|amount| setting.amount(amount))?;
        match &action.deed {
            Deed::Add(_, tally) | Deed::Set(_, tally) if setting.book.tally(tally.key).is_none() => {
                let ids = setting.book.tallies.iter().map(|tally| tally.id.as_str());
                let fix = if setting.book.tallies.is_empty() {
                    "Add the tally first.".to_owned()
                } else {
                    advice(&tally.id, ids)
                };
                refuse!("\"{}\" is not a tally. {fix}", tally.id)
            }
            Deed::Add(_, tally) | Deed::Set(_, tally) => target.tally(tally)?,
            Deed::Tell(words) | Deed::Ask(words) => blanks_in(words).try_for_each(|blank| target.blank(blank))?,
            Deed::Give { place: None, .. } => target.word(action.verb.id(), Meaning::Plain(PlainWord::Capital))?,
            Deed::Draw(deck) if target.subject == HolderKind::War && setting.book.keeps_cards(*deck) => {
                refuse!("This deck has cards to keep, and only a side has a hand. Make it for each side.")
            }
            Deed::Table(key) | Deed::Draw(key) | Deed::Group { script: key, later: None } => {
                self.to_visit.push((*key, target))
            }
            Deed::Group { script, .. } => {
                self.to_visit.push((*script, Setting { at: Some(Trigger::TurnStart), ..target }))
            }
            Deed::Choose(options) => self.to_visit.extend(options.iter().map(|option| (option.1, target))),
            _ => {}
        }
        Ok(())
    }
}

impl Setting<'_> {
    pub fn condition(self, condition: &Condition) -> Result<()> {
        match &condition.claim {
            Claim::Compare(left, _, right) => self.amount(left).and(self.amount(right)),
            Claim::Word { reach, id, meaning } => self.reached(*reach)?.word(id, *meaning),
        }
    }

    fn blank(self, name: &str) -> Result<()> {
        let figure = Amount::parse(name).and_then(|amount| self.amount(&amount).map(|()| amount));
        match (figure, nearest(name, BLANKS)) {
            _ if BLANKS.contains(&name) => Ok(()),
            (Ok(amount), _) if amount.dice().next().is_none() => Ok(()),
            (Err(fault), None) if name.contains('.') => Err(fault),
            _ => refuse!("Nothing can be put in place of {{{name}}}. {} A tally will do too.", advice(name, BLANKS)),
        }
    }
}

impl Rulebook {
    pub fn setting<'a>(&'a self, provisions: &'a [Provision], subject: HolderKind, at: Option<Trigger>) -> Setting<'a> {
        Setting { book: self, provisions, subject, at }
    }

    fn keeps_cards(&self, deck: RuleKey) -> bool {
        self.deck(deck).is_some_and(|deck| deck.cards.iter().any(|card| card.keep.is_some()))
    }

    fn walk<'a>(&'a self, provisions: &'a [Provision]) -> RuleWalk<'a> {
        let sentences = self.own_sentences().map(|(sentence, _)| sentence);
        RuleWalk::from(sentences.map(|one| (one.script, self.setting(provisions, one.each, Some(one.at)))))
    }

    /// The widest kind of subject that a table or a deck makes sense for, when it is called for at will.
    pub fn subject_for(&self, key: RuleKey, provisions: &[Provision]) -> Option<HolderKind> {
        HolderKind::ALL.iter().copied().find(|&kind| {
            let setting = self.setting(provisions, kind, None);
            let can_hold = kind != HolderKind::War || !self.keeps_cards(key);
            can_hold && setting.has(kind).is_ok() && RuleWalk::from([(key, setting)]).found.0.is_empty()
        })
    }

    /// The subject and the moment that a script, a table or a deck is first met with, if any sentence leads to it.
    pub fn first_use(&self, key: RuleKey, provisions: &[Provision]) -> Option<(HolderKind, Option<Trigger>)> {
        self.walk(provisions).visited.into_iter().filter(|visit| visit.0 == key).map(|visit| (visit.1, visit.2)).min()
    }

    pub fn check(&self, provisions: &[Provision], found: &mut Findings) {
        let mut walk = self.walk(provisions);
        for (index, tally) in self.tallies.iter().enumerate() {
            let setting = self.setting(provisions, tally.of, Some(Trigger::Start));
            walk.note(format!("tallies.{index}.of"), &tally.name, setting.has(tally.of));
            walk.note(format!("tallies.{index}.start"), &tally.name, setting.amount(&tally.start));
        }
        for (sentence, script) in self.own_sentences() {
            let setting = self.setting(provisions, sentence.each, Some(sentence.at));
            let cost =
                sentence.cost.iter().try_for_each(|(tally, price)| setting.tally(tally).and(setting.amount(price)));
            for (key, result) in
                [("at", setting.meets(sentence.at)), ("each", setting.has(sentence.each)), ("cost", cost)]
            {
                walk.note(format!("{}.{key}", script.source), &script.cause, result);
            }
        }
        found.0.append(&mut walk.found.0);
        let tables =
            self.own_tables().enumerate().map(|(index, table)| (format!("tables.{index}"), table.key, &table.name));
        let decks = self.decks.iter().enumerate().map(|(index, deck)| (format!("decks.{index}"), deck.key, &deck.name));
        let ending = self.all_that_end();
        let visited: FxHashSet<RuleKey> = walk.visited.iter().map(|visit| visit.0).collect();
        for (source, key, name) in tables.chain(decks) {
            if !ending.contains(&key) {
                found.add(
                    source,
                    in_rule(name, "This is a loop that never ends. Give it a result that throws and draws no more."),
                );
            } else if !visited.contains(&key) && !found.is_full() && self.subject_for(key, provisions).is_none() {
                let subject = if provisions.contains(&Provision::Sides) { HolderKind::Side } else { HolderKind::War };
                found.0.append(&mut RuleWalk::from([(key, self.setting(provisions, subject, None))]).found.0);
            }
        }
    }

    /// The scripts, tables and decks that can come to an end, with luck.
    fn all_that_end(&self) -> FxHashSet<RuleKey> {
        let mut ending = FxHashSet::default();
        loop {
            let ends = |action: &Action| match &action.deed {
                Deed::Table(key) | Deed::Draw(key) | Deed::Group { script: key, later: None } => ending.contains(key),
                Deed::Choose(options) => options.is_empty() || options.iter().any(|option| ending.contains(&option.1)),
                _ => true,
            };
            let can_end = |script: &Script| !script.conditions.is_empty() || script.actions.iter().all(ends);
            let scripts = self.scripts.iter().filter(|(_, script)| can_end(script)).map(|(&key, _)| key);
            let tables = self
                .tables
                .iter()
                .filter(|table| table.rows.is_empty() || table.rows.iter().any(|row| ending.contains(&row.1)));
            let decks = self.decks.iter().filter(|deck| {
                deck.cards.is_empty()
                    || deck.cards.iter().any(|card| card.keep.is_some() || ending.contains(&card.script))
            });
            let now: FxHashSet<RuleKey> =
                scripts.chain(tables.map(|table| table.key)).chain(decks.map(|deck| deck.key)).collect();
            if now.len() == ending.len() {
                return now;
            }
            ending = now;
        }
    }

    /// The faults that can be seen only with the battle rules to hand. `others` are the ids of sides, places and so on.
    pub fn check_troops(&self, rules: &RuleSet, others: &[&str], found: &mut Findings) {
        let word = |condition: &Condition| match &condition.claim {
            Claim::Word { id, meaning: Meaning::Troops, .. } if !rules.knows_troops(id) => {
                let types = rules.types.iter().map(|kind| kind.id.as_str());
                let known = PlainWord::ids().chain(types).chain(rules.grade_ids()).chain(others.iter().copied());
                match nearest(id, known) {
                    _ if self.tallies.iter().any(|tally| tally.id == *id) => {
                        refuse!("\"{id}\" is a tally. Compare it with something, as in \"{id} >= 1\".")
                    }
                    Some(meant) => refuse!("\"{id}\" is not a word that can be tested. Did you mean \"{meant}\"?"),
                    None => refuse!(
                        "\"{id}\" is not a word that can be tested. Use one such as won or town, or the id of a side, place, \
                         terrain, season, unit type, quality or trait."
                    ),
                }
            }
            _ => Ok(()),
        };
        let deed = |deed: &Deed| match deed {
            Deed::Trait { id, .. } if rules.find_trait(id).is_none() => {
                let traits = rules.traits.iter().map(|grade| grade.id.as_str());
                refuse!("\"{id}\" is not a trait in {}. {}", rules.name, advice(id, traits))
            }
            _ => deed.line().map_or(Ok(()), |line| line.check(rules)),
        };
        for (_, script) in self.scripts() {
            let words =
                script.conditions.iter().map(word).enumerate().map(|(index, result)| (format!("if.{index}"), result));
            let deeds =
                script.actions.iter().enumerate().map(|(index, action)| (format!("do.{index}"), deed(&action.deed)));
            for (key, fault) in words.chain(deeds).filter_map(|(key, result)| Some((key, result.err()?))) {
                found.add(format!("{}.{key}", script.source), in_rule(&script.cause, fault));
            }
            if found.is_full() {
                break;
            }
        }
    }
}
