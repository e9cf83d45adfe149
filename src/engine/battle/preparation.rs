//! What is worked out once, when a battle is set up: its troops, their lists and the going.

use std::sync::{Arc, OnceLock};

use super::roll::SideUnits;
use super::{Battle, Engagement, Going, Troop, UnitIx, Venue};
use crate::engine::army::Unit;
use crate::engine::board::{Area, BoardLayout, Ground, Terrain};
use crate::engine::combat::Fighter;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Arm, RuleSet, Stat, TypeId};

impl Battle {
    /// The same battle on other ground of the same board.
    pub fn move_to(&mut self, ground: Ground) -> Result<()> {
        if ground == self.engagement.ground {
            return Ok(());
        }
        let former = std::mem::replace(&mut Arc::make_mut(&mut self.engagement).ground, ground);
        self.survey(former.town == self.engagement.ground.town)
    }

    /// Most of the work follows only from the town and what is impassable, and is not done again if they are as before.
    pub(super) fn survey(&mut self, is_town_as_before: bool) -> Result<()> {
        let mut is_as_before = is_town_as_before;
        self.going.resize(self.board.field().len(), Going::OPEN);
        for (area, known) in self.board.field().zip(&mut self.going) {
            let fresh = going(&self.rules, &self.engagement, area);
            is_as_before &= fresh.impassable == known.impassable;
            *known = Going { counts_for: known.counts_for, walk_to_objective: known.walk_to_objective, ..fresh };
        }
        if is_as_before {
            return Ok(());
        }
        self.walks = self.board.field().map(|_| OnceLock::new()).collect();
        let victory = &self.rules.victory;
        let is_thinly_held = self.engagement.forces.defender.troop_count() <= victory.town_garrison;
        self.town_to_take =
            self.engagement.ground.town.filter(|_| is_thinly_held && victory.baseline_squares.is_some());
        self.objectives = Pair::each(|side| self.find_objective(side).map(|(areas, needed)| (areas.to_vec(), needed)));
        self.is_for_the_baselines = Role::BOTH.into_iter().all(|side| {
            let terms = &self.engagement.terms.sides[side];
            let is_baseline = self.objective(side).is_some_and(|(areas, _)| areas == self.board.baseline(side.other()));
            is_baseline && terms.objective.is_none() && !terms.wins_at_nightfall
        });
        for side in Role::BOTH {
            let areas = self.objectives[side].as_ref().map_or(&[][..], |(areas, _)| areas);
            let walks = self.board.distances(areas, |area| !self.going(area).impassable);
            for ((area, going), walk) in self.board.field().zip(&mut self.going).zip(walks) {
                going.counts_for[side] = areas.contains(&area);
                going.walk_to_objective[side] = walk;
            }
        }
        if self.venue == Venue::Board {
            self.deployment = Pair::new(self.deployment_zone(Role::Attacker)?, self.deployment_zone(Role::Defender)?);
        }
        Ok(())
    }
}

fn going(rules: &RuleSet, engagement: &Engagement, area: Area) -> Going {
    let lists = &rules.ground;
    let terrain = engagement.ground.terrain(area);
    let road = engagement.ground.roads.contains(&area);
    let is_bridge = terrain == Terrain::River && road;
    let cover = lists.cover.contains(&terrain);
    let river = terrain == Terrain::River && !is_bridge;
    Going {
        cover,
        high: lists.high.contains(&terrain),
        river,
        impassable: lists.impassable.contains(&terrain) && !road && !engagement.ground.fords.contains(&area),
        hides: rules.hiding.as_ref().is_some_and(|hiding| hiding.ground.contains(&terrain)),
        road,
        halts: lists.halts.contains(&terrain) && !is_bridge,
        slows: lists.slows.contains(&terrain),
        blocks_sight: lists.blocks_sight.contains(&terrain),
        words: rules.terrain_word(terrain) | rules.senses.cover.when(cover) | rules.senses.in_river.when(river),
        ..Going::OPEN
    }
}

impl Battle {
    pub(super) fn call_the_roll(&mut self) {
        self.rolls = Pair::each(|side| {
            let those = |is_wanted: fn(&super::Troop) -> bool| -> Vec<UnitIx> {
                self.counters[side].iter().copied().filter(|&unit| is_wanted(self.troop(unit))).collect()
            };
            let indexes = self.counters[side].iter().map(|unit| unit.index());
            SideUnits {
                span: indexes.clone().min().unwrap_or(0)..indexes.max().map_or(0, |last| last + 1),
                real: those(|troop| !troop.is_blank),
                generals: those(|troop| troop.is_general),
                units: those(|troop| !troop.is_general),
                soldiers: those(|troop| troop.is_soldier),
                break_point: self.engagement.break_point(&self.rules, side, self.starting[side]),
                exhaustion_point: self.rules.victory.exhaustion_point(self.starting[side]),
                units_to_lose: self
                    .rules
                    .victory
                    .units_to_lose(those(|troop| troop.is_soldier && !troop.is_blank).len()),
            }
        });
    }

    /// A side's units and generals. In the battle as its enemy sees it, a veiled blank is among them.
    pub(super) fn real(&self, side: Role) -> impl Iterator<Item = UnitIx> + Clone {
        self.rolls[side].real.iter().copied()
    }

    pub(super) fn all_real(&self) -> impl Iterator<Item = UnitIx> {
        self.real(Role::Attacker).chain(self.real(Role::Defender))
    }
}

impl Battle {
    /// In no formation.
    pub(super) fn troop_of(&self, unit: &Unit, kind: TypeId, side: Role) -> Troop {
        let rules = &self.rules;
        let own = self.rules.unit_type(kind);
        let terms = &self.engagement.terms.sides[side];
        let mut fighter = Fighter::of(unit, kind, rules);
        fighter.bonus.1 = terms.modifier;
        fighter.words |= self.words_for(&terms.words);
        let by = terms.objective.as_ref().and_then(|objective| objective.by.as_ref());
        Troop {
            side,
            is_general: unit.is_general(),
            is_blank: false,
            is_soldier: !unit.is_general() && !own.off_board,
            formation: u16::MAX,
            fighter,
            pace: own.pace,
            is_unwieldy: self.board.id.layout == BoardLayout::HalfHex && own.arm == Arm::Guns,
            suits_objective: by.is_none_or(|id| *id == own.id),
            opens_with_one_formation: terms.opens_with_one_formation,
            combat_rating: unit.stat(Stat::Combat, rules),
        }
    }

    pub(super) fn enrol(&mut self) -> Result<()> {
        let rules = &self.rules;
        let engagement = &self.engagement;
        for index in engagement.all() {
            let unit = engagement.unit(index);
            let side = engagement.side_of(index);
            let Some(kind) = rules.find_type(&unit.kind) else {
                refuse!("{} is of a type that {} lacks.", unit.name, rules.name);
            };
            let is_with = |&first: &UnitIx| {
                engagement.side_of(first) == side && engagement.unit(first).formation == unit.formation
            };
            let formation = self.formations.iter().position(is_with).unwrap_or(self.formations.len());
            self.formations.extend((formation == self.formations.len()).then_some(index));
            self.troops.push(Troop { formation: formation as u16, ..self.troop_of(unit, kind, side) });
        }
        match Role::BOTH.into_iter().find(|&side| engagement.side(side).all(|unit| !self.troop(unit).is_soldier)) {
            Some(side) => refuse!("{} has no troops. Give it at least one unit.", engagement.forces[side].name),
            None => Ok(()),
        }
    }
}
