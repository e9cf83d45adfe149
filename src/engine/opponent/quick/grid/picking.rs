//! Which unit goes next. Most of a battle's time is spent here, so only the likeliest unit's actions are weighed.

use smallvec::SmallVec;

use super::{Intention, NOISE, Outlook};
use crate::engine::battle::{Choice, Lot, Period, Phase, Troop, UnitIx};
use crate::engine::dice::Roller;
use crate::engine::opponent::choosing::Favourite;
use crate::engine::rules::TurnRule;

/// With so many units to pick from, their moves are not all weighed against each other.
const MOST_WEIGHED: usize = 40;

/// A unit's place in a queue, as one number so that the first is quickly found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence(u64);

impl Precedence {
    /// Behind every unit.
    pub const LAST: Self = Self(u64::MAX);

    /// The lowest rank is first. Ties go by `lot`, so that list order never decides.
    pub fn of(unit: UnitIx, rank: [u8; 2], lot: u32) -> Self {
        let tie = unit.mixed_with(lot);
        Self(u64::from(u16::from_be_bytes(rank)) << 48 | u64::from(tie) << 16 | u64::from(unit.0))
    }

    pub fn unit(self) -> UnitIx {
        UnitIx(self.0 as u16)
    }
}

impl Outlook<'_> {
    /// `None` where all the choices must be listed and weighed.
    #[inline(always)]
    pub(super) fn intention(&self, roller: &mut Roller) -> Option<Intention> {
        if let Some(answer) = self.plain_answer() {
            return Some((answer, None));
        } else if self.is_on_a_small_board() {
            return self.rule_of_thumb(roller);
        }
        match self.state.phase {
            Phase::Pick => self.next_to_act(roller),
            Phase::Deploy { unit: None, .. } => self.next_posting(roller),
            _ => None,
        }
    }

    /// Guns are placed first, to get the open lanes, and the general last, to find the best company.
    pub(super) fn haste_to_deploy(&self, troop: &Troop) -> u8 {
        if troop.is_general || troop.is_blank { 0 } else { troop.fighter.range.unwrap_or(0).saturating_add(1) }
    }

    /// `None` if only blanks are left.
    #[inline(never)]
    pub(super) fn next_to_deploy(&self, roller: &mut Roller) -> Option<UnitIx> {
        let lot = roller.below(1 << 16) as u32;
        let real = self.battle.unplaced(self.state, self.side).filter(|(_, troop, _)| !troop.is_blank);
        let places = real.map(|(unit, troop, _)| Precedence::of(unit, [0, u8::MAX - self.haste_to_deploy(troop)], lot));
        Some(places.fold(Precedence::LAST, Precedence::min))
            .filter(|&first| first != Precedence::LAST)
            .map(Precedence::unit)
    }

    /// `None` also if the next unit has no room.
    #[inline(never)]
    fn next_posting(&self, roller: &mut Roller) -> Option<Intention> {
        let unit = self.next_to_deploy(roller)?;
        let mut favourite = Favourite::with_noise(NOISE);
        self.battle.each_place_for(self.state, unit, |area| favourite.weigh(area, self.posting(unit, area), roller));
        Some((Choice::Unit(unit), Some(Choice::Area(favourite.option?))))
    }

    /// The first in the queue that has anything worth doing. `None` if orders are so few that all the units' moves must
    /// be weighed against each other.
    #[inline(never)]
    fn next_to_act(&self, roller: &mut Roller) -> Option<Intention> {
        let state = self.state;
        let mut queue = self.queue_up(roller);
        let has_orders_enough =
            state.period == Period::Action && 2 * usize::from(state.activations[self.side]) >= queue.len();
        let alternates = matches!(self.battle.rules.turn, TurnRule::AlternateUnits {});
        if state.is_counted && !has_orders_enough && !alternates && queue.len() < MOST_WEIGHED {
            return None;
        }
        while let Some(&next) = queue.iter().min() {
            let unit = next.unit();
            let mut favourite = Favourite::with_noise(NOISE);
            self.battle.each_action(state, unit, |action| favourite.weigh(action, self.action(unit, action), roller));
            if favourite.most > NOISE {
                return Some((Choice::Unit(unit), favourite.option));
            }
            queue.retain(|other| *other != next);
        }
        Some((Choice::Done, None))
    }

    /// Those nearest the enemy come first, and generals last. On the commander's chit it is those near him, since then
    /// all that are near him may follow.
    fn queue_up(&self, roller: &mut Roller) -> SmallVec<[Precedence; 8]> {
        let battle = self.battle;
        let state = self.state;
        let is_chief = |&unit: &UnitIx| battle.troop(unit).is_general && !battle.unit_type(unit).brigadier;
        let chief =
            (state.lot == Some(Lot::Commander)).then(|| battle.present(state, self.side).find(is_chief)).flatten();
        let post = chief.and_then(|chief| battle.on_field(state, chief));
        let lot = roller.below(1 << 16) as u32;
        let mut queue = SmallVec::new();
        battle.any_called(state, |(unit, troop, own)| {
            let gap = match (own.at.filter(|&at| battle.board.is_field(at)), post) {
                (None, _) => u8::MAX,
                (Some(at), None) => self.least_to_enemy(battle.board.distances_from(at)).unwrap_or(u8::MAX),
                (Some(at), Some(post)) => battle.board.distance(at, post),
            };
            let reach = if chief.is_some() { 0 } else { troop.fighter.reach() };
            queue.push(Precedence::of(unit, [troop.is_general.into(), gap.saturating_sub(reach)], lot));
            false
        });
        queue
    }
}
