//! Cards and chits: what is left to draw, and whom each lets act.

use crate::engine::battle::task::BattleTask;
use crate::engine::battle::{Battle, BattleState, Fact, Lot, Phase, UnitIx, Venue};
use crate::engine::dice::{Card, Face};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Arm, Stat, TurnRule};

impl Battle {
    /// A draw is put to the players as a die with a face for each lot, so there cannot be more lots than that.
    pub(in crate::engine::battle) fn check_lots(&self) -> Result<()> {
        let formations = self.formations.len();
        let most = usize::from(Card::IN_PACK);
        match self.rules.turn {
            TurnRule::FormationCards {} if formations > most => {
                refuse!("Each formation is dealt a card, so there may be {most}. This battle has {formations}.")
            }
            TurnRule::ChitCup { .. } if Role::BOTH.iter().any(|&side| self.counters[side].len() > 120) => {
                refuse!("A chit cup serves an army of up to 120 units. Split the battle in two.")
            }
            _ => Ok(()),
        }
    }

    /// Every card or chit that the battle may need, with its side. Cards that are nobody's go with the attacker's.
    pub fn all_lots(&self) -> Vec<(Role, Lot)> {
        let of_side = |side: Role| match self.rules.turn {
            TurnRule::ActivationCards { copies } => {
                let half = self.engagement.forces[side].troop_count().div_ceil(2) as u8;
                let counts = half.saturating_sub(1)..=half + 1;
                counts.flat_map(|count| std::iter::repeat_n(Lot::Activations(side, count), copies.into())).collect()
            }
            TurnRule::ChitCup { .. } => self.cup(self.real(side)),
            _ => Vec::new(),
        };
        let common = match self.rules.turn {
            TurnRule::ActivationCards { .. } => vec![Lot::Joker],
            TurnRule::FormationCards {} => Card::pack().map(|card| Lot::Dealt(UnitIx(0), card)).collect(),
            _ => Vec::new(),
        };
        let own = Role::BOTH.into_iter().flat_map(|side| of_side(side).into_iter().map(move |lot| (side, lot)));
        own.chain(common.into_iter().map(|lot| (Role::Attacker, lot))).collect()
    }

    /// The cards or chits that could be drawn now. Each is as likely.
    pub fn lots(&self, state: &BattleState) -> Vec<Lot> {
        let (Phase::Draw { side }, drawn) = (state.phase, state.drawn.iter()) else { return Vec::new() };
        let mut lots: Vec<Lot> = match self.rules.turn {
            TurnRule::ActivationCards { .. } => self.all_lots().into_iter().map(|(_, lot)| lot).collect(),
            TurnRule::FormationCards {} => {
                let is_out =
                    |card: &Card| drawn.clone().any(|(_, lot)| matches!(lot, Lot::Dealt(_, other) if other == card));
                let cards =
                    |formation| Card::pack().filter(|card| !is_out(card)).map(move |card| Lot::Dealt(formation, card));
                return self.undealt(state).into_iter().flat_map(cards).collect();
            }
            _ => self.cup(self.present(state, side).filter(|&unit| !state[unit].is_awaited)),
        };
        for (_, lot) in drawn.filter(|(_, lot)| *lot != Lot::Commander) {
            if let Some(index) = lots.iter().position(|other| other == lot) {
                lots.remove(index);
            }
        }
        lots
    }

    fn members<'a>(&'a self, state: &'a BattleState, of: UnitIx) -> impl Iterator<Item = UnitIx> + Clone + 'a {
        let troop = self.troop(of);
        self.present(state, troop.side)
            .filter(|&unit| self.troop(unit).formation == troop.formation && !state[unit].is_awaited)
    }

    /// The next formation that is to be dealt a card.
    pub fn undealt(&self, state: &BattleState) -> Option<UnitIx> {
        let is_dealt =
            |first: UnitIx| state.drawn.iter().any(|(_, lot)| matches!(lot, Lot::Dealt(other, _) if *other == first));
        self.formations.iter().copied().find(|&first| !is_dealt(first) && self.members(state, first).next().is_some())
    }

