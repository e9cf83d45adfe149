//! Progress bars for long work. They show only at a terminal.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::app::session::Progress;
use crate::engine::fault::{Fault, Result};
use crate::engine::opponent::Watch;

/// Does the work on so many threads, or on all, behind a bar.
pub(super) fn watched<T: Send>(
    runs: u64,
    threads: Option<u16>,
    work: impl FnOnce(&Watch) -> Result<T> + Send,
) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| Fault::new(format!("The threads could not be started: {error}. Use fewer.")))?;
    let watch = Watch::default();
    let bar = ProgressBar::new(runs);
    let (finished, is_finished) = channel::<()>();
    let watch = &watch;
    let bar = &bar;
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while is_finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(watch.done());
            }
            bar.finish_and_clear();
        });
        let done = pool.install(|| work(watch));
        drop(finished);
        done
    })
}

pub(super) fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    let bar = ProgressBar::no_length();
    let done = work(&|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    done
}
