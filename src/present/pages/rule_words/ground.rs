//! Terrain, and the rules that hang on where a unit stands.

use std::collections::BTreeSet;

use super::wording::{counts, terrains};
use super::{Block, Sentences, blocks};
use crate::engine::board::Terrain;
use crate::engine::rules::RuleSet;
use crate::engine::text::{capitalised, daggered, spelt};

pub(super) fn terrain(rules: &RuleSet) -> Vec<Block> {
    let ground = &rules.ground;
    let effects = |terrain: Terrain| {
        let lists = [
            (&ground.cover, "cover", counts(rules, rules.senses.cover)),
            (&ground.high, "uphill", counts(rules, rules.senses.uphill)),
            (&ground.halts, "ends a move", true),
            (&ground.slows, "costs one more", true),
            (&ground.blocks_sight, "blocks sight", true),
            (&ground.impassable, if terrain == Terrain::River { "bridge or ford only" } else { "no entry" }, true),
        ];
        lists
            .iter()
            .filter(|(list, _, matters)| *matters && list.contains(&terrain))
            .map(|(_, effect, _)| *effect)
            .collect::<Vec<_>>()
    };
    let hiding = rules.hiding.iter().flat_map(|hiding| hiding.ground.iter().copied());
    let usual = hiding.chain([Terrain::Wood, Terrain::Hill, Terrain::BuiltUp, Terrain::River]);
    let mut seen = BTreeSet::new();
    let pictured: Vec<Terrain> =
        usual.filter(|&terrain| seen.insert(terrain) && !effects(terrain).is_empty()).take(4).collect();
    let others =
        Terrain::ALL.into_iter().filter(|terrain| !pictured.contains(terrain) && !effects(*terrain).is_empty());
    let described = others.map(|terrain| {
        let like = pictured
            .iter()
            .find(|&&other| effects(other) == effects(terrain))
            .map(|other| format!("as {}", other.name()));
        format!("{}: {}.", capitalised(terrain.name()), like.unwrap_or_else(|| effects(terrain).join(", ")))
    });
    let is_ours =
        ["cover", "high", "halts", "slows", "blocks-sight", "impassable"].iter().any(|key| ground.ours.has(key));
    let crossings = (!effects(Terrain::River).is_empty()).then(|| "Bridge: as open ground. Ford: as river.".to_owned());
    let described: Vec<String> = described.chain(crossings).collect();
    let text = Block::Text(daggered(described.join(" "), is_ours));
    let pictures: Vec<_> = pictured.iter().map(|&terrain| (terrain, effects(terrain).join("\n"))).collect();
    if !rules.has_grid() || pictures.is_empty() && described.is_empty() {
        return Vec::new();
    }
    blocks([(!pictures.is_empty()).then_some(Block::Terrain(pictures)), Some(text)])
}

pub(super) fn concealment(rules: &RuleSet) -> Vec<Block> {
    let mut text = Sentences::default();
    if let Some(hiding) = &rules.hiding {
        let ground = terrains(&hiding.ground);
        text.say(format!("Units that start in {ground} are hidden until they move or fight"), true);
        text.say(format!("Each side may add {} dummies", hiding.dummies), hiding.ours.has("dummies"));
        text.say(
            format!("An enemy entering an adjacent area spots one on {}+", hiding.spotted_on),
            hiding.ours.has("spotted-on"),
        );
        text.say("A unit that walks into one unspotted is ambushed: it stops short and is attacked\u{a0}†", false);
    }
    if let Some(fog) = rules.fog {
        text.say(
            "Fog of war, Daniel Weitz’s idea: a unit shows only foot, horse or guns until it first moves or fights",
            false,
        );
        text.say(format!("Each side may add {}, which vanish when revealed", spelt(fog.blanks, "blank")), true);
    }
    blocks([text.block()])
}

pub(super) fn supply(rules: &RuleSet) -> Vec<Block> {
    let mut text = Sentences::default();
    if let Some(supply) = rules.supply {
        text.say("A unit needs a path free of enemies to its base", false);
        text.say("That is the middle of its baseline, unless the briefing says", true);
        text.say(
            format!(
                "After {} without, it is cut off, and moves {} less",
                spelt(supply.cut_off_after, "turn"),
                supply.slows
            ),
            false,
        );
        let part = if supply.returns_divided_by == 1 {
            String::new()
        } else {
            format!("{} of ", super::share([1, supply.returns_divided_by]))
        };
        text.say(
            format!("Taking the enemy’s base brings back {part}a D6 of lost units, rounded down, once\u{a0}†"),
            false,
        );
    }
    blocks([text.block()])
}
