//! The pursuit, the track, the sea, the river and the ancient frontier.

use adjutant::internals::*;

use crate::support::{Folder, Table};

const PURSUIT: &str = "hare-and-hounds-pursuit";

#[test]
fn the_hounds_win_in_23_plies_or_24_if_the_hare_moves_first() {
    for (first, plies) in [("hounds", 23), ("hare", 24)].into_iter().take(crate::support::amount(1, 2)) {
        let mut table = Table::campaign(PURSUIT, &[("first = \"hounds\"", &format!("first = \"{first}\""))], None);
        let view = table.session.view();
        let map = view.design().map().unwrap();
        let Moves::Pursuit(rules) = &map.moves else { panic!() };
        let (pursuit, chase) = view.situation().pursuit(rules.first).unwrap();
        let solution = Solver::new(pursuit).solve(&chase).unwrap();
        assert_eq!((solution.winner, solution.plies), (rules.hounds, plies));
        table.session.play_turns(u32::MAX).unwrap();
        assert_eq!(table.asks("The Pack has won").session.view().turn, Turn(12));
    }
}

#[test]
fn hounds_never_go_west_and_lose_by_stalling_or_by_letting_the_hare_home() {
    let mut table = Table::campaign(PURSUIT, &[], None);
    assert!(table.play("march:ranter:n march:puss:se").refusal("march:ranter:nw").contains("never moves west"));
    table
        .play("march:bellman:nw march:puss:c march:ranter:ne march:puss:cw march:ranter:e march:puss:w")
        .asks("The Hare has won");
    let mut table = Table::campaign(PURSUIT, &[], None);
    for stall in 1..10 {
        table
            .play(["march:ranter:nw march:puss:e", "march:ranter:cw march:puss:ne"][stall % 2])
            .asks("The Pack to move");
    }
    table.play("march:ranter:nw").asks("The Hare has won");
}

#[test]
fn a_track_has_ladders_snakes_battles_that_stop_a_move_and_a_last_battle() {
    let mut table = Table::campaign("snakes-and-ladders", &[], None);
    let squares = |table: &Table| [0, 1].map(|side| table.session.view().track.square(SideId::at(side)));
    assert_eq!(squares(table.play("2 6").asks("Toll Gate. Sudmark’s Expedition will attack")), [15, 6]);
    assert_eq!(squares(table.report(BattleResult::Attacker, [0, 0])), [15, 11]);
    assert_eq!(squares(table.play("1 2").report(BattleResult::Defender, [0, 0])), [18, 13]);
    assert_eq!(squares(table.play("6").report(BattleResult::Draw, [0, 0]).play("1")), [22, 4]);
    assert_eq!(squares(table.play("3 1 6")), [36, 5]);
    table.asks("Norland adds a unit").play("add:3").asks("Battle of Carrow");
    assert_eq!(table.formation("Norland’s Field Army").troops().last().unwrap().1.name, "Siege Train");
    table.report(BattleResult::Defender, [0, 0]).asks("Sudmark has won");
    let diary = format!("{:?}", table.session.diary(Turn(0)).unwrap());
    assert!(diary.contains("Norland called up its reserves") && diary.contains("Sudmark’s supplies failed"));
}

#[test]
fn an_army_crosses_the_sea_with_its_fleet_on_three_or_more() {
    let begun = |events: &str| {
        let mut table = Table::campaign("hoplite", &[], None);
        table.play("6 1 1 1").play(events).play("6 1 4");
        table
    };
    let mut table = begun("3 3");
    assert!(table.refusal("march:3rd-army:corcyra").contains("needs a fleet"));
    table.play("march:1st-army:naxos").asks("needs 3+").play("3");
    assert_eq!([table.at("Athens’ 1st Army"), table.at("Athens’ Fleet")], ["naxos"; 2]);
    assert_eq!(begun("3 3").play("march:1st-army:naxos 2").at("Athens’ 1st Army"), "athens");
    assert!(begun("2 3").refusal("march:1st-army:naxos").contains("Storms"));
    assert_eq!(begun("1 3").session.view().in_field().map(|(_, one, _)| one.strength().0).sum::<u32>(), 6 * 12 - 3);
}

#[test]
fn years_before_christ_count_down_with_no_year_nought() {
    let datelines = |changes: &[(&str, &str)], turns: u32| {
        let mut table = Table::campaign("hoplite", changes, None);
        (1..turns).for_each(|_| _ = table.play("6 1 1 1 3 3"));
        table.session.view().dateline()
    };
    assert_eq!([1, 2, 14].map(|turn| datelines(&[], turn)), ["Turn 1 · 431 BC", "Turn 2 · 429 BC", "Turn 14 · 405 BC"]);
    assert_eq!(
        [2, 3].map(|turn| datelines(&[("431-04-01 BC", "3-04-01 BC")], turn)),
        ["Turn 2 · 1 BC", "Turn 3 · AD 2"]
    );
}

#[test]
fn the_river_is_crossed_only_at_its_three_bridges() {
    let template = Template::find("sham-battle").unwrap();
    let squares = template.design.map().unwrap().places().map(|(_, place)| place.id.as_str());
    assert_eq!(squares.filter(|id| id.starts_with('F')).collect::<Vec<_>>(), ["F2", "F4", "F6"]);
}

#[test]
fn ancient_armies_are_diced_within_the_points_and_a_garrison_is_made_up_to_three() {
    let armies = |seed| {
        let view = View::unplayed(Template::find("hare-and-hounds-ancient").unwrap(), None, Seed(seed)).unwrap();
        let armies = view.formations().filter(|(_, one)| !one.is_garrison());
        armies
            .map(|(_, one)| one.units().map(|unit| unit.points(view.rules()).unwrap()).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    assert!(
        (0..20)
            .flat_map(armies)
            .all(|army| (3..=6).contains(&army.len()) && army.into_iter().sum::<Points>() <= Points::from(12.0))
    );
    assert_ne!(armies(1), armies(2));
    let mut table = Table::campaign("hare-and-hounds-ancient", &[], None);
    table.play("station:boar-clan:ce 6 1 2 march:legio-i:n 1 6 1 2 march:legio-i:ne");
    assert_eq!(table.session.view().engagement().unwrap().forces.defender.units.len(), 3);
}

#[test]
fn every_campaign_has_a_reference_sheet_and_all_but_the_log_a_map() {
    let folder = Folder::new();
    for campaign in listings(FileKind::Campaigns) {
        let sides = if ["two-crowns", "river-column", "six-cities"].contains(&campaign.id) { 2 } else { 1 };
        let pages = folder.json(&format!("print qrs {} -o q.pdf", campaign.id))["pages"].as_u64().unwrap();
        assert!((1..=sides).contains(&pages), "{}", campaign.id);
        match campaign.id {
            "battle-log" | "tournament" => folder.refused(&format!("print map {} -o m.pdf", campaign.id), &["no map"]),
            id => assert!(
                folder.json(&format!("print map {id} -o m.svg"))["file"] == "m.svg"
                    && folder.read("m.svg").len() > 20_000
            ),
        }
    }
    assert_eq!(folder.json("print map franco-prussian-1810 --poster -o m.pdf")["pages"], 4);
}
