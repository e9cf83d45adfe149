//! Whether everything on a screen can be seen and reached, at each size that players have.

use egui::accesskit::Role;
use egui::{Rangef, Rect, Shape, Vec2, WidgetRect, vec2};

use super::screen::{Part, Screen};
use crate::driver::Window;
use crate::support::amount;

/// Pixels, and how many of them make a point. A zoom step is a tenth. The tour walks at the last. The first lies
/// between the next two, and is left to a soak.
const SIZES: [(&str, Vec2, f32); 4] = [
    ("1280 × 720, three steps up", vec2(1280.0, 720.0), 1.3),
    ("1366 × 768 at 125%, three steps up, less a taskbar and a title", vec2(1366.0, 678.0), 1.25 * 1.3),
    ("1366 × 768 at 125%", vec2(1366.0, 768.0), 1.25),
    ("1280 × 720", vec2(1280.0, 720.0), 1.0),
];
/// Rounding, in points.
const SLACK: f32 = 1.5;
/// A list that scrolls must show at least a row, and a map must be more than a stamp.
const LEAST_VIEW: f32 = 28.0;
const LEAST_MAP: f32 = 90.0;

/// Each fault, with the size at which it shows.
pub fn faults_at_every_size(window: &mut Window) -> Vec<(String, &'static str)> {
    let mut found = Vec::new();
    for &(name, pixels, scale) in &SIZES[amount(1, 0)..] {
        // Layout is in points. Only a soak has time to draw every letter again at each scale too.
        window.harness.set_size(pixels / scale).set_pixels_per_point(amount(1.0, scale));
        window.harness.step();
        window.harness.run_ok();
        found.extend(faults(window, &Screen::of(window)).into_iter().map(|fault| (fault, name)));
    }
    found
}

pub fn faults(window: &Window, screen: &Screen) -> Vec<String> {
    let whole = window.harness.ctx.content_rect();
    let mut found = Vec::new();
    let parts: Vec<&Part> = screen.parts.iter().filter(|part| !part.is_on_a_map).collect();
    for (index, part) in parts.iter().enumerate() {
        let name = |part: &Part| format!("{:?} “{}”", part.role, part.kind.chars().take(40).collect::<String>());
        if (0..2).any(|axis| !is_reachable(screen, &part.widget, axis, whole)) {
            found.push(format!("{} is clipped", name(part)));
        }
        if part.role == Role::Image && part.widget.sense.senses_drag() && part.widget.rect.size().min_elem() < LEAST_MAP
        {
            found.push(format!("{} has no room", name(part)));
        }
        if part.can_be_pressed() && part.is_nameless && is_cut_short(window, part) {
            found.push(format!("{} has its words cut short", name(part)));
        }
        for other in parts[index + 1..].iter().filter(|other| overlap(part, other)) {
            found.push(format!("{} is covered by {}", name(part), name(other)));
        }
    }
    found
}

fn span(rect: Rect, axis: usize) -> Rangef {
    if axis == 0 { rect.x_range() } else { rect.y_range() }
}

fn holds(outer: Rangef, inner: Rangef) -> bool {
    outer.min - SLACK <= inner.min && inner.max <= outer.max + SLACK
}

/// Along one axis it is all in view, or else within something that scrolls that way.
fn is_reachable(screen: &Screen, widget: &WidgetRect, axis: usize, whole: Rect) -> bool {
    let own = span(widget.rect, axis);
    if holds(span(widget.interact_rect, axis), own) && holds(span(whole, axis), own) {
        return true;
    }
    let bars = screen.parts.iter().filter(|part| part.role == Role::ScrollBar).map(|part| &part.widget);
    let mut bars = bars.filter(|bar| bar.rect.size()[axis] >= LEAST_VIEW.max(bar.rect.size()[1 - axis]));
    bars.any(|bar| {
        let scrolls = |content: &WidgetRect| {
            let extent = span(content.rect, axis);
            content.parent_id == bar.parent_id && holds(extent, span(bar.rect, axis)) && holds(extent, own)
        };
        screen.containers(widget).any(scrolls) && is_reachable(screen, bar, axis, whole)
    })
}

fn overlap(one: &Part, two: &Part) -> bool {
    // Text that wraps has a box which takes in whatever shares its first or last line.
    let is_wrapped = |part: &Part| matches!(part.role, Role::Label | Role::Link) && part.widget.rect.height() > 34.0;
    let share_lines = one.widget.parent_id == two.widget.parent_id && (is_wrapped(one) || is_wrapped(two));
    let common = one.widget.interact_rect.intersect(two.widget.interact_rect).size();
    // Lines of type are set closer than their boxes.
    let least = if [one, two].iter().any(|part| part.role == Role::Label) { 6.0 } else { SLACK };
    one.widget.layer_id == two.widget.layer_id && common.x > SLACK && common.y > least && !share_lines
}

fn is_cut_short(window: &Window, part: &Part) -> bool {
    let is_cut = |shape: &Shape| match shape {
        Shape::Text(text) if part.widget.interact_rect.contains(text.visual_bounding_rect().center()) => {
            let start = text.galley.text().trim_end_matches('…');
            let is_shortened = text.galley.elided || start != text.galley.text() && !part.label.contains('…');
            is_shortened && !start.is_empty() && part.label.starts_with(start) && !part.label.contains('“')
        }
        _ => false,
    };
    window.harness.output().shapes.iter().any(|clipped| is_cut(&clipped.shape))
}

#[test]
fn the_check_sees_what_is_wrong() {
    let folder = crate::support::Folder::new();
    let mut window = Window::open(&folder);
    let mut screen = Screen::of(&window);
    assert_eq!(faults(&window, &screen), [""; 0]);
    let mut twin = screen.pressable("Begin the campaign").unwrap().clone();
    twin.widget.interact_rect.max.y -= 10.0;
    screen.parts.push(twin);
    let found = faults(&window, &screen).join("\n");
    assert!(found.contains("is covered by") && found.contains("is clipped"), "{found}");

    // Too small a window scrolls as a whole, so even there nothing is out of reach.
    window.harness.set_size(vec2(640.0, 400.0));
    window.harness.run_steps(4);
    assert_eq!(faults(&window, &Screen::of(&window)), [""; 0]);
}
