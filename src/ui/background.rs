//! Work on another thread that leaves the window free. Dropping it cancels it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use egui::Context;

use crate::opponent::Watch;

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
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}
