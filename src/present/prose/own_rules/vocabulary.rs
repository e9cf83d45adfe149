//! The English for each of the fixed words of sentences.

use crate::engine::campaign::rulebook::{Comparison, Verb};
use crate::engine::campaign::{Count, HolderKind, Keyword, Once, PlainWord, Reach, Trigger};

impl HolderKind {
    pub fn noun(self) -> &'static str {
        self.id()
    }
}

impl Trigger {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Start => "Before the first turn",
            Self::TurnStart => "At the start of each turn",
            Self::TurnEnd => "At the end of each turn",
            Self::Entered => "When a formation reaches a place",
            Self::BeforeBattle => "Before a battle",
            Self::AfterBattle => "After a battle",
            Self::Regroup => "When a formation regroups after a battle",
            Self::Taken => "When a place is taken",
            Self::Joker => "When a Joker is drawn",
            Self::Asked => "When its player chooses",
        }
    }

    pub fn for_a_card(self) -> &'static str {
        match self {
            Self::TurnStart => "at the start of a turn",
            Self::TurnEnd => "at the end of a turn",
            Self::BeforeBattle => "before a battle",
            Self::AfterBattle => "after a battle",
            _ => "in your own part of a turn",
        }
    }
}

impl Once {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::War => "once in the war",
            Self::Turn => "once a turn",
        }
    }
}

impl Reach {
    pub fn who(self) -> &'static str {
        match self {
            Self::Enemy => "the enemy",
            Self::Side => "its side",
            Self::Formation => "its formation",
            Self::General => "its general",
            Self::Unit => "its strongest unit",
            Self::Place => "the place",
        }
    }
}

impl Comparison {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::AtLeast => "is at least",
            Self::AtMost => "is at most",
            Self::Equal => "is exactly",
            Self::More => "is more than",
            Self::Less => "is less than",
        }
    }
}

/// How a count is spoken of.
pub struct CountWords {
    pub one: &'static str,
    pub many: &'static str,
    /// What its holder does to it, as in `towns that the enemy holds`.
    pub verb: &'static str,
    /// After `its`.
    pub value: &'static str,
}

impl Count {
    pub fn words(self) -> CountWords {
        let (one, many, verb, value) = match self {
            Self::Turn => ("turn of the war", "turns of the war", "", "turn"),
            Self::Month => ("month of the year", "months of the year", "", "month’s number"),
            Self::Wins => ("victory", "victories", "has", "number of victories"),
            Self::Towns => ("town", "towns", "holds", "number of towns"),
            Self::Places => ("place", "places", "holds", "number of places"),
            Self::Formations => ("formation", "formations", "has", "number of formations"),
            Self::Units => ("unit", "units", "has", "number of units"),
            Self::Horse => ("unit of horse", "units of horse", "has", "number of horse"),
            Self::Strength => ("SP", "SP", "has", "strength"),
            Self::Missing => ("SP", "SP", "lacks", "shortfall in SP"),
            Self::Lost => ("SP", "SP", "lost", "loss in the battle"),
            Self::Neighbours => ("neighbouring place", "neighbouring places", "holds", "number of neighbouring places"),
            Self::Square => ("square", "squares", "has come", "square"),
            Self::Siege => ("turn of the siege", "turns of the siege", "", "length of the siege"),
        };
        CountWords { one, many, verb, value }
    }
}

impl PlainWord {
    /// When it is true, and when it is not.
    pub fn phrases(self) -> [&'static str; 2] {
        match self {
            Self::Won => ["has won", "has not won"],
            Self::Beaten => ["is beaten", "is not beaten"],
            Self::Drew => ["has drawn the battle", "has not drawn the battle"],
            Self::Attacking => ["is the attacker", "is not the attacker"],
            Self::Destroyed => ["is destroyed", "is not destroyed"],
            Self::Fell => ["fell in the battle", "came through the battle"],
            Self::Worn => ["is under strength", "is at full strength"],
            Self::Moved => ["has moved", "has not moved"],
            Self::Rested => ["has rested", "has moved or fought"],
            Self::Led => ["has a general", "has no general"],
            Self::Garrison => ["is a garrison", "is not a garrison"],
            Self::Town => ["is at a town", "is not at a town"],
            Self::Capital => ["is at a capital", "is not at a capital"],
            Self::Home => ["is on friendly ground", "is not on friendly ground"],
            Self::Supplied => ["is supplied", "is out of supply"],
            Self::Besieged => ["is besieged", "is not besieged"],
        }
    }
}

impl Verb {
    /// As a menu offers it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Add => "Gain or lose from a tally",
            Self::Set => "Set a tally",
            Self::Tell => "Write in the diary",
            Self::Table => "Throw on a table",
            Self::Draw => "Draw a card",
            Self::Raise => "Raise a new formation",
            Self::Units => "Gain units",
            Self::Remove => "Lose units",
            Self::Disband => "Be disbanded",
            Self::Weaken => "Lose strength",
            Self::Restore => "Regain strength",
            Self::Promote => "Rise or drop in quality",
            Self::Trait => "Gain a trait",
            Self::LoseTrait => "Lose a trait",
            Self::Honour => "Win an honour",
            Self::Fall => "Lose its general",
            Self::Marches => "Have more or fewer marches",
            Self::Halt => "Halt for some turns",
            Self::Lend => "Next battle: extra units",
            Self::Withhold => "Next battle: fewer units",
            Self::Modifier => "Next battle: a modifier",
            Self::Late => "Next battle: units come late",
            Self::Word => "Next battle: a word, such as tired",
            Self::Give => "Take a place",
            Self::Surrender => "Surrender a place",
            Self::Join => "Change sides",
            Self::Leave => "Leave the war",
            Self::Win => "Win the war",
            Self::Ask => "Stop and ask the player",
            Self::Choose => "Offer a choice",
            Self::Later => "Some turns later…",
            Self::Do => "Only if…",
            Self::Days => "Let days pass",
            Self::Sicken => "Suffer sickness",
            Self::Replacements => "Receive replacements",
            Self::Thirds => "Get losses back by thirds",
            Self::Rest => "Rest to full strength",
            Self::Garrison => "Strengthen a garrison",
            Self::IgnoreCards => "Ignore its next cards",
            Self::Storms => "Be kept in port by storms",
        }
    }
}
