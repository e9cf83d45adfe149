//! What a screen can ask the window to do.

use std::path::PathBuf;
use std::sync::Arc;

use super::chooser::FilePurpose;
use super::command::Command;
use super::home::Preferences;
use super::screen::Screen;
use super::tab::Tab;
use crate::app::editor::ArmyDraft;
use crate::app::lab::{Arrangement, Variation};
use crate::app::printing::{Printable, Sheet};
use crate::app::publish::Scope;
use crate::app::session::UmpireChange;
use crate::engine::battle::{Correction, Remark};
use crate::engine::board::Ground;
use crate::engine::campaign::{BattleNumber, EntryId, Holder, LoggedGame, RuleKey, Turn, UnitId};
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::picture::Picture;
use crate::engine::play::Answer;
use crate::engine::terrain::TerrainTable;
use crate::engine::view::Seat;
use crate::present::pages::Document;
use crate::present::prose::{PhraseSet, Rewrite};
use crate::storage::files::{FileKind, Rules};
use crate::storage::store::{BranchId, NoteId, Subject};

/// What the player asked for in one frame.
pub enum Intent {
    Command(Command),
    Play(PlayIntent),
    Journal(JournalIntent),
    Show(Show),
    Go(Screen),
    Begin {
        template: String,
        packs: Vec<String>,
        has_fog: bool,
        rules: Option<Rules>,
        terrain: Option<Box<TerrainTable>>,
        seats: Vec<Seat>,
        characters: Vec<crate::engine::campaign::Character>,
        seed: Seed,
    },
    Arrange(Box<Arrangement>),
    Open(PathBuf),
    /// In whichever program the desktop has for it.
    OpenOutside(PathBuf),
    Choose(FilePurpose),
    Prefer(Preferences),
    HideOdds(bool),
    /// Why something cannot be done.
    Refuse(Fault),
    Tell(String),
    /// Sets up a game with a design of the player's own.
    UseDesign(FileKind, PathBuf),
    /// Opens a copy of the open campaign's design in the designer.
    Redesign,
    /// Opens the lab on these, and runs it.
    Compare(Vec<Variation>),
    /// Sets up a single battle on this ground.
    FightOn(Ground),
    /// Sets up a single battle with this army attacking.
    FightWith(Box<ArmyDraft>),
    /// With the sheet to show first.
    Print(Box<Printable>, Option<Sheet>),
    OpenToPrint(Arc<Document>),
    CopyForBlog(Scope),
    AddPhrase(&'static PhraseSet, String),
    RemovePhrase(&'static PhraseSet, String),
    /// One for each player, in files with this ending.
    Dispatches(&'static str),
    /// Reads the clipboard as an army's table.
    PasteCells,
}

/// A move in the history of the open campaign.
pub enum PlayIntent {
    /// One step.
    Answer(Vec<Answer>),
    PlayTurns(u32),
    /// For the result that is being entered.
    Remark(Remark),
    LogGame(Box<LoggedGame>),
    Club(Box<crate::app::session::ClubChange>),
    /// A message with orders or a result in it.
    Post(String),
    Umpire(Box<UmpireChange>),
    Undo,
    Redo,
    PlayOnFrom(Turn),
    SwitchTo(BranchId),
    StopThinking,
}

/// A change to the player's own part of its record.
pub enum JournalIntent {
    AddNote(Subject, String, Vec<Picture>),
    /// With no text, it is deleted.
    ChangeNote(NoteId, Option<String>),
    Rewrite(Vec<(EntryId, Option<Rewrite>)>),
}

/// A part of it to look at.
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Tab(Tab),
    Turn(Turn),
    Unit(UnitId),
    Battle(BattleNumber),
    BattleList,
    /// Why a holder's tally has changed.
    Ledger(RuleKey, Holder),
    Story,
    /// The box that a result is pasted in.
    Inbox,
    /// The war as one viewer knows it, or with none as whoever’s turn it is.
    As(Option<crate::engine::campaign::Viewer>),
    /// Back to wherever the campaign is waiting.
    WhatIsDue,
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<PlayIntent> for Intent {
    fn from(intent: PlayIntent) -> Self {
        Self::Play(intent)
    }
}

impl From<JournalIntent> for Intent {
    fn from(intent: JournalIntent) -> Self {
        Self::Journal(intent)
    }
}

impl From<Show> for Intent {
    fn from(part: Show) -> Self {
        Self::Show(part)
    }
}

impl Intent {
    pub fn refuse(reason: String) -> Self {
        Self::Refuse(Fault::new(reason))
    }

    /// Otherwise the control that was used is still there afterwards, and may be wanted again.
    pub fn changes_the_question(&self) -> bool {
        let is_in_place = |answer: &Answer| {
            matches!(
                answer,
                Answer::Correct(Correction::Tick { .. } | Correction::Extra { .. } | Correction::Need { .. })
                    | Answer::Report { .. }
                    | Answer::Score(_)
                    | Answer::Seat { .. }
                    | Answer::ComputerMove
            )
        };
        match self {
            Self::Play(PlayIntent::Answer(answers)) => !answers.iter().all(is_in_place),
            Self::Show(part) => *part == Show::WhatIsDue,
            Self::Command(command) => matches!(command, Command::Go(_)),
            Self::Go(_) | Self::Begin { .. } | Self::Arrange(_) | Self::Open(_) | Self::UseDesign(..) => true,
            Self::Print(..) | Self::Redesign | Self::FightOn(_) | Self::FightWith(_) => true,
            Self::Play(_) | Self::Journal(_) | Self::OpenOutside(_) | Self::Choose(_) | Self::Prefer(_) => false,
            Self::HideOdds(_) | Self::Refuse(_) | Self::Tell(_) | Self::Compare(_) | Self::OpenToPrint(_) => false,
            Self::CopyForBlog(_) | Self::Dispatches(_) | Self::PasteCells => false,
            Self::AddPhrase(..) | Self::RemovePhrase(..) => false,
        }
    }
}

#[derive(Default)]
pub struct Intents(pub Vec<Intent>);

impl Intents {
    pub fn push(&mut self, intent: impl Into<Intent>) {
        self.0.push(intent.into());
    }

    pub fn when(&mut self, condition: bool, intent: impl Into<Intent>) {
        if condition {
            self.push(intent);
        }
    }

    /// The intent, or why there can be none.
    pub fn attempt(&mut self, intent: Result<Intent>) {
        self.push(intent.unwrap_or_else(Intent::Refuse));
    }

    pub fn unless_refused<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.attempt(Err(fault))).ok()
    }

    pub fn answer(&mut self, answer: Answer) {
        self.push(PlayIntent::Answer(vec![answer]));
    }

    pub fn answer_when(&mut self, condition: bool, answer: Answer) {
        self.when(condition, PlayIntent::Answer(vec![answer]));
    }
}
