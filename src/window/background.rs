//! Work on another thread that leaves the window free. Dropping it cancels it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use super::widgets::muted;
use crate::engine::fault::{Fault, Result};
use crate::engine::opponent::Watch;
use crate::engine::text::grouped;

const PANICKED: &str = "Adjutant ran into a fault of its own while working that out, and has changed nothing.";

pub struct Background<T> {
    pub watch: Arc<Watch>,
    news: Receiver<Result<T>>,
}

/// Hands the window something, and wakes it.
pub type Messenger<T> = Box<dyn Fn(T) + Send>;

impl<T: Send + 'static> Background<T> {
    pub fn start(context: &Context, work: impl FnOnce(Arc<Watch>, Messenger<T>) -> Result<T> + Send + 'static) -> Self {
        let watch = Arc::<Watch>::default();
        let (sender, news) = channel();
        let context = context.clone();
        let send = move |news| _ = sender.send(news).map(|()| context.request_repaint());
        let shared = watch.clone();
        let post = send.clone();
        std::thread::spawn(move || {
            let done = catch_unwind(AssertUnwindSafe(|| work(shared, Box::new(move |news| post(Ok(news))))));
            send(done.unwrap_or_else(|_| Err(Fault::new(PANICKED))));
        });
        Self { watch, news }
    }

    /// The last thing posted or returned since this was last asked.
    pub fn latest(&self) -> Option<Result<T>> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_panics_ends_with_a_message() {
        let work = Background::<()>::start(&Context::default(), |_, _| panic!("a fault of ours"));
        assert_eq!(work.news.recv().unwrap(), Err(Fault::new(PANICKED)));
    }
}
