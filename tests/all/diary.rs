//! The diary as a story: what it finds in the record, and that it says nothing else.

use std::collections::{BTreeMap, BTreeSet};

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::{Folder, Table, amount, data};

fn text(days: &[Day]) -> String {
    days.iter().flat_map(|day| &day.paragraphs).map(|paragraph| paragraph.text() + "\n").collect()
}

pub fn story(session: &Session) -> String {
    text(&session.diary(Turn(0)).unwrap())
}

fn says(text: &str, any: &[&str]) -> bool {
    any.iter().any(|words| text.contains(words))
}

/// Whether some phrase of a set is in a text, whatever has gone in its blanks.
pub fn has_phrase_of(set: &str, text: &str) -> bool {
    let is_in = |phrase: &String, line: &str| {
        let mut parts = phrase.split(['[', ']']).step_by(2).map(|part| part.trim_start_matches("’s"));
        parts.try_fold(line, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    };
    let mut sentences = text.split_inclusive('.');
    sentences.any(|sentence| PhraseSet::find(set).unwrap().phrases.iter().any(|phrase| is_in(phrase, sentence)))
}

/// A sentence without its names, and without the small words that come and go with names.
fn pattern(sentence: &str, names: &BTreeSet<String>) -> String {
    let words = sentence.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_name = |word: &&str| names.contains(*word) || ["the", "The", "s", "and", "garrison"].contains(word);
    words.filter(|word| !is_name(word)).collect::<Vec<_>>().join(" ")
}

fn names_in(session: &Session, entries: &[Entry]) -> BTreeSet<String> {
    let view = session.view();
    let mut names: Vec<String> = view.design().site_names().into_iter().map(str::to_owned).collect();
    for (id, formation) in view.formations() {
        names.extend(formation.units().map(|unit| unit.name.clone()).chain([view.named(id).name]));
    }
    for engagement in entries.iter().filter_map(Entry::report).map(|report| &report.engagement) {
        names.extend(engagement.all().map(|unit| engagement.unit(unit).name.clone()));
        names.extend([engagement.place.clone()]);
    }
    names.iter().flat_map(|name| name.split(|letter: char| !letter.is_alphanumeric())).map(str::to_owned).collect()
}

/// Checks what is said of one battle against the entries of its day, and returns the kinds of claim that it makes.
fn claims(told: &str, number: BattleNumber, day: &[&Event]) -> Vec<&'static str> {
    let at = day.iter().position(|event| matches!(event, Event::Battle(report) if report.number == number)).unwrap();
    let Event::Battle(report) = day[at] else { unreachable!() };
    let verdict = report.outcome.verdict;
    let is_storm = verdict.cause == Cause::Town || report.engagement.name.starts_with("Storming of");
    let mut claims = Vec::new();
    if says(told, &[" storm", "assault"]) {
        assert!(is_storm, "{told}");
        claims.push("storm");
    }
    if says(told, &["by storm", "stormed in", "assault succeeded"]) {
        assert_eq!(verdict.result, BattleResult::Attacker, "{told}");
    }
    assert!(!told.contains("opened its gates"), "{told}");
    let mut sequels = day[at + 1..].iter().take_while(|event| !matches!(event, Event::Battle(_)));
    if says(told, &["surrender", "capitulated", "laid down", "captivity"]) {
        assert!(sequels.any(|event| matches!(event, Event::Surrendered { .. })), "{told}");
        claims.push("surrender");
    }
    if says(told, &["near thing", "little to choose", "close-run", "dearly", "dear victory", "little better case"]) {
        let winner = verdict.result.winner().expect(told);
        let [won, lost] = [winner, winner.other()]
            .map(|side| f64::from(report.lost(side).0) / f64::from(report.engagement.forces[side].strength().0));
        assert!(won >= 0.25 && won >= 0.75 * lost, "{won} against {lost}: {told}");
        claims.push("near thing");
    }
    let fates: Vec<Fate> = report.outcome.remains.iter().filter_map(|remains| remains.fate).collect();
    assert!(!says(told, &["prisoner", "a captive", "struck down", "did not live"]) || !fates.is_empty(), "{told}");
    claims
}

