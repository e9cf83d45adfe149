//! The rules of a contest, and the last count of any war, in words.

use crate::engine::campaign::{Attackers, ContestRules, Targets};
use crate::engine::view::View;
use crate::present::pages::rule_words::{Block, Sentences};

const PAIRS: &str = "Every side fights in each turn, and meets each other side before it meets any again. With an odd number, one rests †.";

/// With no rules, it has no map.
pub(super) fn turn(rules: Option<ContestRules>, view: &View) -> Vec<Block> {
    let Some(rules) = rules else { return vec![Block::Text(PAIRS.to_owned())] };
    let first = view.sides().next().map_or("", |first| &view[first].name);
    let who = match rules.attacker {
        Attackers::Winner => {
            format!("{first} attacks first, and then whoever won the last battle; after a draw, its defender.")
        }
        Attackers::InTurn => format!("{first} attacks first, and then each side in turn."),
        Attackers::Dice => format!("{first} attacks first. After that each side throws a D6, and the highest attacks."),
        Attackers::Pairs => PAIRS.to_owned(),
    };
    let target = match rules.target {
        Targets::Adjacent => "The attacker picks a place next to one of its own.",
        Targets::Any => "The attacker picks any place that it does not hold.",
        Targets::Dice => "A die picks one of the places next to the attacker’s own.",
    };
    vec![Block::Steps(vec![
        ("Who attacks.", who),
        ("Where.", format!("{target} If nobody holds it, the enemy defends it.")),
        ("The battle.", "The whole armies meet, and the winner takes the place.".to_owned()),
    ])]
}

pub(super) fn last_count(view: &View, words: &mut Sentences) {
    let design = view.design();
    let Some(last) = design.calendar.map(|calendar| calendar.last_turn) else { return };
    let score = match (&design.victory.most, view.situation().score_name()) {
        (Some(most), name) if name == "points" => format!("the higher score ({})", view.phrasebook().value(most)),
        (_, name) => format!("more {name}"),
    };
    words.say(
        format!("After turn {last} the side with {score} wins; otherwise it is a draw"),
        design.victory.most.is_none(),
    );
}
