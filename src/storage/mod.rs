//! All that is read from a disk or written to one.

pub mod files;
pub mod output;
pub mod saved;
pub mod store;
