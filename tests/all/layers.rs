//! Holds the modules to the layers in `docs/architecture.md`, by reading what each file imports.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::support::files_under;

/// From the bottom up. A wing, or a room within one, may use those before it.
const ROOMS: [&str; 35] = [
    "engine::picture",
    "engine::text",
    "engine::dates",
    "engine::fault",
    "engine::dice",
    "engine::game",
    "engine::board",
    "engine::rules",
    "engine::army",
    "engine::terrain",
    "engine::combat",
    "engine::battle",
    "engine::campaign",
    "engine::view",
    "engine::opponent",
    "engine::play",
    "present::draw",
    "present::prose",
    "present::prompts",
    "present::pages",
    "present::export",
    "storage::files",
    "storage::saved",
    "storage::store",
    "storage::output",
    "app::clock",
    "app::editor",
    "app::preview",
    "app::lab",
    "app::session",
    "app::publish",
    "app::printing",
    "app::fuzzing",
    "window",
    "cli",
];

struct SourceFile {
    path: PathBuf,
    /// From the crate's root down.
    module: Vec<String>,
    text: String,
}

fn sources() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let module = parts.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect();
        SourceFile { text: std::fs::read_to_string(&path).unwrap(), module, path }
    };
    files_under(&root).into_iter().map(read).filter(|file| !["lib", "main"].contains(&&*file.module[0])).collect()
}

/// Every path that a file names, with braces spelt out and `super` followed. Its own tests are left out.
fn paths(module: &[String], text: &str) -> BTreeSet<Vec<String>> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String = code.map(|line| format!("{} ", line.split("//").next().unwrap())).collect();
    let (mut found, mut prefixes, mut path) = (BTreeSet::new(), vec![Vec::new()], Vec::<String>::new());
    let (mut word, mut is_joined) = (String::new(), false);
    for letter in code.chars() {
        if letter.is_alphanumeric() || letter == '_' {
            word.push(letter);
            continue;
        }
        if !word.is_empty() {
            path.push(std::mem::take(&mut word));
        }
        let whole = || [&prefixes[prefixes.len() - 1][..], &path].concat();
        match letter {
            ':' => {}
            '{' if is_joined => {
                prefixes.push(whole());
                path.clear();
            }
            _ => {
                found.extend((!path.is_empty()).then(whole).filter(|whole| whole.len() > 1));
                path.clear();
                if letter == '}' && prefixes.len() > 1 {
                    prefixes.pop();
                }
            }
        }
        is_joined = letter == ':';
    }
    let absolute = |path: Vec<String>| match path.iter().take_while(|part| *part == "super").count() {
        0 => path,
        ups => [&["crate".to_owned()], &module[..module.len().saturating_sub(ups)], &path[ups..]].concat(),
    };
    found.into_iter().map(absolute).collect()
}

fn rank(module: &[String]) -> usize {
    let is_in = |room: &&str| room.split("::").eq(module.iter().take(room.split("::").count()));
    ROOMS.iter().position(is_in).unwrap_or_else(|| panic!("{module:?} has no place among the rooms"))
}

#[test]
fn imports_are_read_however_they_are_written() {
    let text =
        "use crate::{dice::Seed, ui::{App}};\nuse super::super::store; // crate::play\nfn f() { std::fs::read(x) }";
    let found: Vec<String> = paths(&["draw".into(), "font".into()], text).iter().map(|path| path.join("::")).collect();
    assert_eq!(found, ["crate::dice::Seed", "crate::store", "crate::ui::App", "std::fs::read"]);
}

#[test]
fn a_module_uses_only_those_below_it() {
    for file in sources() {
        for path in paths(&file.module, &file.text).iter().filter(|path| path[0] == "crate") {
            assert!(rank(&path[1..]) <= rank(&file.module), "{}: {}", file.path.display(), path.join("::"));
        }
    }
}

#[test]
fn the_engine_and_the_presenters_have_no_file_clock_window_or_sql() {
    for file in sources().into_iter().filter(|file| ["engine", "present"].contains(&&*file.module[0])) {
        for path in paths(&file.module, &file.text) {
            let is_banned = ["egui", "eframe", "rusqlite"].contains(&&*path[0])
                || path[0] == "std" && ["fs", "env", "time", "process", "net"].contains(&&*path[1])
                || path.ends_with(&["now".to_owned()]);
            assert!(!is_banned && !file.text.contains("println!"), "{}: {}", file.path.display(), path.join("::"));
        }
    }
}

#[test]
fn the_engine_never_names_a_rule_set() {
    let rule_sets = adjutant::internals::listings(adjutant::internals::FileKind::Rules);
    for file in sources()
        .into_iter()
        .filter(|file| !file.module.iter().any(|part| ["files", "cli", "fuzzing"].contains(&&**part)))
    {
        let named = rule_sets.iter().find(|one| file.text.contains(&format!("\"{}\"", one.id)));
        assert!(named.is_none(), "{}: {named:?}", file.path.display());
    }
}
