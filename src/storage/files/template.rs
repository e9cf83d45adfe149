//! A campaign design, read together with every file that it names.

use std::sync::Arc;

use chrono::NaiveDate;

use super::scenarios::scenario;
use super::{FileKind, Pack, Rules, Source, design, terrain_table};
use crate::engine::battle::{Battle, Scenario, Venue};
use crate::engine::board::Ground;
use crate::engine::campaign::{Character, Keyword};
use crate::engine::campaign::{Design, Meeting, Provision, SideId, War};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::picture::Picture;
use crate::engine::terrain::TerrainTable;

/// A campaign file with all that it refers to.
pub struct Template {
    pub source: Source,
    pub design: Arc<Design>,
    pub rules: Rules,
    pub sea_rules: Option<Rules>,
    pub terrain: Option<TerrainTable>,
    /// For each meeting of a chain or a track, its scenario if it has one.
    pub scenarios: Vec<Option<Scenario>>,
    pub picture: Option<Arc<Picture>>,
}

impl Template {
    pub fn find(id_or_path: &str) -> Result<Self> {
        Self::read(Source::find(FileKind::Campaigns, id_or_path, None)?)
    }

    /// The design of the file that keeps single battles.
    pub fn battle_book() -> Result<Self> {
        Self::read(Source::embedded("the battle book", include_str!("../../../templates/battle-book.toml")))
    }

    /// They are added in the order that they are listed in, however they are asked for. One that it has already is passed over.
    pub fn with_packs(self, wanted: &[String]) -> Result<Self> {
        let ids = wanted.iter().map(|name| Pack::find(name).map(|pack| pack.id)).collect::<Result<Vec<_>>>()?;
        if ids.is_empty() {
            return Ok(self);
        }
        let mut packs = Pack::all().into_iter().filter(|pack| ids.contains(&pack.id) && !pack.is_in(&self.design));
        Self::read(packs.try_fold(self.source.clone(), |source, pack| source.with_pack(&pack))?)
    }

    /// With fog on its map, if it has none already.
    pub fn with_fog(self) -> Result<Self> {
        match self.design.map() {
            None => refuse!("{} has no map to put fog on.", self.design.name),
            Some(map) if map.fog.is_some() => Ok(self),
            Some(map) => {
                let mut tree = self.source.tree()?;
                tree.set("map.fog.sees", if map.squares.is_some() { 2 } else { 1 });
                Self::read(self.source.rewritten(&tree)?)
            }
        }
    }

    /// One for each side, from the first. The rest stay as they are.
    pub fn with_characters(self, characters: &[Character]) -> Result<Self> {
        let sides = self.design.sides.iter().zip(characters).enumerate();
        let changed: Vec<_> = sides.filter(|(_, (side, wanted))| side.character != **wanted).collect();
        if changed.is_empty() {
            return Ok(self);
        }
        let mut tree = self.source.tree()?;
        for (index, (_, character)) in changed {
            tree.set(&format!("sides.{index}.character"), character.id());
        }
        Self::read(self.source.rewritten(&tree)?)
    }

    /// Its battlefields will be thrown on another table.
    pub fn with_terrain(self, table: TerrainTable) -> Result<Self> {
        match self.design.terrain() {
            Some(_) => Ok(Self { terrain: Some(table), ..self }),
            None => refuse!("{} has no battlefields to throw.", self.design.name),
        }
    }

    /// The cut links are taken out of its text, so that the campaign keeps the board that it was played on.
    pub fn without_links_cut_by(self, grounds: &[Ground]) -> Result<Self> {
        let Some(map) =
            self.design.map().filter(|_| self.terrain.as_ref().is_some_and(|table| table.mountains_cut_links))
        else {
            return Ok(self);
        };
        let cut = map.links_cut_by(grounds);
        let source = self.source.without_links(|ends| match ends.map(|name| map.find(name)) {
            [Ok(one), Ok(two)] => cut.contains(&(one.min(two), one.max(two))),
            _ => false,
        })?;
        Ok(Self { design: Arc::new(design(&source)?), source, ..self })
    }

    /// What is no fault, but will stand in the way of playing it under these rules.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let war = War::new(self.design.clone(), rules.set.clone(), Arc::default());
        let state = war.mobilise(&self.rules.set, NaiveDate::default(), Seed(0));
        let can_raise = self
            .design
            .rulebook
            .scripts()
            .iter()
            .flat_map(|(_, script)| &script.actions)
            .any(|action| action.deed.line().is_some());
        let has_no_army = |&side: &SideId| {
            self.design.provisions().contains(&Provision::Marches) && !can_raise && state.armies_of(side).is_empty()
        };
        let unarmed = state.sides().filter(has_no_army).map(|side| {
            format!("{} has no army, so it can never march or attack. Give it a formation.", war[side].name)
        });
        let unfightable = war
            .at(&state)
            .largest_battle()
            .and_then(|largest| Battle::new(rules.set.clone(), Arc::new(largest), Venue::Board).err());
        let unfightable = unfightable.map(|fault| format!("If the largest armies meet, Adjutant cannot fight the battle, and its result will have to be entered. {fault}"));
        unarmed.chain(unfightable).collect()
    }

    pub fn read(source: Source) -> Result<Self> {
        let design = Arc::new(design(&source)?);
        let rules = Rules::read(source.follow("rules", FileKind::Rules, &design.rules)?)?;
        source.checked(design.check_units(&rules.set))?;
        let sea_rules = design
            .sea_rules()
            .map(|id| Rules::read(source.follow("map.contact.sea-rules", FileKind::Rules, id)?))
            .transpose()?;
        sea_rules.iter().try_for_each(|sea| source.checked(design.check_ships(&rules.set, &sea.set)))?;
        let terrain =
            design.terrain().map(|(key, id)| terrain_table(&source.follow(key, FileKind::Terrain, id)?)).transpose()?;
        let staged = |(key, meeting): (String, &Meeting)| {
            let read = |id| {
                scenario(&source.follow(&format!("{key}.scenario"), FileKind::Scenarios, id)?)
                    .map(|(scenario, _)| scenario)
            };
            meeting.scenario.as_deref().map(read).transpose()
        };
        let scenarios = design.meetings().into_iter().map(staged).collect::<Result<_>>()?;
        let picture =
            design.map().and_then(|map| map.scenery.picture.as_ref()).map(|name| source.picture(name).map(Arc::new));
        Ok(Self { picture: picture.transpose()?, source, design, rules, sea_rules, terrain, scenarios })
    }
}
