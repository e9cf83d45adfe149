//! One test program, since each would link the whole stack again.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod armies;
mod assist;
mod campaign;
mod cases;
mod commands;
mod faulty_files;
mod grid;
mod layers;
mod pages;
mod properties;
mod record;
mod sectors;
mod support;
mod terrain;
mod window;
