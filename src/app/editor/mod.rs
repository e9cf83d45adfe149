//! Drafts that a player is working on, with undo.

mod act;
mod army;
mod battlefield;
mod cartography;
mod consequences;
mod draft;
mod form;
mod generate;
mod house_rules;
mod map_lines;
mod map_parts;
mod names;
mod offers;
mod plan;
mod sketch;
mod troops;
mod undo;
mod values;

pub use act::Act;
pub use army::{ArmyDraft, UnitSlot};
pub use battlefield::{Battlefield, BrushStroke, ScenarioZone};
pub use cartography::{MapTool, clear_grid, resize_grid};
pub use draft::{Draft, Made};
pub use form::{Field, Form, InputKind};
pub use generate::{CampaignShape, CountryPart, MapKind, Recipe};
pub use map_lines::{LineKind, MapMark};
pub use names::Names;
pub use offers::Offers;
pub use plan::plan_of;
pub use sketch::{Brush, Sketch};
pub use troops::{add_army, add_units};
pub use undo::Undoable;
