//! `terrain`, and how every command finds a table or a kept map.

use std::path::{Path, PathBuf};

use clap::value_parser;
use serde_json::{Value, json};

use super::args::PaperName;
use super::reply::{Reply, aligned, seed_or_fresh, warn};
use crate::app::editor::Sketch;
use crate::engine::board::{Board, BoardId, Ground, PlacedPiece};
use crate::engine::dice::parse_faces;
use crate::engine::fault::{Result, refuse};
use crate::engine::terrain::{KeptMap, TerrainPiece, TerrainTable, Thrown, pieces_in_words, written};
use crate::present::pages::laying_out;
use crate::storage::files::{self, FileKind, Source};
use crate::storage::output::Atlas;

/// More would be too small to see in one picture.
const MOST_ON_A_SHEET: u64 = 100;

#[derive(clap::Args)]
pub struct TerrainArgs {
    /// A table, or a kept map to show or change
    table: String,
    /// 3x3 unless it is given. An open table is such as 6x4ft, 72x48in or 180x120cm
    #[arg(long, value_name = "ID", conflicts_with = "from")]
    board: Option<String>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Your own dice, such as 3,7
    #[arg(long, conflicts_with_all = ["seed", "count", "from"])]
    dice: Option<String>,
    /// Put a town in the centre
    #[arg(long)]
    town: bool,
    /// This many maps, from seeds in a row
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000))]
    count: Option<u64>,
    /// Of a landscape: temperate, hilly, desert or chaco
    #[arg(long)]
    preset: Option<String>,
    /// Of a landscape, as a percentage of the usual
    #[arg(long, value_name = "N")]
    density: Option<u16>,
    /// The pieces that you own, such as "2 hills 12x8in, three woods, no river". Add "they join" if they do
    #[arg(long = "box", value_name = "PIECES", default_value = "", hide_default_value = true)]
    owned: String,
    /// Throw this kept map again, all but its locked areas
    #[arg(long, value_name = "FILE", requires = "lock")]
    from: Option<PathBuf>,
    /// Areas or blocks, such as A1,C2-D4
    #[arg(long, value_name = "AREAS", value_delimiter = ',', requires = "from")]
    lock: Vec<String>,
    /// Such as B2=wood or A3-F3=road; may be repeated
    #[arg(long, value_name = "AREAS=WHAT")]
    paint: Vec<String>,
    /// Such as "B2=Crow Wood"; may be repeated
    #[arg(long, value_name = "AREA=NAME")]
    name: Vec<String>,
    /// A .svg, .png or .pdf file, or .toml to keep the map
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the maps together on a contact sheet; twelve unless --count says otherwise
    #[arg(long, requires = "output", conflicts_with = "dice")]
    sheet: bool,
    /// In black and white
    #[arg(long)]
    mono: bool,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    paper: PaperName,
}

pub(super) fn find_table(id_or_path: &str) -> Result<TerrainTable> {
    files::terrain_table(&Source::find(FileKind::Terrain, id_or_path, None)?)
}

pub(super) fn open_map(path: &Path) -> Result<KeptMap> {
    files::kept_map(&Source::open(path)?)
}

pub(super) fn terrain(args: TerrainArgs) -> Result<Reply> {
    let source = Source::find(FileKind::Terrain, &args.table, None)?;
    let (mut maps, credit) = match source.kind()? {
        Some(FileKind::Maps) if args.shapes_a_throw() => refuse!(
            "{} is a kept map, so nothing is thrown. To throw it again, name a table and add --from and --lock.",
            args.table
        ),
        Some(FileKind::Maps) => (vec![files::kept_map(&source)?], String::new()),
        _ => {
            let mut table = files::terrain_table(&source)?;
            table.tune(args.preset.as_deref(), args.density)?;
            table.owned = args.owned.parse()?;
            let kept = |map| KeptMap { name: "The battlefield".to_owned(), table: table.name.clone(), map };
            (args.throw(&table)?.into_iter().map(kept).collect(), table.credit.clone())
        }
    };
    maps.iter_mut().try_for_each(|kept| args.retouch(kept.map.clone().into()).map(|sketch| kept.map = sketch.map))?;
    maps.iter().filter_map(|kept| kept.map.warning.as_ref()).for_each(warn);
    let atlas = Atlas { maps, credit, is_black_and_white: args.mono, is_contact_sheet: args.sheet };
    let saved = args.output.map(|path| atlas.save(args.paper.into(), &path)).transpose()?.unwrap_or_default();
    saved.warning.into_iter().for_each(warn);
    let lines = atlas.maps.iter().flat_map(|kept| map_lines(&kept.map.ground.board.board(), &kept.map));
    let lines = lines.chain(saved.files.iter().map(|path| format!("Saved {}", path.display())));
    Ok(Reply::new(lines, atlas.maps.iter().map(|kept| map_json(&kept.map.ground.board.board(), &kept.map)).collect()))
}

impl TerrainArgs {
    fn shapes_a_throw(&self) -> bool {
        [&self.board, &self.dice, &self.preset].iter().any(|word| word.is_some())
            || self.seed.or(self.count).is_some()
            || self.density.is_some()
            || self.from.is_some()
            || self.town
            || !self.owned.is_empty()
    }

