//! The figures in `docs/performance.md`. Files go under `target/`, so that saving is timed on a real disk.
#![allow(clippy::unwrap_used)]

use std::path::Path;
use std::time::{Duration, Instant};

use adjutant::internals::*;
use criterion::{Criterion, criterion_group, criterion_main};
use tempfile::TempDir;

fn scratch() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn whole_campaign(criterion: &mut Criterion) {
    let folder = scratch();
    for id in ["hare-and-hounds", "franco-prussian-1810"] {
        let (mut wars, mut slowest, mut largest) = (0, Duration::ZERO, 0);
        criterion.bench_function(&format!("a whole {id}, saved"), |bencher| {
            bencher.iter(|| {
                let (path, start) = (folder.path().join(format!("{id}-{wars}")), Instant::now());
                Session::create(&path, Template::find(id).unwrap(), None, &[], Seed(wars))
                    .unwrap()
                    .play_turns(u32::MAX)
                    .unwrap();
                (wars, slowest, largest) =
                    (wars + 1, slowest.max(start.elapsed()), largest.max(path.metadata().unwrap().len()));
            });
        });
        println!("{id}: of {wars} wars the slowest took {slowest:.2?}, and the largest file has {} kB", largest / 1000);
    }
}

/// Hare & Hounds with no last turn in reach and no march on a capital, played an answer at a time.
fn long_war(path: &Path, steps: u32) -> Session {
    let design = Source::find(FileKind::Campaigns, "hare-and-hounds", None)
        .unwrap()
        .text
        .replace("last-turn = 30", "last-turn = 99999");
    let mut session =
        Session::create(path, Template::read(Source::embedded("long", design)).unwrap(), None, &[], Seed(1)).unwrap();
    let mut roller = Roller::new(Seed(1), Purpose::Computer, 0);
    while session.undoable() < steps || !matches!(session.view().due(), Due::Throw { .. }) {
        let options = session.view().prompt().options;
        let ids: Vec<&str> = options
            .iter()
            .map(|offer| offer.id.as_str())
            .filter(|id| !id.ends_with(":e") && !id.ends_with(":w"))
            .collect();
        let preferred = ["roll", "resolve"].into_iter().find(|id| ids.contains(id));
        session.answer_typed(&[preferred.or(roller.pick(&ids)).unwrap_or(&options[0].id)]).unwrap();
    }
    session
}

/// One small row, with the same journal and the same promise of safety as a step.
fn bare_commit(criterion: &mut Criterion) {
    let folder = scratch();
    let connection = rusqlite::Connection::open(folder.path().join("bare")).unwrap();
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE rows (body)").unwrap();
    criterion.bench_function("a bare commit", |bencher| {
        bencher.iter(|| connection.execute("INSERT INTO rows VALUES (1)", []).unwrap())
    });
}

/// The whole window, laid out and turned into triangles, with the pointer moving over the map.
fn frames(criterion: &mut Criterion) {
    frame(criterion, "1810", Template::find("franco-prussian-1810").unwrap());
    for kind in [MapKind::Squares, MapKind::Hexes] {
        let nature = Nature { sea: Some(0), ..Nature::USUAL };
        let recipe =
            Recipe { columns: 99, rows: 99, nature, ..Recipe::of(CampaignShape::Country, Some(kind), 4, Seed(1)) };
        frame(criterion, &format!("99 by 99 {}", kind.name()), Template::read(recipe.cook(&names()).unwrap()).unwrap());
    }
}

fn names() -> Names {
    Names::read(scratch().path()).unwrap()
}

/// From a seed to a design's text, and from a war's opening position to the bytes of a PNG.
fn countries(criterion: &mut Criterion) {
    let names = names();
    let recipe = |seed| Recipe { places: Some(60), ..Recipe::of(CampaignShape::Country, None, 4, Seed(seed)) };
    let mut seeds = 0..;
    criterion.bench_function("a country of 60 provinces", |bencher| {
        bencher.iter(|| recipe(seeds.next().unwrap()).cook(&names).unwrap())
    });
    let opening =
        |seed| View::unplayed(Template::read(recipe(seed).cook(&names).unwrap()).unwrap(), None, Seed(1)).unwrap();
    let views: Vec<View> = (0..6).map(opening).collect();
    let mut views = views.iter().cycle();
    criterion.bench_function("a country of 60 provinces to PNG", |bencher| {
        bencher.iter(|| png(&map_picture(views.next().unwrap().scene(), &[]).unwrap()).unwrap())
    });
}

