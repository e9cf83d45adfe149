//! The computer on a map of linked places. It makes for the enemy's towns, covers its capital and rests the weak.

use super::choosing::best;
use super::manoeuvres;
use super::marshal::Marshal;
use super::prospects::Prospects;
use super::quartermaster::prize_of;
use crate::engine::campaign::{
    Bound, Due, Formation, FormationId, FormationKind, MapDesign, Order, PlaceId, Rank, Recovery, Status,
};
use crate::engine::dice::Roller;
use crate::engine::game::Solver;
use crate::engine::view::View;

/// Enough to make one war differ from the next, and too little to hide a plain threat.
const NOISE: f32 = 0.7;

/// One of the legal orders for what is due, knowing only what its side can see. No attack is ordered until its odds
/// have been weighed.
pub fn campaign_order(view: &View, prospects: &mut Prospects, roller: &mut Roller) -> Option<Order> {
    let whims = roller.clone();
    loop {
        *roller = whims.clone();
        let order = likeliest(view, prospects, roller)?;
        if !order.movement().is_some_and(|(id, to)| prospects.weigh(view, id, to)) {
            return Some(order);
        }
    }
}

fn likeliest(view: &View, prospects: &Prospects, roller: &mut Roller) -> Option<Order> {
    let mut orders = view.orders();
    orders.retain(|order| !order.is_use());
    let (side, moves_left) = match view.due() {
        Due::Allot { .. } => return Some(Order::AllotRest),
        Due::March { side, moves_left } => (side, moves_left),
        Due::Retreat { side, .. } => (side, 0),
        Due::Stance { formation, place, .. } => return manoeuvres::stance(view, formation, place, &orders),
        Due::Attack { side } => {
            return best(&orders, NOISE, roller, |order| {
                if let Order::Attack(place) = order { prize_of(view, side, place) } else { 0.0 }
            });
        }
        _ => return roller.pick(&orders),
    };
    let map = view.design().map()?;
    orders.extend(manoeuvres::other_orders(view, map, side));
    orders.retain(|order| order.formation(view).is_none_or(|id| view.sealed_order(id).is_none()));
    let mut best_by = |noise: f32, gain: &mut dyn FnMut(FormationId, PlaceId) -> f32| {
        best(&orders, noise, roller, |order| match order.movement() {
            Some((id, to)) if view[id].kind == FormationKind::Fleet && view.is_attack(id, to) => {
                6.0 * (prospects.chance(view, id, to) - 0.5)
            }
            Some((id, to)) => gain(id, to) + manoeuvres::march_bonus(view, map, id, to),
            None => manoeuvres::worth(view, map, side, order),
        })
    };
    if let Some((pursuit, chase)) = view.situation().pursuit(side) {
        let mut solver = Solver::new(pursuit);
        best_by(0.5, &mut |id, to| {
            let solution = view[id].place().and_then(|from| solver.solve_after(&chase, Bound { from, to }));
            solution.map_or(0.0, |solution| solution.worth_to(side) as f32)
        })
    } else if map.squares.is_some() {
        // Only a card makes an attack end the moves.
        let marshal = Marshal::new(map, view, prospects, side, if map.is_by_cards() { moves_left } else { 0 });
        best_by(NOISE / 3.0, &mut |id, to| marshal.gain(id, to))
    } else {
        let staff = Staff { map, view, prospects, can_rest: view.design().recovery == Recovery::Rest };
        best_by(NOISE, &mut |id, to| staff.gain(id, to))
    }
}

struct Staff<'a> {
    map: &'a MapDesign,
    view: &'a View,
    prospects: &'a Prospects,
    can_rest: bool,
}

