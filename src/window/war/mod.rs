//! An open campaign: its tabs, and what is kept between frames for them.

mod applying;
mod armies;
mod attending;
mod battles;
mod cache;
mod cards;
mod desk;
mod diary;
mod eyes;
mod history;
mod map;
mod marching;
mod next_card;
mod notes;
mod own_rules;
mod phrases;
mod publishing;
mod recent;
mod rounds;
mod service;
mod standings;
mod tallies;
mod thinking;
mod timeline;
mod umpire;

use egui::Ui;

pub use cache::StepCache;
pub use map::paint_map;
pub use marching::set_aside;
pub use next_card::{another_battle, battle_due};
pub use notes::Notebook;
pub use recent::recent_card;
pub use thinking::thinking_card;

use self::history::History;
use self::umpire::UmpireTask;
use super::battle::{self, Replay};
use super::home::{Home, Preferences};
use super::intent::Intents;
use super::print::PrintScreen;
use super::tab::Tab;
use super::widgets;
use crate::app::printing::Printable;
use crate::app::publish::Scope;
use crate::app::session::{Session, Story};
use crate::engine::battle::Tableau;
use crate::engine::campaign::{Service, Turn};
use crate::engine::campaign::{SideId, Viewer};
use crate::engine::fault::Result;
use crate::present::draw::battle_map::BattleLayout;
use crate::present::draw::{Drawing, Palette};
use crate::present::pages::map_picture;
use crate::storage::files::Shelf;
use crate::storage::store::{Note, Subject};

/// What is open within a tab.
enum TabPage {
    /// On the Battles tab, the battle in hand if there is one, and otherwise the list.
    Usual,
    BattleList,
    Replay(Box<Replay>),
    Service(Box<Service>),
    History(Box<History>),
}

pub struct WarScreen {
    pub session: Session,
    pub tab: Tab,
    cache: StepCache,
    page: TabPage,
    notes: Vec<Note>,
    story: Option<Story>,
    ledger: Option<tallies::Ledger>,
    reader: diary::Reader,
    scope: Scope,
    task: Option<UmpireTask>,
    print: PrintScreen,
    game: standings::GameForm,
    thinking: Option<thinking::Thinking>,
    /// Whose eyes it is seen through. With none, those of whoever's turn it is.
    eyes: Option<Viewer>,
    /// The side that must say that it is alone, before anything is shown.
    curtain: Option<SideId>,
    inbox: desk::Inbox,
    is_inbox_open: bool,
}

impl WarScreen {
    pub fn new(mut session: Session) -> Result<Self> {
        // A war whose players have names is a club's, and whoever opens it is its host.
        let eyes = is_hosted(session.view()).then_some(Viewer::Umpire);
        session.look_as(eyes.unwrap_or(session.next_to_look()));
        let view = session.view();
        let curtain = if let Viewer::Side(side) = view.viewer() {
            Some(side).filter(|_| !view.plays_alone(view.viewer()))
        } else {
            None
        };
        let (reader, scope, print, game) = Default::default();
        let cache = StepCache::of(&session)?;
        let notes = session.notes()?;
        let mut war = Self {
            session,
            tab: Tab::Map,
            cache,
            page: TabPage::Usual,
            notes,
            story: None,
            ledger: None,
            reader,
            scope,
            task: None,
            print,
            game,
            thinking: None,
            eyes,
            curtain,
            inbox: Default::default(),
            is_inbox_open: false,
        };
        war.go_to_play();
        Ok(war)
    }

