//! What pointing at a plan does to its design.

use toml::{Table, Value};

use super::Names;
use super::plan::on_square;
use super::values::{battle_at, coordinates, table, unused};
use super::{MapTool, map_lines};
use crate::engine::board::{Point, point};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::text::slug;
use crate::present::draw::plan::{Look, PlanNode};
use crate::storage::files::Tree;

/// The radius of the land that a new place is given.
const NEW_PROVINCE: f32 = 0.8;

/// What the player does to a plan.
pub enum Act<'a> {
    Move(&'a PlanNode, Point),
    /// Moves it a little, in a direction.
    Nudge(&'a PlanNode, Point),
    /// Makes a link, or takes away the one that is there.
    Join {
        from: &'a PlanNode,
        to: &'a PlanNode,
        by_sea: bool,
    },
    /// A place, or a battle of a chain.
    Add(Point),
    AddEnding(Point),
    /// Names a cell of a grid, or puts a battle on a square of a track.
    Mark(&'a PlanNode),
}

impl Act<'_> {
    /// Returns the id of anything new.
    pub fn apply(self, tree: &mut Tree, names: &Names) -> Option<String> {
        let mut taken = [tree.column("map.places", "name"), tree.column("map.places", "id")].concat();
        let name = names.place(&mut taken, &mut Roller::new(Seed::fresh(), Purpose::Terrain, 0));
        let ids = ["map.places", "chain.stages", "chain.endings"].map(|list| tree.column(list, "id")).concat();
        let id = unused(&slug(&name), "-", &ids);
        let battle = battle_at(&name);
        // Battlefields are drawn large, and need to stand in rank and file.
        let step = if tree.has("map.scenery.extent") { 0.05 } else { 0.5 };
        let least = if tree.has("chain") { 0.0 } else { f32::MIN };
        let snapped = |at: Point| {
            coordinates(point(((at.x / step).round() * step).max(least), ((at.y / step).round() * step).max(least)))
        };
        match self {
            Act::Move(node, to) => {
                let key = &node.entry.as_ref()?.0;
                tree.set(&format!("{key}.at"), snapped(to));
                map_lines::move_road_ends(tree, node.at, super::map_parts::position(tree, key));
            }
            Act::Nudge(node, way) => return Act::Move(node, node.at + way * step.max(0.25)).apply(tree, names),
            Act::Join { from, to, by_sea } => join(tree, from, to, by_sea)?,
            Act::Mark(node) if tree.has("track") => {
                _ = tree.push(
                    "track.battles",
                    table([("square", node.id.parse::<i64>().ok()?.into()), ("battle", battle.into())]),
                )
            }
            Act::Mark(node) => {
                _ = tree.push("map.places", table([("id", node.id.as_str().into()), ("name", name.into())]))
            }
            Act::AddEnding(at) => {
                let name = format!("The peace of {name}");
                tree.push(
                    "chain.endings",
                    table([
                        ("id", id.as_str().into()),
                        ("at", snapped(at)),
                        ("name", name.into()),
                        ("story", "The war was over.".into()),
                    ]),
                );
                return Some(id);
            }
            Act::Add(at) if tree.has("chain") => {
                let force = |role: &str| {
                    tree.get(&format!("chain.stages.0.{role}")).cloned().unwrap_or(Value::Array(Vec::new()))
                };
                let attacker = force("attacker");
                let defender = force("defender");
                let stage = [
                    ("id", id.as_str().into()),
                    ("at", snapped(at)),
                    ("attacker", attacker),
                    ("defender", defender),
                    ("next", Table::new().into()),
                    ("battle", battle.into()),
                ];
                tree.push("chain.stages", table(stage));
                return Some(id);
            }
            Act::Add(at) => {
                tree.push(
                    "map.places",
                    table([("id", id.as_str().into()), ("name", name.into()), ("at", snapped(at))]),
                );
                if tree.is_on("map.territory.provinces") {
                    MapTool::Province(id.clone()).apply(tree, &[at], NEW_PROVINCE);
                }
                return Some(id);
            }
        }
        None
    }
}

fn join(tree: &mut Tree, from: &PlanNode, to: &PlanNode, by_sea: bool) -> Option<()> {
    if tree.has("track") {
        let [start, end] = [from, to].map(|node| node.id.parse::<i64>().unwrap_or(1));
        let story = if end > start { "{side} made good time." } else { "{side} was held up." };
        if let Some(old) = on_square(tree, "track.leaps", "from", start as f64) {
            tree.remove(&old);
        }
        tree.push("track.leaps", table([("from", start.into()), ("to", end.into()), ("story", story.into())]));
    } else if tree.has("chain") {
        // The first arrow from a battle is the attacker's win, and the second the defender's.
        let (key, _) = from.entry.as_ref().filter(|_| from.look == Look::Battle)?;
        let results =
            ["attacker", "defender"].map(|role| format!("{key}.next.{}", tree.text(&format!("{key}.{role}.0"))));
        match results.iter().find(|result| !tree.has(result)) {
            Some(free) => tree.set(free, to.id.as_str()),
            None => _ = tree.remove(results.iter().find(|result| tree.text(result) == to.id)?),
        }
    } else {
        super::posts::name_places_by_id(&tree.clone(), tree);
        let ends = [Value::from(from.id.as_str()), to.id.as_str().into()];
        let is_it = |link: &Value| link.as_array().is_some_and(|own| ends.iter().all(|end| own.contains(end)));
        let list = if by_sea { "map.sea-links" } else { "map.links" };
        let was_there = tree.list(list).iter().any(is_it);
        ["map.links", "map.sea-links"].into_iter().for_each(|list| tree.retain(list, |link| !is_it(link)));
        match was_there {
            true => map_lines::remove_roads(tree, &[from.at, to.at]),
            false => _ = tree.push(list, ends.to_vec()),
        }
    }
    Some(())
}
