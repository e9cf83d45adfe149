//! A game as words and shapes, and those as the bytes of a page or a picture.

pub mod draw;
pub mod export;
pub mod pages;
pub mod prompts;
pub mod prose;
