//! A battle ready to fight: two armies and, if it matters, their ground.

use serde::Deserialize;

use super::{Engagement, Force};
use crate::army::{Army, Banner, UnitEntry};
use crate::board::{BoardId, Ground, Terrain};
use crate::fault::Findings;
use crate::game::{Pair, Role};
use crate::rules::RuleSet;
use crate::text::tidy;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    name: String,
    pub rules: String,
    #[serde(default)]
    place: String,
    #[serde(default)]
    briefing: String,
    #[serde(default)]
    credit: String,
    board: Option<BoardId>,
    /// Rows of terrain, from the defender's baseline down.
    ground: Option<Vec<Vec<Terrain>>>,
    attacker: SideFile,
    defender: SideFile,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct SideFile {
    name: String,
    units: Vec<UnitEntry>,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub place: String,
    pub briefing: String,
    pub credit: String,
    pub board: BoardId,
    /// `None` where the terrain is thrown for.
    pub ground: Option<Ground>,
    pub armies: Pair<Army>,
}

impl ScenarioFile {
    pub fn check(self, rules: &RuleSet) -> Result<Scenario, Findings> {
        let mut found = Findings::default();
        let board = self.board.unwrap_or(rules.board());
        if !rules.uses_ground() && (self.board.is_some() || self.ground.is_some()) {
            let key = if self.board.is_some() { "board" } else { "ground" };
            found.add(key, format!("{} is fought in sectors, with no board or ground. Remove this.", rules.name));
        }
        let ground = self.ground.map(|rows| {
            if rows.len() != usize::from(board.rows) || rows.iter().any(|row| row.len() != usize::from(board.columns)) {
                found.add("ground", format!("A {board} board needs {} rows of {} squares.", board.rows, board.columns));
            }
            Ground { board, areas: rows.concat(), town: None }
        });
        let sides = Pair::new(self.attacker, self.defender);
        let armies = Pair::each(|role: Role| {
            let key = format!("{}.units", role.id());
            if sides[role].units.is_empty() {
                found.add(&key, "This side has no units. Add at least one.");
            }
            Army::of(tidy(&sides[role].name), UnitEntry::enlist_all(&sides[role].units, rules, &key, &mut found))
        });
        let (name, place) = (tidy(&self.name), tidy(&self.place));
        found.or(Scenario { name, place, briefing: self.briefing, credit: self.credit, board, ground, armies })
    }
}

impl Scenario {
    /// Any two armies, on ground that is yet to be thrown.
    pub fn between(armies: Pair<Army>, board: BoardId) -> Self {
        let mut armies = armies;
        if armies.attacker.name == armies.defender.name {
            armies.attacker.name.push_str(" (blue)");
            armies.defender.name.push_str(" (red)");
        }
        let name = format!("{} against {}", armies.attacker.name, armies.defender.name);
        Self { name, place: String::new(), briefing: String::new(), credit: String::new(), board, ground: None, armies }
    }

    pub fn engagement(&self, ground: Ground) -> Engagement {
        let banners = Banner::usual(Pair::new(&self.armies.attacker.name, &self.armies.defender.name));
        let forces = Pair::each(|side| Force::lone(&self.armies[side], banners[side].clone()));
        Engagement { name: self.name.clone(), place: self.place.clone(), ground, approach: None, forces }
    }
}
