//! An open campaign: its tabs, and what is kept between frames for them.

mod armies;
mod battles;
mod cards;
mod diary;
mod map;
mod next_card;
mod print;
mod standings;
mod timeline;

use std::cell::OnceCell;
use std::sync::Arc;

use egui::Ui;

pub use diary::recent_card;
pub use map::paint_map;
pub use next_card::{another_battle, battle_due};

use super::battle::{self, Live, Replay};
use super::home::Preferences;
use super::intent::{Intent, Intents};
use super::widgets;
use crate::battle::Engagement;
use crate::campaign::{BattleNumber, Entry, FormationId, LoggedGame, Order, Turn};
use crate::fault::Result;
use crate::play::{Answer, Prompt, Session};
use crate::prose::Day;

/// How many turns back the map's diary and timeline look. The rest is read only when its tab is opened.
const RECENT_TURNS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Map,
    Standings,
    Armies,
    Battles,
    Diary,
    Print,
}

impl Tab {
    pub fn name(self) -> &'static str {
        match self {
            Tab::Map => "Map",
            Tab::Standings => "Standings",
            Tab::Armies => "Armies",
            Tab::Battles => "Battles",
            Tab::Diary => "Diary",
            Tab::Print => "Print",
        }
    }
}

/// All that is worked out from the position, once for each step.
pub struct Views {
    pub prompt: Prompt,
    pub orders: Vec<Order>,
    pub engagement: Option<Arc<Engagement>>,
    pub recent_days: Vec<Day>,
    pub recent_battles: Vec<Entry>,
    pub live: Option<Live>,
    pub selected: Option<FormationId>,
    all_days: OnceCell<Result<Vec<Day>>>,
    all_battles: OnceCell<Result<Vec<Entry>>>,
    games: OnceCell<Result<Vec<LoggedGame>>>,
    print: print::Preview,
}

impl Views {
    fn of(session: &Session) -> Result<Self> {
        let position = session.position();
        let since = Turn(position.ledger().turn.0.saturating_sub(RECENT_TURNS));
        let orders = position.campaign().orders(position.design());
        let retreating = orders
            .iter()
            .find_map(|order| if let Order::Retreat { formation, .. } = order { Some(*formation) } else { None });
        Ok(Self {
            prompt: position.prompt(),
            engagement: position.engagement(),
            recent_days: session.diary(since)?,
            recent_battles: session.battles(since)?,
            live: position
                .fighting()
                .map(|fighting| session.current_facts().map(|facts| Live::new(fighting, facts)))
                .transpose()?,
            selected: retreating,
            orders,
            all_days: OnceCell::new(),
            all_battles: OnceCell::new(),
            games: OnceCell::new(),
            print: print::Preview::default(),
        })
    }
}

/// What the Battles tab shows.
enum Shelf {
    /// The battle in hand if there is one, and otherwise the list.
    Current,
    List,
    Replay(Box<Replay>),
}

pub struct War {
    pub session: Session,
    pub tab: Tab,
    views: Views,
    shelf: Shelf,
    print: print::Choices,
    game: standings::Form,
}

impl War {
    pub fn new(session: Session) -> Result<Self> {
        let mut war = Self {
            views: Views::of(&session)?,
            session,
            tab: Tab::Map,
            shelf: Shelf::Current,
            print: Default::default(),
            game: Default::default(),
        };
        war.go_to_play();
        Ok(war)
    }

