//! Holds the modules to the layers in `docs/architecture.md`.

use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those before it.
const ORDER: [&str; 23] = [
    "picture", "text", "dates", "fault", "dice", "game", "board", "rules", "army", "terrain", "combat", "battle",
    "campaign", "opponent", "draw", "prose", "pages", "files", "store", "export", "editor", "play", "ui",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn assert_none_of(module: &str, banned: &[String]) {
    for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
        let text = std::fs::read_to_string(&file).unwrap();
        assert_eq!(banned.iter().find(|word| text.contains(*word)), None, "{}", file.display());
    }
}

#[test]
fn a_module_uses_only_those_below_it() {
    for (index, module) in ORDER.iter().enumerate() {
        assert_none_of(
            module,
            &ORDER[index + 1..].iter().chain(&["cli"]).map(|above| format!("crate::{above}")).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn from_pages_down_there_is_no_file_clock_window_or_sql() {
    let banned =
        ["std::fs", "std::io", "std::env", "std::time", "::now()", "egui", "rusqlite", "println!"].map(String::from);
    ORDER.iter().take_while(|&&module| module != "files").for_each(|module| assert_none_of(module, &banned));
}

#[test]
fn the_engine_never_names_a_rule_set() {
    let ids: Vec<String> = adjutant::internals::listings(adjutant::internals::Kind::Rules)
        .iter()
        .map(|one| format!("\"{}\"", one.id))
        .collect();
    ORDER.iter().filter(|&&module| module != "files").for_each(|module| assert_none_of(module, &ids));
}
