//! The war as it stood at any turn, and other ways that it might go on from there.

use super::Session;
use crate::engine::campaign::Turn;
use crate::engine::fault::{Result, refuse};
use crate::engine::play::Milestone;
use crate::engine::text::{advice, slug, tidy};
use crate::engine::view::View;
use crate::present::draw::Drawing;
use crate::present::draw::war::Trail;
use crate::present::pages::map_picture;
use crate::present::prose::Day;
use crate::storage::store::{Branch, digest};

/// The end of a turn. For the turn in progress it is now, and for turn 0 the start.
pub struct Past {
    pub turn: Turn,
    pub view: View,
    /// Of the whole state, as it was saved.
    pub digest: String,
    pub day: Option<Day>,
    pub trails: Vec<Trail>,
}

impl Past {
    pub fn picture(&self) -> Result<Drawing> {
        map_picture(self.view.scene(), &self.trails)
    }
}

impl Session {
    /// The start, each turn that has ended, and the one in progress.
    pub fn timeline(&self) -> Result<Vec<Milestone>> {
        let mut all = self.store.milestones()?;
        // In fog the enemy's strength is only what was seen of it at the time.
        for milestone in all.iter_mut().filter(|_| self.view.sides().any(|side| self.view.is_in_fog(side))) {
            *milestone = Milestone::of(&self.view_at(milestone.turn)?.0, milestone.turn, milestone.date);
        }
        all.push(Milestone::of(&self.view, self.view.turn, self.view.date));
        Ok(all)
    }

    /// With the digest of the whole state.
    fn view_at(&self, turn: Turn) -> Result<(View, String)> {
        let now = self.view.turn;
        Ok(match self.store.end_of(turn)? {
            Some(snapshot) => {
                let position = snapshot.restore(Some(&self.position)).map_err(|_| self.store.damaged())?;
                (position.view(self.view.viewer()), digest(&snapshot))
            }
            None if turn == now => (self.view.clone(), self.digest()),
            None => refuse!("Turn {turn} has not been played here. This is turn {now}, and 0 is the start."),
        })
    }

    pub fn past(&self, turn: Turn) -> Result<Past> {
        let (view, digest) = self.view_at(turn)?;
        let entries = self.known(self.store.entries_of(turn)?);
        Ok(Past { turn, day: self.chronicle_of(&entries)?.pop(), trails: Trail::of(&entries, &view), view, digest })
    }

    pub fn branches(&self) -> Result<Vec<Branch>> {
        self.store.branches()
    }

    /// Starts a what-if from the end of a turn. With no name it is called after the turn.
    pub fn play_on_from(&mut self, turn: Turn, name: &str) -> Result<()> {
        if self.view.design().is_book() || self.store.end_of(turn)?.is_none() {
            refuse!(
                "A what-if starts from the end of a turn that has been played, or from turn 0. Turn {turn} is neither."
            );
        }
        let name = tidy(name);
        let taken = self.branches()?;
        let name = if name.is_empty() { format!("What if, from turn {turn}") } else { name };
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let name = [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.iter().all(|other| other.name != *name))
            .unwrap_or_default();
        let position = self.store.fork(turn, &name, |snapshot| snapshot.restore(Some(&self.position)))?;
        self.take_up(position);
        if self.next_step().owes_reply() { self.step(|step, _| step.reply()) } else { Ok(()) }
    }

    /// By its number or its name.
    pub fn switch_to(&mut self, wanted: &str) -> Result<()> {
        let all = self.branches()?;
        let Some(branch) = all
            .iter()
            .find(|branch| wanted.parse() == Ok(branch.id.0))
            .or(all.iter().rfind(|branch| slug(&branch.name) == slug(wanted)))
        else {
            refuse!(
                "\"{wanted}\" is not a branch of this campaign. {}",
                advice(wanted, all.iter().take(12).map(|branch| branch.name.as_str()))
            );
        };
        let position = self.store.switch_to(branch.id, |snapshot| snapshot.restore(Some(&self.position)))?;
        self.take_up(position);
        Ok(())
    }
}
