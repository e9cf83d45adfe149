//! Dispatches out, and orders and results in.

use std::path::Path;

use rayon::prelude::*;

use super::Session;
use crate::engine::campaign::{Due, FightMode, Order, SideId, Turn, Viewer};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::play::{Answer, Step};
use crate::engine::text::slug;
use crate::present::export::{dispatch_page, page_picture};
use crate::present::pages::{ArticlePart, Dispatch, Illustration, Paper, book};
use crate::present::prompts::{Letter, LetterTopic};
use crate::present::prose::{DiarySetting, chronicle, result_headline};
use crate::storage::files::file_stem;
use crate::storage::output::{save_pdf, write_whole};

/// Of a message's lines.
const MOST_LINES: usize = 5000;

/// A message that has been read, with all that it would do. Nothing has changed until it is accepted.
pub struct Delivery {
    step: Step,
    /// A heading for each letter, and what each of its lines means.
    pub meaning: Vec<(String, Vec<String>)>,
    pub passed_over: Vec<String>,
}

fn write(mut dispatch: Dispatch, path: &Path, paper: Paper) -> Result<Option<String>> {
    let map = dispatch.map.as_ref().map(page_picture).transpose()?;
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("html" | "htm") => write_whole(path, dispatch_page(&dispatch, map.as_ref()).as_bytes()).map(|()| None),
        Some("pdf") => {
            let form = dispatch.form();
            let report = &mut dispatch.report;
            report.pieces.splice(..0, map.as_ref().map(|_| ArticlePart::Figure(0, String::new())));
            report.pictures.extend(map.map(Illustration::Drawn));
            report.pieces.extend(form);
            save_pdf(&book(report, "Dispatch", paper), path)
        }
        _ => refuse!("{}: the name must end in .html or .pdf, to say what kind of file to make.", path.display()),
    }
}

impl Session {
    /// Tells this war from any other of its name, and says nothing of its seed.
    fn mark(&self) -> String {
        crate::storage::store::digest_of(&self.seed().to_string())[..4].to_uppercase()
    }

    /// What a letter calls the war.
    pub fn marked_name(&self) -> String {
        format!("{} #{}", self.view.design().name, self.mark())
    }

    fn dispatch(&self, side: SideId) -> Result<Dispatch> {
        let view = self.position.view(Viewer::Side(side));
        let entries = self.known_to(view.viewer(), self.store.entries(Turn(view.turn.0.saturating_sub(1)))?);
        let news = chronicle(&entries, DiarySetting { view: &view, ..self.setting(&Default::default()) });
        Ok(Dispatch::of(&view, side, &self.marked_name(), &news))
    }

    /// Returns any warning.
    pub fn write_dispatch(&self, side: SideId, path: &Path, paper: Paper) -> Result<Option<String>> {
        write(self.dispatch(side)?, path, paper)
    }

    /// One for each side that a person plays, in a folder that is there already. Returns any warning.
    pub fn write_dispatches(&self, folder: &Path, ending: &str, paper: Paper) -> Result<Option<String>> {
        let named = |side: SideId| {
            let name = format!("Turn {}, {} {}", self.view.turn, side.index() + 1, self.view[side].name);
            Ok((self.dispatch(side)?, folder.join(format!("{}.{ending}", file_stem(&name)))))
        };
        let all = self
            .position
            .people()
            .filter(|side| !self.position.gone.contains(side))
            .map(named)
            .collect::<Result<Vec<_>>>()?;
        let warnings =
            all.into_par_iter().map(|(dispatch, path)| write(dispatch, &path, paper)).collect::<Result<Vec<_>>>()?;
        Ok(warnings.into_iter().flatten().next())
    }

    /// With a side, only its orders are looked for. Letters that are out of date are passed over if any is not.
    pub fn read_post(&self, message: &str, from: Option<SideId>) -> Result<Delivery> {
        if message.lines().nth(MOST_LINES).is_some() {
            refuse!("This message has more than {MOST_LINES} lines. Paste only the part with the orders.");
        }
        let mut delivery = Delivery { step: self.next_step(), meaning: Vec::new(), passed_over: Vec::new() };
        let mut fresh: Vec<(Option<SideId>, Letter)> = Vec::new();
        let mut refused = Vec::new();
        for letter in Letter::all_in(message) {
            match letter.check(&self.view, &self.mark()).and_then(|()| self.sender(&letter, from)) {
                Ok(side)
                    if fresh
                        .iter()
                        .any(|other| other.0 == side && (side.is_some() || other.1.topic == letter.topic)) => {}
                Ok(side) => fresh.push((side, letter)),
                Err(fault) => refused.push(fault),
            }
        }
        if fresh.is_empty() {
            return Err(refused
                .into_iter()
                .next()
                .unwrap_or_else(|| Fault::new("There are no orders in this message.")));
        }
        delivery.passed_over.extend(refused.iter().map(ToString::to_string));
        // The last seal sets everyone marching, so changes of mind come first.
        fresh.sort_by_key(|(side, _)| !side.is_some_and(|side| self.position.sealed.sealed.contains(&side)));
        for (side, letter) in fresh {
            match (side, &letter.topic) {
                (Some(side), _) => delivery.take_orders(side, &letter)?,
                (None, LetterTopic::Result(battle)) => delivery.take_result(battle, &letter)?,
                (None, LetterTopic::Orders(_)) => {}
            }
        }
        delivery.step.viewer = self.view.viewer();
        Ok(delivery)
    }

