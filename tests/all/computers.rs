//! What players' computers do: guard a folder, hold a file, keep it offline, or save it with other line ends.

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::Folder;

#[test]
fn a_checkout_with_other_line_ends_plays_to_the_same_digest() {
    let digest = |line_end: &str| {
        let folder = Folder::new();
        let built_in = |kind, id| {
            let text = Source::find(kind, id, None).unwrap().text.replace('\n', line_end);
            Source::embedded(id, text)
        };
        let template = Template::read(built_in(FileKind::Campaigns, "hare-and-hounds")).unwrap();
        let rules = Rules::read(built_in(FileKind::Rules, "portable-3x3")).unwrap();
        let mut session = Session::create(&folder.path("war"), template, Some(rules), &[], Seed(1)).unwrap();
        session.play_turns(3).unwrap();
        session.digest()
    };
    assert_eq!(digest("\r\n"), digest("\n"));
}

/// A home whose folder cannot be made, on any system and whoever runs the test.
fn barred_home(folder: &Folder) -> Home {
    folder.write("Documents", "");
    Home::new(&folder.path("Documents").join("Adjutant"), &folder.path("Settings"))
}

#[test]
fn when_documents_cannot_be_written_to_another_folder_is_chosen_and_remembered() {
    let ways: [&[&str]; 4] = [
        &["Begin the campaign"],
        &["The designer", "Make it"],
        &["Terrain maps", "Keep"],
        &["Sheets and boards", "Open to print"],
    ];
    for way in ways {
        let folder = Folder::new();
        let mut window = Window::at_home(barred_home(&folder));
        window.reach(way).click(&["Choose another folder…"]).write("File name", "Wargames").click(&["Use this folder"]);
        assert!(window.shows("From now on your files are kept in"), "{way:?}");
        window.reach(&way[way.len() - 1..]);
        assert!(!crate::support::files_under(&folder.path("Wargames")).is_empty(), "{way:?}");
        assert_eq!(barred_home(&folder).folder, folder.path("Wargames"));
    }
}

#[test]
fn the_library_follows_the_player_to_another_folder_and_replaces_nothing() {
    let folder = Folder::new();
    for (path, name) in [("Armies/Guard.toml", "Guard"), ("Armies/Line.toml", "Line"), ("new/Armies/Line.toml", "Own")]
    {
        std::fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
        folder.write(path, format!("name = '{name}'\nunits = [{{ type = 'infantry' }}]"));
    }
    folder.write("file", "");
    folder.refused("folder file/inside", &["file"]);
    let chosen = folder.json("folder new")["folder"].clone();
    assert!(chosen.as_str().unwrap().ends_with("new") && folder.json("folder")["folder"] == chosen);
    let library = folder.json("list library");
    let names: Vec<_> = library.as_array().unwrap().iter().map(|army| army["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Guard", "Line"]);
    assert!(
        folder.text("new/Armies/Line.toml").contains("Own") && folder.text("new/Armies/Guard.toml").contains("Guard")
    );
    assert!(folder.path("Armies/Guard.toml").exists());
}

#[test]
fn where_files_cannot_be_dropped_it_is_not_offered() {
    for takes_drops in [true, false] {
        let folder = Folder::new();
        let mut home = Home::inside(&folder.path(""));
        home.takes_drops = takes_drops;
        let mut window = Window::at_home(home);
        assert_eq!(window.click(&["Army lists"]).shows("drop a list"), takes_drops);
        window.click(&["Start screen", "Begin the campaign", "Diary"]);
        assert_eq!(window.shows("Drop photographs"), takes_drops);
    }
}

#[test]
fn the_window_keeps_its_size_once_it_has_settled() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    let viewport = window.harness.input_mut().viewports.get_mut(&egui::ViewportId::ROOT).unwrap();
    viewport.monitor_size = Some(egui::vec2(2560.0, 1440.0));
    window.harness.run_steps(2);
    window.harness.set_size(egui::vec2(1500.0, 900.0));
    window.harness.run_steps(8);
    let kept = Home::inside(&folder.path("")).preferences().window.unwrap();
    assert_eq!((kept.size, kept.is_maximised), ([1500.0, 900.0], false));
}

/// The commands that read a campaign or would write over it must each give this reason, and leave it alone.
#[cfg(any(target_os = "linux", windows))]
fn assert_nothing_touches(folder: &Folder, reason: &str) {
    for line in [
        "status war.adjutant",
        "check war.adjutant",
        "print qrs portable-3x3 -o war.adjutant",
        "export other.adjutant --format json -o war.adjutant",
    ] {
        folder.refused(line, &["war.adjutant", reason]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_campaign_that_cannot_be_read_just_now_gets_the_reason_and_is_never_replaced() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds other.adjutant --seed 1");
    // It opens, and then fails to be read, as a cloud file does when it is offline.
    std::os::unix::fs::symlink("/proc/self/mem", folder.path("war.adjutant")).unwrap();
    assert_nothing_touches(&folder, "Input/output error");
    assert!(folder.path("war.adjutant").is_symlink());
}

#[cfg(windows)]
fn hold(path: &std::path::Path, sharing: u32) -> std::fs::File {
    use std::os::windows::fs::OpenOptionsExt;
    std::fs::File::options().read(true).share_mode(sharing).open(path).unwrap()
}

#[cfg(windows)]
#[test]
fn a_campaign_that_another_program_has_locked_gets_the_reason_and_is_never_replaced() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds other.adjutant --seed 1");
    folder.write("war.adjutant", folder.read("other.adjutant"));
    let held = hold(&folder.path("war.adjutant"), 0);
    assert_nothing_touches(&folder, "another program is using");
    drop(held);
    assert_eq!(folder.read("war.adjutant"), folder.read("other.adjutant"));
}

#[cfg(windows)]
#[test]
fn a_pdf_that_a_viewer_holds_is_named_or_printed_beside() {
    const SHARE_READ: u32 = 1;
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Sheets and boards", "Open to print"]);
    let first = crate::support::files_under(&folder.path("Printed")).remove(0);
    let _viewer = hold(&first, SHARE_READ);
    window.click(&["Open to print"]);
    assert_eq!(crate::support::files_under(&folder.path("Printed")).len(), 2);
    folder.refused(&format!("print qrs portable-3x3 -o '{}'", first.display()), &["Close it in the other program"]);
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_disk_that_cannot_be_told_to_sync_everything_is_saved() {
    use std::process::Command;
    let folder = Folder::new();
    let refusal = "(int file) { errno = ENOTSUP; return -1; }";
    folder.write("share.c", format!("#include <errno.h>\nint fsync{refusal}\nint fdatasync{refusal}\n"));
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder.path("")).args(["-shared", "-fPIC", "share.c", "-o", "share.so"]);
    assert!(compiler.status().unwrap().success());
    for line in [
        "new hare-and-hounds war.adjutant --seed 1",
        "play war.adjutant --turns 2",
        "copy war.adjutant copy.adjutant",
        "print roster copy.adjutant -o roster.pdf",
    ] {
        let mut program = Command::new(env!("CARGO_BIN_EXE_adjutant"));
        program.current_dir(folder.path("")).env("ADJUTANT_HOME", folder.path(""));
        let output = program.env("LD_PRELOAD", folder.path("share.so")).args(line.split(' ')).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
    assert_eq!(Session::open(&folder.path("copy.adjutant")).unwrap().undoable(), 2);
}
