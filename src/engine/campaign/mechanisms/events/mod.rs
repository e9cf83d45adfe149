//! The table of events, which a Joker calls for, or in a war with no cards each turn after the first. Its rows are
//! shorthand for effects.

mod state;

pub use state::EventTask;

use super::ReplacementState;
use crate::engine::army::Unit;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::turn::CardTask;
use crate::engine::campaign::{
    Due, Effect, Event, EventEffect, Formation, FormationId, FormationKind, Input, Mechanism, SideId, Situation, Throw,
    Turn, WarState,
};
use crate::engine::dice::Die;
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

pub struct EventTable;

impl Mechanism for EventTable {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        let Some(map) = now.map().filter(|map| !map.events.is_empty()) else { return };
        let throw = |side| Task::Events(EventTask::Throw(side));
        match moment {
            Moment::Joker(side) => plan.push(throw(side)),
            Moment::TurnStart if now.state.turn > Turn(1) && !map.is_by_cards() => {
                plan.extend(now.state.sides().map(throw))
            }
            _ => {}
        }
    }
}

impl Work for EventTask {
    fn question(&self, _: Situation) -> Option<Due> {
        let EventTask::Throw(side) = *self;
        Some(Due::Throw { side, die: Die::D6, purpose: Throw::Event })
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let EventTask::Throw(side) = *self;
        let map = clerk.map()?;
        let Input::Die(face) = input else { return self.cannot_use(input) };
        let Some(row) = map.events.iter().find(|row| row.on.contains(&face)) else { return self.cannot_use(input) };
        clerk.tell(&row.story, side);
        match row.effect {
            EventEffect::Nothing => Ok(()),
            EventEffect::IgnoreCards(cards) => clerk.apply(&mut Effect::IgnoreCards { side, cards }),
            EventEffect::Storms => clerk.apply(&mut Effect::Storms(side)),
            EventEffect::ForcedMarch(squares) if map.is_by_cards() => {
                clerk.plan([Task::Cards(CardTask::Play { side, squares: Some(squares) })]);
                Ok(())
            }
            EventEffect::ForcedMarch(marches) => clerk.apply(&mut Effect::ExtraMarches { side, marches }),
            EventEffect::Sickness(strength) => sicken(clerk, side, strength),
            EventEffect::Recruits(strength) => recruit(clerk, side, strength),
            EventEffect::Garrison => strengthen_garrison(clerk, side),
        }
    }
}

/// A side's formations on the map that are of some kind, weakest first.
fn by_strength(state: &WarState, side: SideId, is_wanted: fn(&Formation) -> bool) -> Vec<FormationId> {
    let wanted = state.formations().filter(|(_, one)| one.side == side && one.is_active() && is_wanted(one));
    let mut ids: Vec<FormationId> = wanted.map(|(id, _)| id).collect();
    ids.sort_by_key(|&id| state[id].strength());
    ids
}

/// It falls on the strongest army, which then cannot rest.
fn sicken(clerk: &mut Clerk, side: SideId, strength: Strength) -> Result<()> {
    let Some(&formation) = by_strength(clerk.state, side, |one| one.kind == FormationKind::Army).last() else {
        return Ok(());
    };
    let before = clerk.state[formation].strength();
    clerk.apply(&mut Effect::Weaken { formation, strength })?;
    clerk.state[formation].is_tired = true;
    clerk.note(Event::Sickened { formation: clerk.named(formation), lost: before - clerk.state[formation].strength() });
    Ok(())
}

/// They go to the pool or, with none, to the weakest army that has room.
fn recruit(clerk: &mut Clerk, side: SideId, strength: Strength) -> Result<()> {
    if let Some(pool) = clerk.state.pool(side) {
        return clerk
            .apply(&mut Effect::Pool { side, strength: (pool + strength).min(ReplacementState::MOST_IN_POOL) });
    }
    let is_worn = |one: &Formation| one.kind == FormationKind::Army && one.strength() < one.full_strength();
    let Some(&formation) = by_strength(clerk.state, side, is_worn).first() else { return Ok(()) };
    let before = clerk.state[formation].strength();
    clerk.apply(&mut Effect::Reinforce { formation, strength })?;
    clerk.note(Event::Replaced {
        formation: clerk.named(formation),
        strength: clerk.state[formation].strength() - before,
    });
    Ok(())
}

/// The weakest gains a unit like its first.
fn strengthen_garrison(clerk: &mut Clerk, side: SideId) -> Result<()> {
    let Some(&id) = by_strength(clerk.state, side, Formation::is_garrison).first() else { return Ok(()) };
    let garrison = &clerk.state[id];
    let Some((_, pattern)) = garrison.troops().next() else { return Ok(()) };
    let stem = pattern.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    let unit =
        Unit { name: format!("{stem} {}", garrison.members.len() + 1), strength: pattern.full, ..pattern.clone() };
    clerk.join(id, unit)
}
