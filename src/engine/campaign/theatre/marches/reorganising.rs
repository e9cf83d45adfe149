//! A player's orders to split and merge formations, and to leave garrisons.

use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::{
    Effect, Formation, FormationId, FormationKind, Manoeuvre, Order, PlaceId, Situation, Status, UnitId,
};
use crate::engine::fault::{Fault, Result};

/// So many stay on one roster, and so many formations in one war.
const MOST_MEMBERS: usize = 60;
const MOST_FORMATIONS: usize = 2000;

impl Situation<'_> {
    /// Every way in which one formation could be changed just now.
    pub fn reorganisations(self, id: FormationId) -> Vec<Order> {
        let state = self.state;
        let own = &state[id];
        let Some((map, at)) = self.map().zip(own.place()) else { return Vec::new() };
        if !map.marches.lets_reorganise() || !own.can_fight() || state.is_engaged(id) {
            return Vec::new();
        }
        let may_leave = !map.is_sealed() && self.is_free(id) && !state.is_shut_in(id) && !own.is_garrison();
        let is_quiet = |&to: &PlaceId| {
            may_leave
                && !map.is_by_sea(at, to)
                && own.keeps_to.is_none_or(|way| map.has_way(at, to, way))
                && !state.is_attack(id, to)
                && !state.contact.is_fought_for(to)
        };
        let next_door: Vec<PlaceId> = map.place(at).links.iter().copied().filter(is_quiet).collect();
        let has_space = |other: FormationId, more: usize| state[other].members.len() + more <= MOST_MEMBERS;
        let fellows = |place| state.armies_at(own.side, place).filter(|&other| other != id && !state.is_engaged(other));
        let mut orders = Vec::new();
        for into in [at].iter().chain(&next_door).flat_map(|&place| fellows(place)).filter(|_| !own.is_garrison()) {
            orders.extend(has_space(into, own.members.len()).then_some(Order::Merge { formation: id, into }));
        }
        let sites: Vec<PlaceId> = match self.has_room(own.side, at) {
            _ if state.formations.len() >= MOST_FORMATIONS => Vec::new(),
            true => vec![at],
            false => next_door.into_iter().filter(|&to| self.has_room(own.side, to)).collect(),
        };
        let can_garrison = !own.is_garrison()
            && state.owner(at) == Some(own.side)
            && state.garrison_for(own.side, at).is_none_or(|garrison| has_space(garrison, 1));
        for member in own.members.iter().filter(|member| member.is_fit()) {
            let unit = member.id;
            let is_troops = !member.unit.is_general();
            if is_troops && own.troop_strength() == member.unit.strength {
                continue;
            }
            orders.extend(fellows(at).filter(|&to| has_space(to, 1)).map(|to| Order::Transfer { unit, to }));
            orders.extend(sites.iter().filter(|_| is_troops).map(|&to| Order::Detach { unit, to }));
            orders.extend((is_troops && can_garrison).then_some(Order::Garrison(unit)));
        }
        orders
    }
}

impl Clerk<'_> {
    /// The order is one of `reorganisations`. Nobody gains a march by it.
    pub(super) fn reorganise(&mut self, order: Order) -> Result<()> {
        let from = order.formation(self.state).ok_or_else(|| Fault::broken("no formation was to be reorganised"))?;
        let at = self.place_of(from)?;
        let unit_name = |clerk: &Self, unit: UnitId| clerk.now().name_of(crate::engine::campaign::Mention::Unit(unit));
        match order {
            Order::Merge { into, .. } => {
                let place = self.place_of(into)?;
                self.report(from, place, Manoeuvre::Merged { into: self.named(into) })?;
                if place != at {
                    self.spend_march(from);
                }
                self.apply(&mut Effect::Merge { formation: from, into })?;
                self.share_weariness(from, into);
            }
            Order::Transfer { unit, to } => {
                let name = unit_name(self, unit).unwrap_or_default();
                self.report(from, at, Manoeuvre::Transferred { unit: name, to: self.named(to) })?;
                self.apply(&mut Effect::Transfer { unit, to })?;
                self.share_weariness(from, to);
            }
            Order::Detach { unit, to } => {
                let name = self.free_name(self.state[from].side, "Detachment");
                let unit_name = unit_name(self, unit).unwrap_or_default();
                let new = self.part_off(from, unit, &name, FormationKind::Army, at)?;
                self.report(from, at, Manoeuvre::Detached { unit: unit_name, to: self.named(new) })?;
                if to != at {
                    self.spend_march(new);
                    self.plan([super::MarchTask::Arrive { formation: new, to }.into()]);
                }
            }
            Order::Garrison(unit) => {
                self.report(from, at, Manoeuvre::Garrisoned { unit: unit_name(self, unit).unwrap_or_default() })?;
                match self.state.garrison_for(self.state[from].side, at) {
                    Some(garrison) => {
                        self.state[garrison].status = Status::At(at);
                        self.apply(&mut Effect::Transfer { unit, to: garrison })?;
                    }
                    None => {
                        let name = self.map()?.place(at).garrison_name();
                        self.part_off(from, unit, &name, FormationKind::Garrison(at), at)?;
                    }
                }
            }
            _ => return Err(Fault::broken(format!("{order:?} was taken for a reorganisation"))),
        }
        Ok(())
    }

    fn part_off(
        &mut self,
        from: FormationId,
        unit: UnitId,
        name: &str,
        kind: FormationKind,
        at: PlaceId,
    ) -> Result<FormationId> {
        let parent = &self.state[from];
        let new = Formation { keeps_to: parent.keeps_to, ..Formation::new(name, parent.side, kind, Status::At(at)) };
        let new = self.state.enrol(new, Vec::new());
        self.apply(&mut Effect::Transfer { unit, to: new })?;
        self.share_weariness(from, new);
        let dice = self.state.marches.dice_of(from);
        self.state.marches.paces.extend(dice.into_iter().map(|face| (new, face)));
        Ok(new)
    }

    fn share_weariness(&mut self, from: FormationId, to: FormationId) {
        let Formation { has_marched, has_moved, is_tired, .. } = self.state[from];
        self.state[to].has_marched |= has_marched;
        self.state[to].has_moved |= has_moved;
        self.state[to].is_tired |= is_tired;
    }
}
