//! Plays a design's rulebook: fires its sentences at their moments, and keeps its tallies and its decks.

mod asked;
mod battles;
mod decks;
mod deeds;
mod figures;
mod performing;
mod reckoner;
mod recruiting;
mod state;
mod strengths;
mod subjects;

pub use deeds::numbered;
pub use performing::{ScriptStep, next_die};
pub use reckoner::Reckoner;
pub use state::{BattleNote, Boon, Performance, SentenceState, SentenceTask, Topic};

use self::deeds::Reason;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::shared::Shared;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    CardUse, Due, Effect, Event, Holder, Input, Mechanism, Order, RuleAsk, RuleKey, SideId, Situation, Trigger, Viewer,
    WarState,
};
use crate::engine::dice::Face;
use crate::engine::fault::Result;

pub struct OwnRules;

fn roll_call(state: &WarState) -> Option<(u32, usize)> {
    Some((state.units_raised, state.formations.len()))
}

/// The sentences' name for a moment, and what is in hand at it.
fn scene_of(moment: Moment, now: Situation) -> Option<(Trigger, Topic)> {
    let nothing = Topic::default();
    let battle = || Topic {
        place: now.state.sentences.battles.last().and_then(|note| note.place),
        is_in_battle: true,
        ..nothing
    };
    Some(match moment {
        Moment::TurnStart => (Trigger::TurnStart, nothing),
        Moment::TurnEnd => (Trigger::TurnEnd, nothing),
        Moment::Joker(side) => (Trigger::Joker, Topic::of(Holder::Side(side))),
        Moment::BeforeBattle => (Trigger::BeforeBattle, battle()),
        Moment::Fought => (Trigger::AfterBattle, battle()),
        Moment::Entered { formation, place } => {
            (Trigger::Entered, Topic { formation: Some(formation), place, ..nothing })
        }
        Moment::AfterBattle { formation, lost, .. } | Moment::Regained { garrison: formation, lost } => {
            (Trigger::Regroup, Topic { formation: Some(formation), lost: Some(lost), ..nothing })
        }
        Moment::Taken { side, place, from, by } => (
            Trigger::Taken,
            Topic { subject: Holder::Side(side), formation: by, place: Some(place), rival: from, ..nothing },
        ),
        _ => return None,
    })
}

impl Mechanism for OwnRules {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        let book = &now.design().rulebook;
        let memory = &now.state.sentences;
        let scene = scene_of(moment, now);
        if (scene.is_some() || moment == Moment::Pause) && memory.caught_up != roll_call(now.state) && book.is_written()
        {
            plan.push(SentenceTask::CatchUp.into());
        } else if moment == Moment::Pause
            && now.notes_battles()
            && now.muster().is_some_and(|muster| !now.is_prepared(&muster))
        {
            plan.push(SentenceTask::Prepare.into());
        }
        let Some((at, scene)) = scene else { return };
        if at == Trigger::TurnStart && !memory.delayed.is_empty() {
            plan.push(SentenceTask::Mature.into());
        }
        let sentences = book.sentences.iter().filter(|sentence| sentence.at == at && now.is_in_season(sentence));
        plan.extend(sentences.map(|sentence| SentenceTask::Fire { sentence: sentence.script, scene }.into()));
        if book.cards().any(|(_, card)| card.keep == Some(at)) {
            let players: Vec<SideId> = match memory.battles.last().filter(|_| scene.is_in_battle) {
                Some(note) => [note.sides.attacker, note.sides.defender].into_iter().flatten().collect(),
                None => now.state.sides_at_war().collect(),
            };
            let offer =
                |side| SentenceTask::OfferCards { at, topic: Topic { subject: Holder::Side(side), ..scene } }.into();
            plan.extend(players.into_iter().map(offer));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let Order::March { formation, .. } = order else { return Ok(()) };
        if now.is_halted(formation) { Err(Refusal::Halted(formation)) } else { Ok(()) }
    }

    fn shape(&self, muster: &mut Muster, now: Situation) {
        if now.design().rulebook.is_written() {
            now.shape_by_sentences(muster);
        }
    }

    fn hide(&self, side: SideId, seen: &mut WarState, now: Situation) {
        let book = &now.design().rulebook;
        if book.tallies.iter().any(|tally| tally.is_secret) {
            let is_known =
                |key, holder| book.tally(key).is_some_and(|tally| now.may_know(Viewer::Side(side), tally, holder));
            seen.sentences.tallies.retain(|&(key, holder), _| is_known(key, holder));
        }
        for held in seen.sentences.hands.iter_mut().filter(|held| now.state.relations.are_enemies(side, held.0)) {
            held.1 = RuleKey::UNSEEN;
        }
    }

    fn hides_event(&self, side: SideId, event: &Event, now: Situation) -> bool {
        match (event, event.effect()) {
            (Event::Card { side: Some(keeper), used: CardUse::Kept, .. }, _) => {
                now.state.relations.are_enemies(side, keeper.id)
            }
            (_, Some(Effect::Tally { id, holder, .. })) => {
                let mut tallies = now.design().rulebook.tallies.iter();
                tallies.any(|tally| tally.id == *id && !now.may_know(Viewer::Side(side), tally, *holder))
            }
            _ => false,
        }
    }
}

