//! The turn sequence.

use super::{Block, Sentences, TurnSteps, blocks, table};
use crate::engine::rules::{GridRules, RuleSet, TurnRule};
use crate::engine::text::{daggered, joined, spelt};

pub(super) fn turn(rules: &RuleSet) -> Vec<Block> {
    let steps = match (&rules.grid, &rules.turn) {
        (Some(grid), _) => on_grid(rules, grid),
        (None, TurnRule::Sectors { sectors, chosen, ours, .. }) => {
            let sectors = daggered(spelt(*sectors, "sector"), ours.has("sectors"));
            let fight = match chosen {
                true => "The attacker picks a sector to fight a round, then the defender a different one.",
                false => "Each sector fights a round, in order from the attacker’s left\u{a0}†.",
            };
            vec![
                ("Set up.", format!("A D6 each decides the attacker. The defender fills its {sectors}, then the attacker; the rest wait in reserve.")),
                ("Fight.", fight.into()),
                ("Replace.", "A lost unit is replaced at once from the reserve, the attacker choosing first\u{a0}†. The newcomer waits for the next turn.".into()),
                ("Outflank.", "A unit with no enemy in its sector strikes one in a nearest occupied sector\u{a0}†.".into()),
            ]
        }
        (None, _) => {
            let light = rules.vocabulary.name(rules.skirmishers.0).map(|word| {
                format!(" {} troops do not charge others from the front.", crate::engine::text::capitalised(&word))
            });
            vec![
                ("Move.", "Each side moves its units, stopping short of the enemy\u{a0}†.".into()),
                ("Shoot.", "Both sides act at once. Test each unit that has lost any.".into()),
                ("Fight on.", "Each pair in contact fights a round.".into()),
                ("Charge.", format!("Test to charge and to receive, then fight.{}", light.unwrap_or_default())),
            ]
        }
    };
    let weather = rules.weather.iter().map(|row| {
        let slows = if row.slows > 0 {
            format!(": all moves {} less, or with none left one area every other turn\u{a0}†", row.slows)
        } else {
            String::new()
        };
        [format!("{}{slows}", row.name), row.on.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")]
    });
    blocks([Some(Block::Steps(steps)), table(&["Weather, thrown at the start", "D6"], weather)])
}

fn on_grid(rules: &RuleSet, grid: &GridRules) -> TurnSteps {
    let noun = grid.board.noun();
    let zone = match grid.board {
        board if board.reserves => "on its baseline, in its town and in reserve",
        board if board.rows >= 6 && grid.stacking == 1 => "in its two back rows, or as many as it needs",
        _ => "in its back row, or as many as it needs",
    };
    let opening = if grid.opening_move { " The defender may move one unit." } else { "" };
    let mut steps: TurnSteps = vec![(
        "Set up.",
        format!(
            "If no attacker is named, the higher D6 attacks. The defender deploys {zone}\u{a0}†; then the attacker.{opening}"
        ),
    )];
    steps.extend(grid.guns_first.then(|| {
        (
            "Guns.",
            daggered("Both sides’ artillery fires first, with effects applied together", grid.ours.has("guns-first"))
                + ".",
        )
    }));
    let ties = "Throw ties again\u{a0}†.";
    match &rules.turn {
        TurnRule::ActivationDice { die, ours } => {
            let die = daggered(format!("A {die}"), ours.has("die") || ours.has("method"));
            steps.push(("Throw.", format!("{die} each, for how many units may act. The attacker starts turn 1; later the higher throw chooses who starts. {ties} Each side in turn then does the rest.")));
        }
        TurnRule::SidesInTurn { attacker_first: true } => steps.push(("Take turns.", "The attacker acts with all its units, and then the defender.".into())),
        TurnRule::SidesInTurn { attacker_first: false } => steps.push(("Throw.", format!("A D6 each. The higher acts with all its units, then the other. {ties}"))),
        TurnRule::AlternateUnits {} => steps.push(("Throw.", format!("A D6 each; the higher chooses who starts. The sides then take turns to activate one unit. {ties}"))),
        TurnRule::Phases { die } => steps.extend([
            ("Command.", format!("A {die} each, for how many units may act. The higher goes first\u{a0}†. {ties}")),
            ("Move.", format!("Each side moves that many units.{}", from_reserve(grid).map(|words| format!(" {words}.")).unwrap_or_default())),
            ("Fight.", "Each side attacks with the same units, and with any more that it may activate.".into()),
            ("Close.", "Test morale, then trace supply.".into()),
        ]),
        TurnRule::ActivationCards { copies } => steps.push((
            "Draw.",
            format!("N is half a side’s units, rounded up. Its colour has N–1, N and N+1, {} of each, and the pack one Joker. A card lets that side act with that many units. The Joker reshuffles and ends the turn\u{a0}†.", spelt(*copies, "card")),
        )),
        TurnRule::FormationCards {} => steps.push(("Deal.", "One card to each formation. They act in order, lowest first, with aces low\u{a0}†.".into())),
        TurnRule::ChitCup { brigadier_reach, commander_reach } => steps.extend([
            ("Draw.", "The sides draw in turn\u{a0}† from their own cups, as often as the army commander’s rating. The cups are refilled each turn\u{a0}†.".into()),
            ("Unit chit.", "That unit acts.".into()),
            ("Brigade chit.", format!("All its units in cohesion (in the same or an edge-adjacent {noun}) may move.")),
            ("Brigadier.", format!("Any one of his units within {} acts, diagonals included, even if it has acted.", spelt(*brigadier_reach, noun))),
            ("Commander.", format!("Any one unit acts, or all within {}, even if they have acted. This chit alone goes back.", spelt(*commander_reach, noun))),
        ]),
        TurnRule::Sectors { .. } | TurnRule::OpenTable { .. } => {}
    }
    steps.extend(grid.engages.then(|| {
        (
            "Fight on.",
            "Each engaged unit of the side attacks one of its foes anew, which is not counted as acting. If freed, it may act, but only to move\u{a0}†.".to_owned(),
        )
    }));
    steps.extend((!matches!(rules.turn, TurnRule::Phases { .. })).then(|| ("Act.", action(rules, grid))));
    steps
}

fn from_reserve(grid: &GridRules) -> Option<String> {
    grid.board
        .reserves
        .then(|| format!("From the reserve, the first step is to any {} of the baseline", grid.board.noun()))
}

fn action(rules: &RuleSet, grid: &GridRules) -> String {
    let mut text = Sentences::default();
    let noun = grid.board.noun();
    let fires_on_the_move = rules.types.iter().any(|kind| kind.move_and_fire > 0);
    let chargers: Vec<String> = rules
        .types
        .iter()
        .filter(|kind| !kind.never_charges && kind.arm != crate::engine::rules::Arm::General)
        .map(|kind| kind.name.to_lowercase())
        .collect();
    match (fires_on_the_move, rules.is_one_combat) {
        _ if rules.fire.is_none() => text.say(format!("A unit moves, and may attack the next {noun}"), true),
        (true, true) => text.say("A unit moves and attacks, in either order", true),
        (true, false) => {
            text.say(format!("A unit moves and fires in either order, or moves and attacks the next {noun}"), true)
        }
        (false, _) => text.say(format!("A unit fires, or moves and may attack the next {noun}"), true),
    }
    text.say_if(
        rules.types.iter().any(|kind| kind.never_charges),
        match chargers.is_empty() {
            true => "No unit may charge".to_owned(),
            false => format!("Only {} may charge", joined(&chargers, "and")),
        },
        false,
    );
    if let Some(words) = from_reserve(grid) {
        text.say(words, false);
    }
    text.say_if(
        grid.stops_at_enemy,
        "A unit that comes next to an enemy stops and faces it",
        grid.ours.has("stops-at-enemy"),
    );
    text.say_if(
        grid.group_moves,
        format!("One activation moves all the units of a {noun} to the same place"),
        grid.ours.has("group-moves"),
    );
    text.say_if(
        grid.road_bonus > 0,
        format!("A move wholly by road gains {}", grid.road_bonus),
        grid.ours.has("road-bonus"),
    );
    if let Some(command) = rules.command {
        text.say(
            format!(
                "A unit with no general near\u{a0}† needs {}+ to act; a general activates one more unit next to him",
                command.need
            ),
            false,
        );
    }
    text.text()
}
