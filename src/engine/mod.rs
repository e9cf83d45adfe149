//! The games themselves. Nothing here touches a file, a clock, the window or SQL.

pub mod army;
pub mod battle;
pub mod board;
pub mod campaign;
pub mod combat;
pub mod country;
pub mod dates;
pub mod dice;
pub mod fault;
pub mod game;
pub mod opponent;
pub mod picture;
pub mod play;
pub mod rules;
pub mod terrain;
pub mod text;
pub mod view;
