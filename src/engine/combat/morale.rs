//! One unit's test of morale.

use std::convert::Infallible;

use serde::Serialize;

use super::{Fighter, Response, Score};
use crate::engine::dice::Face;
use crate::engine::game::{Game, Need, Role, Sink};
use crate::engine::rules::{MoraleRule, Occasion, RuleSet, Strength, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nerve {
    Steady,
    Shaken,
    Retreat,
    Rout,
    /// It failed to hold back from a fleeing enemy.
    Pursues,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoraleTest {
    pub fighter: Fighter,
    pub occasion: Occasion,
    /// It lost a melee by so many to one; 0 if it did not.
    pub lost_by: u8,
    /// Its casualties beyond its stamina.
    pub excess: Strength,
    pub thrown: u8,
    pub sum: u8,
    /// The die that would be dropped so far.
    pub worst: Option<Face>,
}

/// What a test reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tested {
    Die(Face),
    Result { test: MoraleTest, total: i16, nerve: Nerve },
}

impl MoraleTest {
    pub fn new(fighter: Fighter, occasion: Occasion) -> Self {
        Self { fighter, occasion, lost_by: 0, excess: Strength::NONE, thrown: 0, sum: 0, worst: None }
    }

    pub fn dropped(&self) -> Option<Face> {
        self.worst
    }
}

/// The rules of morale, as a game of their own.
#[derive(Clone, Copy)]
pub struct Morale<'a>(pub &'a MoraleRule);

impl<'a> Morale<'a> {
    pub fn of(rules: &'a RuleSet) -> Option<Self> {
        rules.morale.as_ref().map(Self)
    }

    /// For light troops, who count their heads instead, how many figures make a die.
    pub fn head_count(self, test: &MoraleTest) -> Option<u8> {
        let applies = |&(word, _): &(Words, u8)| test.fighter.words.has_any(word) && test.occasion != Occasion::Pursuit;
        self.0.head_count.filter(applies).map(|(_, figures)| figures)
    }

    fn drops_one(self, test: &MoraleTest) -> bool {
        self.head_count(test).is_none() && test.fighter.words.has_any(self.0.extra_die)
    }

    pub fn dice(self, test: &MoraleTest) -> u8 {
        match self.head_count(test) {
            Some(figures) => (test.fighter.started.0 as u8).div_ceil(figures),
            None => self.0.dice + u8::from(self.drops_one(test)),
        }
    }

    /// The rule's modifiers. A head count and a pursuit have none.
    pub fn score(self, test: &MoraleTest) -> Score {
        let is_plain = self.head_count(test).is_some() || test.occasion == Occasion::Pursuit;
        let modifiers: &[_] = if is_plain { &[] } else { &self.0.modifiers };
        Score::modified(self.0.die, modifiers.iter().enumerate(), Role::Attacker, &test.fighter, Words::NONE)
    }

    /// What losing a melee takes off, and what its excess casualties do.
    pub fn penalties(self, test: &MoraleTest) -> [i16; 2] {
        let row = usize::from(test.lost_by).checked_sub(2).filter(|_| self.head_count(test).is_none());
        let lost_by = row.and_then(|row| self.0.lost_by.get(row).or(self.0.lost_by.last()));
        [lost_by.map_or(0, |&add| add.into()), if self.0.less_excess { -(test.excess.0 as i16) } else { 0 }]
    }

    pub fn added(self, test: &MoraleTest) -> i16 {
        self.score(test).total + self.penalties(test).iter().sum::<i16>()
    }

    /// The least total with which this unit is steady.
    pub fn steady(self, test: &MoraleTest) -> i8 {
        let own = self.0.steady_by_quality.iter().find(|(quality, _)| test.fighter.words.has_any(*quality));
        own.map_or(self.0.steady, |&(_, total)| total)
    }

    fn total(self, test: &MoraleTest) -> i16 {
        i16::from(test.sum - test.worst.map_or(0, |face| face.0)) + self.added(test)
    }

    /// `None` until every die is down.
    pub fn result(self, test: &MoraleTest) -> Option<Nerve> {
        let rule = self.0;
        let total = self.total(test);
        let reaches = |least: i8| total >= least.into();
        (test.thrown == self.dice(test)).then(|| match self.head_count(test) {
            Some(_) if total < test.fighter.strength.0 as i16 => Nerve::Steady,
            Some(_) => Nerve::Rout,
            None if test.occasion == Occasion::Pursuit && total > rule.holds_back_up_to.into() => Nerve::Pursues,
            None if test.occasion == Occasion::Pursuit => Nerve::Steady,
            None if reaches(self.steady(test)) && test.fighter.words.has_any(rule.shaken_at_best) => Nerve::Shaken,
            None if reaches(self.steady(test)) => Nerve::Steady,
            None if rule.shaken.is_some_and(reaches) => Nerve::Shaken,
            None if rule.retreat.is_none_or(reaches) => Nerve::Retreat,
            None => Nerve::Rout,
        })
    }
}

impl Game for Morale<'_> {
    type Player = Role;
    type Subgame = Infallible;
    type State = MoraleTest;
    type Choice = Response;
    type Fact = Tested;

    fn need(&self, test: &MoraleTest) -> Need {
        if test.thrown < self.dice(test) { Need::Throw(Role::Attacker, self.0.die) } else { Need::Nothing }
    }

    fn choices(&self, _: &MoraleTest, _: &mut Vec<Response>) {}

    fn choose(&self, _: &mut MoraleTest, _: Response, _: &mut impl Sink<Tested>) {}

    fn throw(&self, test: &mut MoraleTest, face: Face, facts: &mut impl Sink<Tested>) {
        facts.note(Tested::Die(face));
        test.thrown += 1;
        test.sum = test.sum.saturating_add(face.0);
        if self.drops_one(test) {
            // A low total holds a unit back from pursuit; everywhere else a high one is wanted.
            let worse = if test.occasion == Occasion::Pursuit { Face::max } else { Face::min };
            test.worst = Some(test.worst.map_or(face, |worst| worse(worst, face)));
        }
        if let Some(nerve) = self.result(test) {
            facts.note(Tested::Result { test: *test, total: self.total(test), nerve });
        }
    }
}
