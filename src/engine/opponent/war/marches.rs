//! What a march, an attack or a retreat would do to the balance of a sketch.

use super::matchup::{Matchup, guess};
use super::sketch::{Holding, WarSketch, strength};
use super::tables::{BattleTables, TableRow};
use super::weights::Weights;
use crate::engine::battle::BattleResult;
use crate::engine::campaign::{Formation, FormationId, PlaceId, Recovery, Situation};
use crate::engine::game::{Pair, Role};

/// Outside these, a guess from the strengths is good enough.
const IN_DOUBT: std::ops::Range<f32> = 0.08..0.985;
/// After so many turns, each one that has not had its battle counts as a lull.
const TURNS_TO_MEET: u32 = 4;
const LONGEST_LULL: u32 = 20;
/// Defenders with less than this share of the attackers' strength take to their walls.
pub(super) const SHELTERING_ODDS: f32 = 0.8;

pub(super) fn total_strength(now: Situation, party: impl IntoIterator<Item = FormationId>) -> f32 {
    party.into_iter().map(|id| strength(&now.state[id])).sum::<f32>().max(0.5)
}

/// How an attack would go.
pub(super) struct Prospect {
    pub chance: f32,
    /// If it wins, and if it does not.
    losses: [Pair<f32>; 2],
}

impl Prospect {
    pub fn of(now: Situation, tables: &BattleTables, parties: &Pair<Vec<FormationId>>, place: PlaceId) -> Self {
        let [own, enemy] = Role::BOTH.map(|role| total_strength(now, parties[role].iter().copied()));
        let guess = guess(own, enemy);
        if !IN_DOUBT.contains(&guess) {
            let mut losses =
                [BattleResult::Attacker, BattleResult::Defender].map(|result| TableRow::usual(result).losses);
            losses[0].attacker *= (enemy / own).min(1.0);
            return Self { chance: guess, losses };
        }
        let table = tables.table(Matchup::of_parties(now, parties, place));
        Self { chance: table.chance(guess), losses: [true, false].map(|wins| table.losses(wins)) }
    }
}

/// Those of a side that have set out for a battle at a place.
fn already_attacking(now: Situation, attacker: FormationId, place: PlaceId) -> Vec<FormationId> {
    let state = now.state;
    let clash = state.contact.find(place, !state[attacker].can_fight()).map(|index| &state.contact.clashes[index]);
    let marching = clash.into_iter().flat_map(|clash| &clash.columns).map(|column| column.formation);
    let ordered = state.sealed.orders.iter().filter_map(|given| given.1.movement()).filter(|march| march.1 == place);
    let is_friend = |&id: &FormationId| state.relations.are_friends(state[id].side, state[attacker].side);
    marching.chain(ordered.map(|march| march.0)).filter(is_friend).collect()
}

/// Who would fight: the attacker, any that have set out already, and those that could still join it.
pub(super) fn parties(now: Situation, attacker: FormationId, place: PlaceId) -> Pair<Vec<FormationId>> {
    let state = now.state;
    let side = state[attacker].side;
    let is_at_sea = !state[attacker].can_fight();
    let can_join = |&(id, other, at): &(FormationId, &Formation, PlaceId)| {
        let is_near = now.map().is_some_and(|map| map.place(at).links.contains(&place) && !map.is_by_sea(at, place));
        let is_idle = now.is_free(id) && state.siege_of(at).is_none() && state.sealed_order(id).is_none();
        id != attacker && other.side == side && is_near && is_idle
    };
    let may_follow = if now.has_battle_list() && !is_at_sea { state.marches.left.saturating_sub(1) } else { 0 };
    let supports = state.in_field().filter(can_join).map(|(id, ..)| id).take(may_follow.into());
    let attackers = [attacker].into_iter().chain(already_attacking(now, attacker, place)).chain(supports);
    let resists = |&id: &FormationId| {
        state[id].place() == Some(place)
            && if is_at_sea { state.is_hostile_fleet(id, side) } else { state.bars_the_way(id, side) }
    };
    Pair::new(attackers.collect(), state.formation_ids().filter(resists).collect())
}

pub(super) struct MarchAppraiser<'a> {
    pub now: Situation<'a>,
    pub tables: &'a BattleTables,
    pub sketch: WarSketch<'a>,
    pub weights: Weights,
    /// Of the sketch as it is.
    pub balance: f32,
}

impl<'a> MarchAppraiser<'a> {
    pub fn new(now: Situation<'a>, tables: &'a BattleTables, sketch: WarSketch<'a>, weights: Weights) -> Self {
        let [ours, theirs] = sketch.towns_taken();
        let lull = now.state.turn.0.saturating_sub(TURNS_TO_MEET + now.state.battles);
        let weights = if ours > theirs { weights } else { weights.after_lull(lull.min(LONGEST_LULL) as f32) };
        Self { balance: sketch.balance(&weights), now, tables, sketch, weights }
    }