fn frame(criterion: &mut Criterion, name: &str, template: Template) {
    let (folder, context) = (scratch(), egui::Context::default());
    let session = Session::create(&folder.path().join("war"), template, None, &[], Seed(1));
    let (mut app, mut frames) = (App::new(&context, Home::inside(folder.path()), session.map(Some)), 0.0);
    criterion.bench_function(&format!("a frame of {name}"), |bencher| {
        bencher.iter(|| {
            frames = (frames + 7.0) % 800.0;
            let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0)));
            let input = egui::RawInput {
                screen_rect,
                events: vec![egui::Event::PointerMoved(egui::pos2(frames, 350.0))],
                ..Default::default()
            };
            let mut output = context.run_ui(input, |ui| app.guarded(ui, App::show));
            output.textures_delta.clear();
            context.tessellate(output.shapes, output.pixels_per_point)
        })
    });
}

fn long_history(criterion: &mut Criterion) {
    bare_commit(criterion);
    for steps in [2000, 20_000] {
        let folder = scratch();
        let path = folder.path().join("long.adjutant");
        let mut session = long_war(&path, steps);
        let (view, size) = (session.view(), path.metadata().unwrap().len());
        println!("{steps} steps: {} turns, {} battles, {} kB", view.turn, view.battles, size / 1000);
        let mut group = criterion.benchmark_group(format!("{steps} steps"));
        group.bench_function("open", |bencher| {
            bencher.iter(|| {
                let session = Session::open(&path).unwrap();
                let since = Turn(session.view().turn.0.saturating_sub(12));
                (session.chronicle(since).unwrap(), session.battles(since).unwrap())
            });
        });
        // Each pass takes a step and undoes it, and times one of the two, so that the history keeps its length.
        for (name, times_undo) in [("step", false), ("undo", true)] {
            let mut pass = || {
                let start = Instant::now();
                session.answer(&[Answer::Roll]).unwrap();
                let stepped = Instant::now();
                session.undo(1).unwrap();
                if times_undo { stepped.elapsed() } else { stepped - start }
            };
            group.bench_function(name, |bencher| bencher.iter_custom(|passes| (0..passes).map(|_| pass()).sum()));
        }
    }
}

/// What a search does with a war: the state of 1810 copied, and one card or order played on it with its legal orders listed.
fn war_steps(criterion: &mut Criterion) {
    let start = begin(Template::find("franco-prussian-1810").unwrap(), None, &[], Seed(1)).unwrap().position;
    let war = start.war();
    let mut state = WarState::clone(&start);
    let mut roller = Roller::new(Seed(1), Purpose::Dice, 0);
    criterion.bench_function("a step of 1810", |bencher| {
        bencher.iter(|| match war.need(&state) {
            Need::Throw(_, die) => war.throw(&mut state, roller.throw(die), &mut Unrecorded),
            Need::Choice(_) => {
                let order = roller.pick(&war.legal(&state)).unwrap();
                war.choose(&mut state, order, &mut Unrecorded)
            }
            Need::Subgame(_) | Need::Nothing => state.clone_from(&start),
        })
    });
    criterion.bench_function("a copy of 1810", |bencher| bencher.iter(|| state.clone()));
}

