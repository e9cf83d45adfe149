//! Who meets whom, where every side fights in each turn.

use crate::engine::campaign::Turn;
use crate::engine::game::Pair;

/// By the circle method, so that each meets every other before any meets again. With an odd number, one rests.
pub fn pairings<T: Copy>(sides: &[T], turn: Turn) -> Vec<Pair<T>> {
    let mut seats: Vec<Option<T>> = sides.iter().copied().map(Some).collect();
    if seats.len() % 2 == 1 {
        seats.push(None);
    }
    let Some(rounds) = seats.len().checked_sub(1) else { return Vec::new() };
    let played = turn.0.saturating_sub(1) as usize;
    seats[1..].rotate_right(played % rounds);
    let pair = |table: usize| {
        let pair = Pair::new(seats[table]?, seats[rounds - table]?);
        // The first seat never moves, so it attacks by turns; and every pair changes ends when it meets again.
        let is_swapped = (table == 0 && played % rounds % 2 == 1) != (played / rounds % 2 == 1);
        Some(if is_swapped { pair.swapped() } else { pair })
    };
    (0..seats.len() / 2).filter_map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::campaign::SideId;

    #[test]
    fn in_two_circuits_each_side_attacks_every_other_once_and_nobody_fights_twice_in_a_turn() {
        for count in 2..=9_usize {
            let sides: Vec<SideId> = (0..count).map(SideId::at).collect();
            let mut attacks = std::collections::BTreeSet::new();
            for turn in 1..=2 * (count - 1 + count % 2) {
                let pairs = pairings(&sides, Turn(turn as u32));
                let fighting: std::collections::BTreeSet<_> =
                    pairs.iter().flat_map(|pair| [pair.attacker, pair.defender]).collect();
                assert_eq!((pairs.len(), fighting.len()), (count / 2, count / 2 * 2));
                attacks.extend(pairs.iter().map(|pair| (pair.attacker, pair.defender)));
            }
            assert_eq!(attacks.len(), count * (count - 1));
        }
    }
}
