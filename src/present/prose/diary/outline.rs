//! The plan of a day: what is worth telling, what goes in one sentence, and what belongs to which battle.

use super::memory::WarMemory;
use super::setting::{DiarySetting, Telling};
use super::threads::Thread;
use crate::engine::campaign::{
    CardUse, Effect, Event, FormationId, Holder, Intelligence, Manoeuvre, Named, PlaceId, Report, SideId, Viewer,
};
use crate::engine::game::Role;
use crate::engine::text::owned;

/// Threads of one gist that come together share a sentence.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gist {
    Untold,
    /// How a battle came about.
    Approach,
    Marches,
    Attacks(PlaceId),
    Advances,
    /// A place is taken, with the march into it or the surrender of those inside.
    Capture(PlaceId),
    Retreats,
    Surrenders,
    Rests,
    Sightings(SideId),
    /// It has a sentence to itself.
    Single,
}

/// What one sentence of the diary is about.
pub(super) struct Item<'a> {
    pub gist: Gist,
    pub threads: Vec<Thread<'a>>,
    /// The battle in whose paragraph it goes.
    pub battle: Option<&'a Report>,
    /// It is a rule's doing, and the rule's own words or its card have just been told.
    pub is_introduced: bool,
}

impl<'a> Item<'a> {
    pub fn first(&self) -> &'a Event {
        self.threads[0].first()
    }

    pub fn events(&self) -> impl Iterator<Item = &'a Event> {
        self.threads.iter().flat_map(Thread::events)
    }
}

fn report_in(event: &Event) -> Option<&Report> {
    if let Event::Battle(report) = event { Some(report) } else { None }
}

/// The side that a formation fought on, if it was there.
pub(super) fn role_in(report: &Report, formation: &Named<FormationId>) -> Option<Role> {
    Role::BOTH.into_iter().find(|&role| {
        let force = &report.engagement.forces[role];
        force.title.contains(&formation.name)
            || force.units.iter().any(|unit| owned(&force.banner.name, &unit.formation) == formation.name)
    })
}

/// The general of a battle with whose name some words begin.
fn general_named<'a>(report: &'a Report, story: &str) -> Option<&'a str> {
    let engagement = &report.engagement;
    let generals = engagement.all().map(|unit| engagement.unit(unit)).filter(|unit| unit.is_general());
    generals.map(|general| general.name.as_str()).find(|name| story.starts_with(&format!("{name} ")))
}

/// Where a battle is coming, if this brings one on.
fn brings_battle_to(event: &Event) -> Option<PlaceId> {
    match event {
        Event::Attacked { to, .. } => Some(to.id),
        Event::Manoeuvred { at, deed: Manoeuvre::Sheltered | Manoeuvre::Stormed | Manoeuvre::Sallied, .. } => {
            Some(at.id)
        }
        _ => None,
    }
}

fn leads_to(event: &Event, report: &Report) -> bool {
    match event {
        Event::Attacked { formation, to, .. } => report.place == Some(to.id) && role_in(report, formation).is_some(),
        Event::Manoeuvred { at, deed: Manoeuvre::Guns { .. }, .. } => report.place == Some(at.id),
        Event::Told { story } => general_named(report, story).is_some(),
        _ => brings_battle_to(event).is_some_and(|place| report.place == Some(place)),
    }
}

fn follows_from(event: &Event, report: &Report) -> bool {
    use Event::*;
    let beaten = report.outcome.verdict.result.winner().map_or(Role::Attacker, Role::other);
    match event {
        Repulsed { formation, .. }
        | Retreated { formation, .. }
        | Destroyed { formation }
        | Succeeded { formation, .. }
        | Disbanded { formation }
        | Demoralised { formation, .. } => role_in(report, formation).is_some(),
        // Those who beat off an assault may be starved out the same day, which is another story.
        Surrendered { formation, .. } => role_in(report, formation) == Some(beaten),
        Taken { place, side, .. } => {
            report.place.is_none_or(|own| own == place.id) && report.engagement.forces[beaten].banner.name != side.name
        }
        Manoeuvred { at, deed: Manoeuvre::Relieved, .. } => report.place == Some(at.id),
        Told { story } => general_named(report, story).is_some(),
        Brought(consequence) => {
            matches!(consequence.effect, Effect::Fall { general, .. } if report.units.contains(&Some(general)))
        }
        _ => false,
    }
}

