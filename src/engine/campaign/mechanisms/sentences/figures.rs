//! The values of tallies, counts, amounts and conditions. Whatever is not there counts as 0, and has no word true of it.

use chrono::Datelike;

use super::reckoner::Reckoner;
use super::state::Topic;
use crate::engine::army::Unit;
use crate::engine::board::Terrain;
use crate::engine::campaign::rulebook::{BLANKS, blanks_in};
use crate::engine::campaign::{
    Amount, Character, Claim, Condition, Count, Factor, Formation, FormationId, FormationKind, Holder, Meaning,
    Mention, PlainWord, Rank, Situation, Tally, TallyRef, Viewer,
};
use crate::engine::dice::Face;
use crate::engine::game::Role;
use crate::engine::rules::{Arm, Strength};

impl Situation<'_> {
    pub fn tally(self, tally: &Tally, holder: Holder) -> i32 {
        let changed = self.state.sentences.tallies.get(&(tally.key, holder)).map(|&value| value.into());
        tally.held(changed.or_else(|| tally.start.constant()).unwrap_or(0))
    }

    /// Its general's, if the war's rules give him one, and otherwise its side's.
    pub fn character_of(self, formation: FormationId) -> Character {
        let tally = self.design().rulebook.tallies.iter().find(|tally| tally.is_character);
        let general = tally.and_then(|_| self.reckoner(Topic::of(Holder::Formation(formation))).general());
        let own =
            tally.zip(general).and_then(|(tally, general)| tally.character(self.tally(tally, general.topic.subject)));
        own.unwrap_or_else(|| self.state.character_of(self.state[formation].side))
    }

    pub fn may_know(self, viewer: Viewer, tally: &Tally, holder: Holder) -> bool {
        let Viewer::Side(side) = viewer else { return true };
        !tally.is_secret || self.side_of(holder).is_some_and(|own| self.state.relations.are_friends(side, own))
    }
}

impl<'a> Reckoner<'a> {
    pub fn tally(self, named: &TallyRef) -> Option<(&'a Tally, Holder)> {
        let tally = self.now.design().rulebook.tally(named.key)?;
        Some((tally, self.reach(named.reach)?.holder(tally.of)?))
    }

    pub fn factor(self, factor: &Factor) -> i32 {
        match factor {
            Factor::Tally(named) => self.tally(named).map_or(0, |(tally, holder)| self.now.tally(tally, holder)),
            Factor::Count(reach, count) => {
                self.reach(*reach).map_or(0, |own| own.count(*count).min(i32::MAX as usize) as i32)
            }
            Factor::Number(_) | Factor::Dice { .. } => 0,
        }
    }

    pub fn total(self, amount: &Amount, faces: &mut std::slice::Iter<Face>) -> i64 {
        amount.total(faces, |factor| self.factor(factor))
    }

    /// Of one that has no dice.
    pub fn figure(self, amount: &Amount) -> i64 {
        self.total(amount, &mut [].iter())
    }

    /// Adds up the subject's units. A general's are those that he leads, and a side's are all that it has in the field.
    fn sum(self, measure: impl Fn(&Unit) -> usize) -> usize {
        let state = self.now.state;
        let of = |formation: &Formation| formation.units().map(&measure).sum::<usize>();
        let all = || state.formations.iter().filter(|one| one.is_active());
        match (self.topic.subject, self.member()) {
            (_, Some(member)) if !member.unit.is_general() => measure(&member.unit),
            (Holder::Formation(_) | Holder::Unit(_), _) => self.formation().map_or(0, |own| of(&state[own])),
            (Holder::Side(side), _) => all().filter(|one| one.side == side).map(of).sum(),
            (Holder::Place(place), _) => all().filter(|one| one.place() == Some(place)).map(of).sum(),
            (Holder::War, _) => all().map(of).sum(),
        }
    }

