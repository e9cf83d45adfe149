//! Why a file that is written a piece at a time was not finished.

use crate::engine::fault::Fault;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Whoever knows the file's name explains it.
    #[error(transparent)]
    Disk(#[from] std::io::Error),
    #[error(transparent)]
    Contents(#[from] Fault),
}

impl From<serde_json::Error> for WriteError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() { Self::Disk(error.into()) } else { Self::Contents(Fault::new(error.to_string())) }
    }
}

impl From<lopdf::Error> for WriteError {
    fn from(error: lopdf::Error) -> Self {
        Self::Contents(Fault::new(format!("The PDF could not be made: {error}.")))
    }
}