    pub fn tabs(&self) -> &'static [Tab] {
        match self.session.position().design() {
            design if design.log.is_some() => &[Tab::Standings, Tab::Battles, Tab::Diary, Tab::Print],
            design if design.is_book() => &[Tab::Battles, Tab::Diary, Tab::Print],
            design if design.has_battles() => &[Tab::Map, Tab::Armies, Tab::Battles, Tab::Diary, Tab::Print],
            _ => &[Tab::Map, Tab::Armies, Tab::Diary, Tab::Print],
        }
    }

    fn go_to_play(&mut self) {
        (self.tab, self.shelf) =
            (if self.views.engagement.is_some() { Tab::Battles } else { self.tabs()[0] }, Shelf::Current);
    }

    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Answer(answers) => {
                let battle = self.views.engagement.is_some().then(|| self.session.position().campaign().next_battle());
                self.change(|session| session.answer(&answers))?;
                // A battle that the player has not watched is shown before the campaign goes on.
                let is_settled = |battle: &BattleNumber| battle.0 <= self.session.position().ledger().battles;
                match battle.filter(is_settled) {
                    Some(battle) if !matches!(answers[..], [Answer::Accept | Answer::Result(_)]) => {
                        self.show_battle(battle)?
                    }
                    _ => {}
                }
            }
            Intent::PlayTurns(turns) => self.change(|session| session.play_turns(turns))?,
            Intent::LogGame(game) => {
                self.change(|session| session.log_game(*game))?;
                self.game.clear();
            }
            Intent::Undo => self.change(|session| session.undo(1))?,
            Intent::Redo => self.change(|session| session.redo(1))?,
            Intent::Show(tab) => (self.tab, self.shelf) = (tab, Shelf::Current),
            Intent::ShowBattle(battle) => self.show_battle(battle)?,
            Intent::ListBattles => (self.tab, self.shelf) = (Tab::Battles, Shelf::List),
            _ => self.go_to_play(),
        }
        Ok(())
    }

    /// The screen follows play into and out of a battle, and otherwise stays where the player put it.
    fn change(&mut self, work: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        let (depth, was_in_battle) = (self.session.undoable(), self.views.engagement.is_some());
        let done = work(&mut self.session);
        if self.session.undoable() != depth {
            let selected = self.views.selected;
            self.views = Views::of(&self.session)?;
            // A formation that has squares left stays in hand.
            let can_go_on = |id: &FormationId| {
                self.views.orders.iter().any(|order| matches!(order, Order::March { formation, .. } if formation == id))
            };
            self.views.selected = self.views.selected.or(selected.filter(can_go_on));
            if was_in_battle || self.views.engagement.is_some() || matches!(self.shelf, Shelf::Replay(_)) {
                self.go_to_play();
            }
        }
        done
    }

    fn show_battle(&mut self, battle: BattleNumber) -> Result<()> {
        (self.shelf, self.tab) =
            (Shelf::Replay(Box::new(Replay::new(self.session.battle_record(battle)?))), Tab::Battles);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, preferences: &Preferences, intents: &mut Intents) {
        let (session, views) = (&self.session, &mut self.views);
        let position = session.position();
        match (self.tab, &mut self.shelf) {
            (Tab::Map, _) => {
                if position.design().chain.is_none() && position.design().has_battles() {
                    widgets::bottom_row(ui, "timeline", 66.0, |ui| {
                        timeline::show(ui, position, &views.recent_battles, intents)
                    });
                }
                widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
                    next_card::show(ui, position, views, intents);
                    recent_card(ui, position, &views.recent_days, intents);
                });
                map::show(ui, session, views, intents);
            }
            (Tab::Standings, _) => {
                standings::show(ui, position, views.games.get_or_init(|| session.games()), &mut self.game, intents)
            }
            (Tab::Armies, _) => armies::show(ui, position, intents),
            (Tab::Battles, Shelf::Replay(replay)) => replay.show(ui, position, &views.prompt, intents),
            (Tab::Battles, Shelf::Current) if views.engagement.is_some() => battle::show(ui, position, views, intents),
            (Tab::Battles, _) => {
                battles::show(ui, position, views, views.all_battles.get_or_init(|| session.battles(Turn(0))), intents)
            }
            (Tab::Diary, _) => {
                diary::show(ui, position, views.all_days.get_or_init(|| session.diary(Turn(0))), intents)
            }
            (Tab::Print, _) => print::show(ui, session, &mut self.print, &mut views.print, preferences, intents),
        }
    }
}
