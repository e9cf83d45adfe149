//! What a quick-reference sheet says. Every number comes from the rule set, so the sheet cannot disagree with play.

mod daggers;
mod ground;
mod position;
mod throws;
mod turn;
mod units;
mod victory;
mod wording;

pub use wording::{Block, Section, Sentences, SheetPart, TurnSteps, blocks, share, table};

use crate::engine::rules::{Attack, RuleSet};
use crate::engine::text::daggered;

pub(super) fn sections(rules: &RuleSet) -> Vec<Section> {
    let raising = if rules.is_stand_in { Vec::new() } else { units::raising(rules) };
    let raising = with_matter(vec![("Raising an army", raising)]).into_iter().map(Section::with_daggers_gathered);
    sections_of_play(rules).into_iter().chain(raising).collect()
}

/// All but how to choose an army.
pub(super) fn sections_of_play(rules: &RuleSet) -> Vec<Section> {
    let notes = rules.notes.iter().map(|note| Block::Text(daggered(&note.text, note.ours))).collect();
    let is_fire_apart = rules.fire.is_some() && !rules.is_one_combat;
    let sections = match rules.is_stand_in {
        true => vec![
            ("Keeping the record", notes),
            ("The estimate", throws::attack(rules, Attack::Melee)),
            ("Victory in an estimate", victory::victory(rules)),
        ],
        false => vec![
            ("Turn sequence", turn::turn(rules)),
            ("Units", units::units(rules)),
            ("Range", units::ranges(rules)),
            ("On the board", position::position(rules)),
            ("Terrain", ground::terrain(rules)),
            ("Hidden units", ground::concealment(rules)),
            ("Fire", if is_fire_apart { throws::attack(rules, Attack::Fire) } else { Vec::new() }),
            (rules.attack_name(Attack::Melee), throws::attack(rules, Attack::Melee)),
            ("Effect of a hit", throws::hits(rules)),
            ("Morale", throws::morale(rules)),
            ("Supply", ground::supply(rules)),
            ("Victory", victory::victory(rules)),
            ("Notes", notes),
        ],
    };
    with_matter(sections).into_iter().map(Section::with_daggers_gathered).collect()
}

pub(super) fn with_matter(sections: Vec<(impl Into<String>, Vec<Block>)>) -> Vec<Section> {
    sections
        .into_iter()
        .filter(|(_, blocks)| !blocks.is_empty())
        .map(|(title, blocks)| Section { title: title.into(), blocks })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::Terrain;
    use crate::engine::rules::{GroundRules, HidingRule, RuleFile};

    fn on_squares() -> RuleSet {
        let text = include_str!("../../../../templates/rules/portable-3x3.toml").replacen("format = 1", "", 1);
        toml::from_str::<RuleFile>(&text).unwrap().read().0
    }

    fn says(blocks: &[Block], words: &str) -> bool {
        blocks.iter().any(|block| match block {
            Block::Text(text) | Block::Entry(_, text) => text.contains(words),
            Block::Steps(steps) => steps.iter().any(|(_, text)| text.contains(words)),
            Block::Table { rows, .. } => rows.iter().any(|(_, cells)| cells[0].contains(words)),
            Block::Terrain(_) | Block::HitChart { .. } => false,
        })
    }

    #[test]
    fn ground_to_hide_in_is_pictured_once() {
        let mut rules = on_squares();
        rules.hiding =
            Some(HidingRule { ground: vec![Terrain::Wood], spotted_on: 4, dummies: 2, ours: Default::default() });
        let blocks = ground::terrain(&rules);
        let Block::Terrain(pictures) = &blocks[0] else { panic!("nothing is pictured") };
        assert_eq!(pictures.iter().filter(|(terrain, _)| *terrain == Terrain::Wood).count(), 1);
    }

    #[test]
    fn unusual_terrain_is_told_with_no_pictures() {
        let mut rules = on_squares();
        rules.ground = GroundRules { impassable: vec![Terrain::Lake], ..GroundRules::default() };
        assert!(says(&ground::terrain(&rules), "no entry"));
    }

    #[test]
    fn a_baseline_of_hexes_has_no_squares() {
        let mut rules = on_squares();
        rules.grid.as_mut().unwrap().board = "8x8-hex".parse().unwrap();
        assert!(says(&victory::victory(&rules), "two hexes of its baseline"));
    }

    #[test]
    fn rules_with_no_chargers_say_so() {
        let mut rules = on_squares();
        rules.types.iter_mut().for_each(|kind| kind.never_charges = true);
        assert!(says(&turn::turn(&rules), "No unit may charge"));
    }
}
