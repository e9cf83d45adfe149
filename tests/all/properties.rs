//! What must hold for every seed.

use adjutant::internals::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, amount};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1882), failure_persistence: None, ..Config::default() }
}

fn rule_sets() -> impl Strategy<Value = &'static str> {
    proptest::sample::select(listings(FileKind::Rules).into_iter().map(|listed| listed.id).collect::<Vec<_>>())
}

pub fn campaigns() -> impl Iterator<Item = Template> {
    listings(FileKind::Campaigns).into_iter().map(|listed| Template::find(listed.id).unwrap())
}

pub fn assert_strengths_are_possible(view: &View) {
    for (_, formation) in view.formations() {
        assert!(formation.units().all(|unit| unit.strength <= unit.full), "{formation:?}");
        let (Some(place), Some(map)) = (formation.place(), view.design().map()) else { continue };
        assert!(view.armies_at(formation.side, place).count() <= map.marches.stacking, "{formation:?}");
        let has_met = formation.can_fight() && formation.has_troops() && view.siege_of(place).is_none();
        assert!(!has_met || view.enemies_at(formation.side, place).next().is_none(), "{formation:?}");
    }
    // No unit is ever doubled, and on a map none is lost from the books.
    let serving = view.formations().flat_map(|(_, one)| one.members.iter());
    let mut ids: Vec<u32> = serving.chain(view.retired.iter().map(|one| &one.1)).map(|member| member.id.0).collect();
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] < pair[1]), "{ids:?}");
    if view.design().marching_map().is_some() && view.design().muster.fresh.is_none() {
        assert_eq!(ids.len(), view.units_raised as usize);
    }
}

proptest! {
    #![proptest_config(seeded(amount(1, 12)))]

    /// Strength is unsigned, and the tests run with overflow checks, so it cannot go below nothing unnoticed.
    #[test]
    fn any_campaign_ends_and_undoing_it_all_restores_the_first_digest(seed: u64, rules in rule_sets()) {
        for template in campaigns().step_by(amount(5, 1)) {
            let (folder, last_turn) = (Folder::new(), template.design.calendar.map_or(Turn(1), |calendar| calendar.last_turn));
            let mut session = Session::create(&folder.path("w"), template, Rules::find(rules).ok(), &[], Seed(seed)).unwrap();
            let first = session.digest();
            for _ in 0..last_turn.0 {
                session.play_turns(1).unwrap();
                assert_strengths_are_possible(session.view());
            }
            prop_assert!(!session.view().has_more_to_play());
            let (last, steps) = (session.digest(), session.undoable());
            session.undo(steps).unwrap();
            prop_assert_eq!(session.digest(), first);
            prop_assert!(session.battles(Turn(0)).unwrap().is_empty());
            session.redo(steps).unwrap();
            prop_assert_eq!(session.digest(), last);
        }
    }

    /// Corrections by hand, hand-overs and entered results included.
    #[test]
    fn whatever_is_offered_can_be_done_and_reads_back_from_the_file(seed: u64, rules in rule_sets()) {
        for template in campaigns().step_by(amount(2, 1)) {
            let (folder, mut roller) = (Folder::new(), Roller::new(Seed(seed), Purpose::Computer, 0));
            let mut session = Session::create(&folder.path("w"), template, Rules::find(rules).ok(), &[], Seed(seed)).unwrap();
            session.play_turns(1).unwrap();
            for _ in 0..amount(40, 200) {
                let prompt = session.view().prompt();
                prop_assert_eq!(prompt.options.is_empty(), !session.view().has_more_to_play());
                let mut offers = if roller.below(5) == 0 && !prompt.also.is_empty() { prompt.also } else { prompt.options };
                offers.retain(|offer| !offer.id.starts_with("strong:"));
                let Some(offer) = offers.get(roller.below(offers.len())) else { break };
                prop_assert_eq!(session.answer_typed(&[&offer.id]), Ok(()), "{}", offer.id);
                assert_strengths_are_possible(session.view());
            }
            let reopened = Session::open(&folder.path("w")).unwrap();
            prop_assert!(**reopened.view() == **session.view());
            let battle = |session: &Session| session.view().fighting().map(|fighting| fighting.battle.remains(&fighting.state));
            prop_assert_eq!(battle(&reopened), battle(&session));
            prop_assert_eq!(reopened.view().prompt().text, session.view().prompt().text);
            prop_assert_eq!(reopened.check(), Ok(()));
        }
    }
}

