//! The computer on a map of many squares. It covers its threatened cities, keeps its weak divisions out of harm's way,
//! and brings the rest together against one city of the enemy's.

use super::prospects::{Prospects, guess, weight};
use crate::engine::campaign::{FormationId, MapDesign, PlaceId, Rank, SideId};
use crate::engine::view::View;

/// An enemy this near a city threatens it.
const ALARM: u32 = 4;
/// A division further than this from any other is unsupported.
const SUPPORT: u32 = 3;
/// No attack is made with less than this chance.
const LEAST_CHANCE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mission {
    Guard(PlaceId),
    Rest(PlaceId),
    Take(PlaceId),
}

pub(super) struct Marshal<'a> {
    map: &'a MapDesign,
    view: &'a View,
    prospects: &'a Prospects,
    side: SideId,
    moves_left: u8,
    tasks: Vec<(FormationId, PlaceId, Mission)>,
    /// How far each place is from the city that is to be taken, by ways that no halted division blocks.
    route: Vec<u32>,
}

impl<'a> Marshal<'a> {
    pub fn new(map: &'a MapDesign, view: &'a View, prospects: &'a Prospects, side: SideId, moves_left: u8) -> Self {
        let mut marshal = Self { map, view, prospects, side, moves_left, tasks: Vec::new(), route: Vec::new() };
        marshal.assign();
        marshal
    }

    fn cities(&self, are_ours: bool) -> impl Iterator<Item = PlaceId> + Clone {
        let cities = self.map.places().filter(|(_, place)| place.rank.is_some()).map(|(id, _)| id);
        cities.filter(move |&id| self.view.is_held_for(self.side, id) == are_ours)
    }

    fn enemy_gap(&self, place: PlaceId) -> u32 {
        let enemies = self.view.in_field().filter(|(_, one, _)| self.view.relations.are_enemies(one.side, self.side));
        enemies.map(|(.., at)| self.map.distance(at, place)).min().unwrap_or(u32::MAX)
    }

    fn defenders(&self, place: PlaceId) -> f32 {
        self.view.enemies_at(self.side, place).map(|(_, enemy)| weight(enemy)).sum()
    }

    /// It waits for the replacements that it is owed, unless it is nearly whole; or it is too worn to attack at all.
    fn is_weak(&self, id: FormationId) -> bool {
        let share = weight(&self.view[id]) / self.view[id].full_strength().0.max(1) as f32;
        share < if self.view.replacements.owed.iter().any(|owed| owed.formation == id) { 0.8 } else { 0.55 }
    }

    fn assign(&mut self) {
        let map = self.map;
        let is_capital = |city: PlaceId| self.map.place(city).rank == Some(Rank::Capital);
        let mut free: Vec<_> =
            self.view.in_field().filter(|(_, one, _)| one.side == self.side).map(|(id, _, at)| (id, at)).collect();
        let mut threatened: Vec<PlaceId> = self
            .cities(true)
            .filter(|&city| {
                self.enemy_gap(city) <= ALARM + u32::from(is_capital(city) || self.view.field_force_at(city).is_some())
            })
            .collect();
        threatened.sort_by_key(|&city| (!is_capital(city), self.enemy_gap(city)));
        let mut tasks = Vec::new();
        for city in threatened {
            let nearest = (0..free.len()).min_by_key(|&index| map.distance(free[index].1, city));
            let is_in_time =
                |&index: &usize| is_capital(city) || map.distance(free[index].1, city) <= self.enemy_gap(city) + 2;
            // Somebody must be left to carry the war to the enemy.
            if let Some(index) = nearest.filter(is_in_time).filter(|_| free.len() > 1 || is_capital(city)) {
                let (id, at) = free.remove(index);
                tasks.push((id, at, Mission::Guard(city)));
            }
        }
        let has_fit = free.iter().any(|&(id, _)| !self.is_weak(id));
        let (weak, fit): (Vec<_>, Vec<_>) =
            free.into_iter().partition(|&(id, _)| self.is_weak(id) && (has_fit || self.enemy_gap_of(id) <= SUPPORT));
        for (id, at) in weak {
            let refuge =
                self.cities(true).filter(|&city| self.view.field_force_at(city).is_none_or(|other| other == id));
            tasks.push((id, at, Mission::Rest(refuge.min_by_key(|&city| map.distance(at, city)).unwrap_or(at))));
        }
        let cost = |city: PlaceId| {
            let mut ways: Vec<u32> = fit.iter().map(|&(_, at)| map.distance(at, city)).collect();
            ways.sort_unstable();
            let is_lost_home = map.place(city).side == Some(self.side);
            let march = ways.iter().take(2).sum::<u32>() as f32 / ways.len().clamp(1, 2) as f32;
            let is_hopeless = fit.iter().all(|&(id, _)| guess(self.view, id, city) < LEAST_CHANCE);
            march + self.defenders(city) / 5.0 + if is_hopeless { 30.0 } else { 0.0 }
                - if is_capital(city) { 3.0 } else { 0.0 }
                - if is_lost_home { 2.0 } else { 0.0 }
        };
        if let Some(goal) = self.cities(false).min_by(|&one, &two| cost(one).total_cmp(&cost(two))) {
            self.route = map.distances_avoiding(goal, |place| tasks.iter().any(|task| task.1 == place));
            tasks.extend(fit.iter().map(|&(id, at)| (id, at, Mission::Take(goal))));
        }
        self.tasks = tasks;
    }

