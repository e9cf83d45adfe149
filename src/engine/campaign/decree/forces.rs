//! The umpire's changes to formations and units.

use super::Decree;
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::{Formation, FormationId, FormationKind, PlaceId, SideId, Status, UnitId};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::text::{joined, slug, tidy};

/// Two of the largest formations and a garrison still fit in one battle.
pub(super) const MOST_MEMBERS: usize = 150;
const LONGEST_NAME: usize = 200;

fn checked(name: &str) -> Result<String> {
    match tidy(name) {
        name if slug(&name).is_empty() => refuse!("A name needs at least one letter or figure."),
        name if name.chars().count() > LONGEST_NAME => refuse!("A name may have up to {LONGEST_NAME} letters."),
        name => Ok(name),
    }
}

impl Clerk<'_> {
    /// Returns what was done, in words.
    pub(super) fn reorganise(&mut self, decree: Decree) -> Result<String> {
        let deed = match decree {
            Decree::Move { formation, to } => {
                self.station(formation, Some(to))?;
                format!(
                    "moved {} to {}",
                    self.ledger.named(formation),
                    self.theatre.design.map.as_ref().map_or("", |map| &map.place(to).name)
                )
            }
            Decree::RenameFormation { formation, name } => {
                let old = self.ledger.named(formation);
                self.ledger[formation].name.clear();
                self.ledger[formation].name = self.fresh_name(self.ledger[formation].side, &name)?;
                format!("renamed {old} {}", self.ledger[formation].name)
            }
            Decree::RenameUnit { unit, name } => {
                let ((id, index), name) = (self.find(unit)?, checked(&name)?);
                format!(
                    "renamed {} {name}",
                    std::mem::replace(&mut self.ledger[id].members[index].unit.name, name.clone())
                )
            }
            _ if !self.theatre.design.has_battles() => refuse!("In a pursuit the pieces can only be moved or renamed."),
            Decree::AddFormation { side, name, place, units } => {
                let id = self.ledger.enrol(
                    Formation::new(self.fresh_name(side, &name)?, side, FormationKind::Army, Status::Afield),
                    units,
                );
                self.station(id, place)?;
                format!("raised {}, of {} SP", self.ledger.named(id), self.ledger[id].strength())
            }
            Decree::AddUnits { formation, units } => {
                let names: Vec<String> = units.iter().map(|unit| unit.name.clone()).collect();
                let members: Vec<_> = units.into_iter().map(|unit| self.ledger.member(unit)).collect();
                self.troops_of(formation)?.members.extend(members);
                format!("added {} to {}", joined(&names, "and"), self.ledger.named(formation))
            }
            Decree::Split { units, name, place } => {
                let Some((from, _)) = units.first().and_then(|&unit| self.ledger.locate(unit)) else {
                    refuse!("Pick the units that are to leave.")
                };
                let side = self.ledger[from].side;
                let id = self.ledger.enrol(
                    Formation::new(self.fresh_name(side, &name)?, side, FormationKind::Army, Status::Afield),
                    Vec::new(),
                );
                let names = units.into_iter().map(|unit| self.transfer(unit, id)).collect::<Result<Vec<_>>>()?;
                self.station(id, place)?;
                format!("split {} from {}, as {}", joined(&names, "and"), self.ledger.named(from), self.ledger[id].name)
            }
            Decree::Merge { formation, into } => self.merge(formation, into)?,
            Decree::Transfer { unit, to } => format!("sent {} to {}", self.transfer(unit, to)?, self.ledger.named(to)),
            Decree::Reinforce { formation, strength } => {
                let before = self.troops_of(formation)?.strength();
                self.top_up(formation, strength.min(self.ledger[formation].full_strength()));
                self.revive(formation);
                match self.ledger[formation].strength() - before {
                    Strength::NONE => refuse!("That adds nothing. Give it new units, if it is at full strength."),
                    gained => format!("reinforced {} by {gained} SP", self.ledger.named(formation)),
                }
            }
            Decree::Strengths(strengths) => self.set_strengths(strengths)?,
            Decree::RemoveFormation(id) => {
                if let Status::Merged(_) | Status::Removed = self.ledger[id].status {
                    refuse!("{} is already gone.", self.ledger[id].name);
                }
                self.ledger[id].strike_off(Status::Removed);
                format!("took {} out of the war", self.ledger.named(id))
            }
            Decree::RemoveUnit(unit) => {
                let (id, index) = self.find(unit)?;
                let member = self.ledger[id].members.remove(index);
                let deed = format!("took {} out of {}", member.unit.name, self.ledger.named(id));
                self.ledger.retired.push((id, member));
                deed
            }
            Decree::Honour { unit, honour } => {
                let ((id, index), honour) = (self.find(unit)?, checked(&honour)?);
                self.ledger[id].members[index].honours.push(honour.clone());
                format!("honoured {}: {honour}", self.ledger[id].members[index].unit.name)
            }
            _ => refuse!("This kind of campaign has no such thing to change."),
        };
        Ok(format!("The umpire {deed}."))
    }

    fn find(&self, unit: UnitId) -> Result<(FormationId, usize)> {
        match self.ledger.locate(unit) {
            Some(found) => Ok(found),
            None => refuse!("That unit is no longer in any formation."),
        }
    }

    /// A formation that can hold units.
    fn troops_of(&mut self, id: FormationId) -> Result<&mut Formation> {
        match &mut self.ledger[id] {
            Formation { kind: FormationKind::Fleet, name, .. } => refuse!("{name} is a fleet, and has no units."),
            Formation { status: Status::Merged(_), name, .. } => {
                refuse!("{name} has been merged into another formation.")
            }
            formation => Ok(formation),
        }
    }

    fn fresh_name(&self, side: SideId, name: &str) -> Result<String> {
        let name = checked(name)?;
        match self.ledger.formations().any(|(_, other)| other.side == side && slug(&other.name) == slug(&name)) {
            true => refuse!("{} already has a formation called {name}. Use another name.", self.ledger[side].name),
            false => Ok(name),
        }
    }

    /// With no place, on a map, it comes to its capital next turn. A formation that was struck off returns.
    fn station(&mut self, id: FormationId, place: Option<PlaceId>) -> Result<()> {
        let (formation, next_turn) = (&self.ledger[id], crate::engine::campaign::Turn(self.ledger.turn.0 + 1));
        let other = place
            .and_then(|place| self.ledger.field_force_at(place))
            .filter(|&other| other != id && formation.kind != FormationKind::Fleet);
        self.ledger[id].status = match (&self.theatre.design.map, place, other) {
            _ if formation.is_garrison() => refuse!("A garrison never leaves its town. Split units from it instead."),
            _ if matches!(formation.status, Status::Merged(_)) => {
                refuse!("{} has been merged into another formation.", formation.name)
            }
            (None, None, _) => Status::Afield,
            (None, Some(_), _) => refuse!("This campaign has no places."),
            (Some(_), None, _) => Status::Awaited { due: Some(next_turn) },
            (Some(map), Some(place), Some(other)) => refuse!(
                "{} is at {}, and a place holds one formation.",
                self.ledger.named(other),
                map.place(place).name
            ),
            (Some(_), Some(place), None) => Status::At(place),
        };
        Ok(())
    }

    /// Off a map, a formation is back in the field as soon as it has troops again.
    pub(super) fn revive(&mut self, id: FormationId) {
        if self.theatre.design.map.is_none() && self.ledger[id].has_troops() {
            self.ledger[id].status = Status::Afield;
        }
    }

    /// Returns the unit's name.
    fn transfer(&mut self, unit: UnitId, to: FormationId) -> Result<String> {
        let (from, index) = self.find(unit)?;
        if self.troops_of(to).map(|formation| formation.side)? != self.ledger[from].side || from == to {
            refuse!("A unit can go only to another formation of its own side.");
        }
        let member = self.ledger[from].members.remove(index);
        let name = member.unit.name.clone();
        self.ledger[to].members.push(member);
        Ok(name)
    }

    fn merge(&mut self, id: FormationId, into: FormationId) -> Result<String> {
        let units: Vec<UnitId> = self.troops_of(id)?.members.iter().map(|member| member.id).collect();
        if self.ledger[id].is_garrison() || units.is_empty() || !self.troops_of(into)?.is_active() {
            refuse!("An army can be merged only into a formation that is in the field.");
        }
        units.into_iter().try_for_each(|unit| self.transfer(unit, into).map(drop))?;
        self.ledger[id].status = Status::Merged(into);
        self.ledger.drafts.iter_mut().filter(|draft| draft.formation == id).for_each(|draft| draft.formation = into);
        Ok(format!("merged {} into {}", self.ledger.named(id), self.ledger[into].name))
    }

    /// A strength above a unit's full one raises that too.
    fn set_strengths(&mut self, strengths: Vec<(UnitId, Strength)>) -> Result<String> {
        let mut changes = Vec::new();
        for (unit, strength) in strengths {
            let (id, index) = self.find(unit)?;
            let member = &mut self.ledger[id].members[index];
            match &mut member.unit {
                unit if unit.strength == strength => continue,
                _ if strength > Strength::MOST => refuse!("A unit has at most {} SP.", Strength::MOST),
                unit if member.fate.is_some() => {
                    refuse!("{} has fallen. Correct the battle to bring him back.", unit.name)
                }
                unit => (unit.strength, unit.full) = (strength, unit.full.max(strength)),
            }
            changes.push(format!("{} at {strength} SP", member.unit.name));
            self.revive(id);
        }
        if changes.is_empty() {
            refuse!("That changes nothing.");
        }
        Ok(format!("put {}", joined(&changes, "and")))
    }
}
