//! How far a formation may march, and by which way.

use pathfinding::prelude::dijkstra_reach;

use crate::engine::campaign::design::LONGEST_MARCH;
use crate::engine::campaign::{FormationId, FormationKind, Holder, PlaceId, SideId, Situation, Topic, WarState};

/// The last step of the cheapest way to a place, with the cost of the whole way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub from: PlaceId,
    pub to: PlaceId,
    pub cost: u32,
}

/// The cheapest ways out from one place. A leg comes after the one that leads to it.
#[derive(Clone, Debug, Default)]
pub struct Ways(pub Vec<Leg>);

impl Ways {
    /// Nearest first, and found only as they are wanted. `steps` gives each place's neighbours, with their costs.
    pub fn explore(start: PlaceId, mut steps: impl FnMut(PlaceId) -> Vec<(PlaceId, u32)>) -> impl Iterator<Item = Leg> {
        let reached = dijkstra_reach(&start, move |&place| steps(place));
        reached.filter_map(|one| Some(Leg { from: one.parent?, to: one.node, cost: one.total_cost }))
    }

    /// As far as the first leg that ends where it is wanted.
    pub fn way_to(legs: impl Iterator<Item = Leg>, is_wanted: impl Fn(PlaceId) -> bool) -> Option<Vec<Leg>> {
        let mut ways = Self::default();
        for leg in legs {
            ways.0.push(leg);
            if is_wanted(leg.to) {
                return Some(ways.to(leg.to));
            }
        }
        None
    }

    /// In marching order. It is empty if there is no way.
    pub fn to(&self, mut place: PlaceId) -> Vec<Leg> {
        let mut way = Vec::new();
        for &leg in self.0.iter().rev() {
            if leg.to == place {
                way.push(leg);
                place = leg.from;
            }
        }
        way.reverse();
        way
    }
}

/// Where one side's enemies and armies stand, for searches that would otherwise go through the list at every step.
pub struct Presence {
    has_enemy: Vec<bool>,
    own_armies: Vec<u8>,
}

impl Presence {
    pub fn for_side(state: &WarState, side: SideId) -> Self {
        let places = state.owners.len();
        let mut presence = Self { has_enemy: vec![false; places], own_armies: vec![0; places] };
        for (id, formation) in state.formations() {
            let Some(place) = formation.place().map(PlaceId::index) else { continue };
            presence.has_enemy[place] |= state.bars_the_way(id, side);
            if formation.side == side && formation.kind == FormationKind::Army {
                presence.own_armies[place] = presence.own_armies[place].saturating_add(1);
            }
        }
        presence
    }

    /// A march is planned by what its side can see.
    fn as_known_to(now: Situation, side: SideId) -> Self {
        let mut presence = Self::for_side(now.state, side);
        if now.is_foggy() {
            presence.has_enemy.fill(false);
            for seen in now.state.fog.in_sight_of(side) {
                presence.has_enemy[seen.place.index()] |= now.state.bars_the_way(seen.formation, side);
            }
        }
        presence
    }

    pub fn has_enemy(&self, place: PlaceId) -> bool {
        self.has_enemy[place.index()]
    }
}

impl Situation<'_> {
    /// What a formation may spend on its march. `None` where a march is simply one step.
    pub fn allowance(self, id: FormationId) -> Option<u32> {
        let is_forced = self.state.marches.forced.contains(&(id, true));
        let usual = match self.map()?.marches.allowance() {
            _ if self.state[id].kind != FormationKind::Army => return None,
            Some(amount) => {
                let own = self.reckoner(Topic::of(Holder::Formation(id)));
                own.total(amount, &mut self.state.marches.dice_of(id).iter()).clamp(1, LONGEST_MARCH.into()) as u32
            }
            None if is_forced => 1,
            None => return None,
        };
        Some(if is_forced { usual + usual.div_ceil(2) } else { usual })
    }

    /// Whether a step is of the kind that a formation keeps to, if it keeps to one.
    fn can_take(self, id: FormationId, from: PlaceId, to: PlaceId) -> bool {
        self.state[id].keeps_to.is_none_or(|way| self.map().is_some_and(|map| map.has_way(from, to, way)))
    }

    /// The legs of an army's march by land. It stops at the enemy, and attacks only from a place that has room for it.
    fn overland(self, id: FormationId, start: PlaceId) -> impl Iterator<Item = Leg> {
        let side = self.state[id].side;
        let presence = Presence::as_known_to(self, side);
        let battles =
            self.state.contact.clashes.iter().filter(|clash| !clash.is_at_sea() && self.knows_of(side, clash));
        let fought_for: Vec<PlaceId> = battles.map(|clash| clash.place).collect();
        Ways::explore(start, move |at| {
            let Some(map) = self.map() else { return Vec::new() };
            if at != start && (presence.has_enemy(at) || fought_for.contains(&at)) {
                return Vec::new();
            }
            let has_room = at == start || usize::from(presence.own_armies[at.index()]) < map.marches.stacking;
            let is_open = |&to: &PlaceId| {
                !map.is_by_sea(at, to) && self.can_take(id, at, to) && (has_room || !presence.has_enemy(to))
            };
            map.place(at).links.iter().copied().filter(is_open).map(|to| (to, map.cost(at, to))).collect()
        })
    }

    /// Everywhere that its allowance would take a formation. It can always go one step, and by sea it goes no further.
    pub fn reach(self, id: FormationId) -> Ways {
        let Some((map, from)) = self.map().zip(self.state[id].place()) else { return Ways::default() };
        // An attack that a card allows after a move is on a neighbour.
        let allowance = self.allowance(id).filter(|_| !self.state[id].has_marched);
        let within = |most: u32| self.overland(id, from).take_while(move |leg| leg.cost <= most);
        let mut legs: Vec<Leg> = allowance.into_iter().flat_map(within).collect();
        for &to in map.place(from).links.iter().filter(|&&to| self.can_take(id, from, to)) {
            if legs.iter().all(|leg| leg.to != to) {
                legs.push(Leg { from, to, cost: map.cost(from, to) });
            }
        }
        Ways(legs)
    }

    /// The cheapest way to a place however far, round the enemy.
    pub fn long_way(self, id: FormationId, to: PlaceId) -> Option<Vec<Leg>> {
        Ways::way_to(self.overland(id, self.state[id].place()?), |place| place == to)
    }

    /// The steps of a march that is within reach.
    pub fn route(self, id: FormationId, to: PlaceId) -> Vec<Leg> {
        match self.map().zip(self.state[id].place()) {
            Some((map, from)) if map.is_by_sea(from, to) => vec![Leg { from, to, cost: 1 }],
            _ => self.reach(id).to(to),
        }
    }
}