/// Two hundred formations, each of which marches once, with every pack. The sides are too far apart to meet.
fn every_pack(criterion: &mut Criterion) {
    let rows = vec![format!("'{}'", ["."; 24].join(" ")); 25].join(",");
    let formation = |index: usize| {
        let (side, column) = if index < 100 { ("a", b"ACEG"[index % 4]) } else { ("b", b"XVTR"[index % 4]) };
        let units = "{ type = 'general' }, { type = 'infantry', count = 4 }, { type = 'cavalry' }";
        format!(
            "{{ name = 'Corps {index}', side = '{side}', place = '{}{}', units = [{units}] }},",
            column as char,
            index % 100 / 4 + 1
        )
    };
    let side = |id| format!("{{ id = '{id}', name = '{id}', colour = '#1F4E8C', outline = 'square' }}");
    let design = format!(
        "format = 1\nname = 'Host'\nrules = 'portable'\ncalendar = {{ start = 1880-05-01, days-a-turn = 1, last-turn = 9 }}\n\
         sides = [{}, {}]\nformations = [{}]\n[map]\nterrain = 'landscape'\nmoves = {{ method = 'in-turn' }}\ngrid = {{ rows = [{rows}] }}\n\
         places = [{{ id = 'A1', name = 'West', side = 'a', rank = 'capital' }}, {{ id = 'X1', name = 'East', side = 'b', rank = 'capital' }}]",
        side("a"),
        side("b"),
        (0..200).map(formation).collect::<String>()
    );
    let packs: Vec<String> = Pack::all().into_iter().map(|pack| pack.id).collect();
    let template = Template::read(Source::embedded("host", design)).unwrap().with_packs(&packs).unwrap();
    let start = begin(template, None, &[], Seed(1)).unwrap().position;
    let war = start.war();
    let mut roller = Roller::new(Seed(1), Purpose::Dice, 0);
    let mut play_a_turn = |state: &mut WarState| {
        let turn = state.turn;
        let mut diary = Vec::new();
        let mut next = state.formation_ids();
        while state.turn == turn {
            match (war.need(state), war.at(state).due()) {
                (Need::Throw(_, die), _) => war.throw(state, roller.throw(die), &mut diary),
                (_, Due::March { side, .. }) => {
                    let march = |formation: FormationId| {
                        let links = &war.design.map()?.place(state[formation].place()?).links;
                        links
                            .iter()
                            .map(|&to| Order::March { formation, to })
                            .find(|&order| war.at(state).allows(order).is_ok())
                    };
                    let order = next.by_ref().take_while(|&id| state[id].side == side).find_map(march);
                    war.choose(state, order.unwrap_or(Order::Halt), &mut diary)
                }
                _ => war.choose(state, war.legal(state)[0], &mut diary),
            }
        }
        diary.len()
    };
    let mut second = WarState::clone(&start);
    assert!(play_a_turn(&mut second) > 190);
    criterion.bench_function("a turn with every pack and 200 formations", |bencher| {
        bencher.iter(|| play_a_turn(&mut second.clone()))
    });
}

/// Two hundred formations on 99 by 99 hexes, each with an allowance of 12 and far beyond its reach of 12 from any town.
fn manoeuvres(criterion: &mut Criterion) {
    let rows = vec![format!("'{}'", [". . f"; 33].join(" ")); 99].join(",");
    let formation = |index: usize| {
        let column = ["Q", "Y", "AG", "AO", "AW", "BE", "BM", "BU", "CC", "CK"][index % 10];
        let (side, row) = (["a", "b"][index / 100], index / 10 * 4 + 10);
        format!(
            "{{ name = 'Corps {index}', side = '{side}', place = '{column}{row}', units = [{{ type = 'infantry' }}] }},"
        )
    };
    let side = |id| format!("{{ id = '{id}', name = '{id}', colour = '#1F4E8C', outline = 'square' }}");
    let design = format!(
        "name = 'Host'\nrules = 'portable-3x3'\ncalendar = {{ start = 1880-05-01, days-a-turn = 1, last-turn = 9 }}
        sides = [{}, {}]\nformations = [{}]\n[map]\nterrain = 'two-d10'\nmoves = {{ method = 'in-turn' }}
        grid = {{ hexes = true, rows = [{rows}] }}\nsupply = {{ reach = 12 }}\nmarches = {{ allowance = 12, costs = {{ wood = 2 }} }}
        places = [{{ id = 'A1', name = 'West', side = 'a', rank = 'capital' }}, {{ id = 'CU1', name = 'East', side = 'b', rank = 'capital' }}]",
        side("a"),
        side("b"),
        (0..200).map(formation).collect::<String>()
    );
    let start = begin(Template::read(Source::embedded("host", design)).unwrap(), None, &[], Seed(1)).unwrap().position;
    let now = start.situation();
    assert!(now.destinations(FormationId(44)).len() > 200);
    criterion.bench_function("a formation's reach", |bencher| bencher.iter(|| now.destinations(FormationId(44))));
    criterion.bench_function("all supply", |bencher| {
        bencher.iter(|| start.formation_ids().filter_map(|id| now.supply_line(id)).count())
    });
}

