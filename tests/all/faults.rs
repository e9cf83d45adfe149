//! Whatever goes wrong with the program, the disk or the file, no war is lost.

use std::process::{Command, Stdio};
use std::time::Instant;

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::{Folder, amount};

/// It cannot be won before its last turn, however the computer plays.
fn war(turns: u32) -> Folder {
    let folder = Folder::new();
    let design = crate::support::edited(FileKind::Campaigns, "franco-prussian-1810", &[("towns-to-win = 3", "")]);
    let template = Template::read(Source::embedded("war", design + "\n[victory]\ncapital = 'nothing'\n")).unwrap();
    Session::create(&folder.path("war.adjutant"), template, None, &[], Seed(2)).unwrap();
    folder.json(&format!("play war.adjutant --turns {turns}"));
    folder
}

fn open(folder: &Folder, name: &str) -> Session {
    Session::open(&folder.path(name)).unwrap()
}

/// The digest after each step of that war, played with no interruption.
fn digests(steps: u32) -> Vec<String> {
    let folder = war(0);
    let mut session = open(&folder, "war.adjutant");
    let mut digest = |_| {
        let digest = session.digest();
        session.play_turns(1).unwrap();
        digest
    };
    (0..=steps).map(&mut digest).collect()
}

fn playing(folder: &Folder, turns: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adjutant"));
    command.current_dir(folder.path("")).env("ADJUTANT_HOME", folder.path("")).args([
        "play",
        "war.adjutant",
        "--turns",
        turns,
    ]);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

#[test]
fn killed_at_random_moments_the_file_holds_every_confirmed_step() {
    let (folder, expected, mut roller) = (war(0), digests(24), Roller::new(Seed(1), Purpose::Dice, 0));
    let (fresh, mut confirmed, mut kills) = (folder.read("war.adjutant"), 0, 0);
    while kills < amount(5, 200) {
        if confirmed > 16 {
            folder.write("war.adjutant", &fresh);
            confirmed = 0;
        }
        let start = Instant::now();
        assert!(playing(&folder, "2").status().unwrap().success());
        confirmed += 2;
        let (usual, mut victim) = (start.elapsed(), playing(&folder, "4").spawn().unwrap());
        std::thread::sleep(usual.mul_f32(roller.between(0.3, 1.3)));
        victim.kill().unwrap();
        let has_finished = victim.wait().unwrap().success();
        let session = open(&folder, "war.adjutant");
        session.check().unwrap();
        assert!(session.undoable() >= confirmed + if has_finished { 4 } else { 0 });
        assert_eq!(session.digest(), expected[session.undoable() as usize]);
        (confirmed, kills) = (session.undoable(), kills + u32::from(!has_finished));
    }
}

#[test]
fn programs_that_race_on_one_file_leave_one_history() {
    let (folder, expected) = (war(0), digests(20));
    let racers: Vec<_> = (0..4).map(|_| playing(&folder, "5").spawn().unwrap()).collect();
    racers.into_iter().for_each(|mut racer| _ = racer.wait().unwrap());
    let mut session = open(&folder, "war.adjutant");
    assert!(session.check().is_ok() && session.undoable() >= 5);
    while session.undoable() > 0 {
        assert_eq!(session.digest(), expected[session.undoable() as usize]);
        session.undo(1).unwrap();
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(target_os = "linux")]
#[test]
fn with_no_room_to_write_the_last_good_step_stands_and_no_export_is_half_written() {
    let folder = war(3);
    let with_room = |bytes: usize, line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" {line}", bytes / 512);
        let mut shell = Command::new("sh");
        let output = shell
            .current_dir(folder.path(""))
            .env("ADJUTANT_HOME", folder.path(""))
            .args(["-c", &script, env!("CARGO_BIN_EXE_adjutant")])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    };
    let message = with_room(folder.read("war.adjutant").len(), "play war.adjutant --turns 40");
    assert!(message.contains("Nothing was saved") && message.contains("adjutant copy"), "{message}");
    let session = open(&folder, "war.adjutant");
    assert!(session.check().is_ok() && session.digest() == digests(session.undoable()).pop().unwrap());
    for export in [
        "print roster war.adjutant -o out.pdf",
        "export war.adjutant --format html -o site",
        "copy war.adjutant copy.adjutant",
    ] {
        with_room(2048, export);
    }
    assert_eq!(folder.names(), ["war.adjutant"]);
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_read_only_folder_nothing_changes_and_a_copy_can_be_saved() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let (folder, elsewhere) = (war(2), Folder::new());
    let (before, program) = (folder.read("war.adjutant"), elsewhere.path("adjutant"));
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_adjutant")).arg(&program).status().unwrap().success());
    let allow = |folder: &Folder, mode| {
        std::fs::set_permissions(folder.path(""), std::fs::Permissions::from_mode(mode)).unwrap()
    };
    let run = |arguments: &[&str]| {
        // No folder is read-only to the superuser.
        let user = Some(folder.path("").metadata().unwrap().uid()).filter(|&user| user != 0).unwrap_or(65534);
        Command::new(&program).uid(user).current_dir(folder.path("")).args(arguments).output().unwrap()
    };
    allow(&elsewhere, 0o777);
    allow(&folder, 0o555);
    let (refused, copied) = (
        run(&["play", "war.adjutant", "--turns", "1"]),
        run(&["copy", "war.adjutant", elsewhere.path("copy").to_str().unwrap()]),
    );
    allow(&folder, 0o755);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("read-only") && copied.status.success());
    assert_eq!(folder.read("war.adjutant"), before);
    assert_eq!(open(&elsewhere, "copy").digest(), open(&folder, "war.adjutant").digest());
}

