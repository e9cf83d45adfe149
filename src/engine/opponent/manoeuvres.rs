//! What the computer makes of sieges, supply, stances and the other orders of a war of manoeuvre. Each is given a worth
//! on the same scale as a march, where halting is worth nothing.

use super::prospects::weight;
use crate::engine::campaign::{ClashKind, FormationId, MapDesign, Order, PlaceId, Rank, SideId, Stance};
use crate::engine::view::View;

/// The odds at which walls are stormed at once, and those at which they are when a siege drags on.
const STORMING_ODDS: f32 = 3.0;
const FAIR_ODDS: f32 = 1.3;
const LONG_SIEGE: u32 = 5;

fn total(view: &View, party: impl IntoIterator<Item = FormationId>) -> f32 {
    party.into_iter().map(|id| weight(&view[id])).sum::<f32>().max(0.5)
}

/// Steps to the nearest place that would feed a side, whoever stands between.
fn from_supplies(view: &View, map: &MapDesign, side: SideId, place: PlaceId) -> u32 {
    let towns = map.places().filter(|&(id, town)| town.rank.is_some() && view.is_held_for(side, id)).map(|(id, _)| id);
    let depots =
        view.depots.iter().filter(|depot| view.relations.are_friends(depot.side, side)).map(|depot| depot.place);
    towns.chain(depots).map(|source| map.distance(place, source)).min().unwrap_or(u32::MAX)
}

/// To be added to whatever else a march is worth.
pub(super) fn march_bonus(view: &View, map: &MapDesign, id: FormationId, to: PlaceId) -> f32 {
    let side = view[id].side;
    let Some(from) = view[id].place().filter(|_| view[id].can_fight()) else { return 0.0 };
    let stake = |place: PlaceId| if map.place(place).rank == Some(Rank::Capital) { 9.0 } else { 3.5 };
    let gives_up_a_siege = view.besiegers(from).eq([id]);
    let is_relief = view.siege_of(to).is_some_and(|siege| view.relations.are_friends(siege.holder, side));
    let can_relieve = is_relief && total(view, view.besieged(to).chain([id])) >= 0.8 * total(view, view.besiegers(to));
    // A town that is besieged already needs nobody else.
    let is_idle = !is_relief && view.siege_of(to).is_some();
    let is_hungry = |place| map.supply.reach.is_some_and(|reach| from_supplies(view, map, side, place) > reach);
    let terms = [
        (gives_up_a_siege, -stake(from) - 2.0),
        (can_relieve, stake(to)),
        (is_idle, -2.0),
        (view.contact.is_fought_for(to), 3.0),
        (is_hungry(to), -0.6),
        (is_hungry(from), 0.6),
    ];
    terms.into_iter().filter(|term| term.0).map(|term| term.1).sum()
}

/// Those besides marches that are worth a thought.
pub(super) fn other_orders(view: &View, map: &MapDesign, side: SideId) -> Vec<Order> {
    let has_any = map.marches.lets_reorganise() || map.marches.forced.is_some() || map.supply.depots > 0;
    let own = view.in_field().filter(|(_, one, _)| has_any && one.side == side);
    let all = own.flat_map(|(id, ..)| view.situation().manoeuvres(id));
    all.filter(|&order| worth(view, map, side, order) > 0.0).collect()
}

pub(super) fn worth(view: &View, map: &MapDesign, side: SideId, order: Order) -> f32 {
    let now = view.situation();
    let posted = order.formation(view).and_then(|id| Some((id, view[id].place()?)));
    let prizes =
        || map.places().filter(|&(id, town)| town.rank.is_some() && !view.is_held_for(side, id)).map(|(id, _)| id);
    let (is_wanted, worth) = match (order, posted) {
        (Order::Assault { place, .. }, _) => {
            let Some(clash) = now.assault_on(side, place) else { return -1.0 };
            let odds =
                total(view, clash.columns.iter().map(|column| column.formation)) / total(view, view.defenders(&clash));
            let can_wait =
                clash.kind == ClashKind::Storm && view.turns_besieged(place) < LONG_SIEGE && !now.is_last_turn();
            (odds >= if can_wait { STORMING_ODDS } else { FAIR_ODDS }, 5.0)
        }
        (Order::Depot(_), Some((_, at))) => {
            let reach = map.supply.reach.unwrap_or(0);
            (from_supplies(view, map, side, at) >= reach && prizes().all(|prize| map.distance(at, prize) > 2), 4.0)
        }
        // For an empty town that is just out of reach.
        (Order::Force(id), Some((_, at))) => {
            let usual = now.allowance(id).unwrap_or(1);
            let is_near = |prize: &PlaceId| map.distance(at, *prize) <= 2 * usual && !view.is_attack(id, *prize);
            let cost = prizes().filter(is_near).filter_map(|prize| Some(now.long_way(id, prize)?.last()?.cost)).min();
            (cost.is_some_and(|cost| cost > usual && cost <= usual + usual.div_ceil(2)), 6.0)
        }
        (Order::Merge { into, .. }, Some((id, at))) => {
            let is_remnant = view[id].troops().filter(|(_, unit)| !unit.strength.is_none()).count() <= 2;
            (is_remnant && view[into].place() == Some(at) && weight(&view[into]) >= weight(&view[id]), 3.0)
        }
        (Order::Garrison(unit), Some((id, at))) => {
            let troops = || view[id].members.iter().filter(|member| member.is_fit() && !member.unit.is_general());
            let is_weakest =
                troops().rev().min_by_key(|member| member.unit.strength).is_some_and(|member| member.id == unit);
            let is_bare = view.garrisons().all(|(_, place)| place != at) && map.place(at).side != Some(side);
            (is_bare && is_weakest && troops().count() >= 5, 6.0)
        }
        (Order::Halt | Order::Seal(_), _) => return 0.0,
        _ => (false, 0.0),
    };
    if is_wanted { worth } else { -9.0 }
}

/// For the formation that leads one party to a clash, or that could come to it.
pub(super) fn stance(view: &View, formation: FormationId, place: PlaceId, orders: &[Order]) -> Option<Order> {
    let parties = view.parties(&view.contact.clashes[view.contact.find(place, false)?])?;
    let is_attacker = parties.attacker.contains(&formation);
    let odds = total(view, parties.attacker) / total(view, parties.defender);
    let odds = if is_attacker { odds } else { 1.0 / odds };
    let wishes = [
        (Stance::Help, true),
        (Stance::Storm, odds >= STORMING_ODDS),
        (Stance::Decline, odds < 0.65),
        (Stance::Shelter, odds < 0.8),
    ];
    let mut wanted = wishes.into_iter().filter(|wish| wish.1).map(|wish| Order::Stance(wish.0));
    wanted.find(|order| orders.contains(order)).or(orders.first().copied())
}
