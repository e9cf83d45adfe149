//! What can be printed for an army, a battle, a campaign or a rule set. The window and the command line both ask here.

use std::sync::Arc;

use super::session::Session;
use crate::engine::army::Army;
use crate::engine::battle::{Battle, Engagement, Lot, Scenario, Venue};
use crate::engine::board::{BoardId, Ground};
use crate::engine::campaign::Club;
use crate::engine::campaign::{CardRules, MapDesign, Moves};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;
use crate::engine::view::View;
use crate::engine::view::WaitingBattle;
use crate::present::draw::Palette;
use crate::present::pages::{
    self, Bases, Document, Length, PackLength, Paper, Roster, SheetSize, Stock, army_roster, battle_rosters,
    campaign_rosters, fleet_rosters, spare_rosters,
};
use crate::present::prompts::Letterhead;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    Pack,
    /// Of every battle that is waiting.
    Packs,
    Pairings,
    Standings,
    Slips,
    Roster,
    UnitCards,
    Rules,
    Campaign,
    Map,
    Deck,
    Board,
    Counters,
    Chits,
}

impl Sheet {
    pub const ALL: [Sheet; 14] = {
        use Sheet::*;
        [Pairings, Standings, Slips, Pack, Packs, Roster, UnitCards, Rules, Campaign, Map, Deck, Board, Counters, Chits]
    };

    pub fn name(self) -> &'static str {
        match self {
            Sheet::Pack => "Battle pack",
            Sheet::Packs => "Every waiting pack",
            Sheet::Pairings => "Pairings",
            Sheet::Standings => "Standings",
            Sheet::Slips => "Score slips",
            Sheet::Roster => "Rosters",
            Sheet::UnitCards => "Unit cards",
            Sheet::Rules => "Battle rules",
            Sheet::Campaign => "Campaign rules",
            Sheet::Map => "Map",
            Sheet::Deck => "Campaign cards",
            Sheet::Board => "Board",
            Sheet::Counters => "Counters",
            Sheet::Chits => "Chits and cards",
        }
    }
}

/// Each sheet takes what concerns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PrintOptions {
    pub paper: Paper,
    pub size: SheetSize,
    pub length: PackLength,
    pub is_poster: bool,
    pub is_black_and_white: bool,
    /// A board with no terrain, for the player's own scenery.
    pub is_bare: bool,
    /// `None` is the usual size for the board.
    pub area: Option<Length>,
    pub bases: Bases,
    /// For each side. `None` is as many as the rules or the scenario give.
    pub blanks: Option<u8>,
}

#[derive(Clone)]
pub struct Printable {
    /// Of the battle, if there is one.
    pub name: String,
    rules: Arc<RuleSet>,
    /// The armies on the table: the battle's if there is one, and otherwise all that there are.
    armies: Vec<Roster>,
    battle: Option<Arc<Engagement>>,
    /// An army that has no enemy yet.
    lone: Option<Army>,
    ground: Option<(Ground, Seed)>,
    war: Option<View>,
    /// What a letter calls the war.
    marked_name: Option<String>,
    club: Option<Club>,
}

impl Printable {
    pub fn of_rules(rules: Arc<RuleSet>) -> Self {
        let ground = rules.has_board().then(|| (Ground::open(rules.board()), Seed(0)));
        Self {
            name: rules.name.clone(),
            rules,
            armies: Vec::new(),
            battle: None,
            lone: None,
            ground,
            war: None,
            marked_name: None,
            club: None,
        }
    }

    pub fn of_army(army: &Army, rules: Arc<RuleSet>) -> Self {
        let armies = Vec::from_iter(army.units().next().map(|_| army_roster(army, &rules)));
        Self { name: army.name.clone(), armies, lone: Some(army.clone()), ..Self::of_rules(rules) }
    }