#[test]
fn the_diaries_of_twenty_wars_are_varied_and_true_and_leave_strengths_to_the_tables() {
    let campaigns = [
        "hare-and-hounds",
        "two-crowns",
        "hoplite",
        "ladder",
        "snakes-and-ladders",
        "hare-and-hounds-ancient",
        "franco-prussian-1810-chain",
        "six-cities",
        "river-column",
        "civil-war",
    ];
    let mut patterns: BTreeMap<String, usize> = BTreeMap::new();
    let mut claimed = BTreeSet::new();
    let mut battles = 0;
    for (id, seed) in [1, 2].into_iter().flat_map(|seed| campaigns.map(|id| (id, seed))) {
        let folder = Folder::new();
        let mut session =
            Session::create(&folder.path("war"), Template::find(id).unwrap(), None, &[], Seed(seed)).unwrap();
        session.play_turns(amount(4, 200)).unwrap();
        let (entries, days) = (session.entries().unwrap(), session.diary(Turn(0)).unwrap());
        let names = names_in(&session, &entries);
        let whole = text(&days);
        assert!(!says(&whole, &[" SP", "[", "the the ", "  ", " ."]), "{id} {seed}: {whole}");
        for day in &days {
            let events: Vec<&Event> = entries.iter().filter(|one| one.turn == day.turn).map(|one| &one.event).collect();
            for (paragraph, (number, _)) in day.paragraphs.iter().filter_map(|one| Some((one, one.battle.as_ref()?))) {
                let told = paragraph.text();
                claimed.extend(claims(&told, *number, &events));
                let own: BTreeSet<String> = told.split(". ").map(|sentence| pattern(sentence, &names)).collect();
                own.into_iter().for_each(|pattern| *patterns.entry(pattern).or_default() += 1);
                battles += 1;
            }
        }
        assert_eq!(
            days.iter().flat_map(|day| &day.paragraphs).filter(|one| one.battle.is_some()).count() as u32,
            session.view().battles
        );
    }
    let (commonest, times) = patterns.iter().max_by_key(|(_, times)| **times).unwrap();
    println!("{battles} battles, {} patterns; the commonest, \"{commonest}\", tells {times}", patterns.len());
    assert!(battles >= 40 && 5 * times <= battles, "\"{commonest}\" tells {times} of {battles}");
    assert_eq!(claimed, BTreeSet::from(["near thing", "storm", "surrender"]));
}

#[test]
fn what_is_said_of_a_unit_is_borne_out_by_the_blows_of_its_battle() {
    let mut found = BTreeSet::new();
    for seed in 0..amount(3, 30) {
        let folder = Folder::new();
        let template = Template::find("snakes-and-ladders").unwrap();
        let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(seed)).unwrap();
        session.play_turns(12).unwrap();
        for paragraph in session.diary(Turn(0)).unwrap().iter().flat_map(|day| &day.paragraphs) {
            let Some((number, _)) = paragraph.battle else { continue };
            let record = session.battle_record(number).unwrap();
            let (engagement, remains) = (&record.report.engagement, &record.report.outcome.remains);
            let attacks = |unit| {
                record
                    .facts
                    .iter()
                    .filter(|fact| matches!(fact, Fact::Fight { units, .. } if units.defender == unit))
                    .count()
            };
            for sentence in paragraph.text().split_inclusive('.') {
                let named: Vec<UnitIx> =
                    engagement.all().filter(|&unit| sentence.contains(&engagement.unit(unit).name)).collect();
                let fallen = named.iter().filter(|unit| remains[unit.index()].strength.is_none()).count();
                let mut check = |set, is_true: bool| {
                    if has_phrase_of(set, sentence) {
                        assert!(is_true, "{set}: {sentence}");
                        found.insert(set);
                    }
                };
                check("stand", fallen == 0 && named.iter().any(|&unit| attacks(unit) >= 3));
                check("last-stand", fallen >= 1 && named.iter().any(|&unit| attacks(unit) >= 3));
                check("scourge", fallen >= 2 || sentence.contains("other unit"));
                check("flank", fallen >= 1);
                check("first-loss", fallen >= 1);
                check("turning-point", record.report.outcome.verdict.result != BattleResult::Draw);
            }
        }
    }
    assert!(found.len() >= 4, "{found:?}");
}

