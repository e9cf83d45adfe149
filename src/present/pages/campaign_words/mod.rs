//! What a campaign's reference sheet says. Every number comes from its design.

mod contest;
mod manoeuvre;
mod map;
mod own_rules;

pub(super) use map::card_effect;

use super::rule_words::{Block, Section, Sentences, SheetPart, blocks, share, table, with_matter};
use crate::engine::battle::BattleResult;
use crate::engine::campaign::Pairing;
use crate::engine::campaign::{
    ChainDesign, Design, FormationKind, Link, LogRules, Provision, Recovery, Theatre, TrackDesign,
};
use crate::engine::dates::{long_date, year_name};
use crate::engine::game::Role;
use crate::engine::rules::RuleSet;
use crate::engine::text::{capitalised, counted, daggered, joined, possessive, spelt};
use crate::engine::view::View;
use crate::present::prose::Phrasebook;

pub(super) fn sections(design: &Design, view: &View, rules: &RuleSet) -> Vec<Section> {
    let mut parts = vec![(if design.is_book() { "The record" } else { "The war" }, outline(design, rules))];
    parts.extend(design.map().into_iter().flat_map(|map| map::parts(map, view)));
    parts.extend(design.chain().into_iter().flat_map(|chain| stages(chain, view)));
    parts.extend(design.track().into_iter().flat_map(race));
    parts.extend(design.log().map(scoring));
    if let Theatre::Rounds(_) = design.theatre {
        parts.push(("Turn sequence", contest::turn(None, view)));
    }
    if matches!(design.theatre, Theatre::Rounds(_)) || design.map().is_none() && design.victory.most.is_some() {
        let mut words = Sentences::default();
        contest::last_count(view, &mut words);
        parts.push(("The last count", blocks([words.block()])));
    }
    let words = Phrasebook::of(design, rules);
    if design.has_battles() && !design.is_book() {
        parts.push(("Mustering", own_rules::muster(words)));
    }
    if design.provisions().contains(&Provision::Regulars) {
        parts.extend([("Losses", losses(design)), ("The armies", armies(view))]);
    }
    let notes = design.notes.iter().map(|note| Block::Text(daggered(&note.text, note.ours))).collect();
    [with_matter(parts), with_matter(own_rules::parts(words)), with_matter(vec![("Notes", notes)])]
        .into_iter()
        .flatten()
        .collect()
}

fn outline(design: &Design, rules: &RuleSet) -> Vec<Block> {
    let mut words = Sentences::default();
    if let Some(calendar) = design.calendar.filter(|_| design.has_battles()) {
        let day = format!("on {}", long_date(calendar.start()));
        let (start, mut length) = match (calendar.years_a_turn, calendar.months_a_turn, calendar.turns_a_day) {
            (0, 0, 0) => (day, spelt(calendar.days_a_turn, "day")),
            (0, 0, turns) => (day, format!("one of {turns} in a day")),
            (0, months, _) => (day, spelt(months, "month")),
            (years, ..) => (format!("in {}", year_name(calendar.start())), spelt(years, "year")),
        };
        if let Some(dice) = calendar.diced_days.map(|days| days.amount()) {
            length = if length == spelt(0, "day") {
                format!("{dice} days")
            } else {
                format!("{length}, and {dice} days more")
            };
        }
        words.say(format!("It opens {start}"), false);
        words.say_if(design.chain().is_none(), format!("A turn is {length}"), false);
        words.say_if(design.chain().is_none(), format!("The last is turn {}", calendar.last_turn), true);
        words.say(format!("Battles are fought under {}", rules.full_name()), false);
    }
    blocks([(!design.summary.is_empty()).then(|| Block::Text(design.summary.clone())), words.block()])
}

fn stages(chain: &ChainDesign, view: &View) -> [SheetPart; 2] {
    let name = |link| match link {
        Link::Stage(index) => format!("battle {}", index + 1),
        Link::Ending(index) => format!("“{}”", chain.endings[index].name),
    };
    let stage = |(index, stage): (usize, &crate::engine::campaign::Stage)| {
        let [attacker, defender] = Role::BOTH.map(|role| {
            let names: Vec<&str> = stage.formations[role].iter().map(|&id| &*view[id].name).collect();
            format!("{} {}", possessive(&view[stage.sides[role]].name), joined(&names, "and"))
        });
        let next = BattleResult::ALL.map(|result| {
            format!(
                "{}: {}",
                result.winner().map_or("a draw", |role| &view[stage.sides[role]].name),
                name(stage.next(result))
            )
        });
        Block::Text(format!(
            "{}. {}. {attacker} against {defender}. {}.",
            index + 1,
            stage.meeting.name,
            next.join("; ")
        ))
    };
    let how = "The first force attacks. Whoever wins picks out what follows, as listed. A side with no troops left for a battle gives it up †.";
    let endings = chain.endings.iter().map(|ending| {
        format!(
            "“{}”: {}.",
            ending.name,
            ending.winner.map_or("a draw".to_owned(), |side| format!("{} wins", view[side].name))
        )
    });
    [
        (
            "The battles",
            [Block::Text(how.to_owned())].into_iter().chain(chain.stages.iter().enumerate().map(stage)).collect(),
        ),
        ("Victory", endings.map(Block::Text).collect()),
    ]
}

