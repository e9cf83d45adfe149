//! The window's state, and a frame of it.

use std::path::Path;

use egui::{CentralPanel, Frame, Ui};

use super::armies::ArmyScreen;
use super::chooser::Chooser;
use super::designer::Designer;
use super::help::Help;
use super::home::{Home, Preferences, Theme};
use super::intent::Intents;
use super::job::Job;
use super::lab::LabScreen;
use super::notice::Notice;
use super::placement::Placement;
use super::print::PrintDesk;
use super::safety::{CrashReport, Restoring};
use super::screen::Screen;
use super::single::SingleScreen;
use super::start::StartScreen;
use super::terrain::TerrainScreen;
use super::theme::{self, palette, rgb};
use super::war::WarScreen;
use super::widgets::{self, GAP};
use super::{bar, focus};
use crate::app::clock::now;
use crate::app::session::Session;
use crate::engine::fault::{Fault, Remedy, Result};

pub struct App {
    pub(super) home: Home,
    pub(super) preferences: Preferences,
    /// `None` shows the open campaign.
    pub(super) screen: Option<Screen>,
    pub(super) war: Option<WarScreen>,
    pub(super) start: StartScreen,
    pub(super) terrain: TerrainScreen,
    pub(super) single: SingleScreen,
    pub(super) armies: ArmyScreen,
    pub(super) lab: LabScreen,
    pub(super) designer: Designer,
    /// With the screen that it was opened from.
    pub desk: Option<(PrintDesk, Option<Screen>)>,
    pub(super) chooser: Option<Chooser>,
    pub(super) job: Option<Job>,
    /// On Linux, what was copied lasts only as long as this does.
    pub(super) clipboard: Option<arboard::Clipboard>,
    pub(super) notice: Option<Notice>,
    pub help: Option<Help>,
    pub restoring: Option<Restoring>,
    crash_report: Option<CrashReport>,
    placement: Placement,
    /// A backup has failed, and the player has been told once.
    lacks_backups: bool,
}

impl App {
    pub fn new(context: &egui::Context, home: Home, session: Result<Option<Session>>) -> Self {
        theme::install(context);
        let preferences = home.preferences();
        context.set_zoom_factor(preferences.zoom.unwrap_or(1.0).clamp(0.5, 3.0));
        let mut app = Self {
            start: StartScreen::new(&home),
            terrain: TerrainScreen::new(&home, &preferences),
            single: SingleScreen::default(),
            home,
            preferences,
            screen: Some(Screen::Start),
            war: None,
            armies: ArmyScreen::default(),
            lab: LabScreen::default(),
            designer: Designer::default(),
            desk: None,
            chooser: None,
            job: None,
            clipboard: None,
            notice: None,
            help: None,
            restoring: None,
            crash_report: None,
            placement: Placement::default(),
            lacks_backups: false,
        };
        app.prefer(context, app.preferences.clone());
        let opened = session.and_then(|session| session.map_or(Ok(()), |session| app.come_back_to(context, session)));
        app.report(opened);
        app
    }

    /// The open campaign.
    pub fn session(&self) -> Option<&Session> {
        self.war.as_ref().map(|war| &war.session)
    }