/// Blue attacks Red day after day, and nobody is hurt.
fn series(results: &[BattleResult]) -> Vec<String> {
    let mut table = Table::designed(&series_design(), None);
    for &result in results {
        table.report(result, [0, 0]);
    }
    let days = table.session.diary(Turn(0)).unwrap();
    days.iter().flat_map(|day| &day.paragraphs).filter(|one| one.battle.is_some()).map(|one| one.text()).collect()
}

fn series_design() -> String {
    let mut text = "name = 'Series'\nrules = 'portable-3x3'\nrecovery = 'none'\n\
        [calendar]\nstart = 1810-03-01\ndays-a-turn = 1\nlast-turn = 12\n[chain]\nterrain = 'portable-3x3'\n"
        .to_owned();
    for (side, colour, outline, general) in
        [("Blue", "1F4E8C", "square", "Duval"), ("Red", "A8322A", "octagon", "Roth")]
    {
        let id = side.to_lowercase();
        text += &format!(
            "[[sides]]\nid = '{id}'\nname = '{side}'\ncolour = '#{colour}'\noutline = '{outline}'\n\
             [[formations]]\nname = 'Army'\nside = '{id}'\nunits = [\
             {{ name = 'General {general}', type = 'general' }}, {{ name = 'Foot', type = 'infantry', count = 6 }}]\n"
        );
    }
    for stage in 0..7 {
        let next = format!("'s{}'", stage + 1);
        text += &format!(
            "[[chain.stages]]\nid = 's{stage}'\nat = [0, {stage}]\nattacker = ['blue', 'Army']\ndefender = ['red', 'Army']\n\
             next = {{ blue = {next}, red = {next} }}\nbattle.name = 'Battle {stage}'\nbattle.place = 'Field {stage}'\n"
        );
    }
    text + "[[chain.endings]]\nid = 's7'\nat = [0, 7]\nname = 'Peace'\nstory = 'Peace came.'\n"
}

#[test]
fn a_run_of_victories_and_a_revenge_are_told_when_they_happen_and_not_otherwise() {
    use BattleResult::{Attacker, Defender, Draw};
    let told = series(&[Attacker, Attacker, Attacker, Defender, Draw, Defender]);
    let has = |set| told.iter().map(|text| has_phrase_of(set, text)).collect::<Vec<_>>();
    assert_eq!(has("first-battle"), [true, false, false, false, false, false], "{told:#?}");
    assert_eq!(has("general-in-form"), [false, true, true, false, false, false], "{told:#?}");
    assert_eq!(has("revenge"), [false, false, false, true, false, false], "{told:#?}");
    assert!(says(&told[2], &["three", "third"]) && told[2].contains("Duval") && told[3].contains("Roth"), "{told:#?}");
}

#[test]
fn a_place_that_changes_hands_a_third_time_is_remarked_on() {
    let mut table = Table::campaign("ladder", &[], None);
    let mut takings: BTreeMap<String, usize> = BTreeMap::new();
    // The war sways to and fro across the middle of the valley.
    for winner in ["Aldmark", "Hochland", "Hochland", "Aldmark", "Aldmark", "Hochland"] {
        while table.session.view().engagement().is_none() {
            let first = table.session.view().prompt().options[0].answer;
            table.session.answer(&[first]).unwrap();
        }
        let engagement = table.session.view().engagement().unwrap();
        let is_attacker = engagement.forces.attacker.banner.name == winner;
        table.report(if is_attacker { BattleResult::Attacker } else { BattleResult::Defender }, [0, 0]);
    }
    let entries = table.session.entries().unwrap();
    for day in table.session.diary(Turn(0)).unwrap() {
        let mut is_old_story = false;
        for entry in entries.iter().filter(|entry| entry.turn == day.turn) {
            if let Event::Taken { place, .. } = &entry.event {
                let times = takings.entry(place.name.clone()).or_default();
                *times += 1;
                is_old_story |= *times >= 3;
            }
        }
        assert_eq!(text(&[day]).contains("changed hands"), is_old_story);
    }
    assert!(story(&table.session).contains("three times") || story(&table.session).contains("third time"));
}

