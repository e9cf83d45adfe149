//! A war as the search plays it: the real war, except that a battle is one throw on a table.

use std::convert::Infallible;

use super::guide::{self, Temper};
use super::matchup::{Matchup, guess};
use super::quartermaster::{best_use, riches};
use super::rush::rush;
use super::sketch::WarSketch;
use super::tables::{BATTLE_DIE, BattleTables};
use super::weights::Weights;
use crate::engine::campaign::{
    CapitalRule, Character, Due, FightMode, Input, Order, PlaceId, SideId, Turn, Viewer, War, WarState,
};
use crate::engine::dice::{Face, Purpose, Roller, Seed};
use crate::engine::fault::Result;
use crate::engine::game::{Game, Guide, Need, Role, Sink, Unrecorded};
use crate::engine::opponent::watch::Watch;

/// A lead of so many towns is taken for three chances in four: where only the last count decides, and where a conquest can.
const GOOD_LEAD: f32 = 3.0;
const GOOD_LEAD_TO_CONQUER: f32 = 13.0;
/// No playout takes more steps, whatever a design's own rules do.
const LONGEST: u32 = 4000;

/// A step, and a battle, are about as much work as weighing so many orders.
const STEP_WORK: u32 = 5;
const BATTLE_WORK: u32 = 80;

/// Work is counted in orders weighed, and never timed, so that a search repeats from a seed.
pub(super) struct PlayoutCost {
    pub work: u32,
    pub decisions_a_turn: u32,
}

pub(super) struct Rehearsal<'a> {
    pub war: &'a War,
    pub tables: &'a BattleTables,
    /// It takes many battles to learn what a battlefield is worth, so this is for wars in which a side picks one.
    pub studies_ground: bool,
    /// Playouts stop when this turn is over.
    pub last_turn: Turn,
    pub watch: &'a Watch,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RehearsalState {
    pub war: WarState,
    /// In this playout, this side's enemies think of nothing but its capital.
    pub rushed: Option<SideId>,
    steps: u32,
    /// The last turn that had a throw, and how many dice and how many battles that turn has had.
    throws: (Turn, [u32; 2]),
}

impl RehearsalState {
    pub fn new(war: WarState) -> Self {
        Self { throws: (war.turn, [0; 2]), war, rushed: None, steps: 0 }
    }

    fn throws_this_turn(&self) -> [u32; 2] {
        if self.throws.0 == self.war.turn { self.throws.1 } else { [0; 2] }
    }

    /// A guess at what the fog hides may be one that the rules cannot go on from. The playout then stops there.
    fn note_step(&mut self, taken: Result<()>) {
        self.steps = if taken.is_ok() { self.steps + 1 } else { LONGEST };
    }
}

impl Rehearsal<'_> {
    fn is_battle_due(&self, state: &WarState) -> bool {
        matches!(self.war.at(state).due(), Due::Battle(_))
    }

    fn fight(&self, state: &mut WarState, face: Face) -> Result<()> {
        self.war.clerk(state, &mut Unrecorded).settle_by(FightMode::Resolve, |engagement| {
            let matchup = Matchup::of_battle(engagement, self.war.rules_for(engagement.terms.is_at_sea));
            let [own, enemy] = Role::BOTH.map(|role| engagement.forces[role].strength().0 as f32);
            let favour = if self.studies_ground { self.tables.favour_of(&engagement.ground) } else { 0.0 };
            self.tables.table(matchup).row(face, guess(own, enemy), favour).applied_to(engagement)
        })
    }

    /// Something that a side would buy or play while a battle or a die is due, and so without being asked.
    fn unasked_use(&self, state: &WarState) -> Option<Order> {
        let now = self.war.at(state);
        now.users().into_iter().find_map(|side| best_use(now, side, now.uses(side)))
    }

    /// Plays on once, to see what a playout costs. `None` if that is more than `most`.
    pub fn cost(&self, mut state: RehearsalState, side: SideId, most: u32) -> Option<PlayoutCost> {
        let mut roller = Roller::new(Seed(0), Purpose::Computer, 0);
        let first_turn = state.war.turn;
        let mut cost = PlayoutCost { work: STEP_WORK, decisions_a_turn: 0 };
        while !self.is_far_enough(&state) && cost.work <= most {
            cost.work += if self.is_battle_due(&state.war) { BATTLE_WORK } else { STEP_WORK };
            match self.need(&state) {
                Need::Nothing => break,
                Need::Throw(_, die) => self.throw(&mut state, roller.throw(die), &mut Unrecorded),
                Need::Choice(asked) => {
                    let orders = self.legal(&state);
                    cost.work += orders.len() as u32;
                    cost.decisions_a_turn += u32::from(asked == Viewer::Side(side) && orders.len() > 1);
                    let order = self.usual(&state, &orders, &mut roller);
                    self.choose(&mut state, order, &mut Unrecorded);
                }
            }
        }
        cost.decisions_a_turn = cost.decisions_a_turn.div_ceil((state.war.turn.0 - first_turn.0).max(1)).max(1);
        (cost.work <= most).then_some(cost)
    }

    /// In towns, by a steady guide's reckoning.
    fn lead(&self, state: &WarState, side: SideId) -> f32 {
        let now = self.war.at(state);
        let on_the_map = now.map().map_or(0.0, |map| {
            let focus = state.movers(side).next().map(|(.., at)| at).or(map.capital(side)).unwrap_or(PlaceId(0));
            WarSketch::around(now, map, side, focus).balance(&Weights::of(map, Character::Steady))
        });
        let is_scored_otherwise = now.map().is_none() || now.design().victory.most.is_some();
        let standing = |one: SideId| riches(now, one) + if is_scored_otherwise { now.score(one) as f32 } else { 0.0 };
        let ours: f32 = state.relations.team_of(side).map(standing).sum();
        let of_enemies =
            state.relations.enemies_of(side).map(|enemy| state.relations.team_of(enemy).map(standing).sum());
        on_the_map + ours - of_enemies.reduce(f32::max).unwrap_or(0.0)
    }
}

