//! The umpire's changes, as steps. Some go to the ledger, and some to the papers that the war is played by.

use std::sync::Arc;

use chrono::NaiveDate;

use super::position::fields;
use super::{Position, Session, Step};
use crate::engine::battle::{BattleResult, Remains};
use crate::engine::board::Ground;
use crate::engine::campaign::{BattleNumber, Decree, Event, PlaceId, SideId, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::terrain::can_be_crossed;
use crate::engine::text::{slug, tidy};
use crate::present::prose::game_story;
use crate::storage::files::{self, FileKind, Rules, Source, Template};
use crate::storage::saved::write_battlefields;

/// Throws the battlefields again when the design's own table cannot be found.
const PLAIN_TERRAIN: &str = "two-d10";

#[derive(Clone, Debug)]
pub enum Intervention {
    Decree(Decree),
    RenameWar(String),
    RenameSide(SideId, String),
    RenamePlace(PlaceId, String),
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
    /// The ground of a place or a meeting, by its place in the design's list, with north at the top.
    Battlefield(usize, Ground),
    /// One dotted key of the campaign's design, and its new value.
    Set(String, String),
    Design(Source),
}

impl Session {
    /// The umpire's latest change, in words.
    pub fn last_decree(&self) -> Result<String> {
        let story = |entry: crate::engine::campaign::Entry| match entry.event {
            Event::Decreed { story } | Event::Corrected { story, .. } | Event::StruckOut { story, .. } => Some(story),
            _ => None,
        };
        Ok(self
            .store
            .entries(Turn(self.position.ledger().turn.0.saturating_sub(2)))?
            .into_iter()
            .rev()
            .find_map(story)
            .unwrap_or_default())
    }

    pub fn intervene(&mut self, intervention: Intervention) -> Result<()> {
        if self.position.fighting().is_some() {
            refuse!("A battle is being fought. Finish it, or undo to its start, before the umpire changes anything.");
        }
        let intervention = match intervention {
            Intervention::Correct { battle, result, remains } => {
                let record = self.battle_record(battle)?;
                let (engagement, old) = (&record.report.engagement, &record.report.outcome.remains);
                let checked = |(unit, remains): (crate::engine::battle::UnitIx, Remains)| {
                    if remains == old[unit.index()] {
                        Ok(remains)
                    } else {
                        engagement.reported(&record.rules, unit, remains)
                    }
                };
                let unchanged = old.iter().copied().skip(remains.len());
                let remains =
                    engagement.all().zip(remains.into_iter().chain(unchanged)).map(checked).collect::<Result<_>>()?;
                Intervention::Decree(Decree::Correct { report: Box::new(record.report), result, remains })
            }
            Intervention::StrikeOut(turn) => {
                let mut games = self.store.entries(turn)?.into_iter().filter(|entry| entry.turn == turn);
                let Some(summary) = games
                    .find_map(|entry| if let Event::Game(game) = entry.event { Some(game_story(&game)) } else { None })
                else {
                    refuse!("There is no game {turn} to strike out. The diary gives each game's number.");
                };
                Intervention::Decree(Decree::StrikeOut { game: turn, summary })
            }
            other => other,
        };
        self.step(|step, _| {
            step.watching_the_turn(|step| step.intervene(intervention))?;
            step.reply()
        })
    }
}

impl Step {
    fn intervene(&mut self, intervention: Intervention) -> Result<()> {
        let position = &mut self.position;
        let (design, text) = (position.setting.design.clone(), Source::kept("the campaign", position.design_text()));
        let named = |name: &str| {
            if slug(name).is_empty() { refuse!("A name needs at least one letter or figure.") } else { Ok(tidy(name)) }
        };
        let renamed = |old: &str, new: &str| Decree::Amended(format!("The umpire renamed {old} {}.", tidy(new)));
        let decree = match intervention {
            Intervention::Decree(decree) => decree,
            Intervention::RenameWar(name) => {
                position.amend(text.with_text("name", &named(&name)?)?)?;
                renamed(&design.name, &name)
            }
            Intervention::RenameSide(side, name) => {
                if position.ledger().side_called(&name).is_ok_and(|other| other != side) {
                    refuse!("Another side is already called {name}.");
                }
                position.amend(text.with_text(&format!("sides.{}.name", side.index()), &named(&name)?)?)?;
                renamed(&design.sides[side.index()].name, &name)
            }
            Intervention::RenamePlace(place, name) => {
                let Some(place) = design.map.as_ref().map(|map| map.place(place)) else {
                    refuse!("This campaign has no places.")
                };
                position.amend(text.with_place_name(&place.id, &named(&name)?)?)?;
                renamed(&place.name, &name)
            }
            Intervention::Date(day) => position.redate(day, &text)?,
            Intervention::BattleRules(rules) if !design.is_book() => {
                let story = format!("From now on battles were fought under {}.", rules.set.full_name());
                position.change_rules(rules, text, self.luck.dice.below(1 << 30))?;
                Decree::Amended(story)
            }
            Intervention::Battlefield(site, ground) => {
                let name = design.site_names().get(site).copied().unwrap_or_default().to_owned();
                position.replace_field(site, ground)?;
                Decree::Amended(format!("The umpire laid out new ground for {name}."))
            }
            Intervention::Set(key, value) => {
                if ["rules", "opening"].contains(&key.as_str())
                    || key.starts_with("formations")
                    || key.starts_with("map.garrisons")
                    || key.starts_with("track.recruits")
                    || key.ends_with("terrain")
                {
                    refuse!(
                        "\"{key}\" counts only when a campaign begins. The umpire has other ways to change the armies and the battle rules."
                    );
                }
                if key == "losses.pool" && design.losses.pool.is_some() {
                    refuse!("\"{key}\" is what each pool began with. To change what a side has now, set its pool.");
                }
                let ends_the_pool = key == "recovery" && value.trim().trim_matches(['"', '\'']) != "thirds";
                let text = if ends_the_pool { text.without("losses.pool")? } else { text };
                position.amend(text.with_value(&key, &value)?)?;
                Decree::Amended(format!(
                    "The umpire changed the campaign’s rules: {} became {value}.",
                    key.rsplit('.').next().unwrap_or_default().replace('-', " ")
                ))
            }
            Intervention::Design(source) => {
                position.amend(source)?;
                Decree::Amended("The umpire brought in new rules for the campaign.".to_owned())
            }
            _ => refuse!("Each single battle is set up with its own rules."),
        };
        let Position { setting, war, .. } = position;
        war.campaign.decree(setting.theatre(), decree, &mut self.record.diary)
    }
}

impl Position {
    fn amend(&mut self, source: Source) -> Result<()> {
        let design = files::amended_design(&source, &self.setting.texts.design)?;
        if !design.has_frame_of(self.design()) {
            refuse!(
                "{}: this is another war. It must keep the same sides, formations, places or battles, and the same way of moving.",
                source.label
            );
        }
        (self.setting.design, self.setting.texts.design) = (Arc::new(design), source.text);
        Ok(())
    }

    fn redate(&mut self, day: NaiveDate, text: &Source) -> Result<Decree> {
        let (now, Some(calendar)) = (self.ledger().turn, self.design().calendar) else {
            refuse!("This record has no calendar.")
        };
        if let Some(turn) = calendar.turn_of(day).filter(|&turn| turn > now && self.design().chain.is_none()) {
            return Ok(Decree::Date { turn, date: calendar.date(turn) });
        }
        let Some(start) = calendar.start_for(now, day) else { refuse!("The calendar cannot reach that date.") };
        self.amend(text.with_text("calendar.start", &start.to_string())?)?;
        Ok(Decree::Date { turn: now, date: day })
    }

    fn replace_field(&mut self, site: usize, ground: Ground) -> Result<()> {
        let mut fields = (*self.setting.fields).clone();
        match fields.grounds.get_mut(site) {
            None => refuse!("This campaign has no such battlefield."),
            Some(_) if fields.scenarios.get(site).is_some_and(Option::is_some) => {
                refuse!("That battle is a scenario, with ground of its own.")
            }
            Some(old) if old.board != ground.board => refuse!(
                "This campaign is fought on {} boards, and the map is {}. Make one of that size.",
                old.board,
                ground.board
            ),
            Some(_) if !can_be_crossed(&ground.board.board(), &ground) => {
                refuse!("This map leaves no way on foot between the baselines.")
            }
            Some(old) => *old = ground,
        }
        (self.setting.texts.fields, self.setting.fields) = (write_battlefields(&fields)?.into(), Arc::new(fields));
        Ok(())
    }

    /// The battlefields stay, unless the new rules need another board.
    fn change_rules(&mut self, rules: Rules, source: Source, seed: usize) -> Result<()> {
        let design = files::kept_design(&source.text)?;
        let table = |id| files::terrain_table(&Source::find(FileKind::Terrain, id, None)?);
        let terrain = design.terrain().map(|(_, id)| table(id).or_else(|_| table(PLAIN_TERRAIN))).transpose()?;
        let template = Template {
            source,
            design,
            rules: rules.clone(),
            terrain,
            scenarios: Vec::new(),
            picture: self.setting.fields.picture.clone(),
        };
        let mut thrown = fields(&template, &rules, crate::engine::dice::Seed(seed as u64))?;
        if thrown.grounds.first().map(|ground| ground.board) != self.fields().first().map(|ground| ground.board) {
            thrown.scenarios.clone_from(&self.setting.fields.scenarios);
            (self.setting.texts.fields, self.setting.fields) = (write_battlefields(&thrown)?.into(), Arc::new(thrown));
        }
        (self.setting.rules, self.setting.texts.rules) = (rules.set, rules.source.text);
        Ok(())
    }
}