/// For each thread, the place among them of the battle that it belongs with.
fn battles_of(threads: &[Thread]) -> Vec<Option<usize>> {
    let mut battles = vec![None; threads.len()];
    let is_fresh_start = |thread: &Thread| {
        use Event::*;
        matches!(thread.first(), Battle(_) | Marched { .. } | Attacked { .. } | Advanced { .. } | Decreed(_))
    };
    for (index, thread) in threads.iter().enumerate() {
        let Some(report) = report_in(thread.first()) else { continue };
        let after = threads[index + 1..].iter().take_while(|later| !is_fresh_start(later));
        let sequels = after.enumerate().filter(|(_, later)| follows_from(later.first(), report));
        let last = sequels.last().map_or(index, |(offset, _)| index + offset + 1);
        // A retreat may take the place that it ends at.
        let takes_a_place = matches!(
            (threads[last].first(), threads.get(last + 1).map(Thread::first)),
            (Event::Retreated { to, .. }, Some(Event::Taken { place, .. })) if to.id == place.id
        );
        battles[index..=last + usize::from(takes_a_place)].fill(Some(index));
        for earlier in (0..index).filter(|&earlier| leads_to(threads[earlier].first(), report)) {
            battles[earlier].get_or_insert(index);
        }
    }
    battles
}

/// Sums that the ledger and the rosters keep better than prose can.
pub(super) fn is_bookkeeping(effect: &Effect) -> bool {
    use Effect::*;
    match effect {
        Tally { holder, from, .. } => *holder != Holder::War || from.is_none(),
        Reinforce { .. } | Strengths(_) | Pool { .. } | NextBattle { .. } | ExtraMarches { .. } | MarchAgain(_) => true,
        Halt { .. } | IgnoreCards { .. } | Discard { .. } | Consult { .. } | Quality { .. } | Trait { .. } => true,
        _ => false,
    }
}

struct Outliner<'a, 'b> {
    threads: &'b [Thread<'a>],
    battles: Vec<Option<usize>>,
    setting: DiarySetting<'b>,
    telling: Telling,
    memory: &'b mut WarMemory,
    /// The battles for which a general's plan has been told.
    planned: Vec<usize>,
}

impl<'a> Outliner<'a, '_> {
    fn later(&self, index: usize) -> impl Iterator<Item = &'a Event> {
        self.threads[index + 1..].iter().map(Thread::first)
    }

    fn is_introduced(&self, index: usize) -> bool {
        match (index.checked_sub(1).map(|last| self.threads[last].first()), self.threads[index].first()) {
            (Some(Event::Card { card, .. }), Event::Brought(consequence)) => *card == consequence.cause,
            (Some(Event::Told { .. }), Event::Brought(consequence)) => consequence.has_own_words,
            _ => false,
        }
    }

    /// The place that is taken as soon as this thread's formation, and any others inside, have marched or surrendered.
    fn capture_after(&self, index: usize) -> Option<PlaceId> {
        match self.later(index).find(|event| !matches!(event, Event::Surrendered { is_garrison: true, .. })) {
            Some(Event::Taken { place, .. }) => Some(place.id),
            _ => None,
        }
    }

    fn gist(&mut self, index: usize) -> Gist {
        let thread = &self.threads[index];
        let is_before_battle = self.battles[index].is_some_and(|battle| index < battle);
        match thread.last() {
            Event::Marched { to, .. } if self.capture_after(index) == Some(to.id) => Gist::Capture(to.id),
            Event::Surrendered { is_garrison: true, .. } => {
                self.capture_after(index).map_or(Gist::Surrenders, Gist::Capture)
            }
            Event::Taken { place, .. } => Gist::Capture(place.id),
            Event::Allowance { moves: 1.., .. } => Gist::Untold,
            Event::Brought(consequence) if matches!(consequence.effect, Effect::Tally { from: None, .. }) => {
                Gist::Untold
            }
            _ if self.telling == Telling::Story && !self.matters(index) => Gist::Untold,
            event if is_before_battle && brings_battle_to(event).is_some() => {
                if self.telling == Telling::Story {
                    Gist::Approach
                } else {
                    Gist::Untold
                }
            }
            Event::Marched { .. } => Gist::Marches,
            Event::Attacked { to, .. } => Gist::Attacks(to.id),
            Event::Advanced { .. } => Gist::Advances,
            Event::Retreated { .. } | Event::Repulsed { .. } => Gist::Retreats,
            Event::Surrendered { .. } => Gist::Surrenders,
            Event::Rested { .. } => Gist::Rests,
            Event::Reported { to, news: Intelligence::Sighted { .. } } => Gist::Sightings(to.id),
            _ => Gist::Single,
        }
    }

    /// Whether a reader who never saw the game would care.
    fn matters(&mut self, index: usize) -> bool {
        use Event::*;
        let thread = &self.threads[index];
        match thread.last() {
            Initiative { .. } | Allowance { .. } | StoodFast { .. } | Drew { .. } => false,
            Manoeuvred { deed: Manoeuvre::Guns { turn: Some(0 | 1) } | Manoeuvre::Forced, .. } => false,
            Rested { .. } | Replaced { .. } | Mustered { .. } | Card { used: CardUse::Kept, .. } => false,
            Marched { formation, .. } => !self
                .later(index)
                .any(|later| matches!(later, Attacked { formation: own, .. } if own.id == formation.id)),
            Attacked { to: place, .. } | Manoeuvred { at: place, deed: Manoeuvre::Sheltered, .. } => {
                let tells_it_all = |later: &Event| matches!(later, Manoeuvred { at, deed: Manoeuvre::Besieged | Manoeuvre::Declined, .. } if at.id == place.id);
                self.battles[index].is_some() || !self.later(index).any(tells_it_all)
            }
            Brought(_) => thread.events().filter_map(Event::effect).any(|effect| {
                let is_told_already = self.is_introduced(index) && matches!(effect, Effect::Weaken { .. });
                !(is_bookkeeping(effect) || is_told_already)
            }),
            Reported { to, news } => self.is_news(index, to.id, news),
            Told { story } => self.is_fresh(index, story),
            _ => true,
        }
    }

    /// Once the fog has lifted, what others believed is worth telling only where it was wrong.
    fn is_news(&self, index: usize, side: SideId, news: &Intelligence) -> bool {
        let is_own = self.setting.view.viewer() == Viewer::Side(side);
        match news {
            Intelligence::Sighted { formation, at, .. } => {
                let is_overtaken = self.later(index).any(|later| match later {
                    Event::Reported { to, news: Intelligence::Sighted { formation: own, .. } } => {
                        to.id == side && own.id == formation.id
                    }
                    _ => false,
                });
                !is_overtaken && (is_own || self.memory.is_feint(formation.id, at.id))
            }
            Intelligence::Feint { .. } | Intelligence::Unmasked { .. } => true,
            Intelligence::Scouted { .. } => is_own,
            Intelligence::Rumour { .. } => is_own && self.setting.has_gaps(),
        }
    }

    /// A design's own words pall when they are the same weather as yesterday, or the same plan in another mouth.
    fn is_fresh(&mut self, index: usize, story: &str) -> bool {
        let battle = self.battles[index].filter(|&battle| index < battle);
        if let Some((battle, report)) = battle.and_then(|at| Some((at, report_in(self.threads[at].first())?))) {
            let plan = &story[general_named(report, story).map_or(0, str::len)..];
            let is_fresh = !self.planned.contains(&battle) && self.memory.is_new_plan(plan);
            self.planned.extend(is_fresh.then_some(battle));
            return is_fresh;
        }
        let is_routine = |thread: &Thread| matches!(thread.first(), Event::Opened { .. } | Event::Brought(_));
        let heads_the_day = self.threads[..index].iter().all(is_routine);
        let view = self.setting.view;
        let names_a_side = view.sides().any(|side| story.contains(&view[side].name));
        !heads_the_day || names_a_side || self.memory.is_new_heading(story)
    }
}

