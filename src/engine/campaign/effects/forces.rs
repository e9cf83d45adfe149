//! Effects on formations and units.

use crate::engine::army::Unit;
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::state::Member;
use crate::engine::campaign::{Formation, FormationId, FormationKind, PlaceId, SideId, Status, UnitId, checked_name};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::text::slug;

impl Clerk<'_> {
    pub(super) fn find(&self, unit: UnitId) -> Result<(FormationId, usize)> {
        self.state.locate(unit).ok_or_else(|| Fault::new("That unit is no longer in any formation."))
    }

    pub(super) fn member(&mut self, unit: UnitId) -> Result<&mut Member> {
        let (formation, index) = self.find(unit)?;
        Ok(&mut self.state[formation].members[index])
    }

    /// A formation that can hold units.
    pub(super) fn troops_of(&mut self, id: FormationId) -> Result<&mut Formation> {
        match &mut self.state[id] {
            Formation { kind: FormationKind::Fleet, name, members, .. } if members.is_empty() => {
                refuse!("{name} is a fleet, and has no units.")
            }
            Formation { status: Status::Merged(_), name, .. } => {
                refuse!("{name} has been merged into another formation.")
            }
            formation => Ok(formation),
        }
    }

    /// Tidies the name of a formation, which no other of its side may have.
    fn claim_name(&self, side: SideId, name: &mut String, owner: Option<FormationId>) -> Result<()> {
        *name = checked_name(name)?;
        let mut others = self.state.formations().filter(|&(id, other)| other.side == side && Some(id) != owner);
        if others.any(|(_, other)| slug(&other.name) == slug(name)) {
            refuse!("{} already has a formation called {name}. Use another name.", self.war[side].name);
        }
        Ok(())
    }

    pub(super) fn rename_formation(&mut self, id: FormationId, name: &mut String) -> Result<()> {
        self.claim_name(self.state[id].side, name, Some(id))?;
        self.state[id].name = name.as_str().into();
        Ok(())
    }

    pub(super) fn raise(&mut self, side: SideId, name: &mut String) -> Result<FormationId> {
        self.claim_name(side, name, None)?;
        Ok(self.state.enrol(Formation::new(name, side, FormationKind::Army, Status::Afield), Vec::new()))
    }

    /// Units that join in mid-war are not sent home when the rest are mustered afresh.
    pub(super) fn enlist(&mut self, formation: FormationId, units: &[Unit]) {
        let is_standing = self.design().muster.fresh.is_some();
        for unit in units {
            self.state.enlist(formation, unit.clone());
            self.state[formation].members.last_mut().into_iter().for_each(|member| member.is_standing = is_standing);
        }
    }

    /// A formation that was struck off returns.
    pub(super) fn station(&mut self, id: FormationId, place: Option<PlaceId>) -> Result<()> {
        let formation = &self.state[id];
        if formation.is_garrison() {
            refuse!("A garrison never leaves its town. Split units from it instead.");
        } else if matches!(formation.status, Status::Merged(_)) {
            refuse!("{} has been merged into another formation.", formation.name);
        }
        self.state[id].status = match place {
            _ if self.design().is_contest() => Status::Afield,
            None if self.design().map().is_none() => Status::Afield,
            None => Status::Awaited { due: Some(self.state.turn.plus(1)) },
            Some(place) => {
                let site = self.named_place(place)?;
                let mut others = self.state.armies_at(formation.side, place).filter(|&other| other != id);
                let stacking = self.map()?.marches.stacking;
                let in_the_way = match formation.kind {
                    FormationKind::Fleet => None,
                    FormationKind::Piece => self.state.field_force_at(place).filter(|&other| other != id),
                    _ => others.nth(stacking.saturating_sub(1)),
                };
                if let Some(other) = in_the_way {
                    refuse!(
                        "{} is at {site}, and a place holds {}.",
                        self.named(other),
                        crate::engine::text::spelt(stacking, "formation")
                    )
                }
                Status::At(place)
            }
        };
        Ok(())
    }

    /// Where nothing marches, an army is back in the field as soon as it has troops again.
    pub fn revive(&mut self, id: FormationId) {
        if self.design().marching_map().is_none() && self.state[id].has_troops() && !self.state[id].is_garrison() {
            self.state[id].status = Status::Afield;
        }
    }

    pub(super) fn transfer(&mut self, unit: UnitId, to: FormationId) -> Result<()> {
        let (from, index) = self.find(unit)?;
        let side = self.state[from].side;
        let is_fleet = |id: FormationId| self.state[id].kind == FormationKind::Fleet;
        if is_fleet(from) != is_fleet(to) {
            refuse!("Ships stay in fleets, and troops in armies.");
        } else if side != self.troops_of(to)?.side || from == to {
            refuse!("A unit can go only to another formation of its own side.");
        }
        let member = self.state[from].members.remove(index);
        self.state[to].members.push(member);
        Ok(())
    }

    pub(super) fn split(&mut self, units: &[UnitId], name: &mut String, place: Option<PlaceId>) -> Result<()> {
        let Some((from, _)) = units.first().and_then(|&unit| self.state.locate(unit)) else {
            refuse!("Pick the units that are to leave.")
        };
        let id = self.raise(self.state[from].side, name)?;
        units.iter().try_for_each(|&unit| self.transfer(unit, id))?;
        self.station(id, place)
    }

    pub(super) fn merge(&mut self, id: FormationId, into: FormationId) -> Result<()> {
        let units: Vec<UnitId> = self.troops_of(id)?.members.iter().map(|member| member.id).collect();
        if self.state[id].is_garrison() || units.is_empty() || !self.troops_of(into)?.is_active() {
            refuse!("An army can be merged only into a formation that is in the field.");
        }
        units.into_iter().try_for_each(|unit| self.transfer(unit, into))?;
        self.state[id].status = Status::Merged(into);
        for owed in self.state.replacements.owed.iter_mut().filter(|owed| owed.formation == id) {
            owed.formation = into;
        }
        Ok(())
    }

    /// Keeps in the list only those that it changes.
    pub(super) fn set_strengths(&mut self, strengths: &mut Vec<(UnitId, Strength)>) -> Result<()> {
        for (id, strength) in std::mem::take(strengths) {
            let (formation, index) = self.find(id)?;
            let Member { unit, fate, .. } = &mut self.state[formation].members[index];
            if unit.strength == strength {
                continue;
            } else if strength > Strength::MOST {
                refuse!("A unit has at most {} SP.", Strength::MOST);
            } else if fate.is_some() {
                refuse!("{} has fallen. Correct the battle to bring him back.", unit.name);
            }
            unit.strength = strength;
            unit.full = unit.full.max(strength);
            strengths.push((id, strength));
            self.revive(formation);
        }
        Ok(())
    }

    pub(super) fn remove_formation(&mut self, id: FormationId) -> Result<()> {
        if let Status::Merged(_) | Status::Removed = self.state[id].status {
            refuse!("{} is already gone.", self.state[id].name);
        }
        self.state[id].strike_off(Status::Removed);
        Ok(())
    }

    pub(super) fn remove_unit(&mut self, unit: UnitId) -> Result<()> {
        let (formation, index) = self.find(unit)?;
        let member = self.state[formation].members.remove(index);
        self.state.retired.push((formation, member));
        Ok(())
    }
}
