//! The ground, the forces and the terms of a battle, and how it ended, as they are saved.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::army::{SavedBanner, SavedFate, SavedUnit};
use super::mirror::{
    Frozen, SavedPair, is_default, saved_as_number, saved_as_text, saved_enum, saved_struct, saved_type,
};
use crate::engine::battle::{
    BattleResult, Bonus, Cause, Engagement, Force, Objective, Outcome, Post, Remains, Remark, SideTerms, Terms, UnitIx,
    Verdict,
};
use crate::engine::board::{Area, BoardId, Compass, Ground, RealSize, Terrain};
use crate::engine::campaign::{Battlefields, SeaRules};
use crate::engine::fault::{Fault, Result};
use crate::engine::game::Role;
use crate::engine::picture::Picture;

saved_as_number!(Area: u16, UnitIx: u16);
saved_as_text!(BoardId, RealSize);

saved_enum!(SavedRole for Role { Attacker, Defender });
saved_enum!(#[derive(PartialEq)] SavedCompass for Compass { North, East, South, West });
saved_enum!(SavedResult for BattleResult { Attacker, Defender, Draw });

saved_enum! {
    SavedTerrain for Terrain { Open, Hill, Wood, WoodedHill, BuiltUp, Fort, River, Lake, Mountain, Jungle, Scrub }
}

saved_enum! {
    SavedCause for Cause { Losses, Baseline, Town, Objective, Kills, Exhaustion, Withdrawal, Nightfall, Reported }
}

saved_struct! {
    SavedGround for Ground {
        board: String,
        areas: Vec<SavedTerrain>,
        town: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        roads: Vec<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        fords: Vec<u16>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        exits: Vec<(u16, SavedCompass)>,
        #[serde(default, skip_serializing_if = "is_default")]
        names: Vec<(u16, String)>,
        #[serde(default, skip_serializing_if = "is_default")]
        own_pieces: Vec<(u16, Option<String>)>,
    }
}

saved_struct! {
    SavedForce for Force { name: String, title: String, banner: SavedBanner, units: Vec<SavedUnit>, has_way_back: bool }
}

saved_struct! {
    #[derive(PartialEq)]
    SavedObjective for Objective { name: String, areas: Vec<u16>, needed: usize, turns: u8, by: Option<String> }
}

saved_struct! {
    #[derive(PartialEq)]
    SavedBonus for Bonus { add: i8, #[serde(default)] when: Vec<String> }
}

saved_struct! {
    #[derive(PartialEq)]
    SavedPost for Post {
        at: Option<u16>,
        arrives: u16,
        #[serde(default, skip_serializing_if = "Option::is_none")] from: Option<SavedCompass>,
    }
}

saved_struct! {
    #[derive(Default, PartialEq)]
    #[serde(default)]
    SavedSideTerms for SideTerms {
        wins_at_nightfall: bool,
        objective: Option<SavedObjective>,
        destroys: Option<usize>,
        breaks_at: Option<[u8; 2]>,
        withdraws_if_lost: Vec<u16>,
        deploys_in: Vec<u16>,
        base: Option<u16>,
        dummies: Option<u8>,
        defence_bonus: Option<SavedBonus>,
        #[serde(skip_serializing_if = "is_default")]
        modifier: i8,
        #[serde(skip_serializing_if = "is_default")]
        words: Vec<String>,
        stands_until: u16,
        #[serde(skip_serializing_if = "is_default")]
        opens_with_one_formation: bool,
        posts: Vec<SavedPost>,
    }
}

saved_struct! {
    #[derive(Default, PartialEq)]
    #[serde(default)]
    SavedTerms for Terms {
        briefing: String,
        nightfall: Option<u16>,
        sides: SavedPair<SavedSideTerms>,
        #[serde(skip_serializing_if = "is_default")] is_at_sea: bool,
    }
}

saved_struct! {
    SavedEngagement for Engagement {
        name: String,
        place: String,
        ground: SavedGround,
        approach: Option<SavedCompass>,
        forces: SavedPair<SavedForce>,
        #[serde(default, skip_serializing_if = "is_default")]
        terms: SavedTerms,
    }
}

saved_struct! {
    SavedRemains for Remains {
        strength: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fate: Option<SavedFate>,
        #[serde(default, skip_serializing_if = "is_default")]
        is_shaken: bool,
    }
}

saved_struct!(SavedVerdict for Verdict { result: SavedResult, cause: SavedCause });

saved_struct! {
    SavedOutcome for Outcome {
        verdict: SavedVerdict,
        turns: u16,
        remains: Vec<SavedRemains>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        score: Option<SavedPair<u16>>,
        #[serde(default, skip_serializing_if = "is_default")]
        remark: SavedRemark,
    }
}

saved_struct! {
    #[derive(Default, PartialEq)]
    SavedRemark for Remark { line: String, mention: Option<u16> }
}

saved_type! {
    pub struct SavedPicture {
        /// In base64.
        jpeg: String,
        width: u32,
        height: u32,
    }
}

impl Frozen<Picture> for SavedPicture {
    fn freeze(picture: &Picture) -> Self {
        Self { jpeg: picture.base64(), width: picture.width, height: picture.height }
    }

    fn thaw(self) -> Result<Picture> {
        let jpeg = BASE64_STANDARD.decode(self.jpeg).map_err(|error| Fault::new(error.to_string()))?;
        Ok(Picture { jpeg, width: self.width, height: self.height })
    }
}

saved_struct! {
    SavedBattlefields for Battlefields {
        grounds: Vec<SavedGround>,
        scenarios: Vec<Option<SavedEngagement>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        picture: Option<Box<SavedPicture>>,
        #[serde(default, skip_serializing_if = "Option::is_none")] sea_rules: Option<String>,
    }
}

impl Frozen<SeaRules> for String {
    fn freeze(rules: &SeaRules) -> Self {
        rules.text.to_string()
    }

    fn thaw(self) -> Result<SeaRules> {
        let text: std::sync::Arc<str> = self.into();
        Ok(SeaRules { set: crate::storage::files::Rules::kept(text.clone())?.set, text })
    }
}