    pub fn tabs(&self) -> &'static [Tab] {
        use Tab::*;
        match self.session.view().design() {
            design if design.log().is_some() => &[Standings, Battles, Diary, Umpire, Print],
            design if design.is_book() => &[Battles, Diary, Umpire, Print],
            design if design.has_secrets() && self.session.view().people().count() > 1 => {
                &[Map, Orders, Armies, Battles, Diary, Timeline, Umpire, Print]
            }
            design if design.has_battles() => &[Map, Armies, Battles, Diary, Timeline, Umpire, Print],
            _ => &[Map, Armies, Diary, Timeline, Umpire, Print],
        }
    }

    /// What a photograph that is dropped on the window is of.
    pub fn subject(&self) -> Subject {
        let view = self.session.view();
        match &self.page {
            TabPage::Replay(replay) => Subject::Battle(replay.record().report.number),
            TabPage::Service(service) => Subject::Unit(service.id),
            TabPage::History(history) => Subject::Turn(history.past.turn.max(Turn(1))),
            TabPage::Usual if self.tab == Tab::Battles && self.cache.engagement.is_some() => {
                Subject::Battle(view.next_battle())
            }
            _ => Subject::Turn(view.turn),
        }
    }

    /// The map that is on the screen.
    pub fn picture(&self) -> Option<Drawing> {
        let view = self.session.view();
        match (&self.page, &self.cache.engagement) {
            (TabPage::Replay(replay), _) => replay.record().picture(),
            (TabPage::History(history), _) => history.past.picture().ok(),
            (TabPage::Usual, Some(engagement)) if self.tab == Tab::Battles => {
                let tableau = view.fighting().map_or_else(
                    || Tableau::opening(engagement),
                    |fighting| Tableau::of(&fighting.state, fighting.viewer()),
                );
                Some(BattleLayout::new(engagement, view.rules_in_hand(), 1.35).whole(&tableau, &Palette::LIGHT))
            }
            _ => map_picture(view.scene(), &[]).ok(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) {
        let session = &self.session;
        let cache = &mut self.cache;
        let view = session.view();
        let notebook = Notebook { session, notes: &self.notes };
        if view.design().has_secrets() {
            widgets::top_row(ui, "eyes", 30.0, |ui| eyes::choice(ui, view, self.eyes, intents));
        }
        if let Some(side) = self.curtain.filter(|_| self.tab != Tab::Orders) {
            self.curtain = eyes::curtain(ui, view, side).then_some(side);
            return;
        }
        if self.is_inbox_open {
            self.is_inbox_open =
                widgets::dialog(ui.ctx(), "Paste a result", 520.0, |ui| self.inbox.show(ui, session, intents));
        }
        self.story.take_if(|story| !recent::greeting(ui, view, story));
        self.ledger.take_if(|ledger| !ledger.show(ui.ctx()));
        cache.odds.is_hidden = preferences.hides_odds;
        let thinking = self.thinking.as_ref().filter(|thinking| thinking.is_noticeable());
        let glimpse = thinking.and_then(|thinking| thinking.glimpse(view, cache));
        if let Some((view, live)) = glimpse.filter(|_| matches!(self.tab, Tab::Battles | Tab::Map)) {
            return battle::glimpse(ui, view, live, intents);
        }
        cache.is_thinking = thinking.is_some();
        match (self.tab, &mut self.page) {
            (_, TabPage::Replay(replay)) => replay.show(ui, notebook, &cache.prompt, intents),
            (_, TabPage::Service(service)) => service::show(ui, notebook, service, intents),
            (_, TabPage::History(history)) => history.show(ui, notebook, intents),
            (Tab::Map | Tab::Timeline, _) => {
                if view.design().chain().is_none() && view.design().has_battles() && !widgets::is_low(ui) {
                    widgets::bottom_row(ui, "timeline", 66.0, |ui| {
                        timeline::show(ui, view, &cache.recent_battles, intents)
                    });
                }
                widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
                    next_card::show(ui, view, cache, intents);
                    recent_card(ui, view, &cache.recent_days, intents);
                });
                tallies::strip(ui, view, intents);
                map::show(ui, session, cache, intents);
            }
            (Tab::Umpire | Tab::Orders, _) if view.viewer() != Viewer::Umpire => {
                eyes::hidden(ui, self.tab == Tab::Orders, intents)
            }
            (Tab::Orders, _) => self.inbox.desk(ui, session, intents),
            (Tab::Standings, _) => standings::show(ui, session, cache, &mut self.game, intents),
            (Tab::Armies, _) => armies::show(ui, view, intents),
            (Tab::Battles, TabPage::Usual) if cache.engagement.is_some() => battle::show(ui, view, cache, intents),
            (Tab::Battles, _) => {
                battles::show(ui, view, cache, cache.all_battles.get_or_init(|| session.battles(Turn(0))), intents)
            }
            (Tab::Diary, _) => {
                let days = cache.all_days.get_or_init(|| session.diary(Turn(0)));
                let battles = cache.all_battles.get_or_init(|| session.battles(Turn(0)));
                let lists = (days.as_deref().unwrap_or_default(), battles.as_deref().unwrap_or_default());
                widgets::right_column(ui, "publish", 300.0, |ui| {
                    publishing::show(ui, session, lists, &mut self.scope, preferences, home, intents)
                });
                let days = if self.reader.tells_all {
                    cache.chronicle.get_or_init(|| session.chronicle(Turn(0)))
                } else {
                    days
                };
                self.reader.show(ui, notebook, days, intents)
            }
            (Tab::Umpire, _) => {
                cache.form.library.get_or_insert_with(|| Shelf::Armies.files(&home.folder));
                umpire::show(ui, session, &mut self.task, &mut cache.form, intents)
            }
            (Tab::Print, _) => {
                let printable = cache.printable.get_or_insert_with(|| {
                    self.print.forget();
                    Printable::of_session(session, None)
                        .unwrap_or_else(|_| Printable::of_campaign(view, view.rules().clone()))
                });
                self.print.show(ui, printable, preferences, intents, |_| {})
            }
        }
    }
}

fn is_hosted(view: &crate::engine::view::View) -> bool {
    view.design().sides.iter().any(|side| !side.player.is_empty())
}
