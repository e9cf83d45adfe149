//! The umpire's changes, as steps. Some go to the war's state, and some to the texts that it is played by.

use std::sync::Arc;

use chrono::NaiveDate;

use super::{BattleRecord, Session, use_rules};
use crate::app::preview::throw_battlefields;
use crate::engine::battle::{BattleResult, Remains};
use crate::engine::board::Ground;
use crate::engine::campaign::{
    Amendment, BattleNumber, Battlefields, Design, Effect, Event, Turn, Viewer, War, checked_name,
};
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::play::Step;
use crate::engine::terrain::can_be_crossed;
use crate::engine::view::KeptTexts;
use crate::present::prose::{decree_story, game_story};
use crate::storage::files::{self, FileKind, Pack, Rules, Source, Template};
use crate::storage::saved::write_battlefields;

/// Throws the battlefields again when the design's own table cannot be found.
const PLAIN_TERRAIN: &str = "two-d10";

/// Any effect, and those few changes that need the record or a file besides.
#[derive(Clone, Debug)]
pub enum UmpireChange {
    Effect(Effect),
    /// A later day of the calendar is reached by passing over turns, and any other by moving the calendar.
    Date(NaiveDate),
    Correct {
        battle: BattleNumber,
        result: BattleResult,
        remains: Vec<Remains>,
    },
    /// A game of a log, by its turn.
    StrikeOut(Turn),
    BattleRules(Rules),
    Design(Source),
}

impl From<Effect> for UmpireChange {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

impl From<Amendment> for UmpireChange {
    fn from(amendment: Amendment) -> Self {
        Self::Effect(Effect::Amend(amendment))
    }
}

impl Session {
    /// Makes the change as one step, and returns what the diary says of it.
    pub fn umpire(&mut self, change: impl Into<UmpireChange>) -> Result<String> {
        if self.view().viewer() != Viewer::Umpire {
            refuse!("Only the umpire can change that.");
        } else if self.view().fighting().is_some()
            || !self.view().design().is_book() && !self.view().set_aside().is_empty()
        {
            refuse!("A battle is being fought. Finish it, or undo to its start, before the umpire changes anything.");
        }
        let mut step = self.next_step();
        step.watching_the_turn(|step| self.carry_out(step, change.into()))?;
        let story = step.record.diary.iter().find_map(|entry| match &entry.event {
            Event::Decreed(decree) => Some(decree_story(decree)),
            Event::Corrected { story, .. } | Event::StruckOut { story, .. } => Some(story.clone()),
            _ => None,
        });
        let story = story.ok_or_else(|| Fault::broken("the umpire’s change was not told"))?;
        step.reply()?;
        self.keep(step, &[])?;
        Ok(story)
    }

    fn carry_out(&self, step: &mut Step, change: UmpireChange) -> Result<()> {
        let before = self.view();
        let effect = match change {
            UmpireChange::Effect(Effect::Amend(amendment)) => Effect::Amend(amend(step, amendment)?),
            UmpireChange::Effect(effect) => effect,
            UmpireChange::Date(day) => redate(step, day)?,
            UmpireChange::BattleRules(rules) => {
                let name = rules.set.full_name();
                change_rules(step, rules)?;
                Effect::Amend(Amendment::BattleRules(name))
            }
            UmpireChange::Design(source) => {
                change_design(step, source)?;
                Effect::Amend(Amendment::Design)
            }
            UmpireChange::Correct { battle, result, remains } => return self.correct(step, battle, result, remains),
            UmpireChange::StrikeOut(turn) => return self.strike_out(step, turn),
        };
        if matches!(effect, Effect::Amend(Amendment::Pack(_) | Amendment::Design | Amendment::Set { .. })) {
            step.clerk().recount_wins(&self.battles(Turn(0))?);
        }
        let names = before.situation().names_in(&effect);
        step.clerk().decree(effect, names)
    }

    /// Units beyond the end of `remains` are left as they were.
    fn correct(
        &self,
        step: &mut Step,
        battle: BattleNumber,
        result: BattleResult,
        remains: Vec<Remains>,
    ) -> Result<()> {
        let BattleRecord { report, rules, .. } = self.battle_record(battle)?;
        let mut corrected = report.outcome.remains[..report.engagement.unit_count()].to_vec();
        for (unit, left) in report.engagement.all().zip(remains) {
            if left != corrected[unit.index()] {
                corrected[unit.index()] = report.engagement.reported(&rules, unit, left)?;
            }
        }
        step.clerk().correct(&report, result, &corrected)
    }

