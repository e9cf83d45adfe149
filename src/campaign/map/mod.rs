//! The driver for a war of marches over linked places.

mod aftermath;
mod turn;

use serde::{Deserialize, Serialize};

use super::{Due, Entry, Event, FormationId, Ledger, MapDesign, Named, PlaceId, SideId, Theatre, Throw, Turn};
use crate::dice::{Die, Face};
use crate::fault::{Result, refuse};
use crate::game::Pair;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    March {
        formation: FormationId,
        to: PlaceId,
    },
    /// No more marches for this side this turn.
    Halt,
    Retreat {
        formation: FormationId,
        to: PlaceId,
    },
    /// Before the first die: start somewhere else on its own side. A friend there changes places with it.
    Station {
        formation: FormationId,
        to: PlaceId,
    },
}

impl Order {
    pub fn movement(self) -> Option<(FormationId, PlaceId)> {
        match self {
            Order::March { formation, to } | Order::Retreat { formation, to } | Order::Station { formation, to } => {
                Some((formation, to))
            }
            Order::Halt => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Phase {
    Initiative(SideId),
    MoveDie(SideId),
    March(SideId),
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapWar {
    phase: Phase,
    /// Each side's initiative dice this turn; sides that tie throw again.
    throws: Vec<Vec<Face>>,
    /// The sides yet to move this turn, the next one last.
    waiting: Vec<SideId>,
    moves_left: u8,
    /// Who holds each town.
    owners: Vec<Option<SideId>>,
    battles: Vec<u32>,
}

impl MapWar {
    pub(super) fn new(map: &MapDesign, ledger: &Ledger) -> Self {
        Self {
            phase: Phase::Initiative(SideId::default()),
            throws: ledger.sides().map(|_| Vec::new()).collect(),
            waiting: Vec::new(),
            moves_left: 0,
            owners: map.places().map(|(_, place)| place.side.filter(|_| place.rank.is_some())).collect(),
            battles: map.places().map(|_| 0).collect(),
        }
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
        self.throws[side.index()].last().copied()
    }

    pub(super) fn due(&self, map: &MapDesign, ledger: &Ledger) -> Due {
        let throw = |side, purpose| Due::Throw { side, die: Die::D6, purpose };
        match self.phase {
            Phase::Initiative(side) => throw(side, Throw::Initiative { again: self.initiative(side).is_some() }),
            Phase::MoveDie(side) => throw(side, Throw::Moves { halved: halves_moves(map, ledger, side) }),
            Phase::Summons(formation) => throw(ledger[formation].side, Throw::Summons(formation)),
            Phase::March(side) => Due::March { side, moves_left: self.moves_left },
            Phase::Retreat { formation, .. } => Due::Retreat { side: ledger[formation].side, formation },
            Phase::Battle { attacker, place } => {
                let side = ledger[attacker].side;
                Due::Battle(ledger.enemies_at(side, place).next().map(|(_, enemy)| Pair::new(side, enemy.side)))
            }
            Phase::Over { winner } => Due::Over { winner },
        }
    }

    fn is_unbegun(&self, ledger: &Ledger) -> bool {
        ledger.turn == Turn(1) && matches!(self.phase, Phase::Initiative(_)) && self.throws.iter().any(Vec::is_empty)
    }

    pub(super) fn orders(&self, map: &MapDesign, ledger: &Ledger) -> Vec<Order> {
        let legal = |order: &Order| self.allows(map, ledger, *order).is_ok();
        match self.phase {
            Phase::March(_) => {
                let marches = ledger.in_field().flat_map(|(formation, _, at)| {
                    map.place(at).links.iter().map(move |&to| Order::March { formation, to })
                });
                marches.filter(legal).chain([Order::Halt]).collect()
            }
            Phase::Retreat { formation, .. } => {
                self.retreats(map, ledger, formation).into_iter().map(|to| Order::Retreat { formation, to }).collect()
            }
            _ if self.is_unbegun(ledger) => {
                let everywhere = |formation| map.places().map(move |(to, _)| Order::Station { formation, to });
                ledger.formation_ids().flat_map(everywhere).filter(legal).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The order that moving a formation to a place would be just now, legal or not.
    pub fn order_to_move(&self, ledger: &Ledger, formation: FormationId, to: PlaceId) -> Order {
        match self.phase {
            Phase::Retreat { .. } => Order::Retreat { formation, to },
            _ if self.is_unbegun(ledger) => Order::Station { formation, to },
            _ => Order::March { formation, to },
        }
    }

    /// The one statement of which orders are legal, with the reason for each that is not.
    pub fn allows(&self, map: &MapDesign, ledger: &Ledger, order: Order) -> Result<()> {
        let Some((id, to)) = order.movement() else {
            return if let Phase::March(_) = self.phase { Ok(()) } else { refuse!("No side is marching just now.") };
        };
        let (formation, target) = (&ledger[id], map.place(to));
        let Some(from) = formation.place().filter(|_| !formation.is_garrison()) else {
            refuse!("{} cannot march: it is not a formation in the field.", formation.name);
        };
        let friend = ledger.field_force_at(to).filter(|&other| ledger[other].side == formation.side);
        match (order, self.phase) {
            _ if from == to => refuse!("{} is already at {}.", formation.name, target.name),
            (Order::Station { .. }, _) if self.is_unbegun(ledger) => match target.side == Some(formation.side) {
                true => Ok(()),
                false => refuse!("{} must start on its own side of the frontier.", formation.name),
            },
            (Order::Retreat { .. }, Phase::Retreat { formation: beaten, .. }) => {
                match id == beaten && self.retreats(map, ledger, id).contains(&to) {
                    true => Ok(()),
                    false => refuse!(
                        "{} must retreat one link, to a free place off the attacker’s road.",
                        ledger[beaten].name
                    ),
                }
            }
            (Order::March { .. }, Phase::March(side)) => match friend {
                _ if formation.side != side => refuse!("It is {}’s move.", ledger[side].name),
                _ if formation.has_marched => refuse!("{} has already marched this turn.", formation.name),
                _ if !map.place(from).links.contains(&to) => {
                    refuse!("No road runs from {} to {}. A march is one link.", map.place(from).name, target.name)
                }
                Some(friend) => {
                    refuse!("{} is at {}, and a place holds one formation.", ledger[friend].name, target.name)
                }
                None => Ok(()),
            },
            (_, Phase::Over { .. }) => refuse!("The campaign is over. Undo to go back into it."),
            (_, Phase::Battle { .. }) => refuse!("Nobody can march until the battle has been fought."),
            _ => refuse!("Nobody can march until the dice have been thrown."),
        }
    }

    /// Linked places with room and no enemy. The attacker still holds the road that it came by.
    pub(super) fn retreats(&self, map: &MapDesign, ledger: &Ledger, formation: FormationId) -> Vec<PlaceId> {
        let side = ledger[formation].side;
        let links = ledger[formation].place().into_iter().flat_map(|at| map.place(at).links.iter().copied());
        links
            .filter(|&to| ledger.field_force_at(to).is_none() && ledger.enemies_at(side, to).next().is_none())
            .collect()
    }
}

fn halves_moves(map: &MapDesign, ledger: &Ledger, side: SideId) -> bool {
    ledger.in_field().filter(|(_, formation, _)| formation.side == side).count() <= map.halve_moves_up_to
}

/// All that applying an answer needs, borrowed together.
pub(super) struct Umpire<'a> {
    pub war: &'a mut MapWar,
    pub ledger: &'a mut Ledger,
    pub map: &'a MapDesign,
    pub theatre: Theatre<'a>,
    pub diary: &'a mut Vec<Entry>,
}

impl Umpire<'_> {
    fn note(&mut self, event: Event) {
        self.diary.push(self.ledger.entry(event));
    }

    fn place(&self, id: PlaceId) -> Named<PlaceId> {
        Named { id, name: self.map.place(id).name.clone() }
    }
}
