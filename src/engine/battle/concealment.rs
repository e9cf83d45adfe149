//! Fog of war, hidden units and blanks, and the battle as one side sees it.

use super::movement::{MoveStep, MoveSteps};
use super::phase::Trial;
use super::task::BattleTask;
use super::{Battle, BattleState, Fact, Fight, Motion, News, Phase, Remains, Troop, UnitIx, Veil};
use crate::engine::army::Unit;
use crate::engine::combat::Combat;
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Arm, Attack, Strength};

/// All that the enemy knows of a veiled counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guise {
    Foot,
    Horse,
    Guns,
    Unknown,
}

impl Guise {
    pub fn of(veil: Veil, unit: &Unit) -> Option<Self> {
        match (veil, unit.arm) {
            (Veil::Seen, _) => None,
            (Veil::Hidden, _) => Some(Self::Unknown),
            (Veil::Masked, Arm::Horse | Arm::HorseBows) => Some(Self::Horse),
            (Veil::Masked, Arm::Guns | Arm::MachineGuns) => Some(Self::Guns),
            (Veil::Masked, _) => Some(Self::Foot),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Foot => "Foot",
            Self::Horse => "Horse",
            Self::Guns => "Guns",
            Self::Unknown => "Hidden",
        }
    }

    pub fn arm(self) -> Arm {
        match self {
            Self::Foot | Self::Unknown => Arm::Foot,
            Self::Horse => Arm::Horse,
            Self::Guns => Arm::Guns,
        }
    }
}

impl UnitIx {
    /// An order for the counters of one area that does not give away which is a blank.
    pub fn shuffled(self, area: Option<crate::engine::board::Area>) -> u32 {
        self.mixed_with(u32::from(area.map_or(0, |area| area.0)) + 1)
    }

    /// A number that puts counters in another order for each `salt`.
    pub fn mixed_with(self, salt: u32) -> u32 {
        (u32::from(self.0) * 41 + salt).wrapping_mul(0x9E37_79B9).rotate_left(13).wrapping_mul(0x85EB_CA6B)
    }
}

impl Battle {
    /// Whether anything in it can be veiled.
    pub fn has_secrets(&self) -> bool {
        !self.stand_ins.is_empty()
    }

    pub(super) fn add_blanks(&mut self) {
        let usual = self.rules.blanks();
        for guise in [Guise::Foot, Guise::Horse, Guise::Guns, Guise::Unknown].into_iter().filter(|_| usual.is_some()) {
            let kind = self.rules.nearest_type("", guise.arm()).unwrap_or(self.troops[0].fighter.kind);
            let plain = |side| Troop {
                is_general: false,
                is_soldier: true,
                ..self.troop_of(&Unit::plain(kind, &self.rules), kind, side)
            };
            self.stand_ins.push(Pair::each(plain));
        }
        let counts =
            Pair::each(|side| usual.map_or(0, |usual| self.engagement.terms.sides[side].dummies.unwrap_or(usual)));
        for side in (0..counts.attacker.max(counts.defender)).flat_map(|_| Role::BOTH) {
            self.troops.push(Troop { is_blank: true, ..self.stand_ins[Guise::Unknown as usize][side] });
        }
        for side in Role::BOTH {
            self.counters[side].extend(self.engagement.blanks(side, counts[side]));
        }
    }

    pub fn guise(&self, state: &BattleState, unit: UnitIx) -> Option<Guise> {
        Guise::of(state[unit].veil, self.engagement.unit(unit))
    }

    /// The battle with every veiled enemy counter replaced by a stand-in. `None` if the side can see everything.
    #[inline]
    pub fn seen_by(&self, side: Role, state: &BattleState) -> Option<(Battle, BattleState)> {
        let enemy = Some(side.other()).filter(|_| self.has_secrets())?;
        let mut veiled =
            self.present(state, enemy).filter_map(|unit| Some((unit, self.guise(state, unit)?))).peekable();
        veiled.peek()?;
        let mut battle = self.clone();
        let mut seen = state.clone();
        let lost = self.lost(state, enemy);
        for (unit, guise) in veiled {
            let stand_in = self.stand_ins[guise as usize][enemy];
            seen[unit].remains = Remains::left(stand_in.fighter.strength);
            seen[unit].ammunition = None;
            battle.troops[unit.index()] = stand_in;
        }
        battle.starting[enemy] = lost + battle.strength(&seen, enemy);
        battle.call_the_roll();
        Some((battle, seen))
    }

    pub(super) fn veil(&self, state: &mut BattleState, unit: UnitIx, veil: Veil, facts: &mut impl Sink<Fact>) {
        if self.troop(unit).is_soldier && state[unit].veil != veil {
            state[unit].veil = veil;
            facts.note(Fact::Veiled { unit, veil });
        }
    }

    /// A blank that is revealed vanishes.
    pub(super) fn reveal(&self, state: &mut BattleState, unit: UnitIx, facts: &mut impl Sink<Fact>) {
        self.veil(state, unit, Veil::Seen, facts);
        if self.troop(unit).is_blank {
            self.set_remains(state, unit, Remains::left(Strength::NONE));
        }
    }

    /// A unit that enters an area throws to spot each hidden enemy next to it.
    pub(super) fn look_for_hidden(&self, state: &mut BattleState, unit: UnitIx) {
        let (side, Some(at)) = (self.troop(unit).side, state[unit].at.filter(|_| self.rules.hiding.is_some())) else {
            return;
        };
        let beside = self.board.neighbours(at).iter().flat_map(|&area| self.units_in(state, side.other(), area));
        let hidden: Vec<UnitIx> = beside.filter(|&enemy| state[enemy].veil == Veil::Hidden).collect();
        state.plan(hidden.into_iter().map(|enemy| BattleTask::Try(side, Trial::Spot(Some(Pair::new(unit, enemy))))));
    }

    /// Dummies in a unit's way vanish. A real unit there ambushes it, one step short. Says whether that happened.
    pub(super) fn walk_into_hidden(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        steps: &MoveSteps,
        step: MoveStep,
        facts: &mut impl Sink<Fact>,
    ) -> bool {
        let enemy = self.troop(unit).side.other();
        let met: Vec<UnitIx> = self.units_in(state, enemy, step.to).collect();
        met.iter().for_each(|&other| self.reveal(state, other, facts));
        let Some(ambusher) = self.units_in(state, enemy, step.to).next() else { return false };
        let way_back = std::iter::successors(Some(step.from), |&area| {
            steps.iter().find(|step| step.to == area).map(|step| step.from)
        });
        let halt = way_back
            .take(steps.len() + 1)
            .find(|&area| Some(area) == state[unit].at || self.has_room(state, unit, area));
        if let Some(halt) = halt.filter(|&area| Some(area) != state[unit].at) {
            self.put(state, unit, halt, Motion::Moves, facts);
        }
        if self.on_field(state, unit).is_some() {
            facts.note(Fact::News { unit, news: News::Ambushed });
            state[unit].activation.has_fought = true;
            state.plan([BattleTask::Ambush(Pair::new(ambusher, unit))]);
        }
        true
    }

    pub(super) fn spring_ambush(
        &self,
        state: &mut BattleState,
        units: Pair<UnitIx>,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        let Phase::Fight(fight) = self.begin_fight(state, Attack::Melee, units, facts)? else { return None };
        let mut fighters = fight.combat.fighters;
        fighters.defender.words |= self.rules.senses.ambushed;
        Some(Phase::Fight(Fight { combat: Combat::new(&self.rules, Attack::Melee, fighters), ..fight }))
    }
}
