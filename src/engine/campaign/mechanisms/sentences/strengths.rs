//! Actions on the strength and the standing of units that are already in the field.

use super::deeds::Reason;
use super::state::Topic;
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::mechanisms::ReplacementState;
use crate::engine::campaign::state::Member;
use crate::engine::campaign::{Deed, Effect, Event, FormationId, FormationKind, SideId, Status};
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

impl Clerk<'_> {
    /// The subject with its formation, if it is a unit of troops in the field.
    fn troop_in(&self, topic: Topic) -> Option<(FormationId, &Member)> {
        let target = self.now().reckoner(topic);
        let member = target.member().filter(|member| !member.unit.is_general())?;
        Some((target.forces().pop()?, member))
    }

    fn strongest_of(&self, topic: Topic) -> Option<FormationId> {
        self.now().reckoner(topic).forces().into_iter().max_by_key(|&id| self.state[id].strength())
    }

    pub(super) fn weaken(&mut self, why: &Reason, topic: Topic, strength: Strength) -> Result<()> {
        let Some(formation) = self.strongest_of(topic) else { return Ok(()) };
        let whole = self.state[formation].troop_strength();
        let troop = self.troop_in(topic).map(|(_, member)| (member.id, member.unit.strength));
        let wanted = troop.map_or(strength, |(_, own)| strength.min(own));
        let is_the_end = wanted >= whole && !whole.is_none() && self.can_vanish(&self.state[formation]);
        match (wanted.min(whole - Strength::ONE), troop) {
            (Strength::NONE, _) => {}
            (lost, Some((unit, own))) => self.bring(why, Effect::Strengths(vec![(unit, own - lost)]))?,
            (lost, None) => self.bring(why, Effect::Weaken { formation, strength: lost })?,
        }
        if is_the_end {
            self.state[formation].strike_off(Status::Destroyed);
            self.note(Event::Destroyed { formation: self.named(formation) });
        }
        Ok(())
    }

    /// With no strength given, all that is missing. A side's weakest formation is filled first.
    pub(super) fn restore(&mut self, why: &Reason, topic: Topic, strength: Option<Strength>) -> Result<()> {
        if let Some((_, Member { id, unit, .. })) = self.troop_in(topic) {
            let restored = strength.map_or(unit.full, |strength| (unit.strength + strength).min(unit.full));
            return if restored == unit.strength {
                Ok(())
            } else {
                self.bring(why, Effect::Strengths(vec![(*id, restored)]))
            };
        }
        let mut forces = self.now().reckoner(topic).forces();
        forces.sort_by_key(|&id| self.state[id].strength());
        let mut left = strength;
        for formation in forces {
            let shortfall = self.state[formation].shortfall();
            let share = left.map_or(shortfall, |left| left.min(shortfall));
            if !share.is_none() {
                self.bring(why, Effect::Reinforce { formation, strength: share })?;
            }
            match &mut left {
                Some(left) => *left = *left - share,
                // A general's own strength comes back too.
                None => _ = self.state[formation].restore(),
            }
        }
        Ok(())
    }

    pub(super) fn rest(&mut self, topic: Topic) {
        for id in self.now().reckoner(topic).forces() {
            let regained = self.state[id].restore();
            if !regained.is_none() {
                self.note(Event::Rested { formation: self.named(id), regained });
            }
        }
    }

    /// It falls on the strongest army, which keeps its last point, and cannot rest that turn.
    pub(super) fn sicken(&mut self, topic: Topic, strength: Strength) -> Result<()> {
        let Some(formation) = self.strongest_of(topic) else { return Ok(()) };
        let before = self.state[formation].strength();
        self.apply(&mut Effect::Weaken { formation, strength })?;
        self.state[formation].is_tired = true;
        self.note(Event::Sickened {
            formation: self.named(formation),
            lost: before - self.state[formation].strength(),
        });
        Ok(())
    }

    /// They go to the pool or, with none, to the weakest army that has room.
    pub(super) fn send_replacements(&mut self, side: SideId, strength: Strength) -> Result<()> {
        if let Some(pool) = self.state.pool(side) {
            return self
                .apply(&mut Effect::Pool { side, strength: (pool + strength).min(ReplacementState::MOST_IN_POOL) });
        }
        let armies = self
            .state
            .formations()
            .filter(|(_, one)| one.side == side && one.is_active() && one.kind == FormationKind::Army);
        let worn = armies.filter(|(_, one)| one.strength() < one.full_strength());
        let Some((formation, before)) = worn.map(|(id, one)| (id, one.strength())).min_by_key(|army| army.1) else {
            return Ok(());
        };
        self.apply(&mut Effect::Reinforce { formation, strength })?;
        self.note(Event::Replaced {
            formation: self.named(formation),
            strength: self.state[formation].strength() - before,
        });
        Ok(())
    }

    /// A promotion, a trait or an honour, for a unit or for every unit of a formation.
    pub(super) fn distinguish(&mut self, why: &Reason, topic: Topic, deed: &Deed, grades: i64) -> Result<()> {
        let rules = &self.war.rules;
        let target = self.now().reckoner(topic);
        let all = target.forces().into_iter().flat_map(|id| &self.state[id].members);
        let members: Vec<&Member> = match target.member() {
            Some(member) => vec![member],
            None => all.filter(|member| member.is_fit() && !member.unit.is_general()).collect(),
        };
        let effect = |&Member { id, ref unit, ref honours, .. }: &Member| match deed {
            Deed::Trait { id: word, is_gained } => {
                let grade = rules.find_trait(word).filter(|grade| unit.traits.contains(&grade.id) != *is_gained)?;
                Some(Effect::Trait { unit: id, name: grade.id.clone(), is_gained: *is_gained })
            }
            Deed::Honour(honour) => {
                (!honours.contains(honour)).then(|| Effect::Honour { unit: id, honour: honour.clone() })
            }
            _ if unit.is_general() || unit.promoted(grades, rules).id == unit.promoted(0, rules).id => None,
            _ => Some(Effect::Quality { unit: id, quality: unit.promoted(grades, rules).id.clone() }),
        };
        let effects: Vec<Effect> = members.into_iter().filter_map(effect).collect();
        effects.into_iter().try_for_each(|effect| self.bring(why, effect))
    }
}
