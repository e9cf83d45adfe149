//! A combat or a test of morale in mid-throw, and the blows of those that are done, as they are saved.

use super::engagement::SavedRole;
use super::mirror::{SavedPair, is_default, saved_as_number, saved_enum, saved_struct};
use crate::engine::combat::{
    Blow, Combat, CombatEffect, CombatStage, Fighter, Harm, MoraleTest, Nerve, Response, Score, Tested, Volley,
};
use crate::engine::dice::{Card, Die, Face};
use crate::engine::rules::{Attack, Occasion, Retreat, TypeId, Word, Words};

saved_as_number!(Die: u8, Face: u8, Card: u8, TypeId: u8, Word: u8, Words: u64);

saved_enum!(SavedAttack for Attack { Fire, Melee });
saved_enum!(SavedRetreat for Retreat { No, Instead, Also, UntilClear });
saved_enum!(SavedResponse for Response { Retreat, Stand });
saved_enum!(SavedVolley for Volley { Opening, Main, Again });
saved_enum!(SavedNerve for Nerve { Steady, Shaken, Retreat, Rout, Pursues });

saved_enum! {
    SavedOccasion for Occasion { LastPoint, Battered, LostMelee, Overwhelmed, Shot, Charging, Charged, Pursuit }
}

saved_struct! {
    SavedFighter for Fighter {
        kind: u8,
        strength: u32,
        started: u32,
        words: u64,
        extra: i8,
        bonus: (u64, i8),
        need: Option<u8>,
        can_retreat: bool,
        range: Option<u8>,
        melee_dice: u8,
        fire_dice: u8,
        save: u8,
        hits_per_base: Option<u8>,
        general: u8,
    }
}

saved_struct! {
    SavedScore for Score {
        die: u8,
        basic: u8,
        general: u8,
        applied: u64,
        extra: i16,
        total: i16,
        needs: u8,
        or_under: bool,
    }
}

saved_struct! {
    SavedCombatEffect for CombatEffect {
        lost: u32,
        retreats: bool,
        removed: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        general_killed: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        jammed: bool,
    }
}

saved_struct!(SavedHarm for Harm { lose: u32, retreat: SavedRetreat });

saved_enum! {
    SavedCombatStage for CombatStage {
        Strike { by: SavedRole, dice_left: u8, volley: SavedVolley },
        Total { by: SavedRole, earlier: i16 },
        ThrowOff { earlier: Option<u8> },
        Settle { on: SavedRole },
        Save { on: SavedRole },
        Respond { on: SavedRole, price: u32 },
        RiskGeneral { on: SavedRole, faces: [Option<u8>; 3] },
        Over,
    }
}

saved_struct! {
    SavedCombat for Combat {
        attack: SavedAttack,
        fighters: SavedPair<SavedFighter>,
        effects: SavedPair<SavedCombatEffect>,
        stage: SavedCombatStage,
        hits: SavedPair<u8>,
        harms: SavedPair<SavedHarm>,
        misses: u8,
        ones: u8,
        task: u8,
        begun: bool,
    }
}

saved_enum! {
    SavedBlow for Blow {
        Strike { by: SavedRole, face: u8, score: SavedScore, volley: SavedVolley },
        Jams { by: SavedRole },
        Total { by: SavedRole, face: u8, score: SavedScore },
        Compared { totals: SavedPair<i16> },
        ThrowOff { faces: SavedPair<u8> },
        Settle { on: SavedRole, face: u8, loses_up_to: u8 },
        Save { on: SavedRole, face: u8, needs: u8 },
        Stands { on: SavedRole, had_no_way_back: bool },
        Loses { on: SavedRole, lost: u32, left: u32 },
        Retreats { on: SavedRole },
        GeneralRisked { on: SavedRole, faces: Vec<u8>, killed: bool },
    }
}

saved_struct! {
    SavedMoraleTest for MoraleTest {
        fighter: SavedFighter,
        occasion: SavedOccasion,
        lost_by: u8,
        excess: u32,
        thrown: u8,
        sum: u8,
        worst: Option<u8>,
    }
}

saved_enum! {
    SavedTested for Tested { Die(face: u8), Result { test: SavedMoraleTest, total: i16, nerve: SavedNerve } }
}
