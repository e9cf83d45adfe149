//! What a war's sentences remember, and what they have still to do.

use std::collections::BTreeMap;

use crate::engine::army::Unit;
use crate::engine::battle::BattleResult;
use crate::engine::campaign::shared::Shared;
use crate::engine::campaign::{FormationId, Holder, PlaceId, RuleKey, SideId, Trigger, Turn, UnitId};
use crate::engine::dice::Face;
use crate::engine::game::Pair;
use crate::engine::rules::Strength;

/// A sentence's subject, and whatever else is in hand as it fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topic {
    pub subject: Holder,
    /// The one that has entered or is regrouping, or the one that a unit was last in.
    pub formation: Option<FormationId>,
    pub place: Option<PlaceId>,
    /// Whoever has just lost the place.
    pub rival: Option<SideId>,
    /// What a formation that is regrouping has to make good.
    pub lost: Option<Strength>,
    pub is_in_battle: bool,
}

/// A script that is under way. Its steps are its conditions, then its beginning, and then its actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Performance {
    pub script: RuleKey,
    pub topic: Topic,
    pub step: usize,
    /// Thrown so far for this step.
    pub faces: Vec<Face>,
    /// Those of its conditions, or of the table that led to it.
    pub earlier_faces: Vec<Face>,
    /// A side has chosen it, so only its dice can stop it now.
    pub is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SentenceTask {
    /// Gives newcomers their tallies, and fires any sentence of the start that has not fired.
    CatchUp,
    Open {
        tally: RuleKey,
        holder: Holder,
        faces: Vec<Face>,
    },
    /// A sentence finds its subjects only when its turn comes, since an earlier one may have changed them.
    Fire {
        sentence: RuleKey,
        scene: Topic,
    },
    Each {
        sentence: RuleKey,
        topics: Shared<Vec<Topic>>,
        done: usize,
    },
    Perform(Performance),
    /// Begins whatever was put off until this turn.
    Mature,
    /// A battle has come due.
    Prepare,
    OfferCards {
        at: Trigger,
        topic: Topic,
    },
    /// A side must sit a turn out. It is told so, that no turn may go by unseen.
    Wait(Option<SideId>),
}

/// A change to someone's next battle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Boon {
    Lent(Vec<Unit>),
    Withheld(u8),
    Modifier(i8),
    Late { units: u8, turn: u16 },
    Word(String),
}

/// A battle of this turn, as sentences know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BattleNote {
    pub sides: Pair<Option<SideId>>,
    pub formations: Pair<Vec<FormationId>>,
    pub place: Option<PlaceId>,
    /// Those that were not picked for it.
    pub benched: Vec<UnitId>,
    /// `None` until it has been fought.
    pub result: Option<BattleResult>,
    /// Of each side, formation and unit that took part.
    pub losses: Vec<(Holder, Strength)>,
    pub fallen: Vec<UnitId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SentenceState {
    /// One that has never changed is not here.
    pub tallies: Shared<BTreeMap<(RuleKey, Holder), i32>>,
    /// For sentences that are limited or asked for: the last turn that each fired in, and how often in that turn.
    pub last_fired: Shared<BTreeMap<(RuleKey, Holder), (Turn, u32)>>,
    /// In the whole war, for a trial to tell.
    pub times_fired: Shared<BTreeMap<RuleKey, u32>>,
    /// Oldest first.
    pub hands: Vec<(SideId, RuleKey)>,
    pub discards: Vec<RuleKey>,
    pub delayed: Vec<(Turn, Performance)>,
    pub boons: Vec<(Holder, Boon)>,
    /// Each with the last turn of its halt.
    pub halted: Vec<(Holder, Turn)>,
    pub battles: Shared<Vec<BattleNote>>,
    /// How many units and formations had been raised when newcomers were last looked for.
    pub caught_up: Option<(u32, usize)>,
    /// Actions since the war last waited for anything but a sentence.
    pub effort: u32,
    /// By which the war is ahead of its calendar.
    pub extra_days: u32,
}

impl Topic {
    pub fn of(subject: Holder) -> Self {
        Self { subject, ..Self::default() }
    }
}

impl Performance {
    pub fn of(script: RuleKey, topic: Topic) -> Self {
        Self { script, topic, ..Self::default() }
    }
}

impl SentenceState {
    /// The battle that is due, once it has been noted.
    pub fn pending(&self) -> Option<&BattleNote> {
        self.battles.last().filter(|note| note.result.is_none())
    }

    pub fn is_halted(&self, who: Holder, turn: Turn) -> bool {
        self.halted.iter().any(|&(halted, until)| halted == who && turn <= until)
    }

    pub fn hand(&self, side: SideId) -> impl Iterator<Item = RuleKey> {
        self.hands.iter().filter(move |held| held.0 == side).map(|held| held.1)
    }

    pub fn times_this_turn(&self, sentence: RuleKey, subject: Holder, turn: Turn) -> u32 {
        self.last_fired.get(&(sentence, subject)).filter(|last| last.0 == turn).map_or(0, |last| last.1)
    }

    pub fn note_firing(&mut self, sentence: RuleKey, subject: Holder, turn: Turn) {
        let times = self.times_this_turn(sentence, subject, turn).saturating_add(1);
        self.last_fired.insert((sentence, subject), (turn, times));
    }

    pub fn begin_turn(&mut self, turn: Turn) {
        self.halted.retain(|&(_, until)| turn <= until);
        self.battles = Shared::default();
    }
}
