//! One dagger in place of many: on a section or a column that is all ours.

use super::wording::{Block, Section};
use crate::engine::text::daggered;

const MARK: &str = "\u{a0}†";

fn strip(text: &mut String) {
    *text = text.replace(MARK, "");
}

/// A dagger after the last full stop is for the whole paragraph.
fn is_all_ours(text: &str) -> bool {
    let is_marked_whole = text.strip_suffix(MARK).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    is_marked_whole || text.split(". ").all(|sentence| sentence.contains(MARK))
}

impl Block {
    fn is_all_ours(&self) -> bool {
        match self {
            Block::Text(text) | Block::Entry(_, text) => is_all_ours(text),
            Block::Steps(steps) => steps.iter().all(|(_, text)| is_all_ours(text)),
            Block::Table { rows, .. } => rows.iter().all(|(_, cells)| cells[0].contains(MARK)),
            Block::HitChart { rows, .. } => rows.iter().all(|(quality, _)| quality.contains(MARK)),
            // The paragraph under the pictures speaks for them.
            Block::Terrain(_) => true,
        }
    }

    fn strip_daggers(&mut self) {
        match self {
            Block::Text(text) | Block::Entry(_, text) => strip(text),
            Block::Steps(steps) => steps.iter_mut().for_each(|(_, text)| strip(text)),
            Block::Table { rows, .. } => rows.iter_mut().flat_map(|(_, cells)| cells).for_each(strip),
            Block::HitChart { rows, .. } => rows.iter_mut().for_each(|(quality, _)| strip(quality)),
            Block::Terrain(_) => {}
        }
    }

    fn gather_daggers(&mut self) {
        let Block::Table { heads, rows } = self else { return };
        for (column, head) in heads.iter_mut().enumerate() {
            let filled: Vec<&String> =
                rows.iter().map(|(_, cells)| &cells[column]).filter(|cell| *cell != "–").collect();
            if filled.len() > 1 && filled.iter().all(|cell| cell.ends_with(MARK)) {
                *head = daggered(head.as_str(), true);
                rows.iter_mut().for_each(|(_, cells)| strip(&mut cells[column]));
            }
        }
    }
}

impl Section {
    pub(super) fn with_daggers_gathered(mut self) -> Self {
        if self.blocks.iter().all(Block::is_all_ours) {
            self.title = daggered(self.title, true);
            self.blocks.iter_mut().for_each(Block::strip_daggers);
        } else {
            self.blocks.iter_mut().for_each(Block::gather_daggers);
        }
        self
    }
}
