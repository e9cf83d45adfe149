//! Choosing a file: in the desktop's dialog, or in our own where the desktop has none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Button, Ui};

use super::home::{CAMPAIGN_ENDING, Home};
use super::widgets::{self, entered, muted, primary, serif, text_field};
use crate::draw::Drawing;
use crate::export::{Atlas, Format};
use crate::files::{SHARED_ENDING, file_stem};
use crate::game::Role;
use crate::pages::Document;
use crate::play::{Edition, Scope};
use crate::store::Subject;

/// The desktop's dialog gives the same answer for "cancelled" and "there is none"; nobody cancels this fast.
const TOO_QUICK: Duration = Duration::from_millis(500);
const NO_FILES: &str = "There are no files of this kind in this folder.";

/// What a file is wanted for.
#[derive(Clone)]
pub enum Errand {
    OpenCampaign,
    /// For all of the player's files.
    HomeFolder,
    OpenRules,
    OpenScenario,
    /// With a name for it.
    SaveACopy(String),
    OpenDesign,
    MapPicture,
    /// With its name.
    Share(crate::files::Source, String),
    OpenArmy(Role),
    ImportArmy,
    SaveArmy(Box<crate::editor::ArmyDraft>),
    ChangeRules,
    ChangeDesign,
    AddPhotographs(Subject),
    /// With its title.
    Publish(Scope, Edition, String),
    SavePdf(Arc<Document>),
    /// With its title.
    SavePicture(Arc<(String, Drawing)>, Format),
    SaveMap(Box<Atlas>, Format),
}

impl Errand {
    fn title(&self) -> &'static str {
        match self {
            Errand::OpenCampaign => "Open a campaign",
            Errand::HomeFolder => "Choose a folder for your files",
            Errand::SaveACopy(_) => "Save a copy, and play on in it",
            Errand::OpenRules | Errand::ChangeRules => "Open a rule file",
            Errand::ChangeDesign => "Open a campaign design",
            Errand::AddPhotographs(_) => "Add photographs",
            Errand::Publish(..) => "Save the report",
            Errand::OpenScenario => "Open a scenario",
            Errand::OpenDesign => "Open a design",
            Errand::MapPicture => "Choose a picture of the map",
            Errand::Share(..) => "Save it to share",
            Errand::OpenArmy(_) | Errand::ImportArmy => "Open an army",
            Errand::SaveArmy(_) => "Save the army",
            Errand::SavePdf(_) => "Save the PDF",
            Errand::SaveMap(..) | Errand::SavePicture(..) => "Save the map",
        }
    }

    fn endings(&self) -> Vec<&'static str> {
        match self {
            Errand::OpenCampaign | Errand::SaveACopy(_) => vec![CAMPAIGN_ENDING],
            Errand::OpenRules | Errand::OpenScenario | Errand::ChangeRules | Errand::ChangeDesign => vec!["toml"],
            Errand::OpenDesign => vec![SHARED_ENDING, "toml"],
            Errand::Share(..) => vec![SHARED_ENDING],
            Errand::AddPhotographs(_) | Errand::MapPicture => vec!["jpg", "jpeg", "png", "webp", "gif", "bmp", "heic"],
            Errand::Publish(_, Edition::Book(_), _) => vec!["pdf"],
            Errand::Publish(_, Edition::Markdown, _) => vec!["md"],
            Errand::Publish(_, Edition::Json, _) => vec!["json"],
            // The rest are folders.
            Errand::Publish(..) | Errand::HomeFolder => Vec::new(),
            Errand::OpenArmy(_) | Errand::ImportArmy => vec!["csv", "tsv", "txt", "toml", "xlsx", "xlsm", "xls", "ods"],
            Errand::SaveArmy(_) => vec!["csv", "toml"],
            Errand::SavePdf(_) => vec!["pdf"],
            Errand::SaveMap(_, format) | Errand::SavePicture(_, format) => vec![format.extension()],
        }
    }

    /// The name to suggest, if the file is to be saved.
    fn name(&self) -> Option<String> {
        let title = match self {
            Errand::SavePdf(document) => document.title.clone(),
            Errand::SaveArmy(draft) => draft.army.name.clone(),
            Errand::Publish(_, _, title) | Errand::Share(_, title) | Errand::SaveACopy(title) => title.clone(),
            Errand::SavePicture(picture, _) => picture.0.clone(),
            Errand::SaveMap(atlas, _) => atlas.maps.first()?.name.clone(),
            _ => return None,
        };
        Some(format!(
            "{}{}",
            file_stem(&title),
            self.endings().first().map(|ending| format!(".{ending}")).unwrap_or_default()
        ))
    }

    pub fn has_ending(&self, path: &Path) -> bool {
        self.endings().iter().any(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
    }

    /// A name to save under gets its ending, if it was left off.
    fn completed(&self, path: PathBuf) -> PathBuf {
        if self.name().is_none() || self.endings().is_empty() || self.has_ending(&path) {
            path
        } else {
            path.with_added_extension(self.endings()[0])
        }
    }
}

pub struct Chooser {
    pub errand: Errand,
    desktop: Option<(Receiver<Option<Vec<PathBuf>>>, Instant)>,
    folder: PathBuf,
    entries: Vec<(bool, String)>,
    name: String,
}

pub enum Progress {
    Choosing,
    Cancelled,
    Chosen(Vec<PathBuf>),
}

