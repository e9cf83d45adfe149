//! A position with its file. Every change is saved before it is shown, and all that is read is as its viewer knows it.

mod club;
mod journal;
mod ledger;
mod past;
mod post;
mod progress;
mod rescue;
mod secrecy;
mod story;
mod umpire;

use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDate;

pub use club::ClubChange;
pub use journal::read_photographs;
pub use ledger::LedgerLine;
pub use past::Past;
pub use progress::Progress;
pub use rescue::rescue;
pub use story::{Glance, Story};
pub use umpire::UmpireChange;

use crate::app::clock::today;
use crate::app::lab::Arrangement;
use crate::app::preview::begin;
use crate::engine::battle::{Fact, Remark, Tableau};
use crate::engine::campaign::{BattleNumber, Entry, Event, LoggedGame, Report, Standing, Turn, Viewer, War};
use crate::engine::dice::Seed;
use crate::engine::fault::{Remedy, Result, refuse};
use crate::engine::opponent::Luck;
use crate::engine::play::{Answer, Position, Step};
use crate::engine::rules::RuleSet;
use crate::engine::text::counted;
use crate::engine::view::{KeptTexts, Seat, View};
use crate::present::draw::battle_map::BattleLayout;
use crate::present::draw::{Drawing, Palette};
use crate::present::prose::{Day, DiarySetting, OwnPhrases, Rewrites, chronicle, diary};
use crate::storage::files::{Rules, Template};
use crate::storage::saved::{Snapshot, write_answers, write_war};
use crate::storage::store::{Store, digest};

pub struct Session {
    store: Store,
    position: Position,
    view: View,
    /// The app rolls people's dice without asking, except at a real table.
    pub rolls_for_people: bool,
    /// The command line asks every question, so that a list of answers always means the same.
    pub skips_plain_questions: bool,
    /// What the diary may say, besides its own.
    pub phrases: OwnPhrases,
}

/// A finished battle, with all that is needed to tell it again.
pub struct BattleRecord {
    pub date: NaiveDate,
    pub report: Report,
    pub rules: Arc<RuleSet>,
    pub facts: Vec<Fact>,
}

impl BattleRecord {
    /// Where everything stood at the end. A game on a real table leaves no record of that.
    fn last_positions(&self) -> Option<Tableau> {
        let engagement = &self.report.engagement;
        let board = engagement.ground.board.board();
        let tableau = Tableau::after(engagement, &self.facts);
        let is_deployed = tableau.places.iter().flatten().any(|&area| board.is_field(area));
        (is_deployed && self.report.outcome.turns > 0).then_some(tableau)
    }

    /// Otherwise its picture is of the bare ground.
    pub fn shows_the_end(&self) -> bool {
        self.last_positions().is_some()
    }

    /// The field as the battle left it, if it has one.
    pub fn picture(&self) -> Option<Drawing> {
        let engagement = &self.report.engagement;
        let tableau = self.last_positions().unwrap_or_else(|| Tableau::opening(engagement));
        self.rules
            .has_board()
            .then(|| BattleLayout::new(engagement, &self.rules, 1.35).whole(&tableau, &Palette::LIGHT))
    }
}

impl Session {
    pub fn create(path: &Path, template: Template, rules: Option<Rules>, seats: &[Seat], seed: Seed) -> Result<Self> {
        let mut step = begin(template, rules, seats, seed)?;
        step.reply()?;
        let store = Store::create(path, seed, Snapshot::of(&step.position)?, &step.record.kept_as(write_war)?)?;
        Ok(Self::of(store, step.position))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let store = Store::open(path)?;
        let position = store.snapshot().restore(None).map_err(|_| store.damaged())?;
        Ok(Self::of(store, position))
    }

    fn of(store: Store, position: Position) -> Self {
        let view = position.view(Viewer::Umpire);
        Self {
            store,
            view,
            position,
            rolls_for_people: false,
            skips_plain_questions: false,
            phrases: OwnPhrases::default(),
        }
    }

    fn take_up(&mut self, position: Position) {
        self.view = position.view(self.view.viewer());
        self.position = position;
    }