    fn throw(&self, table: &TerrainTable) -> Result<Vec<Thrown>> {
        let board = self.board.as_deref().map_or(Ok(BoardId::SMALL), str::parse)?.board();
        let count = self.count.unwrap_or(if self.sheet { 12 } else { 1 });
        if let Some(dice) = &self.dice {
            return Ok(vec![table.typed(&board, self.town, &parse_faces(dice)?)?]);
        } else if self.sheet && count > MOST_ON_A_SHEET {
            refuse!("A contact sheet holds up to {MOST_ON_A_SHEET} maps.");
        }
        let first = seed_or_fresh(self.seed);
        let old = self.from.as_deref().map(open_map).transpose()?;
        let old = old
            .map(|old| {
                written::areas(&old.map.ground.board.board(), &self.lock).map(|locked| Sketch { map: old.map, locked })
            })
            .transpose()?;
        let throw = |index| match &old {
            Some(old) => old.thrown_again(table, self.town, first.plus(index)).map(|sketch| sketch.map),
            None => table.seeded(&board, self.town, first.plus(index)),
        };
        (0..count).map(throw).collect()
    }

    fn retouch(&self, mut sketch: Sketch) -> Result<Sketch> {
        let board = sketch.map.ground.board.board();
        let parts = |change: &str| match change.split_once('=') {
            Some((areas, what)) => {
                Ok((written::areas(&board, &areas.split(',').map(str::to_owned).collect::<Vec<_>>())?, what.to_owned()))
            }
            None => refuse!("\"{change}\" needs an area and an equals sign in front, as in B2=wood."),
        };
        for (areas, what) in self.paint.iter().map(|change| parts(change)).collect::<Result<Vec<_>>>()? {
            let brush = what.parse()?;
            areas.into_iter().for_each(|area| sketch.paint(area, brush));
        }
        for (areas, name) in self.name.iter().map(|change| parts(change)).collect::<Result<Vec<_>>>()? {
            if let Some(&area) = areas.first() {
                sketch.name(area, &name);
            }
        }
        Ok(sketch)
    }
}

fn map_lines(board: &Board, map: &Thrown) -> Vec<String> {
    let dice: Vec<String> = map.dice.iter().map(ToString::to_string).collect();
    let heading =
        [map.seed.map(|seed| format!("Seed {seed}")), (!dice.is_empty()).then(|| format!("Dice {}", dice.join(" ")))];
    let areas: Vec<_> = board.field().collect();
    let rows = areas.chunk_by(|&one, &two| board.cell(one).row == board.cell(two).row);
    let rows = rows.map(|row| row.iter().map(|&area| map.ground.describe(area).replace("open ground", "·")).collect());
    let grid = if map.ground.table().is_some() { laying_out(&map.ground) } else { aligned(&rows.collect::<Vec<_>>()) };
    let names = map.ground.names.iter().map(|(area, name)| format!("{} is {name}.", board.name(*area)));
    let pieces = format!("To lay out: {}.", pieces_in_words(&map.ground));
    [heading.into_iter().flatten().collect::<Vec<_>>().join(" · ")]
        .into_iter()
        .chain(grid)
        .chain(names.filter(|_| map.ground.table().is_none()))
        .chain([pieces])
        .collect()
}

fn map_json(board: &Board, map: &Thrown) -> Value {
    let ground = &map.ground;
    let area = |area| {
        let cell = board.cell(area);
        let mut json = json!({ "row": cell.row + 1, "column": cell.column + 1, "terrain": ground.terrain(area), "road": ground.roads.contains(&area) });
        ground.fords.contains(&area).then(|| json["ford"] = json!(true));
        if let Some(name) = ground.name_of(area) {
            json["name"] = json!(name);
        }
        json
    };
    let pieces = TerrainPiece::all()
        .map(|piece| (piece.name().to_owned(), json!(piece.count(ground))))
        .filter(|(_, count)| *count != 0);
    let mut json = json!({ "seed": map.seed, "dice": map.dice });
    match ground.table() {
        Some(table) => {
            json["table"] = json!({ "width": inches(table.width), "depth": inches(table.height) });
            json["features"] = ground.placements().iter().map(|placed| feature_json(ground, placed)).collect();
            let roads = board.field().filter(|area| ground.roads.contains(area));
            let middles = roads.map(|area| ground.on_the_table(area));
            json["roads"] = middles.map(|at| json!({ "x": inches(at.x), "y": inches(at.y) })).collect();
        }
        None => json["areas"] = board.field().map(area).collect(),
    }
    json["pieces"] = pieces.collect();
    json
}

/// To a sixty-fourth, which adds up exactly, so that boxes which touch never seem to overlap.
fn inches(length: f32) -> Value {
    let rounded = f64::from((length * 64.0).round()) / 64.0;
    if rounded.fract() == 0.0 { json!(rounded as i64) } else { json!(rounded) }
}

fn feature_json(ground: &Ground, placed: &PlacedPiece) -> Value {
    let PlacedPiece { terrain, rect, areas, .. } = placed;
    let span = |from: f32, to: f32| inches(((to * 64.0).round() - (from * 64.0).round()) / 64.0);
    let (width, depth) = (span(rect.left, rect.right()), span(rect.top, rect.bottom()));
    let mut json =
        json!({ "terrain": terrain, "x": inches(rect.left), "y": inches(rect.top), "width": width, "depth": depth });
    if let Some(name) = areas.iter().find_map(|&area| ground.name_of(area)) {
        json["name"] = json!(name);
    }
    json
}