impl Game for Rehearsal<'_> {
    type Player = Viewer;
    type Subgame = Infallible;
    type State = RehearsalState;
    type Choice = Order;
    type Fact = Infallible;

    fn need(&self, state: &RehearsalState) -> Need<Viewer> {
        match self.war.need(&state.war) {
            Need::Nothing => Need::Nothing,
            Need::Choice(asked) => Need::Choice(asked),
            _ if self.unasked_use(&state.war).is_some() => Need::Choice(Viewer::Umpire),
            Need::Throw(thrower, die) => Need::Throw(thrower, die),
            Need::Subgame(_) => Need::Throw(Viewer::Umpire, BATTLE_DIE),
        }
    }

    fn choices(&self, state: &RehearsalState, choices: &mut Vec<Order>) {
        self.war.choices(&state.war, choices);
    }

    fn choose(&self, state: &mut RehearsalState, order: Order, _: &mut impl Sink<Infallible>) {
        let taken = self.war.clerk(&mut state.war, &mut Unrecorded).answer(Input::Order(order));
        state.note_step(taken);
    }

    fn throw(&self, state: &mut RehearsalState, face: Face, _: &mut impl Sink<Infallible>) {
        let is_battle = self.is_battle_due(&state.war);
        state.throws = (state.war.turn, state.throws_this_turn());
        state.throws.1[usize::from(is_battle)] += 1;
        let taken = match is_battle {
            true => self.fight(&mut state.war, face),
            false => self.war.clerk(&mut state.war, &mut Unrecorded).answer(Input::Die(face)),
        };
        state.note_step(taken);
    }
}

impl Guide<Self> for Rehearsal<'_> {
    fn usual(&self, state: &RehearsalState, choices: &[Order], roller: &mut Roller) -> Order {
        let now = self.war.at(&state.war);
        let advised = match now.due().orderer() {
            Some(side) if let Some(order) = state.rushed.and_then(|prey| rush(now, side, prey, choices, roller)) => {
                Some(order)
            }
            Some(side) => guide::ranked(now, self.tables, (side, Temper::EachCommanders), choices.to_vec(), roller)
                .first()
                .map(|best| best.0),
            None => self.unasked_use(&state.war),
        };
        advised.or(choices.first().copied()).unwrap_or(Order::Halt)
    }

    fn occasion(&self, state: &RehearsalState) -> Option<u32> {
        let kind = usize::from(self.is_battle_due(&state.war));
        Some(state.war.turn.0 << 14 | state.throws_this_turn()[kind] << 1 | kind as u32)
    }

    fn is_far_enough(&self, state: &RehearsalState) -> bool {
        state.war.turn > self.last_turn || state.steps >= LONGEST || self.watch.is_cancelled()
    }

    fn worth(&self, state: &RehearsalState, player: Viewer) -> f32 {
        let Viewer::Side(side) = player else { return 0.5 };
        let state = &state.war;
        if state.gone.contains(&side) {
            return 0.0;
        } else if state.is_over()
            && let Due::Over { winner } = self.war.at(state).due()
        {
            return winner.map_or(0.5, |winner| f32::from(state.relations.are_friends(side, winner)));
        }
        let design = &self.war.design;
        let can_conquer = design
            .map()
            .is_some_and(|map| map.towns_to_win.is_some() || design.victory.capital != CapitalRule::Nothing);
        let lead = self.lead(state, side) / if can_conquer { GOOD_LEAD_TO_CONQUER } else { GOOD_LEAD };
        0.5 + 0.5 * lead / (1.0 + lead.abs())
    }
}
