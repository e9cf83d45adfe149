//! `list`, `template`, `check` and `army`.

use std::path::Path;

use serde_json::json;

use super::args::Shelf;
use super::{Reply, aligned, warn};
use crate::board::NAMED_BOARDS;
use crate::fault::{Result, refuse};
use crate::files::{self, Kind, Listing, ReadArmy, Rules, Source, is_database, listings};
use crate::play::Session;
use crate::text::counted;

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
    let boards = || NAMED_BOARDS.map(|(id, name)| Listing { id, name: name.to_owned() }).to_vec();
    let listed = kind(shelf).map_or_else(boards, listings);
    let rows: Vec<_> = listed.iter().map(|one| vec![one.id.to_owned(), one.name.clone()]).collect();
    Reply::new(aligned(&rows), json!(listed))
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

/// Reads an army, and passes on its warnings.
pub(super) fn read_army(army: &str, rules: Option<&Rules>) -> Result<ReadArmy> {
    let read = files::find_army(army, rules)?;
    read.warnings.iter().for_each(|warning| warn(format!("{}: {warning}", read.army.name)));
    Ok(read)
}

pub(super) fn army(army: &str, rules: Option<&str>) -> Result<Reply> {
    let ReadArmy { army, rules, warnings } = read_army(army, rules.map(Rules::find).transpose()?.as_ref())?;
    let (mut rows, mut units) = (Vec::new(), Vec::new());
    for formation in &army.formations {
        for unit in &formation.units {
            let points = unit.points(&rules.set);
            let cost = points.map(|points| counted(points.0, "point")).unwrap_or_default();
            rows.push(vec![
                unit.name.clone(),
                unit.type_name(),
                unit.grade_names(),
                format!("{} SP", unit.strength),
                cost,
                formation.name.clone(),
            ]);
            units.push(json!({
                "name": unit.name, "type": unit.kind, "quality": unit.quality, "traits": unit.traits,
                "strength": unit.strength, "points": points, "formation": formation.name,
            }));
        }
    }
    let points = army.points(&rules.set);
    let cost = points.map(|points| format!(", {}", counted(points.0, "point"))).unwrap_or_default();
    let heading = format!("{} ({}): {} SP{cost}", army.name, rules.set.name, army.strength());
    let json = json!({ "name": army.name, "strength": army.strength(), "points": points, "warnings": warnings, "units": units });
    Ok(Reply::new([heading].into_iter().chain(aligned(&rows)), json))
}
