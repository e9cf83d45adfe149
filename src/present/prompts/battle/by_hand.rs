//! Corrections by hand, and the form for a result.

use super::number;
use crate::engine::army::Fate;
use crate::engine::battle::{Correction, Phase, Remains, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::game::{Pair, Role, Unrecorded};
use crate::engine::play::Answer;
use crate::engine::rules::Strength;
use crate::engine::text::{signed, spelt};
use crate::engine::view::Fighting;
use crate::present::prompts::Offer;
use crate::present::prompts::prompt::{Prompt, offer};
use crate::present::prose::result_headline;

fn correction(id: impl Into<String>, label: impl Into<String>, correction: Correction) -> Offer {
    offer(id, label, Answer::Correct(correction))
}

impl Fighting {
    /// Every correction by hand that the battle would take just now.
    pub(super) fn corrections(&self) -> Vec<Offer> {
        let battle = &self.battle;
        let state = &self.state;
        let mut all = match state.phase {
            Phase::Fight(fight) => {
                let each = Role::BOTH
                    .map(|role| self.throw_changes(role, fight.units[role], fight.combat.fighters[role].extra));
                let switch =
                    correction("switch", format!("{} instead", fight.combat.attack.other().name()), Correction::Switch);
                [each.concat(), vec![switch, correction("call-off", "Call off this combat", Correction::CallOff)]]
                    .concat()
            }
            Phase::Morale { unit, test, .. } => [
                self.throw_changes(Role::Attacker, unit, test.fighter.extra),
                vec![correction("call-off", "Skip this test", Correction::CallOff)],
            ]
            .concat(),
            _ => Vec::new(),
        };
        let turns = [state.turn.saturating_sub(1), state.turn + 1];
        all.extend(
            turns
                .map(|turn| correction(format!("turn:{turn}"), format!("Make it turn {turn}"), Correction::Turn(turn))),
        );
        all.retain(|offer| self.would_take(offer));
        for unit in battle.engagement.all().filter(|_| !state.phase.is_half_thrown()) {
            let other = self.possible_remains(unit).into_iter().filter(|other| other.2 != state[unit].remains);
            all.extend(other.map(|(id, label, remains)| {
                correction(
                    format!("set:{}:{id}", number(unit)),
                    format!("{}: {label}", self.name(unit)),
                    Correction::Remains { unit, remains },
                )
            }));
            all.extend(self.rearrangements(unit));
        }
        all
    }

    fn would_take(&self, offer: &Offer) -> bool {
        matches!(offer.answer, Answer::Correct(correction) if self.battle.correct(&mut self.state.clone(), correction, &mut Unrecorded).is_ok())
    }

    fn throw_changes(&self, role: Role, unit: UnitIx, extra: i8) -> Vec<Offer> {
        let name = self.name(unit);
        let side = role.id();
        let ticks = self.battle.ticks(&self.state, role).into_iter().map(|tick| {
            let (verb, not) = if tick.on { ("untick", "not ") } else { ("tick", "") };
            let label = format!("{name}: {not}{}", tick.name.to_lowercase());
            correction(
                format!("{verb}:{side}:{}", tick.id),
                label,
                Correction::Tick { role, word: tick.word, on: !tick.on },
            )
        });
        let extras = (-3..=3).filter(|&add| add != extra).map(|add| {
            correction(
                format!("mod:{side}:{add}"),
                format!("{name}: other modifier {}", signed(add)),
                Correction::Extra { role, add },
            )
        });
        let needs = (1..=self.battle.rules.melee.die.0).filter(|_| self.battle.takes_own_need()).map(|need| {
            correction(
                format!("need:{side}:{need}"),
                format!("{name}: needs {need} or less"),
                Correction::Need { role, need: Some(need) },
            )
        });
        ticks.chain(extras).chain(needs).collect()
    }

    /// Changes to a unit other than its strength: its nerve, its ammunition, whom it is engaged with, or its sector.
    pub fn rearrangements(&self, unit: UnitIx) -> Vec<Offer> {
        let battle = &self.battle;
        let state = &self.state;
        let side = self.battle.troop(unit).side;
        if battle.troop(unit).is_general || !battle.is_present(state, unit) || state.phase.is_half_thrown() {
            return Vec::new();
        }
        let change = |verb: &str, detail: String, label: String, change| {
            correction(format!("{verb}:{}{detail}", number(unit)), format!("{}: {label}", self.name(unit)), change)
        };
        let own = &state[unit];
        let mut all = Vec::new();
        if battle.rules.morale.as_ref().is_some_and(|morale| morale.shaken.is_some()) {
            let remains = Remains { is_shaken: !own.remains.is_shaken, ..own.remains };
            let word = if own.remains.is_shaken { "steady" } else { "shaken" };
            all.push(change("set", format!(":{word}"), word.to_owned(), Correction::Remains { unit, remains }));
        }
        all.push(change("test", String::new(), "test morale".to_owned(), Correction::Test(unit)));
        for rounds in own.ammunition.into_iter().flat_map(|now| [now.checked_sub(1), now.checked_add(1)]).flatten() {
            all.push(change(
                "shots",
                format!(":{rounds}"),
                format!("{} left", spelt(rounds, "shot")),
                Correction::Ammunition { unit, rounds },
            ));
        }
        all.retain(|offer| self.would_take(offer));
        let engage = |enemy: UnitIx| {
            let engaged = state.foes(unit).all(|foe| foe != enemy);
            let (verb, words) = if engaged { ("engage", "engaged with") } else { ("free", "no longer engaged with") };
            change(
                verb,
                format!(":{}", number(enemy)),
                format!("{words} {}", self.name(enemy)),
                Correction::Engage { units: Pair::new(unit, enemy), engaged },
            )
        };
        let place = |to: Area| {
            change(
                "place",
                format!(":{}", self.area_id(to)),
                format!("to {}", self.area_name(to)),
                Correction::Place { unit, to },
            )
        };
        let others: Vec<Offer> = match battle.venue() {
            Venue::Board => battle
                .board
                .baseline(side)
                .iter()
                .copied()
                .chain(battle.board.reserve(side))
                .filter(|&area| Some(area) != own.at)
                .map(place)
                .collect(),
            _ => battle.fighting(state, side.other()).map(engage).collect(),
        };
        // These stand or fall together, and a large battle has thousands.
        let are_allowed = others.first().is_some_and(|first| self.would_take(first));
        all.into_iter().chain(others.into_iter().filter(|_| are_allowed)).collect()
    }

    /// Every state that a unit could be left in, from the best to the worst, each with an id and a label.
    pub fn possible_remains(&self, index: UnitIx) -> Vec<(String, String, Remains)> {
        let unit = self.battle.engagement.unit(index);
        let rules = &self.battle.rules;
        let named = |word: &str, remains| (word.to_owned(), word.to_owned(), remains);
        let left = |left: u32| {
            (left.to_string(), format!("{} left", rules.measure.of(Strength(left))), Remains::left(Strength(left)))
        };
        let standing = (1..=unit.strength.0).rev().map(left);
        let fates = [Fate::Killed, Fate::Captured].map(|fate| named(fate.name(), Remains::fallen(fate)));
        let shaken =
            rules.has_stamina().then(|| named("shaken", Remains { is_shaken: true, ..Remains::left(Strength::NONE) }));
        match unit.is_general() {
            true if self.battle.unit_type(index).fights => standing.chain(fates).collect(),
            true => [named("safe", Remains::left(unit.strength))].into_iter().chain(fates).collect(),
            false => standing
                .chain(shaken)
                .chain([("0".to_owned(), "destroyed".to_owned(), Remains::left(Strength::NONE))])
                .collect(),
        }
    }

    /// What a unit is once it is down to so much, if it can be.
    pub fn remains_at(&self, unit: UnitIx, strength: Strength) -> Option<Remains> {
        let is_untouchable = self.battle.troop(unit).is_general && !self.battle.unit_type(unit).fights;
        let mut all = self.possible_remains(unit).into_iter().map(|(.., remains)| remains);
        all.find(|remains| remains.strength == strength && !is_untouchable)
    }

    pub fn form_prompt(&self) -> Prompt {
        let (engagement, Some(form)) = (&self.battle.engagement, &self.form) else { return Prompt::default() };
        let results = engagement.possible_results(&form.remains).into_iter();
        let results =
            results.map(|result| offer(result.id(), result_headline(engagement, result), Answer::Result(result)));
        let reports = |unit: UnitIx, prefix: String| {
            let each = self.possible_remains(unit).into_iter();
            each.map(move |(id, label, remains)| {
                offer(
                    format!("{prefix}{id}"),
                    format!("{}: {label}", self.name(unit)),
                    Answer::Report { unit, remains },
                )
            })
        };
        let mut also = vec![offer("back", "Go back", Answer::Back)];
        let (text, options) = if form.next.index() < engagement.unit_count() {
            also.extend(results);
            (format!("How did {} end the battle?", self.name(form.next)), reports(form.next, String::new()).collect())
        } else {
            ("Who won? A score may be given first, as score:20-12.".to_owned(), results.collect())
        };
        also.extend(engagement.all().flat_map(|unit| reports(unit, format!("set:{}:", number(unit)))));
        Prompt { also, ..Prompt::new("Enter the result", text, options) }
    }
}
