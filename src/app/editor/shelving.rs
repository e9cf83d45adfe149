//! A design's file in the library: named after the design, deleted, and brought back.

use std::path::{Path, PathBuf};

use super::Draft;
use crate::engine::fault::{Fault, Result, refuse};
use crate::storage::files::{Shelf, Source, file_stem, folder_of, make_folder, rename, title_of, unused};
use crate::storage::output::write_whole;

/// A design that has been deleted, and can still be brought back.
pub struct Deleted {
    pub name: String,
    shelf: Shelf,
    path: PathBuf,
}

fn move_file(from: &Path, to: &Path) -> Result<()> {
    rename(from, to).map_err(|error| {
        Fault::new(format!(
            "{} could not be moved: {error}. Close it in any other program, and try again.",
            from.display()
        ))
    })
}

impl Deleted {
    pub fn bring_back(self, home: &Path) -> Result<Draft> {
        let path = self.shelf.unused(home, &title_of(&self.path))?;
        move_file(&self.path, &path)?;
        Draft::open(&path)
    }
}

impl Draft {
    /// The other designs of the library that name this one.
    fn users(&self, home: &Path) -> Vec<(PathBuf, Source)> {
        let reference = Shelf::of(self.kind).reference(&self.path);
        let others = [Shelf::Campaigns, Shelf::Scenarios].into_iter().flat_map(|shelf| shelf.files(home));
        others
            .filter_map(|path| Some((path.clone(), Source::open(&path).ok()?)))
            .filter(|(_, source)| source.text.contains(&reference))
            .collect()
    }

    /// Gives its file the design's name, and tells the designs that use it.
    pub fn follow_name(&mut self, home: &Path) -> Result<()> {
        let shelf = Shelf::of(self.kind);
        let wanted = file_stem(self.tree().text("name"));
        let title = title_of(&self.path);
        let numbering = title
            .strip_prefix(&wanted)
            .filter(|rest| rest.chars().all(|letter| letter.is_ascii_digit() || " ()".contains(letter)));
        if numbering.is_some()
            || self.tree().text("name").trim().is_empty()
            || folder_of(&self.path) != shelf.folder(home)
        {
            return Ok(());
        }
        let users = self.users(home);
        let path = shelf.unused(home, &wanted)?;
        move_file(&self.path, &path)?;
        let old = std::mem::replace(&mut self.path, path);
        let relinked = |source: &Source| source.text.replace(&shelf.reference(&old), &shelf.reference(&self.path));
        users.iter().try_for_each(|(user, source)| write_whole(user, relinked(source).as_bytes()))
    }

    /// It goes into a folder of its own, so that nothing is lost.
    pub fn delete(&self, home: &Path) -> Result<Deleted> {
        let name = self.tree().text("name").to_owned();
        if let Some((user, _)) = self.users(home).first() {
            refuse!("{} uses {name}. Change that, or delete it, first.", title_of(user));
        }
        let bin = folder_of(&self.path).join("Deleted");
        make_folder(&bin)?;
        let path = unused(&bin, &title_of(&self.path), "toml");
        move_file(&self.path, &path)?;
        Ok(Deleted { name, shelf: Shelf::of(self.kind), path })
    }
}
