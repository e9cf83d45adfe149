//! Allowances, contact, sieges, supply and allies, as a campaign's sheet states them.

use crate::engine::campaign::{FLANK_TURN, GUNS_NEED, MapDesign};
use crate::engine::text::{capitalised, joined, spelt};
use crate::engine::view::View;
use crate::present::pages::rule_words::{Block, Sentences, SheetPart, blocks, table};

/// `one link` or `up to its allowance`.
pub(super) fn how_far(map: &MapDesign) -> String {
    if map.marches.allowance.is_some() { "up to its allowance".to_owned() } else { format!("one {}", map.step()) }
}

pub(super) fn parts(map: &MapDesign, view: &View) -> Vec<SheetPart> {
    vec![
        ("Allowances", allowances(map, view)),
        ("Before a battle", before_a_battle(map, view)),
        ("Sieges", sieges(map)),
        ("Supply", supply(map)),
        ("Allies", allies(view)),
        ("Fog", fog(map, view)),
    ]
}

fn allowances(map: &MapDesign, view: &View) -> Vec<Block> {
    let rules = &map.marches;
    let mut words = Sentences::default();
    if let Some(allowance) = rules.allowance() {
        words.say(format!("A formation’s allowance is {}", view.phrasebook().value(allowance)), false);
        words.say(
            format!(
                "Each {} costs 1, or as below. It can always go one, and it stops on meeting the enemy",
                map.step()
            ),
            true,
        );
    }
    if let Some(need) = rules.forced {
        words.say(format!("Before it marches it may try a forced march. On {need}+ on a D6 it has half its allowance again, rounded up; otherwise it loses 1 SP"), true);
    }
    let by_terrain =
        rules.costs.iter().map(|(terrain, cost)| [format!("Into {}", terrain.name().to_lowercase()), cost.to_string()]);
    let by_way =
        rules.link_costs.iter().map(|(way, cost)| [format!("By {}, whatever the ground", way.id()), cost.to_string()]);
    let costs = table(&["A step", "Costs"], by_terrain.chain(by_way).filter(|_| rules.allowance.is_some()));
    blocks([words.block(), costs])
}

fn before_a_battle(map: &MapDesign, view: &View) -> Vec<Block> {
    let rules = &map.contact;
    let mut words = Sentences::default();
    words.say_if(rules.declining, "A defender with more units of horse may fall back without a battle. So may such an attacker, if more defenders have marched in", true);
    if rules.guns {
        let bonus =
            rules.guns_bonus().map(|bonus| format!(", plus {}", view.phrasebook().value(bonus))).unwrap_or_default();
        words.say(format!("A neighbour that is not in a battle may march to the guns on a D6{bonus}: it is there on {GUNS_NEED}, late on {}, and otherwise absent. A D6 gives the turn on which a late one comes", GUNS_NEED - 1), false);
        words.say("Afterwards it is back where it was", true);
    }
    blocks([words.block()])
}

fn sieges(map: &MapDesign) -> Vec<Block> {
    let mut words = Sentences::default();
    if map.contact.sieges {
        let open: Vec<&str> = map
            .places()
            .filter(|(_, place)| place.rank.is_some() && !place.has_walls)
            .map(|(_, place)| &*place.name)
            .collect();
        words.say("A defender in a walled town may shut itself in. The attacker then storms it or lays siege", false);
        words.say_if(!open.is_empty(), format!("There are no walls at {}", joined(&open, "or")), false);
        words.say("A storm is a battle with forts along the defender’s edge. If it is won, all inside surrender", true);
        words.say("For one march, besiegers may storm in a later turn, and those inside may sally. They may also sally to join a relieving army’s battle. Those inside get no rest. The siege ends when no besieger is left", true);
    }
    blocks([words.block()])
}

fn supply(map: &MapDesign) -> Vec<Block> {
    let mut words = Sentences::default();
    if let Some(reach) = map.supply.reach {
        words.say(format!("A formation is supplied within {} of a friendly town or depot, by places with no enemy. A besieged town feeds nobody", spelt(reach, map.step())), false);
        words.say_if(map.supply.depots > 0, format!("In place of its march, one that is supplied may make a depot. A side keeps {}, and gives up the oldest. An enemy that enters takes it", spelt(map.supply.depots, "depot")), true);
    }
    blocks([words.block()])
}

fn allies(view: &View) -> Vec<Block> {
    let leaders = view.sides().filter(|&side| view.relations.teams[side] == side && !view.allies(side).is_empty());
    let mut words = Sentences::default();
    let teams: Vec<String> = leaders.map(|side| format!("{} are allies", view.situation().named_team(side))).collect();
    teams.iter().for_each(|team| words.say(capitalised(team), false));
    words.say_if(!teams.is_empty(), "Allies share places and supply, fight together, and win together", false);
    blocks([words.block()])
}

/// When battles are fought, and who takes part.
pub(super) fn contact(map: &MapDesign, words: &mut Sentences) {
    if map.contact.is_after_marches() {
        words.say("Battles wait until all sides have marched, and whoever is attacked is pinned. All that attack one place fight together, on its own ground", false);
        words.say(format!("Those that come from another side enter by that edge on turn {FLANK_TURN}"), true);
        words.say("The battles may be fought in any order, and are settled in the order of attack", false);
    } else {
        words.say("A march on the enemy is fought at once, with all defenders there as one force, and on that place’s own ground", true);
    }
}

pub(super) fn fog(map: &MapDesign, view: &View) -> Vec<Block> {
    let Some(fog) = &map.fog else { return Vec::new() };
    let mut words = Sentences::default();
    let sees = fog.sees.as_ref().map_or("1".to_owned(), |sees| view.phrasebook().value(&sees.0));
    let marches = map.contest().is_none();
    words.say(format!("A side sees from its team’s formations and towns, to a distance of {sees}. It learns only an enemy’s rough size, until they fight"), false);
    words.say("Everyone hears where a battle was, and who won", true);
    let ride = spelt(crate::engine::campaign::SCOUTS_RIDE, map.step());
    words.say_if(marches && fog.scouts > 0, format!("In each turn it may send scouts to {}, up to {ride} beyond an army’s sight. They see that and its neighbours", spelt(fog.scouts, "place")), true);
    words.say_if(marches && fog.dummies > 0, format!("It may have {} out, moving one {} a turn. Each passes for one of its armies until an enemy enters or scouts its place, or sees both at once", spelt(fog.dummies, "dummy force"), map.step()), true);
    blocks([words.block()])
}
