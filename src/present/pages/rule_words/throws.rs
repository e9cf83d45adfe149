//! Fire, close combat, hits and morale.

use super::{Block, Sentences, blocks, share, table};
use crate::engine::dice::Die;
use crate::engine::rules::{
    Addend, Attack, AttackRule, Defeat, HitMethod, Measure, Method, Modifier, Occasion, Opposed, Retreat, RuleSet,
    Stat, Strength, Tie, ToHit,
};
use crate::engine::text::{capitalised, daggered, joined, signed, spelt};
use crate::present::prose::{modifier_effect, occasion_in_words};

fn modifier_rows(modifiers: &[Modifier]) -> impl Iterator<Item = [String; 2]> {
    modifiers.iter().map(|modifier| [daggered(&modifier.name, modifier.ours), modifier_effect(modifier)])
}

/// `a D6` or `2D6`.
fn handful(dice: u8, die: Die) -> String {
    if dice == 1 { format!("a {die}") } else { format!("{dice}{die}") }
}

pub(super) fn attack(rules: &RuleSet, attack: Attack) -> Vec<Block> {
    let rule = rules.attack(attack);
    let mut text = Sentences::default();
    if let Some(grid) = rules.grid.as_ref().filter(|_| attack == Attack::Fire || rules.is_one_combat) {
        let arc = if grid.facing { ", within the 90° ahead" } else { "" };
        let is_ours = !grid.facing && rule.ours.has("need");
        let melee = if grid.engages { "; it may be engaged" } else { "" };
        text.say(format!("The target must be in range and in sight{arc}{melee}"), is_ours);
        let named = |has: fn(&crate::engine::rules::UnitType) -> bool| {
            let names: Vec<String> =
                rules.types.iter().filter(|kind| has(kind)).map(|kind| kind.name.to_lowercase()).collect();
            (!names.is_empty()).then(|| capitalised(&joined(&names, "or")))
        };
        if let Some(names) = named(|kind| kind.fires_unseen) {
            text.say(format!("{names} may fire unseen"), false);
        }
        if let Some(names) = named(|kind| kind.sees_over_units) {
            text.say(format!("{names} sees over units"), true);
        }
    }
    let results = match &rule.method {
        Method::ToHit(method) => {
            to_hit(rules, attack, rule, method, &mut text);
            Vec::new()
        }
        Method::Opposed(method) => opposed(rules, rule, method, &mut text),
    };
    if let Some(grid) = rules.grid.as_ref().filter(|_| attack == Attack::Melee) {
        text.say_if(
            grid.engages,
            "They stay engaged until one goes, and cannot move or fire",
            grid.ours.has("engages"),
        );
        text.say_if(grid.winner_advances, "The winner may take the emptied area", grid.ours.has("winner-advances"));
        text.say_if(
            grid.general_reach > 0,
            format!("A general helps within {}", spelt(grid.general_reach, grid.board.noun())),
            grid.ours.has("general-reach"),
        );
    }
    let head = if rule.to_hit().is_some_and(|method| method.or_under) { "Need" } else { "Die" };
    blocks([
        text.block(),
        table(&["Modifier", head], modifier_rows(&rule.modifiers)),
        table(&["Result", "Loses"], results),
    ])
}

