//! The computer and a design's own rules: what to buy, choose and play, and which place to contest. It prices a script
//! by reading it, in rough strength points.

use crate::engine::campaign::{
    Amount, CapitalRule, Claim, Count, Deed, Factor, Holder, HolderKind, Order, PlaceId, Rank, Reckoner, RuleKey,
    Script, SentenceTask, SideId, Situation, Tally, Task, Topic, UnitLine,
};
use crate::engine::dice::Face;

const VICTORY: f32 = 1000.0;
const A_UNIT: f32 = 2.5;
const A_CARD: f32 = 1.0;
const A_TOWN: f32 = 10.0;
/// A point of a tally that decides the war, of one that buys things, and of any other.
const A_SCORE: f32 = 3.0;
const A_COIN: f32 = 0.15;
const A_POINT: f32 = 0.6;
/// Coins are good only for what they buy, so the fuller the purse, the less each is worth.
const A_WHOLE_PURSE: f32 = 3.0;
/// How many tables and cards deep it reads, and how many actions in all.
const DEEPEST: u8 = 3;
const MOST_READ: u32 = 2000;
/// It asks for one thing no more often in a turn, so that nothing that pays for itself can hold up the war.
const MOST_USES: u32 = 4;

struct Appraiser<'a> {
    now: Situation<'a>,
    side: SideId,
    read: u32,
}

/// With its dice at about their middle.
fn expected(own: Reckoner, amount: &Amount) -> f32 {
    let with = |face: fn(u8) -> u8| {
        own.total(amount, &mut amount.dice().map(|die| Face(face(die.0))).collect::<Vec<_>>().iter())
    };
    (with(|_| 1) as f32 + with(|top| top) as f32) / 2.0
}

impl<'a> Appraiser<'a> {
    fn new(now: Situation<'a>, side: SideId) -> Self {
        Self { now, side, read: 0 }
    }

    /// 1 for itself and its allies, and -1 for an enemy.
    fn stake(&self, side: Option<SideId>) -> f32 {
        side.map_or(0.0, |side| if self.now.state.relations.are_friends(self.side, side) { 1.0 } else { -1.0 })
    }

    fn point_of(&self, tally: &Tally, holder: Holder) -> f32 {
        let design = self.now.design();
        let book = &design.rulebook;
        let is_in = |amount: &Amount| {
            amount.terms.iter().any(|term| matches!(&term.factor, Factor::Tally(named) if named.key == tally.key))
        };
        let wins = |script: &Script| {
            let is_tested =
                script.conditions.iter().any(|one| matches!(&one.claim, Claim::Compare(left, ..) if is_in(left)));
            is_tested && script.actions.iter().any(|action| matches!(action.deed, Deed::Win | Deed::Leave))
        };
        let worth = if design.victory.most.as_ref().is_some_and(is_in)
            || book.own_sentences().any(|(_, script)| wins(script))
        {
            A_SCORE
        } else if book.sentences.iter().flat_map(|sentence| &sentence.cost).any(|price| price.0.key == tally.key) {
            A_COIN.min(A_WHOLE_PURSE / self.now.tally(tally, holder).max(1) as f32)
        } else {
            A_POINT
        };
        self.stake(self.now.side_of(holder)) * if tally.is_bad { -worth } else { worth }
    }

    fn script(&mut self, key: RuleKey, topic: Topic, depth: u8) -> f32 {
        let own = self.now.reckoner(topic);
        let script = self.now.design().rulebook.script(key).filter(|_| depth <= DEEPEST && self.read < MOST_READ);
        let Some(script) = script.filter(|script| own.may_hold(&script.conditions)) else { return 0.0 };
        let chance = 0.5_f32.powi(script.conditions.iter().filter(|condition| condition.is_diced()).count() as i32);
        let mut worth = 0.0;
        for action in &script.actions {
            self.read += 1;
            worth += own.reach(action.on).map_or(0.0, |target| self.deed(&action.deed, own, target, depth));
        }
        chance * worth
    }

