//! `list`, `template`, `check` and `army`.

use std::path::Path;

use serde_json::json;

use super::args::Shelf;
use super::{Reply, aligned, seed_or_fresh, warn};
use crate::board::NAMED_BOARDS;
use crate::dice::Seed;
use crate::fault::{Result, refuse};
use crate::files::{self, Kind, Listing, ReadArmy, Rules, Source, is_database, listings};
use crate::play::Session;
use crate::rules::{Points, Stat};

fn kind(shelf: Shelf) -> Option<Kind> {
    match shelf {
        Shelf::Rules => Some(Kind::Rules),
        Shelf::Campaigns => Some(Kind::Campaigns),
        Shelf::Scenarios => Some(Kind::Scenarios),
        Shelf::Armies => Some(Kind::Armies),
        Shelf::Terrain => Some(Kind::Terrain),
        Shelf::Boards => None,
    }
}

pub(super) fn list(shelf: Shelf) -> Reply {
    let boards = || NAMED_BOARDS.map(|(id, name)| Listing { id, name: name.to_owned(), rules: None }).to_vec();
    let listed = kind(shelf).map_or_else(boards, listings);
    let (mut rows, mut json) = (Vec::new(), json!(listed));
    for (index, one) in listed.iter().enumerate() {
        let rules = matches!(shelf, Shelf::Rules).then(|| Rules::find(one.id).ok()).flatten();
        let options: Vec<String> =
            rules.iter().flat_map(|rules| &rules.set.options).map(|option| option.id.clone()).collect();
        let more = one.rules.clone().unwrap_or_else(|| options.iter().map(|id| format!("+{id} ")).collect());
        rows.push(vec![one.id.to_owned(), one.name.clone(), more]);
        rules.inspect(|_| json[index]["options"] = json!(options));
    }
    Reply::new(aligned(&rows), json)
}

pub(super) fn template(id: &str, shelf: Shelf) -> Result<Reply> {
    let Some(kind) = kind(shelf) else { refuse!("A board has no file. Ask for one by its size, such as 6x6.") };
    let source = Source::find(kind, id, None)?;
    Ok(Reply::new([source.text.trim_end().to_owned()], json!({ "id": id, "text": &*source.text })))
}

pub(super) fn check(file: &str, rules: Option<&str>) -> Result<Reply> {
    let path = Path::new(file);
    let (kind, name, warnings) = if is_database(path) || path.extension().is_some_and(|ending| ending == "adjutant") {
        let session = Session::open(path)?;
        session.check()?;
        ("campaign", session.position().design().name.clone(), Vec::new())
    } else {
        let built_in =
            Kind::ALL.into_iter().filter(|_| !path.exists()).find_map(|kind| Source::find(kind, file, None).ok());
        let source = built_in.map_or_else(|| Source::open(path), Ok)?;
        let (kind, name, warnings) = files::check(source, rules.map(Rules::find).transpose()?.as_ref())?;
        (kind.noun(), name, warnings)
    };
    warnings.iter().for_each(warn);
    let json = json!({ "ok": true, "kind": kind, "name": name, "warnings": warnings });
    Ok(Reply::new([format!("{file}: no faults in the {kind} \"{name}\".")], json))
}

/// Reads an army, and passes on its warnings. `luck` gives the seed and the index for a random one.
pub(super) fn read_army(army: &str, rules: Option<&Rules>, luck: impl FnOnce() -> (Seed, u64)) -> Result<ReadArmy> {
    if army == "random" {
        let (rules, (seed, index)) = (rules.cloned().map_or_else(Rules::usual, Ok)?, luck());
        return Ok(ReadArmy { army: rules.random_army(seed, index)?, rules, warnings: Vec::new() });
    }
    let read = files::find_army(army, rules)?;
    read.warnings.iter().for_each(|warning| warn(format!("{}: {warning}", read.army.name)));
    Ok(read)
}

pub(super) fn army(army: &str, rules: Option<&str>, seed: Option<u64>) -> Result<Reply> {
    let ReadArmy { army, rules, warnings } =
        read_army(army, rules.map(Rules::find).transpose()?.as_ref(), || (seed_or_fresh(seed), 0))?;
    let (mut rows, mut units) = (Vec::new(), Vec::new());
    for formation in &army.formations {
        for unit in &formation.units {
            let points = unit.points(&rules.set);
            let cost = points.map(Points::in_words).unwrap_or_default();
            rows.push(vec![
                unit.name.clone(),
                unit.type_name(),
                unit.grade_names(),
                rules.set.measure.of(unit.strength),
                cost,
                formation.name.clone(),
                unit.particulars(&rules.set),
            ]);
            let mut json = json!({
                "name": unit.name, "type": unit.kind, "quality": unit.quality, "traits": unit.traits,
                "strength": unit.strength, "points": points, "formation": formation.name,
            });
            for (stat, figure) in Stat::ALL.into_iter().filter_map(|stat| Some((stat, unit.stat(stat, &rules.set)?))) {
                json[stat.id()] = json!(Some(figure).filter(|&figure| stat != Stat::Save || figure > 0));
            }
            if rules.set.conversion.is_some() {
                json["range"] = json!(unit.range(&rules.set).unwrap_or(0));
            }
            if !unit.notes.is_empty() {
                json["notes"] = unit.notes.iter().map(|(heading, text)| (heading.clone(), json!(text))).collect();
            }
            units.push(json);
        }
    }
    let points = army.points(&rules.set);
    let cost = points.map(|points| format!(", {}", points.in_words())).unwrap_or_default();
    let heading = format!("{} ({}): {}{cost}", army.name, rules.set.name, rules.set.measure.of(army.strength()));
    let json = json!({ "name": army.name, "strength": army.strength(), "points": points, "warnings": warnings, "units": units });
    Ok(Reply::new([heading].into_iter().chain(aligned(&rows)), json))
}
