//! A battle in the window: about to begin, on screen, at a real table, being entered, or told again.

mod board;
mod card;
mod combat;
mod form;
mod log;
mod replay;
mod roster;
mod table;

use egui::Ui;

pub use self::board::preview;
pub use self::card::buttons;
pub use replay::Replay;
pub use roster::UnitRow;

use self::roster::Rosters;
use super::intent::{Intent, Intents};
use super::war::{StepCache, battle_due, recent_card, thinking_card};
use super::widgets::{self, CARD_COLUMN};
use crate::engine::battle::{Choice, Engagement, Fact, Motion, Phase, Tableau, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::campaign::FightMode;
use crate::engine::game::{Pair, Role};
use crate::engine::play::Answer;
use crate::engine::view::{Fighting, View};
use crate::present::draw::battle_map::Lights;
use crate::present::prompts::{Aim, TargetPlan};
use crate::present::prose::{DiceTally, Passage, battle_log, dice_tally};

const ROSTER_COLUMN: f32 = 262.0;
const LEAST_ROSTER: f32 = 200.0;

/// What the player pointed at.
#[derive(Clone, Copy, PartialEq)]
enum Pointed {
    Unit(UnitIx),
    Area(Area),
    /// A counter was dragged to a unit or an area.
    Carried(UnitIx, Option<UnitIx>, Area),
    Lifted(UnitIx),
}

/// A battle in progress, as the window holds it for one step.
pub struct Live {
    passages: Vec<Passage>,
    tallies: Pair<DiceTally>,
    tableau: Tableau,
    conditions: Vec<String>,
    plans: Vec<TargetPlan>,
    trails: Vec<(Role, Area, Area)>,
    selected: Option<UnitIx>,
    suggestion: Vec<Choice>,
}

impl Live {
    pub fn new(fighting: &Fighting, facts: Vec<Fact>) -> Self {
        let engagement = &fighting.battle.engagement;
        // The enemy's moves since the last of one's own are the ones that the player may not have seen.
        let is_own = |fact: &Fact| matches!(*fact, Fact::Moved { unit, .. } if engagement.side_of(unit) == fighting.state.active);
        let is_old = |fact: &Fact| matches!(*fact, Fact::Turn(turn) if turn + 1 == fighting.state.turn);
        let unseen = facts.iter().rposition(|fact| is_own(fact) || is_old(fact)).map_or(0, |index| index + 1);
        let plans = fighting.plans();
        // With no reserve every unit must be placed, so the next is put in the player's hand.
        let must_place = matches!(fighting.state.phase, Phase::Deploy { .. }) && !fighting.battle.board.id.reserves;
        let is_only = plans.iter().all(|plan| plan.unit == plans[0].unit && plan.aim != Aim::Itself)
            && fighting.state.lot.is_some();
        Self {
            passages: battle_log(engagement, &fighting.battle.rules, &facts, fighting.viewer()),
            tallies: dice_tally(engagement, &facts),
            tableau: Tableau::of(&fighting.state, fighting.viewer()),
            conditions: engagement.all().map(|unit| fighting.conditions(unit).join(", ")).collect(),
            trails: trails(engagement, &facts, unseen),
            selected: fighting.unit_in_hand().or(plans.first().map(|plan| plan.unit).filter(|_| must_place || is_only)),
            plans,
            suggestion: Vec::new(),
        }
    }

    fn lights(&self, fighting: &Fighting) -> Lights {
        let is_shown = |plan: &&TargetPlan| {
            Some(plan.unit) == self.selected && (self.suggestion.is_empty() || plan.choices == self.suggestion)
        };
        let aims = || self.plans.iter().filter(is_shown).map(|plan| plan.aim);
        let is_in_hand =
            |unit| Some(unit) == self.selected || self.tableau.fight.is_some_and(|units| units.attacker == unit);
        let is_moving = fighting.state.turn > 0 && fighting.battle.rules.has_grid();
        Lights {
            selected: self.selected,
            ready: self.plans.iter().map(|plan| plan.unit).collect(),
            spent: fighting
                .battle
                .engagement
                .all()
                .filter(|&unit| {
                    is_moving && fighting.state[unit].acted && !fighting.state[unit].called && !is_in_hand(unit)
                })
                .collect(),
            areas: aims().filter_map(|aim| if let Aim::Area(area) = aim { Some(area) } else { None }).collect(),
            targets: aims().filter_map(Aim::target).collect(),
            trails: self.trails.clone(),
        }
    }

    fn plan(&self, unit: Option<UnitIx>, wanted: impl Fn(Aim) -> bool) -> Option<&TargetPlan> {
        self.plans.iter().find(|plan| Some(plan.unit) == unit && wanted(plan.aim))
    }

    /// Turns pointing into a step, a selection, or the reason why it is neither.
    fn point(&mut self, fighting: &Fighting, pointed: Pointed, intents: &mut Intents) {
        self.suggestion.clear();
        let (mover, target, area) = match pointed {
            Pointed::Lifted(unit) => return self.selected = Some(unit),
            Pointed::Unit(unit) => (self.selected, Some(unit), fighting.state[unit].at),
            Pointed::Area(area) => (self.selected, None, Some(area)),
            Pointed::Carried(unit, target, area) => (Some(unit), target, Some(area)),
        };
        let can_be_picked = |unit: &UnitIx| self.plan(Some(*unit), |_| true).is_some();
        let picked = target.filter(can_be_picked).filter(|_| matches!(pointed, Pointed::Unit(_)));
        let stands_there =
            |aim: Aim| aim.target().is_some_and(|unit| area.is_some() && fighting.state[unit].at == area);
        let plan = self.plan(mover, |aim| target.is_some() && aim.target() == target).or_else(|| {
            self.plan(mover.filter(|_| picked.is_none()), |aim| Some(aim) == area.map(Aim::Area) || stands_there(aim))
        });
        match (plan, picked, mover, area) {
            (Some(plan), ..) => intents.push(step(&plan.choices)),
            (_, Some(unit), ..) => {
                match self.plan(picked, |_| true).filter(|plan| plan.choices == [Choice::Unit(unit)]) {
                    Some(whole_answer) => intents.push(step(&whole_answer.choices)),
                    None => self.selected = picked.filter(|_| picked != self.selected).or(fighting.unit_in_hand()),
                }
            }
            (.., Some(unit), Some(area)) if fighting.state[unit].at != Some(area) => {
                intents.push(Intent::refuse(fighting.why_not(unit, area)))
            }
            _ => intents
                .0
                .extend(target.filter(|&unit| Some(unit) != mover).map(|unit| Intent::refuse(fighting.why_idle(unit)))),
        }
    }
}

fn step(choices: &[Choice]) -> Intent {
    Intent::Answer(choices.iter().copied().map(Answer::Choice).collect())
}

/// The moves made from the fact at `from` on, as arrows.
fn trails(engagement: &Engagement, facts: &[Fact], from: usize) -> Vec<(Role, Area, Area)> {
    let mut places = Tableau::after(engagement, &facts[..from]).places;
    places.resize(Tableau::after(engagement, facts).places.len(), None);
    let trail = |fact: &Fact| match *fact {
        Fact::Moved { unit, to, how } => {
            let origin =
                places[unit.index()].replace(to).filter(|_| !matches!(how, Motion::Deploys | Motion::Accompanies));
            Some((engagement.side_of(unit), origin?, to))
        }
        _ => None,
    };
    facts[from..].iter().filter_map(trail).collect()
}

/// A battle that the computer is in the middle of answering. Nothing in it can be pointed at.
pub fn glimpse(ui: &mut Ui, view: &View, live: &Live, intents: &mut Intents) {
    let Some(engagement) = &view.engagement() else { return };
    widgets::right_column(ui, "next", CARD_COLUMN, |ui| {
        thinking_card(ui, intents);
        log::show(ui, engagement, &live.passages, &live.tallies);
    });
    let (rules, tableau, lights) =
        (view.rules(), &live.tableau, Lights { trails: live.trails.clone(), ..Lights::default() });
    let rosters = Rosters { conditions: &live.conditions, ..Rosters::plain(engagement, rules, tableau) };
    widgets::left_column(ui, "rosters", ROSTER_COLUMN, |ui| _ = rosters.stacked(ui, intents));
    board::show(ui, engagement, rules, tableau, &lights);
}

pub fn show(ui: &mut Ui, view: &View, cache: &mut StepCache, intents: &mut Intents) {
    let Some(engagement) = cache.engagement.clone() else { return };
    let rosters = |tableau| Rosters::plain(&engagement, view.rules(), tableau);
    let Some((fighting, live)) = view.fighting().zip(cache.live.as_mut()) else {
        widgets::right_column(ui, "next", CARD_COLUMN, |ui| {
            if cache.is_thinking {
                thinking_card(ui, intents);
            } else {
                widgets::lead_card(ui, "next", 0.0, |ui| {
                    battle_due(ui, view, &engagement, &cache.prompt, &mut cache.odds, intents)
                });
            }
            recent_card(ui, view, &cache.recent_days, intents);
        });
        let tableau = Tableau::opening(&engagement);
        widgets::left_column(ui, "rosters", ROSTER_COLUMN, |ui| _ = rosters(&tableau).stacked(ui, intents));
        board::show(ui, &engagement, view.rules(), &tableau, &Lights::default());
        return;
    };
    if fighting.form.is_some() {
        return form::show(ui, fighting, &cache.prompt, intents);
    }
    let (lights, tableau, conditions) = (live.lights(fighting), live.tableau.clone(), live.conditions.clone());
    let rosters = Rosters {
        lights: lights.clone(),
        conditions: &conditions,
        editor: Some(fighting).filter(|_| fighting.mode == FightMode::Assist),
        ..rosters(&tableau)
    };
    let is_on_board = fighting.battle.venue() == Venue::Board;
    widgets::right_column(ui, "next", CARD_COLUMN, |ui| {
        card::show(ui, view, fighting, &cache.prompt, live, intents);
        if is_on_board {
            log::show(ui, &engagement, &live.passages, &live.tallies);
        } else if view.rules().has_grid() || engagement.terms.binds_sides() {
            table::ground(ui, &engagement);
        }
    });
    let mut pointed = None;
    if is_on_board {
        let width = ROSTER_COLUMN + if rosters.editor.is_some() { 36.0 } else { 0.0 };
        widgets::left_column(ui, "rosters", width, |ui| pointed = rosters.stacked(ui, intents));
        pointed = board::show(ui, &engagement, view.rules(), &tableau, &lights).or(pointed);
    } else {
        table::sequence(ui, fighting);
        let height = (ui.available_height() - rosters.height()).max(150.0).min(ui.available_height() * 0.6);
        // The rosters are what is clicked, so the log gives way to them.
        if ui.available_height() - height >= LEAST_ROSTER {
            widgets::bottom_row(ui, "log", height - widgets::GAP, |ui| {
                log::show(ui, &engagement, &live.passages, &live.tallies)
            });
        }
        pointed = rosters.abreast(ui, intents);
    }
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        (live.selected, live.suggestion) = (fighting.unit_in_hand(), Vec::new());
    }
    if let Some(pointed) = pointed {
        live.point(fighting, pointed, intents);
        ui.ctx().request_repaint();
    }
}
