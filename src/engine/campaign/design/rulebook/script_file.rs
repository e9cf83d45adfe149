//! Conditions and effects as they are written.

use toml::Value;

use super::action::{Action, Deed};
use super::amount::{Amount, TallyRef};
use super::condition::{Claim, Condition, Meaning};
use super::key::RuleKey;
use super::keys::{KeyReader, amount_of, keyword_of, text_of};
use super::keywords::{Keyword, Verb};
use super::parts::{NATURAL_SEASONS, Rulebook, Script};
use super::unit_line::UnitLine;
use crate::engine::army::Fate;
use crate::engine::board::Terrain;
use crate::engine::campaign::design::map::MapDesign;
use crate::engine::campaign::design::sides::{Side, find_side};
use crate::engine::campaign::{PlaceId, SideId};
use crate::engine::fault::{Fault, Findings, Result, refuse};
use crate::engine::text::{advice, nearest, slug};

const MOST_ACTIONS: usize = 100;
const MOST_CONDITIONS: usize = 20;
const MOST_OPTIONS: usize = 20;
/// The turn on which latecomers reach a battle, unless the effect says.
const USUAL_LATENESS: i32 = 3;

/// A rulebook in the making, with all that its scripts may name.
pub struct ScriptReader<'a> {
    pub book: Rulebook,
    pub sides: &'a [Side],
    pub map: Option<&'a MapDesign>,
    pub table_ids: Vec<String>,
    pub deck_ids: Vec<String>,
    pub found: &'a mut Findings,
}

impl Verb {
    /// The one that says what a written effect does.
    pub fn in_table(effect: &toml::Table) -> Option<Self> {
        Self::ALL.iter().copied().find(|verb| effect.contains_key(verb.id()))
    }

    /// The keys that may stand beside it.
    fn companions(self) -> &'static [&'static str] {
        match self {
            Verb::Add | Verb::Set => &["to"],
            Verb::Raise => &["units"],
            Verb::Late => &["turn"],
            Verb::Later => &["if", "do"],
            Verb::Do => &["if"],
            _ => &[],
        }
    }
}

