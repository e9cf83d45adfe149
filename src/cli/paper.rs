//! `print`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Subcommand, ValueEnum, value_parser};
use serde_json::json;

use super::args::{self, Opponents};
use super::army::read_army;
use super::{Reply, seed_or_fresh, warn};
use crate::board::{BoardId, Ground};
use crate::campaign::Turn;
use crate::dice::Seed;
use crate::export::{Format, save_pdf, save_picture};
use crate::fault::{Fault, Result, refuse};
use crate::files::{self, Kind, Rules, Source, Template, is_database};
use crate::pages::{Bases, Document, Length, Paper, SheetSize, map_picture, map_poster};
use crate::play::{Edition, Position, PrintOptions, Printable, Session, Sheet};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Output {
    #[arg(short, long, value_name = "X.pdf")]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    paper: args::Paper,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Size {
    #[default]
    Page,
    A5,
    Card,
}

/// Whose sheet it is.
#[derive(clap::Args)]
pub struct Subject {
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

#[derive(Subcommand)]
pub enum Print {
    /// A roster with tick boxes, of an army or of a campaign as it stands
    Roster(Subject),
    /// A card for each unit
    Cards(Subject),
    /// Counters at the size of real bases, with covers and blanks for fog of war
    Counters {
        #[command(flatten)]
        of: Subject,
        /// Such as 40mm or 2in
        #[arg(long, value_name = "LENGTH")]
        frontage: Option<String>,
        /// One depth for all, or those of foot, horse and guns, such as 20,30,40
        #[arg(long, value_name = "LENGTHS", value_delimiter = ',')]
        depths: Vec<String>,
        /// For each side; 0 leaves out the covers too
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=40))]
        blanks: Option<u8>,
    },
    /// The chits or cards that the rules draw; where they draw none, a chit for each unit
    Chits(Subject),
    /// The pack of a campaign that is moved by cards
    Deck(Subject),
    /// A battle's briefing, map, rosters, reference sheet and result slip
    Pack(Subject),
    /// A board at true scale, over as many sheets as it takes
    Board(TrueBoard),
    /// A campaign's map, chain or track, to a .pdf, .png or .svg file
    Map {
        #[arg(value_name = "FILE|TEMPLATE")]
        source: String,
        /// As it stood at the end of this turn, with arrows for the moves
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// Spread a PDF over four sheets
        #[arg(long)]
        poster: bool,
        #[command(flatten)]
        to: Output,
    },
    /// The diary as a book, with a map for each turn and battle
    Diary {
        file: PathBuf,
        #[command(flatten)]
        part: super::publish::Part,
        #[command(flatten)]
        to: Output,
    },
    /// A quick-reference sheet, made from a rule file or a campaign
    Qrs {
        #[arg(value_name = "RULES|TEMPLATE|FILE")]
        source: String,
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        size: Size,
        #[command(flatten)]
        to: Output,
    },
}

impl From<args::Paper> for Paper {
    fn from(paper: args::Paper) -> Self {
        match paper {
            args::Paper::A4 => Paper::A4,
            args::Paper::Letter => Paper::Letter,
        }
    }
}

pub(super) fn is_saved_campaign(path: &Path) -> bool {
    is_database(path) || path.extension().is_some_and(|ending| ending == "adjutant")
}

/// A saved campaign as it stands, or a design as it begins.
fn campaign(source: &str) -> Result<Position> {
    match is_saved_campaign(Path::new(source)) {
        true => Ok(Session::open(Path::new(source))?.position().clone()),
        false => Position::unplayed(Template::find(source)?, None, Seed(1)),
    }
}

fn is_a(kind: Kind, source: &str) -> bool {
    kind == Kind::Campaigns && is_saved_campaign(Path::new(source))
        || Source::find(kind, source, None).is_ok_and(|found| found.kind() == Ok(Some(kind)))
}

fn of_campaign(source: &str, rules: Option<Rules>) -> Result<Printable> {
    let war = campaign(source)?;
    Ok(Printable::of_campaign(&war, rules.map_or_else(|| war.rules().clone(), |rules| rules.set)))
}

fn of_battle(opponents: &Opponents, shows_ground: bool) -> Result<Printable> {
    let is_random =
        [Some(&opponents.first), opponents.second.as_ref()].into_iter().flatten().any(|army| army == "random");
    let seed = seed_or_fresh(opponents.seed.or((!shows_ground && !is_random).then_some(0)));
    let arrangement = super::battle::single_battle(opponents, seed)?.arrangement(Default::default(), false, seed)?;
    Ok(Printable::of_battle(Arc::new(arrangement.engagement), arrangement.rules.set))
}

