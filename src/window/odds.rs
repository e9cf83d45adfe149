//! The odds of a battle that has not begun, worked out in the background.

use std::sync::Arc;

use egui::Ui;

use super::background::Background;
use super::canvas::picture;
use super::intent::{Intent, Intents};
use super::theme::palette;
use super::widgets::{self, muted, small_link};
use crate::app::lab::odds_of;
use crate::engine::battle::Engagement;
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;
use crate::present::draw::comparison::odds_bar;
use crate::present::prose::Odds;

#[derive(Default)]
pub struct OddsPanel {
    /// The player would rather be surprised.
    pub is_hidden: bool,
    battle: Option<(Arc<RuleSet>, Engagement, Background<Odds>)>,
    odds: Option<Result<Odds>>,
}

impl OddsPanel {
    pub fn show(&mut self, ui: &mut Ui, rules: &Arc<RuleSet>, engagement: &Engagement, intents: &mut Intents) {
        if self.is_hidden {
            return intents.when(small_link(ui, "Show the odds", "of every battle").clicked(), Intent::HideOdds(false));
        }
        if !self.battle.as_ref().is_some_and(|(own, last, _)| Arc::ptr_eq(own, rules) && last == engagement) {
            let theirs = rules.clone();
            let copy = Arc::new(engagement.clone());
            let work = Background::start(ui.ctx(), move |watch, _| odds_of(theirs, copy, &watch));
            self.battle = Some((rules.clone(), engagement.clone(), work));
            self.odds = None;
        }
        self.odds = self.battle.as_ref().and_then(|(.., work)| work.latest()).or(self.odds.take());
        let odds = self.odds.as_ref().and_then(|odds| odds.as_ref().ok());
        let palette = palette(ui);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let heading = match &self.odds {
                None => "Weighing the odds…".to_owned(),
                Some(Ok(odds)) => format!("Odds: {}", odds.basis()),
                Some(Err(_)) => "No odds: the computer cannot fight this".to_owned(),
            };
            let hide = |ui: &mut Ui| intents.when(small_link(ui, "Hide", "the odds").clicked(), Intent::HideOdds(true));
            widgets::split(ui, hide, |ui| drop(widgets::line(ui, heading)));
            let bar = picture(ui, ui.available_width(), 22.0, |drawing, rect| {
                let colours = Pair::each(|side| engagement.forces[side].banner.colour);
                drawing.rect(rect, crate::present::draw::Paint::fill(palette.wash(palette.rule, 0.4)));
                if let Some(odds) = &odds {
                    odds_bar(drawing, rect, |result| odds.likelihood(result), colours, palette);
                }
            });
            let summary = odds.map(Odds::summary).unwrap_or_default();
            bar.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &summary));
            bar.on_hover_text(&summary);
            let [attacker, defender] =
                Role::BOTH.map(|side| odds.map_or("…".to_owned(), |odds| odds.likely_loss(side)));
            muted(ui, format!("Likely losses: {attacker} against {defender}"));
        });
    }
}
