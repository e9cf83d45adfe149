//! The one guide to the search on a map. It gives each order a worth without playing it out, and halting is worth nothing.

use super::manoeuvres;
use super::marches::MarchAppraiser;
use super::quartermaster::{priced_choices, priced_uses, prize_of};
use super::sketch::WarSketch;
use super::tables::BattleTables;
use super::weights::Weights;
use crate::engine::campaign::{
    Bound, Character, Due, FormationId, FormationKind, MapDesign, Order, PlaceId, SideId, Situation,
};
use crate::engine::dice::Roller;
use crate::engine::game::Solver;

/// In a large war, it looks no further once so many formations have something worth doing.
const ENOUGH_MOVERS: usize = 4;
/// Whatever is worth buying is bought before any march.
const BEFORE_MARCHES: f32 = 100.0;

/// Whose character a march is weighed by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Temper {
    EachCommanders,
    /// For advice, which should be sound whoever leads the army.
    Steady,
}

/// `orders` are the legal ones, as far as the side knows. The best comes first, and there may be more than were given.
pub(super) fn ranked(
    now: Situation,
    tables: &BattleTables,
    (side, temper): (SideId, Temper),
    mut orders: Vec<Order>,
    roller: &mut Roller,
) -> Vec<(Order, f32)> {
    let due = now.due();
    if let Due::Rule { .. } = due {
        return best_first(priced_choices(now, side, &orders), 0.05, roller);
    }
    let uses = orders.extract_if(.., |order| order.is_use());
    let mut uses = priced_uses(now, side, uses);
    uses.iter_mut().for_each(|(_, worth)| *worth += if *worth > 0.0 { BEFORE_MARCHES } else { -BEFORE_MARCHES });
    let mut worths = match (due, now.map()) {
        (Due::March { .. } | Due::Retreat { .. }, Some(map)) => moves(now, tables, map, (side, temper), orders, roller),
        (Due::Allot { .. }, _) => vec![(Order::AllotRest, 0.0)],
        (Due::Stance { formation, place, .. }, _) => manoeuvres::stances(now, formation, place, &orders),
        _ => {
            let whim = now.map().map_or(1.0, |map| Weights::of(map, now.state.character_of(side)).whim);
            let prize = |order| if let Order::Attack(place) = order { prize_of(now, side, place) } else { 0.0 };
            orders.into_iter().map(|order| (order, prize(order) + roller.between(0.0, 2.5 * whim))).collect()
        }
    };
    worths.append(&mut uses);
    let mut worths = best_first(worths, 1e-5, roller);
    if now.map().is_some_and(MapDesign::is_by_cards) && matches!(due, Due::March { .. }) {
        put_off_attack(now, &mut worths);
    }
    worths
}

/// A little noise breaks ties, so that list order never decides.
fn best_first(mut worths: Vec<(Order, f32)>, noise: f32, roller: &mut Roller) -> Vec<(Order, f32)> {
    worths.iter_mut().for_each(|(_, worth)| *worth += roller.between(0.0, noise));
    worths.sort_by(|one, two| two.1.total_cmp(&one.1));
    worths
}

/// An attack ends a card's moves, so it waits while another formation has a use for a spare square.
fn put_off_attack(now: Situation, worths: &mut [(Order, f32)]) {
    let state = now.state;
    let Some((attacker, _)) =
        worths.first().and_then(|best| best.0.movement()).filter(|&(id, to)| state.is_attack(id, to))
    else {
        return;
    };
    let is_other_march = |&(order, worth): &(Order, f32)| {
        worth > 0.0 && order.movement().is_some_and(|(id, to)| id != attacker && !state.is_attack(id, to))
    };
    let has_spare = state.marches.left > u8::from(!state[attacker].has_marched);
    if let Some(index) = worths.iter().position(is_other_march).filter(|_| has_spare) {
        worths[..=index].rotate_right(1);
    }
}

fn moves(
    now: Situation,
    tables: &BattleTables,
    map: &MapDesign,
    (side, temper): (SideId, Temper),
    mut orders: Vec<Order>,
    roller: &mut Roller,
) -> Vec<(Order, f32)> {
    let state = now.state;
    if let Some((pursuit, chase)) = now.pursuit(side) {
        let mut solver = Solver::new(pursuit);
        let mut worth = |(id, to): (FormationId, PlaceId)| {
            Some(solver.solve_after(&chase, Bound { from: state[id].place()?, to })?.worth_to(side) as f32)
        };
        let priced = orders.into_iter().map(|order| (order, order.movement().and_then(&mut worth).unwrap_or(0.0)));
        return priced.map(|(order, worth)| (order, worth + roller.between(0.0, 0.5))).collect();
    }
    orders.extend(manoeuvres::other_orders(now, map, side));
    orders.retain(|order| order.formation(state).is_none_or(|id| state.sealed_order(id).is_none()));
    let mut worths = Vec::with_capacity(orders.len());
    let mut last: Option<(FormationId, Character, MarchAppraiser)> = None;
    let mut movers: Vec<FormationId> = Vec::new();
    for order in orders {
        let Some((id, to)) = order.movement() else {
            worths.push((order, manoeuvres::worth(now, map, side, order)));
            continue;
        };
        let Some(from) = state[id].place() else { continue };
        if state[id].kind == FormationKind::Fleet {
            worths.push((order, manoeuvres::voyage(now, tables, map, id, to)));
            continue;
        }
        let appraiser = match &mut last {
            Some((same, _, appraiser)) if *same == id => appraiser,
            Some((.., appraiser)) if !appraiser.sketch.is_whole && movers.len() >= ENOUGH_MOVERS => continue,
            _ => {
                let character = if temper == Temper::Steady { Character::Steady } else { now.character_of(id) };
                let appraiser = match last.take() {
                    Some((_, same, appraiser)) if same == character && appraiser.sketch.is_whole => appraiser,
                    _ => MarchAppraiser::new(
                        now,
                        tables,
                        WarSketch::around(now, map, side, from),
                        Weights::of(map, character),
                    ),
                };
                &mut last.insert((id, character, appraiser)).2
            }
        };
        let whim = appraiser.weights.whim;
        let gain =
            (appraiser.gain(id, to) + manoeuvres::march_bonus(now, map, id, to)) * (1.0 + roller.between(-whim, whim));
        if gain > 0.0 && movers.last() != Some(&id) {
            movers.push(id);
        }
        worths.push((order, gain));
    }
    worths
}
