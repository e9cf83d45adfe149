//! Holds the modules to the layers in `docs/architecture.md`, by reading what each file imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::files_under;

/// From the bottom up. A wing, or a room within one, may use those before it.
const ROOMS: [&str; 38] = [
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
    "engine::country",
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
    "app::prospectus",
    "app::countries",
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    let code =
        text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().map(|line| line.split("//").next().unwrap());
    code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
}

/// For each file, the others whose items it names. A name that is passed on by `pub use` counts for the file that has it.
fn dependencies(files: &[SourceFile]) -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let modules: BTreeSet<&[String]> = files.iter().map(|file| &file.module[..]).collect();
    let (mut passed_on, mut named) = (BTreeMap::new(), BTreeMap::new());
    for file in files {
        let is_passing_on = |statement: &&str| statement.contains("\npub use ");
        let (exports, rest): (Vec<&str>, Vec<&str>) = file.text.split_inclusive(';').partition(is_passing_on);
        let (exports, rest) = (exports.concat(), rest.concat());
        let from_root = |path: Vec<String>| match &*path[0] {
            "crate" => path[1..].to_vec(),
            "self" => [&file.module, &path[1..]].concat(),
            _ => [&file.module[..], &path].concat(),
        };
        let mut own: Vec<Vec<String>> = paths(&file.module, &rest).into_iter().map(from_root).collect();
        for path in paths(&file.module, &exports).into_iter().map(from_root) {
            let name = path.last().unwrap().clone();
            if name.starts_with(char::is_uppercase) && words(&rest).any(|word| word == name) {
                own.push(path.clone());
            }
            passed_on.insert((file.module.clone(), name), path);
        }
        named.insert(file.module.clone(), own);
    }
    let home = |mut path: Vec<String>| loop {
        let depth = (1..path.len()).take_while(|&depth| modules.contains(&path[..depth])).last()?;
        let is_a_module = path[depth] == "self" || modules.contains(&path[..]);
        match passed_on.get(&(path[..depth].to_vec(), path[depth].clone())) {
            Some(inner) => path = inner.clone(),
            None => return (!is_a_module).then(|| path[..depth].to_vec()),
        }
    };
    let homes = |(module, paths): (Vec<String>, Vec<Vec<String>>)| {
        let others = paths.into_iter().filter_map(home).filter(|home| *home != module).collect();
        (module, others)
    };
    named.into_iter().map(homes).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = dependencies(&sources());
    let module = |path: &str| path.split("::").map(str::to_owned).collect::<Vec<_>>();
    assert!(left[&module("window::bar")].contains(&module("window::command")));
    assert!(left[&module("cli::campaign")].contains(&module("engine::campaign::state::formation")));
    // A file that needs none of those that are left, or is needed by none, is in no circle.
    loop {
        let is_outside = |(file, needs): &(&Vec<String>, &BTreeSet<Vec<String>>)| {
            needs.iter().all(|need| !left.contains_key(need)) || left.values().all(|others| !others.contains(*file))
        };
        let outside: Vec<Vec<String>> = left.iter().filter(is_outside).map(|(file, _)| file.clone()).collect();
        if outside.is_empty() {
            break;
        }
        left.retain(|file, _| !outside.contains(file));
    }
    assert!(left.is_empty(), "{:?}", left.keys().map(|file| file.join("::")).collect::<Vec<_>>());
}

#[test]
fn whatever_shows_a_war_or_plays_a_side_is_given_only_a_view() {
    let rooms = ["present", "window", "cli", "app::publish", "app::printing", "engine::opponent"];
    for file in sources().into_iter().filter(|file| rooms.iter().any(|room| file.module.join("::").starts_with(room))) {
        let reaches_the_truth = words(&file.text).any(|word| word == "Position") || file.text.contains("step.position");
        assert!(!reaches_the_truth, "{}", file.path.display());
    }
}

#[test]
fn no_two_types_have_the_same_name() {
    let mut homes = BTreeMap::new();
    for file in sources() {
        for line in file.text.lines().filter(|line| !line.starts_with([' ', '/'])) {
            let mut from_keyword = words(line).skip_while(|word| !["struct", "enum", "trait", "type"].contains(word));
            if let Some(name) = from_keyword.nth(1).filter(|name| name.starts_with(char::is_uppercase)) {
                let other = homes.insert(name.to_owned(), file.path.clone());
                assert_eq!(other, None, "{name} is also in {}", file.path.display());
            }
        }
    }
    assert!(homes.len() > 500);
}
