//! The commands that read or play a campaign file.

use std::path::Path;

use serde_json::{Value, json};

use super::args::New;
use super::{Reply, aligned, seed_or_fresh};
use crate::battle::{Engagement, Fact, UnitIx};
use crate::campaign::{BattleNumber, Due, Entry, Formation, Kind, PlaceId, SideId, Status, Turn};
use crate::fault::{Result, refuse};
use crate::files::{self, Rules, Source, Template};
use crate::game::Role;
use crate::play::{Fighting, Offer, Position, Seat, Session};
use crate::prose::{battle_log, dice_tally, report_headline};
use crate::rules::RuleSet;
use crate::text::{advice, slug};

pub(super) fn new(new: New) -> Result<Reply> {
    let (mut template, owned) = (Template::find(&new.template)?, new.owned.parse()?);
    if let Some(table) = &new.terrain {
        template = template.with_terrain(files::terrain_table(&Source::find(files::Kind::Terrain, table, None)?)?)?;
    }
    if let Some(table) = &mut template.terrain {
        table.owned = owned;
    }
    let sides: Vec<[&str; 2]> = template.design.sides.iter().map(|side| [&*side.id, &*side.name]).collect();
    let seats = seats(&new.computer, &sides)?;
    let rules = new.rules.as_deref().map(Rules::find).transpose()?;
    status(&Session::create(&new.file, template, rules, &seats, seed_or_fresh(new.seed))?)
}

/// Who plays each of `sides`, given by id and name, after some `--computer SIDE=LEVEL`.
pub(super) fn seats(wanted: &[String], sides: &[[&str; 2]]) -> Result<Vec<Seat>> {
    let mut seats = vec![Seat::Person; sides.len()];
    for (name, level) in wanted.iter().map(|one| one.rsplit_once('=').unwrap_or((one, "quick"))) {
        let Some(side) = sides.iter().position(|side| side.iter().any(|own| slug(own) == slug(name))) else {
            refuse!("\"{name}\" is not a side here. {}", advice(name, sides.iter().map(|side| side[0])));
        };
        let Some(&seat) = Seat::ALL[1..].iter().find(|seat| seat.commander().to_string() == slug(level)) else {
            refuse!("\"{level}\" is not a level. {}", advice(level, ["random", "quick", "strong"]));
        };
        seats[side] = seat;
    }
    Ok(seats)
}

pub(super) fn status_after(file: &Path, change: impl FnOnce(&mut Session) -> Result<()>) -> Result<Reply> {
    let mut session = Session::open(file)?;
    change(&mut session)?;
    status(&session)
}

pub(super) fn status_at(file: &Path, turn: Option<u32>) -> Result<Reply> {
    let session = Session::open(file)?;
    match turn {
        Some(turn) => status_of(&session, &session.past(Turn(turn))?.position),
        None => status(&session),
    }
}

fn status(session: &Session) -> Result<Reply> {
    status_of(session, session.position())
}

fn status_of(session: &Session, position: &Position) -> Result<Reply> {
    let mut battles = session.battles(Turn(0))?;
    battles.truncate(position.ledger().battles as usize);
    let (ledger, design) = (position.ledger(), position.design());
    let formations = |wanted: fn(&Formation) -> bool| -> Vec<Value> {
        ledger.formations().filter(|(_, one)| wanted(one)).map(|(_, one)| formation_json(position, one)).collect()
    };
    let winner = if let Due::Over { winner: Some(side) } = position.due() { Some(&ledger[side].name) } else { None };
    let json = json!({
        "name": design.name, "turn": ledger.turn, "date": ledger.date, "over": position.is_over(), "winner": winner,
        "digest": crate::store::digest(&position.snapshot()?), "seed": session.seed(), "rules": position.rules().full_name(),
        "date_text": position.when(ledger.date),
        "formations": formations(|one| one.is_active() && matches!(one.kind, Kind::Army | Kind::Piece)),
        "fleets": formations(|one| one.is_active() && one.kind == Kind::Fleet),
        "sides": ledger.sides().map(|side| side_json(position, side)).collect::<Vec<_>>(),
        "games": if design.log.is_some() { session.games()? } else { Vec::new() },
        "garrisons": formations(|one| one.place().is_some() && one.is_garrison()),
        "awaited": formations(|one| matches!(one.status, Status::Awaited { .. })),
        "struck_off": formations(|one| matches!(one.status, Status::Destroyed | Status::Surrendered | Status::Removed | Status::Merged(_))),
        "battles": battles.iter().filter_map(|entry| battle_json(position, entry)).collect::<Vec<_>>(),
    });
    let mut lines = vec![format!("{} · {}", design.name, position.dateline())];
    for side in ledger.sides() {
        let own = ledger.formations().filter(|(_, formation)| formation.side == side);
        let row = |one: &Formation| {
            vec![
                one.name.clone(),
                if one.members.is_empty() {
                    String::new()
                } else {
                    format!("{} of {} SP", one.strength(), one.full_strength())
                },
                position.whereabouts(one),
            ]
        };
        lines.push(format!(
            "\n{}{}",
            ledger[side].name,
            ledger.pool(side).map(|pool| format!(" (pool {pool} SP)")).unwrap_or_default()
        ));
        lines.extend(aligned(&own.map(|(_, formation)| row(formation)).collect::<Vec<_>>()));
    }
    lines.extend((!battles.is_empty()).then(|| "\nBattles".to_owned()));
    lines.extend(aligned(&battles.iter().filter_map(|entry| battle_row(position, entry)).collect::<Vec<_>>()));
    if design.log.is_some() {
        lines.push(format!("\n{}", super::games::standings(session)?.text));
    }
    lines.push(format!("\n{}", position.prompt().text));
    Ok(Reply::new(lines, json))
}

