//! A map, a chain or a track as something to point at, and what the pointing does to it.

use toml::{Table, Value};

use super::generate::{table, written};
use super::{Names, form};
use crate::army::Colour;
use crate::board::{Point, Rect, Terrain, point};
use crate::campaign::{LETTERS, Tiling};
use crate::dice::{Purpose, Roller, Seed};
use crate::draw::plan::{Edge, Look, Node, Plan};
use crate::files::Tree;
use crate::text::slug;

const ROWS: &str = "map.grid.rows";

/// What the player does to a plan.
pub enum Act<'a> {
    Move(&'a Node, Point),
    /// Makes a link, or takes away the one that is there.
    Join {
        from: &'a Node,
        to: &'a Node,
        by_sea: bool,
    },
    /// A place, or a battle of a chain.
    Add(Point),
    AddEnding(Point),
    /// Names a cell of a grid, or puts a battle on a square of a track.
    Mark(&'a Node),
    /// With one of a grid's letters.
    Paint(&'a Node, char),
}

pub(super) fn row_text(letters: &[char]) -> String {
    letters.iter().map(char::to_string).collect::<Vec<_>>().join(" ")
}

fn letters(row: &str) -> Vec<char> {
    row.chars().filter(|letter| !letter.is_whitespace()).take(26).collect()
}

fn position(tree: &Tree, key: &str) -> Point {
    let [x, y] = [0, 1].map(|axis| {
        tree.number(&format!("{key}.at.{axis}")).filter(|number| number.abs() <= 1000.0).unwrap_or(0.0) as f32
    });
    point(x, y)
}

fn colour(tree: &Tree, side: &str) -> Option<Colour> {
    Colour::try_from(tree.text(&format!("{}.colour", tree.find("sides", "id", side)?)).to_owned()).ok()
}

/// The chart's own, or else enough for what is there and a little more.
pub(super) fn extent(tree: &Tree) -> Rect {
    let edges = [0, 1, 2, 3].map(|edge| tree.number(&format!("map.scenery.extent.{edge}")).map(|edge| edge as f32));
    let spots: Vec<Point> = ["map.places", "chain.stages", "chain.endings"]
        .into_iter()
        .flat_map(|list| tree.keys_of(list))
        .map(|key| position(tree, &key))
        .collect();
    match edges {
        [Some(left), Some(top), Some(right), Some(bottom)] if right - left >= 1.0 && bottom - top >= 1.0 => {
            Rect::new(left, top, right - left, bottom - top)
        }
        _ if spots.is_empty() => Rect::new(-1.0, -1.0, 6.0, 4.0),
        _ => Rect::holding(spots).grown(1.0),
    }
}

pub fn plan_of(tree: &Tree) -> Plan {
    let mut plan = match () {
        _ if tree.has("map.grid") => grid(tree),
        _ if tree.has("chain") => chain(tree),
        _ if tree.has("track") => track(tree),
        _ => Plan {
            nodes: tree.keys_of("map.places").map(|key| place(tree, key, "place")).collect(),
            extent: extent(tree),
            ..Plan::default()
        },
    };
    let find = |plan: &Plan, id: &str| plan.nodes.iter().position(|node| node.id.eq_ignore_ascii_case(id));
    for (list, is_dashed) in [("map.links", false), ("map.sea-links", true)] {
        for link in tree.keys_of(list) {
            if let [Some(one), Some(two)] = [0, 1].map(|end| find(&plan, tree.text(&format!("{link}.{end}")))) {
                plan.edges.push(Edge { ends: [one, two], colour: None, is_arrow: false, is_dashed });
            }
        }
    }
    for formation in tree.keys_of("formations") {
        let text = |key: &str| tree.text(&format!("{formation}.{key}"));
        if let Some(node) = find(&plan, text("place")).filter(|_| !tree.is_on(&format!("{formation}.fleet"))) {
            plan.nodes[node].force = colour(tree, text("side")).map(|colour| (text("name").to_owned(), colour));
        }
    }
    plan
}

fn place(tree: &Tree, key: String, fields: &'static str) -> Node {
    let text = |name: &str| tree.text(&format!("{key}.{name}"));
    Node {
        id: text("id").to_owned(),
        name: text("name").to_owned(),
        at: position(tree, &key),
        look: match text("rank") {
            "capital" => Look::Capital,
            "town" => Look::Town,
            _ => Look::Plain,
        },
        terrain: Terrain::ALL.into_iter().find(|terrain| terrain.id() == text("terrain")).unwrap_or_default(),
        colour: colour(tree, text("side")),
        force: None,
        entry: Some((key, fields)),
    }
}

fn grid(tree: &Tree) -> Plan {
    let (tiling, rows) = (Tiling::of(tree.is_on("map.grid.hexes")), tree.texts(ROWS));
    let countries: Vec<_> = tree
        .column("sides", "id")
        .iter()
        .map(|side| (tree.texts(&format!("map.grid.countries.{side}")), colour(tree, side)))
        .collect();
    let mut nodes = Vec::new();
    for (row, text) in rows.iter().take(99).enumerate() {
        for ((column, letter), name) in letters(text).into_iter().enumerate().zip('A'..='Z') {
            let (id, known) = (format!("{name}{}", row + 1), LETTERS.iter().find(|known| known.0 == letter));
            let own = tree.find("map.places", "id", &id).map_or(Node::default(), |key| place(tree, key, "cell"));
            let country = countries
                .iter()
                .find(|(span, _)| matches!(&span[..], [first, last] if (first..=last).contains(&&name.to_string())));
            let look = match known {
                Some((_, None, _)) => Look::Water,
                Some((.., false)) => Look::Peaks,
                _ => own.look,
            };
            let (terrain, colour) = (
                known.and_then(|known| known.1).unwrap_or_default(),
                own.colour.or(country.and_then(|country| country.1)),
            );
            nodes.push(Node { id, at: tiling.middle(column, row), look, terrain, colour, ..own });
        }
    }
    let size = tiling.size(rows.first().map_or(1, |row| letters(row).len().max(1)), rows.len().clamp(1, 99));
    Plan { nodes, extent: Rect::new(0.0, 0.0, size.x, size.y), tiling: Some(tiling), ..Plan::default() }
}

fn chain(tree: &Tree) -> Plan {
    let stage = |key: String| Node {
        name: tree.text(&format!("{key}.battle.name")).to_owned(),
        look: Look::Battle,
        ..place(tree, key, "stage")
    };
    let ending = |key: String| Node {
        colour: colour(tree, tree.text(&format!("{key}.winner"))),
        look: Look::Ending,
        ..place(tree, key, "ending")
    };
    let nodes: Vec<Node> =
        tree.keys_of("chain.stages").map(stage).chain(tree.keys_of("chain.endings").map(ending)).collect();
    let mut edges = Vec::new();
    for (from, key) in tree.keys_of("chain.stages").enumerate() {
        for (result, next) in tree.get(&format!("{key}.next")).and_then(Value::as_table).into_iter().flatten() {
            let to = nodes.iter().position(|node| next.as_str() == Some(&node.id));
            edges.extend(to.map(|to| Edge {
                ends: [from, to],
                colour: colour(tree, result),
                is_arrow: true,
                is_dashed: false,
            }));
        }
    }
    Plan { nodes, edges, extent: extent(tree), ..Plan::default() }
}

/// The key of the leap or the battle on a square.
fn on_square(tree: &Tree, list: &str, key: &str, square: f64) -> Option<String> {
    tree.keys_of(list).find(|item| tree.number(&format!("{item}.{key}")) == Some(square))
}

fn track(tree: &Tree) -> Plan {
    let squares = (tree.number("track.squares").unwrap_or(4.0) as usize).clamp(4, 400);
    let columns = ((squares as f32 * 2.25).sqrt().ceil() as usize).max(6);
    let node = |index: usize| {
        let (row, along, square) = (index / columns, index % columns, index as f64 + 1.0);
        let last = (index + 1 == squares).then(|| ("track.last-battle".to_owned(), "battle"));
        let battle = last.or(on_square(tree, "track.battles", "square", square).map(|key| (key, "square")));
        let at = Tiling::Squares.middle(
            if row.is_multiple_of(2) { along } else { columns - 1 - along },
            squares.div_ceil(columns) - 1 - row,
        );
        let look = if battle.is_some() { Look::Battle } else { Look::Plain };
        let entry = battle.or(on_square(tree, "track.leaps", "from", square).map(|key| (key, "leap")));
        Node { id: square.to_string(), name: square.to_string(), at, look, entry, ..Node::default() }
    };
    let leap = |key: String| {
        let [from, to] = ["from", "to"]
            .map(|end| (tree.number(&format!("{key}.{end}")).unwrap_or(1.0) as usize).clamp(1, squares) - 1);
        Edge {
            ends: [from, to],
            colour: (to < from).then_some(crate::draw::Palette::LIGHT.wood),
            is_arrow: true,
            is_dashed: false,
        }
    };
    let extent = Rect::new(0.0, 0.0, columns as f32, squares.div_ceil(columns) as f32);
    Plan {
        nodes: (0..squares).map(node).collect(),
        edges: tree.keys_of("track.leaps").map(leap).collect(),
        extent,
        tiling: Some(Tiling::Squares),
        picture: None,
    }
}

impl Act<'_> {
    /// Returns the id of anything new.
    pub fn apply(self, tree: &mut Tree, names: &Names) -> Option<String> {
        let mut taken = [tree.column("map.places", "name"), tree.column("map.places", "id")].concat();
        let name = names.place(&mut taken, &mut Roller::new(Seed::fresh(), Purpose::Terrain, 0));
        let ids = ["map.places", "chain.stages", "chain.endings"].map(|list| tree.column(list, "id")).concat();
        let (id, battle) = (
            form::unused(&slug(&name), "-", &ids),
            table([("name", format!("Battle of {name}").into()), ("place", name.as_str().into())]),
        );
        // Battlefields are drawn large, and need to stand in rank and file.
        let step = if tree.has("map.scenery.extent") { 0.05 } else { 0.5 };
        let least = if tree.has("chain") { 0.0 } else { f32::MIN };
        let snapped = |at: Point| {
            written(point(((at.x / step).round() * step).max(least), ((at.y / step).round() * step).max(least)))
        };
        match self {
            Act::Move(node, to) => tree.set(&format!("{}.at", node.entry.as_ref()?.0), snapped(to)),
            Act::Join { from, to, by_sea } => join(tree, from, to, by_sea)?,
            Act::Paint(node, letter) => paint(tree, node, letter)?,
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
                let (attacker, defender) = (force("attacker"), force("defender"));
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
                return Some(id);
            }
        }
        None
    }
}

