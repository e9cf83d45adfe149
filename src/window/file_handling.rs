//! What the window does with files and the clipboard: those that are chosen, dropped, saved or copied.

use std::path::{Path, PathBuf};

use egui::{ColorImage, Context};

use super::app::App;
use super::chooser::{ChooserState, FilePurpose};
use super::home::CAMPAIGN_ENDING;
use super::intent::{JournalIntent, PlayIntent};
use super::job::{Done, Job};
use super::notice::Notice;
use super::screen::Screen;
use crate::app::publish::{Edition, Scope};
use crate::app::session::{Session, UmpireChange, read_photographs};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::counted;
use crate::present::draw::Misprints;
use crate::present::export::pixels;
use crate::present::pages::Document;
use crate::storage::files::{Rules, Source, file_stem, is_database, make_folder, unused};
use crate::storage::output::{save_army, save_pdf, save_picture};
use crate::storage::store::Subject;

/// Whether a file is for the designer. A shared one is, however faulty.
pub fn is_design(path: &Path) -> bool {
    use crate::storage::files::{FileKind, SHARED_ENDING};
    let kind = || Source::open(path).ok()?.kind().ok()?;
    path.extension().is_some_and(|ending| ending == SHARED_ENDING)
        || FilePurpose::OpenDesign.has_ending(path)
            && matches!(kind(), Some(FileKind::Campaigns | FileKind::Scenarios | FileKind::Rules))
}

impl App {
    pub(super) fn attend_to_files(&mut self, context: &Context) {
        let dropped: Vec<PathBuf> =
            context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        let done = match (self.job.as_ref().map(|job| job.show(context)), self.chooser.take()) {
            (Some(None), _) => return,
            (Some(Some(done)), _) => {
                self.job = None;
                done.and_then(|done| self.finish(context, done))
            }
            (None, Some(mut chooser)) => match chooser.show(context) {
                ChooserState::Choosing => return self.chooser = Some(chooser),
                ChooserState::Cancelled => Ok(()),
                ChooserState::Chosen(paths) => self.use_files(context, chooser.purpose, paths),
            },
            (None, None) if dropped.is_empty() => return,
            (None, None) => self.use_files(context, self.purpose_of_dropped(&dropped[0]), dropped),
        };
        self.report(done);
        context.request_repaint();
    }

    fn purpose_of_dropped(&self, file: &Path) -> FilePurpose {
        let is_campaign =
            is_database(file) == Ok(true) || file.extension().is_some_and(|ending| ending == CAMPAIGN_ENDING);
        let is_drawing_a_map = self.screen == Some(Screen::Designer) && self.designer.has_a_map();
        match &self.war {
            _ if is_design(file) => FilePurpose::OpenDesign,
            _ if is_drawing_a_map && FilePurpose::MapPicture.has_ending(file) => FilePurpose::MapPicture,
            _ if FilePurpose::ImportArmy.has_ending(file) => FilePurpose::ImportArmy,
            Some(war) if self.screen.is_none() && !is_campaign => FilePurpose::AddPhotographs(war.subject()),
            _ => FilePurpose::OpenCampaign,
        }
    }

