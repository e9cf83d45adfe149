//! What a side may ask for, or play from its hand, in its own part of the turn.

use super::deeds::Reason;
use super::state::{Performance, Topic};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::{Holder, Order, RuleKey, Sentence, SideId, Situation, Trigger};
use crate::engine::fault::{Fault, Result};

impl<'a> Situation<'a> {
    fn can_have(self, sentence: &Sentence, topic: Topic) -> bool {
        let own = self.reckoner(topic);
        let can_pay = |(named, price): &(_, _)| {
            let left = own
                .tally(named)
                .map(|(tally, holder)| (tally, i64::from(self.tally(tally, holder)) - own.figure(price).max(0)));
            left.is_some_and(|(tally, left)| left >= (*tally.range.start()).max(0).into())
        };
        let may_hold =
            || self.design().rulebook.script(sentence.script).is_some_and(|script| own.may_hold(&script.conditions));
        self.may_fire(sentence, topic.subject) && sentence.cost.iter().all(can_pay) && may_hold()
    }

    /// Everything that a side could use or play just now, were it its part.
    pub fn uses(self, side: SideId) -> impl Iterator<Item = Order> + use<'a> {
        let scene = Topic::of(Holder::Side(side));
        let is_at_war = !self.state.gone.contains(&side);
        let asked = self
            .design()
            .rulebook
            .sentences
            .iter()
            .filter(move |one| one.is_asked() && is_at_war && self.is_in_season(one));
        let uses = asked.flat_map(move |sentence| {
            let affordable =
                self.subjects(sentence, scene).into_iter().filter(move |&topic| self.can_have(sentence, topic));
            affordable.map(|topic| Order::Use { sentence: sentence.script, subject: topic.subject })
        });
        uses.chain(self.plays(Trigger::Asked, scene))
    }

    pub fn can_use(self, side: SideId) -> bool {
        self.uses(side).next().is_some()
    }
}

impl Clerk<'_> {
    /// It is done before whatever is in hand, which then goes on.
    pub fn begin_use(&mut self, order: Order) -> Result<()> {
        match order {
            Order::Play { side, card } => self.play(side, card, Topic::of(Holder::Side(side))),
            Order::Use { sentence, subject } => self.pay_for(sentence, Topic::of(subject))?,
            _ => return Err(Fault::broken(format!("{order:?} was taken for a use"))),
        }
        Ok(())
    }

    fn pay_for(&mut self, key: RuleKey, topic: Topic) -> Result<()> {
        let book = &self.design().rulebook;
        let Some((sentence, script)) = book.sentence(key).zip(book.script(key)) else {
            return Err(Fault::broken("a sentence that is not there was asked for"));
        };
        let own = self.now().reckoner(topic);
        let prices: Vec<_> = sentence
            .cost
            .iter()
            .filter_map(|(named, price)| {
                Some(((book.tally(named.key)?, own.tally(named)?.1), own.figure(price).max(0)))
            })
            .collect();
        let why = Reason { cause: &script.cause, dice: Vec::new(), is_quiet: script.is_quiet, has_own_words: false };
        for ((tally, holder), price) in prices {
            self.change_tally(&why, tally, holder, i64::from(self.now().tally(tally, holder)) - price)?;
        }
        self.count_firing(key, topic.subject);
        self.plan([Performance { is_chosen: true, ..Performance::of(key, topic) }.into()]);
        Ok(())
    }
}
