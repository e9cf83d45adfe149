//! A campaign at one moment, with no file behind it.

use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Fighting, Seat};
use crate::engine::battle::Engagement;
use crate::engine::board::{BoardId, Ground};
use crate::engine::campaign::{
    Battlefields, Campaign, Design, Due, Fixture, FormationId, Ledger, Order, PlaceId, SideId,
};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Fault, Result};
use crate::engine::game::{Game, Need, Role};
use crate::engine::rules::RuleSet;
use crate::present::draw::war::Scene;
use crate::storage::files::{self, Rules, Source, Template};
use crate::storage::saved::{
    SavedFighting, from_json, read_battlefields, read_entry, read_facts, to_json, write_battlefields, write_entry,
    write_facts,
};
use crate::storage::store::{KeptTexts, Snapshot, StepRecord};

/// The papers, read.
#[derive(Clone)]
pub(super) struct Setting {
    pub texts: KeptTexts,
    pub design: Arc<Design>,
    pub rules: Arc<RuleSet>,
    pub fields: Arc<Battlefields>,
}

impl Setting {
    pub fn read(texts: &KeptTexts) -> Result<Self> {
        Ok(Self {
            texts: texts.clone(),
            design: Arc::new(files::kept_design(&texts.design)?),
            rules: Rules::kept(texts.rules.clone())?.set,
            fields: Arc::new(read_battlefields(&texts.fields)?),
        })
    }

    pub fn theatre(&self) -> Fixture<'_> {
        Fixture { design: &self.design, rules: &self.rules, fields: &self.fields }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SeatedWar {
    pub campaign: Campaign,
    /// One for each side; in the battle book, the attacker's and the defender's.
    pub seats: Vec<Seat>,
}

#[derive(Clone)]
pub struct Position {
    pub(super) setting: Setting,
    pub(super) war: SeatedWar,
    pub(super) fighting: Option<Fighting>,
}

/// What a position wants next.
#[derive(Clone, Copy)]
pub enum Waiting<'a> {
    Campaign(Due),
    /// A choice or a die in the battle, or `Need::Nothing` once it is over and only waits to be recorded.
    Battle(&'a Fighting, Need),
    Form(&'a Fighting),
}

impl Position {
    /// A new campaign. Sides beyond the end of `seats` are played by people.
    pub fn begin(
        template: Template,
        rules: Option<Rules>,
        seats: &[Seat],
        seed: Seed,
        today: NaiveDate,
        record: &mut StepRecord,
    ) -> Result<Self> {
        let rules = rules.unwrap_or_else(|| template.rules.clone());
        let fields = fields(&template, &rules, seed)?;
        let Template { source, design, rules: own, .. } = template.without_links_cut_by(&fields.grounds)?;
        let campaign = Campaign::open(&design, &own.set, today, seed, &mut record.diary);
        let seats = (0..design.sides.len().max(2)).map(|side| seats.get(side).copied().unwrap_or_default()).collect();
        let texts =
            KeptTexts { design: source.text, rules: rules.source.text, fields: write_battlefields(&fields)?.into() };
        let setting = Setting { texts, design: Arc::new(design), rules: rules.set, fields: Arc::new(fields) };
        Ok(Self { setting, war: SeatedWar { campaign, seats }, fighting: None })
    }

    /// A campaign as it would begin, to be looked at or printed.
    pub fn unplayed(template: Template, rules: Option<Rules>, seed: Seed) -> Result<Self> {
        Self::begin(template, rules, &[], seed, super::today(), &mut StepRecord::default())
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let battle = self.fighting.as_ref().map(|fighting| to_json(&SavedFighting::of(fighting))).transpose()?;
        Ok(Snapshot { texts: self.setting.texts.clone(), campaign: to_json(&self.war)?, battle })
    }

    /// `known` saves reading the same papers again.
    pub(super) fn restore(snapshot: &Snapshot, known: Option<&Position>) -> Result<Self> {
        let setting = match known.filter(|known| known.setting.texts == snapshot.texts) {
            Some(known) => known.setting.clone(),
            None => Setting::read(&snapshot.texts)?,
        };
        let fighting = snapshot.battle.as_deref().map(|json| from_json::<SavedFighting>(json)?.under(&setting.rules));
        Ok(Self { fighting: fighting.transpose()?, war: from_json(&snapshot.campaign)?, setting })
    }

    pub fn design(&self) -> &Design {
        &self.setting.design
    }

    /// The campaign's file, as the campaign keeps it, with the umpire's changes.
    pub fn design_text(&self) -> &str {
        &self.setting.texts.design
    }

    pub fn rules(&self) -> &Arc<RuleSet> {
        &self.setting.rules
    }

    /// The battle rules with their text.
    pub fn rule_file(&self) -> Rules {
        Rules { set: self.rules().clone(), source: Source::kept("the rules", self.setting.texts.rules.clone()) }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { design: self.design(), campaign: self.campaign(), fields: &self.setting.fields }
    }

    /// Each place's battlefield, north up.
    pub fn fields(&self) -> &[Ground] {
        &self.setting.fields.grounds
    }

    pub fn campaign(&self) -> &Campaign {
        &self.war.campaign
    }

    pub fn ledger(&self) -> &Ledger {
        &self.war.campaign.ledger
    }

    pub fn fighting(&self) -> Option<&Fighting> {
        self.fighting.as_ref()
    }

    pub fn seat(&self, side: SideId) -> Seat {
        self.war.seats.get(side.index()).copied().unwrap_or_default()
    }

    pub fn due(&self) -> Due {
        self.war.campaign.due(self.design())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.due(), Due::Over { .. })
    }

    /// Whether the computer could play on from here.
    pub fn has_more_to_play(&self) -> bool {
        !matches!(self.due(), Due::Over { .. } | Due::Arrangement)
    }

    /// The battle that is due or being fought.
    pub fn engagement(&self) -> Option<Arc<Engagement>> {
        match &self.fighting {
            Some(fighting) => Some(fighting.battle.engagement.clone()),
            None => self.war.campaign.engagement(self.setting.theatre()).map(Arc::new),
        }
    }

    pub fn waiting(&self) -> Waiting<'_> {
        match &self.fighting {
            Some(fighting) if fighting.form.is_some() => Waiting::Form(fighting),
            Some(fighting) => Waiting::Battle(fighting, fighting.battle.need(&fighting.state)),
            None => Waiting::Campaign(self.due()),
        }
    }