    /// Does a frame's work. If that panics, the player is told where the campaign and a report are.
    pub fn guarded(&mut self, ui: &mut Ui, work: impl FnOnce(&mut Self, &mut Ui)) {
        if let Some(crash_report) = &self.crash_report {
            if crash_report.show(ui) {
                *self = Self::new(ui.ctx(), self.home.clone(), Ok(None));
            }
        } else if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(self, ui))).is_err() {
            self.crash_report = Some(CrashReport::report(&self.home, self.session().map(Session::path)));
            self.war = None;
            ui.ctx().request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let standing = self.session().map(Session::undoable);
        let mut intents = Intents::default();
        let context = ui.ctx().clone();
        let heard = self.war.as_mut().map_or(Ok(()), |war| war.attend(&context));
        self.report(heard);
        if self.screen == Some(Screen::Start) {
            self.start.read_keys(ui, &mut intents);
        }
        self.notice = self.notice.take().and_then(|notice| notice.show(ui, &mut intents));
        widgets::whole_screen(ui, |ui| self.show_screen(ui, &mut intents));
        self.help.take_if(|help| !help.show(&context));
        self.restoring.take_if(|restoring| !restoring.show(&context, &mut intents));
        self.attend_to_files(&context);
        if let Some(size) = self.placement.follow(&context, self.preferences.window.unwrap_or_default()) {
            self.prefer(&context, Preferences { window: Some(size), ..self.preferences.clone() });
        }
        if context.zoom_factor() != self.preferences.zoom.unwrap_or(1.0) {
            self.prefer(&context, Preferences { zoom: Some(context.zoom_factor()), ..self.preferences.clone() });
        }
        focus::settle(ui);
        for intent in intents.0 {
            self.notice = None;
            if intent.changes_the_question() {
                focus::release(&context);
            }
            let done = self.apply(&context, intent);
            context.request_repaint();
            if !self.report(done) {
                break;
            }
        }
        if standing.is_some() && standing != self.session().map(Session::undoable) {
            self.back_up();
        }
    }

    fn show_screen(&mut self, ui: &mut Ui, intents: &mut Intents) {
        let home = &self.home;
        let preferences = &self.preferences;
        let desk = self.desk.as_ref().map(|(desk, from)| (desk.name(), *from));
        bar::show(ui, self.screen, desk, self.war.as_ref(), preferences, intents);
        let panel = CentralPanel::default().frame(Frame::new().fill(rgb(palette(ui).paper)).inner_margin(GAP));
        panel.show(ui, |ui| match (self.screen, &mut self.war) {
            (None, Some(war)) => war.show(ui, home, preferences, intents),
            (Some(Screen::Terrain), war) => {
                let war = war.as_ref().map(|war| war.session.view());
                self.terrain.show(ui, home, preferences, war, intents)
            }
            (Some(Screen::SingleBattle), _) => self.single.show(ui, home, preferences, intents),
            (Some(Screen::Armies), _) => self.armies.show(ui, home, preferences, intents),
            (Some(Screen::Designer), _) => self.designer.show(ui, home, preferences, intents),
            (Some(Screen::Lab), _) => self.lab.show(ui, home, intents),
            (Some(Screen::Print), _) if let Some((desk, _)) = &mut self.desk => desk.show(ui, preferences, intents),
            _ => self.start.show(ui, home, preferences, intents),
        });
    }

    /// The editors let go of the old folder's files, and the lists are read again.
    pub(super) fn move_home(&mut self, folder: &Path) -> Result<()> {
        let news = self.home.move_to(folder)?;
        self.armies.close_kept();
        self.designer = Designer::default();
        self.lacks_backups = false;
        if let Some(screen) = self.screen.filter(|&screen| screen != Screen::Print) {
            self.go(screen)?;
        }
        self.notice = Some(Notice::news(news, None));
        Ok(())
    }

    fn back_up(&mut self) {
        let backups =
            self.session().map(|session| crate::storage::store::Backups::of(session.path(), &self.home.folder));
        if let Some(Err(fault)) = backups.map(|backups| backups.keep_up(now()))
            && !std::mem::replace(&mut self.lacks_backups, true)
        {
            let told = Fault::new(format!("The step is saved, but no backup could be made. {fault}"));
            self.report(Err(told.with_remedy(fault.remedy().cloned())));
        }
    }

    /// Shows a refusal, and says whether all was well.
    pub(super) fn report(&mut self, result: Result<()>) -> bool {
        let Err(fault) = result else { return true };
        let restoring = match fault.remedy() {
            Some(Remedy::Restore(campaign)) => Restoring::of(campaign, &self.home, Some(fault.clone())),
            _ => None,
        };
        match restoring {
            Some(restoring) => self.restoring = Some(restoring),
            None => self.notice = Some(Notice::refusal(&fault, &self.home)),
        }
        false
    }

    pub fn prefer(&mut self, context: &egui::Context, preferences: Preferences) {
        context.set_theme(if preferences.theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light });
        if preferences != self.preferences {
            self.home.keep(&preferences);
            self.preferences = preferences;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.guarded(ui, Self::show);
    }
}