fn side_json(position: &Position, side: SideId) -> Value {
    let (ledger, campaign) = (position.ledger(), position.campaign());
    json!({
        "name": ledger[side].name, "pool": ledger.pool(side), "towns": campaign.war().map(|war| war.towns(side)),
        "square": campaign.track().map(|track| track.square(side)),
    })
}

fn formation_json(position: &Position, formation: &Formation) -> Value {
    let place = formation.place().zip(position.design().map.as_ref()).map(|(place, map)| map.place(place));
    json!({
        "name": formation.name, "side": position.ledger()[formation.side].name,
        "place": formation.place().and_then(|place| place_json(position, place)),
        "place_name": place.map(|place| &place.name), "place_id": place.map(|place| &place.id),
        "strength": formation.strength(), "full_strength": formation.full_strength(),
    })
}

/// A square goes by its id, such as `M6`, and any other place by its name.
fn place_json(position: &Position, id: PlaceId) -> Option<&str> {
    let map = position.design().map.as_ref()?;
    Some(if map.squares.is_some() { &map.place(id).id } else { &map.place(id).name })
}

fn battle_json(position: &Position, entry: &Entry) -> Option<Value> {
    let (report, engagement) = entry.report().map(|report| (report, &report.engagement))?;
    let forces = &engagement.forces;
    Some(json!({
        "name": engagement.name, "turn": entry.turn, "place": report.place.and_then(|place| place_json(position, place)).unwrap_or(&engagement.place),
        "attacker": forces.attacker.name, "defender": forces.defender.name,
        "attacker_side": forces.attacker.banner.name, "defender_side": forces.defender.banner.name,
        "result": report.outcome.verdict.result,
        "attacker_lost": report.lost(Role::Attacker), "defender_lost": report.lost(Role::Defender),
        "score": report.outcome.score,
    }))
}

fn battle_row(position: &Position, entry: &Entry) -> Option<Vec<String>> {
    let (report, engagement) = entry.report().map(|report| (report, &report.engagement))?;
    let losses = Role::BOTH.map(|side| format!("{} lost {}", engagement.forces[side].banner.name, report.lost(side)));
    let result = report_headline(report);
    Some(vec![
        report.number.0.to_string(),
        position.when(entry.date),
        engagement.name.clone(),
        result,
        losses.join(", "),
    ])
}

pub(super) fn next(file: &Path, all: bool) -> Result<Reply> {
    Ok(prompt(Session::open(file)?.position(), all))
}

pub(super) fn answer(file: &Path, options: &[String]) -> Result<Reply> {
    let mut session = Session::open(file)?;
    let ids: Vec<&str> = options.iter().flat_map(|typed| typed.split([' ', ','])).filter(|id| !id.is_empty()).collect();
    if ids.is_empty() {
        refuse!("Give an option's id or a die. `next` lists them.");
    }
    super::stepping(&mut session, |session| session.answer_typed(&ids))?;
    Ok(prompt(session.position(), false))
}

