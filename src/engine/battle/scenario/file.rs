//! A scenario file as it is written, and its checks.

use serde::Deserialize;

use super::Scenario;
use crate::engine::army::{Army, Unit, UnitEntry, whole_number};
use crate::engine::battle::terms::{Bonus, Post, SideTerms};
use crate::engine::battle::{Objective, Terms};
use crate::engine::board::{Area, Board, BoardId, Ground};
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;
use crate::engine::terrain::written;
use crate::engine::text::{advice, tidy};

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
    ground: Option<Vec<String>>,
    nightfall: Option<u16>,
    attacker: SideFile,
    defender: SideFile,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct SideFile {
    name: String,
    units: Vec<UnitEntry>,
    wins_at_nightfall: bool,
    objective: Option<ObjectiveFile>,
    destroys: Option<usize>,
    breaks_at: Option<[u8; 2]>,
    withdraws_if_lost: Vec<String>,
    deploys_in: Vec<String>,
    base: Option<String>,
    dummies: Option<u8>,
    defence_bonus: Option<Bonus>,
    stands_until: u16,
    opens_with_one_formation: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ObjectiveFile {
    name: String,
    areas: Vec<String>,
    needed: Option<usize>,
    turns: Option<u8>,
    by: Option<String>,
}

struct ScenarioChecker<'a> {
    rules: &'a RuleSet,
    board: &'a Board,
    ground: Option<&'a Ground>,
    found: &'a mut Findings,
}

impl ScenarioFile {
    pub fn check(self, rules: &RuleSet) -> std::result::Result<Scenario, Findings> {
        let mut found = Findings::default();
        let id = self.board.unwrap_or(rules.board());
        if rules.has_sectors() && id != rules.board() || !rules.has_sectors() && id.is_sectors() {
            found.add(
                "board",
                format!("{} cannot be fought on this board. Remove it, to use {}.", rules.name, rules.board()),
            );
        }
        let board = id.board();
        let ground = self.ground.map(|rows| written::ground(&board, &rows, &mut found));
        found.within("nightfall", self.nightfall.unwrap_or(1), 1..=200);
        let mut checker = ScenarioChecker { rules, board: &board, ground: ground.as_ref(), found: &mut found };
        let [attacker, defender] = [(Role::Attacker, self.attacker), (Role::Defender, self.defender)]
            .map(|(role, side)| checker.side(role.id(), side));
        if attacker.1.wins_at_nightfall && defender.1.wins_at_nightfall {
            found.add(
                "defender.wins-at-nightfall",
                "Only one side can win at nightfall. Remove this, or the attacker's.",
            );
        }
        if let Some(shared) = defender
            .1
            .posts
            .iter()
            .filter_map(|post| post.at)
            .find(|at| attacker.1.posts.iter().any(|post| post.at == Some(*at)))
        {
            found.add("defender.units", format!("Both sides have a unit at {}. Move one of them.", board.name(shared)));
        }
        let terms = Terms {
            is_at_sea: false,
            briefing: tidy(&self.briefing),
            nightfall: self.nightfall,
            sides: Pair::new(attacker.1, defender.1),
        };
        let name = tidy(&self.name);
        let place = tidy(&self.place);
        let armies = Pair::new(attacker.0, defender.0);
        found.or(Scenario { name, place, credit: self.credit, board: id, ground, armies, terms })
    }
}