fn to_hit(rules: &RuleSet, attack: Attack, rule: &AttackRule, method: &ToHit, text: &mut Sentences) {
    let ours = |text: String, key: &str| daggered(text, rule.ours.has(key));
    let die = rule.die;
    let others = method.needs.iter().filter(|need| need.2 != method.need);
    let others: String = others
        .map(|(id, _, need)| format!("; {} troops need {}", id.replace('-', " "), ours(need.to_string(), "needs")))
        .collect();
    let hit = format!(
        "{} or {} hits{others}",
        ours(method.need.to_string(), "need"),
        if method.or_under { "less" } else { "more" }
    );
    let has_own_dice = rules.types.iter().any(|kind| kind.stats.contains_key(&Stat::Melee));
    let is_one_sided = method.one_sided && attack == Attack::Melee;
    text.say_if(is_one_sided, "Only the unit that attacks throws", rule.ours.has("one-sided"));
    match (method.figures_a_die, attack) {
        _ if method.is_die_the_hits => text
            .say(format!("A {die} with its modifiers, never below 0, is the number of hits"), rule.ours.has("method")),
        (Some(figures), _) => {
            let bases = if rules.types.iter().any(|kind| kind.hits_per_base.is_some()) {
                ", and a base throws two"
            } else {
                ""
            };
            text.say(
                format!("A unit throws a {die} for every {}{bases}", rules.measure.of(Strength(figures.into()))),
                rule.ours.has("figures-a-die"),
            );
            text.say(format!("A throw of {hit}"), false);
        }
        (None, Attack::Fire) if has_own_dice => text.say(format!("A unit throws its shooting dice; {hit}"), false),
        (None, _) if attack == Attack::Fire || is_one_sided => text.say(format!("On each {die}, {hit}"), false),
        (None, _) if has_own_dice => text.say(format!("Each unit throws its melee dice; {hit}"), false),
        (None, _) => text.say(format!("Each unit throws a {die}; {hit}"), false),
    }
    text.say_if(
        rule.modifiers.iter().any(|modifier| modifier.scale.is_some()),
        format!("Halve and double the hits last, and round {} once", if method.rounds_down { "down" } else { "up" }),
        rule.ours.has("rounds-down"),
    );
    let faces = if method.always_misses == 1 { "A 1".to_owned() } else { format!("Up to {}", method.always_misses) };
    text.say_if(method.always_misses > 0, format!("{faces} always misses"), rule.ours.has("always-misses"));
    if let Some(face) = &method.always_hits {
        text.say(format!("A {face} always hits"), rule.ours.has("always-hits"));
    }
    if let Some(word) = rules.vocabulary.name(method.strikes_first) {
        text.say(
            format!("A {word} unit strikes before any other, which answers only if it survives"),
            rule.ours.has("strikes-first"),
        );
        text.say("Like units strike together", false);
    }
    if let Some(word) = rules.vocabulary.name(method.unanswered) {
        text.say(format!("A {word} unit is not struck back"), rule.ours.has("unanswered"));
    }
    if let Some((word, need)) = method.volley.and_then(|(word, need)| Some((rules.vocabulary.name(word)?, need))) {
        text.say(
            format!("{} are thrown before the first round, need {need}, and count towards it", capitalised(&word)),
            rule.ours.has("volley"),
        );
    }
    text.say_if(
        method.general_rerolls,
        "A general’s unit throws again as many misses as his combat rating",
        rule.ours.has("general-rerolls"),
    );
}

fn opposed(rules: &RuleSet, rule: &AttackRule, method: &Opposed, text: &mut Sentences) -> Vec<[String; 2]> {
    let measure = rules.measure.name();
    let ours = |key| rule.ours.has(key);
    let adds = match method.adds {
        Addend::Nothing => String::new(),
        Addend::AttackAndDefence => ", the attacker adding its attack and the defender its defence".to_owned(),
        Addend::Factor => ", and adds its factor against that enemy".to_owned(),
        Addend::Strength => format!(", and adds its {measure} and that of a general near it"),
        Addend::LeadInStrength => format!(", and the one with more {measure} adds the difference"),
    };
    text.say(format!("Each side throws a {}{adds}", rule.die), ours("adds"));
    text.say_if(method.one_sided, "An attacker with the lower total suffers nothing", ours("one-sided"));
    text.say_if(
        method.unharmed.has_any(rules.senses.out_of_reach),
        "An attacker beyond its target’s range is never hit",
        ours("unharmed"),
    );
    if let Some(word) = rules.vocabulary.name(method.gives_way) {
        text.say(format!("Beaten {word} also retreat"), ours("gives-way"));
    }
    text.say_if(method.results.len() > 1, "Only the last result that applies counts", ours("results"));
    let (tie, tie_costs) = match method.tie {
        Tie::BothLose => ("A tie: both", "1"),
        Tie::ThrowOff => ("A tie: throw a die each, again if level; the lower", "1"),
        Tie::NoEffect => ("A tie has no effect", "–"),
    };
    let row = |row: &Defeat| {
        let margin = match (row.under, row.at_most) {
            (Some(part), _) => Some(format!("with under {} of the winner’s total", share(part))),
            (_, Some(part)) => Some(format!("with {} of the winner’s total or less", share(part))),
            _ => None,
        };
        let winner = rules.vocabulary.names(row.winner).map(|winner| format!("beaten by {winner}"));
        let parts: Vec<String> = [rules.vocabulary.names(row.loser), winner, margin].into_iter().flatten().collect();
        let when = if parts.is_empty() { "The lower total".to_owned() } else { capitalised(&parts.join(" ")) };
        let retreat = match row.retreat {
            Retreat::No => "",
            Retreat::Also if row.lose.is_none() && !row.removed => " retreats",
            Retreat::Instead => ", unless it chooses to retreat",
            Retreat::Also => "; it also retreats",
            Retreat::UntilClear => "; it also withdraws until no enemy is adjacent",
        };
        [
            daggered(format!("{when}{retreat}"), ours("results")),
            match row.lose {
                _ if row.removed => "all".to_owned(),
                Strength::NONE => "–".to_owned(),
                lost => lost.to_string(),
            },
        ]
    };
    [[daggered(tie, ours("tie")), tie_costs.to_owned()]].into_iter().chain(method.results.iter().map(row)).collect()
}

