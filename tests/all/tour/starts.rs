//! Where the tour sets out from: a fresh window, each design that ships, and each kind of question that a game asks.

use std::collections::{BTreeSet, HashSet};

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::{Folder, data};

/// How far each game is played in search of new questions.
const ANSWERS: usize = 24;
const INTO_THE_DESIGNER: &[&str] = &["The designer", "Designer"];
const OUT_OF_THE_DESIGNER: &[&str] =
    &["Menu", "Start screen", "Play it", "Print…", "Try it in the lab", "Compare with the original, in the lab"];

pub struct Start {
    pub name: String,
    /// A file to drop on the window.
    file: Option<(&'static str, Vec<u8>)>,
    /// Whether its tabs and pages may hold what another's did not.
    pub has_own_pages: bool,
    /// The controls that lead to the other half of the tour.
    pub bounds: &'static [&'static str],
}

impl Start {
    pub fn open(&self) -> (Window, Folder) {
        let folder = Folder::new();
        // Odds take long to weigh, so most starts go without. The link that shows them is pressed like any other.
        folder.write("preferences.json", format!("{{ \"hides-odds\": {} }}", self.file.is_some()));
        let mut window = Window::open(&folder);
        if let Some((name, bytes)) = &self.file {
            folder.write(name, bytes);
            window.drop_files(&folder, &[name]).settle();
            // A war that is under way opens with its story.
            window.press(egui::Modifiers::NONE, egui::Key::Escape);
        }
        (window, folder)
    }

    fn of_war(name: String, session: &Session, has_own_pages: bool) -> Self {
        let file = Some(("war.adjutant", std::fs::read(session.path()).unwrap()));
        Self { name, file, has_own_pages, bounds: INTO_THE_DESIGNER }
    }
}

pub fn games() -> Vec<Start> {
    let table = ("army.csv", std::fs::read(data("armies/misspelt.csv")).unwrap());
    let list = (
        "army.txt",
        b"1st Brigade\n2 x Hussars (Reckless) @ 40 pts\nWibblers\nSpecial rules:\nReckless: L\xe9ger.".to_vec(),
    );
    let mut starts = vec![
        Start { name: "a list to import".into(), file: Some(list), has_own_pages: false, bounds: INTO_THE_DESIGNER },
        Start { name: "a fresh window".into(), file: None, has_own_pages: true, bounds: INTO_THE_DESIGNER },
        Start { name: "a table to import".into(), file: Some(table), has_own_pages: false, bounds: INTO_THE_DESIGNER },
    ];
    let (mut asked, mut shapes) = (HashSet::new(), HashSet::new());
    for listed in listings(FileKind::Campaigns) {
        let folder = Folder::new();
        let template = Template::find(listed.id).unwrap();
        let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(1)).unwrap();
        starts.extend(new_questions(listed.id, &mut session, &mut asked, &["resolve"]));
        session.play_turns(3).unwrap();
        // Campaigns of one shape have the same tabs.
        let design = session.view().design();
        let shape =
            [design.map().is_some(), design.chain().is_some(), design.losses.pool.is_some(), design.has_battles()];
        let has_own_pages = shapes.insert((shape, design.is_book())) || crate::support::amount(false, true);
        starts.push(Start::of_war(format!("{} under way", listed.id), &session, has_own_pages));
    }
    for listed in listings(FileKind::Rules) {
        for way in ["assist", "screen", "enter"] {
            let folder = Folder::new();
            let rules = Rules::find(listed.id).unwrap();
            let army = listings(FileKind::Armies).into_iter().find(|army| army.rules.as_deref() == Some(listed.id));
            let army = find_army(army.map_or("field-force", |army| army.id), Some(&rules)).unwrap().army;
            let battle = SingleBattle::between(Pair::new(army.clone(), army), rules, None).unwrap();
            let arrangement = battle.arrangement(Pair::default(), false, Seed(1)).unwrap();
            let mut session = Session::arrange_in(&folder.path("war"), arrangement, Seed(1)).unwrap();
            if session.answer_typed(&[way]).is_ok() {
                starts.extend(new_questions(&format!("{}, {way}", listed.id), &mut session, &mut asked, &["roll"]));
            }
        }
    }
    starts
}

pub fn designs() -> Vec<Start> {
    let mut starts = Vec::new();
    let mut tables = HashSet::new();
    for kind in [FileKind::Campaigns, FileKind::Scenarios, FileKind::Rules] {
        for listed in listings(kind) {
            let text = Source::find(kind, listed.id, None).unwrap().text;
            // Outside a soak, a design is passed over unless it has a table that none before it had.
            // An engraved map is slow to draw unoptimised, and the tour makes a country of its own.
            if text.contains("engraved = true") && crate::support::amount(true, false) {
                continue;
            }
            let known = tables.len();
            tables.extend(text.lines().filter(|line| line.starts_with('[')).filter_map(table_name).map(str::to_owned));
            if tables.len() == known && crate::support::amount(true, false) {
                continue;
            }
            let text = text.as_bytes().to_vec();
            let name = format!("{} in the designer", listed.id);
            starts.push(Start {
                name,
                file: Some(("design.toml", text)),
                has_own_pages: true,
                bounds: OUT_OF_THE_DESIGNER,
            });
        }
    }
    starts
}

fn table_name(heading: &str) -> Option<&str> {
    heading.split(['[', ']']).find(|name| !name.is_empty())
}

/// A question is known by the way of fighting, and the verbs of its answers.
type Question = (Option<String>, BTreeSet<String>);

fn new_questions(game: &str, session: &mut Session, asked: &mut HashSet<Question>, preferred: &[&str]) -> Vec<Start> {
    let (mut starts, mut roller) = (Vec::new(), Roller::new(Seed(1), Purpose::Computer, 0));
    for _ in 0..ANSWERS {
        let prompt = session.view().prompt();
        let ids: Vec<&str> = prompt.options.iter().map(|offer| offer.id.as_str()).collect();
        let verb = |id: &&str| id.split(':').next().filter(|verb| verb.len() > 3).unwrap_or_default().to_owned();
        let way = session.view().fighting().map(|fighting| format!("{:?}", fighting.mode));
        if asked.insert((way, ids.iter().map(verb).collect())) {
            starts.push(Start::of_war(format!("{game}: {}", prompt.title), session, false));
        }
        let Some(answer) = preferred.iter().copied().find(|id| ids.contains(id)).or(roller.pick(&ids)) else { break };
        session.answer_typed(&[answer]).unwrap();
    }
    starts
}
