//! Puts a drawing on the screen, and lets its parts be pointed at.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use egui::epaint::{Mesh, Tessellator, TextShape};
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Id, Painter, Pos2, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::theme::{font, palette, rgb};
use crate::engine::board::{Point, Rect, point};
use crate::present::draw::{Drawing, Image, Paint, Shape, Text, decoded};

/// Any drawing can be brought so many times closer, and a large one until it is twice its own size.
const CLOSEST: f32 = 6.0;
/// With more places than this, a button for each would slow every frame.
pub const MOST_BUTTONS: usize = 1500;
/// The longest side of a scan on the screen.
const SHARPEST: usize = 4096;
/// A drawing with more shapes than this is quicker to paint as a picture.
const DETAILED: usize = 1500;
const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

pub struct Canvas {
    id: Id,
    painter: Painter,
    origin: Pos2,
    scale: f32,
}

/// Shapes turned into triangles once. Text is left out, since the font atlas may be rebuilt at any time.
enum KeptMesh {
    Mesh(Arc<Mesh>),
    Text(Text),
    Image(Image),
}

#[derive(Clone, Copy)]
struct Lens {
    zoom: f32,
    pan: Vec2,
}

impl Canvas {
    /// The drawing as large as will fit in `rect`.
    pub fn fitted(ui: &Ui, name: impl Hash + std::fmt::Debug, rect: egui::Rect, drawing: &Drawing) -> Self {
        let size = vec2(drawing.width, drawing.height);
        let scale = (rect.size() / size).min_elem().max(0.01);
        let origin = (rect.center() - size * scale / 2.0).round();
        Self { id: Id::unique(name), painter: ui.painter_at(rect.expand(2.0)), origin, scale }
    }

