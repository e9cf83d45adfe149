//! Each of the umpire's forms, and the change that it stands for.

use egui::Ui;

use super::fields::{UmpireForm, figure, formation, picked, typed};
use super::task::UmpireTask;
use crate::app::session::{Session, UmpireChange};
use crate::engine::army::Fate;
use crate::engine::battle::{BattleResult, Remains};
use crate::engine::campaign::{
    Amendment, BattleNumber, Design, Effect, Entry, Event, FormationKind, SideId, Turn, WrittenDate,
};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::view::View;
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
    ) -> Result<UmpireChange> {
        let view = session.view();
        match task {
            UmpireTask::Rename => self.rename(ui, view),
            UmpireTask::Correct => self.correct(ui, session),
            UmpireTask::CampaignRules => self.campaign_rules(ui, view, intents),
            UmpireTask::Date => {
                let date = typed(ui, "Date", &WrittenDate(view.date).to_string(), &mut self.name);
                muted(
                    ui,
                    "A later day of the war is reached by passing over the turns between. Any other day moves the calendar.",
                );
                Ok(UmpireChange::Date(WrittenDate::try_from(date)?.0))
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
                Ok(UmpireChange::StrikeOut(Turn(turn as u32)))
            }
            UmpireTask::BattleRules => {
                muted(ui, format!("Now: {}. Units keep their own types and strengths.", view.rules().full_name()));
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
                Ok(UmpireChange::BattleRules(rules.clone()))
            }
            UmpireTask::Tally
            | UmpireTask::Consult
            | UmpireTask::Discard
            | UmpireTask::Grade
            | UmpireTask::Halt
            | UmpireTask::Modifier
            | UmpireTask::Leave
            | UmpireTask::Pack => self.of_own_rules(ui, task, view).map(UmpireChange::Effect),
            _ => self.decree(ui, task, view).map(UmpireChange::Effect),
        }
    }

    fn among(&mut self, ui: &mut Ui, label: &str, list: impl FnOnce() -> Vec<(usize, String)>) -> Result<usize> {
        picked(ui, label, &mut self.chosen, self.listed.get_or_insert_with(list).iter().cloned())
    }

    fn decree(&mut self, ui: &mut Ui, task: UmpireTask, view: &View) -> Result<Effect> {
        let design = view.design();
        Ok(match task {
            UmpireTask::Move if design.track().is_some() => {
                let side = self.side(ui, view);
                let square = figure(ui, "Square", &mut self.number, 400);
                Effect::Square { side: side?, square: square as u16 }
            }
            UmpireTask::Move => {
                let who = formation(ui, "Formation", &mut self.formation, view, |one| !one.is_garrison());
                let to = self.place(ui, view);
                Effect::Move { formation: who?, to: to? }
            }
            UmpireTask::Stage => Effect::Stage(self.among(ui, "Battle", || {
                design
                    .chain()
                    .into_iter()
                    .flat_map(|chain| &chain.stages)
                    .map(|stage| stage.meeting.name.clone())
                    .enumerate()
                    .collect()
            })?),
            UmpireTask::Strengths => {
                let members: Vec<_> =
                    view[self.with_units(ui, view)?].members.iter().filter(|member| member.fate.is_none()).collect();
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
                Effect::Strengths(self.units.clone())
            }
            UmpireTask::Reinforce => {
                let who = self.with_units(ui, view);
                let strength = figure(ui, "SP, weakest first", &mut self.number, 9999);
                Effect::Reinforce { formation: who?, strength: Strength(strength) }
            }
            UmpireTask::Weaken => {
                let who = self.with_units(ui, view);
                let strength = Strength(figure(ui, "SP, strongest first", &mut self.number, 9999));
                Effect::Weaken { formation: who?, strength }
            }
            UmpireTask::Ally => self.alliance(ui, view)?,
            UmpireTask::Luck => self.luck(ui, view)?,
            UmpireTask::Raise => {
                let side = self.side(ui, view);
                let name = typed(ui, "Name", "", &mut self.name);
                let units = self.recruits(ui, view);
                Effect::AddFormation { place: self.any_place(ui, view)?, side: side?, name, units: units? }
            }
            UmpireTask::AddUnits => {
                let who = self.with_units(ui, view);
                let units = self.recruits(ui, view);
                Effect::AddUnits { formation: who?, units: units? }
            }
            UmpireTask::Split => {
                let members = &view[self.with_units(ui, view)?].members;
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
                Effect::Split {
                    units: self.units.iter().map(|(id, _)| *id).collect(),
                    name,
                    place: self.any_place(ui, view)?,
                }
            }
            UmpireTask::Merge | UmpireTask::Transfer => {
                let unit = if task == UmpireTask::Transfer {
                    self.unit(ui, view).map(Some)
                } else {
                    self.with_units(ui, view).map(|_| None)
                };
                let from = self.formation.ok_or_else(|| Fault::new("Choose a formation first."))?;
                let into = formation(ui, "Into", &mut self.other, view, |one| {
                    one.side == view[from].side && one.kind != FormationKind::Fleet && one.name != view[from].name
                })?;
                unit?.map_or(Effect::Merge { formation: from, into }, |unit| Effect::Transfer { unit, to: into })
            }
            UmpireTask::Remove => {
                choice(ui, "Remove", &mut self.pick, &[(0, "A unit"), (1, "A whole formation")]);
                muted(ui, "It stays in the records.");
                if self.pick == 0 {
                    Effect::RemoveUnit(self.unit(ui, view)?)
                } else {
                    Effect::RemoveFormation(formation(ui, "Formation", &mut self.formation, view, |_| true)?)
                }
            }
            UmpireTask::Honour => {
                let unit = self.unit(ui, view);
                let honour = typed(ui, "Honour", "Such as: Held the bridge", &mut self.name);
                Effect::Honour { unit: unit?, honour }
            }
            UmpireTask::Depot => {
                let place = self.place(ui, view);
                let sides = view.sides().map(|side| (Some(side), view[side].name.clone()));
                let side = picked(ui, "Whose", &mut self.ally, sides.chain([(None, "Nobody’s: remove it".to_owned())]));
                Effect::Depot { place: place?, side: side? }
            }
            UmpireTask::Besiege => {
                let who = formation(ui, "Besieger", &mut self.formation, view, |one| one.kind == FormationKind::Army);
                let place = self.place(ui, view);
                muted(ui, "To raise a siege, move the besiegers away.");
                Effect::Besiege { formation: who?, place: place? }
            }
            UmpireTask::CallOff => {
                muted(ui, "The attackers stay where they came from.");
                Effect::CallOff(self.place(ui, view)?)
            }
            UmpireTask::Owner => {
                let place = self.place(ui, view);
                let side = self.side(ui, view);
                Effect::Owner { place: place?, side: Some(side?) }
            }
            _ => {
                let side = self.side(ui, view);
                let strength = figure(ui, "SP in its pool", &mut self.number, 100_000);
                Effect::Pool { side: side?, strength: Strength(strength) }
            }
        })
    }

    fn alliance(&mut self, ui: &mut Ui, view: &View) -> Result<Effect> {
        let side = self.side(ui, view);
        let others =
            view.sides().filter(|&other| Ok(other) != side).map(|other| (Some(other), view[other].name.clone()));
        let ally = picked(ui, "Joins", &mut self.ally, others.chain([(None, "Nobody: it stands alone".to_owned())]));
        muted(ui, "Allies pass through each other’s towns, never fight each other, and win together.");
        Ok(Effect::Alliance { side: side?, ally: ally? })
    }

    fn luck(&mut self, ui: &mut Ui, view: &View) -> Result<Effect> {
        let side = self.side(ui, view);
        let mut kinds = kinds_of_luck(view.design(), side.clone().unwrap_or(SideId::at(0)), self.number as u8);
        let labels: Vec<(usize, &str)> = kinds.iter().map(|(label, _)| *label).enumerate().collect();
        choice(ui, "Luck", &mut self.pick, &labels);
        let (_, effect) = kinds.swap_remove(self.pick);
        if !matches!(effect, Effect::Storms(_)) && figure(ui, "How many", &mut self.number, 30) == 0 {
            crate::engine::fault::refuse!("Say how many.");
        }
        side.map(|_| effect)
    }

    fn rename(&mut self, ui: &mut Ui, view: &View) -> Result<UmpireChange> {
        let design = view.design();
        let things = [
            (0, "The war", true),
            (1, "A side", !design.is_book()),
            (2, "A formation", !design.is_book()),
            (3, "A unit", !design.is_book()),
            (4, "A place", design.map().is_some()),
        ];
        choice(
            ui,
            "Rename",
            &mut self.pick,
            &things.into_iter().filter(|thing| thing.2).map(|(index, label, _)| (index, label)).collect::<Vec<_>>(),
        );
        let name = self.name.clone();
        let change = match self.pick {
            0 => Ok(UmpireChange::from(Amendment::RenameWar(name))),
            1 => self.side(ui, view).map(|side| UmpireChange::from(Amendment::RenameSide(side, name))),
            2 => formation(ui, "Formation", &mut self.formation, view, |_| true)
                .map(|formation| UmpireChange::Effect(Effect::RenameFormation { formation, name })),
            3 => self.unit(ui, view).map(|unit| UmpireChange::Effect(Effect::RenameUnit { unit, name })),
            _ => self.place(ui, view).map(|place| UmpireChange::from(Amendment::RenamePlace(place, name))),
        };
        typed(ui, "New name", "", &mut self.name);
        change
    }

    fn correct(&mut self, ui: &mut Ui, session: &Session) -> Result<UmpireChange> {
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
            let own = engagement.unit(unit);
            let left = &mut remains[unit.index()];
            let name = unit_name(engagement, unit);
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
        Ok(UmpireChange::Correct { battle, result: *result, remains: remains.clone() })
    }

    fn campaign_rules(&mut self, ui: &mut Ui, view: &View, intents: &mut Intents) -> Result<UmpireChange> {
        const KEYS: [(&str, &str); 5] = [
            ("recovery", "Recovery: none, full, rest or thirds"),
            ("calendar.last-turn", "The last turn"),
            ("losses.pool-gains-a-month", "What a pool gains a month"),
            ("map.towns-to-win", "Enemy towns needed to win"),
            ("map.towns-before-capital", "Towns before capital: true or false"),
        ];
        let design = view.design();
        let suits = |key: &str| design.map().is_some() || !key.starts_with("map");
        let key = self.among(ui, "Rule", || {
            KEYS.iter()
                .enumerate()
                .filter(|(_, (key, _))| suits(key))
                .map(|(index, (_, label))| (index, label.to_string()))
                .collect()
        });
        let value = typed(ui, "New value", "", &mut self.name);
        intents.when(link(ui, "Or change any rule in the designer").clicked(), Intent::Redesign);
        intents.when(link(ui, "Or use an edited design file…").clicked(), Intent::Choose(FilePurpose::ChangeDesign));
        Ok(UmpireChange::from(Amendment::Set { key: KEYS[key?].0.to_owned(), value: value.trim().to_lowercase() }))
    }
}

/// Those that this campaign has a use for.
pub(super) fn kinds_of_luck(design: &Design, side: SideId, count: u8) -> Vec<(&'static str, Effect)> {
    let mut kinds = vec![
        ("Extra marches", Effect::ExtraMarches { side, marches: count as i8 }),
        ("Cards to ignore", Effect::IgnoreCards { side, cards: count }),
        ("Storms", Effect::Storms(side)),
    ];
    kinds.retain(|(_, effect)| design.has_use_for(effect));
    kinds
}