    fn count(self, count: Count) -> usize {
        let state = self.now.state;
        let is_fit = |unit: &Unit| !unit.is_general() && !unit.strength.is_none();
        let of_side = |count: &dyn Fn(_) -> usize| self.side().map_or(0, count);
        match count {
            Count::Turn => state.turn.0 as usize,
            Count::Month => state.date.month() as usize,
            Count::Wins => of_side(&|side| state.wins[side] as usize),
            Count::Towns => of_side(&|side| self.now.towns(side)),
            Count::Places => of_side(&|side| self.now.places_held(side)),
            Count::Square => of_side(&|side| state.track.square(side).into()),
            Count::Formations => {
                let armies = state.formations.iter().filter(|one| one.is_active() && one.kind == FormationKind::Army);
                let side = self.side();
                armies.filter(|one| side.is_none_or(|side| one.side == side)).count()
            }
            Count::Units => self.sum(|unit| is_fit(unit).into()),
            Count::Horse => self.sum(|unit| (is_fit(unit) && matches!(unit.arm, Arm::Horse | Arm::HorseBows)).into()),
            Count::Strength => self.sum(|unit| unit.strength.0 as usize),
            Count::Missing => {
                self.sum(|unit| if unit.is_general() { 0 } else { (unit.full - unit.strength).0 as usize })
            }
            Count::Lost => self.lost().0 as usize,
            Count::Neighbours => {
                let links = self.now.map().zip(self.place()).map_or(&[][..], |(map, place)| &map.place(place).links);
                of_side(&|side| links.iter().filter(|&&next| self.now.holder(next) == Some(side)).count())
            }
            Count::Siege => self.place().map_or(0, |place| state.turns_besieged(place) as usize),
        }
    }

    fn lost(self) -> Strength {
        let subject = match self.topic.subject {
            Holder::Formation(_) if let Some(lost) = self.topic.lost => return lost,
            Holder::Unit(_) if self.member().is_some_and(|member| member.unit.is_general()) => {
                self.formation().map(Holder::Formation)
            }
            Holder::War | Holder::Place(_) => None,
            subject => Some(subject),
        };
        let losses = self.battle().into_iter().flat_map(|(note, _)| &note.losses);
        let is_counted = |loser: Holder| subject.map_or(matches!(loser, Holder::Side(_)), |subject| loser == subject);
        losses.filter(|loss| is_counted(loss.0)).map(|loss| loss.1).sum()
    }

    pub fn holds(self, condition: &Condition, faces: &[Face]) -> bool {
        let mut faces = faces.iter();
        let is_so = match &condition.claim {
            Claim::Compare(left, sign, right) => {
                sign.holds(self.total(left, &mut faces), self.total(right, &mut faces))
            }
            Claim::Word { reach, id, meaning } => self.reach(*reach).is_some_and(|own| own.is(id, *meaning)),
        };
        is_so != condition.is_negated
    }

