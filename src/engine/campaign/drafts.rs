//! Replacements: what a battle's loss earns, and how it is shared out among a formation's units.

use super::clerk::Clerk;
use super::{Event, Formation, FormationId, Ledger, Order, PlaceId, Recovery, Replacement, Status, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;

/// How many turns later the second third comes.
const DELAY: u32 = 2;

/// A third of a loss rounded up, at once, and a third rounded to the nearest, later.
pub fn thirds(lost: Strength) -> [Strength; 2] {
    [lost.share(1, 3), Strength((lost.0 + 1) / 3)]
}

fn depleted(formation: &Formation) -> impl Iterator<Item = (usize, Strength)> {
    formation.troops().filter(|(_, unit)| unit.strength < unit.full).map(|(index, unit)| (index, unit.strength))
}

fn weakest(formation: &Formation) -> Option<(usize, Strength)> {
    depleted(formation).min_by_key(|&(_, strength)| strength)
}

/// What its troops lack of their full strength.
fn shortfall(formation: &Formation) -> Strength {
    formation.troops().map(|(_, unit)| unit.full - unit.strength).sum()
}

impl Ledger {
    /// The draft that is waiting to be shared out, and how much of it the pool and the formation can still take.
    pub fn draft_due(&self) -> Option<(Replacement, Strength)> {
        let draft = *self.drafts.iter().find(|draft| draft.due <= self.turn)?;
        let formation = &self[draft.formation];
        let room = shortfall(formation);
        let left = (draft.strength - draft.allotted).min(room).min(self.pool(formation.side).unwrap_or(room));
        Some((draft, if formation.is_active() { left } else { Strength::NONE }))
    }

    pub(super) fn allotments(&self) -> Vec<Order> {
        let each = self.draft_due().into_iter().flat_map(|(draft, _)| depleted(&self[draft.formation]));
        [Order::AllotRest].into_iter().chain(each.map(|(member, _)| Order::Allot { member })).collect()
    }
}

impl Clerk<'_> {
    /// A garrison whose town is back in its side's hands starts from nothing, and fills up by the rule of recovery.
    pub(super) fn raise_again(&mut self, garrison: FormationId, town: PlaceId) {
        self.ledger[garrison].status = Status::At(town);
        self.ledger[garrison].is_tired = true;
        match self.theatre.design.recovery {
            Recovery::Full => _ = self.ledger[garrison].restore(),
            Recovery::Thirds => self.order_drafts(garrison, self.ledger[garrison].full_strength()),
            Recovery::None | Recovery::Rest => {}
        }
    }

    pub fn order_drafts(&mut self, formation: FormationId, lost: Strength) {
        let turns = [self.ledger.turn, Turn(self.ledger.turn.0 + DELAY)];
        let drafts = thirds(lost).into_iter().zip(turns).filter(|(strength, _)| !strength.is_none());
        self.ledger.drafts.extend(drafts.map(|(strength, due)| Replacement {
            formation,
            strength,
            due,
            allotted: Strength::NONE,
        }));
    }

    pub fn allot(&mut self, order: Order) -> Result<()> {
        let Some((draft, left)) = self.ledger.draft_due().filter(|_| self.ledger.allotments().contains(&order)) else {
            refuse!("Replacements are waiting. Give them to a unit that is under strength first.");
        };
        match order {
            Order::Allot { member } => self.give(draft, member),
            _ => self.give_weakest(draft, left),
        }
        Ok(())
    }

    fn give(&mut self, draft: Replacement, member: usize) {
        let formation = &mut self.ledger[draft.formation];
        let (unit, side) = (&mut formation.members[member].unit, formation.side);
        unit.strength = unit.strength + Strength::ONE;
        if let Some(pool) = self.ledger.pools.get_mut(side.index()) {
            *pool = *pool - Strength::ONE;
        }
        let turn = self.ledger.turn;
        if let Some(own) = self.ledger.drafts.iter_mut().find(|own| own.due <= turn) {
            own.allotted = own.allotted + Strength::ONE;
        }
    }

    fn give_weakest(&mut self, draft: Replacement, count: Strength) {
        for _ in 0..count.0 {
            weakest(&self.ledger[draft.formation]).inspect(|&(member, _)| self.give(draft, member));
        }
    }

    /// Closes each draft that is used up, and shares out each that leaves its owner no choice.
    pub fn settle_drafts(&mut self) {
        while let Some((draft, left)) = self.ledger.draft_due() {
            let formation = &self.ledger[draft.formation];
            let is_all_room = shortfall(formation) == left;
            if left.is_none() {
                if let Some(index) = self.ledger.drafts.iter().position(|own| *own == draft) {
                    self.ledger.drafts.remove(index);
                }
                if !draft.allotted.is_none() {
                    self.note(Event::Replaced {
                        formation: self.ledger.named(draft.formation),
                        strength: draft.allotted,
                    });
                }
            } else if is_all_room || depleted(formation).count() == 1 {
                self.give_weakest(draft, left);
            } else {
                return;
            }
        }
    }

    /// Strength that costs the pool nothing, for the weakest units first.
    pub fn top_up(&mut self, id: FormationId, strength: Strength) {
        for _ in 0..strength.0 {
            weakest(&self.ledger[id])
                .inspect(|&(member, had)| self.ledger[id].members[member].unit.strength = had + Strength::ONE);
        }
    }
}
