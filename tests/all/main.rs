//! One test program, since each would link the whole stack again.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod ancients;
mod armies;
mod assist;
mod boards;
mod campaign;
mod cases;
mod chaco;
mod colonial;
mod combats;
mod commands;
mod faulty_files;
mod fog;
mod grid;
mod layers;
mod lots;
mod open_table;
mod pages;
mod portable;
mod properties;
mod record;
mod scenarios;
mod sectors;
mod support;
mod terrain;
mod window;
