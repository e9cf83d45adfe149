//! Random packs and random sound sentences, on every kind of theatre.

use adjutant::internals::*;
use proptest::prelude::*;

use crate::properties::{assert_strengths_are_possible, seeded};
use crate::sentences::small_war;
use crate::support::{Folder, amount, data};

const MOMENTS: [&str; 10] = [
    "start",
    "turn-start",
    "turn-end",
    "entered",
    "before-battle",
    "after-battle",
    "regroup",
    "taken",
    "joker",
    "asked",
];
const SUBJECTS: [&str; 6] = ["war", "side", "formation", "general", "unit", "place"];
const AMOUNTS: [&str; 14] = [
    "1",
    "2",
    "-1",
    "D3",
    "2D6 - 7",
    "towns",
    "strength / 2",
    "lost",
    "turn",
    "enemy.units",
    "t_side",
    "t_unit",
    "99",
    "neighbours",
];
const CONDITIONS: [&str; 12] = [
    "won",
    "not beaten",
    "attacking",
    "destroyed",
    "moved",
    "town",
    "D6 >= 4",
    "turn >= 2",
    "t_side > 2",
    "led",
    "infantry",
    "not winter",
];

/// `#` is any amount, and `@` any kind of holder.
const EFFECTS: [&str; 40] = [
    "add = '#', to = 't_@'",
    "set = '#', to = 't_@'",
    "weaken = '#'",
    "weaken = '#', on = 'enemy'",
    "restore = '#'",
    "restore = 'all'",
    "promote = '#'",
    "units = 'D3 infantry'",
    "units = '1 general'",
    "raise = 'Levy', units = '2 infantry'",
    "remove = '2 units'",
    "disband = true",
    "honour = 'Brave'",
    "fall = 'killed'",
    "marches = '#'",
    "halt = 1",
    "lend = '2 cavalry'",
    "withhold = '#'",
    "modifier = '#'",
    "late = '#', turn = 2",
    "word = 'tired'",
    "give = true",
    "surrender = true",
    "join = 'enemy'",
    "if = ['2D6 = 12'], do = [{ leave = true }]",
    "if = ['2D6 = 12'], do = [{ win = true }]",
    "tell = '{side} saw {enemy} at {place}'",
    "ask = 'Well?'",
    "table = 'chance'",
    "draw = 'hand'",
    "choose = [{ name = 'This', do = [{ add = 1, to = 't_war' }] }, { name = 'That', do = [{ weaken = 1 }] }]",
    "later = 1, do = [{ weaken = 2 }]",
    "days = '#'",
    "sicken = '#'",
    "replacements = 3",
    "thirds = 3",
    "rest = true",
    "garrison = true",
    "ignore-cards = 1",
    "storms = true",
];

fn theatres() -> Vec<String> {
    let names = Names::read(std::path::Path::new("nowhere")).unwrap();
    let generated = |shape, sides| Recipe::of(shape, None, sides, Seed(1)).cook(&names).unwrap().text.to_string();
    let shipped = |id| Source::find(FileKind::Campaigns, id, None).unwrap().text.to_string();
    let contest = std::fs::read_to_string(data("wars/contest.toml")).unwrap();
    let by_cards = "method = 'cards', red = 'red', black = 'blue', cards-by-month = [9,9,9,9,9,9,9,9,9,9,9,9], number = 1, jack = 1, queen = 2, king = 2";
    vec![
        small_war(""),
        crate::manoeuvres::with_everything("in-turn"),
        crate::manoeuvres::with_everything("sealed") + "[map.fog]\n",
        crate::manoeuvres::with_everything("dice").replace("after-marches", "at-once") + "[map.fog]\n",
        small_war("[muster]\npick = 3").replace("method = \"in-turn\"", by_cards),
        generated(CampaignShape::HareAndHounds, 3),
        generated(CampaignShape::Chain, 2),
        generated(CampaignShape::Track, 2),
        contest.replace("\"winner\"", "\"dice\""),
        contest.replace("\"winner\"", "\"pairs\""),
        crate::contests::ROUNDS.to_owned(),
        shipped("ladder"),
        shipped("battle-log"),
    ]
}