#[test]
fn a_quiet_day_is_one_sentence_and_every_event_can_still_be_read() {
    let mut table = Table::war(&[], None);
    table.play("1 2 2 march:1st-army:n 4 halt");
    let days = table.session.diary(Turn(0)).unwrap();
    let marches = days[0].paragraphs[1].text();
    assert!(marches.contains("Ostrau’s 1st Army") && marches.matches('.').count() == 1, "{marches}");
    let all = table.folder.json("diary war.adjutant --all").to_string();
    assert!(all.contains("Ostrau won the initiative.") && !story(&table.session).contains("initiative"), "{all}");
}

#[test]
fn the_story_names_no_square_and_no_opening_tally_and_no_side_twice() {
    let mut table = Table::campaign("franco-prussian-1810", &[], None);
    table.play("kh march:1st-division:l5 march:1st-division:m5");
    assert!(says(&story(&table.session), &["Metz", "Nancy"]) && !story(&table.session).contains("M5"));
    assert!(text(&table.session.chronicle(Turn(0)).unwrap()).contains("M5"));

    let mut table = Table::campaign("two-crowns", &[], None);
    table.session.answer(&[Answer::RollAll]).unwrap();
    assert!(!table.session.ledger().unwrap().is_empty());
    assert!(!says(
        &(story(&table.session) + &text(&table.session.chronicle(Turn(0)).unwrap())),
        &["skill", "boldness"]
    ));

    let mut table = Table::war(&[("name = \"1st Army\"", "name = \"Ostrau Field Force\"")], None);
    table.play("1 2 2 march:ostrau-field-force:n");
    assert!(story(&table.session).contains("The Ostrau Field Force "), "{}", story(&table.session));
}

#[test]
fn a_day_of_two_battles_is_named_for_both_and_a_surrender_is_in_the_tables() {
    let folder = Folder::new();
    let mut found = [false; 2];
    for seed in 1..8 {
        let template = Template::find("two-crowns").unwrap();
        let mut session = Session::create(&folder.path(&format!("{seed}")), template, None, &[], Seed(seed)).unwrap();
        session.play_turns(4).unwrap();
        let entries = session.entries().unwrap();
        for day in session.diary(Turn(2)).unwrap() {
            let own = || entries.iter().filter(|entry| entry.turn == day.turn);
            let places: Vec<&str> = own().filter_map(Entry::report).map(|report| &*report.engagement.place).collect();
            if places.len() == 2 && !own().any(|entry| matches!(entry.event, Event::Ended { .. })) {
                assert!(places.iter().all(|place| day.title.contains(place)), "{}", day.title);
                found[0] = true;
            }
        }
        let article = session.article(Scope::War, Pictures::Few, &|_, _| {}).unwrap();
        let tables = format!("{:?}", article.pieces);
        for entry in &entries {
            if let Event::Surrendered { formation, strength, .. } = &entry.event {
                let row = format!("{}\", \"{}\"]", &formation.name[1..], strength.unwrap());
                assert!(tables.contains(&row), "{row} in {tables}");
                found[1] = true;
            }
        }
        if found == [true; 2] {
            return;
        }
    }
    panic!("{found:?}");
}

