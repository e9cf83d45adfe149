//! A list's own total may tell whether "3 x Infantry (12 SP)" means 12 each, or 12 in all.

use super::amount::{Basis, Quantity};
use super::phrase::Phrase;
use crate::engine::army::Lexicon;

/// What the units come to, with any amount whose basis was only presumed taken on this one.
fn sum(units: &[&mut Phrase], quantity: Quantity, presumed: Option<Basis>, lexicon: &Lexicon) -> f64 {
    let of = |unit: &Phrase| {
        let count = unit.count.unwrap_or(1) as f64;
        let usual = unit.troops.kind.filter(|_| quantity == Quantity::Strength);
        match unit.amount(quantity) {
            Some(amount) if presumed.filter(|_| amount.is_presumed).unwrap_or(amount.basis) == Basis::InAll => {
                amount.number
            }
            Some(amount) => amount.number * count,
            None => usual.map_or(0.0, |kind| f64::from(lexicon.rules.unit_type(kind).strength.0) * count),
        }
    };
    units.iter().map(|unit| of(unit)).sum()
}

/// Takes the reading that agrees with the total, which is then presumed no longer. Says whether one does.
pub fn settle(units: &mut [&mut Phrase], quantity: Quantity, total: f64, lexicon: &Lexicon) -> bool {
    let readings = [None, Some(Basis::Each), Some(Basis::InAll)];
    let Some(basis) = readings.into_iter().find(|&basis| (sum(units, quantity, basis, lexicon) - total).abs() < 0.01)
    else {
        return false;
    };
    let amounts = units.iter_mut().flat_map(|unit| &mut unit.amounts);
    for amount in amounts.filter(|amount| amount.quantity == quantity && amount.is_presumed) {
        amount.basis = basis.unwrap_or(amount.basis);
        amount.is_presumed = false;
    }
    true
}
