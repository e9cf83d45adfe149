//! The computer's levels.

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::{Folder, Table, amount, single, tally};

/// The first commander's wins and the second's, with half the battles fought from each end.
fn duel(battle: &SingleBattle, battles: u64, [one, two]: [Commander; 2]) -> [u64; 2] {
    let (attacking, defending) = (tally(battle, battles / 2, [one, two]), tally(battle, battles / 2, [two, one]));
    [attacking.attacker + defending.defender, attacking.defender + defending.attacker]
}

fn mirror(rules: &str) -> SingleBattle {
    let army = listings(FileKind::Armies).into_iter().find(|army| army.rules.as_deref() == rules.split('+').next());
    single(rules, [army.map_or("4 infantry, 2 cavalry", |army| army.id); 2])
}

#[test]
fn quick_beats_random() {
    for rules in ["portable-3x3", "portable-3x3-napoleonic", "dominion-hybrid"] {
        let [won, lost] = duel(&mirror(rules), 200, [Commander::Quick, Commander::Random]);
        assert!(won * 100 >= (won + lost) * 85, "{rules}: {won} to {lost}");
    }
}

#[test]
fn quick_does_not_wait_behind_a_river_until_nightfall() {
    let mut ground = Ground::open(BoardId::SMALL);
    ground.areas[3..6].fill(Terrain::River);
    // Guns are in no haste, so they are the likeliest to wait. These cannot hit, and so must go forward to win.
    let text =
        crate::support::edited(FileKind::Rules, "portable-3x3", &[("range = 3", "range = 2\nnever-at = ['open']")]);
    let rules = Rules::read(Source::embedded("rules", text)).unwrap();
    let guns = || find_army("4 artillery", Some(&rules)).unwrap().army;
    let battle = SingleBattle::between(Pair::new(guns(), guns()), rules.clone(), None).unwrap().on(ground).unwrap();
    let fought = tally(&battle, 50, [Commander::Quick; 2]);
    assert!(fought.draw < 10, "{} of 50 were drawn", fought.draw);
}

#[test]
fn strong_plays_each_kind_of_rules_and_repeats_from_a_seed() {
    let strong = Commander::Strong(Playouts(amount(2, 4)));
    let all = listings(FileKind::Rules).into_iter().map(|rules| rules.id).chain(["portable+fog+cards"]).collect();
    for rules in amount(vec!["portable-3x3+fog", "dominion", "die-is-cast"], all) {
        let fight = || mirror(rules).fight(Pair::new(strong, Commander::Quick), Seed(3)).unwrap().2;
        assert!(fight() == fight(), "{rules}");
    }
}

#[test]
fn each_side_has_its_own_level_and_can_change_it() {
    let folder = Folder::new();
    folder.refused("fight book.adjutant agincourt --computer defender=storng", &["Did you mean \"strong\""]);
    folder.json("fight book.adjutant agincourt --computer defender=strong --computer attacker=random");
    let mut table = Table { session: Session::open(&folder.path("book.adjutant")).unwrap(), folder };
    assert_eq!(table.play("screen").fighting().seats, Pair::new(Seat::Random, Seat::Strong));
    assert_eq!(
        table.play("person:attacker computer:defender").fighting().seats,
        Pair::new(Seat::Person, Seat::Computer)
    );
}

#[test]
fn strong_thinks_off_the_windows_thread_and_makes_the_same_step() {
    let folder = Folder::new();
    folder.json("fight book.adjutant agincourt --seed 1 --computer defender=strong");
    folder.write("copy.adjutant", folder.read("book.adjutant"));
    folder.json("do copy.adjutant screen");
    let mut window = Window::open(&folder);
    window
        .drop_files(&folder, &["book.adjutant"])
        .wait_for("Carry on")
        .click(&["Carry on", "Play on screen"])
        .wait_for("Suggest a move");
    assert_eq!(window.session().digest(), Session::open(&folder.path("copy.adjutant")).unwrap().digest());
}

#[test]
fn on_the_map_the_computer_attacks_by_the_odds_and_not_by_the_strengths() {
    let battles = |bonus: i8| {
        let modifiers = format!(
            "modifiers = [{{ name = 'Dug in', only = 'defender', add = {bonus} }}, {{ name = 'Uphill', only = 'attacker', add = {} }},",
            -bonus
        );
        let text = crate::support::edited(FileKind::Rules, "dominion", &[("modifiers = [", &modifiers)]);
        let war = |seed| {
            let (folder, rules) = (Folder::new(), Rules::read(Source::embedded("rules", text.clone())).unwrap());
            let template = Template::find("hare-and-hounds-ancient").unwrap();
            let mut session = Session::create(&folder.path("war"), template, Some(rules), &[], Seed(seed)).unwrap();
            session.play_turns(4).unwrap();
            session.view().battles
        };
        (0..amount(3, 12)).map(war).sum::<u32>()
    };
    let (hopeless, easy) = (battles(3), battles(-3));
    assert!(hopeless * 2 < easy, "{hopeless} against {easy}");
}

#[test]
#[ignore = "run by cargo soak"]
fn trial_of_strong_against_quick() {
    let [won, lost] = duel(&mirror("portable-3x3"), 200, [Commander::STRONG, Commander::Quick]);
    println!("portable-3x3: {won} to {lost}");
    assert!(won * 100 >= (won + lost) * 65);
}

#[test]
#[ignore = "run by cargo soak"]
fn trial_of_strong_under_every_rule_set() {
    for rules in listings(FileKind::Rules) {
        let [won, lost] = duel(&mirror(rules.id), 200, [Commander::Strong(Playouts(100)), Commander::Quick]);
        println!("{}: {won} to {lost}", rules.id);
        // Equal players differ by more than this one time in forty.
        assert!(lost as f64 - won as f64 <= 1.96 * ((won + lost) as f64).sqrt());
    }
}