    /// `None` for a result.
    fn sender(&self, letter: &Letter, from: Option<SideId>) -> Result<Option<SideId>> {
        let side = match (&letter.topic, from) {
            (LetterTopic::Result(_), None) => return Ok(None),
            (LetterTopic::Result(_), Some(_)) => refuse!("This is a battle’s result, and not a side’s orders."),
            (LetterTopic::Orders(None), None) => refuse!(
                "Nothing says whose these are. Put a line such as “Orders for {}” above them.",
                self.view.design().sides.first().map_or("Blue", |side| &side.name)
            ),
            (LetterTopic::Orders(None), Some(side)) => side,
            (LetterTopic::Orders(Some(name)), _) => self.view.side_called(name)?,
        };
        match (from, self.view.viewer()) {
            (Some(wanted), _) | (_, Viewer::Side(wanted)) if wanted != side => {
                refuse!("These orders are for {}, and not for {}.", self.view[side].name, self.view[wanted].name)
            }
            _ => Ok(Some(side)),
        }
    }

    pub fn accept(&mut self, delivery: Delivery) -> Result<()> {
        self.keep(delivery.step, &[])
    }
}

impl Delivery {
    fn take_orders(&mut self, side: SideId, letter: &Letter) -> Result<()> {
        let step = &mut self.step;
        step.viewer = Viewer::Side(side);
        let turn = step.position.turn;
        if step.position.is_at_the_desk() {
            step.reopen_orders(side)?;
        } else if step.position.due().orderer() != Some(side) {
            refuse!("No orders are awaited from {} just now. {}", step.position[side].name, step.view().prompt().text);
        }
        let mut meaning = Vec::new();
        let mut faults = Vec::new();
        let mut has_an_order = letter.is_closed;
        for (number, line) in &letter.lines {
            let view = step.view();
            if !letter.is_closed && !view.looks_like_an_order(side, line) {
                self.passed_over.push(format!("Line {number}, “{line}”, is not an order."));
                continue;
            }
            has_an_order = true;
            let taken = view.read_order(side, line).and_then(|answer| match answer {
                // They are closed at the end in any case.
                None | Some(Answer::Order(Order::Seal(_))) => Ok(()),
                Some(Answer::Order(Order::Halt)) if view.situation().is_taking_orders(side) => Ok(()),
                Some(Answer::Order(_)) if view.turn != turn => refuse!("The turn was over before this."),
                Some(answer @ Answer::Order(order)) => {
                    step.answer(answer)?;
                    meaning.push(view.order_offer(order, &[]).label);
                    while step.position.turn == turn
                        && step.position.fighting().is_none()
                        && step.position.due().thrower() == Some(side)
                    {
                        step.answer(Answer::Roll)?;
                    }
                    Ok(())
                }
                Some(_) => refuse!("That is not an order."),
            });
            let is_a_last_word = view.turn != turn || !view.situation().is_taking_orders(side);
            if let Err(fault) = taken.or_else(|fault| {
                if is_a_last_word && slug(line).ends_with("hold") | (slug(line) == "halt") {
                    Ok(())
                } else {
                    Err(fault)
                }
            }) {
                faults.push(Fault::new(format!("Line {number}, “{line}”: {fault}")));
            }
        }
        Fault::unless_none(faults)
            .map_err(|fault| Fault::new(format!("{fault}\nNone of the orders has been taken.")))?;
        if !has_an_order {
            refuse!("There are no orders in this message. Write one to a line, as in “I Corps: march to Ford”.");
        } else if step.position.turn == turn && step.position.situation().is_taking_orders(side) {
            step.answer(Answer::Order(if step.position.is_at_the_desk() { Order::Seal(side) } else { Order::Halt }))?;
        }
        meaning.extend(meaning.is_empty().then(|| "No new orders".to_owned()));
        self.meaning.push((format!("Orders for {}", step.position[side].name), meaning));
        Ok(())
    }

    fn take_result(&mut self, battle: &str, letter: &Letter) -> Result<()> {
        let step = &mut self.step;
        step.viewer = Viewer::Umpire;
        let is_it = |name: &str| slug(name) == slug(battle);
        if !step.position.engagement().is_some_and(|due| is_it(&due.name)) {
            let Some(waiting) =
                step.position.waiting_battles().into_iter().find(|waiting| is_it(&waiting.engagement.name))
            else {
                refuse!("“{battle}” is not waiting to be fought. Its result may have been taken already.")
            };
            if matches!(step.position.due(), Due::Battle(_)) {
                step.answer(Answer::Order(Order::Later))?;
            }
            step.answer(Answer::Order(Order::Battle(waiting.listed)))?;
        }
        let Some(engagement) = step.position.engagement() else {
            refuse!("“{battle}” is not waiting to be fought.")
        };
        let mut meaning = Vec::new();
        step.answer(Answer::Fight(FightMode::Enter))?;
        for answer in letter.result(&engagement)? {
            match answer {
                Answer::Report { unit, remains } if remains != engagement.untouched()[unit.index()] => {
                    let own = engagement.unit(unit);
                    let left = format!("{} has {} left of {}", own.name, remains.strength, own.strength);
                    meaning.push(remains.fate.map_or(left, |fate| format!("{} was {}", own.name, fate.name())));
                }
                Answer::Result(result) => meaning.insert(0, result_headline(&engagement, result)),
                _ => {}
            }
            step.answer(answer)?;
        }
        self.meaning.push((engagement.name.clone(), meaning));
        Ok(())
    }
}
