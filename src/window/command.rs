//! What a menu, a button or a key can ask for. Each command has its own label and shortcut.

use egui::gui_zoom::kb_shortcuts;
use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::keys::{is_typing_free, take};
use super::screen::Screen;

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// One that means the same on every screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Go(Screen),
    Open,
    SaveACopy,
    Backups,
    Story,
    /// Whichever map is on the screen.
    CopyMap,
    HomeFolder,
    Larger,
    Smaller,
    UsualSize,
    /// In a war, its rules; elsewhere, the guide.
    Help,
    Guide,
    About,
    Quit,
}

impl Command {
    /// egui watches the keys for zooming by itself.
    pub const WATCHED: [Command; 5] = [Self::Go(Screen::Start), Self::Open, Self::CopyMap, Self::Help, Self::Quit];

    fn label_and_shortcut(self) -> (&'static str, Option<KeyboardShortcut>) {
        match self {
            Self::Go(Screen::Start) => ("New campaign", Some(control(Key::N))),
            Self::Open => ("Open…", Some(control(Key::O))),
            Self::SaveACopy => ("Save a copy…", None),
            Self::Backups => ("Backups…", None),
            Self::Story => ("The story so far", None),
            Self::CopyMap => ("Copy this map", Some(control(Key::M))),
            Self::HomeFolder => ("Folder for my files…", None),
            Self::Go(Screen::SingleBattle) => ("Single battle", None),
            Self::Go(Screen::Terrain) => ("Terrain maps", None),
            Self::Go(Screen::Armies) => ("Army lists", None),
            Self::Go(Screen::Lab) => ("Rules lab", None),
            Self::Go(Screen::Designer) => ("Designer", None),
            Self::Go(Screen::Print) => ("Print", None),
            Self::Larger => ("Larger", Some(kb_shortcuts::ZOOM_IN)),
            Self::Smaller => ("Smaller", Some(kb_shortcuts::ZOOM_OUT)),
            Self::UsualSize => ("Usual size", Some(kb_shortcuts::ZOOM_RESET)),
            Self::Help => ("Help", Some(KeyboardShortcut::new(Modifiers::NONE, Key::F1))),
            Self::Guide => ("Guide for players", None),
            Self::About => ("About Adjutant", None),
            Self::Quit => ("Quit", Some(control(Key::Q))),
        }
    }

    /// A text field keeps its own keys, and behind a dialog only Quit works.
    pub fn is_pressed(self, ui: &Ui) -> bool {
        let is_free = is_typing_free(ui) || self == Self::Quit && !ui.ctx().text_edit_focused();
        is_free && self.label_and_shortcut().1.is_some_and(|shortcut| take(ui, shortcut))
    }

    /// Says whether it was clicked.
    pub fn menu_item(self, ui: &mut Ui) -> bool {
        let (label, shortcut) = self.label_and_shortcut();
        let keys = shortcut.map_or(String::new(), |shortcut| ui.ctx().format_shortcut(&shortcut));
        ui.add(Button::new(label).shortcut_text(keys)).accessible_name(label).clicked()
    }
}

/// One that is carried out by whichever screen is showing, on whatever it has in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScreenCommand {
    Undo,
    Redo,
    Print,
    Begin,
}

impl ScreenCommand {
    pub fn label(self) -> &'static str {
        match self {
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Print => "Print…",
            Self::Begin => "Begin the campaign",
        }
    }

    fn shortcut(self) -> KeyboardShortcut {
        match self {
            Self::Undo => control(Key::Z),
            Self::Redo => control(Key::Y),
            Self::Print => control(Key::P),
            Self::Begin => control(Key::Enter),
        }
    }

    /// As this system writes them.
    pub fn keys(self, ui: &Ui) -> String {
        ui.ctx().format_shortcut(&self.shortcut())
    }

    pub fn is_pressed(self, ui: &Ui) -> bool {
        let other_redo = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
        is_typing_free(ui) && (take(ui, self.shortcut()) || self == Self::Redo && take(ui, other_redo))
    }
}
