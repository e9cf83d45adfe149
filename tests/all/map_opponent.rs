//! The computer on the map.

use adjutant::internals::*;
use rayon::prelude::*;

use crate::driver::Window;
use crate::support::{Folder, Script, Table, amount};

/// The computer's share of wars against a script, with the sides swapped in every other one.
fn against(script: Script, campaign: &str, level: Commander, wars: u64) -> f64 {
    let war = |index: u64| {
        let own = (index % 2) as usize;
        let mut seats = [Seat::Person; 2];
        seats[own] = Seat::Computer;
        let mut step = begin(Template::find(campaign).unwrap(), None, &seats, Seed(index / 2)).unwrap();
        step.levels_on_the_map = vec![level; 2];
        step.rolls_for_people = true;
        step.reply().unwrap();
        let mut roller = Roller::new(Seed(index), Purpose::Computer, 0);
        loop {
            let answer = match step.position.due() {
                Due::Over { winner } => return winner == Some(SideId::at(own)),
                Due::March { side, .. } => Answer::Order(script.order(step.position.situation(), side, &mut roller)),
                Due::Battle(_) => Answer::Fight(FightMode::Resolve),
                _ if step.position.has_lesser_choice_due() => Answer::LesserChoices,
                _ => Answer::Order(step.position.orders()[0]),
            };
            step.answer(answer).unwrap();
        }
    };
    (0..wars).into_par_iter().filter(|&index| war(index)).count() as f64 / wars as f64
}

#[test]
fn quick_is_not_fooled_by_a_rush() {
    let share = against(Script::Rush, "franco-prussian-1810", Commander::Quick, amount(16, 200));
    assert!(share >= amount(0.55, 0.75), "{share}");
}

#[test]
#[ignore = "run by cargo soak"]
fn trial_of_each_level_against_each_script() {
    for campaign in ["hare-and-hounds", "franco-prussian-1810"] {
        for script in Script::ALL {
            let [quick, strong] = [(Commander::Quick, 400), (Commander::STRONG, 40)]
                .map(|(level, wars)| against(script, campaign, level, wars));
            println!("{campaign} against {script:?}: quick {quick:.2}, strong {strong:.2}");
            assert!(quick > 0.55);
        }
    }
}

/// The first level's wins and the second's, with the sides swapped.
fn tried(folder: &Folder, design: &str, [one, two]: [&str; 2], wars: u64) -> [u64; 2] {
    let wins = |players: String| {
        let trial = folder.json(&format!("try {design} --players {players} --wars {} --seed 1", wars / 2));
        [0, 1].map(|side| trial["sides"][side]["wins"].as_u64().unwrap())
    };
    let (first, swapped) = (wins(format!("{one},{two}")), wins(format!("{two},{one}")));
    [first[0] + swapped[1], first[1] + swapped[0]]
}

#[test]
fn try_takes_a_level_for_each_side_and_quick_beats_random() {
    let folder = Folder::new();
    folder.refused("try hare-and-hounds --players quick", &["2 sides", "a level for each"]);
    let [won, lost] = tried(&folder, "hare-and-hounds", ["quick", "random"], 8);
    assert!(won >= 6, "{won} to {lost}");
}

#[test]
fn strong_repeats_from_a_seed_in_fog_under_sealed_orders_and_in_a_contest() {
    let all = ["hare-and-hounds", "six-cities", "civil-war", "two-crowns", "hoplite", "snakes-and-ladders"];
    for campaign in &all[..amount(1, all.len())] {
        let play = || {
            let template = Template::find(campaign).unwrap();
            let template = if *campaign == "hare-and-hounds" { template.with_fog().unwrap() } else { template };
            let mut step = begin(template, None, &[], Seed(2)).unwrap();
            step.levels_on_the_map = vec![Commander::Strong(Playouts(amount(30, 300)))];
            (0..2).for_each(|_| step.answer(Answer::ComputerTurn).unwrap());
            WarState::clone(&step.position)
        };
        assert!(play() == play(), "{campaign}");
    }
}

#[test]
fn a_guess_at_the_fog_puts_each_unseen_army_out_of_sight_and_rests_only_on_what_is_known() {
    let template = || Template::find("hare-and-hounds-large").unwrap().with_fog().unwrap();
    let side = SideId::at(0);
    let view = begin(template(), None, &[], Seed(1)).unwrap().position.view(Viewer::Side(side));
    let now = view.situation();
    let guess = now.guess_at_fog(side, &mut Roller::new(Seed(1), Purpose::Computer, 0));
    let guessed: Vec<_> = guess.in_field().filter(|&(id, ..)| view[id].place().is_none()).collect();
    assert!(!guessed.is_empty() && guessed.iter().all(|&(_, army, at)| army.side != side && !now.sees(side, at)));
}

