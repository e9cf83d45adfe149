//! `print`.

use std::path::Path;

use serde_json::json;

use super::args::{self, Print, Size};
use super::library::read_army;
use super::{Reply, seed_or_fresh, warn};
use crate::campaign::Turn;
use crate::dice::Seed;
use crate::export::{Format, save_pdf, save_picture};
use crate::fault::Result;
use crate::files::{Kind, Rules, Source, Template, is_database};
use crate::pages::{Paper, SheetSize, campaign_reference, map_picture, map_poster, quick_reference};
use crate::play::{Edition, Position, Session, army_roster, campaign_rosters};
use crate::text::counted;

impl From<args::Paper> for Paper {
    fn from(paper: args::Paper) -> Self {
        match paper {
            args::Paper::A4 => Paper::A4,
            args::Paper::Letter => Paper::Letter,
        }
    }
}

fn is_saved_campaign(path: &Path) -> bool {
    is_database(path) || path.extension().is_some_and(|ending| ending == "adjutant")
}

/// A saved campaign as it stands, or a design as it begins.
fn campaign(source: &str) -> Result<Position> {
    match is_saved_campaign(Path::new(source)) {
        true => Ok(Session::open(Path::new(source))?.position().clone()),
        false => Position::unplayed(Template::find(source)?, None, Seed(1)),
    }
}

fn is_campaign(source: &str) -> bool {
    let is_design = |found: Source| found.kind().is_ok_and(|kind| kind == Some(Kind::Campaigns));
    is_saved_campaign(Path::new(source)) || Source::find(Kind::Campaigns, source, None).is_ok_and(is_design)
}

pub(super) fn print(print: Print) -> Result<Reply> {
    let (document, to) = match print {
        Print::Roster { source, rules, to } => {
            let (rules, path) = (rules.as_deref().map(Rules::find).transpose()?, Path::new(&source));
            if is_saved_campaign(path) {
                let session = Session::open(path)?;
                let rules = rules.map_or_else(|| session.position().rules().clone(), |rules| rules.set);
                (campaign_rosters(session.position(), &rules, to.paper.into()), to)
            } else {
                let read = read_army(&source, rules.as_ref(), || (seed_or_fresh(None), 0))?;
                (army_roster(&read.army, &read.rules.set, to.paper.into()), to)
            }
        }
        Print::Diary { file, part, to } => {
            return super::publish::publish(&file, part, Edition::Book(to.paper.into()), &to.output);
        }
        Print::Map { source, turn, poster, to } => {
            let past = turn.map(|turn| Session::open(Path::new(&source))?.past(Turn(turn))).transpose()?;
            let (position, trails) = past.map_or_else(
                || Ok((campaign(&source)?, Vec::new())),
                |past| Ok::<_, crate::fault::Fault>((past.position, past.trails)),
            )?;
            let dateline = turn.map_or(position.dateline(), |turn| format!("The end of turn {turn}"));
            if Format::of(&to.output)? != Format::Pdf {
                save_picture(&map_picture(position.scene(), &trails)?, &to.output)?;
                let file = to.output.display().to_string();
                return Ok(Reply::new([format!("Saved {file}.")], json!({ "file": file, "pages": 1 })));
            }
            (map_poster(position.scene(), &trails, &dateline, poster, to.paper.into())?, to)
        }
        Print::Qrs { source, size, to } => {
            let size = match size {
                Size::Page => SheetSize::Page,
                Size::A5 => SheetSize::A5,
                Size::Card => SheetSize::Card,
            };
            match is_campaign(&source).then(|| campaign(&source)).transpose()? {
                Some(war) => (campaign_reference(war.design(), war.ledger(), war.rules(), size, to.paper.into()), to),
                None => (quick_reference(&Rules::find(&source)?.set, size, to.paper.into()), to),
            }
        }
    };
    save_pdf(&document, &to.output)?.into_iter().for_each(warn);
    let (file, pages) = (to.output.display().to_string(), document.pages.len());
    Ok(Reply::new([format!("Saved {file} ({}).", counted(pages, "page"))], json!({ "file": file, "pages": pages })))
}
