//! The parts that every screen is built from.

mod buttons;
mod fields;
mod layout;
mod sides;
mod text;

pub use buttons::*;
pub use fields::*;
pub use layout::*;
pub use sides::*;
pub use text::*;