/// How many battles Valmont begins in some wars against a steady Ostrau, over their first turns.
fn attacks_by(character: Character) -> usize {
    let war = |seed| {
        let template = Template::find("hare-and-hounds").unwrap().with_characters(&[character]).unwrap();
        let folder = Folder::new();
        let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(seed)).unwrap();
        session.play_turns(5).unwrap();
        let is_valmonts = |entry: &Entry| matches!(&entry.event, Event::Battle(report) if report.engagement.forces.attacker.banner.name == "Valmont");
        session.entries().unwrap().into_iter().filter(is_valmonts).count()
    };
    (0..amount(8, 40)).map(war).sum()
}

#[test]
fn a_bold_side_attacks_more_often_than_a_cautious_one() {
    let (bold, cautious) = (attacks_by(Character::Bold), attacks_by(Character::Cautious));
    assert!(2 * bold > 3 * cautious, "{bold} against {cautious}");
}

#[test]
fn a_character_is_chosen_at_the_start_changed_in_the_war_and_kept() {
    let folder = Folder::new();
    folder.refused("new hare-and-hounds war.adjutant --character ostrau=bould", &["Did you mean \"bold\""]);
    folder.json("new hare-and-hounds war.adjutant --computer ostrau --character ostrau=erratic");
    let character = || Session::open(&folder.path("war.adjutant")).unwrap().view().character_of(SideId::at(1));
    assert_eq!(character(), Character::Erratic);
    folder.json("do war.adjutant cautious:ostrau");
    assert_eq!(character(), Character::Cautious);
    let mut window = Window::open(&folder);
    window.click(&["Hare & Hounds"]).pick("Ostrau: character", "Bold").reach(&["Begin the campaign"]);
    assert_eq!(window.session().view().character_of(SideId::at(1)), Character::Bold);
}

#[test]
fn with_the_generals_pack_each_commander_has_the_character_that_was_diced_for_him() {
    let template = Template::find("hare-and-hounds").unwrap().with_packs(&["generals".to_owned()]).unwrap();
    let mut step = begin(template, None, &[], Seed(1)).unwrap();
    step.answer(Answer::RollAll).unwrap();
    let view = step.view();
    let boldness = view.tally_called("boldness").unwrap();
    let by_face = [1, 2, 3, 4, 5, 6].map(|face| boldness.character(face).unwrap_or_default());
    use Character::{Bold, Cautious, Erratic, Steady};
    assert_eq!(by_face, [Cautious, Cautious, Erratic, Steady, Bold, Bold]);
    for (id, army, _) in view.in_field() {
        let thrown = view.situation().tally(boldness, Holder::Unit(army.members[0].id));
        assert_eq!(view.situation().character_of(id), by_face[thrown as usize - 1]);
    }
}

#[test]
fn a_suggestion_on_the_map_takes_an_open_capital_and_says_why() {
    let changes = [
        ("[\"W\", \"NW\"],", "[\"W\", \"NW\"], [\"NW\", \"E\"],"),
        ("side = \"ostrau\"\nplace = \"E\"", "side = \"ostrau\"\nplace = \"S\""),
        ("capital = [{ name = \"City Guard\"", "# "),
    ];
    let mut table = Table::war(&changes, None);
    table.play("6 1 4");
    let next = table.folder.json("next war.adjutant --suggest");
    assert_eq!(next["suggestion"][0], "march:i-corps:e");
    assert!(next["reason"].as_str().unwrap().contains("defend Ostrau"), "{next}");
    let Table { folder, session } = table;
    drop(session);
    let mut window = Window::open(&folder);
    window.drop_files(&folder, &["war.adjutant"]).wait_for("Carry on").click(&["Carry on", "Suggest a move"]);
    assert!(window.shows("defend Ostrau") && window.click(&["Do it"]).shows("Valmont has won"));
}

#[test]
fn a_suggestion_to_stand_in_the_way_names_the_town_and_the_army_that_threatens_it() {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810 war.adjutant --seed 1");
    folder.json("do war.adjutant qs march:1st-division:o4 march:1st-division:n4 halt kh");
    let next = folder.json("next war.adjutant --suggest");
    assert_eq!(next["reason"], "It helps to cover Paris against Prussia’s 1st Division.");
}
