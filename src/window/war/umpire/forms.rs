//! Each of the umpire's forms, and the change that it stands for.

use egui::Ui;

use super::UmpireTask;
use super::fields::{UmpireForm, figure, formation, picked, typed};
use crate::app::play::{Intervention, Position, Session};
use crate::engine::army::Fate;
use crate::engine::battle::{BattleResult, Remains};
use crate::engine::campaign::{BattleNumber, Decree, Entry, Event, FormationKind, Turn, WrittenDate};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::Strength;
use crate::present::prose::{game_story, result_headline, unit_name};
use crate::storage::files::{self, Rules, listings};
use crate::window::chooser::FilePurpose;
use crate::window::intent::{Intent, Intents};
use crate::window::widgets::{bold, choice, link, menu_choice, muted};

impl UmpireForm {
    /// Every field is drawn before any is allowed to refuse.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        task: UmpireTask,
        session: &Session,
        intents: &mut Intents,
    ) -> Result<Intervention> {
        let position = session.position();
        match task {
            UmpireTask::Rename => self.rename(ui, position),
            UmpireTask::Correct => self.correct(ui, session),
            UmpireTask::CampaignRules => self.campaign_rules(ui, position, intents),
            UmpireTask::Date => {
                let date = typed(ui, "Date", &WrittenDate(position.ledger().date).to_string(), &mut self.name);
                muted(
                    ui,
                    "A later day of the war is reached by passing over the turns between. Any other day moves the calendar.",
                );
                Ok(Intervention::Date(WrittenDate::try_from(date)?.0))
            }
            UmpireTask::Strike => {
                let game = |entry: Entry| {
                    if let Event::Game(game) = entry.event {
                        Some((entry.turn.0 as usize, game_story(&game)))
                    } else {
                        None
                    }
                };
                let turn = self.among(ui, "Game", || {
                    session.entries().unwrap_or_default().into_iter().rev().filter_map(game).collect()
                })?;
                Ok(Intervention::StrikeOut(Turn(turn as u32)))
            }
            UmpireTask::BattleRules => {
                muted(ui, format!("Now: {}. Units keep their own types and strengths.", position.rules().full_name()));
                let index = self.among(ui, "Rules", || {
                    listings(files::FileKind::Rules).into_iter().map(|listed| listed.name).enumerate().collect()
                });
                intents.when(link(ui, "From a file…").clicked(), Intent::Choose(FilePurpose::ChangeRules));
                // Reading a rule file is too slow to do in every frame.
                if self.rules.as_ref().is_none_or(|(read, _)| Ok(*read) != index) {
                    self.rules = Some((index.clone()?, Rules::find(listings(files::FileKind::Rules)[index?].id)?));
                }
                let Some((_, rules)) = &mut self.rules else { refuse!("Choose the rules first.") };
                *rules = crate::window::rule_options::show(ui, rules).unwrap_or_else(|| Ok(rules.clone()))?;
                Ok(Intervention::BattleRules(rules.clone()))
            }
            _ => self.decree(ui, task, position).map(Intervention::Decree),
        }
    }

    fn among(&mut self, ui: &mut Ui, label: &str, list: impl FnOnce() -> Vec<(usize, String)>) -> Result<usize> {
        picked(ui, label, &mut self.chosen, self.listed.get_or_insert_with(list).iter().cloned())
    }

    fn decree(&mut self, ui: &mut Ui, task: UmpireTask, position: &Position) -> Result<Decree> {
        let (ledger, design) = (position.ledger(), position.design());
        Ok(match task {
            UmpireTask::Move if design.track.is_some() => {
                let (side, square) = (self.side(ui, ledger), figure(ui, "Square", &mut self.number, 400));
                Decree::Square { side: side?, square: square as u16 }
            }
            UmpireTask::Move => {
                let (who, to) = (
                    formation(ui, "Formation", &mut self.formation, ledger, |one| !one.is_garrison()),
                    self.place(ui, position),
                );
                Decree::Move { formation: who?, to: to? }
            }
            UmpireTask::Stage => Decree::Stage(self.among(ui, "Battle", || {
                design
                    .chain
                    .iter()
                    .flat_map(|chain| &chain.stages)
                    .map(|stage| stage.meeting.name.clone())
                    .enumerate()
                    .collect()
            })?),
            UmpireTask::Strengths => {
                let members: Vec<_> = ledger[self.with_units(ui, ledger)?]
                    .members
                    .iter()
                    .filter(|member| member.fate.is_none())
                    .collect();
                if members.iter().map(|member| member.id).ne(self.units.iter().map(|(id, _)| *id)) {
                    self.units = members.iter().map(|member| (member.id, member.unit.strength)).collect();
                }
                for (member, (_, strength)) in members.iter().zip(&mut self.units) {
                    figure(
                        ui,
                        &format!("{} (of {})", member.unit.name, member.unit.full),
                        &mut strength.0,
                        Strength::MOST.0,
                    );
                }
                Decree::Strengths(self.units.clone())
            }
            UmpireTask::Reinforce => {
                let (who, strength) =
                    (self.with_units(ui, ledger), figure(ui, "SP, weakest first", &mut self.number, 9999));
                Decree::Reinforce { formation: who?, strength: Strength(strength) }
            }
            UmpireTask::Raise => {
                let (side, name, units) =
                    (self.side(ui, ledger), typed(ui, "Name", "", &mut self.name), self.recruits(ui, position));
                Decree::AddFormation { place: self.any_place(ui, position)?, side: side?, name, units: units? }
            }
            UmpireTask::AddUnits => {
                let (who, units) = (self.with_units(ui, ledger), self.recruits(ui, position));
                Decree::AddUnits { formation: who?, units: units? }
            }
            UmpireTask::Split => {
                let members = &ledger[self.with_units(ui, ledger)?].members;
                let mut is_leaving = |member: &&crate::engine::campaign::Member| {
                    let mut is_ticked = self.units.iter().any(|(id, _)| *id == member.id);
                    ui.checkbox(&mut is_ticked, &member.unit.name);
                    is_ticked
                };
                self.units = members
                    .iter()
                    .filter(|member| member.fate.is_none())
                    .filter(&mut is_leaving)
                    .map(|member| (member.id, Strength::NONE))
                    .collect();
                let name = typed(ui, "Name", "Of the new formation", &mut self.name);
                Decree::Split {
                    units: self.units.iter().map(|(id, _)| *id).collect(),
                    name,
                    place: self.any_place(ui, position)?,
                }
            }
            UmpireTask::Merge | UmpireTask::Transfer => {
                let unit = if task == UmpireTask::Transfer {
                    self.unit(ui, ledger).map(Some)
                } else {
                    self.with_units(ui, ledger).map(|_| None)
                };
                let from = self.formation.ok_or_else(|| Fault::new("Choose a formation first."))?;
                let into = formation(ui, "Into", &mut self.other, ledger, |one| {
                    one.side == ledger[from].side && one.kind != FormationKind::Fleet && one.name != ledger[from].name
                })?;
                unit?.map_or(Decree::Merge { formation: from, into }, |unit| Decree::Transfer { unit, to: into })
            }
            UmpireTask::Remove => {
                choice(ui, "Remove", &mut self.pick, &[(0, "A unit"), (1, "A whole formation")]);
                muted(ui, "It stays in the records.");
                if self.pick == 0 {
                    Decree::RemoveUnit(self.unit(ui, ledger)?)
                } else {
                    Decree::RemoveFormation(formation(ui, "Formation", &mut self.formation, ledger, |_| true)?)
                }
            }
            UmpireTask::Honour => {
                let (unit, honour) =
                    (self.unit(ui, ledger), typed(ui, "Honour", "Such as: Held the bridge", &mut self.name));
                Decree::Honour { unit: unit?, honour }
            }
            UmpireTask::Owner => {
                let (place, side) = (self.place(ui, position), self.side(ui, ledger));
                Decree::Owner { place: place?, side: Some(side?) }
            }
            _ => {
                let (side, strength) = (self.side(ui, ledger), figure(ui, "SP in its pool", &mut self.number, 100_000));
                Decree::Pool { side: side?, strength: Strength(strength) }
            }
        })
    }

    fn rename(&mut self, ui: &mut Ui, position: &Position) -> Result<Intervention> {
        let (ledger, design) = (position.ledger(), position.design());
        let things = [
            (0, "The war", true),
            (1, "A side", !design.is_book()),
            (2, "A formation", !design.is_book()),
            (3, "A unit", !design.is_book()),
            (4, "A place", design.map.is_some()),
        ];
        choice(
            ui,
            "Rename",
            &mut self.pick,
            &things.into_iter().filter(|thing| thing.2).map(|(index, label, _)| (index, label)).collect::<Vec<_>>(),
        );
        let name = self.name.clone();
        let change = match self.pick {
            0 => Ok(Intervention::RenameWar(name)),
            1 => self.side(ui, ledger).map(|side| Intervention::RenameSide(side, name)),
            2 => formation(ui, "Formation", &mut self.formation, ledger, |_| true)
                .map(|formation| Intervention::Decree(Decree::RenameFormation { formation, name })),
            3 => self.unit(ui, ledger).map(|unit| Intervention::Decree(Decree::RenameUnit { unit, name })),
            _ => self.place(ui, position).map(|place| Intervention::RenamePlace(place, name)),
        };
        typed(ui, "New name", "", &mut self.name);
        change
    }

    fn correct(&mut self, ui: &mut Ui, session: &Session) -> Result<Intervention> {
        let named = |entry: &Entry| {
            entry
                .report()
                .map(|report| (report.number.0 as usize, format!("{}. {}", report.number.0, report.engagement.name)))
        };
        let battle = BattleNumber(self.among(ui, "Battle", || {
            session.battles(Turn(0)).unwrap_or_default().iter().rev().filter_map(named).collect()
        })? as u32);
        let (report, result, remains) = match self.correction.take().filter(|(report, ..)| report.number == battle) {
            Some(kept) => self.correction.insert(kept),
            None => {
                let report = session.battle_record(battle)?.report;
                self.correction.insert((report.clone(), report.outcome.verdict.result, report.outcome.remains))
            }
        };
        let engagement = &report.engagement;
        menu_choice(
            ui,
            "Result",
            result,
            &BattleResult::ALL.map(|result| (result, result_headline(engagement, result))),
        );
        muted(ui, "What each had left. The difference falls on the units as they are today; later moves stand.");
        for unit in engagement.all() {
            let (own, left, name) = (engagement.unit(unit), &mut remains[unit.index()], unit_name(engagement, unit));
            if engagement.side(engagement.side_of(unit)).next() == Some(unit) {
                ui.label(bold(&engagement.forces[engagement.side_of(unit)].name));
            }
            if own.is_general() {
                let safe = if left.fate.is_none() { *left } else { Remains::left(own.strength) };
                ui.label(&own.name);
                choice(
                    ui,
                    &name,
                    left,
                    &[
                        (safe, "Safe"),
                        (Remains::fallen(Fate::Killed), "Killed"),
                        (Remains::fallen(Fate::Captured), "Captured"),
                    ],
                );
            } else {
                figure(ui, &format!("{name} (had {})", own.strength), &mut left.strength.0, own.strength.0);
            }
        }
        Ok(Intervention::Correct { battle, result: *result, remains: remains.clone() })
    }

    fn campaign_rules(&mut self, ui: &mut Ui, position: &Position, intents: &mut Intents) -> Result<Intervention> {
        const KEYS: [(&str, &str); 5] = [
            ("recovery", "Recovery: none, full, rest or thirds"),
            ("calendar.last-turn", "The last turn"),
            ("losses.pool-gains-a-month", "What a pool gains a month"),
            ("map.towns-to-win", "Enemy towns needed to win"),
            ("map.towns-before-capital", "Towns before capital: true or false"),
        ];
        let design = position.design();
        let suits = |key: &str| design.map.is_some() || !key.starts_with("map");
        let key = self.among(ui, "Rule", || {
            KEYS.iter()
                .enumerate()
                .filter(|(_, (key, _))| suits(key))
                .map(|(index, (_, label))| (index, label.to_string()))
                .collect()
        });
        let value = typed(ui, "New value", "", &mut self.name);
        intents.when(link(ui, "Or use an edited design file…").clicked(), Intent::Choose(FilePurpose::ChangeDesign));
        Ok(Intervention::Set(KEYS[key?].0.to_owned(), value.trim().to_lowercase()))
    }
}
