//! A battle, or a game, in a few sentences.

use super::sentences::DiaryTeller;
use crate::engine::battle::{Cause, UnitIx};
use crate::engine::campaign::Report;
use crate::engine::game::Role;
use crate::engine::text::{capitalised, counted, joined, possessive, spelt};
use crate::present::prose::verdict_sentence;

pub(super) fn headline(report: &Report) -> String {
    let engagement = &report.engagement;
    let at = if engagement.place.is_empty() { String::new() } else { format!(" at {}", engagement.place) };
    match report.outcome.verdict.result.winner() {
        Some(side) => {
            let beat = capitalised(&format!(
                "{} beat {}",
                engagement.forces[side].title,
                engagement.forces[side.other()].title
            ));
            if beat.contains(&format!("{} garrison", engagement.place)) {
                format!("{beat}.")
            } else {
                format!("{beat}{at}.")
            }
        }
        None => format!("A drawn battle{at}."),
    }
}

impl DiaryTeller<'_> {
    /// `is_introduced` if the attack has just been told.
    pub(super) fn battle(&mut self, report: &Report, is_introduced: bool) -> String {
        let engagement = &report.engagement;
        let outcome = &report.outcome;
        let mut sentences = vec![self.opening(report, is_introduced), self.verdict(report)];
        sentences.extend(Role::BOTH.map(|side| self.toll(report, side)));
        let fallen =
            engagement.all().filter_map(|unit| Some((engagement.unit(unit), outcome.remains[unit.index()].fate?)));
        sentences.extend(fallen.map(|(general, fate)| format!("{} was {}.", general.name, fate.name())));
        sentences.iter().map(|sentence| capitalised(sentence)).collect::<Vec<_>>().join(" ")
    }

    fn opening(&mut self, report: &Report, is_introduced: bool) -> String {
        let forces = &report.engagement.forces;
        let attacker = &forces.attacker.title;
        let defender = &forces.defender.title;
        let [ours, theirs] = Role::BOTH.map(|side| forces[side].strength().0);
        let general = forces
            .defender
            .units
            .iter()
            .find(|unit| unit.is_general())
            .map(|general| format!(", under {},", general.name))
            .unwrap_or_default();
        let at = report.place.map(|_| format!(" at {}", report.engagement.place)).unwrap_or_default();
        match () {
            _ if !is_introduced => self.one_of(&[
                format!("{attacker} fell on {defender}{at}."),
                format!("{defender}{general} faced the attack of {attacker}{at}."),
                format!("{attacker} brought {ours} SP against the {theirs} of {defender}{at}."),
            ]),
            _ if ours >= 2 * theirs => self.one_of(&[
                format!("Only {defender} stood in its way, with {theirs} SP against {ours}."),
                format!("{defender}{general} was badly outnumbered."),
            ]),
            _ if 4 * theirs >= 5 * ours => self.one_of(&[
                format!("It was a bold stroke, for {defender} had {theirs} SP to its {ours}."),
                format!("{defender}{general} had the advantage of numbers."),
            ]),
            _ => self.one_of(&[
                format!("{defender}{general} stood to meet it."),
                format!("It had {ours} SP, and {defender} had {theirs}."),
                format!("{defender}{general} was ready."),
                format!("Across its path lay {defender}."),
            ]),
        }
    }

    fn verdict(&mut self, report: &Report) -> String {
        let engagement = &report.engagement;
        let verdict = report.outcome.verdict;
        let Some(side) = verdict.result.winner().filter(|_| report.outcome.turns > 0) else {
            return verdict_sentence(engagement, verdict);
        };
        let winner = &engagement.forces[side].banner.name;
        let loser = &engagement.forces[side.other()].banner.name;
        let turns = spelt(report.outcome.turns, "turn");
        let [paid, dealt] = [side, side.other()].map(|side| report.lost(side).0);
        match verdict.cause {
            Cause::Losses if dealt >= 3 * paid => self.one_of(&[
                format!("It was hardly a contest: after {turns} {winner} had the field."),
                format!("{winner} was on top from the first, and in {turns} it was over."),
                format!("In {turns} {} line came apart, and {winner} won with little trouble.", possessive(loser)),
            ]),
            Cause::Losses if dealt <= paid + 2 => self.one_of(&[
                format!("For {turns} it could have gone either way, but {loser} broke first."),
                format!("{winner} won, though {turns} of fighting had left little to choose between them."),
                format!("It was a near thing. After {turns} {winner} was still standing, and {loser} was not."),
            ]),
            Cause::Losses => self.one_of(&[
                format!("After {turns} {loser} had lost too many to go on."),
                format!("{winner} wore the enemy down in {turns} of hard fighting."),
                format!("The fight lasted {turns}, and the day was {}.", possessive(winner)),
            ]),
            Cause::Baseline => self.one_of(&[
                format!("In {turns} {winner} broke clean through to the enemy’s rear."),
                format!("{winner} found a gap, and after {turns} was across {} line of retreat.", possessive(loser)),
                format!("The ground decided it: in {turns} {winner} had overrun {} position.", possessive(loser)),
            ]),
            Cause::Withdrawal => self.one_of(&[
                format!("After {turns} {loser} broke off, to save what was left."),
                format!("{loser} had seen enough in {turns}, and left the field to {winner}."),
            ]),
            _ => verdict_sentence(engagement, verdict),
        }
    }

    fn toll(&mut self, report: &Report, side: Role) -> String {
        let engagement = &report.engagement;
        let is_destroyed = |unit: &UnitIx| {
            !engagement.unit(*unit).is_general() && report.outcome.remains[unit.index()].strength.is_none()
        };
        let destroyed: Vec<&str> =
            engagement.side(side).filter(is_destroyed).map(|unit| &*engagement.unit(unit).name).collect();
        let name = &engagement.forces[side].banner.name;
        let lost = report.lost(side);
        let names = joined(&destroyed, "and");
        match destroyed.len() {
            _ if lost.is_none() => {
                self.one_of(&[format!("{name} came through without loss."), format!("{name} lost nothing.")])
            }
            0 => self.one_of(&[
                format!("{name} lost {lost} SP."),
                format!("It cost {name} {lost} SP."),
                format!("{name} was the poorer by {lost} SP."),
            ]),
            units if units == lost.0 as usize => format!("{name} lost {names}."),
            1..=3 => self.one_of(&[
                format!("{name} lost {lost} SP, with {names} destroyed."),
                format!("{} loss came to {lost} SP, and nothing was left of {names}.", possessive(name)),
                format!("{name} left {lost} SP on the field, the last of {names} among them."),
            ]),
            units => format!("{name} lost {lost} SP, with {} destroyed.", counted(units, "unit")),
        }
    }
}
