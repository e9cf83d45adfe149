//! Opening the window, and saying why when it cannot be.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::placement::LEAST_WINDOW;
use super::{App, Home, file_handling, safety};
use crate::app::session::Session;
use crate::engine::board::point;
use crate::engine::fault::{Fault, Result};
use crate::present::draw::{Drawing, Palette, symbols};

pub fn open_window(file: Option<PathBuf>) -> Result<()> {
    let design = file.clone().filter(|file| file_handling::is_design(file));
    let session = file.as_deref().filter(|_| design.is_none()).map(Session::open).transpose();
    // Someone at a terminal wants the refusal there; someone who double-clicked a file needs it in the window.
    let is_seen =
        std::io::stderr().is_terminal() || file.as_ref().is_some_and(|file| !file.is_absolute() || !file.exists());
    let refusal = session.as_ref().err().cloned();
    if let Some(fault) = refusal.clone().filter(|_| is_seen) {
        return Err(fault);
    }
    safety::note_panics();
    let mut home = Home::of_user();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Adjutant")
        .with_app_id("adjutant")
        .with_inner_size(egui::Vec2::from(home.preferences().window.unwrap_or_default().size).max(LEAST_WINDOW))
        .with_min_inner_size(LEAST_WINDOW)
        .with_icon(icon()?);
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    let create = |creation: &eframe::CreationContext| -> std::result::Result<Box<dyn eframe::App>, _> {
        home.desktop = Some(rfd::FileDialog::new().set_parent(creation));
        let mut app = App::new(&creation.egui_ctx, home, session);
        let opened = design.map_or(Ok(()), |design| app.open_design(&design));
        app.report(opened);
        Ok(Box::new(app))
    };
    let shown = match eframe::run_native("Adjutant", options, Box::new(create)) {
        Ok(()) => Ok(()),
        Err(eframe::Error::WinitEventLoop(_)) => Err(Fault::new(
            "The window could not be opened: there is no display. `adjutant --help` lists what works without it.",
        )),
        Err(error) => {
            let fault = why_no_window(&error);
            tell_without_a_console(&fault);
            Err(fault)
        }
    };
    refusal.map_or(shown, Err)
}

fn why_no_window(error: &eframe::Error) -> Fault {
    if let eframe::Error::Winit(refusal) = error {
        return Fault::new(format!("The window could not be opened: the desktop refused it ({refusal})."));
    }
    let advice = match std::env::consts::OS {
        "windows" => {
            "Update your graphics driver through Windows Update, or install Microsoft’s free “OpenCL, OpenGL, and Vulkan \
             Compatibility Pack” from the Microsoft Store. Over Remote Desktop, start Adjutant before you connect."
        }
        "macos" => "Run Adjutant on the Mac itself.",
        _ => "Install Mesa’s drivers. On Debian or Ubuntu they are libgl1, libglx-mesa0 and libgl1-mesa-dri.",
    };
    Fault::new(format!(
        "The window could not be opened: this computer’s graphics do not offer OpenGL 2, which Adjutant draws with.\n\n\
         {advice} In a virtual machine, switch on 3D acceleration.\n\n\
         Your campaigns are safe."
    ))
}

/// A program that was double-clicked has no console for its last words, or on Windows one that shuts at once.
fn tell_without_a_console(fault: &Fault) {
    if cfg!(windows) || !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Adjutant");
        dialog.set_description(fault.to_string()).show();
    }
}

fn icon() -> Result<egui::IconData> {
    const SIDE: u32 = 128;
    let half = SIDE as f32 / 2.0;
    let mut drawing = Drawing::new(2.0 * half, 2.0 * half);
    symbols::emblem(&mut drawing, point(half, half), half, Palette::LIGHT.ink, Palette::LIGHT.gold);
    Ok(egui::IconData { rgba: crate::present::export::pixels(&drawing, 1.0)?.1, width: SIDE, height: SIDE })
}
