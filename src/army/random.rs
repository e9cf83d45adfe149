//! An army drawn from a rule set's random table.

use super::Unit;
use super::line::{number_namesakes, parse_parts};
use crate::dice::Roller;
use crate::fault::{Result, refuse};
use crate::rules::{RandomArmy, RuleSet};

/// Units are drawn with none put back. One that the points cannot pay for is passed over.
pub fn random_units(rules: &RuleSet, table: &RandomArmy, roller: &mut Roller) -> Result<Vec<Unit>> {
    let (mut units, pool) = (parse_parts(&table.always, rules)?, parse_parts(&table.from, rules)?);
    if pool.iter().all(Unit::is_general) {
        refuse!("The random army table has no troops to draw. Give it some, such as \"4 {}\".", rules.types[0].id);
    }
    let (mut left, mut drawn): (Vec<usize>, Vec<usize>) = ((0..pool.len()).collect(), Vec::new());
    while drawn.len() < table.draw && !left.is_empty() {
        drawn.push(left.remove(roller.below(left.len())));
        let cost =
            units.iter().chain(drawn.iter().map(|&index| &pool[index])).filter_map(|unit| unit.points(rules)).sum();
        if rules.army.points.is_some_and(|most| most < cost) {
            drawn.pop();
        }
    }
    drawn.sort_unstable();
    units.extend(drawn.into_iter().map(|index| pool[index].clone()));
    number_namesakes(&mut units);
    Ok(units)
}