#[test]
fn an_entered_result_takes_a_line_and_a_mention_which_undo_takes_away() {
    let table = Table::campaign("chaco-war", &[], None);
    let folder = &table.folder;
    folder.refused("remark war.adjutant 'Too soon'", &["No result is being entered"]);
    folder.json("do war.adjutant enter");
    folder.refused("remark war.adjutant --unit Zouaves", &["not in this battle", "Rifles 1"]);
    folder.json("remark war.adjutant 'the <b>cat</b> took the [unit] fort'");
    folder.json("remark war.adjutant --unit 'rifles 1'");
    let mut session = Session::open(&folder.path("war.adjutant")).unwrap();
    session.answer(&[Answer::Result(BattleResult::Defender)]).unwrap();
    let told = story(&session);
    let (_, after) = told.split_once("The <b>cat</b> took the [unit] fort. ").expect(&told);
    assert!(has_phrase_of("mention", after) && after.contains("Rifles 1"), "{told}");
    folder.json("export war.adjutant --format blog -o post");
    assert!(folder.text("post/post.html").contains("The &lt;b&gt;cat"));
    folder.json("undo war.adjutant");
    assert!(!folder.json("diary war.adjutant").to_string().contains("cat<"));
}

#[test]
fn in_the_window_a_result_takes_a_line_and_the_diary_takes_a_phrase() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&["Enter the result"]).write("Your line for the diary", "The cat sat on the guns");
    window.pick("A unit to mention in the diary", "Mention Grenadiers").reach(&["Valmont won"]).click(&["Diary"]);
    assert!(window.shows("The cat sat on the guns.") && story(window.session()).contains("Grenadiers"));

    window.reach(&["Add your own phrases…"]).pick("Part of the diary", "How a battle ends");
    window.pick("When", "You have entered a victory").write("Your phrase", "Huzza for [victor]");
    assert!(window.reach(&["Add this phrase"]).shows("cannot fill in [victor]"));
    window.replace("Your phrase", "Huzza for").reach(&["[winner]", "Add this phrase", "Close"]);
    assert!(window.shows("Huzza for Valmont."));
    assert_eq!(folder.json("phrases end-as-reported")["own"][0], "Huzza for [winner].");
    assert!(folder.json("diary 'The Ambrel War.adjutant'").to_string().contains("Huzza for Valmont."));
    window.reach(&["Add your own phrases…"]).pick("Part of the diary", "How a battle ends");
    window.pick("When", "You have entered a victory").reach(&["Remove: phrase 1", "Close"]);
    assert!(!window.shows("Huzza"));
}

#[test]
fn a_phrase_that_cannot_be_used_is_refused_and_a_damaged_list_stops_no_war() {
    let table = Table::war(&[], None);
    let folder = &table.folder;
    folder.refused("phrases revenge --add '[winning general gloated'", &["bracket"]);
    folder.refused("phrases revenge --add ' '", &["needs some words"]);
    folder.refused("phrases revenj", &["Did you mean \"revenge\""]);
    folder.write("Phrases.toml", "lull = 3");
    folder.refused("phrases lull --add 'Zzz'", &["Phrases.toml"]);
    assert_eq!(folder.text("Phrases.toml"), "lull = 3");
    assert!(folder.run("diary war.adjutant").status.success());
}

#[test]
fn sentences_that_were_rewritten_in_a_war_of_the_first_release_stay() {
    let folder = Folder::new();
    for (file, words) in [("hare-and-hounds", "So it began."), ("released/umpired", "In my own words.")] {
        folder.write("war", std::fs::read(data(&format!("format-1/{file}.adjutant"))).unwrap());
        assert_eq!(
            folder.json("diary war").to_string().matches(words).count(),
            2,
            "as a sentence and in its paragraph"
        );
    }
    // The first release gave a sentence to each of these, and kept a rewriting by its first event and its length.
    folder.write("old", std::fs::read(data("format-1/franco-prussian-1810.adjutant")).unwrap());
    let entries = Session::open(&folder.path("old")).unwrap().entries().unwrap();
    let kinds: [fn(&Event) -> bool; 5] = [
        |event| matches!(event, Event::Drew { .. }),
        |event| matches!(event, Event::Marched { .. }),
        |event| matches!(event, Event::Attacked { .. }),
        |event| matches!(event, Event::Battle(_)),
        |event| matches!(event, Event::Replaced { .. }),
    ];
    let marks = kinds.map(|is_it| entries.iter().find(|entry| is_it(&entry.event)).unwrap().id.0);
    let file = rusqlite::Connection::open(folder.path("old")).unwrap();
    for mark in marks {
        file.execute("INSERT INTO rewrites VALUES (?, 1, ?)", (mark, format!("Mine at {mark}."))).unwrap();
    }
    drop(file);
    let told = story(&Session::open(&folder.path("old")).unwrap());
    assert_eq!(marks.map(|mark| told.matches(&format!("Mine at {mark}.")).count()), [1; 5], "{told}");
}

