//! A scenario's board as something to paint: its terrain, each side's ground, and where units start.

use super::{Brush, Sketch};
use crate::engine::army::Army;
use crate::engine::battle::{Engagement, Scenario};
use crate::engine::board::{Area, Board, BoardId, Ground};
use crate::engine::fault::Findings;
use crate::engine::game::{Pair, Role};
use crate::engine::terrain::{Thrown, written};
use crate::storage::files::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScenarioZone {
    Deployment,
    Objective,
    /// Its side withdraws if the enemy takes it.
    Vital,
}

impl ScenarioZone {
    pub const ALL: [ScenarioZone; 3] = [ScenarioZone::Deployment, ScenarioZone::Objective, ScenarioZone::Vital];

    fn key(self, side: Role) -> String {
        format!("{}.{}", side.id(), ["deploys-in", "objective.areas", "withdraws-if-lost"][self as usize])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum BrushStroke {
    Terrain(Brush),
    Zone(Role, ScenarioZone),
    /// With the key of a unit.
    Post(String),
}

/// As much of a scenario as can be read, however unfinished it is.
pub struct Battlefield {
    pub engagement: Engagement,
    pub zones: Vec<(Role, ScenarioZone, Vec<Area>)>,
    /// Each unit that has a place, with its name.
    pub posts: Vec<(Role, Area, String)>,
}

fn ground(tree: &Tree, board: &Board) -> Ground {
    written::ground(board, &tree.texts("ground"), &mut Findings::default())
}

fn zone(tree: &Tree, board: &Board, key: &str) -> Vec<Area> {
    tree.texts(key).into_iter().filter_map(|name| written::areas(board, &[name]).ok()).flatten().collect()
}

fn set_zone(tree: &mut Tree, board: &Board, (side, zone): (Role, ScenarioZone), mut areas: Vec<Area>) {
    let objective = format!("{}.objective", side.id());
    areas.sort_unstable();
    match (areas.is_empty(), zone) {
        (true, ScenarioZone::Objective) => _ = tree.remove(&objective),
        (true, _) => _ = tree.remove(&zone.key(side)),
        (false, _) => {
            if zone == ScenarioZone::Objective && !tree.has(&objective) {
                tree.set(&format!("{objective}.name"), "the objective");
            }
            tree.set(&zone.key(side), areas.into_iter().map(|area| board.name(area)).collect::<Vec<_>>());
        }
    }
}

fn zones() -> impl Iterator<Item = (Role, ScenarioZone)> {
    Role::BOTH.into_iter().flat_map(|side| ScenarioZone::ALL.map(|zone| (side, zone)))
}

fn units(tree: &Tree) -> Vec<(Role, String)> {
    Role::BOTH
        .into_iter()
        .flat_map(|side| tree.keys_of(&format!("{}.units", side.id())).map(move |key| (side, key)))
        .collect()
}

impl Battlefield {
    pub fn of(tree: &Tree, usual: BoardId) -> Self {
        let id = tree.text("board").parse().unwrap_or(usual);
        let board = id.board();
        let armies = Pair::each(|side| Army::of(tree.text(&format!("{}.name", side.id())), Vec::new()));
        let post = |(side, key): (Role, String)| {
            Some((side, board.find(tree.text(&format!("{key}.at")))?, tree.text(&format!("{key}.name")).to_owned()))
        };
        Self {
            engagement: Scenario::between(armies, id).engagement(ground(tree, &board)),
            zones: zones().map(|(side, kind)| (side, kind, zone(tree, &board, &kind.key(side)))).collect(),
            posts: units(tree).into_iter().filter_map(post).collect(),
        }
    }

    /// Whether a stroke would find its mark already on an area, and so should rub out.
    pub fn bears(&self, stroke: &BrushStroke, area: Area) -> bool {
        self.zones.iter().any(|(side, zone, areas)| *stroke == BrushStroke::Zone(*side, *zone) && areas.contains(&area))
    }

    pub fn paint(&self, tree: &mut Tree, stroke: &BrushStroke, area: Area, rubs_out: bool) {
        let board = self.engagement.ground.board.board();
        match *stroke {
            BrushStroke::Terrain(brush) => {
                let mut sketch = Sketch::from(Thrown {
                    ground: self.engagement.ground.clone(),
                    dice: Vec::new(),
                    seed: None,
                    warning: None,
                });
                sketch.paint(area, brush);
                if sketch.map.ground != self.engagement.ground {
                    Self::lay(tree, &sketch.map.ground);
                }
            }
            BrushStroke::Zone(side, kind) if self.bears(stroke, area) == rubs_out => {
                let others = zone(tree, &board, &kind.key(side)).into_iter().filter(|&other| other != area);
                set_zone(tree, &board, (side, kind), others.chain((!rubs_out).then_some(area)).collect());
            }
            BrushStroke::Zone(..) => {}
            BrushStroke::Post(ref unit) => tree.set(&format!("{unit}.at"), board.name(area)),
        }
    }

    pub fn lay(tree: &mut Tree, ground: &Ground) {
        tree.set("ground", written::rows(ground));
    }
}

/// On another board, whatever has an area of the same name stays there, and the rest goes.
pub(super) fn refit(old: &Tree, tree: &mut Tree) {
    let Ok(board) = tree.text("board").parse().map(BoardId::board) else { return };
    let before = old.text("board").parse().map_or(board.clone(), BoardId::board);
    let moved = |area: &Area| board.find(&before.name(*area));
    if tree.has("ground") {
        let was = ground(old, &before);
        let mut now = Ground::open(board.id);
        before
            .field()
            .filter_map(|area| Some((moved(&area)?, area)))
            .for_each(|(to, from)| now.areas[to.index()] = was.terrain(from));
        now.roads = was.roads.iter().filter_map(moved).collect();
        now.fords = was.fords.iter().filter_map(moved).collect();
        Battlefield::lay(tree, &now);
    }
    for (side, kind) in zones() {
        set_zone(tree, &board, (side, kind), zone(old, &before, &kind.key(side)).iter().filter_map(moved).collect());
    }
    for key in units(tree)
        .into_iter()
        .map(|(_, unit)| format!("{unit}.at"))
        .chain(Role::BOTH.map(|side| format!("{}.base", side.id())))
    {
        if board.find(tree.text(&key)).is_none() {
            tree.remove(&key);
        }
    }
}
