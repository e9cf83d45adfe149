//! The id and the label of each choice, card and chit.

use super::number;
use crate::engine::battle::{Choice, Lot, Period, Phase, Trial, UnitIx, Venue};
use crate::engine::combat::{CombatStage, Response};
use crate::engine::dice::Face;
use crate::engine::game::{Pair, Role};
use crate::engine::play::Answer;
use crate::engine::rules::TurnRule;
use crate::engine::text::slug;
use crate::engine::view::Fighting;
use crate::present::prompts::Offer;
use crate::present::prompts::prompt::offer;
use crate::present::prose::lot_name;

impl Fighting {
    /// The cards or chits that are left, each kind once.
    pub(super) fn lot_offers(&self) -> Vec<Offer> {
        let mut offers: Vec<Offer> = Vec::new();
        for (lot, face) in self.battle.lots(&self.state).into_iter().zip((1..=u8::MAX).map(Face)) {
            let id = match lot {
                Lot::Activations(side, count) => format!("{}:{count}", side.id()),
                Lot::Joker => "joker".to_owned(),
                Lot::Dealt(_, card) => card.id(),
                Lot::Unit(unit) | Lot::Brigadier(unit) | Lot::Leadership(unit) => format!("chit:{}", number(unit)),
                Lot::Brigade(first) => format!("chit:brigade-{}", number(first)),
                Lot::Commander => "chit:commander".to_owned(),
            };
            if offers.iter().all(|offer| offer.id != id) {
                offers.push(offer(id, lot_name(&self.battle.engagement, lot), Answer::Die(face)));
            }
        }
        offers.push(offer("roll", "Draw for me", Answer::Roll));
        offers
    }

    /// A veiled counter goes by its place and what it shows.
    pub fn target_id(&self, unit: UnitIx) -> String {
        let Some((guise, area)) = self.guise(unit).zip(self.state[unit].at) else { return number(unit).to_string() };
        let side = self.battle.troop(unit).side;
        let is_ahead = |&other: &UnitIx| {
            self.guise(other) == Some(guise) && other.shuffled(Some(area)) < unit.shuffled(Some(area))
        };
        match self.battle.units_in(&self.state, side, area).filter(is_ahead).count() {
            0 => format!("{}-{}", self.area_id(area), slug(guise.name())),
            ahead => format!("{}-{}-{}", self.area_id(area), slug(guise.name()), ahead + 1),
        }
    }

    pub fn choice_offer(&self, choice: Choice) -> Offer {
        let rules = &self.battle.rules;
        let phase = self.state.phase;
        let fixed = |id: &str, label: &str| (id.to_owned(), label.to_owned());
        let is_general = matches!(phase, Phase::Escort { companion, .. } if self.battle.troop(companion).is_general);
        let (id, label) = match choice {
            Choice::Unit(unit) if phase == Phase::Supply => {
                let has = if self.state[unit].called { "has a path after all" } else { "has no path" };
                (format!("unit:{}", number(unit)), format!("{} {has}", self.name(unit)))
            }
            Choice::Unit(unit) => (format!("unit:{}", number(unit)), self.name(unit)),
            Choice::Area(area) => (format!("to:{}", self.area_id(area)), format!("To {}", self.area_name(area))),
            Choice::Face(facing) => (format!("face:{}", facing.name()), format!("Face {}", facing.name())),
            Choice::Fire(unit) => {
                let verb = if rules.is_one_combat { "Attack" } else { "Fire on" };
                (format!("fire:{}", self.target_id(unit)), format!("{verb} {}", self.name(unit)))
            }
            Choice::Attack(unit) => (format!("attack:{}", self.target_id(unit)), format!("Attack {}", self.name(unit))),
            Choice::Done => fixed("done", self.done_label()),
            Choice::GoFirst(true) => fixed("first", "Go first"),
            Choice::GoFirst(false) => fixed("second", "Go second"),
            Choice::Accompany(true) if is_general => fixed("with-general", "He goes too"),
            Choice::Accompany(false) if is_general => fixed("without-general", "He stays"),
            Choice::Accompany(true) => fixed("together", "They go too"),
            Choice::Accompany(false) => fixed("alone", "They stay"),
            Choice::Respond(Response::Retreat) => fixed("retreat", "Retreat"),
            Choice::Respond(Response::Stand) => match phase {
                Phase::Fight(fight) if !rules.hits.sudden_death => {
                    let price = if let CombatStage::Respond { price, .. } = fight.combat.stage {
                        price
                    } else {
                        Default::default()
                    };
                    ("stand".to_owned(), format!("Stand and lose {}", rules.measure.of(price)))
                }
                _ => fixed("stand", "Stand and be destroyed"),
            },
            Choice::Advance(true) => fixed("advance", "Advance"),
            Choice::Advance(false) => fixed("hold", "Stay put"),
            Choice::Sector(sector) => (format!("sector:{}", sector + 1), format!("Fight in sector {}", sector + 1)),
            Choice::Holding(Pair { attacker: false, defender: false }) => fixed("held:neither", "No: next turn"),
            Choice::Holding(Pair { attacker: true, defender: true }) => fixed("held:both", "Both do"),
            Choice::Holding(holding) => {
                let side = if holding.attacker { Role::Attacker } else { Role::Defender };
                (format!("held:{}", side.id()), format!("{} does", self.side_name(side)))
            }
            Choice::Try(side, Trial::Return) => {
                (format!("base:{}", side.id()), format!("{} has taken the enemy’s base", self.side_name(side)))
            }
            Choice::Try(_, Trial::Orders(_)) => fixed("orders", "Throw for a unit with no general"),
            Choice::Try(_, Trial::Spot(_)) => fixed("spot", "Throw to spot a hidden unit"),
            Choice::Try(..) => fixed("going", "Throw to move in bad ground"),
            Choice::Throw(die) => (format!("throw:d{}", die.0), die.to_string()),
            Choice::Withdraw(false) => fixed("fight-on", "Fight on"),
            Choice::Withdraw(true) => fixed("withdraw", "Withdraw"),
        };
        offer(id, label, Answer::Choice(choice))
    }

    fn done_label(&self) -> &'static str {
        let battle = &self.battle;
        let state = &self.state;
        match (state.phase, state.period, state.lot) {
            (Phase::Deploy { .. }, ..) => "Finish deploying",
            (Phase::FollowUp { .. }, ..) => "Nothing more",
            (Phase::Retire { .. }, ..) => "Stay put",
            (Phase::Supply, ..) => "That is all",
            _ if !battle.keeps_sequence() => "Next turn",
            (_, Period::SetUp, _) => "Begin the battle",
            (_, Period::Guns | Period::Shooting, _) => "No more fire",
            (_, Period::Movement, _) => "No more moves",
            (_, Period::Combat, _) => "No more attacks",
            (.., Some(Lot::Activations(..))) => "Next card",
            (.., Some(Lot::Dealt(..))) => "Next formation",
            _ if matches!(battle.rules.turn, TurnRule::ChitCup { .. }) => "Next chit",
            (.., Some(_)) => "No other unit",
            _ if battle.venue() == Venue::Table && battle.is_free_for_all(state) => "End the turn",
            _ => "End this side’s turn",
        }
    }
}