    pub fn of_battle(engagement: Arc<Engagement>, rules: Arc<RuleSet>) -> Self {
        let armies = battle_rosters(&engagement, &engagement.untouched(), &rules);
        let ground = Some((engagement.ground.clone(), engagement.scenery_seed()));
        Self { name: engagement.name.clone(), armies, ground, battle: Some(engagement), ..Self::of_rules(rules) }
    }

    /// With the battle that is due or being fought, or in a battle book the last. Its units are put in the terms of `rules`.
    pub fn of_campaign(view: &View, rules: Arc<RuleSet>) -> Self {
        let last = || view.log.battle.clone();
        let rules =
            if view.engagement().is_some_and(|due| due.terms.is_at_sea) { view.rules_in_hand().clone() } else { rules };
        let printable = match view.engagement().or_else(last) {
            Some(engagement) => {
                let remains = view
                    .fighting()
                    .map_or_else(|| engagement.untouched(), |fighting| fighting.battle.remains(&fighting.state));
                Self { armies: battle_rosters(&engagement, &remains, &rules), ..Self::of_battle(engagement, rules) }
            }
            None => Self {
                name: view.design().name.clone(),
                armies: campaign_rosters(view, &rules),
                ..Self::of_rules(rules)
            },
        };
        Self { war: Some(view.clone()), ..printable }
    }

    pub fn of_session(session: &Session, rules: Option<Arc<RuleSet>>) -> Result<Self> {
        let view = session.view();
        let club = view.design().log().map(|_| session.club()).transpose()?;
        Ok(Self {
            marked_name: Some(session.marked_name()),
            club,
            ..Self::of_campaign(view, rules.unwrap_or_else(|| view.rules().clone()))
        })
    }

    /// The battle in hand, or else each that is waiting.
    pub fn battles(&self, wants_all: bool) -> Vec<Printable> {
        let Some(war) = self.war.as_ref().filter(|_| wants_all || self.battle.is_none()) else {
            return Vec::from_iter(self.battle.is_some().then(|| self.clone()));
        };
        let own = |battle: WaitingBattle| {
            let kept = war
                .set_aside()
                .iter()
                .find(|aside| aside.number.0 == battle.listed)
                .and_then(|aside| aside.rules.as_ref());
            let rules = kept.map_or(war.rules_for(&battle.engagement), |kept| &kept.1).clone();
            Self {
                war: self.war.clone(),
                marked_name: self.marked_name.clone(),
                ..Self::of_battle(battle.engagement, rules)
            }
        };
        let in_hand = war.engagement().filter(|_| !war.situation().has_battle_list()).map(|_| self.clone());
        war.waiting_battles().into_iter().map(own).chain(in_hand).collect()
    }

    fn battle(&self) -> Result<Battle> {
        match &self.battle {
            Some(engagement) => Battle::new(self.rules.clone(), engagement.clone(), Venue::Table),
            None => refuse!(
                "A pack is for one battle, and {} has none due. Play on until forces meet, or name a scenario or two armies.",
                self.name
            ),
        }
    }

    /// The pack as one page for a tablet.
    pub fn battle_page(&self) -> Result<String> {
        if let (None, [only]) = (&self.battle, &self.battles(true)[..]) {
            return only.battle_page();
        }
        let battle = self.battle()?;
        let war = self.marked_name.as_deref().zip(self.war.as_ref().map(|war| war.turn));
        let dateline = self.war.as_ref().map(|war| war.dateline() + " ·").unwrap_or_default();
        crate::present::export::battle_page(&battle, &dateline, &Letterhead::of_result(&self.name, war))
    }

    /// The seed is that of its scenery.
    pub fn on(self, ground: Ground, seed: Seed) -> Self {
        Self { ground: Some((ground, seed)), ..self }
    }

