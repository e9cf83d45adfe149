//! The window's state, and what each intent does to it.

use std::path::{Path, PathBuf};

use egui::{Align2, CentralPanel, Frame, Id, Stroke, Ui};

use super::bar;
use super::chooser::{Chooser, Errand, Progress};
use super::home::{Home, Preferences, Theme};
use super::intent::{Intent, Intents, Place};
use super::single::SingleScreen;
use super::start::StartScreen;
use super::terrain::TerrainScreen;
use super::theme::{self, palette, rgb};
use super::war::War;
use super::widgets::{GAP, link};
use crate::dice::Seed;
use crate::export::{save_maps, save_pdf, save_picture};
use crate::fault::{Fault, Result};
use crate::files::Template;
use crate::play::Session;

/// A message that stays until the player does something else.
struct Notice {
    text: String,
    is_refusal: bool,
    /// A file that has just been saved.
    file: Option<PathBuf>,
}

pub struct App {
    home: Home,
    preferences: Preferences,
    /// `None` shows the open campaign.
    place: Option<Place>,
    war: Option<War>,
    start: StartScreen,
    terrain: TerrainScreen,
    single: SingleScreen,
    chooser: Option<Chooser>,
    notice: Option<Notice>,
    shows_about: bool,
}

impl App {
    pub fn new(context: &egui::Context, home: Home, session: Result<Option<Session>>) -> Self {
        theme::install(context);
        let preferences = home.preferences();
        context.set_zoom_factor(preferences.zoom.unwrap_or(1.0).clamp(0.5, 3.0));
        let mut app = Self {
            home,
            preferences,
            place: Some(Place::Start),
            war: None,
            start: StartScreen::default(),
            terrain: TerrainScreen::default(),
            single: SingleScreen::default(),
            chooser: None,
            notice: None,
            shows_about: false,
        };
        app.prefer(context, app.preferences.clone());
        let opened = session.and_then(|session| session.map_or(Ok(()), |session| app.take_up(context, session)));
        app.report(opened);
        app
    }

    /// The open campaign.
    pub fn session(&self) -> Option<&Session> {
        self.war.as_ref().map(|war| &war.session)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (mut intents, context) = (Intents::default(), ui.ctx().clone());
        bar::show(ui, self.place, self.war.as_ref(), &self.preferences, &mut intents);
        CentralPanel::default().frame(Frame::new().fill(rgb(palette(ui).paper)).inner_margin(GAP)).show(
            ui,
            |ui| match (self.place, &mut self.war) {
                (None, Some(war)) => war.show(ui, &self.preferences, &mut intents),
                (Some(Place::Terrain), _) => self.terrain.show(ui, &mut intents),
                (Some(Place::SingleBattle), _) => self.single.show(ui, &self.home, &mut intents),
                _ => self.start.show(ui, &self.home, &self.preferences, &mut intents),
            },
        );
        self.shows_about = self.shows_about && bar::about(&context);
        self.show_notice(ui);
        self.show_chooser(&context);
        intents.0.extend(ui.input(|input| Some(Intent::Open(input.raw.dropped_files.first()?.path().to_owned()))));
        if context.zoom_factor() != self.preferences.zoom.unwrap_or(1.0) {
            self.prefer(&context, Preferences { zoom: Some(context.zoom_factor()), ..self.preferences.clone() });
        }
        for intent in intents.0 {
            self.notice = None;
            let done = self.apply(&context, intent);
            context.request_repaint();
            if !self.report(done) {
                break;
            }
        }
    }

    /// Shows a refusal, and says whether all was well.
    fn report(&mut self, result: Result<()>) -> bool {
        result
            .map_err(|fault| self.notice = Some(Notice { text: fault.to_string(), is_refusal: true, file: None }))
            .is_ok()
    }