    fn strike_out(&self, step: &mut Step, turn: Turn) -> Result<()> {
        for entry in self.entries_from(turn)?.into_iter().filter(|entry| entry.turn == turn) {
            if let Event::Game(game) = entry.event {
                return step.clerk().strike_out(turn, &game_story(&game));
            }
        }
        refuse!("There is no game {turn} to strike out. The diary gives each game's number.")
    }
}

fn design_source(step: &Step) -> Source {
    Source::kept("the campaign", step.position.design_text())
}

/// Changes the texts, and returns the amendment with its names tidied.
fn amend(step: &mut Step, mut amendment: Amendment) -> Result<Amendment> {
    let text = design_source(step);
    let amended = match &mut amendment {
        Amendment::RenameWar(name) => {
            *name = checked_name(name)?;
            text.with_text("name", name)?
        }
        Amendment::RenameSide(side, name) => {
            *name = checked_name(name)?;
            if step.position.side_called(name).is_ok_and(|other| other != *side) {
                refuse!("Another side is already called {name}.");
            }
            text.with_text(&format!("sides.{}.name", side.index()), name)?
        }
        Amendment::Player(side, name) => {
            *name = if name.trim().is_empty() { String::new() } else { checked_name(name)? };
            text.with_text(&format!("sides.{}.player", side.index()), name)?
        }
        Amendment::RenamePlace(place, name) => {
            let Some(map) = step.position.design().map() else { refuse!("This campaign has no places.") };
            *name = checked_name(name)?;
            text.with_place_name(&map.place(*place).id, name)?
        }
        Amendment::Set { key, value } => with_value(step.position.design(), text, key, value)?,
        Amendment::Battlefield(site, ground) => {
            replace_ground(step, *site, ground)?;
            return Ok(amendment);
        }
        Amendment::Pack(name) => {
            let pack = Pack::find(name)?;
            name.clone_from(&pack.name);
            text.with_pack(&pack)?
        }
        Amendment::BattleRules(_) | Amendment::Design => refuse!("That change needs the file to go on by."),
    };
    change_design(step, amended)?;
    Ok(amendment)
}

fn with_value(design: &Design, text: Source, key: &str, value: &str) -> Result<Source> {
    let is_of_the_armies = ["formations", "map.garrisons", "track.recruits"].iter().any(|table| key.starts_with(table));
    if is_of_the_armies || ["rules", "opening"].contains(&key) || key.ends_with("terrain") {
        refuse!(
            "\"{key}\" counts only when a campaign begins. The umpire has other ways to change the armies and the battle rules."
        );
    } else if key == "losses.pool" && design.losses.pool.is_some() {
        refuse!("\"{key}\" is what each pool began with. To change what a side has now, set its pool.");
    }
    let ends_the_pool = key == "recovery" && value.trim().trim_matches(['"', '\'']) != "thirds";
    let text = if ends_the_pool { text.without("losses.pool")? } else { text };
    text.with_value(key, value)
}

fn change_design(step: &mut Step, source: Source) -> Result<()> {
    let design = files::amended_design(&source, &step.position.texts().design)?;
    if !design.has_frame_of(step.position.design()) {
        refuse!(
            "{}: this is another war. It must keep the same sides, formations, places or battles, and the same way of moving.",
            source.label
        );
    }
    files::check_new_units(&source, &design, step.position.design(), step.position.rules())?;
    let old = step.position.war();
    let war = War::new(Arc::new(design), old.rules.clone(), old.battlefields.clone());
    step.amend(war, KeptTexts { design: source.text, ..step.position.texts().clone() });
    Ok(())
}

fn use_battlefields(step: &mut Step, battlefields: Battlefields) -> Result<()> {
    let texts = KeptTexts { battlefields: write_battlefields(&battlefields)?.into(), ..step.position.texts().clone() };
    step.amend(War { battlefields: Arc::new(battlefields), ..War::clone(step.position.war()) }, texts);
    Ok(())
}

fn redate(step: &mut Step, day: NaiveDate) -> Result<Effect> {
    let now = step.position.turn;
    let design = step.position.design();
    let Some(calendar) = design.calendar else { refuse!("This record has no calendar.") };
    if let Some(turn) = calendar.turn_of(day).filter(|&turn| turn > now && design.chain().is_none()) {
        return Ok(Effect::Date { turn, date: calendar.date(turn) });
    }
    let Some(start) = calendar.start_for(now, day) else { refuse!("The calendar cannot reach that date.") };
    change_design(step, design_source(step).with_text("calendar.start", &start.to_string())?)?;
    Ok(Effect::Date { turn: now, date: day })
}

fn replace_ground(step: &mut Step, site: usize, ground: &Ground) -> Result<()> {
    let mut battlefields = step.position.battlefields().clone();
    match battlefields.grounds.get_mut(site) {
        None => refuse!("This campaign has no such battlefield."),
        Some(_) if battlefields.scenarios.get(site).is_some_and(Option::is_some) => {
            refuse!("That battle is a scenario, with ground of its own.")
        }
        Some(old) if old.board != ground.board => {
            refuse!(
                "This campaign is fought on {} boards, and the map is {}. Make one of that size.",
                old.board,
                ground.board
            )
        }
        Some(_) if !can_be_crossed(&ground.board.board(), ground) => {
            refuse!("This map leaves no way on foot between the baselines.")
        }
        Some(old) => old.clone_from(ground),
    }
    use_battlefields(step, battlefields)
}

/// The battlefields stay, unless the new rules need another board.
fn change_rules(step: &mut Step, rules: Rules) -> Result<()> {
    if step.position.design().is_book() {
        refuse!("Each single battle is set up with its own rules.");
    }
    let source = design_source(step);
    let design = step.position.war().design.clone();
    let table = |id| files::terrain_table(&Source::find(FileKind::Terrain, id, None)?);
    let terrain = design.terrain().map(|(_, id)| table(id).or_else(|_| table(PLAIN_TERRAIN))).transpose()?;
    let old = step.position.battlefields();
    let template = Template {
        source,
        design,
        rules: rules.clone(),
        sea_rules: None,
        terrain,
        scenarios: Vec::new(),
        picture: old.picture.clone(),
    };
    let mut thrown = throw_battlefields(&template, &rules, Seed(step.luck.dice.below(1 << 30) as u64))?;
    if thrown.grounds.first().map(|ground| ground.board) != old.grounds.first().map(|ground| ground.board) {
        thrown.scenarios.clone_from(&old.scenarios);
        thrown.sea_rules.clone_from(&old.sea_rules);
        use_battlefields(step, thrown)?;
    }
    use_rules(step, rules);
    Ok(())
}
