//! A battle's story: how it began, what mattered in it, how it ended, and what it meant.

use chrono::Datelike;

use super::bouts::{Course, Incident};
use super::cast::Cast;
use super::exploits::{Exploit, Feat, Historian, Success};
use super::memory::{PastBattle, Significance};
use super::numbers::{nth, number, times};
use super::phrases::{Blanks, blank, in_mid_sentence};
use super::teller::DiaryTeller;
use crate::engine::army::Fate;
use crate::engine::battle::{Cause, UnitIx};
use crate::engine::campaign::{Event, Manoeuvre, Report};
use crate::engine::game::Role;
use crate::engine::rules::{Arm, Attack};
use crate::engine::text::{as_sentence, joined, spelt};

/// A longer list of units is a casualty return.
const MOST_NAMED: usize = 3;
/// A run of victories is told by its days if it took no more than these.
const MOST_DAYS: i64 = 10;

/// `the Battle of Mainz`, but `Nanawa`.
pub(super) fn battle_in_a_sentence(name: &str) -> String {
    let is_described = [" of ", " off ", " from "].iter().any(|link| name.contains(link));
    if is_described && !name.starts_with("The ") { format!("the {name}") } else { in_mid_sentence(name) }
}

impl DiaryTeller<'_> {
    fn site_of(&self, report: &Report) -> Option<String> {
        let place = &report.engagement.place;
        (!place.is_empty()).then(|| self.at(report.place, place))
    }

    /// `Valmont’s I Corps beat Ostrau’s 2nd Army at Raven Pass.`
    pub(super) fn battle_in_a_line(&self, report: &Report) -> String {
        let engagement = &report.engagement;
        let title = |role: Role| in_mid_sentence(&self.in_full(&engagement.forces[role].title));
        let first = report.outcome.verdict.result.winner();
        let line = match first {
            Some(winner) => format!("{} beat {}", title(winner), title(winner.other())),
            None => format!("{} fought a drawn battle with {}", title(Role::Attacker), title(Role::Defender)),
        };
        let site = self.site_of(report).filter(|_| !line.contains(&format!("{} garrison", engagement.place)));
        as_sentence(&format!("{line} {}", site.unwrap_or_default()))
    }

    /// For the chronicle.
    pub(super) fn battle_in_brief(&mut self, report: &Report) -> String {
        let [attacker, defender] = Role::BOTH.map(|role| in_mid_sentence(&report.engagement.forces[role].banner.name));
        let [ours, theirs] = Role::BOTH.map(|role| report.lost(role));
        let mut sentences =
            vec![self.battle_in_a_line(report), format!("It cost {attacker} {ours} SP, and {defender} {theirs}.")];
        let course = Course::of(&report.engagement, &[]);
        let mut story = BattleStory::new(self, report, &course);
        sentences.extend(story.falls().into_iter().map(|(_, fall)| fall));
        sentences.extend(story.remarks());
        sentences.join(" ")
    }
}

pub(super) struct BattleStory<'a, 'b> {
    teller: &'b mut DiaryTeller<'a>,
    report: &'b Report,
    course: &'b Course,
    cast: Cast<'b>,
}

impl<'a, 'b> BattleStory<'a, 'b> {
    pub fn new(teller: &'b mut DiaryTeller<'a>, report: &'b Report, course: &'b Course) -> Self {
        Self { teller, report, course, cast: Cast::new(&report.engagement) }
    }

    fn say(&mut self, set: &str, blanks: &Blanks) -> String {
        let text = self.teller.say(set, blanks);
        self.cast.meet_those_in(&text);
        text
    }

