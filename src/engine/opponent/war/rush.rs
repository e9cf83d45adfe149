//! The plan that people try first, and that the guide would never follow: straight at the capital. A search that took every
//! enemy for as careful as itself would not guard against it.

use std::borrow::Cow;

use crate::engine::campaign::{CapitalRule, Due, MapDesign, Order, PlaceId, SideId, Situation};
use crate::engine::dice::Roller;
use crate::engine::opponent::choosing::best;

/// How likely it is that `prey` is being rushed. It is feared only where a capital's fall ends the war. Where every army
/// has its own march, a rush looks like any other advance until it is too late, so there the answer is `wariness`.
pub(super) fn likelihood(now: Situation, prey: SideId, wariness: f32) -> f32 {
    let is_decisive = now.design().victory.capital != CapitalRule::Nothing;
    match now.map().filter(|map| is_decisive && !map.towns_before_capital) {
        Some(map) if map.is_by_cards() => by_squares_spent(now, map, prey),
        Some(_) => wariness,
        None => 0.0,
    }
}

/// The more of an enemy's marching has gone to bring his foremost army nearer, the likelier.
fn by_squares_spent(now: Situation, map: &MapDesign, prey: SideId) -> f32 {
    let Some(capital) = map.capital(prey) else { return 0.0 };
    let steps = map.distances(capital);
    let of_enemy = |enemy: SideId| {
        let own = now.design().formations.iter().zip(now.state.formations()).filter(|(_, (_, one))| one.side == enemy);
        let marches: Vec<_> = own.filter_map(|(designed, (_, one))| designed.place.zip(one.place())).collect();
        let &(from, to) = marches.iter().min_by_key(|(_, to)| steps[to.index()])?;
        let progress = steps[from.index()].saturating_sub(steps[to.index()]) as f32;
        let marched: f32 = marches.iter().map(|&(from, to)| map.distance(from, to) as f32).sum();
        // Before anyone has marched, this comes to about a third.
        let share = ((progress + 1.0) / (marched + 1.3)).min(1.0);
        Some(share * share * share * share)
    };
    now.state.relations.enemies_of(prey).filter_map(of_enemy).fold(0.0, f32::max)
}

/// The march that leaves an army of `side` nearest to the capital of `prey`. `None` if it has no such choice to make.
/// Where every army has its own march, one stays at home and the rest go round any army in the way.
pub(super) fn rush(now: Situation, side: SideId, prey: SideId, orders: &[Order], roller: &mut Roller) -> Option<Order> {
    let state = now.state;
    if !state.relations.are_enemies(side, prey) || !matches!(now.due(), Due::March { .. }) {
        return None;
    }
    let map = now.map()?;
    let (home, goal) = (map.capital(side), map.capital(prey)?);
    let is_careful = !map.is_by_cards();
    let steps = match is_careful {
        true => Cow::Owned(steps_round_armies(now, map, side, goal)),
        false => Cow::Borrowed(map.distances(goal)),
    };
    let steps_left = |order: Order| {
        let (id, to) = order.movement()?;
        let at = state[id].place().filter(|_| state[id].can_fight() && state.sealed_order(id).is_none())?;
        let stays_at_home = is_careful && Some(at) == home;
        Some(steps[to.index()]).filter(|&left| left < steps[at.index()] && !stays_at_home)
    };
    let advances = orders.iter().filter_map(|&order| Some((order, steps_left(order)?)));
    best(advances, 0.5, roller, |(_, left)| -(left as f32)).map(|(order, _)| order)
}

fn steps_round_armies(now: Situation, map: &MapDesign, side: SideId, goal: PlaceId) -> Vec<u32> {
    let enemies = now.state.in_field().filter(|(_, one, _)| now.state.relations.are_enemies(side, one.side));
    let barred: Vec<PlaceId> = enemies.map(|(.., at)| at).filter(|&at| at != goal).collect();
    map.distances_avoiding(goal, |place| barred.contains(&place))
}
