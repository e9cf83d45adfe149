//! The map, chain or track of a design: its tools, and the drawing that they are used on.

use std::sync::Arc;

use egui::{Key, KeyboardShortcut, Modifiers, Sense, Ui};

use super::form::Filling;
use super::map_tools::{MapTools, Toolbox};
use crate::app::editor::{Act, MapTool, Names, plan_of};
use crate::engine::board::{Point, Rect, point};
use crate::engine::picture::Picture;
use crate::present::draw::plan::{Plan, PlanNode};
use crate::present::draw::{Drawing, Paint, Palette};
use crate::storage::files::Tree;
use crate::window::canvas::Canvas;
use crate::window::intent::Intents;
use crate::window::keys;
use crate::window::theme::palette;
use crate::window::widgets::{self, eyebrow, muted, small_link, wide};

#[derive(Clone, Copy, Default, PartialEq)]
enum PlanTool {
    #[default]
    Pick,
    Add,
    AddEnding,
    Link,
    SeaLink,
}

impl PlanTool {
    fn adding(self, at: Point) -> Option<Act<'static>> {
        match self {
            PlanTool::Add => Some(Act::Add(at)),
            PlanTool::AddEnding => Some(Act::AddEnding(at)),
            _ => None,
        }
    }

    /// In place of the advice for the whole plan.
    fn advice(self, tree: &Tree) -> Option<&'static str> {
        match self {
            PlanTool::Add | PlanTool::AddEnding => Some("Or click where it should go."),
            PlanTool::Pick if can_move_nodes(tree) => {
                Some("Pick one to change it. Drag it, or hold Shift and press an arrow key, to move it.")
            }
            _ => None,
        }
    }
}

fn can_move_nodes(tree: &Tree) -> bool {
    !tree.has("map.grid") && !tree.has("track")
}

fn nudge(ui: &Ui) -> Option<Point> {
    let ways = [
        (Key::ArrowLeft, -1.0, 0.0),
        (Key::ArrowRight, 1.0, 0.0),
        (Key::ArrowUp, 0.0, -1.0),
        (Key::ArrowDown, 0.0, 1.0),
    ];
    let is_pressed = |key| keys::is_typing_free(ui) && keys::take(ui, KeyboardShortcut::new(Modifiers::SHIFT, key));
    ways.into_iter().find(|&(key, ..)| is_pressed(key)).map(|(_, across, down)| point(across, down))
}

#[derive(Default)]
pub struct PlanDesk {
    plan: Plan,
    tool: PlanTool,
    /// By id.
    selected: String,
    map_tools: MapTools,
    /// Where the pointer has been dragged so far, in the design's measure.
    stroke: Vec<Point>,
}