fn has_retreats(rules: &RuleSet) -> bool {
    let is_opposed = rules.fire.iter().chain([&rules.melee]).any(|rule| rule.opposed().is_some());
    is_opposed || rules.morale.is_some() || matches!(rules.hits.method, HitMethod::Settle { .. } | HitMethod::Choose)
}

pub(super) fn hits(rules: &RuleSet) -> Vec<Block> {
    let hits = &rules.hits;
    let mut text = Sentences::default();
    let one = rules.measure.of(Strength::ONE);
    let mut chart = None;
    let is_ours = hits.ours.has("method");
    match &hits.method {
        _ if rules.fire.iter().chain([&rules.melee]).all(|rule| rule.to_hit().is_none()) => {}
        HitMethod::Remove => text.say("One hit removes a unit", is_ours),
        HitMethod::Lose if rules.measure == Measure::Hits => text.say("Mark each hit", is_ours),
        HitMethod::Lose => text.say(format!("Each hit costs {one}"), is_ours),
        HitMethod::Choose => {
            text.say(format!("The owner of a unit that is shot chooses between {one} and a retreat"), is_ours)
        }
        HitMethod::Save { die } => {
            text.say(format!("Throw a {die} for each hit: the unit’s save or more cancels it, and the rest are casualties; at its stamina a unit is shaken and cannot charge; any excess is dropped after its test"), is_ours);
        }
        HitMethod::Settle { die, loses_up_to } => {
            let each = rules.qualities.iter().zip(loses_up_to);
            let mut rows: Vec<_> = each
                .map(|(quality, &(_, face))| (daggered(&quality.name, hits.ours.has("loses-up-to")), face))
                .collect();
            rows.sort_by_key(|&(_, face)| face);
            chart = Some(Block::HitChart {
                die: *die,
                cost: if hits.sudden_death { "Removed".to_owned() } else { format!("Lose {one}") },
                rows,
            });
            let throw = format!("Throw a {die} for each hit; a unit that may retreat, and will not, loses {one}");
            text.say(throw, hits.ours.has("loses-up-to"));
        }
    }
    if !matches!(hits.method, HitMethod::Remove | HitMethod::Save { .. }) && !hits.sudden_death {
        let removed = match rules.measure {
            Measure::Hits => "A unit is removed when it has taken all its hits".to_owned(),
            measure => format!("With no {} left, a unit is removed", measure.name()),
        };
        let is_only_opposed = rules.fire.iter().chain([&rules.melee]).all(|rule| rule.to_hit().is_none());
        text.say(removed, is_ours || is_only_opposed || hits.ours.has("loses-up-to"));
    }
    text.say_if(hits.sudden_death, "Sudden death: any loss removes the unit", hits.ours.has("sudden-death"));
    if let Some(grid) = rules.grid.as_ref().filter(|_| has_retreats(rules)) {
        let homeward = if grid.retreats_homeward { ", towards its own baseline if possible" } else { "" };
        let noun = grid.board.noun();
        text.say(
            format!("A retreat is one {noun} away from the enemy{homeward}; a unit that cannot loses {one}"),
            true,
        );
        let is_for_ground = grid.retreats_homeward && rules.victory.baseline_squares.is_some();
        text.say_if(is_for_ground, "A unit that has retreated this turn takes no objective", true);
    }
    if let Some(risk) = &rules.generals {
        let or_more =
            |total: u8| if u16::from(total) < u16::from(risk.dice) * u16::from(risk.die.0) { " or more" } else { "" };
        let fatal = [
            risk.killed_on.map(|total| daggered(format!("{total}{}", or_more(total)), risk.ours.has("killed-on"))),
            (risk.killed_up_to > 0).then(|| {
                daggered(
                    format!("{}{}", if risk.killed_up_to > 1 { "up to " } else { "" }, risk.killed_up_to),
                    risk.ours.has("killed-up-to"),
                )
            }),
            (risk.low(true) > risk.low(false)).then(|| format!("up to {} if the unit was removed", risk.low(true))),
        ];
        text.say(
            format!(
                "For each loss beside a general throw {}: he dies on {}",
                handful(risk.dice, risk.die),
                joined(&fatal.into_iter().flatten().collect::<Vec<_>>(), "or")
            ),
            false,
        );
    }
    blocks([chart, text.block()])
}

