//! A battle in progress, as it is saved.

use std::sync::Arc;

use super::SavedEngagement;
use super::combat::{SavedAttack, SavedCombat, SavedMoraleTest, SavedOccasion, SavedResponse};
use super::engagement::{SavedRemains, SavedRole, SavedVerdict};
use super::mirror::{Frozen, SavedPair, is_default, saved_as_number, saved_enum, saved_struct, saved_type};
use crate::engine::battle::{
    Activation, Battle, BattleState, BattleTask, Choice, Fight, Lot, MoraleCall, Period, Phase, Trial, UnitState, Veil,
};
use crate::engine::board::Facing;
use crate::engine::campaign::FightMode;
use crate::engine::fault::Result;
use crate::engine::rules::RuleSet;
use crate::engine::view::{Fighting, ResultForm, Seat};

saved_as_number!(Facing: u8);

saved_enum!(SavedVeil for Veil { Seen, Masked, Hidden });
saved_enum!(SavedPeriod for Period { SetUp, Guns, Action, Movement, Combat, Shooting, Charges, Close });
saved_enum!(SavedFightMode for FightMode { Enter, Assist, Screen, Resolve, Rosters, Opponent });
saved_enum!(SavedSeat for Seat { Person, Random, Computer, Strong });

saved_enum! {
    SavedTrial for Trial {
        Weather,
        Ammunition(unit: u16),
        Orders(unit: Option<u16>),
        Going(unit: Option<u16>),
        Spot(units: Option<SavedPair<u16>>),
        Evade(units: SavedPair<u16>),
        Return,
    }
}

saved_enum! {
    SavedLot for Lot {
        Activations(side: SavedRole, count: u8),
        Joker,
        Dealt(unit: u16, card: u8),
        Unit(unit: u16),
        Brigade(unit: u16),
        Brigadier(unit: u16),
        Commander,
        Leadership(unit: u16),
    }
}

saved_enum! {
    SavedChoice for Choice {
        Unit(unit: u16),
        Area(area: u16),
        Face(facing: u8),
        Fire(target: u16),
        Attack(target: u16),
        Done,
        GoFirst(yes: bool),
        Accompany(yes: bool),
        Respond(response: SavedResponse),
        Advance(yes: bool),
        Sector(sector: u8),
        Holding(sides: SavedPair<bool>),
        Try(side: SavedRole, trial: SavedTrial),
        Throw(die: u8),
        Withdraw(yes: bool),
    }
}

saved_struct!(SavedFight for Fight { units: SavedPair<u16>, combat: SavedCombat, areas: SavedPair<Option<u16>> });

saved_enum! {
    SavedPhase for Phase {
        Deploy { side: SavedRole, unit: Option<u16> },
        Initiative { side: SavedRole },
        Order { side: SavedRole },
        Draw { side: SavedRole },
        Pick,
        Act { unit: u16 },
        Escort { unit: u16, companion: u16 },
        FollowUp { unit: u16 },
        Foe { unit: u16 },
        Fight(fight: SavedFight),
        Morale { unit: u16, test: SavedMoraleTest, enemy: Option<u16> },
        Trial { side: SavedRole, trial: SavedTrial },
        OwnThrow(die: u8),
        Retreat { unit: u16, from: u16, until_clear: bool },
        Retire { unit: u16, from: u16 },
        Advance { unit: u16, to: u16 },
        Supply,
        Ground,
        Withdrawal { side: SavedRole, attacker_withdraws: bool },
        Sector { side: SavedRole },
        Outflank { unit: u16 },
        Replace { side: SavedRole, to: u16 },
        Over(verdict: SavedVerdict),
    }
}

saved_struct! {
    SavedMoraleCall for MoraleCall { unit: u16, occasion: SavedOccasion, enemy: Option<u16>, lost_by: u8, excess: u32 }
}