fn race(track: &TrackDesign) -> [SheetPart; 4] {
    let steps = vec![
        ("Throw.", "Each side in turn throws a D6, and goes on so many squares from square 1.".to_owned()),
        (
            "Fight.",
            format!(
                "A move stops at the first battle square not yet fought over †, and the mover attacks. The winner goes on {} †.",
                spelt(track.winner_goes_on, "square")
            ),
        ),
        ("Climb or slide.", "A move that ends on a ladder or a snake follows it.".to_owned()),
    ];
    let leaps = track.leaps.iter().map(|leap| {
        let story = capitalised(&leap.story.replace("{side}", "the side"));
        (None, vec![story, leap.from.to_string(), leap.to.to_string()])
    });
    let leaps = (!track.leaps.is_empty()).then(|| Block::table(&["What happens †", "From", "To"], leaps.collect()));
    let victory = format!(
        "The first to reach square {} adds a unit of its choice, and attacks in the last battle ({}), which decides the war. If the last turn comes first, whoever leads attacks †.",
        track.squares, track.last_battle.name
    );
    [
        ("Turn sequence", vec![Block::Steps(steps)]),
        ("Ladders and snakes", blocks([leaps])),
        (
            "Battle squares",
            blocks([table(
                &["Battle †", "At"],
                track.battles.iter().map(|one| [one.battle.name.clone(), one.square.to_string()]),
            )]),
        ),
        ("Victory", vec![Block::Text(victory)]),
    ]
}

fn scoring(log: LogRules) -> SheetPart {
    let mut words = Sentences::default();
    match log.points_by_result() {
        Some([win, draw]) => {
            words.say(format!("A win is worth {}, a draw {draw}, and a defeat nothing", counted(win, "point")), false)
        }
        None => {
            words.say(
                "A game’s points may be split between its players, such as 20–12, and the higher score wins",
                false,
            );
            let worth = counted(log.points_a_game, "point");
            words.say(
                format!("A game with no score is worth {worth}: all to its winner, or half each for a draw"),
                true,
            );
        }
    }
    let [first, second] = log.tie_breaks().map(|tie_break| tie_break.words());
    words.say(format!("Players stand in order of points, then of {first}, then of {second}"), true);
    words.say_if(
        log.pairings == Some(Pairing::Swiss),
        "In each round neighbours in the standings meet, but not twice if that can be avoided",
        true,
    );
    words.say_if(log.pairings == Some(Pairing::RoundRobin), "Each player meets every other in turn", false);
    words.say_if(log.pairings.is_some(), "With an odd number, one has a bye, which counts as a win", true);
    ("Scoring", blocks([words.block()]))
}

fn losses(design: &Design) -> Vec<Block> {
    let mut words = Sentences::default();
    let losses = design.losses;
    words.say(
        match design.recovery {
            Recovery::None if design.rulebook.is_written() => "Losses stay, unless a rule of this war makes them good",
Recovery::None => "Losses are permanent",
            Recovery::Full => "Every battle starts at full strength",
            Recovery::Rest => "A formation or garrison that spends a whole turn without moving or fighting returns to full strength, lost units included",
            Recovery::Thirds => "A third of the SP lost in a battle, rounded up, returns at once, and a third, rounded to the nearest, two turns later. Its owner shares them out, and may rebuild lost units",
        },
        false,
    );
    if let Some(pool) = &losses.pool {
        words.say(
            format!("They come from a pool of {pool} SP a side, which gains {} a month", losses.pool_gains_a_month),
            true,
        );
    }
    if let Some(battles) = losses.poor_after {
        words.say(format!("A unit that ends {} under strength turns poor", spelt(battles, "lost battle")), true);
    }
    if let Some(at) = losses.struck_off_at {
        words.say(format!("A beaten formation at {} of full strength or less is struck off", share(at)), true);
    }
    words.say("A general who falls is replaced when the battle ends", true);
    blocks([words.block()])
}

fn armies(view: &View) -> Vec<Block> {
    let armies = view.formations().filter(|(_, one)| one.kind == FormationKind::Army);
    let rows = armies.map(|(id, one)| {
        (None, vec![view.named(id).name, one.troops().count().to_string(), one.full_strength().to_string()])
    });
    vec![Block::table(&["At full strength", "Units", "SP"], rows.collect())]
}
