//! A campaign as it begins, whether it is to be played or only looked at.

use std::sync::Arc;

use super::clock::today;
use crate::engine::board::BoardId;
use crate::engine::campaign::{Battlefields, Turn, War};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::Result;
use crate::engine::opponent::Luck;
use crate::engine::play::{Position, Step};
use crate::engine::view::{KeptTexts, Seat, View};
use crate::storage::files::{FileKind, Rules, Source, Template, terrain_table};
use crate::storage::saved::write_battlefields;

/// Its first step, before anyone has answered. Sides beyond the end of `seats` are played by people.
pub fn begin(template: Template, rules: Option<Rules>, seats: &[Seat], seed: Seed) -> Result<Step> {
    let rules = rules.unwrap_or_else(|| template.rules.clone());
    let battlefields = throw_battlefields(&template, &rules, seed)?;
    let Template { source, design, rules: own, .. } = template.without_links_cut_by(&battlefields.grounds)?;
    let seat = |side| seats.get(side).copied().unwrap_or(Seat::Person);
    let seats = (0..design.sides.len().max(2)).map(seat).collect();
    let texts = KeptTexts {
        design: source.text,
        rules: rules.source.text,
        battlefields: write_battlefields(&battlefields)?.into(),
    };
    let war = War::new(design, rules.set, Arc::new(battlefields));
    let state = war.mobilise(&own.set, today(), seed);
    let mut step = Step::new(Position::new(Arc::new(war), texts, state, seats, None), Luck::new(seed, 0), today());
    step.clerk().declare_war()?;
    step.record.end_turn(&step.position, Turn(0), step.position.date);
    Ok(step)
}

impl View {
    /// A campaign as it would begin, to be looked at or printed.
    pub fn unplayed(template: Template, rules: Option<Rules>, seed: Seed) -> Result<Self> {
        Ok(begin(template, rules, &[], seed)?.view())
    }

    /// The battle rules with their text.
    pub fn rule_file(&self) -> Rules {
        Rules { set: self.rules().clone(), source: Source::kept("the rules", self.texts().rules.clone()) }
    }
}

/// The table that is used on a board of the design's choosing, if its own will not fit.
const ANY_BOARD_TABLE: &str = "landscape";

/// Throws a battlefield for each place or meeting. Rules with a board of their own keep it, and throw their own terrain
/// if the campaign's table will not fit.
pub fn throw_battlefields(template: &Template, rules: &Rules, seed: Seed) -> Result<Battlefields> {
    let sea_rules = template
        .sea_rules
        .as_ref()
        .map(|rules| crate::engine::campaign::SeaRules { text: rules.source.text.clone(), set: rules.set.clone() });
    let mut thrown = Battlefields { picture: template.picture.clone(), sea_rules, ..Battlefields::default() };
    let Some(table) = &template.terrain else { return Ok(thrown) };
    let chosen = template.design.board.filter(|board| !board.is_sectors() && !rules.set.has_sectors());
    let id = chosen.unwrap_or(if rules.set.has_grid() { rules.set.board() } else { BoardId::SMALL });
    let owned = table.owned.clone();
    let (mut table, board) = match Some(table).filter(|table| table.suits(id)).cloned().or(rules.terrain_table(id)?) {
        Some(fitting) if fitting.suits(id) || chosen.is_none() => (fitting, id.board()),
        _ if chosen.is_some() => (terrain_table(&Source::find(FileKind::Terrain, ANY_BOARD_TABLE, None)?)?, id.board()),
        _ => (table.clone(), BoardId::SMALL.board()),
    };

    table.owned = owned;
    for (index, surroundings) in template.design.sites().iter().enumerate() {
        let ground = table.for_place(&board, surroundings, &mut Roller::new(seed, Purpose::Terrain, index as u64))?;
        let scenario = template
            .scenarios
            .get(index)
            .map(|scenario| scenario.as_ref().map(|one| one.engagement(one.ground.clone().unwrap_or(ground.clone()))));
        thrown.scenarios.extend(scenario);
        thrown.grounds.push(ground);
    }
    Ok(thrown)
}
