//! The computer and a design's own rules: what to buy, choose and play, and which place to contest. It prices a script
//! by reading it, in rough strength points.

use super::choosing::best;
use crate::engine::campaign::{
    Amount, CapitalRule, Claim, Count, Deed, Factor, Holder, HolderKind, Order, PlaceId, Rank, Reckoner, RuleKey,
    Script, SentenceTask, SideId, Tally, Task, Topic, UnitLine,
};
use crate::engine::dice::{Face, Roller};
use crate::engine::view::View;

const VICTORY: f32 = 1000.0;
const A_UNIT: f32 = 2.5;
/// A point of a tally that decides the war, of one that buys things, and of any other.
const A_SCORE: f32 = 3.0;
const A_COIN: f32 = 0.15;
const A_POINT: f32 = 0.6;
/// How many tables and cards deep it reads, and how many actions in all.
const DEEPEST: u8 = 3;
const MOST_READ: u32 = 2000;
/// It asks for one thing no more often in a turn, so that nothing that pays for itself can hold up the war.
const MOST_USES: u32 = 4;

struct Appraiser<'a> {
    view: &'a View,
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
    fn new(view: &'a View, side: SideId) -> Self {
        Self { view, side, read: 0 }
    }

    /// 1 for itself and its allies, and -1 for an enemy.
    fn stake(&self, side: Option<SideId>) -> f32 {
        side.map_or(0.0, |side| if self.view.relations.are_friends(self.side, side) { 1.0 } else { -1.0 })
    }

    fn point_of(&self, tally: &Tally, holder: Holder) -> f32 {
        let design = self.view.design();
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
            A_COIN
        } else {
            A_POINT
        };
        self.stake(self.view.situation().side_of(holder)) * if tally.is_bad { -worth } else { worth }
    }

    fn script(&mut self, key: RuleKey, topic: Topic, depth: u8) -> f32 {
        let own = self.view.situation().reckoner(topic);
        let script = self.view.design().rulebook.script(key).filter(|_| depth <= DEEPEST && self.read < MOST_READ);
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
        let book = &self.view.design().rulebook;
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
                let now = self.view.situation().tally(tally, holder);
                let wanted = if let Deed::Add(..) = deed { now as f32 + figure } else { figure };
                return (tally.held(wanted.round() as i64) - now) as f32 * self.point_of(tally, holder);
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

    /// After its cost.
    fn use_of(&mut self, order: Order, topic: Topic) -> f32 {
        self.read = 0;
        match order {
            Order::Play { card, .. } => self.script(card, topic, 0),
            Order::Use { sentence: key, subject } => {
                let own = self.view.situation().reckoner(Topic::of(subject));
                let prices = self.view.design().rulebook.sentence(key).map_or(&[][..], |sentence| &sentence.cost);
                if self.view.sentences.times_this_turn(key, subject, self.view.turn)
                    >= if prices.is_empty() { 1 } else { MOST_USES }
                {
                    return 0.0;
                }
                let price = |(named, price): &(_, _)| {
                    own.tally(named).map_or(0.0, |(tally, holder)| expected(own, price) * self.point_of(tally, holder))
                };
                let cost: f32 = prices.iter().map(price).sum();
                self.script(key, own.topic, 0) - cost
            }
            _ => 0.0,
        }
    }
}

/// The best of the things that a side could buy or play in its own part, if any is worth having.
pub fn best_use(view: &View, side: SideId, offered: impl Iterator<Item = Order>) -> Option<Order> {
    let mut appraiser = Appraiser::new(view, side);
    // A card that only draws another could be played for ever.
    let has_played_enough = view.sentences.times_this_turn(RuleKey::PLAYS, Holder::Side(side), view.turn) >= MOST_USES;
    let offered = offered.filter(|order| !(has_played_enough && matches!(order, Order::Play { .. })));
    let priced = offered.map(|order| (order, appraiser.use_of(order, Topic::of(Holder::Side(side)))));
    priced.filter(|one| one.1 > 0.0).reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|one| one.0)
}

/// Its answer when a rule offers a choice or a card. Where there is nothing to weigh, it halts.
pub fn rule_choice(view: &View, side: Option<SideId>, orders: &[Order], roller: &mut Roller) -> Option<Order> {
    let (Some(side), Some(Task::Sentences(task))) = (side, view.agenda.last()) else {
        return if orders.contains(&Order::Halt) { Some(Order::Halt) } else { roller.pick(orders) };
    };
    let mut appraiser = Appraiser::new(view, side);
    let has_played_enough = view.sentences.times_this_turn(RuleKey::PLAYS, Holder::Side(side), view.turn) >= MOST_USES;
    let worth = |order: Order| match (&**task, order) {
        (SentenceTask::OfferCards { .. }, Order::Play { .. }) if has_played_enough => -1.0,
        (SentenceTask::OfferCards { topic, .. }, Order::Play { .. }) => appraiser.use_of(order, *topic) - 0.1,
        (SentenceTask::Perform(run), Order::Choose(index)) => {
            let option = run.options(view.situation()).into_iter().find(|option| option.0 == index);
            option
                .zip(run.target(view.situation()))
                .map_or(0.0, |((_, option), topic)| appraiser.script(option.1, topic, 0))
        }
        _ => 0.0,
    };
    best(orders, 0.05, roller, worth)
}

/// What a place of a contest is worth attacking: its rank, its tallies, and the friends around it.
pub(super) fn prize_of(view: &View, side: SideId, id: PlaceId) -> f32 {
    let now = view.situation();
    let Some(place) = now.map().map(|map| map.place(id)) else { return 0.0 };
    let rank = match place.rank {
        Some(Rank::Capital) if view.design().victory.capital != CapitalRule::Nothing && place.side != Some(side) => 6.0,
        Some(_) => 1.0,
        None => 0.0,
    };
    let tallies = view.design().rulebook.tallies.iter().filter(|tally| tally.of == HolderKind::Place && !tally.is_bad);
    let riches: f32 = tallies.map(|tally| now.tally(tally, Holder::Place(id)).clamp(0, 10) as f32 * 0.2).sum();
    let held_by = |is_friend: bool| {
        let owners = place.links.iter().filter_map(|&next| view.owner(next));
        owners.filter(|&owner| view.relations.are_friends(side, owner) == is_friend).count() as f32
    };
    let is_the_enemys = f32::from(u8::from(view.owner(id).is_some()));
    rank + riches + 0.7 * is_the_enemys + (held_by(true) - held_by(false)).clamp(-1.0, 1.0)
}
