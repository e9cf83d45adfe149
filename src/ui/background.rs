//! Work on another thread that leaves the window free. Dropping it cancels it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use super::widgets::muted;
use crate::opponent::Watch;
use crate::text::grouped;

pub struct Background<T> {
    pub watch: Arc<Watch>,
    news: Receiver<T>,
}

/// Hands the window something, and wakes it.
pub type Post<T> = Box<dyn Fn(T) + Send>;

impl<T: Send + 'static> Background<T> {
    pub fn start(context: &Context, work: impl FnOnce(Arc<Watch>, Post<T>) -> T + Send + 'static) -> Self {
        let (watch, (sender, news), context) = (Arc::<Watch>::default(), channel(), context.clone());
        let post = move |news| _ = sender.send(news).map(|()| context.request_repaint());
        let shared = watch.clone();
        std::thread::spawn(move || post(work(shared, Box::new(post.clone()))));
        Self { watch, news }
    }

    /// The last thing posted or returned since this was last asked.
    pub fn latest(&self) -> Option<T> {
        self.news.try_iter().last()
    }

    /// How many of `all` these `things` are done, in words and as a bar.
    pub fn show_progress(&self, ui: &mut Ui, all: u64, things: &str) {
        let done = self.watch.done();
        muted(ui, format!("{} of {} {things}", grouped(done), grouped(all)));
        ui.add(ProgressBar::new(done as f32 / all as f32).desired_height(10.0)).accessible_name("Progress");
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}