    /// A chit for each unit, brigade and brigadier, and the army commander's.
    fn cup(&self, here: impl Iterator<Item = UnitIx> + Clone) -> Vec<Lot> {
        let here = here.filter(|&unit| !self.troop(unit).is_blank);
        let is_brigade = |&first: &UnitIx| {
            here.clone()
                .map(|unit| self.troop(unit))
                .any(|troop| troop.is_soldier && troop.formation == self.troop(first).formation)
        };
        let units = here.clone().filter(|&unit| !self.troop(unit).is_general).map(Lot::Unit);
        let brigades = self.formations.iter().copied().filter(is_brigade).map(Lot::Brigade);
        let brigadiers = here.clone().filter(|&unit| self.unit_type(unit).brigadier).map(Lot::Brigadier);
        units.chain(brigades).chain(brigadiers).chain([Lot::Commander]).collect()
    }

    fn commander(&self, state: &BattleState, side: Role) -> Option<UnitIx> {
        self.present(state, side).find(|&unit| self.troop(unit).is_general && !self.unit_type(unit).brigadier)
    }

    /// An army with no commander on the field draws as the usual one would.
    fn command_rating(&self, state: &BattleState, side: Role) -> u8 {
        let own = self
            .commander(state, side)
            .and_then(|general| self.engagement.unit(general).stat(Stat::Command, &self.rules));
        let usual = self
            .rules
            .nearest_type("", Arm::General)
            .and_then(|kind| self.rules.unit_type(kind).stats.get(&Stat::Command));
        own.or(usual.copied()).unwrap_or(1)
    }

    /// The attacker draws first on odd turns.
    pub(super) fn open_draws(&self, state: &mut BattleState) -> Option<Phase> {
        state.draws = Pair::each(|side| self.command_rating(state, side));
        state.sector = 0;
        let side = match self.rules.turn {
            TurnRule::ChitCup { .. } if state.turn.is_multiple_of(2) => Role::Defender,
            _ => Role::Attacker,
        };
        Some(Phase::Draw { side })
    }

    pub(in crate::engine::battle) fn draw(
        &self,
        state: &mut BattleState,
        side: Role,
        face: Face,
        facts: &mut impl Sink<Fact>,
    ) {
        let Some(&lot) = self.lots(state).get(usize::from(face.0) - 1) else { return };
        let side = match lot {
            Lot::Activations(side, _) => side,
            Lot::Dealt(first, _) => self.troop(first).side,
            _ => side,
        };
        facts.note(Fact::Drew { side, lot });
        state.drawn.push((side, lot));
        let question = match lot {
            Lot::Joker => {
                state.plan([BattleTask::EndPeriod]);
                None
            }
            Lot::Activations(_, count) => {
                self.real(side).for_each(|unit| state[unit].begin_activation());
                state.lot = Some(lot);
                self.begin_part(state, side, Some(count), facts);
                None
            }
            Lot::Dealt(..) => match self.undealt(state) {
                Some(first) => Some(Phase::Draw { side: self.troop(first).side }),
                None => self.finish_dealing(state, facts),
            },
            _ => {
                state.draws[side] -= 1;
                self.obey_chit(state, side, lot);
                None
            }
        };
        self.ask(state, question, facts);
    }

    /// The lowest card acts first.
    pub(in crate::engine::battle) fn finish_dealing(
        &self,
        state: &mut BattleState,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        state.drawn.sort_by_key(|(_, lot)| if let Lot::Dealt(_, card) = lot { Some(*card) } else { None });
        self.next_draw(state, facts)
    }

    /// After a card or a chit has been acted on.
    pub(super) fn next_draw(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        state.lot = None;
        let side = match self.rules.turn {
            TurnRule::ActivationCards { .. } => Some(state.active),
            TurnRule::ChitCup { .. } => {
                [state.active.other(), state.active].into_iter().find(|&side| state.draws[side] > 0)
            }
            _ => {
                if let Some(&(side, lot @ Lot::Dealt(first, _))) = state.drawn.get(usize::from(state.sector)) {
                    facts.note(Fact::Formation(first));
                    state.sector += 1;
                    state.active = side;
                    state.lot = Some(lot);
                    state.is_counted = false;
                    self.call(state, |_, troop| troop.formation == self.troop(first).formation);
                    return None;
                }
                None
            }
        };
        state.plan(side.is_none().then_some(BattleTask::EndPeriod));
        side.map(|side| Phase::Draw { side })
    }

