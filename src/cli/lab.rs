//! `lab`.

use std::path::PathBuf;

use clap::value_parser;
use serde_json::{Value, json};

use super::progress::watched;
use super::reply::{Reply, aligned, seed_or_fresh, warn};
use crate::app::lab::{Lab, Variation};
use crate::engine::battle::BattleResult;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::opponent::{Commander, Forecast};
use crate::engine::text::percentage;
use crate::present::draw::Palette;
use crate::present::draw::comparison::{ComparisonRow, comparison};
use crate::storage::files::{self, FileKind, Rules, Source, home_folder};
use crate::storage::output::{FileFormat, save_picture};

/// Give any flag more than once to compare its values. Every combination is fought.
#[derive(clap::Args)]
pub struct LabArgs {
    /// A scenario; or the attacking army. With neither, two armies that suit the first rules
    #[arg(value_name = "SCENARIO|ARMY")]
    first: Option<String>,
    /// The defending army
    #[arg(value_name = "ARMY")]
    second: Option<String>,
    #[arg(long)]
    rules: Vec<String>,
    #[arg(long, value_name = "ID")]
    board: Vec<String>,
    /// Another attacking army
    #[arg(long, value_name = "ARMY")]
    attacker: Vec<String>,
    /// Another defending army
    #[arg(long, value_name = "ARMY")]
    defender: Vec<String>,
    /// As for `battle`
    #[arg(long, value_name = "A,B", value_parser = super::args::commanders)]
    players: Vec<Pair<Commander>>,
    /// For each variation
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    runs: u64,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the plots, as PNG or SVG
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn tally_json(tally: &Forecast) -> Value {
    json!({
        "runs": tally.runs(), "attacker": tally.attacker, "defender": tally.defender, "draw": tally.draw,
        "margin": tally.margin(), "mean_turns": tally.turns.mean(), "steps": tally.steps,
        "mean_attacker_lost": tally.losses.attacker.mean(), "mean_defender_lost": tally.losses.defender.mean(),
    })
}

/// Each variation with each of the values, or as it is if there are none.
fn varied<T: Clone>(all: Vec<Variation>, values: &[T], set: impl Fn(&mut Variation, T)) -> Vec<Variation> {
    let with = |variation: &Variation, value: &T| {
        let mut variation = variation.clone();
        set(&mut variation, value.clone());
        variation
    };
    if values.is_empty() {
        all
    } else {
        all.iter().flat_map(|one| values.iter().map(move |value| with(one, value))).take(1000).collect()
    }
}

fn variations(args: &LabArgs) -> Result<Vec<Variation>> {
    let rules = args.rules.iter().map(|id| Rules::find(id)).collect::<Result<Vec<_>>>()?;
    let boards = args.board.iter().map(|id| id.parse().map(Some)).collect::<Result<Vec<_>>>()?;
    let (first, armies) = match (&args.first, &args.second) {
        (Some(_), None) if !(boards.is_empty() && args.attacker.is_empty() && args.defender.is_empty()) => {
            refuse!("A scenario has its own board and armies. Name two armies instead.");
        }
        (Some(scenario), None) => {
            let (_, own) = files::scenario(&Source::find(FileKind::Scenarios, scenario, None)?)?;
            (Variation { scenario: Some(scenario.clone()), ..Variation::under(own) }, Pair::default())
        }
        _ => {
            let named = |first: &Option<String>, more: &[String]| first.iter().chain(more).cloned().collect::<Vec<_>>();
            let armies = Pair::new(named(&args.first, &args.attacker), named(&args.second, &args.defender));
            (Variation::under(rules.first().cloned().map_or_else(Rules::usual, Ok)?), armies)
        }
    };
    let all = varied(vec![first], &rules, |one, rules| one.rules = rules);
    let all = varied(all, &boards, |one, board| one.board = board);
    let all = varied(all, &armies.attacker, |one, army| one.armies.attacker = army);
    let all = varied(all, &armies.defender, |one, army| one.armies.defender = army);
    Ok(varied(all, &args.players, |one, players| one.commanders = players))
}

pub(super) fn lab(args: LabArgs) -> Result<Reply> {
    if args.output.as_deref().map(FileFormat::of).transpose()? == Some(FileFormat::Pdf) {
        refuse!("The plots are saved as PNG or SVG. Change the file’s ending.");
    }
    let seed = seed_or_fresh(args.seed);
    let lab = Lab::new(&variations(&args)?, args.runs, seed, &home_folder())?;
    let tallies = watched(lab.all_runs(), args.threads, |watch| lab.run(watch, &|_| {}))?;
    let rows = lab.rows(&tallies);
    if let Some(path) = &args.output {
        save_picture(&comparison(&lab.title, &rows, 900.0, &Palette::LIGHT), path)?.into_iter().for_each(warn);
    }
    let cells = |row: &ComparisonRow| {
        let shares = BattleResult::ALL.map(|result| format!("{:.1}%", 100.0 * row.tally.share(result)));
        let [attacker, defender] = Role::BOTH.map(|side| percentage(row.toll(side)));
        let rest = [
            format!("±{:.1}", 100.0 * row.tally.margin()),
            format!("{:.1}", row.tally.turns.mean()),
            format!("{attacker} and {defender}"),
        ];
        [row.name.to_owned()].into_iter().chain(shares).chain(rest).collect()
    };
    let heads = ["", "Attacker", "Defender", "Drawn", "Margin", "Turns", "Strength lost"].map(str::to_owned).to_vec();
    let table = aligned(&[heads].into_iter().chain(rows.iter().map(cells)).collect::<Vec<_>>());
    let remarks = rows.iter().skip(1).map(|row| format!("{}, beside {}: {}", row.name, rows[0].name, row.remark));
    let entry = |row: &ComparisonRow| {
        let mut json = tally_json(row.tally);
        (json["name"], json["turns"]) = (json!(row.name), json!(row.tally.turns.counts()));
        json
    };
    let json = json!({ "title": lab.title, "seed": seed, "variations": rows.iter().map(entry).collect::<Vec<_>>() });
    Ok(Reply::new([lab.title.clone()].into_iter().chain(table).chain(remarks), json))
}
