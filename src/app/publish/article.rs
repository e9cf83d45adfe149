//! What a report of a war, a turn or a battle says, and which pictures it needs.

use super::pictures::PictureSource;
use super::{Pictures, Scope, pictures};
use crate::app::session::{Progress, Session};
use crate::engine::battle::UnitIx;
use crate::engine::board::point;
use crate::engine::campaign::{BattleNumber, Entry, Event, Report, Service, Standing, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::text::{capitalised, counted, joined};
use crate::present::draw::Palette;
use crate::present::pages::{Article, ArticlePart, PhotographId, Table};
use crate::present::prose::{BattleFigures, Day, Paragraph, battle_log, report_headline};
use crate::storage::store::{Note, Subject};

/// The roll of honour has so many units, besides fallen generals.
const MOST_HONOURED: usize = 10;

struct ArticleWriter<'a> {
    session: &'a Session,
    notes: Vec<Note>,
    pieces: Vec<ArticlePart>,
    sources: Vec<PictureSource>,
    pictures: Pictures,
    /// The one battle that is pictured, where there are to be few pictures.
    greatest: Option<BattleNumber>,
}

impl Session {
    pub fn article(&self, scope: Scope, pictures: Pictures, progress: Progress) -> Result<Article> {
        let view = self.view();
        let days = self.diary(Turn(0))?;
        let mut writer = ArticleWriter {
            session: self,
            notes: self.notes()?,
            pieces: Vec::new(),
            sources: Vec::new(),
            pictures,
            greatest: greatest_battle(&self.battles(Turn(0))?, scope),
        };
        let subtitle = match scope {
            Scope::War => writer.war(&days)?,
            Scope::Turn(turn) => {
                let Some(day) = days.iter().find(|day| day.turn == turn) else {
                    refuse!("The diary has nothing for turn {turn}. This is turn {}.", view.turn)
                };
                writer.day(day, true)?;
                view.when(day.date)
            }
            Scope::Battle(number) => writer.whole_battle(number, &days)?,
        };
        let credit =
            format!("{} Recorded with Adjutant, an unofficial play aid.", view.design().credit).trim().to_owned();
        let (pictures, misprints_in_pictures) = pictures::draw(writer.sources, progress)?;
        Ok(Article {
            title: view.design().name.clone(),
            subtitle,
            credit,
            pieces: writer.pieces,
            pictures,
            misprints_in_pictures,
        })
    }
}

/// The one with the heaviest losses.
fn greatest_battle(battles: &[Entry], scope: Scope) -> Option<BattleNumber> {
    let in_scope = battles.iter().filter_map(|entry| {
        entry.report().filter(|report| match scope {
            Scope::War => true,
            Scope::Turn(turn) => entry.turn == turn,
            Scope::Battle(number) => report.number == number,
        })
    });
    in_scope.max_by_key(|report| report.lost(Role::Attacker) + report.lost(Role::Defender)).map(|report| report.number)
}

