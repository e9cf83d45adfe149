//! The map, chain or track of a design: its tools, and the drawing that they are used on.

use std::sync::Arc;

use egui::{Key, KeyboardShortcut, Modifiers, Sense, Ui};

use super::form::Filling;
use crate::app::editor::{Act, Names, plan_of};
use crate::engine::board::{Point, point};
use crate::engine::picture::Picture;
use crate::present::draw::Paint;
use crate::present::draw::plan::{Plan, PlanNode};
use crate::storage::files::Tree;
use crate::window::canvas::Canvas;
use crate::window::chooser::FilePurpose;
use crate::window::intent::{Intent, Intents};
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
    Paint(char),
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
    /// A stroke of paint is undone as one.
    pub is_in_stroke: bool,
}

fn tools(tree: &Tree) -> (Vec<(PlanTool, &'static str)>, &'static str) {
    let paints = [
        ('.', "Open"),
        ('f', "Forest"),
        ('h', "Hills"),
        ('m', "Mountains"),
        ('r', "River"),
        ('s', "Marsh"),
        ('^', "Peaks"),
        ('~', "Water"),
    ];
    match () {
        _ if tree.has("map.grid") => (
            [(PlanTool::Pick, "Pick")]
                .into_iter()
                .chain(paints.map(|(letter, name)| (PlanTool::Paint(letter), name)))
                .collect(),
            "Pick a cell to name it, or paint the country. Peaks and water cannot be entered.",
        ),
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

    pub fn panel(&mut self, ui: &mut Ui, filling: &mut Filling, names: &Names, intents: &mut Intents) {
        let (tools, advice) = tools(filling.tree);
        if widgets::choice(ui, "Tool", &mut self.tool, &tools) {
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
        ui.separator();
        if filling.tree.has(crate::storage::files::PICTURE_KEY) {
            if widgets::link(ui, "Take the picture away").clicked() {
                filling.tree.remove(crate::storage::files::PICTURE_KEY);
            }
        } else if filling.tree.has("map") {
            intents.when(
                widgets::link(ui, "Lay a picture under the map…").clicked(),
                Intent::Choose(FilePurpose::MapPicture),
            );
        }
    }

    /// Returns whether the player has picked something.
    pub fn canvas(&mut self, ui: &mut Ui, tree: &mut Tree, text: &Arc<str>, names: &Names) -> bool {
        let plan = &self.plan;
        let palette = palette(ui);
        let before = self.selected.clone();
        let (canvas, ground) = Canvas::zoomable(ui, "The plan", &plan.blank());
        let pointer = canvas.pointer(ui);
        let mut marks = plan.blank();
        let mut act = None;
        let under = |at: Point| plan.nodes.iter().find(|node| plan.site(node).contains(at));
        let is_link = matches!(self.tool, PlanTool::Link | PlanTool::SeaLink);
        let by_sea = self.tool == PlanTool::SeaLink;
        let selected = plan.nodes.iter().find(|node| node.id == before);
        self.is_in_stroke &= ui.input(|input| input.pointer.any_down());
        for (index, node) in plan.nodes.iter().enumerate() {
            let label = format!("{} on the plan", if node.name.is_empty() { &node.id } else { &node.name });
            let can_be_dragged = plan.tiling.is_none() || self.tool != PlanTool::Pick;
            let response = canvas.spot(
                ui,
                index,
                plan.site(node),
                &label,
                if can_be_dragged { Sense::click_and_drag() } else { Sense::click() },
            );
            match (self.tool, pointer) {
                (PlanTool::Paint(letter), _) if response.clicked() => act = Some(Act::Paint(node, letter)),
                (PlanTool::Paint(letter), Some(at)) if response.dragged() => {
                    act = under(at).map(|node| Act::Paint(node, letter))
                }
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
        canvas.paint_kept(ui, "plan", text, || plan.draw(palette));
        if let Some(site) = selected.map(|node| plan.site(node)) {
            let ring = Paint::line(4.0, palette.gold);
            match plan.tiling {
                Some(tiling) => marks.polygon(tiling.outline(site.centre(), site.height), ring),
                None => marks.circle(site.centre(), site.width * 0.5 + 4.0, ring),
            }
        }
        canvas.paint(&marks);
        self.selected != before && !self.selected.is_empty()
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
