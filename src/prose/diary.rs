//! The campaign diary: a day's events as a few short paragraphs.

use chrono::NaiveDate;

use super::verdict_sentence;
use crate::campaign::{BattleNumber, Ending, Entry, Event, LoggedGame, Report, Turn};
use crate::dates::long_date;
use crate::dice::{Purpose, Roller, Seed};
use crate::game::Role;
use crate::text::{capitalised, counted, joined, spelt};

#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    pub turn: Turn,
    pub date: NaiveDate,
    pub paragraphs: Vec<Paragraph>,
    /// The sentence that mattered most.
    pub headline: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Paragraph {
    pub text: String,
    /// The same, with a battle told in one sentence.
    pub brief: String,
    /// The battle that it tells of, with its name.
    pub battle: Option<(BattleNumber, String)>,
}

/// A day is worded the same way every time, however much of the diary is asked for.
pub fn diary(entries: &[Entry], seed: Seed) -> Vec<Day> {
    entries.chunk_by(|one, two| one.turn == two.turn).map(|entries| day(entries, seed)).collect()
}

fn day(entries: &[Entry], seed: Seed) -> Day {
    let (turn, date) = (entries[0].turn, entries[0].date);
    let mut roller = Roller::new(seed, Purpose::Prose, turn.0.into());
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut headline = (0, String::new());
    let mut may_join = false;
    for entry in &whole_marches(entries) {
        let text = capitalised(&sentence(&entry.event, &mut roller));
        let battle = entry.report().map(|report| (report.number, report.engagement.name.clone()));
        let brief = entry.report().map_or_else(|| text.clone(), battle_headline);
        if weight(&entry.event) >= headline.0 {
            headline = (weight(&entry.event), brief.clone());
        }
        let stands_alone = matches!(entry.event, Event::Opened { .. } | Event::Ended { .. } | Event::Game(_));
        let joins = |last: &Paragraph| battle.is_none() && last.battle.is_some() == follows_battle(&entry.event);
        match paragraphs.last_mut().filter(|last| may_join && !stands_alone && joins(last)) {
            _ if text.is_empty() => continue,
            Some(last) => {
                (last.text, last.brief) = (format!("{} {text}", last.text), format!("{} {brief}", last.brief))
            }
            None => paragraphs.push(Paragraph { text, brief, battle }),
        }
        may_join = !stands_alone;
    }
    Day { turn, date, paragraphs, headline: headline.1 }
}

/// A formation's squares one after another are told as one march.
fn whole_marches(entries: &[Entry]) -> Vec<Entry> {
    let mut whole: Vec<Entry> = Vec::new();
    for entry in entries {
        let run = whole.iter_mut().rev().map_while(|earlier| match &mut earlier.event {
            Event::Marched { formation, to, .. } => Some((formation.id, to)),
            _ => None,
        });
        match (&entry.event, run) {
            (Event::Marched { formation, to, .. }, mut run) => match run.find(|(id, _)| *id == formation.id) {
                Some((_, end)) => end.clone_from(to),
                None => whole.push(entry.clone()),
            },
            _ => whole.push(entry.clone()),
        }
    }
    whole
}

pub fn game_story(game: &LoggedGame) -> String {
    let player = |role: Role| match game.armies[role].as_str() {
        "" => game.players[role].clone(),
        army => format!("{} ({army})", game.players[role]),
    };
    let first = game.result.winner().unwrap_or(Role::Attacker);
    let verb = if game.result.winner().is_some() { "beat" } else { "drew with" };
    let score = game.score.map(|score| format!(" {}–{}", score[first], score[first.other()])).unwrap_or_default();
    let rules = if game.rules.is_empty() { String::new() } else { format!(" at {}", game.rules) };
    format!("{} {verb} {}{score}{rules}. {}", player(first), player(first.other()), game.notes).trim_end().to_owned()
}

fn follows_battle(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Repulsed { .. }
            | Retreated { .. }
            | Surrendered { .. }
            | Destroyed { .. }
            | Succeeded { .. }
            | Taken { .. }
            | Disbanded { .. }
            | Demoralised { .. }
    )
}