impl Staff<'_> {
    fn gain(&self, id: FormationId, to: PlaceId) -> f32 {
        let formation = &self.view[id];
        let Some(from) = formation.place() else { return 0.0 };
        if formation.kind == FormationKind::Fleet {
            return self.anchorage(formation, to) - self.anchorage(formation, from) - 0.5;
        }
        let step = self.position(id, to) + self.prize(formation, to) - self.position(id, from);
        let worn = 1.0 - formation.strength().0 as f32 / formation.full_strength().0.max(1) as f32;
        let lost_rest = if self.can_rest && !formation.is_tired { 6.0 * worn } else { 0.0 };
        if self.view.enemies_at(formation.side, to).next().is_none() {
            return step - lost_rest;
        }
        let chance = self.prospects.chance(self.view, id, to);
        chance * (step + 2.0 + self.menace(formation, to)) - (1.0 - chance) * 1.8 - lost_rest
    }

    /// A fleet is worth most beside an army that it could carry to a prize.
    fn anchorage(&self, fleet: &Formation, port: PlaceId) -> f32 {
        let armies = self
            .view
            .in_field()
            .filter(|(_, army, at)| army.side == fleet.side && !self.map.place(*at).sea_links.is_empty());
        let use_to = |(_, army, at): (FormationId, &Formation, PlaceId)| {
            let prize =
                self.map.place(at).sea_links.iter().map(|&shore| self.prize(army, shore).min(2.5)).fold(1.0, f32::max);
            prize / (1.0 + self.map.distance(port, at) as f32)
        };
        armies.map(use_to).fold(0.0, f32::max)
    }

    /// What taking a place is worth.
    fn prize(&self, formation: &Formation, place: PlaceId) -> f32 {
        let town = self.map.place(place);
        match town.rank {
            _ if self.view.is_held_for(formation.side, place) => 0.0,
            Some(Rank::Capital) => 9.0,
            Some(Rank::Town) => 2.5,
            None => 0.0,
        }
    }

    /// What driving an enemy from a place is worth, by how near it is to our capital.
    fn menace(&self, formation: &Formation, place: PlaceId) -> f32 {
        let beside_capital =
            self.map.capital(formation.side).is_some_and(|home| self.map.place(home).links.contains(&place));
        if beside_capital { 3.0 } else { 0.0 }
    }

    fn position(&self, id: FormationId, place: PlaceId) -> f32 {
        let side = self.view[id].side;
        let distances = self.map.distances(place);
        let nearest = |rank: Rank| {
            let wanted =
                self.map.places().filter(|(town, at)| at.rank == Some(rank) && !self.view.is_held_for(side, *town));
            wanted.map(|(town, _)| distances[town.index()] as f32).reduce(f32::min).unwrap_or(0.0)
        };
        let town_weight = if self.map.towns_before_capital { 1.2 } else { 0.2 };
        let held = if self.map.place(place).rank.is_some() { 0.3 } else { 0.0 };
        held - 0.8 * nearest(Rank::Capital) - town_weight * nearest(Rank::Town)
            + self.home_defence(id, place, distances)
    }

    /// The formation nearest the capital must not let an enemy get there first.
    fn home_defence(&self, id: FormationId, place: PlaceId, distances: &[u32]) -> f32 {
        let side = self.view[id].side;
        let Some(home) = self.map.capital(side) else { return 0.0 };
        let from_home = self.map.distances(home);
        let nearest = |is_friend: bool| {
            let others = self
                .view
                .in_field()
                .filter(|&(other, f, _)| other != id && self.view.relations.are_friends(f.side, side) == is_friend);
            others.map(|(.., at)| from_home[at.index()]).min().unwrap_or(u32::MAX)
        };
        let enemy = nearest(false);
        let friend = nearest(true);
        let own = distances[home.index()];
        let is_expected = |other: &Formation| {
            other.side == side
                && matches!(other.status, Status::Awaited { due: Some(due) } if due.0 <= self.view.turn.0 + 1)
        };
        if enemy > 1 && place == home && self.view.formations().any(|(_, other)| is_expected(other)) {
            -2.0
        } else if enemy <= 2 && friend >= enemy {
            let urgency = if enemy <= 1 { 4.0 } else { 1.6 };
            -urgency * (own + 1).saturating_sub(enemy).min(3) as f32
        } else {
            0.0
        }
    }
}
