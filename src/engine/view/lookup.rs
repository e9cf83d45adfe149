//! Sides, formations and units, by the names that a player types.

use super::View;
use crate::engine::campaign::{
    Deck, DeckCard, DiceTable, FormationId, Holder, HolderKind, Keyword, SideId, Tally, UnitId,
};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::{advice, joined, nearest, slug};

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

/// One of a design's own things, by its id or its name.
fn listed<'a, T>(
    wanted: &str,
    noun: &str,
    all: impl IntoIterator<Item = &'a T>,
    names: fn(&T) -> [&String; 2],
) -> Result<&'a T> {
    let all: Vec<&T> = all.into_iter().collect();
    match all.iter().find(|one| names(one).iter().any(|name| slug(name) == slug(wanted))) {
        Some(found) => Ok(found),
        None => refuse!(
            "\"{wanted}\" is not a {noun} of this campaign. {}",
            advice(wanted, all.iter().map(|one| names(one)[0].as_str()))
        ),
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

    pub fn tally_called(&self, name: &str) -> Result<&Tally> {
        listed(name, "tally", &self.design().rulebook.tallies, |tally| [&tally.id, &tally.name])
    }

    pub fn table_called(&self, name: &str) -> Result<&DiceTable> {
        listed(name, "table", self.design().rulebook.own_tables(), |table| [&table.id, &table.name])
    }

    pub fn deck_called(&self, name: &str) -> Result<&Deck> {
        listed(name, "deck", &self.design().rulebook.decks, |deck| [&deck.id, &deck.name])
    }

    pub fn card_called(&self, name: &str) -> Result<&DeckCard> {
        listed(name, "card", self.design().rulebook.cards().map(|(_, card)| card), |card| [&card.id, &card.name])
    }

    /// The war needs no name.
    pub fn holder_called(&self, kind: HolderKind, name: Option<&str>) -> Result<Holder> {
        match (kind, name, self.design().map()) {
            (HolderKind::War, ..) => Ok(Holder::War),
            (HolderKind::Side, Some(name), _) => self.side_called(name).map(Holder::Side),
            (HolderKind::Formation, Some(name), _) => self.formation_called(name).map(Holder::Formation),
            (HolderKind::General | HolderKind::Unit, Some(name), _) => self.unit_called(name).map(Holder::Unit),
            (HolderKind::Place, Some(name), Some(map)) => map.find(name).map(Holder::Place),
            _ => refuse!("That is for a {}. Say which.", kind.id()),
        }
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
