//! What the designer's menus offer for a sentence: only what makes sense for its subject at its moment.

use toml::Value;

use super::offers::Choices;
use crate::engine::board::Terrain;
use crate::engine::campaign::rulebook::{BLANKS, NATURAL_SEASONS, Setting, Verb};
use crate::engine::campaign::{
    Claim, Condition, Count, Design, Factor, HolderKind, Keyword, Meaning, Once, PlainWord, Provision, Reach, RuleKey,
    Script, SideId, TallyRef, Trigger,
};
use crate::engine::rules::RuleSet;
use crate::engine::text::capitalised;
use crate::present::prose::Phrasebook;
use crate::storage::files::Tree;

/// More would make a menu of no use.
const MOST_PLACES: usize = 150;

/// The menus for one key of a design.
pub struct RuleMenus<'a> {
    design: &'a Design,
    rules: &'a RuleSet,
    provisions: Vec<Provision>,
    subject: HolderKind,
    at: Option<Trigger>,
}

fn keyword<K: Keyword>(tree: &Tree, item: &str, key: &str) -> Option<K> {
    K::find(tree.text(&format!("{item}.{key}")))
}

fn listed<K: Keyword>(suits: impl Fn(K) -> bool, label: impl Fn(K) -> String) -> Choices {
    K::ALL
        .iter()
        .copied()
        .filter(|&one| suits(one))
        .map(|one| (one.id().to_owned(), capitalised(&label(one))))
        .collect()
}

impl<'a> RuleMenus<'a> {
    /// `key` is dotted, such as `when.2.do.0.add`.
    pub fn at(design: &'a Design, rules: &'a RuleSet, tree: &Tree, key: &str) -> Self {
        let provisions = design.provisions();
        let parts: Vec<&str> = key.split('.').collect();
        let ancestor = |depth: usize| parts[..depth.min(parts.len())].join(".");
        let item = ancestor(2);
        let widest = [(Provision::Armies, HolderKind::Formation), (Provision::Sides, HolderKind::Side)];
        let widest = widest.into_iter().find(|one| provisions.contains(&one.0)).map_or(HolderKind::War, |one| one.1);
        let (subject, at) = match (parts[0], keyword(tree, &ancestor(4), "keep")) {
            ("when", _) => (keyword(tree, &item, "each").unwrap_or(HolderKind::Side), keyword(tree, &item, "at")),
            ("tallies", _) => (keyword(tree, &item, "of").unwrap_or(HolderKind::Side), Some(Trigger::Start)),
            ("map", _) => (HolderKind::Formation, Some(Trigger::TurnStart)),
            ("decks", Some(kept)) => (HolderKind::Side, Some(kept)),
            ("tables" | "decks", _) => {
                let own = RuleKey::of(parts[0], tree.text(&format!("{item}.id")));
                design.rulebook.first_use(own, &provisions).unwrap_or((widest, None))
            }
            _ => (HolderKind::Side, Some(Trigger::TurnEnd)),
        };
        let mut menus = Self { design, rules, provisions, subject, at };
        // An effect's amounts are its subject's, but its tally and its inner effects are those of whoever it is done to.
        for depth in (4..parts.len()).filter(|&depth| ["to", "if", "do", "choose"].contains(&parts[depth])) {
            let reached = menus.setting().reached(keyword(tree, &ancestor(depth), "on"));
            menus.subject = reached.map_or(menus.subject, |setting| setting.subject);
            if tree.has(&format!("{}.later", ancestor(depth))) {
                menus.at = Some(Trigger::TurnStart);
            }
        }
        menus
    }