    fn use_files(&mut self, context: &Context, purpose: FilePurpose, paths: Vec<PathBuf>) -> Result<()> {
        let Some(path) = &paths.first().cloned() else { return Ok(()) };
        let intervene = |change| PlayIntent::Umpire(Box::new(change));
        let warning = match purpose {
            FilePurpose::OpenCampaign => return self.come_back_to(context, Session::open(path)?),
            FilePurpose::HomeFolder => return self.move_home(path),
            FilePurpose::OpenRules if self.screen == Some(Screen::Lab) => return self.lab.use_rules(path),
            FilePurpose::OpenRules if self.screen == Some(Screen::Start) => return self.start.use_rules(path),
            FilePurpose::OpenRules => return self.single.use_rules(path),
            FilePurpose::OpenScenario => return self.single.use_scenario(path),
            FilePurpose::SaveACopy(_) => {
                self.session().map_or(Ok(()), |session| session.save_copy(path))?;
                self.take_up(context, Session::open(path)?)?;
                Some("You are now playing in the copy.".to_owned())
            }
            FilePurpose::OpenDesign => return self.open_design(path),
            FilePurpose::MapPicture => return self.designer.lay_picture(path, &self.home),
            FilePurpose::Share(design, _) => crate::storage::output::share(&design, path)
                .map(|()| Some("It holds its own rules and pictures.".to_owned()))?,
            FilePurpose::OpenArmy(side) => {
                let doubts = self.single.use_army(side, &path.to_string_lossy())?;
                self.notice = Some(doubts.join("\n"))
                    .filter(|doubts| !doubts.is_empty())
                    .map(|doubts| Notice::news(doubts, None));
                return Ok(());
            }
            FilePurpose::ImportArmy => {
                self.armies.import(Source::open(path)?, &self.home)?;
                return self.go(Screen::Armies);
            }
            FilePurpose::SaveArmy(draft) => save_army(&draft.army, &draft.rules, path).map(|()| None)?,
            FilePurpose::ChangeRules => {
                return self.apply(context, intervene(UmpireChange::BattleRules(Rules::read(Source::open(path)?)?)));
            }
            FilePurpose::ChangeDesign => {
                return self.apply(context, intervene(UmpireChange::Design(Source::open(path)?)));
            }
            FilePurpose::Publish(scope, edition, _) => return self.publish(context, scope, edition, path),
            FilePurpose::AddPhotographs(subject) => {
                self.job = Some(Job::start(context, "Adding photographs", move |progress| {
                    let (pictures, unread) = read_photographs(paths, progress);
                    Ok(Done::Photographs(subject, pictures, unread))
                }));
                return Ok(());
            }
            FilePurpose::SavePage(page) => {
                crate::storage::output::write_whole(path, page.1.as_bytes()).map(|()| None)?
            }
            FilePurpose::SavePdf(document) => save_pdf(&document, path)?,
            FilePurpose::SavePicture(picture, _) => save_picture(&picture.1, path)?,
            FilePurpose::SaveMap(atlas, _) => atlas.save(self.preferences.paper, path)?.warning,
        };
        self.say_saved(path, warning);
        Ok(())
    }

    pub(super) fn open_design(&mut self, path: &Path) -> Result<()> {
        self.go(Screen::Designer)?;
        self.designer.open(path, &self.home)
    }

