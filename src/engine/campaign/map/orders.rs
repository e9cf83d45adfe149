//! Which orders are legal on the map, and why the others are not.

use super::{MapWar, Phase};
use crate::engine::campaign::{FormationId, FormationKind, Ledger, MapDesign, Moves, Order, PlaceId, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::possessive;

impl MapWar {
    /// Formations on linked places may be rearranged until the first die is thrown.
    fn is_unbegun(&self, map: &MapDesign, ledger: &Ledger) -> bool {
        let is_first_throw =
            matches!(self.phase, Phase::Initiative(_)) && self.fortunes.iter().any(|side| side.throws.is_empty());
        ledger.turn == Turn(1) && is_first_throw && map.squares.is_none()
    }

    pub(in crate::engine::campaign) fn orders(&self, map: &MapDesign, ledger: &Ledger) -> Vec<Order> {
        let legal = |order: &Order| self.allows(map, ledger, *order).is_ok();
        match self.phase {
            Phase::March(side) => {
                let marches = ledger.movers(side).flat_map(|(formation, _, at)| {
                    map.place(at).links.iter().map(move |&to| Order::March { formation, to })
                });
                marches.chain([Order::Halt]).filter(legal).collect()
            }
            Phase::Retreat { formation, .. } => {
                self.retreats(map, ledger, formation).into_iter().map(|to| Order::Retreat { formation, to }).collect()
            }
            _ if self.is_unbegun(map, ledger) => {
                let everywhere = |formation| map.places().map(move |(to, _)| Order::Station { formation, to });
                ledger.in_field().flat_map(|(id, ..)| everywhere(id)).filter(legal).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The order that moving a formation to a place would be just now, legal or not.
    pub fn order_to_move(&self, map: &MapDesign, ledger: &Ledger, formation: FormationId, to: PlaceId) -> Order {
        match self.phase {
            Phase::Retreat { .. } => Order::Retreat { formation, to },
            _ if self.is_unbegun(map, ledger) => Order::Station { formation, to },
            _ => Order::March { formation, to },
        }
    }

    /// The one statement of which orders are legal, with the reason for each that is not.
    pub fn allows(&self, map: &MapDesign, ledger: &Ledger, order: Order) -> Result<()> {
        let Some((id, to)) = order.movement() else {
            return match (order, self.phase, &map.moves) {
                (_, _, Moves::Pursuit(_)) => refuse!("A piece must move."),
                (Order::Halt, Phase::March(_), _) => Ok(()),
                _ => refuse!("No side is marching just now."),
            };
        };
        let (formation, target) = (&ledger[id], map.place(to));
        let Some(from) = formation.place().filter(|_| !formation.is_garrison()) else {
            refuse!("{} cannot march: it is not a formation in the field.", formation.name);
        };
        match (order, self.phase) {
            _ if from == to => refuse!("{} is already at {}.", formation.name, target.name),
            (Order::Station { .. }, _) if self.is_unbegun(map, ledger) => match formation.kind {
                FormationKind::Army if target.side == Some(formation.side) => Ok(()),
                FormationKind::Army => refuse!("{} must start on its own side of the frontier.", formation.name),
                _ => refuse!("{} starts where it is.", formation.name),
            },
            (Order::Retreat { .. }, Phase::Retreat { formation: beaten, .. }) => {
                match id == beaten && self.retreats(map, ledger, id).contains(&to) {
                    true => Ok(()),
                    false => refuse!(
                        "{} must retreat one link by land, to a free place off the attacker’s road.",
                        ledger[beaten].name
                    ),
                }
            }
            (Order::March { .. }, Phase::March(side)) if formation.side != side => {
                refuse!("It is {} move.", possessive(&ledger[side].name))
            }
            (Order::March { .. }, Phase::March(_)) => self.allows_march(map, ledger, id, from, to),
            (_, Phase::Over { .. }) => refuse!("The campaign is over. Undo to go back into it."),
            (_, Phase::Battle { .. }) => refuse!("Nobody can march until the battle has been fought."),
            (_, Phase::Draw) => refuse!("Nobody can march until a card has been drawn."),
            _ => refuse!("Nobody can march until the dice have been thrown."),
        }
    }

    fn allows_march(
        &self,
        map: &MapDesign,
        ledger: &Ledger,
        id: FormationId,
        from: PlaceId,
        to: PlaceId,
    ) -> Result<()> {
        let (formation, origin, target) = (&ledger[id], &map.place(from).name, &map.place(to).name);
        let (name, is_fleet, by_sea) =
            (&formation.name, formation.kind == FormationKind::Fleet, map.is_by_sea(from, to));
        let has_fleet =
            ledger.fleets().any(|(_, fleet, at)| fleet.side == formation.side && at == from && !fleet.has_marched);
        let friend = ledger.field_force_at(to).filter(|&other| {
            !is_fleet && (ledger[other].side == formation.side || formation.kind == FormationKind::Piece)
        });
        match (friend, &map.moves) {
            _ if !map.place(from).links.contains(&to) && map.squares.is_some() => {
                refuse!("{target} is not next to {origin}. A move is one {}, across an edge.", map.step())
            }
            _ if !map.place(from).links.contains(&to) => {
                refuse!("No road runs from {origin} to {target}. A march is one link.")
            }
            _ if is_fleet && !by_sea => refuse!("{name} can sail only by a sea link."),
            _ if by_sea && self.fortunes[formation.side.index()].is_storm_bound => {
                refuse!("Storms keep {} fleet in port this turn.", possessive(&ledger[formation.side].name))
            }
            _ if by_sea && !is_fleet && !has_fleet => {
                refuse!("{name} needs a fleet at {origin}, that has not yet sailed, to cross the sea.")
            }
            (Some(friend), _) => refuse!("{} is at {target}, and a place holds one formation.", ledger[friend].name),
            (_, Moves::Cards(_)) => self.pack.allows(
                formation,
                id,
                self.moves_left,
                !is_fleet && ledger.enemies_at(formation.side, to).next().is_some(),
            ),
            (_, Moves::Pursuit(rules)) if !rules.may_step(map, formation.side, from, to) => {
                refuse!("A hound never moves west.")
            }
            (_, Moves::Dice { .. } | Moves::InTurn { .. }) if formation.has_marched => {
                refuse!("{name} has already marched this turn.")
            }
            (_, Moves::Dice { .. } | Moves::InTurn { .. }) if self.moves_left == 0 => {
                refuse!("No marches are left this turn.")
            }
            _ => Ok(()),
        }
    }

    /// Places linked by land, with room and no enemy. The attacker still holds the road that it came by.
    pub(in crate::engine::campaign) fn retreats(
        &self,
        map: &MapDesign,
        ledger: &Ledger,
        formation: FormationId,
    ) -> Vec<PlaceId> {
        let (side, Some(at)) = (ledger[formation].side, ledger[formation].place()) else { return Vec::new() };
        let is_open = |&to: &PlaceId| {
            !map.is_by_sea(at, to)
                && ledger.field_force_at(to).is_none()
                && ledger.enemies_at(side, to).next().is_none()
        };
        map.place(at).links.iter().copied().filter(is_open).collect()
    }
}
