//! What a report of a war, a turn or a battle says, and which pictures it needs.

use super::pictures::PictureSource;
use super::{Scope, pictures};
use crate::app::session::{Progress, Session};
use crate::engine::battle::UnitIx;
use crate::engine::board::point;
use crate::engine::campaign::{BattleNumber, Report, Service, Standing, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::text::{capitalised, counted, joined};
use crate::present::draw::Palette;
use crate::present::pages::{Article, ArticlePart, PhotographId, Table};
use crate::present::prose::{Day, Paragraph, battle_log, report_headline};
use crate::storage::store::{Note, Subject};

/// The roll of honour has so many units, besides fallen generals.
const MOST_HONOURED: usize = 10;

struct ArticleWriter<'a> {
    session: &'a Session,
    notes: Vec<Note>,
    pieces: Vec<ArticlePart>,
    sources: Vec<PictureSource>,
}

impl Session {
    pub fn article(&self, scope: Scope, progress: Progress) -> Result<Article> {
        let view = self.view();
        let days = self.diary(Turn(0))?;
        let mut writer = ArticleWriter { session: self, notes: self.notes()?, pieces: Vec::new(), sources: Vec::new() };
        let subtitle = match scope {
            Scope::War => writer.war(&days)?,
            Scope::Turn(turn) => {
                let Some(day) = days.iter().find(|day| day.turn == turn) else {
                    refuse!("The diary has nothing for turn {turn}. This is turn {}.", view.turn)
                };
                writer.day(day)?;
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
        if !view.design().is_book() {
            self.figure(PictureSource::Map(Box::new(self.session.past(Turn(0))?), true), "At the start.");
        }
        days.iter().try_for_each(|day| self.day(day))?;
        self.reckoning()?;
        let first = days.first().map_or(view.date, |day| day.date);
        let last = view.date;
        Ok(if first == last { view.when(last) } else { format!("{} to {}", view.when(first), view.when(last)) })
    }

    fn day(&mut self, day: &Day) -> Result<()> {
        let view = self.session.view();
        let is_book = self.session.view().design().is_book();
        let above = format!("{} {} · {}", if is_book { "Game" } else { "Turn" }, day.turn, view.when(day.date));
        let is_listed = day.paragraphs.iter().any(|paragraph| paragraph.battle.is_some()) || day.turn == view.turn;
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
                self.battle(number)?;
            }
        }
        self.notes_on(Subject::Turn(day.turn));
        if let Some(past) = self.session.past(day.turn).ok().filter(|_| !is_book) {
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
    fn battle(&mut self, number: BattleNumber) -> Result<()> {
        let record = self.session.battle_record(number)?;
        let report = &record.report;
        let forces = &record.report.engagement.forces;
        let when =
            if record.facts.is_empty() || report.outcome.turns == 0 { "the ground" } else { "the field at the end" };
        record.picture().into_iter().for_each(|picture| {
            self.figure(PictureSource::Drawing(picture), format!("{}: {when}.", report.engagement.name))
        });
        let row = |side: Role| {
            let end = report
                .outcome
                .verdict
                .result
                .winner()
                .map_or("Drew", |winner| if winner == side { "Won" } else { "Lost" });
            vec![
                capitalised(&forces[side].title),
                end.to_owned(),
                forces[side].strength().to_string(),
                report.lost(side).to_string(),
            ]
        };
        self.pieces.push(ArticlePart::Table(Table::new(
            &["Force", "Result", "SP engaged", "SP lost fighting"],
            Role::BOTH.map(row),
        )));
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
        days.iter().flat_map(|day| &day.paragraphs).filter(is_its).for_each(|paragraph| self.text(paragraph.text()));
        self.battle(number)?;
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
        if !services.is_empty() {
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