#[test]
fn a_sentence_of_several_marches_is_rewritten_and_brought_back_as_one() {
    let mut table = Table::war(&[], None);
    table.play("1 2 2 march:1st-army:n 4 march:ii-corps:heron-mere");
    let folder = &table.folder;
    let before = folder.json("diary war.adjutant")[0]["sentences"][1].clone();
    assert!(["1st Army", "II Corps"].iter().all(|name| before["text"].as_str().unwrap().contains(name)), "{before}");
    folder.json(&format!("rewrite war.adjutant {} 'All marched.'", before["number"]));
    assert_eq!(folder.json("diary war.adjutant")[0]["paragraphs"][1], "All marched.");
    folder.json(&format!("rewrite war.adjutant {}", before["number"]));
    assert_eq!(folder.json("diary war.adjutant")[0]["sentences"][1], before);
}

#[test]
fn in_fog_a_side_is_told_only_of_its_own_battles_and_nothing_is_counted_for_it() {
    let folder = Folder::new();
    let mut session =
        Session::create(&folder.path("war"), Template::find("six-cities").unwrap(), None, &[], Seed(1)).unwrap();
    session.play_turns(4).unwrap();
    let all = session.battles(Turn(0)).unwrap();
    let mut unheard = 0;
    for side in session.view().sides() {
        session.look_as(Viewer::Side(side));
        let known = session.battles(Turn(0)).unwrap();
        let days = session.diary(Turn(0)).unwrap();
        let told: Vec<_> =
            days.iter().flat_map(|day| &day.paragraphs).filter_map(|one| Some(one.battle.as_ref()?.0)).collect();
        assert_eq!(told, known.iter().map(|entry| entry.report().unwrap().number).collect::<Vec<_>>());
        for set in ["first-battle", "side-in-form", "general-in-form", "luck-turns", "bloodiest", "changed-hands"] {
            assert!(!has_phrase_of(set, &text(&days)), "{set}: {}", text(&days));
        }
        unheard += all.len() - known.len();
    }
    assert!(unheard > 0);
}

#[test]
fn a_blog_has_few_pictures_or_all_and_its_addresses_are_links() {
    let mut table = Table::war(&[], None);
    table.play("1 2 2 march:1st-army:n 4 march:i-corps:n assist enter");
    table.session.answer(&[Answer::Result(BattleResult::Draw)]).unwrap();
    table.session.play_turns(3).unwrap();
    let address = "https://example.org/my_war?a=1&b=2#top";
    table.session.add_note(Subject::Turn(Turn(1)), &format!("See ({address}). It_is *here*."), Vec::new()).unwrap();
    let post = |pictures| {
        let published =
            table.session.publish(Scope::War, Edition::Blog(pictures), &table.folder.path("post"), &|_, _| {});
        published.unwrap().post.unwrap()
    };
    let ((few, plain), (all, _)) = (post(Pictures::Few), post(Pictures::All));
    let (turns, battles) = (table.session.diary(Turn(0)).unwrap().len(), table.session.view().battles as usize);
    assert_eq!([&few, &all].map(|html| html.matches("[Picture").count()), [2, turns + battles + 2]);
    assert!(all.contains("Battle of Raven Pass: the ground."), "a real table leaves no positions to draw");
    assert!(few.contains(&format!("(<a href=\"{0}\">{0}</a>).", address.replace('&', "&amp;"))));
    assert!(plain.contains(&format!("See ({address}). It_is *here*.")) && !plain.contains('\\'));
    table.folder.json("export war.adjutant --format markdown -o war.md");
    assert!(table.folder.text("war.md").contains(&format!("See (<{address}>). It\\_is \\*here\\*.")));
}