    fn enemy_gap_of(&self, id: FormationId) -> u32 {
        self.view[id].place().map_or(u32::MAX, |at| self.enemy_gap(at))
    }

    /// What a march or a retreat is worth; halting is worth nothing.
    pub fn gain(&self, id: FormationId, to: PlaceId) -> f32 {
        let Some(&(_, from, task)) = self.tasks.iter().find(|task| task.0 == id) else { return -1.0 };
        let (Mission::Guard(goal) | Mission::Rest(goal) | Mission::Take(goal)) = task;
        let has_route = matches!(task, Mission::Take(_)) && self.route[from.index()] != u32::MAX;
        let distances = if has_route { &self.route } else { self.map.distances(goal) };
        let progress = (distances[from.index()] as f32 - distances[to.index()] as f32).max(-1.0);
        let is_prize = self.map.place(to).rank.is_some() && !self.view.is_held_for(self.side, to);
        if self.defenders(to) > 0.0 {
            return self.attack(id, task, progress, is_prize, to);
        }
        let prize = if is_prize { 5.0 } else { 0.0 };
        match task {
            Mission::Guard(_) => prize / 2.0 + 3.0 * progress,
            Mission::Rest(_) if self.enemy_gap(from) <= 2 => {
                prize + 1.2 * progress + if self.enemy_gap(to) <= 1 { -1.5 } else { 0.3 }
            }
            Mission::Rest(_) => prize + 0.3 * progress,
            Mission::Take(_) => prize + progress * self.urge(id, from, to, goal),
        }
    }

    /// The two that lead go first, but one that would meet the enemy alone waits for the next to close up.
    fn urge(&self, id: FormationId, from: PlaceId, to: PlaceId, goal: PlaceId) -> f32 {
        let others =
            self.tasks.iter().filter(|other| other.0 != id && matches!(other.2, Mission::Take(_))).map(|other| other.1);
        let ahead = others.clone().filter(|&at| self.map.distance(at, goal) < self.map.distance(from, goal)).count();
        let support = others.map(|at| self.map.distance(at, to)).min();
        match (ahead, support) {
            (0, Some(gap)) if gap > SUPPORT && self.enemy_gap(to) <= SUPPORT => 0.45,
            (0 | 1, _) => 1.4,
            _ => 0.9,
        }
    }

    /// An attack ends the card's moves, so it waits while there are squares to spare.
    fn attack(&self, id: FormationId, task: Mission, progress: f32, is_prize: bool, to: PlaceId) -> f32 {
        let chance = self.prospects.chance(self.view, id, to);
        let needed = match task {
            Mission::Take(_) if is_prize || progress > 0.0 => LEAST_CHANCE,
            Mission::Take(_) => 0.45,
            Mission::Guard(city) if self.view[id].place() != Some(city) => 0.4,
            Mission::Guard(_) | Mission::Rest(_) => 0.72,
        };
        let can_wait = self.moves_left > u8::from(!self.view[id].has_marched);
        match chance >= needed {
            true if can_wait => 0.4,
            true => 2.0 + 2.0 * chance + if is_prize { 2.0 } else { 0.0 },
            false => -2.0,
        }
    }
}
