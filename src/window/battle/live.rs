//! A battle in progress as the screen keeps it, and what a click on it means.

use crate::engine::battle::{Choice, Engagement, Fact, Motion, Phase, Tableau, UnitIx};
use crate::engine::board::Area;
use crate::engine::dice::Die;
use crate::engine::game::{Pair, Role};
use crate::engine::play::Answer;
use crate::engine::view::Fighting;
use crate::present::draw::battle_map::Lights;
use crate::present::pages::{ArticlePart, rules_in_parts};
use crate::present::prompts::{Aim, TargetPlan};
use crate::present::prose::{DiceTally, Passage, battle_log, dice_tally};
use crate::window::intent::{Intent, Intents, PlayIntent};

pub const ROSTER_COLUMN: f32 = 262.0;
const MOST_TRAILS: usize = 12;
/// The rest of the alphabet is kept for the card.
const MOST_LETTERED: usize = 20;

/// What the player pointed at.
#[derive(Clone, Copy, PartialEq)]
pub enum Pointed {
    Unit(UnitIx),
    Area(Area),
    /// A counter was dragged to a unit or an area.
    Carried(UnitIx, Option<UnitIx>, Area),
    Lifted(UnitIx),
}

/// A battle in progress, as the window holds it for one step.
pub struct Live {
    pub passages: Vec<Passage>,
    pub tallies: Pair<DiceTally>,
    pub tableau: Tableau,
    pub conditions: Vec<String>,
    pub plans: Vec<TargetPlan>,
    pub trails: Vec<(Role, Area, Area)>,
    pub selected: Option<UnitIx>,
    pub suggestion: Vec<Choice>,
    /// What the player must do on the real table.
    pub announcements: Vec<String>,
    /// While the player is marking the targets that the computer may choose from.
    pub in_reach: Option<Vec<UnitIx>>,
    /// The answers that a die would give if it were thrown now, the die, and what it would be for.
    pub next_die: Option<(Vec<Choice>, Die, String)>,
    /// The rules, where they are shown beside the rosters.
    pub sheet: Vec<ArticlePart>,
}

impl Live {
    /// `latest` of the facts came in the last step.
    pub fn new(fighting: &Fighting, facts: Vec<Fact>, latest: usize) -> Self {
        let engagement = &fighting.battle.engagement;
        // The enemy's moves since the last of one's own are the ones that the player may not have seen.
        let is_own = |fact: &Fact| matches!(*fact, Fact::Moved { unit, .. } if engagement.side_of(unit) == fighting.state.active);
        let is_old = |fact: &Fact| matches!(*fact, Fact::Turn(turn) if turn + 1 == fighting.state.turn);
        let unseen = facts.iter().rposition(|fact| is_own(fact) || is_old(fact)).map_or(0, |index| index + 1);
        // Once the player has answered, they have been seen.
        let unseen = unseen.max(facts.len() - latest);
        let plans = fighting.plans();
        let mut trails = trails(engagement, &facts, unseen);
        trails.drain(..trails.len().saturating_sub(MOST_TRAILS));
        // With no reserve every unit must be placed, so the next is put in the player's hand.
        let must_place = matches!(fighting.state.phase, Phase::Deploy { .. }) && !fighting.battle.board.id.reserves;
        let is_only = plans.iter().all(|plan| plan.unit == plans[0].unit && plan.aim != Aim::Itself)
            && fighting.state.lot.is_some();
        Self {
            passages: battle_log(engagement, &fighting.battle.rules, &facts, fighting.viewer()),
            tallies: dice_tally(engagement, &facts),
            tableau: Tableau::of(&fighting.state, fighting.viewer()),
            conditions: engagement.all().map(|unit| fighting.conditions(unit).join(", ")).collect(),
            trails,
            selected: fighting.unit_in_hand().or(plans.first().map(|plan| plan.unit).filter(|_| must_place || is_only)),
            plans,
            suggestion: Vec::new(),
            announcements: fighting.announcements(&facts, latest),
            in_reach: None,
            next_die: fighting
                .way_to_next_die()
                .map(|(passes, state, die)| (passes, die, fighting.purpose_of_die(state))),
            sheet: if fighting.battle.keeps_sequence() { Vec::new() } else { rules_in_parts(&fighting.battle.rules) },
        }
    }

    /// The units that can be pointed at, each with a letter. In a small battle a unit keeps the same one throughout.
    pub fn letters(&self, fighting: &Fighting) -> Vec<(UnitIx, char)> {
        let is_target = |unit| self.plan(self.selected, |aim| aim.target() == Some(unit)).is_some();
        let can_be_picked = |unit| self.plan(Some(unit), |_| true).is_some();
        let all = fighting.battle.engagement.all();
        if fighting.battle.engagement.unit_count() <= MOST_LETTERED {
            return all.zip('A'..).filter(|&(unit, _)| is_target(unit) || can_be_picked(unit)).collect();
        }
        let has_targets = fighting.battle.engagement.all().any(is_target);
        all.filter(|&unit| if has_targets { is_target(unit) } else { can_be_picked(unit) })
            .zip('A'..)
            .take(MOST_LETTERED)
            .collect()
    }

    pub fn lights(&self, fighting: &Fighting) -> Lights {
        let is_shown = |plan: &&TargetPlan| {
            Some(plan.unit) == self.selected && (self.suggestion.is_empty() || plan.choices == self.suggestion)
        };
        let aims = || self.plans.iter().filter(is_shown).map(|plan| plan.aim);
        let is_in_hand =
            |unit| Some(unit) == self.selected || self.tableau.fight.is_some_and(|units| units.attacker == unit);
        let is_moving = fighting.state.turn > 0 && fighting.battle.rules.has_grid();
        Lights {
            selected: self.selected,
            ready: self
                .plans
                .iter()
                .filter(|plan| fighting.state.phase != Phase::Pick || !plan.passes_first())
                .map(|plan| plan.unit)
                .collect(),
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
    pub fn point(&mut self, fighting: &Fighting, pointed: Pointed, intents: &mut Intents) {
        self.suggestion.clear();
        let (mover, target, area) = match pointed {
            Pointed::Lifted(unit) => return self.selected = Some(unit),
            Pointed::Unit(unit) => (self.selected, Some(unit), fighting.state[unit].at),
            Pointed::Area(area) => (self.selected, None, Some(area)),
            Pointed::Carried(unit, target, area) => (Some(unit), target, Some(area)),
        };
        let is_a_target = |&unit: &UnitIx| self.plan(mover, |aim| aim.target() == Some(unit)).is_some();
        if let Some((target, marked)) = target.filter(is_a_target).zip(self.in_reach.as_mut()) {
            if marked.extract_if(.., |other| *other == target).next().is_none() {
                marked.push(target);
            }
            return;
        }
        self.in_reach = None;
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

pub fn step(choices: &[Choice]) -> Intent {
    PlayIntent::Answer(choices.iter().copied().map(Answer::Choice).collect()).into()
}

/// The moves made from the fact at `from` on, as arrows.
pub fn trails(engagement: &Engagement, facts: &[Fact], from: usize) -> Vec<(Role, Area, Area)> {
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
