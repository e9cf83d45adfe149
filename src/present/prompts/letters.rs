//! The few lines that carry a side's orders, or a battle's result, in a message.

use crate::engine::army::Fate;
use crate::engine::battle::{BattleResult, Engagement, Remains, UnitIx};
use crate::engine::campaign::{FormationId, Order, SideId, Turn};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::play::Answer;
use crate::engine::rules::Strength;
use crate::engine::text::{advice, slug, tidy};
use crate::engine::view::View;

const ORDERS: [&str; 2] = ["Orders for", "End of orders"];
const RESULT: [&str; 2] = ["Result of", "End of result"];
/// What may stand between a formation and a place.
const VERBS: [&str; 17] = [
    "march", "marches", "attack", "attacks", "move", "moves", "go", "goes", "sail", "sails", "advance", "advances",
    "will", "to", "on", "into", "for",
];
const STAYING: [&str; 8] = ["hold", "holds", "stay", "stays", "halt", "halts", "rest", "rests"];

#[derive(Clone, Debug, PartialEq)]
pub enum LetterTopic {
    /// With the side, unless they have no heading.
    Orders(Option<String>),
    /// With the battle.
    Result(String),
}

#[derive(Clone, Debug)]
pub struct Letter {
    pub topic: LetterTopic,
    pub war: Option<String>,
    pub turn: Option<String>,
    /// With their numbers in the message.
    pub lines: Vec<(usize, String)>,
    /// How many times it has been quoted.
    pub depth: usize,
    pub is_closed: bool,
}

/// The lines that a letter begins and ends with.
#[derive(Clone, Debug)]
pub struct Letterhead {
    pub opening: Vec<String>,
    pub closing: &'static str,
}

impl Letterhead {
    /// `war` is its name and mark, if there is a war.
    fn new([lead, closing]: [&'static str; 2], name: &str, war: Option<(&str, Turn)>) -> Self {
        let war = war.into_iter().flat_map(|(war, turn)| [format!("War: {war}"), format!("Turn: {turn}")]);
        Self { opening: [format!("{lead} {name}")].into_iter().chain(war).collect(), closing }
    }

    pub fn of_orders(side: &str, war: &str, turn: Turn) -> Self {
        Self::new(ORDERS, side, Some((war, turn)))
    }

    pub fn of_result(battle: &str, war: Option<(&str, Turn)>) -> Self {
        Self::new(RESULT, battle, war)
    }
}

fn after<'a>(lead: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(lead.len())?;
    start.eq_ignore_ascii_case(lead).then(|| rest.trim())
}

impl Letter {
    /// Every letter in a message. One with no heading is all of it.
    pub fn all_in(message: &str) -> Vec<Letter> {
        let blank = |topic, depth| Letter { topic, war: None, turn: None, lines: Vec::new(), depth, is_closed: false };
        let mut letters = vec![blank(LetterTopic::Orders(None), 0)];
        for (number, quoted) in (1..).zip(message.lines()) {
            let bare = quoted.trim_start_matches(|mark: char| mark.is_whitespace() || ">|".contains(mark));
            let depth = quoted[..quoted.len() - bare.len()].matches('>').count();
            let line = tidy(bare);
            let orders =
                after(ORDERS[0], &line).map(|side| LetterTopic::Orders(Some(side.trim_end_matches(':').to_owned())));
            let topic = orders.or(after(RESULT[0], &line).map(|battle| LetterTopic::Result(battle.to_owned())));
            match (topic, letters.last_mut().filter(|letter| !letter.is_closed && !line.is_empty())) {
                (Some(topic), _) => letters.push(blank(topic, depth)),
                (None, None) => {}
                (None, Some(letter)) => letter.take(number, line),
            }
        }
        let has_a_proper_one = letters.iter().any(|letter| letter.war.is_some() || letter.is_closed);
        let has_a_heading = letters.len() > 1;
        letters.retain(|letter| match has_a_proper_one {
            true => letter.war.is_some() || letter.is_closed,
            false => !has_a_heading || letter.topic != LetterTopic::Orders(None),
        });
        letters.sort_by_key(|letter| letter.depth);
        letters
    }

