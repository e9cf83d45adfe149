//! The walk itself: depth first, pressing each kind of control once, and starting afresh when it has lost its way.

use std::collections::{BTreeMap, HashSet};

use egui::accesskit::Role;
use egui::{Key, Modifiers, Order};

use super::screen::{Part, Screen};
use super::starts::{self, Start};
use super::{layout, typing};
use crate::driver::Window;
use crate::support::{Folder, amount};

/// These would leave the test's folder, change the size that is being tested, or set the computer thinking for minutes.
const NEVER: [&str; 4] = ["Up a folder", "Larger", "Smaller", "Strong"];
const BAR: f32 = 50.0;

/// The kinds of control to press, in order, from a start.
type Route = Vec<String>;

#[derive(Default)]
pub struct Tour {
    /// Each fault, with the way to it.
    pub typing_faults: BTreeMap<String, String>,
    pub layout_faults: BTreeMap<String, String>,
    pub fields: Vec<String>,
    pub screens: usize,
    seen: HashSet<String>,
    pressed: HashSet<String>,
    /// Tabs and the like that led to something new, and so are pressed again in the next campaign or design.
    pages: HashSet<String>,
    typed: HashSet<(String, String)>,
}

impl Tour {
    /// The designer has little in common with the rest, so each has a thread.
    pub fn of_everything() -> Self {
        let tour_from = |starts: Vec<Start>| {
            let mut tour = Self::default();
            starts.iter().for_each(|start| tour.walk(start));
            tour
        };
        let (mut all, designs) = std::thread::scope(|scope| {
            let designs = scope.spawn(|| tour_from(starts::designs()));
            (tour_from(starts::games()), designs.join().unwrap())
        });
        all.typing_faults.extend(designs.typing_faults);
        all.layout_faults.extend(designs.layout_faults);
        all.fields.extend(designs.fields);
        all.screens += designs.screens;
        println!("The tour laid out {} screens, and typed into {} fields.", all.screens, all.fields.len());
        all
    }

    fn walk(&mut self, start: &Start) {
        if start.has_own_pages {
            self.pressed.retain(|kind| !self.pages.contains(kind));
        }
        let mut visit = start.open();
        let mut routes = self.look(&mut visit.0, start, &[], &[]);
        while let Some(route) = routes.pop() {
            let Some((before, control)) = approach(&mut visit, start, &route) else {
                // The screen came of more than its route. Its controls are left to be found from another start.
                let way = &route[..route.len() - 1];
                let lost: Vec<Route> = routes.extract_if(.., |other| other[..other.len() - 1] == *way).collect();
                self.pressed.retain(|kind| lost.iter().chain([&route]).all(|route| route.last() != Some(kind)));
                continue;
            };
            let (window, known) = (&mut visit.0, self.seen.len());
            window.press_part(&control);
            // A tool shows what it does only when it is used on a map.
            if control.is_chosen == Some(false) && control.label.starts_with("Tool") {
                let screen = Screen::of(window);
                screen.parts.iter().find(|part| part.is_on_a_map).into_iter().for_each(|spot| window.press_part(spot));
            }
            routes.extend(self.look(window, start, &route, &before.parts));
            let is_a_page = control.role == Role::Button && control.is_chosen.is_some() && route.len() <= 4;
            if self.seen.len() > known && is_a_page {
                self.pages.insert(control.kind);
            }
        }
    }

    /// Checks the screen that a route has led to, and returns the routes onward, with the first to be taken last.
    fn look(&mut self, window: &mut Window, start: &Start, route: &[String], before: &[Part]) -> Vec<Route> {
        let way = [std::slice::from_ref(&start.name), route].concat().join(" › ");
        assert!(!window.shows("a fault of its own"), "the window panicked at {way}");
        let screen = Screen::of(window);
        let controls = || screen.parts.iter().filter(|part| part.can_be_pressed() || part.is_field());
        let known = self.seen.len();
        self.seen.extend(controls().map(|part| part.kind.clone()));
        let faults = if self.seen.len() > known || route.is_empty() {
            self.screens += 1;
            layout::faults_at_every_size(window)
        } else {
            layout::faults(window, &screen).into_iter().map(|fault| (fault, "1280 × 720")).collect()
        };
        for (fault, size) in faults {
            self.layout_faults.insert(fault, format!("at {size}: {way}"));
        }
        let is_new = |part: &&Part| before.iter().all(|old| old.widget.id != part.widget.id);
        let fields = controls().filter(|part| part.is_field()).filter(is_new);
        let (figures, texts): (Vec<_>, Vec<_>) = fields.partition(|field| field.role == Role::SpinButton);
        for field in texts.into_iter().chain(figures.into_iter().take(amount(1, usize::MAX))) {
            // A side and a general both have a name, so a field that a list opens is known by that list too.
            let list = route.last().filter(|kind| kind.starts_with("a name under")).cloned().unwrap_or_default();
            if self.typed.insert((list, field.kind.clone())) {
                self.fields.push(field.label.clone());
                self.typing_faults.extend(typing::fault(window, field).map(|fault| (fault, way.clone())));
            }
        }
        let is_allowed = |part: &&Part| !NEVER.iter().chain(start.bounds).any(|label| part.label == *label);
        let untried = controls().filter(|part| part.can_be_pressed()).filter(is_allowed);
        // Drop-down lists are all alike to look at. Only a soak has time to try every choice of each.
        let untried = untried.filter(|part| part.role != Role::ComboBox || amount(false, true));
        let mut untried: Vec<&Part> = untried.filter(|part| self.pressed.insert(part.kind.clone())).collect();
        // What is likely to leave the screen goes last, to save finding the way back.
        let leaves = |part: &Part| {
            let is_in_the_bar = part.widget.rect.top() < BAR && part.widget.layer_id.order == Order::Background;
            is_in_the_bar || part.is_chosen.is_none() && part.role == Role::Button && part.widget.rect.height() > 31.0
        };
        untried.sort_by_key(|part| leaves(part));
        untried.iter().rev().map(|part| [route, std::slice::from_ref(&part.kind)].concat()).collect()
    }
}

/// Gets to where the last control of a route is on the screen, by as little of the route as will do.
fn approach(visit: &mut (Window, Folder), start: &Start, route: &[String]) -> Option<(Screen, Part)> {
    let from_here = |window: &mut Window| {
        let screen = Screen::of(window);
        let first = route.iter().rposition(|kind| screen.pressable(kind).is_some())?;
        follow(window, &route[first..])
    };
    if let Some(found) = from_here(&mut visit.0) {
        return Some(found);
    }
    if let Some(found) = from_here(visit.0.press(Modifiers::NONE, Key::Escape)) {
        return Some(found);
    }
    *visit = start.open();
    follow(&mut visit.0, route)
}

fn follow(window: &mut Window, route: &[String]) -> Option<(Screen, Part)> {
    let (last, earlier) = route.split_last()?;
    for kind in earlier {
        window.press_part(Screen::of(window).pressable(kind)?);
    }
    let screen = Screen::of(window);
    let control = screen.pressable(last)?.clone();
    Some((screen, control))
}
