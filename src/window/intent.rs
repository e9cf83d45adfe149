//! What a screen can ask the window to do.

use std::path::PathBuf;

use super::chooser::FilePurpose;
use super::home::Preferences;
use super::war::Tab;
use crate::app::lab::{Arrangement, Variation};
use crate::app::publish::Scope;
use crate::app::session::UmpireChange;
use crate::engine::campaign::{BattleNumber, EntryId, LoggedGame, Turn, UnitId};
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::play::Answer;
use crate::engine::view::Seat;
use crate::present::pages::Picture;
use crate::present::prose::Rewrite;
use crate::storage::store::{BranchId, NoteId, Subject};

/// What the player asked for in one frame.
pub enum Intent {
    /// One step.
    Answer(Vec<Answer>),
    PlayTurns(u32),
    StopThinking,
    /// Sets up a game with a design of the player's own.
    Play(crate::storage::files::FileKind, PathBuf),
    HideOdds(bool),
    /// Opens the lab on these, and runs it.
    Compare(Vec<Variation>),
    LogGame(Box<LoggedGame>),
    Intervene(Box<UmpireChange>),
    AddNote(Subject, String, Vec<Picture>),
    /// With no text, it is deleted.
    ChangeNote(NoteId, Option<String>),
    Rewrite(Vec<(EntryId, Option<Rewrite>)>),
    PlayOnFrom(Turn),
    SwitchTo(BranchId),
    ShowTurn(Turn),
    ShowUnit(UnitId),
    ShowStory,
    /// Whichever map is on the screen.
    CopyMap,
    CopyForBlog(Scope),
    Undo,
    Redo,
    Show(Tab),
    ShowBattle(BattleNumber),
    ListBattles,
    /// Back to wherever the campaign is waiting.
    Continue,
    Go(Screen),
    Begin {
        template: String,
        rules: Option<crate::storage::files::Rules>,
        terrain: Option<Box<crate::engine::terrain::TerrainTable>>,
        seats: Vec<Seat>,
        seed: Seed,
    },
    Arrange(Box<Arrangement>),
    Open(PathBuf),
    /// In whichever program the desktop has for it.
    OpenOutside(PathBuf),
    Choose(FilePurpose),
    Prefer(Preferences),
    /// Why something cannot be done.
    Refuse(Fault),
    Tell(String),
    /// Sets up a single battle on this ground.
    FightOn(crate::engine::board::Ground),
    /// Sets up a single battle with this army attacking.
    FightWith(Box<crate::app::editor::ArmyDraft>),
    Print(Box<super::print::PrintDesk>),
    OpenToPrint(std::sync::Arc<crate::present::pages::Document>),
    /// Reads the clipboard as an army's table.
    PasteCells,
    About,
    Help,
    SaveACopy,
    ShowBackups,
}

impl Intent {
    pub fn refuse(reason: String) -> Self {
        Self::Refuse(Fault::new(reason))
    }

    /// Otherwise the control that was used is still there afterwards, and may be wanted again.
    pub fn changes_the_question(&self) -> bool {
        use crate::engine::battle::Correction::{Extra, Need, Tick};
        let is_in_place = |answer: &Answer| {
            matches!(
                answer,
                Answer::Correct(Tick { .. } | Extra { .. } | Need { .. })
                    | Answer::Report { .. }
                    | Answer::Score(_)
                    | Answer::Seat { .. }
                    | Answer::ComputerMove
            )
        };
        match self {
            Self::Answer(answers) => !answers.iter().all(is_in_place),
            Self::Continue | Self::Go(_) | Self::Begin { .. } | Self::Arrange(_) | Self::Open(_) => true,
            Self::Play(..) | Self::Print(_) | Self::FightOn(_) | Self::FightWith(_) => true,
            _ => false,
        }
    }
}

/// The screens that need no open campaign.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Start,
    Terrain,
    SingleBattle,
    Armies,
    Lab,
    Designer,
    Print,
}

#[derive(Default)]
pub struct Intents(pub Vec<Intent>);

impl Intents {
    pub fn push(&mut self, intent: Intent) {
        self.0.push(intent);
    }

    pub fn when(&mut self, condition: bool, intent: Intent) {
        self.0.extend(condition.then_some(intent));
    }

    /// The intent, or why there can be none.
    pub fn attempt(&mut self, intent: Result<Intent>) {
        self.push(intent.unwrap_or_else(Intent::Refuse));
    }

    pub fn unless_refused<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.attempt(Err(fault))).ok()
    }

    pub fn answer(&mut self, answer: Answer) {
        self.push(Intent::Answer(vec![answer]));
    }

    pub fn answer_when(&mut self, condition: bool, answer: Answer) {
        self.when(condition, Intent::Answer(vec![answer]));
    }
}
