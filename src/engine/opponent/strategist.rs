//! The computer on a map of linked places. It makes for the enemy's towns, covers its capital and rests the weak.

use super::best;
use super::marshal::Marshal;
use super::prospects::Prospects;
use super::pursuer::Solver;
use crate::engine::campaign::{
    Campaign, Design, Due, Fixture, Formation, FormationId, FormationKind, Ledger, MapDesign, MapWar, Moves, Order,
    PlaceId, Rank, Recovery, Status,
};
use crate::engine::dice::Roller;

/// Enough to make one war differ from the next, and too little to hide a plain threat.
const NOISE: f32 = 0.7;

/// One of the legal orders for what is due. No attack is ordered until its odds have been weighed.
pub fn campaign_order(
    campaign: &Campaign,
    theatre: Fixture,
    prospects: &mut Prospects,
    roller: &mut Roller,
) -> Option<Order> {
    let whims = roller.clone();
    loop {
        *roller = whims.clone();
        let order = likeliest(campaign, theatre.design, prospects, roller)?;
        if !order.movement().is_some_and(|(id, to)| prospects.weigh(campaign, theatre, id, to)) {
            return Some(order);
        }
    }
}

fn likeliest(campaign: &Campaign, design: &Design, prospects: &Prospects, roller: &mut Roller) -> Option<Order> {
    let (orders, due, ledger) = (campaign.orders(design), campaign.due(design), &campaign.ledger);
    let (side, moves_left) = match due {
        Due::Allot { .. } => return Some(Order::AllotRest),
        Due::March { side, moves_left } => (side, moves_left),
        Due::Retreat { side, .. } => (side, 0),
        _ => return roller.pick(&orders),
    };
    let (map, war) = (design.map.as_ref()?, campaign.war()?);
    let mut best_by = |noise: f32, gain: &mut dyn FnMut(FormationId, PlaceId) -> f32| {
        best(&orders, noise, roller, |order| order.movement().map_or(0.0, |(id, to)| gain(id, to)))
    };
    match &map.moves {
        Moves::Pursuit(rules) => {
            let (mut solver, chase) = (Solver::new(map, rules), war.chase(rules, ledger, side));
            best_by(0.5, &mut |id, to| {
                ledger[id]
                    .place()
                    .map_or(0.0, |from| solver.solve(&chase.after(map, rules, (from, to))).worth_to(side) as f32)
            })
        }
        _ if map.squares.is_some() => {
            // Only a card makes an attack end the moves.
            let marshal = Marshal::new(
                (map, war, ledger),
                prospects,
                side,
                if let Moves::Cards(_) = map.moves { moves_left } else { 0 },
            );
            best_by(NOISE / 3.0, &mut |id, to| marshal.gain(id, to))
        }
        _ => {
            let staff = Staff { map, war, ledger, prospects, can_rest: design.recovery == Recovery::Rest };
            best_by(NOISE, &mut |id, to| staff.gain(id, to))
        }
    }
}

struct Staff<'a> {
    map: &'a MapDesign,
    war: &'a MapWar,
    ledger: &'a Ledger,
    prospects: &'a Prospects,
    can_rest: bool,
}

impl Staff<'_> {
    fn gain(&self, id: FormationId, to: PlaceId) -> f32 {
        let formation = &self.ledger[id];
        let Some(from) = formation.place() else { return 0.0 };
        if formation.kind == FormationKind::Fleet {
            return self.anchorage(formation, to) - self.anchorage(formation, from) - 0.5;
        }
        let step = self.position(id, to) + self.prize(formation, to) - self.position(id, from);
        let worn = 1.0 - formation.strength().0 as f32 / formation.full_strength().0.max(1) as f32;
        let lost_rest = if self.can_rest && !formation.is_tired { 6.0 * worn } else { 0.0 };
        if self.ledger.enemies_at(formation.side, to).next().is_none() {
            return step - lost_rest;
        }
        let chance = self.prospects.chance(self.ledger, id, to);
        chance * (step + 2.0 + self.menace(formation, to)) - (1.0 - chance) * 1.8 - lost_rest
    }

    /// A fleet is worth most beside an army that it could carry to a prize.
    fn anchorage(&self, fleet: &Formation, port: PlaceId) -> f32 {
        let armies = self
            .ledger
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
            _ if self.war.owner(place) == Some(formation.side) => 0.0,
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
        let (side, distances) = (self.ledger[id].side, self.map.distances(place));
        let nearest = |rank: Rank| {
            let wanted =
                self.map.places().filter(|(town, at)| at.rank == Some(rank) && self.war.owner(*town) != Some(side));
            wanted.map(|(town, _)| distances[town.index()] as f32).reduce(f32::min).unwrap_or(0.0)
        };
        let town_weight = if self.map.towns_before_capital { 1.2 } else { 0.2 };
        let held = if self.map.place(place).rank.is_some() { 0.3 } else { 0.0 };
        held - 0.8 * nearest(Rank::Capital) - town_weight * nearest(Rank::Town)
            + self.home_defence(id, place, distances)
    }

    /// The formation nearest the capital must not let an enemy get there first.
    fn home_defence(&self, id: FormationId, place: PlaceId, distances: &[u32]) -> f32 {
        let side = self.ledger[id].side;
        let Some(home) = self.map.capital(side) else { return 0.0 };
        let from_home = self.map.distances(home);
        let nearest = |is_friend: bool| {
            let others = self.ledger.in_field().filter(|&(other, f, _)| other != id && (f.side == side) == is_friend);
            others.map(|(.., at)| from_home[at.index()]).min().unwrap_or(u32::MAX)
        };
        let (enemy, friend, own) = (nearest(false), nearest(true), distances[home.index()]);
        let is_expected = |other: &Formation| {
            other.side == side
                && matches!(other.status, Status::Awaited { due: Some(due) } if due.0 <= self.ledger.turn.0 + 1)
        };
        if enemy > 1 && place == home && self.ledger.formations().any(|(_, other)| is_expected(other)) {
            -2.0
        } else if enemy <= 2 && friend >= enemy {
            let urgency = if enemy <= 1 { 4.0 } else { 1.6 };
            -urgency * (own + 1).saturating_sub(enemy).min(3) as f32
        } else {
            0.0
        }
    }
}