impl ScriptReader<'_> {
    /// Reads the `if` and `do` of a table. Returns its key, which is another if that one is taken.
    pub fn script(&mut self, keys: &KeyReader, mut key: RuleKey, is_quiet: bool) -> RuleKey {
        while self.book.scripts.contains_key(&key) {
            key = key.part("again");
        }
        let mut conditions = Vec::new();
        for (index, written) in keys.list("if", MOST_CONDITIONS, self.found).iter().enumerate() {
            match text_of(written).and_then(|text| Condition::parse(&text)) {
                Ok(condition) => conditions.push(self.understood(condition)),
                Err(fault) => keys.fault(&format!("if.{index}"), fault, self.found),
            }
        }
        let written = keys.tables("do", MOST_ACTIONS, self.found);
        let mut actions = Vec::new();
        for (index, effect) in written.iter().enumerate() {
            actions.extend(self.action(effect, key.part(&index.to_string()), is_quiet));
        }
        let is_ours = keys.flag("ours", self.found);
        let script =
            Script { source: keys.source.clone(), cause: keys.owner.clone(), conditions, actions, is_quiet, is_ours };
        self.book.scripts.insert(key, script);
        key
    }

    fn understood(&self, mut condition: Condition) -> Condition {
        if let Claim::Word { id, meaning: meaning @ Meaning::Troops, .. } = &mut condition.claim {
            let side = self.sides.iter().position(|side| side.id.to_lowercase() == *id).map(SideId::at);
            let place = || self.map?.places().find(|(_, place)| place.id.to_lowercase() == *id).map(|(place, _)| place);
            let terrain = || Terrain::ALL.into_iter().find(|terrain| terrain.id() == id);
            let is_season =
                NATURAL_SEASONS.contains(&id.as_str()) || self.book.seasons.iter().any(|season| season.id == *id);
            let known = side
                .map(Meaning::Side)
                .or_else(|| place().map(Meaning::Place))
                .or_else(|| terrain().map(Meaning::Terrain));
            *meaning = known.unwrap_or(if is_season { Meaning::Season } else { Meaning::Troops });
        }
        condition
    }

    fn action(&mut self, keys: &KeyReader, key: RuleKey, is_quiet: bool) -> Option<Action> {
        let Some(verb) = Verb::in_table(keys.table) else {
            let stranger = keys.keys().find(|key| !["to", "on", "if"].contains(key)).unwrap_or_default();
            keys.fault(
                stranger,
                format!("\"{stranger}\" is not an effect. {}", advice(stranger, Verb::ids())),
                self.found,
            );
            return None;
        };
        let second =
            keys.keys().find(|key| *key != verb.id() && !verb.companions().contains(key) && Verb::find(key).is_some());
        if let Some(second) = second {
            let fault =
                format!("\"{}\" and \"{second}\" are two effects. Give each its own curly brackets.", verb.id());
            keys.fault(second, fault, self.found);
            return None;
        }
        keys.only(&[&[verb.id(), "on"], verb.companions()].concat(), self.found);
        let deed = self.deed(verb, keys, key, is_quiet)?;
        Some(Action { verb, on: keys.optional("on", keyword_of, self.found), deed })
    }

    fn deed(&mut self, verb: Verb, keys: &KeyReader, key: RuleKey, is_quiet: bool) -> Option<Deed> {
        let id = verb.id();
        let tally = |value: &Value| TallyRef::parse(&text_of(value)?);
        match verb {
            Verb::Add | Verb::Set => {
                let amount = keys.optional(id, amount_of, self.found);
                let tally = keys.required(("to", "\"gold\""), tally, self.found)?;
                Some(if verb == Verb::Add { Deed::Add(amount?, tally) } else { Deed::Set(amount?, tally) })
            }
            Verb::Raise => {
                let name = keys.optional(id, words_of, self.found);
                let units = keys.required(("units", "\"3 infantry\""), |value| self.book.line(value), self.found)?;
                Some(Deed::Raise { name: name?, units })
            }
            Verb::Late => {
                let turn = keys.optional("turn", amount_of, self.found).unwrap_or(Amount::of(USUAL_LATENESS));
                Some(Deed::Late { units: keys.optional(id, amount_of, self.found)?, turn })
            }
            Verb::Later | Verb::Do => {
                keys.required(("do", "[{ add = 1, to = \"gold\" }]"), |_| Ok(()), self.found)?;
                Some(Deed::Group {
                    later: keys.optional("later", amount_of, self.found),
                    script: self.script(keys, key, is_quiet),
                })
            }
            Verb::Choose => {
                let mut options = Vec::new();
                for (index, option) in keys.tables(id, MOST_OPTIONS, self.found).iter().enumerate() {
                    option.only(&["name", "if", "do"], self.found);
                    let name = option.required(("name", "\"Pay them\""), words_of, self.found);
                    options
                        .extend(name.map(|name| (name, self.script(option, key.part(&index.to_string()), is_quiet))));
                }
                if options.is_empty() {
                    keys.fault(id, "A choice needs something to choose from. Add an option.", self.found);
                }
                Some(Deed::Choose(options))
            }
            _ => self.plain_deed(verb, keys.get(id)?).map_err(|fault| keys.fault(id, fault, self.found)).ok(),
        }
    }

    /// One that has a single key.
    fn plain_deed(&self, verb: Verb, value: &Value) -> Result<Deed> {
        let only_true = |deed: Deed| match value.as_bool() {
            Some(true) => Ok(deed),
            _ => refuse!("This effect is written {} = true.", verb.id()),
        };
        let id = || words_of(value).map(|word| slug(&word));
        Ok(match verb {
            Verb::Tell => Deed::Tell(words_of(value)?),
            Verb::Ask => Deed::Ask(words_of(value)?),
            Verb::Honour => Deed::Honour(crate::engine::campaign::checked_name(&words_of(value)?)?),
            Verb::Table => Deed::Table(listed("tables", "table", value, &self.table_ids)?),
            Verb::Draw => Deed::Draw(listed("decks", "deck", value, &self.deck_ids)?),
            Verb::Units => Deed::Units(self.book.line(value)?),
            Verb::Remove => Deed::Remove(self.book.line(value)?),
            Verb::Lend => Deed::Lend(self.book.line(value)?),
            Verb::Restore if value.as_str().is_some_and(|word| slug(word) == "all") => Deed::Restore(None),
            Verb::Restore => Deed::Restore(Some(amount_of(value)?)),
            Verb::Weaken => Deed::Weaken(amount_of(value)?),
            Verb::Promote => Deed::Promote(amount_of(value)?),
            Verb::Marches => Deed::Marches(amount_of(value)?),
            Verb::Halt => Deed::Halt(amount_of(value)?),
            Verb::Withhold => Deed::Withhold(amount_of(value)?),
            Verb::Modifier => Deed::Modifier(amount_of(value)?),
            Verb::Days => Deed::Days(amount_of(value)?),
            Verb::Sicken => Deed::Sicken(amount_of(value)?),
            Verb::Replacements => Deed::Replacements(amount_of(value)?),
            Verb::Thirds => Deed::Thirds(amount_of(value)?),
            Verb::IgnoreCards => Deed::IgnoreCards(amount_of(value)?),
            Verb::Trait | Verb::LoseTrait => Deed::Trait { id: id()?, is_gained: verb == Verb::Trait },
            Verb::Word => Deed::Word(id()?),
            Verb::Fall => {
                match [Fate::Killed, Fate::Captured].into_iter().find(|fate| value.as_str() == Some(fate.name())) {
                    Some(fate) => Deed::Fall(fate),
                    None => refuse!("A general can be \"killed\" or \"captured\". Use one of those."),
                }
            }
            Verb::Give | Verb::Surrender => {
                Deed::Give { place: self.place(value)?, is_surrendered: verb == Verb::Surrender }
            }
            Verb::Join if value.as_str() == Some("enemy") => Deed::Join(None),
            Verb::Join => Deed::Join(Some(find_side(self.sides, &text_of(value)?)?)),
            Verb::Disband => only_true(Deed::Disband)?,
            Verb::Leave => only_true(Deed::Leave)?,
            Verb::Win => only_true(Deed::Win)?,
            Verb::Rest => only_true(Deed::Rest)?,
            Verb::Garrison => only_true(Deed::Garrison)?,
            Verb::Storms => only_true(Deed::Storms)?,
            Verb::Add | Verb::Set | Verb::Raise | Verb::Late | Verb::Later | Verb::Do | Verb::Choose => {
                return Err(Fault::broken("an effect of several keys was read as one"));
            }
        })
    }

    /// `true` is the place in hand.
    fn place(&self, value: &Value) -> Result<Option<PlaceId>> {
        let Some(map) = self.map.filter(|_| value.as_bool() != Some(true)) else { return Ok(None) };
        let place = map.find(&text_of(value)?)?;
        if !map.can_change_hands(place) {
            refuse!("{} is no town, so it has no owner. Name a town, or make it one.", map.place(place).name);
        }
        Ok(Some(place))
    }
}

impl Rulebook {
    pub fn line(&self, value: &Value) -> Result<UnitLine> {
        UnitLine::parse(&text_of(value)?, |id| self.tallies.iter().any(|tally| tally.id == id))
    }
}

pub fn words_of(value: &Value) -> Result<String> {
    match text_of(value)? {
        words if slug(&words).is_empty() => refuse!("This has no words. Write some."),
        words => Ok(words),
    }
}

fn listed(list: &str, noun: &str, value: &Value, known: &[String]) -> Result<RuleKey> {
    let id = text_of(value)?;
    let ids = known.iter().map(String::as_str);
    match nearest(&id, ids.clone()) {
        _ if known.contains(&id) => Ok(RuleKey::of(list, &id)),
        None if known.is_empty() => refuse!("\"{id}\" is not a {noun}, and there are none. Add the {noun} first."),
        _ => refuse!("\"{id}\" is not a {noun}. {}", advice(&id, ids)),
    }
}
