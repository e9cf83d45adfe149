//! What a battle costs: strength, generals, the heart of units that keep losing, and formations too weak to go on.

mod state;

pub use state::LossTask;

use crate::engine::army::{Fate, Unit};
use crate::engine::battle::Outcome;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Member, Moment, Task};
use crate::engine::campaign::{Event, Formation, FormationId, Holder, Input, Mechanism, SideId, Situation, Status};
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::rules::Strength;
use crate::engine::text::ordinal;

/// The quality that defeats bring a unit down to.
const POOR: &str = "poor";

pub struct BattleLosses;

impl Mechanism for BattleLosses {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        if let Moment::AfterBattle { formation, is_beaten, .. } = moment {
            plan.push(Task::Losses(LossTask::Reckon { formation, is_beaten }));
        }
    }
}

impl Work for LossTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        let (id, is_beaten) = match *self {
            LossTask::Reckon { formation, is_beaten } => (formation, is_beaten),
            LossTask::Succeed { general, fate } => {
                clerk.state.locate(general).into_iter().for_each(|(id, index)| clerk.replace_general(id, index, fate));
                return Ok(());
            }
        };
        let design = clerk.design();
        let named = clerk.named(id);
        let formation = &mut clerk.state[id];
        formation.is_tired = true;
        let is_spent = |[part, whole]: [u8; 2]| {
            formation.strength().0 * u32::from(whole) <= formation.full_strength().0 * u32::from(part)
        };
        let is_mortal = !formation.is_garrison() && formation.is_active() && design.has_mortal_armies();
        if is_mortal && !formation.has_troops() {
            formation.strike_off(Status::Destroyed);
            clerk.note(Event::Destroyed { formation: named });
        } else if is_mortal && is_beaten && design.losses.struck_off_at.is_some_and(is_spent) {
            formation.strike_off(Status::Destroyed);
            clerk.note(Event::Disbanded { formation: named });
        } else if let Some(defeats) = design.losses.poor_after {
            let units = demoralise(formation, defeats);
            if !units.is_empty() {
                clerk.note(Event::Demoralised { formation: named, units });
            }
        }
        Ok(())
    }
}

/// Returns the names of those that have turned poor.
fn demoralise(formation: &mut Formation, defeats: u8) -> Vec<String> {
    let mut names = Vec::new();
    for member in formation.members.iter_mut() {
        if member.defeats >= defeats && !member.unit.is_general() && member.unit.quality != POOR {
            POOR.clone_into(&mut member.unit.quality);
            names.push(member.unit.name.clone());
        }
    }
    names
}

impl Clerk<'_> {
    /// Returns what each unit and each formation lost.
    pub fn take_losses(&mut self, muster: &Muster, outcome: &Outcome) -> Vec<(Holder, Strength)> {
        let winner = outcome.verdict.result.winner();
        let present = Role::BOTH.into_iter().flat_map(|role| muster.formations[role].iter().map(move |&id| (role, id)));
        let before: Vec<_> = present.map(|(role, id)| (role, id, self.state[id].troop_strength())).collect();
        let mut fallen = Vec::new();
        let mut losses = Vec::new();
        for ((unit, origin), remains) in muster.engagement.all().zip(&muster.origins).zip(&outcome.remains) {
            let Some((id, index)) = *origin else { continue };
            let member = &mut self.state[id].members[index];
            let had = member.unit.strength;
            member.unit.suffer(muster.engagement.unit(unit), remains.surviving());
            losses.push((Holder::Unit(member.id), had - member.unit.strength));
            if winner == Some(muster.engagement.side_of(unit).other()) && member.unit.strength < member.unit.full {
                member.defeats = member.defeats.saturating_add(1);
            }
            fallen.extend(remains.fate.map(|fate| (id, index, fate)));
        }
        for role in Role::BOTH {
            self.scale_losses(muster, outcome, role, &mut losses);
        }
        for (id, index, fate) in fallen {
            self.replace_general(id, index, fate);
        }
        let mut tasks = Vec::new();
        for (role, formation, before) in before {
            let lost = before - self.state[formation].troop_strength();
            losses.push((Holder::Formation(formation), lost));
            tasks.push(Task::announce(Moment::AfterBattle {
                formation,
                lost,
                is_beaten: winner == Some(role.other()),
            }));
        }
        self.plan(tasks);
        losses
    }

    /// Troops that had no figures lose the same share as those on the table, to the nearest point, strongest first.
    fn scale_losses(&mut self, muster: &Muster, outcome: &Outcome, role: Role, losses: &mut Vec<(Holder, Strength)>) {
        let engagement = &muster.engagement;
        let troops = engagement.side(role).filter(|&unit| !engagement.unit(unit).is_general());
        let fielded: Strength = troops.clone().map(|unit| engagement.unit(unit).strength).sum();
        let left: Strength = troops.map(|unit| outcome.remains[unit.index()].surviving()).sum();
        let unseen = &muster.unseen[role];
        let mut strengths: Vec<Strength> =
            unseen.iter().map(|&(id, index)| self.state[id].members[index].unit.strength).collect();
        let whole: Strength = strengths.iter().copied().sum();
        for _ in 0..(2 * whole.0 * (fielded - left).0 + fielded.0) / (2 * fielded.0).max(1) {
            strengths.iter_mut().max().into_iter().for_each(|strongest| *strongest = *strongest - Strength::ONE);
        }
        for (&(id, index), strength) in unseen.iter().zip(strengths) {
            let member = &mut self.state[id].members[index];
            losses.push((Holder::Unit(member.id), member.unit.strength - strength));
            member.unit.strength = strength;
        }
    }

    pub fn replace_general(&mut self, id: FormationId, index: usize, fate: Fate) {
        let successor = self.next_general(self.state[id].side);
        let member = &mut self.state[id].members[index];
        member.fate = Some(fate);
        let fallen = member.unit.clone();
        if self.state[id].has_troops() || self.design().marching_map().is_none() {
            self.state.enlist(id, Unit { name: successor.clone(), strength: fallen.full, ..fallen.clone() });
            self.note(Event::Succeeded { formation: self.named(id), fallen: fallen.name, fate, successor });
        }
    }

    fn next_general(&self, side: SideId) -> String {
        let of_side = self.state.formations.iter().filter(|formation| formation.side == side);
        let members: Vec<&Member> = of_side.flat_map(|formation| &formation.members).collect();
        let spares = &self.design().sides[side.index()].spare_generals;
        let mut rank = members.iter().filter(|member| member.fate.is_some()).count();
        // The umpire may have struck off some of the fallen, whose successors still serve.
        loop {
            let name = match spares.get(rank) {
                Some(spare) => spare.clone(),
                None => format!("{} Deputy", ordinal((rank - spares.len() + 1) as u32)),
            };
            if members.iter().all(|member| member.unit.name != name) {
                return name;
            }
            rank += 1;
        }
    }
}
