//! `generate`: a new campaign design.

use std::path::PathBuf;

use super::reply::{Reply, seed_or_fresh, warn};
use crate::app::countries::{candidates, contact_sheet};
use crate::app::editor::{CampaignShape, MapKind, Names, Recipe};
use crate::engine::country::Nature;
use crate::engine::fault::{Result, refuse};
use crate::present::draw::Palette;
use crate::storage::files::home_folder;
use crate::storage::output::{save_picture, write_whole};

#[derive(clap::Args)]
pub struct GenerateArgs {
    shape: CampaignShape,
    file: PathBuf,
    #[arg(long, value_name = "N")]
    columns: Option<usize>,
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    #[arg(long, value_name = "N", default_value_t = 2)]
    sides: usize,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A contest for its places, with no marches
    #[arg(long)]
    contest: bool,
    /// What a country is played as; provinces unless it is given
    #[arg(long, value_enum, ignore_case = true, help_heading = "A country")]
    play: Option<MapKind>,
    /// How many towns or provinces it has
    #[arg(long, value_name = "N", help_heading = "A country")]
    places: Option<usize>,
    /// Per cent of the map: 0 is inland, 30 a coast, 48 a peninsula and 60 an island
    #[arg(long, value_name = "N", help_heading = "A country")]
    sea: Option<u8>,
    /// From 0 to 100
    #[arg(long, value_name = "N", default_value_t = Nature::USUAL.mountains, help_heading = "A country")]
    mountains: u8,
    /// From 0 to 100
    #[arg(long, value_name = "N", default_value_t = Nature::USUAL.woods, help_heading = "A country")]
    woods: u8,
    /// Make FILE a .png or .svg of six countries, from seeds in a row, in place of a design
    #[arg(long, help_heading = "A country")]
    sheet: bool,
}

pub(super) fn generate(args: GenerateArgs) -> Result<Reply> {
    let usual = Recipe::of(args.shape, args.play, args.sides, seed_or_fresh(args.seed));
    if args.file.exists() && !args.sheet {
        refuse!("{}: this file already exists, and has been left as it is. Choose another name.", args.file.display());
    } else if args.shape == CampaignShape::Country
        && usual.kind.tiling().is_none()
        && args.columns.or(args.rows).is_some()
    {
        refuse!("Only hexes and squares have columns and rows. Add --play hexes, or say how many with --places.");
    } else if args.shape != CampaignShape::Country && (args.places.is_some() || args.sea.is_some() || args.sheet) {
        refuse!("--places, --sea and --sheet are for a country. Use \"generate country\".");
    } else if args.play.is_some_and(|kind| kind != usual.kind) {
        refuse!("This cannot be played in that way. Use \"generate country\", or leave out --play.");
    }
    let recipe = Recipe {
        columns: args.columns.unwrap_or(usual.columns),
        rows: args.rows.unwrap_or(usual.rows),
        places: args.places,
        is_contest: args.contest,
        nature: Nature { sea: args.sea.or(usual.nature.sea), mountains: args.mountains, woods: args.woods },
        ..usual
    };
    let names = Names::read(&home_folder())?;
    if args.sheet {
        let sheet = contact_sheet(&candidates(recipe, &names, None, &Palette::LIGHT)?);
        save_picture(&sheet, &args.file)?.into_iter().for_each(warn);
    } else {
        write_whole(&args.file, recipe.cook(&names)?.text.as_bytes())?;
    }
    Ok(Reply::saved(&args.file))
}
