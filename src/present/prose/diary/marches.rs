//! Marches, retreats and the taking of places.

use super::numbers::{nth, times};
use super::outline::{Item, role_in};
use super::phrases::{blank, in_mid_sentence};
use super::setting::Telling;
use super::teller::DiaryTeller;
use crate::engine::campaign::{Event, FormationId, Intelligence, Moves, Named, PlaceId};
use crate::engine::text::{as_sentence, joined, spelt};

/// The story follows no more marches than this in one sentence.
const MOST_MARCHES: usize = 3;
/// So many steps make a long march.
const LONG_MARCH: usize = 3;

struct Journey<'a> {
    formation: &'a Named<FormationId>,
    from: &'a Named<PlaceId>,
    to: &'a Named<PlaceId>,
    steps: usize,
}

/// One for each formation, from where it set out to where it ended.
fn journeys<'a>(item: &Item<'a>) -> Vec<Journey<'a>> {
    let mut journeys: Vec<Journey> = Vec::new();
    for event in item.events() {
        let Event::Marched { formation, from, to } = event else { continue };
        match journeys.iter_mut().find(|journey| journey.formation.id == formation.id) {
            Some(journey) => (journey.to, journey.steps) = (to, journey.steps + 1),
            None => journeys.push(Journey { formation, from, to, steps: 1 }),
        }
    }
    journeys
}

/// `A, and B` or `A, B, and C`, as a sentence.
fn run_together(clauses: &[String]) -> String {
    match clauses.split_last() {
        Some((last, rest @ [_, ..])) => as_sentence(&format!("{}, and {last}", rest.join(", "))),
        _ => as_sentence(&clauses.concat()),
    }
}

