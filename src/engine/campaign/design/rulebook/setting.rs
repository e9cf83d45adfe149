//! What makes sense for a subject at a moment. The checker refuses the rest, and the designer's menus leave it out.

use super::amount::{Amount, Factor, TallyRef};
use super::condition::Meaning;
use super::keywords::{Count, HolderKind, Keyword, PlainWord, Provision, Reach, Trigger, Verb};
use super::parts::Rulebook;
use crate::engine::fault::{Result, refuse};
use crate::engine::text::advice;

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub book: &'a Rulebook,
    pub provisions: &'a [Provision],
    pub subject: HolderKind,
    /// `None` for a table or a card that is called for at will.
    pub at: Option<Trigger>,
}

impl Provision {
    fn lack(self) -> &'static str {
        match self {
            Self::Sides => "sides",
            Self::Calendar => "a calendar",
            Self::Battles => "battles",
            Self::Armies => "armies",
            Self::Regulars => "armies that keep their units",
            Self::Map => "a map",
            Self::Marches => "formations that march on a map",
            Self::Movement => "marches or a track",
            Self::Moves => "marches, a contest or a track",
            Self::Track => "a track",
            Self::Cards => "moves by playing cards",
            Self::Sea => "sea links",
            Self::Guns => "marching to the guns",
            Self::Supply => "lines of supply",
            Self::Sieges => "sieges",
        }
    }
}

impl HolderKind {
    pub fn is_of_a_formation(self) -> bool {
        matches!(self, Self::Formation | Self::General | Self::Unit)
    }
}

impl<'a> Setting<'a> {
    fn needs(self, provision: Provision, what: &str) -> Result<()> {
        if !self.provisions.contains(&provision) {
            refuse!("\"{what}\" needs {}, and this campaign has none. Remove it.", provision.lack());
        }
        Ok(())
    }

    fn needs_a_side(self, what: &str) -> Result<()> {
        if self.subject == HolderKind::War {
            refuse!("\"{what}\" needs a side, and this is for the whole war. Make it for each side.");
        }
        Ok(())
    }

    fn needs_a_place(self, what: &str) -> Result<()> {
        self.needs(Provision::Map, what)?;
        let is_somewhere =
            matches!(self.at, Some(Trigger::Entered | Trigger::Taken | Trigger::BeforeBattle | Trigger::AfterBattle));
        if !is_somewhere && matches!(self.subject, HolderKind::War | HolderKind::Side) {
            refuse!("\"{what}\" needs a place, and there is none in hand. Make it for each place, or each formation.");
        }
        Ok(())
    }

    fn needs_a_result(self, what: &str) -> Result<()> {
        self.needs(Provision::Battles, what)?;
        if matches!(self.at, Some(Trigger::Start | Trigger::TurnStart | Trigger::BeforeBattle)) {
            refuse!("\"{what}\" is not known until a battle has been fought. Have this happen after a battle.");
        }
        Ok(())
    }

    /// Whether the war has any holders of a kind.
    pub fn has(self, kind: HolderKind) -> Result<()> {
        match kind {
            HolderKind::War => Ok(()),
            HolderKind::Side => self.needs(Provision::Sides, kind.id()),
            HolderKind::Place => self.needs(Provision::Map, kind.id()),
            HolderKind::Formation | HolderKind::General | HolderKind::Unit => self.needs(Provision::Armies, kind.id()),
        }
    }

    /// Whether a moment ever comes.
    pub fn meets(self, at: Trigger) -> Result<()> {
        match at {
            Trigger::Start | Trigger::TurnStart | Trigger::TurnEnd => Ok(()),
            Trigger::Entered if self.provisions.contains(&Provision::Track) => Ok(()),
            Trigger::Entered | Trigger::Taken => {
                self.needs(Provision::Map, at.id()).and(self.needs(Provision::Armies, at.id()))
            }
            Trigger::BeforeBattle | Trigger::AfterBattle => self.needs(Provision::Battles, at.id()),
            Trigger::Regroup => self.needs(Provision::Armies, at.id()),
            Trigger::Joker => self.needs(Provision::Cards, at.id()),
            Trigger::Asked => self
                .needs(Provision::Battles, at.id())
                .and(self.needs(Provision::Sides, at.id()))
                .and(self.needs_a_side(at.id())),
        }
    }

    /// That of whoever is reached.
    pub fn reached(self, reach: Option<Reach>) -> Result<Self> {
        let Some(reach) = reach else { return Ok(self) };
        let subject = match reach {
            Reach::Enemy if self.subject.is_of_a_formation() && self.at.is_some_and(Trigger::is_of_battle) => {
                HolderKind::Formation
            }
            Reach::Enemy | Reach::Side => HolderKind::Side,
            Reach::Formation => HolderKind::Formation,
            Reach::General => HolderKind::General,
            Reach::Unit => HolderKind::Unit,
            Reach::Place => HolderKind::Place,
        };
        self.has(subject)?;
        if reach != Reach::Place || self.subject == HolderKind::War && self.needs_a_place("place").is_err() {
            self.needs_a_side(reach.id())?;
        }
        Ok(Self { subject, ..self })
    }

