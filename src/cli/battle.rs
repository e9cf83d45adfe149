//! `battle` and `fight`.

use serde_json::json;

use super::args::{Battle, End, Fight, Opponents};
use super::army::read_army;
use super::campaign::{log_lines, prompt};
use super::{Reply, seed_or_fresh};
use crate::dice::Seed;
use crate::fault::{Fault, Result};
use crate::files::{self, Kind, Rules, Source};
use crate::game::{Pair, Role};
use crate::opponent::Tally;
use crate::play::{Seat, Session, SingleBattle};
use crate::prose::estimate_note;

pub(super) fn single_battle(opponents: &Opponents, seed: Seed) -> Result<SingleBattle> {
    let Some((second, rules)) = opponents.second.as_deref().zip(opponents.rules.as_deref()) else {
        let (scenario, rules) = files::scenario(&Source::find(Kind::Scenarios, &opponents.first, None)?)?;
        return SingleBattle::of(scenario, rules);
    };
    let rules = Rules::find(rules)?;
    let armies = Pair::new(
        read_army(&opponents.first, Some(&rules), || (seed, 0))?.army,
        read_army(second, Some(&rules), || (seed, 1))?.army,
    );
    let battle = SingleBattle::between(armies, rules, opponents.board.as_deref().map(str::parse).transpose()?)?;
    match &opponents.map {
        Some(path) => battle.on(files::kept_map(&Source::open(path)?)?.map.ground),
        None => Ok(battle),
    }
}

pub(super) fn battle(args: Battle) -> Result<Reply> {
    let seed = seed_or_fresh(args.opponents.seed);
    let single = single_battle(&args.opponents, seed)?;
    if let Some(runs) = args.runs {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build();
        let pool =
            pool.map_err(|error| Fault::new(format!("The threads could not be started: {error}. Use fewer.")))?;
        return Ok(tally_reply(&single, pool.install(|| single.forecast(runs, args.players, seed))?, seed));
    }
    let (battle, outcome, facts) = single.fight(args.players, seed)?;
    let (engagement, log) = (&battle.engagement, log_lines(&battle.engagement, &battle.rules, &facts, None));
    let lost = Pair::each(|side| engagement.lost(&outcome.remains, side));
    let json = json!({
        "result": outcome.verdict.result, "turns": outcome.turns,
        "attacker_lost": lost.attacker, "defender_lost": lost.defender, "seed": seed, "estimate": !battle.rules.has_board(), "log": log,
    });
    let losses = Role::BOTH
        .map(|side| format!("{} lost {}.", engagement.forces[side].name, battle.rules.measure.of(lost[side])));
    Ok(Reply::new(log.into_iter().chain([losses.join(" ")]), json))
}

fn tally_reply(single: &SingleBattle, tally: Tally, seed: Seed) -> Reply {
    let (armies, mean_turns) = (&single.scenario.armies, tally.share(tally.turns));
    let shares = [
        (format!("{} (attacking) won", armies.attacker.name), tally.attacker),
        (format!("{} won", armies.defender.name), tally.defender),
        ("Drawn".to_owned(), tally.draw),
    ];
    let lines = shares.map(|(label, count)| format!("{label}: {count} ({:.1}%)", 100.0 * tally.share(count)));
    let summary = format!(
        "{} runs; margin ±{:.1} points; {mean_turns:.1} turns on average.",
        tally.runs(),
        100.0 * tally.margin()
    );
    let json = json!({
        "runs": tally.runs(), "attacker": tally.attacker, "defender": tally.defender, "draw": tally.draw,
        "margin": tally.margin(), "mean_turns": mean_turns, "steps": tally.steps, "seed": seed, "estimate": !single.rules.set.has_board(),
    });
    Reply::new(lines.into_iter().chain([summary]).chain(estimate_note(&single.rules.set)), json)
}

pub(super) fn set_up(args: Fight) -> Result<Reply> {
    let seed = seed_or_fresh(args.opponents.seed);
    let single = single_battle(&args.opponents, seed)?;
    let seat = |end| if args.computer.contains(&end) { Seat::Computer } else { Seat::Person };
    let arrangement = single.arrangement(Pair::new(seat(End::Attacker), seat(End::Defender)), false, seed)?;
    Ok(prompt(Session::arrange_in(&args.file, arrangement, seed)?.position(), false))
}
