//! The checks on a map's rules for marches, contact and supply, which need its sentences to hand.

use super::MapDesign;
use super::manoeuvre::LONGEST_MARCH;
use crate::engine::campaign::design::rulebook::{HolderKind, Provision, Rulebook, Trigger};
use crate::engine::fault::Findings;

impl MapDesign {
    pub fn check_manoeuvre(&self, book: &Rulebook, provisions: &[Provision], found: &mut Findings) {
        let setting = book.setting(provisions, HolderKind::Formation, Some(Trigger::TurnStart));
        let marches = &self.marches;
        if let Some(allowance) = marches.allowance() {
            found.take("map.marches.allowance", setting.amount(allowance));
            found.within("map.marches.allowance", allowance.constant().unwrap_or(1), 1..=LONGEST_MARCH.into());
        }
        let sees = self.fog.as_ref().and_then(|fog| fog.sees.as_ref()).map(|sees| &sees.0);
        for (key, amount) in [("map.contact.guns-bonus", self.contact.guns_bonus()), ("map.fog.sees", sees)] {
            let Some(amount) = amount else { continue };
            found.take(key, setting.amount(amount));
            if amount.dice().next().is_some() {
                found.add(key, "This is never thrown for. Remove its dice.");
            }
        }
        if let Some(fog) = &self.fog {
            found.within("map.fog.sees", sees.and_then(|sees| sees.constant()).unwrap_or(1), 0..=LONGEST_MARCH.into());
            found.within("map.fog.scouts", fog.scouts, 0..=20);
            found.within("map.fog.dummies", fog.dummies, 0..=20);
            if !provisions.contains(&Provision::Battles) {
                found.add("map.fog", "A pursuit is played with every piece in sight. Leave out the fog.");
            }
        }
        for (terrain, &cost) in &marches.costs {
            found.within(format!("map.marches.costs.{}", terrain.id()), cost, 1..=LONGEST_MARCH);
        }
        for (way, &cost) in &marches.link_costs {
            found.within(format!("map.marches.link-costs.{}", way.id()), cost, 1..=LONGEST_MARCH);
        }
        found.within("map.marches.stacking", marches.stacking, 1..=20);
        found.within("map.marches.forced", marches.forced.unwrap_or(1), 1..=6);
        found.within("map.supply.reach", self.supply.reach.unwrap_or(0), 0..=LONGEST_MARCH);
        found.within("map.supply.depots", self.supply.depots, 0..=50);
        if self.supply.depots > 0 && self.supply.reach.is_none() {
            found.add("map.supply.depots", "Depots feed nobody without a line of supply. Give it a reach.");
        }
        let is_used = marches.allowance.is_some()
            || marches.lets_reorganise()
            || self.contact.is_after_marches()
            || self.contact.sieges
            || self.supply.reach.is_some();
        if is_used && !provisions.contains(&Provision::Marches) {
            let fix = "Remove its rules for marches, contact and supply, or let the sides move in another way.";
            found.add("map.moves", format!("No armies march in a contest or a pursuit. {fix}"));
        }
    }
}