    pub fn board(&self) -> Option<BoardId> {
        self.ground.as_ref().map(|(ground, _)| ground.board)
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        let design = self.war.as_ref().map(View::design);
        let has_battles =
            design.is_none_or(|design| design.has_battles() && (!design.is_book() || self.battle.is_some()));
        let is_offered = |sheet: &Sheet| match sheet {
            Sheet::Pack => self.battle.is_some(),
            Sheet::Packs => {
                self.war.as_ref().is_some_and(|war| war.waiting_battles().len() > usize::from(self.battle.is_some()))
            }
            Sheet::Standings => self.club.as_ref().is_some_and(|club| !club.standings().is_empty()),
            Sheet::Pairings | Sheet::Slips => self.club.as_ref().is_some_and(|club| !club.rounds.is_empty()),
            Sheet::Roster | Sheet::UnitCards | Sheet::Chits => has_battles && !self.armies.is_empty(),
            Sheet::Rules | Sheet::Counters => has_battles,
            Sheet::Board => has_battles && self.ground.is_some(),
            Sheet::Campaign => design.is_some_and(|design| !design.is_book() || design.log().is_some()),
            Sheet::Map => design.is_some_and(|design| !design.is_book()),
            Sheet::Deck => self.cards().is_some() || design.is_some_and(|design| !design.rulebook.decks.is_empty()),
        };
        Sheet::ALL.into_iter().filter(is_offered).collect()
    }

    fn cards(&self) -> Option<(&MapDesign, &CardRules)> {
        let map = self.war.as_ref()?.design().map()?;
        if let Moves::Cards(rules) = &map.moves { Some((map, rules)) } else { None }
    }

    /// How many blanks an army gets unless the player says: none, if nothing is ever hidden.
    pub fn blanks(&self, army: usize) -> u8 {
        let own =
            self.battle.as_ref().zip(Role::BOTH.get(army)).and_then(|(battle, &side)| battle.terms.sides[side].dummies);
        self.rules.blanks().map_or(0, |usual| own.unwrap_or(usual))
    }

    pub fn map(&self) -> Result<crate::present::draw::Drawing> {
        pages::map_picture(self.war()?.scene(), &[])
    }

    fn war(&self) -> Result<&View> {
        let Some(war) = &self.war else { refuse!("{} is not a campaign. Name one, or a saved file.", self.name) };
        Ok(war)
    }

    fn armies(&self) -> Result<&[Roster]> {
        if self.armies.is_empty() {
            refuse!("{} has no units to print. Name an army, a scenario or a campaign.", self.name);
        }
        Ok(&self.armies)
    }

