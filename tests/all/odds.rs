//! Exact odds, forecasts and the rules lab.

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::{Folder, amount, edited, single, tally};

const BEST: Pair<PlayStyle> = Pair { attacker: PlayStyle::Best, defender: PlayStyle::Best };

#[test]
fn two_even_duels_come_out_as_worked_by_hand() {
    // A fight with any loss takes the attacker, the defender or both, each one time in three. One loss decides it.
    let wins = single("dominion", ["2 spearmen", "2 spearmen"])
        .exact(Pair::new(PlayStyle::Listed, PlayStyle::Listed), Seed(0))
        .unwrap();
    assert!((wins.attacker - 1.0 / 3.0).abs() < 1e-12 && (wins.defender - 1.0 / 3.0).abs() < 1e-12, "{wins:?}");
}

#[test]
fn simulated_results_agree_with_exact_ones() {
    let armies = ["armoured cavalry, 2 spearmen, archers", "2 elite archers, horse archers, spearmen"];
    for rules in ["dominion", "dominion+chosen", "dominion+big"] {
        for (style, commander) in [(PlayStyle::Listed, Commander::Listed), (PlayStyle::Random, Commander::Random)]
            .into_iter()
            .take(if rules.ends_with("big") { 1 } else { 2 })
        {
            let battle = single(rules, armies);
            let (wins, tally) = (
                battle.exact(Pair::new(style, style), Seed(0)).unwrap(),
                tally(&battle, amount(1000, 12_000), [commander; 2]),
            );
            for (result, chance) in [(BattleResult::Attacker, wins.attacker), (BattleResult::Defender, wins.defender)] {
                assert!(
                    (tally.share(result) - chance).abs() < 1.6 * tally.margin(),
                    "{rules} {style:?}: {wins:?} {tally:?}"
                );
            }
        }
    }
}

#[test]
fn best_play_does_better_than_any_other_whatever_the_order_of_the_list() {
    let enemy = "2 elite archers, horse archers, spearmen";
    let battle = single("dominion", ["cavalry, 2 spearmen, archers", enemy]);
    let lead = |battle: &SingleBattle, styles| {
        battle.exact(styles, Seed(0)).map(|wins| wins.attacker - wins.defender).unwrap()
    };
    let best = lead(&battle, BEST);
    for other in [PlayStyle::Listed, PlayStyle::Random] {
        assert!(
            lead(&battle, Pair::new(other, PlayStyle::Best)) < best
                && best < lead(&battle, Pair::new(PlayStyle::Best, other))
        );
    }
    assert!((lead(&single("dominion", ["spearmen, archers, spearmen, cavalry", enemy]), BEST) - best).abs() < 1e-12);
}

#[test]
fn house_rules_of_strength_and_nightfall_are_solved_too() {
    let changes = [
        ("strength = 1", "strength = 2"),
        ("method = \"remove\"", "method = \"lose\""),
        ("units-left = 1", "units-left = 1\nnightfall = 2"),
    ];
    let folder = Folder::new();
    folder.write("r.toml", edited(FileKind::Rules, "dominion", &changes));
    let line = "battle --rules r.toml '3 spearmen' '2 spearmen, archers' --players listed --seed 1";
    let (exact, runs) = (folder.json(&format!("{line} --exact")), folder.json(&format!("{line} --runs 8000")));
    for key in ["attacker", "defender", "draw"] {
        let gap = exact[key].as_f64().unwrap() - runs[key].as_f64().unwrap() / 8000.0;
        assert!(gap.abs() < 1.6 * runs["margin"].as_f64().unwrap(), "{exact} {runs}");
    }
    folder.refused("battle senusret --exact", &["only battles in sectors", "--runs"]);
    folder.refused("battle agincourt --exact --players quick", &["no exact odds for quick"]);
}

#[test]
fn the_thread_count_never_changes_a_result() {
    let folder = Folder::new();
    for (runs, players) in
        amount([(60, ""), (2, "--players strong:2,quick")], [(300, ""), (3, "--players strong:30,quick")])
    {
        let run = |threads| {
            folder.json(&format!(
                "battle --rules portable-3x3 field-force frontier-host --seed 5 --runs {runs} {players} --threads {threads}"
            ))
        };
        let tally = run(1);
        assert_eq!(tally, run(3));
        assert_eq!(["attacker", "defender", "draw"].map(|key| tally[key].as_u64().unwrap()).iter().sum::<u64>(), runs);
    }
}

#[test]
fn the_order_of_units_does_not_change_the_odds() {
    let lines = [
        "2 infantry, 2 cavalry, artillery, elite infantry, general",
        "general, elite infantry, artillery, 2 cavalry, 2 infantry",
    ];
    let [one, two] = lines
        .map(|line| tally(&single("portable-3x3", [line, "frontier-host"]), amount(200, 4000), [Commander::Quick; 2]));
    let (lead, margin) = one.lead_over(&two, BattleResult::Attacker);
    assert!(lead.abs() < 1.5 * margin, "{lead} ±{margin}");
}

#[test]
fn the_lab_fights_every_combination_and_each_is_the_same_as_its_own_forecast() {
    let folder = Folder::new();
    let lab = folder.json("lab crusaders ayyubids --rules dominion-hybrid --board 3x3 --board 3x4 --players quick --players random,quick --runs 150 --seed 4 -o plots.svg");
    let variations = lab["variations"].as_array().unwrap();
    let names: Vec<&str> = variations.iter().map(|one| one["name"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "3x3 · quick against quick",
            "3x3 · random against quick",
            "3x4 · quick against quick",
            "3x4 · random against quick"
        ]
    );
    let alone = folder.json("battle crusaders ayyubids --rules dominion-hybrid --board 3x4 --runs 150 --seed 4");
    assert!(["attacker", "draw", "steps", "mean_turns"].iter().all(|key| variations[2][key] == alone[key]));
    assert!(folder.text("plots.svg").contains("<svg"));
    folder.refused("lab agincourt --board 3x3", &["its own board"]);
}

#[test]
fn the_lab_can_be_cancelled_and_keeps_what_it_has() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["The rules lab", "Battles: 100,000", "Fight them"]).wait_for("HOW BLOODY");
    window.click(&["Cancel"]).wait_for("Fight them");
    assert!(window.shows("3x4") && !window.shows("100,000 battles"));
}

#[test]
fn the_odds_are_shown_before_a_battle_until_they_are_hidden() {
    let folder = Folder::new();
    folder.json("fight book.adjutant agincourt --seed 1");
    let chance = folder.json("battle agincourt --exact")["attacker"].as_f64().unwrap();
    assert_eq!(folder.json("odds book.adjutant")["attacker"].as_f64(), Some(chance));
    let mut window = Window::open(&folder);
    window.drop_files(&folder, &["book.adjutant"]).wait_for("Odds: exact").click(&["Carry on"]);
    assert!(window.shows(&format!("France {:.0}%", 100.0 * chance)) && window.shows("Likely losses"));
    assert!(!window.click(&["Hide: the odds"]).shows("Likely losses"));
    assert!(folder.text("preferences.json").contains("\"hides-odds\": true"));
}