    fn deed(&mut self, deed: &Deed, own: Reckoner, target: Reckoner, depth: u8) -> f32 {
        let book = &self.now.design().rulebook;
        let figure = deed.amounts().next().map_or(0.0, |amount| expected(own, amount));
        let units = |line: &UnitLine| line.amounts().map(|count| expected(own, count).max(0.0)).sum::<f32>() * A_UNIT;
        let count = |count| target.factor(&Factor::Count(None, count)) as f32;
        let mut mean = |keys: Vec<RuleKey>| {
            keys.iter().map(|&key| self.script(key, target.topic, depth + 1)).sum::<f32>() / keys.len().max(1) as f32
        };
        let to_target = match deed {
            Deed::Table(key) => {
                return mean(book.table(*key).into_iter().flat_map(|table| &table.rows).map(|row| row.1).collect());
            }
            Deed::Draw(key) => {
                return 0.5
                    + mean(book.deck(*key).into_iter().flat_map(|deck| &deck.cards).map(|card| card.script).collect());
            }
            Deed::Choose(options) => return mean(options.iter().map(|option| option.1).collect()),
            Deed::Group { script, .. } => return mean(vec![*script]),
            Deed::Add(_, named) | Deed::Set(_, named) => {
                let Some((tally, holder)) = target.tally(named) else { return 0.0 };
                let held = self.now.tally(tally, holder);
                let wanted = if let Deed::Add(..) = deed { held as f32 + figure } else { figure };
                return (tally.held(wanted.round() as i64) - held) as f32 * self.point_of(tally, holder);
            }
            Deed::Units(line) | Deed::Raise { units: line, .. } => units(line),
            Deed::Lend(line) => 0.7 * units(line),
            Deed::Remove(line) => -units(line),
            Deed::Disband | Deed::Join(_) => -count(Count::Strength),
            Deed::Weaken(_) | Deed::Sicken(_) => -figure.max(0.0),
            Deed::Restore(None) | Deed::Rest => count(Count::Missing),
            Deed::Restore(_) | Deed::Replacements(_) | Deed::Thirds(_) => figure.min(count(Count::Missing)),
            Deed::Promote(_) => figure.clamp(-2.0, 2.0) * count(Count::Units).min(3.0),
            Deed::Modifier(_) => 3.0 * figure,
            Deed::Marches(_) => 0.5 * figure,
            Deed::Withhold(_) | Deed::Late { .. } | Deed::Halt(_) | Deed::IgnoreCards(_) => -figure,
            Deed::Trait { is_gained: true, .. } | Deed::Garrison | Deed::Honour(_) => 1.0,
            Deed::Trait { .. } | Deed::Fall(_) | Deed::Storms => -1.0,
            Deed::Give { is_surrendered, .. } => {
                if *is_surrendered {
                    -5.0
                } else {
                    5.0
                }
            }
            Deed::Win => VICTORY,
            Deed::Leave => -VICTORY,
            // A word is taken for a handicap, as most are.
            Deed::Word(_) => -0.5,
            Deed::Tell(_) | Deed::Ask(_) | Deed::Days(_) => 0.0,
        };
        self.stake(target.side()) * to_target
    }

    /// After its cost. `None` if it has been asked for enough in this turn.
    fn use_of(&mut self, order: Order, topic: Topic) -> Option<f32> {
        self.read = 0;
        match order {
            Order::Play { card, .. } => Some(self.script(card, topic, 0)),
            Order::Use { sentence: key, subject } => {
                let own = self.now.reckoner(Topic::of(subject));
                let prices = self.now.design().rulebook.sentence(key).map_or(&[][..], |sentence| &sentence.cost);
                if self.now.state.sentences.times_this_turn(key, subject, self.now.state.turn)
                    >= if prices.is_empty() { 1 } else { MOST_USES }
                {
                    return None;
                }
                let price = |(named, price): &(_, _)| {
                    own.tally(named).map_or(0.0, |(tally, holder)| expected(own, price) * self.point_of(tally, holder))
                };
                let cost: f32 = prices.iter().map(price).sum();
                Some(self.script(key, own.topic, 0) - cost)
            }
            _ => None,
        }
    }
}

