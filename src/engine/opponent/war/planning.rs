//! Picks a side's order, by searching as far as its level allows. It knows only what its view shows.

use super::guide::{self, Temper};
use super::rehearsal::{Rehearsal, RehearsalState};
use super::rush;
use super::tables::BattleTables;
use crate::engine::campaign::{Character, Due, Order, SideId, Situation, Turn, Viewer};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::game::{Effort, Game, Unrecorded, search};
use crate::engine::opponent::commander::Commander;
use crate::engine::opponent::strong::Playouts;
use crate::engine::opponent::watch::Watch;
use crate::engine::view::View;

/// The work of a playout of the usual length. A design whose playouts are longer gets fewer.
const USUAL_WORK: u32 = 1000;
/// What `quick` has for a turn in which something is at stake.
const QUICK_PLAYOUTS: u32 = 6;
/// With fewer than this, a search would learn nothing.
const FEWEST_PLAYOUTS: u32 = 8;

struct Budget {
    /// Of the usual length, for all of a side's decisions in a turn; and the most of any length for one decision.
    playouts: u32,
    most_playouts: u32,
    doubt: f32,
    /// The share of playouts that expect a rush, where there is no telling.
    wariness: f32,
    /// How many orders are tried, and how many turns beyond this one they are followed.
    orders: usize,
    turns: u32,
}

/// One of the orders that answer what is due.
pub fn campaign_order(
    view: &View,
    side: SideId,
    level: Commander,
    watch: &Watch,
    roller: &mut Roller,
) -> Option<Order> {
    match level {
        Commander::Random => return roller.pick(&random_orders(view)),
        Commander::Listed => return view.orders().first().copied(),
        Commander::Quick | Commander::Strong(_) => {}
    }
    let tables = BattleTables::for_war(view);
    let seen = view.situation();
    let ranked = ranked_in_view(view, &tables, (side, Temper::EachCommanders), roller);
    let Some(budget) = budget(seen, side, level, &ranked) else { return ranked.first().map(|best| best.0) };
    let candidates = candidates(seen, &ranked, budget.orders);
    let last_turn = Turn(view.turn.0.saturating_add(budget.turns));
    let studies_ground = is_contest(seen) && level != Commander::Quick;
    let rehearsal = Rehearsal { war: seen.war, tables: &tables, studies_ground, last_turn, watch };
    let fear_of_a_rush = rush::likelihood(seen, side, budget.wariness);
    let start = |index: usize, luck: &mut Roller| {
        let mut state = RehearsalState::new(seen.playable_guess(side, luck));
        if luck.between(0.0, 1.0) < fear_of_a_rush {
            state.rushed = Some(side);
        }
        rehearsal.choose(&mut state, candidates[index], &mut Unrecorded);
        state
    };
    let seed = Seed(roller.below(1 << 30) as u64);
    let work = budget.playouts.saturating_mul(USUAL_WORK);
    let cost = rehearsal.cost(start(0, roller), side, work / FEWEST_PLAYOUTS);
    let playouts = cost.map_or(0, |cost| work / cost.work / cost.decisions_a_turn).min(budget.most_playouts);
    if playouts < FEWEST_PLAYOUTS {
        return candidates.first().copied();
    }
    let effort = Effort { playouts, doubt: budget.doubt };
    let best = search((&rehearsal, &rehearsal), Viewer::Side(side), (candidates.len(), start), effort, seed);
    candidates.get(best).copied()
}

/// The guide's ranking, with a guess at what the fog hides. It holds to one guess through a turn, so that its orders agree.
pub(super) fn ranked_in_view(
    view: &View,
    tables: &BattleTables,
    (side, temper): (SideId, Temper),
    roller: &mut Roller,
) -> Vec<(Order, f32)> {
    let seen = view.situation();
    let guessed = seen.guess_at_fog(side, &mut Roller::new(Seed(view.turn.0.into()), Purpose::Computer, 0));
    guide::ranked(seen.war.at(&guessed), tables, (side, temper), view.orders(), roller)
}

/// At a desk of sealed orders a formation could be ordered again for ever.
fn random_orders(view: &View) -> Vec<Order> {
    let mut orders = view.orders();
    let is_again = |order: Order| order.formation(view).is_some_and(|id| view.sealed_order(id).is_some());
    orders.retain(|&order| !is_again(order));
    orders
}

/// `None` if the guide's word is taken.
fn budget(now: Situation, side: SideId, level: Commander, ranked: &[(Order, f32)]) -> Option<Budget> {
    let state = now.state;
    let due = now.due();
    // In fog only these rest on an agenda that the side can wholly know.
    let can_be_played_on = !now.is_foggy() || matches!(due, Due::March { .. } | Due::Attack { .. });
    if ranked.len() < 2 || !can_be_played_on || now.pursuit(side).is_some() || now.design().is_book() {
        return None;
    }
    match level {
        Commander::Strong(Playouts(playouts)) => {
            // Character is what a commander does when the case is not plain.
            let character = ranked[0].0.formation(state).map_or(state.character_of(side), |id| now.character_of(id));
            let doubt = if character == Character::Steady { 0.7 } else { 1.2 };
            let usual = Budget { playouts, most_playouts: playouts / 3, doubt, wariness: 0.4, orders: 6, turns: 4 };
            // Where nobody marches nothing is on its way, and turns beyond the enemy's answer would add only luck.
            Some(if is_contest(now) { Budget { most_playouts: playouts, turns: 1, ..usual } } else { usual })
        }
        _ if is_momentous(now, ranked) => {
            Some(Budget { playouts: QUICK_PLAYOUTS, most_playouts: 16, doubt: 2.0, wariness: 0.0, orders: 2, turns: 0 })
        }
        _ => None,
    }
}

fn is_contest(now: Situation) -> bool {
    now.map().is_some_and(|map| map.contest().is_some())
}

/// Whether the guide is about to bring on a battle, or to make a choice that the design's own rules have offered.
fn is_momentous(now: Situation, ranked: &[(Order, f32)]) -> bool {
    match ranked[0].0 {
        Order::March { formation, to } => now.state.is_attack(formation, to),
        Order::Attack(_) | Order::Assault { .. } | Order::Choose(_) => true,
        _ => false,
    }
}

/// The guide's first choices. No formation has more than two marches among them, and halting is always tried.
fn candidates(now: Situation, ranked: &[(Order, f32)], most: usize) -> Vec<Order> {
    let mut chosen: Vec<Order> = Vec::new();
    let is_march_of = |order: &Order, id| matches!(*order, Order::March { formation, .. } if formation == id);
    for &(order, _) in ranked {
        let is_third =
            order.formation(now.state).is_some_and(|id| chosen.iter().filter(|one| is_march_of(one, id)).count() >= 2);
        let is_halt = matches!(order, Order::Halt | Order::Seal(_));
        if chosen.len() < most && !is_third || is_halt && most > 2 {
            chosen.push(order);
        }
    }
    chosen
}
