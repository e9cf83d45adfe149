//! What is on the screen, as the tour sees it.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionRequest, NodeId, Role, Toggled, TreeId};
use egui::{Event, Id, Order, WidgetRect};
use egui_kittest::kittest::{NodeT, Queryable};

use super::wording::Wording;
use crate::driver::Window;

/// A control, or a piece of text.
#[derive(Clone, Debug)]
pub struct Part {
    pub role: Role,
    pub label: String,
    pub value: String,
    /// Its label without the names in it. Parts of one kind lead to screens of one kind.
    pub kind: String,
    /// Whether its label is all in the program's own words.
    pub is_nameless: bool,
    /// For a tab, a tick or one of a choice, whether it is chosen.
    pub is_chosen: Option<bool>,
    /// A place or a counter, which may lie on another.
    pub is_on_a_map: bool,
    pub widget: WidgetRect,
}

impl Part {
    pub fn is_field(&self) -> bool {
        matches!(self.role, Role::TextInput | Role::MultilineTextInput | Role::SpinButton) && self.widget.enabled
    }

    pub fn can_be_pressed(&self) -> bool {
        let roles = [Role::Button, Role::Link, Role::CheckBox, Role::RadioButton, Role::ComboBox, Role::ColorWell];
        let is_item = matches!(self.role, Role::MenuItem | Role::ListBoxOption | Role::Tab | Role::DisclosureTriangle);
        (roles.contains(&self.role) || is_item) && self.widget.enabled && self.widget.sense.senses_click()
    }
}

pub struct Screen {
    /// Those of the dialog or menu in front, if there is one.
    pub parts: Vec<Part>,
    pub widgets: HashMap<Id, WidgetRect>,
}

impl Screen {
    pub fn of(window: &Window) -> Self {
        let context = &window.harness.ctx;
        let widgets: HashMap<Id, WidgetRect> = context.viewport(|viewport| {
            let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            all.map(|widget| (widget.id, *widget)).collect()
        });
        let by_node: HashMap<NodeId, &WidgetRect> = widgets.values().map(|one| (one.id.accesskit_id(), one)).collect();
        let (mut parts, mut heading) = (Vec::<Part>::new(), String::new());
        for node in window.harness.root().children_recursive() {
            let node = node.accesskit_node();
            let Some(&&widget) = by_node.get(&node.locate().0) else { continue };
            let (role, value) = (node.role(), node.value().unwrap_or_default());
            let label = if role == Role::Label { value.clone() } else { node.label().unwrap_or_default() };
            let is_a_container = matches!(role, Role::Pane | Role::Dialog | Role::Menu | Role::GenericContainer);
            if is_a_container || label.is_empty() && role != Role::ScrollBar || widget.layer_id.order == Order::Tooltip
            {
                continue;
            }
            let map = parts.iter().find(|map| {
                map.role == Role::Image && map.widget.sense.senses_drag() && map.widget.parent_id == widget.parent_id
            });
            let map = map.filter(|map| map.widget.rect.expand(3.0).contains_rect(widget.rect));
            let Wording { own_words, is_nameless } = Wording::of(&label);
            let kind = match map {
                Some(map) => format!("a part of {}", map.label),
                None if own_words.is_empty() => format!("a name under {heading}"),
                None => own_words,
            };
            let is_chosen = node.toggled().map(|toggled| toggled == Toggled::True);
            let part = Part { role, label, value, kind, is_nameless, is_chosen, is_on_a_map: map.is_some(), widget };
            if role == Role::Label && is_nameless {
                heading.clone_from(&part.kind);
            }
            parts.push(part);
        }
        if parts.iter().any(|part| part.widget.layer_id.order != Order::Background) {
            parts.retain(|part| part.widget.layer_id.order != Order::Background);
        }
        Self { parts, widgets }
    }

    pub fn pressable(&self, kind: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.kind == kind && part.can_be_pressed())
    }

    pub fn part(&self, id: Id) -> Option<&Part> {
        self.parts.iter().find(|part| part.widget.id == id)
    }

    /// From the innermost out.
    pub fn containers<'a>(&'a self, widget: &WidgetRect) -> impl Iterator<Item = &'a WidgetRect> {
        let parent = |widget: &WidgetRect| self.widgets.get(&widget.parent_id).filter(|parent| parent.id != widget.id);
        std::iter::successors(parent(widget), move |widget| parent(widget))
    }
}

impl Window {
    pub fn ask_of(&mut self, part: &Part, actions: &[Action]) {
        let target_node = part.widget.id.accesskit_id();
        let request = |&action| ActionRequest { action, target_node, target_tree: TreeId::ROOT, data: None };
        self.harness.input_mut().events.extend(actions.iter().map(request).map(Event::AccessKitActionRequest));
        self.harness.run_ok();
    }

    /// With the mouse, after scrolling to it if need be.
    pub fn press_part(&mut self, part: &Part) {
        let mut seen = part.widget.interact_rect;
        if !seen.contains(part.widget.rect.center()) {
            self.ask_of(part, &[Action::ScrollIntoView]);
            self.harness.run_steps(2);
            seen = Screen::of(self).widgets.get(&part.widget.id).map_or(seen, |widget| widget.interact_rect);
        }
        let (pos, button, modifiers) = (seen.center(), egui::PointerButton::Primary, Default::default());
        let click = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.at_once([Event::PointerMoved(pos)].into_iter().chain(click));
        self.harness.event(Event::PointerGone);
        self.settle();
    }

    /// Runs until nothing moves, and no work is under way that cannot be cancelled.
    pub fn settle(&mut self) {
        self.harness.run_ok();
        while self.harness.query_all_by_role(Role::ProgressIndicator).next().is_some() {
            let screen = Screen::of(self);
            let has = |label: &str| screen.parts.iter().any(|part| part.label == label);
            if !has("Progress") || has("Cancel") {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
            self.harness.run_ok();
        }
    }
}
