//! The fixed words of sentences. Each list gives both the variants and how a file spells them.

pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];

    fn id(self) -> &'static str;

    fn find(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|keyword| keyword.id() == id)
    }

    fn ids<'a>() -> impl Iterator<Item = &'a str> + Clone {
        Self::ALL.iter().map(|keyword| keyword.id())
    }
}

macro_rules! keywords {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $id:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }
        }
    };
}

keywords! {
    /// What may hold a tally, or be the subject of a sentence.
    HolderKind {
        War = "war",
        Side = "side",
        Formation = "formation",
        General = "general",
        Unit = "unit",
        Place = "place",
    }
}

keywords! {
    /// When a sentence fires, or a kept card may be played.
    Trigger {
        Start = "start",
        TurnStart = "turn-start",
        TurnEnd = "turn-end",
        Entered = "entered",
        BeforeBattle = "before-battle",
        AfterBattle = "after-battle",
        /// For a formation that is still in being after a battle, and for a garrison whose town is won back.
        Regroup = "regroup",
        Taken = "taken",
        Joker = "joker",
        Asked = "asked",
    }
}

keywords! {
    /// From a subject to someone else.
    Reach {
        Enemy = "enemy",
        Side = "side",
        Formation = "formation",
        General = "general",
        Unit = "unit",
        Place = "place",
    }
}

keywords! {
    /// A number that the war keeps for itself.
    Count {
        Turn = "turn",
        Month = "month",
        Wins = "wins",
        Towns = "towns",
        Places = "places",
        Formations = "formations",
        Units = "units",
        Horse = "horse",
        Strength = "strength",
        Missing = "missing",
        Lost = "lost",
        Neighbours = "neighbours",
        Square = "square",
        Siege = "siege",
    }
}

keywords! {
    /// What may be true of a subject in any war.
    PlainWord {
        Won = "won",
        Beaten = "beaten",
        Drew = "drew",
        Attacking = "attacking",
        Destroyed = "destroyed",
        /// It was destroyed in the battle, though it may have been rebuilt since.
        Fell = "fell",
        Worn = "worn",
        Moved = "moved",
        /// It has neither moved nor fought this turn.
        Rested = "rested",
        Led = "led",
        Garrison = "garrison",
        Town = "town",
        Capital = "capital",
        Home = "home",
        Supplied = "supplied",
        Besieged = "besieged",
    }
}

keywords! {
    /// The longer signs come first, so that none is taken for a part of another.
    Comparison {
        AtLeast = ">=",
        AtMost = "<=",
        Equal = "=",
        More = ">",
        Less = "<",
    }
}

keywords! {
    /// How often a sentence may fire for one subject.
    Once {
        War = "war",
        Turn = "turn",
    }
}

keywords! {
    /// What a war must have, for some part of a sentence to make sense in it.
    Provision {
        Sides = "sides",
        Calendar = "calendar",
        Battles = "battles",
        Armies = "armies",
/// Armies that keep their units from one battle to the next.
Regulars = "regulars",
        Map = "map",
        /// Formations that march on a map.
        Marches = "marches",
        /// Marches or a track.
        Movement = "movement",
        /// Anything that a side can be made to miss: marches, a throw on a track, or an attack in a contest.
        Moves = "moves",
        Track = "track",
        /// Playing cards that say who moves.
        Cards = "cards",
        Sea = "sea",
Guns = "guns",
Supply = "supply",
Sieges = "sieges",
    }
}

keywords! {
    /// The key that says what an effect does. Where an effect has two, such as `raise` with `units`, the first decides.
    Verb {
        Add = "add",
        Set = "set",
        Tell = "tell",
        Table = "table",
        Draw = "draw",
        Raise = "raise",
        Units = "units",
        Remove = "remove",
        Disband = "disband",
        Weaken = "weaken",
        Restore = "restore",
        Promote = "promote",
        Trait = "trait",
        LoseTrait = "lose-trait",
        Honour = "honour",
        Fall = "fall",
        Marches = "marches",
        Halt = "halt",
        Lend = "lend",
        Withhold = "withhold",
        Modifier = "modifier",
        Late = "late",
        Word = "word",
        Give = "give",
        Surrender = "surrender",
        Join = "join",
        Leave = "leave",
        Win = "win",
        Ask = "ask",
        Choose = "choose",
        Later = "later",
        Do = "do",
        Days = "days",
        Sicken = "sicken",
        Replacements = "replacements",
        Thirds = "thirds",
        Rest = "rest",
        Garrison = "garrison",
        IgnoreCards = "ignore-cards",
        Storms = "storms",
    }
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::AtLeast => left >= right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::More => left > right,
            Self::Less => left < right,
        }
    }
}

impl Trigger {
    pub fn is_of_battle(self) -> bool {
        matches!(self, Self::BeforeBattle | Self::AfterBattle)
    }

    /// Whether a card can be kept for it.
    pub fn suits_a_card(self) -> bool {
        self.is_of_battle() || matches!(self, Self::TurnStart | Self::TurnEnd | Self::Asked)
    }
}