    /// Sets up a single battle in the battle book at `path`, which is made if need be.
    pub fn arrange_in(path: &Path, arrangement: Arrangement, seed: Seed) -> Result<Self> {
        let mut session = match path.exists() {
            true => Self::open(path)?,
            false => Self::create(path, Template::battle_book()?, None, &[], seed)?,
        };
        session.step(|step, _| {
            let is_open = step.position.fighting().is_some() || step.position.log.resumed.is_some();
            if is_open && step.position.design().is_book() {
                step.answer(Answer::Order(crate::engine::campaign::Order::Later))?;
            }
            use_rules(step, arrangement.rules);
            step.arrange(arrangement.engagement, arrangement.seats)
        })?;
        Ok(session)
    }

    pub fn view(&self) -> &View {
        &self.view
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
                let answer = step.view().understand(id.as_ref())?;
                given.push(answer);
                step.answer(answer)
            })
        })
    }

    /// The computer plays up to this many turns for every side, and each is a step.
    pub fn play_turns(&mut self, turns: u32) -> Result<()> {
        for _ in 0..turns {
            if !self.view.has_more_to_play() {
                break;
            }
            self.answer(&[Answer::ComputerTurn])?;
        }
        Ok(())
    }

    /// A step to be worked out, perhaps on another thread, and then kept.
    pub fn next_step(&self) -> Step {
        let mut step = Step::new(self.position.clone(), Luck::new(self.seed(), self.store.next_stream()), today());
        step.viewer = self.view.viewer();
        step.rolls_for_people = self.rolls_for_people;
        step.skips_plain_questions = self.skips_plain_questions;
        step
    }

    fn step(&mut self, work: impl FnOnce(&mut Step, &mut Vec<Answer>) -> Result<()>) -> Result<()> {
        let mut step = self.next_step();
        let mut given = Vec::new();
        match work(&mut step, &mut given) {
            Ok(()) => self.keep(step, &given),
            Err(fault) if fault.remedy() == Some(&Remedy::AnswerTheQuestion) => {
                refuse!("{fault} {}", step.view().prompt().text)
            }
            Err(fault) => Err(fault),
        }
    }

    pub fn keep(&mut self, step: Step, given: &[Answer]) -> Result<()> {
        let answers = write_answers(step.viewer, given)?;
        self.store.append(&answers, Snapshot::of(&step.position)?, &step.record.kept_as(write_war)?)?;
        self.take_up(step.position);
        Ok(())
    }

    /// For the result that is being entered, as one step.
    pub fn remark(&mut self, remark: Remark) -> Result<()> {
        self.step(|step, _| step.remark(remark))
    }

    /// Writes down a game that was played elsewhere, as one step.
    pub fn log_game(&mut self, game: LoggedGame) -> Result<()> {
        self.step(|step, _| step.clerk().log_game(game))
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.entries_from(Turn(0))
    }

    fn entries_from(&self, turn: Turn) -> Result<Vec<Entry>> {
        Ok(self.known(self.store.entries(turn)?))
    }

    /// Those that the viewer has heard of.
    fn known(&self, entries: Vec<Entry>) -> Vec<Entry> {
        self.known_to(self.view.viewer(), entries)
    }

    /// Every game and battle of a book, in the order that they were entered.
    pub fn games(&self) -> Result<Vec<LoggedGame>> {
        Ok(self.entries()?.iter().filter_map(LoggedGame::of).collect())
    }

    pub fn standings(&self) -> Result<Vec<Standing>> {
        Ok(self.club()?.standings())
    }

    /// None, outside a battle log.
    pub fn standings_if_any(&self) -> Result<Vec<Standing>> {
        if self.view.design().log().is_some() { self.standings() } else { Ok(Vec::new()) }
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
        let sighted = |position: &Position| {
            let by_people = position.fog.sightings.iter().filter(|seen| !position.seat(seen.by).is_computer());
            by_people.map(|seen| (seen.by, seen.formation, seen.place)).collect::<Vec<_>>()
        };
        let known = sighted(&self.position);
        self.go_to(self.store.depth() - steps)?;
        let left = sighted(&self.position);
        if known.iter().any(|seen| !left.contains(seen)) {
            self.own_up("A step that had revealed something of the enemy was undone.")?;
        }
        Ok(())
    }

    pub fn redo(&mut self, steps: u32) -> Result<()> {
        enough(steps, self.redoable(), "redo")?;
        self.go_to(self.store.depth() + steps)
    }

    fn go_to(&mut self, depth: u32) -> Result<()> {
        let position = self.store.move_head(depth, |snapshot| snapshot.restore(Some(&self.position)))?;
        self.take_up(position);
        Ok(())
    }

    /// The story from a turn on. The whole record is read for it.
    pub fn diary(&self, from: Turn) -> Result<Vec<Day>> {
        let mut days = diary(&self.entries()?, self.setting(&self.rewrites()?), |report| self.facts_of(report))?;
        days.retain(|day| day.turn >= from);
        Ok(days)
    }

    /// Every event from a turn on, in brief.
    pub fn chronicle(&self, from: Turn) -> Result<Vec<Day>> {
        self.chronicle_of(&self.entries_from(from)?)
    }

    fn chronicle_of(&self, entries: &[Entry]) -> Result<Vec<Day>> {
        Ok(chronicle(entries, self.setting(&self.rewrites()?)))
    }

    fn rewrites(&self) -> Result<Rewrites> {
        if self.is_a_guest() { Ok(Rewrites::new()) } else { self.store.rewrites() }
    }

    fn setting<'a>(&'a self, rewrites: &'a Rewrites) -> DiarySetting<'a> {
        DiarySetting { view: &self.view, seed: self.seed(), phrases: &self.phrases, rewrites }
    }

    /// The entries for the battles fought from a turn on.
    pub fn battles(&self, from: Turn) -> Result<Vec<Entry>> {
        Ok(self.known(self.store.battles(from)?))
    }

    pub fn battle_record(&self, number: BattleNumber) -> Result<BattleRecord> {
        if !self.view.is_on_record(number) {
            refuse!("There is no battle {}: the record has {}.", number.0, counted(self.view.battles, "battle"));
        }
        let (Entry { date, audience, event: Event::Battle(report), .. }, rules) = self.store.battle(number)? else {
            return Err(self.store.damaged());
        };
        if !audience.includes(self.view.viewer()) && !self.view.is_over() {
            refuse!("No word of battle {} has reached this side.", number.0);
        }
        let rules = if report.engagement.terms.is_at_sea && self.view.battlefields().sea_rules.is_some() {
            self.view.rules_for(&report.engagement).clone()
        } else {
            Rules::kept(rules)?.set
        };
        Ok(BattleRecord { date, report: *report, rules, facts: self.store.blows(number)? })
    }

    pub fn facts_of(&self, report: &Report) -> Result<Vec<Fact>> {
        self.store.blows(report.number)
    }

    /// All that has happened so far in the battle being fought.
    pub fn current_facts(&self) -> Result<Vec<Fact>> {
        self.store.blows(self.view.next_battle())
    }

    /// The same, with how many of them came in the last step that had any.
    pub fn current_facts_and_latest(&self) -> Result<(Vec<Fact>, usize)> {
        let steps = self.store.blows_by_step(self.view.next_battle())?;
        let latest = steps.iter().map(Vec::len).rfind(|&count| count > 0).unwrap_or(0);
        Ok((steps.concat(), latest))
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
        self.store.check(|snapshot| snapshot.restore(Some(&self.position)).map(drop))?;
        self.store.entries(Turn(0))?;
        self.store.milestones()?.into_iter().try_for_each(|milestone| self.store.end_of(milestone.turn).map(drop))?;
        (1..=self.view.next_battle().0).try_for_each(|number| self.store.blows(BattleNumber(number)).map(drop))
    }
}

fn enough(wanted: u32, possible: u32, verb: &str) -> Result<()> {
    match possible {
        _ if wanted <= possible => Ok(()),
        0 => refuse!("There is nothing to {verb}."),
        _ => refuse!("Only {} can be {verb}ne, not {wanted}. Nothing was changed.", counted(possible, "step")),
    }
}

pub(super) fn use_rules(step: &mut Step, rules: Rules) {
    let war = War { rules: rules.set, ..War::clone(step.position.war()) };
    step.amend(war, KeptTexts { rules: rules.source.text, ..step.position.texts().clone() });
}
