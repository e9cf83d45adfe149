//! What the people and the ground of a battle are called in its story.

use super::phrases::is_rank;
use crate::engine::battle::{Engagement, UnitIx};
use crate::engine::board::{Area, Terrain};
use crate::engine::game::Role;
use crate::engine::text::{owned, slug, with_article};
use crate::present::prose::unit_name;

pub(super) struct Cast<'a> {
    engagement: &'a Engagement,
    /// Those whom the reader has met.
    introduced: Vec<UnitIx>,
    /// The side of the last unit that did something.
    last_side: Option<Role>,
}

impl<'a> Cast<'a> {
    pub fn new(engagement: &'a Engagement) -> Self {
        Self { engagement, introduced: Vec::new(), last_side: None }
    }

    /// Whether a general is called anything but `General` or `Commander 2`.
    fn has_a_name(&self, general: UnitIx) -> bool {
        let own = self.engagement.unit(general);
        let is_plain = |word: &str| is_rank(word) || word.parse::<u32>().is_ok();
        !own.name.split(' ').all(is_plain) && slug(&own.name) != own.kind
    }

    /// A side's first general, if he has a name.
    pub fn leader(&self, side: Role) -> Option<UnitIx> {
        let first = self.engagement.side(side).find(|&unit| self.engagement.unit(unit).is_general());
        first.filter(|&general| self.has_a_name(general))
    }

    /// `General Roth` until he has been met, and then `Roth`.
    pub fn general(&self, general: UnitIx) -> String {
        let name = unit_name(self.engagement, general);
        match name.split_once(' ') {
            _ if !self.has_a_name(general) => self.with_side(general),
            Some((rank, rest)) if is_rank(rank) && self.introduced.contains(&general) => rest.to_owned(),
            _ => name,
        }
    }

    pub fn has_met(&self, general: UnitIx) -> bool {
        self.introduced.contains(&general)
    }

    /// With his side, if the reader has not met him.
    pub fn general_and_side(&self, general: UnitIx) -> String {
        if self.has_met(general) { self.general(general) } else { self.with_side(general) }
    }

    /// Only one whom the reader has met, and so knows the side of.
    pub fn known_leader(&self, side: Role) -> Option<String> {
        self.leader(side).filter(|leader| self.introduced.contains(leader)).map(|leader| self.general(leader))
    }

    /// Takes note of the generals that some words have named.
    pub fn meet_those_in(&mut self, text: &str) {
        let engagement = self.engagement;
        let is_named =
            |&unit: &UnitIx| engagement.unit(unit).is_general() && text.contains(&engagement.unit(unit).name);
        self.introduced.extend(engagement.all().filter(is_named));
    }

    /// `Valmont’s Grenadiers`.
    fn with_side(&self, unit: UnitIx) -> String {
        owned(&self.engagement.forces[self.engagement.side_of(unit)].banner.name, &self.engagement.unit(unit).name)
    }

    /// The unit that a sentence is about. Its side is named unless the last one's was the same.
    pub fn subject(&mut self, unit: UnitIx) -> String {
        let side = self.engagement.side_of(unit);
        if self.last_side.replace(side) == Some(side) || self.has_met(unit) {
            self.unit(unit)
        } else {
            self.with_side(unit)
        }
    }

    /// For a sentence that names the side itself.
    pub fn turn_to(&mut self, side: Role) {
        self.last_side = Some(side);
    }

    /// `the Grenadiers`, where the sentence shows whose they are.
    pub fn unit(&self, unit: UnitIx) -> String {
        match self.engagement.unit(unit).is_general() {
            true => self.general(unit),
            false => with_article(&unit_name(self.engagement, unit)),
        }
    }

    /// `on the hill`. Open ground is not worth a word.
    pub fn ground(&self, area: Option<Area>) -> Option<String> {
        let ground = &self.engagement.ground;
        let area = area?;
        let (link, piece) = match ground.terrain(area) {
            _ if ground.town == Some(area) => ("in", "town"),
            Terrain::Hill => ("on", "hill"),
            Terrain::WoodedHill => ("on", "wooded hill"),
            Terrain::Mountain => ("on", "heights"),
            Terrain::Wood => ("in", "wood"),
            Terrain::Jungle => ("in", "jungle"),
            Terrain::BuiltUp => ("among", "houses"),
            Terrain::Fort => ("behind", "works"),
            Terrain::River if ground.fords.contains(&area) => ("at", "ford"),
            Terrain::River if ground.roads.contains(&area) => ("at", "bridge"),
            Terrain::River => ("at", "river"),
            Terrain::Open | Terrain::Scrub | Terrain::Lake => return None,
        };
        Some(ground.name_of(area).map_or(format!("{link} the {piece}"), |name| format!("at {name}")))
    }
}
