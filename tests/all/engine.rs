//! A war as a game: its state, its mechanisms, its sides and what each of them is shown.

use std::collections::HashSet;
use std::sync::Arc;

use adjutant::internals::*;

use crate::properties::campaigns;
use crate::support::{Folder, amount};

/// So many realms in a row, each with its capital and an army there.
fn realms(count: usize) -> String {
    let each = |line: &dyn Fn(usize) -> String| (1..=count).map(line).collect::<Vec<_>>().join(",\n");
    let sides = each(&|n| format!("{{ id = 'r{n}', name = 'Realm {n}', colour = '#1F4E8C', outline = 'square' }}"));
    let armies =
        each(&|n| format!("{{ name = 'Army {n}', side = 'r{n}', place = 'c{n}', units = [{{ type = 'infantry' }}] }}"));
    let places = each(&|n| {
        format!(
            "{{ id = 'c{n}', name = 'City {n}', at = [{n}, 0], side = 'r{n}', rank = 'capital' }},
             {{ id = 't{n}', name = 'Town {n}', at = [{n}, 1], side = 'r{n}', rank = 'town' }}"
        )
    });
    let links = each(&|n| format!("['c{n}', 't{n}'], ['t{n}', 't{}']", n % count + 1));
    format!(
        "name = 'Realms'\nrules = 'portable-3x3'\nrecovery = 'none'\nsides = [{sides}]\nformations = [{armies}]
        calendar = {{ start = '1880-05-01', days-a-turn = 1, last-turn = 4 }}
        [map]\nterrain = 'two-d10'\nmoves = {{ method = 'in-turn' }}\nplaces = [{places}]\nlinks = [{links}]"
    )
}

fn war_of_realms(count: usize) -> Folder {
    let folder = Folder::new();
    folder.write("realms.toml", realms(count));
    folder.json("new realms.toml w --seed 1");
    folder
}

/// By the `Game` trait alone, but for the battles. Returns every state on the way.
fn play_at_random(war: &War, mut state: WarState, roller: &mut Roller) -> Vec<WarState> {
    let mut states = Vec::new();
    loop {
        states.push(state.clone());
        match war.need(&state) {
            Need::Nothing => return states,
            Need::Throw(_, die) => war.throw(&mut state, roller.throw(die), &mut Unrecorded),
            Need::Choice(_) => {
                let order = roller.pick(&war.legal(&state)).unwrap();
                war.choose(&mut state, order, &mut Unrecorded)
            }
            Need::Subgame(_) => {
                let remains = war.at(&state).muster().unwrap().engagement.untouched();
                let verdict = Verdict { result: roller.pick(&BattleResult::ALL).unwrap(), cause: Cause::Reported };
                let outcome = Outcome { verdict, turns: 0, remains, score: None, remark: Default::default() };
                war.clerk(&mut state, &mut Unrecorded).settle(outcome, FightMode::Enter).unwrap();
            }
        }
    }
}

#[test]
fn every_war_is_a_game_that_ends_and_whose_states_are_values() {
    let sixteen = Template::read(Source::embedded("realms", realms(16))).unwrap();
    for template in campaigns().filter(|template| !template.design.is_book()).chain([sixteen]) {
        let position = begin(template, None, &[], Seed(1)).unwrap().position;
        for seed in (0..amount(1, 50)).map(Seed) {
            let play =
                || play_at_random(position.war(), WarState::clone(&position), &mut Roller::new(seed, Purpose::Dice, 0));
            let states = play();
            assert!(matches!(position.war().at(states.last().unwrap()).due(), Due::Over { .. }));
            // A copy is not touched by what its original does next, and the same answers lead to the same states.
            assert!(states[0] == **position);
            let known: HashSet<&WarState> = states.iter().collect();
            assert!(known.len() > states.len() / 2 && play().iter().all(|state| known.contains(state)));
        }
    }
}

