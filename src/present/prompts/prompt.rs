//! What a position is waiting for, in words, with the answers that it will take.

use serde::Serialize;

use crate::engine::battle::Phase;
use crate::engine::campaign::{Due, FightMode, FormationId, Order, RuleAsk};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Need, Pair};
use crate::engine::play::Answer;
use crate::engine::text::{advice, slug};
use crate::engine::view::{Seat, View, Waiting};

#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    pub id: String,
    pub label: String,
    #[serde(skip)]
    pub answer: Answer,
}

pub fn offer(id: impl Into<String>, label: impl Into<String>, answer: Answer) -> Offer {
    Offer { id: id.into(), label: label.into(), answer }
}

#[derive(Clone, Debug, Default)]
pub struct Prompt {
    pub title: String,
    pub text: String,
    /// The answers to the question.
    pub options: Vec<Offer>,
    /// What else may be done just now.
    pub also: Vec<Offer>,
}

impl Prompt {
    pub fn new(title: impl Into<String>, text: impl Into<String>, options: Vec<Offer>) -> Self {
        Self { title: title.into(), text: text.into(), options, also: Vec::new() }
    }
}

pub fn die_offers(die: Die) -> Vec<Offer> {
    let faces = die.faces().map(|face| offer(face.to_string(), format!("I threw {face}"), Answer::Die(face)));
    faces.chain([offer("roll", "Roll for me", Answer::Roll)]).collect()
}

pub fn mode_offer(mode: FightMode) -> Offer {
    let (id, label) = match mode {
        FightMode::Enter => ("enter", "Enter the result"),
        FightMode::Rosters => ("rosters", "Keep my rosters"),
        FightMode::Assist => ("assist", "Assist my table"),
        FightMode::Opponent => ("opponent", "Play my enemy"),
        FightMode::Screen => ("screen", "Play on screen"),
        FightMode::Resolve => ("resolve", "Resolve it"),
    };
    offer(id, label, Answer::Fight(mode))
}

impl View {
    pub fn prompt(&self) -> Prompt {
        let mut prompt = match self.waiting() {
            Waiting::Campaign(due) => return self.campaign_prompt(due),
            Waiting::Battle(fighting, need) => fighting.prompt(need),
            Waiting::Form(fighting) => fighting.form_prompt(),
        };
        prompt.also.extend(self.orders().into_iter().filter_map(|order| self.manoeuvre_offer(order)));
        prompt
    }

    /// Why a formation has no order that it could be given.
    pub fn why_halted(&self, id: FormationId) -> String {
        let formation = &self[id];
        let next_door =
            self.design().map().zip(formation.place()).and_then(|(map, from)| map.place(from).links.first());
        let refusal = next_door.and_then(|&to| self.check_order(self.order_to_move(id, to)).err());
        refusal.map_or_else(|| format!("{} cannot march just now.", formation.name), |fault| fault.to_string())
    }

    /// The answer that an option's id, or a die's face, stands for.
    pub fn understand(&self, typed: &str) -> Result<Answer> {
        let prompt = self.prompt();
        let id = typed.trim().to_lowercase();
        let wants_die = match self.waiting() {
            Waiting::Battle(fighting, Need::Throw(..)) => !matches!(fighting.state.phase, Phase::Draw { .. }),
            waiting => {
                matches!(waiting, Waiting::Campaign(Due::Throw { .. } | Due::Rule { asks: RuleAsk::Die { .. }, .. }))
            }
        };
        if let Some(offer) = prompt.options.iter().chain(&prompt.also).find(|offer| offer.id == id) {
            return Ok(offer.answer);
        } else if let Some(number) = id.parse().ok().filter(|_| wants_die) {
            return Ok(Answer::Die(Face(number)));
        } else if let Some(score) = id.strip_prefix("score:") {
            return parse_score(score).map(Answer::Score);
        } else if let Some(choice) = id.strip_prefix("among:").and_then(|numbers| self.fighting()?.pick_among(numbers))
        {
            return Ok(Answer::Choice(choice));
        } else if let Some(order) = self.unlisted_march(&id).or_else(|| self.order_by_other_id(&id)) {
            return Ok(Answer::Order(order));
        } else if matches!(self.waiting(), Waiting::Campaign(Due::Draw(_))) {
            return self.understand_card(&id);
        } else if prompt.options.is_empty() {
            refuse!("\"{typed}\" cannot be done. {}", prompt.text);
        }
        refuse!(
            "\"{typed}\" is not an option now. {} {}",
            prompt.text,
            advice(typed, prompt.options.iter().map(|o| &*o.id))
        )
    }

    /// A use by its long id, an attack that may be refused with a reason, or a halt where a rule says `done`.
    fn order_by_other_id(&self, id: &str) -> Option<Order> {
        if let Some(place) = id.strip_prefix("attack:") {
            return self.design().map()?.find(place).ok().map(Order::Attack);
        }
        if let Some((place, side)) = id.strip_prefix("scout:").zip(self.due().orderer()) {
            return self.design().map()?.find(place).ok().map(|to| Order::Scout { side, to });
        }
        self.orders().into_iter().find(|&order| match order {
            Order::Use { sentence, subject } => self.long_id(sentence, subject).is_some_and(|own| own == id),
            order => order == Order::Halt && id == "halt",
        })
    }

    /// Standing orders, which are too many to offer; or a march that is not on offer, so that the campaign can say why.
    fn unlisted_march(&self, id: &str) -> Option<Order> {
        let (verb, rest) = id.split_once(':').filter(|(verb, _)| ["march", "head"].contains(verb))?;
        let (name, place) = rest.split_once(':')?;
        let named = self.formations().filter(|(_, formation)| slug(&formation.name) == name);
        let (formation, _) = named.min_by_key(|(_, formation)| Some(formation.side) != self.due().orderer())?;
        let to = self.design().map()?.find(place).ok()?;
        Some(if verb == "head" { Order::Head { formation, to: Some(to) } } else { Order::March { formation, to } })
    }
}

/// `20-12`, with the attacker's first. Nothing at all is no score.
pub fn parse_score(typed: &str) -> Result<Option<Pair<u16>>> {
    let parts: Vec<&str> =
        typed.split(|c: char| c.is_whitespace() || "-–—:/".contains(c)).filter(|part| !part.is_empty()).collect();
    let has_sign = typed.trim_start().starts_with(['-', '–', '—']);
    match parts.iter().map(|part| part.parse::<u16>().ok()).collect::<Option<Vec<u16>>>().as_deref() {
        Some([]) => Ok(None),
        Some(&[attacker, defender]) if typed.matches(['-', '–', '—']).count() <= 1 && !has_sign => {
            Ok(Some(Pair::new(attacker, defender)))
        }
        _ => refuse!("\"{typed}\" is not a score. Write the attacker's and then the defender's, such as 20-12."),
    }
}

/// Every seat that a side could change to.
pub fn seat_offers(id: &str, name: &str, now: Seat, answer: impl Fn(Seat) -> Answer) -> Vec<Offer> {
    let change = |seat: Seat| match seat {
        Seat::Person => offer(format!("person:{id}"), format!("Take {name} back"), answer(seat)),
        Seat::Computer => offer(format!("computer:{id}"), format!("Hand {name} to the computer"), answer(seat)),
        _ => offer(
            format!("{}:{id}", seat.commander()),
            format!("Hand {name} to the {} computer", seat.commander()),
            answer(seat),
        ),
    };
    [Seat::Person, Seat::Computer, Seat::Strong, Seat::Random]
        .into_iter()
        .filter(|&seat| seat != now)
        .map(change)
        .collect()
}
