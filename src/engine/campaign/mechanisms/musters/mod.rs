//! Forces that are mustered afresh for a battle, picked from a roster, or capped at the figures that the player owns.

mod cap;
mod state;

pub use state::MusterTask;

use super::sentences::{Topic, next_die, numbered};
use crate::engine::army::{Unit, drawn_units};
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Member, Moment, Task};
use crate::engine::campaign::{
    Due, Event, FormationId, FormationKind, FreshTroops, Holder, Input, Mechanism, Order, RuleAsk, Situation, UnitId,
};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::rules::Points;

pub struct Musters;

impl From<MusterTask> for Task {
    fn from(task: MusterTask) -> Self {
        Task::Musters(Box::new(task))
    }
}

impl Mechanism for Musters {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        let rules = &now.design().muster;
        let Some(note) = now.state.sentences.pending().filter(|_| moment == Moment::BeforeBattle) else { return };
        for role in Role::BOTH.into_iter().filter(|_| rules.fresh.is_some()) {
            let army = note.formations[role].iter().find(|&&id| now.state[id].kind == FormationKind::Army);
            plan.extend(army.map(|&formation| MusterTask::Afresh { formation, faces: Vec::new() }.into()));
        }
        if rules.is_picked() {
            plan.extend(Role::BOTH.map(|role| MusterTask::Pick { role, chosen: Vec::new() }.into()));
        }
    }

    fn shape(&self, muster: &mut Muster, now: Situation) {
        let kept = muster.preparation.as_ref().map(|kept| &kept.benched);
        let benched = kept.or(now.state.sentences.pending().map(|note| &note.benched)).cloned().unwrap_or_default();
        for role in Role::BOTH.into_iter().filter(|_| !benched.is_empty()) {
            for index in muster.troops(role).into_iter().rev() {
                let is_benched = |(id, place): (FormationId, usize)| benched.contains(&now.state[id].members[place].id);
                if muster.origin(role, index).is_some_and(is_benched) && muster.spare_troops(role, &now.war.rules) > 0 {
                    muster.stand_down(role, index);
                }
            }
        }
    }
}

/// It comes after every other mechanism, since any of them may add to a battle.
pub struct OwnedFigures;

impl Mechanism for OwnedFigures {
    fn shape(&self, muster: &mut Muster, now: Situation) {
        if let Some(owned) = &now.design().muster.owned {
            cap::cap(muster, owned, &now.war.rules);
        }
    }
}