#[test]
fn a_war_has_up_to_sixteen_sides() {
    let folder = war_of_realms(16);
    assert_eq!(folder.json("play w --to-end")["sides"].as_array().unwrap().len(), 16);
    folder.write("more.toml", realms(17));
    folder.refused("new more.toml x", &["two to sixteen"]);
}

#[test]
fn allies_do_not_fight_or_take_each_others_towns_and_win_together() {
    let folder = war_of_realms(3);
    let towns = || {
        folder.json("status w")["sides"]
            .as_array()
            .unwrap()
            .iter()
            .map(|side| side["towns"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        folder.json("umpire w ally 'Realm 2' 'Realm 1'")["story"],
        "The umpire made Realm 2 an ally of Realm 1."
    );
    assert_eq!(folder.json("status w")["sides"][0]["allies"], serde_json::json!(["Realm 2"]));
    folder.refused("umpire w ally 'Realm 3' 'Realm 1'", &["nobody to fight"]);
    folder.json("do w march:army-1:t1 halt halt march:army-1:t2 halt halt");
    assert_eq!(towns(), [2, 2, 2]);
    // Allies share a place.
    folder.json("do w march:army-1:c2 halt halt halt halt");
    // Four towns to two, where with no alliance it would be a draw.
    assert_eq!(folder.json("do w halt")["title"], "Realm 1 and Realm 2 have won");
}

#[test]
fn a_town_won_back_by_an_ally_returns_to_its_owner_and_a_broken_alliance_fights() {
    let folder = war_of_realms(3);
    folder.json("umpire w ally 'Realm 2' 'Realm 1'");
    folder.json("umpire w owner t2 'Realm 3'");
    folder.json("do w march:army-1:t1 halt halt march:army-1:t2 halt halt");
    assert_eq!(folder.json("status w")["sides"][1]["towns"], 2);
    folder.json("umpire w ally 'Realm 2'");
    assert_eq!(folder.json("do w march:army-1:c2")["title"], "Battle of City 2");
}

#[test]
fn the_umpire_has_the_effects_of_the_table_of_events() {
    let folder = Folder::new();
    folder.json("new hoplite sea --seed 1");
    folder.json("umpire sea storms Athens");
    assert_eq!(folder.json("umpire sea extra-marches Athens 2")["story"], "The umpire gave Athens two extra marches.");
    folder.refused("umpire sea ignore-cards Athens 1", &["no such thing"]);
    // With three formations the die is halved: 2 gives one march, and the umpire two more.
    assert!(folder.json("do sea 6 1 2")["prompt"].as_str().unwrap().contains("three formations"));
    folder.refused("do sea march:1st-army:naxos", &["Storms"]);
    folder.json("new franco-prussian-1810 cards --seed 1");
    folder.json("umpire cards ignore-cards France 1");
    assert_eq!(folder.json("do cards 2h")["title"], "Draw a card");
    let story = folder.json("umpire cards weaken 'France 1st Division' 99")["story"].clone();
    let left = &folder.json("status cards")["formations"][1];
    let general = 2;
    assert_eq!(left["strength"], 1 + general);
    let lost = left["full_strength"].as_u64().unwrap() - 1 - general;
    assert_eq!(story, format!("The umpire weakened France’s 1st Division by {lost} SP."));
}

#[test]
fn a_change_is_kept_as_an_effect_and_told_with_the_names_of_its_day() {
    let folder = war_of_realms(3);
    folder.json("umpire w move 'Army 1' t1");
    folder.json("umpire w rename formation 'Army 1' Guard");
    folder.json("umpire w rename place t1 Ford");
    let entries = Session::open(&folder.path("w")).unwrap().entries().unwrap();
    let Event::Decreed(decree) = &entries[0].event else { panic!("{entries:?}") };
    assert!(matches!(**decree, Decree::Effect(Effect::Move { .. }, _)));
    assert!(String::from_utf8(folder.run("diary w").stdout).unwrap().contains("moved Realm 1’s Army 1 to Town 1."));
}

/// A mechanism that nothing in the program knows of. It meets the war at three of the four points.
struct Blindfold;

impl Mechanism for Blindfold {
    fn forbid(&self, order: Order, _: Situation) -> Result<(), Refusal> {
        if order == Order::Halt { Err(Refusal::PieceMustMove) } else { Ok(()) }
    }

    fn shape(&self, muster: &mut Muster, _: Situation) {
        muster.engagement.name += " in the dark";
    }

    fn hide(&self, side: SideId, seen: &mut WarState, _: Situation) {
        for formation in seen.formations.iter_mut().filter(|formation| formation.side != side) {
            formation.strike_off(Status::Removed);
        }
    }

    fn hides_event(&self, side: SideId, event: &Event, now: Situation) -> bool {
        matches!(event, Event::Marched { formation, .. } if now.state[formation.id].side != side)
    }
}

fn blindfolded(session: &Session) -> Step {
    let mut step = session.next_step();
    let mut war = War::clone(step.position.war());
    war.mechanisms.push(&Blindfold);
    step.amend(war, step.position.texts().clone());
    step
}

fn answer(step: &mut Step, ids: &str) {
    for id in ids.split(' ') {
        step.answer(step.view().understand(id).unwrap()).unwrap();
    }
}

#[test]
fn what_a_mechanism_hides_is_on_no_map_and_in_no_diary_of_that_side() {
    let folder = war_of_realms(3);
    let mut session = Session::open(&folder.path("w")).unwrap();
    let mut step = blindfolded(&session);
    assert!(step.answer(Answer::Order(Order::Halt)).is_err());
    answer(&mut step, "march:army-1:t1 march:army-2:t2 march:army-3:t3");
    let second = Viewer::Side(SideId::at(1));
    let lettering = |viewer| {
        let map = Printable::of_campaign(&step.position.view(viewer), Arc::clone(step.position.rules())).map().unwrap();
        map.texts().map(|text| text.text.clone()).filter(|text| text.starts_with("Army")).collect::<Vec<_>>()
    };
    assert_eq!(lettering(Viewer::Umpire), ["Army 1", "Army 2", "Army 3"]);
    assert_eq!(lettering(second), ["Army 2"]);
    answer(&mut step, "march:army-1:t2");
    assert_eq!(step.view().prompt().title, "Battle of Town 2 in the dark");

    session.keep(step, &[]).unwrap();
    let first_day = |session: Session| session.diary(Turn(0)).unwrap()[0].paragraphs[0].text();
    let whole = first_day(Session::open(&folder.path("w")).unwrap());
    assert!(whole.contains("Army 1") && whole.contains("Army 2"), "{whole}");
    let known = first_day(Session::open(&folder.path("w")).unwrap().seen_by(second));
    assert!(known.contains("Army 2") && !known.contains("Army 1") && !known.contains("Army 3"), "{known}");
}

#[test]
fn a_side_answers_only_what_it_is_asked() {
    let folder = war_of_realms(3);
    let as_side = |index| Session::open(&folder.path("w")).unwrap().seen_by(Viewer::Side(SideId::at(index)));
    assert!(as_side(1).view().orders().is_empty());
    assert!(as_side(1).answer(&[Answer::Order(Order::Halt)]).unwrap_err().to_string().contains("another side"));
    assert!(as_side(0).answer(&[Answer::ComputerTurn]).is_err());
    assert!(as_side(0).umpire(Effect::Storms(SideId::at(1))).unwrap_err().to_string().contains("Only the umpire"));
    as_side(0).answer_typed(&["halt"]).unwrap();
    as_side(1).answer_typed(&["march:army-2:t2"]).unwrap();
    assert_eq!(as_side(2).view().prompt().title, "Realm 3 marches");
}
