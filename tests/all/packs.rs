//! The packs, added when a war begins and in the middle of one.

use adjutant::internals::*;

use crate::sentences::{diary, engagement, small_war, tally};
use crate::support::{Folder, amount, data};

fn with_packs(packs: &str) -> Folder {
    let folder = Folder::new();
    folder.write("design.toml", small_war(""));
    folder.json(&format!("new design.toml war --seed 1 --pack {packs}"));
    folder
}

#[test]
fn every_pack_is_listed_and_goes_with_the_rest_into_every_campaign_that_it_suits() {
    let ids: Vec<String> = Pack::all().into_iter().map(|pack| pack.id).collect();
    assert_eq!(
        ids[..],
        ["casualties", "experience", "treasury", "generals", "weather", "fortunes", "oracle", "attrition", "sieges"]
    );
    for template in crate::properties::campaigns() {
        let suited: Vec<String> =
            Pack::all().into_iter().filter(|pack| pack.suits(&template.design)).map(|pack| pack.id).collect();
        let mut step = begin(template.with_packs(&suited).unwrap(), None, &[], Seed(1)).unwrap();
        assert_eq!(step.position.design().rulebook.packs.len(), suited.len());
        for _ in 0..amount(2, 1000) {
            if step.position.has_more_to_play() {
                step.answer(Answer::ComputerTurn).unwrap();
            }
        }
    }
}

#[test]
fn the_packs_suit_every_rule_set() {
    let all: Vec<String> = Pack::all().into_iter().map(|pack| pack.id).collect();
    let design = Template::find("hare-and-hounds").unwrap().with_packs(&all).unwrap().design;
    for listed in listings(FileKind::Rules) {
        let mut found = Default::default();
        design.rulebook.check_troops(&Rules::find(listed.id).unwrap().set, &[], &mut found);
        assert!(found.0.is_empty(), "{}: {found:?}", listed.id);
    }
}

#[test]
fn casualties_return_on_three_or_four_and_a_rebuilt_unit_drops_a_grade() {
    let folder = with_packs("experience casualties");
    folder.json("do war march:a:copse enter set:1:0 set:5:0 set:6:0 attacker 3 3 4 retreat:r:east halt");
    let session = Session::open(&folder.path("war")).unwrap();
    let units = |name| {
        let id = session.view().formation_called(name).unwrap();
        session.view()[id].units().map(|unit| (unit.strength.0, unit.quality == "poor")).collect::<Vec<_>>()
    };
    assert_eq!(units("A"), [(2, true), (2, false), (2, false), (2, false)]);
    assert_eq!(units("R"), [(0, false), (2, true), (2, false), (2, false)]);
}

#[test]
fn two_victories_raise_a_unit_a_grade() {
    let folder = with_packs("experience");
    folder.json("do war march:a:copse enter attacker retreat:r:moor march:r:copse enter defender");
    assert!(diary(&folder).contains("became elite"), "{}", diary(&folder));
}

#[test]
fn the_treasury_pays_two_gold_a_town_and_walls_help_the_defender() {
    let folder = with_packs("treasury");
    folder.json("do war halt halt");
    assert_eq!([tally(&folder, "gold", "Blue"), tally(&folder, "gold", "Red")], [14, 12]);
    folder.json("umpire war tally walls 1 east");
    folder.json("umpire war move R east");
    folder.json("umpire war move A copse");
    folder.json("do war march:a:east");
    assert_eq!(Role::BOTH.map(|role| engagement(&folder).terms.sides[role].modifier), [0, 1]);
}

#[test]
fn a_pack_is_added_to_a_war_of_format_1_and_undone() {
    let wars = std::fs::read_dir(data("format-1")).unwrap().map(|entry| entry.unwrap().path());
    let mut added = 0;
    for path in wars.filter(|path| path.extension().is_some_and(|ending| ending == "adjutant")) {
        let folder = Folder::new();
        folder.write("war", std::fs::read(&path).unwrap());
        let before = Session::open(&folder.path("war")).unwrap();
        if before.view().fighting().is_some() || !Pack::find("treasury").unwrap().suits(before.view().design()) {
            continue;
        }
        drop(before);
        folder.json("umpire war pack treasury");
        folder.refused("umpire war pack treasury", &["already"]);
        assert_eq!(folder.json("play war --turns 1")["packs"][0], "treasury");
        folder.json("check war");
        added += 1;
    }
    assert!(added >= 3, "{added}");
}

#[test]
fn a_pack_that_makes_no_sense_is_refused_and_nothing_is_made() {
    let folder = Folder::new();
    folder.refused("new battle-log war --pack treasury", &["Treasury", "no sense"]);
    folder.refused("new hare-and-hounds war --pack tresury", &["Did you mean \"treasury\""]);
    assert!(folder.names().is_empty());
}