fn tools(tree: &Tree) -> (Vec<(PlanTool, &'static str)>, &'static str) {
    match () {
        _ if tree.has("map.grid") => (Vec::new(), "Click a cell to give it a name, or to make it a town."),
        _ if tree.has("chain") => (
            vec![
                (PlanTool::Pick, "Pick and drag"),
                (PlanTool::Add, "Add a battle"),
                (PlanTool::AddEnding, "Add an ending"),
                (PlanTool::Link, "Link"),
            ],
            "Link a battle first to what follows the attacker’s win, and then the defender’s.",
        ),
        _ if tree.has("track") => (
            vec![(PlanTool::Pick, "Pick"), (PlanTool::Link, "Ladder or snake")],
            "Pick a square for a battle. Drag from one square to another for a ladder or a snake.",
        ),
        _ => (
            vec![
                (PlanTool::Pick, "Pick and drag"),
                (PlanTool::Add, "Add a place"),
                (PlanTool::Link, "Link"),
                (PlanTool::SeaLink, "Sea link"),
            ],
            "To make or break a link, drag from one place to the other, or click both.",
        ),
    }
}

impl PlanDesk {
    pub fn follow(&mut self, tree: &Tree, picture: Option<Arc<Picture>>) {
        self.plan = Plan { picture, ..plan_of(tree) };
    }

    /// Picks whatever a dotted key is part of.
    pub fn go_to(&mut self, key: &str) {
        let has_it = |node: &&PlanNode| {
            node.entry.as_ref().is_some_and(|(own, _)| format!("{key}.").starts_with(&format!("{own}.")))
        };
        if let Some(node) = self.plan.nodes.iter().find(has_it) {
            self.selected.clone_from(&node.id);
            self.tool = PlanTool::Pick;
            self.map_tools.toolbox = Toolbox::Places;
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, filling: &mut Filling, names: &Names, intents: &mut Intents) {
        if filling.tree.has("map") {
            self.map_tools.choose_toolbox(ui, &self.plan, filling.tree);
        }
        match self.map_tools.toolbox {
            Toolbox::Places => self.places(ui, filling, names),
            _ => self.map_tools.panel(ui, &self.plan, filling, names, intents),
        }
        ui.separator();
    }

    fn places(&mut self, ui: &mut Ui, filling: &mut Filling, names: &Names) {
        let (tools, advice) = tools(filling.tree);
        if !tools.is_empty() && widgets::choice(ui, "Tool", &mut self.tool, &tools) {
            self.selected.clear();
        }
        if matches!(self.tool, PlanTool::Add | PlanTool::AddEnding) && wide(ui, "Add one where there is room").clicked()
        {
            let act = self.tool.adding(self.plan.emptiest());
            self.selected = act.and_then(|act| act.apply(filling.tree, names)).unwrap_or_default();
        }
        match self.plan.nodes.iter().find(|node| node.id == self.selected) {
            None => drop(muted(ui, self.tool.advice(filling.tree).unwrap_or(advice))),
            Some(node) => {
                ui.separator();
                inspect(ui, node, filling, names);
            }
        }
    }

    /// Returns whether the player has picked something.
    pub fn canvas(&mut self, ui: &mut Ui, tree: &mut Tree, text: &Arc<str>, names: &Names) -> bool {
        let (canvas, ground) = Canvas::zoomable(ui, "The plan", &self.plan.blank());
        let mut marks = self.plan.blank();
        let has_picked = match self.map_tools.in_hand(&self.plan).map(|(tool, reach)| (tool.clone(), reach)) {
            Some((tool, reach)) => self.draw_with(ui, &canvas, (&tool, reach), tree, &mut marks),
            None => self.point_at_nodes(ui, (&canvas, &ground), tree, names, &mut marks),
        };
        canvas.paint_backdrop(ui, text, || self.plan.draw(palette(ui)));
        canvas.paint(&marks);
        has_picked
    }

    /// A stroke is shown as it is made, and takes effect when it ends. On a grid a key paints one cell.
    fn draw_with(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        (tool, reach): (&MapTool, f32),
        tree: &mut Tree,
        marks: &mut Drawing,
    ) -> bool {
        let plan = &self.plan;
        let is_button = canvas.buttons_among(ui, plan.nodes.len());
        for (index, node) in
            plan.nodes.iter().enumerate().filter(|(_, node)| tool.has_brush() && is_button(plan.site(node)))
        {
            if canvas.spot(ui, index, plan.site(node), &label(node), Sense::click()).clicked() {
                tool.apply(tree, &[node.at], if plan.tiling.is_some() { 0.0 } else { reach });
            }
        }
        let sheet = canvas.spot(ui, "sheet", marks.bounds(), "The map to draw on", Sense::CLICK | Sense::DRAG);
        let sheet = sheet.on_hover_cursor(egui::CursorIcon::Crosshair);
        if sheet.drag_started() {
            self.stroke = Vec::from_iter(canvas.pressed_at(ui).map(|at| plan.under(at)));
        }
        let pointer = canvas.pointer(ui).filter(|_| sheet.hovered() || sheet.dragged() || sheet.drag_stopped());
        let is_moving = sheet.dragged() || sheet.clicked() || sheet.drag_stopped();
        self.stroke.extend(pointer.map(|at| plan.under(at)).filter(|at| is_moving && self.stroke.last() != Some(at)));
        let width = (plan.spot(point(reach, 0.0)) - plan.spot(Point::default())).x * 2.0;
        let trail: Vec<Point> = self.stroke.iter().map(|&at| plan.spot(at)).collect();
        let picked = self
            .map_tools
            .picked
            .iter()
            .flat_map(|mark| mark.outline(tree))
            .map(|at| plan.spot(at))
            .collect::<Vec<_>>();
        show_stroke(marks, tool, (&trail, &picked), pointer.map(|at| (at, width)), palette(ui));
        if sheet.clicked() || sheet.drag_stopped() {
            self.map_tools.picked = tool.apply(tree, &std::mem::take(&mut self.stroke), reach);
        }
        (sheet.clicked() || sheet.drag_stopped()) && self.map_tools.picked.is_some()
    }

    fn point_at_nodes(
        &mut self,
        ui: &Ui,
        (canvas, ground): (&Canvas, &egui::Response),
        tree: &mut Tree,
        names: &Names,
        marks: &mut Drawing,
    ) -> bool {
        let plan = &self.plan;
        let palette = palette(ui);
        let before = self.selected.clone();
        let pointer = canvas.pointer(ui);
        let mut act = None;
        let under = |at: Point| plan.nodes.iter().find(|node| plan.site(node).contains(at));
        let is_link = matches!(self.tool, PlanTool::Link | PlanTool::SeaLink);
        let by_sea = self.tool == PlanTool::SeaLink;
        let selected = plan.nodes.iter().find(|node| node.id == before);
        let is_button = canvas.buttons_among(ui, plan.nodes.len());
        for (index, node) in
            plan.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty() || is_button(plan.site(node)))
        {
            let can_be_dragged = plan.tiling.is_none() || self.tool != PlanTool::Pick;
            let response = canvas.spot(
                ui,
                index,
                plan.site(node),
                &label(node),
                if can_be_dragged { Sense::click_and_drag() } else { Sense::click() },
            );
            let response = if plan.country.is_some() && !node.name.is_empty() {
                response.on_hover_text(&node.name)
            } else {
                response
            };
            match (self.tool, pointer) {
                (_, Some(at)) if response.dragged() => {
                    marks.dashed(&[plan.spot(node.at), at], 6.0, 2.0, palette.ink);
                    marks.circle(
                        at,
                        if is_link { 5.0 } else { 16.0 },
                        Paint::fill(palette.gold).edged(1.5, palette.ink),
                    );
                }
                (_, Some(at)) if response.drag_stopped() && is_link => {
                    act = under(at).filter(|to| to.id != node.id).map(|to| Act::Join { from: node, to, by_sea })
                }
                (PlanTool::Pick | PlanTool::Add | PlanTool::AddEnding, Some(at)) if response.drag_stopped() => {
                    act = Some(Act::Move(node, plan.under(at)))
                }
                _ if !response.clicked() => {}
                _ => match selected.filter(|_| is_link) {
                    Some(from) => {
                        act = (from.id != node.id).then_some(Act::Join { from, to: node, by_sea });
                        self.selected.clear();
                    }
                    None => self.selected.clone_from(&node.id),
                },
            }
        }
        if ground.clicked() {
            act = self.tool.adding(pointer.map_or(plan.extent.centre(), |at| plan.under(at)));
            self.selected.clear();
        }
        act = act.or_else(|| Some(Act::Nudge(selected.filter(|_| can_move_nodes(tree))?, nudge(ui)?)));
        if let Some(new) = act.and_then(|act| act.apply(tree, names)) {
            self.selected = new;
        }
        if let Some(site) = selected.map(|node| plan.site(node)) {
            let ring = Paint::line(4.0, palette.gold);
            match plan.tiling {
                Some(tiling) => marks.polygon(tiling.outline(site.centre(), site.height), ring),
                None => marks.circle(site.centre(), site.width * 0.5 + 4.0, ring),
            }
        }
        let has_picked = self.selected != before && !self.selected.is_empty();
        if has_picked {
            self.map_tools.toolbox = Toolbox::Places;
        }
        has_picked
    }
}

fn label(node: &PlanNode) -> String {
    format!("{} on the plan", if node.name.is_empty() { &node.id } else { &node.name })
}

/// `brush` is where the pointer is, and how broad a brush would be.
fn show_stroke(
    marks: &mut Drawing,
    tool: &MapTool,
    (trail, picked): (&[Point], &[Point]),
    brush: Option<(Point, f32)>,
    palette: &Palette,
) {
    match picked {
        [only] => marks.circle(*only, 6.0, Paint::fill(palette.gold).edged(1.5, palette.ink)),
        line => marks.line(line, 3.0, palette.gold),
    }
    let ends = trail.first().copied().zip(trail.last().copied()).map(<[Point; 2]>::from);
    match (tool, brush, ends) {
        (_, Some((at, width)), _) if tool.has_brush() => {
            let dabs = crate::engine::board::shapes::dotted(trail, width / 4.0);
            dabs.into_iter().for_each(|dab| marks.circle(dab, width / 2.0, Paint::fill(palette.gold)));
            marks.circle(at, width / 2.0, Paint::line(1.5, palette.ink));
        }
        (MapTool::FitGrid, _, Some(ends)) => marks.rect(Rect::holding(ends), Paint::line(3.0, palette.accent)),
        (MapTool::Reshape, _, Some(ends)) => marks.dashed(&ends, 6.0, 2.0, palette.ink),
        _ => marks.line(trail, 3.0, palette.accent),
    }
}

fn inspect(ui: &mut Ui, node: &PlanNode, filling: &mut Filling, names: &Names) {
    let title = if node.name.is_empty() { &node.id } else { &node.name };
    let Some((key, fields)) = &node.entry else {
        eyebrow(ui, title);
        let is_track = filling.tree.has("track");
        if wide(ui, if is_track { "Put a battle here" } else { "Give it a name" }).clicked() {
            Act::Mark(node).apply(filling.tree, names);
        }
        return;
    };
    let mut is_removed = false;
    widgets::split(
        ui,
        |ui| is_removed = *fields != "battle" && small_link(ui, "Remove", title).clicked(),
        |ui| eyebrow(ui, title),
    );
    ui.push_id(key, |ui| filling.fields(ui, key, filling.form.group(fields), ""));
    if is_removed {
        filling.tree.remove(key);
    }
}
