//! The defender deploys, then the attacker. Late arrivals come on at the start of their turn.

use super::roll_call::RollEntry;
use super::veil::Veil;
use super::{Battle, BattleState, Choice, Fact, Motion, News, Phase, Remains, UnitIx, Venue};
use crate::engine::board::{Area, Compass};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Role, Sink};
use crate::engine::rules::Strength;

impl Battle {
    /// The scenario's areas, or the baseline and a defender's town. With no reserve, it is as many more rows of its
    /// own half as the army needs, and on a deep board at least two.
    pub(super) fn deployment_zone(&self, side: Role) -> Result<Vec<Area>> {
        let force = &self.engagement.forces[side];
        let id = self.board.id;
        let town = self.engagement.ground.town;
        let placed = || self.engagement.side(side).filter(|&unit| self.post(unit).arrives <= 1);
        let generals = placed().filter(|&unit| self.troop(unit).is_general).count();
        let bulk: usize = placed().filter(|&unit| self.troop(unit).is_soldier).map(|unit| self.bulk(unit)).sum();
        let posts: Vec<Area> = placed().filter_map(|unit| self.post(unit).at).collect();
        let fits = |zone: &Vec<Area>| {
            let areas = self.board.field().filter(|area| zone.contains(area) || posts.contains(area)).count();
            id.reserves || areas * self.stacking() >= bulk && areas >= generals
        };
        let rows = |rows: i16| {
            let own = |area: Area| match town {
                Some(town) if town == area => side == Role::Defender,
                _ => self.board.depth(side, area) < rows,
            };
            self.board.field().filter(|&area| own(area) && !self.going(area).impassable).collect()
        };
        let given = &self.engagement.terms.sides[side].deploys_in;
        let fewest = if id.rows >= 6 && self.stacking() == 1 && !id.reserves { 2 } else { 1 };
        let zone = match given.is_empty() {
            true => (fewest..=i16::from(id.rows / 2)).map(rows).find(fits),
            false => Some(given.clone()).filter(fits),
        };
        match zone {
            Some(zone) => Ok(zone),
            None => refuse!(
                "A {id} board has no room for {} to deploy. Use a larger board, or one with reserves.",
                force.name
            ),
        }
    }

    pub(super) fn set_up(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        if self.venue == Venue::Line {
            facts.note(Fact::LinedUp);
        }
        if self.venue != Venue::Board {
            return self.begin_turn(state, facts);
        }
        facts.note(Fact::SetUp);
        for unit in Role::BOTH.into_iter().flat_map(|side| &self.counters[side]).copied() {
            let troop = self.troop(unit);
            let post = self.post(unit);
            state[unit].facing = self.board.forward(troop.side);
            if troop.is_blank {
                state[unit].remains = Remains::left(Strength::ONE);
            }
            if self.rules.fog.is_some() && self.is_present(state, unit) {
                self.veil(state, unit, Veil::Masked, facts);
            }
            let stays_off = self.unit_type(unit).off_board || state[unit].is_awaited || !self.is_present(state, unit);
            state[unit].acted = stays_off;
            self.locate(state, unit, self.board.reserve(troop.side).filter(|_| !stays_off && !troop.is_blank));
            if let Some(to) = post.at.filter(|&to| !stays_off && self.has_room(state, unit, to)) {
                self.place(state, unit, to, facts);
            }
        }
        self.deploy_next(state, Role::Defender, facts)
    }

    pub(super) fn deployment_choices(
        &self,
        state: &BattleState,
        side: Role,
        unit: Option<UnitIx>,
        choices: &mut Vec<Choice>,
    ) {
        if let Some(unit) = unit {
            return self.each_place_for(state, unit, |area| choices.push(Choice::Area(area)));
        }
        // Sectors must be filled. Without a reserve there is nowhere else to stand, so blanks must not take the room.
        let must_go_on = !(self.rules.has_grid() && self.board.id.reserves)
            && self.to_place(state, side).any(|unit| !self.troop(unit).is_blank);
        let units = self.to_place(state, side).filter(|&unit| !(must_go_on && self.troop(unit).is_blank));
        units.for_each(|unit| choices.push(Choice::Unit(unit)));
        if !must_go_on {
            choices.push(Choice::Done);
        }
    }

    pub(super) fn deploy(
        &self,
        state: &mut BattleState,
        side: Role,
        unit: Option<UnitIx>,
        choice: Choice,
        facts: &mut impl Sink<Fact>,
    ) {
        let question = match (unit, choice) {
            (None, Choice::Unit(unit)) => Some(Phase::Deploy { side, unit: Some(unit) }),
            (Some(unit), Choice::Area(to)) => {
                self.place(state, unit, to, facts);
                self.deploy_next(state, side, facts)
            }
            _ => self.end_deployment(state, side, facts),
        };
        self.ask(state, question, facts);
    }

