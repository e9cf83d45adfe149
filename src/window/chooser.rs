//! Choosing a file: in the desktop's dialog, or in our own where the desktop has none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Button, Ui};

use super::home::{CAMPAIGN_ENDING, Home};
use super::theme::HEADING;
use super::widgets::{self, entered, muted, primary, serif, text_field};
use crate::app::publish::{Edition, Scope};
use crate::engine::game::Role;
use crate::present::draw::Drawing;
use crate::present::pages::Document;
use crate::storage::files::{SHARED_ENDING, file_stem};
use crate::storage::output::{Atlas, FileFormat};
use crate::storage::store::Subject;

/// The desktop's dialog gives the same answer for "cancelled" and "there is none"; nobody cancels this fast.
const TOO_QUICK: Duration = Duration::from_millis(500);
const NO_FILES: &str = "There are no files of this kind in this folder.";

/// What a file is wanted for.
#[derive(Clone)]
pub enum FilePurpose {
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
    Share(crate::storage::files::Source, String),
    OpenArmy(Role),
    ImportArmy,
    SaveArmy(Box<crate::app::editor::ArmyDraft>),
    ChangeRules,
    ChangeDesign,
    AddPhotographs(Subject),
    /// With its title.
    Publish(Scope, Edition, String),
    SavePdf(Arc<Document>),
    /// A battle’s name, and its page.
    SavePage(Arc<(String, String)>),
    /// With its title.
    SavePicture(Arc<(String, Drawing)>, FileFormat),
    SaveMap(Box<Atlas>, FileFormat),
}

