//! `umpire`. A formation or a unit goes by its name, with its side's or its formation's in front if another shares it.

use std::path::{Path, PathBuf};

use clap::{Subcommand, ValueEnum};
use serde_json::json;

use super::Reply;
use super::args::whole_number;
use super::terrain::open_map;
use crate::app::play::{Intervention, Position, Session};
use crate::engine::army::Fate;
use crate::engine::battle::{BattleResult, Remains, UnitIx};
use crate::engine::campaign::{BattleNumber, Decree, PlaceId, Turn, WrittenDate};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::text::{advice, slug};
use crate::storage::files::{Rules, Source, find_units, home_folder};

#[derive(Clone, Copy, ValueEnum)]
pub enum Thing {
    Formation,
    Unit,
    Side,
    Place,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Winner {
    Attacker,
    Defender,
    Draw,
}

#[derive(Subcommand)]
pub enum UmpireCommand {
    /// Put a formation at a place, or a side on a square of a track
    Move {
        who: String,
        to: String,
    },
    Rename {
        what: Thing,
        old: String,
        #[arg(allow_hyphen_values = true)]
        new: String,
    },
    /// Give the war another name
    Title {
        name: String,
    },
    /// Raise a formation from an army, or a line such as "3 infantry, general"; with no place it comes to its capital next turn
    Raise {
        side: String,
        name: String,
        units: String,
        #[arg(long)]
        place: Option<String>,
    },
    /// Add units to a formation
    Add {
        formation: String,
        units: String,
    },
    /// Make a new formation of some units
    Split {
        name: String,
        #[arg(required = true)]
        units: Vec<String>,
        #[arg(long)]
        place: Option<String>,
    },
    Merge {
        formation: String,
        into: String,
    },
    /// Send a unit to another formation
    Transfer {
        unit: String,
        to: String,
    },
    /// Restore so many SP to a formation, weakest units first
    Reinforce {
        formation: String,
        strength: u32,
    },
    /// Set what a unit has left
    Strength {
        unit: String,
        strength: u32,
    },
    /// Take a formation or a unit out of the war
    Remove {
        what: Thing,
        name: String,
    },
    Honour {
        unit: String,
        honour: String,
    },
    /// Say who holds a town; with no side, nobody
    Owner {
        place: String,
        side: Option<String>,
    },
    Pool {
        side: String,
        strength: u32,
    },
    /// Go on to a later date, or move the calendar
    Date {
        date: String,
    },
    /// Choose the next battle of a chain, by its name
    Stage {
        name: String,
    },
    /// Correct an earlier battle
    Correct {
        battle: u32,
        #[arg(long)]
        result: Option<Winner>,
        /// A unit's name or number in the battle, and its SP, or killed, captured or safe; may be repeated
        #[arg(long, value_name = "UNIT=N")]
        left: Vec<String>,
    },
    /// Strike a game out of a battle log
    Strike {
        game: u32,
    },
    /// Use a kept map as the ground of a place, or of a battle of a chain or a track
    Field {
        place: String,
        map: PathBuf,
    },
    /// Fight later battles under other rules
    Rules {
        rules: String,
    },
    /// Change one key of the campaign's design, such as recovery or calendar.last-turn
    Set {
        key: String,
        value: String,
    },
    /// Go on under an edited copy of the campaign's design
    Design {
        file: PathBuf,
    },
}

pub(super) fn change(file: &Path, change: UmpireCommand) -> Result<Reply> {
    let mut session = Session::open(file)?;
    let intervention = understood(&session, change)?;
    super::stepping(&mut session, |session| session.intervene(intervention))?;
    let story = session.last_decree()?;
    Ok(Reply::new([story.clone()], json!({ "story": story, "digest": session.digest() })))
}

fn place(position: &Position, name: &str) -> Result<PlaceId> {
    position.design().map.as_ref().ok_or_else(|| Fault::new("This campaign has no places."))?.find(name)
}

fn understood(session: &Session, change: UmpireCommand) -> Result<Intervention> {
    let (position, ledger) = (session.position(), session.position().ledger());
    let at = |name: Option<String>| name.map(|name| place(position, &name)).transpose();
    Ok(Intervention::Decree(match change {
        UmpireCommand::Move { who, to } if position.design().track.is_some() => {
            Decree::Square { side: ledger.side_called(&who)?, square: whole_number(&to)? }
        }
        UmpireCommand::Move { who, to } => {
            Decree::Move { formation: ledger.formation_called(&who)?, to: place(position, &to)? }
        }
        UmpireCommand::Rename { what: Thing::Formation, old, new } => {
            Decree::RenameFormation { formation: ledger.formation_called(&old)?, name: new }
        }
        UmpireCommand::Rename { what: Thing::Unit, old, new } => {
            Decree::RenameUnit { unit: ledger.unit_called(&old)?, name: new }
        }
        UmpireCommand::Rename { what: Thing::Side, old, new } => {
            return Ok(Intervention::RenameSide(ledger.side_called(&old)?, new));
        }
        UmpireCommand::Rename { what: Thing::Place, old, new } => {
            return Ok(Intervention::RenamePlace(place(position, &old)?, new));
        }
        UmpireCommand::Title { name } => return Ok(Intervention::RenameWar(name)),
        UmpireCommand::Raise { side, name, units, place } => Decree::AddFormation {
            side: ledger.side_called(&side)?,
            name,
            place: at(place)?,
            units: find_units(&units, &position.rule_file(), &home_folder())?,
        },
        UmpireCommand::Add { formation, units } => Decree::AddUnits {
            formation: ledger.formation_called(&formation)?,
            units: find_units(&units, &position.rule_file(), &home_folder())?,
        },
        UmpireCommand::Split { name, units, place } => Decree::Split {
            units: units.iter().map(|unit| ledger.unit_called(unit)).collect::<Result<_>>()?,
            name,
            place: at(place)?,
        },
        UmpireCommand::Merge { formation, into } => {
            Decree::Merge { formation: ledger.formation_called(&formation)?, into: ledger.formation_called(&into)? }
        }
        UmpireCommand::Transfer { unit, to } => {
            Decree::Transfer { unit: ledger.unit_called(&unit)?, to: ledger.formation_called(&to)? }
        }
        UmpireCommand::Reinforce { formation, strength } => {
            Decree::Reinforce { formation: ledger.formation_called(&formation)?, strength: Strength(strength) }
        }
        UmpireCommand::Strength { unit, strength } => {
            Decree::Strengths(vec![(ledger.unit_called(&unit)?, Strength(strength))])
        }
        UmpireCommand::Remove { what: Thing::Formation, name } => {
            Decree::RemoveFormation(ledger.formation_called(&name)?)
        }
        UmpireCommand::Remove { what: Thing::Unit, name } => Decree::RemoveUnit(ledger.unit_called(&name)?),
        UmpireCommand::Remove { .. } => refuse!("Only a formation or a unit can be removed."),
        UmpireCommand::Honour { unit, honour } => Decree::Honour { unit: ledger.unit_called(&unit)?, honour },
        UmpireCommand::Owner { place: town, side } => Decree::Owner {
            place: place(position, &town)?,
            side: side.map(|side| ledger.side_called(&side)).transpose()?,
        },
        UmpireCommand::Pool { side, strength } => {
            Decree::Pool { side: ledger.side_called(&side)?, strength: Strength(strength) }
        }
        UmpireCommand::Date { date } => return Ok(Intervention::Date(WrittenDate::try_from(date)?.0)),
        UmpireCommand::Stage { name } => {
            let names: Vec<&str> = position
                .design()
                .chain
                .iter()
                .flat_map(|chain| &chain.stages)
                .map(|stage| stage.meeting.name.as_str())
                .collect();
            let Some(index) = names.iter().position(|own| slug(own) == slug(&name)) else {
                refuse!("\"{name}\" is not a battle of the chain. {}", advice(&name, names))
            };
            Decree::Stage(index)
        }
        UmpireCommand::Correct { battle, result, left } => {
            return correction(session, BattleNumber(battle), result, &left);
        }
        UmpireCommand::Strike { game } => return Ok(Intervention::StrikeOut(Turn(game))),
        UmpireCommand::Field { place: name, map } => {
            let names = position.design().site_names();
            let site = names
                .iter()
                .position(|own| slug(own) == slug(&name))
                .map_or_else(|| place(position, &name).map(PlaceId::index), Ok)?;
            return Ok(Intervention::Battlefield(site, open_map(&map)?.map.ground));
        }
        UmpireCommand::Rules { rules } => return Ok(Intervention::BattleRules(Rules::find(&rules)?)),
        UmpireCommand::Set { key, value } => return Ok(Intervention::Set(key, value)),
        UmpireCommand::Design { file } => return Ok(Intervention::Design(Source::open(&file)?)),
    }))
}

fn correction(
    session: &Session,
    battle: BattleNumber,
    winner: Option<Winner>,
    changes: &[String],
) -> Result<Intervention> {
    let report = session.battle_record(battle)?.report;
    let (engagement, mut remains) = (&report.engagement, report.outcome.remains.clone());
    let name_of = |unit: UnitIx| crate::present::prose::unit_name(engagement, unit);
    for change in changes {
        let (name, left) = change.rsplit_once('=').unwrap_or((change, ""));
        let Some(unit) =
            engagement.all().find(|&unit| slug(&name_of(unit)) == slug(name) || name.parse() == Ok(unit.0 + 1))
        else {
            let names: Vec<String> = engagement.all().map(name_of).collect();
            refuse!("\"{name}\" was not in that battle. {}", advice(name, names.iter().map(String::as_str)));
        };
        remains[unit.index()] = match (left.trim(), left.trim().parse()) {
            ("killed", _) => Remains::fallen(Fate::Killed),
            ("captured", _) => Remains::fallen(Fate::Captured),
            ("safe", _) => Remains::left(engagement.unit(unit).strength),
            (_, Ok(strength)) => Remains::left(Strength(strength)),
            _ => refuse!(
                "\"{change}\" does not say what was left. Write it like \"{name}=1\", or with killed, captured or safe."
            ),
        };
    }
    Ok(Intervention::Correct {
        battle,
        result: winner.map_or(report.outcome.verdict.result, |winner| BattleResult::ALL[winner as usize]),
        remains,
    })
}
