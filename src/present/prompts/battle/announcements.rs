//! What a player must do on a real table to keep up with the computer: "The Hussars to B2, and they charge the Grenadiers."

use crate::engine::battle::{Fact, Motion, Phase, UnitIx, Venue};
use crate::engine::campaign::FightMode;
use crate::engine::combat::Blow;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Attack;
use crate::engine::text::{capitalised, with_article};
use crate::engine::view::Fighting;

/// One unit's doings, which make one sentence.
struct Announcement {
    unit: Option<UnitIx>,
    words: String,
}

/// `Hussars` and `Spearmen`, but not `1st Line` or `II Corps`.
fn is_plural(name: &str) -> bool {
    name.ends_with("men") || name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("orps")
}

impl Fighting {
    /// For the last `latest` of the battle's facts, and a combat that waits for its first die.
    pub fn announcements(&self, facts: &[Fact], latest: usize) -> Vec<String> {
        if !(self.mode.keeps_the_books() || self.mode == FightMode::Opponent) {
            return Vec::new();
        }
        let mut all: Vec<Announcement> = Vec::new();
        let mut fighting = None;
        for (index, fact) in facts.iter().enumerate() {
            if let Fact::Fight { units, .. } = *fact {
                fighting = Some(units);
            }
            if index + latest >= facts.len() {
                self.announce(fact, facts[..index].last(), fighting, &mut all);
            }
        }
        if let Phase::Fight(fight) = self.state.phase
            && !fight.combat.has_begun()
            && self.is_the_computers(fight.units.attacker)
        {
            let verb = match fight.combat.attack {
                Attack::Fire if !self.battle.rules.is_one_combat => ("fires on", "fire on"),
                _ if self.state.is_engaged(fight.units.attacker) => ("fights on against", "fight on against"),
                _ if self.battle.rules.has_sectors() || self.battle.rules.is_one_combat => ("attacks", "attack"),
                _ => ("charges", "charge"),
            };
            self.add(&mut all, fight.units.attacker, verb, &self.mention(fight.units.defender));
        }
        all.into_iter().map(|one| format!("{}.", capitalised(&one.words))).collect()
    }

    fn is_the_computers(&self, unit: UnitIx) -> bool {
        self.seats[self.battle.troop(unit).side].is_computer()
    }

    fn announce(
        &self,
        fact: &Fact,
        before: Option<&Fact>,
        fighting: Option<Pair<UnitIx>>,
        all: &mut Vec<Announcement>,
    ) {
        let has_board = self.battle.venue() == Venue::Board;
        match (fact, before, fighting) {
            (&Fact::Part { side, .. }, Some(Fact::Initiative(faces)), _) => {
                let higher = if faces.attacker > faces.defender { Role::Attacker } else { Role::Defender };
                let words = format!("{} goes first", self.side_name(side));
                all.extend(self.seats[higher].is_computer().then_some(Announcement { unit: None, words }));
            }
            (&Fact::Moved { unit, to, how }, ..) if self.is_the_computers(unit) || how == Motion::Retreats => {
                let area = self.area_name(to);
                match how {
                    Motion::Moves | Motion::Deploys | Motion::IsPlaced | Motion::ComesUp => {
                        all.push(Announcement { unit: Some(unit), words: format!("{} to {area}", self.mention(unit)) });
                    }
                    Motion::Accompanies => match all.last_mut() {
                        Some(last) => last.words += &format!(" with {}", self.mention(unit)),
                        None => self.add(all, unit, ("follows to", "follow to"), &area),
                    },
                    Motion::Retreats | Motion::Retires => self.add(all, unit, ("falls back to", "fall back to"), &area),
                    Motion::Advances => self.add(all, unit, ("follows up into", "follow up into"), &area),
                    Motion::Arrives => self.add(all, unit, ("comes on in", "come on in"), &area),
                }
            }
            (&Fact::Faced { unit, facing, .. }, ..) if self.is_the_computers(unit) => match all.last_mut() {
                Some(last) if last.unit == Some(unit) => last.words += &format!(", facing {}", facing.name()),
                _ => self.add(all, unit, ("turns to face", "turn to face"), facing.name()),
            },
            (&Fact::Blow(Blow::Retreats { on }), _, Some(units)) if !has_board => {
                self.add(all, units[on], ("falls", "fall"), "back");
            }
            (&Fact::Blow(Blow::Stands { on, had_no_way_back: false }), _, Some(units))
                if self.is_the_computers(units[on]) =>
            {
                self.add(all, units[on], ("stands", "stand"), "fast");
            }
            (&Fact::Reduced { unit, remains }, ..) if !remains.is_present(self.battle.troop(unit).is_general) => {
                all.push(Announcement { unit: None, words: format!("take {} off the table", self.mention(unit)) });
            }
            _ => {}
        }
    }

    /// It goes on from the last sentence if that was of the same unit. `verb` is for one, and for many.
    fn add(&self, all: &mut Vec<Announcement>, unit: UnitIx, verb: (&str, &str), rest: &str) {
        let name = self.mention(unit);
        let is_general = self.battle.troop(unit).is_general;
        let is_many = !is_general && is_plural(&self.battle.engagement.unit(unit).name);
        let (pronoun, verb) = if is_many { ("they", verb.1) } else { (if is_general { "he" } else { "it" }, verb.0) };
        match all.last_mut() {
            Some(last) if last.unit == Some(unit) => last.words += &format!(", and {pronoun} {verb} {rest}"),
            _ => all.push(Announcement { unit: Some(unit), words: format!("{name} {verb} {rest}") }),
        }
    }

    fn mention(&self, unit: UnitIx) -> String {
        let name = self.name(unit);
        let is_own_name = name == self.battle.engagement.unit(unit).name && !self.battle.troop(unit).is_general;
        if is_own_name { with_article(&name) } else { name }
    }
}