pub(super) fn morale(rules: &RuleSet) -> Vec<Block> {
    let Some(rule) = &rules.morale else { return Vec::new() };
    let mut text = Sentences::default();
    let ours = |key| rule.ours.has(key);
    let word = |words| rules.vocabulary.name(words);
    let when = rule.when.iter().filter(|&&occasion| occasion != Occasion::Pursuit).map(|&occasion| match occasion {
        Occasion::Battered => format!("each turn once it has lost {}", rules.measure.of(rule.after_losing)),
        other => occasion_in_words(other).to_owned(),
    });
    let less = if rule.less_excess { ", less its casualties beyond stamina" } else { "" };
    text.say(
        format!(
            "A unit tests {}, with {}{less}",
            joined(&when.collect::<Vec<_>>(), "and"),
            handful(rule.dice, rule.die)
        ),
        ours("when"),
    );
    if let Some(word) = word(rule.extra_die) {
        text.say(format!("{} troops throw one more and drop one", capitalised(&word)), ours("extra-die"));
    }
    if let Some(word) = word(rule.shaken_at_best) {
        text.say(format!("A unit at {word} cannot advance, and is shaken at best"), ours("shaken-at-best"));
    }
    text.say_if(rule.when.contains(&Occasion::LostMelee), "A melee is lost by the unit that suffered more", true);
    text.say_if(rule.when.contains(&Occasion::Charging), "Only a steady unit charges home", true);
    let pursuit = format!("To hold back from pursuit takes {} or less", rule.holds_back_up_to);
    text.say_if(rule.when.contains(&Occasion::Pursuit), pursuit, ours("holds-back-up-to"));
    if let Some((word, figures)) = rule.head_count.and_then(|(troops, figures)| Some((word(troops)?, figures))) {
        let test = format!(
            "throw a {} for every {} that they began with, and rout unless the total is under those left",
            rule.die,
            spelt(figures, "figure")
        );
        text.say(format!("{} troops instead {test}", capitalised(&word)), false);
    }
    let lost_by = rule.lost_by.iter().zip(2..).map(|(&add, ratio)| {
        let worse = if ratio == rule.lost_by.len() + 1 { " or worse" } else { "" };
        [daggered(format!("Lost a melee {ratio}:1{worse}"), ours("lost-by")), signed(add)]
    });
    let mut by_quality: Vec<_> =
        rule.steady_by_quality.iter().filter_map(|&(quality, total)| Some((total, word(quality)?))).collect();
    by_quality.sort();
    let by_quality: Vec<String> = by_quality.into_iter().map(|(total, quality)| format!("{quality} {total}")).collect();
    let steady = if by_quality.is_empty() { "Holds".to_owned() } else { format!("Steady ({})", by_quality.join(", ")) };
    let from = |name: &str, key, total: i8| [daggered(name, ours(key)), format!("{total}+")];
    let results = [
        Some(from(&steady, "steady", rule.steady)),
        rule.shaken.map(|total| from("Shaken", "shaken", total)),
        rule.retreat.map(|total| from("Retreats", "retreat", total)),
        Some([if rule.retreat.is_some() { "Is removed" } else { "Retreats" }.to_owned(), "less".to_owned()]),
    ];
    blocks([
        text.block(),
        table(&["Modifier", "Total"], modifier_rows(&rule.modifiers).chain(lost_by)),
        table(&["Result", "Total"], results.into_iter().flatten()),
    ])
}