    /// Fills the rest of the space. The wheel zooms, and dragging the ground pans.
    pub fn zoomable(ui: &mut Ui, name: &str, drawing: &Drawing) -> (Self, Response) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        let mut canvas = Self::fitted(ui, name, rect, drawing);
        let mut lens = ui.data(|data| data.get_temp(canvas.id)).unwrap_or(Lens { zoom: 1.0, pan: Vec2::ZERO });
        if let Some(pointer) = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(rect)) {
            let change = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            let zoom = (lens.zoom * change).clamp(1.0, CLOSEST.max(2.0 / canvas.scale));
            let anchor = pointer - rect.center();
            lens = Lens { zoom, pan: anchor + (lens.pan - anchor) * (zoom / lens.zoom) };
        }
        canvas.scale *= lens.zoom;
        let size = vec2(drawing.width, drawing.height) * canvas.scale;
        let slack = ((size - rect.size()) / 2.0).max(Vec2::ZERO);
        lens.pan = (lens.pan + response.drag_delta()).clamp(-slack, slack);
        canvas.origin = (rect.center() + lens.pan - size / 2.0).round();
        ui.data_mut(|data| data.insert_temp(canvas.id, lens));
        (canvas, response)
    }

    fn at(&self, spot: Point) -> Pos2 {
        self.origin + vec2(spot.x, spot.y) * self.scale
    }

    /// The point of the drawing under the pointer.
    pub fn pointer(&self, ui: &Ui) -> Option<Point> {
        ui.input(|input| input.pointer.latest_pos()).map(|at| self.under(at))
    }

    /// The point of the drawing where the button that is down was pressed.
    pub fn pressed_at(&self, ui: &Ui) -> Option<Point> {
        ui.input(|input| input.pointer.press_origin()).map(|at| self.under(at))
    }

    fn under(&self, on_screen: Pos2) -> Point {
        let offset = (on_screen - self.origin) / self.scale;
        point(offset.x, offset.y)
    }

    /// The scale of screen to drawing, in steps, for what is too slow to make again at every turn of the wheel.
    pub fn rounded_scale(&self) -> f32 {
        ((self.scale.log2() * 6.0).round() / 6.0).exp2()
    }

    /// Tells which of so many parts are worth a button: all of a few, and of many those by the pointer or the press.
    pub fn buttons_among(&self, ui: &Ui, count: usize) -> impl Fn(Rect) -> bool + use<> {
        let near = [self.pointer(ui), self.pressed_at(ui)];
        move |rect| count <= MOST_BUTTONS || near.iter().flatten().any(|&at| rect.grown(rect.width).contains(at))
    }

    /// Makes part of the drawing a button, with a name for screen readers.
    pub fn spot(&self, ui: &Ui, key: impl Hash + std::fmt::Debug, rect: Rect, label: &str, sense: Sense) -> Response {
        let on_screen = egui::Rect::from_two_pos(self.at(rect.at(0.0, 0.0)), self.at(rect.at(1.0, 1.0)));
        let response = ui.interact(
            on_screen.intersect(self.painter.clip_rect()),
            self.id.with((std::any::type_name_of_val(&key), key)),
            sense,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        response
    }

    pub fn paint(&self, drawing: &Drawing) {
        for shape in &drawing.shapes {
            match shape {
                Shape::Text(text) => self.text(text),
                Shape::Image(image) => self.image(image),
                other => self.convert(other, &mut |shape| _ = self.painter.add(shape)),
            }
        }
    }

    /// For a layer that seldom changes: `draw` runs again only when `content` or the theme does, and its triangles are
    /// made again only when the view does too.
    pub fn paint_kept(&self, ui: &Ui, layer: &str, content: impl Hash, draw: impl FnOnce() -> Drawing) {
        let id = self.id.with(layer);
        let content = (content, palette(ui));
        let pieces =
            kept(ui.ctx(), id, (&content, self.view()), || self.tessellate(&kept(ui.ctx(), id, &content, draw)));
        for piece in pieces.iter() {
            match piece {
                KeptMesh::Mesh(mesh) => drop(self.painter.add(egui::Shape::Mesh(mesh.clone()))),
                KeptMesh::Text(text) => self.text(text),
                KeptMesh::Image(image) => self.image(image),
            }
        }
    }

    /// As [`Canvas::paint_kept`], for the lowest layer of a map. egui copies every triangle in every frame, so once the
    /// view of a whole, detailed map has come to rest, it is painted as one picture with its words on top.
    pub fn paint_backdrop(&self, ui: &Ui, content: impl Hash, draw: impl FnOnce() -> Drawing) {
        let id = self.id.with("backdrop");
        let content = (content, palette(ui));
        let drawing = kept(ui.ctx(), id, &content, draw);
        let view = self.view();
        let is_at_rest = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), view)) == view;
        let whole = egui::Rect::from_min_size(self.origin, vec2(drawing.width, drawing.height) * self.scale);
        let has_scan = || drawing.shapes.iter().any(|shape| matches!(shape, Shape::Image(_)));
        let is_worth_it =
            drawing.shapes.len() > DETAILED && !has_scan() && self.painter.clip_rect().contains_rect(whole);
        let backdrop =
            (is_at_rest && is_worth_it).then(|| kept(ui.ctx(), id, (&content, view), || self.backdrop(&drawing)));
        match backdrop.as_deref() {
            Some(Some((texture, words))) => {
                let rect = egui::Rect::from_min_size(self.origin, texture.resolution_vec2() / ui.pixels_per_point());
                self.painter.image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
                self.paint(words);
            }
            _ => self.paint_kept(ui, "ground", content, || Drawing::clone(&drawing)),
        }
    }

    /// Its shapes as a picture, and its words. `None` if that picture could not be exact.
    fn backdrop(&self, drawing: &Drawing) -> Option<(egui::TextureHandle, Drawing)> {
        let (words, shapes) = drawing.shapes.iter().cloned().partition(|shape| matches!(shape, Shape::Text(_)));
        let [words, shapes] = [words, shapes].map(|shapes| Drawing { shapes, ..*drawing });
        let context = self.painter.ctx();
        let scale = self.scale * self.painter.pixels_per_point();
        let (size, pixels) = crate::present::export::pixels(&shapes, scale).ok()?;
        let is_exact = (size[0] as f32 - drawing.width * scale).abs() < 1.0
            && size[0].max(size[1]) <= context.input(|input| input.max_texture_side);
        let image = is_exact.then(|| egui::ColorImage::from_rgba_unmultiplied(size, &pixels))?;
        Some((context.load_texture("backdrop", image, Default::default()), words))
    }

    /// The part of the drawing that is on the screen, with a margin for thick lines.
    fn seen(&self) -> Rect {
        let window = self.painter.clip_rect();
        Rect::holding([window.min, window.max].map(|corner| self.under(corner))).grown(40.0)
    }

    fn view(&self) -> [u32; 6] {
        let Rect { width, height, .. } = self.seen();
        [self.origin.x, self.origin.y, self.scale, self.painter.pixels_per_point(), width, height].map(f32::to_bits)
    }

    fn tessellate(&self, drawing: &Drawing) -> Vec<KeptMesh> {
        let mut tessellator = Tessellator::new(self.painter.pixels_per_point(), Default::default(), [1, 1], Vec::new());
        let mut pieces = Vec::new();
        let mut mesh = Mesh::default();
        let seen = self.seen();
        for shape in drawing.shapes.iter().filter(|shape| shape.bounds().grown(1.0).overlaps(seen)) {
            match shape {
                Shape::Text(text) => {
                    pieces.extend([KeptMesh::Mesh(Arc::new(std::mem::take(&mut mesh))), KeptMesh::Text(text.clone())])
                }
                Shape::Image(image) => {
                    pieces.extend([KeptMesh::Mesh(Arc::new(std::mem::take(&mut mesh))), KeptMesh::Image(image.clone())])
                }
                other => self.convert(other, &mut |shape| tessellator.tessellate_shape(shape, &mut mesh)),
            }
        }
        pieces.push(KeptMesh::Mesh(Arc::new(mesh)));
        pieces
    }

    fn convert(&self, shape: &Shape, add: &mut impl FnMut(egui::Shape)) {
        let stroke =
            |stroke: crate::present::draw::Stroke| egui::Stroke::new(stroke.width * self.scale, rgb(stroke.colour));
        let all = |points: &[Point]| {
            let mut points: Vec<Pos2> = points.iter().map(|&spot| self.at(spot)).collect();
            points.dedup();
            points
        };
        match shape {
            Shape::Line(points, own) => add(egui::Shape::line(all(points), stroke(*own))),
            Shape::Circle(centre, radius, Paint { fill, stroke: own }) => {
                // egui strokes outside a circle, and the other back ends along it.
                let centre = self.at(*centre);
                let radius = radius * self.scale;
                if let Some(fill) = fill {
                    add(egui::Shape::circle_filled(centre, radius, rgb(*fill)));
                }
                if let Some(own) = own.map(stroke) {
                    add(egui::Shape::circle_stroke(centre, radius - own.width / 2.0, own));
                }
            }
            Shape::Polygon(points, paint) => polygon(all(points), paint.fill.map(rgb), paint.stroke.map(stroke), add),
            Shape::Text(_) | Shape::Image(_) => {}
        }
    }

    /// One picture's texture is kept, since a screen shows one map.
    fn image(&self, Image { picture, rect, seen }: &Image) {
        let context = self.painter.ctx();
        let sharpest = context.input(|input| input.max_texture_side).min(SHARPEST);
        // Without the smaller copies, a scan's fine lines break up when it is all in view.
        let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let texture = kept(context, Id::unique("map picture"), picture, || {
            let (size, pixels) = decoded(picture, sharpest as u32).ok()?;
            Some(context.load_texture("map", egui::ColorImage::from_rgb(size, &pixels), options))
        });
        let [whole, seen] =
            [rect, seen].map(|rect| egui::Rect::from_two_pos(self.at(rect.at(0.0, 0.0)), self.at(rect.at(1.0, 1.0))));
        if let Some(texture) = &*texture {
            self.painter.with_clip_rect(seen).image(texture.id(), whole, WHOLE_TEXTURE, Color32::WHITE);
        }
    }

    fn text(&self, text: &Text) {
        // Sizes go in steps, so that zooming does not fill the atlas.
        let style = text.style;
        let size = (text.style.size * self.scale * 4.0).floor().max(4.0) / 4.0;
        let format = TextFormat {
            font_id: font(style.face, size),
            color: rgb(style.colour),
            extra_letter_spacing: style.tracking * size,
            ..Default::default()
        };
        let galley = self.painter.layout_job(LayoutJob::single_section(text.text.clone(), format));
        let baseline = galley.rows.first().and_then(|row| Some(row.pos.y + row.glyphs.first()?.pos.y)).unwrap_or(size);
        let corner = egui::emath::Rot2::from_angle(text.angle) * vec2(galley.size().x * style.anchor.share(), baseline);
        self.painter.add(TextShape::new(self.at(text.at) - corner, galley, rgb(style.colour)).with_angle(text.angle));
    }
}

