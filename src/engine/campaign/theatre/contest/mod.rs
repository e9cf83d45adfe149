//! A war with no marches. A side picks a place, or the sides are paired off, and their whole armies meet.

mod pairings;
mod state;

pub use pairings::pairings;
pub use state::ContestTask;

use crate::engine::battle::BattleResult;
use crate::engine::board::Compass;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Member, Moment, Task};
use crate::engine::campaign::turn::DiceTask;
use crate::engine::campaign::{
    Attackers, ContestRules, Due, FormationId, Holder, Input, MapDesign, Mechanism, Order, PlaceId, SentenceTask,
    SideId, Situation, Targets, Throw, Turn,
};
use crate::engine::dice::Die;
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role};

/// A place is picked by one die.
const MOST_DICED: usize = 100;

pub struct Contest;

impl Mechanism for Contest {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        let state = now.state;
        match (moment, now.contest().attacker) {
            (Moment::TurnStart, Attackers::Dice) => plan.push(Task::Dice(DiceTask::ForgetThrows)),
            (Moment::Moves, Attackers::Pairs) => {
                let mut pairs = pairings(&state.sides_at_war().collect::<Vec<_>>(), state.turn);
                pairs.retain(|pair| {
                    state.relations.are_enemies(pair.attacker, pair.defender) && !now.must_wait(pair.attacker)
                });
                plan.extend(pairs.is_empty().then(|| SentenceTask::Wait(None).into()));
                plan.extend(pairs.into_iter().map(|sides| Task::Contest(now.opening_of(sides))));
            }
            (Moment::Moves, Attackers::Dice) if state.turn > Turn(1) => {
                plan.extend(state.sides_at_war().next().map(|first| Task::Dice(DiceTask::Initiative(first))))
            }
            (Moment::Moves, _) => plan.push(now.attack_by(state.in_turn_from(state.next_attacker))),
            _ => {}
        }
    }
}

impl Situation<'_> {
    fn contest(self) -> ContestRules {
        self.map()
            .and_then(MapDesign::contest)
            .unwrap_or(ContestRules { attacker: Attackers::Pairs, target: Targets::Any })
    }

    pub fn must_wait(self, side: SideId) -> bool {
        self.state.sentences.is_halted(Holder::Side(side), self.state.turn)
    }

    /// It falls to the next side if this one is halted.
    pub fn attack_by(self, first: Option<SideId>) -> Task {
        let sides = self.state.sides_at_war();
        let mut in_turn = sides.clone().filter(|&side| Some(side) >= first).chain(sides);
        match in_turn.find(|&side| !self.must_wait(side)) {
            Some(attacker) => Task::Contest(ContestTask::Choose { attacker, defender: None }),
            None => SentenceTask::Wait(None).into(),
        }
    }

    /// A side that has no place left to defend attacks.
    fn opening_of(self, sides: Pair<SideId>) -> ContestTask {
        let sides = if self.map().is_some() && self.places_held(sides.defender) == 0 { sides.swapped() } else { sides };
        match self.map() {
            Some(_) => ContestTask::Choose { attacker: sides.attacker, defender: Some(sides.defender) },
            None => ContestTask::Battle { sides, place: None },
        }
    }

    /// Those next to its own or its allies'; or, if there are none or the rules allow it, any that it does not hold.
    pub fn targets(self, attacker: SideId, defender: Option<SideId>) -> Vec<PlaceId> {
        let Some(map) = self.map().filter(|_| !self.state.gone.contains(&attacker)) else { return Vec::new() };
        let is_ours = |place: PlaceId| self.state.is_held_for(attacker, place);
        let is_open = |&place: &PlaceId| {
            !is_ours(place) && (defender.is_none() || self.state.owner(place).is_none_or(|own| Some(own) == defender))
        };
        let all = map.places().map(|(id, _)| id).filter(is_open);
        let adjacent: Vec<PlaceId> =
            all.clone().filter(|&place| map.place(place).links.iter().copied().any(is_ours)).collect();
        let mut targets =
            if adjacent.is_empty() || self.contest().target == Targets::Any { all.collect() } else { adjacent };
        if self.contest().target == Targets::Dice {
            targets.truncate(MOST_DICED);
        }
        targets
    }

    /// Its owner; or if it has none, the enemy who holds the most next to it.
    pub fn defender_of(self, place: PlaceId, attacker: SideId) -> Option<SideId> {
        let links = &self.map()?.place(place).links;
        let enemies = self.state.sides_at_war().filter(|&side| self.state.relations.are_enemies(attacker, side));
        let neighbours = |&side: &SideId| links.iter().filter(|&&next| self.state.owner(next) == Some(side)).count();
        self.state.owner(place).or_else(|| enemies.rev().max_by_key(neighbours))
    }

    fn contestants(self, sides: Pair<SideId>, place: Option<PlaceId>) -> Pair<Vec<FormationId>> {
        let state = self.state;
        let mut formations = Pair::each(|role| state.armies_of(sides[role]));
        let garrison = place.and_then(|place| state.garrison_for(sides.defender, place));
        formations.defender.extend(garrison.filter(|&id| state[id].has_troops()));
        formations
    }

    /// Whether each side has anyone who could hold ground.
    fn can_contest(self, sides: Pair<SideId>, place: Option<PlaceId>) -> bool {
        let formations = self.contestants(sides, place);
        let is_soldier = |member: &Member| {
            member.is_fit() && member.unit.under(&self.war.rules).is_some_and(|unit| unit.holds_ground())
        };
        Role::BOTH
            .into_iter()
            .all(|role| formations[role].iter().flat_map(|&id| &self.state[id].members).any(is_soldier))
    }

    fn contest_battle(self, sides: Pair<SideId>, place: Option<PlaceId>) -> Option<Muster> {
        let state = self.state;
        let grounds = &self.war.battlefields.grounds;
        let site = place.map_or(state.battles as usize % grounds.len().max(1), PlaceId::index);
        let approach = self.map().zip(place).and_then(|(map, place)| {
            let from = map.place(place).links.iter().find(|&&next| state.is_held_for(sides.attacker, next))?;
            Some(map.approach(*from, place))
        });
        let ground = grounds.get(site)?.entered_from(approach.unwrap_or(Compass::West));
        let mut muster = Muster::of(self, &self.war.rules, self.contestants(sides, place), ground, None)?;
        muster.engagement.name = format!("{} against {}", self.war[sides.attacker].name, self.war[sides.defender].name);
        if let Some((map, place)) = self.map().zip(place) {
            muster.set_at(map, state, place, approach);
        }
        Role::BOTH.into_iter().for_each(|role| muster.engagement.forces[role].has_way_back = true);
        Some(muster)
    }
}