impl Subject {
    fn printable(&self, sheet: Sheet) -> Result<Printable> {
        let (first, rules) = (&self.first, self.rules.as_deref().map(Rules::find).transpose()?);
        if self.second.is_some() || is_a(Kind::Scenarios, first) {
            let rules = match (&self.second, &self.rules) {
                (None, Some(_)) => refuse!("A scenario has its own rules. Leave out --rules."),
                // Only its rules are wanted, so no seed is drawn or shown yet.
                (Some(_), None) => Some(read_army(first, None, || (Seed(0), 0))?.rules.reference()),
                (_, rules) => rules.clone(),
            };
            let (first, second, board, map) =
                (first.clone(), self.second.clone(), self.board.clone(), self.map.clone());
            of_battle(&Opponents { first, second, rules, board, map, seed: self.seed }, sheet == Sheet::Pack)
        } else if is_a(Kind::Campaigns, first) {
            of_campaign(first, rules.clone())
        } else {
            let read = read_army(first, rules.as_ref(), || (seed_or_fresh(self.seed), 0))?;
            Ok(Printable::of_army(&read.army, read.rules.set))
        }
    }

    fn print(self, sheet: Sheet, options: PrintOptions) -> Result<Reply> {
        let options = PrintOptions { is_black_and_white: self.mono, paper: self.to.paper.into(), ..options };
        self.to.save(&self.printable(sheet)?.document(sheet, options)?)
    }
}

impl TrueBoard {
    fn printable(&self) -> Result<Printable> {
        let source = self.source.as_deref().or(self.board.as_deref()).unwrap_or_default();
        let on = |ground, seed| Ok(Printable::of_rules(Rules::usual()?.set).on(ground, seed));
        if is_a(Kind::Campaigns, source) {
            of_campaign(source, None)
        } else if is_a(Kind::Scenarios, source) {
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
        } else if is_a(Kind::Maps, source) {
            let map = files::kept_map(&Source::open(Path::new(source))?)?.map;
            on(map.ground, map.seed.unwrap_or(Seed(0)))
        } else if is_a(Kind::Rules, source) {
            Ok(Printable::of_rules(Rules::find(source)?.set))
        } else {
            on(Ground::open(source.parse::<BoardId>()?), Seed(0))
        }
    }

    fn print(self) -> Result<Reply> {
        let mut printable = self.printable()?;
        if let Some((table, board)) = self.terrain.as_deref().zip(printable.board()) {
            let (table, seed) =
                (files::terrain_table(&Source::find(Kind::Terrain, table, None)?)?, seed_or_fresh(self.seed));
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

impl Output {
    fn save(&self, document: &Document) -> Result<Reply> {
        save_pdf(document, &self.output)?.into_iter().for_each(warn);
        Ok(self.saved(document.pages.len()))
    }

    fn saved(&self, pages: usize) -> Reply {
        let file = self.output.display().to_string();
        Reply::new([format!("Saved {file} ({}).", counted(pages, "page"))], json!({ "file": file, "pages": pages }))
    }
}

pub(super) fn print(print: Print) -> Result<Reply> {
    let usual = PrintOptions::default();
    match print {
        Print::Roster(of) => of.print(Sheet::Roster, usual),
        Print::Cards(of) => of.print(Sheet::UnitCards, usual),
        Print::Chits(of) => of.print(Sheet::Chits, usual),
        Print::Deck(of) => of.print(Sheet::Deck, usual),
        Print::Pack(of) => of.print(Sheet::Pack, usual),
        Print::Counters { of, frontage, depths, blanks } => {
            let bases = Bases::typed(&frontage.unwrap_or_default(), &depths)?;
            of.print(Sheet::Counters, PrintOptions { bases, blanks, ..usual })
        }
        Print::Board(board) => board.print(),
        Print::Diary { file, part, to } => {
            super::publish::publish(&file, part, Edition::Book(to.paper.into()), &to.output)
        }
        Print::Map { source, turn, poster, to } => {
            let past = turn.map(|turn| Session::open(Path::new(&source))?.past(Turn(turn))).transpose()?;
            let (position, trails) = past.map_or_else(
                || Ok((campaign(&source)?, Vec::new())),
                |past| Ok::<_, Fault>((past.position, past.trails)),
            )?;
            let dateline = turn.map_or(position.dateline(), |turn| format!("The end of turn {turn}"));
            match Format::of(&to.output)? {
                Format::Pdf => to.save(&map_poster(position.scene(), &trails, &dateline, poster, to.paper.into())?),
                _ => save_picture(&map_picture(position.scene(), &trails)?, &to.output).map(|()| to.saved(1)),
            }
        }
        Print::Qrs { source, size, to } => {
            let size = match size {
                Size::Page => SheetSize::Page,
                Size::A5 => SheetSize::A5,
                Size::Card => SheetSize::Card,
            };
            let options = PrintOptions { size, paper: to.paper.into(), ..usual };
            to.save(&match is_a(Kind::Campaigns, &source) {
                true => of_campaign(&source, None)?.document(Sheet::Campaign, options)?,
                false => Printable::of_rules(Rules::find(&source)?.set).document(Sheet::Rules, options)?,
            })
        }
    }
}
