//! The guide for players: whole, in plain words, true to the window, and to be read in it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};

use crate::driver::Window;
use crate::support::{Folder, files_under};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn folder() -> PathBuf {
    root().join("docs/guide")
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap().to_str().unwrap().to_owned()
}

/// Each with its name, and its text on one line.
fn pages() -> Vec<(String, String)> {
    let files = files_under(&folder()).into_iter().filter(|file| name_of(file).ends_with(".md"));
    let read = |file: &Path| std::fs::read_to_string(file).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    files.map(|file| (name_of(&file), read(&file))).collect()
}

/// The words and the target of each link and picture.
fn links(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('[').skip(1).map(|rest| rest.split_once(')').unwrap().0.split_once("](").unwrap())
}

#[test]
fn every_link_and_picture_is_there_and_nothing_is_left_over() {
    let pages = pages();
    let mut used = BTreeSet::from(["README.md".to_owned()]);
    for (name, text) in &pages {
        for (words, target) in links(text) {
            let file = folder().join(target);
            assert!(file.is_file(), "{name}: {target}");
            match pages.iter().find(|(other, _)| other == target) {
                Some((_, chapter)) => assert!(chapter.starts_with(&format!("# {words} ")), "{name}: {words}"),
                None => assert!(file.metadata().unwrap().len() < 200_000 && !words.is_empty(), "{target}"),
            }
            if name == "README.md" || target.starts_with("pictures/") {
                used.insert(name_of(&file));
            }
        }
        let is_a_job = !["README.md", "glossary.md"].contains(&name.as_str());
        assert!(!is_a_job || text.contains(" 1. ") && text.contains("!["), "{name} has no steps, or no picture");
    }
    assert_eq!(files_under(&folder()).iter().map(|file| name_of(file)).collect::<BTreeSet<_>>(), used);
}

#[test]
fn it_has_no_commands_or_programmers_words() {
    let banned = "argument boolean cargo cli command config csv database debug default directory flag html id integer \
                  json markdown parameter parse path rust schema script seed shell sql sqlite string svg syntax \
                  template terminal toml url variable";
    for (name, text) in pages() {
        let prose = links(&text).fold(text.clone(), |prose, (_, target)| prose.replace(target, ""));
        for mark in ["`", "--", "=", "_", "/", "\\", "<", "{", "|", "adjutant "] {
            assert!(!prose.contains(mark), "{name}: {mark}");
        }
        for word in prose.to_lowercase().split(|letter: char| !letter.is_alphabetic()) {
            let is_it = |banned: &str| word == banned || word.strip_suffix('s') == Some(banned);
            assert!(!banned.split_whitespace().any(is_it), "{name}: {word}");
        }
    }
}

/// So a button that is renamed cannot leave the guide behind.
#[test]
fn every_word_in_bold_is_one_that_the_window_shows() {
    let places = ["src/window", "src/present/prompts", "src/app", "src/engine/opponent", "templates", "campaigns"];
    let files = places.into_iter().flat_map(|place| files_under(&root().join(place)));
    let source: String = files.filter_map(|file| std::fs::read_to_string(file).ok()).collect::<String>().to_lowercase();
    let mut unknown = Vec::new();
    for (name, text) in pages().into_iter().filter(|(name, _)| name != "glossary.md") {
        for label in text.split("**").skip(1).step_by(2) {
            // "From Fifteen Hits" is put together from a name.
            let wanted = label.to_lowercase();
            let is_shown = |words: &str| ["\"", " {"].iter().any(|end| source.contains(&format!("\"{words}{end}")));
            if !is_shown(&wanted) && !wanted.strip_prefix("from ").is_some_and(is_shown) {
                unknown.push(format!("{name}: {label}"));
            }
        }
    }
    assert_eq!(unknown, [""; 0]);
}

#[test]
fn every_chapter_opens_from_the_menu_with_its_pictures_and_keeps_its_place() {
    let (home, pages) = (Folder::new(), pages());
    let text_of = |file: &str| &pages.iter().find(|(name, _)| name == file).unwrap().1;
    let mut window = Window::open(&home);
    window.reach(&["Menu", "Guide for players"]);
    for (title, file) in links(text_of("README.md")) {
        window.reach(&[title]);
        for (caption, _) in links(text_of(file)).filter(|(_, target)| target.ends_with(".png")) {
            assert!(window.shows(&format!("Picture: {caption}")), "{file}: {caption}");
        }
        assert!(!window.shows("**") && !window.shows("]("), "{file}");
    }
    assert!(!window.press(Modifiers::NONE, Key::Escape).shows("an invented country"));
    assert!(window.press(Modifiers::NONE, Key::F1).shows("an invented country"));
    assert!(window.reach(&["Your first war", "Read “Coming back”"]).shows("Find your way about"));
}
