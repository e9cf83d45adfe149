//! Which unit goes next. Most of a battle's time is spent here, so only the likeliest unit's actions are weighed.

use smallvec::SmallVec;

use super::{Intention, NOISE, Outlook};
use crate::engine::battle::{Choice, Lot, Period, Phase, UnitIx};
use crate::engine::dice::Roller;
use crate::engine::opponent::choosing::{Favourite, best};
use crate::engine::rules::TurnRule;

/// With so many units to pick from, their moves are not all weighed against each other.
const MOST_WEIGHED: usize = 40;
const MOST_WHEN_PLAIN: usize = 7;
/// In a plain battle, a unit with so good a blow looks at no move; and no more than this is hoped for after one.
const GOOD_BLOW: f32 = 0.15;
const HOPED_AFTER_MOVE: f32 = 0.3;

/// A unit's place in a queue, as one number so that the first is quickly found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence(u64);

impl Precedence {
    /// The lowest rank is first. Ties go by `lot`, so that list order never decides.
    fn of(unit: UnitIx, rank: [u8; 2], lot: u32) -> Self {
        let tie = unit.mixed_with(lot);
        Self(u64::from(u16::from_be_bytes(rank)) << 48 | u64::from(tie) << 16 | u64::from(unit.0))
    }

    fn unit(self) -> UnitIx {
        UnitIx(self.0 as u16)
    }
}

impl Outlook<'_> {
    #[inline(always)]
    pub(super) fn intention(&self, roller: &mut Roller) -> Option<Intention> {
        match self.state.phase {
            Phase::Pick => self.next_to_act(roller),
            Phase::Deploy { unit: None, .. } => self.next_to_deploy(roller),
            _ => None,
        }
    }

    /// Guns are placed first, to get the open lanes, and the general last, to find the best company.
    pub(super) fn haste_to_deploy(&self, unit: UnitIx) -> u8 {
        let troop = self.battle.troop(unit);
        if troop.is_general || troop.is_blank { 0 } else { troop.fighter.range.unwrap_or(0).saturating_add(1) }
    }

    /// `None` if only blanks are left, or the next unit has no room.
    #[inline(never)]
    fn next_to_deploy(&self, roller: &mut Roller) -> Option<Intention> {
        let battle = self.battle;
        let lot = roller.below(1 << 16) as u32;
        let real = battle.unplaced(self.state, self.side).filter(|&unit| !battle.troop(unit).is_blank);
        let unit = real.map(|unit| Precedence::of(unit, [0, u8::MAX - self.haste_to_deploy(unit)], lot)).min()?.unit();
        let area = best(battle.places_for(self.state, unit), NOISE, roller, |area| self.posting(unit, area))?;
        Some((Choice::Unit(unit), Some(Choice::Area(area))))
    }

    /// A handful of units, with no objective of a scenario's. Those in front are the ones that matter.
    fn is_plain(&self) -> bool {
        self.battle.engagement.forces[self.side].units.len() <= MOST_WHEN_PLAIN
            && self.battle.objective(self.side).is_some()
            && self.terms.objective.is_none()
    }

    /// The first in the queue that has anything worth doing. `None` if orders are so few that all the units' moves must
    /// be weighed against each other.
    #[inline(never)]
    fn next_to_act(&self, roller: &mut Roller) -> Option<Intention> {
        let state = self.state;
        let is_plain = self.is_plain();
        let mut queue = SmallVec::new();
        self.queue_up(&mut queue, is_plain, roller);
        let has_orders_enough = match state.period {
            Period::SetUp => is_plain,
            Period::Action => is_plain || 2 * usize::from(state.activations[self.side]) >= queue.len(),
            _ => false,
        };
        let alternates = matches!(self.battle.rules.turn, TurnRule::AlternateUnits {});
        if state.is_counted && !has_orders_enough && !alternates && queue.len() < MOST_WEIGHED {
            return None;
        }
        while let Some(&next) = queue.iter().min() {
            let action = self.favourite_action(next.unit(), is_plain, roller);
            if action.most > NOISE {
                return Some((Choice::Unit(next.unit()), action.option));
            }
            queue.retain(|other| *other != next);
        }
        Some((Choice::Done, None))
    }

    /// Those nearest the enemy come first, and generals last. On the commander's chit it is those near him, since then
    /// all that are near him may follow.
    #[inline(always)]
    fn queue_up(&self, queue: &mut SmallVec<[Precedence; 8]>, is_plain: bool, roller: &mut Roller) {
        let battle = self.battle;
        let state = self.state;
        let is_chief = |&unit: &UnitIx| battle.troop(unit).is_general && !battle.unit_type(unit).brigadier;
        let chief =
            (state.lot == Some(Lot::Commander)).then(|| battle.present(state, self.side).find(is_chief)).flatten();
        let post = chief.and_then(|chief| battle.on_field(state, chief));
        let lot = roller.below(1 << 16) as u32;
        battle.any_called(state, |unit| {
            let troop = battle.troop(unit);
            let gap = match (battle.on_field(state, unit), post) {
                (None, _) => u8::MAX,
                (Some(at), None) if is_plain => battle.board.depth(self.side.other(), at) as u8,
                (Some(at), None) => self.least_to_enemy(battle.board.distances_from(at)).unwrap_or(u8::MAX),
                (Some(at), Some(post)) => battle.board.distance(at, post),
            };
            let reach = if chief.is_some() { 0 } else { troop.fighter.reach() };
            queue.push(Precedence::of(unit, [troop.is_general.into(), gap.saturating_sub(reach)], lot));
            false
        });
    }

    #[inline(never)]
    fn favourite_action(&self, unit: UnitIx, is_plain: bool, roller: &mut Roller) -> Favourite<Choice> {
        let mut favourite = Favourite::with_noise(NOISE);
        self.battle.each_blow(self.state, unit, |blow| self.weigh(&mut favourite, unit, blow, roller));
        if is_plain && favourite.most >= GOOD_BLOW {
            return favourite;
        }
        self.battle.each_move(self.state, unit, |to| {
            let gain = self.gain(unit, to);
            if !is_plain || gain + HOPED_AFTER_MOVE > favourite.most.max(0.0) {
                favourite.weigh(Choice::Area(to), gain + self.blow_after_move(unit, to), roller);
            }
        });
        self.battle.each_turn(self.state, unit, |turn| self.weigh(&mut favourite, unit, turn, roller));
        favourite
    }

    #[inline(never)]
    fn weigh(&self, favourite: &mut Favourite<Choice>, unit: UnitIx, action: Choice, roller: &mut Roller) {
        favourite.weigh(action, self.action(unit, action), roller);
    }
}
