//! The timeline, what-ifs, and the promise that no step ever changes.

use std::collections::BTreeMap;

use adjutant::internals::*;
use proptest::prelude::*;

use crate::properties::{assert_strengths_are_possible, campaigns, seeded};
use crate::support::Folder;

/// Any change at all, sensible or not.
fn any_change(session: &Session, roller: &mut Roller) -> Option<UmpireChange> {
    let view = session.view();
    let formations: Vec<_> = view.formation_ids().collect();
    let units: Vec<_> = view.formations().flat_map(|(_, one)| &one.members).map(|member| member.id).collect();
    let places: Vec<_> = view.design().map().into_iter().flat_map(|map| map.places()).map(|(id, _)| id).collect();
    let (formation, other, unit, place) =
        (roller.pick(&formations)?, roller.pick(&formations)?, roller.pick(&units), roller.pick(&places));
    let (side, name, strength) =
        (SideId::at(roller.below(2)), format!("Name {}", roller.below(999)), Strength(roller.below(5) as u32));
    let fresh = parse_line(&format!("2 {}", view.rules().types[0].id), view.rules()).unwrap();
    Some(UmpireChange::Effect(match roller.below(24) {
        0 | 1 => Effect::Move { formation, to: place? },
        2 => Effect::RenameFormation { formation, name },
        3 => Effect::AddFormation { side, name, place, units: fresh },
        4 => Effect::AddUnits { formation, units: fresh },
        5 => Effect::Split { units: vec![unit?], name, place },
        6 => Effect::Merge { formation, into: other },
        7 => Effect::Transfer { unit: unit?, to: other },
        8 => Effect::Reinforce { formation, strength },
        9 => Effect::Strengths(vec![(unit?, strength)]),
        10 => Effect::RemoveFormation(formation),
        11 => Effect::RemoveUnit(unit?),
        12 => Effect::Owner { place: place?, side: Some(side) },
        13 => Effect::Square { side, square: roller.below(40) as u16 },
        14 => return Some(UmpireChange::from(Amendment::RenameSide(side, name))),
        15 => return Some(UmpireChange::Date(view.date + chrono::Duration::days(roller.below(9) as i64 - 2))),
        16 => {
            return Some(UmpireChange::BattleRules(
                Rules::find(roller.pick(&["dominion", "portable", "portable-3x3"])?).unwrap(),
            ));
        }
        17 => {
            return Some(UmpireChange::from(Amendment::Set {
                key: "recovery".to_owned(),
                value: roller.pick(&["none", "rest", "thirds", "full"])?.to_owned(),
            }));
        }
        18 => Effect::Weaken { formation, strength },
        19 => Effect::Storms(side),
        20 => Effect::IgnoreCards { side, cards: strength.0 as u8 },
        21 => Effect::ExtraMarches { side, marches: strength.0 as i8 },
        22 => Effect::Alliance { side, ally: Some(SideId::at(roller.below(2))) },
        _ => {
            let report =
                session.battle_record(BattleNumber(roller.below(view.battles as usize + 1) as u32)).ok()?.report;
            let left = |unit| {
                Remains::left(Strength(roller.below(report.engagement.unit(unit).strength.0 as usize + 1) as u32))
            };
            let remains = report.engagement.all().map(left).collect();
            return Some(UmpireChange::Correct {
                battle: report.number,
                result: roller.pick(&BattleResult::ALL)?,
                remains,
            });
        }
    }))
}

/// All that a step shows: its state, its diary, and the end of each turn before it.
fn shown(session: &Session) -> String {
    let last_turn = session.timeline().unwrap().iter().rev().nth(1).map(|at| session.past(at.turn).unwrap().digest);
    format!("{} {:?} {:?} {last_turn:?}", session.digest(), session.entries().unwrap(), session.timeline().unwrap())
}

fn branch(session: &Session) -> i64 {
    session.branches().unwrap().into_iter().find(|branch| branch.is_current).unwrap().id.0
}