impl ArticleWriter<'_> {
    fn figure(&mut self, source: PictureSource, caption: impl Into<String>) {
        self.pieces.push(ArticlePart::Figure(self.sources.len(), caption.into()));
        self.sources.push(source);
    }

    fn text(&mut self, text: String) {
        self.pieces.extend((!text.is_empty()).then_some(ArticlePart::Text(text)));
    }

    fn table(&mut self, heading: &str, table: Table) {
        if !table.rows.is_empty() {
            self.pieces.extend([ArticlePart::Heading(heading.to_owned()), ArticlePart::Table(table)]);
        }
    }

    fn notes_on(&mut self, subject: Subject) {
        for note in self.notes.extract_if(.., |note| note.subject == subject).collect::<Vec<_>>() {
            match note.photograph {
                Some(size) => self.figure(PictureSource::Photograph(PhotographId(note.id.0), size), note.text),
                None => self.pieces.push(ArticlePart::Note(note.text)),
            }
        }
    }

    /// Returns the subtitle.
    fn war(&mut self, days: &[Day]) -> Result<String> {
        let view = self.session.view();
        if !view.design().is_book() && self.pictures == Pictures::All {
            self.figure(PictureSource::Map(Box::new(self.session.past(Turn(0))?), true), "At the start.");
        }
        for (index, day) in days.iter().enumerate() {
            let has_map = self.pictures == Pictures::All || index + 1 == days.len();
            let is_quiet = !day.has_battles() && day.paragraphs.len() <= 1 && !view.design().is_book();
            if is_quiet && !has_map && index > 0 {
                self.quiet_day(day);
            } else {
                self.day(day, has_map)?;
            }
        }
        self.reckoning()?;
        let first = days.first().map_or(view.date, |day| day.date);
        let last = view.date;
        Ok(if first == last { view.when(last) } else { format!("{} to {}", view.when(first), view.when(last)) })
    }

    /// A line, with its date.
    fn quiet_day(&mut self, day: &Day) {
        let text = day.paragraphs.first().map(Paragraph::text).unwrap_or_default();
        if !text.is_empty() {
            self.text(format!("{}. {text}", self.session.view().when(day.date)));
        }
        self.notes_on(Subject::Turn(day.turn));
    }

    fn day(&mut self, day: &Day, has_map: bool) -> Result<()> {
        let view = self.session.view();
        let is_book = self.session.view().design().is_book();
        let above = format!("{} {} · {}", if is_book { "Game" } else { "Turn" }, day.turn, view.when(day.date));
        let is_listed = day.has_battles() || day.turn == view.turn;
        self.pieces.push(ArticlePart::Chapter { above, title: day.title.clone(), is_listed });
        let battles = day.paragraphs.iter().filter(|paragraph| paragraph.battle.is_some()).count();
        for paragraph in &day.paragraphs {
            let heading = paragraph
                .battle
                .as_ref()
                .map(|(_, name)| name.clone())
                .filter(|name| battles > 1 || *name != day.title);
            self.pieces.extend(heading.map(ArticlePart::Heading));
            self.text(paragraph.text());
            if let Some((number, _)) = paragraph.battle {
                self.battle(number, paragraph.figures.as_ref())?;
            }
        }
        self.notes_on(Subject::Turn(day.turn));
        if let Some(past) = (has_map && !is_book).then(|| self.session.past(day.turn).ok()).flatten() {
            let is_last = day.turn == view.turn;
            let caption = if is_last && !view.is_over() {
                "As things stand.".to_owned()
            } else {
                format!("The end of turn {}.", day.turn)
            };
            self.figure(PictureSource::Map(Box::new(past), is_last), caption);
        }
        Ok(())
    }

    /// Its field, its cost and the player's notes on it.
    fn battle(&mut self, number: BattleNumber, figures: Option<&BattleFigures>) -> Result<()> {
        if self.pictures == Pictures::All || self.greatest == Some(number) {
            let record = self.session.battle_record(number)?;
            let when = if record.shows_the_end() { "the field at the end" } else { "the ground" };
            if let Some(picture) = record.picture() {
                self.figure(PictureSource::Drawing(picture), format!("{}: {when}.", record.report.engagement.name));
            }
        }
        if let Some((heads, rows)) = figures.map(BattleFigures::table) {
            self.pieces.push(ArticlePart::Table(Table::new(&heads, rows)));
        }
        self.notes_on(Subject::Battle(number));
        Ok(())
    }

    /// Returns the subtitle.
    fn whole_battle(&mut self, number: BattleNumber, days: &[Day]) -> Result<String> {
        let record = self.session.battle_record(number)?;
        let report = &record.report;
        let engagement = &record.report.engagement;
        let date = self.session.view().when(record.date);
        self.pieces.push(ArticlePart::Chapter {
            above: report_headline(report),
            title: engagement.name.clone(),
            is_listed: false,
        });
        self.text(engagement.terms.briefing.clone());
        let is_its = |paragraph: &&Paragraph| paragraph.battle.as_ref().is_some_and(|(own, _)| *own == number);
        let paragraph = days.iter().flat_map(|day| &day.paragraphs).find(is_its);
        self.text(paragraph.map(Paragraph::text).unwrap_or_default());
        self.battle(number, paragraph.and_then(|paragraph| paragraph.figures.as_ref()))?;
        Role::BOTH
            .into_iter()
            .for_each(|side| self.table(&capitalised(&engagement.forces[side].title), roster(report, side)));
        let passages = battle_log(engagement, &record.rules, &record.facts, None);
        if report.outcome.turns > 0 {
            self.pieces.push(ArticlePart::Heading("Blow by blow".to_owned()));
            for turn in passages.chunk_by(|_, next| next.kind != crate::present::prose::PassageKind::Turn) {
                self.text(
                    turn.iter()
                        .map(|passage| format!("{}.", passage.headline.trim_end_matches('.')))
                        .collect::<Vec<_>>()
                        .join(" "),
                );
            }
        }
        Ok(date)
    }

    fn reckoning(&mut self) -> Result<()> {
        let session = self.session;
        let view = self.session.view();
        let battles = session.battles(Turn(0))?;
        let services = session.services()?;
        let title = if view.is_over() { "The reckoning" } else { "How things stand" };
        self.pieces.push(ArticlePart::Chapter {
            above: counted(battles.len(), "battle"),
            title: title.to_owned(),
            is_listed: true,
        });
        view.sides().for_each(|side| self.text(format!("{}: {}", view[side].name, view.standing(side))));
        if !services.is_empty() && self.pictures == Pictures::All {
            let chart = view.strength_chart(point(760.0, 300.0), &session.timeline()?, None, &Palette::LIGHT);
            self.figure(PictureSource::Drawing(chart), "Each side’s strength in the field, in SP.");
        }
        let standing = |row: Standing| {
            [row.player.clone()].into_iter().chain(row.figures().map(|figure| figure.to_string())).collect()
        };
        self.table(
            "Standings",
            Table::new(
                &[&["Player"][..], &Standing::HEADS].concat(),
                session.standings_if_any()?.into_iter().map(standing),
            ),
        );
        let fought = battles.iter().filter_map(|entry| Some((entry.date, entry.report()?))).map(|(date, report)| {
            let cost =
                Role::BOTH.map(|side| format!("{} {}", report.engagement.forces[side].banner.name, report.lost(side)));
            vec![view.briefly(date), report.engagement.name.clone(), report_headline(report), cost.join(", ")]
        });
        self.table("The battles", Table::new(&["Date", "Battle", "Result", "SP lost fighting"], fought));
        let entries = session.entries()?;
        let surrender = |entry: &Entry| {
            let Event::Surrendered { formation, strength, .. } = &entry.event else { return None };
            let strength = strength.map_or("not counted".to_owned(), |strength| strength.to_string());
            Some(vec![view.briefly(entry.date), capitalised(&formation.name), strength])
        };
        self.table(
            "Surrenders",
            Table::new(&["Date", "Force", "SP surrendered"], entries.iter().filter_map(surrender)),
        );
        self.honours(&services);
        // Notes on a turn or a battle that the diary has not reached.
        self.notes_on(Subject::Turn(view.turn));
        self.notes_on(Subject::Battle(view.next_battle()));
        Ok(())
    }

    fn honours(&mut self, services: &[Service]) {
        let view = self.session.view();
        let whose = |service: &Service| format!("{}, {}", view[service.side].name, service.formation);
        let mut honoured: Vec<&Service> = services.iter().filter(|service| !service.honours.is_empty()).collect();
        honoured.sort_by_key(|service| (std::cmp::Reverse(service.honours.len()), std::cmp::Reverse(service.lost)));
        let row = |service: &Service| {
            vec![service.unit.name.clone(), whose(service), joined(&service.honours, "and"), service.fate.clone()]
        };
        self.table(
            "Roll of honour",
            Table::new(&["Name", "Of", "Honours", "Fate"], honoured.into_iter().take(MOST_HONOURED).map(row)),
        );
        let fallen =
            services.iter().filter(|service| service.battles.last().is_some_and(|action| action.after.fate.is_some()));
        self.table(
            "Generals lost",
            Table::new(
                &["Name", "Of", "Fate"],
                fallen.map(|service| vec![service.unit.name.clone(), whose(service), service.fate.clone()]),
            ),
        );
        for service in services {
            if self.notes.iter().any(|note| note.subject == Subject::Unit(service.id)) {
                self.pieces.push(ArticlePart::Heading(format!("{} ({})", service.unit.name, whose(service))));
                self.notes_on(Subject::Unit(service.id));
            }
        }
    }
}

fn roster(report: &Report, side: Role) -> Table {
    let row = |unit: UnitIx| {
        let own = report.engagement.unit(unit);
        let left = report.outcome.remains[unit.index()];
        let fate = left
            .fate
            .map(|fate| fate.name())
            .or((!left.is_present(own.is_general())).then_some("destroyed"))
            .unwrap_or("survived");
        vec![own.name.clone(), own.description(), fate.to_owned(), own.strength.to_string(), left.strength.to_string()]
    };
    Table::new(&["Unit", "Type", "Fate", "Before", "After"], report.engagement.side(side).map(row))
}
