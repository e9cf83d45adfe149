//! Players on a map that follow one simple plan each, as people who set out to fool the computer do.

use adjutant::internals::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    /// Marches its nearest formation at the enemy's capital, and no other.
    Rush,
    /// Keeps one formation at home, and takes the rest to the enemy's capital by ways that avoid his armies.
    GoRound,
    /// As the last, but makes for whichever town is nearest and has no army in it.
    Raid,
    /// Marches everything at the enemy's capital, hindmost first, and attacks whatever is in the way.
    Horde,
    /// Keeps one formation at home, and hunts any army that is weaker than the one that is nearest to it.
    Hunt,
}

impl Script {
    pub const ALL: [Script; 5] = [Script::Rush, Script::GoRound, Script::Raid, Script::Horde, Script::Hunt];

    pub fn order(self, now: Situation, side: SideId, roller: &mut Roller) -> Order {
        let (state, map) = (now.state, now.map().unwrap());
        let enemy = state.relations.enemies_of(side).next().unwrap();
        let (home, goal) = (map.capital(side).unwrap(), map.capital(enemy).unwrap());
        let armies =
            |of: SideId| state.in_field().filter(move |(_, one, _)| one.side == of).map(|(id, _, at)| (id, at));
        let has_enemy_army = |place: PlaceId| armies(enemy).any(|(_, at)| at == place);
        let mut own: Vec<(FormationId, PlaceId)> = armies(side).collect();
        let mut plans: Vec<(FormationId, Vec<u32>)> = Vec::new();
        if !matches!(self, Script::Rush | Script::Horde) && own.len() > 1 {
            own.sort_by_key(|&(_, at)| map.distance(at, home));
            plans.push((own.remove(0).0, map.distances(home).to_vec()));
        }
        own.sort_by_key(|&(_, at)| map.distance(at, goal));
        match self {
            Script::Rush => own.truncate(1),
            Script::Horde => own.reverse(),
            _ => {}
        }
        let round_armies = |to: PlaceId| map.distances_avoiding(to, |place| place != to && has_enemy_army(place));
        for (id, at) in own {
            let is_open = |&town: &PlaceId| !state.is_held_for(side, town) && !has_enemy_army(town);
            let town = map.prizes().iter().copied().filter(is_open).min_by_key(|&town| map.distance(at, town));
            let prey = armies(enemy).filter(|&(other, _)| state[other].strength() < state[id].strength());
            let prey = prey.map(|(_, place)| place).min_by_key(|&place| map.distance(at, place));
            let steps = match self {
                Script::Rush | Script::Horde => map.distances(goal).to_vec(),
                Script::GoRound => round_armies(goal),
                Script::Raid => round_armies(town.unwrap_or(goal)),
                Script::Hunt => round_armies(prey.or(town).unwrap_or(goal)),
            };
            plans.push((id, steps));
        }
        let orders = now.orders();
        for (id, steps) in plans {
            let steps_after =
                |order: &Order| order.movement().filter(|march| march.0 == id).map(|march| steps[march.1.index()]);
            let least = orders.iter().filter_map(steps_after).min();
            if least.is_some_and(|least| least < steps[state[id].place().unwrap().index()]) {
                let best: Vec<Order> = orders.iter().copied().filter(|order| steps_after(order) == least).collect();
                return roller.pick(&best).unwrap();
            }
        }
        if state.is_at_the_desk() { Order::Seal(side) } else { Order::Halt }
    }
}
