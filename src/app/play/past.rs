//! The war as it stood at any turn, and other ways that it might go on from there.

use chrono::NaiveDate;

use super::{Position, Session};
use crate::engine::board::Point;
use crate::engine::campaign::Turn;
use crate::engine::fault::{Result, refuse};
use crate::engine::text::{advice, slug, tidy};
use crate::present::draw::strengths::strength_chart;
use crate::present::draw::war::Trail;
use crate::present::draw::{Drawing, Palette};
use crate::present::pages::map_picture;
use crate::present::prose::Day;
use crate::storage::saved::to_json;
use crate::storage::store::{Branch, Milestone, TurnEnd};

/// The end of a turn. For the turn in progress it is now, and for turn 0 the start.
pub struct Past {
    pub turn: Turn,
    pub position: Position,
    pub day: Option<Day>,
    pub trails: Vec<Trail>,
}

impl Past {
    pub fn picture(&self) -> Result<Drawing> {
        map_picture(self.position.scene(), &self.trails)
    }
}

impl Position {
    fn milestone(&self, turn: Turn, date: NaiveDate) -> Milestone {
        Milestone { turn, date, strengths: self.ledger().sides().map(|side| self.ledger().strength_of(side)).collect() }
    }

    pub(super) fn turn_end(&self, turn: Turn, date: NaiveDate, told: usize) -> Result<TurnEnd> {
        Ok(TurnEnd {
            milestone: self.milestone(turn, date),
            campaign: to_json(&self.war)?,
            told,
            battles: self.ledger().battles,
        })
    }

    pub fn strength_chart(
        &self,
        size: Point,
        timeline: &[Milestone],
        marked: Option<Turn>,
        palette: &Palette,
    ) -> Drawing {
        let turns: Vec<_> = timeline.iter().map(|milestone| (milestone.turn, &milestone.strengths[..])).collect();
        strength_chart(size, &self.design().banners(), &turns, marked, palette)
    }
}

impl Session {
    /// The start, each turn that has ended, and the one in progress.
    pub fn timeline(&self) -> Result<Vec<Milestone>> {
        let (mut all, ledger) = (self.store.milestones()?, self.position.ledger());
        all.push(self.position.milestone(ledger.turn, ledger.date));
        Ok(all)
    }

    pub fn past(&self, turn: Turn) -> Result<Past> {
        let now = self.position.ledger().turn;
        let position = match self.store.end_of(turn)? {
            Some(snapshot) => Position::restore(&snapshot, Some(&self.position)).map_err(|_| self.store.damaged())?,
            None if turn == now => self.position.clone(),
            None => refuse!("Turn {turn} has not been played here. This is turn {now}, and 0 is the start."),
        };
        let entries = self.store.entries_of(turn)?;
        Ok(Past { turn, day: self.told(&entries)?.pop(), trails: Trail::of(&entries, position.ledger()), position })
    }

    pub fn branches(&self) -> Result<Vec<Branch>> {
        self.store.branches()
    }

    /// Starts a what-if from the end of a turn. With no name it is called after the turn.
    pub fn play_on_from(&mut self, turn: Turn, name: &str) -> Result<()> {
        if self.position.design().is_book() || self.store.end_of(turn)?.is_none() {
            refuse!(
                "A what-if starts from the end of a turn that has been played, or from turn 0. Turn {turn} is neither."
            );
        }
        let (name, taken) = (tidy(name), self.branches()?);
        let name = if name.is_empty() { format!("What if, from turn {turn}") } else { name };
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let name = [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.iter().all(|other| other.name != *name))
            .unwrap_or_default();
        self.position = self.store.fork(turn, &name, |snapshot| Position::restore(snapshot, Some(&self.position)))?;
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
        self.position =
            self.store.switch_to(branch.id, |snapshot| Position::restore(snapshot, Some(&self.position)))?;
        Ok(())
    }
}
