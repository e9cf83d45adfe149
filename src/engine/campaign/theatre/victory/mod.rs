//! Victory on a map: by an enemy's capital or enough of its towns, or by the most towns when time runs out.

mod state;

pub use state::VictoryTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::ids::PerSide;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Ending, Formation, Input, MapDesign, Mechanism, SideId, Situation, Status, WarState};
use crate::engine::fault::Result;

pub struct Victory;

impl Mechanism for Victory {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        match moment {
            Moment::Taken(side) => plan.push(Task::Victory(VictoryTask::Conquest(side))),
            Moment::TurnEnd => plan.push(Task::Victory(VictoryTask::TurnEnd)),
            _ => {}
        }
    }
}

impl Work for VictoryTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        let map = clerk.map()?;
        let state = &*clerk.state;
        match *self {
            VictoryTask::Conquest(side) => {
                let ending = state.relations.enemies_of(side).find_map(|enemy| conquest(map, state, side, enemy));
                if let Some(ending) = ending {
                    clerk.end(Some(side), ending);
                }
            }
            VictoryTask::TurnEnd => {
                let is_awaited = |formation: &Formation| matches!(formation.status, Status::Awaited { .. });
                let is_spent = state.in_field().next().is_none() && !state.formations.iter().any(is_awaited);
                if is_spent || clerk.now().is_last_turn() {
                    count_towns(clerk);
                }
            }
        }
        Ok(())
    }
}

/// How a side and its allies have beaten an enemy, if they have.
fn conquest(map: &MapDesign, state: &WarState, side: SideId, enemy: SideId) -> Option<Ending> {
    let towns = map.places().filter(|(_, place)| place.side == Some(enemy) && place.rank.is_some());
    let taken = towns.clone().filter(|&(id, _)| state.is_held_for(side, id)).count();
    let capital = map.capital(enemy)?;
    if state.is_held_for(side, capital) && (!map.towns_before_capital || taken == towns.count()) {
        return Some(Ending::Capital(map.place(capital).name.clone()));
    }
    map.towns_to_win.filter(|&needed| taken >= needed).map(|_| Ending::Towns(taken))
}

fn count_towns(clerk: &mut Clerk) {
    let state = &*clerk.state;
    let of_team = |side| state.relations.team_of(side).map(|ally| state.towns(ally)).sum();
    let towns: PerSide<usize> = PerSide(state.sides().map(of_team).collect());
    let winner = state.sides().find(|&side| state.relations.enemies_of(side).all(|enemy| towns[enemy] < towns[side]));
    clerk.end(winner, Ending::Time(towns.0));
}