    fn apply(&mut self, context: &egui::Context, intent: Intent) -> Result<()> {
        match intent {
            Intent::Go(place) => {
                self.place = Some(place);
                self.start.reseed();
            }
            Intent::Begin { template, rules, seats, seed } => {
                let template = Template::find(&template)?;
                self.home.make_folder()?;
                let path = self.home.unused_path(&template.design.name);
                self.take_up(context, Session::create(&path, template, rules, &seats, seed)?)?;
            }
            Intent::Arrange(arrangement) => {
                self.home.make_folder()?;
                let open_book = self.session().filter(|session| session.position().design().is_book());
                let book = open_book.map_or_else(|| self.home.battle_book(), |session| session.path().to_owned());
                self.take_up(context, Session::arrange_in(&book, *arrangement, Seed::fresh())?)?;
            }
            Intent::Open(path) => self.take_up(context, Session::open(&path)?)?,
            Intent::Choose(errand) => self.chooser = Some(Chooser::new(context, errand, &self.home)),
            Intent::Prefer(preferences) => self.prefer(context, preferences),
            Intent::Refuse(reason) => return Err(Fault::new(reason)),
            Intent::About => self.shows_about = true,
            in_war => {
                if let Some(war) = &mut self.war {
                    (self.place, war.session.rolls_for_people) = (None, self.preferences.rolls_for_me);
                    war.apply(in_war)?;
                }
            }
        }
        Ok(())
    }

    fn take_up(&mut self, context: &egui::Context, session: Session) -> Result<()> {
        let mut preferences = self.preferences.clone();
        preferences.remember(session.path());
        let title = format!("{} – Adjutant", session.position().design().name);
        (self.war, self.place) = (Some(War::new(session)?), None);
        context.send_viewport_cmd(egui::ViewportCommand::Title(title));
        self.prefer(context, preferences);
        Ok(())
    }

    fn prefer(&mut self, context: &egui::Context, preferences: Preferences) {
        context.set_theme(if preferences.theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light });
        if preferences != self.preferences {
            self.home.keep(&preferences);
            self.preferences = preferences;
        }
    }

    fn show_chooser(&mut self, context: &egui::Context) {
        let Some(mut chooser) = self.chooser.take() else { return };
        match chooser.show(context) {
            Progress::Choosing => return self.chooser = Some(chooser),
            Progress::Cancelled => {}
            Progress::Chosen(path) => {
                let done = self.run_errand(context, chooser.errand, &path);
                self.report(done);
            }
        }
        context.request_repaint();
    }

    fn run_errand(&mut self, context: &egui::Context, errand: Errand, path: &Path) -> Result<()> {
        let warning = match errand {
            Errand::OpenCampaign => return self.take_up(context, Session::open(path)?),
            Errand::OpenRules => {
                return self
                    .single
                    .use_rules(path)
                    .map(|id| self.start.use_rules(id, self.place == Some(Place::Start)));
            }
            Errand::OpenScenario => return self.single.use_scenario(path),
            Errand::OpenArmy(side) => return self.single.use_army(side, &path.to_string_lossy()),
            Errand::SavePdf(document) => save_pdf(&document, path)?,
            Errand::SavePicture(picture, _) => save_picture(&picture.1, path).map(|()| None)?,
            Errand::SaveMap(map, _) => {
                save_maps(&map.0, std::slice::from_ref(&map.1), self.preferences.paper, path).map(|_| None)?
            }
        };
        let text = format!("Saved {}. {}", path.display(), warning.unwrap_or_default());
        self.notice = Some(Notice { text: text.trim().to_owned(), is_refusal: false, file: Some(path.to_owned()) });
        Ok(())
    }

    fn show_notice(&mut self, ui: &Ui) {
        let Some(notice) = &self.notice else { return };
        let (palette, mut is_read, mut opened) =
            (palette(ui), ui.input(|input| input.key_pressed(egui::Key::Escape)), Ok(()));
        let edge = Stroke::new(2.0, rgb(if notice.is_refusal { palette.accent } else { palette.wood }));
        egui::Area::new(Id::unique("notice"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -20.0])
            .order(egui::Order::Foreground)
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).stroke(edge).inner_margin(12).show(ui, |ui| {
                    ui.set_width(560.0);
                    let buttons = |ui: &mut Ui| {
                        is_read |= ui.button("Close").clicked();
                        if let Some(file) = notice.file.as_ref().filter(|_| link(ui, "Open it").clicked()) {
                            opened = open::that_detached(file)
                                .map_err(|_| Fault::new("No program here opens that kind of file."));
                        }
                    };
                    super::widgets::split(ui, buttons, |ui| drop(ui.add(egui::Label::new(&notice.text).wrap())));
                });
            });
        self.notice.take_if(|_| is_read);
        self.report(opened);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
