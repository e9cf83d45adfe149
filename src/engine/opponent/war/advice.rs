//! The order that the computer would give in a player's place, and what it has in mind.

use super::guide::Temper;
use super::marches::{MarchAppraiser, Prospect, parties};
use super::planning::ranked_in_view;
use super::sketch::{Holding, WarSketch};
use super::tables::BattleTables;
use super::weights::Weights;
use crate::engine::campaign::{
    Character, Due, FormationId, FormationKind, Order, PlaceId, Recovery, SideId, Situation,
};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    /// Nobody is there to defend it.
    Take(PlaceId),
    Attack {
        chance: f32,
    },
    Besiege(PlaceId),
    Threaten(PlaceId),
    Cover {
        place: PlaceId,
        against: FormationId,
    },
    Escape(FormationId),
    Hunt(FormationId),
    /// A worn formation gains more by staying where it is.
    Rest(FormationId),
    NothingToGain,
    /// A fleet goes where it can carry an army.
    Ferry,
    WorthItsPrice,
    /// A pursuit has been solved.
    BestPlay,
    /// It was simply the best of those that were weighed.
    Weighed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub order: Order,
    pub reason: Motive,
}

/// For the side whose order is due, from its own view. It is the same each time that it is asked for.
pub fn advice(view: &View) -> Option<Advice> {
    let side = view.due().orderer().filter(|_| view.fighting().is_none())?;
    if !matches!(view.due(), Due::March { .. } | Due::Retreat { .. } | Due::Attack { .. }) {
        return None;
    }
    let mut roller = Roller::new(Seed(0), Purpose::Computer, view.turn.0.into());
    let tables = BattleTables::for_war(view);
    let (order, _) = *ranked_in_view(view, &tables, (side, Temper::Steady), &mut roller).first()?;
    let now = view.situation();
    let reason = match (order, order.movement()) {
        _ if now.pursuit(side).is_some() => Motive::BestPlay,
        (_, Some((id, to))) => reason_to_march(now, &tables, id, to).unwrap_or(Motive::Weighed),
        (Order::Halt | Order::Seal(_), _) => resting(now, side).map_or(Motive::NothingToGain, Motive::Rest),
        _ if order.is_use() => Motive::WorthItsPrice,
        _ => Motive::Weighed,
    };
    Some(Advice { order, reason })
}

fn resting(now: Situation, side: SideId) -> Option<FormationId> {
    let can_rest = now.design().recovery == Recovery::Rest;
    let own = now
        .state
        .in_field()
        .filter(|&(id, one, _)| can_rest && one.side == side && !one.is_tired && !now.state.is_shut_in(id));
    own.filter(|(_, one, _)| !one.shortfall().is_none()).max_by_key(|(_, one, _)| one.shortfall()).map(|(id, ..)| id)
}

/// The part of the balance that gains most. Only what the side can see is given as a reason.
fn reason_to_march(now: Situation, tables: &BattleTables, id: FormationId, to: PlaceId) -> Option<Motive> {
    let (map, from) = now.map().zip(now.state[id].place())?;
    let weights = Weights::of(map, Character::Steady);
    let march = MarchAppraiser::new(now, tables, WarSketch::around(now, map, now.state[id].side, from), weights);
    if now.state.is_attack(id, to) {
        let parties = parties(now, id, to);
        return Some(match march.would_besiege(&parties, to) && now.state[id].can_fight() {
            true => Motive::Besiege(to),
            false => Motive::Attack { chance: Prospect::of(now, tables, &parties, to).chance },
        });
    } else if now.state[id].kind == FormationKind::Fleet {
        return Some(Motive::Ferry);
    }
    let (before, weights) = (&march.sketch, march.weights);
    let after = march.sketch_after(id, to);
    let enemies = || before.armies.iter().filter(|army| !army.is_ours && army.wait == 0.0);
    let is_nearer = |place: PlaceId| map.distance(place, to) < map.distance(place, from);
    let mut gains = Vec::new();
    for (old, new) in before.prizes.iter().zip(&after.prizes) {
        if old.holding != new.holding {
            return Some(Motive::Take(to));
        }
        let gain =
            after.threat(new, after.towns_taken(), &weights) - before.threat(old, before.towns_taken(), &weights);
        if old.holding != Holding::Ours {
            gains.extend(is_nearer(old.place).then_some((Motive::Threaten(old.place), gain)));
        } else if let Some(enemy) = enemies().min_by_key(|army| old.steps[army.place.index()])
            && (is_nearer(old.place) || is_nearer(enemy.place))
        {
            gains.push((Motive::Cover { place: old.place, against: enemy.id }, gain));
        }
    }
    let own = &before.armies[before.index_of(id)?];
    for enemy in enemies() {
        let [old, new] = [from, to].map(|at| before.encounter(own, enemy, map.distance(at, enemy.place), &weights));
        gains.push((if new > 0.0 { Motive::Hunt(enemy.id) } else { Motive::Escape(enemy.id) }, new - old));
    }
    gains.into_iter().filter(|gain| gain.1 > 0.0).max_by(|one, two| one.1.total_cmp(&two.1)).map(|best| best.0)
}
