//! A position with its file. Every change is saved before it is shown.

use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDate;

use super::stepping::Step;
use super::{Answer, Arrangement, Position, Seat};
use crate::engine::battle::{Fact, Tableau};
use crate::engine::campaign::{BattleNumber, Entry, Event, LoggedGame, Report, Standing, Turn};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::opponent::Luck;
use crate::engine::rules::RuleSet;
use crate::engine::text::counted;
use crate::present::draw::battle_map::BattleLayout;
use crate::present::draw::{Drawing, Palette};
use crate::present::prose::{Day, diary};
use crate::storage::files::{Rules, Template};
use crate::storage::saved::write_answers;
use crate::storage::store::{StepRecord, Store, digest};

pub struct Session {
    pub(super) store: Store,
    pub(super) position: Position,
    /// The app rolls people's dice without asking, except at a real table.
    pub rolls_for_people: bool,
}

/// A finished battle, with all that is needed to tell it again.
pub struct BattleRecord {
    pub date: NaiveDate,
    pub report: Report,
    pub rules: Arc<RuleSet>,
    pub facts: Vec<Fact>,
}

impl BattleRecord {
    /// The field as the battle left it, if it has one.
    pub fn picture(&self) -> Option<Drawing> {
        let engagement = &self.report.engagement;
        self.rules.has_board().then(|| {
            BattleLayout::new(engagement, &self.rules, 1.35)
                .whole(&Tableau::after(engagement, &self.facts), &Palette::LIGHT)
        })
    }
}

pub fn now() -> chrono::NaiveDateTime {
    chrono::Local::now().naive_local()
}

pub fn today() -> NaiveDate {
    now().date()
}

impl Session {
    pub fn create(path: &Path, template: Template, rules: Option<Rules>, seats: &[Seat], seed: Seed) -> Result<Self> {
        let mut record = StepRecord::default();
        let position = Position::begin(template, rules, seats, seed, today(), &mut record)?;
        record.turn_ends.push(position.turn_end(Turn(0), position.ledger().date, record.diary.len())?);
        let mut step = Step::new(position, Luck::new(seed, 0), today());
        step.record = record;
        step.reply()?;
        let store = Store::create(path, seed, step.position.snapshot()?, &step.record)?;
        Ok(Self { store, position: step.position, rolls_for_people: false })
    }

    pub fn open(path: &Path) -> Result<Self> {
        let store = Store::open(path)?;
        let position = Position::restore(store.snapshot(), None).map_err(|_| store.damaged())?;
        Ok(Self { store, position, rolls_for_people: false })
    }

