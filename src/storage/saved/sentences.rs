//! What a war's own rules remember, and have still to do, as it is saved.

use std::collections::BTreeMap;

use super::Frozen;
use super::army::SavedUnit;
use super::engagement::{SavedResult, SavedRole};
use super::mirror::{SavedPair, is_default, saved_as_number, saved_enum, saved_struct};
use crate::engine::campaign::{
    BattleNote, Boon, Holder, MusterTask, Performance, RuleKey, SentenceState, SentenceTask, Shared, Topic, Trigger,
};
use crate::engine::fault::Result;

saved_as_number!(RuleKey: u64);

/// JSON has only text for keys, so a map is a list of pairs.
impl<Key: Ord + Clone, Value: Eq + Clone, SavedKey: Frozen<Key>, SavedValue: Frozen<Value>>
    Frozen<Shared<BTreeMap<Key, Value>>> for Vec<(SavedKey, SavedValue)>
{
    fn freeze(working: &Shared<BTreeMap<Key, Value>>) -> Self {
        working.iter().map(|(key, value)| (SavedKey::freeze(key), SavedValue::freeze(value))).collect()
    }

    fn thaw(self) -> Result<Shared<BTreeMap<Key, Value>>> {
        self.into_iter()
            .map(|(key, value)| Ok((key.thaw()?, value.thaw()?)))
            .collect::<Result<BTreeMap<_, _>>>()
            .map(Shared::from)
    }
}

saved_enum!(SavedHolder for Holder { War, Side(side: u8), Place(place: u16), Formation(formation: u32), Unit(unit: u32) });

saved_enum! {
    SavedTrigger for Trigger { Start, TurnStart, TurnEnd, Entered, BeforeBattle, AfterBattle, Regroup, Taken, Joker, Asked }
}

saved_enum! {
    SavedBoon for Boon {
        Lent(units: Vec<SavedUnit>),
        Withheld(units: u8),
        Modifier(add: i8),
        Late { units: u8, turn: u16 },
        Word(word: String),
    }
}

saved_struct! {
    SavedTopic for Topic {
        subject: SavedHolder,
        #[serde(default, skip_serializing_if = "is_default")]
        formation: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        rival: Option<u8>,
        #[serde(default, skip_serializing_if = "is_default")]
        lost: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        is_in_battle: bool,
    }
}

saved_struct! {
    SavedPerformance for Performance {
        script: u64,
        topic: SavedTopic,
        step: usize,
        faces: Vec<u8>,
        earlier_faces: Vec<u8>,
        is_chosen: bool,
    }
}

saved_enum! {
    SavedSentenceTask for SentenceTask {
        CatchUp,
        Open { tally: u64, holder: SavedHolder, faces: Vec<u8> },
        Fire { sentence: u64, scene: SavedTopic },
        Each { sentence: u64, topics: Vec<SavedTopic>, done: usize },
        Perform(performance: SavedPerformance),
        Mature,
        Prepare,
        OfferCards { at: SavedTrigger, topic: SavedTopic },
        Wait(side: Option<u8>),
    }
}

saved_enum! {
    SavedMusterTask for MusterTask { Afresh { formation: u32, faces: Vec<u8> }, Pick { role: SavedRole, chosen: Vec<u32> } }
}

saved_struct! {
    SavedBattleNote for BattleNote {
        sides: SavedPair<Option<u8>>,
        formations: SavedPair<Vec<u32>>,
        place: Option<u16>,
        benched: Vec<u32>,
        result: Option<SavedResult>,
        losses: Vec<(SavedHolder, u32)>,
        fallen: Vec<u32>,
    }
}

saved_struct! {
    #[derive(Default)]
    SavedSentenceState for SentenceState {
        tallies: Vec<((u64, SavedHolder), i32)>,
        last_fired: Vec<((u64, SavedHolder), (u32, u32))>,
        times_fired: Vec<(u64, u32)>,
        hands: Vec<(u8, u64)>,
        discards: Vec<u64>,
        delayed: Vec<(u32, SavedPerformance)>,
        boons: Vec<(SavedHolder, SavedBoon)>,
        halted: Vec<(SavedHolder, u32)>,
        battles: Vec<SavedBattleNote>,
        caught_up: Option<(u32, usize)>,
        effort: u32,
        extra_days: u32,
    }
}
