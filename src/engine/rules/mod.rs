//! A rule set: mechanisms and their numbers, checked once and never again.

mod attack;
mod check;
mod distances;
mod file;
mod morale;
mod ours;
mod points;
mod senses;
mod troops;
mod turn;
mod victory;
mod words;

pub use attack::{
    Addend, Attack, AttackRule, Defeat, GeneralRisk, HitMethod, HitRule, Method, Modifier, Opposed, Retreat, Tie, ToHit,
};
pub use distances::{Distances, Measurements};
pub use file::{ArmyLimits, Circumstance, RandomArmy, RuleFile, RuleOption, SheetNote};
pub use morale::{MoraleRule, Occasion};
pub use points::{Conversion, Points, Tariff};
pub use senses::Senses;
pub use troops::{Arm, Grade, Measure, Stat, Strength, TypeId, UnitType};
pub use turn::{CommandRule, FogRule, GridRules, GroundRules, HidingRule, SupplyRule, TurnRule, Weather};
pub use victory::VictoryRule;
pub use words::{Vocabulary, Word, Words};

use crate::engine::board::{BoardId, Terrain};
use crate::engine::text::slug;

#[derive(Clone, Debug)]
pub struct RuleSet {
    pub name: String,
    pub subtitle: String,
    pub credit: String,
    /// The built-in rules that these were copied from.
    pub based_on: Option<String>,
    pub measure: Measure,
    /// The real rules are elsewhere, and the mechanisms serve only for an estimate.
    pub is_stand_in: bool,
    /// Units may be of any type, and have any columns.
    pub takes_any_type: bool,
    /// It ships to be changed into a player's own game.
    pub is_starting_point: bool,
    /// Without these, distances are counted in areas.
    pub distances: Option<Distances>,
    pub army: ArmyLimits,
    pub types: Vec<UnitType>,
    /// Never empty; the first is the usual one.
    pub qualities: Vec<Grade>,
    pub traits: Vec<Grade>,
    pub situations: Vec<(Word, Circumstance)>,
    pub vocabulary: Vocabulary,
    pub senses: Senses,
    pub turn: TurnRule,
    /// On an open table, the troops who do not charge others from the front, and the word that lets them.
    pub skirmishers: (Words, Words),
    pub grid: Option<GridRules>,
    pub ground: GroundRules,
    pub fire: Option<AttackRule>,
    pub melee: AttackRule,
    /// There is no close combat apart from fire: one throw serves at every range.
    pub is_one_combat: bool,
    pub hits: HitRule,
    pub generals: Option<GeneralRisk>,
    pub morale: Option<MoraleRule>,
    pub command: Option<CommandRule>,
    pub fog: Option<FogRule>,
    pub hiding: Option<HidingRule>,
    pub supply: Option<SupplyRule>,
    pub weather: Vec<Weather>,
    pub conversion: Option<Conversion>,
    pub victory: VictoryRule,
    pub notes: Vec<SheetNote>,
    pub options: Vec<RuleOption>,
    type_words: Vec<Words>,
    /// For each type, its factor against each kind of enemy.
    factors: Vec<Vec<(Words, u8)>>,
    terrain_words: [Words; Terrain::ALL.len()],
}

impl RuleSet {
    pub fn unit_type(&self, id: TypeId) -> &UnitType {
        &self.types[usize::from(id.0)]
    }

    /// The words that every unit of a type carries: its id and its classes.
    pub fn type_words(&self, id: TypeId) -> Words {
        self.type_words[usize::from(id.0)]
    }

    /// A type's factor against an enemy with these words.
    pub fn factor(&self, id: TypeId, enemy: Words) -> u8 {
        let against = self.factors[usize::from(id.0)].iter().find(|(word, _)| enemy.has_any(*word));
        against.map_or(self.unit_type(id).factor, |&(_, factor)| factor)
    }

    /// A distance from the rule file, as a sheet shows it.
    pub fn distance(&self, figure: u8) -> String {
        self.distances.filter(|_| figure > 0).map_or_else(|| figure.to_string(), |ruler| ruler.written(figure))
    }

    /// A distance from the rule file, in areas.
    pub fn areas(&self, figure: u8) -> u8 {
        self.distances.map_or(figure, |ruler| ruler.areas(figure))
    }

    /// Whether moves and ranges mean anything to a player.
    pub fn has_distances(&self) -> bool {
        self.has_grid() || self.distances.is_some()
    }

    /// The situation that is named after a terrain, if there is one.
    pub fn terrain_word(&self, terrain: Terrain) -> Words {
        self.terrain_words[terrain as usize]
    }

    /// The type with this id, name or other name, singular or plural.
    pub fn find_type(&self, name: &str) -> Option<TypeId> {
        let by_id = |wanted: &str| self.types.iter().position(|kind| kind.id == wanted);
        // Nearly always it is the id itself, which needs no tidying.
        let by_any_name = || {
            let wanted = slug(name);
            by_id(&wanted).or_else(|| self.types.iter().position(|kind| kind.answers_to(&wanted)))
        };
        by_id(name).or_else(by_any_name).map(|index| TypeId(index as u8))
    }

