//! `tallies`, and the tallies and cards that `status` gives.

use std::path::Path;

use serde_json::{Value, json};

use super::reply::{Reply, aligned};
use crate::app::session::Session;
use crate::engine::campaign::{Holder, Tally};
use crate::engine::fault::Result;
use crate::engine::text::joined;
use crate::engine::view::View;

fn held(view: &View) -> impl Iterator<Item = (&Tally, Holder)> {
    let now = view.situation();
    let all = view
        .design()
        .rulebook
        .tallies
        .iter()
        .flat_map(move |tally| now.holders(tally.of).into_iter().map(move |holder| (tally, holder)));
    all.filter(move |&(tally, holder)| now.may_know(view.viewer(), tally, holder))
}

pub(super) fn tallies_json(view: &View) -> Vec<Value> {
    let now = view.situation();
    let row = |(tally, holder): (&Tally, Holder)| {
        let name = if let Holder::Formation(id) = holder {
            Some(view[id].name.to_string())
        } else {
            now.name_of(holder.into())
        };
        let side = now.side_of(holder).map(|side| &view[side].name);
        json!({ "tally": tally.id, "of": name, "value": now.tally(tally, holder), "side": side })
    };
    held(view).map(row).collect()
}

pub(super) fn hands_json(view: &View) -> Vec<Value> {
    let name = |card| view.design().rulebook.card(card).map(|(_, card)| &card.name);
    view.sentences.hands.iter().map(|&(side, card)| json!({ "side": view[side].name, "card": name(card) })).collect()
}

/// Those of the war and the sides, and any other that is not as it began.
pub(super) fn lines(view: &View) -> Vec<String> {
    let now = view.situation();
    let is_worth_a_line = |&(tally, holder): &(&Tally, Holder)| {
        let is_untouched = tally.start.constant() == Some(now.tally(tally, holder).into());
        !tally.is_quiet
            && view.shows(tally, holder)
            && (matches!(holder, Holder::War | Holder::Side(_)) || !is_untouched)
    };
    let row = |(tally, holder): (&Tally, Holder)| {
        vec![tally.name.clone(), view.holder_name(holder), now.tally(tally, holder).to_string()]
    };
    let rows: Vec<Vec<String>> = held(view).filter(is_worth_a_line).map(row).collect();
    let mut lines = Vec::from_iter((!rows.is_empty()).then(|| "\nTallies".to_owned()));
    lines.extend(aligned(&rows));
    for side in view.sides() {
        let cards: Vec<&str> =
            view.hand_of(side).into_iter().map(|card| card.map_or("a card face down", |card| &card.name)).collect();
        lines.extend((!cards.is_empty()).then(|| format!("\n{} holds {}.", view[side].name, joined(&cards, "and"))));
    }
    lines
}

pub(super) fn ledger(file: &Path, tally: Option<&str>) -> Result<Reply> {
    let session = Session::open(file)?;
    let view = session.view();
    let wanted = tally.map(|name| view.tally_called(name)).transpose()?;
    let mut changes = session.ledger()?;
    changes.retain(|line| wanted.is_none_or(|tally| tally.id == line.tally));
    let rows: Vec<Vec<String>> = changes
        .iter()
        .map(|line| vec![format!("Turn {}", line.turn), line.of.clone(), line.tally.clone(), line.words()])
        .collect();
    let advice = rows.is_empty().then(|| "No tally has changed.".to_owned());
    Ok(Reply::new(
        aligned(&rows).into_iter().chain(advice),
        json!({ "tallies": tallies_json(view), "changes": changes }),
    ))
}
