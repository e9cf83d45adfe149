//! `print`.

mod output;
mod subject;

use std::path::{Path, PathBuf};

use clap::{Subcommand, value_parser};

use self::output::{Output, Size};
use self::subject::{PrintSubject, TrueBoard, campaign, is_a, of_campaign};
use super::post::open_as;
use super::reply::{Reply, warn};
use crate::app::printing::{PrintOptions, Printable, Sheet};
use crate::app::publish::Edition;
use crate::engine::campaign::Turn;
use crate::engine::fault::{Fault, Result};
use crate::present::pages::{Bases, PackLength, SheetSize, map_picture, map_poster};
use crate::storage::files::{FileKind, Rules};
use crate::storage::output::{FileFormat, save_picture};

#[derive(Subcommand)]
pub enum PrintCommand {
    /// A roster with tick boxes, of an army or of a campaign as it stands
    Roster(PrintSubject),
    /// A card for each unit
    Cards(PrintSubject),
    /// Counters at the size of real bases, for an army, a battle, a campaign or a rule set
    Counters {
        #[command(flatten)]
        of: PrintSubject,
        /// Such as 40mm or 2in
        #[arg(long, value_name = "LENGTH")]
        frontage: Option<String>,
        /// One depth for all, or those of foot, horse and guns, such as 20,30,40
        #[arg(long, value_name = "LENGTHS", value_delimiter = ',')]
        depths: Vec<String>,
        /// For each side, with a cover for each unit; otherwise only under fog of war
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=40))]
        blanks: Option<u8>,
    },
    /// The chits or cards that the rules draw; where they draw none, a chit for each unit
    Chits(PrintSubject),
    /// A campaign's own decks, and the pack of one that is moved by cards
    Deck(PrintSubject),
    /// A battle's briefing, map, rosters, reference sheet and result slip; to a .html file, as a page for a tablet
    Pack(PackArgs),
    /// The packs of every battle that is waiting
    Packs(PackArgs),
    /// A tournament’s latest round
    Pairings(PrintSubject),
    /// A battle log’s or a tournament’s standings
    Standings(PrintSubject),
    /// A score slip for each table of the latest round
    Slips(PrintSubject),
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
        part: super::publish::ScopeArgs,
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

#[derive(clap::Args)]
pub struct PackArgs {
    #[command(flatten)]
    of: PrintSubject,
    /// Start each part on a page of its own
    #[arg(long)]
    long: bool,
}

impl PackArgs {
    fn print(self, sheet: Sheet, side: Option<&str>) -> Result<Reply> {
        let length = if self.long { PackLength::Long } else { PackLength::Short };
        self.of.print(sheet, PrintOptions { length, ..PrintOptions::default() }, side)
    }
}

pub(super) fn print(print: PrintCommand, side: Option<&str>) -> Result<Reply> {
    let usual = PrintOptions::default();
    match print {
        PrintCommand::Roster(of) => of.print(Sheet::Roster, usual, side),
        PrintCommand::Cards(of) => of.print(Sheet::UnitCards, usual, side),
        PrintCommand::Chits(of) => of.print(Sheet::Chits, usual, side),
        PrintCommand::Deck(of) => of.print(Sheet::Deck, usual, side),
        PrintCommand::Pack(pack) => pack.print(Sheet::Pack, side),
        PrintCommand::Counters { of, frontage, depths, blanks } => {
            let bases = Bases::typed(&frontage.unwrap_or_default(), &depths)?;
            of.print(Sheet::Counters, PrintOptions { bases, blanks, ..usual }, side)
        }
        PrintCommand::Packs(packs) => packs.print(Sheet::Packs, side),
        PrintCommand::Pairings(of) => of.print(Sheet::Pairings, usual, side),
        PrintCommand::Standings(of) => of.print(Sheet::Standings, usual, side),
        PrintCommand::Slips(of) => of.print(Sheet::Slips, usual, side),
        PrintCommand::Board(board) => board.print(side),
        PrintCommand::Diary { file, part, to } => {
            super::publish::publish(&open_as(&file, side)?, part, Edition::Book(to.paper.into()), &to.output)
        }
        PrintCommand::Map { source, turn, poster, to } => {
            let past = turn.map(|turn| open_as(Path::new(&source), side)?.past(Turn(turn))).transpose()?;
            let (view, trails) = past.map_or_else(
                || Ok((campaign(&source, side)?, Vec::new())),
                |past| Ok::<_, Fault>((past.view, past.trails)),
            )?;
            let dateline = turn.map_or(view.dateline(), |turn| format!("The end of turn {turn}"));
            match FileFormat::of(&to.output)? {
                FileFormat::Pdf => to.save(&map_poster(view.scene(), &trails, &dateline, poster, to.paper.into())?),
                FileFormat::Png | FileFormat::Svg => {
                    save_picture(&map_picture(view.scene(), &trails)?, &to.output)?.into_iter().for_each(warn);
                    Ok(to.saved(1))
                }
            }
        }
        PrintCommand::Qrs { source, size, to } => {
            let size = match size {
                Size::Page => SheetSize::Page,
                Size::A5 => SheetSize::A5,
                Size::Card => SheetSize::Card,
            };
            let options = PrintOptions { size, paper: to.paper.into(), ..usual };
            to.save(&match is_a(FileKind::Campaigns, &source) {
                true => of_campaign(&source, None, side)?.document(Sheet::Campaign, options)?,
                false => Printable::of_rules(Rules::find(&source)?.set).document(Sheet::Rules, options)?,
            })
        }
    }
}
