//! A war is a game for any number of sides. `War` is its fixed part, and `WarState` all that changes.
//!
//! It runs an agenda of tasks. Its theatre, its turn and its other rules are mechanisms, which plan those tasks.

mod agenda;
mod clerk;
mod design;
mod due;
mod effects;
mod ids;
mod mechanisms;
mod muster;
mod opening;
mod record;
mod registry;
mod shared;
mod state;
mod theatre;
mod turn;
mod umpire;
mod viewer;
mod war;

pub use clerk::Clerk;
pub use design::{
    CardRules, ChainDesign, Cover, Design, DesignFile, EventEffect, EventRow, Feature, GRID_SPAN, GridFile, Label,
    Link, MapDesign, Meeting, Moves, Place, PursuitRules, Rank, Recovery, Scenery, Stage, Theatre, TrackDesign,
    WrittenDate,
};
pub use due::{Due, Input, Order, Refusal, Throw};
pub use effects::{Amendment, Effect, Mention, NamesOfTheDay, checked_name};
pub use ids::{BattleNumber, FormationId, PerSide, PlaceId, SideId, Turn, UnitId};
pub use mechanisms::{
    EventTask, LossTask, RecoveryTask, ReinforcementTask, Replacement, ReplacementState, ReplacementTask, RetreatTask,
    SeaTask, thirds,
};
pub use record::{
    Decree, Ending, Entry, EntryId, Event, FightMode, LogRules, LoggedGame, Named, Report, Service, Standing, services,
};
pub use shared::Shared;
pub use state::{Formation, FormationKind, Member, Moment, Relations, Status, Task, TurnTask, WarState};
pub use theatre::{
    ChainState, ChainTask, ContactTask, LogState, LogTask, MarchState, MarchTask, TrackState, TrackTask, VictoryTask,
};
pub use turn::{Bound, CardState, CardTask, DiceTask, InTurnTask, PackCard, PursuitTask, can_be_rearranged};
pub use viewer::{Audience, Viewer};
pub use war::{Battlefields, Mechanism, Situation, War};
