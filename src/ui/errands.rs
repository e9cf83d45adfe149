//! What the window does with files and the clipboard: those that are chosen, dropped, saved or copied.

use std::path::{Path, PathBuf};

use egui::{ColorImage, Context};

use super::app::App;
use super::chooser::{Errand, Progress};
use super::home::CAMPAIGN_ENDING;
use super::intent::{Intent, Place};
use super::job::{Done, Job};
use super::notice::Notice;
use crate::draw::Misprints;
use crate::export::{pixels, save_army, save_pdf, save_picture};
use crate::fault::{Fault, Result, refuse};
use crate::files::{Rules, Source, file_stem, is_database, make_folder, unused};
use crate::pages::Document;
use crate::play::{Edition, Intervention, Scope, Session, read_photographs};
use crate::store::Subject;
use crate::text::counted;

/// Whether a file is for the designer. A shared one is, however faulty.
pub fn is_design(path: &Path) -> bool {
    use crate::files::{Kind, SHARED_ENDING};
    let kind = || Source::open(path).ok()?.kind().ok()?;
    path.extension().is_some_and(|ending| ending == SHARED_ENDING)
        || Errand::OpenDesign.has_ending(path)
            && matches!(kind(), Some(Kind::Campaigns | Kind::Scenarios | Kind::Rules))
}

impl App {
    pub(super) fn attend_to_errands(&mut self, context: &Context) {
        let dropped: Vec<PathBuf> =
            context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        let done = match (self.job.as_ref().map(|job| job.show(context)), self.chooser.take()) {
            (Some(None), _) => return,
            (Some(Some(done)), _) => {
                self.job = None;
                done.and_then(|done| self.finish(context, done))
            }
            (None, Some(mut chooser)) => match chooser.show(context) {
                Progress::Choosing => return self.chooser = Some(chooser),
                Progress::Cancelled => Ok(()),
                Progress::Chosen(paths) => self.run_errand(context, chooser.errand, paths),
            },
            (None, None) if dropped.is_empty() => return,
            (None, None) => self.run_errand(context, self.errand_for_dropped(&dropped[0]), dropped),
        };
        self.report(done);
        context.request_repaint();
    }

    fn errand_for_dropped(&self, file: &Path) -> Errand {
        let is_campaign =
            is_database(file) == Ok(true) || file.extension().is_some_and(|ending| ending == CAMPAIGN_ENDING);
        let is_drawing_a_map = self.place == Some(Place::Designer) && self.designer.has_a_map();
        match &self.war {
            _ if is_design(file) => Errand::OpenDesign,
            _ if is_drawing_a_map && Errand::MapPicture.has_ending(file) => Errand::MapPicture,
            _ if Errand::ImportArmy.has_ending(file) => Errand::ImportArmy,
            Some(war) if self.place.is_none() && !is_campaign => Errand::AddPhotographs(war.subject()),
            _ => Errand::OpenCampaign,
        }
    }

    fn run_errand(&mut self, context: &Context, errand: Errand, paths: Vec<PathBuf>) -> Result<()> {
        let Some(path) = &paths.first().cloned() else { return Ok(()) };
        let intervene = |intervention| Intent::Intervene(Box::new(intervention));
        let warning = match errand {
            Errand::OpenCampaign => return self.come_back_to(context, Session::open(path)?),
            Errand::HomeFolder => return self.move_home(context, path),
            Errand::OpenRules if self.place == Some(Place::Lab) => return self.lab.use_rules(path),
            Errand::OpenRules if self.place == Some(Place::Start) => return self.start.use_rules(path),
            Errand::OpenRules => return self.single.use_rules(path),
            Errand::OpenScenario => return self.single.use_scenario(path),
            Errand::SaveACopy(_) => {
                self.session().map_or(Ok(()), |session| session.save_copy(path))?;
                self.take_up(context, Session::open(path)?)?;
                Some("You are now playing in the copy.".to_owned())
            }
            Errand::OpenDesign => return self.open_design(context, path),
            Errand::MapPicture => return self.designer.lay_picture(path, &self.home),
            Errand::Share(design, _) => {
                crate::export::share(&design, path).map(|()| Some("It holds its own rules and pictures.".to_owned()))?
            }
            Errand::OpenArmy(side) => {
                let doubts = self.single.use_army(side, &path.to_string_lossy())?;
                self.notice = Some(doubts.join("\n"))
                    .filter(|doubts| !doubts.is_empty())
                    .map(|doubts| Notice::news(doubts, None));
                return Ok(());
            }
            Errand::ImportArmy => {
                self.armies.import(Source::open(path)?, &self.home)?;
                return self.apply(context, Intent::Go(Place::Armies));
            }
            Errand::SaveArmy(draft) => save_army(&draft.army, &draft.rules, path).map(|()| None)?,
            Errand::ChangeRules => {
                return self.apply(context, intervene(Intervention::BattleRules(Rules::read(Source::open(path)?)?)));
            }
            Errand::ChangeDesign => return self.apply(context, intervene(Intervention::Design(Source::open(path)?))),
            Errand::Publish(scope, edition, _) => return self.publish(context, scope, edition, path),
            Errand::AddPhotographs(subject) => {
                self.job = Some(Job::start(context, "Adding photographs", move |progress| {
                    let (pictures, unread) = read_photographs(paths, progress);
                    Ok(Done::Photographs(subject, pictures, unread))
                }));
                return Ok(());
            }
            Errand::SavePdf(document) => save_pdf(&document, path)?,
            Errand::SavePicture(picture, _) => save_picture(&picture.1, path)?,
            Errand::SaveMap(atlas, _) => atlas.save(self.preferences.paper, path)?.warning,
        };
        self.say_saved(path, warning);
        Ok(())
    }

    pub(super) fn open_design(&mut self, context: &Context, path: &Path) -> Result<()> {
        self.apply(context, Intent::Go(Place::Designer))?;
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
                refuse!("There is nothing to paste. Copy the cells in your spreadsheet first, with their headings.")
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
        let Some((campaign, path)) = self.session().map(|session| (session.path().to_owned(), path.to_owned())) else {
            refuse!("No campaign is open.")
        };
        self.job = Some(Job::start(context, "Publishing", move |progress| {
            Ok(Done::Published(path.clone(), Session::open(&campaign)?.publish(scope, edition, &path, progress)?))
        }));
        Ok(())
    }

    pub(super) fn copy_for_blog(&mut self, context: &Context, scope: Scope) -> Result<()> {
        let title = self.session().map(|session| session.title_of(scope)).unwrap_or_default();
        self.home.make_folder()?;
        self.publish(
            context,
            scope,
            Edition::Blog,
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
                self.apply(context, Intent::AddNote(subject, String::new(), pictures))?;
                self.notice = Some(Notice::news(&added, None));
                unread.map_err(|fault| Fault::new(format!("{added}\n{fault}")))
            }
        }
    }

    pub(super) fn copy_map(&mut self, context: &Context) -> Result<()> {
        let drawing = match self.place {
            Some(Place::Terrain) => Some(self.terrain.picture()),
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
