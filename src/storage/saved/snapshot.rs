//! A whole position, to and from the texts that a step is saved as.

use std::sync::Arc;

use serde::Deserialize;

use super::battle::SavedSetAside;
use super::format_1::OldWar;
use super::war::SavedWar;
use super::{
    Frozen, SavedFighting, from_json, read_battlefields, read_entry, read_facts, to_json, write_battlefields,
    write_entry, write_facts,
};
use crate::engine::campaign::{War, WarState};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Unrecorded;
use crate::engine::play::Position;
use crate::engine::rules::RuleSet;
use crate::engine::view::SetAside;
use crate::engine::view::{KeptTexts, Seat};
use crate::storage::files::{self, Rules};

/// Everything as it stands after a step, with the states as JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub texts: KeptTexts,
    pub campaign: String,
    pub battle: Option<String>,
}

pub fn write_war(position: &Position) -> Result<String> {
    let saved = |aside: &SetAside| SavedSetAside {
        number: aside.number.0,
        seats: Frozen::freeze(&aside.seats),
        rules: aside.rules.as_ref().map(|(text, _)| text.to_string()),
        battle: aside.fighting.as_ref().map(SavedFighting::of),
    };
    to_json(&SavedWar {
        set_aside: position.set_aside().iter().map(saved).collect(),
        ..SavedWar::of(position, position.seats())
    })
}

/// Format 1 did not say.
fn is_of_format_1(json: &str) -> Result<bool> {
    #[derive(Deserialize)]
    struct Heading {
        format: Option<u8>,
    }
    Ok(from_json::<Heading>(json)?.format.is_none())
}

impl Snapshot {
    pub fn of(position: &Position) -> Result<Self> {
        let battle = position.fighting().map(|fighting| to_json(&SavedFighting::of(fighting))).transpose()?;
        Ok(Self { texts: position.texts().clone(), campaign: write_war(position)?, battle })
    }

    /// `known` saves reading the same texts again.
    pub fn restore(&self, known: Option<&Position>) -> Result<Position> {
        let war = match known.filter(|known| *known.texts() == self.texts) {
            Some(known) => known.war().clone(),
            None => Arc::new(War::new(
                Arc::new(files::kept_design(&self.texts.design)?),
                Rules::kept(self.texts.rules.clone())?.set,
                Arc::new(read_battlefields(&self.texts.battlefields)?),
            )),
        };
        let saved = match is_of_format_1(&self.campaign)? {
            true => from_json::<OldWar>(&self.campaign)?.upgraded(&war.design)?,
            false => from_json::<SavedWar>(&self.campaign)?,
        };
        let mut state: WarState = saved.state.thaw()?;
        // An upgraded war may have replacements to ask about. Any other is at its question already.
        war.clerk(&mut state, &mut Unrecorded).proceed()?;
        let resume = |battle: SavedFighting, own: Option<&Arc<RuleSet>>| {
            let rules = own.unwrap_or(war.rules_for(battle.is_at_sea()));
            battle.under(rules)
        };
        let fighting = self.battle.as_deref().map(|json| resume(from_json(json)?, None)).transpose()?;
        let mut set_aside = Vec::new();
        for SavedSetAside { number, rules, seats, battle } in saved.set_aside {
            let rules =
                rules.map(|text| Rules::kept(text.into())).transpose()?.map(|rules| (rules.source.text, rules.set));
            let fighting = battle.map(|battle| resume(battle, rules.as_ref().map(|rules| &rules.1))).transpose()?;
            set_aside.push(SetAside { number: number.thaw()?, rules, seats: seats.thaw()?, fighting });
        }
        Ok(Position::new(war, self.texts.clone(), state, saved.seats.thaw()?, fighting).with_set_aside(set_aside))
    }
}

/// Reads one part of a saved war and writes it again, for the tests that hold the format still.
pub fn resaved(part: &str, json: &str) -> Result<String> {
    match part {
        "campaign" if is_of_format_1(json)? => to_json(&from_json::<OldWar>(json)?),
        "campaign" => {
            let saved = from_json::<SavedWar>(json)?;
            let seats: Vec<Seat> = saved.seats.thaw()?;
            to_json(&SavedWar { set_aside: saved.set_aside, ..SavedWar::of(&saved.state.thaw()?, &seats) })
        }
        "battle" => to_json(&from_json::<SavedFighting>(json)?),
        "fields" => write_battlefields(&read_battlefields(json)?),
        "entry" => write_entry(&read_entry(json)?),
        "facts" => write_facts(&read_facts(json)?),
        _ => refuse!("A saved war has no part called {part}."),
    }
}