/// In the order of telling. An untold thread has an item too, since the player may have put it in his own words.
pub(super) fn outline<'a>(
    threads: &[Thread<'a>],
    setting: DiarySetting,
    telling: Telling,
    memory: &mut WarMemory,
) -> Vec<Item<'a>> {
    let mut outliner =
        Outliner { threads, battles: battles_of(threads), setting, telling, memory, planned: Vec::new() };
    let gists: Vec<Gist> = (0..threads.len()).map(|index| outliner.gist(index)).collect();
    // What led to a battle is told with it, though other things came between.
    let mut order: Vec<usize> = (0..threads.len()).collect();
    order.sort_by_key(|&index| (outliner.battles[index].unwrap_or(index), gists[index] != Gist::Approach));
    let mut items: Vec<Item> = Vec::new();
    for index in order {
        let item = Item {
            gist: gists[index],
            threads: vec![threads[index].clone()],
            battle: outliner.battles[index].and_then(|battle| report_in(threads[battle].first())),
            is_introduced: outliner.is_introduced(index),
        };
        match host_of(&item, &items, setting) {
            Some(host) => items[host].threads.extend(item.threads),
            None => items.push(item),
        }
    }
    items
}

/// The earlier item whose sentence will tell this one too.
fn host_of(item: &Item, items: &[Item], setting: DiarySetting) -> Option<usize> {
    let rewriting = |item: &Item| setting.rewrites.get(&item.threads[0].id());
    let is_movement = |gist| matches!(gist, Gist::Marches | Gist::Sightings(_));
    let is_passable = |other: &Item| {
        other.gist == Gist::Untold && rewriting(other).is_none()
            || other.gist != item.gist && is_movement(other.gist) && is_movement(item.gist)
    };
    let index = items.iter().rposition(|other| !is_passable(other))?;
    let host = &items[index];
    let number = |item: &Item| item.battle.map(|report| report.number);
    // A sentence of several threads is rewritten by giving the words to the first, and leaving out the rest.
    let are_one = match (rewriting(host), rewriting(item)) {
        (None, None) => true,
        (Some(_), Some(own)) => own.text.is_empty(),
        _ => false,
    };
    let is_shared = host.gist == item.gist && !matches!(item.gist, Gist::Untold | Gist::Single);
    (is_shared && are_one && number(host) == number(item)).then_some(index)
}