proptest! {
    #![proptest_config(seeded(crate::support::amount(1, 5)))]

    #[test]
    fn after_any_mix_of_moves_changes_undos_and_branches_each_step_shows_what_it_did(seed: u64) {
        for template in campaigns().filter(|template| !template.design.is_book()).step_by(crate::support::amount(2, 1)) {
            let (folder, mut roller) = (Folder::new(), Roller::new(Seed(seed), Purpose::Computer, 0));
            let mut session = Session::create(&folder.path("w"), template, None, &[], Seed(seed)).unwrap();
            let mut lines = BTreeMap::from([(1, vec![shown(&session)])]);
            for _ in 0..crate::support::amount(18, 70) {
                let (depth, mut line) = (session.undoable() as usize, lines[&branch(&session)].clone());
                match roller.below(12) {
                    0 => session.undo(roller.below(depth.min(4) + 1) as u32).unwrap(),
                    1 => session.redo(roller.below(session.redoable() as usize + 1) as u32).unwrap(),
                    2 => session.switch_to(&roller.pick(&lines.keys().collect::<Vec<_>>()).unwrap().to_string()).unwrap(),
                    3 => {
                        let timeline = session.timeline().unwrap();
                        let turn = timeline[roller.below(timeline.len() - 1)].turn;
                        let then = session.past(turn).unwrap().digest;
                        session.play_on_from(turn, "").unwrap();
                        prop_assert_eq!(session.digest(), then);
                        line.truncate(session.undoable() as usize);
                        lines.insert(branch(&session), [line, vec![shown(&session)]].concat());
                    }
                    kind => {
                        let (known, options) = (session.branches().unwrap().len(), session.view().prompt().options);
                        prop_assert_eq!(options.is_empty(), session.view().is_over());
                        match kind {
                            4 | 5 => session.play_turns(1).unwrap(),
                            6 if session.view().is_quiet() => session.answer(&[Answer::UntilContact]).unwrap(),
                            6 | 7 => options.last().into_iter().for_each(|offer| session.answer(&[offer.answer]).unwrap()),
                            _ => _ = any_change(&session, &mut roller).map(|change| session.umpire(change)),
                        }
                        if session.undoable() as usize > depth {
                            lines.extend(session.branches().unwrap().get(known).map(|set_aside| (set_aside.id.0, line.clone())));
                            lines.insert(branch(&session), [&line[..=depth], &[shown(&session)]].concat());
                        }
                    }
                }
                assert_strengths_are_possible(session.view());
                prop_assert!(shown(&session) == lines[&branch(&session)][session.undoable() as usize]);
            }
            session = Session::open(&folder.path("w")).unwrap();
            for (id, line) in lines {
                session.switch_to(&id.to_string()).unwrap();
                session.redo(session.redoable()).unwrap();
                prop_assert_eq!(session.undoable() as usize + 1, line.len());
                for (depth, expected) in line.iter().enumerate().rev() {
                    prop_assert!(shown(&session) == *expected, "branch {}, step {}", id, depth);
                    session.undo(u32::from(depth > 0)).unwrap();
                }
            }
        }
    }
}

#[test]
fn the_timeline_shows_each_turn_as_it_was_even_one_that_ended_in_the_middle_of_a_step() {
    let folder = Folder::new();
    let start = folder.json("new franco-prussian-1810 w --seed 1");
    let first = folder.json("do w 2h march:1st-division:l5 3h halt 4h halt 5h march:1st-division:m5");
    assert!(first["title"] == "Draw a card");
    let places =
        [0, 1, 2].map(|turn| folder.json(&format!("status w --turn {turn}"))["formations"][1]["place"].clone());
    assert_eq!(places, ["K5", "L5", "M5"]);
    assert_eq!(folder.json("status w --turn 0")["digest"], start["digest"]);
    assert_eq!(folder.json("timeline w")[1]["strengths"], serde_json::json!([90 + 6 + 12, 90 + 6 + 12]));
    folder.refused("status w --turn 3", &["Turn 3 has not been played"]);
}

#[test]
fn a_what_if_keeps_the_original_and_takes_only_the_earlier_notes() {
    let folder = Folder::new();
    folder.json("new sham-battle w --seed 2");
    let original = folder.json("play w --turns 4");
    folder.json("note w Early --turn 2");
    folder.json("note w Late --turn 4");
    assert_eq!(folder.json("branch w --from 2 --name 'Hold back'")[1]["is_current"], true);
    assert_eq!(
        (folder.json("status w")["turn"].clone(), folder.json("notes w").as_array().unwrap().len()),
        (3.into(), 1)
    );
    folder.json("play w --to-end");
    folder.json("branch w --switch 'the original'");
    assert_eq!((folder.json("status w"), folder.json("notes w").as_array().unwrap().len()), (original, 2));
    folder.json("check w");
}

#[test]
fn steps_that_were_undone_are_set_aside_with_a_word_and_can_be_had_back() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 2");
    let original = folder.json("play w --turns 3")["digest"].clone();
    folder.json("undo w 2");
    assert!(String::from_utf8(folder.run("do w 6").stderr).unwrap().contains("Set aside: 2 steps"));
    folder.json("branch w --switch 2");
    assert_eq!(folder.json("status w")["digest"], original);
}
