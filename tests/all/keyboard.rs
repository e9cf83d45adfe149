//! The window without a mouse.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Window;
use crate::support::Folder;

#[test]
fn tab_goes_along_the_bar_in_reading_order() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Begin the campaign", "I threw 6"]).harness.get_by_label("Umpire").focus();
    window.harness.run_ok();
    let mut right = window.harness.get_by_label("Umpire").rect().right();
    for label in ["Print", "Undo", "Menu"] {
        let next = window.press(Modifiers::NONE, Key::Tab).harness.get_by_label(label);
        assert!(next.is_focused() && next.rect().left() > right - 1.0, "{label}");
        right = next.rect().right();
    }
    assert!((right - (1280.0 - 12.0)).abs() < 10.0, "the menu is at the edge, not at {right}");
}

#[test]
fn a_shortcut_begins_the_campaign_unless_a_dialog_is_open() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["New here? Start with this"]).press(Modifiers::COMMAND, Key::Enter);
    assert!(window.harness.state().session().is_none());
    window.press(Modifiers::NONE, Key::Escape).harness.get_by_label("Menu").focus();
    window.harness.run_ok();
    window.press(Modifiers::COMMAND, Key::Enter);
    assert_eq!(window.session().position().design().name, "The Ambrel War");
    assert!(!window.shows("About Adjutant"), "the button with the focus was not pressed as well");
}