/// A card that only draws another could be played for ever.
fn has_played_enough(now: Situation, side: SideId) -> bool {
    now.state.sentences.times_this_turn(RuleKey::PLAYS, Holder::Side(side), now.state.turn) >= MOST_USES
}

/// The things that a side could buy or play in its own part, each with its worth after its cost.
pub(super) fn priced_uses(now: Situation, side: SideId, offered: impl Iterator<Item = Order>) -> Vec<(Order, f32)> {
    let mut appraiser = Appraiser::new(now, side);
    let offered = offered.filter(|order| !(matches!(order, Order::Play { .. }) && has_played_enough(now, side)));
    offered.filter_map(|order| Some((order, appraiser.use_of(order, Topic::of(Holder::Side(side)))?))).collect()
}

/// The best of them, if any is worth having.
pub fn best_use(now: Situation, side: SideId, offered: impl Iterator<Item = Order>) -> Option<Order> {
    let wanted = priced_uses(now, side, offered).into_iter().filter(|one| one.1 > 0.0);
    wanted.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|one| one.0)
}

/// The answers to a rule that offers a choice or a card, each with its worth. Where there is nothing to weigh, it halts.
pub(super) fn priced_choices(now: Situation, side: SideId, orders: &[Order]) -> Vec<(Order, f32)> {
    let task = if let Some(Task::Sentences(task)) = now.state.agenda.last() { Some(&**task) } else { None };
    let mut appraiser = Appraiser::new(now, side);
    let mut worth = |order: Order| match (task, order) {
        (Some(SentenceTask::OfferCards { .. }), Order::Play { .. }) if has_played_enough(now, side) => None,
        (Some(SentenceTask::OfferCards { topic, .. }), Order::Play { .. }) => {
            Some(appraiser.use_of(order, *topic)? - 0.1)
        }
        (Some(SentenceTask::Perform(run)), Order::Choose(index)) => {
            let option = run.options(now).into_iter().find(|option| option.0 == index);
            Some(option.zip(run.target(now)).map_or(0.0, |((_, option), topic)| appraiser.script(option.1, topic, 0)))
        }
        (None, Order::Halt) => Some(1.0),
        _ => Some(0.0),
    };
    orders.iter().filter_map(|&order| Some((order, worth(order)?))).collect()
}

/// What a side's own tallies and the cards in its hand are worth, in towns.
pub(super) fn riches(now: Situation, side: SideId) -> f32 {
    let appraiser = Appraiser::new(now, side);
    let tallies = now.design().rulebook.tallies.iter().filter(|tally| tally.of == HolderKind::Side);
    let worth = |tally| now.tally(tally, Holder::Side(side)) as f32 * appraiser.point_of(tally, Holder::Side(side));
    let cards = now.state.sentences.hands.iter().filter(|held| held.0 == side).count();
    (tallies.map(worth).sum::<f32>() + A_CARD * cards as f32) / A_TOWN
}

/// What a place of a contest is worth attacking: its rank, its tallies, and the friends around it.
pub(super) fn prize_of(now: Situation, side: SideId, id: PlaceId) -> f32 {
    let Some(place) = now.map().map(|map| map.place(id)) else { return 0.0 };
    let rank = match place.rank {
        Some(Rank::Capital) if now.design().victory.capital != CapitalRule::Nothing && place.side != Some(side) => 6.0,
        Some(_) => 1.0,
        None => 0.0,
    };
    let tallies = now.design().rulebook.tallies.iter().filter(|tally| tally.of == HolderKind::Place && !tally.is_bad);
    let riches: f32 = tallies.map(|tally| now.tally(tally, Holder::Place(id)).clamp(0, 10) as f32 * 0.2).sum();
    let held_by = |is_friend: bool| {
        let owners = place.links.iter().filter_map(|&next| now.state.owner(next));
        owners.filter(|&owner| now.state.relations.are_friends(side, owner) == is_friend).count() as f32
    };
    let is_the_enemys = f32::from(u8::from(now.state.owner(id).is_some()));
    rank + riches + 0.7 * is_the_enemys + (held_by(true) - held_by(false)).clamp(-1.0, 1.0)
}