/// All six of `six-cities` after three turns, written to disk.
fn dispatches(criterion: &mut Criterion) {
    let folder = scratch();
    let mut session =
        Session::create(&folder.path().join("war"), Template::find("six-cities").unwrap(), None, &[], Seed(1)).unwrap();
    session.play_turns(3).unwrap();
    let mut group = criterion.benchmark_group("six dispatches");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    for ending in ["html", "pdf"] {
        let out = scratch();
        let write = || session.write_dispatches(out.path(), ending, Paper::A4).unwrap();
        write();
        let largest = out.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().len()).max();
        println!("the largest {ending} has {} kB", largest.unwrap() / 1000);
        group.bench_function(ending, |bencher| bencher.iter(write));
    }
}

/// A war on a row of so many places.
fn large_maps(criterion: &mut Criterion) {
    let folder = scratch();
    for count in [1000, 10_000] {
        let place = |index: usize| {
            let capital = ["a", "b"].get(index).map(|side| format!(", side = '{side}', rank = 'capital'"));
            let (x, y) = (index % 100, index / 100);
            format!("{{ id = 'p{index}', name = 'Place {index}', at = [{x}, {y}]{} }},", capital.unwrap_or_default())
        };
        let link = |index: usize| format!("['p{}', 'p{index}'],", index - 1);
        let side = |id| format!("{{ id = '{id}', name = '{id}', colour = '#1F4E8C', outline = 'square' }}");
        let design = format!(
            "name = 'Wide'\nrules = 'portable-3x3'\nrecovery = 'full'\nsides = [{}, {}]
            calendar = {{ start = 1880-05-01, days-a-turn = 1, last-turn = 30 }}
            [map]\nterrain = 'two-d10'\nmoves = {{ method = 'dice' }}\nplaces = [{}]\nlinks = [{}]",
            side("a"),
            side("b"),
            (0..count).map(place).collect::<String>(),
            (1..count).map(link).collect::<String>(),
        );
        let path = folder.path().join(count.to_string());
        Session::create(&path, Template::read(Source::embedded("wide", design)).unwrap(), None, &[], Seed(1)).unwrap();
        criterion
            .bench_function(&format!("open {count} places"), |bencher| bencher.iter(|| Session::open(&path).unwrap()));
        let mut group = criterion.benchmark_group(format!("print {count} places"));
        group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
        for file in ["map.pdf", "map.png"] {
            group.bench_function(file, |bencher| {
                bencher.iter(|| run(folder.path(), &format!("print map {count} -o {file}")))
            });
        }
    }
}