impl ScenarioChecker<'_> {
    fn side(&mut self, role: &str, side: SideFile) -> (Army, SideTerms) {
        let key = |name: &str| format!("{role}.{name}");
        if side.name.trim().is_empty() {
            self.found.add(role, "This side has no name. Add one, such as name = \"France\".");
        }
        let (units, posts) = self.units(&key("units"), side.units);
        if let Some([part, whole]) = side.breaks_at.filter(|[part, whole]| *part == 0 || part > whole) {
            self.found.add(key("breaks-at"), format!("[{part}, {whole}] is not a share. For a half, write [1, 2]."));
        }
        self.found.within(key("destroys"), side.destroys.unwrap_or(1), 1..=400);
        self.found.within(key("dummies"), side.dummies.unwrap_or(0), 0..=20);
        let unused = [
            ("base", side.base.is_some() && self.rules.supply.is_none(), "supply"),
            (
                "dummies",
                side.dummies.is_some() && self.rules.hiding.is_none() && self.rules.fog.is_none(),
                "hidden units",
            ),
            ("objective", side.objective.is_some() && !self.rules.has_grid(), "grid"),
            ("deploys-in", !side.deploys_in.is_empty() && !self.rules.has_grid(), "grid"),
            ("withdraws-if-lost", !side.withdraws_if_lost.is_empty() && !self.rules.has_grid(), "grid"),
        ];
        for (name, _, lack) in unused.into_iter().filter(|unused| unused.1) {
            self.found
                .add(key(name), format!("{} has no {lack}, so this would do nothing. Remove it.", self.rules.name));
        }
        for word in side
            .defence_bonus
            .iter()
            .flat_map(|bonus| &bonus.when)
            .filter(|word| self.rules.vocabulary.word(word).is_none())
        {
            self.found.add(
                key("defence-bonus"),
                format!("\"{word}\" is not a word of these rules. {}", advice(word, self.rules.vocabulary.ids())),
            );
        }
        let terms = SideTerms {
            objective: side.objective.map(|objective| self.objective(&key("objective"), objective, &units)),
            withdraws_if_lost: self.areas(&key("withdraws-if-lost"), &side.withdraws_if_lost),
            deploys_in: self.areas(&key("deploys-in"), &side.deploys_in),
            base: self.areas(&key("base"), side.base.as_slice()).first().copied(),
            wins_at_nightfall: side.wins_at_nightfall,
            destroys: side.destroys,
            breaks_at: side.breaks_at,
            dummies: side.dummies,
            defence_bonus: side.defence_bonus,
            modifier: 0,
            words: Vec::new(),
            stands_until: side.stands_until,
            opens_with_one_formation: side.opens_with_one_formation,
            posts: if posts.iter().all(|post| *post == Post::default()) { Vec::new() } else { posts },
        };
        (Army::of(tidy(&side.name), units), terms)
    }

    fn can_be_entered(&self, area: Area) -> bool {
        self.ground.is_none_or(|ground| {
            !self.rules.ground.impassable.contains(&ground.terrain(area))
                || ground.roads.contains(&area)
                || ground.fords.contains(&area)
        })
    }

    /// Ground that cannot be entered is left out of a block.
    fn areas(&mut self, key: &str, names: &[String]) -> Vec<Area> {
        let Some(mut areas) = self.found.take(key, written::areas(self.board, names)) else { return Vec::new() };
        areas.retain(|&area| self.can_be_entered(area));
        if areas.is_empty() && !names.is_empty() {
            self.found.add(key, "No unit can enter this ground. Name other areas.");
        }
        areas
    }

    fn objective(&mut self, key: &str, file: ObjectiveFile, units: &[Unit]) -> Objective {
        let areas = self.areas(&format!("{key}.areas"), &file.areas);
        let needed = file.needed.unwrap_or(1);
        let turns = file.turns.unwrap_or(1);
        self.found.within(format!("{key}.needed"), needed, 1..=areas.len().max(1));
        self.found.within(format!("{key}.turns"), turns, 1..=200);
        if file.areas.is_empty() {
            self.found.add(key, "This objective has no areas. Add some, such as [\"C1\"].");
        }
        let types: std::collections::BTreeSet<&str> = units.iter().map(|unit| unit.kind.as_str()).collect();
        if let Some(by) = file.by.as_deref().filter(|by| !types.contains(by)) {
            self.found
                .add(format!("{key}.by"), format!("This side has no unit of the type \"{by}\". {}", advice(by, types)));
        }
        Objective { name: tidy(&file.name), areas, needed, turns, by: file.by }
    }

    fn units(&mut self, key: &str, entries: Vec<UnitEntry>) -> (Vec<Unit>, Vec<Post>) {
        let mut units = Vec::new();
        let mut posts = Vec::new();
        if entries.is_empty() {
            self.found.add(key, "This side has no units. Add at least one.");
        }
        for (index, entry) in entries.into_iter().enumerate() {
            let enlisted = self.entry(entry, &mut units, &mut posts);
            self.found.take(format!("{key}.{index}"), enlisted);
        }
        (units, posts)
    }

    fn entry(&self, mut entry: UnitEntry, units: &mut Vec<Unit>, posts: &mut Vec<Post>) -> Result<()> {
        let formation = entry.figures.take("formation").as_deref().map(tidy).unwrap_or_default();
        let arrives =
            entry.figures.take("arrives").as_deref().map(whole_number).transpose()?.unwrap_or(0).min(200) as u16;
        let at = entry.figures.take("at").map(|name| written::area(self.board, &name)).transpose()?;
        if at.is_some_and(|area| !self.can_be_entered(area) || !self.rules.has_grid()) {
            refuse!("No unit can be placed there under these rules. Change or remove its \"at\".");
        }
        for unit in entry.enlist(self.rules, units.len())? {
            let is_beside = |(other, post): &(&Unit, &Post)| {
                post.at == at && post.arrives == arrives && other.is_general() == unit.is_general()
            };
            let room =
                if unit.is_general() { 1 } else { self.rules.grid.as_ref().map_or(1, |grid| grid.stacking.into()) };
            if let Some(area) = at.filter(|_| units.iter().zip(posts.iter()).filter(is_beside).count() >= room) {
                refuse!("{} is already full. Put this unit somewhere else.", self.board.name(area));
            }
            units.push(Unit { formation: formation.clone(), ..unit });
            posts.push(Post { at, arrives, from: None });
        }
        Ok(())
    }
}
