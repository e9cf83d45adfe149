//! Adjutant, a campaign manager and record-keeper for tabletop wargamers.
//!
//! The library's one promise is [`run`]. `docs/architecture.md` is the map of the rest.

mod app;
mod cli;
mod engine;
mod present;
mod storage;
mod window;

/// Runs the program with the process's arguments: a command if there is one, and otherwise the window.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// For this package's own tests and benchmarks. It is outside the promise, and may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::app::editor::{
        Act, CampaignShape, CountryPart, Draft, Form, LineKind, MapKind, MapTool, Names, Recipe, plan_of,
    };
    pub use crate::app::fuzzing::{
        amount_or_condition as fuzz_amount_or_condition, army_table as fuzz_army_table,
        campaign_file as fuzz_campaign_file, rule_file as fuzz_rule_file, unit_description as fuzz_unit_description,
        written_list as fuzz_written_list,
    };
    pub use crate::app::lab::SingleBattle;
    pub use crate::app::preview::begin;
    pub use crate::app::printing::{PrintOptions, Printable, Sheet};
    pub use crate::app::publish::{Edition, Pictures, Scope};
    pub use crate::app::session::{ClubChange, Session, UmpireChange, rescue};
    pub use crate::engine::army::{Army, Fate, parse_line};
    pub use crate::engine::battle::{
        Battle, BattleResult, BattleState, Cause, Choice, Correction, Engagement, Fact, Outcome, Phase, Remains,
        Remark, Scenario, Tableau, UnitIx, Veil, Venue, Verdict,
    };
    pub use crate::engine::board::{
        Area, Board, BoardId, Compass, Ground, NAMED_BOARDS, Point, Rect, Terrain, point, shapes,
    };
    pub use crate::engine::campaign::{
        Amendment, BattleNumber, Character, Cover, Decree, Due, Effect, Entry, Event, FightMode, Formation,
        FormationId, Holder, HolderKind, Input, Keyword, LoggedGame, Manoeuvre, MapDesign, Mechanism, Moves, Muster,
        Order, PlaceId, Provision, Rank, Refusal, RuleAsk, Scenery, SideId, Situation, Status, Turn, UnitId, Viewer,
        War, WarState, thirds,
    };
    pub use crate::engine::combat::{Blow, Response};
    pub use crate::engine::country::Nature;
    pub use crate::engine::dice::{Face, Purpose, Roller, Seed};
    pub use crate::engine::game::{Game, Need, Pair, Role, Solver, Unrecorded};
    pub use crate::engine::opponent::{Commander, Forecast, Luck, PlayStyle, Playouts, Watch, fight_out};
    pub use crate::engine::play::{Answer, Step};
    pub use crate::engine::rules::{Points, Strength};
    pub use crate::engine::terrain::{KeptMap, Locks, TerrainBox, TerrainTable};
    pub use crate::engine::view::{Fighting, Seat, View};
    pub use crate::present::draw::{Drawing, Palette, Shape, Text};
    pub use crate::present::export::{csv, png};
    pub use crate::present::pages::{
        Bases, Document, Length, PackLength, Paper, SheetSize, book, map_picture, quick_reference,
    };
    pub use crate::present::prose::{Day, PhraseSet, battle_log};
    pub use crate::storage::files::{
        Corrections, FileKind, Listing, Pack, Reading, Rules, Source, Template, Tree, army, army_table, army_text,
        find_army, listings, scenario, terrain_table,
    };
    pub use crate::storage::output::Atlas;
    pub use crate::storage::saved::resaved;
    pub use crate::storage::store::{Backups, Subject};
    pub use crate::window::{App, Home};
}
