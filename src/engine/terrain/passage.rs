//! What every map must keep to: its town in the centre, and a way on foot between the baselines.

use crate::engine::board::{Board, Ground, Terrain};
use crate::engine::game::Role;

pub fn put_town_in_centre(board: &Board, ground: &mut Ground) {
    ground.town = Some(board.centre());
    ground.areas[board.centre().index()] = Terrain::BuiltUp;
}

pub fn is_settled(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::BuiltUp | Terrain::Fort)
}

pub fn is_passable(terrain: Terrain) -> bool {
    !matches!(terrain, Terrain::Lake | Terrain::Mountain)
}

pub fn can_be_crossed(board: &Board, ground: &Ground) -> bool {
    if ground.areas.iter().copied().all(is_passable) {
        return true;
    }
    let distances = board.distances(board.baseline(Role::Attacker), |area| is_passable(ground.terrain(area)));
    board.baseline(Role::Defender).iter().any(|area| distances[area.index()] != u8::MAX)
}
