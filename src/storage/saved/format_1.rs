//! A war's state as format 1 held it, and its upgrade. Format 1 had a phase where there is now an agenda.

use chrono::NaiveDate;

use super::agenda::{
    SavedCardTask, SavedChainTask, SavedContactTask, SavedDiceTask, SavedInTurnTask, SavedLogTask, SavedMarchTask,
    SavedMoment, SavedPursuitTask, SavedReinforcementTask, SavedRetreatTask, SavedSeaTask, SavedTask, SavedTrackTask,
    SavedTurnTask,
};
use super::army::{SavedBanner, SavedUnit};
use super::battle::SavedSeat;
use super::diary::SavedPackCard;
use super::manoeuvre::SavedMarchState;
use super::mirror::saved_type;
use super::war::{
    SavedCardState, SavedChainState, SavedFormation, SavedLink, SavedLogState, SavedMember, SavedReplacement,
    SavedReplacementState, SavedStatus, SavedTrackState, SavedWar, SavedWarState,
};
use super::{Frozen, SavedEngagement};
use crate::engine::campaign::{
    ChainDesign, Design, Holder, Moves, Performance, RuleKey, SideId, Theatre, Topic, WarState,
};
use crate::engine::fault::{Fault, Result};

saved_type! {
    pub struct OldWar {
        campaign: OldCampaign,
        seats: Vec<SavedSeat>,
    }
}

saved_type! {
    struct OldCampaign {
        ledger: OldLedger,
        driver: OldDriver,
    }
}

saved_type! {
    struct OldLedger {
        turn: u32,
        date: NaiveDate,
        battles: u32,
        pools: Vec<u32>,
        drafts: Vec<SavedReplacement>,
        retired: Vec<(u32, SavedMember)>,
        sides: Vec<SavedBanner>,
        formations: Vec<SavedFormation>,
        units_raised: u32,
    }
}

saved_type! {
    #[serde(rename_all = "kebab-case")]
    enum OldDriver {
        Map(Box<OldMap>),
        Chain(SavedChainState),
        Track(OldTrack),
        Log { battle: Option<Box<SavedEngagement>>, is_due: bool, games: u32 },
    }
}

saved_type! {
    struct OldMap {
        phase: OldMapPhase,
        fortunes: Vec<OldFortune>,
        /// The sides yet to move this turn, the next one last.
        waiting: Vec<u8>,
        moves_left: u8,
        pack: OldPack,
        stalls: u8,
        owners: Vec<Option<u8>>,
        battles: Vec<u32>,
    }
}

saved_type! {
    #[derive(Clone, Copy)]
    #[serde(rename_all = "kebab-case")]
    enum OldMapPhase {
        Initiative(u8),
        MoveDie(u8),
        Draw,
        Event(u8),
        March(u8),
        Crossing { formation: u32, to: u16 },
        Battle { attacker: u32, place: u16 },
        Retreat { formation: u32, attacker: u32, place: u16 },
        Summons(u32),
        Over { winner: Option<u8> },
    }
}

saved_type! {
    struct OldFortune {
        throws: Vec<u8>,
        cards_to_ignore: u8,
        extra_marches: u8,
        is_storm_bound: bool,
    }
}

saved_type! {
    struct OldPack {
        out: u64,
        hand: Vec<SavedPackCard>,
        to_draw: u8,
        is_one_each: bool,
        attackers: Vec<u32>,
    }
}

saved_type! {
    struct OldTrack {
        phase: OldTrackPhase,
        /// Whose throw it is, or was last.
        mover: u8,
        squares: [u16; 2],
        fought: Vec<(u16, Option<u8>)>,
        recruits: Vec<SavedUnit>,
    }
}

saved_type! {
    #[derive(Clone, Copy)]
    #[serde(rename_all = "kebab-case")]
    enum OldTrackPhase {
        Throw,
        Battle { meeting: usize, attacker: u8 },
        Recruit(u8),
        Over { winner: Option<u8> },
    }
}

