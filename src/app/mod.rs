//! What the window and the command line both do: play, edit, publish and try things out.

pub mod clock;
pub mod countries;
pub mod editor;
pub mod fuzzing;
pub mod lab;
pub mod preview;
pub mod printing;
pub mod prospectus;
pub mod publish;
pub mod session;
