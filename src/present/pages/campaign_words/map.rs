//! The rules of a war on a map, in words.

use super::contest;
use crate::engine::campaign::{CapitalRule, CardRules, MapDesign, Moves, PackCard, PursuitRules, Status};
use crate::engine::dice::Card;
use crate::engine::text::{counted, joined, spelt};
use crate::engine::view::View;
use crate::present::pages::rule_words::{Block, Sentences, SheetPart, TurnSteps, blocks, table};

pub(super) fn parts(map: &MapDesign, view: &View) -> Vec<SheetPart> {
    let step = map.step();
    let far = super::manoeuvre::how_far(map);
    let mut parts = match &map.moves {
        Moves::Pursuit(rules) => return pursuit(rules, map, view),
        Moves::Contest(rules) => {
            return vec![
                ("Turn sequence", contest::turn(Some(*rules), view)),
                ("Events", events(view)),
                ("Fog", super::manoeuvre::fog(map, view)),
                ("Victory", victory(map, view)),
            ];
        }
        Moves::Dice { halve_up_to } => vec![("Turn sequence", turn(map, view, by_dice(*halve_up_to, &far)))],
        Moves::InTurn { marches } => vec![("Turn sequence", turn(map, view, in_turn(view, *marches, &far)))],
        Moves::Sealed => {
            let steps = vec![
                ("Orders.", format!("Each side orders any of its formations to march {far}, unseen by the others.")),
                ("Marches.", "All march together, a step at a time. Where enemies enter one place, its holder or else the weaker is there first. Where they would pass on the road, the stronger attacks †.".to_owned()),
            ];
            vec![("Turn sequence", turn(map, view, steps))]
        }
        Moves::Cards(rules) => {
            vec![("Turn sequence", card_turn(rules, map, view)), ("The cards", cards(rules, step))]
        }
    };
    parts.extend([("Events", events(view)), ("Marching", marching(map, view))]);
    parts.extend(super::manoeuvre::parts(map, view));
    parts.extend([("Battles", battles(map, view)), ("Victory", victory(map, view))]);
    parts
}

/// What a formation stands in.
fn place_noun(map: &MapDesign) -> &'static str {
    if map.squares.is_some() { map.step() } else { "place" }
}

fn in_turn(view: &View, marches: Option<u8>, far: &str) -> TurnSteps {
    let order: Vec<&str> = view.sides().map(|side| view[side].name.as_str()).collect();
    let who = marches.map_or("every formation".to_owned(), |marches| spelt(marches, "formation"));
    vec![("Marches.", format!("In turn, {} may each march {who} {far}.", joined(&order, "and")))]
}

fn by_dice(halve_up_to: usize, far: &str) -> TurnSteps {
    let mut moves = Sentences::default();
    moves.say(format!("Each side in turn throws a D6 for how many formations may march, each {far}"), false);
    moves.say_if(
        halve_up_to > 0,
        format!("With {} or fewer, halve it, rounded down", spelt(halve_up_to, "formation")),
        true,
    );
    vec![
        ("Initiative.", "A D6 each: the higher moves first. Throw again on a tie.".to_owned()),
        ("Marches.", moves.text()),
    ]
}

fn turn(map: &MapDesign, view: &View, mut steps: TurnSteps) -> Vec<Block> {
    if !map.events.is_empty() {
        steps.insert(0, ("Events.", "From turn 2, each side throws a D6 on the table of events †.".to_owned()));
    }
    if view.formations().any(|(_, one)| matches!(one.status, Status::Awaited { due: None })) || map.summons_turn.0 > 1 {
        let turn = map.summons_turn;
        steps.push(("Reinforcements.", format!("After turn {turn}, throw a D6 for each late formation. It comes to its capital on turn {turn} plus the score, or when there is room.")));
    }
    vec![Block::Steps(steps)]
}

fn card_turn(rules: &CardRules, map: &MapDesign, view: &View) -> Vec<Block> {
    let colours = format!(
        "Red is {}, and black {}. Shuffle the 52 cards and two Jokers when they run out †.",
        view[rules.red].name, view[rules.black].name
    );
    let steps = vec![
        ("Draw a card.", colours),
        ("Move.", "That side moves as the card allows.".to_owned()),
        (
            "Attack.",
            format!(
                "Each formation that moved, or that spends a {}, may then attack an adjacent {} †.",
                map.step(),
                place_noun(map)
            ),
        ),
        ("Draw again,", "until the turn has had all its cards.".to_owned()),
    ];
    let mut counts = rules.cards_by_month.to_vec();
    counts.sort_unstable();
    counts.dedup();
    let months = |count: u8| {
        let months = (1..=12).zip(rules.cards_by_month).filter(|&(_, cards)| cards == count);
        let names: Vec<&str> =
            months.filter_map(|(month, _): (u8, _)| Some(&chrono::Month::try_from(month).ok()?.name()[..3])).collect();
        [names.join(", "), count.to_string()]
    };
    blocks([Some(Block::Steps(steps)), table(&["A turn in", "Cards"], counts.into_iter().rev().map(months))])
}