impl OldWar {
    /// Replacements that are waiting are not put on the agenda: the war finds them for itself.
    pub fn upgraded(self, design: &Design) -> Result<SavedWar> {
        let OldCampaign { ledger, driver } = self.campaign;
        let mut state = SavedWarState {
            turn: ledger.turn,
            battles: ledger.battles,
            formations: ledger.formations,
            retired: ledger.retired,
            units_raised: ledger.units_raised,
            replacements: SavedReplacementState { pools: ledger.pools, owed: ledger.drafts },
            ..Frozen::freeze(&WarState::new(ledger.sides.len(), ledger.date))
        };
        let to_do = match (driver, &design.theatre) {
            (OldDriver::Map(old), Theatre::Map(map)) => old.upgrade(&mut state, &map.moves),
            (OldDriver::Chain(old), Theatre::Chain(chain)) => upgrade_chain(old, &mut state, chain),
            (OldDriver::Track(old), Theatre::Track(_)) => Some(old.upgrade(&mut state)),
            (OldDriver::Log { battle, is_due, games }, Theatre::Log(_)) => {
                state.log = SavedLogState { battle, games, set_aside: Vec::new(), resumed: None, highest_number: 0 };
                let battle = is_due.then_some(SavedTask::Log(SavedLogTask::Battle));
                Some(ending_the_turn(battle.into_iter().chain([SavedTask::Log(SavedLogTask::Wait)])))
            }
            _ => None,
        };
        state.agenda = to_do.ok_or_else(|| Fault::new("A saved step does not fit its campaign."))?;
        state.agenda.reverse();
        Ok(SavedWar { format: 2, state, seats: self.seats, set_aside: Vec::new() })
    }
}

/// Here tasks are listed in the order that they will be done.
fn ending_the_turn(tasks: impl IntoIterator<Item = SavedTask>) -> Vec<SavedTask> {
    let end = [SavedTurnTask::Announce(SavedMoment::TurnEnd), SavedTurnTask::Next].map(SavedTask::Turn);
    tasks.into_iter().chain(end).collect()
}

fn over(winner: Option<u8>) -> Vec<SavedTask> {
    vec![SavedTask::Turn(SavedTurnTask::Over { winner })]
}

fn upgrade_chain(old: SavedChainState, state: &mut SavedWarState, chain: &ChainDesign) -> Option<Vec<SavedTask>> {
    state.chain = old;
    Some(match state.chain.now {
        Some(SavedLink::Stage(_)) => ending_the_turn([SavedTask::Chain(SavedChainTask::Fight)]),
        Some(SavedLink::Ending(index)) => over(chain.endings.get(index)?.winner.map(|side| side.0)),
        None => over(None),
    })
}

impl OldTrack {
    fn upgrade(self, state: &mut SavedWarState) -> Vec<SavedTask> {
        state.track = SavedTrackState { squares: self.squares.into(), fought: self.fought, recruits: self.recruits };
        let in_hand = match self.phase {
            OldTrackPhase::Throw => SavedTrackTask::Throw(self.mover),
            OldTrackPhase::Battle { meeting, attacker } => SavedTrackTask::Battle { meeting, attacker },
            OldTrackPhase::Recruit(side) => SavedTrackTask::Recruit(side),
            OldTrackPhase::Over { winner } => return over(winner),
        };
        let other_throw = (self.mover == 0).then_some(SavedTrackTask::Throw(1));
        let tasks = [in_hand].into_iter().chain(other_throw).chain([SavedTrackTask::WatchTheTime]);
        ending_the_turn(tasks.map(SavedTask::Track))
    }
}

impl OldMap {
    fn upgrade(self, state: &mut SavedWarState, moves: &Moves) -> Option<Vec<SavedTask>> {
        let to_do = self.to_do(state, moves)?;
        let OldMap { fortunes, moves_left, pack, stalls, owners, battles, .. } = self;
        let OldPack { out, hand, to_draw, is_one_each, attackers } = pack;
        let to_ignore = fortunes.iter().map(|fortune| fortune.cards_to_ignore).collect();
        state.cards = SavedCardState { out, hand, to_draw, is_one_each, attackers, to_ignore };
        state.marches = SavedMarchState {
            left: moves_left,
            extra: fortunes.iter().map(|fortune| fortune.extra_marches.cast_signed()).collect(),
            ..SavedMarchState::default()
        };
        state.contact.passes_friends = false;
        state.is_storm_bound = fortunes.iter().map(|fortune| fortune.is_storm_bound).collect();
        state.initiative = fortunes.into_iter().map(|fortune| fortune.throws).collect();
        state.stalls = stalls;
        state.owners = owners;
        state.battles_at = battles;
        Some(to_do)
    }