    /// Whether nothing is due that a player would mind the computer deciding: no battle, and no chance to start one.
    pub fn is_quiet(&self) -> bool {
        let (ledger, design) = (self.ledger(), self.design());
        let is_attack = |(id, to): (FormationId, PlaceId)| ledger.enemies_at(ledger[id].side, to).next().is_some();
        match self.due() {
            _ if self.fighting.is_some() || !design.has_battles() => false,
            Due::Battle(_) | Due::Arrangement | Due::Over { .. } => false,
            due if due.orderer().is_none_or(|side| self.seat(side).is_computer()) => true,
            Due::March { .. } => !self.campaign().orders(design).into_iter().filter_map(Order::movement).any(is_attack),
            _ => false,
        }
    }

    /// Whether the computer may take a while over its answers.
    pub fn has_a_thinker(&self) -> bool {
        let in_battle = self.fighting.iter().flat_map(|fighting| Role::BOTH.map(|side| fighting.seats[side]));
        self.war.seats.iter().copied().chain(in_battle).any(|seat| seat == Seat::Strong)
    }

    /// The computer has every side. It then plays only when told to, so that a side can be taken back.
    pub fn is_unattended(&self) -> bool {
        match &self.fighting {
            Some(fighting) => fighting.seats.attacker.is_computer() && fighting.seats.defender.is_computer(),
            None => !self.design().is_book() && !self.war.seats.contains(&Seat::Person),
        }
    }
}

/// Throws a battlefield for each place or meeting. Rules with a board of their own keep it, and throw their own terrain
/// if the campaign's table will not fit.
pub(super) fn fields(template: &Template, rules: &Rules, seed: Seed) -> Result<Battlefields> {
    let mut fields = Battlefields { picture: template.picture.clone(), ..Battlefields::default() };
    let Some(table) = &template.terrain else { return Ok(fields) };
    let id = if rules.set.has_grid() { rules.set.board() } else { BoardId::SMALL };
    let owned = table.owned.clone();
    let (mut table, board) = match Some(table).filter(|table| table.suits(id)).cloned().or(rules.terrain_table(id)?) {
        Some(fitting) => (fitting, id.board()),
        None => (table.clone(), BoardId::SMALL.board()),
    };

    table.owned = owned;
    for (index, surroundings) in template.design.sites().iter().enumerate() {
        let ground = table.for_place(&board, surroundings, &mut Roller::new(seed, Purpose::Terrain, index as u64))?;
        let scenario = template
            .scenarios
            .get(index)
            .map(|scenario| scenario.as_ref().map(|one| one.engagement(one.ground.clone().unwrap_or(ground.clone()))));
        fields.scenarios.extend(scenario);
        fields.grounds.push(ground);
    }
    Ok(fields)
}

/// Reads one part of a saved war and writes it again, for the tests that hold the format still.
pub fn resaved(part: &str, json: &str) -> Result<String> {
    match part {
        "campaign" => to_json(&from_json::<SeatedWar>(json)?),
        "battle" => to_json(&from_json::<SavedFighting>(json)?),
        "fields" => write_battlefields(&read_battlefields(json)?),
        "entry" => write_entry(&read_entry(json)?),
        "facts" => write_facts(&read_facts(json)?),
        _ => Err(Fault::new(format!("A saved war has no part called {part}."))),
    }
}