impl Chooser {
    pub fn new(context: &egui::Context, errand: Errand, home: &Home) -> Self {
        _ = home.make_folder();
        let folder = home.folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")).to_owned();
        let desktop = home.desktop.clone().map(|dialog| {
            let (mut dialog, endings) = (dialog.set_title(errand.title()).set_directory(&folder), errand.endings());
            if !endings.is_empty() {
                // Cameras write their endings in capitals.
                let both: Vec<String> =
                    endings.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]).collect();
                dialog = dialog.add_filter(endings.join(", "), &both);
            }
            let takes_several = matches!(errand, Errand::AddPhotographs(_));
            let takes_a_folder = matches!(errand, Errand::HomeFolder);
            let ((sender, receiver), name, context) = (channel(), errand.name(), context.clone());
            std::thread::spawn(move || {
                let chosen = match name {
                    Some(name) => dialog.set_file_name(name).save_file().map(|path| vec![path]),
                    None if takes_several => dialog.pick_files(),
                    None if takes_a_folder => dialog.pick_folder().map(|path| vec![path]),
                    None => dialog.pick_file().map(|path| vec![path]),
                };
                sender.send(chosen).inspect(|()| context.request_repaint()).ok()
            });
            (receiver, Instant::now())
        });
        let mut chooser = Self {
            name: errand.name().unwrap_or_default(),
            errand,
            desktop,
            folder: PathBuf::new(),
            entries: Vec::new(),
        };
        chooser.enter(folder);
        chooser
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = std::path::absolute(&folder).unwrap_or(folder);
        let paths = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let shown = paths.filter(|path| path.is_dir() || self.errand.has_ending(path));
        let entries = shown.filter_map(|path| Some((path.is_dir(), path.file_name()?.to_str()?.to_owned())));
        self.entries = entries.filter(|(_, name)| !name.starts_with('.')).collect();
        self.entries.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
    }

    pub fn show(&mut self, context: &egui::Context) -> Progress {
        if let Some((receiver, since)) = &self.desktop {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) => {
                    // Not every desktop keeps clicks from the window behind its dialog.
                    widgets::modal(context, "desktop chooser", 18).show(context, |ui| {
                        ui.label(serif(self.errand.title(), 26.0));
                        muted(ui, "Finish in the dialog that has opened.");
                    });
                    return Progress::Choosing;
                }
                Ok(Some(paths)) => {
                    return Progress::Chosen(paths.into_iter().map(|path| self.errand.completed(path)).collect());
                }
                Ok(None) if since.elapsed() > TOO_QUICK => return Progress::Cancelled,
                _ => self.desktop = None,
            }
        }
        let shown = widgets::modal(context, "chooser", 18).show(context, |ui| self.own_dialog(ui));
        if shown.should_close() { Progress::Cancelled } else { shown.inner }
    }

    fn own_dialog(&mut self, ui: &mut Ui) -> Progress {
        let wants_a_folder = matches!(self.errand, Errand::HomeFolder);
        ui.set_width(540.0);
        ui.label(serif(self.errand.title(), 26.0));
        let (parent, mut goes_up) = (self.folder.parent().map(Path::to_owned), false);
        let up = |ui: &mut Ui| goes_up = ui.add_enabled(parent.is_some(), Button::new("Up a folder")).clicked();
        widgets::split(ui, up, |ui| drop(widgets::line(ui, self.folder.display().to_string())));
        ui.separator();
        let mut clicked = None;
        let height = (ui.ctx().content_rect().height() - 290.0).clamp(60.0, 230.0);
        ui.allocate_ui(egui::vec2(540.0, height), |ui| {
            widgets::scrolling(ui, "files", |ui| {
                for (is_folder, name) in &self.entries {
                    let row = ui.selectable_label(
                        *name == self.name,
                        if *is_folder { widgets::bold(format!("{name}/")) } else { name.into() },
                    );
                    clicked =
                        row.clicked().then(|| (*is_folder, name.clone(), row.double_clicked())).or(clicked.take());
                }
                if self.entries.is_empty() {
                    muted(ui, if wants_a_folder { "There are no folders in this one." } else { NO_FILES });
                }
            });
        });
        let files = || self.entries.iter().filter(|(is_folder, _)| !is_folder).map(|(_, name)| self.folder.join(name));
        if matches!(self.errand, Errand::AddPhotographs(_))
            && files().count() > 1
            && widgets::link(ui, "Add all in this folder").clicked()
        {
            return Progress::Chosen(files().collect());
        }
        ui.separator();
        let hint = if wants_a_folder { "A new folder here, or a whole path" } else { "File name, or a whole path" };
        let field = text_field(ui, "File name", hint, &mut self.name, 540.0);
        let mut is_done = entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
            field.request_focus();
        }
        match (clicked, parent.filter(|_| goes_up)) {
            (_, Some(parent)) => self.enter(parent),
            (Some((true, name, _)), _) => self.enter(self.folder.join(name)),
            (Some((false, name, twice)), _) => (self.name, is_done) = (name, twice && self.errand.name().is_none()),
            _ => {}
        }
        let typed = self.folder.join(self.name.trim());
        let (path, mut is_cancelled) = (self.errand.completed(typed.clone()), false);
        let verb = match self.errand.name() {
            Some(_) if path.is_file() => "Replace",
            Some(_) => "Save",
            None if wants_a_folder => "Use this folder",
            None => "Open",
        };
        ui.columns(2, |columns| {
            is_cancelled = columns[0].add_sized([columns[0].available_width(), 38.0], Button::new("Cancel")).clicked();
            is_done |= primary(&mut columns[1], verb).clicked();
        });
        if is_done && typed.is_dir() && !self.errand.endings().is_empty() {
            self.enter(typed);
            self.name = self.errand.name().unwrap_or_default();
        } else if is_done {
            return Progress::Chosen(vec![path]);
        }
        if is_cancelled { Progress::Cancelled } else { Progress::Choosing }
    }
}
