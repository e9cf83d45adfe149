//! What the window and the command line both do: play, edit, publish and try things out.

pub mod editor;
pub mod fuzzing;
pub mod play;
