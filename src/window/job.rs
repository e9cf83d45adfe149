//! Slow work, done off the window's thread behind a bar of progress.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Context, ProgressBar};

use super::theme::HEADING;
use super::widgets::{modal, muted, serif};
use crate::app::publish::Published;
use crate::app::session::Progress;
use crate::engine::fault::{Fault, Result};
use crate::engine::picture::Picture;
use crate::storage::store::Subject;

pub enum Done {
    Published(PathBuf, Published),
    /// Those that could be read, and what was wrong with the rest.
    Photographs(Subject, Vec<Picture>, Result<()>),
}

pub struct Job {
    title: &'static str,
    /// How much is done, and of how much.
    counts: Arc<[AtomicUsize; 2]>,
    result: Receiver<Result<Done>>,
}

impl Job {
    pub fn start(
        context: &Context,
        title: &'static str,
        work: impl FnOnce(Progress) -> Result<Done> + Send + 'static,
    ) -> Self {
        let (counts, (sender, result), context): (Arc<[AtomicUsize; 2]>, _, _) =
            (Arc::default(), channel(), context.clone());
        let shared = counts.clone();
        std::thread::spawn(move || {
            let done = work(&|done, all| {
                shared.iter().zip([done, all]).for_each(|(count, figure)| count.store(figure, Ordering::Relaxed));
                context.request_repaint();
            });
            if sender.send(done).is_ok() {
                context.request_repaint();
            }
        });
        Self { title, counts, result }
    }

    /// `None` while it is still going.
    pub fn show(&self, context: &Context) -> Option<Result<Done>> {
        match self.result.try_recv() {
            Ok(done) => return Some(done),
            Err(TryRecvError::Disconnected) => {
                return Some(Err(Fault::new("The work stopped unexpectedly. Nothing was saved.")));
            }
            Err(TryRecvError::Empty) => {}
        }
        let [done, all] = [0, 1].map(|index| self.counts[index].load(Ordering::Relaxed));
        modal(context, "job", 18).show(context, |ui| {
            ui.set_width(380.0);
            ui.label(serif(self.title, HEADING));
            ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).desired_height(12.0)).accessible_name("Progress");
            muted(ui, if all == 0 { "Reading the record".to_owned() } else { format!("{done} of {all} pictures") });
        });
        None
    }
}