/// The longest of ten wars of 1810: any turn read and drawn, and the whole war published.
fn record(criterion: &mut Criterion) {
    let folder = scratch();
    let war = |seed: u64| {
        let mut session = Session::create(
            &folder.path().join(seed.to_string()),
            Template::find("franco-prussian-1810").unwrap(),
            None,
            &[],
            Seed(seed),
        )
        .unwrap();
        session.play_turns(u32::MAX).unwrap();
        session
    };
    let session = (0..10).map(war).max_by_key(|session| session.view().turn).unwrap();
    let view = session.view();
    println!("1810: {} turns, {} battles", view.turn, view.battles);
    let mut turns = (0..=view.turn.0).map(Turn).cycle();
    criterion.bench_function("a turn of the timeline", |bencher| {
        bencher.iter(|| {
            let past = session.past(turns.next().unwrap()).unwrap();
            let (scene, layout) = (past.view.scene(), past.view.scene().layout(1.5).unwrap());
            let drawn = layout.layer(&|drawing| {
                layout.names(drawing, None, &Palette::LIGHT);
                layout.pieces(drawing, &Default::default(), &Palette::LIGHT);
                scene.trails(drawing, &*layout, &past.trails, &Palette::LIGHT);
            });
            (drawn, session.timeline().unwrap(), session.branches().unwrap())
        });
    });
    let mut group = criterion.benchmark_group("publish 1810");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    for (name, edition) in [("html", Edition::Html), ("book.pdf", Edition::Book(Paper::A4))] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| session.publish(Scope::War, edition, &folder.path().join(name), &|_, _| {}).unwrap())
        });
    }
}

fn terrain(criterion: &mut Criterion) {
    let (table, board) = (
        terrain_table(&Source::find(FileKind::Terrain, "landscape", None).unwrap()).unwrap(),
        "8x8".parse::<BoardId>().unwrap().board(),
    );
    let (folder, mut maps) = (scratch(), (0..).map(|seed| table.seeded(&board, false, Seed(seed)).unwrap()));
    criterion.bench_function("an 8x8 landscape", |bencher| bencher.iter(|| maps.next()));
    criterion.bench_function("an 8x8 landscape to PNG", |bencher| {
        bencher.iter(|| {
            let kept = KeptMap { name: String::new(), table: String::new(), map: maps.next().unwrap() };
            Atlas { maps: vec![kept], ..Atlas::default() }.save(Paper::A4, &folder.path().join("map.png")).unwrap()
        });
    });
}

fn battles(criterion: &mut Criterion) {
    for (rules, armies) in
        [("portable-3x3", ["field-force", "frontier-host"]), ("dominion", ["legion", "steppe-horde"])]
    {
        let set = Rules::find(rules).unwrap();
        let [attacker, defender] = armies.map(|id| find_army(id, Some(&set)).unwrap().army);
        let single = SingleBattle::between(Pair::new(attacker, defender), set, None).unwrap();
        let mut seeds = (0..).map(Seed);
        criterion.bench_function(&format!("resolve {rules}"), |bencher| {
            bencher.iter(|| single.fight(Pair::default(), seeds.next().unwrap()).unwrap());
        });
    }
}

fn forecasts(criterion: &mut Criterion) {
    let rules = Rules::usual().unwrap();
    let [attacker, defender] = ["field-force", "frontier-host"].map(|id| find_army(id, Some(&rules)).unwrap().army);
    let single = SingleBattle::between(Pair::new(attacker, defender), rules, None).unwrap();
    let mut group = criterion.benchmark_group("forecast");
    group.throughput(criterion::Throughput::Elements(2000)).sampling_mode(criterion::SamplingMode::Flat);
    for (commander, threads) in [(Commander::Quick, 1), (Commander::Quick, 2), (Commander::Random, 1)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let run = || {
            pool.install(|| {
                single.forecast(0..2000, Pair::new(commander, commander), Seed(1), &Watch::default()).unwrap()
            })
        };
        println!("{commander}: {} steps a battle", run().steps / 2000);
        group.bench_function(format!("{commander}, {threads} threads"), |bencher| bencher.iter(run));
    }
}