/// Each rule set as it ships, and with every option on.
fn variants() -> Vec<Rules> {
    let both = |listed: Listing| {
        let plain = Rules::find(listed.id).unwrap();
        let all_on =
            plain.set.options.iter().fold(plain.clone(), |rules, option| rules.with_option(&option.id, true).unwrap());
        [plain, all_on]
    };
    listings(FileKind::Rules).into_iter().flat_map(both).collect()
}

/// Random legal choices and dice to the end, checking the stacking after each. Returns what was put in.
fn play_at_random(battle: &Battle, seed: Seed) -> (Vec<Result<Choice, Face>>, BattleState, Vec<Fact>) {
    let (mut inputs, mut facts, mut luck) = (Vec::new(), Vec::new(), Luck::new(seed, 0));
    let mut state = battle.start(&mut facts);
    let room = battle.rules.grid.as_ref().map_or(1, |grid| grid.stacking.into());
    while let need @ (Need::Choice(_) | Need::Throw(..)) = battle.need(&state) {
        let input = match need {
            Need::Throw(_, die) => Err(luck.dice.throw(die)),
            _ => Ok(Commander::Random.choose(battle, &state, &battle.legal(&state), &mut luck.computer)),
        };
        if let Need::Choice(_) = need {
            let legal = battle.legal(&state);
            let has_twin = (1..legal.len()).any(|index| legal[..index].contains(&legal[index]));
            assert!(!legal.is_empty() && !has_twin, "{:?} offers {legal:?}", state.phase);
        }
        apply(battle, &mut state, input, &mut facts);
        inputs.push(input);
        assert!(inputs.len() < 100_000, "it never ends");
        let placed = |side| {
            battle
                .present(&state, side)
                .filter_map(|unit| Some((unit, battle.on_field(&state, unit)?)))
                .collect::<Vec<_>>()
        };
        for (own, enemies) in
            [(placed(Role::Attacker), placed(Role::Defender)), (placed(Role::Defender), placed(Role::Attacker))]
        {
            for &(unit, area) in &own {
                let is_general = battle.troop(unit).is_general;
                let alike = own
                    .iter()
                    .filter(|&&(other, at)| at == area && battle.troop(other).is_general == is_general)
                    .count();
                assert!(
                    alike <= if is_general { 1 } else { room } && enemies.iter().all(|enemy| enemy.1 != area),
                    "{:?}",
                    facts.last()
                );
                assert!(!battle.going(area).impassable);
            }
        }
    }
    (inputs, state, facts)
}

fn apply(battle: &Battle, state: &mut BattleState, input: Result<Choice, Face>, facts: &mut Vec<Fact>) {
    match input {
        Ok(choice) => battle.choose(state, choice, facts),
        Err(face) => battle.throw(state, face, facts),
    }
}

proptest! {
    #![proptest_config(seeded(amount(1, 4)))]

    #[test]
    fn every_rule_set_on_every_board_ends_keeps_its_stacking_and_replays_the_same(seed: u64) {
        for rules in variants() {
            let named = ["5x7-hex", "9x5"].into_iter().chain(NAMED_BOARDS.iter().map(|board| board.0)).take(amount(2, usize::MAX));
            let boards: Vec<_> = if rules.set.has_grid() { named.map(|id| id.parse().ok()).collect() } else { vec![None] };
            let army = |index| rules.random_army(Seed(seed), index, "").unwrap_or_else(|_| find_army("field-force", Some(&rules)).unwrap().army);
            let mut fought = 0;
            for &board in &boards {
                let single = SingleBattle::between(Pair::new(army(0), army(1)), rules.clone(), board).unwrap();
                let engagement = std::sync::Arc::new(single.scenario.engagement(single.ground(Seed(seed), 0).unwrap()));
                let battle = match Battle::new(rules.set.clone(), engagement.clone(), Venue::Board) {
                    Err(fault) if fault.to_string().contains("no room") => continue,
                    battle => battle.unwrap(),
                };
                let (inputs, end, facts) = play_at_random(&battle, Seed(seed));
                let mut again = Vec::new();
                let mut state = battle.start(&mut again);
                inputs.into_iter().for_each(|input| apply(&battle, &mut state, input, &mut again));
                prop_assert!(state == end && again == facts);
                let told = Tableau::after(&engagement, &facts);
                prop_assert!(engagement.all().all(|unit| (told.remains[unit.index()], told.places[unit.index()]) == (end[unit].remains, end[unit].at)));
                prop_assert!(!battle_log(&engagement, &rules.set, &facts, None).is_empty());
                single.fight(Pair::default(), Seed(seed)).unwrap();
                fought += 1;
            }
            prop_assert!(fought + 3 >= boards.len() && fought > 0, "{}", rules.set.name);
        }
    }

    /// At a table, with corrections by hand among the answers.
    #[test]
    fn every_rule_set_can_be_assisted_whatever_the_player_says(seed: u64) {
        for rules in variants() {
            let (folder, mut roller) = (Folder::new(), Roller::new(Seed(seed), Purpose::Computer, 0));
            let army = |index| rules.random_army(Seed(seed), index, "").unwrap_or_else(|_| find_army("field-force", Some(&rules)).unwrap().army);
            let single = SingleBattle::between(Pair::new(army(0), army(1)), rules.clone(), None).unwrap();
            let mut session = Session::arrange_in(&folder.path("b"), single.arrangement(Pair::default(), false, Seed(seed)).unwrap(), Seed(seed)).unwrap();
            session.answer_typed(&["assist"]).unwrap();
            for _ in 0..amount(15, 120) {
                let prompt = session.view().prompt();
                prop_assert!(!prompt.options.is_empty() && !prompt.text.is_empty());
                let corrections: Vec<_> = prompt.also.into_iter().filter(|offer| !["enter", "resolve", "withdraw"].iter().any(|id| offer.id.starts_with(id))).collect();
                let offers = if roller.below(6) == 0 && !corrections.is_empty() { corrections } else { prompt.options };
                let id = &offers[roller.below(offers.len())].id;
                if id != "accept" {
                    prop_assert_eq!(session.answer_typed(&[id]), Ok(()), "{}: {}", rules.set.name, id);
                }
            }
            prop_assert_eq!(session.answer(&[Answer::Fight(FightMode::Resolve)]), Ok(()));
            prop_assert_eq!(session.check(), Ok(()));
        }
    }
}