impl<'a> Situation<'a> {
    /// The troops that these dice give, or else the next die that a random army needs.
    fn fresh_troops(self, formation: FormationId, faces: &[Face]) -> Result<Vec<Unit>, RuleAsk> {
        let rules = &self.war.rules;
        match (&self.design().muster.fresh, &rules.army.random) {
            (Some(FreshTroops::Line(line)), _) => {
                let place = self.state.sentences.pending().and_then(|note| note.place);
                let own = self.reckoner(Topic { place, is_in_battle: true, ..Topic::of(Holder::Formation(formation)) });
                Ok(line.units(&line.counts(faces, |factor| own.factor(factor)), |words| self.war.troops_called(words)))
            }
            (Some(FreshTroops::Random), Some(table)) => {
                let mut faces = faces.iter();
                let mut wanted = None;
                let pick = |left: usize| match (left > 1).then(|| faces.next()) {
                    Some(Some(face)) => usize::from(face.0).saturating_sub(1) % left,
                    Some(None) => {
                        wanted.get_or_insert(RuleAsk::Die { die: Die(left.min(100) as u8), has_more: false });
                        0
                    }
                    None => 0,
                };
                let units = drawn_units(rules, table, None, pick).unwrap_or_default();
                wanted.map_or(Ok(units), Err)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The troops that one side of the battle in hand may pick from.
    pub fn roster(self, role: Role) -> Vec<&'a Member> {
        let formations = self.state.sentences.pending().into_iter().flat_map(|note| &note.formations[role]);
        formations
            .flat_map(|&id| &self.state[id].members)
            .filter(|one| one.is_fit() && !one.unit.is_general())
            .collect()
    }

    fn is_within_limits(self, members: &[&Member]) -> bool {
        let rules = &self.war.rules;
        let limits = &self.design().muster;
        let cost = || members.iter().filter_map(|member| member.unit.under(rules)?.points(rules)).sum::<Points>();
        members.len() <= 1
            || limits.pick.is_none_or(|most| members.len() <= most) && limits.points.is_none_or(|most| cost() <= most)
    }

    /// The places in the roster of those that could be added.
    fn pickable(self, role: Role, chosen: &[UnitId]) -> Vec<usize> {
        let roster = self.roster(role);
        let with = |extra: &Member| {
            roster.iter().copied().filter(|one| one.id == extra.id || chosen.contains(&one.id)).collect::<Vec<_>>()
        };
        (0..roster.len())
            .filter(|&index| !chosen.contains(&roster[index].id) && self.is_within_limits(&with(roster[index])))
            .collect()
    }
}

impl Work for MusterTask {
    fn question(&self, now: Situation) -> Option<Due> {
        match self {
            MusterTask::Afresh { formation, faces } => {
                let asks = match &now.design().muster.fresh {
                    Some(FreshTroops::Line(line)) => {
                        next_die(line.amounts().flat_map(|count| count.dice()), faces.len())
                    }
                    _ => now.fresh_troops(*formation, faces).err(),
                };
                Some(Due::Rule { side: Some(now.state[*formation].side), asks: asks? })
            }
            MusterTask::Pick { role, chosen } => {
                let has_choice = !now.is_within_limits(&now.roster(*role)) && !now.pickable(*role, chosen).is_empty();
                has_choice
                    .then_some(Due::Rule { side: now.state.sentences.pending()?.sides[*role], asks: RuleAsk::Choice })
            }
        }
    }

    /// To halt is to have the strongest make up the number.
    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        if let MusterTask::Pick { role, chosen } = self {
            orders.push(Order::Halt);
            orders.extend(now.pickable(*role, chosen).into_iter().map(Order::Choose));
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        self.is_candidate(order, now)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (self.clone(), input) {
            (MusterTask::Afresh { formation, mut faces }, Input::Die(face)) => {
                faces.push(face);
                clerk.plan([MusterTask::Afresh { formation, faces }.into()]);
            }
            (MusterTask::Afresh { formation, faces }, _) => {
                muster_afresh(clerk, formation, clerk.now().fresh_troops(formation, &faces).unwrap_or_default())
            }
            (MusterTask::Pick { role, mut chosen }, Input::Order(Order::Choose(index))) => {
                chosen.extend(clerk.now().roster(role).get(index).map(|member| member.id));
                clerk.plan([MusterTask::Pick { role, chosen }.into()]);
            }
            (MusterTask::Pick { role, chosen }, _) => bench_the_rest(clerk, role, chosen),
        }
        Ok(())
    }
}

/// Generals stay, and so do units that have joined since the war began. With no new troops at all, the old ones serve.
fn muster_afresh(clerk: &mut Clerk, id: FormationId, mut units: Vec<Unit>) {
    if units.iter().all(Unit::is_general) || !clerk.state[id].is_active() {
        return;
    }
    let members = &mut clerk.state.formations[id.0 as usize].members;
    let dismissed: Vec<Holder> = members
        .extract_if(.., |one| !one.unit.is_general() && !one.is_standing)
        .map(|one| Holder::Unit(one.id))
        .collect();
    let is_led = members.iter().any(|member| member.unit.is_general() && member.fate.is_none());
    units.retain(|unit| !is_led || !unit.is_general());
    let units = numbered(units, &members.iter().map(|member| member.unit.name.as_str()).collect::<Vec<_>>());
    clerk.state.sentences.tallies.retain(|(_, holder), _| !dismissed.contains(holder));
    let mut kinds: Vec<(String, usize)> = Vec::new();
    for unit in units {
        match kinds.iter_mut().find(|kind| kind.0 == unit.description()) {
            Some(kind) => kind.1 += 1,
            None => kinds.extend((!unit.is_general()).then(|| (unit.description(), 1))),
        }
        clerk.state.enlist(id, unit);
    }
    clerk.note(Event::Mustered { formation: clerk.named(id), units: kinds });
}

fn bench_the_rest(clerk: &mut Clerk, role: Role, mut chosen: Vec<UnitId>) {
    let now = clerk.now();
    let roster = now.roster(role);
    while let Some(index) =
        now.pickable(role, &chosen).into_iter().rev().max_by_key(|&index| roster[index].unit.strength)
    {
        chosen.push(roster[index].id);
    }
    let benched: Vec<UnitId> = roster.iter().map(|member| member.id).filter(|id| !chosen.contains(id)).collect();
    if let Some(note) = clerk.state.sentences.battles.last_mut() {
        note.benched.extend(benched);
    }
}
