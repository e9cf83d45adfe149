//! Marches, clashes, sieges and depots, as they are saved.

use super::battle::SavedFightMode;
use super::engagement::{SavedEngagement, SavedOutcome, SavedRole};
use super::mirror::{SavedPair, saved_enum, saved_struct};
use super::sentences::{SavedBoon, SavedHolder};
use crate::engine::campaign::{
    Clash, ClashKind, ContactState, Contingent, Depot, Fought, MarchState, Preparation, Readiness, Siege, Stance, Way,
};

saved_enum!(SavedWay for Way { Road, Rail, River, Track });
saved_enum!(SavedStance for Stance { Stand, Decline, Shelter, Storm, Besiege, Help });
saved_enum!(SavedClashKind for ClashKind { Field, Storm, Sally, Sea });
saved_enum!(SavedReadiness for Readiness { Met, CallingHelp, Ready });
saved_struct!(SavedSiege for Siege { place: u16, holder: u8, since: u32 });
saved_struct!(SavedDepot for Depot { place: u16, side: u8 });
saved_struct!(SavedContingent for Contingent { formation: u32, from: u16, role: SavedRole, is_helping: bool, arrives: u16 });
saved_struct!(SavedPreparation for Preparation { boons: Vec<(SavedHolder, SavedBoon)>, benched: Vec<u32> });
saved_struct!(SavedContactState for ContactState { clashes: Vec<SavedClash>, passes_friends: bool });

saved_struct! {
    #[derive(Default)]
    SavedMarchState for MarchState {
        left: u8,
        extra: Vec<i8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] paces: Vec<(u32, u8)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] forced: Vec<(u32, bool)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] goals: Vec<(u32, u16)>,
    }
}

saved_struct! {
    SavedFought for Fought {
        mode: SavedFightMode,
        engagement: SavedEngagement,
        outcome: SavedOutcome,
        sides: SavedPair<Option<u8>>,
        formations: SavedPair<Vec<u32>>,
        units: Vec<Option<u32>>,
        unseen: SavedPair<Vec<u32>>,
    }
}

saved_struct! {
    SavedClash for Clash {
        place: u16,
        kind: SavedClashKind,
        columns: Vec<SavedContingent>,
        readiness: SavedReadiness,
        called: Vec<u32>,
        preparation: Option<SavedPreparation>,
        fought: Option<Box<SavedFought>>,
    }
}

impl Default for SavedContactState {
    fn default() -> Self {
        Self { clashes: Vec::new(), passes_friends: true }
    }
}

impl SavedContactState {
    pub fn is_usual(&self) -> bool {
        self.clashes.is_empty() && self.passes_friends
    }
}