/// Each side's wins, and the battles fought, over so many wars between computers.
fn tally(id: &str, seeds: u64) -> ([u32; 2], u32) {
    let (mut wins, mut battles, mut turns) = ([0; 2], 0, 0);
    for seed in (0..seeds).map(Seed) {
        let mut step = begin(Template::find(id).unwrap(), None, &[], seed).unwrap();
        for number in 1.. {
            if let Due::Over { winner } = step.position.due() {
                winner.inspect(|side| wins[side.index()] += 1);
                break;
            }
            step.luck = Luck::new(seed, number);
            step.answer(Answer::ComputerTurn).unwrap();
        }
        battles += step.position.battles;
        turns += step.position.turn.0;
    }
    println!("{id}: {seeds} wars, wins {wins:?}, {battles} battles, {turns} turns");
    (wins, battles)
}

#[test]
fn over_a_few_seeds_each_side_wins_and_there_are_battles_enough() {
    let (wins, battles) = tally("hare-and-hounds", 8);
    assert!(wins.iter().all(|&won| won > 0) && battles >= 4 * 8, "{wins:?} in {battles} battles");
}

#[test]
#[ignore = "run by cargo soak"]
fn over_two_hundred_seeds_each_side_wins_its_share_and_there_are_battles_enough() {
    let (wins, battles) = tally("hare-and-hounds", 200);
    assert!(wins.iter().all(|&won| won >= 60) && battles >= 4 * 200);
}

#[test]
#[ignore = "run by cargo soak"]
fn over_a_hundred_seeds_of_1810_both_sides_win_and_there_are_five_battles_a_war() {
    let (wins, battles) = tally("franco-prussian-1810", 100);
    assert!(wins.iter().all(|&won| won >= 20) && battles >= 5 * 100);
}

#[test]
#[ignore = "run by cargo soak"]
fn over_a_hundred_seeds_of_each_other_war_both_sides_win() {
    let tried_elsewhere = [
        "hare-and-hounds",
        "franco-prussian-1810",
        "hare-and-hounds-pursuit",
        "battle-log",
        "tournament",
        "six-cities",
    ];
    let wars = listings(FileKind::Campaigns).into_iter().filter(|war| !tried_elsewhere.contains(&war.id));
    let wins: Vec<_> = wars.map(|war| (war.id, tally(war.id, 100).0)).collect();
    assert!(wins.len() >= 7 && wins.iter().all(|(_, wins)| wins.iter().all(|&won| won >= 10)), "{wins:?}");
    let of_manoeuvre = wins.iter().filter(|war| ["two-crowns", "river-column"].contains(&war.0));
    assert_eq!(of_manoeuvre.filter(|(_, wins)| wins.iter().all(|&won| won >= 30)).count(), 2, "{wins:?}");
}
