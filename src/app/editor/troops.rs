//! The units of a design: added from a line or an army, and made to suit other rules.

use toml::{Table, Value};

use crate::engine::army::{Army, Unit, UnitEntry, parse_parts};
use crate::engine::fault::Result;
use crate::engine::rules::RuleSet;
use crate::storage::files::{Tree, unit_list};

/// A scenario's keys for a unit, which are none of the rules' business.
const POSTING: [&str; 3] = ["at", "arrives", "formation"];

fn entries(units: &[Unit], rules: &RuleSet) -> Vec<Value> {
    let written = format!("units = {}", unit_list(units, rules)).parse::<Table>().unwrap_or_default();
    Tree::from(written).list("units").to_vec()
}

/// Adds the units of a typed line. Each is numbered if another has its name.
pub fn add_units(tree: &mut Tree, list: &str, line: &str, rules: &RuleSet) -> Result<()> {
    let is_scenario = tree.has("attacker");
    for mut unit in parse_parts(line, rules)? {
        unit.name = super::values::unused(&unit.name, " ", &tree.column(list, "name"));
        for entry in entries(std::slice::from_ref(&unit), rules) {
            let key = tree.push(list, entry);
            if is_scenario && !unit.formation.is_empty() {
                tree.set(&format!("{key}.formation"), unit.formation.as_str());
            }
        }
    }
    Ok(())
}

pub fn add_army(tree: &mut Tree, list: &str, army: &Army, rules: &RuleSet) {
    let units: Vec<Unit> = army.under(rules).units().cloned().collect();
    entries(&units, rules).into_iter().for_each(|entry| _ = tree.push(list, entry));
}

/// Each unit that the new rules would refuse becomes their nearest type.
pub(super) fn convert(tree: &mut Tree, old: &RuleSet, new: &RuleSet) {
    let others = ["map.garrisons.capital", "map.garrisons.town", "track.recruits", "attacker.units", "defender.units"];
    let has_own_rules = |key: &String| {
        tree.has("map.contact.sea-rules") && tree.get(&format!("{key}.fleet")).and_then(Value::as_bool) == Some(true)
    };
    let lists: Vec<String> = tree
        .keys_of("formations")
        .filter(|key| !has_own_rules(key))
        .map(|key| format!("{key}.units"))
        .chain(others.map(str::to_owned))
        .collect();
    for key in lists.iter().flat_map(|list| tree.keys_of(list).rev()).collect::<Vec<_>>() {
        let Some(written) = tree.get(&key).and_then(Value::as_table).cloned() else { continue };
        let mut bare = written.clone();
        bare.retain(|key, _| !POSTING.contains(&key) && key != "count");
        let Ok(entry) = bare.try_into::<UnitEntry>() else { continue };
        let Some(unit) =
            entry.enlist(old, 0).ok().and_then(|mut units| units.pop()).filter(|_| entry.enlist(new, 0).is_err())
        else {
            continue;
        };
        match entries(unit.under(new).as_slice(), new).pop() {
            Some(Value::Table(mut nearest)) => {
                nearest
                    .extend(written.into_iter().filter(|(key, _)| POSTING.contains(&key.as_str()) || key == "count"));
                tree.set(&key, nearest);
            }
            _ => _ = tree.remove(&key),
        }
    }
}
