//! Long work, watched from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// Lets another thread see how far some work has got, and stop it.
#[derive(Debug, Default)]
pub struct Watch {
    done: Apart<AtomicU64>,
    is_cancelled: Apart<AtomicBool>,
}

/// On a cache line of its own, so that one thread's counting does not slow another's looking.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Apart<T>(T);

impl Watch {
    pub fn done(&self) -> u64 {
        self.done.0.load(Ordering::Relaxed)
    }

    pub fn count(&self) {
        self.done.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn cancel(&self) {
        self.is_cancelled.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.0.load(Ordering::Relaxed)
    }
}
