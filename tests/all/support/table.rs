//! A campaign or battle to play by typing options.

use adjutant::internals::*;

use super::{Folder, edited};

pub struct Table {
    pub session: Session,
    pub folder: Folder,
}

impl Table {
    /// Hare & Hounds between two people.
    pub fn war(changes: &[(&str, &str)], rules: Option<&str>) -> Self {
        Self::campaign("hare-and-hounds", changes, rules)
    }

    pub fn campaign(id: &str, changes: &[(&str, &str)], rules: Option<&str>) -> Self {
        Self::designed(&edited(FileKind::Campaigns, id, changes), rules)
    }

    #[track_caller]
    pub fn designed(design: &str, rules: Option<&str>) -> Self {
        let template = Template::read(Source::embedded("war", design)).unwrap();
        let (folder, rules) = (Folder::new(), rules.map(|id| Rules::find(id).unwrap()));
        Self { session: Session::create(&folder.path("war.adjutant"), template, rules, &[], Seed(1)).unwrap(), folder }
    }

    /// A single battle that is due. Units are numbered from 1 through both armies. `ground` has a letter for each
    /// square from A1: open `.`, `h`ill, `w`ood, `r`iver, `l`ake or `t`own.
    pub fn battle(rules: &str, attacker: &str, defender: &str, ground: &str) -> Self {
        let rules = Rules::find(rules).unwrap();
        let army = |name, line| Army::of(name, parse_line(line, &rules.set).unwrap());
        let mut scenario =
            Scenario::between(Pair::new(army("Blue", attacker), army("Red", defender)), rules.set.board());
        let mut field = Ground::open(scenario.board);
        for (index, letter) in ground.replace(' ', "").chars().enumerate() {
            field.town = field.town.or((letter == 't').then_some(Area(index as u16)));
            let kinds = [Terrain::Open, Terrain::Hill, Terrain::Wood, Terrain::River, Terrain::Lake, Terrain::BuiltUp];
            field.areas[index] = kinds[".hwrlt".find(letter).unwrap()];
        }
        scenario.ground = Some(field);
        Self::arranged(scenario, rules)
    }

    fn arranged(scenario: Scenario, rules: Rules) -> Self {
        let folder = Folder::new();
        let arrangement =
            SingleBattle::of(scenario, rules).unwrap().arrangement(Pair::default(), false, Seed(1)).unwrap();
        Self { session: Session::arrange_in(&folder.path("book.adjutant"), arrangement, Seed(1)).unwrap(), folder }
    }

    #[track_caller]
    pub fn play(&mut self, options: &str) -> &mut Self {
        for option in options.split_whitespace() {
            if let Err(fault) = self.session.answer_typed(&[option]) {
                panic!("{option} in \"{options}\": {fault}");
            }
        }
        self
    }

    /// The refusal, having checked that nothing changed.
    #[track_caller]
    pub fn refusal(&mut self, options: &str) -> String {
        let before = (self.session.digest(), self.session.undoable());
        let fault = self.session.answer_typed(&options.split(' ').collect::<Vec<_>>()).expect_err(options);
        assert_eq!((self.session.digest(), self.session.undoable()), before);
        fault.to_string()
    }

    /// A formation by its full name, such as `France’s 1st Division`.
    #[track_caller]
    pub fn formation(&self, name: &str) -> &Formation {
        let view = self.session.view();
        view.formations().find(|&(id, _)| view.named(id).name == name).expect(name).1
    }

    /// The id of the place that a formation is at.
    #[track_caller]
    pub fn at(&self, name: &str) -> &str {
        &self.session.view().design().map().unwrap().place(self.formation(name).place().unwrap()).id
    }

    /// Enters a result for the battle that is due. Each side's loss falls on its troops in order.
    #[track_caller]
    pub fn report(&mut self, result: BattleResult, losses: [u32; 2]) -> &mut Self {
        let (engagement, mut answers) =
            (self.session.view().engagement().unwrap(), vec![Answer::Fight(FightMode::Enter)]);
        for (side, mut loss) in Role::BOTH.into_iter().zip(losses) {
            for unit in engagement.side(side).filter(|&unit| !engagement.unit(unit).is_general()) {
                let had = engagement.unit(unit).strength.0;
                let remains = Remains { strength: Strength(had.saturating_sub(loss)), fate: None, is_shaken: false };
                answers.push(Answer::Report { unit, remains });
                loss = loss.saturating_sub(had);
            }
        }
        answers.push(Answer::Result(result));
        self.session.answer(&answers).unwrap();
        self
    }

    /// Shares out any replacements that are waiting.
    pub fn allot(&mut self) -> &mut Self {
        while !self.offered("weakest").is_empty() {
            self.play("weakest");
        }
        self
    }