    /// Whether a unit is within so many squares of a general, diagonals included. At a table the player judges.
    fn is_within(&self, state: &BattleState, general: UnitIx, unit: UnitIx, reach: u8) -> bool {
        match (self.on_field(state, general), self.on_field(state, unit)) {
            (Some(from), Some(to)) => self.board.distance_with_corners(from, to) <= reach,
            _ => state[general].at == state[unit].at,
        }
    }

    /// Whether a unit shares an area or an edge with another of its brigade, or is all that is left of it.
    fn is_in_cohesion(&self, state: &BattleState, unit: UnitIx) -> bool {
        let mut others = self.members(state, unit).filter(|&other| other != unit && self.troop(other).is_soldier);
        let touches = |other: UnitIx| match (state[unit].at, self.on_field(state, other)) {
            (Some(at), Some(area)) => at == area || self.board.neighbours(at).contains(&area),
            (at, _) => at == state[other].at,
        };
        self.troop(unit).is_general || others.clone().next().is_none() || others.any(touches)
    }

    fn obey_chit(&self, state: &mut BattleState, side: Role, lot: Lot) {
        let TurnRule::ChitCup { brigadier_reach, .. } = self.rules.turn else { return };
        let is_called = |&unit: &UnitIx| match lot {
            Lot::Unit(own) => unit == own && !state[unit].acted,
            Lot::Brigade(first) => {
                !state[unit].acted
                    && self.members(state, first).any(|one| one == unit)
                    && self.is_in_cohesion(state, unit)
            }
            Lot::Brigadier(general) => {
                self.troop(unit).formation == self.troop(general).formation
                    && self.is_within(state, general, unit, brigadier_reach)
            }
            _ => true,
        };
        let called: Vec<UnitIx> = self.real(side).filter(is_called).collect();
        state.active = side;
        state.lot = Some(lot);
        state.activations[side] = 1;
        state.is_counted = matches!(lot, Lot::Brigadier(_));
        self.call(state, |unit, _| called.contains(&unit));
        let generals = self.real(side).filter(|&unit| self.troop(unit).is_general);
        called.iter().copied().chain(generals).for_each(|unit| state[unit].begin_activation());
    }

    /// What one activation does to the others of the same part.
    pub(super) fn narrow_call(&self, state: &mut BattleState, unit: UnitIx) {
        let side = self.troop(unit).side;
        let near = |general: UnitIx, is_near: &dyn Fn(UnitIx, UnitIx) -> bool| -> Vec<UnitIx> {
            self.real(side).filter(|&other| state[other].called && is_near(general, other)).collect()
        };
        let left = match (&self.rules.turn, state.lot) {
            // The commander's chit is for any one unit, or for all that are near him.
            (&TurnRule::ChitCup { commander_reach, .. }, Some(Lot::Commander)) => {
                let is_near = |general, other| self.is_within(state, general, other, commander_reach);
                let general = self.commander(state, side).filter(|&general| is_near(general, unit));
                let left = general.map(|general| near(general, &is_near)).unwrap_or_default();
                state.lot = general.map(Lot::Leadership).or(state.lot);
                left
            }
            (_, None)
                if self.rules.command.is_some()
                    && self.troop(unit).is_general
                    && self.venue == Venue::Board
                    && state.is_counted =>
            {
                let is_adjacent = |general, other| match (self.on_field(state, general), self.on_field(state, other)) {
                    (Some(from), Some(to)) => self.board.distance(from, to) <= 1,
                    _ => false,
                };
                let left = near(unit, &is_adjacent);
                state.activations[side] += u8::from(!left.is_empty());
                if !matches!(self.rules.turn, TurnRule::AlternateUnits {}) {
                    return;
                }
                state.lot = Some(Lot::Leadership(unit));
                left
            }
            _ => return,
        };
        self.call(state, |other, _| left.contains(&other));
    }
}