fn weight(event: &Event) -> u8 {
    match event {
        Event::Ended { .. } => 7,
        Event::Taken { .. } => 6,
        Event::Battle(_) | Event::Game(_) | Event::Conceded { .. } => 5,
        Event::Told { .. } | Event::Sickened { .. } => 4,
        Event::Advanced { .. } | Event::Sailed { .. } | Event::Weatherbound { .. } => 3,
        Event::Attacked { .. } | Event::Arrived { .. } => 4,
        Event::Marched { .. } | Event::Rested { .. } => 3,
        Event::Opened { .. } | Event::StoodFast { .. } | Event::Allowance { moves: 0, .. } => 2,
        Event::Allowance { .. } => 0,
        _ => 1,
    }
}

fn sentence(event: &Event, roller: &mut Roller) -> String {
    let mut one_of = |wordings: &[String]| wordings[roller.below(wordings.len())].clone();
    match event {
        Event::Opened { story } | Event::Told { story } | Event::Ended { ending: Ending::Told(story), .. } => {
            story.clone()
        }
        Event::Drew { side, card, is_ignored: true } => format!("{side} let the {card} go by."),
        Event::Drew { side, card, .. } => {
            one_of(&[format!("The {card} fell to {side}."), format!("{side} drew the {card}.")])
        }
        Event::Sickened { formation, lost } => format!("{formation} lost {lost} SP to it."),
        Event::Joined { formation, unit } => format!("{unit} joined {formation}."),
        Event::Replaced { formation, strength } => one_of(&[
            format!("Drafts made good {strength} SP in {formation}."),
            format!("{formation} took in {strength} SP of replacements."),
        ]),
        Event::Demoralised { formation, units } => {
            format!("In {formation}, defeat had taken the heart out of {}.", joined(units, "and"))
        }
        Event::Disbanded { formation } => format!("{formation} was too weak to go on, and was struck off."),
        Event::Sailed { formation, from, to } => format!("{formation} sailed from {from} to {to}."),
        Event::Weatherbound { formation, at } => format!("Foul winds kept {formation} at {at}."),
        Event::Advanced { side, face: Some(face), square } => {
            format!("{side} threw {face}, and reached square {square}.")
        }
        Event::Advanced { side, face: None, square } => format!("{side} pressed on to square {square}."),
        Event::Conceded { side, battle } => format!("{side} had no troops left for {battle}, and gave it up."),
        Event::Game(game) => game_story(game),
        Event::Stationed { formation, to } => format!("{formation} was stationed at {to}."),
        Event::Initiative { first, .. } => one_of(&[
            format!("{first} had the initiative."),
            format!("{first} was first to move."),
            format!("The day began with {first}."),
        ]),
        Event::Allowance { side, moves: 0, .. } => one_of(&[
            format!("No orders reached {side}’s army."),
            format!("{side}’s troops waited all day for orders."),
        ]),
        Event::Allowance { .. } => String::new(),
        Event::StoodFast { side } => one_of(&[format!("{side} stood fast."), format!("{side} kept to its positions.")]),
        Event::Marched { formation, from, to } => one_of(&[
            format!("{formation} marched from {from} to {to}."),
            format!("{formation} left {from} and reached {to}."),
            format!("{formation} took the road from {from} to {to}."),
        ]),
        Event::Attacked { formation, from, to } => one_of(&[
            format!("{formation} marched from {from} against {to}."),
            format!("{formation}, coming from {from}, found the enemy drawn up at {to}."),
            format!("{formation} advanced from {from} to attack {to}."),
        ]),
        Event::Battle(report) => battle_story(report, roller),
        Event::Repulsed { formation, to } => {
            one_of(&[format!("{formation} went back to {to}."), format!("{formation} drew off to {to}.")])
        }
        Event::Retreated { formation, to, .. } => {
            one_of(&[format!("{formation} retreated to {to}."), format!("{formation} fell back on {to}.")])
        }
        Event::Surrendered { formation, is_garrison: true } => format!("{formation} surrendered."),
        Event::Surrendered { formation, .. } => format!("With no road open, {formation} laid down its arms."),
        Event::Destroyed { formation } => format!("Nothing was left of {formation}, and it was struck off."),
        Event::Taken { place, side, is_recovered: true } => format!("{side} won back {place}."),
        Event::Taken { place, side, .. } => {
            one_of(&[format!("{place} fell to {side}."), format!("{side} took {place}.")])
        }
        Event::Succeeded { formation, successor, .. } => format!("{successor} took command of {formation}."),
        Event::Rested { formation, regained } => one_of(&[
            format!("{formation} rested, and made good {regained} SP."),
            format!("A quiet spell brought {formation} back to full strength."),
        ]),
        Event::Summoned { formation, due, .. } => format!("{formation} was called up, for {}.", long_date(*due)),
        Event::Arrived { formation, to } => format!("{formation} mustered at {to}."),
        Event::Ended { winner, ending } => match (winner, ending) {
            (Some(winner), Ending::Capital(capital)) => {
                format!("With the city of {capital} in its hands, {winner} had won the war.")
            }
            (Some(winner), Ending::Time(towns)) => {
                let most = spelt(towns.iter().copied().max().unwrap_or(0), "town");
                format!("The campaigning season closed. {winner} held {most}, and had won the war.")
            }
            (Some(winner), Ending::Towns(towns)) => {
                format!("With {} of the enemy’s in its hands, {winner} had won the war.", spelt(*towns, "town"))
            }
            _ => "The campaigning season closed with no side ahead, and the war was drawn.".to_owned(),
        },
    }
}

