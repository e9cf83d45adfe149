//! `umpire`. A formation or a unit goes by its name, with its side's or its formation's in front if another shares it.

use std::path::{Path, PathBuf};

use clap::{Subcommand, ValueEnum};
use serde_json::json;

use super::args::whole_number;
use super::reply::{Reply, stepping};
use super::terrain::open_map;
use crate::app::session::{Session, UmpireChange};
use crate::engine::army::Fate;
use crate::engine::battle::{BattleResult, Remains, UnitIx};
use crate::engine::campaign::{
    Amendment, BattleNumber, Boon, Effect, Holder, HolderKind, PlaceId, RuleKey, Turn, WrittenDate,
};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::text::{advice, slug};
use crate::engine::view::View;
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
    /// Say who plays a side
    Player {
        side: String,
        name: String,
    },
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
    /// Take so many SP from a formation, strongest units first
    Weaken {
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
    /// Put a side's depot at a place; with no side, remove it
    Depot {
        place: String,
        side: Option<String>,
    },
    /// Put an army before an enemy's town, and shut its defenders in
    Besiege {
        formation: String,
        place: String,
    },
    /// Call off the battle that is waiting at a place
    CallOff {
        place: String,
    },
    /// Make a side the ally of another; with no other, it leaves its alliance
    Ally {
        side: String,
        with: Option<String>,
    },
    /// Keep a side's fleets in port for the rest of the turn
    Storms {
        side: String,
    },
    /// Have a side lose its next few cards
    IgnoreCards {
        side: String,
        cards: u8,
    },
    /// Add to a side's next allowance of marches
    ExtraMarches {
        side: String,
        #[arg(allow_negative_numbers = true)]
        marches: i8,
    },
    /// Set a tally, such as 12 or =-3; with + or -, change it by so much
    Tally {
        tally: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
        /// Whose it is, unless it is the war's
        of: Option<String>,
    },
    /// Throw on one of the campaign's tables
    Throw {
        table: String,
        /// Whom it is for, if it needs anyone
        who: Option<String>,
    },
    /// Draw from one of the campaign's decks
    Draw {
        deck: String,
        /// Whom it is for, if it needs anyone
        who: Option<String>,
    },
    /// Take a card from a side's hand
    Discard {
        side: String,
        card: String,
    },
    /// Give a unit another quality or a trait, or take away a trait that it has
    Grade {
        unit: String,
        grade: String,
    },
    /// Have a side or a formation miss some turns' moves
    Halt {
        who: String,
        turns: u32,
    },
    /// Give a side or a formation a modifier in its next battle
    Modifier {
        who: String,
        #[arg(allow_negative_numbers = true, value_parser = clap::value_parser!(i8).range(-9..=9))]
        add: i8,
    },
    /// Take a side out of the war
    Leave {
        side: String,
    },
    /// Add a pack of rules; `list packs` names them
    Pack {
        pack: String,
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
    let change = understood(&session, change)?;
    let story = stepping(&mut session, |session| session.umpire(change))?;
    Ok(Reply::new([story.clone()], json!({ "story": story, "digest": session.digest() })))
}

fn place(view: &View, name: &str) -> Result<PlaceId> {
    view.design().map().ok_or_else(|| Fault::new("This campaign has no places."))?.find(name)
}

/// A side or a formation.
fn party(view: &View, name: &str) -> Result<Holder> {
    view.side_called(name).map(Holder::Side).or_else(|_| view.formation_called(name).map(Holder::Formation))
}

fn consultation(view: &View, key: RuleKey, name: &str, who: Option<String>) -> Result<Effect> {
    let subject = match (view.design().consulted_by(key), &who) {
        (HolderKind::War, Some(who)) => party(view, who)?,
        (kind, _) => view.holder_called(kind, who.as_deref())?,
    };
    Ok(Effect::Consult { key, name: name.to_owned(), subject })
}

fn understood(session: &Session, change: UmpireCommand) -> Result<UmpireChange> {
    let view = session.view();
    let at = |name: Option<String>| name.map(|name| place(view, &name)).transpose();
    Ok(UmpireChange::Effect(match change {
        UmpireCommand::Player { side, name } => Effect::Amend(Amendment::Player(view.side_called(&side)?, name)),
        UmpireCommand::Move { who, to } if view.design().track().is_some() => {
            Effect::Square { side: view.side_called(&who)?, square: whole_number(&to)? }
        }
        UmpireCommand::Move { who, to } => {
            Effect::Move { formation: view.formation_called(&who)?, to: place(view, &to)? }
        }
        UmpireCommand::Rename { what: Thing::Formation, old, new } => {
            Effect::RenameFormation { formation: view.formation_called(&old)?, name: new }
        }
        UmpireCommand::Rename { what: Thing::Unit, old, new } => {
            Effect::RenameUnit { unit: view.unit_called(&old)?, name: new }
        }
        UmpireCommand::Rename { what: Thing::Side, old, new } => {
            return Ok(UmpireChange::from(Amendment::RenameSide(view.side_called(&old)?, new)));
        }
        UmpireCommand::Rename { what: Thing::Place, old, new } => {
            return Ok(UmpireChange::from(Amendment::RenamePlace(place(view, &old)?, new)));
        }
        UmpireCommand::Title { name } => return Ok(UmpireChange::from(Amendment::RenameWar(name))),
        UmpireCommand::Raise { side, name, units, place } => Effect::AddFormation {
            side: view.side_called(&side)?,
            name,
            place: at(place)?,
            units: find_units(&units, &view.rule_file(), &home_folder())?,
        },
        UmpireCommand::Add { formation, units } => Effect::AddUnits {
            formation: view.formation_called(&formation)?,
            units: find_units(&units, &view.rule_file(), &home_folder())?,
        },
        UmpireCommand::Split { name, units, place } => Effect::Split {
            units: units.iter().map(|unit| view.unit_called(unit)).collect::<Result<_>>()?,
            name,
            place: at(place)?,
        },
        UmpireCommand::Merge { formation, into } => {
            Effect::Merge { formation: view.formation_called(&formation)?, into: view.formation_called(&into)? }
        }
        UmpireCommand::Transfer { unit, to } => {
            Effect::Transfer { unit: view.unit_called(&unit)?, to: view.formation_called(&to)? }
        }
        UmpireCommand::Reinforce { formation, strength } => {
            Effect::Reinforce { formation: view.formation_called(&formation)?, strength: Strength(strength) }
        }
        UmpireCommand::Strength { unit, strength } => {
            Effect::Strengths(vec![(view.unit_called(&unit)?, Strength(strength))])
        }
        UmpireCommand::Remove { what: Thing::Formation, name } => {
            Effect::RemoveFormation(view.formation_called(&name)?)
        }
        UmpireCommand::Remove { what: Thing::Unit, name } => Effect::RemoveUnit(view.unit_called(&name)?),
        UmpireCommand::Remove { .. } => refuse!("Only a formation or a unit can be removed."),
        UmpireCommand::Honour { unit, honour } => Effect::Honour { unit: view.unit_called(&unit)?, honour },
        UmpireCommand::Owner { place: town, side } => {
            Effect::Owner { place: place(view, &town)?, side: side.map(|side| view.side_called(&side)).transpose()? }
        }
        UmpireCommand::Depot { place: at, side } => {
            Effect::Depot { place: place(view, &at)?, side: side.map(|side| view.side_called(&side)).transpose()? }
        }
        UmpireCommand::Besiege { formation, place: town } => {
            Effect::Besiege { formation: view.formation_called(&formation)?, place: place(view, &town)? }
        }
        UmpireCommand::CallOff { place: at } => Effect::CallOff(place(view, &at)?),
        UmpireCommand::Pool { side, strength } => {
            Effect::Pool { side: view.side_called(&side)?, strength: Strength(strength) }
        }
        UmpireCommand::Weaken { formation, strength } => {
            Effect::Weaken { formation: view.formation_called(&formation)?, strength: Strength(strength) }
        }
        UmpireCommand::Ally { side, with } => Effect::Alliance {
            side: view.side_called(&side)?,
            ally: with.map(|ally| view.side_called(&ally)).transpose()?,
        },
        UmpireCommand::Storms { side } => Effect::Storms(view.side_called(&side)?),
        UmpireCommand::IgnoreCards { side, cards } => Effect::IgnoreCards { side: view.side_called(&side)?, cards },
        UmpireCommand::ExtraMarches { side, marches } => {
            Effect::ExtraMarches { side: view.side_called(&side)?, marches }
        }
        UmpireCommand::Tally { tally, value, of } => {
            let tally = view.tally_called(&tally)?;
            let holder = view.holder_called(tally.of, of.as_deref())?;
            let base = if value.trim().starts_with(['+', '-']) { view.situation().tally(tally, holder) } else { 0 };
            Effect::set_tally(tally, holder, base.saturating_add(whole_number(value.trim_start_matches('='))?))
        }
        UmpireCommand::Throw { table, who } => {
            let table = view.table_called(&table)?;
            consultation(view, table.key, &table.name, who)?
        }
        UmpireCommand::Draw { deck, who } => {
            let deck = view.deck_called(&deck)?;
            consultation(view, deck.key, &deck.name, who)?
        }
        UmpireCommand::Discard { side, card } => {
            Effect::Discard { side: view.side_called(&side)?, card: view.card_called(&card)?.script }
        }
        UmpireCommand::Grade { unit, grade } => view.situation().regrading(view.unit_called(&unit)?, &slug(&grade))?,
        UmpireCommand::Halt { who, turns } => Effect::Halt { who: party(view, &who)?, turns },
        UmpireCommand::Modifier { who, add } => {
            Effect::NextBattle { who: party(view, &who)?, boon: Boon::Modifier(add) }
        }
        UmpireCommand::Leave { side } => Effect::Leave { side: view.side_called(&side)?, heir: None },
        UmpireCommand::Pack { pack } => return Ok(UmpireChange::from(Amendment::Pack(pack))),
        UmpireCommand::Date { date } => return Ok(UmpireChange::Date(WrittenDate::try_from(date)?.0)),
        UmpireCommand::Stage { name } => {
            let names: Vec<&str> = view
                .design()
                .chain()
                .into_iter()
                .flat_map(|chain| &chain.stages)
                .map(|stage| stage.meeting.name.as_str())
                .collect();
            let Some(index) = names.iter().position(|own| slug(own) == slug(&name)) else {
                refuse!("\"{name}\" is not a battle of the chain. {}", advice(&name, names))
            };
            Effect::Stage(index)
        }
        UmpireCommand::Correct { battle, result, left } => {
            return correction(session, BattleNumber(battle), result, &left);
        }
        UmpireCommand::Strike { game } => return Ok(UmpireChange::StrikeOut(Turn(game))),
        UmpireCommand::Field { place: name, map } => {
            let names = view.design().site_names();
            let site = names
                .iter()
                .position(|own| slug(own) == slug(&name))
                .map_or_else(|| place(view, &name).map(PlaceId::index), Ok)?;
            return Ok(UmpireChange::from(Amendment::Battlefield(site, open_map(&map)?.map.ground)));
        }
        UmpireCommand::Rules { rules } => return Ok(UmpireChange::BattleRules(Rules::find(&rules)?)),
        UmpireCommand::Set { key, value } => return Ok(UmpireChange::from(Amendment::Set { key, value })),
        UmpireCommand::Design { file } => return Ok(UmpireChange::Design(Source::open(&file)?)),
    }))
}

fn correction(
    session: &Session,
    battle: BattleNumber,
    winner: Option<Winner>,
    changes: &[String],
) -> Result<UmpireChange> {
    let report = session.battle_record(battle)?.report;
    let engagement = &report.engagement;
    let mut remains = report.outcome.remains.clone();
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
    Ok(UmpireChange::Correct {
        battle,
        result: winner.map_or(report.outcome.verdict.result, |winner| BattleResult::ALL[winner as usize]),
        remains,
    })
}
