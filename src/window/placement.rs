//! How large the window is: as the player left it, and never more than the screen has room for.

use egui::{Context, Vec2, ViewportCommand, vec2};
use serde::{Deserialize, Serialize};

/// The smallest that the window can be dragged to.
pub const LEAST_WINDOW: Vec2 = vec2(640.0, 400.0);
/// What the frame and the title bar take from a screen, with a taskbar on either side of a window that is centred.
const DESKTOP_TRIM: Vec2 = vec2(16.0, 136.0);
/// How long a size must stand before it is kept, in seconds.
const SETTLING: f64 = 0.5;

/// In the system's own units, before any zoom of ours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct WindowSize {
    /// What it is when not maximised.
    pub size: [f32; 2],
    pub is_maximised: bool,
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { size: [1280.0, 720.0], is_maximised: false }
    }
}

impl WindowSize {
    /// One that is too large is maximised, since only the desktop knows where its taskbar is.
    fn fitted(self, screen: Vec2) -> Self {
        let wanted = Vec2::from(self.size);
        let size = wanted.min(screen - DESKTOP_TRIM).max(LEAST_WINDOW);
        Self { size: size.into(), is_maximised: self.is_maximised || size.x < wanted.x || size.y < wanted.y }
    }
}

#[derive(Default)]
pub struct Placement {
    is_fitted: bool,
    /// The size that was last seen, and since when.
    seen: Option<(WindowSize, f64)>,
}

impl Placement {
    /// Fits the window to its screen in the first frame. Returns a size to keep in place of `kept`.
    pub fn follow(&mut self, context: &Context, kept: WindowSize) -> Option<WindowSize> {
        let (viewport, now) = context.input(|input| (input.viewport().clone(), input.time));
        let screen = viewport.monitor_size?;
        let zoom = context.zoom_factor();
        if !std::mem::replace(&mut self.is_fitted, true) {
            let fitted = kept.fitted(screen * zoom);
            if fitted.size != kept.size {
                context.send_viewport_cmd(ViewportCommand::InnerSize(Vec2::from(fitted.size) / zoom));
            }
            if fitted.is_maximised {
                context.send_viewport_cmd(ViewportCommand::Maximized(true));
            }
            return Some(fitted);
        }
        if viewport.minimized == Some(true) || viewport.fullscreen == Some(true) {
            return None;
        }
        let is_maximised = viewport.maximized == Some(true);
        let size = if is_maximised { kept.size } else { (context.viewport_rect().size() * zoom).round().into() };
        let current = WindowSize { size, is_maximised };
        self.seen.take_if(|(seen, _)| *seen != current);
        let (_, since) = *self.seen.get_or_insert((current, now));
        if current == kept {
            None
        } else if now - since >= SETTLING || viewport.close_requested() {
            Some(current)
        } else {
            context.request_repaint_after_secs(SETTLING as f32);
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_small_and_scaled_screens_with_room_for_a_taskbar() {
        for (pixels, scale) in [(vec2(1920.0, 1080.0), 1.5), (vec2(1366.0, 768.0), 1.25), (vec2(1366.0, 768.0), 1.0)] {
            let screen = pixels / scale;
            let fitted = WindowSize::default().fitted(screen);
            assert!(fitted.is_maximised && fitted.size[0] < screen.x && fitted.size[1] + 48.0 + 32.0 < screen.y);
        }
        assert_eq!(WindowSize::default().fitted(vec2(1920.0, 1080.0)), WindowSize::default());
    }
}