    fn side(&self, role: Role) -> &'b str {
        &self.report.engagement.forces[role].banner.name
    }

    /// What was ordered at its place since the last battle there.
    fn was_ordered(&self, wanted: Manoeuvre) -> bool {
        let place = self.report.place;
        let events = self.teller.today.iter().map(|entry| &entry.event).rev();
        let is_this = |event: &&Event| matches!(event, Event::Battle(own) if own.number == self.report.number);
        let before = events.skip_while(|event| !is_this(event)).skip(1);
        let mut since = before.take_while(|event| !matches!(event, Event::Battle(other) if other.place == place));
        since
            .any(|event| matches!(event, Event::Manoeuvred { at, deed, .. } if Some(at.id) == place && *deed == wanted))
    }

    /// `approach` is the march that brought it on, if there was one.
    pub fn opening(&mut self, approach: Option<&Event>) -> String {
        let report = self.report;
        let engagement = &report.engagement;
        let teller = &*self.teller;
        let title = |role: Role| teller.army(&engagement.forces[role]);
        let general = |role: Role| self.cast.leader(role).map(|leader| self.cast.general(leader));
        let is_bare = report.place.is_some_and(|place| teller.landmark(place).is_some());
        let place = Some(&engagement.place).filter(|place| !place.is_empty() && !is_bare);
        let march = match approach {
            Some(Event::Attacked { from, to, .. }) => Some((from, to)),
            _ => None,
        };
        let first_place = |unit: UnitIx| self.course.first_places.get(unit.index()).copied().flatten();
        let ground = engagement.side(Role::Defender).find_map(|unit| self.cast.ground(first_place(unit)));
        let has_weekday = teller.setting.goes_by_days() && teller.date.year() > 0;
        let is_garrison = engagement.forces.defender.title == format!("the {} garrison", engagement.place);
        let [ours, theirs] = Role::BOTH.map(|side| engagement.forces[side].strength().0);
        let set = match () {
            _ if engagement.terms.is_at_sea => "opening-at-sea",
            _ if self.was_ordered(Manoeuvre::Stormed) => "opening-storm",
            // An army that marched to the relief was never behind the walls, though the garrison came out to it.
            _ if self.was_ordered(Manoeuvre::Sallied) && march.is_none() => "opening-sally",
            _ if ours >= 2 * theirs => "opening-stronger",
            _ if 4 * theirs >= 5 * ours => "opening-weaker",
            _ if ground.is_some() => "opening-on-ground",
            _ => "opening",
        };
        let blanks = blank("attacker", title(Role::Attacker))
            .with("defender", title(Role::Defender))
            .with_any("attacking general", general(Role::Attacker))
            .with_any("defending general", general(Role::Defender))
            .with_any("at", teller.site_of(report))
            .with_any("place", place)
            .with_any("from", march.and_then(|(from, _)| teller.proper_name(from)))
            .with_any("direction", march.and_then(|(from, to)| teller.heading(from.id, to.id)))
            .with_any("weekday", has_weekday.then(|| teller.date.format("%A")))
            .with_any("ground", ground)
            .favouring(&[&["attacking general", "defending general"], &["at", "place"]]);
        let attacker = title(Role::Attacker);
        let text = self.say(set, &blanks);
        // A town's name is not needed twice in a sentence.
        let place = &engagement.place;
        match is_garrison && text.matches(place.as_str()).count() > 1 + attacker.matches(place).count() {
            true => text.replacen(&format!("he {place} garrison"), "he garrison", 1),
            false => text,
        }
    }

    /// All but the opening, whose words are given so that nobody is introduced twice.
    pub fn after_opening(&mut self, opening: &str) -> String {
        self.cast.meet_those_in(opening);
        let historian = Historian { report: self.report, course: self.course };
        let exploits = historian.exploits();
        let last_blow = historian.last_blow();
        let mut timed: Vec<(usize, String)> = exploits.iter().map(|one| (one.time, self.exploit(one))).collect();
        let last_time = self.course.bouts.len().saturating_sub(1);
        timed.push((last_time, self.ending(last_blow)));
        timed.extend(self.falls());
        timed.sort_by_key(|(time, _)| *time);
        let mut sentences: Vec<String> = timed.into_iter().map(|(_, sentence)| sentence).collect();
        if exploits.is_empty() && last_blow.is_none() {
            sentences.extend(Role::BOTH.into_iter().filter_map(|side| self.units_lost(side)));
        }
        sentences.extend(self.remarks());
        let significance = self.significance();
        sentences.extend(self.margin(significance.is_none()));
        sentences.extend(significance);
        sentences.join(" ")
    }

    /// With its generals, where the reader has met them.
    fn result(&self, winner: Role) -> Blanks {
        let survivor = |side: Role| {
            let leader = self.cast.leader(side)?;
            self.cast.known_leader(side).filter(|_| self.report.outcome.remains[leader.index()].fate.is_none())
        };
        blank("winner", self.side(winner))
            .with("loser", self.side(winner.other()))
            .with_any("winning general", survivor(winner))
            .with_any("losing general", survivor(winner.other()))
    }

    fn parties(&mut self, success: Success) -> Blanks {
        blank("unit", self.cast.subject(success.unit())).with("enemy", self.cast.unit(success.enemy()))
    }

    /// For one that destroyed its enemy: the two parties, and a clause such as `Ostrau’s Black Lancers rode down A Battery on the hill`.
    fn deed(&mut self, success: Success) -> Blanks {
        let engagement = &self.report.engagement;
        let is_guns = |unit| matches!(engagement.unit(unit).arm, Arm::Guns | Arm::MachineGuns);
        let set = match (success.bout.attack, engagement.unit(success.unit()).arm) {
            _ if engagement.terms.is_at_sea => "deed-at-sea",
            _ if is_guns(success.unit()) => "deed-by-guns",
            (Attack::Fire, _) | (_, Arm::Air) => "deed-by-fire",
            _ if success.by == Role::Defender && !is_guns(success.enemy()) => "deed-in-defence",
            (_, Arm::Horse | Arm::HorseBows) if success.by == Role::Attacker => "deed-by-horse",
            _ => "deed-by-foot",
        };
        let parties = self.parties(success);
        let deed = self.say(set, &parties);
        let ends_with_the_attacked = deed.ends_with(&self.cast.unit(success.bout.units.defender));
        let is_in_town = success.bout.area == engagement.ground.town;
        match self.cast.ground(success.bout.area).filter(|_| ends_with_the_attacked && !is_in_town) {
            Some(ground) => parties.with("deed", format!("{deed} {ground}")),
            None => parties.with("deed", deed),
        }
    }

    fn exploit(&mut self, exploit: &Exploit) -> String {
        let counted = |blanks: Blanks, count| {
            blanks.with("count", number(count)).with("times", times(count)).with("nth", nth(count))
        };
        let engagement = &self.report.engagement;
        let (set, blanks) = match exploit.feat {
            Feat::TurningPoint(success) => {
                let winner = engagement.side_of(success.unit());
                self.cast.turn_to(winner);
                ("turning-point", self.deed(success).and(self.result(winner)))
            }
            Feat::FirstLoss(success) => ("first-loss", self.deed(success)),
            Feat::Flank(success) => ("flank", self.parties(success)),
            Feat::Persistence { success, attacks } => (
                if success.destroys() { "persistence" } else { "persistence-for-ground" },
                counted(self.parties(success), attacks).with_any("ground", self.cast.ground(success.bout.area)),
            ),
            Feat::Stand { last, attacks } | Feat::LastStand { last, attacks } => {
                let unit = last.units.defender;
                let mut defences = self.course.bouts.iter().filter(|bout| bout.units.defender == unit);
                let ground = self.cast.ground(last.area).filter(|_| defences.all(|bout| bout.area == last.area));
                (
                    if matches!(exploit.feat, Feat::Stand { .. }) { "stand" } else { "last-stand" },
                    counted(blank("unit", self.cast.subject(unit)), attacks).with_any("ground", ground),
                )
            }
            Feat::Scourge { unit, ref victims } => {
                ("scourge", blank("unit", self.cast.subject(unit)).with("enemy", self.list(victims)))
            }
            Feat::Incident(unit, incident) => {
                let blanks = blank("unit", self.cast.subject(unit));
                match incident {
                    Incident::Rout => ("rout", blanks),
                    Incident::Ambush => ("ambush", blanks),
                    Incident::Arrival => ("arrival", blanks),
                }
            }
        };
        self.say(set, &blanks)
    }

    fn list(&self, units: &[UnitIx]) -> String {
        let named = if units.len() > MOST_NAMED { MOST_NAMED - 1 } else { units.len() };
        let mut names: Vec<String> = units[..named].iter().map(|&unit| self.cast.unit(unit)).collect();
        names.extend((named < units.len()).then(|| spelt(units.len() - named, "other unit")));
        joined(&names, "and")
    }

    /// Each with its time. One that is in no combat comes last.
    fn falls(&mut self) -> Vec<(usize, String)> {
        let engagement = &self.report.engagement;
        let mut falls = Vec::new();
        for general in engagement.all() {
            let Some(fate) = self.report.outcome.remains[general.index()].fate else { continue };
            let side = engagement.side_of(general);
            let bout = self.course.bouts.iter().enumerate().find(|(_, bout)| bout.fallen.contains(&general));
            let is_comrade = |&unit: &UnitIx| unit != general && engagement.side_of(unit) == side;
            let comrade =
                bout.and_then(|(_, bout)| Role::BOTH.map(|role| bout.units[role]).into_iter().find(is_comrade));
            let blanks = blank("general", self.cast.general_and_side(general))
                .with_any("side", self.cast.has_met(general).then(|| self.side(side)))
                .with_any("unit", comrade.map(|unit| self.cast.unit(unit)));
            let set = if fate == Fate::Killed { "general-killed" } else { "general-captured" };
            let time = bout.filter(|_| fate == Fate::Killed).map_or(usize::MAX, |(time, _)| time);
            falls.push((time, self.say(set, &blanks)));
        }
        falls
    }

    /// One of the winner's units that ended on the ground that won the battle.
    fn ground_gainer(&self, winner: Role) -> Option<String> {
        let engagement = &self.report.engagement;
        let board = engagement.ground.board.board();
        let areas = match (self.report.outcome.verdict.cause, &engagement.terms.sides[winner].objective) {
            (Cause::Objective, Some(objective)) if objective.by.is_none() => &objective.areas[..],
            (Cause::Town, _) => engagement.ground.town.as_slice(),
            (Cause::Baseline, _) => board.baseline(winner.other()),
            _ => return None,
        };
        let is_there = |&unit: &UnitIx| {
            let place = self.course.last_places.get(unit.index()).copied().flatten();
            !engagement.unit(unit).is_general() && place.is_some_and(|area| areas.contains(&area))
        };
        engagement.side(winner).find(is_there).map(|unit| self.cast.unit(unit))
    }

    fn ending(&mut self, last_blow: Option<Success>) -> String {
        let terms = &self.report.engagement.terms;
        let verdict = self.report.outcome.verdict;
        let Some(winner) = verdict.result.winner() else {
            let set = match verdict.cause {
                Cause::Nightfall => "end-drawn-at-nightfall",
                Cause::Losses | Cause::Kills | Cause::Exhaustion if !terms.is_at_sea => "end-drawn-in-ruin",
                _ => "end-drawn",
            };
            return self.say(set, &Blanks::default());
        };
        let is_storm = self.was_ordered(Manoeuvre::Stormed);
        self.cast.turn_to(winner);
        let is_crushing = last_blow.is_some_and(Success::destroys);
        let deed = match last_blow {
            Some(success) if is_crushing => self.deed(success),
            Some(success) if !is_storm => self.parties(success),
            _ => Blanks::default().with_any("unit", self.ground_gainer(winner)),
        };
        let set = match verdict.cause {
            _ if is_storm && winner == Role::Defender => "end-of-failed-storm",
            _ if is_storm => "end-by-storm",
            _ if is_crushing => "end-by-blow",
            _ if last_blow.is_some() => "end-by-last-straw",
            _ if terms.is_at_sea => "end-at-sea",
            Cause::Town => "end-by-storm",
            Cause::Losses | Cause::Kills => "end-by-losses",
            Cause::Baseline => "end-by-breakthrough",
            Cause::Objective => "end-by-objective",
            Cause::Withdrawal => "end-by-withdrawal",
            Cause::Exhaustion => "end-by-exhaustion",
            Cause::Nightfall => "end-at-nightfall",
            Cause::Reported => "end-as-reported",
        };
        let blanks = self
            .result(winner)
            .and(deed)
            .favouring(&[&["deed", "unit"]])
            .with_any("objective", terms.sides[winner].objective.as_ref().map(|objective| &objective.name));
        self.say(set, &blanks)
    }

    fn units_lost(&mut self, side: Role) -> Option<String> {
        let engagement = &self.report.engagement;
        let is_destroyed = |&unit: &UnitIx| {
            !engagement.unit(unit).is_general() && !self.report.outcome.remains[unit.index()].is_present(false)
        };
        let destroyed: Vec<UnitIx> = engagement.side(side).filter(is_destroyed).collect();
        let owner = format!("{} ", crate::engine::text::possessive(self.side(side)));
        let blanks = blank("side", self.side(side)).with("unit", self.list(&destroyed).replace(&owner, "the "));
        (!destroyed.is_empty()).then(|| self.say("units-lost", &blanks))
    }

    /// The player's own line, and the unit that he has picked out.
    fn remarks(&mut self) -> Vec<String> {
        let remark = &self.report.outcome.remark;
        let line = (!remark.line.is_empty()).then(|| as_sentence(&remark.line));
        let mention = remark.mention.map(|unit| blank("unit", self.cast.subject(unit)));
        let mention = mention.map(|blanks| self.say("mention", &blanks));
        line.into_iter().chain(mention).collect()
    }

    /// A near thing is one in which the winner lost a quarter of its strength, and four fifths of the loser's share.
    fn margin(&mut self, has_room: bool) -> Option<String> {
        let report = self.report;
        let winner = report.outcome.verdict.result.winner()?;
        let share =
            |side: Role| f64::from(report.lost(side).0) / f64::from(report.engagement.forces[side].strength().0.max(1));
        let set = match (share(winner), share(winner.other())) {
            _ if report.outcome.verdict.cause == Cause::Exhaustion => return None,
            (paid, dealt) if paid >= 0.25 && paid >= 0.8 * dealt => "near-thing",
            (0.0, dealt) if dealt > 0.0 && has_room => "bloodless",
            _ => return None,
        };
        Some(self.say(set, &self.result(winner)))
    }

    /// And remembers the battle. Those of a book have nothing to do with each other.
    fn significance(&mut self) -> Option<String> {
        let report = self.report;
        let setting = self.teller.setting;
        if setting.view.design().is_book() {
            return None;
        }
        let site = self.teller.site_of(report);
        let site = site.unwrap_or_else(|| format!("at {}", battle_in_a_sentence(&report.engagement.name)));
        let battle = PastBattle::of(report, self.teller.date, site);
        let words = report.outcome.verdict.result.winner().and_then(|winner| self.meaning(&battle, winner));
        self.teller.memory.remember(battle);
        words.map(|(set, blanks)| self.say(set, &blanks))
    }

    fn meaning(&self, battle: &PastBattle, winner: Role) -> Option<(&'static str, Blanks)> {
        let setting = self.teller.setting;
        let is_standing = |general: &UnitIx| self.report.outcome.remains[general.index()].fate.is_none();
        let general = self.cast.leader(winner).filter(is_standing).map(|leader| self.cast.general_and_side(leader));
        let blanks = self.result(winner).with_any("winning general", general.as_ref());
        let counted = |count| blanks.clone().with("count", number(count)).with("nth", nth(count));
        Some(match self.teller.memory.significance(battle, general.is_some(), setting.has_gaps())? {
            Significance::First => ("first-battle", blanks),
            Significance::Revenge(past) => ("revenge", blanks.with("earlier", &past.whereabouts)),
            Significance::RevengeOnTheSpot => ("revenge-on-the-spot", blanks),
            Significance::GeneralInForm { victories, days } => {
                let is_brief = setting.goes_by_days() && (1..=MOST_DAYS).contains(&days);
                ("general-in-form", counted(victories).with_any("days", is_brief.then(|| spelt(days, "day"))))
            }
            Significance::SideInForm { victories } => ("side-in-form", counted(victories)),
            Significance::LuckTurns { defeats } => ("luck-turns", counted(defeats)),
            Significance::Bloodiest => ("bloodiest", blanks),
        })
    }
}
