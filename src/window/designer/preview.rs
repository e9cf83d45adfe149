//! What a draft amounts to, made again at each change: a map, a battle or a sheet, and its trial by the computer.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;

use crate::app::editor::{Draft, Made};
use crate::app::lab::{DesignTrial, SingleBattle, Variation, usual_armies};
use crate::app::printing::{Printable, Sheet};
use crate::engine::battle::Engagement;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role};
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::present::pages::{Document, Paper, SheetSize, quick_reference};
use crate::storage::files::{Rules, Source};
use crate::window::background::Background;
use crate::window::canvas::Canvas;
use crate::window::intent::{Intent, Intents};
use crate::window::odds::OddsPanel;
use crate::window::widgets::{self, bold};

pub enum Preview {
    /// With its warnings.
    Campaign(Box<View>, Vec<String>),
    Scenario(Arc<Engagement>, Rules),
    /// With a number that tells one version of the sheet from the next.
    Rules(Rules, Document, u64),
}

impl Preview {
    pub fn of(draft: &Draft, paper: Paper) -> Result<Self> {
        Ok(match draft.check()? {
            Made::Campaign(template) => {
                let warnings = template.warnings(&template.rules);
                Self::Campaign(Box::new(View::unplayed(*template, None, Seed(1))?), warnings)
            }
            Made::Scenario(scenario, rules) => {
                Self::Scenario(engagement(&SingleBattle::of(*scenario, rules.clone())?)?, rules)
            }
            Made::Rules(rules) => {
                Self::Rules(rules.clone(), quick_reference(&rules.set, SheetSize::Page, paper), Seed::fresh().0)
            }
        })
    }

    pub fn show(&self, ui: &mut Ui) {
        match self {
            Self::Campaign(view, _) => {
                let Some(layout) = view.scene().layout(ui.available_rect_before_wrap().aspect_ratio()) else {
                    return;
                };
                let (canvas, _) = Canvas::zoomable(ui, "As it will look", &layout.blank());
                crate::window::war::paint_map(ui, &canvas, &*layout, view, Seed(1), &Default::default());
            }
            Self::Rules(_, sheet, version) => crate::window::print::pages(ui, sheet, Some(Sheet::Rules), *version),
            Self::Scenario(..) => {}
        }
    }

    pub fn to_print(&self) -> Intent {
        match self {
            Self::Campaign(view, _) => {
                Intent::Print(Box::new(Printable::of_campaign(view, view.rules().clone())), Some(Sheet::Campaign))
            }
            Self::Scenario(engagement, rules) => {
                Intent::Print(Box::new(Printable::of_battle(engagement.clone(), rules.set.clone())), None)
            }
            Self::Rules(rules, ..) => {
                Intent::Print(Box::new(Printable::of_rules(rules.set.clone())), Some(Sheet::Rules))
            }
        }
    }
}

fn engagement(battle: &SingleBattle) -> Result<Arc<Engagement>> {
    Ok(Arc::new(battle.arrangement(Pair::default(), false, Seed(1))?.engagement))
}

/// How a draft with no faults fares in the computer's hands.
#[derive(Default)]
pub struct Proving {
    pub odds: OddsPanel,
    /// The armies that house rules are tried with, and the battle between them.
    armies: Option<Pair<String>>,
    battle: Option<Result<Arc<Engagement>>>,
    work: Option<Background<DesignTrial>>,
    trial: Option<Result<DesignTrial>>,
}

impl Proving {
    pub fn has_a_trial(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| trial.as_ref().is_ok_and(|trial| !trial.rules.firings.is_empty()))
    }

    /// The draft has changed.
    pub fn forget(&mut self) {
        self.battle = None;
        self.work = None;
        self.trial = None;
    }

    pub fn show(&mut self, ui: &mut Ui, draft: &Draft, preview: &Preview, home: &Path, intents: &mut Intents) {
        match preview {
            Preview::Campaign(_, warnings) => {
                warnings.iter().for_each(|warning| widgets::warning(ui, warning));
                self.wars(ui, draft.source(), warnings.is_empty())
            }
            Preview::Scenario(engagement, rules) => {
                ui.columns(2, |columns| {
                    self.odds.show(&mut columns[1], &rules.set, engagement, intents);
                    columns[0].label(bold("No faults. It is ready to fight."));
                    let variation = || Variation {
                        scenario: Some(draft.path.display().to_string()),
                        ..Variation::under(rules.clone())
                    };
                    intents.0.extend(
                        widgets::link(&mut columns[0], "Try it in the lab")
                            .clicked()
                            .then(|| Intent::Compare(vec![variation()])),
                    );
                });
            }
            Preview::Rules(rules, ..) => ui.columns(2, |columns| self.rules(columns, rules, home, intents)),
        }
    }

    fn rules(&mut self, columns: &mut [Ui], rules: &Rules, home: &Path, intents: &mut Intents) {
        let armies = self.armies.get_or_insert_with(|| usual_armies(rules));
        for side in Role::BOTH {
            let role = capitalised(side.id());
            let width = columns[0].available_width() - 80.0;
            widgets::labelled(&mut columns[0], &role, |ui| {
                if widgets::text_field(ui, &format!("{role}’s army"), "A line of units", &mut armies[side], width)
                    .changed()
                {
                    self.battle = None;
                }
            });
        }
        let own = Variation {
            rules: rules.clone(),
            scenario: None,
            armies: armies.clone(),
            board: None,
            commanders: Pair::default(),
        };
        match self.battle.get_or_insert_with(|| engagement(&own.battle(home)?)) {
            Ok(engagement) => self.odds.show(&mut columns[1], &rules.set, engagement, intents),
            Err(fault) => widgets::warning(&mut columns[1], fault.to_string()),
        }
        if let Some(original) = &rules.set.based_on
            && widgets::link(&mut columns[0], "Compare with the original, in the lab").clicked()
        {
            intents.attempt(
                Rules::find(original).map(|rules| Intent::Compare(vec![Variation { rules, ..own.clone() }, own])),
            );
        }
    }

    fn wars(&mut self, ui: &mut Ui, design: Source, is_sound: bool) {
        if let Some(trial) = self.work.as_ref().and_then(Background::latest) {
            self.work = None;
            self.trial = Some(trial);
        }
        match (&self.work, &self.trial) {
            (Some(work), _) => {
                work.show_progress(ui, DesignTrial::USUAL_WARS, "wars");
                if ui.button("Cancel").clicked() {
                    work.watch.cancel();
                }
            }
            (_, Some(Ok(trial))) => {
                ui.spacing_mut().item_spacing.y = 1.0;
                trial.report().into_iter().for_each(|line| drop(ui.label(line)))
            }
            (_, Some(Err(fault))) => widgets::warning(ui, fault.to_string()),
            (None, None) => {
                ui.label(bold(if is_sound { "No faults. It is ready to play." } else { "It can be played as it is." }));
                if ui.button("Have the computer play it 100 times").clicked() {
                    self.work = Some(Background::start(ui.ctx(), move |watch, _| {
                        DesignTrial::of(&design, &[], DesignTrial::USUAL_WARS, Seed::fresh(), &watch)
                    }));
                }
            }
        }
    }
}
