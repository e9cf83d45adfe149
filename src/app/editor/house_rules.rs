//! What follows from a change to a rule set, so that the rules stay whole while they are being entered.

use super::offers::words;
use super::values::table;
use crate::storage::files::Tree;

const THROWS: [&str; 2] = ["fire", "melee"];

pub(super) fn follow(old: &Tree, tree: &mut Tree) {
    remeasure(old, tree);
    give_new_types_a_move(old, tree);
    forget_words(old, tree);
    for throw in THROWS {
        settle_modifiers(old, tree, throw);
    }
    let scores_hits =
        THROWS.iter().any(|throw| ["to-hit", "die-is-hits"].contains(&tree.text(&format!("{throw}.method"))));
    if scores_hits && !tree.has("hits") {
        tree.set("hits", table([("method", "lose".into())]));
    }
}

/// Distances keep their length when they come to be measured with a ruler, or stop being so.
fn remeasure(old: &Tree, tree: &mut Tree) {
    let factor = match (old.number("distances.square"), tree.number("distances.square")) {
        (None, Some(square)) => square,
        (Some(square), None) => square.max(1.0).recip(),
        _ => return,
    };
    let owners = ["types", "qualities", "traits"].map(|list| tree.keys_of(list)).into_iter().flatten();
    for key in owners.flat_map(|owner| ["move", "move-and-fire", "range"].map(|name| format!("{owner}.{name}"))) {
        if let Some(distance) = tree.number(&key).filter(|&distance| distance > 0.0) {
            tree.set_number(&key, (distance * factor + 1e-9).floor().max(1.0));
        }
    }
}

/// One area, where the rules have any distances.
fn give_new_types_a_move(old: &Tree, tree: &mut Tree) {
    let one_area = tree.number("distances.square").or(tree.has("grid").then_some(1.0));
    let added = tree.keys_of("types").skip(old.list("types").len());
    for (kind, distance) in added.zip(one_area) {
        if !tree.has(&format!("{kind}.move")) {
            tree.set_number(&format!("{kind}.move"), distance);
        }
    }
}

/// Nothing is left that names a type, quality, trait or situation that has gone. A class is typed a letter at a time, so
/// one that has gone may be on its way back.
fn forget_words(old: &Tree, tree: &mut Tree) {
    let left = words(tree);
    let declared = ["situations", "types", "qualities", "traits"].map(|list| old.column(list, "id")).concat();
    for gone in declared.into_iter().filter(|id| left.iter().all(|(other, _)| other != id)) {
        let names_it = |row: &toml::Value, key: &&str| {
            row.get(key).and_then(toml::Value::as_array).is_some_and(|list| list.contains(&gone.as_str().into()))
        };
        for throw in THROWS.into_iter().chain(["morale"]) {
            for list in ["modifiers", "results"].map(|list| format!("{throw}.{list}")) {
                tree.retain(&list, |row| !["own", "enemy", "loser", "winner"].iter().any(|key| names_it(row, key)));
                for key in
                    tree.keys_of(&list).flat_map(|row| ["own-not", "enemy-not"].map(|key| format!("{row}.{key}")))
                {
                    tree.retain(&key, |word| word.as_str() != Some(&gone));
                }
            }
        }
        tree.keys_of("types").for_each(|kind| _ = tree.remove(&format!("{kind}.factors.{gone}")));
    }
}

/// A modifier that is made to halve or double adds nothing unless it is told to, and an opposed throw has no hits to halve.
fn settle_modifiers(old: &Tree, tree: &mut Tree, throw: &str) {
    let list = format!("{throw}.modifiers");
    if tree.text(&format!("{throw}.method")) == "opposed" {
        tree.keys_of(&list).for_each(|modifier| _ = tree.remove(&format!("{modifier}.hits")));
    }
    if old.list(&list).len() != tree.list(&list).len() {
        return;
    }
    for modifier in tree.keys_of(&list) {
        let scale = format!("{modifier}.hits");
        if tree.has(&scale) && !old.has(&scale) {
            tree.remove(&format!("{modifier}.add"));
        }
    }
}