    /// Whether all hold that need no dice.
    pub fn may_hold(self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| condition.is_diced() || self.holds(condition, &[]))
    }

    /// The terrain of the place in hand, or of a chain's or a track's battle, and whether a town stands there.
    fn ground(self) -> Option<(Terrain, bool)> {
        match self.now.map() {
            Some(map) => self.place().map(|place| map.place(place)).map(|place| (place.terrain, place.rank.is_some())),
            None => self.now.meeting_in_hand().map(|meeting| (meeting.terrain, meeting.town)),
        }
    }

    fn is(self, id: &str, meaning: Meaning) -> bool {
        let state = self.now.state;
        match meaning {
            Meaning::Plain(word) => self.is_plainly(word),
            Meaning::Side(side) => self.side() == Some(side),
            Meaning::Place(place) => self.place() == Some(place),
            Meaning::Terrain(terrain) => self.ground().is_some_and(|ground| ground.0 == terrain),
            Meaning::Season => self.now.design().rulebook.is_season(id, state.turn, state.date),
            Meaning::Troops => {
                let is_wanted = |unit: &Unit| unit.answers_to(id, &self.now.war.rules);
                let has_some =
                    || self.sum(|unit| (is_wanted(unit) && (unit.is_general() || !unit.strength.is_none())).into()) > 0;
                self.member().map_or_else(has_some, |member| is_wanted(&member.unit))
            }
        }
    }

    fn is_plainly(self, word: PlainWord) -> bool {
        let state = self.now.state;
        let winner = || self.battle().and_then(|(note, role)| Some((note.result?.winner(), role)));
        let any_force = |is_so: fn(&Formation) -> bool| match self.topic.subject {
            Holder::Formation(_) | Holder::Unit(_) => self.formation().is_some_and(|own| is_so(&state[own])),
            _ => self.forces().into_iter().any(|id| is_so(&state[id])),
        };
        match word {
            PlainWord::Won => winner().is_some_and(|(winner, own)| winner == Some(own)),
            PlainWord::Beaten => winner().is_some_and(|(winner, own)| winner == Some(own.other())),
            PlainWord::Drew => winner().is_some_and(|(winner, _)| winner.is_none()),
            PlainWord::Attacking => self.battle().is_some_and(|(_, role)| role == Role::Attacker),
            PlainWord::Destroyed => match self.member() {
                Some(member) if member.unit.is_general() => member.fate.is_some(),
                Some(member) => member.unit.strength.is_none(),
                None => !any_force(Formation::has_troops),
            },
            PlainWord::Fell => self.battle().is_some_and(|(note, role)| match self.topic.subject {
                Holder::Unit(unit) => note.fallen.contains(&unit),
                _ => note.formations[role]
                    .iter()
                    .flat_map(|&id| &state[id].members)
                    .any(|one| note.fallen.contains(&one.id)),
            }),
            PlainWord::Worn => self.count(Count::Missing) > 0,
            PlainWord::Moved => any_force(|one| one.has_moved),
            PlainWord::Rested => {
                !any_force(|one| one.is_tired) && self.formation().is_none_or(|own| !state.is_shut_in(own))
            }
            PlainWord::Led => self.general().is_some(),
            PlainWord::Garrison => any_force(Formation::is_garrison),
            PlainWord::Town => self.ground().is_some_and(|ground| ground.1),
            PlainWord::Capital => {
                self.now.map().zip(self.place()).is_some_and(|(map, at)| map.place(at).rank == Some(Rank::Capital))
            }
            PlainWord::Home => {
                let holder = self.place().and_then(|place| self.now.holder(place));
                holder.zip(self.side()).is_some_and(|(holder, side)| state.relations.are_friends(holder, side))
            }
            PlainWord::Supplied => match self.topic.subject {
                Holder::Formation(_) | Holder::Unit(_) => self.formation().is_none_or(|own| self.now.is_supplied(own)),
                _ => self.forces().into_iter().all(|own| self.now.is_supplied(own)),
            },
            PlainWord::Besieged => match self.topic.subject {
                Holder::Formation(_) | Holder::Unit(_) => self.formation().is_some_and(|own| state.is_shut_in(own)),
                _ => self.place().is_some_and(|place| state.siege_of(place).is_some()),
            },
        }
    }

    /// Words with names and figures in place of their blanks.
    pub fn filled(self, words: &str) -> String {
        let mut filled = String::new();
        let mut rest = words;
        for blank in blanks_in(words) {
            let Some((before, after)) = rest.split_once(&format!("{{{blank}}}")) else { continue };
            filled += before;
            filled += &self.blank(blank).unwrap_or_else(|| format!("{{{blank}}}"));
            rest = after;
        }
        filled + rest
    }

    fn blank(self, blank: &str) -> Option<String> {
        let now = self.now;
        let book = &now.design().rulebook;
        let (holder, otherwise) = match blank {
            "side" => (self.side().map(Holder::Side), "nobody"),
            "enemy" => (self.enemy_side().map(Holder::Side), "the enemy"),
            "formation" => (self.formation().map(Holder::Formation), "the army"),
            "general" => (self.general().map(|general| general.topic.subject), "the commander"),
            "unit" => {
                (self.reach(Some(crate::engine::campaign::Reach::Unit)).map(|unit| unit.topic.subject), "the troops")
            }
            "place" => (self.place().map(Holder::Place), "the field"),
            "war" => (Some(Holder::War), ""),
            "season" => return Some(book.season_name(now.state.turn, now.state.date).to_lowercase()),
            _ => {
                debug_assert!(!BLANKS.contains(&blank));
                let is_known = |amount: &Amount| {
                    amount
                        .terms
                        .iter()
                        .all(|term| !matches!(&term.factor, Factor::Tally(named) if book.tally(named.key).is_none()))
                };
                return Amount::parse(blank).ok().filter(is_known).map(|amount| self.figure(&amount).to_string());
            }
        };
        Some(holder.and_then(|holder| now.name_of(Mention::from(holder))).unwrap_or(otherwise.to_owned()))
    }

    /// The same subject some turns on, when nothing else is in hand.
    pub fn afterwards(self) -> Topic {
        let formation = self.topic.formation.filter(|_| matches!(self.topic.subject, Holder::Unit(_)));
        Topic { formation, ..Topic::of(self.topic.subject) }
    }
}