fn sentence(number: usize, roller: &mut Roller) -> String {
    let mut pick = |list: &[&'static str]| roller.pick(list).unwrap();
    let mut effect = || format!("{{ {} }}", pick(&EFFECTS).replace('#', pick(&AMOUNTS)).replace('@', pick(&SUBJECTS)));
    let effects = [effect(), effect()][..1 + number % 2].join(", ");
    let test = if number.is_multiple_of(3) { String::new() } else { format!("'{}'", pick(&CONDITIONS)) };
    let at = pick(&MOMENTS);
    let cost = if at == "asked" { "cost = { t_side = 2 }" } else { "" };
    format!(
        "[[when]]\nname = 'Rule {number}'\nat = '{at}'\neach = '{}'\nif = [{test}]\n{cost}\ndo = [{effects}]\n",
        pick(&SUBJECTS)
    )
}

/// Whatever the checker refuses is left out.
fn with_random_rules(theatre: &str, roller: &mut Roller) -> Template {
    let read = |text: &str| Template::read(Source::embedded("design", text));
    let tallies = SUBJECTS.map(|of| {
        format!("[[tallies]]\nid = 't_{of}'\nof = '{of}'\nstart = '{}'\n", if of == "general" { "D6" } else { "4" })
    });
    let fixtures = [
        "[[tables]]\nid = 'chance'\ndice = 'D6'\nrows = [{ from = 1, do = [{ table = 'chance' }] }, { from = 2, to = 6, do = [{ add = 1, to = 't_war' }] }]\n",
        "[[decks]]\nid = 'hand'\nhand = 2\ncards = [{ name = 'Now', do = [{ add = 1, to = 't_side' }] }, \
         { name = 'Later', keep = 'asked', count = 2, do = [{ draw = 'hand' }] }, { name = 'Battle', keep = 'before-battle', do = [{ lend = 'infantry' }] }]\n",
    ];
    let sentences: Vec<String> = (0..30).map(|number| sentence(number, roller)).collect();
    let mut text = theatre.replace("last-turn = 30", "last-turn = 5").replace("last-turn = 15", "last-turn = 5");
    for part in tallies.iter().map(String::as_str).chain(fixtures).chain(sentences.iter().map(String::as_str)) {
        if read(&format!("{text}\n{part}")).is_ok() {
            text = format!("{text}\n{part}");
        }
    }
    let template = read(&text).unwrap();
    let packs = Pack::all().into_iter().filter(|pack| pack.suits(&template.design) && roller.below(3) == 0);
    let packs: Vec<String> = packs.map(|pack| pack.id).collect();
    template.with_packs(&packs).unwrap()
}

proptest! {
    #![proptest_config(seeded(amount(1, 150)))]

    #[test]
    fn the_war_ends_whatever_is_offered_can_be_done_and_undo_restores_it(seed: u64) {
        for theatre in theatres() {
            let mut roller = Roller::new(Seed(seed), Purpose::Computer, 0);
            let template = with_random_rules(&theatre, &mut roller);
            let design = template.source.text.clone();
            let folder = Folder::new();
            let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(seed)).unwrap();
            let first = session.digest();
            for _ in 0..amount(25, 60) {
                let prompt = session.view().prompt();
                let offers = prompt.options.iter().chain(&prompt.also);
                let offers = offers.filter(|offer| !matches!(offer.answer, Answer::Fight(FightMode::Enter | FightMode::Rosters | FightMode::Assist | FightMode::Opponent | FightMode::Screen) | Answer::Seat { .. }));
                let Some(offer) = roller.pick(&offers.collect::<Vec<_>>()) else { break };
                prop_assert!(!prompt.title.is_empty() && !prompt.text.is_empty(), "{:?}\n{design}", prompt);
                prop_assert_eq!(session.answer_typed(&[&offer.id]), Ok(()), "{}\n{}", offer.id, design);
                assert_strengths_are_possible(session.view());
                crate::manoeuvres::assert_order_of_battles_is_of_no_account(&session);
                crate::secrecy::assert_each_side_can_look_and_answer(&session, &mut roller);
            }
            prop_assert_eq!(session.play_turns(40), Ok(()), "{}", design);
            prop_assert!(!session.view().has_more_to_play(), "{design}");
            prop_assert_eq!(Session::open(&folder.path("war")).unwrap().view().prompt().text, session.view().prompt().text);
            session.diary(Turn(0)).unwrap();
            Printable::of_campaign(session.view(), session.view().rules().clone()).document(Sheet::Campaign, PrintOptions::default()).unwrap();
            session.undo(session.undoable()).unwrap();
            prop_assert_eq!(session.digest(), first);
        }
    }
}