pub fn fingerprint(inputs: impl Hash) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    inputs.hash(&mut hasher);
    hasher.finish()
}

fn kept<T: Send + Sync + 'static>(
    context: &egui::Context,
    id: Id,
    inputs: impl Hash,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    let key = fingerprint(inputs);
    let old = context.data(|data| data.get_temp::<(u64, Arc<T>)>(id)).filter(|(old, _)| *old == key);
    let (_, value) = old.unwrap_or_else(|| (key, Arc::new(make())));
    context.data_mut(|data| data.insert_temp(id, (key, value.clone())));
    value
}

/// egui fills only convex shapes, and throws spikes from sharp corners, so the rest are triangulated.
fn polygon(points: Vec<Pos2>, fill: Option<Color32>, stroke: Option<egui::Stroke>, add: &mut impl FnMut(egui::Shape)) {
    if let (&[left, tip, right], Some(fill), None) = (&points[..], fill, stroke)
        && left.distance(right) < 2.5
    {
        return add(egui::Shape::line(
            vec![left.lerp(right, 0.5), tip],
            egui::Stroke::new(left.distance(right) * 0.55, fill),
        ));
    }
    if is_convex_and_blunt(&points) {
        return add(egui::Shape::convex_polygon(
            points,
            fill.unwrap_or(Color32::TRANSPARENT),
            stroke.unwrap_or_default(),
        ));
    }
    if let Some(fill) = fill {
        let mut mesh = Mesh::default();
        points.iter().for_each(|&corner| mesh.colored_vertex(corner, fill));
        earcut::Earcut::new().earcut(points.iter().map(|corner| [corner.x, corner.y]), &[], &mut mesh.indices);
        add(egui::Shape::mesh(mesh));
    }
    let smooth_edge = fill.map(|fill| egui::Stroke::new(0.6, fill));
    let round_again = points.iter().chain(points.first()).copied().collect();
    add(egui::Shape::line(round_again, stroke.or(smooth_edge).unwrap_or_default()));
}

fn is_convex_and_blunt(points: &[Pos2]) -> bool {
    let [.., before, last] = *points else { return true };
    let (mut from, mut side) = (last, (last - before).normalized());
    let (mut turns_left, mut turns_right) = (false, false);
    for &to in points {
        let next = (to - from).normalized();
        let turn = side.rot90().dot(next);
        turns_left |= turn > 1e-3;
        turns_right |= turn < -1e-3;
        if turns_left && turns_right || side.dot(next) <= -0.3 {
            return false;
        }
        (from, side) = (to, next);
    }
    true
}

/// A small picture in the flow of a layout.
pub fn picture(ui: &mut Ui, width: f32, height: f32, draw: impl FnOnce(&mut Drawing, Rect)) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    paint_in(ui, rect, draw);
    response
}

pub fn paint_in(ui: &Ui, rect: egui::Rect, draw: impl FnOnce(&mut Drawing, Rect)) {
    if ui.is_rect_visible(rect) {
        let mut drawing = Drawing::new(rect.width(), rect.height());
        let bounds = drawing.bounds();
        draw(&mut drawing, bounds);
        Canvas::fitted(ui, "picture", rect, &drawing).paint(&drawing);
    }
}