pub(in crate::present::pages) fn card_effect(rules: &CardRules, card: PackCard, step: &str) -> String {
    match card {
        PackCard::Joker { .. } => "Nothing: throw for an event".to_owned(),
        PackCard::Plain(card) => match rules.allowance(card) {
            None => format!("Every formation one {step}"),
            Some(1) => format!("One formation one {step}"),
            Some(squares) => format!("{} in all, split at will", counted(squares, step)),
        },
    }
}

fn cards(rules: &CardRules, step: &str) -> Vec<Block> {
    let of_value = |value| {
        Card::pack().find(|card| card.value() == value).map_or(PackCard::Joker { is_red: true }, PackCard::Plain)
    };
    let rows = [(1, "Ace"), (2, "2–10"), (11, "Jack"), (12, "Queen"), (13, "King"), (0, "Joker")];
    blocks([table(
        &["That side may move", "Card"],
        rows.map(|(value, name)| [card_effect(rules, of_value(value), step), name.to_owned()]),
    )])
}

fn events(view: &View) -> Vec<Block> {
    let tables = view.design().rulebook.tables.iter().filter(|table| table.is_shorthand);
    let rows = tables.flat_map(|own| view.phrasebook().rows(own)).map(|(faces, text)| [text, faces]);
    blocks([table(&["Event", "D6"], rows)])
}

fn marching(map: &MapDesign, view: &View) -> Vec<Block> {
    let mut words = Sentences::default();
    words.say_if(
        map.squares.is_some(),
        "Moves are from edge to edge, never across a corner, into water or over peaks",
        false,
    );
    words.say(format!("A {} holds {} of a side", place_noun(map), spelt(map.marches.stacking, "formation")), true);
    words.say_if(map.marches.lets_reorganise(), "In its own part a side may split and merge formations, and leave units to garrison its towns. Nobody gains a march by it", true);
    words.say_if(!map.garrisons.capital.is_empty() || !map.garrisons.town.is_empty(), "Garrisons never move", false);
    if map.places().any(|(_, place)| !place.sea_links.is_empty()) {
        words.say(
            format!(
                "To cross a sea link an army needs its fleet beside it, and {}+ on a D6. The fleet goes with it",
                map.crossing
            ),
            true,
        );
        words.say("A fleet may sail a link alone, for one march", true);
        match view.fleets().any(|(_, fleet, _)| fleet.has_troops()) {
            true => {
                let rules = view.battlefields().sea_rules.as_ref().map_or(view.rules(), |sea| &sea.set);
                words.say(
                    format!(
                        "A fleet that sails to an enemy’s fights it, under {}. No army can land where enemy ships lie",
                        rules.full_name()
                    ),
                    true,
                )
            }
            false => words.say("Fleets never fight", true),
        }
    }
    blocks([words.block()])
}

fn battles(map: &MapDesign, view: &View) -> Vec<Block> {
    let mut words = Sentences::default();
    super::manoeuvre::contact(map, &mut words);
    words.say("An attacker who does not win stays where it came from", true);
    let through = if view.situation().passes_friends() {
        " If there is none, it may pass through friends to the next."
    } else {
        ""
    };
    words.say(
        format!(
            "A beaten defender retreats one {} by land to a place with room.{through} Otherwise it surrenders",
            map.step()
        ),
        true,
    );
    words.say_if(
        view.formations().any(|(_, one)| one.is_garrison()),
        "A beaten garrison surrenders, and its town is taken",
        true,
    );
    blocks([words.block()])
}

fn victory(map: &MapDesign, view: &View) -> Vec<Block> {
    let rule = view.design().victory.capital;
    let capital =
        format!("the enemy’s capital{}", if map.towns_before_capital { ", once its towns are held," } else { "" });
    let has_capitals = view.sides().any(|side| map.capital(side).is_some());
    let ways = [
        (rule == CapitalRule::Wins && has_capitals).then(|| capital.clone()),
        map.towns_to_win.map(|towns| spelt(towns, "enemy town")),
        map.contest().map(|_| "every place".to_owned()),
    ];
    let ways: Vec<String> = ways.into_iter().flatten().collect();
    let mut words = Sentences::default();
    words.say_if(!ways.is_empty(), format!("Taking {} wins", joined(&ways, "or")), true);
    words.say_if(
        rule == CapitalRule::Eliminates,
        format!("Taking {capital} puts that side out of the war, and the last one in it wins"),
        true,
    );
    contest::last_count(view, &mut words);
    blocks([words.block()])
}

fn pursuit(rules: &PursuitRules, map: &MapDesign, view: &View) -> Vec<SheetPart> {
    let moves = format!(
        "First to move: {}. In each turn one piece moves along one link to an empty place. A hound never moves west. Nothing is taken.",
        view[rules.first].name
    );
    let victory = format!(
        "The hounds win when the hare cannot move. The hare wins on reaching {}, or after {} of the hounds in a row with no advance.",
        map.place(rules.goal).name,
        spelt(rules.stalls, "move")
    );
    vec![("Moving", vec![Block::Text(moves)]), ("Victory", vec![Block::Text(victory)])]
}