    fn to_do(&self, state: &SavedWarState, moves: &Moves) -> Option<Vec<SavedTask>> {
        let go_on = |formation: u32| {
            Some(SavedTask::March(SavedMarchTask::GoOn(state.formations.get(formation as usize)?.side)))
        };
        let event =
            |side| SavedTask::freeze(&Performance::of(RuleKey::EVENTS, Topic::of(Holder::Side(SideId(side)))).into());
        let of_this_side = match (self.phase, moves) {
            (OldMapPhase::Over { winner }, _) => return Some(over(winner)),
            (OldMapPhase::Summons(_), _) => {
                let uncalled =
                    (0..).zip(&state.formations).filter(|(_, one)| one.status == SavedStatus::Awaited { due: None });
                let calls = uncalled.map(|(id, _)| SavedTask::Reinforcements(SavedReinforcementTask::Summon(id)));
                return Some(calls.chain([SavedTask::Turn(SavedTurnTask::Next)]).collect());
            }
            (OldMapPhase::Initiative(side), _) => {
                return Some(ending_the_turn([SavedTask::Dice(SavedDiceTask::Initiative(side))]));
            }
            (OldMapPhase::Draw, _) => return Some(ending_the_turn([SavedTask::Cards(SavedCardTask::Draw)])),
            (OldMapPhase::Event(side), Moves::Dice { .. } | Moves::InTurn { .. }) => {
                let moves = SavedTask::Turn(SavedTurnTask::Announce(SavedMoment::Moves));
                return Some(ending_the_turn((side..self.fortunes.len() as u8).map(event).chain([moves])));
            }
            (OldMapPhase::March(side), Moves::Pursuit(rules)) => {
                let reply = (side == rules.first.0).then_some(if rules.first == rules.hounds {
                    rules.hare.0
                } else {
                    rules.hounds.0
                });
                let sides = [side].into_iter().chain(reply);
                return Some(ending_the_turn(sides.map(|side| SavedTask::Pursuit(SavedPursuitTask::Move(side)))));
            }
            (OldMapPhase::Event(side), _) => vec![event(side)],
            (OldMapPhase::MoveDie(side), _) => vec![SavedTask::Dice(SavedDiceTask::Allowance(side))],
            (OldMapPhase::March(side), _) => vec![SavedTask::March(SavedMarchTask::Orders(side))],
            (OldMapPhase::Crossing { formation, to }, _) => vec![
                SavedTask::Sea(SavedSeaTask::Crossing { formation, to }),
                SavedTask::March(SavedMarchTask::Arrive { formation, to }),
                go_on(formation)?,
            ],
            (OldMapPhase::Battle { attacker, place }, _) => {
                vec![SavedTask::Contact(SavedContactTask::Meet { attacker, place }), go_on(attacker)?]
            }
            (OldMapPhase::Retreat { formation, attacker, place }, _) => vec![
                SavedTask::Retreats(SavedRetreatTask::FallBack(formation)),
                SavedTask::Contact(SavedContactTask::Enter { formation: attacker, place }),
                go_on(attacker)?,
            ],
        };
        let waiting = self.waiting.iter().rev().copied();
        let later: Vec<SavedTask> = match moves {
            Moves::Dice { .. } => waiting.map(|side| SavedTask::Dice(SavedDiceTask::Part(side))).collect(),
            Moves::InTurn { .. } => waiting.map(|side| SavedTask::InTurn(SavedInTurnTask::Part(side))).collect(),
            Moves::Cards(_) => vec![SavedTask::Cards(SavedCardTask::EndCard)],
            Moves::Sealed | Moves::Pursuit(_) | Moves::Contest(_) => return None,
        };
        Some(ending_the_turn(of_this_side.into_iter().chain(later)))
    }
}
