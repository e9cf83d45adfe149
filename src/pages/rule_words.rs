//! What a quick-reference sheet says. Every number comes from the rule set, so the sheet cannot disagree with play.

use crate::board::Terrain;
use crate::dice::Die;
use crate::rules::{Arm, Attack, HitRule, RuleSet, ToHit, TurnRule, UnitType};
use crate::text::{capitalised, counted, daggered, joined, signed, spelt};

pub(super) struct Section {
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

pub(super) enum Block {
    Text(String),
    /// Lettered steps, each with a word in bold.
    Steps(Vec<(&'static str, String)>),
    /// The first column is the wide one. A row may have an arm's symbol.
    Table {
        heads: Vec<&'static str>,
        rows: Vec<(Option<Arm>, Vec<String>)>,
    },
    Terrain(Vec<(Terrain, String)>),
    /// For each quality, the highest face that costs strength.
    HitChart {
        die: Die,
        rows: Vec<(String, u8)>,
    },
}

fn table(heads: &[&'static str], rows: impl IntoIterator<Item = [String; 2]>) -> Block {
    Block::Table { heads: heads.to_vec(), rows: rows.into_iter().map(|row| (None, row.to_vec())).collect() }
}

pub(super) fn sections(rules: &RuleSet) -> Vec<Section> {
    let notes = rules.notes.iter().map(|note| Block::Text(daggered(&note.text, note.ours)));
    let sections = [
        ("Turn sequence", turn(rules)),
        ("Units", units(rules)),
        ("Terrain", terrain(rules)),
        ("Fire", rules.fire.as_ref().map(|fire| attack(rules, Attack::Fire, fire)).unwrap_or_default()),
        (if rules.fire.is_some() { "Close combat" } else { "Combat" }, attack(rules, Attack::Melee, &rules.melee)),
        ("Effect of a hit", hits(rules)),
        ("Victory", victory(rules)),
        ("Notes", notes.collect()),
    ];
    sections
        .into_iter()
        .filter(|(_, blocks)| !blocks.is_empty())
        .map(|(title, blocks)| Section { title, blocks })
        .collect()
}

fn turn(rules: &RuleSet) -> Vec<Block> {
    let steps = match &rules.turn {
        TurnRule::ActivationDice { die, ours, .. } => vec![
            ("Set up.", "The defender deploys on its baseline, in its town and in reserve\u{a0}†; then the attacker. The defender may move one unit.".into()),
            ("Throw.", format!("{} each, for how many units may act. The attacker starts turn 1; later the higher throw chooses. Throw ties again\u{a0}†.", daggered(format!("A {die}"), ours.has("die")))),
            ("Fight on.", "Each engaged unit of the side fights a round. If freed, it may move but not attack\u{a0}†.".into()),
            ("Activate.", "A unit fires, or moves and may attack the next square\u{a0}†. The other side then takes steps c and d.".into()),
        ],
        TurnRule::Sectors { sectors, ours } => vec![
            ("Set up.", format!("A D6 each decides the attacker. The defender fills its {}, then the attacker; the rest wait in reserve.", daggered(spelt(*sectors, "sector"), ours.has("sectors")))),
            ("Fight.", "Each sector fights a round, in order from the attacker’s left\u{a0}†.".into()),
            ("Replace.", "A lost unit is replaced at once from the reserve, the attacker choosing first\u{a0}†. The newcomer waits for the next turn.".into()),
            ("Outflank.", "A unit with no enemy in its sector strikes one in a nearest occupied sector\u{a0}†.".into()),
        ],
    };
    vec![Block::Steps(steps)]
}

fn units(rules: &RuleSet) -> Vec<Block> {
    type Figure = fn(&UnitType) -> u32;
    let columns: [(&str, &str, Figure); 5] = [
        ("SP", "strength", |kind| kind.strength.0),
        ("Move", "move", |kind| kind.pace.into()),
        ("Range", "range", |kind| kind.range.into()),
        ("Dice", "fire-dice", |kind| kind.fire_dice.into()),
        ("Points", "points", |kind| kind.points.unwrap_or_default().0),
    ];
    let is_used = |(head, _, figure): &(&str, &str, Figure)| {
        rules.types.iter().any(|kind| figure(kind) > u32::from(*head == "SP"))
    };
    let columns: Vec<_> = columns.into_iter().filter(is_used).collect();
    let row = |kind: &UnitType| {
        let cell = |&(_, key, figure): &(&str, &str, Figure)| match figure(kind) {
            0 => daggered("–", kind.ours.has(key)),
            number => daggered(number.to_string(), kind.ours.has(key)),
        };
        (Some(kind.arm), [kind.name.clone()].into_iter().chain(columns.iter().map(cell)).collect())
    };
    let heads = ["Type"].into_iter().chain(columns.iter().map(|column| column.0)).collect();
    let mut sentences = army_sentences(rules);
    if let TurnRule::ActivationDice { stacking, ours, .. } = &rules.turn {
        sentences.push(format!(
            "A square holds {} and a general, who moves free with a unit and is captured if caught alone\u{a0}†. Units pass through friends.",
            daggered(spelt(*stacking, "unit"), ours.has("stacking"))
        ));
    }
    vec![Block::Table { heads, rows: rules.types.iter().map(row).collect() }, Block::Text(sentences.join(" "))]
}

fn army_sentences(rules: &RuleSet) -> Vec<String> {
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
    let worth = army.points.map(|points| format!(", worth {} points", figure(points.0 as usize, "points")));
    let costed = rules.qualities.iter().chain(&rules.traits).filter(|grade| grade.points.0 > 0);
    let costs: Vec<String> = costed.map(|grade| format!("{} +{}", grade.name.to_lowercase(), grade.points)).collect();
    let size =
        size.map(|size| format!("An army is {size}{}{}.", generals.unwrap_or_default(), worth.unwrap_or_default()));
    size.into_iter().chain((!costs.is_empty()).then(|| format!("Extra points: {}.", costs.join(", ")))).collect()
}

fn terrain(rules: &RuleSet) -> Vec<Block> {
    let ground = &rules.ground;
    let effects = |terrain: Terrain| {
        let lists = [
            (&ground.cover, "cover"),
            (&ground.high, "uphill"),
            (&ground.halts, "ends a move"),
            (&ground.blocks_sight, "blocks sight"),
            (&ground.impassable, "no entry"),
        ];
        lists.iter().filter(|(list, _)| list.contains(&terrain)).map(|(_, effect)| *effect).collect::<Vec<_>>()
    };
    let pictured = [Terrain::Wood, Terrain::Hill, Terrain::BuiltUp, Terrain::River];
    let pictures: Vec<_> = pictured
        .iter()
        .map(|&terrain| (terrain, effects(terrain).join("\n")))
        .filter(|(_, text)| !text.is_empty())
        .collect();
    let others =
        [Terrain::WoodedHill, Terrain::Lake, Terrain::Mountain, Terrain::Fort, Terrain::Jungle, Terrain::Scrub];
    let described = others.into_iter().filter(|&terrain| !effects(terrain).is_empty()).map(|terrain| {
        let like = pictured
            .iter()
            .find(|&&other| effects(other) == effects(terrain))
            .map(|other| format!("as a {}", other.name()));
        format!("{}: {}.", capitalised(terrain.name()), like.unwrap_or_else(|| effects(terrain).join(", ")))
    });
    let is_ours = ["cover", "high", "halts", "blocks-sight", "impassable"].iter().any(|key| ground.ours.has(key));
    let text = daggered(described.collect::<Vec<_>>().join(" "), is_ours);
    if rules.uses_ground() && !pictures.is_empty() {
        vec![Block::Terrain(pictures), Block::Text(text)]
    } else {
        Vec::new()
    }
}

fn attack(rules: &RuleSet, attack: Attack, method: &ToHit) -> Vec<Block> {
    let ours = |text: String, key: &str| daggered(text, method.ours.has(key));
    let word =
        |words| rules.vocabulary.ids().find(|id| rules.vocabulary.flag(id) == words).map(|id| id.replace('-', " "));
    let other_needs = method
        .needs
        .iter()
        .map(|(id, _, need)| format!("; a {} unit needs {}", id.replace('-', " "), ours(need.to_string(), "needs")));
    let hit = format!("{} or more hits{}.", ours(method.need.to_string(), "need"), other_needs.collect::<String>());
    let mut sentences = vec![match attack {
        Attack::Fire => {
            let seers: Vec<&str> =
                rules.types.iter().filter(|kind| kind.sees_over_units).map(|kind| kind.name.as_str()).collect();
            let over = if seers.is_empty() {
                String::new()
            } else {
                format!(" {} sees over units\u{a0}†.", joined(&seers, "or"))
            };
            format!("The target must be in range and in sight.{over} On each {}, {hit}", method.die)
        }
        Attack::Melee => format!("Each unit throws a {}; {hit}", method.die),
    }];
    if method.always_misses > 0 {
        let faces =
            if method.always_misses == 1 { "A 1".to_owned() } else { format!("Up to {}", method.always_misses) };
        sentences.push(ours(format!("{faces} always misses"), "always-misses") + ".");
    }
    sentences.extend(word(method.strikes_first).map(|word| {
        ours(format!("A {word} unit strikes before any other, which answers only if it survives"), "strikes-first")
            + ". Like units strike together."
    }));
    sentences.extend(
        word(method.unanswered).map(|word| ours(format!("A {word} unit is not struck back"), "unanswered") + "."),
    );
    if attack == Attack::Melee && rules.uses_ground() {
        sentences.push("They stay engaged until one goes; the winner may then advance\u{a0}†.".to_owned());
    }
    let rows = method.modifiers.iter().map(|modifier| [daggered(&modifier.name, modifier.ours), signed(modifier.add)]);
    [Block::Text(sentences.join(" "))]
        .into_iter()
        .chain((!method.modifiers.is_empty()).then(|| table(&["Modifier", "Die"], rows)))
        .collect()
}

fn hits(rules: &RuleSet) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut text = match &rules.hits {
        HitRule::Remove { ours } => daggered("One hit removes a unit", ours.has("method")) + ".",
        HitRule::Settle { die, loses_up_to, ours } => {
            let each = rules.qualities.iter().zip(loses_up_to);
            let mut rows: Vec<_> =
                each.map(|(quality, &(_, face))| (daggered(&quality.name, ours.has("loses-up-to")), face)).collect();
            rows.sort_by_key(|&(_, face)| face);
            blocks.push(Block::HitChart { die: *die, rows });
            "A retreat is one square away from the enemy\u{a0}†. A unit that cannot or will not retreat loses 1 SP; at 0 it is removed.".to_owned()
        }
    };
    if let Some(risk) = &rules.generals {
        let total = daggered(risk.killed_on.to_string(), risk.ours.has("killed-on"));
        let or_more =
            if u16::from(risk.killed_on) < u16::from(risk.dice) * u16::from(risk.die.0) { " or more" } else { "" };
        text.push_str(&format!(
            " For each SP lost beside a general throw {}{}: {total}{or_more} kills him.",
            risk.dice, risk.die
        ));
    }
    blocks.push(Block::Text(text));
    blocks
}

fn victory(rules: &RuleSet) -> Vec<Block> {
    let victory = &rules.victory;
    let row = |text: String, key: &str, result: &str| [daggered(text, victory.ours.has(key)), result.to_owned()];
    let share = victory.lost_share.map(|share| {
        let share = match share {
            [1, 2] => "half".to_owned(),
            [1, 3] => "a third of".to_owned(),
            [part, whole] => format!("{part}/{whole} of"),
        };
        let floor = if victory.lost_at_least.is_none() {
            String::new()
        } else {
            format!(" (at least {})", victory.lost_at_least)
        };
        row(format!("The enemy has lost {share} its SP, rounded up{floor}"), "lost-share", "Win")
    });
    let on_grid = |needed: bool| needed && rules.uses_ground();
    let rows = [
        share,
        (victory.units_left > 0)
            .then(|| row(format!("The enemy is down to {}", spelt(victory.units_left, "unit")), "units-left", "Win")),
        victory.baseline_squares.filter(|_| on_grid(true)).map(|squares| {
            row(format!("You end a turn in {} of its baseline", spelt(squares, "square")), "baseline-squares", "Win")
        }),
        on_grid(victory.town_garrison > 0 && victory.baseline_squares.is_some()).then(|| {
            row(
                format!("Or, against up to {} holding a town, in the town", spelt(victory.town_garrison, "unit")),
                "town-garrison",
                "Win",
            )
        }),
        on_grid(true).then(|| [daggered("You withdraw at the end of a turn", true), "Loss".to_owned()]),
        Some([daggered("Both sides are beaten at once", rules.uses_ground()), "Draw".to_owned()]),
        victory.nightfall.map(|turn| row(format!("Night falls after turn {turn}"), "nightfall", "Draw")),
    ];
    vec![table(&["When", "Result"], rows.into_iter().flatten())]
}
