//! Where a design's formations start, and how it names its places.

use crate::engine::text::slug;
use crate::storage::files::Tree;

/// A side's capital if it is free, or else another place of its own that is. Towns come first.
pub(super) fn free_post(tree: &Tree, side: &str) -> Option<String> {
    let taken = tree.column("formations", "place");
    let text = |place: &String, key: &str| tree.text(&format!("{place}.{key}")).to_owned();
    let own =
        tree.keys_of("map.places").filter(|place| text(place, "side") == side && !taken.contains(&text(place, "id")));
    own.min_by_key(|place| ["capital", "town", ""].iter().position(|rank| text(place, "rank") == *rank))
        .map(|place| text(&place, "id"))
}

/// A formation that is given to another side goes to that side's own ground.
pub(super) fn follow_sides(old: &Tree, tree: &mut Tree) {
    let sides = |tree: &Tree| tree.column("formations", "side");
    let (before, after) = (sides(old), sides(tree));
    for (index, side) in
        after.iter().enumerate().filter(|(index, side)| before.len() == after.len() && before[*index] != **side)
    {
        let key = format!("formations.{index}.place");
        let owner = tree.find("map.places", "id", tree.text(&key)).map(|place| tree.text(&format!("{place}.side")));
        if owner.is_some_and(|owner| !owner.is_empty() && owner != side) {
            match free_post(tree, side) {
                Some(post) => tree.set(&key, post),
                None => _ = tree.remove(&key),
            }
        }
    }
}

/// A file may name a place by its name, and the designer follows only ids. `known` has the places.
pub(super) fn name_places_by_id(known: &Tree, tree: &mut Tree) {
    let ids = known.column("map.places", "id");
    let by_id: std::collections::BTreeSet<&String> = ids.iter().collect();
    let names = known.column("map.places", "name");
    let links = ["map.links", "map.sea-links"].into_iter().flat_map(|list| tree.keys_of(list));
    let ends = links.flat_map(|link| [format!("{link}.0"), format!("{link}.1")]);
    let keys: Vec<String> =
        ends.chain(tree.keys_of("formations").map(|formation| format!("{formation}.place"))).collect();
    for key in keys {
        let written = tree.text(&key).to_owned();
        if written.is_empty() || by_id.contains(&written) {
            continue;
        }
        if let Some((id, _)) =
            ids.iter().zip(&names).find(|(id, name)| [id, name].iter().any(|own| slug(own) == slug(&written)))
        {
            tree.set(&key, id.as_str());
        }
    }
}
