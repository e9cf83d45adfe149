//! How a long job says how far it has got.

/// Told how much has been done, and of how much.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);