saved_enum! {
    SavedBattleTask for BattleTask {
        SetUp,
        Try(side: SavedRole, trial: SavedTrial),
        Do(unit: u16, choice: SavedChoice),
        Invite { unit: u16, companion: u16 },
        Continue(unit: u16),
        Fight(attack: SavedAttack, units: SavedPair<u16>),
        Round(units: SavedPair<u16>),
        Ambush(units: SavedPair<u16>),
        Morale(call: SavedMoraleCall),
        Retreat { unit: u16, from: Option<u16>, until_clear: bool },
        Aftermath { units: SavedPair<u16>, areas: SavedPair<Option<u16>> },
        Retire { unit: u16, from: u16 },
        EndVolleys,
        EndPeriod,
        Supply,
        EndTurn,
        Refill,
        SameRound,
        NextRound,
    }
}

saved_struct! {
    SavedActivation for Activation { from: Option<u16>, strength: u32, moved: u8, has_fought: bool, has_turned: bool }
}

saved_struct! {
    SavedUnitState for UnitState {
        remains: SavedRemains,
        at: Option<u16>,
        facing: u8,
        veil: SavedVeil,
        is_awaited: bool,
        called: bool,
        acted: bool,
        doings as activation: SavedActivation,
        spent: bool,
        round_due: bool,
        last_shot: Option<(u16, u16)>,
        last_move: Option<u16>,
        idle_until: u16,
        ammunition: Option<u8>,
        unsupplied: u8,
        was_pushed_back: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        retreated_on: Option<u16>,
        ticks: u64,
    }
    fresh { foe_count: 0 }
}

saved_struct! {
    SavedBattleState for BattleState {
        phase: SavedPhase,
        turn: u16,
        period: SavedPeriod,
        active: SavedRole,
        activations: SavedPair<u8>,
        is_counted: bool,
        first: SavedRole,
        sector: u8,
        drawn: Vec<(SavedRole, SavedLot)>,
        lot: Option<SavedLot>,
        draws: SavedPair<u8>,
        weather: Option<u8>,
        held: SavedPair<u8>,
        has_taken_base: SavedPair<bool>,
        is_exhausted: SavedPair<bool>,
        #[serde(default, skip_serializing_if = "is_default")]
        have_met: bool,
        agenda: Vec<SavedBattleTask>,
        declared: Vec<SavedPair<u16>>,
        units: Vec<SavedUnitState>,
        engagements: Vec<(u16, u16)>,
    }
    fresh { crowds: Vec::new(), is_judged: false }
}

saved_struct! {
    SavedResultForm for ResultForm {
        remains: Vec<SavedRemains>,
        next: u16,
        score: Option<SavedPair<u16>>,
        #[serde(default, skip_serializing_if = "super::mirror::is_default")]
        remark: super::engagement::SavedRemark,
    }
}

saved_type! {
    pub struct SavedFighting {
        engagement: SavedEngagement,
        state: SavedBattleState,
        way: SavedFightMode,
        seats: SavedPair<SavedSeat>,
        form: Option<SavedResultForm>,
    }
}

impl SavedFighting {
    pub fn of(fighting: &Fighting) -> Self {
        Self {
            engagement: Frozen::freeze(&*fighting.battle.engagement),
            state: Frozen::freeze(&fighting.state),
            way: Frozen::freeze(&fighting.mode),
            seats: Frozen::freeze(&fighting.seats),
            form: Frozen::freeze(&fighting.form),
        }
    }

    pub fn is_at_sea(&self) -> bool {
        self.engagement.terms.is_at_sea
    }

    pub fn under(self, rules: &Arc<RuleSet>) -> Result<Fighting> {
        let mode: FightMode = self.way.thaw()?;
        let battle = mode.adapt(Battle::of_any_size(rules.clone(), Arc::new(self.engagement.thaw()?), mode.venue())?);
        let mut state = self.state.thaw()?;
        battle.recount(&mut state);
        Ok(Fighting { battle: Arc::new(battle), state, mode, seats: self.seats.thaw()?, form: self.form.thaw()? })
    }
}

saved_type! {
    /// A battle that was begun, and waits as it stood.
    pub struct SavedSetAside {
        pub number: u32,
        /// In a book, where each battle has rules and seats of its own.
        pub rules: Option<String>,
        pub seats: Vec<SavedSeat>,
        pub battle: Option<SavedFighting>,
    }
}