impl DiaryTeller<'_> {
    fn all_of(&mut self, formations: &[&Named<FormationId>]) -> String {
        let names: Vec<String> =
            formations.iter().map(|formation| in_mid_sentence(&self.who(&formation.name))).collect();
        joined(&names, "and")
    }

    pub(super) fn marches(&mut self, item: &Item) -> String {
        let journeys = journeys(item);
        // Those that end at one place are told as one.
        let mut parties: Vec<Vec<&Journey>> = Vec::new();
        for journey in &journeys {
            match parties.iter_mut().find(|party| party[0].to.id == journey.to.id) {
                Some(party) => party.push(journey),
                None => parties.push(vec![journey]),
            }
        }
        let mut untold = 0;
        while self.telling == Telling::Story && parties.len() > MOST_MARCHES {
            let interest =
                |party: &Vec<&Journey>| (self.landmark(party[0].to.id).is_none(), party.len(), party[0].steps);
            let dullest = (0..parties.len()).rev().min_by_key(|&index| interest(&parties[index])).unwrap_or(0);
            untold += parties.remove(dullest).len();
        }
        let clauses: Vec<String> = parties.iter().map(|party| self.march(party)).collect();
        let mut sentences: Vec<String> = clauses.chunks(MOST_MARCHES).map(run_together).collect();
        sentences.extend(
            (untold > 1).then(|| as_sentence(&format!("{} were also on the move", spelt(untold, "other column")))),
        );
        sentences.join(" ")
    }

    fn march(&mut self, party: &[&Journey]) -> String {
        let &Journey { from, to, steps, .. } = party[0];
        let is_alone = party.len() == 1;
        let set = match () {
            _ if self.map().is_some_and(|map| matches!(map.moves, Moves::Pursuit(_))) => "run",
            _ if is_alone && from.id == to.id => "countermarch",
            _ if is_alone && steps >= LONG_MARCH => "long-march",
            _ => "march",
        };
        let has_left_its_district = self.landmark(to.id) != Some(from.id);
        let force = self.all_of(&party.iter().map(|journey| journey.formation).collect::<Vec<_>>());
        let blanks = blank("force", force)
            .with("place", self.spot(to))
            .with_any("from", self.proper_name(from).filter(|_| is_alone && has_left_its_district))
            .with_any("direction", self.heading(from.id, to.id).filter(|_| is_alone && self.landmark(to.id).is_none()));
        self.say(set, &blanks)
    }

    /// Those that have brought on no battle, or none yet.
    pub(super) fn attacks(&mut self, item: &Item) -> String {
        let attacks: Vec<_> = item
            .events()
            .filter_map(|event| {
                if let Event::Attacked { formation, from, to } = event { Some((formation, from, to)) } else { None }
            })
            .collect();
        let Some(&(_, from, to)) = attacks.first() else { return String::new() };
        let blanks = blank("force", self.all_of(&attacks.iter().map(|attack| attack.0).collect::<Vec<_>>()))
            .with("at", self.at(Some(to.id), &to.name))
            .with_any("from", self.proper_name(from).filter(|_| attacks.len() == 1));
        self.say("attack", &blanks)
    }

    pub(super) fn advances(&mut self, item: &Item) -> String {
        let mut clauses = Vec::new();
        for event in item.events() {
            let Event::Advanced { side, face, square, .. } = event else { continue };
            let clause = self.say("advanced", &blank("side", side).with("square", square));
            let throw =
                face.filter(|_| self.telling == Telling::Chronicle).map(|face| format!(" on a throw of {face}"));
            clauses.push(clause + &throw.unwrap_or_default());
        }
        run_together(&clauses)
    }

    pub(super) fn retreats(&mut self, item: &Item) -> String {
        let retreats: Vec<_> = item
            .events()
            .filter_map(|event| match event {
                Event::Retreated { formation, to, .. } => Some(("retreated", formation, to)),
                Event::Repulsed { formation, to } => Some(("repulsed", formation, to)),
                _ => None,
            })
            .collect();
        let mut clauses: Vec<String> = Vec::new();
        for party in retreats.chunk_by(|one, two| one.2.id == two.2.id) {
            let (set, _, to) = party[0];
            let force = self.all_of(&party.iter().map(|retreat| retreat.1).collect::<Vec<_>>());
            let blanks = blank("force", force).with("place", self.spot(to));
            let words = self.say(if clauses.is_empty() { set } else { "retreated-too" }, &blanks);
            clauses.push(words.trim_end_matches('.').to_owned());
        }
        as_sentence(&clauses.join(", while "))
    }

    fn prisoners<'e>(item: &Item<'e>) -> Vec<&'e Named<FormationId>> {
        let surrendered =
            |event: &'e Event| if let Event::Surrendered { formation, .. } = event { Some(formation) } else { None };
        item.events().filter_map(surrendered).collect()
    }

    pub(super) fn surrenders(&mut self, item: &Item) -> String {
        let prisoners = Self::prisoners(item);
        let was_in_the_field =
            item.events().all(|event| matches!(event, Event::Surrendered { is_garrison: false, .. }));
        let was_beaten = item.battle.is_some_and(|report| prisoners.iter().all(|one| role_in(report, one).is_some()));
        let blanks = blank("force", self.all_of(&prisoners));
        self.say(if was_in_the_field && was_beaten { "cut-off" } else { "surrendered" }, &blanks)
    }

    /// In fog, a battle that is only heard of may have been there.
    fn may_have_been_fought_for(&self, place: PlaceId) -> bool {
        self.today.iter().any(|entry| match &entry.event {
            Event::Battle(report) => report.place.is_none_or(|own| own == place),
            Event::Reported { news: Intelligence::Rumour { .. }, .. } => self.setting.has_gaps(),
            _ => false,
        })
    }

    pub(super) fn capture(&mut self, item: &Item) -> String {
        let prisoners = Self::prisoners(item);
        let Some(Event::Taken { place, side, is_recovered }) = item.events().last() else {
            // The player has rewritten the rest of it.
            return if prisoners.is_empty() { self.marches(item) } else { self.surrenders(item) };
        };
        let is_peaceful = !self.may_have_been_fought_for(place.id);
        let mut blanks = blank("side", side).with("place", self.spot(place));
        let set = match (journeys(item).first(), &prisoners[..]) {
            (Some(journey), []) if is_peaceful => {
                blanks = blanks.with("force", self.who(&journey.formation.name));
                blanks = blanks.with_any("from", self.proper_name(journey.from));
                "occupied"
            }
            (_, []) if *is_recovered => "regained",
            (_, []) => "taken",
            _ => {
                let force = self.all_of(&prisoners).replace(&format!("the {place} garrison"), "the garrison");
                blanks = blanks.with("force", force);
                if is_peaceful { "taken-without-a-fight" } else { "taken-with-prisoners" }
            }
        };
        let text = self.say(set, &blanks);
        let changes = self.memory.change_hands(place.id);
        if changes < 3 || self.telling == Telling::Chronicle || self.setting.has_gaps() {
            return text;
        }
        format!("{text} {}", self.say("changed-hands", &blank("times", times(changes)).with("nth", nth(changes))))
    }
}
