//! The figures that a player needs beside a unit's name, which depend on the rules.

use crate::engine::army::Unit;
use crate::engine::rules::{RuleSet, Stat};

pub const HEADS: [&str; 14] = [
    "Move", "Range", "Dice", "Hit on", "Att.", "Def.", "Melee", "Shoot", "Inches", "Save", "Bases", "Cmd", "Combat",
    "Pts",
];

/// One for each of [`HEADS`], where the unit has it.
pub(super) fn figures(unit: &Unit, rules: &RuleSet) -> [Option<String>; HEADS.len()] {
    let points = unit.points(rules).map(|points| points.to_string());
    let Some(id) = rules.find_type(&unit.kind).filter(|_| !rules.is_stand_in) else {
        return HEADS.map(|head| points.clone().filter(|_| head == "Pts"));
    };
    let kind = rules.unit_type(id);
    let some = |figure: u8| (figure > 0).then(|| figure.to_string());
    let stat = |stat| unit.stats.get(&stat).or(kind.stats.get(&stat)).copied().and_then(some);
    let distance = |figure: u8| (figure > 0).then(|| rules.distance(figure));
    let range = match rules.distances {
        _ if kind.off_board => Some("any".to_owned()),
        Some(_) => {
            let weapons = unit.traits.iter().filter_map(|id| rules.find_trait(id)?.range).max();
            distance(weapons.unwrap_or(kind.measured.range))
        }
        None => unit.range(rules).and_then(some),
    };
    // Worth a column only where it differs from one type to the next.
    let by_type =
        rules.melee.to_hit().filter(|method| !method.needs.is_empty() && !method.or_under && !unit.is_general());
    let need = by_type.map(|method| format!("{}+", method.need_of(rules.type_words(id) | unit.grades(rules))));
    [
        distance(kind.measured.pace).filter(|_| rules.has_distances()),
        range.filter(|_| rules.has_distances()),
        some(kind.fire_dice).filter(|_| rules.types.iter().any(|kind| kind.fire_dice > 1)),
        need,
        some(kind.attack),
        some(kind.defence),
        stat(Stat::Melee),
        stat(Stat::Shoot),
        stat(Stat::Shoot).and(stat(Stat::Inches)),
        stat(Stat::Save).map(|save| save + "+"),
        stat(Stat::Bases),
        stat(Stat::Command),
        stat(Stat::Combat),
        points,
    ]
}

/// Under the player's own rules, a type that the app does not know is kept as a note.
pub(super) fn is_type(heading: &str, rules: &RuleSet) -> bool {
    rules.takes_any_type && heading == "Type"
}

pub(super) fn type_name(unit: &Unit, rules: &RuleSet) -> String {
    unit.notes
        .iter()
        .find(|(heading, _)| is_type(heading, rules))
        .map_or_else(|| unit.type_name(), |(_, own)| own.clone())
}

/// Rules that stand in for a player's own have no usual quality worth printing.
pub(super) fn grades(unit: &Unit, rules: &RuleSet) -> String {
    if rules.takes_any_type { unit.distinctions() } else { unit.grade_names() }
}