    /// Staying put gains nothing.
    pub fn gain(&mut self, id: FormationId, to: PlaceId) -> f32 {
        let Some(index) = self.sketch.index_of(id) else { return 0.0 };
        let army = self.sketch.armies[index];
        let can_rest = self.now.design().recovery == Recovery::Rest && !self.now.state[id].is_tired;
        let lost_rest = if can_rest { self.weights.rest * army.shortfall / self.sketch.usual_strength } else { 0.0 };
        let change = if self.now.state.is_attack(id, to) {
            self.attack(id, to)
        } else if self.sketch.prize_at(to).is_some_and(|prize| prize.holding != Holding::Ours) {
            self.sketch_after(id, to).balance(&self.weights) - self.balance
        } else {
            // The commonest case by far, and it needs no copy.
            self.sketch.armies[index].place = to;
            let after = self.sketch.balance(&self.weights);
            self.sketch.armies[index].place = army.place;
            after - self.balance
        };
        change - lost_rest - self.weights.inertia
    }

    /// With an army marched in, unopposed.
    pub fn sketch_after(&self, id: FormationId, to: PlaceId) -> WarSketch<'a> {
        let mut after = self.sketch.clone();
        after.armies.iter_mut().filter(|army| army.id == id).for_each(|army| army.place = to);
        if let Some(prize) = after.prize_at(to).filter(|prize| prize.holding != Holding::Ours)
            && self.now.state.siege_of(to).is_none()
        {
            prize.holding = Holding::Ours;
            prize.garrison = 0.0;
            prize.walls = 0.0;
        }
        after
    }

    /// One that joins an attack gains only what it adds to it.
    fn attack(&self, id: FormationId, place: PlaceId) -> f32 {
        let parties = parties(self.now, id, place);
        let begun = already_attacking(self.now, id, place);
        let with_it = self.balance_after_battle(&parties, place);
        match begun.is_empty() {
            true => with_it - self.balance,
            false => with_it - self.balance_after_battle(&Pair::new(begun, parties.defender), place),
        }
    }

    pub fn would_besiege(&self, parties: &Pair<Vec<FormationId>>, place: PlaceId) -> bool {
        let [own, enemy] = Role::BOTH.map(|role| total_strength(self.now, parties[role].iter().copied()));
        let holder = parties.defender.first().map(|&id| self.now.state[id].side);
        holder.is_some_and(|holder| self.now.can_shelter(holder, place)) && enemy < SHELTERING_ODDS * own
    }

    fn balance_after_battle(&self, parties: &Pair<Vec<FormationId>>, place: PlaceId) -> f32 {
        let leader = parties.attacker[0];
        if self.would_besiege(parties, place) {
            let mut after = self.sketch.clone();
            for army in &mut after.armies {
                if army.id == leader {
                    army.place = place;
                } else if parties.defender.contains(&army.id) {
                    army.wait = super::sketch::SIEGE_TURNS;
                }
            }
            after.prize_at(place).into_iter().for_each(|prize| prize.walls_left = (prize.walls - 0.6).max(0.4));
            return after.balance(&self.weights);
        }
        let prospect = Prospect::of(self.now, self.tables, parties, place);
        if prospect.chance < self.weights.least_chance {
            return self.balance - self.weights.army;
        }
        let mut won = self.sketch_after(leader, place);
        let mut lost = self.sketch.clone();
        for (after, losses) in [&mut won, &mut lost].into_iter().zip(prospect.losses) {
            for army in &mut after.armies {
                let role = Role::BOTH.into_iter().find(|&role| parties[role].contains(&army.id));
                let loss = role.map_or(0.0, |role| losses[role] * army.strength);
                army.strength -= loss;
                army.shortfall += if self.now.design().recovery == Recovery::None { 0.0 } else { loss };
            }
            let defended = after.prize_at(place).filter(|prize| prize.holding == Holding::Theirs);
            defended.into_iter().for_each(|prize| prize.garrison *= 1.0 - losses.defender);
        }
        // Wherever the beaten go, it is a step away.
        won.armies.iter_mut().filter(|army| parties.defender.contains(&army.id)).for_each(|army| army.wait += 1.0);
        let chance = prospect.chance;
        let chance = (chance + 4.0 * chance * (1.0 - chance) * self.weights.hope).clamp(0.0, 1.0);
        chance * (won.balance(&self.weights) + self.weights.eagerness) + (1.0 - chance) * lost.balance(&self.weights)
    }
}
