//! How a sketch stands for its side: what is held, what is threatened, and the armies themselves.

use smallvec::SmallVec;

use super::matchup::guess;
use super::sketch::{Holding, MOST_ARMIES, Prize, SketchedArmy, WarSketch};
use super::weights::Weights;
use crate::engine::campaign::PlaceId;

/// Further than this, there is no way at all.
const FURTHEST: u32 = 10_000;

/// An army that could attack a prize or come to its rescue.
#[derive(Clone, Copy)]
struct Comer {
    place: PlaceId,
    steps: u32,
    turns: f32,
    strength: f32,
}

/// From 1 for now, falling away with time.
fn nearness(turns: f32, patience: f32) -> f32 {
    let fraction = patience / (patience + turns);
    fraction * fraction
}

/// From 0 to 1, and a half at nought.
fn soft_step(lead: f32) -> f32 {
    0.5 + 0.5 * lead / (1.0 + lead.abs())
}

impl WarSketch<'_> {
    pub fn balance(&self, weights: &Weights) -> f32 {
        let taken = self.towns_taken();
        let threats: f32 = self.prizes.iter().map(|prize| self.threat(prize, taken, weights)).sum();
        self.possessions(taken, weights) + threats + self.forces(weights) + self.encounters(weights)
            - weights.drift * self.remoteness()
    }

    /// The turns that our armies are from the nearest prizes that we lack. It draws them on where no threat is yet felt.
    fn remoteness(&self) -> f32 {
        let turns = |army: &SketchedArmy| {
            let wanted = self.prizes.iter().filter(|prize| prize.holding != Holding::Ours);
            let steps = wanted.map(|prize| prize.steps[army.place.index()]).filter(|&steps| steps < FURTHEST).min();
            steps.unwrap_or(0) as f32 * army.turns_a_step
        };
        self.armies.iter().filter(|army| army.is_ours).map(turns).sum()
    }

    /// How many of the enemy's own towns we hold, and how many of ours they do.
    pub fn towns_taken(&self) -> [f32; 2] {
        let count =
            |home, holding| self.prizes.iter().filter(|prize| (prize.home, prize.holding) == (home, holding)).count();
        [count(Holding::Theirs, Holding::Ours) as f32, count(Holding::Ours, Holding::Theirs) as f32]
    }

    /// Towns count for more as the last count comes near.
    fn a_town(&self) -> f32 {
        1.0 + 3.0 / (1.0 + self.turns_left)
    }

    /// What so many towns are worth as steps towards a conquest.
    fn conquest(&self, towns: f32, weights: &Weights) -> f32 {
        let share = self.towns_to_win.map_or(0.0, |needed| (towns / needed).clamp(0.0, 1.0));
        weights.victory * share * share
    }

    fn possessions(&self, [ours, theirs]: [f32; 2], weights: &Weights) -> f32 {
        let worth = |prize: &Prize| {
            let is_fallen = prize.is_decisive && prize.holding != prize.home;
            let worth = 0.5 * self.a_town() + if is_fallen { weights.victory } else { 0.0 };
            let garrison = 0.5 * weights.army * prize.garrison / self.usual_strength;
            match prize.holding {
                Holding::Ours => worth + garrison,
                Holding::Theirs if prize.home == Holding::Ours => -worth - garrison,
                Holding::Theirs => -(worth + garrison) * self.enemy_share,
                Holding::Nobodys => 0.0,
            }
        };
        self.prizes.iter().map(worth).sum::<f32>() + self.conquest(ours, weights) - self.conquest(theirs, weights)
    }

    /// What would change hands with a prize.
    fn stake(&self, prize: &Prize, [ours, theirs]: [f32; 2], weights: &Weights) -> f32 {
        let step_from = |towns: f32| self.conquest(towns + 1.0, weights) - self.conquest(towns, weights);
        let conquest = match (prize.home, prize.holding) {
            (Holding::Theirs, Holding::Theirs) => step_from(ours),
            (Holding::Theirs, Holding::Ours) => step_from(ours - 1.0),
            (Holding::Ours, Holding::Ours) => step_from(theirs),
            (Holding::Ours, Holding::Theirs) => step_from(theirs - 1.0),
            _ => 0.0,
        };
        let town = self.a_town() * if prize.holding == Holding::Nobodys { 0.5 } else { 1.0 };
        town + if prize.is_decisive { weights.victory } else { conquest }
    }

    /// Ours against a prize that we lack; or, as a loss, theirs against one that we hold.
    pub fn threat(&self, prize: &Prize, taken: [f32; 2], weights: &Weights) -> f32 {
        let we_attack = prize.holding != Holding::Ours;
        let patience = if we_attack { weights.patience } else { weights.vigilance };
        let mut attackers = SmallVec::<[Comer; MOST_ARMIES]>::new();
        let mut rescuers = SmallVec::<[Comer; MOST_ARMIES]>::new();
        let mut standing = if prize.walls > 0.0 { 0.5 } else { 1.0 } * weights.garrison * prize.garrison;
        let mut room = self.map.marches.stacking;
        for army in &self.armies {
            let steps = prize.steps[army.place.index()].min(FURTHEST);
            let turns = army.wait + steps as f32 * army.turns_a_step;
            if army.is_ours == we_attack {
                let siege = if steps == 0 { prize.walls_left } else { prize.walls };
                attackers.push(Comer { place: army.place, steps, turns: turns + siege, strength: army.strength });
            } else if turns > 0.0 {
                rescuers.push(Comer { place: army.place, steps, turns, strength: army.strength });
            } else {
                standing += army.strength;
                room = room.saturating_sub(1);
            }
        }
        let imminence = if we_attack { weights.pouncing } else { weights.alarm };
        let odds = |own: f32, enemy: f32| {
            let chance = guess(own, enemy);
            chance + weights.luck * (own / (own + enemy + f32::MIN_POSITIVE) - chance)
        };
        let mut dangers = 0.0;
        let mut lead = None;
        let mut greatest = 0.0;
        let mut mass = 0.0;
        for attacker in &attackers {
            let near = nearness(attacker.turns, patience) * if attacker.steps <= 1 { 1.0 + imminence } else { 1.0 };
            let danger = near * odds(attacker.strength, standing);
            dangers += danger;
            mass += near * attacker.strength;
            if danger > greatest {
                greatest = danger;
                lead = Some((attacker, near));
            }
        }
        let Some((lead, near)) = lead else { return 0.0 };
        let force = lead.strength + weights.support * (mass / near - lead.strength).min(2.0 * lead.strength);
        let unaided = odds(force, standing);
        let share = if room > 0 { 1.0 } else { weights.reserve };
        let approaches = self.map.distances(lead.place);
        let mut saving: f32 = 0.0;
        let mut gets_through = 1.0;
        for rescuer in &rescuers {
            let in_time = soft_step((lead.turns - rescuer.turns - weights.lag) / weights.doubt);
            saving = saving.max(in_time * (unaided - odds(force, standing + share * rescuer.strength)));
            let gap = approaches[rescuer.place.index()].min(FURTHEST);
            let blocking = if gap + rescuer.steps == lead.steps { weights.blocking } else { 0.0 };
            let meeting = blocking + weights.intercepting * 2.0 / (1.0 + gap as f32);
            gets_through *= 1.0 - meeting.min(1.0) * guess(rescuer.strength, lead.strength);
        }
        let chance = (unaided - saving) * gets_through;
        let danger = near * chance + weights.followers * (dangers - greatest) * (1.0 - near * chance).max(0.0);
        let in_time = soft_step(2.0 * (self.turns_left + 0.5 - lead.turns));
        let stake = self.stake(prize, taken, weights) * in_time;
        match we_attack {
            true => stake * weights.attack * danger,
            false if prize.is_decisive => -stake * weights.defence * weights.capital_defence * danger,
            false => -stake * weights.defence * danger,
        }
    }

    fn forces(&self, weights: &Weights) -> f32 {
        let worth = |army: &SketchedArmy| {
            (army.strength + weights.mending * army.shortfall) * if army.is_ours { 1.0 } else { -self.enemy_share }
        };
        // At the last count they are worth nothing.
        let time = self.turns_left / (self.turns_left + 2.0);
        weights.army * time * self.armies.iter().map(worth).sum::<f32>() / self.usual_strength
    }

    fn encounters(&self, weights: &Weights) -> f32 {
        let mut total = 0.0;
        for theirs in self.armies.iter().filter(|army| !army.is_ours) {
            let steps = self.map.distances(theirs.place);
            for ours in self.armies.iter().filter(|army| army.is_ours) {
                total += self.encounter(ours, theirs, steps[ours.place.index()], weights);
            }
        }
        total
    }

    /// What the stronger of two armies stands to gain from the other's being so near.
    pub fn encounter(&self, ours: &SketchedArmy, theirs: &SketchedArmy, steps: u32, weights: &Weights) -> f32 {
        let edge = 2.0 * guess(ours.strength, theirs.strength) - 1.0;
        let (hunter, weight) = if edge > 0.0 { (ours, weights.hunting) } else { (theirs, weights.exposure) };
        let turns = ours.wait + theirs.wait + steps.min(FURTHEST) as f32 * hunter.turns_a_step;
        weight * edge * nearness(turns, 1.0)
    }
}