    fn take(&mut self, number: usize, line: String) {
        match (after("War:", &line), after("Turn:", &line)) {
            _ if [ORDERS[1], RESULT[1]].iter().any(|end| slug(end) == slug(&line)) => self.is_closed = true,
            (Some(war), _) if self.war.is_none() => self.war = Some(war.to_owned()),
            (_, Some(turn)) if self.turn.is_none() => self.turn = Some(turn.to_owned()),
            _ => self.lines.push((number, line)),
        }
    }

    /// Refuses one that is for another war or another turn, or that has lost its end.
    pub fn check(&self, view: &View, mark: &str) -> Result<()> {
        let what = if let LetterTopic::Result(_) = self.topic { "This result is" } else { "These orders are" };
        let name = &view.design().name;
        let is_this_war = |war: &&String| {
            let (named, marked) = war.rsplit_once('#').unwrap_or((war, ""));
            if marked.is_empty() { slug(named) == slug(name) } else { marked.trim().eq_ignore_ascii_case(mark) }
        };
        if let Some(war) = self.war.as_ref().filter(|war| !is_this_war(war)) {
            refuse!("{what} for another war, {war}. This is {name} #{mark}.");
        } else if let Some(turn) =
            self.turn.as_ref().filter(|turn| turn.parse() != Ok(view.turn.0) && !view.design().is_book())
        {
            refuse!("{what} for turn {turn}, and this is turn {}.", view.turn);
        } else if self.war.as_ref().is_some_and(|war| war.contains('#')) && !self.is_closed {
            refuse!("{what} cut short: the last line, “End of…”, is missing. Paste the whole message.");
        }
        Ok(())
    }

    /// The lines of the result form, and last the result itself.
    pub fn result(&self, engagement: &Engagement) -> Result<Vec<Answer>> {
        let mut answers = Vec::new();
        let mut result = None;
        for (number, line) in &self.lines {
            let read = match after("Winner:", line) {
                Some(winner) => read_winner(winner, engagement).map(|winner| result = Some(winner)),
                None => read_unit(line, engagement).map(|answer| answers.push(answer)),
            };
            read.map_err(|fault| Fault::new(format!("Line {number}, “{line}”: {fault}")))?;
        }
        let Some(result) = result else {
            refuse!("The result does not say who won. Add a line such as “Winner: attacker”.")
        };
        answers.push(Answer::Result(result));
        Ok(answers)
    }
}

fn read_winner(winner: &str, engagement: &Engagement) -> Result<BattleResult> {
    let winner = slug(winner);
    let is_named = |result: &BattleResult| match result.winner() {
        Some(role) => winner.starts_with(role.id()) || winner == slug(&engagement.forces[role].banner.name),
        None => winner.starts_with("nobody") || winner.contains("draw"),
    };
    BattleResult::ALL.into_iter().find(is_named).ok_or_else(|| Fault::new("Name the attacker, the defender or nobody."))
}

/// `3. Grenadiers: 2`, or for a general, `killed`.
fn read_unit(line: &str, engagement: &Engagement) -> Result<Answer> {
    let parts = line
        .split_once('.')
        .and_then(|(number, rest)| Some((number.parse::<u16>().ok()?.checked_sub(1)?, rest.rsplit_once(':')?)));
    let Some((index, (name, left))) = parts else {
        refuse!("Write a unit’s number, its name and what it has left, as in “3. Guards: 2”.")
    };
    let unit = UnitIx(index);
    if unit.index() >= engagement.unit_count() || slug(&engagement.unit(unit).name) != slug(name) {
        refuse!("This battle has no such unit. The page may be from before a change.");
    }
    let fate = [Fate::Killed, Fate::Captured].into_iter().find(|fate| fate.name() == slug(left));
    match (fate, left.trim().parse()) {
        (Some(fate), _) => Ok(Answer::Report { unit, remains: Remains::fallen(fate) }),
        (_, Ok(strength)) => Ok(Answer::Report { unit, remains: Remains::left(Strength(strength)) }),
        _ => refuse!("Give its strength as a number."),
    }
}

