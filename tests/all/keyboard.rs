//! The window without a mouse.

use egui::{Event, Key, Modifiers};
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
    assert_eq!(window.session().view().design().name, "The Ambrel War");
    assert!(!window.shows("About Adjutant"), "the button with the focus was not pressed as well");
}

impl Window {
    fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    fn focus(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).focus();
        self.harness.run_ok();
        self
    }

    fn has_focus(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).any(|node| node.is_focused())
    }
}

#[test]
fn a_march_is_tab_enter_enter() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&["Resolve it", "Undo", "Undo"]).key(Key::Tab);
    assert!(window.has_focus("Valmont’s"));
    let before = window.key(Key::Enter).session().digest();
    assert!(window.has_focus("To ") || window.has_focus("Attack "));
    assert_ne!(window.key(Key::Enter).session().digest(), before);
}

#[test]
fn dice_can_be_typed_while_a_button_has_the_focus() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Ostrau: A person", "Begin the campaign"]).focus("Menu");
    assert!(window.shows("Valmont throws"));
    assert!(window.typing("6").shows("Ostrau throws"));
}

#[test]
fn space_rolls_after_a_button_was_pressed_by_key() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    let start = window.click(&["Hare & Hounds"]).focus("Begin the campaign").key(Key::Enter).session().digest();
    assert_ne!(window.key(Key::Space).session().digest(), start);
}

#[test]
fn typing_a_card_needs_no_click_in_its_box() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Franco-Prussian War, 1810", "Prussia: A person", "Begin the campaign"]);
    assert!(window.typing("9").typing("s").key(Key::Enter).shows("Prussia has one square"));
}

#[test]
fn enter_on_an_item_shuts_its_menu() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.focus("Menu").key(Key::Enter).focus("Usual size").key(Key::Enter);
    assert!(!window.shows("About Adjutant") && window.has_focus("Menu"));
}

#[test]
fn page_down_scrolls_a_long_list_and_page_up_returns() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    let rows: String = (1..=80).map(|number| format!("Company {number}\tInfantry\n")).collect();
    window.click(&["Army lists"]).harness.event(Event::Paste(format!("Unit\tType\n{rows}")));
    window.harness.run_ok();
    assert!(window.shows("Row 2:") && !window.shows("Row 30:"));
    assert!(window.key(Key::PageDown).shows("Row 30:") && !window.shows("Row 2:"));
    assert!(window.key(Key::PageUp).shows("Row 2:"));
}

#[test]
fn a_place_is_added_and_moved_without_pointing() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.reach(&["The designer", "New campaign: Blank map", "Make it", "Page: Map", "Tool: Add a place"]);
    for name in ["Ash", "Birch"] {
        window.reach(&["Add one where there is room"]).replace("Name", name).key(Key::Escape);
    }
    let at = |window: &Window, name| window.harness.get_by_label(&format!("{name} on the plan")).rect();
    let (ash, birch) = (at(&window, "Ash"), at(&window, "Birch"));
    assert!(!ash.intersects(birch));
    window.press(Modifiers::SHIFT, Key::ArrowLeft);
    assert!(at(&window, "Birch").left() < birch.left() && at(&window, "Ash") == ash);
}
