//! A chain as it is written, and its checks.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::formations::FormationDesign;
use super::sides::{Side, find_side};
use super::{Meeting, WrittenDate};
use crate::engine::battle::BattleResult;
use crate::engine::board::{Point, point};
use crate::engine::campaign::{FormationId, SideId};
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::game::Pair;
use crate::engine::text::advice;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChainFile {
    terrain: String,
    /// The first is where the war begins.
    stages: Vec<StageFile>,
    endings: Vec<EndingFile>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StageFile {
    id: String,
    at: [f32; 2],
    date: Option<WrittenDate>,
    /// It is fought in the same turn as the stage before.
    #[serde(default)]
    twin: bool,
    battle: Meeting,
    /// A side's id, and then the names of its formations.
    attacker: Vec<String>,
    defender: Vec<String>,
    /// What follows a win for each of the two sides, by its id, and a `draw`, which is otherwise the defender's.
    next: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct EndingFile {
    id: String,
    at: [f32; 2],
    name: String,
    story: String,
    winner: Option<String>,
}

/// A stage or an ending, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    Stage(usize),
    Ending(usize),
}

#[derive(Debug)]
pub struct Stage {
    /// Where it stands in the tree.
    pub at: Point,
    pub date: Option<WrittenDate>,
    pub is_twin: bool,
    pub meeting: Meeting,
    pub sides: Pair<SideId>,
    pub formations: Pair<Vec<FormationId>>,
    after_win: Pair<Link>,
    after_draw: Link,
}

impl Stage {
    pub fn next(&self, result: BattleResult) -> Link {
        result.winner().map_or(self.after_draw, |role| self.after_win[role])
    }
}

#[derive(Debug)]
pub struct ChainEnding {
    pub at: Point,
    pub name: String,
    pub story: String,
    pub winner: Option<SideId>,
}

#[derive(Debug)]
pub struct ChainDesign {
    pub terrain: String,
    pub stages: Vec<Stage>,
    pub endings: Vec<ChainEnding>,
}

impl ChainFile {
    pub fn check(self, sides: &[Side], formations: &[FormationDesign], found: &mut Findings) -> ChainDesign {
        let stages = self.stages.iter().enumerate().map(|(index, stage)| (stage.id.clone(), Link::Stage(index)));
        let ids: Vec<_> = stages
            .chain(self.endings.iter().enumerate().map(|(index, ending)| (ending.id.clone(), Link::Ending(index))))
            .collect();
        found.distinct("chain.stages", ids.iter().map(|(id, _)| id.as_str()));
        found.within("chain.stages", self.stages.len(), 1..=1000);
        let stages =
            self.stages.into_iter().enumerate().filter_map(|(index, stage)| {
                stage.check(&format!("chain.stages.{index}"), sides, formations, &ids, found)
            });
        let stages: Vec<Stage> = stages.collect();
        let ending = |(index, file): (usize, EndingFile)| {
            let winner =
                file.winner.and_then(|id| found.take(format!("chain.endings.{index}.winner"), find_side(sides, &id)));
            ChainEnding {
                at: position(&format!("chain.endings.{index}"), file.at, found),
                name: file.name,
                story: file.story,
                winner,
            }
        };
        let chain = ChainDesign {
            terrain: self.terrain,
            endings: self.endings.into_iter().enumerate().map(ending).collect(),
            stages,
        };
        if found.0.is_empty() {
            chain.check_paths(found);
        }
        chain
    }
}

fn position(key: &str, [x, y]: [f32; 2], found: &mut Findings) -> Point {
    [x, y].into_iter().for_each(|number| found.within(format!("{key}.at"), number, 0.0..=1000.0));
    point(x, y)
}

impl StageFile {
    fn check(
        self,
        key: &str,
        sides: &[Side],
        formations: &[FormationDesign],
        ids: &[(String, Link)],
        found: &mut Findings,
    ) -> Option<Stage> {
        let forces = [("attacker", &self.attacker), ("defender", &self.defender)]
            .map(|(role, names)| found.take(format!("{key}.{role}"), force(names, sides, formations)));
        let [Some(attacker), Some(defender)] = forces else { return None };
        if attacker.0 == defender.0 {
            found.add(format!("{key}.defender"), "A side cannot fight itself. Name another.");
        }
        let results = [&sides[attacker.0.index()].id, &sides[defender.0.index()].id, "draw"];
        for result in self.next.keys().filter(|result| !results.contains(&result.as_str())) {
            found.add(
                format!("{key}.next"),
                format!("\"{result}\" is not a result of this battle. {}", advice(result, results)),
            );
        }
        let link = |result: &str| {
            let Some(id) = self.next.get(result) else {
                refuse!("Nothing follows a win for {result}. Add {result} = and the id of a stage or an ending.")
            };
            match ids.iter().find(|(known, _)| known == id) {
                Some(&(_, link)) => Ok(link),
                None => refuse!(
                    "\"{id}\" is not a stage or an ending. {}",
                    advice(id, ids.iter().map(|(id, _)| id.as_str()))
                ),
            }
        };
        let draw = if self.next.contains_key("draw") { "draw" } else { results[1] };
        let links = [results[0], results[1], draw].map(|result| found.take(format!("{key}.next"), link(result)));
        found.0.dedup();
        self.battle.check(&format!("{key}.battle"), found);
        Some(Stage {
            at: position(key, self.at, found),
            after_win: Pair::new(links[0]?, links[1]?),
            after_draw: links[2]?,
            date: self.date,
            is_twin: self.twin,
            meeting: self.battle,
            sides: Pair::new(attacker.0, defender.0),
            formations: Pair::new(attacker.1, defender.1),
        })
    }
}

fn force(names: &[String], sides: &[Side], formations: &[FormationDesign]) -> Result<(SideId, Vec<FormationId>)> {
    let [side, names @ ..] = names else { refuse!("Give a side's id, and then its formations.") };
    let side = find_side(sides, side)?;
    let find = |name: &String| match formations.iter().position(|one| one.side == side && one.name == *name) {
        Some(index) => Ok(FormationId(index as u32)),
        None => refuse!(
            "\"{name}\" is not a formation of this side. {}",
            advice(name, formations.iter().filter(|one| one.side == side).map(|one| one.name.as_str()))
        ),
    };
    if names.is_empty() || names.iter().enumerate().any(|(index, name)| names[..index].contains(name)) {
        refuse!("After the side's id, name each of its formations in this battle once.");
    }
    Ok((side, names.iter().map(find).collect::<Result<_>>()?))
}

impl ChainDesign {
    /// Every stage must be reachable, and twins must not lead round in a circle, or the turn would never end.
    fn check_paths(&self, found: &mut Findings) {
        let reached = |from: usize, follows: &dyn Fn(&Stage) -> bool| {
            let mut seen = vec![false; self.stages.len()];
            let mut open = vec![from];
            while let Some(index) = open.pop() {
                for link in BattleResult::ALL.map(|result| self.stages[index].next(result)) {
                    if let Link::Stage(next) = link
                        && follows(&self.stages[next])
                        && !std::mem::replace(&mut seen[next], true)
                    {
                        open.push(next);
                    }
                }
            }
            seen
        };
        let from_first = reached(0, &|_| true);
        for (index, stage) in self.stages.iter().enumerate() {
            if index > 0 && !from_first[index] {
                found.add(
                    format!("chain.stages.{index}"),
                    format!("Nothing leads to {}. Name it as a next stage, or remove it.", stage.meeting.name),
                );
            } else if stage.is_twin && reached(index, &|stage| stage.is_twin)[index] {
                found.add(
                    format!("chain.stages.{index}.twin"),
                    "These twin battles lead round in a circle. Make one of them a turn of its own.",
                );
            }
        }
    }
}
