//! Maps, counters and pages as lists of shapes. Thin back ends put a list on screen, on paper, or in a picture.

pub mod battle_map;
pub mod cards;
mod clip;
pub mod comparison;
mod counter;
pub mod countryside;
mod curves;
pub mod field;
mod font;
mod lettering;
mod misprints;
mod ornament;
mod palette;
mod photograph;
pub mod plan;
mod ridge;
mod room;
mod scenery;
mod shape;
pub mod symbols;
pub mod true_board;
pub mod turn_chart;
pub mod war;
mod ways;

pub use counter::{Counter, Pips};
pub use font::{Anchor, Style, Typeface, borrow_fonts_from};
pub use misprints::Misprints;
pub use palette::Palette;
pub use photograph::{SCAN, SNAPSHOT, decoded, jpeg, of_design, of_shared_design, tidied_if_whole};
pub use shape::{Drawing, Image, Paint, Shape, Stroke, Text};