/// Whole wars between two `quick` players, unsaved, on one thread; a turn of `strong`'s; and the largest battle.
fn opponents(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("opponent");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut seeds = (0..).map(Seed);
    let war = |id, seed| begin(Template::find(id).unwrap(), None, &[], seed).unwrap();
    let play_out = |mut step: Step| {
        while step.position.has_more_to_play() {
            step.answer(Answer::ComputerTurn).unwrap();
        }
    };
    group.bench_function("a war of 1810", |bencher| {
        bencher.iter(|| {
            let seed = seeds.next().unwrap();
            one_core.install(|| play_out(war("franco-prussian-1810", seed)))
        })
    });
    for id in ["hare-and-hounds", "franco-prussian-1810", "two-crowns"] {
        let turn = || {
            let mut step = war(id, Seed(1));
            step.answer(Answer::ComputerTurn).unwrap();
            step.levels_on_the_map = vec![Commander::STRONG];
            step.answer(Answer::ComputerTurn).unwrap();
        };
        group.bench_function(format!("the second turn of {id}, with one side strong"), |bencher| bencher.iter(turn));
    }
    let rules = Rules::find("portable").unwrap();
    let host = || Army::of("Host", parse_line("140 infantry, 40 cavalry, 19 artillery, general", &rules.set).unwrap());
    let battle = SingleBattle::between(Pair::new(host(), host()), rules.clone(), "40x40".parse().ok()).unwrap();
    group.bench_function("a battle of 400 units", |bencher| {
        bencher.iter(|| battle.fight(Pair::default(), Seed(1)).unwrap())
    });
}

/// The whole process. Six units on twelve points can be no more varied than the last pair.
fn exact(criterion: &mut Criterion) {
    let (folder, mut group) = (scratch(), criterion.benchmark_group("exact"));
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    let mixed = "spearmen,spearmen,archers,archers,cavalry,missile-mounted";
    let six = format!("--rules dominion {mixed} {mixed}");
    for (name, battle) in [
        ("agincourt, listed", "agincourt --players listed,listed"),
        ("agincourt, best", "agincourt"),
        ("six a side, best", &six),
    ] {
        group.bench_function(name, |bencher| bencher.iter(|| run(folder.path(), &format!("battle {battle} --exact"))));
    }
}

/// The whole process, from a CSV file to a PDF.
fn rosters(criterion: &mut Criterion) {
    let (folder, mut group) = (scratch(), criterion.benchmark_group("roster"));
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    for units in [40, 500, 5000] {
        let row = |unit: usize| {
            format!("Brigade {},Regiment {unit},{}\n", unit / 10 + 1, ["Infantry", "Cavalry", "Artillery"][unit % 3])
        };
        std::fs::write(
            folder.path().join("a.csv"),
            format!("Formation,Unit,Type\n{}", (0..units).map(row).collect::<String>()),
        )
        .unwrap();
        let print = || run(folder.path(), "print roster a.csv --rules portable-3x3 -o a.pdf");
        print!("{units} units: {}", String::from_utf8_lossy(&print()));
        println!("{} kB", folder.path().join("a.pdf").metadata().unwrap().len() / 1000);
        group.bench_function(format!("{units} units"), |bencher| bencher.iter(print));
    }
}

fn written_lists(criterion: &mut Criterion) {
    let rules = Rules::find("portable").unwrap();
    let line = |index: usize| match index % 5 {
        0 => format!("Brigade {index} (General Foy)\n"),
        1 => format!("  - 2 x Line Infantry of the {index}th (elite, 4 SP each) @ 40 pts\n"),
        2 => format!("  - {index}th Hussars, 3 SP, 12 figures\n"),
        3 => "  - one battery of horse artillery [25 points]\n".to_owned(),
        _ => "      Limber, ammunition, flag\n".to_owned(),
    };
    for lines in [500, 5000] {
        let source = Source::embedded("list", (0..lines).map(line).collect::<String>());
        let read = || army(&source, Some(&rules), &Corrections::default()).unwrap().army;
        assert_eq!(read().units().count(), lines);
        criterion.bench_function(&format!("a written list of {lines} lines"), |bencher| bencher.iter(read));
    }
}

fn run(folder: &Path, line: &str) -> Vec<u8> {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_adjutant"))
        .current_dir(folder)
        .args(line.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}");
    output.stdout
}

criterion_group! {
    name = speed;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3));
    targets = whole_campaign, long_history, war_steps, every_pack, manoeuvres, dispatches, large_maps, frames, countries, record, terrain, battles, forecasts, opponents, exact, rosters, written_lists
}
criterion_main!(speed);
