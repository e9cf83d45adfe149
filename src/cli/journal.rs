//! Reading the record, and adding the player's own words and photographs to it.

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;

use super::args::whole_number;
use super::phrases::{PhraseArgs, phrases};
use super::post::open_as;
use super::progress::with_progress;
use super::reply::{Reply, aligned};
use crate::app::session::{Session, read_photographs};
use crate::engine::battle::{Engagement, Remark, UnitIx};
use crate::engine::campaign::{BattleNumber, Service, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::{advice, counted, joined, owned, slug};
use crate::engine::view::View;
use crate::present::prose::{BattleFigures, Paragraph, unit_name};
use crate::storage::store::{Note, NoteId, Subject};

#[derive(Subcommand)]
pub enum JournalCommand {
    /// The story so far: the last events, where everyone stands, and what is due
    Story { file: PathBuf },
    /// Put a sentence of the diary in your own words; with no words, bring the diary's back
    Rewrite {
        file: PathBuf,
        /// From `diary --numbered`
        sentence: i64,
        #[arg(allow_hyphen_values = true)]
        text: Option<String>,
    },
    /// Give the diary a line of your own, or a unit to mention, for the result that is being entered
    Remark {
        file: PathBuf,
        #[arg(required_unless_present = "unit")]
        line: Option<String>,
        /// By its name, or its number in `next`
        #[arg(long, value_name = "NAME")]
        unit: Option<String>,
    },
    /// List the diary's phrases, or add one of your own for all your wars
    Phrases(PhraseArgs),
    /// Add a note or photographs to this turn, or to another turn, a battle or a unit
    Note(NewNote),
    /// List the notes and photographs, or change or delete one
    Notes {
        file: PathBuf,
        #[arg(long, num_args = 2, value_names = ["N", "TEXT"], conflicts_with = "delete")]
        change: Vec<String>,
        #[arg(long, value_name = "N")]
        delete: Option<i64>,
    },
    /// A unit's or a general's record of service; with no name, everyone's in brief
    Service { file: PathBuf, unit: Option<String> },
    /// Each side's strength at the end of each turn
    Timeline { file: PathBuf },
    /// List the lines of play, start a what-if, or go over to another line
    Branch {
        file: PathBuf,
        /// Play on from the end of this turn, and keep the original
        #[arg(long, value_name = "TURN", conflicts_with = "switch")]
        from: Option<u32>,
        #[arg(long, requires = "from")]
        name: Option<String>,
        #[arg(long, value_name = "N|NAME")]
        switch: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct NewNote {
    file: PathBuf,
    /// With photographs, the first one's caption
    #[arg(required_unless_present = "photo")]
    text: Option<String>,
    #[arg(long, value_name = "FILE", num_args = 1..)]
    photo: Vec<PathBuf>,
    #[arg(long, value_name = "N", group = "subject")]
    turn: Option<u32>,
    #[arg(long, value_name = "N", group = "subject")]
    battle: Option<u32>,
    #[arg(long, value_name = "NAME", group = "subject")]
    unit: Option<String>,
}

pub(super) fn journal(command: JournalCommand, side: Option<&str>) -> Result<Reply> {
    match command {
        JournalCommand::Story { file } => story(&open_as(&file, side)?),
        JournalCommand::Rewrite { file, sentence, text } => rewrite(&mut open_as(&file, None)?, sentence, text),
        JournalCommand::Remark { file, line, unit } => remark(&mut Session::open(&file)?, line, unit),
        JournalCommand::Phrases(args) => phrases(args),
        JournalCommand::Note(note) => add_note(note),
        JournalCommand::Notes { file, change, delete } => {
            let mut session = Session::open(&file)?;
            match (&change[..], delete) {
                ([id, text], _) => session.change_note(NoteId(whole_number(id)?), Some(text))?,
                (_, Some(id)) => session.change_note(NoteId(id), None)?,
                _ => {}
            }
            notes(&session)
        }
        JournalCommand::Service { file, unit } => service(&open_as(&file, side)?, unit.as_deref()),
        JournalCommand::Timeline { file } => timeline(&open_as(&file, side)?),
        JournalCommand::Branch { file, from, name, switch } => {
            let mut session = Session::open(&file)?;
            from.map(|turn| session.play_on_from(Turn(turn), &name.unwrap_or_default())).transpose()?;
            switch.map(|branch| session.switch_to(&branch)).transpose()?;
            let all = session.branches()?;
            let rows = all.iter().map(|one| {
                vec![
                    one.id.0.to_string(),
                    one.name.clone(),
                    counted(one.steps, "step"),
                    if one.is_current { "being played" } else { "" }.to_owned(),
                ]
            });
            Ok(Reply::new(aligned(&rows.collect::<Vec<_>>()), json!(all)))
        }
    }
}

fn note_line(note: &Note) -> String {
    format!("{} {}", if note.photograph.is_some() { "Photograph:" } else { "Note:" }, note.text)
        .trim_end_matches([' ', ':'])
        .to_owned()
}

pub(super) fn diary(session: &Session, words: &str, is_numbered: bool, tells_all: bool) -> Result<Reply> {
    // Their numbers would show where unseen events had come between.
    let is_numbered = is_numbered && !session.is_a_guest();
    let notes = session.notes()?;
    let mut lines = Vec::new();
    let mut days = Vec::new();
    let on = |subject| notes.iter().filter(move |note| note.subject == subject).map(note_line);
    let told = if tells_all { session.chronicle(Turn(0))? } else { session.diary(Turn(0))? };
    for day in told.into_iter().filter(|day| session.is_found_in(day, &notes, words)) {
        lines.push(format!(
            "{}{}",
            session.view().when(day.date),
            if is_numbered { format!(" (turn {})", day.turn) } else { String::new() }
        ));
        for paragraph in &day.paragraphs {
            match is_numbered {
                true => lines.extend(
                    paragraph.sentences.iter().map(|sentence| format!("{:>5}  {}", sentence.id.0, sentence.text)),
                ),
                false => lines.push(paragraph.text()),
            }
            if let Some((heads, [one, two])) =
                paragraph.figures.as_ref().filter(|_| !tells_all).map(BattleFigures::table)
            {
                lines.extend(aligned(&[heads.into_iter().map(str::to_owned).collect(), one, two]));
            }
            lines.extend(paragraph.battle.iter().flat_map(|(number, _)| on(Subject::Battle(*number))));
        }
        lines.extend(on(Subject::Turn(day.turn)).chain([String::new()]));
        let sentences = day
            .paragraphs
            .iter()
            .flat_map(|paragraph| &paragraph.sentences)
            .map(|one| json!({ "number": (!session.is_a_guest()).then_some(one.id), "text": one.text, "rewritten": one.text != one.original }));
        let paragraphs: Vec<String> = day.paragraphs.iter().map(Paragraph::text).collect();
        days.push(json!({ "turn": day.turn, "date": day.date, "title": day.title, "paragraphs": paragraphs, "sentences": sentences.collect::<Vec<_>>() }));
    }
    lines.extend(days.is_empty().then(|| "Nothing was found in the diary.".to_owned()));
    Ok(Reply::new(lines, json!(days)))
}

fn story(session: &Session) -> Result<Reply> {
    let story = session.story()?;
    let view = session.view();
    let part = |title: &str, pairs: &[(String, String)]| {
        format!("\n{title}\n{}", pairs.iter().map(|(head, text)| format!("  {head}: {text}\n")).collect::<String>())
    };
    let text = format!(
        "{} · {}\n{}{}\nWhat is due\n  {}",
        view.design().name,
        view.dateline(),
        part("Lately", &story.events),
        part("Where everyone stands", &story.standing),
        story.due
    );
    Ok(Reply::new([text], json!(story)))
}

fn rewrite(session: &mut Session, number: i64, text: Option<String>) -> Result<Reply> {
    let mut sentences =
        session.diary(Turn(0))?.into_iter().flat_map(|day| day.paragraphs).flat_map(|paragraph| paragraph.sentences);
    let Some(sentence) = sentences.find(|sentence| sentence.id.0 == number) else {
        refuse!("The diary has no sentence {number}. `diary --numbered` shows their numbers.")
    };
    let text = text.unwrap_or(sentence.original.clone());
    session.rewrite(&sentence.rewritten(&text))?;
    Ok(Reply::new([text.clone()], json!({ "number": number, "text": text })))
}

fn unit_in_battle(engagement: &Engagement, wanted: &str) -> Result<UnitIx> {
    let names: Vec<String> = engagement.all().map(|unit| unit_name(engagement, unit)).collect();
    let is_it = |unit: &UnitIx| wanted.parse() == Ok(unit.0 + 1) || slug(&names[unit.index()]) == slug(wanted);
    match engagement.all().find(is_it) {
        Some(unit) => Ok(unit),
        None => refuse!("\"{wanted}\" is not in this battle. {}", advice(wanted, names.iter().map(String::as_str))),
    }
}

/// Whichever of the two is not given stays as it was.
fn remark(session: &mut Session, line: Option<String>, unit: Option<String>) -> Result<Reply> {
    let fighting = session.view().fighting();
    let old = fighting.and_then(|fighting| fighting.form.clone()).map(|form| form.remark).unwrap_or_default();
    let mention = fighting.zip(unit).map(|(fighting, unit)| unit_in_battle(&fighting.battle.engagement, &unit));
    session.remark(Remark { line: line.unwrap_or(old.line), mention: mention.transpose()?.or(old.mention) })?;
    session.confirm()?;
    super::prompt::prompt(session, false, false)
}

fn add_note(note: NewNote) -> Result<Reply> {
    let mut session = Session::open(&note.file)?;
    let view = session.view();
    let subject = match (note.battle, note.unit) {
        (Some(battle), _) => Subject::Battle(BattleNumber(battle)),
        (_, Some(unit)) => Subject::Unit(view.unit_called(&unit)?),
        _ => Subject::Turn(note.turn.map_or(view.turn, Turn)),
    };
    let (pictures, unread) = with_progress(|progress| read_photographs(note.photo, progress));
    // A command does all that it is asked or nothing, so that it can simply be run again.
    unread?;
    session.add_note(subject, &note.text.unwrap_or_default(), pictures)?;
    notes(&session)
}

fn notes(session: &Session) -> Result<Reply> {
    let notes = session.notes()?;
    let services = session.services()?;
    let about = |subject| match subject {
        Subject::Turn(turn) => format!("Turn {turn}"),
        Subject::Battle(BattleNumber(number)) => format!("Battle {number}"),
        Subject::Unit(id) => services
            .iter()
            .find(|service| service.id == id)
            .map(|service| service.unit.name.clone())
            .unwrap_or_default(),
    };
    let rows: Vec<_> =
        notes.iter().map(|note| vec![note.id.0.to_string(), about(note.subject), note_line(note)]).collect();
    Ok(Reply::new(
        if rows.is_empty() { vec!["There are no notes yet.".to_owned()] } else { aligned(&rows) },
        json!(notes),
    ))
}

fn service(session: &Session, name: Option<&str>) -> Result<Reply> {
    let view = session.view();
    let all = session.services()?;
    let Some(id) = name.map(|name| view.unit_called(name)).transpose()? else {
        let row = |one: &Service| {
            let side = view[one.side].name.clone();
            let record = format!("{}, {} SP lost", counted(one.battles.len(), "battle"), one.lost);
            vec![one.id.0.to_string(), side, one.formation.clone(), one.unit.name.clone(), record, one.fate.clone()]
        };
        return Ok(Reply::new(aligned(&all.iter().map(row).collect::<Vec<_>>()), json!(all)));
    };
    let own = all.iter().find(|one| one.id == id);
    let notes = session.notes()?.into_iter().filter(|note| note.subject == Subject::Unit(id));
    Ok(Reply::new(
        own.into_iter().flat_map(|one| service_page(view, one)).chain(notes.map(|note| note_line(&note))),
        json!(own),
    ))
}

fn service_page(view: &View, one: &Service) -> Vec<String> {
    let head = format!(
        "{}, of {}\n{}. {} of {} SP.",
        one.unit.name,
        owned(&view[one.side].name, &one.formation),
        one.fate,
        one.unit.strength,
        one.unit.full
    );
    let rows = one.battles.iter().map(|action| {
        vec![
            view.when(action.date),
            action.name.clone(),
            action.result.to_owned(),
            format!("{} SP to {}", action.before, action.after.strength),
        ]
    });
    let honours = (!one.honours.is_empty()).then(|| format!("Honours: {}.", joined(&one.honours, "and")));
    [head].into_iter().chain(honours).chain(aligned(&rows.collect::<Vec<_>>())).collect()
}

fn timeline(session: &Session) -> Result<Reply> {
    let view = session.view();
    let all = session.timeline()?;
    let heads = ["Turn".to_owned(), "Date".to_owned()]
        .into_iter()
        .chain(view.design().banners().into_iter().map(|banner| banner.name))
        .collect();
    let rows = all.iter().map(|at| {
        [at.turn.to_string(), view.when(at.date)]
            .into_iter()
            .chain(at.strengths.iter().map(ToString::to_string))
            .collect()
    });
    Ok(Reply::new(aligned(&[heads].into_iter().chain(rows).collect::<Vec<_>>()), json!(all)))
}
