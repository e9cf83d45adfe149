//! All that follows from a battle's ground, worked out once.

use std::sync::{Arc, OnceLock};

use super::{Battle, Engagement, Venue};
use crate::engine::board::{Area, Ground, Terrain};
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{RuleSet, Words};

/// What an area's terrain does under the rules.
#[derive(Clone, Copy, Debug)]
pub struct Going {
    pub cover: bool,
    pub high: bool,
    pub river: bool,
    pub impassable: bool,
    /// Units that start in it are hidden.
    pub hides: bool,
    /// It is one of the areas that a side fights for.
    pub counts_for: Pair<bool>,
    pub(super) road: bool,
    pub(super) halts: bool,
    pub(super) slows: bool,
    pub(super) blocks_sight: bool,
    /// What is said in a combat of a unit that stands in it.
    pub(super) words: Words,
}

impl Going {
    pub(super) const OPEN: Going = Going {
        cover: false,
        high: false,
        river: false,
        impassable: false,
        hides: false,
        counts_for: Pair { attacker: false, defender: false },
        road: false,
        halts: false,
        slows: false,
        blocks_sight: false,
        words: Words::NONE,
    };
}

impl Battle {
    /// The same battle on other ground of the same board.
    pub fn move_to(&mut self, ground: Ground) -> Result<()> {
        if ground == self.engagement.ground {
            return Ok(());
        }
        Arc::make_mut(&mut self.engagement).ground = ground;
        self.survey()
    }

    pub(super) fn survey(&mut self) -> Result<()> {
        let (rules, engagement) = (&self.rules, &self.engagement);
        let is_thinly_held = engagement.forces.defender.troop_count() <= rules.victory.town_garrison;
        let mut going: Vec<Going> = self.board.field().map(|area| going(rules, engagement, area)).collect();
        if going.iter().map(|area| area.impassable).ne(self.going.iter().map(|area| area.impassable)) {
            self.walks = self.board.field().map(|_| OnceLock::new()).collect();
        }
        self.town_to_take =
            engagement.ground.town.filter(|_| is_thinly_held && rules.victory.baseline_squares.is_some());
        for side in Role::BOTH {
            for area in self.objective(side).map_or(&[][..], |(areas, _)| areas) {
                going.get_mut(area.index()).into_iter().for_each(|going| going.counts_for[side] = true);
            }
        }
        self.going = going;
        if self.venue == Venue::Board {
            self.deployment = Pair::new(self.deployment_zone(Role::Attacker)?, self.deployment_zone(Role::Defender)?);
        }
        Ok(())
    }
}

fn going(rules: &RuleSet, engagement: &Engagement, area: Area) -> Going {
    let (lists, terrain, road) =
        (&rules.ground, engagement.ground.terrain(area), engagement.ground.roads.contains(&area));
    let is_bridge = terrain == Terrain::River && road;
    let (cover, river) = (lists.cover.contains(&terrain), terrain == Terrain::River && !is_bridge);
    Going {
        cover,
        high: lists.high.contains(&terrain),
        river,
        impassable: lists.impassable.contains(&terrain) && !road && !engagement.ground.fords.contains(&area),
        hides: rules.hiding.as_ref().is_some_and(|hiding| hiding.ground.contains(&terrain)),
        counts_for: Pair::default(),
        road,
        halts: lists.halts.contains(&terrain) && !is_bridge,
        slows: lists.slows.contains(&terrain),
        blocks_sight: lists.blocks_sight.contains(&terrain),
        words: rules.terrain_word(terrain) | rules.senses.cover.when(cover) | rules.senses.in_river.when(river),
    }
}