    fn setting(&self) -> Setting<'_> {
        self.design.rulebook.setting(&self.provisions, self.subject, self.at)
    }

    pub fn words(&self) -> Phrasebook<'a> {
        Phrasebook::of(self.design, self.rules).about(self.subject)
    }

    fn script_at(&self, key: &str) -> Option<(RuleKey, &'a Script)> {
        self.design.rulebook.scripts().into_iter().find(|(_, script)| script.source == key)
    }

    /// A tally, a sentence, a row, a card, a condition or an effect, in English.
    pub fn read_back(&self, tree: &Tree, key: &str) -> Option<String> {
        let book = &self.design.rulebook;
        let words = self.words();
        let mut tail = key.rsplitn(3, '.');
        let index: usize = tail.next()?.parse().ok()?;
        match (tail.next()?, tail.next()) {
            ("tallies", None) => Some(words.tally(book.tallies.get(index)?)),
            ("when", None) => Some(words.sentence(book.sentence(self.script_at(key)?.0)?)),
            ("cards", _) => Some(words.card(book.card(self.script_at(key)?.0)?.1)),
            // A faulty one is left out of its script, and the rest would then be out of step.
            (list @ ("if" | "do"), Some(owner)) => {
                let (_, script) = self.script_at(owner)?;
                let written = tree.list(&format!("{owner}.{list}")).len();
                match list {
                    "if" => Some(capitalised(&words.condition(
                        script.conditions.get(index).filter(|_| script.conditions.len() == written)?,
                        "it",
                    ))),
                    _ => {
                        Some(words.action(script.actions.get(index).filter(|_| script.actions.len() == written)?, "it"))
                    }
                }
            }
            _ => Some(words.script(self.script_at(key)?.0)),
        }
    }

    /// For a field whose `from` is one of these.
    pub fn choices(&self, from: &str, tree: &Tree, key: &str) -> Option<Choices> {
        let setting = self.setting();
        let book = &self.design.rulebook;
        let for_anyone =
            |at: Trigger| HolderKind::ALL.iter().any(|&subject| Setting { subject, ..setting }.meets(at).is_ok());
        let whole = |kind: HolderKind| {
            if kind == HolderKind::War { "the war as a whole".to_owned() } else { format!("each {}", kind.noun()) }
        };
        Some(match from {
            "rule-moments" => listed(for_anyone, |at: Trigger| at.phrase().to_owned()),
            "rule-keeping" => listed(
                |at: Trigger| at.suits_a_card() && for_anyone(at),
                |at| format!("kept, to play {}", at.for_a_card()),
            ),
            "rule-subjects" => {
                let comes = |subject| self.at.is_none_or(|at| Setting { subject, ..setting }.meets(at).is_ok());
                listed(|kind| setting.has(kind).is_ok() && comes(kind), whole)
            }
            "rule-limits" => listed(|_| true, |once: Once| once.phrase().to_owned()),
            "rule-tallies" => {
                let within_reach =
                    book.tallies.iter().filter(|tally| setting.tally(&TallyRef::new(None, &tally.id)).is_ok());
                within_reach.map(|tally| (tally.id.clone(), tally.name.clone())).collect()
            }
            "rule-tables" => book.own_tables().map(|table| (table.id.clone(), table.name.clone())).collect(),
            "rule-decks" => book.decks.iter().map(|deck| (deck.id.clone(), deck.name.clone())).collect(),
            "rule-towns" => {
                let places = self
                    .design
                    .map()
                    .into_iter()
                    .flat_map(|map| map.places().filter(|&(id, _)| map.can_change_hands(id)));
                places.take(MOST_PLACES).map(|(_, place)| (place.id.clone(), place.name.clone())).collect()
            }
            "rule-allies" => {
                let sides = self.design.sides.iter().map(|side| (side.id.clone(), side.name.clone()));
                [("enemy".to_owned(), "The enemy".to_owned())].into_iter().chain(sides).collect()
            }
            "rule-targets" => {
                let verb = Verb::in_table(tree.get(key.rsplit_once('.')?.0).and_then(Value::as_table)?)?;
                self.reaches(|reached| reached.verb(verb).is_ok())
            }
            _ => return None,
        })
    }

    /// Those other than the subject itself.
    pub fn reaches(&self, suits: impl Fn(Setting) -> bool) -> Choices {
        let is_other = |reach: Reach, reached: Setting| reach == Reach::Enemy || reached.subject != self.subject;
        let is_open =
            |reach| self.setting().reached(Some(reach)).is_ok_and(|reached| is_other(reach, reached) && suits(reached));
        listed(is_open, |reach: Reach| reach.who().to_owned())
    }

    pub fn verbs(&self) -> Choices {
        let book = &self.design.rulebook;
        let has_object = |verb| match verb {
            Verb::Add | Verb::Set => !book.tallies.is_empty(),
            Verb::Table => book.own_tables().next().is_some(),
            Verb::Draw => !book.decks.is_empty(),
            Verb::Trait | Verb::LoseTrait => !self.rules.traits.is_empty(),
            // These are for shorthand, and other effects do the same.
            Verb::Rest | Verb::Sicken => false,
            _ => true,
        };
        listed(|verb| has_object(verb) && self.setting().verb(verb).is_ok(), |verb: Verb| verb.label().to_owned())
    }

    /// The tallies and counts that an amount may use.
    pub fn factors(&self) -> Choices {
        let tallies = |reach| {
            self.design.rulebook.tallies.iter().map(move |tally| Factor::Tally(TallyRef::new(reach, &tally.id)))
        };
        let counts = |reach| Count::ALL.iter().map(move |&count| Factor::Count(reach, count));
        let of_side = counts(Some(Reach::Side)).filter(|_| self.subject.is_of_a_formation());
        let enemy = Some(Reach::Enemy);
        let all = tallies(None).chain(counts(None)).chain(of_side).chain(tallies(enemy)).chain(counts(enemy));
        let mut choices = Choices::new();
        for factor in all.filter(|factor| self.setting().factor(factor).is_ok()) {
            let label = capitalised(&self.words().factor(&factor));
            choices.extend(choices.iter().all(|known| known.1 != label).then(|| (factor.to_string(), label)));
        }
        choices
    }

    /// The words that may be true of the subject, or of someone that it reaches.
    pub fn claims(&self, reach: Option<Reach>) -> Choices {
        let Ok(setting) = self.setting().reached(reach) else { return Choices::new() };
        let design = self.design;
        let plain = PlainWord::ALL.iter().map(|&word| (word.id(), Meaning::Plain(word)));
        let own_seasons = design.rulebook.seasons.iter().map(|season| season.id.as_str());
        let natural =
            NATURAL_SEASONS.into_iter().filter(|id| design.rulebook.seasons.iter().all(|season| season.id != *id));
        let sides =
            design.sides.iter().enumerate().map(|(index, side)| (side.id.as_str(), Meaning::Side(SideId::at(index))));
        let has_terrain =
            |terrain: &Terrain| design.map().is_none_or(|map| map.places().any(|(_, place)| place.terrain == *terrain));
        let terrains =
            Terrain::ALL.into_iter().filter(has_terrain).map(|terrain| (terrain.id(), Meaning::Terrain(terrain)));
        let troops = self.rules.types.iter().map(|kind| kind.id.as_str()).chain(self.rules.grade_ids());
        let troops = troops.filter(|_| setting.subject != HolderKind::War).map(|id| (id, Meaning::Troops));
        let named = design
            .map()
            .into_iter()
            .flat_map(|map| map.places().filter(|(_, place)| place.is_named() || map.squares.is_none()));
        let places = named.take(MOST_PLACES).map(|(id, place)| (place.id.as_str(), Meaning::Place(id)));
        let all = plain
            .chain(own_seasons.chain(natural).map(|id| (id, Meaning::Season)))
            .chain(sides)
            .chain(terrains)
            .chain(troops)
            .chain(places);
        let choice = |(id, meaning): (&str, Meaning)| {
            let claim = Claim::Word { reach, id: id.to_owned(), meaning };
            (id.to_lowercase(), capitalised(&self.words().condition(&Condition { is_negated: false, claim }, "it")))
        };
        all.filter(|&(id, meaning)| setting.word(id, meaning).is_ok()).map(choice).collect()
    }

    /// What can be put into words for the diary.
    pub fn blanks(&self) -> Choices {
        let names = BLANKS.map(|blank| (blank.to_owned(), format!("The name of the {blank}")));
        names.into_iter().chain(self.factors()).collect()
    }
}
