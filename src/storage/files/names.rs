//! Names for files, and titles from them.

use std::path::{Path, PathBuf};

/// A file's name without its folder or ending.
pub fn title_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A name in the folder that no file has yet.
pub fn unused(folder: &Path, title: &str, ending: &str) -> PathBuf {
    let stem = file_stem(title);
    let first = folder.join(format!("{stem}.{ending}"));
    let numbered = |number: u32| folder.join(format!("{stem} {number}.{ending}"));
    [first.clone()].into_iter().chain((2..100_000).map(numbered)).find(|path| !path.exists()).unwrap_or(first)
}

/// A title as a file name that is safe on every system.
pub fn file_stem(title: &str) -> String {
    let safe: String =
        title.chars().take(60).map(|c| if c.is_alphanumeric() || "-’'&()".contains(c) { c } else { ' ' }).collect();
    let stem = crate::engine::text::tidy(&safe);
    let lower = stem.to_lowercase();
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&lower.trim_end_matches(|c: char| c.is_ascii_digit()));
    if stem.is_empty() || is_device { format!("Untitled {stem}").trim().to_owned() } else { stem }
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_title_cannot_leave_the_folder_or_name_a_device() {
        assert_eq!(
            ["../../etc/war", "A: <b>War</b>?", "CON", "..."].map(file_stem),
            ["etc war", "A b War b", "Untitled CON", "Untitled"]
        );
    }

    #[test]
    fn a_title_of_figures_alone_is_kept() {
        assert_eq!(["1812", "COM1"].map(file_stem), ["1812", "Untitled COM1"]);
    }
}
