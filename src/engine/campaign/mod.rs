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
mod mustered;
mod opening;
mod record;
mod registry;
mod rough_size;
mod shared;
mod state;
mod theatre;
mod turn;
mod umpire;
mod viewer;
mod war;

pub use clerk::Clerk;
pub use design::rulebook::{
    self, Action, Amount, Claim, Condition, Count, Deck, DeckCard, Deed, DiceTable, Factor, HolderKind, Keyword,
    Meaning, Once, PlainWord, Provision, Reach, RuleKey, Rulebook, Script, Sentence, Tally, TallyRef, Trigger,
    UnitLine,
};
pub use design::{
    Attackers, CapitalRule, CardRules, ChainDesign, Character, ContestRules, Cover, Design, DesignFile, Feature,
    FreshTroops, GRID_SPAN, GridFile, Label, Link, MapDesign, Meeting, Moves, Place, PursuitRules, Rank, Recovery,
    Scenery, Stage, Targets, Theatre, TrackDesign, Way, WrittenDate, checked_name,
};
pub use due::{Due, Input, Order, Refusal, RuleAsk, Stance, Throw};
pub use effects::{Amendment, Effect, Mention, NamesOfTheDay};
pub use ids::{BattleNumber, FormationId, Holder, PerSide, PlaceId, SideId, Turn, UnitId};
pub use mechanisms::{
    BattleNote, Boon, Depot, LossTask, MusterTask, Performance, Reckoner, ReinforcementTask, Replacement,
    ReplacementState, ReplacementTask, RetreatTask, ScriptStep, SeaTask, SentenceState, SentenceTask, Siege, SiegeTask,
    SupplyTask, Topic, thirds,
};
pub use mechanisms::{Dummy, FogState, FogTask, OldOwner, SCOUTS_RIDE, Sighting};
pub use muster::levies;
pub use mustered::Muster;
pub use record::{
    CardUse, Consequence, Decree, Ending, Entry, EntryId, Event, FightMode, LogRules, LoggedGame, Manoeuvre, Named,
    Report, Service, Standing, services,
};
pub use record::{Club, ClubNews, Intelligence, Pairing, Round, Scoring};
pub use rough_size::RoughSize;
pub use shared::Shared;
pub use state::Knowledge;
pub use state::{Formation, FormationKind, Member, Moment, Relations, Status, Task, TurnTask, WarState};
pub use theatre::{
    ChainState, ChainTask, Clash, ClashKind, ContactState, ContactTask, ContestTask, Contingent, FLANK_TURN, Fought,
    GUNS_NEED, LogState, LogTask, MarchState, MarchTask, Preparation, Readiness, TrackState, TrackTask, VictoryTask,
    pairings,
};
pub use turn::{Bound, CardState, CardTask, DiceTask, InTurnTask, PackCard, PursuitTask, can_be_rearranged};
pub use turn::{Route, SealedState, SealedTask};
pub use viewer::{Audience, Viewer};
pub use war::{Battlefields, Mechanism, SeaRules, Situation, War};
