//! A battle's facts, read as a series of combats and what came of each.

use crate::engine::battle::{Engagement, Fact, Motion, News, Tableau, UnitIx};
use crate::engine::board::Area;
use crate::engine::combat::{Blow, Nerve, Tested};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Attack, Strength};

/// One combat. Its pairs go by who attacked in it, and not by who attacked in the battle.
pub(super) struct Bout {
    pub attack: Attack,
    pub units: Pair<UnitIx>,
    /// Where the unit that was attacked stood.
    pub area: Option<Area>,
    /// The attacker was level with its enemy, or past it.
    pub is_from_flank: bool,
    pub is_hurt: Pair<bool>,
    pub is_destroyed: Pair<bool>,
    pub is_driven_back: Pair<bool>,
    /// The generals who fell in it.
    pub fallen: Vec<UnitIx>,
    /// What each side of the battle had lost by its end.
    pub losses: Pair<Strength>,
}

impl Bout {
    fn role_of(&self, unit: UnitIx) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.units[role] == unit)
    }
}

pub(super) struct Course {
    pub bouts: Vec<Bout>,
    /// What befell units outside combats, each with how many bouts had gone before.
    pub incidents: Vec<(usize, UnitIx, Incident)>,
    pub gave_ground: Vec<UnitIx>,
    /// Where each counter stood as the first turn began, and at the end.
    pub first_places: Vec<Option<Area>>,
    pub last_places: Vec<Option<Area>>,
    /// The bout in which each side of the battle took its last loss, if that was in a combat.
    pub last_loss: Pair<Option<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Incident {
    Rout,
    Ambush,
    Arrival,
}

impl Course {
    pub fn of(engagement: &Engagement, facts: &[Fact]) -> Self {
        let board = engagement.ground.board.board();
        let mut tableau = Tableau::opening(engagement);
        let (bouts, incidents, gave_ground, first_places, last_places, last_loss) = Default::default();
        let mut course = Self { bouts, incidents, gave_ground, first_places, last_places, last_loss };
        let mut is_fighting = false;
        for fact in facts {
            tableau.take(engagement, fact);
            let losses = || Pair::each(|side| engagement.lost(&tableau.remains, side));
            let count = course.bouts.len();
            let bout = course.bouts.last_mut().filter(|_| is_fighting);
            match *fact {
                Fact::Fight { attack, units, .. } => {
                    let place = |unit: UnitIx| tableau.places.get(unit.index()).copied().flatten();
                    let areas = Pair::each(|role| place(units[role]).filter(|&area| board.is_field(area)));
                    let side = engagement.side_of(units.attacker);
                    let is_past = |(from, to)| from != to && board.depth(side, from) >= board.depth(side, to);
                    course.bouts.push(Bout {
                        attack,
                        units,
                        area: areas.defender,
                        is_from_flank: !engagement.is_in_sectors()
                            && areas.attacker.zip(areas.defender).is_some_and(is_past),
                        is_hurt: Pair::default(),
                        is_destroyed: Pair::default(),
                        is_driven_back: Pair::default(),
                        fallen: Vec::new(),
                        losses: losses(),
                    });
                    is_fighting = true;
                }
                Fact::Reduced { unit, remains } | Fact::Corrected { unit, remains } => {
                    let side = engagement.side_of(unit);
                    course.last_loss[side] = None;
                    let Some(bout) = bout.filter(|_| matches!(fact, Fact::Reduced { .. })) else { continue };
                    bout.losses = losses();
                    bout.fallen.extend(remains.fate.map(|_| unit));
                    if let Some(role) = bout.role_of(unit).filter(|_| remains.fate.is_none()) {
                        bout.is_hurt[role] = true;
                        bout.is_destroyed[role] = !tableau.is_present(engagement, unit);
                        course.last_loss[side] = Some(count - 1);
                    }
                }
                Fact::Blow(Blow::Retreats { on }) => course.gave_ground.extend(bout.map(|bout| bout.units[on])),
                Fact::Moved { unit, how: Motion::Retreats, .. } | Fact::News { unit, news: News::PushedBack } => {
                    course.gave_ground.push(unit);
                    if let Some(bout) = bout
                        && let Some(role) = bout.role_of(unit)
                    {
                        bout.is_driven_back[role] = true;
                    }
                }
                Fact::Moved { unit, how: Motion::Retires, .. }
                | Fact::Morale { unit, tested: Tested::Result { nerve: Nerve::Retreat, .. } } => {
                    course.gave_ground.push(unit)
                }
                Fact::Morale { unit, tested: Tested::Result { nerve: Nerve::Rout, .. } } => {
                    course.gave_ground.push(unit);
                    course.incidents.push((count, unit, Incident::Rout));
                }
                Fact::News { unit, news: News::Ambushed } => course.incidents.push((count, unit, Incident::Ambush)),
                Fact::News { unit, news: News::Arrived } | Fact::Moved { unit, how: Motion::Arrives, .. } => {
                    course.incidents.extend((count > 0).then_some((count, unit, Incident::Arrival)))
                }
                Fact::Moved { how: Motion::Accompanies | Motion::Advances, .. } => {}
                Fact::Blow(_) | Fact::Morale { .. } | Fact::Faced { .. } | Fact::Veiled { .. } => {}
                Fact::News { news: News::Cornered | News::OutOfAmmunition, .. } | Fact::Exhausted(_) => {}
                Fact::Turn(1) => {
                    course.first_places.clone_from(&tableau.places);
                    is_fighting = false;
                }
                _ => is_fighting = false,
            }
        }
        course.last_places = tableau.places;
        course
    }
}
