//! Ground that looks real: first the river, then settlements and the roads between them, then ridges and clumps.

use serde::{Deserialize, Serialize};

use super::passage::{is_passable, is_settled, put_town_in_centre};
use super::ways::Surveyor;
use super::{Locks, TerrainBox, TerrainPiece};
use crate::engine::board::{Area, Board, Compass, Ground, Point, Terrain};
use crate::engine::dice::Roller;
use crate::engine::fault::Findings;
use crate::engine::game::Role;

/// Every figure is a percentage: of the maps, of the board's areas, or of what is named.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Preset {
    pub id: String,
    pub river: u8,
    /// Of rivers.
    pub ends_in_lake: u8,
    /// Of the places where a road crosses a river.
    pub fords: u8,
    settlement: Terrain,
    pub settlements: u8,
    pub hills: u8,
    /// Of ridges.
    pub wooded: u8,
    /// Of ridges.
    pub mountains: u8,
    #[serde(default)]
    pub clumps: Vec<Clump>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clump {
    pub terrain: Terrain,
    pub share: u8,
    /// In areas.
    largest: u8,
}

impl Preset {
    pub fn check(&self, key: &str, found: &mut Findings) {
        let figures = [
            ("river", self.river, 100),
            ("ends-in-lake", self.ends_in_lake, 100),
            ("fords", self.fords, 100),
            ("settlements", self.settlements, 15),
            ("hills", self.hills, 50),
            ("wooded", self.wooded, 100),
            ("mountains", self.mountains, 100),
        ];
        figures.into_iter().for_each(|(name, figure, most)| found.within(format!("{key}.{name}"), figure, 0..=most));
        if !is_settled(self.settlement) {
            found.add(format!("{key}.settlement"), "A settlement is built-up or a fort. Use one of those.");
        }
        for (index, clump) in self.clumps.iter().enumerate() {
            found.within(format!("{key}.clumps.{index}.share"), clump.share, 0..=50);
            found.within(format!("{key}.clumps.{index}.largest"), clump.largest, 1..=40);
            if !matches!(clump.terrain, Terrain::Wood | Terrain::Jungle | Terrain::Scrub | Terrain::Lake) {
                found.add(
                    format!("{key}.clumps.{index}.terrain"),
                    "A clump is of wood, jungle, scrub or lake. Use one of those.",
                );
            }
        }
    }
}

struct Gardener<'a> {
    site: Surveyor<'a>,
    preset: &'a Preset,
    density: usize,
    owned: &'a TerrainBox,
}

/// `None` if its roads cannot be made to join up.
pub(super) fn lay(
    board: &Board,
    town: bool,
    locks: &Locks,
    (preset, density): (&Preset, u16),
    owned: &TerrainBox,
    roller: &mut Roller,
) -> Option<Ground> {
    let mut ground = Ground::open(board.id);
    if town {
        put_town_in_centre(board, &mut ground);
    }
    locks.lay_over(&mut ground);
    let site = Surveyor { board, ground: &mut ground, fixed: &locks.areas, roller };
    let mut gardener = Gardener { site, preset, density: density.into(), owned };
    if !locks.holds_river {
        gardener.river();
    }
    if !locks.holds_roads {
        gardener.settlements();
        // What the player has locked may leave no way for a road, and is no reason to refuse a map.
        gardener.roads().or((!locks.areas.is_empty()).then_some(()))?;
    }
    gardener.site.ensure_crossing();
    gardener.ridges();
    preset.clumps.iter().for_each(|clump| gardener.clumps(clump));
    Some(ground)
}

