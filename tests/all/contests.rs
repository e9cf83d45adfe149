//! Contests for provinces, rounds of pairs, and musters.

use adjutant::internals::*;

use crate::sentences::{begun, engagement, offers, small_war};
use crate::support::{Folder, amount, data};

fn contest(changes: &[(&str, &str)]) -> Folder {
    let text = std::fs::read_to_string(data("wars/contest.toml")).unwrap();
    begun(&changes.iter().fold(text, |text, (old, new)| text.replacen(old, new, 1)))
}

fn sizes(folder: &Folder) -> [usize; 2] {
    Role::BOTH.map(|role| engagement(folder).forces[role].units.len())
}

#[test]
fn armies_are_diced_afresh_the_attackers_first_and_a_draw_passes_the_attack() {
    let folder = contest(&[]);
    folder.refused("do war attack:east", &["cannot be attacked"]);
    folder.json("do war attack:copse 3 1");
    assert_eq!(sizes(&folder), [6, 4]);
    assert_eq!(offers(&folder, "enter draw"), ["attack:mill", "attack:ford"]);
    folder.json("do war attack:ford 1 2");
    assert_eq!(sizes(&folder), [4, 5]);
}

#[test]
fn a_die_may_pick_the_place() {
    let folder = contest(&[("\"adjacent\"", "\"dice\"")]);
    assert!(folder.json("next war")["prompt"].as_str().unwrap().contains("1 Copse, 2 Moor"));
    folder.json("do war 2 1 1 enter attacker");
    assert_eq!(folder.json("status war")["places"][5]["owner"], "Blue");
}

#[test]
fn a_side_picks_its_force_from_its_roster() {
    let folder = begun(&small_war("[muster]\npick = 3"));
    assert_eq!(offers(&folder, "march:a:copse"), ["done", "field:1", "field:2", "field:3", "field:4"]);
    folder.json("do war field:4 field:2 field:3 done");
    assert_eq!(sizes(&folder), [3, 3]);
}

#[test]
fn a_battle_is_capped_at_the_figures_owned_in_proportion() {
    let folder =
        contest(&[("units = \"3 infantry, D3 cavalry\"", "units = \"4 * D3 infantry\"\nowned = \"6 infantry\"")]);
    folder.json("do war attack:copse 3 2");
    assert_eq!(sizes(&folder), [6, 4]);
}

pub const ROUNDS: &str = r##"
    format = 1
    name = "Club Night"
    rules = "portable-3x3"
    calendar = { start = 1880-05-01, days-a-turn = 7, last-turn = 3 }
    sides = [
        { id = "a", name = "Ann", colour = "#1F4E8C", outline = "square" },
        { id = "b", name = "Bob", colour = "#A8322A", outline = "octagon" },
        { id = "c", name = "Cy", colour = "#2F6B3C", outline = "rounded" },
        { id = "d", name = "Di", colour = "#6A3D8A", outline = "shield" },
    ]
    pairs = { terrain = "two-d10" }
    muster = { units = "4 infantry" }
"##;

#[test]
fn in_three_rounds_of_four_sides_each_meets_each_once() {
    let status = begun(ROUNDS).json("play war --to-end");
    let pair = |battle: &serde_json::Value| {
        let mut sides = ["attacker_side", "defender_side"].map(|key| battle[key].to_string());
        sides.sort();
        sides
    };
    let battles = status["battles"].as_array().unwrap();
    assert_eq!((battles.len(), battles.iter().map(pair).collect::<std::collections::BTreeSet<_>>().len()), (6, 6));
}

#[test]
fn each_side_wins_its_share_of_the_shipped_contests() {
    for (campaign, wars) in [("civil-war", amount(4, 100)), ("ladder", amount(6, 100))] {
        let trial = Folder::new().json(&format!("try {campaign} --wars {wars} --seed 1"));
        for side in trial["sides"].as_array().unwrap() {
            assert!(side["wins"].as_u64().unwrap() >= amount(1, 30), "{campaign}: {trial}");
        }
    }
}
