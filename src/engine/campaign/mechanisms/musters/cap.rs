//! Cuts a battle down to the figures that the player owns, with the sides in the same proportion as before.

use crate::engine::army::{Unit, parse_parts};
use crate::engine::campaign::mustered::Muster;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;

fn count_of(units: &[Unit], kind: &str) -> usize {
    units.iter().filter(|unit| unit.kind == kind).count()
}

/// How many of a force's troops have figures. A force with none of the right types makes do with any.
fn with_figures(force: &[Unit], owned: &[Unit]) -> usize {
    let troops = || force.iter().enumerate().filter(|(_, unit)| !unit.is_general());
    match troops().filter(|&(index, unit)| count_of(&force[..index], &unit.kind) < count_of(owned, &unit.kind)).count()
    {
        0 => troops().count().min(owned.len()),
        some => some,
    }
}

pub(super) fn cap(muster: &mut Muster, line: &str, rules: &RuleSet) {
    let mut owned = parse_parts(line, rules).unwrap_or_default();
    owned.retain(|unit| !unit.is_general());
    let troops = Pair::each(|role| muster.troops(role).len());
    let possible = Pair::each(|role| with_figures(&muster.engagement.forces[role].units, &owned));
    if possible.attacker == 0 || possible.defender == 0 {
        return;
    }
    // The side that is shorter of figures sets the scale for both.
    let is_attacker_shorter = possible.attacker * troops.defender <= possible.defender * troops.attacker;
    let shorter = if is_attacker_shorter { Role::Attacker } else { Role::Defender };
    for role in Role::BOTH {
        let fielded = (2 * troops[role] * possible[shorter] + troops[shorter]) / (2 * troops[shorter]);
        for _ in 0..(troops[role] - fielded.clamp(1, possible[role])).min(muster.spare_troops(role, rules)) {
            let force = &muster.engagement.forces[role].units;
            let plenty = |&index: &usize| {
                let unit = &force[index];
                let alike = count_of(force, &unit.kind);
                (alike > count_of(&owned, &unit.kind), alike, std::cmp::Reverse(unit.strength))
            };
            let Some(index) = muster.troops(role).into_iter().max_by_key(plenty) else { break };
            let origin = muster.stand_down(role, index);
            muster.unseen[role].extend(origin);
        }
    }
}
