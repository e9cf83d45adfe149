//! An earlier battle's result, put right. The difference falls on the units as they are today.

use crate::engine::battle::{BattleResult, Cause, Outcome, Remains, Verdict};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::{Entry, Event, FormationKind, Recovery, Report, SideId, Status};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::rules::Strength;

impl Clerk<'_> {
    pub fn correct(&mut self, report: &Report, result: BattleResult, remains: &[Remains]) -> Result<()> {
        self.as_umpire(|clerk| clerk.put_right(report, result, remains))
    }

    fn put_right(&mut self, report: &Report, result: BattleResult, remains: &[Remains]) -> Result<Event> {
        let engagement = &report.engagement;
        let old = &report.outcome;
        if (result, remains) == (old.verdict.result, &old.remains[..engagement.unit_count()]) {
            refuse!("That is the result as it stands.");
        } else if !engagement.possible_results(remains).contains(&result) {
            refuse!("A side with no units left cannot have won.");
        }
        self.correct_wins(report, result);
        let recovery = if self.design().has_mortal_armies() { self.design().recovery } else { Recovery::Full };
        for (unit, &own) in engagement.all().zip(&report.units) {
            let Some((id, index)) = own.and_then(|own| self.state.locate(own)) else { continue };
            // Any strength that it got back would bring it into the war again.
            if self.state[id].status == Status::Removed {
                continue;
            }
            let was = old.remains[unit.index()];
            let is = remains[unit.index()];
            let member = &mut self.state[id].members[index];
            let scaled = |remains: Remains| remains.surviving().share(member.unit.full.0, engagement.unit(unit).full.0);
            let now = (member.unit.strength + scaled(is) - scaled(was)).min(member.unit.full);
            match (was.fate, is.fate, member.fate) {
                (None, Some(fate), None) => {
                    member.unit.strength = Strength::NONE;
                    self.replace_general(id, index, fate)
                }
                (Some(_), None, _) => {
                    member.fate = None;
                    member.unit.strength = now;
                }
                (_, Some(fate), _) => member.fate = Some(fate),
                (None, None, None) if recovery != Recovery::Full => member.unit.strength = now,
                _ => {}
            }
        }
        let mut story = String::new();
        for id in self.state.formation_ids() {
            let formation = &mut self.state[id];
            if formation.kind == FormationKind::Army && formation.is_active() && !formation.has_troops() {
                formation.strike_off(Status::Destroyed);
                story += &format!(" Nothing is now left of {}.", self.named(id));
            }
            self.revive(id);
        }
        let verdict =
            if result == old.verdict.result { old.verdict } else { Verdict { result, cause: Cause::Reported } };
        let outcome = Outcome {
            verdict,
            remains: remains.to_vec(),
            turns: old.turns,
            score: old.score.filter(|_| verdict == old.verdict),
            remark: old.remark.clone(),
        };
        let [attacker, defender] = Role::BOTH
            .map(|side| format!("{} SP to {}", engagement.lost(remains, side), engagement.forces[side].banner.name));
        let end = result
            .winner()
            .map_or("a draw".to_owned(), |side| format!("a win for {}", engagement.forces[side].banner.name));
        let later = if self.design().is_book() { "" } else { " Every move made since then stands." };
        let story = format!(
            "The umpire corrected the record of {}: {end}, at a cost of {attacker} and {defender}.{story}{later}",
            engagement.name
        );
        Ok(Event::Corrected { number: report.number, outcome, story })
    }

    /// The side that won a battle on the record, whatever it is called now.
    fn winner_of(&self, report: &Report, result: BattleResult) -> Option<SideId> {
        let mut units = report.engagement.side(result.winner()?).filter_map(|unit| *report.units.get(unit.index())?);
        let name = &report.engagement.forces[result.winner()?].banner.name;
        let by_name = self.state.sides().find(|&side| self.war[side].name == *name);
        by_name
            .or_else(|| units.find_map(|unit| self.state.locate(unit)).map(|(formation, _)| self.state[formation].side))
    }

    /// Format 1 did not count victories, and a rule that is brought into an old war may ask for them.
    pub fn recount_wins(&mut self, battles: &[Entry]) {
        let reports = battles.iter().filter_map(Entry::report);
        let winners: Vec<SideId> =
            reports.filter_map(|report| self.winner_of(report, report.outcome.verdict.result)).collect();
        for side in self.state.sides() {
            self.state.wins[side] =
                self.state.wins[side].max(winners.iter().filter(|&&winner| winner == side).count() as u32);
        }
    }

    fn correct_wins(&mut self, report: &Report, result: BattleResult) {
        if let Some(side) = self.winner_of(report, report.outcome.verdict.result) {
            self.state.wins[side] = self.state.wins[side].saturating_sub(1);
        }
        if let Some(side) = self.winner_of(report, result) {
            self.state.wins[side] += 1;
        }
    }
}
