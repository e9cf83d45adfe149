//! What the computer makes of sieges, supply, stances and the other orders of a war of manoeuvre. Each is given a worth
//! on the same scale as a march, where halting is worth nothing.

use super::marches::{Prospect, SHELTERING_ODDS, parties, total_strength};
use super::sketch::strength;
use super::tables::BattleTables;
use crate::engine::campaign::{ClashKind, FormationId, MapDesign, Order, PlaceId, SideId, Situation, Stance, Status};

/// The odds at which walls are stormed at once, and those at which they are when a siege drags on.
const STORMING_ODDS: f32 = 3.0;
const FAIR_ODDS: f32 = 1.3;
const DECLINING_ODDS: f32 = 0.65;
const LONG_SIEGE: u32 = 5;
/// In towns, as every worth is.
const HUNGER: f32 = 0.08;
const CROWDING: f32 = 0.3;

/// Steps to the nearest place that would feed a side, whoever stands between.
fn from_supplies(now: Situation, map: &MapDesign, side: SideId, place: PlaceId) -> u32 {
    let towns = map.prizes().iter().copied().filter(|&town| now.state.is_held_for(side, town));
    let depots = now
        .state
        .depots
        .iter()
        .filter(|depot| now.state.relations.are_friends(depot.side, side))
        .map(|depot| depot.place);
    towns.chain(depots).map(|source| map.distance(place, source)).min().unwrap_or(u32::MAX)
}

/// What a sketch does not show of a march: hunger, and making room at the capital for those who are to muster there.
pub(super) fn march_bonus(now: Situation, map: &MapDesign, id: FormationId, to: PlaceId) -> f32 {
    let state = now.state;
    let side = state[id].side;
    let Some(from) = state[id].place() else { return 0.0 };
    let is_expected = |status| matches!(status, Status::Awaited { due: Some(due) } if due.0 <= state.turn.0 + 1);
    let awaits = state.formations.iter().any(|other| other.side == side && is_expected(other.status));
    let cost = |place: PlaceId| {
        let is_hungry = map.supply.reach.is_some_and(|reach| from_supplies(now, map, side, place) > reach);
        let is_in_the_way = awaits && map.marches.stacking == 1 && map.capital(side) == Some(place);
        HUNGER * f32::from(is_hungry) + CROWDING * f32::from(is_in_the_way)
    };
    cost(from) - cost(to)
}

/// A fleet fights when the odds are with it, and is otherwise worth most beside an army that it could carry to a prize.
pub(super) fn voyage(now: Situation, tables: &BattleTables, map: &MapDesign, id: FormationId, to: PlaceId) -> f32 {
    let state = now.state;
    let side = state[id].side;
    if state.is_attack(id, to) {
        return Prospect::of(now, tables, &parties(now, id, to), to).chance - 0.5;
    }
    let is_prize = |&shore: &PlaceId| map.can_change_hands(shore) && !state.is_held_for(side, shore);
    let anchorage = |port: PlaceId| {
        let on_coast = |&at: &PlaceId| !map.place(at).sea_links.is_empty();
        let ports = state.in_field().filter(|(_, army, _)| army.side == side).map(|(.., at)| at).filter(on_coast);
        let use_at = |at: PlaceId| {
            let prize = if map.place(at).sea_links.iter().any(is_prize) { 0.25 } else { 0.1 };
            prize / (1.0 + map.distance(port, at) as f32)
        };
        ports.map(use_at).fold(0.0, f32::max)
    };
    state[id].place().map_or(0.0, |from| anchorage(to) - anchorage(from) - 0.02)
}

/// Those besides marches that are worth a thought.
pub(super) fn other_orders(now: Situation, map: &MapDesign, side: SideId) -> Vec<Order> {
    let has_any = map.marches.lets_reorganise() || map.marches.forced.is_some() || map.supply.depots > 0;
    let own = now.state.in_field().filter(|(_, one, _)| has_any && one.side == side);
    let all = own.flat_map(|(id, ..)| now.manoeuvres(id));
    all.filter(|&order| worth(now, map, side, order) > 0.0).collect()
}

