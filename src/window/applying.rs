//! What each intent and each command does to the window.

use super::App;
use super::chooser::{Chooser, FilePurpose};
use super::command::Command;
use super::help::Help;
use super::home::Preferences;
use super::intent::{Intent, Show};
use super::notice::Notice;
use super::print::PrintDesk;
use super::safety::Restoring;
use super::screen::Screen;
use super::war::WarScreen;
use crate::app::session::Session;
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result, refuse};
use crate::present::prose::OwnPhrases;
use crate::storage::files::{FileKind, Template, change_phrases, own_phrases, title_of};

impl App {
    pub(super) fn apply(&mut self, context: &egui::Context, intent: impl Into<Intent>) -> Result<()> {
        match intent.into() {
            Intent::Command(command) => self.obey(context, command)?,
            Intent::Play(intent) => self.in_war(|war| war.play(context, intent))?,
            Intent::Journal(intent) => self.in_war(|war| war.write(intent).map(|()| None))?,
            Intent::Show(part) => self.in_war(|war| war.turn_to(part).map(|()| None))?,
            Intent::Go(screen) => self.go(screen)?,
            Intent::Begin { template, packs, has_fog, rules, terrain, seats, characters, seed } => {
                let template = Template::find(&template)?.with_packs(&packs)?.with_characters(&characters)?;
                let template = Template {
                    terrain: terrain.map(|table| *table),
                    ..if has_fog { template.with_fog()? } else { template }
                };
                self.home.make_folder()?;
                let path = self.home.unused_path(&template.design.name);
                self.take_up(context, Session::create(&path, template, rules, &seats, seed)?)?;
            }
            Intent::Arrange(arrangement) => {
                self.home.make_folder()?;
                let open_book = self.session().filter(|session| session.view().design().is_book());
                let book = open_book.map_or_else(|| self.home.battle_book(), |session| session.path().to_owned());
                self.take_up(context, Session::arrange_in(&book, *arrangement, Seed::fresh())?)?;
            }
            Intent::Open(path) => self.come_back_to(context, Session::open(&path)?)?,
            Intent::OpenOutside(path) => self.home.open_outside(&path)?,
            Intent::CopyForBlog(scope) => self.copy_for_blog(context, scope)?,
            Intent::AddPhrase(set, phrase) => self.change_phrases(|own| own.add(set, &phrase))?,
            Intent::RemovePhrase(set, phrase) => self.change_phrases(|own| own.remove(set, &phrase))?,
            // A second dialog would lose the first one's answer.
            Intent::Choose(_) if self.chooser.is_some() => {}
            Intent::Choose(purpose) => self.chooser = Some(Chooser::new(context, purpose, &self.home)),
            Intent::Prefer(preferences) => self.prefer(context, preferences),
            Intent::UseDesign(FileKind::Campaigns, design) => {
                self.go(Screen::Start)?;
                self.start.use_design(&design);
            }
            Intent::UseDesign(kind, file) => {
                self.go(Screen::SingleBattle)?;
                if kind == FileKind::Rules {
                    self.single.use_rules(&file)?;
                } else {
                    self.single.use_scenario(&file)?;
                }
            }
            Intent::Redesign => {
                let Some(text) = self.session().map(|session| session.view().texts().design.clone()) else {
                    refuse!("Open a campaign first.")
                };
                self.designer.redesign(text, &self.home)?;
                self.go(Screen::Designer)?;
            }
            Intent::HideOdds(hides_odds) => {
                self.prefer(context, Preferences { hides_odds, ..self.preferences.clone() })
            }
            Intent::Compare(variations) => {
                self.go(Screen::Lab)?;
                self.lab.compare(context, variations, &self.home)?;
            }
            Intent::Refuse(fault) => return Err(fault),
            Intent::Tell(news) => self.notice = Some(Notice::news(news, None)),
            Intent::FightOn(ground) => {
                self.go(Screen::SingleBattle)?;
                self.single.use_map(ground);
            }
            Intent::FightWith(draft) => {
                self.go(Screen::SingleBattle)?;
                self.single.use_draft(*draft);
            }
            Intent::Print(printable, sheet) => self.open_desk(PrintDesk::of(*printable, sheet)),
            Intent::OpenToPrint(document) => self.open_to_print(&document)?,
            Intent::Dispatches(ending) => self.write_dispatches(ending)?,
            Intent::PasteCells => self.paste_cells()?,
        }
        Ok(())
    }

