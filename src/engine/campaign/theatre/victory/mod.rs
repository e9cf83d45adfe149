//! Victory by an enemy's capital or enough of its towns, by outlasting every enemy, or by the count when time runs out.

mod state;

pub use state::VictoryTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::ids::PerSide;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Amount, CapitalRule, Effect, Ending, Event, Factor, Formation, Holder, Input, Keyword, MapDesign, Mechanism,
    SideId, Situation, Status, Topic, WarState,
};
use crate::engine::fault::Result;

pub struct Victory;

impl Mechanism for Victory {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        match moment {
            Moment::Taken { side, .. } => plan.push(Task::Victory(VictoryTask::Conquest(side))),
            Moment::TurnEnd => plan.push(Task::Victory(VictoryTask::TurnEnd)),
            _ => {}
        }
    }
}

impl Work for VictoryTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        let state = &*clerk.state;
        match *self {
            VictoryTask::Conquest(side) => return conquer(clerk, side),
            VictoryTask::Survivors => {
                let first = state.sides_at_war().next();
                if state.sides_at_war().all(|side| first.is_some_and(|first| state.relations.are_friends(first, side)))
                {
                    clerk.end(first, Ending::Unopposed);
                }
            }
            VictoryTask::TurnEnd => {
                let is_awaited = |formation: &Formation| matches!(formation.status, Status::Awaited { .. });
                let is_spent = state.in_field().next().is_none() && !state.formations.iter().any(is_awaited);
                if is_spent && clerk.design().marching_map().is_some() || clerk.now().is_last_turn() {
                    last_count(clerk);
                }
            }
        }
        Ok(())
    }
}

fn conquer(clerk: &mut Clerk, side: SideId) -> Result<()> {
    let map = clerk.map()?;
    let rule = clerk.design().victory.capital;
    let enemies: Vec<SideId> =
        clerk.state.sides_at_war().filter(|&enemy| clerk.state.relations.are_enemies(side, enemy)).collect();
    for &enemy in &enemies {
        match conquest(map, clerk.state, side, enemy, rule) {
            Some(Ending::Capital(capital)) if rule == CapitalRule::Eliminates && enemies.len() > 1 => {
                let story = format!("With {capital} lost, {} was out of the war.", clerk.war[enemy].name);
                clerk.note(Event::Told { story });
                clerk.apply(&mut Effect::Leave { side: enemy, heir: Some(side) })?;
            }
            Some(ending) => {
                clerk.end(Some(side), ending);
                return Ok(());
            }
            None => {}
        }
    }
    if map.contest().is_some() && map.places().all(|(place, _)| clerk.state.is_held_for(side, place)) {
        clerk.end(Some(side), Ending::Unopposed);
    }
    Ok(())
}

/// How a side and its allies have beaten an enemy, if they have.
fn conquest(map: &MapDesign, state: &WarState, side: SideId, enemy: SideId, rule: CapitalRule) -> Option<Ending> {
    let towns = map.places().filter(|(_, place)| place.side == Some(enemy) && place.rank.is_some());
    let taken = towns.clone().filter(|&(id, _)| state.is_held_for(side, id)).count();
    let has_fallen = |&capital: &_| {
        state.is_held_for(side, capital) && (!map.towns_before_capital || taken == towns.clone().count())
    };
    match map.capital(enemy).filter(|_| rule != CapitalRule::Nothing).filter(has_fallen) {
        Some(capital) => Some(Ending::Capital(map.place(capital).name.clone())),
        None => map.towns_to_win.filter(|&needed| taken >= needed).map(|_| Ending::Towns(taken)),
    }
}

impl Situation<'_> {
    /// What a side has towards the last count: the design's amount, or else its towns, or with no map its victories.
    pub fn score(self, side: SideId) -> i64 {
        match &self.design().victory.most {
            Some(most) => self.reckoner(Topic::of(Holder::Side(side))).figure(most),
            None if self.map().is_some() => self.towns(side) as i64,
            None => self.state.wins[side].into(),
        }
    }

    /// What the last count is of: `glory`, `places`, or for a sum, `points`.
    pub fn score_name(self) -> String {
        match self.design().victory.most.as_ref().map(|most: &Amount| &most.terms[..]) {
            None if self.map().is_some() => "towns".to_owned(),
            None => "wins".to_owned(),
            Some([term]) if *term == term.factor.clone().into() => match &term.factor {
                Factor::Count(None, count) => count.id().to_owned(),
                Factor::Tally(named) if let Some(tally) = self.design().rulebook.tally(named.key) => tally.noun(),
                _ => "points".to_owned(),
            },
            Some(_) => "points".to_owned(),
        }
    }
}

fn last_count(clerk: &mut Clerk) {
    let design = clerk.design();
    if design.chain().is_some() {
        clerk.state.chain.now = None;
        if design.victory.most.is_none() {
            return clerk.end(None, Ending::Time(Vec::new()));
        }
    }
    let now = clerk.now();
    let state = now.state;
    let of_team = |side| state.relations.team_of(side).map(|ally| now.score(ally)).fold(0, i64::saturating_add);
    let scores: PerSide<i64> = PerSide(state.sides().map(of_team).collect());
    let is_ahead = |&side: &SideId| {
        state.sides_at_war().all(|other| state.relations.are_friends(side, other) || scores[other] < scores[side])
    };
    let winner = state.sides_at_war().find(is_ahead);
    let ending = match design.victory.most.is_none() && design.map().is_some() {
        true => Ending::Time(scores.0.iter().map(|&towns| towns as usize).collect()),
        false => Ending::Most { of: now.score_name(), scores: scores.0 },
    };
    clerk.end(winner, ending);
}