pub(super) fn worth(now: Situation, map: &MapDesign, side: SideId, order: Order) -> f32 {
    let posted = order.formation(now.state).and_then(|id| Some((id, now.state[id].place()?)));
    let prizes = || map.prizes().iter().copied().filter(|&town| !now.state.is_held_for(side, town));
    let (is_wanted, worth) = match (order, posted) {
        (Order::Assault { place, .. }, _) => {
            let Some(clash) = now.assault_on(side, place) else { return -1.0 };
            let odds = total_strength(now, clash.columns.iter().map(|column| column.formation))
                / total_strength(now, now.state.defenders(&clash));
            let can_wait =
                clash.kind == ClashKind::Storm && now.state.turns_besieged(place) < LONG_SIEGE && !now.is_last_turn();
            (odds >= if can_wait { STORMING_ODDS } else { FAIR_ODDS }, 5.0)
        }
        (Order::Depot(_), Some((_, at))) => {
            let reach = map.supply.reach.unwrap_or(0);
            (from_supplies(now, map, side, at) >= reach && prizes().all(|prize| map.distance(at, prize) > 2), 4.0)
        }
        // For an empty town that is just out of reach.
        (Order::Force(id), Some((_, at))) => {
            let usual = now.allowance(id).unwrap_or(1);
            let is_near = |prize: &PlaceId| map.distance(at, *prize) <= 2 * usual && !now.state.is_attack(id, *prize);
            let cost = prizes().filter(is_near).filter_map(|prize| Some(now.long_way(id, prize)?.last()?.cost)).min();
            (cost.is_some_and(|cost| cost > usual && cost <= usual + usual.div_ceil(2)), 6.0)
        }
        (Order::Merge { into, .. }, Some((id, at))) => {
            let is_remnant = now.state[id].troops().filter(|(_, unit)| !unit.strength.is_none()).count() <= 2;
            (
                is_remnant
                    && now.state[into].place() == Some(at)
                    && strength(&now.state[into]) >= strength(&now.state[id]),
                3.0,
            )
        }
        (Order::Garrison(unit), Some((id, at))) => {
            let troops = || now.state[id].members.iter().filter(|member| member.is_fit() && !member.unit.is_general());
            let is_weakest =
                troops().rev().min_by_key(|member| member.unit.strength).is_some_and(|member| member.id == unit);
            let is_bare = now.state.garrisons().all(|(_, place)| place != at) && map.place(at).side != Some(side);
            (is_bare && is_weakest && troops().count() >= 5, 6.0)
        }
        (Order::Halt | Order::Seal(_), _) => return 0.0,
        _ => (false, 0.0),
    };
    if is_wanted { worth } else { -9.0 }
}

/// For the formation that leads one party to a clash, or that could come to it.
pub(super) fn stances(now: Situation, formation: FormationId, place: PlaceId, orders: &[Order]) -> Vec<(Order, f32)> {
    let state = now.state;
    let parties = state.contact.find(place, false).and_then(|index| state.parties(&state.contact.clashes[index]));
    let odds = parties.map_or(1.0, |parties| {
        let is_attacker = parties.attacker.contains(&formation);
        let odds = total_strength(now, parties.attacker) / total_strength(now, parties.defender);
        if is_attacker { odds } else { 1.0 / odds }
    });
    let worth = |order: Order| match order {
        Order::Stance(Stance::Help) => 4.0,
        Order::Stance(Stance::Storm) if odds >= STORMING_ODDS => 3.0,
        Order::Stance(Stance::Decline) if odds < DECLINING_ODDS => 2.0,
        Order::Stance(Stance::Shelter) if odds < SHELTERING_ODDS => 1.0,
        Order::Stance(Stance::Stand | Stance::Besiege) => 0.0,
        _ => -1.0,
    };
    orders.iter().map(|&order| (order, worth(order))).collect()
}
