//! A war's state, as it is saved.

use std::sync::Arc;

use chrono::NaiveDate;

use super::agenda::SavedTask;
use super::answers::SavedCharacter;
use super::army::{SavedFate, SavedUnit};
use super::battle::SavedSeat;
use super::battle::SavedSetAside;
use super::diary::SavedPackCard;
use super::engagement::SavedResult;
use super::manoeuvre::{SavedContactState, SavedDepot, SavedMarchState, SavedSiege, SavedWay};
use super::mirror::{is_default, saved_enum, saved_struct, saved_type};
use super::secrets::{SavedFogState, SavedSealedState};
use super::sentences::SavedSentenceState;
use super::{Frozen, SavedEngagement};
use crate::engine::campaign::Knowledge;
use crate::engine::campaign::{
    CardState, ChainState, Formation, FormationKind, Link, LogState, Member, PerSide, Relations, Replacement,
    ReplacementState, Shared, Status, TrackState, WarState,
};
use crate::engine::fault::Result;
use crate::engine::view::Seat;

impl<Working: Clone + Eq, Saved: Frozen<Working>> Frozen<Shared<Vec<Working>>> for Vec<Saved> {
    fn freeze(working: &Shared<Vec<Working>>) -> Self {
        working.iter().map(Saved::freeze).collect()
    }

    fn thaw(self) -> Result<Shared<Vec<Working>>> {
        self.into_iter().map(Saved::thaw).collect::<Result<Vec<_>>>().map(Shared::from)
    }
}

impl<Working, Saved: Frozen<Working>> Frozen<PerSide<Working>> for Vec<Saved> {
    fn freeze(working: &PerSide<Working>) -> Self {
        Frozen::freeze(&working.0)
    }

    fn thaw(self) -> Result<PerSide<Working>> {
        self.into_iter().map(Saved::thaw).collect::<Result<_>>().map(PerSide)
    }
}

impl Frozen<Arc<str>> for String {
    fn freeze(working: &Arc<str>) -> Self {
        working.to_string()
    }

    fn thaw(self) -> Result<Arc<str>> {
        Ok(self.into())
    }
}

saved_enum!(SavedFormationKind for FormationKind { Army, Garrison(town: u16), Fleet, Piece });
saved_enum!(SavedLink for Link { Stage(index: usize), Ending(index: usize) });

saved_enum! {
    #[derive(PartialEq)]
    SavedStatus for Status {
        Awaited { due: Option<u32> },
        At(place: u16),
        Afield,
        Destroyed,
        Surrendered,
        Removed,
        Merged(into: u32),
    }
}

saved_struct! {
    SavedMember for Member {
        id: u32,
        unit: SavedUnit,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fate: Option<SavedFate>,
        #[serde(default)]
        defeats: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        honours: Vec<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        is_standing: bool,
    }
}

saved_struct! {
    SavedFormation for Formation {
        name: String,
        side: u8,
        status: SavedStatus,
        kind: SavedFormationKind,
        members: Vec<SavedMember>,
        #[serde(default, skip_serializing_if = "Option::is_none")] keeps_to: Option<SavedWay>,
        has_marched: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        has_moved: bool,
        is_tired: bool,
    }
    fresh { known: Knowledge::Wholly }
}

saved_struct!(SavedRelations for Relations { teams: Vec<u8> });
saved_struct!(SavedReplacement for Replacement { formation: u32, strength: u32, due: u32, allotted: u32 });
saved_struct!(SavedReplacementState for ReplacementState { pools: Vec<u32>, owed: Vec<SavedReplacement> });
saved_struct!(SavedChainState for ChainState { path: Vec<(usize, SavedResult)>, now: Option<SavedLink> });

saved_struct! {
    SavedLogState for LogState {
        battle: Option<Box<SavedEngagement>>,
        games: u32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] set_aside: Vec<(u32, Box<SavedEngagement>)>,
        #[serde(default, skip_serializing_if = "is_default")] resumed: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")] highest_number: u32,
    }
}

saved_struct! {
    SavedTrackState for TrackState { squares: Vec<u16>, fought: Vec<(u16, Option<u8>)>, recruits: Vec<SavedUnit> }
}

saved_struct! {
    SavedCardState for CardState {
        out: u64,
        hand: Vec<SavedPackCard>,
        to_draw: u8,
        is_one_each: bool,
        attackers: Vec<u32>,
        to_ignore: Vec<u8>,
    }
}

saved_struct! {
    SavedWarState for WarState {
        turn: u32,
        date: NaiveDate,
        battles: u32,
        agenda: Vec<SavedTask>,
        relations: SavedRelations,
        gone: Vec<u8>,
        wins: Vec<u32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] characters: Vec<(u8, SavedCharacter)>,
        formations: Vec<SavedFormation>,
        retired: Vec<(u32, SavedMember)>,
        units_raised: u32,
        owners: Vec<Option<u8>>,
        battles_at: Vec<u32>,
        marches: SavedMarchState,
        #[serde(default, skip_serializing_if = "SavedContactState::is_usual")] contact: SavedContactState,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] sieges: Vec<SavedSiege>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] depots: Vec<SavedDepot>,
        initiative: Vec<Vec<u8>>,
        cards: SavedCardState,
        stalls: u8,
        is_storm_bound: Vec<bool>,
        replacements: SavedReplacementState,
        chain: SavedChainState,
        track: SavedTrackState,
        log: SavedLogState,
        next_attacker: u8,
        sentences: SavedSentenceState,
        #[serde(default, skip_serializing_if = "SavedFogState::is_empty")]
        fog: SavedFogState,
        #[serde(default, skip_serializing_if = "SavedSealedState::is_empty")]
        sealed: SavedSealedState,
    }
}

saved_type! {
    /// A file keeps its old steps as they were written, so each state says which format it is in.
    pub struct SavedWar {
        pub format: u8,
        pub state: SavedWarState,
        pub seats: Vec<SavedSeat>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub set_aside: Vec<SavedSetAside>,
    }
}

impl SavedWar {
    pub const FORMAT: u8 = 2;

    pub fn of(state: &WarState, seats: &[Seat]) -> Self {
        Self {
            format: Self::FORMAT,
            state: Frozen::freeze(state),
            seats: seats.iter().map(Frozen::freeze).collect(),
            set_aside: Vec::new(),
        }
    }
}
