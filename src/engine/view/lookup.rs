//! Sides, formations and units, by the names that a player types.

use super::View;
use crate::engine::campaign::{FormationId, SideId, UnitId};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::{joined, nearest, slug};

/// Each candidate has a path of names: its side's, its formation's and its own. It answers to its own name, to the whole
/// path, or to its own after any one of the others.
fn pick<T: Copy>(wanted: &str, noun: &str, candidates: Vec<(T, Vec<&str>)>) -> Result<T> {
    let key = |text: &str| {
        if slug(text).is_empty() { text.to_owned() } else { slug(&text.replace("’s ", " ").replace("'s ", " ")) }
    };
    let answers = |path: &[&str]| {
        let (own, owners) = path.split_last().unwrap_or((&"", &[]));
        [own.to_string(), path.join(" ")]
            .into_iter()
            .chain(owners.iter().map(|owner| format!("{owner} {own}")))
            .any(|name| key(&name) == key(wanted))
    };
    let found: Vec<_> = candidates.iter().filter(|(_, path)| answers(path)).collect();
    match found[..] {
        [(id, _)] => Ok(*id),
        [] => {
            let guess = nearest(wanted, candidates.iter().filter_map(|(_, path)| path.last().copied()));
            refuse!(
                "\"{wanted}\" is not a {noun} of this campaign. {}",
                guess
                    .map_or("`status` and `service` list them.".to_owned(), |name| format!("Did you mean \"{name}\"?"))
            )
        }
        _ => {
            let paths: Vec<String> = found.iter().take(8).map(|(_, path)| format!("\"{}\"", path.join("/"))).collect();
            refuse!("More than one {noun} is called \"{wanted}\". Use {}.", joined(&paths, "or"))
        }
    }
}

impl View {
    pub fn side_called(&self, name: &str) -> Result<SideId> {
        pick(name, "side", self.sides().map(|side| (side, vec![&*self[side].name])).collect())
    }

    pub fn formation_called(&self, name: &str) -> Result<FormationId> {
        pick(
            name,
            "formation",
            self.formations().map(|(id, one)| (id, vec![&*self[one.side].name, &*one.name])).collect(),
        )
    }

    /// A unit also answers to its number.
    pub fn unit_called(&self, name: &str) -> Result<UnitId> {
        let serving = self.formations().flat_map(|(id, one)| one.members.iter().map(move |member| (id, member)));
        let all = serving.chain(self.retired.iter().map(|(id, member)| (*id, member)));
        let all: Vec<_> = all
            .map(|(id, member)| (member.id, vec![&*self[self[id].side].name, &*self[id].name, &*member.unit.name]))
            .collect();
        match all.iter().find(|(id, _)| name.parse() == Ok(id.0)) {
            Some((id, _)) => Ok(*id),
            None => pick(name, "unit", all),
        }
    }
}
