//! A campaign, a scenario or a rule set in the making. It is its file's text, saved at every change, so a crash loses
//! nothing and an unfinished design is only a file with faults in it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Undoable, consequences};
use crate::engine::battle::Scenario;
use crate::engine::campaign::Design;
use crate::engine::fault::{Fault, Remedy, Result, refuse};
use crate::engine::picture::Picture;
use crate::storage::files::{
    self, Enclosed, FileKind, PICTURE_KEY, Rules, Shelf, Source, Template, Tree, scan, unused,
};
use crate::storage::output::write_whole;

/// What a draft with no faults amounts to.
pub enum Made {
    Campaign(Box<Template>),
    Scenario(Box<Scenario>, Rules),
    Rules(Rules),
}

pub struct Draft {
    pub kind: FileKind,
    pub path: PathBuf,
    versions: Undoable<Arc<str>>,
    tree: Tree,
    /// The rules that its units belong to.
    rules: Option<Rules>,
    sea_rules: Option<Rules>,
    /// A campaign as it stands, faults and all. It is read only for the pages that need it.
    design: OnceCell<Option<Design>>,
}

impl Draft {
    pub fn open(path: &Path) -> Result<Self> {
        let source = Source::open(path)?;
        let mut draft = Self {
            kind: kind_of(&source)?,
            path: path.to_owned(),
            tree: source.tree()?,
            versions: Undoable::new(source.text),
            rules: None,
            sea_rules: None,
            design: OnceCell::new(),
        };
        draft.read()?;
        Ok(draft)
    }

    /// Copies a design into the library, with every file that it names. Nothing there is replaced.
    pub fn import(source: &Source, home: &Path) -> Result<Self> {
        let kind = kind_of(source)?;
        let mut written = Vec::new();
        let mut keep = |enclosed: Enclosed| match enclosed {
            Enclosed::Text { kind, name, text } => {
                let shelf = Shelf::of(kind);
                let same = shelf
                    .files(home)
                    .into_iter()
                    .find(|path| std::fs::read(path).is_ok_and(|own| own == text.as_bytes()));
                if let Some(path) = same {
                    return Ok(shelf.reference(&path));
                }
                let path = shelve(shelf, home, &name, &text)?;
                written.push(path.clone());
                Ok(shelf.reference(&path))
            }
            Enclosed::Picture(picture) => keep_picture(&picture, home),
        };
        let kept = source
            .relinked(&mut keep)
            .and_then(|own| shelve(Shelf::of(kind), home, own.tree()?.text("name"), &own.text));
        Self::open(&kept.inspect_err(|_| written.iter().for_each(|path| _ = std::fs::remove_file(path)))?)
    }

