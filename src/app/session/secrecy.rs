//! Who is looking, and what of the record he may read.

use super::Session;
use crate::engine::campaign::{Due, Entry, Event, SideId, Viewer};
use crate::engine::fault::Result;
use crate::storage::store::Subject;

impl Session {
    /// From here on it shows only what this viewer knows, and takes only the answers that are his to give.
    pub fn look_as(&mut self, viewer: Viewer) {
        self.view = self.position.view(viewer);
    }

    pub fn seen_by(mut self, viewer: Viewer) -> Self {
        self.look_as(viewer);
        self
    }

    /// Those that a viewer has heard of. When the fog has lifted, all may read both what happened and what each side believed.
    pub(super) fn known_to(&self, viewer: Viewer, mut entries: Vec<Entry>) -> Vec<Entry> {
        let has_lifted = self.position.situation().has_fog() && self.position.is_over();
        let is_hearsay = |entry: &Entry| viewer == Viewer::Umpire && matches!(entry.event, Event::Reported { .. });
        entries.retain(|entry| has_lifted || entry.audience.includes(viewer) && !is_hearsay(entry));
        entries
    }

    /// Whether the viewer is one side among several people's, who must not read the host's notes or wording.
    pub fn is_a_guest(&self) -> bool {
        let view = &self.view;
        view.viewer() != Viewer::Umpire
            && view.design().has_secrets()
            && !view.is_over()
            && !view.plays_alone(view.viewer())
    }

    /// Where the players share one screen, the one who should be looking at it.
    pub fn next_to_look(&self) -> Viewer {
        let position = &self.position;
        let now = position.situation();
        let people: Vec<SideId> = position.people().filter(|side| !position.gone.contains(side)).collect();
        if !(now.is_foggy() || position.design().has_secrets() && people.len() > 1 && !position.is_over()) {
            return Viewer::Umpire;
        }
        let due = position.due();
        let is_asked = |side: &SideId| match (
            due,
            position.fighting().and_then(|fighting| fighting.viewer()),
            position.sides_in_battle(),
        ) {
            (_, Some(role), Some(sides))
                if people.contains(&sides[role])
                    && position.fighting().is_some_and(|fighting| fighting.has_secrets()) =>
            {
                sides[role] == *side
            }
            (Due::Battle(_) | Due::Battles, ..) => now.concerns(*side, due),
            _ => now.is_taking_orders(*side) || due.orderer().or(due.thrower()).is_none_or(|asked| asked == *side),
        };
        let last = people.iter().copied().find(|&side| self.view.viewer() == Viewer::Side(side));
        let asked = last.into_iter().chain(people.iter().copied()).find(is_asked);
        asked.or(last).or(people.first().copied()).map_or(Viewer::Umpire, Viewer::Side)
    }

    /// For the diary, outside the steps, so that it cannot be undone.
    pub fn own_up(&mut self, what: &str) -> Result<()> {
        let subject = Subject::Turn(self.position.turn);
        let is_noted = self.store.notes()?.iter().any(|note| note.subject == subject && note.text == what);
        if is_noted { Ok(()) } else { self.add_note(subject, what, Vec::new()) }
    }
}