    pub fn document(&self, sheet: Sheet, options: PrintOptions) -> Result<Document> {
        let PrintOptions { paper, size, is_black_and_white, .. } = options;
        let name = &self.name;
        let rules = &*self.rules;
        let stock = Stock { paper, is_black_and_white };
        // The paper is left white, to spare the ink.
        let palette =
            if is_black_and_white { Palette::PRINT } else { Palette { paper: Palette::PRINT.paper, ..Palette::LIGHT } };
        let dateline = self.war.as_ref().map(View::dateline);
        Ok(match sheet {
            Sheet::Pack if self.battle.is_some() || self.battles(true).is_empty() => {
                let dateline = dateline.unwrap_or_default();
                pages::battle_pack(&self.battle()?, &self.armies, &dateline, &palette, options.length, paper)
            }
            Sheet::Pack | Sheet::Packs => {
                let mut all =
                    Document { title: format!("{}: battle packs", self.war()?.design().name), ..Document::default() };
                for battle in self.battles(true) {
                    all.add_section(&battle.name, battle.document(Sheet::Pack, options)?.pages);
                }
                all
            }
            Sheet::Pairings | Sheet::Standings | Sheet::Slips => {
                let Some(club) = self.club.as_ref().filter(|_| self.sheets().contains(&sheet)) else {
                    refuse!(
                        "There is nothing of that kind to print. It needs a tournament or a battle log, with its players and its round."
                    )
                };
                let lay_out = match sheet {
                    Sheet::Pairings => pages::pairings_sheet,
                    Sheet::Standings => pages::standings_sheet,
                    _ => pages::score_slips,
                };
                lay_out(&self.war()?.design().name, club, paper)
            }
            Sheet::Roster => match self.war.as_ref().filter(|war| !war.design().is_book()) {
                Some(war) => {
                    let title = format!("{}: rosters", war.design().name);
                    let is_at_sea = self.battle.as_ref().is_some_and(|battle| battle.terms.is_at_sea);
                    let land = if is_at_sea { war.rules() } else { rules };
                    let sea = war.battlefields().sea_rules.as_ref().map_or(land, |sea| &sea.set);
                    let mut document =
                        pages::rosters(&title, &campaign_rosters(war, land), land, &war.dateline(), paper);
                    let navies = fleet_rosters(war, sea);
                    if !navies.is_empty() {
                        document.pages.extend(pages::rosters(&title, &navies, sea, &war.dateline(), paper).pages);
                    }
                    document
                }
                None => pages::rosters(
                    &format!("{name}: roster"),
                    self.armies()?,
                    rules,
                    dateline.as_ref().unwrap_or(&rules.name),
                    paper,
                ),
            },
            Sheet::UnitCards => pages::unit_cards(name, self.armies()?, rules, stock),
            Sheet::Rules => pages::quick_reference(rules, size, paper),
            Sheet::Campaign => pages::campaign_reference(self.war()?.design(), self.war()?, rules, size, paper),
            Sheet::Map => {
                pages::map_poster(self.war()?.scene(), &[], &dateline.unwrap_or_default(), options.is_poster, paper)?
            }
            Sheet::Deck => self.decks(stock)?,
            Sheet::Board => {
                let Some((ground, seed)) = &self.ground else {
                    refuse!("{} is played on an open table. Name a board, such as 8x8.", rules.name)
                };
                let scenery = (!options.is_bare && *ground != Ground::open(ground.board)).then_some(*seed);
                pages::board_sheets(
                    ground,
                    scenery,
                    options.area.unwrap_or(pages::usual_area(ground.board)),
                    &palette,
                    paper,
                )?
            }
            Sheet::Counters => {
                let armies = if self.armies.is_empty() { &spare_rosters(rules)? } else { &self.armies };
                let blanks: Vec<u8> =
                    (0..armies.len()).map(|army| options.blanks.unwrap_or(self.blanks(army))).collect();
                pages::counters(name, armies, rules, options.bases, &blanks, stock)?
            }
            Sheet::Chits => self.lots(stock)?,
        })
    }

    /// The pack that moves a campaign, and then its own decks.
    fn decks(&self, stock: Stock) -> Result<Document> {
        let war = self.war()?;
        let pack =
            self.cards().map(|(map, cards)| pages::campaign_pack(&war.design().name, cards, war, map.step(), stock));
        let own = (!war.design().rulebook.decks.is_empty()).then(|| pages::own_decks(war.phrasebook(), stock));
        let mut all = pack.into_iter().chain(own);
        let Some(mut first) = all.next() else {
            refuse!("{} is not a campaign that is moved by cards, and has no deck of its own.", self.name)
        };
        first.pages.extend(all.flat_map(|document| document.pages));
        Ok(first)
    }

    /// An army with no enemy gets its own half of the cup or the pack.
    fn lots(&self, stock: Stock) -> Result<Document> {
        let against_itself = self.lone.as_ref().map(|army| {
            let scenario = Scenario {
                armies: Pair::new(army.clone(), army.clone()),
                ..Scenario::between(Pair::default(), self.rules.board())
            };
            Arc::new(scenario.engagement(Ground::open(scenario.board)))
        });
        let Some(engagement) = self.battle.clone().or(against_itself).filter(|_| self.rules.draws_lots()) else {
            return Ok(pages::unit_chits(&self.name, self.armies()?, stock));
        };
        let mut lots: Vec<(Role, Lot)> = Battle::new(self.rules.clone(), engagement.clone(), Venue::Table)?.all_lots();
        lots.retain(|&(side, _)| self.battle.is_some() || side == Role::Attacker);
        Ok(pages::battle_lots(&self.name, &engagement, &lots, stock))
    }
}
