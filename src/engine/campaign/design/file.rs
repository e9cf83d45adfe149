//! A campaign file as it is written, and its checks.

use serde::Deserialize;

use super::calendar::Calendar;
use super::chain::ChainFile;
use super::formations::FormationDesign;
use super::map::MapFile;
use super::sides::{Side, find_side};
use super::{Design, Losses, MapDesign, Moves, Recovery, Theatre, TrackDesign};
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
    recovery: Recovery,
    #[serde(default)]
    losses: Losses,
    calendar: Option<Calendar>,
    #[serde(default)]
    sides: Vec<Side>,
    map: Option<MapFile>,
    chain: Option<ChainFile>,
    track: Option<TrackDesign>,
    log: Option<LogRules>,
    #[serde(default)]
    formations: Vec<FormationFile>,
    /// Rulings of ours that the sheet should state.
    #[serde(default)]
    notes: Vec<SheetNote>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FormationFile {
    name: String,
    side: String,
    place: Option<String>,
    /// The turn on which a formation with no place comes, in place of a throw.
    arrives: Option<Turn>,
    #[serde(default)]
    fleet: bool,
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
        let map = self.map.map(|map| map.check(&self.sides, &mut found));
        let formations = check_formations(self.formations, &self.sides, map.as_ref(), &mut found);
        if let Some((map, Moves::Pursuit(rules))) = map.as_ref().map(|map| (map, &map.moves)) {
            rules.check_pieces(map, &formations, &mut found);
        }
        let chain = self.chain.map(|chain| chain.check(&self.sides, &formations, &mut found));
        if let Some(track) = &self.track {
            track.check(&self.sides, &formations, &mut found);
        }
        let theatre = match (map, chain, self.track) {
            (Some(map), ..) => Theatre::Map(Box::new(map)),
            (None, Some(chain), _) => Theatre::Chain(chain),
            (None, None, Some(track)) => Theatre::Track(Box::new(track)),
            (None, None, None) => Theatre::Log(self.log),
        };
        let design = Design {
            title: tidy(self.title.as_ref().unwrap_or(&self.name)),
            name: tidy(&self.name),
            summary: self.summary,
            credit: self.credit,
            opening: self.opening,
            rules: self.rules,
            board: self.board,
            recovery: self.recovery,
            losses: self.losses,
            calendar: self.calendar,
            sides: self.sides,
            notes: self.notes,
            theatre,
            formations,
        };
        (design, found)
    }

    fn check_frame(&self, found: &mut Findings) {
        found.distinct("sides", self.sides.iter().map(|side| side.id.as_str()));
        if let Some(calendar) = &self.calendar {
            calendar.check(found);
        }
        let theatres = [
            ("map", self.map.is_some()),
            ("chain", self.chain.is_some()),
            ("track", self.track.is_some()),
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
        if self.losses.struck_off_at.is_some_and(|[part, whole]| part >= whole) {
            found.add("losses.struck-off-at", "This is not a share. For a third, write [1, 3].");
        }
        found.within("losses.pool", self.losses.pool.unwrap_or_default().0, 0..=100_000);
        found.within("losses.pool-gains-a-month", self.losses.pool_gains_a_month.0, 0..=10_000);
        if self.losses.pool.is_some() && self.recovery != Recovery::Thirds {
            found.add(
                "losses.pool",
                "Only the recovery \"thirds\" draws on a pool. Remove this, or change the recovery.",
            );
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
        found.within(key("arrives"), file.arrives.map_or(2, |turn| turn.0), 2..=100_000);
        let place = file.place.zip(map).and_then(|(id, map)| found.take(key("place"), map.find(&id)));
        if let Some(other) = all
            .iter()
            .find(|other| place.is_some() && other.place == place && other.kind == kind && kind != FormationKind::Fleet)
        {
            found.add(key("place"), format!("{} already starts there. A place holds one formation.", other.name));
        }
        if all.iter().any(|other| other.side == side && slug(&other.name) == slug(&file.name)) {
            found.add(key("name"), "This side already has a formation of that name. Give each its own.");
        }
        if place.zip(map).and_then(|(place, map)| map.place(place).side).is_some_and(|owner| owner != side) {
            found.add(key("place"), "That place belongs to another side. Start the formation on its own ground.");
        }
        if kind != FormationKind::Army && (!file.units.is_empty() || file.diced.is_some()) {
            found.add(key("units"), "A fleet, or a piece in a pursuit, never fights. Remove its units.");
        }
        all.push(FormationDesign {
            name: tidy(&file.name),
            side,
            place,
            arrives: file.arrives,
            kind,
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
