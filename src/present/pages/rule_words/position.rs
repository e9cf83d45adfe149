//! What the board means: the things that a player who has never seen the game must be told. All are our own rulings.

use super::wording::{Block, counts};
use crate::engine::rules::RuleSet;
use crate::engine::text::daggered;

pub(super) fn position(rules: &RuleSet) -> Vec<Block> {
    let Some(grid) = &rules.grid else { return Vec::new() };
    let noun = grid.board.noun();
    let senses = &rules.senses;
    let facing = match grid.facing {
        true => "A unit may turn once as it acts",
        false => "Every unit faces the enemy’s baseline",
    };
    let has_shots = rules.types.iter().any(|kind| kind.measured.range > 0);
    let entries = [
        (
            grid.board.is_square(),
            "Distance.",
            "Move, attack and count range across edges, never diagonally".to_owned(),
        ),
        (true, "Moving.", "Units pass through friends. Terrain does not slow or stop a move wholly by road".to_owned()),
        (
            grid.board.reserves,
            "Reserve.",
            "It lies behind the baseline, a side’s own back row. It holds any number, who neither fight nor can be attacked. Only a retreat leads back into it".to_owned(),
        ),
        (
            counts(rules, senses.flanking),
            "Flanks.",
            format!("{facing}. An attack from a {noun} level with it, or behind it, is on its flank or rear"),
        ),
        (counts(rules, senses.uphill), "Uphill.", "On a hill, against an enemy who is not".to_owned()),
        (counts(rules, senses.overlapped), "Overlapped.", format!("With a second enemy beside it, in another {noun}")),
        (counts(rules, senses.charging), "Charging.", "Attacking, in the first round".to_owned()),
        (
            has_shots,
            "Sight.",
            "From centre to centre. Units between block it, as does some terrain; along an edge or through a corner, only if both sides do".to_owned(),
        ),
    ];
    let said = entries.into_iter().filter(|(applies, ..)| *applies);
    said.map(|(_, lead, text)| Block::Entry(lead.to_owned(), daggered(text + ".", true))).collect()
}
