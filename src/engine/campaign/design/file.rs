//! A campaign file as it is written, and its checks.

use serde::Deserialize;

use super::calendar::Calendar;
use super::chain::ChainFile;
use super::formations::FormationDesign;
use super::map::MapFile;
use super::musters::MusterFile;
use super::names::{check_names, checked_name};
use super::rulebook::{Rulebook, RulebookFile};
use super::sides::{Side, find_side, with_names_of};
use super::victory::VictoryFile;
use super::{CapitalRule, Design, Losses, MapDesign, Moves, Recovery, Theatre, TrackDesign};
use crate::engine::army::UnitEntry;
use crate::engine::board::BoardId;
use crate::engine::campaign::{FormationKind, LogRules, SideId, Turn};
use crate::engine::fault::Findings;
use crate::engine::rules::{RandomArmy, SheetNote};
use crate::engine::text::{slug, tidy};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignFile {
    title: Option<String>,
    /// Its place in the list of those that ship.
    #[serde(rename = "listed")]
    _listed: Option<u8>,
    name: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    opening: String,
    rules: String,
    board: Option<BoardId>,
    #[serde(default)]
    recovery: Recovery,
    #[serde(default)]
    losses: Losses,
    calendar: Option<Calendar>,
    #[serde(default)]
    sides: Vec<Side>,
    map: Option<MapFile>,
    chain: Option<ChainFile>,
    track: Option<TrackDesign>,
    pairs: Option<PairsFile>,
    log: Option<LogRules>,
    #[serde(default)]
    muster: MusterFile,
    #[serde(default)]
    victory: VictoryFile,
    #[serde(default)]
    tallies: Vec<toml::Table>,
    #[serde(default)]
    when: Vec<toml::Table>,
    #[serde(default)]
    tables: Vec<toml::Table>,
    #[serde(default)]
    decks: Vec<toml::Table>,
    #[serde(default)]
    seasons: Vec<toml::Table>,
    #[serde(default)]
    formations: Vec<FormationFile>,
    /// Rulings of ours that the sheet should state.
    #[serde(default)]
    notes: Vec<SheetNote>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PairsFile {
    terrain: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct FormationFile {
    name: String,
    side: String,
    place: Option<String>,
    /// The turn on which a formation with no place comes, in place of a throw.
    arrives: Option<Turn>,
    #[serde(default)]
    fleet: bool,
    /// The only kind of link that it can take.
    keeps_to: Option<super::Way>,
    #[serde(default)]
    units: Vec<UnitEntry>,
    /// More units, drawn when the campaign begins.
    diced: Option<RandomArmy>,
}

impl DesignFile {
    /// The design, however faulty, and its faults.
    pub fn read(self) -> (Design, Findings) {
        let mut found = Findings::default();
        self.check_frame(&mut found);
        let map = self.map.map(|map| map.check(&self.sides, self.victory.capital != CapitalRule::Nothing, &mut found));
        let formations = check_formations(self.formations, &self.sides, map.as_ref(), &mut found);
        if let Some((map, Moves::Pursuit(rules))) = map.as_ref().map(|map| (map, &map.moves)) {
            rules.check_pieces(map, &formations, &mut found);
        }
        let chain = self.chain.map(|chain| chain.check(&self.sides, &formations, &mut found));
        if let Some(track) = &self.track {
            track.check(&self.sides, &formations, &mut found);
        }
        let written = RulebookFile {
            tallies: self.tallies,
            when: self.when,
            tables: self.tables,
            decks: self.decks,
            seasons: self.seasons,
        };
        let mut shorthand = Rulebook::default();
        if let Some(map) = &map {
            shorthand.add_events(&map.events, map.is_by_cards());
        }
        // An army that is mustered afresh has no losses to carry, unless it stands on a map.
        let is_afresh = self.muster.is_fresh() && map.as_ref().is_none_or(|map| map.contest().is_some());
        shorthand.add_recovery(if is_afresh { Recovery::Full } else { self.recovery });
        if let Some(days) = self.calendar.and_then(|calendar| calendar.diced_days) {
            shorthand.add_diced_days(days.amount());
        }
        let rulebook = written.read(shorthand, &self.sides, map.as_ref(), &mut found);
        let theatre = match (map, chain, self.track, self.pairs) {
            (Some(map), ..) => Theatre::Map(Box::new(map)),
            (None, Some(chain), ..) => Theatre::Chain(chain),
            (None, None, Some(track), _) => Theatre::Track(Box::new(track)),
            (None, None, None, Some(pairs)) => Theatre::Rounds(pairs.terrain),
            (None, None, None, None) => Theatre::Log(self.log),
        };
        let mut design = Design {
            title: tidy(self.title.as_ref().unwrap_or(&self.name)),
            name: tidy(&self.name),
            summary: with_names_of(&self.sides, &self.summary),
            credit: self.credit,
            opening: with_names_of(&self.sides, &self.opening),
            rules: self.rules,
            board: self.board,
            recovery: self.recovery,
            losses: self.losses,
            calendar: self.calendar,
            sides: self.sides,
            notes: self.notes,
            muster: self.muster.read(&rulebook, &mut found),
            victory: self.victory.read(&mut found),
            rulebook,
            theatre,
            formations,
        };
        design.give_each_side_an_army(&mut found);
        let provisions = design.provisions();
        design.rulebook.check(&provisions, &mut found);
        design.muster.check(&design.rulebook, &provisions, &mut found);
        if let Some(map) = design.map() {
            map.check_manoeuvre(&design.rulebook, &provisions, &mut found);
        }
        design.check_teams(&mut found);
        if let Some(log) = design.log() {
            found.within("log.rounds", log.rounds.unwrap_or(1), 1..=100);
        }
        design.victory.check(&design.rulebook, &provisions, &mut found);
        (design, found)
    }

    fn check_frame(&self, found: &mut Findings) {
        found.distinct("sides", self.sides.iter().map(|side| side.id.as_str()));
        let names = self.sides.iter().map(|side| side.name.as_str());
        check_names("sides", "side", names, found);
        found.take("name", checked_name(&self.name));
        if let Some(calendar) = &self.calendar {
            calendar.check(found);
        }
        let theatres = [
            ("map", self.map.is_some()),
            ("chain", self.chain.is_some()),
            ("track", self.track.is_some()),
            ("pairs", self.pairs.is_some()),
            ("log", self.log.is_some()),
        ];
        let given: Vec<&str> = theatres.into_iter().filter(|theatre| theatre.1).map(|theatre| theatre.0).collect();
        match given[..] {
            [first, second, ..] => {
                found.add(second, format!("A campaign has a [{first}] or a [{second}], not both. Remove one."))
            }
            [] | ["log"] if !self.formations.is_empty() => {
                found.add("formations", "Formations need a [map], a [chain] or a [track].")
            }
            [] | ["log"] => {}
            [theatre] => {
                let most = if theatre == "track" { 2 } else { SideId::MOST };
                if !(2..=most).contains(&self.sides.len()) {
                    found.add(
                        "sides",
                        format!(
                            "A campaign with a [{theatre}] needs {} [[sides]].",
                            if most == 2 { "two" } else { "two to sixteen" }
                        ),
                    );
                }
                if self.calendar.is_none() {
                    found.add(theatre, "This campaign needs a [calendar], with start, days-a-turn and last-turn.");
                }
            }
        }
        self.losses.check(self.recovery, found);
    }
}

impl Design {
    fn check_teams(&self, found: &mut Findings) {
        let Some(first) = self.sides.iter().position(|side| side.team().is_some()) else { return };
        let key = format!("sides.{first}.team");
        if !self.provisions().contains(&super::Provision::Marches) && !self.is_contest() {
            found.add(key, "Only a campaign with marches, or a contest, has allies. Remove the teams.");
        } else if self.relations().enemies_of(SideId::at(first)).next().is_none() {
            found.add(key, "Every side is in this team, so there is nobody to fight. Put one in another.");
        }
    }

    /// In a contest a side needs no formation of its own, if its troops are mustered.
    fn give_each_side_an_army(&mut self, found: &mut Findings) {
        for (index, side) in self.sides.iter().enumerate() {
            let id = SideId::at(index);
            if !self.is_contest() || self.formations.iter().any(|one| one.side == id && one.kind == FormationKind::Army)
            {
                continue;
            } else if self.muster.fresh.is_none() {
                let fix = "Give it a formation, or have the armies mustered afresh for each battle.";
                found.add(format!("sides.{index}"), format!("{} has no army. {fix}", side.name));
                continue;
            }
            let (place, arrives, units, diced) = Default::default();
            let name = "Army".to_owned();
            self.formations.push(FormationDesign {
                name,
                side: id,
                place,
                arrives,
                kind: FormationKind::Army,
                keeps_to: None,
                units,
                diced,
            });
        }
    }
}

fn check_formations(
    files: Vec<FormationFile>,
    sides: &[Side],
    map: Option<&MapDesign>,
    found: &mut Findings,
) -> Vec<FormationDesign> {
    let mut all: Vec<FormationDesign> = Vec::new();
    for (index, file) in files.into_iter().enumerate() {
        let key = |name: &str| format!("formations.{index}.{name}");
        let side = found.take(key("side"), find_side(sides, &file.side)).unwrap_or_default();
        let kind = match map.map(|map| &map.moves) {
            _ if file.fleet => FormationKind::Fleet,
            Some(Moves::Pursuit(_)) => FormationKind::Piece,
            _ => FormationKind::Army,
        };
        if map.is_none() && file.place.is_some()
            || kind == FormationKind::Fleet && (file.place.is_none() || map.is_none())
        {
            found.add(key("place"), "Only a [map] has places, and a fleet must start at one.");
        }
        found.take(key("name"), checked_name(&file.name));
        found.within(key("arrives"), file.arrives.map_or(2, |turn| turn.0), 2..=100_000);
        let place = file.place.zip(map).and_then(|(id, map)| found.take(key("place"), map.find(&id)));
        let is_friend = |other: SideId| {
            other == side
                || sides
                    .get(side.index())
                    .zip(sides.get(other.index()))
                    .is_some_and(|(one, two)| one.team().is_some() && one.team() == two.team())
        };
        let there = all.iter().filter(|other| {
            place.is_some() && other.place == place && other.kind == kind && kind != FormationKind::Fleet
        });
        let stacking = map.map_or(1, |map| map.marches.stacking.max(1));
        if let Some(other) = there
            .clone()
            .filter(|other| other.side == side)
            .nth(stacking - 1)
            .or(there.clone().find(|other| !is_friend(other.side)))
        {
            let most = crate::engine::text::spelt(stacking, "formation");
            found.add(
                key("place"),
                format!("{} already starts there. A place holds {most}, and no enemies.", other.name),
            );
        }
        if all.iter().any(|other| other.side == side && slug(&other.name) == slug(&file.name)) {
            found.add(key("name"), "This side already has a formation of that name. Give each its own.");
        }
        if place.zip(map).and_then(|(place, map)| map.place(place).side).is_some_and(|owner| !is_friend(owner)) {
            found.add(key("place"), "That place belongs to another side. Start the formation on its own ground.");
        }
        if kind == FormationKind::Piece && (!file.units.is_empty() || file.diced.is_some()) {
            found.add(key("units"), "A piece in a pursuit never fights. Remove its units.");
        }
        all.push(FormationDesign {
            name: tidy(&file.name),
            side,
            place,
            arrives: file.arrives,
            kind,
            keeps_to: file.keeps_to,
            units: file.units,
            diced: file.diced,
        });
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    const PURSUIT: &str = r##"
        name = "Chase"
        rules = "any"
        recovery = "full"
        calendar = { start = "1871-10-01", days-a-turn = 1, last-turn = 20 }
        sides = [
            { id = "hounds", name = "Pack", colour = "#7A4A21", outline = "rounded" },
            { id = "hare", name = "Hare", colour = "#2F6B3C", outline = "octagon" },
        ]
        formations = [
            { name = "Rover", side = "hounds", place = "W", fleet = false },
            { name = "Puss", side = "hare", place = "E" },
        ]
        [map]
        moves = { method = "pursuit", hounds = "hounds", first = "hounds", goal = "W", stalls = 10 }
        places = [{ id = "W", name = "West", at = [0, 0] }, { id = "E", name = "East", at = [1, 0] }]
        links = [["W", "E"]]
    "##;

    #[test]
    fn a_fleet_is_not_a_hound() {
        let is_sound = |text: &str| toml::from_str::<DesignFile>(text).unwrap().read().1.0.is_empty();
        assert!(is_sound(PURSUIT));
        assert!(!is_sound(&PURSUIT.replace("fleet = false", "fleet = true")));
    }
}
