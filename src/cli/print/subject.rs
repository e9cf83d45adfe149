//! What a sheet is printed for: an army, a battle, a campaign or a board.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::Output;
use crate::app::printing::{PrintOptions, Printable, Sheet};
use crate::cli::args::{Opponents, is_saved_campaign};
use crate::cli::army::read_army;
use crate::cli::battle::single_battle;
use crate::cli::post::open_as;
use crate::cli::reply::{Reply, seed_or_fresh};
use crate::cli::terrain::{find_table, open_map};
use crate::engine::board::{BoardId, Ground};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::view::View;
use crate::present::pages::Length;
use crate::storage::files::{FileKind, Rules, Source, Template};

/// Whose sheet it is.
#[derive(clap::Args)]
pub struct PrintSubject {
    /// An army, a scenario, a campaign design or a saved campaign
    #[arg(value_name = "ARMY|SCENARIO|FILE")]
    first: String,
    /// The defending army, for a battle between two
    #[arg(value_name = "ARMY")]
    second: Option<String>,
    #[arg(long)]
    rules: Option<String>,
    #[arg(long, value_name = "ID", requires = "second")]
    board: Option<String>,
    /// A kept map for two armies to fight on
    #[arg(long, value_name = "FILE", requires = "second", conflicts_with = "board")]
    map: Option<PathBuf>,
    /// Throws the terrain, and any random army
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// In black and white
    #[arg(long)]
    mono: bool,
    #[command(flatten)]
    to: Output,
}

#[derive(clap::Args)]
pub struct TrueBoard {
    /// A board such as 3x3 or 8x8, a kept map, a scenario, or a campaign with a battle due
    #[arg(value_name = "BOARD|MAP|SCENARIO|FILE", required_unless_present = "board")]
    source: Option<String>,
    #[arg(long, value_name = "ID", conflicts_with = "source")]
    board: Option<String>,
    /// A square's side, or a hex from flat to flat, such as 8cm, 40mm or 3in; otherwise 8 cm squares or 10 cm hexes
    #[arg(long, value_name = "LENGTH")]
    size: Option<String>,
    /// Throw its terrain on this table
    #[arg(long, value_name = "TABLE")]
    terrain: Option<String>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only the grid, for your own scenery
    #[arg(long, conflicts_with = "terrain")]
    bare: bool,
    /// In black and white
    #[arg(long)]
    mono: bool,
    #[command(flatten)]
    to: Output,
}

/// A saved campaign as it stands, or a design as it begins.
pub(super) fn campaign(source: &str, side: Option<&str>) -> Result<View> {
    match (is_saved_campaign(Path::new(source)), side) {
        (true, _) => Ok(open_as(Path::new(source), side)?.view().clone()),
        (false, None) => View::unplayed(Template::find(source)?, None, Seed(1)),
        (false, Some(_)) => refuse!("Only a saved campaign can be seen as one side. Leave out --as."),
    }
}

pub(super) fn is_a(kind: FileKind, source: &str) -> bool {
    kind == FileKind::Campaigns && is_saved_campaign(Path::new(source))
        || Source::find(kind, source, None).is_ok_and(|found| found.kind() == Ok(Some(kind)))
}

pub(super) fn of_campaign(source: &str, rules: Option<Rules>, side: Option<&str>) -> Result<Printable> {
    if is_saved_campaign(Path::new(source)) {
        return Printable::of_session(&open_as(Path::new(source), side)?, rules.map(|rules| rules.set));
    }
    let war = campaign(source, side)?;
    Ok(Printable::of_campaign(&war, rules.map_or_else(|| war.rules().clone(), |rules| rules.set)))
}

fn of_battle(opponents: &Opponents, shows_ground: bool) -> Result<Printable> {
    let is_random =
        [Some(&opponents.first), opponents.second.as_ref()].into_iter().flatten().any(|army| army == "random");
    let seed = seed_or_fresh(opponents.seed.or((!shows_ground && !is_random).then_some(0)));
    let arrangement = single_battle(opponents, seed)?.arrangement(Default::default(), false, seed)?;
    Ok(Printable::of_battle(Arc::new(arrangement.engagement), arrangement.rules.set))
}