impl Work for SentenceTask {
    fn question(&self, now: Situation) -> Option<Due> {
        match self {
            SentenceTask::Perform(performance) => performance.question(now),
            SentenceTask::Open { tally, holder, faces } => {
                let tally = now
                    .design()
                    .rulebook
                    .tally(*tally)
                    .filter(|_| !now.state.sentences.tallies.contains_key(&(*tally, *holder)))?;
                Some(Due::Rule { asks: next_die(tally.start.dice(), faces.len())?, side: now.side_of(*holder) })
            }
            SentenceTask::OfferCards { at, topic } if !now.plays(*at, *topic).is_empty() => {
                Some(Due::Rule { side: now.side_of(topic.subject), asks: RuleAsk::Choice })
            }
            SentenceTask::Wait(side) => Some(Due::Rule { side: *side, asks: RuleAsk::Notice }),
            _ => None,
        }
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        match (self, self.question(now)) {
            (_, Some(Due::Rule { asks: RuleAsk::Notice, .. })) => orders.push(Order::Halt),
            (SentenceTask::OfferCards { at, topic }, _) => {
                orders.extend(now.plays(*at, *topic).into_iter().chain([Order::Halt]))
            }
            (SentenceTask::Perform(run), _) => {
                orders.extend(run.options(now).into_iter().map(|(index, _)| Order::Choose(index)))
            }
            _ => {}
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        self.is_candidate(order, now)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (self, input) {
            (SentenceTask::CatchUp, _) => catch_up(clerk),
            (SentenceTask::Open { tally, holder, faces }, Input::Die(face)) => {
                let faces = [&faces[..], &[face]].concat();
                clerk.plan([SentenceTask::Open { tally: *tally, holder: *holder, faces }.into()]);
            }
            (SentenceTask::Open { tally, holder, faces }, _) => open(clerk, *tally, *holder, faces)?,
            (SentenceTask::Fire { sentence, scene }, _) => {
                if let Some(own) = clerk.design().rulebook.sentence(*sentence) {
                    fire_for_next(clerk, *sentence, &clerk.now().subjects(own, *scene).into(), 0);
                }
            }
            (SentenceTask::Each { sentence, topics, done }, _) => fire_for_next(clerk, *sentence, topics, *done),
            (SentenceTask::Perform(performance), _) => clerk.perform(performance.clone(), input)?,
            (SentenceTask::Mature, _) => {
                let turn = clerk.state.turn;
                let due: Vec<_> = clerk.state.sentences.delayed.extract_if(.., |waiting| waiting.0 <= turn).collect();
                clerk.plan(due.into_iter().map(|(_, performance)| performance.into()));
            }
            (SentenceTask::Prepare, _) => clerk.prepare(),
            (SentenceTask::OfferCards { topic, .. }, Input::Order(Order::Play { side, card })) => {
                clerk.plan([self.clone().into()]);
                clerk.play(side, card, *topic);
            }
            (SentenceTask::OfferCards { .. } | SentenceTask::Wait(_), _) => {}
        }
        Ok(())
    }
}

fn catch_up(clerk: &mut Clerk) {
    let book = &clerk.design().rulebook;
    let mut tasks: Vec<Task> = Vec::new();
    for tally in book.tallies.iter().filter(|tally| tally.start.constant().is_none()) {
        let newcomers = clerk.now().holders(tally.of).into_iter();
        let newcomers = newcomers.filter(|&holder| !clerk.state.sentences.tallies.contains_key(&(tally.key, holder)));
        tasks.extend(newcomers.map(|holder| SentenceTask::Open { tally: tally.key, holder, faces: Vec::new() }.into()));
    }
    for sentence in book.sentences.iter().filter(|sentence| sentence.at == Trigger::Start) {
        let begun = (sentence.script.part("begun"), Holder::War);
        if !clerk.state.sentences.last_fired.contains_key(&begun) {
            clerk.state.sentences.last_fired.insert(begun, (clerk.state.turn, 1));
            tasks.push(SentenceTask::Fire { sentence: sentence.script, scene: Topic::default() }.into());
        }
    }
    clerk.state.sentences.caught_up = roll_call(clerk.state);
    clerk.plan(tasks);
}

fn open(clerk: &mut Clerk, key: RuleKey, holder: Holder, faces: &[Face]) -> Result<()> {
    let is_open = clerk.state.sentences.tallies.contains_key(&(key, holder));
    let Some(tally) =
        clerk.design().rulebook.tally(key).filter(|_| !is_open && clerk.now().name_of(holder.into()).is_some())
    else {
        return Ok(());
    };
    let value = tally.held(clerk.now().reckoner(Topic::of(holder)).total(&tally.start, &mut faces.iter()));
    let why = Reason {
        cause: &tally.name,
        dice: faces.to_vec(),
        is_quiet: faces.is_empty() || tally.is_quiet || tally.is_secret,
        has_own_words: false,
    };
    clerk.bring(&why, Effect::set_tally(tally, holder, value))
}

/// Passes quickly over the subjects that fail a condition with no dice before it.
fn fire_for_next(clerk: &mut Clerk, key: RuleKey, topics: &Shared<Vec<Topic>>, done: usize) {
    let book = &clerk.design().rulebook;
    let Some((sentence, script)) = book.sentence(key).zip(book.script(key)) else { return };
    let plain = script.conditions.iter().take_while(|condition| !condition.is_diced()).count();
    let now = clerk.now();
    let is_due = |&topic: &Topic| {
        now.may_fire(sentence, topic.subject) && now.reckoner(topic).may_hold(&script.conditions[..plain])
    };
    let Some(next) = (done..topics.len()).find(|&index| is_due(&topics[index])) else { return };
    let rest = (next + 1 < topics.len())
        .then(|| SentenceTask::Each { sentence: key, topics: topics.clone(), done: next + 1 }.into());
    clerk.plan([Performance { step: plain, ..Performance::of(key, topics[next]) }.into()].into_iter().chain(rest));
}
