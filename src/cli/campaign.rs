//! `new` and `status`, with which `play`, `undo` and `redo` also reply.

use std::path::Path;

use serde_json::{Value, json};

use super::args::NewArgs;
use super::reply::{Reply, aligned, seed_or_fresh, warn};
use super::tallies;
use super::terrain::find_table;
use crate::app::session::Session;
use crate::engine::campaign::{Character, Keyword, Knowledge, Sighting, Viewer};
use crate::engine::campaign::{Due, Entry, Formation, FormationKind, PlaceId, SideId, Status, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::text::{advice, joined, slug};
use crate::engine::view::{Seat, View};
use crate::present::prose::report_headline;
use crate::storage::files::{Rules, Template};

pub(super) fn new(new: NewArgs) -> Result<Reply> {
    let mut template = Template::find(&new.template)?.with_packs(&new.pack)?;
    if new.fog {
        template = template.with_fog()?;
    }
    let characters = characters(&new.character, &template)?;
    template = template.with_characters(&characters)?;
    let owned = new.owned.parse()?;
    if let Some(table) = &new.terrain {
        template = template.with_terrain(find_table(table)?)?;
    }
    if let Some(table) = &mut template.terrain {
        table.owned = owned;
    }
    let sides: Vec<[&str; 2]> = template.design.sides.iter().map(|side| [&*side.id, &*side.name]).collect();
    let seats = seats(&new.computer, &sides)?;
    let rules = new.rules.as_deref().map(Rules::find).transpose()?;
    template.warnings(rules.as_ref().unwrap_or(&template.rules)).into_iter().for_each(warn);
    status(&Session::create(&new.file, template, rules, &seats, seed_or_fresh(new.seed))?)
}

fn side_named(name: &str, sides: &[[&str; 2]]) -> Result<usize> {
    match sides.iter().position(|side| side.iter().any(|own| slug(own) == slug(name))) {
        Some(side) => Ok(side),
        None => refuse!("\"{name}\" is not a side here. {}", advice(name, sides.iter().map(|side| side[0]))),
    }
}

/// Each side's, after some `--character SIDE=CHARACTER`.
fn characters(wanted: &[String], template: &Template) -> Result<Vec<Character>> {
    let sides = &template.design.sides;
    let names: Vec<[&str; 2]> = sides.iter().map(|side| [&*side.id, &*side.name]).collect();
    let mut characters: Vec<Character> = sides.iter().map(|side| side.character).collect();
    for (name, word) in wanted.iter().map(|one| one.rsplit_once('=').unwrap_or((one, ""))) {
        let Some(character) = Character::find(&slug(word)) else {
            refuse!("\"{word}\" is not a character for {name}. {}", advice(word, Character::ids()));
        };
        characters[side_named(name, &names)?] = character;
    }
    Ok(characters)
}

/// Who plays each of `sides`, given by id and name, after some `--computer SIDE=LEVEL`.
pub(super) fn seats(wanted: &[String], sides: &[[&str; 2]]) -> Result<Vec<Seat>> {
    let mut seats = vec![Seat::Person; sides.len()];
    for (name, level) in wanted.iter().map(|one| one.rsplit_once('=').unwrap_or((one, "quick"))) {
        let side = side_named(name, sides)?;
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
    session.confirm()?;
    status(&session)
}

pub(super) fn status_at(session: &Session, turn: Option<u32>) -> Result<Reply> {
    match turn {
        Some(turn) => {
            let past = session.past(Turn(turn))?;
            status_of(session, &past.view, &past.digest)
        }
        None => status(session),
    }
}

fn status(session: &Session) -> Result<Reply> {
    status_of(session, session.view(), &session.digest())
}

fn status_of(session: &Session, view: &View, digest: &str) -> Result<Reply> {
    let mut battles = session.battles(Turn(0))?;
    battles.retain(|entry| entry.report().is_some_and(|report| view.is_on_record(report.number)));
    let design = view.design();
    let formations = |wanted: fn(&Formation) -> bool| -> Vec<Value> {
        view.formations().filter(|(_, one)| wanted(one)).map(|(_, one)| formation_json(view, one)).collect()
    };
    let waiting = view.waiting_battles();
    let place_id = |place| design.map().map(|map| &map.place(place).id);
    let winner = if let Due::Over { winner: Some(side) } = view.due() { Some(&view[side].name) } else { None };
    let mut json = json!({ "name": design.name, "turn": view.turn, "date": view.date, "over": view.is_over(), "winner": winner,
        "digest": digest, "seed": session.seed(), "rules": view.rules().full_name(),
        "date_text": view.when(view.date),
        "formations": formations(|one| one.is_active() && matches!(one.kind, FormationKind::Army | FormationKind::Piece)),
        "fleets": formations(|one| one.is_active() && one.kind == FormationKind::Fleet),
        "sides": view.sides().map(|side| side_json(view, side)).collect::<Vec<_>>(),
        "games": if design.log().is_some() { session.games()? } else { Vec::new() },
        "garrisons": formations(|one| one.place().is_some() && one.is_garrison()),
        "awaited": formations(|one| matches!(one.status, Status::Awaited { .. })),
        "struck_off": formations(|one| matches!(one.status, Status::Destroyed | Status::Surrendered | Status::Removed | Status::Merged(_))),
        "tallies": tallies::tallies_json(view), "hands": tallies::hands_json(view), "packs": design.rulebook.packs,
        "sightings": sightings_json(view),
        "sealed": view.sealed.sealed.iter().filter(|_| view.is_at_the_desk()).map(|&side| &view[side].name).collect::<Vec<_>>(),
        "places": places_json(view),
        "waiting": waiting.iter().map(|battle| json!({ "number": battle.listed, "name": battle.engagement.name })).collect::<Vec<_>>(),
        "sieges": view.sieges.iter().map(|siege| json!({ "place": place_id(siege.place), "turns": view.turns_besieged(siege.place) })).collect::<Vec<_>>(),
        "depots": view.depots.iter().map(|depot| json!({ "place": place_id(depot.place), "side": view[depot.side].name })).collect::<Vec<_>>(),
        "battles": battles.iter().filter_map(|entry| battle_json(view, entry)).collect::<Vec<_>>(),
    });
    // A side's digest is of what it knows, or it would tell when something unseen had changed.
    if view.viewer() != Viewer::Umpire {
        json["digest"] = Value::Null;
        json["digest"] = json!(crate::storage::store::digest_of(&json.to_string()));
    }
    let mut lines = vec![format!("{} · {}", design.name, view.dateline())];
    for side in view.sides() {
        let own = view.formations().filter(|(_, formation)| formation.side == side);
        let row = |one: &Formation| {
            vec![
                one.name.to_string(),
                if one.members.is_empty() || one.known != Knowledge::Wholly {
                    String::new()
                } else {
                    format!("{} of {} SP", one.strength(), one.full_strength())
                },
                view.whereabouts(one),
            ]
        };
        lines.push(format!(
            "\n{}{}",
            view[side].name,
            view.pool(side).map(|pool| format!(" (pool {pool} SP)")).unwrap_or_default()
        ));
        lines.extend(aligned(&own.map(|(_, formation)| row(formation)).collect::<Vec<_>>()));
        if let Some(map) = design.map().filter(|_| design.is_contest()) {
            let held: Vec<&str> =
                map.places().filter(|&(id, _)| view.holder(id) == Some(side)).map(|(_, place)| &*place.name).collect();
            lines.extend((!held.is_empty()).then(|| format!("  It holds {}.", joined(&held, "and"))));
        }
    }
    let old = view.fog.sightings.iter().filter(|seen| view.viewer() == Viewer::Side(seen.by) && !seen.is_current);
    let old: Vec<Vec<String>> = old
        .map(|seen| {
            vec![
                seen.name.to_string(),
                place_json(view, seen.place).unwrap_or_default().to_owned(),
                seen.size.words().to_owned(),
                format!("turn {}", seen.turn),
            ]
        })
        .collect();
    lines.extend((!old.is_empty()).then(|| "\nLast seen".to_owned()).into_iter().chain(aligned(&old)));
    lines.extend(tallies::lines(view));
    lines.extend((!waiting.is_empty()).then(|| "\nWaiting".to_owned()));
    lines.extend(waiting.iter().map(|battle| format!("  {}. {}", battle.listed, battle.engagement.name)));
    lines.extend((!battles.is_empty()).then(|| "\nBattles".to_owned()));
    lines.extend(aligned(&battles.iter().filter_map(|entry| battle_row(view, entry)).collect::<Vec<_>>()));
    if design.log().is_some() {
        lines.push(format!("\n{}", super::games::standings(session)?.text));
    }
    lines.push(format!("\n{}", view.prompt().text));
    Ok(Reply::new(lines, json))
}

fn places_json(view: &View) -> Vec<Value> {
    let places = view.design().map().into_iter().flat_map(|map| map.places());
    places.map(|(id, place)| json!({ "id": place.id, "name": place.name, "owner": view.holder(id).map(|side| &view[side].name) })).collect()
}

fn side_json(view: &View, side: SideId) -> Value {
    let design = view.design();
    let mut json = json!({
        "name": view[side].name, "pool": view.pool(side), "towns": design.map().map(|_| view.towns(side)),
        "square": design.track().map(|_| view.track.square(side)), "allies": view.allies(side),
    });
    let player = &design.sides[side.index()].player;
    if !player.is_empty() {
        json["player"] = json!(player);
    }
    json
}

fn formation_json(view: &View, formation: &Formation) -> Value {
    let place = formation.place().zip(view.design().map()).map(|(place, map)| map.place(place));
    let mut json = json!({
        "name": formation.name, "side": view[formation.side].name,
        "place": formation.place().and_then(|place| place_json(view, place)),
        "place_name": place.map(|place| &place.name), "place_id": place.map(|place| &place.id),
        "strength": formation.strength(), "full_strength": formation.full_strength(),
    });
    if let Knowledge::Roughly(size) = formation.known {
        json["rough"] = json!(size.words());
    }
    json
}

/// A square goes by its id, such as `M6`, and any other place by its name.
fn place_json(view: &View, id: PlaceId) -> Option<&str> {
    let map = view.design().map()?;
    Some(if map.squares.is_some() { &map.place(id).id } else { &map.place(id).name })
}

fn battle_json(view: &View, entry: &Entry) -> Option<Value> {
    let (report, engagement) = entry.report().map(|report| (report, &report.engagement))?;
    let forces = &engagement.forces;
    Some(json!({
        "name": engagement.name, "turn": entry.turn, "place": report.place.and_then(|place| place_json(view, place)).unwrap_or(&engagement.place),
        "attacker": forces.attacker.name, "defender": forces.defender.name,
        "attacker_side": forces.attacker.banner.name, "defender_side": forces.defender.banner.name,
        "result": report.outcome.verdict.result,
        "attacker_lost": report.lost(Role::Attacker), "defender_lost": report.lost(Role::Defender),
        "score": report.outcome.score,
    }))
}

fn battle_row(view: &View, entry: &Entry) -> Option<Vec<String>> {
    let (report, engagement) = entry.report().map(|report| (report, &report.engagement))?;
    let losses = Role::BOTH.map(|side| format!("{} lost {}", engagement.forces[side].banner.name, report.lost(side)));
    let result = report_headline(report);
    Some(vec![report.number.0.to_string(), view.when(entry.date), engagement.name.clone(), result, losses.join(", ")])
}

fn sightings_json(view: &View) -> Vec<Value> {
    let sighting = |seen: &Sighting| json!({ "by": view[seen.by].name, "name": seen.name, "place": place_json(view, seen.place), "turn": seen.turn, "size": seen.size.words(), "now": seen.is_current });
    view.fog.sightings.iter().map(sighting).collect()
}