fn join(tree: &mut Tree, from: &Node, to: &Node, by_sea: bool) -> Option<()> {
    if tree.has("track") {
        let [start, end] = [from, to].map(|node| node.id.parse::<i64>().unwrap_or(1));
        let story = if end > start { "{side} made good time." } else { "{side} was held up." };
        on_square(tree, "track.leaps", "from", start as f64).inspect(|old| _ = tree.remove(old));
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
        let ends = [Value::from(from.id.as_str()), to.id.as_str().into()];
        let is_it = |link: &Value| link.as_array().is_some_and(|own| ends.iter().all(|end| own.contains(end)));
        let list = if by_sea { "map.sea-links" } else { "map.links" };
        let was_there = tree.list(list).iter().any(is_it);
        ["map.links", "map.sea-links"].into_iter().for_each(|list| tree.retain(list, |link| !is_it(link)));
        if !was_there {
            tree.push(list, ends.to_vec());
        }
    }
    Some(())
}

/// A cell that cannot be entered loses its name.
fn paint(tree: &mut Tree, node: &Node, letter: char) -> Option<()> {
    let (column, row) = (usize::from(node.id.bytes().next()? - b'A'), node.id[1..].parse::<usize>().ok()? - 1);
    let key = format!("{ROWS}.{row}");
    let mut letters = letters(tree.text(&key));
    if std::mem::replace(letters.get_mut(column)?, letter) != letter {
        tree.set(&key, row_text(&letters));
    }
    if LETTERS.iter().any(|known| known.0 == letter && !known.2) {
        tree.remove(&node.entry.as_ref()?.0);
    }
    Some(())
}
