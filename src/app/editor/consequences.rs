//! What else must change when the player changes one thing, so that nothing is left naming what has gone.

use toml::Value;

use super::offers::senses;
use super::{battlefield, posts};
use crate::engine::game::Role;
use crate::engine::rules::RuleSet;
use crate::engine::text::capitalised;
use crate::storage::files::Tree;

pub(super) fn follow(old: &Tree, tree: &mut Tree) {
    posts::name_places_by_id(old, tree);
    posts::follow_sides(old, tree);
    follow_rules(old, tree);
    let gone = |list: &str| {
        let now = tree.column(list, "id");
        old.column(list, "id").into_iter().filter(|id| !now.contains(id)).collect::<Vec<_>>()
    };
    let sides = gone("sides");
    let places = gone("map.places");
    let stages = [gone("chain.stages"), gone("chain.endings")].concat();
    sides.iter().for_each(|side| forget_side(tree, side));
    if !sides.is_empty() || !places.is_empty() {
        super::cartography::forget(old, tree);
    }
    if !tree.has("map.grid") {
        places.iter().for_each(|place| forget_place(tree, place));
    }
    for stage in tree.keys_of("chain.stages") {
        let Some(mut next) = tree.get(&format!("{stage}.next")).and_then(Value::as_table).cloned() else { continue };
        let results = ["attacker.0", "defender.0"].map(|key| tree.text(&format!("{stage}.{key}")).to_owned());
        let is_sound = |result: &str| result == "draw" || results.iter().any(|side| side == result);
        next.retain(|result, to| is_sound(result) && !stages.iter().any(|id| to.as_str() == Some(id)));
        tree.set(&format!("{stage}.next"), next);
    }
    if old.is_on("map.territory.provinces") && !tree.is_on("map.territory.provinces") {
        super::map_lines::link_by_roads(tree);
    }
    rename_formations(old, tree);
    rename_nations(old, tree);
    if old.has("map.fog.sees") && !tree.has("map.fog.sees") {
        tree.remove("map.fog");
    }
    if tree.has("recovery") && tree.text("recovery") != "thirds" && old.text("recovery") == "thirds" {
        ["losses.pool", "losses.pool-gains-a-month"].iter().for_each(|key| _ = tree.remove(key));
    }
    keep_the_newest(
        old,
        tree,
        &["calendar.days-a-turn", "calendar.months-a-turn", "calendar.years-a-turn", "calendar.turns-a-day"],
    );
    if tree.text("board") != old.text("board") && tree.has("attacker") {
        battlefield::refit(old, tree);
    }
    declare_situations(tree);
    if tree.has("types") {
        super::house_rules::follow(old, tree);
    }
}

/// Of keys that cannot stand together, one that has just been set puts out the rest.
fn keep_the_newest(old: &Tree, tree: &mut Tree, keys: &[&str]) {
    let is_set = |tree: &Tree, key: &str| tree.get(key).is_some_and(|value| value.as_bool() != Some(false));
    if let Some(newest) = keys.iter().find(|key| is_set(tree, key) && !is_set(old, key)) {
        keys.iter().filter(|key| *key != newest).for_each(|key| _ = tree.remove(key));
    }
}

fn follow_rules(old: &Tree, tree: &mut Tree) {
    keep_the_newest(old, tree, &["muster.units", "muster.random"]);
    for season in
        tree.keys_of("seasons").filter(|_| old.list("seasons").len() == tree.list("seasons").len()).collect::<Vec<_>>()
    {
        keep_the_newest(old, tree, &[&format!("{season}.months"), &format!("{season}.turns")]);
    }
    for sentence in tree.keys_of("when") {
        let at = format!("{sentence}.at");
        if old.text(&at) == "asked" && tree.text(&at) != "asked" {
            tree.remove(&format!("{sentence}.cost"));
        }
    }
}

fn remove_where(tree: &mut Tree, list: &str, key: &str, id: &str) {
    let keys = tree.keys_of(list).map(|item| format!("{item}.{key}")).filter(|key| tree.text(key) == id);
    keys.collect::<Vec<_>>().iter().for_each(|key| _ = tree.remove(key));
}

