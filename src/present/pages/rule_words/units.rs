//! The table of types, what is special to each, and what armies cost.

use std::collections::BTreeSet;

use super::wording::terrains;
use super::{Block, Sentences, blocks};
use crate::engine::rules::{Addend, Arm, RuleSet, Stat, UnitType};
use crate::engine::text::{capitalised, counted, daggered, joined, spelt};

pub(super) fn units(rules: &RuleSet) -> Vec<Block> {
    type Figure<'a> = &'a dyn Fn(&UnitType) -> String;
    fn stat(kind: &UnitType, stat: Stat) -> String {
        kind.stats.get(&stat).copied().unwrap_or(0).to_string()
    }
    let strength = if rules.measure.name().len() > 4 {
        "Str."
    } else if rules.measure.name() == "SP" {
        "SP"
    } else {
        "Hits"
    };
    let columns: [(&str, &str, Figure); 13] = [
        (strength, "strength", &|kind| kind.strength.to_string()),
        ("Base", "hits-per-base", &|kind| kind.hits_per_base.unwrap_or(0).to_string()),
        ("Move", "move", &|kind| rules.distance(kind.measured.pace)),
        ("Firing", "move-and-fire", &|kind| rules.distance(kind.measured.move_and_fire)),
        ("Range", "range", &|kind| if kind.off_board { "any".to_owned() } else { rules.distance(kind.measured.range) }),
        ("Dice", "fire-dice", &|kind| kind.fire_dice.to_string()),
        ("Att.", "attack", &|kind| kind.attack.to_string()),
        ("Def.", "defence", &|kind| kind.defence.to_string()),
        ("Melee", "stats", &|kind| stat(kind, Stat::Melee)),
        ("Shoot", "stats", &|kind| stat(kind, Stat::Shoot)),
        ("Inches", "stats", &|kind| {
            if stat(kind, Stat::Shoot) == "0" { "0".to_owned() } else { stat(kind, Stat::Inches) }
        }),
        ("Save", "stats", &|kind| stat(kind, Stat::Save)),
        ("Points", "points", &|kind| kind.points.unwrap_or_default().to_string()),
    ];
    let is_used = |(_, key, figure): &(&str, &str, Figure)| {
        let is_telling =
            |kind: &UnitType| figure(kind) != "0" && (figure(kind) != "1" || !["strength", "fire-dice"].contains(key));
        let is_distance = ["move", "move-and-fire", "range"].contains(key);
        rules.types.iter().any(is_telling) && (rules.has_distances() || !is_distance)
    };
    let columns: Vec<_> = columns.into_iter().filter(is_used).collect();
    let row = |kind: &UnitType| {
        let cell = |&(_, key, figure): &(&str, &str, Figure)| {
            daggered(Some(figure(kind)).filter(|text| text != "0").unwrap_or("–".to_owned()), kind.ours.has(key))
        };
        (
            Some(kind.arm),
            [daggered(&kind.name, kind.ours.has("id"))].into_iter().chain(columns.iter().map(cell)).collect(),
        )
    };
    let heads: Vec<_> = ["Type"].into_iter().chain(columns.iter().map(|column| column.0)).collect();
    let mut text = Sentences::default();
    text.say_if(heads.contains(&"Firing"), "Firing is how far it may move in a turn in which it fires", false);
    text.say_if(heads.contains(&"Dice"), "Dice is how many it throws to fire", false);
    text.say_if(heads.contains(&"Base"), "A unit has figures, or bases that each take the hits shown", false);
    text.say_if(heads.contains(&"Melee"), "These are the usual figures; each unit may have its own", false);
    for (class, ..) in rules.melee.to_hit().iter().flat_map(|method| &method.needs) {
        let names: Vec<String> = rules
            .types
            .iter()
            .filter(|kind| kind.classes.contains(class))
            .map(|kind| kind.name.to_lowercase())
            .collect();
        text.say_if(
            !names.is_empty(),
            format!("The {class} troops are {}", joined(&names, "and")),
            rules.melee.ours.has("strikes-first"),
        );
    }
    if let Some((ruler, grid)) = rules.distances.zip(rules.grid.as_ref()) {
        let noun = grid.board.noun();
        let width = ruler.written(ruler.square);
        text.say(format!("Measure on an open table. On a grid a {noun} is {width}, and part of one is dropped"), true);
    }
    specials(rules, &mut text);
    if let Some(grid) = &rules.grid {
        let holds = daggered(spelt(grid.stacking, "unit"), grid.ours.has("stacking"));
        let has_generals = rules.types.iter().any(|kind| kind.arm == Arm::General && !kind.fights);
        let general = if has_generals {
            " and a general, who moves free with a unit or acts alone, and is captured if caught alone"
        } else {
            ""
        };
        text.say(format!("A {} holds {holds}{general}", grid.board.noun()), has_generals);
    }
    blocks([Some(Block::table(&heads, rules.types.iter().map(row).collect())), factors(rules), text.block()])
}

