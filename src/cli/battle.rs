//! `battle`, `fight`, `odds` and `log`.

use std::path::Path;

use serde_json::json;

use super::args::{BattleArgs, FightArgs, Opponents};
use super::army::read_army;
use super::campaign::seats;
use super::lab::tally_json;
use super::progress::watched;
use super::prompt::prompt;
use super::reply::{Reply, seed_or_fresh};
use super::terrain::open_map;
use crate::app::lab::{SingleBattle, odds_of};
use crate::app::session::Session;
use crate::engine::battle::{BattleResult, Engagement, Fact};
use crate::engine::campaign::BattleNumber;
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::opponent::{Commander, Forecast, PlayStyle, Watch};
use crate::engine::rules::RuleSet;
use crate::engine::view::Fighting;
use crate::present::prose::{battle_log, dice_tally, estimate_note};
use crate::storage::files::{self, FileKind, Rules, Source};

pub(super) fn single_battle(opponents: &Opponents, seed: Seed) -> Result<SingleBattle> {
    let Some((second, rules)) = opponents.second.as_deref().zip(opponents.rules.as_deref()) else {
        let (scenario, rules) = files::scenario(&Source::find(FileKind::Scenarios, &opponents.first, None)?)?;
        return SingleBattle::of(scenario, rules);
    };
    let rules = Rules::find(rules)?;
    let armies = Pair::new(
        read_army(&opponents.first, Some(&rules), || (seed, 0))?.army,
        read_army(second, Some(&rules), || (seed, 1))?.army,
    );
    let battle = SingleBattle::between(armies, rules, opponents.board.as_deref().map(str::parse).transpose()?)?;
    match &opponents.map {
        Some(path) => battle.on(open_map(path)?.map.ground),
        None => Ok(battle),
    }
}

pub(super) fn battle(args: BattleArgs) -> Result<Reply> {
    if args.exact {
        return exact(&args);
    }
    let seed = seed_or_fresh(args.opponents.seed);
    let players = args.players.unwrap_or_default();
    let single = single_battle(&args.opponents, seed)?;
    if let Some(runs) = args.runs {
        let tally = watched(runs, args.threads, |watch| single.forecast(0..runs, players, seed, watch))?;
        return Ok(tally_reply(&single, &tally, seed));
    }
    let (battle, outcome, facts) = single.fight(players, seed)?;
    let engagement = &battle.engagement;
    let log = log_lines(&battle.engagement, &battle.rules, &facts, None);
    let lost = Pair::each(|side| engagement.lost(&outcome.remains, side));
    let json = json!({
        "result": outcome.verdict.result, "turns": outcome.turns,
        "attacker_lost": lost.attacker, "defender_lost": lost.defender, "seed": seed, "estimate": !battle.rules.has_board(), "log": log,
    });
    let losses = Role::BOTH
        .map(|side| format!("{} lost {}.", engagement.forces[side].name, battle.rules.measure.of(lost[side])));
    Ok(Reply::new(log.into_iter().chain([losses.join(" ")]), json))
}

fn labels(single: &SingleBattle) -> [String; 3] {
    let armies = &single.scenario.armies;
    [format!("{} (attacking) won", armies.attacker.name), format!("{} won", armies.defender.name), "Drawn".to_owned()]
}

fn tally_reply(single: &SingleBattle, tally: &Forecast, seed: Seed) -> Reply {
    let counts = BattleResult::ALL.into_iter().zip([tally.attacker, tally.defender, tally.draw]);
    let lines = labels(single)
        .into_iter()
        .zip(counts)
        .map(|(label, (result, count))| format!("{label}: {count} ({:.1}%)", 100.0 * tally.share(result)));
    let [attacker, defender] = Role::BOTH.map(|side| tally.losses[side].mean());
    let summary = [
        format!(
            "{} runs; margin ±{:.1} points; {:.1} turns on average.",
            tally.runs(),
            100.0 * tally.margin(),
            tally.turns.mean()
        ),
        format!(
            "The attacker lost {attacker:.1} {} on average, and the defender {defender:.1}.",
            single.rules.set.measure.name()
        ),
    ];
    let mut json = tally_json(tally);
    (json["seed"], json["estimate"]) = (json!(seed), json!(!single.rules.set.has_board()));
    Reply::new(lines.chain(summary).chain(estimate_note(&single.rules.set)), json)
}