fn forget_side(tree: &mut Tree, side: &str) {
    tree.retain("formations", |formation| formation.get("side").and_then(Value::as_str) != Some(side));
    for (list, key) in [("map.places", "side"), ("map.scenery.labels", "side"), ("chain.endings", "winner")] {
        remove_where(tree, list, key, side);
    }
    tree.remove(&format!("map.grid.countries.{side}"));
}

fn forget_place(tree: &mut Tree, place: &str) {
    for links in ["map.links", "map.sea-links"] {
        tree.retain(links, |link| !link.as_array().is_some_and(|ends| ends.contains(&place.into())));
    }
    remove_where(tree, "formations", "place", place);
}

/// A side's name on the map follows it, unless the player has written something else there.
fn rename_nations(old: &Tree, tree: &mut Tree) {
    for label in tree.keys_of("map.scenery.labels") {
        let side = tree.text(&format!("{label}.side"));
        let name_in = |tree: &Tree| Some(tree.text(&format!("{}.name", tree.find("sides", "id", side)?)).to_owned());
        let Some((before, after)) = name_in(old).zip(name_in(tree)).filter(|(one, two)| one != two) else { continue };
        let words = format!("{label}.text");
        if tree.text(&words) == before.to_uppercase() {
            tree.set(&words, after.to_uppercase());
        } else if tree.text(&words) == before {
            tree.set(&words, after);
        }
    }
}

/// A chain names its formations.
fn rename_formations(old: &Tree, tree: &mut Tree) {
    let old_names = old.column("formations", "name");
    let new_names = tree.column("formations", "name");
    let sides = tree.column("formations", "side");
    if old_names.len() != new_names.len() {
        return;
    }
    for ((before, after), side) in old_names.iter().zip(&new_names).zip(&sides).filter(|((one, two), _)| one != two) {
        for force in
            tree.keys_of("chain.stages").flat_map(|stage| Role::BOTH.map(|role| format!("{stage}.{}", role.id())))
        {
            let names = tree.texts(&force);
            if let Some(index) = names.iter().skip(1).position(|name| name == before).filter(|_| names[0] == *side) {
                tree.set(&format!("{force}.{}", index + 1), after.as_str());
            }
        }
    }
}

/// A modifier may name something that the board sees, and the rules must then list it as a situation.
fn declare_situations(tree: &mut Tree) {
    let lists = ["fire.modifiers", "melee.modifiers", "morale.modifiers", "fire.results", "melee.results"];
    let modifiers = lists.into_iter().flat_map(|list| tree.keys_of(list));
    let used: Vec<String> = modifiers
        .flat_map(|key| {
            ["own", "own-not", "enemy", "enemy-not", "loser", "winner"]
                .map(|list| tree.texts(&format!("{key}.{list}")))
                .concat()
        })
        .collect();
    for word in used.iter().filter(|word| senses().any(|sense| sense == *word)) {
        if super::offers::words(tree).iter().all(|(id, _)| id != word) {
            let name = capitalised(&word.replace('-', " "));
            tree.push("situations", super::values::table([("id", word.as_str().into()), ("name", name.into())]));
        }
    }
}

/// A scenario's board and the terms that need one go if its new rules have no grid.
pub(super) fn fit_to_rules(tree: &mut Tree, rules: &RuleSet) {
    for side in Role::BOTH.map(Role::id).into_iter().filter(|_| tree.has("attacker")).collect::<Vec<_>>() {
        let unused = [
            ("base", rules.supply.is_none()),
            ("dummies", rules.blanks().is_none()),
            ("objective", !rules.has_grid()),
            ("deploys-in", !rules.has_grid()),
            ("withdraws-if-lost", !rules.has_grid()),
        ];
        unused.iter().filter(|key| key.1).for_each(|(key, _)| _ = tree.remove(&format!("{side}.{key}")));
        tree.keys_of(&format!("{side}.units"))
            .filter(|_| !rules.has_grid())
            .for_each(|unit| _ = tree.remove(&format!("{unit}.at")));
    }
    let is_open_table =
        tree.text("board").parse::<crate::engine::board::BoardId>().is_ok_and(|board| board.table.is_some());
    if !rules.has_grid() && tree.has("attacker") && (rules.has_sectors() || !is_open_table) {
        ["board", "ground"].iter().for_each(|key| _ = tree.remove(key));
    } else if rules.has_grid() && tree.has("attacker") && !tree.has("board") {
        tree.remove("ground");
        tree.set("board", rules.board().to_string());
    }
}