/// What each type adds against each kind of enemy.
fn factors(rules: &RuleSet) -> Option<Block> {
    let mut throws = rules.fire.iter().chain([&rules.melee]).filter_map(|rule| rule.opposed());
    if !throws.any(|method| method.adds == Addend::Factor) {
        return None;
    }
    let row = |kind: &UnitType| {
        let mut each: Vec<String> = kind
            .factors
            .iter()
            .map(|(enemy, factor)| format!("{factor} against {}", enemy.replace('-', " ")))
            .collect();
        if each.is_empty() {
            each.push(format!("{} against any", kind.factor));
        } else if kind.factor > 0 {
            each.push(format!("otherwise {}", kind.factor));
        }
        let text = format!("{}: {}", kind.name, each.join(", "));
        (None, vec![daggered(text, kind.ours.has("factors") || kind.ours.has("factor"))])
    };
    let mut rows: Vec<_> = rules.types.iter().filter(|kind| kind.arm != Arm::General || kind.fights).map(row).collect();
    let classes: BTreeSet<&String> = rules.types.iter().flat_map(|kind| &kind.classes).collect();
    for class in classes.into_iter().filter(|class| rules.types.iter().any(|kind| kind.factors.contains_key(*class))) {
        let members = rules.types.iter().filter(|kind| kind.classes.contains(class));
        let names: Vec<String> = members.map(|kind| kind.name.to_lowercase()).collect();
        rows.push((None, vec![format!("“{}” means {}", capitalised(&class.replace('-', " ")), joined(&names, "and"))]));
    }
    Some(Block::table(&["Factors"], rows))
}

/// Types that share a special rule are named together.
fn specials(rules: &RuleSet, text: &mut Sentences) {
    type Special = fn(&UnitType) -> Option<String>;
    let specials: [(&str, Special); 10] = [
        ("strengths", |kind| {
            let each: Vec<String> =
                kind.strengths.iter().map(|(quality, strength)| format!("{strength} if {quality}")).collect();
            (!each.is_empty()).then(|| format!("strength {}", each.join(", ")))
        }),
        ("evades-on", |kind| kind.evades_on.map(|need| format!("evades a charge on {need}+, by retreating"))),
        ("retires", |kind| kind.retires.then(|| "may retire one area after a melee".to_owned())),
        ("moves-after-attack", |kind| kind.moves_after_attack.then(|| "may move after attacking".to_owned())),
        ("jams-on-ones", |kind| kind.jams_on_ones.map(|ones| format!("{ones} or more 1s jam it for the next turn"))),
        ("ammunition-die", |kind| kind.ammunition_die.map(|die| format!("a {die} of ammunition, thrown at the start"))),
        ("ammunition", |kind| kind.ammunition.map(|shots| format!("{} in a battle", spelt(shots, "attack")))),
        ("never-at", |kind| (!kind.never_at.is_empty()).then(|| format!("never at {}", terrains(&kind.never_at)))),
        ("bogs", |kind| {
            kind.bogs.as_ref().map(|bogs| format!("needs {}+ to move into {}", bogs.need, terrains(&bogs.ground)))
        }),
        ("fights", |kind| kind.fights.then(|| "may be attacked when alone".to_owned())),
    ];
    for (key, special) in specials {
        let mut all: Vec<(String, Vec<&UnitType>)> = Vec::new();
        for (kind, words) in rules.types.iter().filter_map(|kind| Some((kind, special(kind)?))) {
            match all.iter_mut().find(|(known, _)| *known == words) {
                Some((_, kinds)) => kinds.push(kind),
                None => all.push((words, vec![kind])),
            }
        }
        for (words, kinds) in all {
            let names: Vec<String> = kinds
                .iter()
                .enumerate()
                .map(|(index, kind)| if index == 0 { kind.name.clone() } else { kind.name.to_lowercase() })
                .collect();
            text.say(format!("{}: {words}", joined(&names, "and")), kinds.iter().any(|kind| kind.ours.has(key)));
        }
    }
}