    /// The options' ids, sorted.
    pub fn options(&self) -> String {
        let mut ids: Vec<String> = self.session.view().prompt().options.into_iter().map(|offer| offer.id).collect();
        ids.sort();
        ids.join(" ")
    }

    #[track_caller]
    pub fn asks(&mut self, words: &str) -> &mut Self {
        let prompt = self.session.view().prompt();
        let whole = format!("{}. {}", prompt.title, prompt.text).replace('\u{a0}', " ");
        assert!(whole.contains(words), "wanted \"{words}\" in \"{whole}\"");
        self
    }

    /// A battle with every unit already in its place, written as `cavalry@a3` or `elite infantry@b1 sp=1`.
    /// `ground` is `b2=wood c1=hill`, and `terms` are lines for the scenario, each side's after its heading.
    pub fn staged(rules: &str, board: &str, ground: &str, armies: [&str; 2], terms: [&str; 3]) -> Self {
        let layout = board.parse::<BoardId>().unwrap().board();
        let word = |area| {
            ground
                .split(' ')
                .find_map(|pair| pair.strip_prefix(&format!("{}=", layout.name(area).to_lowercase())))
                .unwrap_or(".")
        };
        let areas: Vec<Area> = layout.field().collect();
        let rows = areas.chunk_by(|&one, &two| layout.cell(one).row == layout.cell(two).row);
        let rows: Vec<String> =
            rows.map(|row| row.iter().map(|&area| word(area)).collect::<Vec<_>>().join(" ")).collect();
        let unit = |(index, text): (usize, &str)| {
            let (figures, words): (Vec<&str>, Vec<&str>) = text.split_whitespace().partition(|word| word.contains('='));
            let (kind, traits) = words.split_last().unwrap();
            let (kind, at) =
                kind.split_once('@').map_or((*kind, String::new()), |(kind, at)| (kind, format!(", at = \"{at}\"")));
            let figures: String =
                figures.iter().map(|pair| format!(", {}", pair.replace("sp=", "strength="))).collect();
            format!("{{ name = \"{kind} {}\", type = \"{kind}\", traits = {traits:?}{at}{figures} }}", index + 1)
        };
        let [blue, red] = armies.map(|army| army.split(',').enumerate().map(unit).collect::<Vec<_>>().join(", "));
        let [shared, blues, reds] = terms;
        let text = format!(
            "name = 'Test'\nrules = '{rules}'\nboard = '{board}'\nground = {rows:?}\n{shared}\n\
             [attacker]\nname = 'Blue'\nunits = [{blue}]\n{blues}\n[defender]\nname = 'Red'\nunits = [{red}]\n{reds}"
        );
        let (scenario, rules) = scenario(&Source::embedded("test", text)).unwrap();
        Self::arranged(scenario, rules)
    }

    /// As [`Table::staged`], with no terms, and begun on screen.
    pub fn on_screen(rules: &str, board: &str, ground: &str, attacker: &str, defender: &str) -> Self {
        let mut table = Self::staged(rules, board, ground, [attacker, defender], [""; 3]);
        table.play("screen");
        table
    }

    /// The options that start so, sorted.
    pub fn offered(&self, start: &str) -> String {
        self.options().split(' ').filter(|id| id.starts_with(start)).collect::<Vec<_>>().join(" ")
    }

    /// What the attacker and the defender of the waiting combat add to their dice.
    pub fn adds(&self) -> [i16; 2] {
        let Phase::Fight(fight) = self.state().phase else { panic!("no combat: {:?}", self.state().phase) };
        Role::BOTH.map(|role| fight.combat.score(self.session.view().rules(), role).added())
    }

    pub fn fighting(&self) -> &Fighting {
        self.session.view().fighting().unwrap()
    }

    pub fn remains(&self) -> Vec<Remains> {
        self.fighting().battle.remains(self.state())
    }

    pub fn state(&self) -> &BattleState {
        &self.fighting().state
    }

    pub fn strengths(&self) -> Vec<u32> {
        self.remains().iter().map(|remains| remains.strength.0).collect()
    }

    pub fn place_of(&self, number: u16) -> String {
        let board = &self.fighting().battle.board;
        self.state()[UnitIx(number - 1)].at.map_or("gone".to_owned(), |area| board.name(area))
    }

    /// The faces that the attacker and the defender of the waiting combat need.
    pub fn needs(&self) -> [u8; 2] {
        let Phase::Fight(fight) = self.state().phase else { panic!("no combat: {:?}", self.state().phase) };
        Role::BOTH.map(|role| fight.combat.score(self.session.view().rules(), role).needs)
    }

    pub fn verdict(&self) -> Option<(BattleResult, Cause)> {
        self.fighting().battle.outcome(self.state()).map(|outcome| (outcome.verdict.result, outcome.verdict.cause))
    }
}
