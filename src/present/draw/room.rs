//! The parts of a sheet that are in use.

use rustc_hash::FxHashMap;

use crate::engine::board::shapes::dotted;
use crate::engine::board::{Point, Rect};

const BUCKET: f32 = 64.0;
/// In buckets. Anything broader is off any sheet, and is looked at only so far.
const BROADEST: i32 = 400;

/// Boxes sorted by where they lie, so that a map of thousands is as quick to ask as a map of ten.
#[derive(Default)]
pub struct Room(FxHashMap<(i32, i32), Vec<Rect>>);

fn buckets(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span =
        |low: f32, high: f32| ((low / BUCKET).floor() as i32..=(high / BUCKET).floor() as i32).take(BROADEST as usize);
    span(rect.left, rect.right()).flat_map(move |across| span(rect.top, rect.bottom()).map(move |down| (across, down)))
}

impl Room {
    pub fn take(&mut self, rect: Rect) {
        buckets(rect).for_each(|bucket| self.0.entry(bucket).or_default().push(rect));
    }

    pub fn take_line(&mut self, line: &[Point], width: f32) {
        self.extend(dotted(line, width.max(8.0)).into_iter().map(|at| Rect::around(at, width, width)));
    }

    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = &Rect> {
        buckets(rect).filter_map(|bucket| self.0.get(&bucket)).flatten().filter(move |other| other.overlaps(rect))
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.overlapping(rect).next().is_none()
    }
}

impl Extend<Rect> for Room {
    fn extend<I: IntoIterator<Item = Rect>>(&mut self, rects: I) {
        rects.into_iter().for_each(|rect| self.take(rect));
    }
}

impl FromIterator<Rect> for Room {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut room = Self::default();
        room.extend(rects);
        room
    }
}
