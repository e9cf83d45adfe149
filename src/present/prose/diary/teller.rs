//! Chooses a phrase for each thing that is told, and names the formations and places in it.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::memory::WarMemory;
use super::phrases::{Blanks, PhraseSet, blank};
use super::setting::{DiarySetting, Telling};
use crate::engine::battle::Force;
use crate::engine::campaign::{Entry, MapDesign, Named, PlaceId};
use crate::engine::dice::{Purpose, Roller};
use crate::engine::text::{owned, possessive, with_article};

pub(super) struct DiaryTeller<'a> {
    pub setting: DiarySetting<'a>,
    pub telling: Telling,
    pub memory: WarMemory,
    /// The entries of the day that is being told.
    pub today: &'a [Entry],
    pub date: NaiveDate,
    roller: Roller,
    /// When each phrase was last used, by the count of all that have been.
    last_used: HashMap<&'a str, usize>,
    said: usize,
    /// The side of the last formation named in this paragraph.
    owner: Option<&'a str>,
}

impl<'a> DiaryTeller<'a> {
    pub fn new(setting: DiarySetting<'a>, telling: Telling) -> Self {
        Self {
            setting,
            telling,
            memory: WarMemory::default(),
            today: &[],
            date: setting.view.date,
            roller: Roller::new(setting.seed, Purpose::Prose, 0),
            last_used: HashMap::new(),
            said: 0,
            owner: None,
        }
    }

    /// A chronicle may begin at any turn, so its days owe nothing to those before.
    pub fn begin_day(&mut self, entries: &'a [Entry]) {
        if self.telling == Telling::Chronicle {
            *self = Self::new(self.setting, self.telling);
        }
        self.today = entries;
        self.date = entries[0].date;
        self.roller = Roller::new(self.setting.seed, Purpose::Prose, entries[0].turn.0.into());
        self.memory.look_over(entries);
    }

    pub fn forget_owner(&mut self) {
        self.owner = None;
    }

    /// The phrase of a set that has rested longest, of those that can be filled in. The player's own go first.
    pub fn say(&mut self, set: &str, blanks: &Blanks) -> String {
        let found = PhraseSet::find(set).ok();
        let can_fill = |phrase: &&String| blanks.can_fill(phrase);
        let mut shipped: Vec<&'a String> = found.map(|set| blanks.best_of(&set.phrases)).unwrap_or_default();
        debug_assert!(!shipped.is_empty(), "no phrase of {set} can be filled in");
        let first = self.roller.below(shipped.len());
        shipped.rotate_left(first);
        let phrases = self.setting.phrases;
        let own = found.into_iter().flat_map(|set| phrases.of(set)).filter(can_fill);
        let Some(phrase) = own.chain(shipped).min_by_key(|phrase| self.last_used.get(phrase.as_str())) else {
            return String::new();
        };
        self.said += 1;
        self.last_used.insert(phrase, self.said);
        if !phrase.contains("[force]") && blanks.can_fill("[force]") {
            self.forget_owner();
        }
        blanks.fill(phrase)
    }

    /// A name on record, as its side's and its own.
    fn parts_of<'n>(&self, name: &'n str) -> Option<(&'a str, &'n str)> {
        let sides = self.setting.view.design().sides.iter().map(|side| side.name.as_str());
        sides.into_iter().find_map(|side| Some((side, name.strip_prefix(&possessive(side))?.strip_prefix(' ')?)))
    }

    /// An older war's record may have a side's name twice over.
    pub fn in_full(&self, name: &str) -> String {
        let Some((side, all)) = self.parts_of(name) else { return name.to_owned() };
        let (first, others) =
            all.split_at([", ", " and "].iter().filter_map(|link| all.find(link)).min().unwrap_or(all.len()));
        owned(side, first) + others
    }

    /// One side of a battle. Three formations or more are left to its table.
    pub fn army(&self, force: &Force) -> String {
        match force.title.contains(", ") && force.title.contains(" and ") && self.parts_of(&force.title).is_some() {
            true => format!("{} combined forces", possessive(&force.banner.name)),
            false => self.in_full(&force.title),
        }
    }

    /// A side is not named again for its next formation.
    pub fn who(&mut self, name: &str) -> String {
        let parts = self.parts_of(name);
        let last = std::mem::replace(&mut self.owner, parts.map(|(side, _)| side));
        match parts {
            Some((side, own)) if last == Some(side) => with_article(own),
            _ => self.in_full(name),
        }
    }

    pub fn map(&self) -> Option<&'a MapDesign> {
        self.setting.view.design().map()
    }

    /// For a square with no name, the nearest place that has one.
    pub fn landmark(&self, place: PlaceId) -> Option<PlaceId> {
        let map = self.map().filter(|map| map.squares.is_some() && !map.place(place).is_named())?;
        Some(map.landmark(place)).filter(|&near| near != place)
    }

    pub fn heading(&self, from: PlaceId, to: PlaceId) -> Option<&'static str> {
        let map = self.map()?;
        let way = map.place(to).at - map.place(from).at;
        let sign = |along: f32, across: f32| match along {
            _ if along.abs() * 2.0 <= across.abs() => 1,
            ..0.0 => 0,
            _ => 2,
        };
        let winds =
            [["north-west", "north", "north-east"], ["west", "", "east"], ["south-west", "south", "south-east"]];
        Some(winds[sign(way.y, way.x)][sign(way.x, way.y)]).filter(|wind| !wind.is_empty())
    }

    /// For a square with no name: which way it lies from which town, and how far.
    fn bearing(&self, place: PlaceId) -> Option<(&'static str, &'a str, u32)> {
        let (map, near) = self.map().zip(self.landmark(place))?;
        Some((self.heading(near, place)?, &map.place(near).name, map.distance(near, place)))
    }

    /// `Mainz` or `the country east of Mainz`. Only the player is told the number of a square.
    pub fn spot(&mut self, place: &Named<PlaceId>) -> String {
        match self.bearing(place.id) {
            None => place.name.clone(),
            Some((way, town, _)) if self.telling == Telling::Chronicle => format!("{place} ({way} of {town})"),
            Some((way, town, distance)) => {
                let set = if distance > 1 { "open-country" } else { "outskirts" };
                self.say(set, &blank("direction", way).with("town", town))
            }
        }
    }

    /// `at Mainz` or `east of Mainz`.
    pub fn at(&self, place: Option<PlaceId>, name: &str) -> String {
        match place.and_then(|place| self.bearing(place)) {
            None => format!("at {}", super::phrases::in_mid_sentence(name)),
            Some((way, town, _)) if self.telling == Telling::Chronicle => format!("at {name} ({way} of {town})"),
            Some((way, town, _)) => format!("{way} of {town}"),
        }
    }

    /// Its name, if that would mean anything to the reader.
    pub fn proper_name<'n>(&self, place: &'n Named<PlaceId>) -> Option<&'n str> {
        (self.telling == Telling::Chronicle || self.landmark(place.id).is_none()).then_some(&place.name)
    }

    /// `Mainz`, for the place itself or for a square near it.
    pub fn nearest_name(&self, place: Option<PlaceId>, name: &str) -> String {
        place.and_then(|place| self.bearing(place)).map_or(name, |(_, town, _)| town).to_owned()
    }
}
