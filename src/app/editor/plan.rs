//! A map, a chain or a track as something to point at.

use std::collections::BTreeMap;

use toml::Value;

use super::map_parts::{colour, country_of, position};
use crate::engine::board::{Lattice, Point, Rect, Terrain, Tiling};
use crate::engine::campaign::{Cover, SideId};
use crate::engine::text::slug;
use crate::present::draw::plan::{Look, Plan, PlanCountry, PlanEdge, PlanNode};
use crate::storage::files::Tree;

/// The chart's own, or else enough for what is there and a little more.
pub(super) fn extent(tree: &Tree) -> Rect {
    let edges = [0, 1, 2, 3].map(|edge| tree.number(&format!("map.scenery.extent.{edge}")).map(|edge| edge as f32));
    let edges = edges.map(|edge| edge.filter(|edge| edge.abs() <= 1000.0));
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
    let country = country_of(tree);
    let mut plan = match country.as_ref().and_then(|country| Some((country, country.grid.as_ref()?))) {
        Some((country, cover)) => grid(tree, country, cover),
        _ if tree.has("chain") => chain(tree),
        _ if tree.has("track") => track(tree),
        _ => Plan {
            nodes: tree.keys_of("map.places").map(|key| place(tree, key, "place")).collect(),
            extent: extent(tree),
            ..Plan::default()
        },
    };
    plan.country = country;
    let names = plan.nodes.iter().map(|node| slug(&node.name)).zip(0..).filter(|(name, _)| !name.is_empty());
    let ids: BTreeMap<String, usize> = names.chain(plan.nodes.iter().map(|node| slug(&node.id)).zip(0..)).collect();
    let find = |id: &str| ids.get(&slug(id)).copied();
    for (list, is_dashed) in [("map.links", false), ("map.sea-links", true)] {
        for link in tree.keys_of(list) {
            if let [Some(one), Some(two)] = [0, 1].map(|end| find(tree.text(&format!("{link}.{end}")))) {
                plan.edges.push(PlanEdge { ends: [one, two], colour: None, is_arrow: false, is_dashed });
            }
        }
    }
    for formation in tree.keys_of("formations") {
        let text = |key: &str| tree.text(&format!("{formation}.{key}"));
        if let Some(node) = find(text("place")).filter(|_| !tree.is_on(&format!("{formation}.fleet"))) {
            plan.nodes[node].force = colour(tree, text("side")).map(|colour| (text("name").to_owned(), colour));
        }
    }
    plan
}

fn place(tree: &Tree, key: String, fields: &'static str) -> PlanNode {
    let text = |name: &str| tree.text(&format!("{key}.{name}"));
    PlanNode {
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

fn grid(tree: &Tree, country: &PlanCountry, cover: &Lattice<Cover>) -> Plan {
    let named: BTreeMap<String, String> =
        tree.column("map.places", "id").into_iter().zip(tree.keys_of("map.places")).collect();
    let node = |(index, &cell): (usize, &Cover)| {
        let id = cover.name(index);
        let own = named.get(&id).map_or(PlanNode::default(), |key| place(tree, key.clone(), "cell"));
        let side: Option<SideId> = country.nations.as_ref().and_then(|nations| nations.cells[index]);
        let look = if cell.terrain().is_some() { own.look } else { Look::Barred(cell) };
        let colour = own.colour.or(side.map(|side| country.sides[side.index()].1));
        PlanNode { id, at: cover.middle(index), look, terrain: cell.terrain().unwrap_or_default(), colour, ..own }
    };
    Plan {
        nodes: cover.cells.iter().enumerate().map(node).collect(),
        extent: country.scenery.sheet(Some(cover.area)),
        tiling: Some(cover.tiling),
        ..Plan::default()
    }
}

fn chain(tree: &Tree) -> Plan {
    let stage = |key: String| PlanNode {
        name: tree.text(&format!("{key}.battle.name")).to_owned(),
        look: Look::Battle,
        ..place(tree, key, "stage")
    };
    let ending = |key: String| PlanNode {
        colour: colour(tree, tree.text(&format!("{key}.winner"))),
        look: Look::Ending,
        ..place(tree, key, "ending")
    };
    let nodes: Vec<PlanNode> =
        tree.keys_of("chain.stages").map(stage).chain(tree.keys_of("chain.endings").map(ending)).collect();
    let mut edges = Vec::new();
    for (from, key) in tree.keys_of("chain.stages").enumerate() {
        for (result, next) in tree.get(&format!("{key}.next")).and_then(Value::as_table).into_iter().flatten() {
            let to = nodes.iter().position(|node| next.as_str() == Some(&node.id));
            edges.extend(to.map(|to| PlanEdge {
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
pub(super) fn on_square(tree: &Tree, list: &str, key: &str, square: f64) -> Option<String> {
    tree.keys_of(list).find(|item| tree.number(&format!("{item}.{key}")) == Some(square))
}

fn track(tree: &Tree) -> Plan {
    let squares = (tree.number("track.squares").unwrap_or(4.0) as usize).clamp(4, 400);
    let columns = usize::from(crate::engine::campaign::TrackDesign::columns(squares as u16));
    let node = |index: usize| {
        let row = index / columns;
        let along = index % columns;
        let square = index as f64 + 1.0;
        let last = (index + 1 == squares).then(|| ("track.last-battle".to_owned(), "battle"));
        let battle = last.or(on_square(tree, "track.battles", "square", square).map(|key| (key, "square")));
        let at = Tiling::Squares.middle(
            if row.is_multiple_of(2) { along } else { columns - 1 - along },
            squares.div_ceil(columns) - 1 - row,
        );
        let look = if battle.is_some() { Look::Battle } else { Look::Plain };
        let entry = battle.or(on_square(tree, "track.leaps", "from", square).map(|key| (key, "leap")));
        PlanNode { id: square.to_string(), name: square.to_string(), at, look, entry, ..PlanNode::default() }
    };
    let leap = |key: String| {
        let [from, to] = ["from", "to"]
            .map(|end| (tree.number(&format!("{key}.{end}")).unwrap_or(1.0) as usize).clamp(1, squares) - 1);
        PlanEdge {
            ends: [from, to],
            colour: (to < from).then_some(crate::present::draw::Palette::LIGHT.wood),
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
        ..Plan::default()
    }
}
