//! Adjutant, a campaign manager and record-keeper for tabletop wargamers.
//!
//! The library's one promise is [`run`]. `docs/architecture.md` is the map of the rest.

mod army;
mod battle;
mod board;
mod campaign;
mod cli;
mod combat;
mod dates;
mod dice;
mod draw;
mod editor;
mod export;
mod fault;
mod files;
mod fuzzing;
mod game;
mod opponent;
mod pages;
mod picture;
mod play;
mod prose;
mod rules;
mod saved;
mod store;
mod terrain;
mod text;
mod ui;

/// Runs the program with the process's arguments: a command if there is one, and otherwise the window.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// For this package's own tests and benchmarks. It is outside the promise, and may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::army::{Army, Fate, parse_line};
    pub use crate::battle::{
        Battle, BattleResult, BattleState, Cause, Choice, Correction, Fact, Phase, Remains, Scenario, Tableau, UnitIx,
        Veil, Venue, Verdict,
    };
    pub use crate::board::{Area, Board, BoardId, Compass, Ground, NAMED_BOARDS, Rect, Terrain};
    pub use crate::campaign::{
        BattleNumber, Decree, Due, FightMode, Formation, Moves, SideId, Status, Turn, UnitId, thirds,
    };
    pub use crate::combat::{Blow, Response};
    pub use crate::dice::{Face, Purpose, Roller, Seed};
    pub use crate::draw::{Drawing, Palette, Shape, Text};
    pub use crate::editor::{Act, Draft, Form, Names, plan_of};
    pub use crate::export::{Atlas, csv};
    pub use crate::files::{
        Corrections, FileKind, Listing, Reading, Rules, Source, Template, Tree, army, army_table, army_text, find_army,
        listings, scenario, terrain_table,
    };
    pub use crate::fuzzing::{
        army_table as fuzz_army_table, campaign_file as fuzz_campaign_file, rule_file as fuzz_rule_file,
        unit_description as fuzz_unit_description,
    };
    pub use crate::game::{Game, Need, Pair, Role};
    pub use crate::opponent::{Commander, Forecast, Luck, PlayStyle, Playouts, Solver, Watch, fight_out};
    pub use crate::pages::{Bases, Document, Length, Paper, SheetSize, book, quick_reference};
    pub use crate::play::{
        Answer, Edition, Fighting, Intervention, Position, PrintOptions, Printable, Scope, Seat, Session, Sheet,
        SingleBattle, Step, resaved, rescue,
    };
    pub use crate::prose::battle_log;
    pub use crate::rules::{Points, Strength};
    pub use crate::store::{Backups, Subject};
    pub use crate::terrain::{KeptMap, Locks, TerrainTable};
    pub use crate::ui::{App, Home};
}
