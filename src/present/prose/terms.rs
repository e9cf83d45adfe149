//! What a side must do to win a battle, and what else a scenario binds it to.

use crate::engine::battle::{Battle, Bonus, Post};
use crate::engine::board::{Area, Compass};
use crate::engine::game::Role;
use crate::engine::text::{joined, possessive, signed, spelt};

/// `two squares of Ostrau’s baseline` or `the town`, if ground can win the battle.
pub fn objective(battle: &Battle, side: Role) -> Option<String> {
    let (areas, needed) = battle.objective(side)?;
    let terms = &battle.engagement.terms.sides;
    let noun = battle.board.id.noun();
    let names = areas.iter().map(|&area| battle.board.name(area)).collect::<Vec<_>>();
    Some(match (&terms[side].objective, side) {
        (Some(objective), _) => {
            let some = if needed > 1 { format!("{} of ", spelt(needed, noun)) } else { String::new() };
            let by =
                objective.by.as_ref().map(|kind| format!(" with its {}", kind.replace('-', " "))).unwrap_or_default();
            let turns = if objective.turns > 1 {
                format!(" for {} running", spelt(objective.turns, "turn"))
            } else {
                String::new()
            };
            format!("{some}{}{by}{turns}", objective.name)
        }
        (None, _) if !terms[side.other()].withdraws_if_lost.is_empty() => joined(&names, "or"),
        (None, Role::Attacker) if battle.town_to_take().is_some() => "the town".to_owned(),
        _ => format!(
            "{} of {} baseline",
            spelt(needed, noun),
            possessive(&battle.engagement.forces[side.other()].banner.name)
        ),
    })
}

/// A sentence for each side that has a way to win other than breaking the enemy.
pub fn aims(battle: &Battle) -> Vec<String> {
    let aim = |side: Role| {
        let terms = &battle.engagement.terms.sides[side];
        let ways = [
            objective(battle, side).map(|ground| format!("standing in {ground}")),
            terms.destroys.map(|count| format!("destroying {}", spelt(count, "unit"))),
            terms.wins_at_nightfall.then(|| format!("lasting {}", spelt(battle.last_turn(), "turn"))),
        ];
        let ways: Vec<String> = ways.into_iter().flatten().collect();
        (!ways.is_empty())
            .then(|| format!("{} can win by {}.", battle.engagement.forces[side].banner.name, joined(&ways, "or by")))
    };
    Role::BOTH.into_iter().filter_map(aim).collect()
}

/// A paragraph for each side that a scenario binds in some way: where it starts, who comes late, and its own rules.
pub fn special_terms(battle: &Battle) -> Vec<String> {
    let engagement = &battle.engagement;
    let board = &battle.board;
    let names = |areas: &[Area], link| joined(&areas.iter().map(|&area| board.name(area)).collect::<Vec<_>>(), link);
    let paragraph = |side: Role| {
        let terms = &engagement.terms.sides[side];
        // Units that come on together are named together.
        let mut postings: Vec<(Post, Vec<&str>)> = Vec::new();
        for (unit, &post) in engagement.side(side).zip(&terms.posts) {
            let name = engagement.unit(unit).name.as_str();
            match postings.iter_mut().find(|(known, _)| *known == post) {
                Some((_, names)) => names.push(name),
                None => postings.push((post, vec![name])),
            }
        }
        let posting = |(post, names): (Post, Vec<&str>)| {
            let who = joined(&names, "and");
            let edge = |from: Compass| {
                let edge =
                    ["the far edge", "the right", "the near edge", "the left"][battle.edge_towards(from) as usize];
                format!(" from the {} ({edge}, as the attacker sees it)", from.name())
            };
            let at = post.at.map(|area| format!(" at {}", board.name(area))).or(post.from.map(edge));
            match post.arrives {
                0 | 1 => Some(format!("{who}{}", at?)),
                turn => Some(format!("{who} on turn {turn}{}", at.unwrap_or_default())),
            }
        };
        let posts: Vec<String> = postings.into_iter().filter_map(posting).collect();
        let bonus = |bonus: &Bonus| {
            let when = if bonus.when.is_empty() { String::new() } else { format!(" ({})", joined(&bonus.when, "and")) };
            format!("Its units have {} when attacked{when}.", signed(bonus.add))
        };
        let sentences = [
            (!terms.deploys_in.is_empty()).then(|| format!("It deploys in {}.", names(&terms.deploys_in, "or"))),
            (!posts.is_empty()).then(|| format!("It has {}.", posts.join("; "))),
            battle.base(side).map(|base| format!("Its supply base is {}.", board.name(base))),
            terms.dummies.filter(|&count| count > 0).map(|count| format!("It may add {}.", spelt(count, "blank"))),
            terms.defence_bonus.as_ref().map(bonus),
            (terms.modifier != 0).then(|| format!("All its units have {} in combat.", signed(terms.modifier))),
            (!terms.words.is_empty())
                .then(|| format!("Its units count as {}.", joined(&terms.words, "and").replace('-', " "))),
            (terms.stands_until > 1).then(|| {
                format!(
                    "Until turn {} it neither moves nor charges, unless it has destroyed a unit.",
                    terms.stands_until
                )
            }),
            terms.opens_with_one_formation.then(|| {
                "It uses one formation only, of its player’s choice, until the first close combat.".to_owned()
            }),
            (!terms.withdraws_if_lost.is_empty())
                .then(|| format!("It withdraws if it loses {}.", names(&terms.withdraws_if_lost, "or"))),
        ];
        let sentences: Vec<String> = sentences.into_iter().flatten().collect();
        (!sentences.is_empty()).then(|| format!("{}. {}", engagement.forces[side].name, sentences.join(" ")))
    };
    Role::BOTH.into_iter().filter_map(paragraph).collect()
}