    /// A copy of a built-in. House rules remember their original, to be compared with it.
    pub fn copy(kind: FileKind, id: &str, home: &Path) -> Result<Self> {
        let source = Source::find(kind, id, None)?;
        let mut tree = source.tree()?;
        tree.remove("listed");
        tree.remove("starting-point");
        if kind == FileKind::Rules {
            tree.set("name", format!("My {}", tree.text("name").trim_start_matches("The ").trim_start_matches("My ")));
            tree.set("based-on", id);
        }
        Self::import(&source.rewritten(&tree)?, home)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn text(&self) -> &Arc<str> {
        self.versions.get()
    }

    pub fn sea_rules(&self) -> Option<&Rules> {
        self.sea_rules.as_ref()
    }

    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    pub fn design(&self) -> Option<&Design> {
        self.design
            .get_or_init(|| (self.kind == FileKind::Campaigns).then(|| files::kept_design(self.text()).ok())?)
            .as_ref()
    }

    pub fn source(&self) -> Source {
        Source::bound_for(&self.path, self.text().clone())
    }

    pub fn versions(&self) -> &Undoable<Arc<str>> {
        &self.versions
    }

    fn read(&mut self) -> Result<()> {
        let source = self.source();
        self.tree = source.tree()?;
        self.rules = rules_of(&source, &self.tree, "rules");
        self.sea_rules = rules_of(&source, &self.tree, "map.contact.sea-rules");
        self.design.take();
        Ok(())
    }

    /// Takes new values, with all that follows from them. One that `continues` the last is undone with it.
    pub fn change(&mut self, mut tree: Tree, continues: bool) -> Result<()> {
        if tree == self.tree {
            return Ok(());
        } else if self.reload()? {
            refuse!(
                "This file has been changed by another program, and has been read again. Make your change once more."
            );
        }
        consequences::follow(&self.tree, &mut tree);
        if tree.text("rules") != self.tree.text("rules")
            && let Some((old, new)) = self.rules.as_ref().zip(rules_of(&self.source(), &tree, "rules"))
        {
            super::troops::convert(&mut tree, &old.set, &new.set);
            consequences::fit_to_rules(&mut tree, &new.set);
        }
        let text = self.source().rewritten(&tree)?.text;
        write_whole(&self.path, text.as_bytes())?;
        self.versions.set(text, continues);
        self.read()
    }

    /// Takes up whatever has been done to the file by hand, as a change that can be undone. Says whether there was any.
    pub fn reload(&mut self) -> Result<bool> {
        let Some(source) = self.path.exists().then(|| Source::open(&self.path)).transpose()? else { return Ok(false) };
        source.tree()?;
        let is_changed = self.versions.set(source.text, false);
        self.read().map(|()| is_changed)
    }

    pub fn undo(&mut self) -> Result<()> {
        self.travel(Undoable::undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.travel(Undoable::redo)
    }

    fn travel(&mut self, go: fn(&mut Undoable<Arc<str>>) -> bool) -> Result<()> {
        if !self.reload()? && go(&mut self.versions) {
            self.read()?;
            write_whole(&self.path, self.text().as_bytes())?;
        }
        Ok(())
    }

    /// Lays a picture under the map. Linked places keep their positions, and the picture is fitted round them.
    pub fn lay_picture(&mut self, file: &Path, home: &Path) -> Result<()> {
        let picture = scan(file)?;
        let mut tree = self.tree.clone();
        if !tree.has("map.grid") {
            let room = super::plan::extent(&tree);
            let scale = (room.width / picture.width as f32).max(room.height / picture.height as f32);
            let rect = crate::engine::board::Rect::around(
                room.centre(),
                picture.width as f32 * scale,
                picture.height as f32 * scale,
            );
            super::cartography::stretch_territory(&mut tree, rect);
            tree.set("map.scenery.extent", super::values::edges(rect));
        }
        let drawn = ["lands", "lakes", "seas", "rivers", "roads", "ranges", "cover", "marks", "frontier", "labels"];
        let placed = ["title-at", "key-at", "compass-at", "picture-extent"];
        drawn.iter().chain(&placed).for_each(|key| _ = tree.remove(&format!("map.scenery.{key}")));
        if tree.has("map.grid") {
            tree.remove("map.scenery.extent");
        }
        tree.set(PICTURE_KEY, keep_picture(&picture, home)?);
        self.change(tree, false)
    }

    pub fn picture(&self) -> Option<Picture> {
        self.tree.has(PICTURE_KEY).then(|| self.source().picture(self.tree.text(PICTURE_KEY)).ok())?
    }

    /// Its faults are told without their lines, which mean nothing in the window.
    pub fn check(&self) -> Result<Made> {
        let source = self.source();
        let made = match self.kind {
            FileKind::Rules => Rules::read(source).map(Made::Rules),
            FileKind::Scenarios => files::check(source.clone(), None)
                .and_then(|_| files::scenario(&source))
                .map(|(scenario, rules)| Made::Scenario(Box::new(scenario), rules)),
            _ => Template::read(source).map(|template| Made::Campaign(Box::new(template))),
        };
        let bare = |line: &str| {
            let rest = line.strip_prefix(&format!("{}, line ", self.path.display()));
            rest.and_then(|rest| rest.split_once(": ")).map_or(line, |(_, cause)| cause).to_owned()
        };
        made.map_err(|fault| {
            // The keys of a file that it names are no use in this one.
            let is_own = fault.to_string().starts_with(&self.path.display().to_string());
            let keys = fault.remedy().filter(|remedy| is_own && matches!(remedy, Remedy::Mend(_))).cloned();
            Fault::new(fault.to_string().lines().map(bare).collect::<Vec<_>>().join("\n")).with_remedy(keys)
        })
    }
}

fn kind_of(source: &Source) -> Result<FileKind> {
    match source.kind()? {
        Some(kind @ (FileKind::Campaigns | FileKind::Scenarios | FileKind::Rules)) => Ok(kind),
        _ => refuse!("{}: this is not a campaign design, a scenario or a rule set. Choose one of those.", source.label),
    }
}

fn rules_of(source: &Source, tree: &Tree, key: &str) -> Option<Rules> {
    tree.has(key).then(|| source.follow(key, FileKind::Rules, tree.text(key)).and_then(Rules::checked).ok())?
}

fn shelve(shelf: Shelf, home: &Path, name: &str, text: &str) -> Result<PathBuf> {
    let path = shelf.unused(home, name)?;
    write_whole(&path, text.as_bytes()).map(|()| path)
}

fn keep_picture(picture: &Picture, home: &Path) -> Result<String> {
    let path = unused(files::folder_of(&Shelf::Campaigns.unused(home, "Map")?), "Map", "jpg");
    write_whole(&path, &picture.jpeg).map(|()| path.file_name().unwrap_or_default().display().to_string())
}
