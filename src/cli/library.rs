//! `list`, `template` and `check`.

use std::path::Path;

use serde_json::json;

use super::args::{KindName, is_saved_campaign};
use super::reply::{Reply, aligned, warn};
use crate::app::session::Session;
use crate::engine::board::NAMED_BOARDS;
use crate::engine::fault::{Result, refuse};
use crate::storage::files::{self, FileKind, Listing, Pack, Rules, Source, listings};

fn kind(shelf: KindName) -> Option<FileKind> {
    match shelf {
        KindName::Rules => Some(FileKind::Rules),
        KindName::Campaigns => Some(FileKind::Campaigns),
        KindName::Scenarios => Some(FileKind::Scenarios),
        KindName::Armies => Some(FileKind::Armies),
        KindName::Terrain => Some(FileKind::Terrain),
        KindName::Boards | KindName::Packs | KindName::Library => None,
    }
}

fn library() -> Reply {
    let shelved = files::Shelf::Armies.files(&files::home_folder());

    let rows: Vec<Vec<String>> =
        shelved.iter().map(|path| vec![files::title_of(path), path.display().to_string()]).collect();
    let advice = rows.is_empty().then(|| "The library is empty. Add to it with `army ARMY --keep`.".to_owned());
    Reply::new(
        aligned(&rows).into_iter().chain(advice),
        rows.iter().map(|row| json!({ "id": row[0], "name": row[0], "file": row[1] })).collect(),
    )
}

fn packs() -> Reply {
    let rows: Vec<Vec<String>> = Pack::all().into_iter().map(|pack| vec![pack.id, pack.name, pack.about]).collect();
    Reply::new(
        aligned(&rows),
        rows.iter().map(|row| json!({ "id": row[0], "name": row[1], "about": row[2] })).collect(),
    )
}

pub(super) fn list(shelf: KindName) -> Reply {
    match shelf {
        KindName::Library => return library(),
        KindName::Packs => return packs(),
        _ => {}
    }
    let boards = || {
        NAMED_BOARDS
            .map(|(id, name)| Listing { id, name: name.to_owned(), rules: None, is_starting_point: false })
            .to_vec()
    };
    let listed = kind(shelf).map_or_else(boards, listings);
    let mut rows = Vec::new();
    let mut json = json!(listed);
    for (index, one) in listed.iter().enumerate() {
        let rules = matches!(shelf, KindName::Rules).then(|| Rules::find(one.id).ok()).flatten();
        let options: Vec<String> =
            rules.iter().flat_map(|rules| &rules.set.options).map(|option| option.id.clone()).collect();
        let more = one.rules.clone().unwrap_or_else(|| options.iter().map(|id| format!("+{id} ")).collect());
        rows.push(vec![one.id.to_owned(), one.name.clone(), more]);
        if rules.is_some() {
            json[index]["options"] = json!(options);
        }
    }
    Reply::new(aligned(&rows), json)
}

pub(super) fn template(id: &str, shelf: KindName) -> Result<Reply> {
    let Some(kind) = kind(shelf) else {
        refuse!("Only rules, campaigns, scenarios, armies and terrain have built-in files.")
    };
    let source = match (kind, id) {
        (FileKind::Rules, "blank") => crate::app::editor::Recipe::blank_rules(),
        _ => Source::find(kind, id, None)?,
    };
    Ok(Reply::new([source.text.trim_end().to_owned()], json!({ "id": id, "text": &*source.text })))
}

pub(super) fn check(file: &str, rules: Option<&str>) -> Result<Reply> {
    let path = Path::new(file);
    let (kind, name, warnings) = if is_saved_campaign(path) {
        let session = Session::open(path)?;
        session.check()?;
        ("campaign", session.view().design().name.clone(), Vec::new())
    } else {
        let built_in =
            FileKind::ALL.into_iter().filter(|_| !path.exists()).find_map(|kind| Source::find(kind, file, None).ok());
        let source = built_in.map_or_else(|| Source::open(path), Ok)?;
        let (kind, name, warnings) = files::check(source, rules.map(Rules::find).transpose()?.as_ref())?;
        (kind.noun(), name, warnings)
    };
    warnings.iter().for_each(warn);
    let json = json!({ "ok": true, "kind": kind, "name": name, "warnings": warnings });
    Ok(Reply::new([format!("{file}: no faults in the {kind} \"{name}\".")], json))
}
