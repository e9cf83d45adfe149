//! The command line. Each command returns what to print, for a person and as JSON.

mod args;
mod army;
mod battle;
mod campaign;
mod combat;
mod design;
mod games;
mod generate;
mod invocation;
mod journal;
mod lab;
mod library;
mod phrases;
mod post;
mod print;
mod progress;
mod prompt;
mod publish;
mod reply;
mod safety;
mod tallies;
mod terrain;
mod umpire;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::invocation::{Args, Invocation};
use self::reply::{Reply, aside, stepping};
use crate::app::session::Session;
use crate::engine::fault::Result;
use crate::engine::play::Answer;

pub fn run() -> ExitCode {
    crate::storage::output::use_system_fonts();
    let args = Args::parse();
    let played = args.command.as_ref().and_then(Invocation::campaign_played).map(Path::to_owned);
    let done = match args.command {
        None => crate::window::open_window(args.file),
        Some(command) => carry_out(command, args.seen_by.as_deref()).map(|reply| {
            let output = if args.json { reply.json.to_string() } else { reply.text };
            // The reader may have gone, as `head` does, and that is no fault.
            let _ = writeln!(std::io::stdout().lock(), "{output}");
        }),
    };
    match done {
        Ok(()) => {
            if let Some(campaign) = &played {
                safety::back_up(campaign);
            }
            ExitCode::SUCCESS
        }
        Err(fault) => {
            aside(&fault);
            safety::remedies(&fault).into_iter().for_each(aside);
            ExitCode::FAILURE
        }
    }
}

fn carry_out(command: Invocation, side: Option<&str>) -> Result<Reply> {
    if side.is_some() && !command.can_look_as_a_side() {
        crate::engine::fault::refuse!("This command is the umpire's alone. Leave out --as.");
    }
    let open = |file: &Path| post::open_as(file, side);
    match command {
        Invocation::List { what } => Ok(library::list(what)),
        Invocation::Template { id, kind } => library::template(&id, kind),
        Invocation::Check { file, rules } => library::check(&file, rules.as_deref()),
        Invocation::Army(army) => army::army(army),
        Invocation::New(new) => campaign::new(new),
        Invocation::Status { file, turn } => campaign::status_at(&open(&file)?, turn),
        Invocation::Play { file, until_contact: true, .. } => campaign::status_after(&file, |session| {
            stepping(session, |session| session.answer(&[Answer::UntilContact]))
        }),
        Invocation::Play { file, turns, .. } => campaign::status_after(&file, |session| {
            stepping(session, |session| session.play_turns(turns.unwrap_or(u32::MAX)))
        }),
        Invocation::Undo { file, steps } => campaign::status_after(&file, |session| session.undo(steps)),
        Invocation::Redo { file, steps } => campaign::status_after(&file, |session| session.redo(steps)),
        Invocation::Next { file, all, suggest } => prompt::prompt(&open(&file)?, all, suggest),
        Invocation::Do { file, options } => prompt::answer(open(&file)?, &options),
        Invocation::Diary { file, search, numbered, all } => {
            journal::diary(&open(&file)?, &search.unwrap_or_default(), numbered, all)
        }
        Invocation::Journal(command) => journal::journal(command, side),
        Invocation::Umpire { file, change } => umpire::change(&file, change),
        Invocation::Export(export) => publish::export(export, side),
        Invocation::Log { file, battle } => battle::log(&file, battle),
        Invocation::Combat(combat) => combat::combat(combat),
        Invocation::Battle(battle) => battle::battle(battle),
        Invocation::Design(command) => design::design(command),
        Invocation::Safety(command) => safety::safety(command),
        Invocation::Lab(lab) => lab::lab(lab),
        Invocation::Odds { file } => battle::odds(&open(&file)?),
        Invocation::Fight(fight) => battle::set_up(fight),
        Invocation::Record(record) => games::record(record),
        Invocation::Standings { file } => games::standings(&Session::open(&file)?),
        Invocation::Tallies { file, tally } => tallies::ledger(&file, tally.as_deref()),
        Invocation::Terrain(terrain) => terrain::terrain(terrain),
        Invocation::Print(print) => print::print(print, side),
        Invocation::Post(command) => post::post(command),
        Invocation::Club { file, change } => games::club(&file, change),
    }
}