    pub fn tally(self, named: &TallyRef) -> Result<()> {
        let id = &named.id;
        let Some(tally) = self.book.tally(named.key) else {
            let known = self.book.tallies.iter().map(|tally| tally.id.as_str()).chain(Count::ids());
            refuse!("\"{id}\" is not a tally or a count. {}", advice(id, known));
        };
        let own = self.reached(named.reach)?;
        let has_a_formation =
            own.at.is_some_and(|at| at.is_of_battle() || matches!(at, Trigger::Entered | Trigger::Regroup));
        let is_within_reach = match tally.of {
            HolderKind::War => true,
            HolderKind::Side => own.subject != HolderKind::War,
            HolderKind::Place => own.needs_a_place(id).is_ok(),
            HolderKind::Formation | HolderKind::General => {
                own.subject.is_of_a_formation() || has_a_formation && own.subject != HolderKind::War
            }
            HolderKind::Unit => own.subject == HolderKind::Unit,
        };
        if !is_within_reach {
            let (kind, subject) = (tally.of.id(), own.subject.id());
            refuse!("Each {kind} has its own \"{id}\", and this is for a {subject}. Make it for each {kind}.");
        }
        Ok(())
    }

    pub fn factor(self, factor: &Factor) -> Result<()> {
        let (own, count) = match factor {
            Factor::Number(_) | Factor::Dice { .. } => return Ok(()),
            Factor::Tally(tally) => return self.tally(tally),
            Factor::Count(reach, count) => (self.reached(*reach)?, count),
        };
        let id = count.id();
        match count {
            Count::Turn | Count::Month => Ok(()),
            Count::Wins => own.needs_a_side(id),
            Count::Towns | Count::Places => own.needs(Provision::Map, id).and(own.needs_a_side(id)),
            Count::Formations | Count::Units | Count::Horse | Count::Strength | Count::Missing => {
                own.needs(Provision::Armies, id)
            }
            Count::Lost => own.needs_a_result(id),
            Count::Neighbours => own.needs_a_place(id).and(own.needs_a_side(id)),
            Count::Square => own.needs(Provision::Track, id).and(own.needs_a_side(id)),
            Count::Siege => own.needs_a_place(id),
        }
    }

    pub fn amount(self, amount: &Amount) -> Result<()> {
        amount.terms.iter().try_for_each(|term| self.factor(&term.factor))
    }

    pub fn word(self, id: &str, meaning: Meaning) -> Result<()> {
        use PlainWord::*;
        match meaning {
            Meaning::Season => Ok(()),
            Meaning::Side(_) => self.needs_a_side(id),
            // The battles of a chain and a track have their terrain too.
            Meaning::Terrain(_) | Meaning::Plain(Town) if self.at.is_some_and(Trigger::is_of_battle) => Ok(()),
            Meaning::Place(_) | Meaning::Terrain(_) | Meaning::Plain(Town | Capital | Besieged) => {
                self.needs_a_place(id)
            }
            Meaning::Plain(Home) => self.needs_a_place(id).and(self.needs_a_side(id)),
            Meaning::Plain(Drew) => self.needs_a_result(id),
            Meaning::Plain(Won | Beaten | Fell) => self.needs_a_result(id).and(self.needs_a_side(id)),
            Meaning::Plain(Attacking) if self.at == Some(Trigger::BeforeBattle) => self.needs_a_side(id),
            Meaning::Plain(Attacking) => self.needs_a_result(id).and(self.needs_a_side(id)),
            // A word that is not known at all is told of once the battle rules are to hand.
            Meaning::Troops if self.subject == HolderKind::War => Ok(()),
            Meaning::Troops | Meaning::Plain(Destroyed | Worn | Moved | Rested | Led | Garrison | Supplied) => {
                self.needs(Provision::Armies, id)
            }
        }
    }

    pub fn verb(self, verb: Verb) -> Result<()> {
        use Verb::*;
        let id = verb.id();
        let provision = match verb {
            Add | Set | Tell | Ask | Table | Draw | Choose | Later | Do => return Ok(()),
            Days => return self.needs(Provision::Calendar, id),
            Raise | Units | Remove | Disband | Weaken | Restore | Promote | Trait | LoseTrait | Honour | Fall
            | Sicken | Replacements | Thirds | Rest => Provision::Armies,
            Lend | Withhold | Modifier | Late | Word => Provision::Battles,
            Marches => Provision::Movement,
            Halt => Provision::Moves,
            Give | Surrender | Garrison => Provision::Map,
            Join => Provision::Marches,
            Leave | Win => Provision::Sides,
            IgnoreCards => Provision::Cards,
            Storms => Provision::Sea,
        };
        self.needs(provision, id)?;
        self.needs_a_side(id)
    }
}