impl View {
    /// The side's formation that a line begins with, and the words after it.
    fn addressee(&self, side: SideId, line: &str) -> Option<(FormationId, String)> {
        let words = slug(line) + "-";
        let own =
            self.movers(side).filter_map(|(id, one, _)| Some((id, words.strip_prefix(&(slug(&one.name) + "-"))?)));
        own.min_by_key(|(_, rest)| rest.len()).map(|(id, rest)| (id, rest.trim_end_matches('-').to_owned()))
    }

    /// Whether a line of a message with no heading is meant for an order, and is not a greeting.
    pub fn looks_like_an_order(&self, side: SideId, line: &str) -> bool {
        let words = slug(line);
        let has_a_verb = words.split('-').any(|word| VERBS[..12].contains(&word) || STAYING.contains(&word));
        let names_a_place = || {
            words.rsplit_once("-to-").zip(self.design().map()).is_some_and(|((_, place), map)| map.find(place).is_ok())
        };
        has_a_verb
            || names_a_place()
            || self.addressee(side, line).is_some() && !self.is_greeting(side, line)
            || self.read_order(side, line).is_ok()
    }

    /// `A good week to you`, where a formation is called A.
    fn is_greeting(&self, side: SideId, line: &str) -> bool {
        self.addressee(side, line)
            .is_some_and(|(id, rest)| self[id].name.len() == 1 && rest.contains('-') && !line.contains(':'))
    }

    /// `None` is an order to do nothing.
    pub fn read_order(&self, side: SideId, line: &str) -> Result<Option<Answer>> {
        let prompt = self.prompt();
        let is_an_order = |answer: &Answer| matches!(answer, Answer::Order(_));
        let mut offers = prompt.options.iter().chain(&prompt.also).filter(|offer| is_an_order(&offer.answer));
        if let Some(offer) = offers.find(|offer| slug(&offer.label) == slug(line) || offer.id == line.to_lowercase()) {
            return Ok(Some(offer.answer));
        } else if !line.contains(' ') && line.contains(':') {
            return self.understand(line).and_then(|answer| {
                if is_an_order(&answer) { Ok(Some(answer)) } else { refuse!("That is not an order.") }
            });
        }
        let Some(map) = self.design().map() else { refuse!("That is not one of the choices. {}", prompt.text) };
        let place = |words: &str| {
            let mut rest = words;
            while map.find(rest).is_err()
                && let Some((_, more)) = rest.split_once('-').filter(|(word, _)| VERBS.contains(word))
            {
                rest = more;
            }
            map.find(rest)
        };
        let Some((formation, rest)) = self.addressee(side, line) else {
            if let Some(rest) = ["scout-", "scouts-", "send-scouts-"]
                .iter()
                .find_map(|lead| slug(line).strip_prefix(lead).map(str::to_owned))
            {
                return Ok(Some(Answer::Order(Order::Scout { side, to: place(&rest)? })));
            }
            let first = line.split([':', ',']).next().unwrap_or_default();
            refuse!(
                "It names no formation of {}. {}",
                self[side].name,
                advice(first, self.movers(side).map(|(_, one, _)| &*one.name))
            )
        };
        let order = match rest.split_once('-').unwrap_or((&rest, "")) {
            ("head" | "heads" | "make" | "makes", goal) => Order::Head { formation, to: Some(place(goal)?) },
            (verb, _) if STAYING.contains(&verb) && map.find(&rest).is_err() => {
                return Ok(self.marches.goal_of(formation).map(|_| Answer::Order(Order::Head { formation, to: None })));
            }
            _ => self.order_to_move(formation, place(&rest)?),
        };
        Ok(Some(Answer::Order(order)))
    }
}
