//! The driver for a war of marches over a map.

mod aftermath;
mod cards;
mod dice;
mod events;
mod marches;
mod orders;
mod pursuit;
mod resume;
mod turn;

use serde::{Deserialize, Serialize};

pub use cards::PackCard;
pub use pursuit::Chase;

use self::cards::Pack;
use super::clerk::Clerk;
use super::muster::Muster;
use super::{Due, Fixture, FormationId, Ledger, MapDesign, Moves, Named, PlaceId, SideId, Throw};
use crate::engine::dice::{Die, Face};
use crate::engine::game::Pair;
use crate::engine::text::ordinal;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Phase {
    Initiative(SideId),
    MoveDie(SideId),
    Draw,
    Event(SideId),
    March(SideId),
    Crossing {
        formation: FormationId,
        to: PlaceId,
    },
    /// The attacker stays where it was until the battle is settled.
    Battle {
        attacker: FormationId,
        place: PlaceId,
    },
    Retreat {
        formation: FormationId,
        attacker: FormationId,
        place: PlaceId,
    },
    Summons(FormationId),
    Over {
        winner: Option<SideId>,
    },
}

/// What a side's luck has left it with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Fortune {
    /// Its initiative dice this turn; sides that tie throw again.
    throws: Vec<Face>,
    cards_to_ignore: u8,
    extra_marches: u8,
    is_storm_bound: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapWar {
    phase: Phase,
    fortunes: Vec<Fortune>,
    /// The sides yet to move this turn, the next one last.
    waiting: Vec<SideId>,
    moves_left: u8,
    pack: Pack,
    /// In a pursuit, how many moves running the hounds have made with no advance.
    stalls: u8,
    /// Who holds each town.
    owners: Vec<Option<SideId>>,
    /// How many have been fought at each place.
    battles: Vec<u32>,
}

impl MapWar {
    pub(super) fn new(map: &MapDesign, ledger: &Ledger) -> Self {
        let mut war = Self {
            phase: Phase::Draw,
            fortunes: ledger.sides().map(|_| Fortune::default()).collect(),
            waiting: Vec::new(),
            moves_left: 0,
            pack: Pack::default(),
            stalls: 0,
            owners: map.places().map(|(_, place)| place.side.filter(|_| place.rank.is_some())).collect(),
            battles: map.places().map(|_| 0).collect(),
        };
        war.open_turn(map, ledger);
        war
    }

    pub fn owner(&self, place: PlaceId) -> Option<SideId> {
        self.owners[place.index()]
    }

    pub fn towns(&self, side: SideId) -> usize {
        self.owners.iter().filter(|&&owner| owner == Some(side)).count()
    }

    pub fn battles_at(&self, place: PlaceId) -> u32 {
        self.battles[place.index()]
    }

    /// The attacker and the place.
    pub fn battle_due(&self) -> Option<(FormationId, PlaceId)> {
        match self.phase {
            Phase::Battle { attacker, place } => Some((attacker, place)),
            _ => None,
        }
    }

    /// A side's latest initiative die this turn.
    pub fn initiative(&self, side: SideId) -> Option<Face> {
        self.fortunes[side.index()].throws.last().copied()
    }

    pub fn cards_to_ignore(&self, side: SideId) -> u8 {
        self.fortunes[side.index()].cards_to_ignore
    }

    pub(super) fn due(&self, map: &MapDesign, ledger: &Ledger) -> Due {
        let throw = |side, purpose| Due::Throw { side, die: Die::D6, purpose };
        match self.phase {
            Phase::Initiative(side) => throw(side, Throw::Initiative { again: self.initiative(side).is_some() }),
            Phase::MoveDie(side) => throw(side, Throw::Moves { halved: halves_moves(map, ledger, side) }),
            Phase::Summons(formation) => throw(ledger[formation].side, Throw::Summons(formation)),
            Phase::Event(side) => throw(side, Throw::Event),
            Phase::Crossing { formation, to } => {
                throw(ledger[formation].side, Throw::Crossing { formation, to, need: map.crossing })
            }
            Phase::Draw => Due::Draw(Die(self.cards_left().count() as u8)),
            Phase::March(side) => Due::March { side, moves_left: self.moves_left },
            Phase::Retreat { formation, .. } => Due::Retreat { side: ledger[formation].side, formation },
            Phase::Battle { attacker, place } => {
                let side = ledger[attacker].side;
                Due::Battle(ledger.enemies_at(side, place).next().map(|(_, enemy)| Pair::new(side, enemy.side)))
            }
            Phase::Over { winner } => Due::Over { winner },
        }
    }

    pub(super) fn muster(&self, map: &MapDesign, ledger: &Ledger, theatre: Fixture) -> Option<Muster> {
        self.muster_for(map, ledger, theatre, self.battle_due()?)
    }

    pub(super) fn muster_for(
        &self,
        map: &MapDesign,
        ledger: &Ledger,
        theatre: Fixture,
        (attacker, place): (FormationId, PlaceId),
    ) -> Option<Muster> {
        let defenders: Vec<FormationId> = ledger.enemies_at(ledger[attacker].side, place).map(|(id, _)| id).collect();
        // A garrison that leaves the field gives up its town, so it has nothing to gain by it.
        let can_retire =
            defenders.iter().all(|&id| !ledger[id].is_garrison() && !self.retreats(map, ledger, id).is_empty());
        let approach = map.approach(ledger[attacker].place()?, place);
        let ground = theatre.fields.grounds.get(place.index())?.entered_from(approach);
        let mut muster = Muster::of(ledger, theatre.rules, Pair::new(vec![attacker], defenders), ground, None)?;
        let (engagement, landmark) = (&mut muster.engagement, map.landmark(place));
        let before: u32 = map
            .places()
            .filter(|&(other, _)| self.battles_at(other) > 0 && map.landmark(other) == landmark)
            .map(|(other, _)| self.battles_at(other))
            .sum();
        let number = if before == 0 { String::new() } else { format!("{} ", ordinal(before + 1)) };
        (engagement.name, engagement.place) =
            (format!("{number}Battle of {}", map.place(landmark).name), map.place(place).name.clone());
        (engagement.approach, engagement.forces.attacker.has_way_back, engagement.forces.defender.has_way_back) =
            (Some(approach), true, can_retire);
        Some(muster)
    }
}

fn halves_moves(map: &MapDesign, ledger: &Ledger, side: SideId) -> bool {
    let formations = ledger.in_field().filter(|(_, formation, _)| formation.side == side).count();
    matches!(map.moves, Moves::Dice { halve_up_to } if formations <= halve_up_to)
}

/// The clerk, with the map and the war on it: all that applying an answer there needs.
pub(super) struct MapClerk<'a> {
    pub war: &'a mut MapWar,
    pub map: &'a MapDesign,
    pub clerk: Clerk<'a>,
}

impl MapClerk<'_> {
    fn place(&self, id: PlaceId) -> Named<PlaceId> {
        Named { id, name: self.map.place(id).name.clone() }
    }

    fn named(&self, id: FormationId) -> Named<FormationId> {
        self.clerk.ledger.named(id)
    }
}