    fn obey(&mut self, context: &egui::Context, command: Command) -> Result<()> {
        let open_file = self.session().map(|session| session.path().to_owned());
        let campaign = || open_file.ok_or_else(|| Fault::new("Open a campaign first."));
        match command {
            Command::Go(screen) => self.go(screen)?,
            Command::Open => self.apply(context, Intent::Choose(FilePurpose::OpenCampaign))?,
            Command::SaveACopy => {
                let name = format!("{} (copy)", title_of(&campaign()?));
                self.apply(context, Intent::Choose(FilePurpose::SaveACopy(name)))?
            }
            Command::Backups => self.restoring = Restoring::of(&campaign()?, &self.home, None),
            Command::Story => self.apply(context, Show::Story)?,
            Command::CopyMap => self.copy_map(context)?,
            Command::HomeFolder => self.apply(context, Intent::Choose(FilePurpose::HomeFolder))?,
            Command::Larger => egui::gui_zoom::zoom_in(context),
            Command::Smaller => egui::gui_zoom::zoom_out(context),
            Command::UsualSize => context.set_zoom_factor(1.0),
            Command::Help => {
                self.help = Some(match self.session().filter(|_| self.screen.is_none()) {
                    Some(session) => Help::with(session.view())?,
                    None => Help::guide(),
                })
            }
            Command::Guide => self.help = Some(Help::guide()),
            Command::About => self.help = Some(Help::About),
            Command::Quit => context.send_viewport_cmd(egui::ViewportCommand::Close),
        }
        Ok(())
    }

    pub(super) fn go(&mut self, screen: Screen) -> Result<()> {
        match screen {
            Screen::Start => {
                // From a war, or from the start screen itself, the way here is called "New campaign".
                if self.screen.is_none_or(|from| from == Screen::Start) {
                    self.start.offer_campaigns();
                }
                self.start.look_at(&self.home)
            }
            Screen::SingleBattle => self.single.look_at(&self.home),
            Screen::Armies => self.armies.look_at(&self.home),
            Screen::Lab => self.lab.look_at(&self.home)?,
            Screen::Designer => self.designer.look_at(&self.home)?,
            Screen::Print => self.open_desk(PrintDesk::of_any_rules()?),
            Screen::Terrain => {}
        }
        self.screen = Some(screen);
        Ok(())
    }

    fn change_phrases(&mut self, change: impl FnOnce(&mut OwnPhrases) -> Result<()>) -> Result<()> {
        let phrases = change_phrases(&self.home.folder, change)?;
        self.in_war(|war| war.use_phrases(phrases).map(|()| None))
    }

    fn open_desk(&mut self, desk: PrintDesk) {
        self.desk = Some((desk, self.screen));
        self.screen = Some(Screen::Print);
    }

    /// Brings the open campaign to the front. The work returns anything that the player should be told.
    fn in_war(&mut self, work: impl FnOnce(&mut WarScreen) -> Result<Option<String>>) -> Result<()> {
        let Some(war) = &mut self.war else { refuse!("Open a campaign first.") };
        self.screen = None;
        war.session.rolls_for_people = self.preferences.rolls_for_me;
        war.session.skips_plain_questions = true;
        self.notice = work(war)?.map(|text| Notice::news(text, None));
        Ok(())
    }

    /// A campaign that has been played opens with its story so far.
    pub(super) fn come_back_to(&mut self, context: &egui::Context, session: Session) -> Result<()> {
        let is_under_way = session.undoable() > 0;
        self.take_up(context, session)?;
        if is_under_way { self.apply(context, Show::Story) } else { Ok(()) }
    }

    pub(super) fn take_up(&mut self, context: &egui::Context, mut session: Session) -> Result<()> {
        // A war can be played without them. The fault is told if the player tries to add another.
        session.phrases = own_phrases(&self.home.folder).unwrap_or_default();
        let mut preferences = self.preferences.clone();
        preferences.remember(session.path());
        let title = format!("{} – Adjutant", session.view().design().name);
        self.war = Some(WarScreen::new(session)?);
        self.screen = None;
        context.send_viewport_cmd(egui::ViewportCommand::Title(title));
        self.prefer(context, preferences);
        Ok(())
    }
}