fn battle_headline(report: &Report) -> String {
    let engagement = &report.engagement;
    let at = if engagement.place.is_empty() { String::new() } else { format!(" at {}", engagement.place) };
    match report.outcome.verdict.result.winner() {
        Some(side) => {
            let beat = capitalised(&format!(
                "{} beat {}",
                engagement.forces[side].title,
                engagement.forces[side.other()].title
            ));
            if beat.contains(&format!("{} garrison", engagement.place)) {
                format!("{beat}.")
            } else {
                format!("{beat}{at}.")
            }
        }
        None => format!("A drawn battle{at}."),
    }
}

fn battle_story(report: &Report, roller: &mut Roller) -> String {
    let (engagement, outcome) = (&report.engagement, &report.outcome);
    let forces = &engagement.forces;
    let length = if outcome.turns > 0 { format!(" for {}", spelt(outcome.turns, "turn")) } else { String::new() };
    let (attacker, defender) = (&forces.attacker.title, &forces.defender.title);
    let openings = [
        format!("{attacker} fought {defender}{length}."),
        format!("{defender} faced the attack of {attacker}{length}."),
        format!("{attacker} pressed {defender}{length}."),
    ];
    let mut sentences =
        vec![openings[roller.below(openings.len())].clone(), verdict_sentence(engagement, outcome.verdict)];
    for side in Role::BOTH {
        let is_destroyed = |unit: &crate::battle::UnitIx| {
            !engagement.unit(*unit).is_general() && outcome.remains[unit.index()].strength.is_none()
        };
        let destroyed: Vec<&str> =
            engagement.side(side).filter(is_destroyed).map(|unit| &*engagement.unit(unit).name).collect();
        let (name, lost) = (&forces[side].banner.name, report.lost(side));
        sentences.push(match destroyed.len() {
            _ if lost.is_none() => format!("{name} came through without loss."),
            0 => format!("{name} lost {lost} SP."),
            units if units == lost.0 as usize => format!("{name} lost {}.", joined(&destroyed, "and")),
            1..=3 => format!("{name} lost {lost} SP, with {} destroyed.", joined(&destroyed, "and")),
            units => format!("{name} lost {lost} SP, with {} destroyed.", counted(units, "unit")),
        });
    }
    let fallen = engagement.all().filter_map(|unit| Some((engagement.unit(unit), outcome.remains[unit.index()].fate?)));
    sentences.extend(fallen.map(|(general, fate)| format!("{} was {}.", general.name, fate.name())));
    sentences.join(" ")
}