    /// The type that best stands for a unit raised under other rules. A general has none where there are no generals.
    pub fn nearest_type(&self, id: &str, arm: Arm) -> Option<TypeId> {
        let first_of = |wanted: &dyn Fn(Arm) -> bool| self.types.iter().position(|kind| wanted(kind.arm));
        let alike = arm.likeness().iter().find_map(|&like| first_of(&|other| other == like));
        let any_troops = || first_of(&|other| arm != Arm::General && other != Arm::General);
        let by_name = if id.is_empty() { None } else { self.find_type(id) };
        by_name.or_else(|| alike.or_else(any_troops).map(|index| TypeId(index as u8)))
    }

    pub fn find_quality(&self, name: &str) -> Option<&Grade> {
        let by_id = self.qualities.iter().find(|quality| quality.id == name);
        by_id.or_else(|| self.qualities.iter().find(|quality| quality.answers_to(name)))
    }

    pub fn find_trait(&self, name: &str) -> Option<&Grade> {
        self.traits.iter().find(|grade| grade.answers_to(name))
    }

    /// Those of its qualities, and then of its traits.
    pub fn grade_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.qualities.iter().chain(&self.traits).map(|grade| grade.id.as_str())
    }

    /// Whether a word is a unit type, a quality or a trait.
    pub fn knows_troops(&self, word: &str) -> bool {
        self.find_type(word).is_some() || self.find_quality(word).is_some() || self.find_trait(word).is_some()
    }

    /// Its qualities from the worst to the best. Those with names of the player's own are above the usual one, in order.
    pub fn ladder(&self) -> Vec<&Grade> {
        const BELOW_THE_USUAL: [&str; 9] =
            ["rabble", "levy", "poor", "raw", "militia", "green", "conscript", "reserve", "untrained"];
        const AT_THE_TOP: [&str; 3] = ["veteran", "elite", "guard"];
        let rank = |grade: &&Grade| match grade.id.as_str() {
            id if id == self.usual_quality().id => (1, 0),
            id if let Some(place) = BELOW_THE_USUAL.iter().position(|low| *low == id) => (0, place),
            id => (2, AT_THE_TOP.iter().position(|high| *high == id).map_or(0, |place| place + 1)),
        };
        let mut ladder: Vec<&Grade> = self.qualities.iter().collect();
        ladder.sort_by_key(rank);
        ladder
    }

    pub fn usual_quality(&self) -> &Grade {
        &self.qualities[0]
    }

    pub fn attack(&self, attack: Attack) -> &AttackRule {
        self.fire.as_ref().filter(|_| attack == Attack::Fire).unwrap_or(&self.melee)
    }

    /// What the rules call an attack of this kind.
    pub fn attack_name(&self, attack: Attack) -> &'static str {
        if self.is_one_combat || self.fire.is_none() && self.grid.is_none() { "Combat" } else { attack.name() }
    }

    /// The board that the rules are written for. On an open table it is only a sketch of the ground.
    pub fn board(&self) -> BoardId {
        match (&self.grid, &self.turn) {
            (Some(grid), _) => grid.board,
            (None, TurnRule::Sectors { sectors, .. }) => BoardId::sectors(*sectors),
            (None, _) => BoardId { reserves: false, ..BoardId::SMALL },
        }
    }

    /// The key that names the rules' terrain table, and that table.
    pub fn terrain_table(&self) -> Option<(&'static str, &str)> {
        match (&self.grid, &self.turn) {
            (Some(grid), _) => Some(("grid.terrain", grid.terrain.as_deref()?)),
            (None, TurnRule::Sectors { terrain, .. }) => Some(("turn.terrain", terrain.as_deref()?)),
            (None, _) => None,
        }
    }

    pub fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    pub fn has_sectors(&self) -> bool {
        matches!(self.turn, TurnRule::Sectors { .. })
    }

    /// Whether a battle can be played on screen.
    pub fn has_board(&self) -> bool {
        self.has_grid() || self.has_sectors()
    }

    /// Whether a unit with no strength left is shaken, and not removed.
    pub fn has_stamina(&self) -> bool {
        matches!(self.hits.method, HitMethod::Save { .. })
    }

    /// Whether cards or chits say who acts.
    pub fn draws_lots(&self) -> bool {
        matches!(self.turn, TurnRule::ActivationCards { .. } | TurnRule::FormationCards {} | TurnRule::ChitCup { .. })
    }

    /// How many blank counters a side may add, if units can be hidden at all.
    pub fn blanks(&self) -> Option<u8> {
        self.fog.map(|fog| fog.blanks).or(self.hiding.as_ref().map(|hiding| hiding.dummies))
    }

    pub fn tests_on(&self, occasion: Occasion) -> bool {
        self.morale.as_ref().is_some_and(|morale| morale.when.contains(&occasion))
    }

    /// `Portable Wargame, with cards and sudden death`.
    pub fn full_name(&self) -> String {
        let on: Vec<String> =
            self.options.iter().filter(|option| option.on).map(|one| one.name.to_lowercase()).collect();
        if on.is_empty() {
            self.name.clone()
        } else {
            format!("{}, with {}", self.name, crate::engine::text::joined(&on, "and"))
        }
    }
}
