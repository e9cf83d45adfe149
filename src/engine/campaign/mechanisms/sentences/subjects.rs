//! Whom a sentence fires for, and in what order.

use super::state::Topic;
use crate::engine::campaign::state::Member;
use crate::engine::campaign::{
    Formation, FormationId, FormationKind, Holder, HolderKind, MapDesign, Once, Sentence, SideId, Situation, Status,
};

impl Situation<'_> {
    /// Everyone who has the tallies of a kind. Garrisons have them too, but are not counted among them.
    pub fn holders(self, kind: HolderKind) -> Vec<Holder> {
        let is_serving = |one: &Formation| one.is_active() || matches!(one.status, Status::Awaited { .. });
        let armies = self.state.formations().filter(|(_, one)| one.kind == FormationKind::Army && is_serving(one));
        let armies = armies.map(|(id, _)| id).collect();
        let topics =
            self.topics(kind, Topic::default(), self.state.sides().collect(), armies, |member| member.fate.is_none());
        topics.into_iter().map(|topic| topic.subject).collect()
    }

    fn topics(
        self,
        kind: HolderKind,
        scene: Topic,
        sides: Vec<SideId>,
        formations: Vec<FormationId>,
        takes_part: impl Fn(&Member) -> bool,
    ) -> Vec<Topic> {
        let about = |subject| Topic { subject, ..scene };
        match kind {
            HolderKind::War => vec![about(Holder::War)],
            HolderKind::Side => sides.into_iter().map(Holder::Side).map(about).collect(),
            HolderKind::Place if scene != Topic::default() => Vec::from_iter(scene.place.map(Holder::Place).map(about)),
            HolderKind::Place => {
                self.map().into_iter().flat_map(MapDesign::places).map(|(id, _)| about(Holder::Place(id))).collect()
            }
            HolderKind::Formation => formations.into_iter().map(Holder::Formation).map(about).collect(),
            HolderKind::General | HolderKind::Unit => {
                let mut topics = Vec::new();
                for id in formations {
                    let members = self.state[id].members.iter();
                    let wanted =
                        members.filter(|one| one.unit.is_general() == (kind == HolderKind::General) && takes_part(one));
                    topics.extend(wanted.map(|member| Topic { formation: Some(id), ..about(Holder::Unit(member.id)) }));
                }
                topics
            }
        }
    }

    /// `scene` has what is in hand at the moment, and as its subject any side that the moment is for.
    pub fn subjects(self, sentence: &Sentence, scene: Topic) -> Vec<Topic> {
        let state = self.state;
        if let Some(note) = state.sentences.battles.last().filter(|_| scene.is_in_battle) {
            let takes_part = |member: &Member| match note.result {
                Some(_) => note.losses.iter().any(|loss| loss.0 == Holder::Unit(member.id)),
                None => member.is_fit() && !note.benched.contains(&member.id),
            };
            let sides = [note.sides.attacker, note.sides.defender].into_iter().flatten().collect();
            let formations = [&note.formations.attacker[..], &note.formations.defender].concat();
            return self.topics(sentence.each, scene, sides, formations, takes_part);
        }
        let sides: Vec<SideId> = match (scene.subject, scene.formation) {
            (Holder::Side(side), _) => vec![side],
            (_, Some(formation)) => vec![state[formation].side],
            _ => state.sides_at_war().collect(),
        };
        let is_passed_over = |one: &Formation| one.is_garrison() && !sentence.has_garrisons;
        let is_subject = |&id: &FormationId| {
            let one = &state[id];
            one.is_active() && one.can_fight() && !is_passed_over(one) && sides.contains(&one.side)
        };
        let formations = match (scene.formation, scene.place) {
            _ if !sentence.each.is_of_a_formation() => Vec::new(),
            (None, None) => state.formation_ids().filter(is_subject).collect(),
            (in_hand, _) => in_hand.into_iter().filter(is_subject).collect(),
        };
        if sentence.each == HolderKind::Place && scene.place.is_none() && scene.formation.is_none() {
            let mut places = self.topics(sentence.each, Topic::default(), sides, formations, |_| true);
            places.retain(|place| {
                scene.subject == Holder::War || self.side_of(place.subject).map(Holder::Side) == Some(scene.subject)
            });
            return places;
        }
        self.topics(sentence.each, scene, sides, formations, |member| member.fate.is_none())
    }

    /// Whether its date has come, if it has one.
    pub fn is_in_season(self, sentence: &Sentence) -> bool {
        let today = self.state.date;
        sentence.on.is_none_or(|day| day == today || today < day && day < self.date_of(self.state.turn.plus(1)))
    }

    /// Whether it has not yet fired as often as it may.
    pub fn may_fire(self, sentence: &Sentence, subject: Holder) -> bool {
        let last = || self.state.sentences.last_fired.get(&(sentence.script, subject));
        match sentence.once {
            None => true,
            Some(Once::War) => last().is_none(),
            Some(Once::Turn) => last().is_none_or(|last| last.0 != self.state.turn),
        }
    }
}
