//! The plan that people try first, and that the guide would never follow: one army, straight at the capital. A search that
//! took every enemy for as careful as itself would not guard against it.

use crate::engine::campaign::{CapitalRule, Due, Order, SideId, Situation};
use crate::engine::dice::Roller;
use crate::engine::opponent::choosing::best;

/// How likely it is that `prey` is being rushed: the more of an enemy's marching has gone to bring his foremost army
/// nearer, the likelier. It can be feared only where one army may have all of a side's squares, and a capital's fall
/// ends the war.
pub(super) fn likelihood(now: Situation, prey: SideId) -> f32 {
    let is_decisive = now.design().victory.capital != CapitalRule::Nothing;
    let map = now.map().filter(|map| map.is_by_cards() && is_decisive && !map.towns_before_capital);
    let Some((map, capital)) = map.and_then(|map| Some((map, map.capital(prey)?))) else { return 0.0 };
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
pub(super) fn rush(now: Situation, side: SideId, prey: SideId, orders: &[Order], roller: &mut Roller) -> Option<Order> {
    if !now.state.relations.are_enemies(side, prey) || !matches!(now.due(), Due::March { .. }) {
        return None;
    }
    let map = now.map()?;
    let steps = map.distances(map.capital(prey)?);
    let steps_left = |order: Order| {
        let (id, to) = order.movement()?;
        Some(steps[to.index()]).filter(|&left| now.state[id].place().is_some_and(|at| left < steps[at.index()]))
    };
    let advances = orders.iter().filter_map(|&order| Some((order, steps_left(order)?)));
    best(advances, 0.5, roller, |(_, left)| -(left as f32)).map(|(order, _)| order)
}
