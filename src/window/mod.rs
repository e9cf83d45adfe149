//! The window. A screen returns the player's intents, and `app` applies them through `play`.

mod app;
mod armies;
mod background;
mod bar;
mod battle;
mod canvas;
mod chooser;
mod designer;
mod dice;
mod file_handling;
mod focus;
mod help;
mod home;
mod intent;
mod job;
mod keys;
mod lab;
mod launch;
mod notice;
mod odds;
mod placement;
mod print;
mod rule_options;
mod safety;
mod single;
mod start;
mod terrain;
mod theme;
mod undo;
mod war;
mod widgets;

pub use app::App;
pub use home::Home;
pub use launch::open_window;