impl FilePurpose {
    fn title(&self) -> &'static str {
        match self {
            FilePurpose::OpenCampaign => "Open a campaign",
            FilePurpose::HomeFolder => "Choose a folder for your files",
            FilePurpose::SaveACopy(_) => "Save a copy, and play on in it",
            FilePurpose::OpenRules | FilePurpose::ChangeRules => "Open a rule file",
            FilePurpose::ChangeDesign => "Open a campaign design",
            FilePurpose::AddPhotographs(_) => "Add photographs",
            FilePurpose::Publish(..) => "Save the report",
            FilePurpose::OpenScenario => "Open a scenario",
            FilePurpose::OpenDesign => "Open a design",
            FilePurpose::MapPicture => "Choose a picture of the map",
            FilePurpose::Share(..) => "Save it to share",
            FilePurpose::OpenArmy(_) | FilePurpose::ImportArmy => "Open an army",
            FilePurpose::SaveArmy(_) => "Save the army",
            FilePurpose::SavePdf(_) => "Save the PDF",
            FilePurpose::SavePage(_) => "Save the page",
            FilePurpose::SaveMap(..) | FilePurpose::SavePicture(..) => "Save the map",
        }
    }

    fn endings(&self) -> Vec<&'static str> {
        match self {
            FilePurpose::OpenCampaign | FilePurpose::SaveACopy(_) => vec![CAMPAIGN_ENDING],
            FilePurpose::OpenRules
            | FilePurpose::OpenScenario
            | FilePurpose::ChangeRules
            | FilePurpose::ChangeDesign => vec!["toml"],
            FilePurpose::OpenDesign => vec![SHARED_ENDING, "toml"],
            FilePurpose::Share(..) => vec![SHARED_ENDING],
            FilePurpose::AddPhotographs(_) | FilePurpose::MapPicture => {
                vec!["jpg", "jpeg", "png", "webp", "gif", "bmp", "heic"]
            }
            FilePurpose::Publish(_, Edition::Book(_), _) => vec!["pdf"],
            FilePurpose::Publish(_, Edition::Markdown, _) => vec!["md"],
            FilePurpose::Publish(_, Edition::Json, _) => vec!["json"],
            // The rest are folders.
            FilePurpose::Publish(..) | FilePurpose::HomeFolder => Vec::new(),
            FilePurpose::OpenArmy(_) | FilePurpose::ImportArmy => {
                vec!["csv", "tsv", "txt", "toml", "xlsx", "xlsm", "xls", "ods", "ros", "rosz"]
            }
            FilePurpose::SaveArmy(_) => vec!["csv", "toml"],
            FilePurpose::SavePdf(_) => vec!["pdf"],
            FilePurpose::SavePage(_) => vec!["html"],
            FilePurpose::SaveMap(_, format) | FilePurpose::SavePicture(_, format) => vec![format.extension()],
        }
    }

    /// The name to suggest, if the file is to be saved.
    fn name(&self) -> Option<String> {
        let title = match self {
            FilePurpose::SavePdf(document) => document.title.clone(),
            FilePurpose::SaveArmy(draft) => draft.army.name.clone(),
            FilePurpose::Publish(_, _, title) | FilePurpose::Share(_, title) | FilePurpose::SaveACopy(title) => {
                title.clone()
            }
            FilePurpose::SavePicture(picture, _) => picture.0.clone(),
            FilePurpose::SavePage(page) => page.0.clone(),
            FilePurpose::SaveMap(atlas, _) => atlas.maps.first()?.name.clone(),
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
    pub purpose: FilePurpose,
    desktop: Option<(Receiver<Option<Vec<PathBuf>>>, Instant)>,
    folder: PathBuf,
    entries: Vec<(bool, String)>,
    name: String,
}

pub enum ChooserState {
    Choosing,
    Cancelled,
    Chosen(Vec<PathBuf>),
}

impl Chooser {
    pub fn new(context: &egui::Context, purpose: FilePurpose, home: &Home) -> Self {
        _ = home.make_folder();
        let folder = home.folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")).to_owned();
        let desktop = home.desktop.clone().map(|dialog| {
            let mut dialog = dialog.set_title(purpose.title()).set_directory(&folder);
            let endings = purpose.endings();
            if !endings.is_empty() {
                // Cameras write their endings in capitals.
                let both: Vec<String> =
                    endings.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]).collect();
                dialog = dialog.add_filter(endings.join(", "), &both);
            }
            let takes_several = matches!(purpose, FilePurpose::AddPhotographs(_));
            let takes_a_folder = matches!(purpose, FilePurpose::HomeFolder);
            let (sender, receiver) = channel();
            let name = purpose.name();
            let context = context.clone();
            std::thread::spawn(move || {
                let chosen = match name {
                    Some(name) => dialog.set_file_name(name).save_file().map(|path| vec![path]),
                    None if takes_several => dialog.pick_files(),
                    None if takes_a_folder => dialog.pick_folder().map(|path| vec![path]),
                    None => dialog.pick_file().map(|path| vec![path]),
                };
                if sender.send(chosen).is_ok() {
                    context.request_repaint();
                }
            });
            (receiver, Instant::now())
        });
        let mut chooser = Self {
            name: purpose.name().unwrap_or_default(),
            purpose,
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
        let shown = paths.filter(|path| path.is_dir() || self.purpose.has_ending(path));
        let entries = shown.filter_map(|path| Some((path.is_dir(), path.file_name()?.to_str()?.to_owned())));
        self.entries = entries.filter(|(_, name)| !name.starts_with('.')).collect();
        self.entries.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
    }

    pub fn show(&mut self, context: &egui::Context) -> ChooserState {
        if let Some((receiver, since)) = &self.desktop {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) => {
                    // Not every desktop keeps clicks from the window behind its dialog.
                    widgets::modal(context, "desktop chooser", 18).show(context, |ui| {
                        ui.label(serif(self.purpose.title(), HEADING));
                        muted(ui, "Finish in the dialog that has opened.");
                    });
                    return ChooserState::Choosing;
                }
                Ok(Some(paths)) => {
                    return ChooserState::Chosen(paths.into_iter().map(|path| self.purpose.completed(path)).collect());
                }
                Ok(None) if since.elapsed() > TOO_QUICK => return ChooserState::Cancelled,
                _ => self.desktop = None,
            }
        }
        let shown = widgets::modal(context, "chooser", 18).show(context, |ui| self.own_dialog(ui));
        if shown.should_close() { ChooserState::Cancelled } else { shown.inner }
    }

    fn own_dialog(&mut self, ui: &mut Ui) -> ChooserState {
        let wants_a_folder = matches!(self.purpose, FilePurpose::HomeFolder);
        ui.set_width(540.0);
        ui.label(serif(self.purpose.title(), HEADING));
        let parent = self.folder.parent().map(Path::to_owned);
        let mut goes_up = false;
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
        if matches!(self.purpose, FilePurpose::AddPhotographs(_))
            && files().count() > 1
            && widgets::link(ui, "Add all in this folder").clicked()
        {
            return ChooserState::Chosen(files().collect());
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
            (Some((false, name, twice)), _) => {
                self.name = name;
                is_done = twice && self.purpose.name().is_none();
            }
            _ => {}
        }
        let typed = self.folder.join(self.name.trim());
        let path = self.purpose.completed(typed.clone());
        let mut is_cancelled = false;
        let verb = match self.purpose.name() {
            Some(_) if path.is_file() => "Replace",
            Some(_) => "Save",
            None if wants_a_folder => "Use this folder",
            None => "Open",
        };
        ui.columns(2, |columns| {
            is_cancelled = columns[0].add_sized([columns[0].available_width(), 38.0], Button::new("Cancel")).clicked();
            is_done |= primary(&mut columns[1], verb).clicked();
        });
        if is_done && typed.is_dir() && !self.purpose.endings().is_empty() {
            self.enter(typed);
            self.name = self.purpose.name().unwrap_or_default();
        } else if is_done {
            return ChooserState::Chosen(vec![path]);
        }
        if is_cancelled { ChooserState::Cancelled } else { ChooserState::Choosing }
    }
}