fn exact(args: &BattleArgs) -> Result<Reply> {
    let style = |side: Role| match args.players.map(|players| players[side]) {
        None | Some(Commander::Strong(_)) => Ok(PlayStyle::Best),
        Some(Commander::Listed) => Ok(PlayStyle::Listed),
        Some(Commander::Random) => Ok(PlayStyle::Random),
        Some(Commander::Quick) => {
            refuse!("There are no exact odds for quick. Leave out --players for best play, or use --runs.")
        }
    };
    let styles = Pair::new(style(Role::Attacker)?, style(Role::Defender)?);
    let seed = Seed(args.opponents.seed.unwrap_or(0));
    let single = single_battle(&args.opponents, seed)?;
    let Pair { attacker, defender } = single.exact(styles, seed)?;
    let draw = (1.0 - attacker - defender).max(0.0);
    let lines = labels(&single)
        .into_iter()
        .zip([attacker, defender, draw])
        .map(|(label, chance)| format!("{label}: {:.2}%", 100.0 * chance));
    let is_thrown = single.table.is_some() && single.scenario.ground.is_none();
    let ground = is_thrown.then(|| format!("This is on the ground that seed {seed} gives."));
    Ok(Reply::new(lines.chain(ground), json!({ "attacker": attacker, "defender": defender, "draw": draw })))
}

pub(super) fn odds(session: &Session) -> Result<Reply> {
    let Some(engagement) = session.view().engagement() else {
        refuse!("No battle is due, so there are no odds to give.")
    };
    let odds = odds_of(session.view().rules_in_hand().clone(), engagement, &Watch::default())?;
    let losses = Role::BOTH.map(|side| format!("{} is likely to lose {}.", odds.names[side], odds.likely_loss(side)));
    let [attacker, defender, draw] = BattleResult::ALL.map(|result| odds.chance(result));
    let json = json!({
        "attacker": attacker, "defender": defender, "draw": draw, "margin": odds.margin(), "exact": odds.exact.is_some(),
        "attacker_lost": odds.tally.losses.attacker.mean(), "defender_lost": odds.tally.losses.defender.mean(),
    });
    Ok(Reply::new([format!("{} ({}).", odds.summary(), odds.basis())].into_iter().chain(losses), json))
}

pub(super) fn set_up(args: FightArgs) -> Result<Reply> {
    let seed = seed_or_fresh(args.opponents.seed);
    let single = single_battle(&args.opponents, seed)?;
    let seats = seats(&args.computer, &Role::BOTH.map(|side| [side.id(); 2]))?;
    let arrangement = single.arrangement(Pair::new(seats[0], seats[1]), false, seed)?;
    prompt(&Session::arrange_in(&args.file, arrangement, seed)?, false, false)
}

pub(super) fn log(file: &Path, number: Option<u32>) -> Result<Reply> {
    let session = Session::open(file)?;
    let view = session.view();
    let (engagement, rules, facts) = match (number, view.fighting()) {
        (None, Some(fighting)) => {
            ((*fighting.battle.engagement).clone(), view.rules_in_hand().clone(), session.current_facts()?)
        }
        (None, None) if view.battles == 0 => refuse!("No battle has been fought yet."),
        _ => {
            let record = session.battle_record(BattleNumber(number.unwrap_or(view.battles)))?;
            (record.report.engagement, record.rules, record.facts)
        }
    };
    let viewer = view.fighting().filter(|_| number.is_none()).and_then(Fighting::viewer);
    let log = log_lines(&engagement, &rules, &facts, viewer);
    let tallies = dice_tally(&engagement, &facts);
    let luck = Role::BOTH.map(|side| format!("{}: {}", engagement.forces[side].banner.name, tallies[side].summary()));
    let json = json!({ "name": engagement.name, "log": log, "dice": luck });
    Ok(Reply::new([engagement.name].into_iter().chain(log).chain([String::new()]).chain(luck), json))
}

fn log_lines(engagement: &Engagement, rules: &RuleSet, facts: &[Fact], viewer: Option<Role>) -> Vec<String> {
    let passages = battle_log(engagement, rules, facts, viewer).into_iter();
    passages
        .flat_map(|passage| {
            [passage.headline].into_iter().chain(passage.details.into_iter().map(|line| format!("  {line}")))
        })
        .collect()
}