impl Gardener<'_> {
    fn happens(&mut self, percent: u8) -> bool {
        self.site.roller.below(100) < percent.into()
    }

    fn spare(&self, terrain: Terrain) -> usize {
        self.owned.spare(TerrainPiece::Of(terrain), self.site.ground)
    }

    /// So many areas, with the odd fraction left to chance.
    fn quota(&mut self, percent: u8, terrain: Terrain) -> usize {
        // An open table's pieces are smaller than its squares, so it takes more of them.
        let density = if self.site.board.id.table.is_some() { self.density * 3 / 2 } else { self.density };
        let wanted = self.site.board.field().len() * usize::from(percent) * density + self.site.roller.below(10_000);
        (wanted / 10_000).min(self.spare(terrain))
    }

    fn put(&mut self, areas: &[Area], terrain: Terrain) {
        areas.iter().for_each(|area| self.site.ground.areas[area.index()] = terrain);
    }

    fn is_open(&self, area: Area) -> bool {
        self.site.ground.terrain(area) == Terrain::Open
            && !self.site.ground.roads.contains(&area)
            && !self.site.fixed.contains(&area)
    }

    fn borders(&self, area: Area, is_wanted: impl Fn(Terrain) -> bool) -> bool {
        self.site.board.neighbours(area).iter().any(|&next| is_wanted(self.site.ground.terrain(next)))
    }

    /// At least half of each baseline stays open, for the armies to deploy on.
    fn may_cover(&self, area: Area, besides: &[Area]) -> bool {
        let has_room = |line: &[Area]| {
            let covered = line
                .iter()
                .filter(|area| self.site.ground.terrain(**area) != Terrain::Open || besides.contains(area))
                .count();
            !line.contains(&area) || 2 * (covered + 1) <= line.len()
        };
        self.is_open(area)
            && !besides.contains(&area)
            && Role::BOTH.into_iter().all(|side| has_room(self.site.board.baseline(side)))
    }

    /// The best of a few that suit, so that features spread out but never fall in a pattern.
    fn spot(&mut self, suits: impl Fn(&Self, Area) -> bool, merit: impl Fn(&Self, Area) -> i32) -> Option<Area> {
        let suited: Vec<Area> =
            self.site.board.field().filter(|&area| self.may_cover(area, &[]) && suits(self, area)).collect();
        let few: Vec<Area> = (0..4).filter_map(|_| self.site.roller.pick(&suited)).collect();
        few.into_iter().max_by_key(|&area| merit(self, area))
    }

    /// How far it is to the nearest rival, up to four areas.
    fn elbow_room(&self, area: Area, is_rival: impl Fn(Terrain) -> bool) -> i32 {
        let rivals = self.site.board.field().filter(|&other| is_rival(self.site.ground.terrain(other)));
        rivals.map(|other| self.site.board.distance(area, other)).min().unwrap_or(4).min(4).into()
    }

    fn river(&mut self) {
        if !self.happens(self.preset.river) || self.site.board.field().len() < 9 {
            return;
        }
        // Most run across the field, between the armies; on a narrow board, all do.
        let from = Compass::ALL
            [[1, 3, 1, 3, 0, 2][self.site.roller.below(if self.site.board.id.columns < 5 { 4 } else { 6 })]];
        let Some(mut course) = self.site.river_course(from) else { return };
        let mouth = course.len() * 3 / 5;
        let has_lake = self.happens(self.preset.ends_in_lake)
            && mouth >= 3
            && !self.site.is_at_edge(course[mouth])
            && self.spare(Terrain::Lake) > 0;
        let lake = has_lake.then(|| course.split_off(mouth)[0]);
        if course.len() <= self.spare(Terrain::River) {
            self.put(&course, Terrain::River);
            if let Some(lake) = lake {
                self.put(&[lake], Terrain::Lake);
            }
        }
    }

    /// Settlements like a river bank, and keep apart.
    fn settlements(&mut self) {
        let kind = self.preset.settlement;
        for _ in usize::from(self.site.ground.town.is_some())..self.quota(self.preset.settlements, kind) {
            let suits = |gardener: &Self, area| gardener.elbow_room(area, is_settled) >= 3;
            let merit = |gardener: &Self, area| {
                i32::from(gardener.borders(area, |next| next == Terrain::River))
                    - 3 * i32::from(gardener.site.is_at_edge(area))
            };
            if let Some(area) = self.spot(suits, merit) {
                self.put(&[area], kind);
            }
        }
    }

    /// From baseline to baseline by way of the settlements, and on a large board off to a flank or two.
    fn roads(&mut self) -> Option<()> {
        let mut places: Vec<Area> =
            self.site.ground.all_of(Terrain::BuiltUp).chain(self.site.ground.all_of(Terrain::Fort)).collect();
        let board = self.site.board;
        places.sort_by_key(|&place| board.distance(place, board.centre()));
        let flanks = [Compass::West, Compass::East]
            .map(|side| (board.field().len() >= 30 && self.site.roller.below(5) < 2).then_some(side));
        let mut is_whole = places
            .iter()
            .all(|&place| self.site.road_from(place).map(|road| self.site.ground.roads.extend(road)).is_some());
        for side in [Compass::South, Compass::North].into_iter().chain(flanks.into_iter().flatten()) {
            let share = self.site.roller.between(0.25, 0.75);
            let is_flank = self.site.ground.exits.len() >= 2;
            match self.site.road_from_edge(side, share) {
                Some((_, road)) if is_flank && road.len() > self.owned.spare(TerrainPiece::Road, self.site.ground) => {}
                Some((exit, road)) => {
                    self.site.ground.roads.extend(road);
                    self.site.ground.exits.push((exit, side));
                }
                None => is_whole &= is_flank,
            }
        }
        let is_affordable = self
            .owned
            .counts
            .get(&TerrainPiece::Road)
            .is_none_or(|&owned| TerrainPiece::Road.areas(self.site.ground).len() <= owned);
        let is_sound = is_whole && self.site.are_crossings_sound();
        if !is_sound || !is_affordable {
            (self.site.ground.roads, self.site.ground.exits) = Default::default();
        }
        for bridge in TerrainPiece::Bridge.areas(self.site.ground) {
            let is_ford = self.happens(self.preset.fords);
            self.site.ground.fords.extend(is_ford.then_some(bridge));
        }
        is_sound.then_some(())
    }

    /// One ridge after another, all with much the same grain.
    fn ridges(&mut self) {
        let is_high = |terrain| matches!(terrain, Terrain::Hill | Terrain::WoodedHill | Terrain::Mountain);
        let mut left = self.quota(self.preset.hills, Terrain::Hill);
        let grain = Point::towards(self.site.roller.between(-1.0, 1.0));
        let longest = if self.owned.keeps_apart(Terrain::Hill) { 1 } else { usize::MAX };
        let shortest = left.min(2).min(longest);
        for _ in std::iter::repeat_n((), left) {
            let is_apart = |gardener: &Self, area| !gardener.borders(area, is_high);
            let merit = |gardener: &Self, area| {
                gardener.elbow_room(area, |terrain| is_high(terrain) || terrain == Terrain::River)
                    - i32::from(gardener.site.is_at_edge(area))
            };
            let Some(start) = self.spot(is_apart, merit) else { return };
            let mut ridge = vec![start];
            let length = (2 + self.site.roller.below(3)).min(left).min(longest);
            while ridge.len() < length {
                let onward = |end: Area| self.site.board.neighbours(end).iter().map(move |&next| (end, next));
                let fits = |&(end, next): &(Area, Area)| {
                    self.may_cover(next, &ridge)
                        && is_apart(self, next)
                        && self.site.board.neighbours(next).iter().all(|other| *other == end || !ridge.contains(other))
                };
                let ends: Vec<_> = onward(ridge[0]).chain(onward(ridge[ridge.len() - 1])).filter(fits).collect();
                let merit = |&(end, next): &(Area, Area)| {
                    let way = self.site.board.cell(next).centre - self.site.board.cell(end).centre;
                    (way.dot(grain).abs() * 100.0) as usize + self.site.roller.below(70)
                };
                let Some((end, next)) = ends.into_iter().max_by_key(merit) else { break };
                ridge.insert(if end == ridge[0] { 0 } else { ridge.len() }, next);
            }
            if left > 0 && ridge.len() >= shortest {
                self.raise(&ridge);
                left -= ridge.len();
            }
        }
    }

    /// Its middle may be a peak, and one end wooded.
    fn raise(&mut self, ridge: &[Area]) {
        self.put(ridge, Terrain::Hill);
        let middle = ridge[ridge.len() / 2];
        if self.happens(self.preset.mountains)
            && ridge.len() >= 3
            && !self.site.is_at_edge(middle)
            && self.spare(Terrain::Mountain) > 0
        {
            self.put(&[middle], Terrain::Mountain);
        }
        if self.happens(self.preset.wooded) && self.spare(Terrain::Wood) > 0 {
            self.put(&ridge[..1], Terrain::WoodedHill);
        }
    }

    fn clumps(&mut self, clump: &Clump) {
        let kind = clump.terrain;
        let mut left = self.quota(clump.share, clump.terrain);
        let largest = if self.owned.keeps_apart(kind) { 1 } else { usize::from(clump.largest) };
        let smallest = left.min(if is_passable(kind) { 2 } else { 1 }).min(largest);
        // A pond keeps clear of the river and of the edges.
        let suits = |gardener: &Self, area| {
            !gardener.borders(area, |next| next == kind)
                && (is_passable(kind)
                    || !gardener.site.is_at_edge(area) && !gardener.borders(area, |next| next == Terrain::River))
        };
        for _ in std::iter::repeat_n((), left) {
            let Some(start) = self.spot(suits, |gardener, area| gardener.elbow_room(area, |terrain| terrain == kind))
            else {
                return;
            };
            let mut areas = vec![start];
            let size = (smallest + self.site.roller.below(largest + 1 - smallest)).min(left);
            while areas.len() < size {
                // An area beside several of them is listed for each, which keeps a clump round.
                let around = areas.iter().flat_map(|&area| self.site.board.neighbours(area)).copied();
                let around: Vec<Area> =
                    around.filter(|&next| self.may_cover(next, &areas) && suits(self, next)).collect();
                let Some(next) = self.site.roller.pick(&around) else { break };
                areas.push(next);
            }
            if left > 0 && areas.len() >= smallest {
                self.put(&areas, kind);
                left -= areas.len();
            }
        }
    }
}
