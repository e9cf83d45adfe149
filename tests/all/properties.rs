//! What must hold for every seed.

use adjutant::internals::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Folder;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1882), failure_persistence: None, ..Config::default() }
}

fn rule_sets() -> impl Strategy<Value = &'static str> {
    proptest::sample::select(listings(Kind::Rules).into_iter().map(|listed| listed.id).collect::<Vec<_>>())
}

fn assert_strengths_are_possible(position: &Position) {
    for (_, formation) in position.ledger().formations() {
        assert!(formation.units().all(|unit| unit.strength <= unit.full), "{formation:?}");
        let sharing = position.ledger().in_field().filter(|&(.., at)| Some(at) == formation.place()).count();
        assert!(sharing <= 1, "{formation:?}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Strength is unsigned, and the tests run with overflow checks, so it cannot go below nothing unnoticed.
    #[test]
    fn any_campaign_ends_and_undoing_it_all_restores_the_first_digest(seed: u64, rules in rule_sets()) {
        for campaign in listings(Kind::Campaigns) {
            let (folder, template) = (Folder::new(), Template::find(campaign.id).unwrap());
            let last_turn = template.design.calendar.unwrap().last_turn;
            let mut session = Session::create(&folder.path("w"), template, Rules::find(rules).ok(), &[], Seed(seed)).unwrap();
            let first = session.digest();
            for _ in 0..last_turn.0 {
                session.play_turns(1).unwrap();
                assert_strengths_are_possible(session.position());
            }
            prop_assert!(session.position().is_over());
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
        let (folder, mut roller) = (Folder::new(), Roller::new(Seed(seed), Purpose::Computer, 0));
        let template = Template::find("hare-and-hounds").unwrap();
        let mut session = Session::create(&folder.path("w"), template, Rules::find(rules).ok(), &[], Seed(seed)).unwrap();
        session.play_turns(1).unwrap();
        for _ in 0..300 {
            let prompt = session.position().prompt();
            prop_assert_eq!(prompt.options.is_empty(), session.position().is_over());
            let offers = if roller.below(5) == 0 && !prompt.also.is_empty() { prompt.also } else { prompt.options };
            let Some(offer) = offers.get(roller.below(offers.len())) else { break };
            prop_assert_eq!(session.answer_typed(&[&offer.id]), Ok(()), "{}", offer.id);
            assert_strengths_are_possible(session.position());
        }
        let reopened = Session::open(&folder.path("w")).unwrap();
        prop_assert_eq!(reopened.position().snapshot(), session.position().snapshot());
        prop_assert_eq!(reopened.check(), Ok(()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_battle_ends_with_its_stacking_kept_and_its_facts_tell_the_same_story(
        seed: u64,
        rules in rule_sets(),
        board in proptest::sample::select(vec!["3x3", "3x3-bare", "3x4", "6x6"]),
        commander in proptest::sample::select(vec![Commander::Random, Commander::Quick]),
    ) {
        let rules = Rules::find(rules).unwrap();
        let army = |id| find_army(id, Some(&rules)).unwrap().army;
        let board = rules.set.uses_ground().then(|| board.parse().unwrap());
        let single = SingleBattle::between(Pair::new(army("field-force"), army("frontier-host")), rules.clone(), board).unwrap();
        let (battle, outcome, facts) = single.fight(Pair::new(Commander::Random, commander), Seed(seed)).unwrap();
        let engagement = &battle.engagement;
        for told in 0..=facts.len() {
            let places = Tableau::after(engagement, &facts[..told]).places;
            for area in battle.board.field() {
                let here: Vec<_> = engagement.all().filter(|&unit| places[unit.index()] == Some(area) && !engagement.unit(unit).is_general()).collect();
                prop_assert!(here.len() <= 2 && here.iter().all(|&unit| engagement.side_of(unit) == engagement.side_of(here[0])));
            }
        }
        prop_assert_eq!(Tableau::after(engagement, &facts).remains, outcome.remains);
    }
}

#[test]
fn over_two_hundred_seeds_each_side_wins_its_share_and_there_are_battles_enough() {
    let (mut wins, mut battles, mut turns) = ([0; 2], 0, 0);
    for seed in (0..200).map(Seed) {
        let (template, today) = (Template::find("hare-and-hounds").unwrap(), Default::default());
        let position = Position::begin(template, None, &[], seed, today, &mut Default::default()).unwrap();
        let mut step =
            Step { position, record: Default::default(), luck: Luck::new(seed, 0), today, rolls_for_people: false };
        while !step.position.is_over() {
            step.luck = Luck::new(seed, step.position.ledger().turn.0.into());
            step.answer(Answer::ComputerTurn).unwrap();
        }
        if let Due::Over { winner: Some(side) } = step.position.due() {
            wins[side.index()] += 1;
        }
        battles += step.position.ledger().battles;
        turns += step.position.ledger().turn.0;
    }
    println!("wins {wins:?}, {battles} battles, {turns} turns");
    assert!(wins.iter().all(|&won| won >= 60) && battles >= 4 * 200);
}

#[test]
fn quick_beats_random_from_either_end() {
    let rules = Rules::usual().unwrap();
    let army = || find_army("field-force", Some(&rules)).unwrap().army;
    let single = SingleBattle::between(Pair::new(army(), army()), rules.clone(), None).unwrap();
    let attacking = single.forecast(200, Pair::new(Commander::Quick, Commander::Random), Seed(1)).unwrap();
    let defending = single.forecast(200, Pair::new(Commander::Random, Commander::Quick), Seed(1)).unwrap();
    assert!(attacking.attacker >= 170 && defending.defender >= 170, "{attacking:?} {defending:?}");
}
