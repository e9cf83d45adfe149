//! What the screens of a campaign work out from its view, once for each step.

use std::cell::OnceCell;
use std::sync::Arc;

use super::umpire::UmpireForm;
use crate::app::printing::Printable;
use crate::app::session::Session;
use crate::engine::battle::Engagement;
use crate::engine::campaign::{Entry, FormationId, Order, Turn};
use crate::engine::fault::Result;
use crate::present::prompts::Prompt;
use crate::present::prose::Day;
use crate::window::battle::Live;
use crate::window::odds::OddsPanel;

/// How many turns back the map's diary and timeline look. The rest is read only when its tab is opened.
pub const RECENT_TURNS: u32 = 12;

/// All that is worked out from the position, once for each step.
pub struct StepCache {
    pub prompt: std::rc::Rc<Prompt>,
    pub orders: Vec<Order>,
    pub engagement: Option<Arc<Engagement>>,
    pub recent_days: Vec<Day>,
    pub recent_battles: Vec<Entry>,
    pub live: Option<Live>,
    pub selected: Option<FormationId>,
    /// What the next click on the map is for, if not a march.
    pub errand: Option<MapErrand>,
    pub suggestion: Option<crate::present::prompts::Suggestion>,
    pub waiting: Vec<crate::engine::view::WaitingBattle>,
    pub odds: OddsPanel,
    pub is_thinking: bool,
    pub all_days: OnceCell<Result<Vec<Day>>>,
    pub chronicle: OnceCell<Result<Vec<Day>>>,
    pub all_battles: OnceCell<Result<Vec<Entry>>>,
    pub club: OnceCell<Result<crate::engine::campaign::Club>>,
    pub printable: Option<Printable>,
    pub form: UmpireForm,
}

impl StepCache {
    pub fn of(session: &Session) -> Result<Self> {
        let view = session.view();
        let since = Turn(view.turn.0.saturating_sub(RECENT_TURNS));
        let orders = view.orders();
        let retreating = orders
            .iter()
            .find_map(|order| if let Order::Retreat { formation, .. } = order { Some(*formation) } else { None });
        Ok(Self {
            prompt: view.prompt().into(),
            engagement: view.engagement(),
            recent_days: session.chronicle(since)?,
            recent_battles: session.battles(since)?,
            live: view
                .fighting()
                .map(|fighting| {
                    session.current_facts_and_latest().map(|(facts, latest)| Live::new(fighting, facts, latest))
                })
                .transpose()?,
            selected: retreating,
            errand: None,
            suggestion: None,
            waiting: view.waiting_battles(),
            odds: OddsPanel::default(),
            is_thinking: false,
            orders,
            all_days: OnceCell::new(),
            chronicle: OnceCell::new(),
            all_battles: OnceCell::new(),
            club: OnceCell::new(),
            printable: None,
            form: UmpireForm::default(),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum MapErrand {
    StandingOrders,
    Scouts(crate::engine::campaign::SideId),
}
