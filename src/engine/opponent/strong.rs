//! The `strong` commander: a tree search, with `quick` to play the battle out and to say what is worth a look.

use super::quick;
use crate::engine::battle::{Battle, BattleState, Choice, Phase};
use crate::engine::dice::{Roller, Seed};
use crate::engine::game::{Effort, Game, Guide, Need, Role, Unrecorded, search};

/// How many playouts a decision gets in a small battle. A larger battle's are slower, and it gets fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playouts(pub u32);

impl Playouts {
    pub const USUAL: Playouts = Playouts(1500);
    pub const MOST: Playouts = Playouts(1_000_000);
}

/// Up to this many areas and units, a battle is played out to its end.
const SMALL: usize = 16;
/// How much of a finished battle's worth is its result, and not the losses.
const RESULT: f32 = 0.8;

struct BattleGuide<'a> {
    battle: &'a Battle,
    last_turn: u16,
}

pub(super) fn choose(
    battle: &Battle,
    state: &BattleState,
    choices: &[Choice],
    playouts: Playouts,
    roller: &mut Roller,
) -> Option<Choice> {
    let (Need::Choice(side), units) = (battle.need(state), battle.engagement.unit_count()) else { return None };
    let is_small = battle.board.field().len().max(units) <= SMALL;
    let staff = BattleGuide { battle, last_turn: if is_small { u16::MAX } else { state.turn + 1 } };
    // Nothing comes of a large battle's deployment within sight of the search.
    if !is_small && state.turn == 0 {
        return quick::choose(battle, state, choices, roller);
    }
    let playouts =
        if is_small { playouts.0 } else { playouts.0 * 8 / units.max(SMALL) as u32 * 8 / units.max(SMALL) as u32 };
    let mut moves = staff.moves(state, choices, side, roller);
    moves.truncate((playouts.isqrt() as usize / 3).clamp(2, 16));
    let (firsts, positions): (Vec<Choice>, Vec<BattleState>) = moves.into_iter().unzip();
    let doubt = if is_small { 0.7 } else { 2.0 };
    let seed = Seed(roller.below(1 << 30) as u64);
    let after = |index: usize, _: &mut Roller| positions[index].clone();
    firsts.get(search((battle, &staff), side, (positions.len(), after), Effort { playouts, doubt }, seed)).copied()
}

impl BattleGuide<'_> {
    /// Each move's first choice and the position after it, the likeliest first. Naming a unit is only half a move.
    fn moves(
        &self,
        state: &BattleState,
        choices: &[Choice],
        side: Role,
        roller: &mut Roller,
    ) -> Vec<(Choice, BattleState)> {
        let after = |state: &BattleState, choice| {
            let mut next = state.clone();
            self.battle.choose(&mut next, choice, &mut Unrecorded);
            next
        };
        let mut moves = Vec::new();
        for (rank, first) in quick::ranked(self.battle, state, choices, roller).into_iter().enumerate() {
            let next = after(state, first);
            let is_half = matches!(next.phase, Phase::Act { .. } | Phase::Deploy { unit: Some(_), .. })
                && matches!(first, Choice::Unit(_))
                && self.battle.need(&next) == Need::Choice(side);
            if is_half {
                let seconds = self.ranked(&next, roller).into_iter().enumerate();
                moves
                    .extend(seconds.map(|(second_rank, second)| (rank + 2 * second_rank, first, after(&next, second))));
            } else {
                moves.push((rank, first, next));
            }
        }
        moves.sort_by_key(|&(rank, ..)| rank);
        let is_settled = moves.iter().all(|one| one.1 == moves[0].1);
        moves.into_iter().take(if is_settled { 1 } else { usize::MAX }).map(|(_, first, next)| (first, next)).collect()
    }
}

impl Guide<Battle> for BattleGuide<'_> {
    fn usual(&self, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Choice {
        quick::choose(self.battle, state, choices, roller).unwrap_or(Choice::Done)
    }

    fn ranked(&self, state: &BattleState, roller: &mut Roller) -> Vec<Choice> {
        quick::ranked(self.battle, state, &self.battle.legal(state), roller)
    }

    fn is_far_enough(&self, state: &BattleState) -> bool {
        state.turn > self.last_turn
    }

    fn worth(&self, state: &BattleState, side: Role) -> f32 {
        let [own, enemy] = [side, side.other()].map(|side| self.battle.endurance(state, side).0 as f32 + 1.0);
        let edge = own / (own + enemy);
        match state.phase {
            Phase::Over(verdict) => {
                RESULT * verdict.result.winner().map_or(0.5, |winner| f32::from(winner == side)) + (1.0 - RESULT) * edge
            }
            _ => edge,
        }
    }
}