impl Work for ContestTask {
    fn question(&self, now: Situation) -> Option<Due> {
        match *self {
            ContestTask::Choose { attacker: side, defender } => {
                match (now.targets(side, defender).len(), now.contest().target) {
                    (0, _) => None,
                    (count @ 2.., Targets::Dice) => {
                        Some(Due::Throw { side, die: Die(count as u8), purpose: Throw::Target(defender) })
                    }
                    _ => Some(Due::Attack { side }),
                }
            }
            ContestTask::Battle { sides, place } => now.can_contest(sides, place).then_some(Due::Battle(Some(sides))),
            ContestTask::Aftermath { .. } => None,
        }
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        if let (&ContestTask::Choose { attacker, defender }, Some(Due::Attack { .. })) = (self, self.question(now)) {
            orders.extend(now.targets(attacker, defender).into_iter().map(Order::Attack));
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        match (*self, order) {
            (ContestTask::Choose { attacker, .. }, Order::Attack(place)) if now.state.is_held_for(attacker, place) => {
                Err(Refusal::AlreadyHeld(place))
            }
            (ContestTask::Choose { .. }, Order::Attack(place)) => {
                self.is_candidate(order, now).or(Err(Refusal::OutOfReach(place)))
            }
            _ => Err(Refusal::NotNow),
        }
    }

    fn users(&self, _: Situation) -> Vec<SideId> {
        match *self {
            ContestTask::Choose { attacker, .. } => vec![attacker],
            ContestTask::Battle { sides, .. } => vec![sides.attacker, sides.defender],
            ContestTask::Aftermath { .. } => Vec::new(),
        }
    }

    fn muster(&self, now: Situation) -> Option<Muster> {
        let ContestTask::Battle { sides, place } = *self else { return None };
        now.contest_battle(sides, place)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let next = match (*self, input) {
            (ContestTask::Choose { attacker, defender }, _) => {
                let place = match input {
                    Input::Order(Order::Attack(place)) => Some(place),
                    Input::Die(face) => clerk.now().targets(attacker, defender).get(usize::from(face.0) - 1).copied(),
                    _ => None,
                };
                clerk.state.next_attacker = SideId(attacker.0 + 1);
                let defender = place.and_then(|place| defender.or(clerk.now().defender_of(place, attacker)));
                defender.map(|defender| ContestTask::Battle { sides: Pair::new(attacker, defender), place })
            }
            (ContestTask::Battle { sides, place }, Input::Battle(result)) => {
                place.into_iter().for_each(|place| clerk.state.battles_at[place.index()] += 1);
                Some(ContestTask::Aftermath { sides, place, result })
            }
            (ContestTask::Battle { sides, place }, _) => {
                let result = self.muster(clerk.now()).and_then(|muster| clerk.concede(&muster));
                result.into_iter().for_each(|result| clerk.count_win(Pair::each(|role| Some(sides[role])), result));
                result.map(|result| ContestTask::Aftermath { sides, place, result })
            }
            (ContestTask::Aftermath { sides, place, result }, _) => return aftermath(clerk, sides, place, result),
        };
        clerk.plan(next.map(Task::Contest));
        Ok(())
    }
}

fn aftermath(clerk: &mut Clerk, sides: Pair<SideId>, place: Option<PlaceId>, result: BattleResult) -> Result<()> {
    if clerk.now().contest().attacker == Attackers::Winner {
        clerk.state.next_attacker = sides[result.winner().unwrap_or(Role::Defender)];
    }
    let winner = result.winner().map(|role| sides[role]).filter(|winner| !clerk.state.gone.contains(winner));
    let Some((winner, place)) = winner.zip(place).filter(|&(winner, place)| !clerk.state.is_held_for(winner, place))
    else {
        return Ok(());
    };
    let army = clerk.state.armies_of(winner).first().copied();
    clerk.take_place(place, winner, army)?;
    army.into_iter().for_each(|formation| clerk.announce(Moment::Entered { formation, place: Some(place) }));
    Ok(())
}