fn army(rules: &RuleSet, text: &mut Sentences) {
    let army = &rules.army;
    let figure = |number: usize, key: &str| daggered(number.to_string(), army.ours.has(key));
    let size = match (army.fewest_units, army.most_units) {
        (Some(fewest), Some(most)) => {
            Some(format!("{} to {} units", figure(fewest, "fewest-units"), figure(most, "most-units")))
        }
        (None, Some(most)) => Some(format!("{} units", figure(most, "most-units"))),
        (Some(fewest), None) => Some(format!("at least {} units", figure(fewest, "fewest-units"))),
        (None, None) => None,
    };
    let generals = army
        .most_generals
        .map(|most| format!(" and {}", daggered(counted(most, "general"), army.ours.has("most-generals"))));
    let worth = army.points.map(|points| format!(", worth {}", daggered(points.in_words(), army.ours.has("points"))));
    if let Some(size) = &size {
        text.say(format!("An army is {size}{}{}", generals.unwrap_or_default(), worth.unwrap_or_default()), false);
    }
    let costed = rules.qualities.iter().chain(&rules.traits).filter(|grade| !grade.points.is_none());
    let costs: Vec<String> = costed.map(|grade| format!("{} +{}", grade.name.to_lowercase(), grade.points)).collect();
    text.say_if(!costs.is_empty(), format!("Extra points: {}", costs.join(", ")), false);
}

pub(super) fn ranges(rules: &RuleSet) -> Vec<Block> {
    let Some(conversion) = &rules.conversion else { return Vec::new() };
    let mut text = Sentences::default();
    let step = conversion.step;
    let bands: Vec<String> =
        conversion.squares_from.iter().zip(1..).map(|(inches, squares)| format!("{squares} from {inches}\"")).collect();
    text.say(format!("Range in squares: {}", bands.join(", ")), false);
    text.say(
        format!("Beyond {}\", one more for each {step}\" or part", conversion.longest),
        conversion.ours.has("longest"),
    );
    text.say("A shorter weapon reaches the next square only if the unit has not moved", true);
    blocks([text.block()])
}

pub(super) fn raising(rules: &RuleSet) -> Vec<Block> {
    let mut text = Sentences::default();
    army(rules, &mut text);
    random_army(rules, &mut text);
    [blocks([text.block()]), prices(rules)].concat()
}

fn prices(rules: &RuleSet) -> Vec<Block> {
    let Some(conversion) = &rules.conversion else { return Vec::new() };
    let mut text = Sentences::default();
    let step = conversion.step;
    let prices: Vec<String> = conversion
        .shooting_die
        .iter()
        .zip(1_usize..)
        .map(|(price, row)| format!("{price} to {}\"", row * usize::from(step)))
        .collect();
    text.say(format!("A shooting die costs {}", prices.join(", ")), conversion.ours.has("shooting-die"));
    let priced = || rules.types.iter().filter_map(|kind| Some((kind, kind.tariff?)));
    for (kind, flat) in priced().filter_map(|(kind, tariff)| Some((kind, tariff.flat_range?))) {
        text.say(
            format!("{} pays {} for each {}\" instead, at most {}", kind.name, flat.points, flat.inches, flat.most),
            true,
        );
    }
    let row = |(kind, tariff): (&UnitType, crate::engine::rules::Tariff)| {
        let pips = [tariff.melee, tariff.save, tariff.stamina].map(|points| points.to_string());
        (None, [daggered(&kind.name, kind.ours.has("tariff"))].into_iter().chain(pips).collect())
    };
    blocks([
        text.block(),
        Some(Block::table(&["Points a pip", "Melee", "Save", "Stamina"], priced().map(row).collect())),
    ])
}

fn random_army(rules: &RuleSet, text: &mut Sentences) {
    if let Some(table) = &rules.army.random {
        let always = if table.always.is_empty() { String::new() } else { format!("take {} and ", table.always) };
        let limit = if rules.army.points.is_some() { "up to " } else { "" };
        text.say(
            format!("For a random army, {always}draw {limit}{} from {}", table.draw, table.from).replace('=', " "),
            rules.army.ours.has("random"),
        );
    }
}
