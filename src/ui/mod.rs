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
mod errands;
mod focus;
mod help;
mod home;
mod intent;
mod job;
mod keys;
mod lab;
mod notice;
mod odds;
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

use std::path::PathBuf;

pub use app::App;
pub use home::Home;

use crate::board::point;
use crate::draw::{Drawing, Palette, symbols};
use crate::fault::{Fault, Result};
use crate::play::Session;

pub fn open_window(file: Option<PathBuf>) -> Result<()> {
    let design = file.clone().filter(|file| errands::is_design(file));
    let session = file.as_deref().filter(|_| design.is_none()).map(Session::open).transpose();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Adjutant")
        .with_app_id("adjutant")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([1040.0, 620.0])
        .with_icon(icon()?);
    // Someone at a terminal wants the refusal there; someone who double-clicked a file needs it in the window.
    let is_seen = std::io::IsTerminal::is_terminal(&std::io::stderr())
        || file.as_ref().is_some_and(|file| !file.is_absolute() || !file.exists());
    let refusal = session.as_ref().err().cloned();
    if let Some(fault) = refusal.clone().filter(|_| is_seen) {
        return Err(fault);
    }
    safety::note_panics();
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| -> std::result::Result<Box<dyn eframe::App>, _> {
        let mut app = App::new(&creation.egui_ctx, Home::of_user(), session);
        let opened = design.map_or(Ok(()), |design| app.open_design(&creation.egui_ctx, &design));
        app.report(opened);
        Ok(Box::new(app))
    };
    let shown = eframe::run_native("Adjutant", options, Box::new(create)).map_err(|error| {
        let cause = if matches!(error, eframe::Error::WinitEventLoop(_)) {
            "there is no display".to_owned()
        } else {
            format!("it needs OpenGL ({error})")
        };
        Fault::new(format!("The window could not be opened: {cause}. `adjutant --help` lists what works without it."))
    });
    refusal.map_or(shown.inspect_err(tell_without_a_console), Err)
}

/// On Windows and the Mac, a program that was double-clicked has no console for its last words.
fn tell_without_a_console(fault: &Fault) {
    if cfg!(any(windows, target_os = "macos")) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Adjutant");
        dialog.set_description(fault.to_string()).show();
    }
}

fn icon() -> Result<egui::IconData> {
    const SIDE: u32 = 128;
    let half = SIDE as f32 / 2.0;
    let mut drawing = Drawing::new(2.0 * half, 2.0 * half);
    symbols::emblem(&mut drawing, point(half, half), half, Palette::LIGHT.ink, Palette::LIGHT.gold);
    Ok(egui::IconData { rgba: crate::export::pixels(&drawing, 1.0)?.1, width: SIDE, height: SIDE })
}
