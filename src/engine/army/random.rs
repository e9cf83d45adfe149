//! An army drawn from a rule set's random table.

use super::{Unit, number_namesakes, parse_parts};
use crate::engine::dice::Roller;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{RandomArmy, RuleSet};

/// The units that a player has figures for, typed as a line. `None` if the line is empty, which sets no limit.
pub fn owned_units(line: &str, rules: &RuleSet) -> Result<Option<Vec<Unit>>> {
    let owned = parse_parts(line, rules)?;
    if !owned.is_empty() && owned.iter().all(Unit::is_general) {
        refuse!("Generals alone make no army. Add the troops that you own, such as \"4 {}\".", rules.types[0].id);
    }
    Ok(Some(owned).filter(|owned| !owned.is_empty()))
}

/// Units are drawn with none put back. One that the points cannot pay for, or that has no figures of its type left among
/// those `owned`, is passed over. If the table then runs out, the figures that are left make up the number.
/// Generals never take every place.
pub fn random_units(
    rules: &RuleSet,
    table: &RandomArmy,
    owned: Option<Vec<Unit>>,
    roller: &mut Roller,
) -> Result<Vec<Unit>> {
    drawn_units(rules, table, owned, |left| roller.below(left))
}

/// As [`random_units`]. `pick` is told how many are left, and gives the place of the one that is drawn.
pub fn drawn_units(
    rules: &RuleSet,
    table: &RandomArmy,
    mut owned: Option<Vec<Unit>>,
    mut pick: impl FnMut(usize) -> usize,
) -> Result<Vec<Unit>> {
    let mut units = parse_parts(&table.always, rules)?;
    let mut pool = parse_parts(&table.from, rules)?;
    if pool.iter().all(Unit::is_general) {
        refuse!("The random army table has no troops to draw. Give it some, such as \"4 {}\".", rules.types[0].id);
    }
    units.retain(|unit| take_figures(&mut owned, unit));
    let (mut left, mut drawn): (Vec<usize>, Vec<usize>) = ((0..pool.len()).collect(), Vec::new());
    let mut is_made_up = false;
    while drawn.len() < table.draw {
        if left.is_empty() && !std::mem::replace(&mut is_made_up, true) {
            let first = pool.len();
            pool.extend(owned.iter().flatten().filter(|unit| !unit.is_general()).cloned());
            left.extend(first..pool.len());
        }
        if left.is_empty() {
            break;
        }
        let index = left.remove(pick(left.len()));
        let with_it = || units.iter().chain(drawn.iter().chain([&index]).map(|&index| &pool[index]));
        let cost: crate::engine::rules::Points = with_it().filter_map(|unit| unit.points(rules)).sum();
        let lacks_troops = drawn.len() + 1 == table.draw && with_it().all(Unit::is_general);
        if !lacks_troops && rules.army.points.is_none_or(|most| cost <= most) && take_figures(&mut owned, &pool[index])
        {
            drawn.push(index);
        }
    }
    drawn.sort_unstable();
    units.extend(drawn.into_iter().map(|index| pool[index].clone()));
    number_namesakes(units.iter_mut());
    Ok(units)
}

fn take_figures(owned: &mut Option<Vec<Unit>>, unit: &Unit) -> bool {
    owned.as_mut().is_none_or(|owned| {
        owned.iter().position(|figures| figures.kind == unit.kind).map(|index| owned.remove(index)).is_some()
    })
}