#[cfg(unix)]
#[test]
fn a_file_that_is_removed_while_open_is_saved_as_a_copy() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Begin the campaign"]).dice("6");
    let digest = window.session().digest();
    std::fs::remove_file(window.session().path()).unwrap();
    assert!(window.click(&["Undo"]).shows("has been moved"));
    window.click(&["Save a copy…", "Save"]);
    assert_eq!(open(&folder, "The Ambrel War (copy).adjutant").digest(), digest);
    assert_eq!(window.click(&["Undo"]).session().redoable(), 1);
}

#[cfg(unix)]
#[test]
fn words_that_could_not_be_saved_stay_in_their_box() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Begin the campaign", "Diary", "Add a note: Turn 1"]).write("Your words", "A long story.");
    std::fs::remove_file(window.session().path()).unwrap();
    assert!(window.click(&["Keep it"]).shows("has been moved"));
    window.click(&["Save a copy…", "Save", "Diary", "Keep it"]);
    assert_eq!(window.session().notes().unwrap()[0].text, "A long story.");
    assert!(!window.shows("Keep it"));
}

#[test]
fn backups_rotate_by_themselves() {
    let folder = war(1);
    let backups = Backups::of(&folder.path("war.adjutant"), &folder.path(""));
    assert_eq!(backups.list().len(), 1);
    let first = backups.list()[0].made.date().succ_opt().unwrap().and_hms_opt(9, 0, 0).unwrap();
    let time = |day, minutes| first + chrono::TimeDelta::days(day) + chrono::TimeDelta::minutes(minutes);
    for (day, minutes) in (0..10).flat_map(|day| (0..=60).step_by(5).map(move |minutes| (day, minutes))) {
        backups.keep_up(time(day, minutes)).unwrap();
    }
    let expected = [60, 50, 40, 30, 20, 10]
        .map(|minutes| time(9, minutes))
        .into_iter()
        .chain((3..9).rev().map(|day| time(day, 60)));
    assert_eq!(backups.list().iter().map(|backup| backup.made).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn a_damaged_file_is_never_written_to_and_its_history_is_rescued_up_to_the_damage() {
    let (folder, expected) = (war(40), digests(41));
    let (sound, mut furthest) = (folder.read("war.adjutant"), 0);
    let pages = sound.len() / 4096;
    let blanked = |page: usize| [&sound[..page * 4096], &[0xAA; 4096], &sound[(page + 1) * 4096..]].concat();
    for damaged in
        (pages / 2..pages).rev().step_by(amount(29, 5)).map(blanked).chain([sound[..sound.len() * 3 / 4].to_vec()])
    {
        folder.write("war.adjutant", &damaged);
        if folder.run("check war.adjutant").status.success() {
            continue;
        }
        folder.refused("undo war.adjutant", &["is damaged", "--restore 1", "adjutant rescue"]);
        let rescued = folder.json("rescue war.adjutant");
        let session = open(&folder, rescued["file"].as_str().unwrap());
        assert!(session.check().is_ok() && folder.read("war.adjutant") == damaged);
        assert_eq!(session.digest(), expected[session.undoable() as usize]);
        let steps = session.undoable() as usize;
        assert_eq!(
            folder.json(&format!("play '{}' --turns 1", rescued["file"].as_str().unwrap()))["digest"],
            expected[steps + 1]
        );
        furthest = furthest.max(session.undoable());
    }
    assert!(furthest >= 30, "{furthest}");
}

#[test]
fn the_window_offers_a_backup_in_place_of_a_damaged_file() {
    let folder = war(3);
    let digest = open(&folder, "war.adjutant").digest();
    folder.write("war.adjutant", "");
    let mut window = Window::open(&folder);
    window.drop_files(&folder, &["war.adjutant"]).wait_for("Restore the backup of");
    let made = Backups::of(&folder.path("war.adjutant"), &folder.path("")).list()[0].made;
    window.click(&[&made.format("Restore the backup of %-d %B %Y, %H:%M").to_string()]);
    assert_eq!((window.session().digest(), folder.read("war.adjutant").len()), (digest, 0));
}

#[test]
fn after_a_panic_the_window_says_where_the_campaign_and_a_report_are() {
    let folder = war(1);
    let (session, context) = (open(&folder, "war.adjutant"), egui::Context::default());
    let app = App::new(&context, Home::inside(&folder.path("")), Ok(Some(session)));
    context.run_ui(Default::default(), |_| {}).textures_delta.clear();
    let mut window = Window::open(&folder);
    *window.harness.state_mut() = app;
    let fail = |ui: &mut egui::Ui| window.harness.state_mut().guarded(ui, |_, _| panic!("a fault of ours"));
    context.run_ui(Default::default(), fail).textures_delta.clear();
    window.harness.run();
    assert!(window.shows(folder.path("war.adjutant").to_str().unwrap()) && window.shows("Crash report.txt"));
    assert!(
        folder.text("Crash report.txt").starts_with("Adjutant")
            && window.click(&["Back to the start screen"]).shows("Your wars (1)")
    );
}

#[test]
fn an_idle_window_asks_for_no_frames_and_help_shows_the_rules_in_force() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    for screen in
        ["The designer", "Start screen", "The rules lab", "Start screen", "Begin the campaign", "Diary", "Print", "Map"]
    {
        window.click(&[screen]).harness.event(egui::Event::PointerGone);
        window.harness.run();
        assert!(!window.harness.ctx.has_requested_repaint(), "{screen}");
    }
    window.harness.key_press(egui::Key::F1);
    window.wait_for("The rules in force");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let folder = Folder::new();
    folder.write("huge.toml", format!("name = 'A'\nunits = [{}]", "{ type = 'infantry' },".repeat(150_000)));
    folder.refused("check huge.toml", &["over 3 MB"]);
    folder.write("dense.toml", format!("name = 'A'\nunits = [{}]", "1,".repeat(400_000)));
    folder.refused("check dense.toml", &["too many entries"]);
    folder.write("wide.csv", ",".repeat(2 << 20));
    folder.refused("army wide.csv", &["100 columns"]);
    folder.write("more.toml", format!("name = 'A'\nunits = [{}]", "{ type = 'infantri' },".repeat(9000)));
    folder.refused("check more.toml", &["infantri", "more faults"]);
    folder.write("many.csv", format!("Unit,Type\n{}", "Line,infantry\n".repeat(10_001)));
    folder.refused("army many.csv", &["row 10002", "10000 units"]);
    folder.write("many.toml", format!("name = 'A'\nunits = [{}]", "{ type = 'infantry' },".repeat(10_001)));
    folder.refused("check many.toml", &["10000 units"]);
    std::fs::File::create(folder.path("vast.csv")).unwrap().set_len(51 << 20).unwrap();
    folder.refused("army vast.csv", &["over 50 MB"]);
}
