//! The questions of a campaign's own rules, and what they offer.

use super::prompt::{die_offers, offer};
use super::{Offer, Prompt};
use crate::engine::campaign::{
    Deck, Deed, FormationId, FreshTroops, Holder, HolderKind, MusterTask, Order, Performance, RuleAsk, RuleKey,
    ScriptStep, SentenceTask, SideId, Task, Topic,
};
use crate::engine::dice::Face;
use crate::engine::play::Answer;
use crate::engine::text::{as_sentence, capitalised, joined, slug, spelt};
use crate::engine::view::View;
use crate::present::prose::Phrasebook;

impl View {
    pub fn phrasebook(&self) -> Phrasebook<'_> {
        Phrasebook::of(self.design(), self.rules())
    }

    /// A unit is given with its formation, since many share a name.
    pub fn holder_name(&self, holder: Holder) -> String {
        let name = self.situation().name_of(holder.into()).unwrap_or_default();
        match holder {
            Holder::Unit(unit)
                if self.kind_of(holder) == HolderKind::Unit
                    && let Some((formation, _)) = self.locate(unit) =>
            {
                format!("{name} of {}", self.named(formation))
            }
            _ => name,
        }
    }

    pub fn kind_of(&self, holder: Holder) -> HolderKind {
        let is_general = |(formation, index): (FormationId, usize)| self[formation].members[index].unit.is_general();
        match holder {
            Holder::War => HolderKind::War,
            Holder::Side(_) => HolderKind::Side,
            Holder::Place(_) => HolderKind::Place,
            Holder::Formation(_) => HolderKind::Formation,
            Holder::Unit(unit) if self.locate(unit).is_some_and(is_general) => HolderKind::General,
            Holder::Unit(_) => HolderKind::Unit,
        }
    }

    pub(super) fn rule_prompt(&self, side: Option<SideId>, asks: RuleAsk, orders: Vec<Offer>) -> Prompt {
        let who = side.map_or("Nobody", |side| &self[side].name);
        let (title, text) = match self.agenda.last() {
            Some(Task::Musters(task)) => self.muster_words(task, who),
            Some(Task::Sentences(task)) => match &**task {
                SentenceTask::Perform(run) => self.performance_words(run),
                SentenceTask::Open { tally, holder, faces }
                    if let Some(tally) = self.design().rulebook.tally(*tally) =>
                {
                    let start = self.phrasebook().about(tally.of).value(&tally.start);
                    (
                        tally.name.clone(),
                        format!("For {}, it starts at {start}.{}", self.holder_name(*holder), so_far(faces)),
                    )
                }
                SentenceTask::OfferCards { at, .. } => {
                    ("A card to play?".to_owned(), format!("{who} may play a card {}.", at.for_a_card()))
                }
                SentenceTask::Wait(Some(_)) => ("Halted".to_owned(), format!("{who} must sit this turn out.")),
                _ => ("A lull".to_owned(), "Nobody can attack this turn.".to_owned()),
            },
            _ => Default::default(),
        };
        let rest = vec![offer("roll-all", "Roll all that the rules ask for", Answer::RollAll)];
        match (asks, self.deck_in_hand()) {
            (RuleAsk::Die { die, .. }, _) => Prompt { also: rest, ..Prompt::new(title, text, die_offers(die)) },
            (RuleAsk::Card(_), Some(deck)) => Prompt { also: rest, ..Prompt::new(title, text, self.card_offers(deck)) },
            _ => Prompt::new(title, text, orders),
        }
    }

    fn performance_in_hand(&self) -> Option<&Performance> {
        match self.agenda.last()? {
            Task::Sentences(task) if let SentenceTask::Perform(run) = &**task => Some(run),
            _ => None,
        }
    }

    fn deed_in_hand(&self) -> Option<&Deed> {
        match self.performance_in_hand()?.in_hand(&self.design().rulebook)?.1 {
            ScriptStep::Act(action) => Some(&action.deed),
            _ => None,
        }
    }

    fn deck_in_hand(&self) -> Option<&Deck> {
        if let Deed::Draw(deck) = self.deed_in_hand()? { self.design().rulebook.deck(*deck) } else { None }
    }

    /// The rows of the table that is being thrown on.
    pub fn table_in_hand(&self) -> Option<Vec<(String, String)>> {
        let Deed::Table(table) = self.deed_in_hand()? else { return None };
        Some(self.phrasebook().rows(self.design().rulebook.table(*table)?))
    }

    /// Whether a rule has stopped for the player to settle something by hand.
    pub fn is_asking_the_umpire(&self) -> bool {
        matches!(self.deed_in_hand(), Some(Deed::Ask(_)))
    }

    fn card_offers(&self, deck: &Deck) -> Vec<Offer> {
        let left = self.situation().cards_left(deck).into_iter().zip((1..=u8::MAX).map(Face));
        let mut offers: Vec<Offer> =
            left.map(|(card, face)| offer(format!("card:{}", card.id), &card.name, Answer::Die(face))).collect();
        offers.dedup_by(|one, two| one.id == two.id);
        offers.push(offer("roll", "Draw for me", Answer::Roll));
        offers
    }

    fn performance_words(&self, run: &Performance) -> (String, String) {
        let now = self.situation();
        let Some((script, step)) = run.in_hand(&self.design().rulebook) else { return Default::default() };
        let target = run.target(now).unwrap_or(run.topic);
        let words = self.phrasebook().about(self.kind_of(run.topic.subject));
        let name = |holder| if holder == Holder::War { "the umpire".to_owned() } else { self.holder_name(holder) };
        let who = name(run.topic.subject);
        let text = match step {
            ScriptStep::Test(condition) => {
                let need = match words.number_needed(condition, now.reckoner(run.topic)) {
                    Some(needed) => format!("{who} needs {needed}."),
                    None => format!("Throw to see whether {}.", words.condition(condition, &who)),
                };
                let prize = words.outcome(script, &script.conditions[run.step + 1..], "it");
                need + &prize.map(|prize| format!(" If so: {prize}")).unwrap_or_default()
            }
            ScriptStep::Act(action) => match &action.deed {
                Deed::Ask(question) => as_sentence(&now.reckoner(target).filled(question)),
                Deed::Choose(_) => format!("{} must choose.", name(target.subject)),
                Deed::Table(key) if let Some(table) = self.design().rulebook.table(*key) => {
                    let words = words.about(self.kind_of(target.subject));
                    let text =
                        format!("{} throws {}.{}", name(target.subject), words.value(&table.dice), so_far(&run.faces));
                    return (table.name.clone(), capitalised(&text));
                }
                _ => words.action(action, &who),
            },
            ScriptStep::Begin => String::new(),
        };
        (script.cause.clone(), capitalised(&text) + &so_far(&run.faces))
    }

    fn muster_words(&self, task: &MusterTask, who: &str) -> (String, String) {
        let rules = &self.design().muster;
        match (task, &rules.fresh) {
            (MusterTask::Afresh { faces, .. }, Some(FreshTroops::Line(line))) => {
                let mut dice = line.0.iter().flat_map(|part| part.count.dice().map(move |die| (die, &part.troops)));
                let next = dice
                    .nth(faces.len())
                    .map(|(die, troops)| format!(" Throw a {die} for the {troops}."))
                    .unwrap_or_default();
                ("The muster".to_owned(), format!("{who} musters {}.{next}", self.phrasebook().line(line)))
            }
            (MusterTask::Afresh { .. }, _) => {
                ("The muster".to_owned(), format!("{who} throws for the next unit of a random army."))
            }
            (MusterTask::Pick { chosen, .. }, _) => {
                let limits =
                    [rules.pick.map(|most| spelt(most, "unit")), rules.points.map(|most| format!("{most} points"))];
                let limits = joined(&limits.into_iter().flatten().collect::<Vec<_>>(), "and");
                (
                    "Choose your force".to_owned(),
                    format!("{who} may field {limits}, and has picked {}.", spelt(chosen.len(), "unit")),
                )
            }
        }
    }

    /// Its id with its subject's name. The first use of each sentence goes by the id alone too.
    pub(super) fn long_id(&self, sentence: RuleKey, subject: Holder) -> Option<String> {
        let name = match subject {
            Holder::Formation(id) if !self.design().is_contest() && self.design().map().is_some() => {
                self[id].name.to_string()
            }
            Holder::Unit(unit) => unit.0.to_string(),
            _ => self.holder_name(subject),
        };
        Some(format!("use:{}:{}", self.design().rulebook.sentence(sentence)?.id, slug(&name)))
    }

    /// `Raise infantry (6 gold)`.
    pub fn use_label(&self, key: RuleKey, subject: Holder) -> String {
        let book = &self.design().rulebook;
        let Some((sentence, script)) = book.sentence(key).zip(book.script(key)) else { return String::new() };
        let own = self.situation().reckoner(Topic::of(subject));
        let price =
            |(named, price): &(_, _)| Some(format!("{} {}", own.figure(price).max(0), own.tally(named)?.0.noun()));
        match &sentence.cost.iter().filter_map(price).collect::<Vec<_>>()[..] {
            [] => script.cause.clone(),
            prices => format!("{} ({})", script.cause, joined(prices, "and")),
        }
    }

    /// `earlier` are the orders that are listed before it.
    pub(super) fn rule_offer(&self, order: Order, earlier: &[Order]) -> Option<(String, String)> {
        let book = &self.design().rulebook;
        Some(match (order, self.agenda.last()?) {
            (Order::Attack(place), _) => {
                let own = self.design().map()?.place(place);
                (format!("attack:{}", slug(&own.id)), format!("Attack {}", own.name))
            }
            (Order::Use { sentence, subject }, _) => {
                let is_first =
                    !earlier.iter().any(|other| matches!(other, Order::Use { sentence: key, .. } if *key == sentence));
                let id = if is_first {
                    format!("use:{}", book.sentence(sentence)?.id)
                } else {
                    self.long_id(sentence, subject)?
                };
                (id, capitalised(&format!("{}: {}", self.holder_name(subject), self.use_label(sentence, subject))))
            }
            (Order::Play { side, card }, _) => {
                let (_, own) = book.card(card)?;
                let is_first =
                    !earlier.iter().any(|other| matches!(other, Order::Play { card: key, .. } if *key == card));
                let whose = if is_first { String::new() } else { format!(":{}", slug(&self[side].name)) };
                (format!("play:{}{whose}", own.id), format!("Play “{}”", own.name))
            }
            (Order::Choose(index), Task::Musters(task)) => {
                let MusterTask::Pick { role, .. } = **task else { return None };
                let unit = &self.situation().roster(role).get(index)?.unit;
                (
                    format!("field:{}", index + 1),
                    format!("{} ({}, {} SP)", unit.name, unit.description(), unit.strength),
                )
            }
            (Order::Choose(index), _) => {
                let Deed::Choose(options) = self.deed_in_hand()? else { return None };
                (format!("choose:{}", index + 1), options.get(index)?.0.clone())
            }
            (Order::Halt, Task::Musters(_)) => ("done".to_owned(), "The strongest make up the number".to_owned()),
            (Order::Halt, Task::Sentences(task)) => {
                let label = if matches!(**task, SentenceTask::OfferCards { .. }) { "Play no card" } else { "Carry on" };
                ("done".to_owned(), label.to_owned())
            }
            _ => return None,
        })
    }

    /// What an option of the choice in hand would do.
    pub fn option_words(&self, index: usize) -> Option<String> {
        let Deed::Choose(options) = self.deed_in_hand()? else { return None };
        let subject = self.performance_in_hand()?.target(self.situation())?.subject;
        Some(self.phrasebook().about(self.kind_of(subject)).script(options.get(index)?.1))
    }
}

fn so_far(faces: &[Face]) -> String {
    let faces: Vec<String> = faces.iter().map(ToString::to_string).collect();
    if faces.is_empty() { String::new() } else { format!(" Thrown so far: {}.", joined(&faces, "and")) }
}