    /// The file is kept, since the viewer may read it at any time.
    pub(super) fn open_to_print(&mut self, document: &Document) -> Result<()> {
        let folder = self.home.folder.join("Printed");
        make_folder(&folder)?;
        let mut path = folder.join(format!("{}.pdf", file_stem(&document.title)));
        let mut saved = save_pdf(document, &path);
        // A viewer may still have hold of the last one.
        if saved.is_err() && path.exists() {
            path = unused(&folder, &document.title, "pdf");
            saved = save_pdf(document, &path);
        }
        let warning = saved?.unwrap_or_default();
        let is_open = self.home.open_outside(&path).is_ok();
        let advice = if is_open { "Print it at 100%, or “actual size”." } else { "No program here opens a PDF." };
        self.say_saved(&path, Some(format!("{advice} {warning}")));
        Ok(())
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        self.home.desktop.as_ref()?;
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    pub(super) fn paste_cells(&mut self) -> Result<()> {
        match self.clipboard().and_then(|clipboard| clipboard.get_text().ok()) {
            Some(cells) => self.armies.paste(&cells, &self.home),
            None => {
                refuse!(
                    "There is nothing to paste. Copy a list first, or the cells of a spreadsheet with their headings."
                )
            }
        }
    }

    fn say_saved(&mut self, path: &Path, warning: Option<String>) {
        let opens = Some(path.join("index.html")).filter(|page| page.exists()).unwrap_or(path.to_owned());
        self.notice =
            Some(Notice::news(format!("Saved {}. {}", path.display(), warning.unwrap_or_default()), Some(opens)));
    }

    /// The other thread reads the campaign's file for itself.
    fn publish(&mut self, context: &Context, scope: Scope, edition: Edition, path: &Path) -> Result<()> {
        let Some(session) = self.session() else { refuse!("No campaign is open.") };
        let campaign = session.path().to_owned();
        let viewer = session.view().viewer();
        let phrases = session.phrases.clone();
        let path = path.to_owned();
        self.job = Some(Job::start(context, "Publishing", move |progress| {
            let mut session = Session::open(&campaign)?.seen_by(viewer);
            session.phrases = phrases;
            let published = session.publish(scope, edition, &path, progress)?;
            Ok(Done::Published(path, published))
        }));
        Ok(())
    }

    pub(super) fn write_dispatches(&mut self, ending: &str) -> Result<()> {
        let Some(session) = self.session() else { refuse!("No campaign is open.") };
        let war = session.path().file_stem().unwrap_or_default().to_string_lossy();
        let folder = self.home.folder.join("Dispatches").join(file_stem(&war));
        make_folder(&folder)?;
        let warning = session.write_dispatches(&folder, ending, self.preferences.paper)?.unwrap_or_default();
        self.notice = Some(Notice::news(
            format!("Send each player his own file, from {}. {warning}", folder.display()),
            Some(folder),
        ));
        Ok(())
    }

    pub(super) fn copy_for_blog(&mut self, context: &Context, scope: Scope) -> Result<()> {
        let title = self.session().map(|session| session.title_of(scope)).unwrap_or_default();
        self.home.make_folder()?;
        self.publish(
            context,
            scope,
            Edition::Blog(self.preferences.blog_pictures),
            &self.home.folder.join(format!("{} for the blog", file_stem(&title))),
        )
    }

    fn finish(&mut self, context: &Context, done: Done) -> Result<()> {
        match done {
            Done::Published(path, published) => {
                let Some((html, plain)) = published.post else {
                    self.say_saved(&path, published.warning);
                    return Ok(());
                };

                let text = match self.clipboard().map(|clipboard| clipboard.set_html(html, Some(plain))) {
                    Some(Ok(())) => format!(
                        "Copied: paste it into your post. Its pictures are numbered in order, in {}.",
                        path.display()
                    ),
                    _ => format!(
                        "The clipboard cannot be reached. Open post.html and copy from there: it is in {}, with the pictures.",
                        path.display()
                    ),
                };
                let warning = published.warning.unwrap_or_default();
                self.notice = Some(Notice::news(format!("{text} {warning}"), Some(path)));
                Ok(())
            }
            Done::Photographs(_, pictures, unread) if pictures.is_empty() => unread,
            Done::Photographs(subject, pictures, unread) => {
                let place = match subject {
                    Subject::Turn(turn) => format!("turn {turn} of the diary"),
                    Subject::Battle(_) => "the battle".to_owned(),
                    Subject::Unit(_) => "the unit’s record".to_owned(),
                };
                let added = format!("Added {} to {place}.", counted(pictures.len(), "photograph"));
                self.apply(context, JournalIntent::AddNote(subject, String::new(), pictures))?;
                self.notice = Some(Notice::news(&added, None));
                unread.map_err(|fault| Fault::new(format!("{added}\n{fault}")))
            }
        }
    }

    pub(super) fn copy_map(&mut self, context: &Context) -> Result<()> {
        let drawing = match self.screen {
            Some(Screen::Terrain) => Some(self.terrain.picture()),
            Some(_) => None,
            None => self.war.as_ref().and_then(|war| war.picture()),
        };
        let Some(drawing) = drawing else { refuse!("There is no map on this screen to copy.") };
        let (size, pixels) = pixels(&drawing, 1.5)?;
        context.copy_image(ColorImage::from_rgba_unmultiplied(size, &pixels));
        let warning = Misprints::of(&drawing).warning().unwrap_or_default();
        self.notice = Some(Notice::news(format!("The map has been copied, as a picture. {warning}"), None));
        Ok(())
    }
}