    fn place(&self, state: &mut BattleState, unit: UnitIx, to: Area, facts: &mut impl Sink<Fact>) {
        state[unit].acted = true;
        if self.going(to).hides {
            self.veil(state, unit, Veil::Hidden, facts);
        }
        self.put(state, unit, to, Motion::Deploys, facts);
    }

    /// The counters that a side has yet to place, whether or not there is room.
    #[inline(always)]
    pub fn unplaced<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = RollEntry<'a>> + 'a {
        let is_left = |(_, troop, own): &RollEntry| !own.acted && own.remains.is_present(troop.is_general);
        self.counters(state, side).filter(is_left)
    }

    fn to_place<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.unplaced(state, side).map(|(unit, ..)| unit).filter(move |&unit| self.has_a_place(state, unit))
    }

    #[inline(never)]
    fn has_a_place(&self, state: &BattleState, unit: UnitIx) -> bool {
        self.deployment[self.troop(unit).side].iter().any(|&area| self.may_deploy_in(state, unit, area))
    }

    #[inline(always)]
    pub fn each_place_for(&self, state: &BattleState, unit: UnitIx, mut take: impl FnMut(Area)) {
        for &area in &self.deployment[self.troop(unit).side] {
            if self.may_deploy_in(state, unit, area) {
                take(area);
            }
        }
    }

    /// A dummy is no use where it would be seen.
    #[inline(always)]
    fn may_deploy_in(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let must_hide = self.troop(unit).is_blank && self.rules.fog.is_none();
        self.is_free_for(state, unit, area) && (!must_hide || self.going(area).hides)
    }

    pub(super) fn deploy_next(
        &self,
        state: &mut BattleState,
        side: Role,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        state.active = side;
        if self.to_place(state, side).next().is_some() {
            return Some(Phase::Deploy { side, unit: None });
        }
        self.end_deployment(state, side, facts)
    }

    fn end_deployment(&self, state: &mut BattleState, side: Role, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        for &blank in self.counters[side].iter().filter(|&&unit| self.troop(unit).is_blank) {
            if state[blank].at.is_none() {
                self.set_remains(state, blank, Remains::left(Strength::NONE));
            }
        }
        match side {
            Role::Defender => self.deploy_next(state, Role::Attacker, facts),
            Role::Attacker if self.grid_has(|grid| grid.opening_move) => {
                self.refresh(state);
                self.begin_part(state, Role::Defender, Some(1), facts);
                None
            }
            Role::Attacker => self.begin_turn(state, facts),
        }
    }

    /// The edge of the board that lies in a direction on the map. The attacker's own is the board's south.
    pub fn edge_towards(&self, direction: Compass) -> Compass {
        let approach = self.engagement.approach.unwrap_or(Compass::West);
        Compass::South.turned(4 + direction as usize - approach as usize)
    }

    /// Where a unit would come on: its own post or edge, or the reserve, or the free area nearest its baseline.
    pub(super) fn entry(&self, state: &BattleState, unit: UnitIx) -> Option<Area> {
        let side = self.troop(unit).side;
        let is_free = |&area: &Area| self.is_free_for(state, unit, area);
        let rear =
            self.deployment[side].iter().copied().filter(is_free).min_by_key(|&area| self.board.depth(side, area));
        let edge = self.post(unit).from.filter(|_| self.rules.has_grid()).map(|from| self.edge_towards(from));
        let aims = self.objective(side).map(|(areas, _)| areas.to_vec()).unwrap_or_default();
        let is_fair = |area: &Area| !aims.contains(area) && !self.going(*area).impassable;
        let by_edge = edge
            .into_iter()
            .flat_map(|edge| self.board.rim(edge))
            .filter(is_free)
            .filter(is_fair)
            .min_by_key(|&area| self.board.distance(area, self.board.centre()));
        self.post(unit)
            .at
            .filter(is_free)
            .or(by_edge)
            .or(self.board.reserve(side))
            .or(rear)
            .filter(|_| self.venue == Venue::Board)
    }

    /// A unit that finds no room waits for the next turn.
    pub(super) fn bring_on_arrivals(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        for unit in self.engagement.all() {
            if !state[unit].is_awaited || self.post(unit).arrives > state.turn || !self.is_present(state, unit) {
                continue;
            }
            match self.entry(state, unit).filter(|_| !self.unit_type(unit).off_board) {
                Some(to) => self.put(state, unit, to, Motion::Arrives, facts),
                None if self.venue == Venue::Board && !self.unit_type(unit).off_board => continue,
                None => facts.note(Fact::News { unit, news: News::Arrived }),
            }
            state[unit].is_awaited = false;
        }
    }
}