impl PrintSubject {
    fn printable(&self, sheet: Sheet, side: Option<&str>) -> Result<Printable> {
        let first = &self.first;
        let rules = self.rules.as_deref().map(Rules::find).transpose()?;
        if self.second.is_some() || is_a(FileKind::Scenarios, first) {
            let rules = match (&self.second, &self.rules) {
                (None, Some(_)) => refuse!("A scenario has its own rules. Leave out --rules."),
                // Only its rules are wanted, so no seed is drawn or shown yet.
                (Some(_), None) => Some(read_army(first, None, || (Seed(0), 0))?.rules.reference()),
                (_, rules) => rules.clone(),
            };
            let first = first.clone();
            let second = self.second.clone();
            let board = self.board.clone();
            let map = self.map.clone();
            of_battle(&Opponents { first, second, rules, board, map, seed: self.seed }, sheet == Sheet::Pack)
        } else if is_a(FileKind::Campaigns, first) {
            of_campaign(first, rules.clone(), side)
        } else if sheet == Sheet::Counters
            && !is_a(FileKind::Armies, first)
            && let Ok(rules) = Rules::find(first)
        {
            Ok(Printable::of_rules(rules.set))
        } else {
            let read = read_army(first, rules.as_ref(), || (seed_or_fresh(self.seed), 0))?;
            Ok(Printable::of_army(&read.army, read.rules.set))
        }
    }

    pub(super) fn print(self, sheet: Sheet, options: PrintOptions, side: Option<&str>) -> Result<Reply> {
        let options = PrintOptions { is_black_and_white: self.mono, paper: self.to.paper.into(), ..options };
        let printable = self.printable(sheet, side)?;
        if sheet == Sheet::Pack && self.to.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html"))
        {
            crate::storage::output::write_whole(&self.to.output, printable.battle_page()?.as_bytes())?;
            return Ok(self.to.saved(1));
        }
        self.to.save(&printable.document(sheet, options)?)
    }
}

impl TrueBoard {
    fn printable(&self, side: Option<&str>) -> Result<Printable> {
        let source = self.source.as_deref().or(self.board.as_deref()).unwrap_or_default();
        let on = |ground, seed| Ok(Printable::of_rules(Rules::usual()?.set).on(ground, seed));
        if is_a(FileKind::Campaigns, source) {
            of_campaign(source, None, side)
        } else if is_a(FileKind::Scenarios, source) {
            of_battle(
                &Opponents {
                    first: source.to_owned(),
                    second: None,
                    rules: None,
                    board: None,
                    map: None,
                    seed: self.seed,
                },
                true,
            )
        } else if is_a(FileKind::Maps, source) {
            let map = open_map(Path::new(source))?.map;
            on(map.ground, map.seed.unwrap_or(Seed(0)))
        } else if is_a(FileKind::Rules, source) {
            Ok(Printable::of_rules(Rules::find(source)?.set))
        } else {
            on(Ground::open(source.parse::<BoardId>()?), Seed(0))
        }
    }

    pub(super) fn print(self, side: Option<&str>) -> Result<Reply> {
        let mut printable = self.printable(side)?;
        if let Some((table, board)) = self.terrain.as_deref().zip(printable.board()) {
            let table = find_table(table)?;
            let seed = seed_or_fresh(self.seed);
            printable = printable.on(table.seeded(&board.board(), false, seed)?.ground, seed);
        }
        let options = PrintOptions {
            area: self.size.map(|size| Length::parse(&size, Length::CM)).transpose()?,
            is_bare: self.bare,
            is_black_and_white: self.mono,
            paper: self.to.paper.into(),
            ..PrintOptions::default()
        };
        self.to.save(&printable.document(Sheet::Board, options)?)
    }
}
