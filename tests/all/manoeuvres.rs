//! Marches, waiting battles, sieges, supply, fleets and allies.
//!
//! The map is west – ford – copse – east, with west – mill – moor – copse below it. Blue has A at the ford and B on the
//! moor. Red has R, four regiments of horse, in the copse, and S in the east.

use adjutant::internals::*;

use crate::diary::{has_phrase_of, story};
use crate::support::{Folder, Table, amount, data};

fn design(changes: &[(&str, &str)]) -> String {
    let text = std::fs::read_to_string(data("wars/together.toml")).unwrap();
    changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "no {old}");
        text.replacen(old, new, 1)
    })
}

fn war(changes: &[(&str, &str)]) -> Table {
    Table::designed(&design(changes), None)
}

const CONTACT: &str = "[map.contact]";
const MARCHES: &str = "[map.marches]";

/// Three sides, two of them allies, with every rule of manoeuvre.
pub fn with_everything(method: &str) -> String {
    let fleets = "formations = [
        { name = 'G', side = 'green', place = 'isle', units = [{ type = 'general' }, { type = 'infantry', count = 3 }] },
        { name = 'Blue Fleet', side = 'blue', place = 'west', fleet = true, units = [{ type = 'artillery', count = 2 }] },
        { name = 'Red Fleet', side = 'red', place = 'east', fleet = true, units = [{ type = 'artillery', count = 2 }] },";
    let places = "places = [
        { id = 'isle', name = 'Isle', at = [1, 2], side = 'green', rank = 'capital' },
        { id = 'keep', name = 'Keep', at = [3, 1], side = 'red', rank = 'town' },";
    let links = "sea-links = [['west', 'east'], ['isle', 'east']]
        garrisons = { town = [{ type = 'infantry' }], capital = [{ type = 'infantry' }] }
        supply = { reach = 1, depots = 1 }
        links = [['isle', 'mill', 'rail'], ['keep', 'moor', 'track'], ['keep', 'east'], ['keep', 'copse'], ";
    design(&[
        ("in-turn", method),
        ("name = \"Blue\",", "name = \"Blue\", team = 'league',"),
        (
            "sides = [",
            "victory = { capital = 'eliminates' }\nsides = [{ id = 'green', name = 'Green', team = 'league', colour = '#2F6B3C', outline = 'shield' },",
        ),
        ("formations = [", fleets),
        ("places = [", places),
        ("links = [", links),
        (MARCHES, "[map.marches]\nallowance = 'D2'\nforced = 4\ncosts = { wood = 2 }"),
        (CONTACT, "[map.contact]\nguns = true\ndeclining = true\nsieges = true"),
    ])
}

/// If battles are waiting, their results are entered from the first to the last, and again from the last to the first.
pub fn assert_order_of_battles_is_of_no_account(session: &Session) {
    let mut numbers: Vec<u32> = session.view().waiting_battles().iter().map(|battle| battle.listed).collect();
    if session.view().due() != Due::Battles || numbers.len() < 2 {
        return;
    }
    let entered = |numbers: &[u32]| {
        let mut step = session.next_step();
        for &number in numbers {
            step.answer(Answer::Order(Order::Battle(number))).unwrap();
            step.answer(Answer::Fight(FightMode::Enter)).unwrap();
            step.answer(Answer::Result(BattleResult::ALL[number as usize % 3])).unwrap();
        }
        WarState::clone(&step.position)
    };
    let forwards = entered(&numbers);
    numbers.reverse();
    assert!(forwards == entered(&numbers));
}

fn posts(table: &Table, role: Role) -> Vec<(u16, Option<Compass>)> {
    let engagement = table.session.view().engagement().unwrap();
    engagement.terms.sides[role].posts.iter().map(|post| (post.arrives, post.from)).collect()
}

#[test]
fn a_second_column_comes_from_its_own_edge_in_every_way_of_fighting() {
    for mode in ["enter", "assist", "screen"] {
        let mut table = war(&[]);
        assert!(table.play("march:a:copse march:b:copse").refusal("march:r:east").contains("under attack"));
        table.play("halt battle:1");
        assert_eq!(
            posts(&table, Role::Attacker)[3..],
            [(0, None), (2, Some(Compass::South)), (2, Some(Compass::South))]
        );
        let awaited = table.play(mode).state().units.iter().filter(|unit| unit.is_awaited).count();
        assert_eq!(awaited, 2, "{mode}");
        assert_eq!(table.play(if mode == "enter" { "draw" } else { "resolve" }).session.view().battles, 1);
    }
}

#[test]
fn winners_march_in_together_and_the_beaten_fall_back() {
    let mut table = war(&[]);
    table
        .play("march:a:copse march:b:copse halt battle:1")
        .report(BattleResult::Attacker, [9, 1])
        .play("retreat:r:east");
    assert_eq!(table.formation("Blue’s A").status, Status::Destroyed);
    assert_eq!([table.at("Blue’s B"), table.at("Red’s R")], ["copse", "east"]);
    assert_eq!(
        [table.formation("Blue’s B").strength(), table.formation("Red’s R").strength()],
        [Strength(3), Strength(7)]
    );
}

#[test]
fn armies_that_would_crowd_the_board_together_can_still_be_fought() {
    let mut table = war(&[
        ("portable-3x3", "portable"),
        ("two-d10", "scatter"),
        ("infantry\", count = 4", "infantry\", count = 14"),
        ("infantry\", count = 2", "infantry\", count = 40"),
        ("place = \"moor\"", "place = 'ford'"),
    ]);
    table.play("march:a:copse march:b:copse halt battle:1");
    assert!(table.session.view().engagement().unwrap().forces.attacker.units.len() < 54);
    assert_eq!(table.play("resolve").session.view().battles, 1);
}

#[test]
fn a_neighbour_is_absent_on_four_late_on_five_and_present_on_six() {
    let defenders = |dice: &str| {
        let mut table = war(&[(CONTACT, "[map.contact]\nguns = true")]);
        table.play("march:a:copse halt halt stay guns").play(dice).play("battle:1");
        (table.session.view().engagement().unwrap().forces.defender.units.len(), posts(&table, Role::Defender).pop())
    };
    assert_eq!(defenders("4"), (4, None));
    assert_eq!(defenders("5 3"), (6, Some((3, Some(Compass::East)))));
    assert_eq!(defenders("6"), (6, None));
}

#[test]
fn only_the_side_with_more_horse_may_decline() {
    let mut table = war(&[(CONTACT, "[map.contact]\ndeclining = true")]);
    table.play("march:a:copse halt halt decline");
    assert_eq!([table.at("Blue’s A"), table.at("Red’s R")], ["copse", "east"]);
    assert_eq!(table.session.view().battles, 0);
    assert_eq!(table.play("halt march:r:copse halt").options(), "battle:1");
}

#[test]
fn waiting_battles_are_begun_set_aside_and_taken_up_again() {
    let text = std::fs::read_to_string(data("wars/two-battles.toml")).unwrap();
    let mut table = Table::designed(&text, None);
    table.play("march:a:copse march:b:moor halt");
    assert_order_of_battles_is_of_no_account(&table.session);
    table.play("battle:1 enter set:1:1 later battle:2 assist later");
    table.session = Session::open(&table.folder.path("war.adjutant")).unwrap();
    table.play("battle:1 defender").asks("Copse: Red won.").play("battle:2 enter defender");
    assert_eq!((table.session.view().turn, table.formation("Blue’s A").strength()), (Turn(2), Strength(7)));
}

/// A has shut S up in the east, and R is on the moor.
fn besieged() -> Table {
    besieged_with(("", ""))
}

fn besieged_with(change: (&str, &str)) -> Table {
    let mut table = war(&[
        change,
        ("place = \"copse\"", "place = 'MOOR'"),
        ("place = \"moor\"", "place = 'mill'"),
        ("'MOOR'", "'moor'"),
        ("place = \"ford\"", "place = 'copse'"),
        (CONTACT, "[map.contact]\nsieges = true"),
    ]);
    table.play("march:a:east halt halt shelter besiege");
    table
}

#[test]
fn a_storm_is_a_battle_against_forts_and_takes_the_town() {
    let mut table = besieged();
    assert!(table.play("storm:east halt").refusal("march:s:copse").contains("besieged"));
    table.play("halt battle:1");
    assert!(table.session.view().engagement().unwrap().ground.areas.contains(&Terrain::Fort));
    table.report(BattleResult::Attacker, [0, 0]).asks("Blue has won");
    assert_eq!(table.formation("Red’s S").status, Status::Surrendered);
}

#[test]
fn the_besieged_get_no_rest() {
    let worn =
        "recovery = 'rest'\nwhen = [{ name = 'Fever', at = 'start', each = 'formation', do = [{ weaken = 1 }] }]";
    let mut table = besieged_with(("recovery = \"none\"", worn));
    table.play("halt halt");
    assert_eq!(["Red’s R", "Red’s S"].map(|name| table.formation(name).shortfall()), [Strength(0), Strength(1)]);
}

#[test]
fn a_relief_brings_a_battle_and_the_garrison_may_sally() {
    let mut table = besieged();
    table.play("halt march:r:copse halt halt march:r:east sally battle:1");
    assert_eq!(table.session.view().engagement().unwrap().forces.attacker.units.len(), 6);
    table.report(BattleResult::Attacker, [0, 0]);
    assert!(table.session.view().sieges.is_empty());
    assert_eq!([table.at("Red’s R"), table.at("Red’s S")], ["east"; 2]);
    assert!(!has_phrase_of("opening-sally", &story(&table.session)), "{}", story(&table.session));
}

#[test]
fn a_sally_with_no_relief_is_told_as_one() {
    let mut table = besieged();
    table.play("halt sally:east halt battle:1").report(BattleResult::Attacker, [0, 0]);
    assert!(has_phrase_of("opening-sally", &story(&table.session)), "{}", story(&table.session));
}

#[test]
fn under_the_pack_a_town_falls_on_a_six_and_on_one_less_each_turn() {
    let mut table = besieged();
    table.session.umpire(Amendment::Pack("sieges".to_owned())).unwrap();
    // It began in turn 1, so in turn 2 it falls on a 5, and in turn 3 on a 4.
    table.play("halt halt 4").asks("Blue marches").play("halt halt 4").asks("Blue has won");
}

#[test]
fn a_depot_feeds_those_beyond_it_until_it_is_taken() {
    let mut table = war(&[
        (CONTACT, "[map.supply]\nreach = 1\ndepots = 1\n[map.contact]"),
        ("place = \"copse\"", "place = 'east'"),
    ]);
    let is_fed = |table: &Table| table.session.view().situation().is_supplied(FormationId(1));
    assert!(!is_fed(table.play("march:b:copse")));
    assert!(is_fed(table.play("depot:a")));
    table.play("march:r:copse halt battle:1");
    assert!(table.session.view().engagement().unwrap().terms.sides.defender.words.contains(&"supplied".to_owned()));
    table.report(BattleResult::Attacker, [0, 4]).play("march:a:west march:r:ford");
    assert_eq!(table.session.view().depot_at(PlaceId(2)), Some(SideId::at(1)));
}

#[test]
fn four_turns_of_bread_come_before_hunger() {
    let mut table = war(&[(CONTACT, "[map.supply]\nreach = 0\n[map.contact]")]);
    table.session.umpire(Amendment::Pack("attrition".to_owned())).unwrap();
    let strengths = [(); 5].map(|()| table.play("halt halt").formation("Blue’s A").strength().0);
    assert_eq!(strengths, [8, 8, 8, 8, 7]);
}

#[test]
fn a_forced_march_goes_half_as_far_again_or_costs_a_point() {
    let rules = [(MARCHES, "[map.marches]\nallowance = 2\nforced = 4"), ("place = \"moor\"", "place = 'west'")];
    let mut table = war(&rules);
    assert!(table.refusal("march:a:moor").contains("costs 3"));
    assert_eq!(table.play("force:a 4 march:a:moor").at("Blue’s A"), "moor");
    assert_eq!(war(&rules).play("force:a 3").formation("Blue’s A").strength(), Strength(7));
}

#[test]
fn rails_are_cheap_and_boats_keep_to_the_river() {
    let mut table = war(&[
        (MARCHES, "[map.marches]\nallowance = 3\nlink-costs = { road = 3, rail = 1 }"),
        ("[\"west\", \"mill\"], [\"west\", \"ford\"]", "['west', 'mill', 'rail'], ['west', 'ford', 'rail']"),
        ("[\"mill\", \"moor\"]", "['mill', 'moor', 'river']"),
        ("name = \"B\",", "name = 'B', keeps-to = 'river',"),
    ]);
    assert_eq!(table.offered("march:a"), "march:a:copse march:a:mill march:a:moor march:a:west");
    assert_eq!(table.offered("march:b"), "march:b:mill");
    assert!(table.refusal("march:b:copse").contains("only by river"));
}

#[test]
fn standing_orders_are_followed_each_turn_until_it_is_there() {
    let mut table = war(&[]);
    assert_eq!(table.play("head:a:moor").at("Blue’s A"), "west");
    assert_eq!(table.play("halt halt halt halt halt").at("Blue’s A"), "moor");
    assert!(table.session.view().marches.goals.is_empty());
}

#[test]
fn a_player_detaches_merges_and_leaves_a_garrison() {
    let mut table = war(&[("place = \"ford\"", "place = 'mill'")]);
    table.play("garrison:1 detach:2:mill");
    let strengths =
        ["the Mill garrison", "Blue’s Detachment", "Blue’s A"].map(|name| table.formation(name).strength().0);
    assert_eq!(strengths, [2, 2, 4]);
    assert!(table.refusal("march:b:mill").contains("holds two formations"));
    assert_eq!(table.play("merge:b:a").formation("Blue’s A").strength(), Strength(8));
    assert!(table.refusal("march:a:west").contains("already marched"));
}

#[test]
fn fleets_that_meet_fight_at_sea_and_the_beaten_one_sails_away() {
    let mut table = Table::designed(&with_everything("in-turn"), None);
    table.play("1 halt 1 1 march:blue-fleet:east halt 1 1 halt battle:1").asks("Action off East");
    table.report(BattleResult::Attacker, [0, 1]);
    assert_eq!([table.at("the Blue Fleet"), table.at("the Red Fleet")], ["east", "isle"]);
}

#[test]
fn a_battle_book_has_several_battles_open() {
    let folder = Folder::new();
    folder.json("fight book agincourt --seed 1");
    folder.json("do book screen");
    folder.json("fight book --rules portable-3x3 field-force frontier-host");
    folder.json("do book resolve");
    assert_eq!(folder.json("status book")["waiting"], serde_json::json!([{ "number": 1, "name": "Agincourt" }]));
    assert_eq!(folder.json("do book battle:1")["title"], "England deploys");
    folder.json("do book resolve");
    assert_eq!(folder.json("status book")["battles"].as_array().unwrap().len(), 2);
    folder.json("check book");
}

#[test]
fn most_wars_of_two_crowns_have_a_siege_and_a_combined_battle() {
    let wars = amount(1, 100);
    let has_both = |&seed: &u64| {
        let mut step = begin(Template::find("two-crowns").unwrap(), None, &[], Seed(seed)).unwrap();
        while step.position.has_more_to_play() {
            step.answer(Answer::ComputerTurn).unwrap();
        }
        let diary = &step.record.diary;
        let is_combined = |entry: &Entry| {
            let forces =
                entry.report().into_iter().flat_map(|report| Role::BOTH.map(|role| &report.engagement.forces[role]));
            forces.into_iter().any(|force| force.units.iter().filter(|unit| unit.is_general()).count() > 1)
        };
        let is_siege = |entry: &Entry| matches!(entry.event, Event::Manoeuvred { deed: Manoeuvre::Sheltered, .. });
        diary.iter().any(is_siege) && diary.iter().any(is_combined)
    };
    let count = (0..wars).filter(has_both).count() as u64;
    println!("{count} of {wars}");
    assert!(2 * count > wars);
}
