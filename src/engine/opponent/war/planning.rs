//! Picks a side's order, by searching as far as its level allows. It knows only what its view shows.

use super::guide;
use super::rehearsal::{Rehearsal, RehearsalState};
use super::tables::BattleTables;
use crate::engine::campaign::{Character, Due, Order, SideId, Situation, Turn, Viewer};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::game::{Effort, Game, Unrecorded, search};
use crate::engine::opponent::commander::Commander;
use crate::engine::opponent::watch::Watch;
use crate::engine::view::View;

/// A war with more armies than this has slower playouts, and gets fewer.
const USUAL_ARMIES: u32 = 8;

struct Budget {
    effort: Effort,
    /// How many orders are tried, and how many turns beyond this one they are followed.
    orders: usize,
    turns: u32,
}

pub fn knob(name: &str, usual: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(usual)
}

/// One of the orders that answer what is due.
pub fn campaign_order(view: &View, side: SideId, level: Commander, watch: &Watch, roller: &mut Roller) -> Option<Order> {
    let orders = view.orders();
    match level {
        Commander::Random => return roller.pick(&random_orders(view, orders)),
        Commander::Listed => return orders.first().copied(),
        Commander::Quick | Commander::Strong(_) => {}
    }
    let tables = BattleTables::for_war(view);
    let seen = view.situation();
    // It holds to one guess through a turn, so that its orders agree with each other.
    let guessed = seen.guess_at_fog(side, &mut Roller::new(Seed(view.turn.0.into()), Purpose::Computer, 0));
    let ranked = guide::ranked(seen.war.at(&guessed), &tables, side, orders, roller);
    let Some(budget) = budget(seen, side, level, &ranked) else { return ranked.first().map(|best| best.0) };
    let candidates = candidates(seen, &ranked, budget.orders);
    let last_turn = Turn(view.turn.0.saturating_add(budget.turns));
    let rehearsal = Rehearsal { war: seen.war, tables: &tables, last_turn, watch };
    let start = |index: usize, luck: &mut Roller| {
        let mut state = RehearsalState::new(seen.playable_guess(side, luck));
        rehearsal.choose(&mut state, candidates[index], &mut Unrecorded);
        state
    };
    let seed = Seed(roller.below(1 << 30) as u64);
    let best = search((&rehearsal, &rehearsal), Viewer::Side(side), (candidates.len(), start), budget.effort, seed);
    candidates.get(best).copied()
}

/// At a desk of sealed orders a formation could be ordered again for ever, and so could anything that is free.
fn random_orders(view: &View, mut orders: Vec<Order>) -> Vec<Order> {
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
    let armies = (state.in_field().count() as u32).max(USUAL_ARMIES);
    let scaled = |playouts: u32| playouts * USUAL_ARMIES / armies * USUAL_ARMIES / armies;
    let budget = match level {
        Commander::Strong(playouts) => {
            // Character is what a commander does when the case is not plain.
            let leader = ranked[0].0.formation(state).map_or(state.character_of(side), |id| now.character_of(id));
            let doubt = if leader == Character::Steady { knob("DOUBT", 1.0) } else { 2.5 };
            let share = if let Due::March { .. } = due { 3 } else { 6 };
            Budget { effort: Effort { playouts: scaled(playouts.0 / share), doubt }, orders: knob("ORDERS", 6.0) as usize, turns: knob("TURNS", 3.0) as u32 }
        }
        _ if is_momentous(now, ranked) => Budget { effort: Effort { playouts: scaled(knob("QP", 16.0) as u32), doubt: knob("QD", 2.0) }, orders: 2, turns: knob("QT", 0.0) as u32 },
        _ => return None,
    };
    (budget.effort.playouts >= 8).then_some(budget)
}

/// Whether the guide is about to bring on a battle, or may be blind to what the design's own rules make of an order.
fn is_momentous(now: Situation, ranked: &[(Order, f32)]) -> bool {
    match ranked[0].0 {
        Order::March { formation, to } => now.state.is_attack(formation, to),
        Order::Attack(_) | Order::Assault { .. } | Order::Choose(_) => true,
        _ => knob("QALL", 0.0) > 0.0,
    }
}

/// The guide's first choices. No formation has more than two marches among them, and halting is always tried.
fn candidates(now: Situation, ranked: &[(Order, f32)], most: usize) -> Vec<Order> {
    let mut chosen: Vec<Order> = Vec::new();
    let is_march_of = |order: &Order, id| matches!(*order, Order::March { formation, .. } if formation == id);
    for &(order, _) in ranked {
        let is_third = order.formation(now.state).is_some_and(|id| chosen.iter().filter(|one| is_march_of(one, id)).count() >= 2);
        let is_halt = matches!(order, Order::Halt | Order::Seal(_));
        if chosen.len() < most && !is_third || is_halt && most > 2 {
            chosen.push(order);
        }
    }
    chosen
}