    /// Sets up a single battle in the battle book at `path`, which is made if need be.
    pub fn arrange_in(path: &Path, arrangement: Arrangement, seed: Seed) -> Result<Self> {
        let mut session = match path.exists() {
            true => Self::open(path)?,
            false => Self::create(path, Template::battle_book()?, None, &[], seed)?,
        };
        session.step(|step, _| step.arrange(arrangement))?;
        Ok(session)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    pub fn seed(&self) -> Seed {
        self.store.seed()
    }

    pub fn digest(&self) -> String {
        digest(self.store.snapshot())
    }

    /// One step: all of the answers, each with the computer's replies, or none of them.
    pub fn answer(&mut self, answers: &[Answer]) -> Result<()> {
        self.step(|step, given| {
            given.extend(answers);
            answers.iter().try_for_each(|&answer| step.answer(answer))
        })
    }

    /// As [`Session::answer`], from the ids of options.
    pub fn answer_typed(&mut self, ids: &[impl AsRef<str>]) -> Result<()> {
        self.step(|step, given| {
            ids.iter().try_for_each(|id| {
                let answer = step.position.understand(id.as_ref())?;
                given.push(answer);
                step.answer(answer)
            })
        })
    }

    /// The computer plays up to this many turns for every side, and each is a step.
    pub fn play_turns(&mut self, turns: u32) -> Result<()> {
        for _ in 0..turns {
            if !self.position.has_more_to_play() {
                break;
            }
            self.answer(&[Answer::ComputerTurn])?;
        }
        Ok(())
    }

    /// A step to be worked out, perhaps on another thread, and then kept.
    pub fn next_step(&self) -> Step {
        let mut step = Step::new(self.position.clone(), Luck::new(self.seed(), self.store.next_stream()), today());
        step.rolls_for_people = self.rolls_for_people;
        step
    }

    pub(super) fn step(&mut self, work: impl FnOnce(&mut Step, &mut Vec<Answer>) -> Result<()>) -> Result<()> {
        let (mut step, mut given) = (self.next_step(), Vec::new());
        work(&mut step, &mut given)?;
        self.keep(step, &given)
    }

    pub fn keep(&mut self, step: Step, given: &[Answer]) -> Result<()> {
        self.store.append(&write_answers(given)?, step.position.snapshot()?, &step.record)?;
        self.position = step.position;
        Ok(())
    }

    /// Writes down a game that was played elsewhere, as one step.
    pub fn log_game(&mut self, game: LoggedGame) -> Result<()> {
        self.step(|step, _| step.log_game(game))
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.store.entries(Turn(0))
    }

    /// Every game and battle of a book, in the order that they were entered.
    pub fn games(&self) -> Result<Vec<LoggedGame>> {
        Ok(self.entries()?.iter().filter_map(LoggedGame::of).collect())
    }

    pub fn standings(&self) -> Result<Vec<Standing>> {
        match self.position.design().log {
            Some(log) => Ok(log.standings(&self.games()?)),
            None => refuse!("{} has no standings. They are kept in a battle log.", self.position.design().name),
        }
    }

    pub fn undoable(&self) -> u32 {
        self.store.depth()
    }

    pub fn redoable(&self) -> u32 {
        self.store.ahead()
    }

    pub fn undo(&mut self, steps: u32) -> Result<()> {
        enough(steps, self.undoable(), "undo")?;
        self.pin_notes_to_their_battles()?;
        self.go_to(self.store.depth() - steps)
    }

    pub fn redo(&mut self, steps: u32) -> Result<()> {
        enough(steps, self.redoable(), "redo")?;
        self.go_to(self.store.depth() + steps)
    }

    fn go_to(&mut self, depth: u32) -> Result<()> {
        self.position = self.store.move_head(depth, |snapshot| Position::restore(snapshot, Some(&self.position)))?;
        Ok(())
    }

    /// The diary from a turn on.
    pub fn diary(&self, from: Turn) -> Result<Vec<Day>> {
        self.told(&self.store.entries(from)?)
    }

    pub(super) fn told(&self, entries: &[Entry]) -> Result<Vec<Day>> {
        Ok(diary(entries, self.seed(), self.position.design().map.as_ref(), &self.store.rewrites()?))
    }

    /// The entries for the battles fought from a turn on.
    pub fn battles(&self, from: Turn) -> Result<Vec<Entry>> {
        self.store.battles(from)
    }

    pub fn battle_record(&self, number: BattleNumber) -> Result<BattleRecord> {
        if !(1..=self.position.ledger().battles).contains(&number.0) {
            refuse!(
                "There is no battle {}: the record has {}.",
                number.0,
                counted(self.position.ledger().battles, "battle")
            );
        }
        let (Entry { date, event: Event::Battle(report), .. }, rules) = self.store.battle(number)? else {
            return Err(self.store.damaged());
        };
        let rules = Rules::kept(rules)?.set;
        Ok(BattleRecord { date, report: *report, rules, facts: self.store.blows(number)? })
    }

    /// All that has happened so far in the battle being fought.
    pub fn current_facts(&self) -> Result<Vec<Fact>> {
        self.store.blows(self.position.campaign().next_battle())
    }

    pub fn save_copy(&self, path: &Path) -> Result<()> {
        self.store.save_copy(path)
    }

    /// Makes sure that what has been saved is in the file still.
    pub fn confirm(&self) -> Result<()> {
        self.store.confirm()
    }

    /// Reads the whole file, to find any damage.
    pub fn check(&self) -> Result<()> {
        self.store.check(|snapshot| Position::restore(snapshot, Some(&self.position)).map(drop))?;
        self.store.entries(Turn(0))?;
        self.store.milestones()?.into_iter().try_for_each(|milestone| self.store.end_of(milestone.turn).map(drop))?;
        (1..=self.position.campaign().next_battle().0)
            .try_for_each(|number| self.store.blows(BattleNumber(number)).map(drop))
    }
}

fn enough(wanted: u32, possible: u32, verb: &str) -> Result<()> {
    match possible {
        _ if wanted <= possible => Ok(()),
        0 => refuse!("There is nothing to {verb}."),
        _ => refuse!("Only {} can be {verb}ne, not {wanted}. Nothing was changed.", counted(possible, "step")),
    }
}