pub(super) fn prompt(position: &Position, all: bool) -> Reply {
    let prompt = position.prompt();
    let listed = |offers: &[Offer]| {
        aligned(&offers.iter().map(|offer| vec![offer.id.clone(), offer.label.clone()]).collect::<Vec<_>>())
    };
    let mut lines = vec![prompt.title.clone(), prompt.text.clone()];
    let mut json =
        json!({ "prompt": prompt.text, "title": prompt.title, "options": prompt.options, "also": prompt.also });
    lines.extend(listed(&prompt.options));
    if let Some(fighting) = position.fighting() {
        let (state, (rows, units)) = (&fighting.state, counters(fighting));
        lines.extend(fighting.standing_orders());
        let suggested: Vec<String> =
            fighting.suggestion().into_iter().map(|choice| fighting.choice_offer(choice).id).collect();
        lines.extend((!suggested.is_empty()).then(|| format!("Suggested: {}", suggested.join(" "))));
        lines.extend([format!("\nTurn {}", state.turn)].into_iter().chain(aligned(&rows)));
        (json["units"], json["suggestion"]) = (json!(units), json!(suggested));
    }
    if all {
        lines.extend(["\nAlso".to_owned()].into_iter().chain(listed(&prompt.also)));
    } else if !prompt.also.is_empty() {
        lines.push("\n`next --all` lists what else may be done.".to_owned());
    }
    Reply::new(lines, json)
}

/// Every counter as a row and as JSON. The enemy's veiled ones come last, by place, with only what they show.
fn counters(fighting: &Fighting) -> (Vec<Vec<String>>, Vec<Value>) {
    let (battle, state, engagement) = (&fighting.battle, &fighting.state, &fighting.battle.engagement);
    let mut all: Vec<_> = Role::BOTH.into_iter().flat_map(|side| battle.present(state, side)).collect();
    all.retain(|&unit| fighting.guise(unit).is_none() || state[unit].at.is_some());
    all.sort_by_cached_key(|&unit| fighting.guise(unit).map(|_| fighting.target_id(unit)));
    let counter = |unit: UnitIx| {
        let (own, side) = (&state[unit], &engagement.forces[engagement.side_of(unit)].banner.name);
        let area = own.at.map(|area| engagement.area_name(&battle.board, area));
        if let Some(guise) = fighting.guise(unit) {
            let row = vec![
                "?".to_owned(),
                side.clone(),
                guise.name().to_owned(),
                String::new(),
                area.clone().unwrap_or_default(),
            ];
            return (
                row,
                json!({ "number": null, "name": guise.name(), "side": side, "strength": null, "area": area, "engaged": [] }),
            );
        }
        let (name, foes) = (&engagement.unit(unit).name, state.foes(unit).map(|foe| foe.0 + 1).collect::<Vec<_>>());
        let facing = battle
            .on_field(state, unit)
            .filter(|_| battle.grid_has(|grid| grid.facing) && battle.troop(unit).is_soldier)
            .map(|_| own.facing.name());
        let (conditions, strength) = (fighting.conditions(unit), own.remains.strength);
        let notes = facing
            .map(|way| format!("facing {way}"))
            .into_iter()
            .chain(foes.iter().map(|foe| format!("engaged with {foe}")));
        let notes: Vec<String> = notes.chain(conditions.clone()).collect();
        let row = vec![
            (unit.0 + 1).to_string(),
            side.clone(),
            name.clone(),
            battle.rules.measure.of(strength),
            area.clone().unwrap_or_default(),
            notes.join(", "),
        ];
        let json = json!({
            "number": unit.0 + 1, "name": name, "side": side, "strength": strength, "area": area, "engaged": foes,
            "facing": facing, "conditions": conditions,
        });
        (row, json)
    };
    all.into_iter().map(counter).unzip()
}

pub(super) fn log(file: &Path, number: Option<u32>) -> Result<Reply> {
    let session = Session::open(file)?;
    let position = session.position();
    let (engagement, rules, facts) = match (number, position.fighting()) {
        (None, Some(fighting)) => {
            ((*fighting.battle.engagement).clone(), position.rules().clone(), session.current_facts()?)
        }
        (None, None) if position.ledger().battles == 0 => refuse!("No battle has been fought yet."),
        _ => {
            let record = session.battle_record(BattleNumber(number.unwrap_or(position.ledger().battles)))?;
            (record.report.engagement, record.rules, record.facts)
        }
    };
    let viewer = position.fighting().filter(|_| number.is_none()).and_then(Fighting::viewer);
    let (log, tallies) = (log_lines(&engagement, &rules, &facts, viewer), dice_tally(&engagement, &facts));
    let luck = Role::BOTH.map(|side| format!("{}: {}", engagement.forces[side].banner.name, tallies[side].summary()));
    let json = json!({ "name": engagement.name, "log": log, "dice": luck });
    Ok(Reply::new([engagement.name].into_iter().chain(log).chain([String::new()]).chain(luck), json))
}

pub(super) fn log_lines(engagement: &Engagement, rules: &RuleSet, facts: &[Fact], viewer: Option<Role>) -> Vec<String> {
    let passages = battle_log(engagement, rules, facts, viewer).into_iter();
    passages
        .flat_map(|passage| {
            [passage.headline].into_iter().chain(passage.details.into_iter().map(|line| format!("  {line}")))
        })
        .collect()
}
